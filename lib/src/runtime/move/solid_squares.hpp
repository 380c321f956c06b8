#pragma once

#include <walkbake/collide/overlap.hpp>

namespace walkbake {

/// Looks for solid pixels in large areas, in time linear in their sides. It remembers the squares of the mask
/// that it has found empty, and passes over those from then on.
class SolidSquares {
public:
    /// `suspects` starts empty, and belongs with `mask` as it is now.
    SolidSquares(const Mask& mask, Bitmap& suspects) : mask_(mask), suspects_(suspects) {
        if (suspects.width() > 0) return;
        suspects = Bitmap({ceil_div(mask.size().w, side), ceil_div(mask.size().h, side)});
        invert(suspects);
    }

    [[nodiscard]] static bool pays_for(Rect area) { return std::min(area.w, area.h) > 4 * side; }

    [[nodiscard]] bool any_in(Rect area) {
        area = intersection(area, mask_.solid.rect());
        if (area.empty()) return false;
        const int end = ceil_div(area.right(), side);
        for (int row = area.y / side; row < ceil_div(area.bottom(), side); ++row) {
            for (int first = area.x / side; first < end; first += word_bits) {
                Word bits = window(suspects_.row(row), first) & low_bits(end - first);
                for (; bits != 0; bits &= bits - 1)
                    if (any_in_square(first + std::countr_zero(bits), row, area)) return true;
            }
        }
        return false;
    }

    /// The box round the solid pixels in `area`; all zero if there are none.
    [[nodiscard]] Rect box_in(Rect area) {
        area = intersection(area, mask_.solid.rect());
        if (!any_in(area)) return {};
        const auto [top, bottom] = extent(area.y, area.bottom(), [area](int y, int h) {
            return Rect{area.x, y, area.w, h};
        });
        const auto [left, right] = extent(area.x, area.right(), [area](int x, int w) {
            return Rect{x, area.y, w, area.h};
        });
        return {left, top, right - left, bottom - top};
    }

private:
    static constexpr int side = word_bits;

    [[nodiscard]] bool any_in_square(int column, int row, Rect area) {
        const Rect square{column * side, row * side, side, side};
        const Rect part = intersection(square, area);
        if (any_set(mask_.solid, part)) return true;
        if (part == square || !any_set(mask_.solid, square)) suspects_.set(column, row, false);
        return false;
    }

    /// Narrows [begin, end) from both ends to its solid pixels, by ever thinner strips. There is at least
    /// one.
    template <class Strip>
    [[nodiscard]] std::pair<int, int> extent(int begin, int end, Strip strip) {
        for (int thickness = side; thickness >= 1; thickness /= 2) {
            while (end - begin > thickness && !any_in(strip(begin, thickness)))
                begin += thickness;
            while (end - begin > thickness && !any_in(strip(end - thickness, thickness)))
                end -= thickness;
        }
        return {begin, end};
    }

    const Mask& mask_;
    Bitmap& suspects_;
};

}  // namespace walkbake
