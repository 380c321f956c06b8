#pragma once

#include "world_graph.hpp"

#include <walkbake/check/check.hpp>

namespace walkbake::check {

/// Where a journey begins.
struct Outset {
    std::vector<WorldPoint> sites;
    /// The walker is put down there as by a link, so play goes on even where it cannot stand.
    bool is_landing = false;
    bool with_every_landing = false;  ///< It also begins wherever a link lands.
};

/// One body's play through a world: from its starts, by every link, opening every lock that it can.
struct Journey {
    Journey(MapViews& all_views, WorldGraph& its_graph, const NamedBody& its_body, int its_margin,
            Range its_key_range, Outset its_outset);

    /// The same journey, begun also wherever a link lands. What it misses, no link leads to.
    [[nodiscard]] Journey from_every_landing() const;

    [[nodiscard]] const World& world() const { return graph.world(); }
    [[nodiscard]] bool visits(std::size_t map) const { return play.reached[graph.node_of(map, no_region)]; }
    [[nodiscard]] bool holds(std::size_t map, Point bit) const;
    /// Whether it gets to where the link can be taken, whatever that needs.
    [[nodiscard]] bool comes_to(std::size_t link) const;
    /// The starts and landings by which it comes into `map`.
    [[nodiscard]] std::vector<const Arrival*> arrivals_in(std::size_t map) const;
    /// The bits at which it first stands after those.
    [[nodiscard]] std::vector<Point> entries_in(std::size_t map) const;
    /// The gates of `map` that stay shut.
    [[nodiscard]] Shut shut_in(std::size_t map) const;

    MapViews& views;
    WorldGraph& graph;
    const NamedBody& body;
    int margin;
    Range key_range;
    Outset outset;
    const Ways& ways;
    std::vector<Arrival> starts;  ///< For each of the outset's sites that it can begin at.
    Flood play;
};

/// The maps that the game misses, in the groups that links join.
[[nodiscard]] std::vector<std::vector<std::size_t>> groups_cut_off(const Journey& game);

/// What a report says of the world that `game` played through.
[[nodiscard]] WorldSummary summary_of(const Journey& game);

}  // namespace walkbake::check
