// Follows the cracks between set and clear pixels.

#include "outlines.hpp"

#include <walkbake/space/regions.hpp>

namespace walkbake::exports {
namespace {

Corners corners_of(const Bitmap& solid) {
    const Size size{solid.width() + 1, solid.height() + 1};
    Corners corners{Bitmap(size), Bitmap(size)};
    for (int y = 0; y < size.h; ++y) {
        const auto above = y > 0 ? solid.row(y - 1) : std::span<const Word>();
        const auto below = y < solid.height() ? solid.row(y) : std::span<const Word>();
        const std::span<Word> all = corners.all.edit_row(y);
        const std::span<Word> shared = corners.shared.edit_row(y);
        for (int i = 0, x = 0; i < corners.all.stride(); ++i, x += word_bits) {
            const Word north_west = window(above, x - 1);
            const Word north_east = window(above, x);
            const Word south_west = window(below, x - 1);
            const Word south_east = window(below, x);
            shared[i] = (north_west ^ north_east) & (north_west ^ south_west) & (south_west ^ south_east);
            all[i] = shared[i] | (north_west ^ north_east ^ south_west ^ south_east);
        }
    }
    return corners;
}

/// The pixel that touches `corner` and lies toward `diagonal` from it.
Point pixel_toward(Point corner, Point diagonal) {
    return {corner.x + (diagonal.x < 0 ? -1 : 0), corner.y + (diagonal.y < 0 ? -1 : 0)};
}

/// The ring that leaves `start`, one of its corners, along the top of the pixel there. Marks in `followed`
/// the first pixel of each stretch whose top it runs along.
Ring follow(const Bitmap& solid, const Regions& regions, Point start, Bitmap& followed) {
    constexpr Point east{1, 0};
    const RegionId region = regions.at(start);
    Ring ring{start};
    followed.set(start.x, start.y);
    Point at = start;
    Point heading = east;
    while (true) {
        at = at + heading;
        const Point right{-heading.y, heading.x};
        const Point ahead_left = pixel_toward(at, heading - right);
        const bool wall_goes_on = solid.test(pixel_toward(at, heading + right));
        // A pixel that touches only diagonally is followed if it is of this region. That splits what would
        // be a ring touching itself into two rings.
        if (solid.test(ahead_left) && (wall_goes_on || regions.at(ahead_left) == region)) {
            heading = Point{} - right;
        } else if (!wall_goes_on) {
            heading = right;
        } else {
            continue;
        }
        if (at == start) return ring;
        ring.push_back(at);
        if (heading == east) followed.set(at.x, at.y);
    }
}

}  // namespace

std::vector<Polygon> trace_outlines(const Bitmap& solid, double tolerance) {
    const Regions regions = label_regions(solid);
    const Corners corners = tolerance > 0 ? corners_of(solid) : Corners{};
    std::vector<Polygon> polygons(regions.count);
    Bitmap followed(solid.size());
    std::vector<Word> tops(solid.stride());
    for (int y = 0; y < solid.height(); ++y) {
        for (std::size_t i = 0; i < tops.size(); ++i)
            tops[i] = solid.row(y)[i] & ~(y > 0 ? solid.row(y - 1)[i] : 0);
        for_each_run(tops, [&](int x, int) {
            if (followed.test(x, y)) return;
            Ring ring = follow(solid, regions, {x, y}, followed);
            if (tolerance > 0) ring = simplified(ring, corners, tolerance);
            // A region's first pixel lies on its outer ring.
            Polygon& polygon = polygons[regions.at(x, y) - 1];
            (polygon.outer.empty() ? polygon.outer : polygon.holes.emplace_back()) = std::move(ring);
        });
    }
    return polygons;
}

}  // namespace walkbake::exports
