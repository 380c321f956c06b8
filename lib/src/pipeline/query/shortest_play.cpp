#include "cheapest_play.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake {
namespace {

/// A map's tiles without their costs.
struct BareTiles {
    std::shared_ptr<const Level> level;
    Grid grid;
};

std::unique_ptr<query::Ground> exact_ground(const World& world, const Play& play, std::size_t map,
                                            const Body& body, const WorldPoint& start) {
    const std::shared_ptr<const Level> level = world.level(map);
    query::Marks marks(play.rules(), map, body, true);
    if (level->lattice().has_tiles()) {
        const auto tiles = std::make_shared<BareTiles>(BareTiles{level, level->grid(level->default_body())});
        tiles->grid.costs = {};
        const Router router(tiles->grid, level->free_space(level->default_body()));
        return query::cell_ground(std::move(marks), router, Moves::four, level->lattice().bit_size(), tiles);
    }
    return query::pixel_ground(std::move(marks), free_space(level->map().mask(), body),
                               query::outsets_in(world, map, {start.map, start.at, {}}));
}

ShortestPlay last_leg_of(const query::FoundPlay& play, query::Atlas& atlas) {
    const query::FoundPlay::Leg& leg = play.legs.back();
    const std::shared_ptr<query::Ground> ground = atlas.ground(leg.map);
    Route route = query::route_through({leg.from});
    for (const query::Hop& hop : leg.hops) {
        const Point from = route.waypoints.back();
        query::append(route,
                      ground->walk(from, hop.crossing ? hop.crossing->route.waypoints.front() : hop.to));
        if (hop.crossing) query::append(route, hop.crossing->route);
    }
    return {play.cost, std::move(route.waypoints)};
}

}  // namespace

std::vector<std::optional<ShortestPlay>>
shortest_plays(const World& world, const Play& play,
               const std::function<const Body&(std::size_t map)>& body_in, const WorldPoint& start,
               std::span<const PlayGoal> goals) {
    query::Atlas atlas([&](std::size_t map) { return exact_ground(world, play, map, body_in(map), start); });
    const PlayMap& home = play.map(start.map);
    const bool is_plain = !home.lattice.has_tiles() && home.gates.empty() && home.links.empty();
    std::optional<PixelSearch> jumps;
    SearchScratch scratch;

    std::vector<std::optional<ShortestPlay>> plays;
    for (const auto& [map, zone] : goals) {
        Patch positions = positions_in(zone, body_in(map), world.map(map).lattice);
        if (is_plain && map == start.map && positions.rect().size() == Size{1, 1}) {
            if (!jumps) jumps.emplace(free_space(world.level(map)->map().mask(), body_in(map)));
            // A start where the body cannot stand is left to the search below, which moves it.
            if (auto way = jumps->find(start.at, positions.at, scratch)) {
                plays.emplace_back(ShortestPlay{way->length, std::move(way->waypoints)});
                continue;
            }
        }
        const query::PlayQuery asked{start.map, start.at, {{map, std::move(positions)}}, {}, false};
        const auto found = query::cheapest_play(world, play.rules(), atlas, asked);
        plays.push_back(found ? std::optional(last_leg_of(*found, atlas)) : std::nullopt);
    }
    return plays;
}

}  // namespace walkbake
