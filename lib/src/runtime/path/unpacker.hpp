#pragma once

#include <walkbake/core/geometry.hpp>

#include <span>
#include <vector>

namespace walkbake::path {

struct Hierarchy;

/// Turns a path along a hierarchy's edges into one over cells. Most paths share a few long edges, so it
/// remembers the subgoals that the edges of recent paths bypass.
class Unpacker {
public:
    /// The turns from `from` through the nodes `stops` to `to`. Empty if the edges do not fit together.
    [[nodiscard]] std::vector<Cell> turns(const Hierarchy& graph, Cell from,
                                          std::span<const std::uint32_t> stops, Cell to);
    /// The cells of all the nodes from the first of `stops` to the last. Empty likewise.
    [[nodiscard]] std::vector<Point> passed(const Hierarchy& graph, std::span<const std::uint32_t> stops);

private:
    /// The subgoals after `from`, up to and with `to`, are `count` of `subgoals_`.
    struct Run {
        std::uint64_t revision = 0;  ///< Of the hierarchy.
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    [[nodiscard]] Run run_between(const Hierarchy& graph, std::uint32_t from, std::uint32_t to);
    /// Fills `runs_`, and counts the nodes passed. 0 if the edges do not fit together.
    [[nodiscard]] std::size_t list_runs(const Hierarchy& graph, std::span<const std::uint32_t> stops);

    std::vector<Run> known_;               ///< By a hash of its ends. A newer one takes an older one's place.
    std::vector<std::uint32_t> subgoals_;  ///< Packed cells.
    std::vector<Run> runs_;                ///< Of the current path.
    std::vector<std::uint32_t> waiting_;   ///< The nodes that an edge has still to pass, the next one last.
};

}  // namespace walkbake::path
