#pragma once

#include <walkbake/draw/picture.hpp>
#include <walkbake/level/level.hpp>

namespace walkbake {

class Art;

/// Draws the level's art into each of `pictures`. A level without art shows its mask. An editor's map has art
/// if it was loaded `with_art`.
void draw_art(const Level& level, std::span<Picture> pictures);
/// Only its image layers and those of its gates, each read once, as a stream.
void draw_image_layers(const Level& level, std::span<Picture> pictures);
/// `view` of `art`. Each pixel of the image shows the middle one of a square of `step` by `step`.
[[nodiscard]] Image paint_art(Session& session, const Art& art, Rect view, int step = 1);

/// The whole level's art and obstacles, to draw a result over.
[[nodiscard]] Picture picture_of(const Level& level);
/// Its art, the cells that are blocked for `body`, and the links.
[[nodiscard]] Picture grid_picture(const Level& level, const NamedBody& body);

/// Hatches the blocked cells of a grid under pixel movement.
void draw_blocked_cells(Picture& picture, const Grid& grid);

/// Draws `body` standing at `position`. Its bits are those of the picture's lattice.
void draw_body(Picture& picture, const Body& body, Point position, Rgba colour = palette::body);

}  // namespace walkbake
