#pragma once

#include <walkbake/core/mask.hpp>

#include <utility>
#include <vector>

namespace walkbake {

/// A place between pixels: pixel (x,y) has its centre at (x + 0.5, y + 0.5).
struct Vec {
    double x = 0;
    double y = 0;
};

/// Takes (x,y) to (xx·x + xy·y + dx, yx·x + yy·y + dy).
struct Affine {
    double xx = 1;
    double xy = 0;
    double yx = 0;
    double yy = 1;
    double dx = 0;
    double dy = 0;

    [[nodiscard]] static Affine shift(double x, double y) { return {1, 0, 0, 1, x, y}; }
    [[nodiscard]] static Affine stretch(double x, double y) { return {x, 0, 0, y, 0, 0}; }
    [[nodiscard]] static Affine swap_axes() { return {0, 1, 1, 0, 0, 0}; }
    /// `inner`, then a division by `unit`, which is exact wherever a product with its inverse might not be.
    [[nodiscard]] static Affine divide(const Affine& inner, Size unit);
    /// Clockwise on the screen, and exact at quarter turns.
    [[nodiscard]] static Affine turn(double degrees);

    [[nodiscard]] Vec operator()(Vec v) const { return {xx * v.x + xy * v.y + dx, yx * v.x + yy * v.y + dy}; }
    /// `inner`, then this.
    [[nodiscard]] Affine operator*(const Affine& inner) const;
    /// Not finite if this flattens the plane.
    [[nodiscard]] Affine inverse() const;
    /// The step that this makes, if it does nothing but move by whole pixels.
    [[nodiscard]] std::optional<Point> whole_shift() const;
};

/// A shape that an editor can draw, in its own coordinates.
struct Figure {
    enum class Kind : std::uint8_t { point, box, ellipse, capsule, polygon, polyline };

    Kind kind = Kind::point;
    Vec size = {};                 ///< Of a box, an ellipse or a capsule, from (0,0).
    std::vector<Vec> points = {};  ///< Of a polygon or a polyline.
    Affine place = {};             ///< From its own coordinates to the map's.
    bool is_dashed = false;        ///< The points of a polyline are pairs, each a line of its own.

    [[nodiscard]] static Figure box(Size size, const Affine& place) {
        return {Kind::box, {static_cast<double>(size.w), static_cast<double>(size.h)}, {}, place};
    }
    [[nodiscard]] Figure moved(Point by) const {
        return {kind, size, points, Affine::shift(by.x, by.y) * place, is_dashed};
    }
};

/// In map coordinates: its own points, or else the corners of its box.
[[nodiscard]] std::vector<Vec> outline_of(const Figure& figure);

/// The top-left and bottom-right corners of the upright box round `points`. There must be one.
[[nodiscard]] std::pair<Vec, Vec> extremes_of(const std::vector<Vec>& points);

/// The line through the middle of a figure, from end to end, in the direction of its longest edge.
struct MiddleLine {
    Vec from;
    Vec to;
    double length = 0;
    double breadth = 0;  ///< How far the figure reaches across it.
};
[[nodiscard]] MiddleLine middle_line_of(const Figure& figure);

/// The pixels of `figure`, if it is an upright box on whole pixels.
[[nodiscard]] std::optional<Rect> whole_box(const Figure& figure);

/// The pixel that stands for `figure`: the start of a polyline, else the centre of its box.
[[nodiscard]] Point anchor_of(const Figure& figure);

/// A rectangle that holds every pixel of `figure`, cut to `limits::coordinate`.
[[nodiscard]] Rect reach_of(const Figure& figure);

/// The pixels of `clip` whose centres lie in `figure`; a polygon is filled by the even-odd rule.
[[nodiscard]] Patch centres_in(const Figure& figure, Rect clip);

/// Likewise, but a polyline, and a shape thinner than a pixel, is a line that nothing slips through.
[[nodiscard]] Patch rasterize(const Figure& figure, Rect clip);

/// The pixels of `clip` whose centres fall on a set bit of `part` of `source`, once `place` has moved that
/// part from (0,0).
[[nodiscard]] Patch rasterize(const Bitmap& source, Rect part, const Affine& place, Rect clip);

/// Calls `visit(pixel, at)` for each pixel of `area`, where `at` is the spot that `place` takes to its
/// centre.
template <class Visit>
void for_each_sample(Rect area, const Affine& place, Visit visit) {
    const Affine back = place.inverse();
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x)
            visit(Point{x, y}, back({x + 0.5, y + 0.5}));
    }
}

/// The pixel of `part` at `at`, which counts from its corner. Nothing outside it.
[[nodiscard]] inline std::optional<Point> pixel_in(Rect part, Vec at) {
    if (!(at.x >= 0 && at.y >= 0 && at.x < part.w && at.y < part.h)) return std::nullopt;
    return part.corner() + Point{static_cast<int>(at.x), static_cast<int>(at.y)};
}

}  // namespace walkbake
