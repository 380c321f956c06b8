#pragma once

#include <walkbake/grid/tiling.hpp>
#include <walkbake/space/body.hpp>
#include <walkbake/space/regions.hpp>

#include <vector>

/// The positions from which a body is at something. Here a bit is a pixel, or under tile movement a cell.
namespace walkbake {

/// How far something reaches along each axis, in bits. In between, it reaches as far as an ellipse.
struct Radius {
    double x = 0;
    double y = 0;
};

/// Something that a walker wants to get to: a goal, a key or a link.
struct Aim {
    Patch area;
    bool by_overlap = false;  ///< The body need only overlap `area`. If not, its position must lie on it.
    Radius radius = {};       ///< It also counts from this far away.
};

/// The one bit at `at`.
[[nodiscard]] Patch dot_at(Point at);

/// The positions at which `body` overlaps `area`. It works only on the area's surroundings.
[[nodiscard]] Patch positions_over(const Patch& area, const Body& body);

/// The positions from which `body` is at `aim`, whether or not it can stand there, in a map of `size`.
/// `tiling` may be null.
[[nodiscard]] Patch positions_at(const Aim& aim, const Body& body, Size size, const Tiling* tiling);

/// The regions that hold any of `positions`, rising.
[[nodiscard]] std::vector<RegionId> regions_under(const Regions& regions, const Patch& positions);

}  // namespace walkbake
