#pragma once

#include <walkbake/space/regions.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace walkbake::check {

/// For each of `goals`, about how many steps it lies from the nearest of `starts`. All lie in regions.
/// Searches runs, not pixels.
[[nodiscard]] std::vector<std::int64_t> rough_distances(const Regions& regions, std::span<const Point> starts,
                                                        std::span<const Point> goals);

}  // namespace walkbake::check
