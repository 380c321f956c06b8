#include "doorsteps.hpp"

#include "compose.hpp"

#include <walkbake/scene/notation.hpp>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

using PixelKey = std::pair<int, int>;

/// The positions within `around` at which `body` can stand and overlaps `blob`.
Bitmap stands_on(const Patch& blob, const Body& body, const Mask& walls, Rect around) {
    const Patch over = positions_over(blob, body);
    Bitmap stands = cropped(over.mask.solid, around.moved(Point{} - over.at));
    blend(stands, free_space(Mask{cropped(walls.solid, around)}, body).open, {}, Blend::intersect);
    return stands;
}

/// It suits as many of `bodies` as it can, and the earlier ones first.
std::optional<Point> doorstep_of(const MapObject& blob, std::span<const NamedBody* const> bodies,
                                 const Mask& walls) {
    Rect box;
    for (const Rect run : *blob.runs)
        box = hull(box, run);
    Patch shape{{Bitmap(box.size())}, box.corner()};
    for (const Rect run : *blob.runs)
        fill(shape.mask.solid, run.moved(Point{} - shape.at));
    int reach = 0;
    for (const NamedBody* named : bodies) {
        const Rect extent = hull(named->body.box_at({}), {0, 0, 1, 1});
        reach = std::max({reach, extent.w, extent.h});
    }
    const Rect around = intersection(box.grown(reach), walls.solid.rect());
    if (around.empty()) return std::nullopt;

    std::optional<Bitmap> shared;
    for (const NamedBody* named : bodies) {
        Bitmap stands = stands_on(shape, named->body, walls, around);
        if (shared) blend(stands, *shared, {}, Blend::intersect);
        if (any_set(stands, stands.rect())) shared = std::move(stands);
    }
    if (!shared) return std::nullopt;
    return *nearest_set(*shared, anchor_of(blob.figure) - around.corner()) + around.corner();
}

bool lands_by_numbers(const WorldLink& link) {
    return !link.is_by_pick && !link.is_way_back && parse_point(link.to.substr(link.to.rfind(':') + 1));
}

/// The blobs on the map's edge and those that a link starts from, by their points.
std::map<PixelKey, const MapObject*> painted_doors(const WorldMap& map, std::span<const MapObject> objects,
                                                   std::span<const Point> link_starts) {
    std::set<PixelKey> starts;
    for (const Point at : link_starts)
        starts.emplace(at.x, at.y);
    const Rect inner = Rect::at({}, map.lattice.size()).grown(-1);
    const auto is_on_edge = [inner](Rect run) { return intersection(run, inner) != run; };
    std::map<PixelKey, const MapObject*> doors;
    for (const MapObject& object : objects) {
        if (!object.is_blob()) continue;
        const Point at = anchor_of(object.figure);
        if (starts.contains({at.x, at.y}) ||
            std::any_of(object.runs->begin(), object.runs->end(), is_on_edge))
            doors.emplace(PixelKey(at.x, at.y), &object);
    }
    return doors;
}

}  // namespace

void land_on_doorsteps(const World& world, std::size_t map, std::span<const MapObject> objects,
                       std::span<const Point> starts, std::span<WorldLink* const> links_in) {
    const WorldMap& own = world.map(map);
    if (links_in.empty() || own.lattice.has_tiles()) return;
    const std::map<PixelKey, const MapObject*> doors = painted_doors(own, objects, starts);
    std::map<PixelKey, std::vector<WorldLink*>> arrivals;
    for (WorldLink* link : links_in) {
        const PixelKey at(link->landing->x, link->landing->y);
        if (doors.contains(at) && !lands_by_numbers(*link)) arrivals[at].push_back(link);
    }
    if (arrivals.empty()) return;

    // The level's own mask may hold shut gates, and cannot be asked for until its links are known.
    const std::shared_ptr<const Level> level = world.level(map);
    Session unheard = world.session().fork(1);
    const Mask walls = compose(unheard, level->scene(), level->size(), false).mask;
    for (const auto& [at, arriving] : arrivals) {
        if (const auto doorstep = doorstep_of(*doors.at(at), level->bodies(), walls))
            for (WorldLink* link : arriving)
                link->landing = doorstep;
    }
}

}  // namespace walkbake
