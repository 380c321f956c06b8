#pragma once

#include "definitions.hpp"

#include <walkbake/import/import.hpp>

/// Which levels an LDtk project has, and where they lie.
namespace walkbake::ldtk {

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
    Definitions definitions;
    std::vector<std::string> worlds;
    std::vector<ProjectLevel> levels;  ///< At least one.
};

/// The levels that make up the one map that `choice` means.
[[nodiscard]] std::vector<ProjectLevel> choose_levels(Session& session, const Project& project,
                                                      const EditorChoice& choice);

/// The level with its layers.
[[nodiscard]] Json load_level(Session& session, const ProjectLevel& level);

}  // namespace walkbake::ldtk
