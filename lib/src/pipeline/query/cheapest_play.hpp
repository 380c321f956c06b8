#pragma once

#include "atlas.hpp"

#include <walkbake/query/shortest_play.hpp>

namespace walkbake::query {

struct FoundPlay {
    struct Leg {
        std::size_t map = 0;
        Point from;  ///< Its start, or the outset of its landing.
        std::vector<Hop> hops = {};
        std::optional<std::size_t> link = {};  ///< The one that ends it. The last leg has none.
        bool is_cut = false;  ///< It ends on a touch link, at the last contact of its last crossing.
    };

    std::vector<Leg> legs;
    std::size_t goal = 0;
    double cost = 0;
};

struct PlayQuery {
    std::size_t map = 0;
    Point from;
    /// Each goal's map, and the positions in it that count.
    std::vector<std::pair<std::size_t, Patch>> goals;
    /// Empty, or a pixel for each goal. The play then ends as close to one of those as it can.
    std::vector<Point> towards = {};
    bool counts_link_costs = true;
    /// The map and the pixel of each place that the play must first come to, in order.
    std::vector<std::pair<std::size_t, Point>> vias = {};
};

/// The pixels of `map` from which a play may set out: its start, its vias, and where links land.
[[nodiscard]] std::vector<Point> outsets_in(const World& world, std::size_t map, const PlayQuery& query);

/// The cheapest play to any of the goals; of equals, to the first. Throws past `limits::route_states`.
[[nodiscard]] std::optional<FoundPlay> cheapest_play(const World& world, const PlayRules& rules, Atlas& atlas,
                                                     const PlayQuery& query);

}  // namespace walkbake::query
