#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/grid/tiling.hpp>
#include <walkbake/space/regions.hpp>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace walkbake::check {

/// Where one body stands in one map, parted into regions within which it can always walk to and fro.
/// A region ends at the rim of each cut, such as where the body begins to overlap a gate, and at a side that
/// is not passable both ways. So one labelling answers for any gates being shut.
struct RegionGraph {
    Regions regions;
    /// From a region to one beside it. Sorted, each once.
    std::vector<std::pair<RegionId, RegionId>> steps = {};
    /// A region, and a cut that it lies in. Sorted.
    std::vector<std::pair<RegionId, std::uint32_t>> covers = {};
};

/// `open` is where the body stands with all gates open, and each of `cuts` is a set of positions. `tiling`
/// may be null. Linear in the runs of those, or in the cells.
[[nodiscard]] RegionGraph region_graph(const Bitmap& open, const Tiling* tiling, std::span<const Patch> cuts);

}  // namespace walkbake::check
