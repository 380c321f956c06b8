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
    /// For a patch of a map's bits.
    [[nodiscard]] bool holds(Bit bit) const { return mask.solid.test(bit.index() - at); }
    friend bool operator==(const Patch&, const Patch&) = default;
};

/// Some of a map's bits. A rectangle takes no memory, however large it is.
struct BitArea {
    Rect box = {};
    Mask part = {};  ///< Those of `box` that belong. Empty if all do.

    [[nodiscard]] static BitArea of(Bit bit) { return {{bit.x, bit.y, 1, 1}}; }
    [[nodiscard]] static BitArea of(Patch patch) {
        const Rect box = patch.rect();
        return {box, count_set(patch.mask.solid) == box.size().area() ? Mask() : std::move(patch.mask)};
    }

    [[nodiscard]] bool empty() const { return box.empty(); }
    [[nodiscard]] bool is_whole_box() const { return part.size() == Size{}; }
    [[nodiscard]] bool holds(Bit bit) const {
        return is_whole_box() ? box.contains(bit.index()) : part.solid.test(bit.index() - box.corner());
    }
    [[nodiscard]] Patch patch() const {
        if (!is_whole_box()) return {part, box.corner()};
        Patch all{{Bitmap(box.size())}, box.corner()};
        invert(all.mask.solid);
        return all;
    }
    friend bool operator==(const BitArea&, const BitArea&) = default;
};

}  // namespace walkbake
