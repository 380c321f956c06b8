#include "tile_walk.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake {

bool finish_tile_step(Mover& mover, const TileFloor& floor, std::int32_t& budget, Motion& motion) {
    while (mover.to_go != Point{}) {
        const Point signs = signs_of(mover.to_go);
        const int x = std::abs(mover.to_go.x);
        const int y = std::abs(mover.to_go.y);
        const bool slanted = is_slanted(signs);
        const bool is_dear = slanted && mover.options.diagonal == Diagonal::normalized;
        const std::int32_t cost = is_dear ? diagonal_cost : straight_cost;
        const int pixels = std::min(slanted ? std::min(x, y) : x + y, budget / cost);
        if (pixels == 0) return false;
        const Point gone{signs.x * pixels, signs.y * pixels};
        budget -= pixels * cost;
        (slanted ? motion.diagonal_steps : motion.straight_steps) += pixels;
        mover.position = floor.wrapped_pixel(mover.position + gone);
        mover.to_go = mover.to_go - gone;
    }
    return true;
}

bool TileCoursePilot::is_open_run(Point at, Point whole) const {
    if (is_slanted(whole) && std::abs(whole.x) != std::abs(whole.y)) return false;
    const Point step = signs_of(whole);
    for (int left = line_steps({}, whole); left > 0; --left, at = floor_.after(at, step))
        if (!floor_.can_step(at, step)) return false;
    return true;
}

Point TileCoursePilot::way_from(Point at) const {
    const Tiling& tiling = floor_.tiling();
    const Point direct = target() - at;
    if (!tiling.wraps_x && !tiling.wraps_y) return direct;
    const Point signs = signs_of(direct);
    const Point round_x{tiling.wraps_x ? signs.x * tiling.cells.w : 0, 0};
    const Point round_y{0, tiling.wraps_y ? signs.y * tiling.cells.h : 0};
    std::optional<Point> best;
    for (const Point way : {direct, direct - round_x, direct - round_y, direct - round_x - round_y})
        if ((!best || line_steps({}, way) < line_steps({}, *best)) && is_open_run(at, way)) best = way;
    return best.value_or(direct);
}

Result<Mover> make_mover(const Grid& tiles, Point start, const SlideOptions& options) {
    if (!tiles.tiling) return Failure{Status::invalid_argument, "the grid is not one of tile movement"};
    if (const auto failure = fault_of(options)) return *failure;
    const Cell cell = tiles.cell_at(start);
    if (!tiles.allows(cell)) return Failure{Status::invalid_argument, "the walker cannot stand at its start"};
    return Mover{tiles.tiling->centre_of(cell), options};
}

Cell cell_of(const Mover& mover, const Grid& tiles) {
    return tiles.cell_at(TileFloor(tiles).wrapped_pixel(mover.position + mover.to_go));
}

Motion hold(Mover& mover, const Grid& tiles, Point direction) {
    const TileFloor floor(tiles);
    TileKeyPilot pilot(direction, true);
    return drive_on_tiles(mover, floor, floor, pilot, mover.options.speed);
}

Travel move(Mover& mover, const Grid& tiles, Displacement by, OnContact response) {
    const TileFloor floor(tiles);
    return travel_on_tiles(mover, floor, floor, by, response);
}

Motion follow(Mover& mover, const Grid& tiles, Course& course) {
    const TileFloor floor(tiles);
    TileCoursePilot pilot(course, tiles);
    return drive_on_tiles(mover, floor, floor, pilot, mover.options.speed);
}

std::optional<Contact> find_contact(const Grid& tiles, const Mover& mover, Motion motion) {
    if (!motion.blocked) return std::nullopt;
    const Point beyond = as_point(cell_of(mover, tiles)) + mover.facing;
    Contact contact{ContactKind::stop, mover.position, tiles.rect_of(as_cell(beyond))};
    for (std::size_t i = 0; i < Contact::corners.size(); ++i)
        contact.free_corners[i] = dot(Contact::corners[i], mover.facing) <= 0;
    return contact;
}

std::optional<Contact> ContactWatch::update(const Grid& tiles, const Mover& mover, Motion motion) {
    const ContactKind last = std::exchange(kind_, motion.blocked ? ContactKind::stop : ContactKind::graze);
    if (last == ContactKind::stop && !motion.moved()) return std::nullopt;
    return find_contact(tiles, mover, motion);
}

}  // namespace walkbake
