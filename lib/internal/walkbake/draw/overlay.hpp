#pragma once

#include <walkbake/draw/picture.hpp>
#include <walkbake/level/level.hpp>

/// What is drawn over a level's art, in more than one kind of picture.
namespace walkbake {

/// Picture pixels a cell. Below it, edges would hide the art.
inline constexpr double least_outlined_cell = 3;

/// Colours the set bits of an area in the bits of the level's map, and draws their edge.
void draw_area(Picture& picture, const Level& level, const Patch& area, Rgba inside, Rgba edge);

/// Under tile movement: the blocked cells, the costs, the fences and an arrow for each one-way side.
void draw_tiles(Picture& picture, const Grid& grid);
/// A gate may have no art of its own.
void draw_gates(Picture& picture, const Level& level);
/// Where each link starts and, if there are few, where it leads.
void draw_links(Picture& picture, const Level& level);
/// The level's points, with their names if there are few.
void draw_points(Picture& picture, const Level& level);
/// All that the rules of a level with tile movement made of it. Nothing under pixel movement.
void draw_tile_rules(Picture& picture, const Level& level);

/// A line with a dark rim, broken before each of the points at `jumps`.
void draw_way(Picture& picture, std::span<const Point> points, std::span<const std::size_t> jumps,
              Rgba colour, double width);
/// The places in `points` that are reached from the far edge of a map that wraps.
[[nodiscard]] std::vector<std::size_t> jumps_in(const Picture& picture, std::span<const Point> points);

}  // namespace walkbake
