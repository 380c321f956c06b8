#include "empty_grid.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// Set for a sprite whose transparent border is part of the box that must fit in a cell.
std::optional<std::string> blame_border(const NamedBody& named, CellRule rule) {
    const Body& body = named.body;
    if (body.shape() != Body::Shape::sprite || rule.kind != CellRule::Kind::fit) return std::nullopt;
    const Rect solid = *bounds(body.mask().solid);
    if (solid.size() == body.size()) return std::nullopt;
    return fmt::format(
        "a cell must have room for the sprite's whole {}x{} image, though its solid pixels take "
        "only {}x{}; give it an anchor, as in {}@{},{}, and it counts by those",
        body.size().w, body.size().h, solid.w, solid.h, named.spec, solid.x + solid.w / 2,
        solid.bottom() - 1);
}

std::string cause_under_pixels(const Level& level, const NamedBody& body) {
    const Bitmap& solid = level.mask().solid;
    if (count_set(solid) == solid.size().area())
        return "every pixel of the map is solid; check what counts as solid, or try --invert";
    const Bitmap& open = level.free_space(body).open;
    if (!any_set(open, open.rect()))
        return fmt::format(
            "the body, of {}x{} pixels, fits nowhere in the map; give a smaller one with --body",
            body.body.size().w, body.body.size().h);
    const GridOptions options = level.grid_options(body);
    if (const auto border = blame_border(body, options.rule)) return *border;
    return fmt::format("there is room, but not in any one cell of {} pixels, as when the walls lie off the "
                       "cells' edges; use a smaller --cell{}",
                       options.cell_size,
                       level.scene().tile_size ? ", or --movement tiles, which follows a layer's offset"
                                               : ", or --cell-rule center");
}

}  // namespace

std::string why_no_cell_is_walkable(const Level& level, const NamedBody& body) {
    const std::string start =
        "no cell is walkable" + (body.spec.empty() ? "" : " for " + quote(body.name)) + ": ";
    if (level.scene().tiles) return start + "every tile blocks; check which layers or terrain rules say so";
    if (level.tiling() != nullptr)
        return start + "each holds something solid; use a smaller --cell, or --cell-rule center";
    return start + cause_under_pixels(level, body);
}

}  // namespace walkbake
