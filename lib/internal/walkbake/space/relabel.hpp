#pragma once

#include <walkbake/space/regions.hpp>

namespace walkbake {

/// `label_regions(bitmap)`, given the regions that it had before its bits in `changed`, which is not empty,
/// did. Unless the change may have cut a region in two, it labels only the rows near it, and copies the other
/// runs.
[[nodiscard]] Regions relabelled(const Regions& before, const Bitmap& bitmap, Rect changed);

}  // namespace walkbake
