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
    };

    std::string name;
    std::string value = {};
    Kind kind = Kind::value;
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
};

/// A Tiled object, an LDtk entity, an RPG Maker event, an entry of an objects file, a group of tiles, or a
/// painted blob.
struct MapObject : Piece {
    Figure figure = {};
    Place place = {};
    int field_cell = 0;  ///< The pixels of a cell, as its fields `cx` and `cy` count. 0 if that is not known.
    /// Set for a group of tiles and for a blob: its runs of cells, in pixels. `figure` is then all of it if
    /// it is a rectangle, and else the cell nearest to its middle. A blob's cells are pixels.
    std::shared_ptr<const std::vector<Rect>> runs = {};
    bool is_tile_group = false;

    [[nodiscard]] bool is_blob() const { return runs && !is_tile_group; }
};

/// `Door at 368,168`.
[[nodiscard]] std::string describe(const MapObject& object, Point offset = {});
/// `tile 3 of "rocks" in layer "Ground"`.
[[nodiscard]] std::string describe_tile(const Piece& tile);

}  // namespace walkbake
