#pragma once

#include "../shared_files.hpp"
#include "sheets.hpp"

#include <walkbake/import/piece.hpp>
#include <walkbake/scene/scene.hpp>

/// What a Tiled map, an LDtk level or a Godot scene holds, told in one way. Positions are the editor's own.
namespace walkbake {

inline constexpr const char* choose_tile_movement = R"(give --movement tiles, or write "movement": "tiles")";

/// Where the pixels of a tile are, and where they go.
struct TileArt {
    const Sheet* sheet = nullptr;
    Rect part;
    Affine place;
};

/// How a tile looks and collides, placed as if in the cell at (0,0), or as its object is.
/// A call may read the tileset's image.
class TileForm {
public:
    virtual ~TileForm() = default;

    /// All of it, where it is drawn.
    [[nodiscard]] virtual Figure box(const SheetSize& size_of) const = 0;
    /// Nothing for a value of an IntGrid, which has only a colour.
    [[nodiscard]] virtual std::optional<TileArt> art(const SheetSize& size_of) const = 0;
    /// Its collision shapes. Nothing if its editor knows no such thing.
    [[nodiscard]] virtual std::optional<std::vector<MapObject>> shapes(const SheetSize&) const { return {}; }
    /// What its art is multiplied by, or else its colour.
    [[nodiscard]] virtual Rgba tint() const { return {255, 255, 255, 255}; }
};

/// Is told the tiles of a layer, from the bottom up.
class TileVisitor {
public:
    virtual ~TileVisitor() = default;

    /// Once for each distinct tile, before its first `put`. Returns the number that `put` is to be given for
    /// it, or nothing to hear no more of it.
    [[nodiscard]] virtual std::optional<std::size_t> meet(const Piece& tile, const TileForm& form) = 0;
    /// `corner` is that of the tile's cell, without the layer's offset.
    virtual void put(std::size_t tile, Point corner) = 0;
    /// The same for `count` cells side by side, each `width` pixels wide.
    virtual void put_row(std::size_t tile, Point corner, int count, int width) {
        for (int i = 0; i < count; ++i)
            put(tile, corner + Point{i * width, 0});
    }
};

/// What a walk over a layer's tiles works with.
struct TileWalk {
    TileVisitor& visitor;
    Rect area;  ///< Of the map, as a repeated image fills it.
    const SheetSize& size_of;
    Allowance& allowance;
};

struct EditorObject : MapObject {
    std::shared_ptr<const TileForm> form = {};  ///< Set for a tile object.
    bool is_text = false;
    bool is_holder = false;  ///< A node that only holds others, and takes up no place itself.
    double depth = 0;        ///< Of two in one layer, the greater is drawn later.
};

struct EditorLayer {
    enum class Kind : std::uint8_t { tiles, int_grid, image, objects, group };

    std::shared_ptr<const LayerInfo> info;
    Kind kind = Kind::group;
    std::optional<std::size_t> parent = {};  ///< An earlier layer, the group that holds this one.
    bool visible = true;                     ///< Whatever its group is.
    Size grid = {};                          ///< The pixels of one of its cells.
    Point offset = {};
    std::optional<Rect> clip = {};  ///< Its level, outside which it shows nothing.
    Rgba tint = {255, 255, 255, 255};
    /// Unpacks its tiles, its values or the copies of its image. Unset for objects and groups.
    std::function<void(const TileWalk&)> walk = {};
    /// The tiles that an IntGrid shows in place of its colours.
    std::function<void(const TileWalk&)> walk_art = {};
    std::vector<EditorObject> objects = {};
    /// The tiles and values that it could hold and that have traits.
    std::function<std::vector<Piece>()> defined = {};
};

/// A level, or one of several that are joined.
struct EditorPart {
    std::string name;
    Rect area;
    std::optional<Rgba> background = {};
    Point zero = {};  ///< Where its own (0,0) lies.
};

struct EditorMap {
    MapKind kind = MapKind::tiled;
    Place place = {};
    Rect area = {};
    Size tile_size = {};  ///< Of its cells, unless a layer that counts has its own.
    bool grows = false;   ///< It is endless, so `area` must take in the objects that block.
    std::vector<EditorPart> parts = {};
    std::optional<Size> diamond = {};  ///< Set if it is isometric.
    /// Which way along each axis the cells of a layer are drawn. Unset if as they come.
    std::optional<Point> draw_order = {};
    std::vector<EditorLayer> layers = {};  ///< From the bottom up, each group before its layers.
    std::int64_t tile_ids = 0;             ///< Its tilesets have no tile of this id or a higher one.
    bool has_tile_shapes = false;          ///< Some tile of its tilesets has a collision shape.
    std::uint32_t idle_layers = 0;  ///< The physics layers on which it has walls that do not stop the player.
    /// Gives a painted scene what only its engine knows, and its art if that is wanted. Unset for a mere
    /// editor.
    std::function<void(Scene&, bool with_art)> complete = {};
};

/// What an editor's reader works with.
struct EditorContext {
    Session& session;
    SharedFiles& shared;
    Sheets& sheets;
    Movement movement;
    bool rotates_objects = true;
    bool is_movement_stated = true;  ///< If not, an isometric map has tile movement whatever `movement` is.
};

/// Throws unless a map of that many pixels may be read under `movement`.
void require_area(std::int64_t width, std::int64_t height, Movement movement, const Place& place);

/// Gives `meet` each distinct tile of `layer`.
void for_each_distinct_tile(const EditorMap& map, const EditorLayer& layer, Sheets& sheets,
                            const std::function<void(const Piece&)>& meet);

/// The objects of all layers, in map pixels.
[[nodiscard]] std::vector<MapObject> objects_of(const EditorMap& map);

/// The visible layers as the editor draws them.
[[nodiscard]] Art list_art(Session& session, const EditorMap& map, Sheets& sheets);

/// The art in each cell, where cell (0,0) has the pixels `first_cell`. A layer only marks collision if its
/// name says so, or if it `may_block` and is hidden or translucent. Null, with a note, if a layer is damaged.
[[nodiscard]] std::shared_ptr<const CellStacks>
stack_tiles(Session& session, const EditorMap& map, Rect first_cell,
            const std::function<bool(std::size_t)>& may_block);

}  // namespace walkbake
