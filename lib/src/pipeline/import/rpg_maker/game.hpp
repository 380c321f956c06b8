#pragma once

#include "record.hpp"

#include <walkbake/scene/scene.hpp>

namespace walkbake::rpg_maker {

/// A map in the terms of `play`.
struct MapPlan {
    std::vector<Sides> sides;      ///< By cell, those that tiles and events leave open with every gate open.
    std::vector<Cell> walls = {};  ///< Events that never make way.
    std::vector<Cell> last_steps = {};  ///< To step there always ends the game.
    std::vector<GateSpec> gates = {};
    std::vector<LinkSpec> links = {};
    std::shared_ptr<const MapStory> story = {};
};

struct Game {
    std::string folder;
    std::map<int, Stage> stages = {};
    std::map<int, MapPlan> plans = {};
    std::map<int, Error> errors = {};  ///< Of the maps that could not be read.
};

/// If `is_played` is false, no story was followed, and whatever any event may open is open.
[[nodiscard]] std::map<int, MapPlan> plan_maps(GameState& state, const Record& record, bool is_played);

/// A game of just that map, in which every switch may be either way.
[[nodiscard]] Game read_alone(const Json& map, int number, const Database& database,
                              const TerrainRules* rules);

/// `Map007:3,4`.
[[nodiscard]] Mention mention_of(Spot spot, const Place& place);
/// There is at least one.
[[nodiscard]] Patch patch_of(std::span<const Cell> cells);

}  // namespace walkbake::rpg_maker
