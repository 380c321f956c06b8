#pragma once

#include <walkbake/check/check.hpp>
#include <walkbake/import/survey.hpp>
#include <walkbake/init/init.hpp>

#include <algorithm>

/// The steps from an editor's maps to a `GamePlan`, in their order. `maps` always has the surveys of the maps
/// of `world`, by the same index.
namespace walkbake::init {

/// What `check` would read, were `plan` written in the working folder.
[[nodiscard]] WorldSource read_draft(Session& session, GamePlan plan);

/// Whether there is a Tiled or LDtk map in `folder` or below it.
[[nodiscard]] bool has_editor_maps(const std::string& folder);

struct Game {
    WorldSource source;
    std::vector<MapSurvey> maps;
};

/// The maps of `plan`. A file that cannot be read is left out of it, with a warning, unless it is the last.
[[nodiscard]] Game survey_game(Session& session, GamePlan& plan);

/// Whether it covers whole tiles, or is a point at the corner or the middle of one.
[[nodiscard]] bool lies_on_grid(const MapObject& object, Size tile);

/// How many of a game's doors make a habit: two and a third of them, or five and a fifth. Fewer are its bugs,
/// which `check` must still tell.
[[nodiscard]] inline std::size_t habit_among(std::size_t doors) {
    return std::min(std::max<std::size_t>(2, (doors + 2) / 3), std::max<std::size_t>(5, (doors + 4) / 5));
}

inline void add_guess(LinkProposal& link, const std::string& doubt) {
    link.guess += (link.guess.empty() ? "" : "; ") + doubt;
}

struct LinkSurvey {
    /// For each kind of object, the entry of which `world` resolves the most links. If it has a `to`, its
    /// reason lacks the first words, `In 5 of 6`.
    std::vector<LinkProposal> links = {};
    std::vector<std::string> missing_maps = {};  ///< Doors name them, and the world has them not.
    std::vector<bool> is_joined = {};            ///< By map: it has a door, or one leads there.
};

[[nodiscard]] LinkSurvey propose_links(const World& world, std::span<const MapSurvey> maps);

// Marker tiles are painted for the level's author to see, and stand for their whole square.

/// Whether the tiles of a layer, or those with some property, are transparent, inset or translucent all
/// alike. `is_unseen` says that players never see them.
[[nodiscard]] bool are_markers(const std::vector<TileUse>& tiles, bool is_unseen);

/// By its name, class or properties.
[[nodiscard]] bool is_called_open(const TileUse& tile);

/// Those among the tiles of a collision layer that block. The others mark open ground, or are strays.
[[nodiscard]] std::vector<TileUse> blocking_among(const std::vector<TileUse>& tiles, bool are_markers);

/// Adds no rule if nothing looks like a wall. What `given` chooses is taken instead of any guess.
void propose_walls(std::span<const MapSurvey> maps, const EditorChoice& given, GamePlan& plan);

/// Adds to the walls what the tiles' properties say of bridges and costs, and of ledges if `may_shut_sides`.
void propose_ground(std::span<const MapSurvey> maps, bool may_shut_sides, GamePlan& plan);

/// Whether a layer or a tile has a property of Phaser's grid-engine.
[[nodiscard]] bool is_for_grid_engine(const MapSurvey& map);

/// With the body and the units.
void propose_movement(std::span<const MapSurvey> maps, const Choices& choices, GamePlan& plan);

/// Sets the movement, and the rules that depend on it.
void set_movement(GamePlan& plan, Movement movement, const std::string& reason, bool is_guess);

/// The `name`, `type` or `layer` by which an object is the player's own, or a place where he comes in.
struct ArrivalLabel {
    std::string key;
    std::string text;
    int rank = 0;  ///< 2 for `player` or `start`, 1 for a bare `spawn`, and 0 for an `entrance`.
};

/// Nothing for any other object, a monster's spawn included.
[[nodiscard]] std::optional<ArrivalLabel> arrival_label_of(const MapObject& object);

/// The player's own object, or else a landing, in the map that the game most likely starts in. A level gets
/// two places on open ground. `world` is the draft of `plan`.
void propose_start(const World& world, std::span<const MapSurvey> maps, GamePlan& plan);

/// The world of `plan`, loaded as `check` will. It may have errors and doubts.
[[nodiscard]] std::unique_ptr<const World> load_draft(Session& session, const GamePlan& plan);

/// What came of one entry of `links`.
struct DoorScore {
    std::size_t count = 0;
    std::size_t resolved = 0;
    std::size_t sealed = 0;
    std::size_t working = 0;  ///< They can be walked to, and land where the player can stand.
};

/// What `check` makes of the links and the end of a plan.
struct Rehearsal {
    std::unique_ptr<const World> world;
    WorldCheck check;
    std::vector<DoorScore> doors;  ///< By entry.
    std::optional<Error> refusal;  ///< The first reason why it would exit 2.

    [[nodiscard]] DoorScore total() const;
};

/// `plan` must have its start.
[[nodiscard]] Rehearsal rehearse(Session& session, const GamePlan& plan);

/// Which entry of `links` made a link of a draft.
[[nodiscard]] std::size_t entry_of(const WorldLink& link);
/// Throws unless `check` takes the plan. Enters in it what came of its links.
void confirm(const Rehearsal& played, GamePlan& plan);

/// Plays the rivals of `plan`, and keeps each under which more doors work.
[[nodiscard]] Rehearsal improve_by_play(Session& session, Size tile, GamePlan& plan);

/// An object or a map that sounds like the end, or else a map that no door leads out of.
void propose_end(const Rehearsal& played, std::span<const MapSurvey> maps, GamePlan& plan);

/// `"a"`, or `["a", "b"]`.
[[nodiscard]] std::string one_or_list(const std::vector<std::string>& texts);

struct GameText {
    std::string text;
    std::vector<Guess> guesses;
};

[[nodiscard]] GameText text_of(const GamePlan& plan);

}  // namespace walkbake::init
