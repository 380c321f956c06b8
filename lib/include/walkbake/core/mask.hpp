#pragma once

#include <walkbake/core/bitmap.hpp>

namespace walkbake {

/// One bit a pixel, set where the art is solid.
struct Mask {
    Bitmap solid;

    [[nodiscard]] Size size() const { return solid.size(); }
    friend bool operator==(const Mask&, const Mask&) = default;
};

/// A mask with its top-left pixel at `at` in a larger space.
struct Patch {
    Mask mask;
    Point at;

    [[nodiscard]] Rect rect() const { return Rect::at(at, mask.size()); }
    friend bool operator==(const Patch&, const Patch&) = default;
};

}  // namespace walkbake
