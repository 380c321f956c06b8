#pragma once

#include <walkbake/grid/tiling.hpp>
#include <walkbake/space/regions.hpp>

namespace walkbake {

/// Which steps between two cells put them in one region.
enum class Joined : std::uint8_t { either_way, both_ways };

/// The regions of the `open` cells. Runs of different regions may touch, as at a fence. Linear in the cells.
[[nodiscard]] Regions label_tiles(const Bitmap& open, const Tiling& tiling, Joined joined);

}  // namespace walkbake
