// Where the player comes into a Godot scene if no marker says so. A script then puts him down, in nearly
// every game just inside the door that he came by.
#include "world_links.hpp"

#include <walkbake/core/distance.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/space/free_space.hpp>
#include <walkbake/space/regions.hpp>

#include <algorithm>
#include <map>

namespace walkbake {
namespace {

/// The ground of one map, parted by its doors.
class DoorSides {
public:
    DoorSides(const Level& level, const Body& body, std::span<WorldLink* const> doors)
        : lattice_(level.lattice()), body_(body),
          open_(free_space(Mask{borrowed(level.walls())}, body).open) {
        for (const WorldLink* door : doors) {
            if (door->trigger != Trigger::touch) continue;
            const Patch positions = positions_in(door->zone, body, lattice_);
            blend(open_, positions.mask.solid, positions.at, Blend::subtract);
        }
        if (doors.empty()) return;
        regions_ = label_regions(open_);
        inner_sizes_.resize(regions_.count + 1);
        std::vector<bool> is_outer(regions_.count + 1);
        const Rect inner = Rect::at({}, lattice_.bits()).grown(-1);
        for (int y = 0; y < regions_.height(); ++y) {
            for (const Regions::Run& run : regions_.row(y)) {
                const Rect swept = hull(body.box_at({run.begin, y}), body.box_at({run.end - 1, y}));
                if (intersection(swept, inner) != swept) is_outer[run.region] = true;
                inner_sizes_[run.region] =
                    is_outer[run.region] ? 0 : inner_sizes_[run.region] + run.end - run.begin;
            }
        }
    }

    /// The pixel nearest to `door` in the largest room beside it. Where it has walls round it on no side, the
    /// side that faces the middle of the map counts. Nothing if it has fewer sides than `least_sides`.
    [[nodiscard]] std::optional<Point> inside(const WorldLink& door, std::size_t least_sides = 1) const {
        const Rect around =
            intersection(positions_in(door.zone, body_, lattice_).rect().grown(1), open_.rect());
        const Point from = lattice_.bit_at(door.at).index();
        const Point middle{open_.width() / 2, open_.height() / 2};
        std::map<RegionId, Point> nearest;
        for (int y = around.y; y < around.bottom(); ++y) {
            for (const Regions::Run& run : regions_.row(y)) {
                if (run.end <= around.x || run.begin >= around.right()) continue;
                const Point at{std::clamp<int>(from.x, run.begin, run.end - 1), y};
                Point& best = nearest.try_emplace(run.region, at).first->second;
                if (std::pair(squared_distance(at, from), squared_distance(at, middle)) <
                    std::pair(squared_distance(best, from), squared_distance(best, middle)))
                    best = at;
            }
        }
        const auto worth = [&](const auto& side) {
            return std::pair(inner_sizes_[side.first], -squared_distance(side.second, middle));
        };
        const auto best = std::max_element(nearest.begin(), nearest.end(),
                                           [&](const auto& a, const auto& b) { return worth(a) < worth(b); });
        return nearest.size() < least_sides ? std::nullopt
                                            : std::optional(lattice_.pixel_of(Bit::at(best->second)));
    }

    [[nodiscard]] Point ground_near(Point pixel) const {
        const auto bit = nearest_set(open_, lattice_.bit_at(pixel).index());
        return bit ? lattice_.pixel_of(Bit::at(*bit)) : pixel;
    }

private:
    Lattice lattice_;
    const Body& body_;
    Bitmap open_;
    Regions regions_;
    std::vector<std::int64_t> inner_sizes_;  ///< By region. 0 for one that reaches the map's edge.
};

}  // namespace

void World::settle_arrivals_in(std::size_t index, const Body& usual_body) {
    WorldMap& map = maps_[index];
    const Body body = map.lattice.has_tiles() ? Body() : map.body.value_or(usual_body);
    std::vector<WorldLink*> doors;
    for (const std::size_t link : map.links_out)
        if (!links_[link].anywhere && !links_[link].zone.area.empty()) doors.push_back(&links_[link]);

    // The world's own copy may not be baked before it has been given its links.
    std::optional<DoorSides> made;
    const auto sides = [&]() -> const DoorSides& {
        if (made) return *made;
        return made.emplace(*read(index, false), body, doors);
    };
    const auto inside_first = [&](const auto& is_meant) {
        const auto door = std::find_if(doors.begin(), doors.end(), is_meant);
        return door == doors.end() ? std::nullopt : sides().inside(**door);
    };

    const Point unsaid = map.arrival->at;
    bool is_in_level = map.arrival->is_stated;
    if (!map.arrival->is_stated) {
        const std::optional<Point> doorstep = inside_first([](const WorldLink*) { return true; });
        map.arrival->at = doorstep ? *doorstep : sides().ground_near(unsaid);
        is_in_level = doorstep.has_value();
    }
    if (is_in_level) map.entrances.push_back(map.arrival->at);

    for (const std::size_t number : map.links_in) {
        WorldLink& link = links_[number];
        const bool is_unsaid = !map.arrival->is_stated && link.landing == unsaid;
        const auto is_its_door = [&](const WorldLink* door) {
            return is_unsaid ? door->to_map == link.map : door->node_at == link.landing;
        };
        link.landing = inside_first(is_its_door).value_or(is_unsaid ? map.arrival->at : *link.landing);
        // From a marker on a door he could walk off on its far side, which the game never lets him.
        for (const WorldLink* door : doors)
            if (door->trigger == Trigger::touch &&
                is_in(door->zone, body, map.lattice, map.lattice.bit_at(*link.landing)))
                link.landing = sides().inside(*door, 2).value_or(*link.landing);
        if (!is_unsaid || is_in_level) map.entrances.push_back(*link.landing);
    }
    for (const std::size_t number : map.links_out)
        if (links_[number].is_pickup && !map.entrances.empty() && map.contains(links_[number].at))
            map.entrances.push_back(links_[number].at);
}

void World::settle_arrivals() {
    const auto has_body = [](const WorldMap& map) { return map.body.has_value(); };
    const auto first = std::find_if(maps_.begin(), maps_.end(), has_body);
    const Body usual = first == maps_.end() ? Body() : *first->body;
    if (std::none_of(maps_.begin(), maps_.end(), [](const WorldMap& map) { return map.arrival.has_value(); }))
        return;
    for_each_map([&](std::size_t map) {
        if (maps_[map].arrival) settle_arrivals_in(map, usual);
    });
}

}  // namespace walkbake
