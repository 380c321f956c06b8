#pragma once

#include "terrain.hpp"

namespace walkbake::check {

/// Pixels in a row along a route.
using Stretch = std::vector<Point>;

/// Of the 4-connected routes from `from` to `to` over the pixels of `allowed` and `easy`, one with the fewest
/// pixels outside `easy`: those pixels, in order. Empty if there is no route, or one needs none.
/// Linear in the runs of `easy` and in the pixels outside it that are that close to one of the ends.
[[nodiscard]] std::vector<Stretch> cheapest_crossing(const Bitmap& allowed, const Space& easy, Point from,
                                                     Point to);

/// For each of `goals`, about how many steps it lies from `from`, all in one region. Searches runs, not
/// pixels.
[[nodiscard]] std::vector<std::int64_t> rough_distances(const Regions& regions, Point from,
                                                        std::span<const Point> goals);

}  // namespace walkbake::check
