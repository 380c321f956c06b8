#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/image/image.hpp>
#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/scene/options.hpp>
#include <walkbake/scene/rules.hpp>
#include <walkbake/store/contents.hpp>

#include <memory>
#include <variant>

namespace walkbake {

class Session;
struct Legend;

/// An image that is read only when it is needed, as a stream.
struct ImageFile {
    std::string path;
    SolidChoice solid = {};
    bool invert = false;  ///< The other pixels count. With a legend, `solid` and `open` change places.
    std::shared_ptr<const Legend> legend = {};  ///< If set, it takes the place of `solid.mode`.
    /// What importing has made of it by its legend, at the layer's size.
    std::shared_ptr<const Mask> pixels = {};
};

/// Pixels with their place in a map. An image file counts as art too; a mask that an importer drew does not.
struct Layer {
    enum class Op : std::uint8_t {
        solid,  ///< Blocks.
        carve,  ///< Clears what blocks, after all solid layers.
        cost,   ///< Gives the cells under it `cost`.
        art,    ///< Only shows in pictures.
    };

    std::variant<ImageFile, std::shared_ptr<const Mask>> source;
    Op op = Op::solid;
    Point offset = {};
    double scale = 1;  ///< Above 0. It is whole unless the source is a file.
    double cost = 1;
    Place place = {};               ///< Where it was written.
    bool is_optional = false;       ///< It may have no solid pixel.
    std::optional<Size> size = {};  ///< What it is stretched to, in place of `scale`.
};

/// A body as written: `24x32`, `ellipse:24x16`, or the path of a sprite.
struct BodySpec {
    std::string name;
    std::string spec;
    Place place = {};
    std::optional<int> tolerance = {};    ///< For a sprite's alpha.
    std::optional<Rgba> background = {};  ///< A colour of the sprite that counts as transparent.
};

/// A part of a map, in pixels under either kind of movement.
using Area = std::variant<Layer, Rect>;

struct GateSpec {
    std::string name;
    Area area;
    std::vector<std::string> opened_by;
    Place place = {};
    PointUnits units = PointUnits::pixels;  ///< Of an `X,Y` among its keys.
    std::vector<std::string> shut_by = {};
    bool any = false;
    bool spends = false;
    std::optional<EditorFrame> frame = {};  ///< Of an `X,Y` among its keys, if its object gave that.
};

struct PointSpec {
    std::string name;  ///< An editor's objects may share one.
    Point at;
    Place place = {};                 ///< Its object's line in the map's own file, or where it is written.
    std::optional<Area> area = {};    ///< If set, the point is reached by overlapping this.
    bool is_all_of_area = false;      ///< A start, and `fits`, may take any position that overlaps it too.
    std::optional<Rect> sprite = {};  ///< Set for a tile object. A body with an anchor stands as this does.
};

class Art;
struct CellStacks;
struct MapStory;
struct StoryLink;
struct TargetPick;
struct LinkTargets;

/// A link with its fields filled in. Its places are looked up once the maps are loaded.
struct LinkSpec {
    std::string name;  ///< Empty if neither its entry nor its object has one.
    /// Where it starts: an object's shape or a `rect`, or else a place.
    std::variant<Area, Mention> from;
    Point at = {};                         ///< The object's own point, if `from` is an area.
    std::optional<Mention> from_map = {};  ///< The `map` of a `rect` in a world file.
    Mention to = {};                       ///< A place; for a pick, that pick as filled in, for people.
    std::shared_ptr<const TargetPick> to_pick = {};  ///< Set if `to` is looked up in every map.
    double within = 0;                               ///< In `units`.
    PointUnits units = PointUnits::pixels;
    bool anywhere = false;
    bool both = false;
    double cost = 0;
    std::vector<Mention> needs = {};
    bool any = false;
    Trigger trigger = Trigger::choice;
    Place place = {};        ///< Its object's line in the map's own file, or else its entry's.
    bool is_unread = false;  ///< `to` is a text that `parse` was meant to read, and cannot.
    std::shared_ptr<const StoryLink> story = {};  ///< Set if it comes of a game's events.

