#pragma once

#include "hierarchy.hpp"
#include "landmarks.hpp"

namespace walkbake {

/// A hierarchy for a grid without costs, and landmarks for one with them. Both borrow from `bytes`.
struct SearchIndex::Data {
    std::vector<Word> owned;  ///< What `bytes` refers to, if the index was built and not opened.
    std::span<const std::byte> bytes;

    path::Hierarchy hierarchy;
    path::Subgoals subgoals;
    std::vector<std::uint32_t> node_of;  ///< For each subgoal.
    Array<path::LandmarkCosts> landmarks;

    /// The turns of the cheapest 8-way path between two cells of one region; empty if it has no answer.
    [[nodiscard]] std::vector<Cell> find(const Grid& grid, Cell from, Cell to, SearchScratch& scratch) const {
        return grid.costs.empty() ? path::hierarchy_path(hierarchy, subgoals, node_of, from, to, scratch)
                                  : path::landmark_path(grid, landmarks.view(), from, to, scratch);
    }
};

}  // namespace walkbake
