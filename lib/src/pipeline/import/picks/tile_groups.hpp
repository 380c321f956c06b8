#pragma once

#include "../editor/editor_map.hpp"
#include "entries.hpp"

/// The objects that a pick with `"of": "tiles"` matches.
namespace walkbake {

/// What one such pick asks of a tile.
struct TileQuestion {
    Pick pick;                           ///< With the tests that are the same for every door.
    std::vector<Pick::Test> open_tests;  ///< The others, whose values have placeholders.
    std::vector<std::string> templates;  ///< The texts that are filled in from a match.
};

[[nodiscard]] std::vector<TileQuestion> tile_questions_of(const Picks& picks);

/// The 4-connected groups of the tiles in each layer, in map pixels and in reading order. Two tiles are of
/// one group if they answer every question alike, so a door of several tiles is one, and two doors side by
/// side are two. A tile that no question matches is of none.
[[nodiscard]] std::vector<MapObject> tile_groups_of(const EditorMap& map, Sheets& sheets,
                                                    std::span<const TileQuestion> questions);

/// Gives a group or a blob its shape. Each run is one `cell` high.
void give_runs(MapObject& group, std::vector<Rect> runs, Size cell);
/// The pixels of a group, moved by `offset`.
[[nodiscard]] Area area_of_group(const MapObject& group, Point offset);
/// The box round a group.
[[nodiscard]] Rect bounds_of_group(const MapObject& group);

}  // namespace walkbake
