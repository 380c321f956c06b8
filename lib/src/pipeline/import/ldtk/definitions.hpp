#pragma once

#include "../editor/editor_map.hpp"

namespace walkbake::ldtk {

struct Tileset {
    std::string name;
    std::optional<Sheet> sheet;  ///< Unset for the editor's built-in icons.
    int tile_size = 0;
    std::map<std::int64_t, Traits> tiles;  ///< Those with tags or custom data.
};

struct IntValue {
    Traits traits;
    Rgba colour{0, 0, 0, 255};
};

struct LayerDefinition {
    std::map<std::int64_t, IntValue> values;
    Vec tile_pivot;  ///< The spot of a tile, from 0 to 1, that lies on the same spot of its cell.
};

/// What a project's levels share.
struct Definitions {
    std::map<std::string, Tileset> tilesets;        ///< By uid.
    std::map<std::string, LayerDefinition> layers;  ///< By name.
};

/// Empty for a level's own file.
[[nodiscard]] Definitions read_definitions(const Json& root);

}  // namespace walkbake::ldtk
