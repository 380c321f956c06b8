// Where a link lands on an object. With `nearest` or `beside`, or on a painted door, that waits until every
// link is known.
#include "doorsteps.hpp"
#include "world_links.hpp"

#include <walkbake/core/distance.hpp>

#include <algorithm>
#include <cstdlib>

namespace walkbake {
namespace {

/// Where the default body stands, at most a cell and its own size from `door`. Farther off, it would come out
/// somewhere else.
std::optional<Point> ground_beside(const Level& level, Point door) {
    const Lattice& lattice = level.lattice();
    const FreeSpace& free = level.free_space(level.default_body());
    if (free.holds(lattice.bit_at(door))) return door;
    const std::optional<Point> nearest = nearest_set(free.open, lattice.bit_at(door).index());
    if (!nearest) return std::nullopt;
    const Point ground = lattice.pixel_of(Bit::at(*nearest));
    const Size more =
        lattice.has_tiles() ? Size{level.cell_size().w / 2, level.cell_size().h / 2} : free.body;
    const bool is_near = std::abs(ground.x - door.x) <= level.cell_size().w + more.w &&
                         std::abs(ground.y - door.y) <= level.cell_size().h + more.h;
    return is_near ? std::optional(ground) : std::nullopt;
}

}  // namespace

std::vector<TargetIndex::Target> Linker::targets_of(const WorldLink& link, TargetPick pick) const {
    for (Pick::Test& test : pick.pick.tests) {
        if (test.key != Pick::Key::level) continue;
        for (Pattern& name : test.any_of)
            if (const auto map = world_.map_called(name.text()); map && !targets_.has_level(name.text()))
                name = Pattern::literal(world_.map(*map).name);  // It is an alias.
    }
    std::vector<TargetIndex::Target> found = targets_.find(pick);
    // Two doors may find each other by a value that they share. An id is often unique only within its map.
    const auto is_itself = [&](const auto& target) { return target.map == link.map && target.at == link.at; };
    const auto is_abroad = [&](const auto& target) { return target.map != link.map; };
    std::erase_if(found, is_itself);
    if (!std::all_of(found.begin(), found.end(), is_abroad)) std::erase_if(found, is_abroad);
    if (!pick.pick.beside) return found;
    for (TargetIndex::Target& target : found) {
        const Size size = world_.map(target.map).lattice.size();
        const Rect map = Rect::at({}, size);
        const Rect door = reach_of(target.object->figure).grown(world_.map(target.map).cell_size.w);
        if (!intersection(door, map).empty())
            target.at = {std::clamp(target.at.x, 0, size.w - 1), std::clamp(target.at.y, 0, size.h - 1)};
    }
    return found;
}

void Linker::choose_nearest() {
    if (open_landings_.empty()) return;
    // Two maps may be joined by several doors, which are then paired in the order in which they lie.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Point>> doors;
    for (const WorldLink& link : links_)
        if (link.to_map && link.fault != LinkFault::no_map)
            doors[{link.map, *link.to_map}].push_back(link.at);
    const auto is_before = [](Point a, Point b) { return std::pair(a.x, a.y) < std::pair(b.x, b.y); };
    for (auto& [maps, places] : doors)
        std::sort(places.begin(), places.end(), is_before);

    for (const OpenLanding& open : open_landings_) {
        WorldLink& link = links_[open.link];
        const std::vector<Point>& there = doors[{link.map, *link.to_map}];
        const std::vector<Point>& back = doors[{*link.to_map, link.map}];
        if (open.choices.size() < 2 || back.empty()) continue;
        const auto rank = std::lower_bound(there.begin(), there.end(), link.at, is_before) - there.begin();
        const Point way_back = back[static_cast<std::size_t>(rank) * back.size() / there.size()];
        link.landing = *std::min_element(open.choices.begin(), open.choices.end(), [&](Point a, Point b) {
            return squared_distance(a, way_back) < squared_distance(b, way_back);
        });
    }
}

void Linker::find_doorsteps(std::span<const std::shared_ptr<const LinkTargets>> objects) {
    std::vector<std::vector<Point>> starts(objects.size());
    std::vector<std::vector<WorldLink*>> links_in(objects.size());
    for (WorldLink& link : links_) {
        starts[link.map].push_back(link.at);
        if (link.landing) links_in[*link.to_map].push_back(&link);
    }
    for (std::size_t map = 0; map < objects.size(); ++map)
        if (objects[map]) land_on_doorsteps(world_, map, objects[map]->objects, starts[map], links_in[map]);
}

void Linker::step_beside() {
    if (open_landings_.empty()) return;
    std::vector<std::vector<WorldLink*>> by_map(world_.maps().size());
    for (const OpenLanding& open : open_landings_)
        if (open.is_beside) by_map[*links_[open.link].to_map].push_back(&links_[open.link]);
    world_.for_each_map([&](std::size_t map) {
        if (by_map[map].empty()) return;
        // The world's own copy may not be baked before it has been given its links.
        const std::shared_ptr<const Level> level = world_.read(map, false);
        for (WorldLink* link : by_map[map])
            link->landing = ground_beside(*level, *link->landing).value_or(*link->landing);
    });
}

void Linker::settle_landings(std::span<const std::shared_ptr<const LinkTargets>> objects) {
    choose_nearest();
    find_doorsteps(objects);
    step_beside();
}

}  // namespace walkbake
