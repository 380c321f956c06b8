#pragma once

#include <walkbake/core/bitmap.hpp>

namespace walkbake::exports {

/// A closed line through pixel corners, without its first point repeated. It never touches itself, and has
/// the solid side on its right as seen on a screen.
using Ring = std::vector<Point>;

struct Polygon {
    Ring outer;
    std::vector<Ring> holes;
};

/// A polygon for each 4-connected group of set bits, in reading order. Rings keep their bounding boxes,
/// stray at most `tolerance` pixels from the exact outline, and never cross; they share a point only where
/// two pixels touch at a corner.
[[nodiscard]] std::vector<Polygon> trace_outlines(const Bitmap& solid, double tolerance);

/// The corners of every exact outline of a bitmap. Each bitmap is one larger than that along both axes.
struct Corners {
    Bitmap all;
    Bitmap shared;  ///< Where two pixels touch diagonally, so that two rings meet.
};

/// `ring` is an exact outline, and `corners` those of its whole bitmap.
[[nodiscard]] Ring simplified(const Ring& ring, const Corners& corners, double tolerance);

}  // namespace walkbake::exports
