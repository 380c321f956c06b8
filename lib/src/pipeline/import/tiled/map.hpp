#pragma once

#include "../editor/editor_map.hpp"
#include "tile_data.hpp"

/// A Tiled map as plain data, whichever of XML and JSON its files were.
namespace walkbake::tiled {

struct Tileset;

/// One tile of one tileset, as a cell or an object shows it.
struct TileRef {
    std::shared_ptr<const Tileset> tileset;
    std::uint32_t id = 0;
    Gid flips = 0;
};

/// What a tileset says about one tile. Most tiles of a sheet have none.
struct Tile {
    Traits own;  ///< Without the defaults of its class, which rank below those of an object's class.
    Traits traits;
    std::optional<Sheet> image;     ///< In an image collection.
    Point corner;                   ///< Of the part of `image` that it shows.
    Size size;                      ///< Of that part; zero where the file leaves it out.
    std::vector<MapObject> shapes;  ///< What collides, in the tile's own pixels.
    std::optional<std::uint32_t> first_frame;
};

struct Tileset {
    std::shared_ptr<const Traits> traits;
    std::optional<Sheet> image;  ///< Unset for an image collection.
    Size tile_size;
    std::int64_t ids = 0;  ///< It has no tile of this id or a higher one.
    bool has_shapes = false;
    int margin = 0;
    int spacing = 0;
    Vec offset;
    /// Where on a tile object its position lies, from 0 to 1. If unset, that depends on the map.
    std::optional<Vec> object_anchor;
    bool fits_grid = false;  ///< Tiles in a layer are drawn at the map's tile size.
    bool keeps_aspect = false;
    std::map<std::uint32_t, Tile> tiles;

    /// An empty one if the file says nothing about it.
    [[nodiscard]] const Tile& tile(std::uint32_t id) const;
};

/// Tilesets by their first gid.
using TilesetTable = std::map<Gid, std::shared_ptr<const Tileset>>;

/// Throws at `user` if no tileset has the tile.
[[nodiscard]] TileRef find_tile(const TilesetTable& tilesets, Gid gid, const Element& user);

struct Object {
    Element element;
    Traits traits = {};  ///< With its template's, and once it is in a layer with its tile's and its class's.
    Figure figure = {};  ///< Its `place` is left to `placement`.
    Vec position = {};
    double rotation = 0;
    double opacity = 1;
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
    EditorLayer::Kind kind = EditorLayer::Kind::group;
    Traits traits;
    std::optional<std::size_t> parent;  ///< An earlier layer, the group that holds this one.
    bool visible = true;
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
    bool is_infinite = false;
    bool is_isometric = false;
    Point draw_order{1, 1};        ///< Which way along each axis the cells are drawn.
    std::vector<MapLayer> layers;  ///< From the bottom up, each group before its layers.
};

/// Reads the map, its tilesets and its templates, but no image and no layer's tiles.
[[nodiscard]] Map read_map(const EditorContext& context, const Element& root);

}  // namespace walkbake::tiled
