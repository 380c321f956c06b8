#include "doors.hpp"

#include <walkbake/core/disjoint_sets.hpp>

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

constexpr std::size_t most_doors_a_map = 1000;

Point nearest_in(Rect rect, Point from) {
    return {std::clamp(from.x, rect.x, rect.right() - 1), std::clamp(from.y, rect.y, rect.bottom() - 1)};
}

Rect positions_on(const WorldGraph& graph, const WorldLink& link) {
    const Lattice& lattice = graph.world().map(link.map).lattice;
    // An RPG Maker event is taken from the cells round it too, but the door is the event.
    const bool is_faced = link.story || (lattice.has_tiles() && link.trigger == Trigger::choice &&
                                         !link.zone.area.is_whole_box());
    if (is_faced) return Rect::at(lattice.bit_at(link.at).index(), {1, 1});
    return bounds_of({link.zone.area, link.zone.by_overlap}, graph.body_in(link.map), lattice);
}

Door door_of(const WorldGraph& graph, std::size_t number) {
    const WorldLink& link = graph.world().links()[number];
    Door door{&link, positions_on(graph, link), {}};
    door.is_exempt = !link.landing || graph.landing_of(number)->is_blocked;
    if (!link.landing) return door;
    const WorldMap& there = graph.world().map(*link.to_map);
    door.landing = there.lattice.bit_at(*link.landing).index();
    if (!there.lattice.has_tiles())
        door.step = std::max(longer_side(there.cell_size), longer_side(graph.body_in(*link.to_map).size()));
    return door;
}

/// The numbers of a map's doors.
struct DoorRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

void join_doorways(std::vector<Door>& doors, DoorRange map) {
    DisjointSets doorways(map.end - map.first);
    const auto own = [&](std::size_t door) { return static_cast<std::uint32_t>(door - map.first); };
    for (std::size_t a = map.first; a < map.end; ++a) {
        const Rect rim = doors[a].positions.grown(1);
        for (std::size_t b = map.first; b < a; ++b)
            if (doors[a].link->to_map == doors[b].link->to_map && overlap(rim, doors[b].positions))
                doorways.join(own(a), own(b));
    }
    for (std::size_t door = map.first; door < map.end; ++door)
        doors[door].doorway = map.first + doorways.root_of(own(door));
}

void look_round_landing(std::vector<Door>& doors, Door& door, DoorRange there) {
    const auto distance_to = [&](std::size_t other) {
        return squared_distance(door.landing, nearest_in(doors[other].positions, door.landing));
    };
    const auto offer = [&](std::optional<std::size_t>& nearest, std::size_t other) {
        if (!nearest || distance_to(other) < distance_to(*nearest)) nearest = other;
    };
    std::vector<std::size_t> back;
    for (std::size_t other = there.first; other < there.end; ++other) {
        if (doors[other].doorway == door.doorway) continue;
        offer(door.beside, other);
        if (doors[other].link->to_map != door.link->map) continue;
        offer(door.way_back, other);
        back.push_back(other);
    }
    std::set<std::size_t> doorways;
    for (const std::size_t other : back) {
        const bool is_as_near =
            door.bits_to(doors[other]) <= door.bits_to(doors[*door.way_back]) + door.step / 2;
        if (is_as_near && doorways.insert(doors[other].doorway).second) door.ways_back.push_back(other);
    }
}

std::vector<Door> list_doors(const WorldGraph& graph) {
    const World& world = graph.world();
    std::vector<Door> doors;
    std::vector<DoorRange> by_map;
    std::set<std::pair<std::size_t, std::size_t>> from_anywhere;  // From one map to another.
    for (const WorldMap& map : world.maps()) {
        const std::size_t first = doors.size();
        for (const std::size_t number : map.links_out) {
            const WorldLink& link = world.links()[number];
            const bool is_no_door = link.anywhere || (link.story && !link.story->is_door);
            if (is_no_door && link.to_map) from_anywhere.emplace(link.map, *link.to_map);
            if (is_no_door || link.zone.area.empty() || map.links_out.size() > most_doors_a_map) continue;
            if (Door door = door_of(graph, number); !door.positions.empty()) doors.push_back(std::move(door));
        }
        join_doorways(doors, by_map.emplace_back(DoorRange{first, doors.size()}));
    }
    for (Door& door : doors) {
        const WorldLink& link = *door.link;
        if (!link.landing) continue;
        look_round_landing(doors, door, by_map[*link.to_map]);
        const bool has_door_back = door.way_back && door.cells_to(doors[*door.way_back]) <= 1;
        if (!has_door_back && from_anywhere.contains({*link.to_map, link.map})) door.is_exempt = true;
    }
    return doors;
}

}  // namespace

int Door::bits_to(const Door& other) const {
    return steps_between(landing, nearest_in(other.positions, landing));
}

Pairing::Pairing(const WorldGraph& graph)
    : doors_(list_doors(graph)), is_awaited_(doors_.size()), lanes_(doors_.size()) {
    std::vector<int> gaps;
    for (const Door& door : doors_) {
        lanes_[door.doorway].push_back(number_of(door));
        if (door.is_judged() && door.way_back) gaps.push_back(gap_of(door));
    }
    std::sort(gaps.begin(), gaps.end());
    if (!gaps.empty()) usual_ = std::max(1, gaps[(gaps.size() - 1) * 3 / 4]);
    for (const Door& door : doors_) {
        is_paired_.push_back(finds_partner(door));
        const std::optional<std::size_t> expected = door.way_back ? door.way_back : door.beside;
        if (!is_paired_.back() && lands_near(door, expected)) is_awaited_[doors_[*expected].doorway] = true;
    }
}

bool Pairing::lands_near(const Door& door, std::optional<std::size_t> other) const {
    return other && door.cells_to(doors_[*other]) <= std::max(3, 2 * usual_);
}

bool Pairing::finds_partner(const Door& door) const {
    if (!lands_near(door, door.way_back)) return false;
    const auto is_own = [&](std::size_t other) { return doors_[other].doorway == door.doorway; };
    const auto leads_here = [&](std::size_t back) {
        const Door& other = doors_[back];
        return lands_near(other, other.way_back) &&
               std::any_of(other.ways_back.begin(), other.ways_back.end(), is_own);
    };
    return leads_here(*door.way_back) ||
           std::any_of(door.ways_back.begin(), door.ways_back.end(), leads_here);
}

}  // namespace walkbake::check
