#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/space/body.hpp>

namespace walkbake {

/// One bit a pixel, set where one body can stand. As large as the map: a position is always one of the
/// map's pixels, even for a body whose anchor lies outside its shape.
struct FreeSpace {
    Bitmap open;
    Size body;               ///< The size of that body.
    bool is_centred = true;  ///< Whether its anchor is the middle of that size.

    /// False outside the map.
    [[nodiscard]] bool allows(Point position) const { return open.test(position); }
    [[nodiscard]] bool holds(Bit position) const { return open.test(position.x, position.y); }
    [[nodiscard]] Size size() const { return open.size(); }
    friend bool operator==(const FreeSpace&, const FreeSpace&) = default;
};

/// Where `body` can stand in `mask` with none of its pixels on a solid one or outside the map.
/// Linear in the mask's words: for a box, times the logarithm of its size; for another shape, times its
/// height. A sprite with many runs a row takes longer, up to their number, where it meets many thin walls.
[[nodiscard]] FreeSpace free_space(const Mask& mask, const Body& body);

/// The top-left pixels at which a box of `size` lies inside the map and on no solid pixel.
[[nodiscard]] Bitmap box_corners(const Mask& mask, Size size);

}  // namespace walkbake
