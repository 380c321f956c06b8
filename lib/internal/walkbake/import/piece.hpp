#pragma once

#include <walkbake/import/figure.hpp>
#include <walkbake/io/json_reader.hpp>

#include <memory>

/// What a map is made of, as picks see it, whichever editor made it.
namespace walkbake {

/// A custom property or field. A list is several with one name.
struct Property {
    enum class Kind : std::uint8_t {
        value,
        reference,         ///< The id of an object in the same map.
        global_reference,  ///< The id of an object in any map.
        alias,             ///< Another spelling of the value, which matches but is never filled in.
        none,              ///< An empty list or reference. It still hides what would be inherited.
        node_path,         ///< The path of a Godot node.
        resource,          ///< The path of a file that a Godot scene loads with itself.
    };

    std::string name;
    std::string value = {};
    Kind kind = Kind::value;
    int line = 0;  ///< In the map's own file, if that is known.
};

/// What a user can know a tile, an object or a layer by.
struct Traits {
    std::string name = {};
    std::string type = {};
    std::vector<Property> properties = {};

    /// Takes from `base` whatever is not set here.
    void inherit(const Traits& base);
    /// Adds `value`: each item of an array, and each member of an object as `key.member`.
    void add(const std::string& key, const Json& value);
};

/// A string as it is, and a number or a boolean as JSON writes it.
[[nodiscard]] std::string scalar_text(const Json& value);

struct LayerInfo {
    Traits traits;
    std::string path = {};  ///< With its groups: `Town/Walls`.
    std::shared_ptr<const LayerInfo> group = {};
    std::string level = {};  ///< The LDtk level or the map that holds it.
    bool shown = true;       ///< It and all its groups are visible.
    bool is_node = false;    ///< Of a Godot scene, where each node is the layer of what lies below it.
};

/// A tile, an object or an image layer's image.
struct Piece {
    Traits traits;
    std::shared_ptr<const LayerInfo> layer;  ///< Never null.
    std::string id = {};
    std::string tile = {};  ///< Its id within its tileset, or its IntGrid value.
    std::string tileset = {};
    std::shared_ptr<const Traits> tileset_traits = {};
    bool visible = true;  ///< Whatever its layer is.
    /// It is a tile or a collision shape of a Godot scene. A terrain rule takes it with any node above it.
    bool is_part = false;
    bool is_wall = false;  ///< Its engine stops the player at it, so it needs no rule.
};

/// The shapes that a Godot scene has below its nodes, in map pixels.
class NodeShapes {
public:
    virtual ~NodeShapes() = default;
    [[nodiscard]] virtual std::vector<Figure> walls_under(std::size_t node) const = 0;
    /// Those of the `Area2D` that it is, or else of those below it, or else of the one that it is a child of,
    /// or else of those that call it when a body enters.
    [[nodiscard]] virtual std::vector<Figure> areas_of(std::size_t node) const = 0;
    /// Whether one of those areas is told when the player enters it.
    [[nodiscard]] virtual bool senses_player(std::size_t node) const = 0;
    /// Why the player can never set off those areas, and the remedy. Empty if he may.
    [[nodiscard]] virtual std::string why_deaf(std::size_t node) const = 0;
    /// Whether each instance has its own copy of their shapes, which a script is then to change.
    [[nodiscard]] virtual bool is_sized_by_script(std::size_t node) const = 0;
};

struct NodeRole {
    std::shared_ptr<const NodeShapes> shapes;
    std::size_t index = 0;
    bool is_landmark = false;  ///< It is a place in its own right, as a marker is and a sprite is not.
};

/// A Tiled object, an LDtk entity, an RPG Maker event, a Godot node, an entry of an objects file, a group of
/// tiles, or a painted blob.
struct MapObject : Piece {
    Figure figure = {};
    Place place = {};
    int field_cell = 0;  ///< The pixels of a cell, as its fields `cx` and `cy` count. 0 if that is not known.
    /// Set for a group of tiles and for a blob: its runs of cells, in pixels. `figure` is then all of it if
    /// it is a rectangle, and else the cell nearest to its middle. A blob's cells are pixels.
    std::shared_ptr<const std::vector<Rect>> runs = {};
    bool is_tile_group = false;
    std::optional<NodeRole> node =
        {};  ///< Set for a Godot node. Its `figure` is a point, unless it is a shape.
    /// The cells at which it counts as reached, if those are more than its own.
    std::optional<Patch> reached_from = {};

    [[nodiscard]] bool is_blob() const { return runs && !is_tile_group; }
};

/// `Door at 368,168`.
[[nodiscard]] std::string describe(const MapObject& object, Point offset = {});
/// `tile 3 of "rocks" in layer "Ground"`.
[[nodiscard]] std::string describe_tile(const Piece& tile);

}  // namespace walkbake
