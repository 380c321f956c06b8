// What a pixel sees of the corners of free space, found row by row as in Harabor, Grastien, Öz and Aksakalli,
// "Optimal Any-Angle Pathfinding in Practice" (2016), and Oh and Leong, "Edge N-Level Sparse Visibility
// Graphs" (2017).
//
// `line_is_free` holds just where a leg stays a whole pixel from each blocked one along some axis. So the
// walls are squares of side 2 round the blocked pixels, and their convex corners are themselves free pixels:
// those with a blocked diagonal neighbour between two free ones. A shortest way turns only there.
#pragma once

#include "../octile.hpp"

#include <walkbake/core/bitmap.hpp>

namespace walkbake::path {

inline constexpr Point upright_slant{0, 1};
inline constexpr Point level_slant{1, 0};

/// A direction without its signs.
[[nodiscard]] inline Point slant_of(Point step) {
    return {std::abs(step.x), std::abs(step.y)};
}

/// Positive if the slant `a` is steeper than `b`, and 0 if they are alike. A map's area is below 2^31, so
/// this cannot overflow for slants within one.
[[nodiscard]] inline int steeper_by(Point a, Point b) {
    return a.y * b.x - a.x * b.y;
}

/// The directions in one quadrant from one slant to another, with both.
struct Wedge {
    Point signs;  ///< Each 1 or -1.
    Point steep = upright_slant;
    Point flat = level_slant;
};

/// A corner that a ray grazes, so that a taut way can go on round it.
struct Sight {
    Point corner;
    bool turns_level;  ///< Whether such a way turns toward the corner's level wall, or its upright one.
};

/// How far a look need go.
struct Horizon {
    Point goal = {};
    double longest = infinity;  ///< Of a way from the origin through a corner to `goal`.
    int rows = INT32_MAX;
};

/// Lists the corners that rays from a free pixel graze. A slanting ray may end at its first. Exact, and
/// linear in the rows that each unbroken fan of rays crosses.
class Lookout {
public:
    /// Forgets what was seen.
    void reset(const Bitmap& open, const Horizon& horizon = {});

    void look(Point from, const Wedge& wedge);
    void look_all_round(Point from);
    /// In every direction in which a way that comes by `step` to `corner` can go on, and be taut there.
    void look_past(Point corner, Point step);

    /// A corner may be listed twice.
    [[nodiscard]] std::span<const Sight> sights() const { return sights_; }
    /// The rays that were still going at the last row of the horizon.
    [[nodiscard]] std::span<const Wedge> escapes() const { return escapes_; }

private:
    /// Rays that have come as far as a row, which counts from their origin.
    struct Fan {
        int row;
        Point steep;
        Point flat;
        bool is_steep_spent;  ///< Whether that ray has had its corner.
        bool is_flat_spent;
    };

    template <int SignX>
    class Sweep;

    void sweep(Point from, const Wedge& wedge);

    const Bitmap* open_ = nullptr;
    Horizon horizon_;
    std::vector<Fan> fans_;
    std::vector<Sight> sights_;
    std::vector<Wedge> escapes_;
};

inline constexpr std::array<Point, 4> quadrants{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Whether the free `pixel` is the corner of a wall that lies in that one of `quadrants`.
[[nodiscard]] inline bool is_corner_of(const Bitmap& open, Point pixel, Point wall) {
    return !open.test(pixel + wall) && open.test(pixel.x + wall.x, pixel.y) &&
           open.test(pixel.x, pixel.y + wall.y);
}

/// The directions from the slant `from` round to the level side of a corner's `wall`.
[[nodiscard]] inline Wedge to_level_side(Point wall, Point from) {
    return {{wall.x, -wall.y}, from, level_slant};
}

[[nodiscard]] inline Wedge to_upright_side(Point wall, Point from) {
    return {{-wall.x, wall.y}, upright_slant, from};
}

}  // namespace walkbake::path
