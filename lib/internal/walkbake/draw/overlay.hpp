#pragma once

#include <walkbake/draw/picture.hpp>
#include <walkbake/level/level.hpp>

/// What is drawn over a level's art, in more than one kind of picture.
namespace walkbake {

/// Colours the set bits of an area in the bits of `lattice`, and draws their edge.
void draw_area(Picture& picture, const Lattice& lattice, const Patch& area, Rgba inside, Rgba edge);

/// A gate may have no art of its own.
void draw_gates(Picture& picture, const Level& level);
/// Where each link starts and, if there are few, where it leads.
void draw_links(Picture& picture, const Level& level);
/// The level's points, with their names if there are few.
void draw_points(Picture& picture, const Level& level);
/// Hatches the solid pixels, which art does not show. Under tile movement it draws the blocked tiles, and
/// also costs, fences, one-way sides, gates and links.
void draw_obstacles(Picture& picture, const Level& level);

/// A line with a dark rim, broken before each of the points at `jumps`.
void draw_way(Picture& picture, std::span<const Point> points, std::span<const std::size_t> jumps,
              Rgba colour, double width);
/// The places in `points` that are reached from the far edge of a map that wraps.
[[nodiscard]] std::vector<std::size_t> jumps_in(const Picture& picture, std::span<const Point> points);

}  // namespace walkbake
