#pragma once

#include "../editor/canvas.hpp"
#include "tile_data.hpp"

/// A Tiled map as plain data, whichever of XML and JSON its files were.
namespace walkbake::tiled {

struct Tileset;

/// One tile of one tileset, as a cell or an object shows it.
struct TileRef {
    const Tileset* tileset = nullptr;
    std::uint32_t id = 0;
    Gid flips = 0;
};

/// What a tileset says about one tile. Most tiles of a sheet have none.
struct Tile {
    Traits traits;
    std::optional<Sheet> image;  ///< In an image collection.
    Point corner;                ///< Of the part of `image` that it shows.
    Size size;                   ///< Of that part; zero where the file leaves it out.
    std::vector<Figure> shapes;  ///< What collides, in the tile's own pixels.
    std::optional<std::uint32_t> first_frame;
};

struct Tileset {
    Traits traits;
    std::optional<Sheet> image;  ///< Unset for an image collection.
    Size tile_size;
    int margin = 0;
    int spacing = 0;
    Vec offset;
    Vec object_anchor{0, 1};  ///< Where on a tile object its position lies, from 0 to 1.
    bool fits_grid = false;   ///< Tiles in a layer are drawn at the map's tile size.
    bool keeps_aspect = false;
    std::map<std::uint32_t, Tile> tiles;

    /// An empty one if the file says nothing about it.
    [[nodiscard]] const Tile& tile(std::uint32_t id) const;
};

/// Tilesets by their first gid.
using TilesetTable = std::map<Gid, const Tileset*>;

/// Throws at `user` if no tileset has the tile.
[[nodiscard]] TileRef find_tile(const TilesetTable& tilesets, Gid gid, const Element& user);

struct Object {
    Element element;
    Traits traits = {};  ///< With its template's.
    Figure figure = {};  ///< Its `place` is left to `placement`.
    Vec position = {};
    double rotation = 0;
    bool visible = true;
    bool is_text = false;
    std::optional<TileRef> tile = {};

    /// From its own coordinates to its layer's.
    [[nodiscard]] Affine placement() const {
        return Affine::shift(position.x, position.y) * Affine::turn(rotation);
    }
};

/// A layer of any kind: it has chunks, objects, an image or, as a group, none of them.
struct MapLayer {
    Vec offset;         ///< With its groups'.
    Rgba tint;          ///< With its opacity and its groups'.
    bool shown = true;  ///< It and all its groups are visible.
    std::vector<Chunk> chunks;
    std::vector<Object> objects;
    bool sorts_objects = true;  ///< They are drawn from the top of the map down.
    std::optional<Sheet> image;
    bool repeats_x = false;
    bool repeats_y = false;
};

struct Map {
    Place place;
    Size tile_size;
    Rect cells;  ///< An infinite map reaches as far as its chunks.
    std::optional<Rgba> background;
    TilesetTable tilesets;
    std::vector<std::unique_ptr<Tileset>> all_tilesets;  ///< Those of templates too.
    // In step with each other, from the bottom up, each group before its layers.
    std::vector<LayerEntry> entries;
    std::vector<MapLayer> layers;
};

/// Reads the map, its tilesets and its templates, but no image and no layer's tiles.
[[nodiscard]] Map read_map(Session& session, const Element& root);

}  // namespace walkbake::tiled
