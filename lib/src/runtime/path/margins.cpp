#include "margins.hpp"

#include "cell_path.hpp"
#include "ends.hpp"
#include "smooth.hpp"
#include "tidy.hpp"

#include <walkbake/grid/tile_regions.hpp>
#include <walkbake/path/line.hpp>

#include <unordered_map>

namespace walkbake::path {
namespace {

/// A margin is measured in this many parts at most.
constexpr int margin_parts = 6;
/// A cell's cost is multiplied by 1 and this for each part that it lacks.
constexpr double cost_of_lack = 2;

/// The bits of `open` that have `reach` set bits on every side. Beyond an edge all is clear, unless it wraps.
Bitmap shrunk(const Bitmap& open, Size reach, bool wraps_x, bool wraps_y) {
    const Size size = open.size();
    // A box that is wider than the map has seen all of it.
    reach = {std::min(reach.w, size.w), std::min(reach.h, size.h)};
    Mask walls{Bitmap({size.w + 2 * reach.w, size.h + 2 * reach.h})};
    for (int y = wraps_y ? -1 : 0; y <= (wraps_y ? 1 : 0); ++y)
        for (int x = wraps_x ? -1 : 0; x <= (wraps_x ? 1 : 0); ++x)
            blend(walls.solid, open, {reach.w + x * size.w, reach.h + y * size.h}, Blend::unite);
    invert(walls.solid);
    return cropped(box_corners(walls, {2 * reach.w + 1, 2 * reach.h + 1}), open.rect());
}

std::vector<FreeSpace> levels_of(const Grid& grid, const FreeSpace& space, int margin) {
    std::vector<FreeSpace> levels;
    Size last;
    for (int part = 1; part <= margin_parts; ++part) {
        const int pixels = ceil_div(margin * part, margin_parts);
        const Size unit = grid.tiling ? grid.tiling->cell_size : Size{1, 1};
        const Size reach{ceil_div(pixels, unit.w), ceil_div(pixels, unit.h)};
        if (reach == last) continue;
        last = reach;
        levels.push_back({grid.tiling
                              ? shrunk(grid.walkable, reach, grid.tiling->wraps_x, grid.tiling->wraps_y)
                              : shrunk(space.open, reach, false, false),
                          space.body});
    }
    return levels;
}

/// The bit of a level that stands for `cell`.
Point bit_of(const Grid& grid, Cell cell) {
    return grid.tiling ? as_point(cell) : waypoint_in(grid, cell);
}

Grid roomy_grid(const Grid& grid, const FreeSpace& roomy) {
    const auto has_room = [&](Cell cell) { return grid.allows(cell) && roomy.allows(bit_of(grid, cell)); };
    // The tip of a round corner can reach between two waypoints that both have room.
    const auto loses_room = [&](Cell cell, Cell next) {
        const bool are_apart = grid.cell_size > 1 && !grid.tiling;
        return are_apart && has_room(next) && !line_is_free(roomy, bit_of(grid, cell), bit_of(grid, next));
    };
    Grid result = grid;
    for_each_walkable(grid, [&](Cell cell) {
        if (!has_room(cell) || loses_room(cell, {cell.x + 1, cell.y}) ||
            loses_room(cell, {cell.x, cell.y + 1}))
            result.walkable.set(cell.x, cell.y, false);
    });
    result.regions = grid.tiling ? label_tiles(result.walkable, *grid.tiling, Joined::either_way)
                                 : label_regions(result.walkable);
    result.revision = Revision();
    return result;
}

Grid graded_grid(const Grid& grid, const Grid& roomy, std::span<const FreeSpace> levels) {
    std::vector<std::uint8_t> terrain(grid.costs.terrain.begin(), grid.costs.terrain.end());
    std::vector<double> values(grid.costs.values.begin(), grid.costs.values.end());
    terrain.resize(static_cast<std::size_t>(grid.walkable.size().area()));
    if (values.empty()) values.push_back(1);

    // Each cost gets a dearer twin for each lack, so long as a byte can number them.
    std::vector<std::array<std::uint8_t, margin_parts>> twins(values.size());
    for_each_walkable(grid, [&](Cell cell) {
        if (roomy.allows(cell)) return;
        const auto lacks = [at = bit_of(grid, cell)](const FreeSpace& level) { return !level.allows(at); };
        const auto lack = std::max<std::ptrdiff_t>(1, std::count_if(levels.begin(), levels.end(), lacks));
        std::uint8_t& kind = terrain[static_cast<std::size_t>(cell.y) * grid.columns() + cell.x];
        std::uint8_t& twin = twins[kind][lack - 1];
        if (twin == 0 && values.size() <= UINT8_MAX) {
            twin = static_cast<std::uint8_t>(values.size());
            values.push_back(values[kind] * (1 + cost_of_lack * static_cast<double>(lack)));
        }
        if (twin != 0) kind = twin;
    });
    Grid result = grid;
    result.costs = {Array(std::move(terrain)), Array(std::move(values))};
    return result;
}

}  // namespace

Margins::Margins(const Grid& grid, const FreeSpace& space, int margin)
    : grid_(grid), space_(space), margin_(margin), levels_(levels_of(grid, space, margin)),
      roomy_(roomy_grid(grid, levels_.back())), graded_(graded_grid(grid, roomy_, levels_)),
      roomy_search_(roomy_), graded_search_(graded_) {}

std::optional<CellPath> Margins::find(Cell from, Cell to, SearchScratch& scratch,
                                      const RouteOptions& options) const {
    SearchOptions untidy = options.search;
    untidy.rough = true;
    const auto rough = graded_search_.find(from, to, scratch, untidy);
    if (!rough) return std::nullopt;
    const std::vector<Cell> cells = rough->cells();
    std::unordered_map<RegionId, std::size_t> last_in;
    for (std::size_t i = 0; i < cells.size(); ++i)
        last_in[roomy_.region(cells[i])] = i;

    CellPath way{{from}};
    const auto add = [&](const CellPath& piece, const Grid& grid) {
        append(way, options.tidy ? fewest_turns(piece, grid, options.search.moves, scratch) : piece);
    };
    const auto squeeze_to = [&](Cell cell) {
        add(*graded_search_.find(way.turns.back(), cell, scratch, options.search), graded_);
    };
    // Wherever the rough path is in one roomy region twice, it need not have left it.
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const RegionId region = roomy_.region(cells[i]);
        if (region == no_region) continue;
        const std::size_t last = last_in[region];
        if (const auto roomy = roomy_search_.find(cells[i], cells[last], scratch, options.search)) {
            squeeze_to(cells[i]);
            add(*roomy, roomy_);
        }
        i = last;
    }
    squeeze_to(to);
    way.cost = cost_along(grid_, way);
    return way;
}

