#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/grid/tiling.hpp>
#include <walkbake/space/regions.hpp>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace walkbake {

/// Where one body stands in one map, parted into regions within which it can always walk to and fro.
/// A region ends where a gate would begin to bar the body, and at a side that is not passable both ways.
/// So one labelling answers for any gates being shut.
struct RegionGraph {
    Regions regions;
    /// From a region to one beside it. Sorted, each once.
    std::vector<std::pair<RegionId, RegionId>> steps = {};
    /// A region, and a gate that bars it while shut. Sorted.
    std::vector<std::pair<RegionId, std::uint32_t>> bars = {};
};

/// `open` is where the body stands with all gates open, and `barred` has, for each gate, the positions at
/// which the body overlaps it. `tiling` may be null. Linear in the runs of those, or in the cells.
[[nodiscard]] RegionGraph region_graph(const Bitmap& open, const Tiling* tiling,
                                       std::span<const Patch> barred);

}  // namespace walkbake
