#pragma once

#include "bucket_queue.hpp"
#include "distances.hpp"
#include "hierarchy.hpp"
#include "jps.hpp"
#include "margins.hpp"
#include "slide.hpp"
#include "taut/corner_graph.hpp"

namespace walkbake {

struct SearchScratch::Data {
    path::BucketQueue queue;
    path::Distances distances;
    path::JumpNodes<path::Units> jump_nodes;
    path::JumpNodes<double> weighted_nodes;
    path::Lookout lookout;
    path::CornerScratch corners;
    path::HierarchyScratch hierarchy;
    std::vector<path::Leg> legs;
    std::vector<Word> stair_planes;

    /// What a router has worked out about its free space, on first need.
    struct FreeSpaceNotes {
        std::array<std::uint64_t, 2> revisions = {};  ///< Of the router and of its grid.
        std::optional<Regions> regions;
        std::optional<path::JumpPlanes> planes;
        std::unique_ptr<const path::Margins> margins;  ///< For the last margin that was asked for.
    } free_space;
};

}  // namespace walkbake
