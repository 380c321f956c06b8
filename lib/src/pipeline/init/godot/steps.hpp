#pragma once

#include "../game.hpp"

/// The steps from a Godot project to a `GamePlan`.
namespace walkbake::init {

struct SceneDoors {
    std::vector<LinkProposal> links = {};
    /// By map, where each of its doors to another scene leads. Nothing for one that leads to no map.
    std::vector<std::vector<std::optional<std::size_t>>> ways = {};
    std::vector<bool> is_sized_by_script = {};  ///< By entry of `links`: the areas of its doors are.
    /// Doors that leave their level blank, and have a setting that no other door has. It lacks its `to`.
    std::optional<LinkProposal> scripted = {};
    std::vector<std::size_t> scripted_maps = {};
    std::vector<bool> has_touch_door = {};  ///< By map.
};

/// The properties that name a level, each with the one beside it that names a place there.
[[nodiscard]] SceneDoors find_scene_doors(const Game& game);

// Each of these mends `plan` by what `played` shows, and then plays it again.

void drop_unread_positions(Session& session, Rehearsal& played, GamePlan& plan);
void widen_scripted_doors(Session& session, const SceneDoors& doors, Size tile, Rehearsal& played,
                          GamePlan& plan);
void state_abilities(Session& session, const Game& game, Rehearsal& played, GamePlan& plan);
/// If it changes anything, it has stated the abilities too, and returns true.
bool shut_outer_doors(Session& session, const Game& game, Rehearsal& played, GamePlan& plan);
/// These two change only the rules, and need no further play.
void doubt_leaks(const Rehearsal& played, GamePlan& plan);
void excuse_drafts(const Rehearsal& played, GamePlan& plan);

/// The walls that custom data marks, and those that scripts take away.
void propose_scene_terrain(const Game& game, const Choices& choices, GamePlan& plan);

/// What `maps` should name for `path`, if that is a scene, a project, or a folder that has either.
[[nodiscard]] std::optional<std::string> godot_input_of(const std::string& path);
/// Rehearsed, but not yet written. Nothing if the game has its levels in the files of another editor.
[[nodiscard]] std::optional<GamePlan>
plan_godot_game(Session& session, std::span<const std::string> arguments, const Choices& choices);

[[nodiscard]] GameText text_of_godot_plan(const GamePlan& plan);

}  // namespace walkbake::init
