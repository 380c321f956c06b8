#pragma once

#include <walkbake/import/survey.hpp>

/// Marker tiles are painted for the level's author to see, and stand for their whole square.
namespace walkbake::init {

/// Whether the tiles of a layer, or those with some property, are transparent, inset or translucent all
/// alike. `is_unseen` says that players never see them.
[[nodiscard]] bool are_markers(const std::vector<TileUse>& tiles, bool is_unseen);

/// Those among the tiles of a collision layer that block. The others mark open ground, or are strays.
[[nodiscard]] std::vector<TileUse> blocking_among(const std::vector<TileUse>& tiles, bool are_markers);

}  // namespace walkbake::init
