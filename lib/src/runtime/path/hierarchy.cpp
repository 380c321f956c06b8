#include "hierarchy.hpp"

#include "scratch.hpp"

#include <walkbake/core/prefetch.hpp>

namespace walkbake::path {
namespace {

using Label = HierarchyScratch::Label;
using HalfSearch = HierarchyScratch::HalfSearch;
using Node = std::uint32_t;

constexpr Node none = Hierarchy::none;
constexpr int node_bits = 24;
/// Leaves room to add an edge, or another label, without overflow.
constexpr Units too_far = Units{1} << 38;
constexpr Label unreached = Label{too_far} << node_bits;

constexpr Label label_of(Units distance, Node parent) {
    return static_cast<Label>(distance) << node_bits | parent;
}

constexpr Units distance_of(Label label) {
    return static_cast<Units>(label >> node_bits);
}

Units straight_units_between(Cell a, Cell b) {
    return static_cast<Units>(distance_between(as_point(a), as_point(b)) * straight_units);
}

/// No path between two cells is shorter than `LeastBetween` says.
template <Units LeastBetween(Cell, Cell)>
class HierarchySearch {
public:
    /// It finds only a path that is shorter than `longest`.
    HierarchySearch(const Hierarchy& graph, SearchScratch::Data& scratch, Units longest = too_far)
        : graph_(graph), memory_(scratch.hierarchy), queue_(scratch.queue), forward_(memory_.sides[0]),
          backward_(memory_.sides[1]), best_(longest) {
        for (HalfSearch& side : memory_.sides) {
            for (const Node node : side.reached)
                side.labels[node] = unreached;
            side.reached.clear();
            side.entries.clear();
            side.reached.reserve(graph.nodes());
            side.entries.reserve(graph.core_size());
            if (side.labels.size() < graph.nodes()) side.labels.resize(graph.nodes(), unreached);
        }
        memory_.pending.resize(words_for(static_cast<int>(graph.nodes())));
    }

    /// Adds a node for the next climb to start from.
    void seed(HalfSearch& side, Hierarchy::Seed seed) {
        side.labels[seed.node] = std::min(side.labels[seed.node], label_of(seed.distance, none));
        memory_.pending[seed.node / word_bits] |= Word{1} << (seed.node % word_bits);
        prefetch_memory(graph_.edges_of(seed.node).data());
    }

    /// Labels every node that lies uphill of the seeds. Edges lead only to later nodes, so taking the nodes
    /// in order needs no priority queue.
    void climb(HalfSearch& side) {
        Label* const labels = side.labels.data();
        Word* const pending = memory_.pending.data();
        const auto offer = [=](Node node, Label label) {
            labels[node] = std::min(labels[node], label);
            pending[node / word_bits] |= Word{1} << (node % word_bits);
        };
        for (std::size_t i = 0, words = memory_.pending.size(); i < words; ++i) {
            while (pending[i] != 0) {
                const auto node = static_cast<Node>(i * word_bits + std::countr_zero(pending[i]));
                pending[i] &= pending[i] - 1;
                side.reached.push_back(node);
                if (node >= graph_.first_core) {
                    side.entries.push_back(node);
                } else if (!is_stalled(node, labels)) {
                    const Label here = label_of(distance_of(labels[node]), node);
                    for (const Hierarchy::Edge edge : graph_.edges_of(node))
                        offer(edge.to, here + label_of(edge.length, 0));
                }
            }
        }
    }

    /// Finds the best meeting of the two climbs, directly or across the core.
    void meet(Cell start, Cell goal) {
        for (const Node node : forward_.reached)
            consider(node, node, distance_of(forward_.labels[node]) + distance_of(backward_.labels[node]));
        if (backward_.entries.empty()) return;
        graph_.core_distance.empty() ? search_core(goal) : look_up_core(start, goal);
    }

    /// Fills the scratch's `stops`. False if the climbs did not meet, or the edges do not fit together.
    [[nodiscard]] bool has_path() { return leave_ != none && list_stops(); }

private:
    /// Whether a later node already offers a shorter way, so that no shortest path climbs through this one.
    [[nodiscard]] bool is_stalled(Node node, const Label* labels) const {
        Label least = unreached;
        for (const Hierarchy::Edge edge : graph_.edges_of(node))
            least = std::min(least, labels[edge.to] + label_of(edge.length, 0));
        return distance_of(least) < distance_of(labels[node]);
    }

    void consider(Node leave, Node arrive, Units length) {
        if (length >= best_) return;
        best_ = length;
        leave_ = leave;
        arrive_ = arrive;
    }

    [[nodiscard]] std::size_t table_place(Node row, Node column) const {
        return std::size_t{row - graph_.first_core} * graph_.core_size() + (column - graph_.first_core);
    }

    /// No path to `end` through `node` is shorter.
    [[nodiscard]] Units bound_through(const HalfSearch& side, Node node, Cell end) const {
        return distance_of(side.labels[node]) + LeastBetween(unpack(graph_.cells[node]), end);
    }

