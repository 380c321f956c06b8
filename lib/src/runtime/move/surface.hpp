#pragma once

#include "resolver.hpp"

#include <walkbake/move/travel.hpp>

#include <cmath>

/// Which way a wall of pixels faces.
namespace walkbake {

[[nodiscard]] inline double length_of(Vector v) {
    return std::sqrt(v.x * v.x + v.y * v.y);
}

[[nodiscard]] inline Vector to_vector(Point p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y)};
}

/// (0,0) stays as it is.
[[nodiscard]] inline Vector unit(Vector v) {
    const double length = length_of(v);
    return length == 0 ? v : Vector{v.x / length, v.y / length};
}

/// Follows the face of a wall, which `wall` is a pixel of and `out` leads out of, a few pixels `along`.
/// Returns the pixel of that face where it ends: at a corner, or far enough to tell its slope.
template <class IsFree>
[[nodiscard]] Point follow_face(const IsFree& is_free, Point wall, Point out, Point along) {
    constexpr int farthest = 4;
    for (int i = 0; i < farthest; ++i) {
        Point next = wall + along;
        if (is_free(next)) {
            next = next - out;
        } else if (!is_free(next + out)) {
            next = next + out;
        }
        if (is_free(next) || !is_free(next + out)) break;
        wall = next;
    }
    return wall;
}

/// The normal at the pixel `wall`, which a body that goes by `heading` met with the straight step `into`.
template <class IsFree>
[[nodiscard]] Vector normal_at(const IsFree& is_free, Point wall, Point into, Point heading) {
    const Point back = Point{} - into;
    const Point beside{into.y, into.x};
    Point normal = back;
    std::int64_t longest = 0;
    // The riser of a gentle slope faces back, but the slope itself shows only from its side.
    for (const Point out : {back, beside, Point{} - beside}) {
        if (!is_free(wall + out)) continue;
        const Point along{-out.y, out.x};
        const Point face =
            follow_face(is_free, wall, out, along) - follow_face(is_free, wall, out, Point{} - along);
        const Point facing{face.y, -face.x};
        if (dot(face, along) <= longest || dot(facing, heading) >= 0) continue;
        longest = dot(face, along);
        normal = facing;
    }
    return unit(to_vector(normal));
}

}  // namespace walkbake
