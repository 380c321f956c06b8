#include "crowd_data.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake {
namespace {

using crowd_state::Actor;
using crowd_state::CrowdData;

/// Rectangles whose union is the shape that `actor` collides with, from its position.
std::vector<Rect> shape_of(const CrowdData& crowd, const Actor& actor) {
    const Rect box = actor.body->box_at({});
    if (!crowd.by_pixels(actor)) return {box};
    std::vector<Rect> rects;
    for (int y = 0; y < box.h; ++y) {
        for_each_run(actor.body->mask().solid.row(y), [&](int begin, int end) {
            const Rect run{box.x + begin, box.y + y, end - begin, 1};
            const bool goes_on = !rects.empty() && rects.back().x == run.x && rects.back().w == run.w &&
                                 rects.back().bottom() == run.y;
            if (goes_on) {
                ++rects.back().h;
            } else {
                rects.push_back(run);
            }
        });
    }
    return rects;
}

void close_solid_cells(Bitmap& open, Rect view, const CrowdData& crowd, Cell own) {
    const int side = crowd.options.cell_size;
    const Cell first = crowd.cell_at(view.corner());
    const Cell last = crowd.cell_at({view.right() - 1, view.bottom() - 1});
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x)
            if (!crowd.clear_cells.test(x, y) && Cell{x, y} != own)
                fill(open, {x * side - view.x, y * side - view.y, side, side}, false);
}

/// The part of the actor's free space in `view`, less the positions at which it would make a new contact.
FreeSpace space_among_others(const CrowdData& crowd, const Actor& actor, Rect view) {
    FreeSpace space{cropped(actor.space->open, view), actor.space->body};
    const Rect own = crowd.footprint(actor, actor.mover.position);
    if (crowd.by_cells()) close_solid_cells(space.open, view, crowd, crowd.cell_at(actor.mover.position));

    std::vector<ActorId> near;
    const Point last{view.right() - 1, view.bottom() - 1};
    crowd.footprints.query(hull(crowd.footprint(actor, view.corner()), crowd.footprint(actor, last)), near);
    const std::vector<Rect> shape = shape_of(crowd, actor);
    for (const ActorId id : near) {
        const Actor& other = crowd.actors[id];
        const Rect footprint = crowd.footprint(other, other.mover.position);
        if (crowd.touch(actor, own, other, footprint)) continue;  // That includes the actor itself.
        if (crowd.by_cells()) {
            fill(space.open, footprint.moved(Point{} - view.corner()), false);
            continue;
        }
        const Point at = other.mover.position - view.corner();
        for (const Rect& theirs : shape_of(crowd, other))
            for (const Rect& mine : shape)
                fill(space.open,
                     {at.x + theirs.x - mine.right() + 1, at.y + theirs.y - mine.bottom() + 1,
                      theirs.w + mine.w - 1, theirs.h + mine.h - 1},
                     false);
    }
    return space;
}

/// The box round the positions that are as near to `at` as a few of the actor's lengths.
Rect view_round(const CrowdData& crowd, const Actor& actor, Point at) {
    const Rect own = crowd.footprint(actor, at);
    const int radius = std::min(4 * std::max(own.w, own.h) + 64, limits::body_side);
    return intersection(Rect::at(at, {1, 1}).grown(radius), Rect::at({}, crowd.size));
}

void unbury_on_tiles(CrowdData& crowd, ActorId id) {
    Mover& mover = crowd.actors[id].mover;
    const Grid& tiles = *crowd.tiles;
    if (tiles.allows(cell_of(mover, tiles))) return;
    Bitmap open = tiles.walkable;
    for (const Actor& other : crowd.actors) {
        const Point spot = crowd.spot_of(other.mover);
        if (other.body != nullptr) open.set(spot.x, spot.y, false);
    }
    if (const auto cell = nearest_set(open, as_point(tiles.cell_at(mover.position))))
        mover = {tiles.tiling->centre_of(as_cell(*cell)), mover.options};
}

void unbury_on_pixels(CrowdData& crowd, ActorId id) {
    Actor& actor = crowd.actors[id];
    const Point buried = actor.mover.position;
    if (actor.space->allows(buried)) return;
    std::optional<Point> free = nearest_set(actor.space->open, buried);
    if (!free) return;
    if (crowd.options.on_contact != Response::report) {
        const Rect view = view_round(crowd, actor, *free);
        if (const auto alone =
                nearest_set(space_among_others(crowd, actor, view).open, buried - view.corner()))
            free = *alone + view.corner();
    }
    actor.mover = {*free, actor.mover.options};
}

}  // namespace

void crowd_state::unbury(CrowdData& crowd, ActorId id) {
    if (crowd.tiles != nullptr) {
        unbury_on_tiles(crowd, id);
    } else {
        unbury_on_pixels(crowd, id);
    }
    crowd.refile(id);
}

std::vector<Point> Crowd::detour(ActorId actor, std::span<const Point> route, SearchScratch& scratch) const {
    if (data_->tiles != nullptr) return {};
    const Actor& state = data_->actors[actor];
    const Point start = state.mover.position;
    const Rect view = view_round(*data_, state, start);
    const FreeSpace space = space_among_others(*data_, state, view);
    const PixelSearch search(space);

    const Point from = start - view.corner();
    const RegionId region = search.regions().at(from);
    Point to = from;
    for (std::size_t leg = 1; leg < route.size(); ++leg) {
        for (int step = 1; step <= line_steps(route[leg - 1], route[leg]); ++step) {
            const Point pixel = line_point(route[leg - 1], route[leg], step) - view.corner();
            if (space.allows(pixel) && search.regions().at(pixel) == region) to = pixel;
        }
    }
    auto path = to == from ? std::nullopt : search.find(from, to, scratch);
    if (!path) return {};
    for (Point& waypoint : path->waypoints)
        waypoint = waypoint + view.corner();
    return std::move(path->waypoints);
}

}  // namespace walkbake
