// A contraction hierarchy on a subgoal graph, after Geisberger, Sanders, Schultes and Delling, "Contraction
// Hierarchies" (2008), and Uras and Koenig, "Understanding Subgoal Graphs by Augmenting Contraction
// Hierarchies" (2018). Contraction stops at a core, which a table of distances crosses if it is small.
#pragma once

#include "subgoals.hpp"
#include "unpacker.hpp"

#include <walkbake/path/search.hpp>

#include <array>

namespace walkbake::path {

/// Nodes are the subgoals, numbered in the order of contraction, with the core last.
/// A contracted node lists its edges to later nodes, and a node of the core those within the core.
struct Hierarchy {
    struct Edge {
        std::uint32_t to = 0;
        std::uint32_t length = 0;  ///< In `Units`.
    };
    struct Leg {
        std::uint32_t from = 0;
        Edge edge;
    };
    /// A node that one end of a path gets to by itself.
    struct Seed {
        std::uint32_t node = 0;
        Units distance = 0;
    };
    struct End {
        Cell cell;
        std::span<const Seed> seeds;
    };
    /// Node numbers are below this. It also stands for no node.
    static constexpr std::uint32_t none = (1U << 24) - 1;

    Array<std::uint32_t> cells;       ///< For each node, packed.
    Array<std::uint32_t> first_edge;  ///< For each node, then the number of edges.
    Array<Edge> edges;
    Array<std::uint32_t> via;  ///< For each edge the node that it bypasses, or `none`.
    std::uint32_t first_core = 0;
    // Both have a row for each node of the core, or are empty.
    Array<std::uint32_t> core_distance;
    Array<std::uint16_t> core_edge;  ///< Which of the column's edges leads toward the row's node.
    Revision revision = {};

    [[nodiscard]] std::uint32_t nodes() const { return static_cast<std::uint32_t>(cells.size()); }
    [[nodiscard]] std::uint32_t core_size() const { return nodes() - first_core; }
    [[nodiscard]] std::span<const Edge> edges_of(std::uint32_t node) const {
        return {edges.data() + first_edge[node], edges.data() + first_edge[node + 1]};
    }
};

/// Without the table.
[[nodiscard]] constexpr std::uint64_t hierarchy_bytes(std::uint64_t nodes, std::uint64_t edges) {
    return 8 * nodes + 12 * edges;
}

/// Stops once it has looked at `max_work` edges, or would pass `max_bytes`.
/// Nothing if the subgoal graph alone passes that.
[[nodiscard]] std::optional<Hierarchy> contract(const Subgoals& subgoals, std::int64_t max_work,
                                                std::uint64_t max_bytes);

/// The same for any graph within `max_bytes`, whose nodes lie at `cells`. Each of `legs` leads both ways.
[[nodiscard]] Hierarchy contract(std::vector<Cell> cells, std::span<const Hierarchy::Leg> legs,
                                 std::int64_t max_work, std::uint64_t max_bytes);

struct HierarchyScratch {
    /// A distance in the high bits, and in the low 24 the node that it came from.
    using Label = std::uint64_t;

    struct HalfSearch {
        std::vector<Label> labels;
        std::vector<std::uint32_t> reached;  ///< The nodes that have a label.
        std::vector<std::uint32_t> entries;  ///< Those in the core.
    };

    std::array<HalfSearch, 2> sides;  ///< From the start and from the goal.
    std::vector<Word> pending;        ///< A bit a node.
    std::vector<Cell> neighbours;
    std::vector<std::uint32_t> stops;  ///< The nodes between the path's edges.
    Unpacker unpacker;
};

/// The turns of a shortest path between two cells of one region. `node_of` gives each subgoal's node.
/// Empty only if the hierarchy is forged, or the path is tens of millions of cells long.
[[nodiscard]] std::vector<Cell> hierarchy_path(const Hierarchy& hierarchy, const Subgoals& subgoals,
                                               std::span<const std::uint32_t> node_of, Cell from, Cell to,
                                               SearchScratch& scratch);

/// For a hierarchy whose edges are straight at any angle: the nodes' cells along a shortest path from a seed
/// of one end to a seed of the other. Empty unless it is shorter than `longest`, in cells.
[[nodiscard]] std::vector<Point> straight_path(const Hierarchy& hierarchy, Hierarchy::End from,
                                               Hierarchy::End to, double longest, SearchScratch& scratch);

}  // namespace walkbake::path
