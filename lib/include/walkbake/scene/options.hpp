#pragma once

#include <walkbake/image/solid_rule.hpp>

#include <string>
#include <vector>

namespace walkbake {

enum class Movement : std::uint8_t {
    pixels,
    tiles,  ///< Walkers fill one cell, and step from tile to tile.
};

enum class Severity : std::uint8_t {
    off,      ///< Not checked.
    warning,  ///< Fails only a strict check.
    error,
};

/// How much of a tile blocks.
enum class TileCover : std::uint8_t { alpha, full, shapes };

/// What blocks in a Tiled, LDtk or Godot map.
struct EditorChoice {
    std::vector<std::string> layers;  ///< By name; a named layer counts even when hidden.
    std::vector<std::string> where;   ///< Each `PROPERTY=VALUE`.
    std::vector<int> values;          ///< Of an IntGrid layer.
    std::optional<TileCover> tiles;
    std::optional<std::string> level;         ///< Of an LDtk project.
    bool world = false;                       ///< Join an LDtk project's levels by their world positions.
    std::optional<bool> empty_is_solid = {};  ///< Whether the cells that have no tile block.
    /// The Godot physics layers that block, a bit for each. By default those that stop the scene's player.
    std::optional<std::uint32_t> collision_mask = {};
};

/// A user's flags. They override the map's own file, which overrides `config`.
struct ImportOptions {
    SolidChoice solid;
    EditorChoice editor;
    std::optional<std::string> config;  ///< A level file without layers that applies to each map.
    bool each = false;                  ///< Images are separate maps, not the layers of one.
    bool with_art = false;              ///< A picture is wanted, so a tile map's art is drawn too.
    std::optional<Movement> movement = {};
    /// `--cell`, which `"units": "cells"` counts in where there are no tiles.
    std::optional<int> cell_size = {};
    bool with_stacks = false;  ///< List the tiles of art in each cell, to hold collision against them.
};

}  // namespace walkbake
