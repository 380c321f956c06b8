#pragma once

#include <walkbake/grid/tiling.hpp>
#include <walkbake/move/travel.hpp>

/// Sight lines and sweeps, through the pixels of `line_point`. Outside the map is solid, and nothing slips
/// between pixels that touch at a corner. Either coordinate of an end is within `limits::coordinate`.
/// They take no memory, and read a row's pixels a word at a time.
namespace walkbake {

struct RayHit {
    Point point;                     ///< The first solid pixel, or position where the body does not fit.
    std::optional<Point> last_free;  ///< The one before it. Unset if the ray starts in an obstacle.
    /// A unit vector out of the surface, judged by its pixels nearby. (0,0) if the ray starts in an obstacle.
    Vector normal;
    double distance = 0;  ///< Pixels from the start to `point`.
};

/// The first solid pixel from `from` to `to`, both included.
[[nodiscard]] std::optional<RayHit> cast_ray(const Mask& mask, Point from, Point to);
/// The same for the body whose free space is `space`.
[[nodiscard]] std::optional<RayHit> sweep(const FreeSpace& space, Point from, Point to);
/// Under tile movement, where the mask has a bit for each cell: the first pixel of a blocked cell. It sees
/// over fences and ledges, and does not wrap. Linear in the cells crossed.
[[nodiscard]] std::optional<RayHit> cast_ray(const Mask& cells, const Tiling& tiling, Point from, Point to);

}  // namespace walkbake
