#pragma once

#include "../editor/editor_map.hpp"

#include <walkbake/import/import.hpp>

/// What an LDtk project defines, which levels it has, and where they lie.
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

struct ProjectLevel {
    Json json;         ///< Without its layers, if the project keeps them in files of their own.
    std::string name;  ///< With its world's in front, as `World/Level`, if the project has several worlds.
    std::size_t world = 0;
    int depth = 0;
    Rect area;              ///< In its world.
    bool has_place = true;  ///< If not, it only follows the level before it.
};

struct Project {
    Json root;
    std::string file;  ///< The one that was given, which may be that of a single level.
    // Both are empty for a level's own file.
    std::map<std::string, Tileset> tilesets = {};        ///< By uid.
    std::map<std::string, LayerDefinition> layers = {};  ///< By name.
    std::vector<std::string> worlds = {};
    std::vector<ProjectLevel> levels = {};  ///< At least one.
};

/// The levels that make up the one map that `choice` means.
[[nodiscard]] std::vector<ProjectLevel> choose_levels(Session& session, const Project& project,
                                                      const EditorChoice& choice);

/// The level, from its own file if it has one.
[[nodiscard]] Json with_layers(Session& session, const ProjectLevel& level);

}  // namespace walkbake::ldtk
