#pragma once

#include <walkbake/collide/overlap.hpp>
#include <walkbake/core/result.hpp>

namespace walkbake {

/// Applied about a mask's centre: first the flips, then the scale, then the rotation.
struct Transform {
    double degrees = 0;   ///< Clockwise.
    double scale_x = 1;   ///< Above 0.
    double scale_y = 1;   ///< Above 0.
    bool flip_x = false;  ///< Swaps left and right.
    bool flip_y = false;  ///< Swaps top and bottom.

    friend bool operator==(const Transform&, const Transform&) = default;
};

/// The pixels whose centres lie on the transformed shape, in the space that `shape` is placed in. Flips,
/// quarter turns and whole scales are exact; a result that falls on half a pixel goes up or left.
/// Linear in the result's pixels, so keep it if it is needed again. It must be within the limits of a map.
[[nodiscard]] Result<Patch> transformed(Placed shape, const Transform& transform);

}  // namespace walkbake