const FreeSpace& Margins::widest_for(std::span<const Point> points) const {
    const auto found = std::find_if(levels_.rbegin(), levels_.rend(),
                                    [&](const FreeSpace& level) { return can_walk(level, points); });
    return found == levels_.rend() ? space_ : *found;
}

void Margins::smooth(Route& route) const {
    if (grid_.tiling) return smooth_tiles(route, roomy_);
    if (route.waypoints.size() < 3) return;
    const std::vector<Point> rough = route.waypoints;
    route.waypoints.resize(1);
    std::vector<Point> piece{rough.front()};
    const auto end_piece = [&](Point last) {
        extend(piece, last);
        path::smooth(piece, grid_, widest_for(piece));
        for (const Point turn : piece)
            extend(route.waypoints, turn);
        piece = {last};
    };
    // A piece ends on the roomy side of each step that gains or loses the margin.
    for (std::size_t i = 1; i < rough.size(); ++i) {
        Point before = rough[i - 1];
        for (int step = 1; before != rough[i]; ++step) {
            const Point at = line_point(rough[i - 1], rough[i], step);
            const bool had_room = roomy_space().allows(before);
            if (had_room != roomy_space().allows(at)) end_piece(had_room ? before : at);
            before = at;
        }
        extend(piece, rough[i]);
    }
    end_piece(rough.back());
}

}  // namespace walkbake::path
