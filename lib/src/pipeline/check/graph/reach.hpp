#pragma once

#include "play_search.hpp"

namespace walkbake::check {

/// Where a rule has the body start.
struct Starts {
    std::vector<WorldPoint> points;
    /// The body is put down there as by a link, so play goes on even where it cannot stand.
    bool are_landings = false;
};

/// All that one body comes to, in some play or other, from any of some starts.
struct Reach {
    /// Nothing yet.
    Reach(const WorldGraph& its_graph, Starts its_starts);

    /// Adds what is reached from `start`.
    void add(const Landing& start, const PlaySearch::Outcome& outcome);
    /// By the hopeful `flood`, from its starts and from wherever a link lands. What that misses is shut off
    /// by walls and locks alone.
    [[nodiscard]] Reach from_every_landing() const;

    [[nodiscard]] const World& world() const { return graph.world(); }
    [[nodiscard]] bool visits(std::size_t map) const { return got.nodes[graph.node_of(map, no_region)]; }
    /// The same, or a cutscene shows it.
    [[nodiscard]] bool sees(std::size_t map) const {
        return visits(map) || (world().map(map).story && world().map(map).story->is_only_shown);
    }
    [[nodiscard]] bool holds(std::size_t map, Bit bit) const;
    /// Whether it gets to where the link can be taken, whatever that needs.
    [[nodiscard]] bool comes_to(std::size_t link) const;
    /// The starts and landings by which it comes into `map`.
    [[nodiscard]] std::vector<const Landing*> landings_in(std::size_t map) const;
    /// The bits at which it first stands after those.
    [[nodiscard]] std::vector<Bit> entries_in(std::size_t map) const;
    /// The gates of `map` that never open.
    [[nodiscard]] Shut shut_in(std::size_t map) const;
    /// The bit of `map` closest to `target` that it gets to.
    [[nodiscard]] std::optional<Bit> closest_to(std::size_t map, Bit target) const;
    /// Those that it reaches. Made once, and shared by its findings.
    [[nodiscard]] std::shared_ptr<const std::vector<KeyId>> keys() const;

    const WorldGraph& graph;
    Starts starts;
    std::vector<const Landing*> origins;  ///< For each of the starts that it can set out from.
    bool has_every_landing = false;
    Attained got;
    std::vector<bool> is_stood_on;  ///< By node.

private:
    mutable std::shared_ptr<const std::vector<KeyId>> keys_;
};

/// Where the body sets out from `point`. Null if it cannot stand there, or would be in a shut gate.
[[nodiscard]] const Landing* origin_at(const WorldGraph& graph, const WorldPoint& point, bool is_landing);
/// The gates of its map that are shut on a body which starts at `point`.
[[nodiscard]] Shut gates_shut_on(const WorldGraph& graph, const WorldPoint& point);

/// The maps that the game misses, in the groups that links join.
[[nodiscard]] std::vector<std::vector<std::size_t>> groups_cut_off(const Reach& game);
/// The names of those that it visits, sorted.
[[nodiscard]] std::vector<std::string> visited_maps(const Reach& game);

}  // namespace walkbake::check
