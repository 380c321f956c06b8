#pragma once

#include "../editor/canvas.hpp"
#include "../editor/editor.hpp"

/// What the layers of an LDtk level hold.
namespace walkbake::ldtk {

// A key that is absent or null gives nothing, or `fallback`.
[[nodiscard]] std::vector<Json> items_of(const Json& owner, std::string_view key);
[[nodiscard]] std::string text_of(const Json& owner, std::string_view key);
[[nodiscard]] double number_of(const Json& owner, std::string_view key, double fallback);

struct Tileset {
    std::optional<Sheet> sheet;  ///< Unset for the editor's built-in icons.
    int tile_size = 0;
    std::map<std::int64_t, Traits> tiles;  ///< Those with tags or custom data.
};

struct IntValue {
    Traits traits;
    Rgba colour;
};

/// What a project's levels share.
struct Definitions {
    std::map<std::string, Tileset> tilesets;                             ///< By uid.
    std::map<std::string, std::map<std::int64_t, IntValue>> int_values;  ///< By layer name.
};

/// A layer of one level.
struct LayerInstance {
    Json json;
    std::string name;
    std::string type;
    int grid;
    Point corner;  ///< In map pixels.
    Rect level;    ///< Its level's area in the map, outside which it shows nothing.
    std::string level_name;

    [[nodiscard]] bool visible() const { return text_of(json, "visible") != "false"; }
};

/// A tile in a layer.
struct PlacedTile {
    Json json;
    Rect source;  ///< In its sheet.
    Point at;     ///< In map pixels.
    int flips;    ///< Bit 0 mirrors x and bit 1 mirrors y.

    /// From the tile's pixels to its own square.
    [[nodiscard]] Affine mirror() const {
        const int x = flips & 1;
        const int y = flips >> 1;
        return Affine::shift(x * source.w, y * source.h) * Affine::stretch(1 - 2 * x, 1 - 2 * y);
    }
};

[[nodiscard]] Definitions read_definitions(const Json& root);
[[nodiscard]] MapObject read_entity(const Json& json, const LayerInstance& layer);
/// From the bottom up.
[[nodiscard]] std::vector<PlacedTile> tiles_of(const LayerInstance& layer, const Tileset& tileset);
/// Calls `visit(value, area)` for each run of one value other than 0 in an IntGrid layer's rows.
void for_each_int_run(const LayerInstance& layer, const std::function<void(std::int64_t, Rect)>& visit);

}  // namespace walkbake::ldtk
