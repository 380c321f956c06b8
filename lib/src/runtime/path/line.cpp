#include "line_cover.hpp"

#include <cmath>

namespace walkbake {

bool line_is_free(const FreeSpace& space, Point from, Point to) {
    if (!space.allows(from) || !space.allows(to)) return false;
    const path::Slope slope(from, to);
    return path::all_along(from, slope, [&](Point place, bool) {
        return space.allows(place) && space.allows(place + slope.along);
    });
}

double length_along(std::span<const Point> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        length += path::distance_between(points[i - 1], points[i]);
    return length;
}

}  // namespace walkbake
