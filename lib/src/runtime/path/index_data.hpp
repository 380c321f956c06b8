#pragma once

#include "hierarchy.hpp"
#include "landmarks.hpp"
#include "pinned.hpp"
#include "taut/corner_graph.hpp"

namespace walkbake {

enum class IndexKind : std::uint32_t {
    empty,
    hierarchy,
    pinned_landmarks,  ///< For a grid with costs, in version 1. It is read, but no longer written.
    landmarks,         ///< For a grid with costs, from version 2 on.
};

/// The arrays borrow from `bytes`.
struct SearchIndex::Data {
    IndexKind kind = IndexKind::empty;
    std::vector<Word> owned;  ///< What `bytes` refers to, if the index was built and not opened.
    std::span<const std::byte> bytes;

    path::Hierarchy hierarchy;
    path::Subgoals subgoals;
    std::vector<std::uint32_t> node_of;  ///< For each subgoal.
    Array<path::PinnedCosts> pinned_costs;
    path::Landmarks landmarks;
    path::CornerGraph corner_graph;  ///< From version 3 on.
};

}  // namespace walkbake
