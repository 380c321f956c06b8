#pragma once

#include <walkbake/import/survey.hpp>
#include <walkbake/init/init.hpp>
#include <walkbake/world/world.hpp>

/// The steps from an editor's maps to a `GamePlan`, in their order. `maps` always has the surveys of the maps
/// of `world`, by the same index.
namespace walkbake::init {

/// What `check` would read, were `plan` written in the working folder.
[[nodiscard]] WorldSource read_draft(Session& session, GamePlan plan);

struct Game {
    WorldSource source;
    std::vector<MapSurvey> maps;
};

/// The maps of `plan`. A file that cannot be read is left out of it, with a warning, unless it is the last.
[[nodiscard]] Game survey_game(Session& session, GamePlan& plan);

// Marker tiles are painted for the level's author to see, and stand for their whole square.

/// Whether the tiles of a layer, or those with some property, are transparent, inset or translucent all
/// alike. `is_unseen` says that players never see them.
[[nodiscard]] bool are_markers(const std::vector<TileUse>& tiles, bool is_unseen);

/// Those among the tiles of a collision layer that block. The others mark open ground, or are strays.
[[nodiscard]] std::vector<TileUse> blocking_among(const std::vector<TileUse>& tiles, bool are_markers);

/// Adds no rule if nothing looks like a wall. What `given` chooses is taken instead of any guess.
void propose_terrain(std::span<const MapSurvey> maps, const EditorChoice& given, GamePlan& plan);

/// For each kind of object, the entry of which `world` resolves the most links. If it has a `to`, its reason
/// lacks the first words, `In 5 of 6`.
[[nodiscard]] std::vector<LinkProposal> propose_links(const World& world, std::span<const MapSurvey> maps);

/// The player's own object, or else a landing in the map from which most others can be reached, with a
/// warning. A level gets two places on open ground. `world` is the draft of `plan`.
void propose_start(Session& session, const World& world, std::span<const MapSurvey> maps, GamePlan& plan);

[[nodiscard]] std::string text_of(const GamePlan& plan);

}  // namespace walkbake::init
