#pragma once

#include <walkbake/io/input.hpp>

namespace walkbake {

enum class MapFormat : std::uint8_t {
    image,
    wbk,
    level,
    world,  ///< A world file of walkbake's.
    tiled,
    tiled_world,
    ldtk,
    rpg_maker,
    godot,
    ros,
    moving_ai,
};

/// Binary formats are told by their first bytes; text formats by an extension of their own, or failing that
/// by their structure. What is none of them counts as an image, whose reader says why it is not one.
/// Throws for a well-known format that walkbake does not read.
[[nodiscard]] MapFormat format_of(const InputFile& file);

}  // namespace walkbake
