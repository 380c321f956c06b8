#pragma once

#include "map.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

/// Where a tile lies in its image, and how Tiled places it.
namespace walkbake::tiled {

/// Where a tile's pixels are.
struct Cutout {
    const Sheet* sheet;
    Rect part;
};

inline Vec vec_of(Size size) {
    return {static_cast<double>(size.w), static_cast<double>(size.h)};
}

[[noreturn]] inline void fail_missing(const TileRef& tile, const Element& user) {
    user.fail(fmt::format("tileset {} has no tile {}", quote(tile.tileset->traits->name), tile.id),
              "erase the tile in Tiled, or restore the tileset's image");
}

/// Nothing where only the tile's image can tell.
inline std::optional<Size> stated_size(const TileRef& tile) {
    const Size size = tile.tileset->image ? tile.tileset->tile_size : tile.tileset->tile(tile.id).size;
    return size.area() > 0 ? std::optional(size) : std::nullopt;
}

/// An animated tile shows its first frame. `size_of` reads an image.
inline Cutout cutout_of(TileRef ref, const Element& user, const SheetSize& size_of) {
    const Tileset& tileset = *ref.tileset;
    ref.id = tileset.tile(ref.id).first_frame.value_or(ref.id);
    if (const Tile& tile = tileset.tile(ref.id); tile.image) {
        const Rect whole = Rect::at({}, size_of(*tile.image));
        const Rect part =
            tile.size.area() == 0 ? whole : intersection(Rect::at(tile.corner, tile.size), whole);
        if (part.empty()) fail_missing(ref, user);
        return {&*tile.image, part};
    }
    if (!tileset.image) fail_missing(ref, user);
    const Size sheet = size_of(*tileset.image);
    const Size step{tileset.tile_size.w + tileset.spacing, tileset.tile_size.h + tileset.spacing};
    const Size count{std::max((sheet.w - tileset.margin + tileset.spacing) / step.w, 0),
                     std::max((sheet.h - tileset.margin + tileset.spacing) / step.h, 0)};
    if (ref.id >= count.area()) fail_missing(ref, user);
    const int id = static_cast<int>(ref.id);
    const Point corner{tileset.margin + id % count.w * step.w, tileset.margin + id / count.w * step.h};
    return {&*tileset.image, Rect::at(corner, tileset.tile_size)};
}

/// From the pixels of a tile of size `natural` to a `box` whose bottom-left corner is (0,0).
inline Affine fit_tile(const TileRef& tile, Size natural, Vec box) {
    const Tileset& tileset = *tile.tileset;
    Vec scale{box.x / natural.w, box.y / natural.h};
    if (tileset.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const bool swapped = (tile.flips & flip_diagonal) != 0;
    if (swapped) std::swap(box.x, box.y);
    return Affine::shift(box.x / 2 + tileset.offset.x * scale.x, -box.y / 2 + tileset.offset.y * scale.y) *
           Affine::stretch((tile.flips & flip_horizontal) != 0 ? -1 : 1,
                           (tile.flips & flip_vertical) != 0 ? -1 : 1) *
           (swapped ? Affine::swap_axes() : Affine{}) * Affine::stretch(scale.x, scale.y) *
           Affine::shift(-natural.w / 2.0, -natural.h / 2.0);
}

}  // namespace walkbake::tiled
