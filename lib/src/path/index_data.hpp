#pragma once

#include "hierarchy.hpp"
#include "landmarks.hpp"

namespace walkbake {

/// Landmarks for a grid with costs or with corners all over, and otherwise a hierarchy.
/// Either borrows from `bytes`.
struct SearchIndex::Data {
    std::vector<Word> owned;  ///< What `bytes` refers to, if the index was built and not opened.
    std::span<const std::byte> bytes;

    path::Hierarchy hierarchy;
    path::Subgoals subgoals;
    std::vector<std::uint32_t> node_of;  ///< For each subgoal.
    Array<path::LandmarkCosts> landmarks;
};

}  // namespace walkbake
