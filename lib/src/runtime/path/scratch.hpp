#pragma once

#include "bucket_queue.hpp"
#include "distances.hpp"
#include "hierarchy.hpp"
#include "jps.hpp"

namespace walkbake {

struct SearchScratch::Data {
    path::BucketQueue queue;
    path::Distances distances;
    path::JumpNodes jump_nodes;
    path::HierarchyScratch hierarchy;

    /// What a router has worked out about its free space, on first need.
    struct FreeSpaceNotes {
        std::weak_ptr<const void> router;
        std::optional<Regions> regions;
        std::optional<path::JumpPlanes> planes;
    } free_space;
};

}  // namespace walkbake