    // For a node of a Godot scene:
    std::optional<Point> node_at = {};  ///< Its position, which may lie off its area.
    bool is_pickup = false;             ///< It has an area, but that does not sense the player.
    std::string why_deaf = {};          ///< Why its area never fires, and the remedy. Empty if it may.
    /// The lines of the fields that name its map and its point. 0 unless the scene's own file has them.
    int map_line = 0;
    int point_line = 0;
};

/// Where the player comes into a Godot scene, unless he is sent to some node.
struct Arrival {
    Point at;
    bool is_stated = false;  ///< The scene has a player or a spawn point there.
};

/// One of the levels that were joined into a map.
struct MapPart {
    std::string name;  ///< What `--level` calls it.
    Rect rect;
    Point zero = {};  ///< The pixel that its editor calls (0,0).
};

enum class MapKind : std::uint8_t { image, level, tiled, ldtk, ros, moving_ai, wbk, rpg_maker, godot };

struct TraceSpec {
    std::string path;  ///< That of the record, if it is listed alone.
    Place place = {};
    std::optional<std::string> record = {};
    std::optional<Json> written = {};  ///< The entry itself, if it is an object.
    PointUnits units = PointUnits::pixels;
};

/// A map as its source describes it. Every importer yields one. Positions are map pixels, and paths are
/// relative to the working folder.
struct Scene {
    std::string name;  ///< What `{name}` stands for.
    std::string file;  ///< The file that reports name.
    MapKind kind = MapKind::level;

    std::vector<Layer> layers;          ///< From the bottom up.
    std::optional<Size> size;           ///< If unset, as far as the layers reach.
    Point origin;                       ///< Where pixel (0,0) lies in the source's own coordinates.
    std::optional<MetricFrame> metric;  ///< The same for a source in metres.
    bool invert = false;                ///< Flips the union of the solid layers.
    std::optional<int> tile_size;  ///< Of a tile map: its default cell, where a body aligns by its corner.

    std::optional<int> cell_size;
    std::optional<CellRule> cell_rule;
    std::optional<Align> align;

    std::vector<BodySpec> bodies;  ///< The first is the default.
    std::vector<PointSpec> points;
    std::vector<GateSpec> gates;
    std::vector<TraceSpec> traces;
    Rules rules;
    std::vector<Mention> end;  ///< Reaching any of these finishes the game.

    Movement movement = Movement::pixels;
    /// An editor's map under tile movement, which then has no solid layer of its own. Without this, the
    /// layers are cut into tiles by `cell_size` and `cell_rule`.
    std::shared_ptr<const Tiles> tiles = {};
    std::vector<LinkSpec> links = {};
    /// The objects that a link's `to_pick` may mean. Null if no link of the world has one, and the map has no
    /// blobs.
    std::shared_ptr<const LinkTargets> link_targets = {};

    std::string title = {};  ///< What its editor calls the map, where that is not its name.
    /// The pixels of cell (0,0), as `"units": "cells"` counts: a tile of the source, or else the cell that
    /// was asked for. Unset if there is neither.
    std::optional<Rect> unit_cell = {};
    /// The levels that were joined into this map, if it is several. What lies in none of them is solid, but
    /// is no wall: in the game, nothing is there.
    std::vector<MapPart> parts = {};
    /// Reasons to think that walls or points were missed, so that a check of this map would prove nothing.
    /// Importing has warned of each.
    std::vector<Error> doubts = {};
    /// Where walls lie just past the edge of the map, or of one of its parts, and so close that edge.
    std::vector<Rect> walls_outside = {};
    /// The names of points that this map may lack, since their pick is optional or is shared by a world.
    /// A placeholder is written `*`.
    std::vector<std::string> optional_points = {};
    /// Named objects outside the map that are like none within it, and nodes that are no places of their own.
    /// A rule may name one, but `*` leaves it out.
    std::vector<PointSpec> scenery = {};
    /// The pixel that the fields of objects call (0,0). It is the top left, but for an infinite Tiled map.
    Point editor_zero = {};
    /// Only for a map of an editor or of RPG Maker, and only if the options ask for it.
    std::shared_ptr<const CellStacks> stacks = {};
    std::shared_ptr<const MapStory> story = {};  ///< Set if the importer has followed its events.
    /// The tiles and sprites of an editor's map, under its layers. Null unless it has some, and the options
    /// ask.
    std::shared_ptr<const Art> art = {};
    /// Set just for a Godot scene. Its points and its scenery are then its nodes, by their paths.
    std::optional<Arrival> arrival = {};
};

/// `image`, `level`, `tiled`, `ldtk`, `ros`, `movingai`, `wbk`, `rpgmaker` or `godot`.
[[nodiscard]] const char* name_of(MapKind kind);

/// Where it was written, or else its file.
[[nodiscard]] Place place_of(const Layer& layer);
/// The map pixels that the layer takes up, if its source has that size. Throws past the limits.
[[nodiscard]] Size size_from(Size source, const Layer& layer);
/// These read only the images' headers. A scene has its own size, or else reaches as far as its solid and art
/// layers.
[[nodiscard]] Size size_of(Session& session, const Layer& layer);
[[nodiscard]] Size size_of(Session& session, const Scene& scene);

[[nodiscard]] bool has_image_layers(const Scene& scene);
/// The image files of the scene's layers and gates.
[[nodiscard]] std::vector<ImageFile*> image_files(Scene& scene);

}  // namespace walkbake
