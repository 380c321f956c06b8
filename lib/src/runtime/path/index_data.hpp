#pragma once

#include "hierarchy.hpp"
#include "landmarks.hpp"

namespace walkbake {

enum class IndexKind : std::uint32_t {
    empty,
    hierarchy,
    landmarks,  ///< For a grid with costs.
};

/// The arrays borrow from `bytes`.
struct SearchIndex::Data {
    IndexKind kind = IndexKind::empty;
    std::vector<Word> owned;  ///< What `bytes` refers to, if the index was built and not opened.
    std::span<const std::byte> bytes;

    path::Hierarchy hierarchy;
    path::Subgoals subgoals;
    std::vector<std::uint32_t> node_of;  ///< For each subgoal.
    Array<path::LandmarkCosts> landmarks;
};

}  // namespace walkbake
