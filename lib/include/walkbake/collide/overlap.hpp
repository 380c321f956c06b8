#pragma once

#include <walkbake/core/mask.hpp>

/// Hit tests. They clip to the box that both masks share, work there a word at a time, and take no memory.
namespace walkbake {

/// A mask, not copied, with its top-left pixel at `at`. Either coordinate is within `limits::coordinate`.
struct Placed {
    const Mask& mask;
    Point at = {};

    [[nodiscard]] Rect rect() const { return Rect::at(at, mask.size()); }
};

enum class Precision : std::uint8_t {
    pixel,
    bounds,  ///< A mask counts as the filled box round its solid pixels, which takes a pass over it to find.
};

/// A place that may lie on half a pixel.
struct Centre {
    double x = 0;
    double y = 0;

    [[nodiscard]] static constexpr Centre of(Rect r) { return {r.x + r.w / 2.0, r.y + r.h / 2.0}; }
    friend constexpr bool operator==(Centre, Centre) = default;
};

/// Whether any pixel is solid in both. Stops at the first.
[[nodiscard]] bool collides(Placed a, Placed b, Precision precision = Precision::pixel);
/// The bounding box of the pixels that are solid in both, if there are any.
[[nodiscard]] std::optional<Rect> overlap_rect(Placed a, Placed b, Precision precision = Precision::pixel);
/// The centre of that box.
[[nodiscard]] std::optional<Centre> overlap_centre(Placed a, Placed b,
                                                   Precision precision = Precision::pixel);
/// How many pixels are solid in both.
[[nodiscard]] std::int64_t overlap_area(Placed a, Placed b, Precision precision = Precision::pixel);

/// The bounding box of the solid pixels that lie in `box`, if there are any.
[[nodiscard]] std::optional<Rect> overlap_rect(Placed shape, Rect box);

/// Whether `point` lies on `shape`.
[[nodiscard]] bool hits(Placed shape, Point point, Precision precision = Precision::pixel);

}  // namespace walkbake