    void cross_to(Node arrive) {
        const std::uint32_t* row = &graph_.core_distance[table_place(arrive, graph_.first_core)];
        Label least = unreached;
        for (const Node leave : forward_.entries) {
            const Units length = distance_of(forward_.labels[leave]) + row[leave - graph_.first_core];
            least = std::min(least, label_of(length, leave));
        }
        consider(least & none, arrive, distance_of(least) + distance_of(backward_.labels[arrive]));
    }

    /// The most promising entry goes first, since its path rules out most pairs of entries.
    void look_up_core(Cell start, Cell goal) {
        Label promising = UINT64_MAX;
        for (const Node arrive : backward_.entries)
            promising = std::min(promising, label_of(bound_through(backward_, arrive, start), arrive));
        cross_to(promising & none);

        std::size_t kept = 0;
        for (const Node leave : forward_.entries) {
            forward_.entries[kept] = leave;
            kept += bound_through(forward_, leave, goal) < best_ ? 1 : 0;
        }
        forward_.entries.resize(kept);
        for (const Node arrive : backward_.entries)
            if (bound_through(backward_, arrive, start) < best_) cross_to(arrive);
    }

    /// A* over a core that is too large for a table. It carries the forward climb on.
    void search_core(Cell goal) {
        const auto key_of = [](Units total) { return static_cast<BucketQueue::Key>(total) >> 9; };
        queue_.reset(0);
        for (const Node node : forward_.entries)
            queue_.push(key_of(bound_through(forward_, node, goal)), node);
        for (Node node = 0; queue_.pop(key_of(best_), node);) {
            const Units here = distance_of(forward_.labels[node]);
            consider(node, node, here + distance_of(backward_.labels[node]));
            for (const Hierarchy::Edge edge : graph_.edges_of(node)) {
                Label& label = forward_.labels[edge.to];
                if (here + edge.length >= distance_of(label)) continue;
                if (label == unreached) forward_.reached.push_back(edge.to);
                label = label_of(here + edge.length, node);
                queue_.push(key_of(bound_through(forward_, edge.to, goal)), edge.to);
            }
        }
    }

    /// False if the table's edges do not fit together.
    bool list_stops() {
        std::vector<Node>& stops = memory_.stops;
        stops.clear();
        for (Node at = leave_; at != none; at = forward_.labels[at] & none)
            stops.push_back(at);
        std::reverse(stops.begin(), stops.end());
        for (Node at = leave_; at != arrive_; at = stops.back()) {
            const std::size_t edge = graph_.first_edge[at] + graph_.core_edge[table_place(arrive_, at)];
            if (edge >= graph_.first_edge[at + 1] || stops.size() > graph_.nodes()) return false;
            stops.push_back(graph_.edges[edge].to);
        }
        for (Node at = backward_.labels[arrive_] & none; at != none; at = backward_.labels[at] & none)
            stops.push_back(at);
        return true;
    }

    const Hierarchy& graph_;
    HierarchyScratch& memory_;
    BucketQueue& queue_;
    HalfSearch& forward_;
    HalfSearch& backward_;
    Units best_;
    Node leave_ = none;   ///< Where the best path leaves the forward climb.
    Node arrive_ = none;  ///< Where it joins the backward one.
};

}  // namespace

std::vector<Cell> hierarchy_path(const Hierarchy& hierarchy, const Subgoals& subgoals,
                                 std::span<const std::uint32_t> node_of, Cell from, Cell to,
                                 SearchScratch& scratch) {
    if (subgoals.joined_directly(from, to)) {
        std::vector<Cell> turns{from};
        extend(turns, diagonal_first(from, to));
        extend(turns, to);
        return turns;
    }
    HierarchyScratch& memory = scratch.data().hierarchy;
    HierarchySearch<octile_units> search(hierarchy, scratch.data());
    const auto climb = [&](HalfSearch& side, Cell end) {
        subgoals.first_stops(end, memory.neighbours);
        if (subgoals.holds(end)) memory.neighbours.push_back(end);
        for (const Cell stop : memory.neighbours)
            search.seed(side, {node_of[subgoals.number_of(stop)], octile_units(end, stop)});
        search.climb(side);
    };
    climb(memory.sides[0], from);
    climb(memory.sides[1], to);
    search.meet(from, to);
    return search.has_path() ? memory.unpacker.turns(hierarchy, from, memory.stops, to) : std::vector<Cell>();
}

std::vector<Point> straight_path(const Hierarchy& hierarchy, Hierarchy::End from, Hierarchy::End to,
                                 double longest, SearchScratch& scratch) {
    HierarchyScratch& memory = scratch.data().hierarchy;
    const Units limit = longest * straight_units < too_far ? units_above(longest) : too_far;
    HierarchySearch<straight_units_between> search(hierarchy, scratch.data(), limit);
    const auto climb = [&](HalfSearch& side, Hierarchy::End end) {
        for (const Hierarchy::Seed seed : end.seeds)
            search.seed(side, seed);
        search.climb(side);
    };
    climb(memory.sides[0], from);
    climb(memory.sides[1], to);
    search.meet(from.cell, to.cell);
    return search.has_path() ? memory.unpacker.passed(hierarchy, memory.stops) : std::vector<Point>();
}

}  // namespace walkbake::path
