#pragma once

#include <walkbake/import/godot.hpp>
#include <walkbake/import/import.hpp>
#include <walkbake/store/contents.hpp>

#include <map>

/// A commented level or world file to start from, proposed by a look at painted art or at an editor's maps.
/// Each `reason` is whole sentences. Each `guess` is the text of a warning, and empty where there is no
/// doubt.
namespace walkbake::init {

/// What the user has chosen is not guessed.
struct Choices {
    std::optional<std::string> file;  ///< By default beside the first input, and named after it.
    bool replace = false;             ///< Without this, a file that is already there is an error.
    std::optional<std::string> body;  ///< A shape or a sprite.
    std::optional<int> cell_size;
    SolidChoice solid;
    std::vector<std::string> from;  ///< Pixels of painted art that can be walked on: `X,Y` or `ROOM:X,Y`.
    std::optional<Size> size;       ///< What the game stretches painted art to,
    std::optional<double> scale;    ///< or by. Pixels such as `from` are then the game's.
    bool invert = false;
    bool each = false;  ///< The images are rooms, and not the layers of one level.
    EditorChoice editor;
    std::optional<Movement> movement;
    std::optional<std::string> start;
};

/// An item of `editor.terrain`.
struct TerrainProposal {
    std::string match;  ///< The keys of a pick, as JSON without the braces.
    std::string reason;
    std::string layer = {};  ///< Set if it matches that whole layer, and nothing else.
    std::string effect = R"("is": "solid")";
    std::optional<TileCover> cover = {};  ///< Unset for objects.
    bool is_on_grid = true;               ///< It blocks whole tiles and nothing less.
    bool shuts_sides = false;             ///< That takes tile movement.
    bool is_of_lines = false;             ///< Under tile movement, such objects are fences.
    bool is_by_tile = false;              ///< Tiles block by their own type or properties, in whatever layer.
    bool is_scenery = false;              ///< Only the name of what it shows says that it blocks.
    bool is_optional = false;
    std::string guess = {};

    [[nodiscard]] bool blocks() const { return effect == R"("is": "solid")" || effect == R"("is": "fence")"; }
    [[nodiscard]] std::string json() const;
};

/// An item of `links`.
struct LinkProposal {
    std::string to;  ///< JSON. Empty if the map is known, but not the place in it.
    std::string reason;
    std::optional<PointUnits> units = {};  ///< Set if it leads to positions.
    std::string objects = {};              ///< The keys of a pick, as JSON without the braces.
    std::string name = {};
    std::size_t count = 0;     ///< Of the links that `check` makes of it.
    std::size_t resolved = 0;  ///< How many of those lead to a place.
    double within = 0;
    bool anywhere = false;
    bool stays_touch = false;                         ///< It fires on touch although it has a `within`.
    bool is_on_grid = true;                           ///< Its doors cover whole tiles.
    std::map<std::string, std::string> aliases = {};  ///< The names that its doors have for maps.
    std::string guess = {};
    std::vector<LinkProposal> rivals = {};  ///< Other readings under which as many doors lead to a place.

    /// For a file whose places are in `file_units`.
    [[nodiscard]] std::string json(PointUnits file_units) const;
};

/// What `init` is unsure of, at a line of the file that it wrote.
struct Guess {
    int line = 0;
    std::string text;
};

/// What only the file for a Godot project says.
struct GodotPlan {
    GodotPlayer player = {};
    std::string player_reason = {};
    std::optional<std::uint32_t> collision_mask = {};  ///< Unset where each level's own player gives it.
    bool has_tile_shapes = false;
    bool empty_is_solid = false;
    std::vector<std::string> starts = {};
    std::vector<std::string> ends = {};
    std::vector<std::string> drafts = {};  ///< Maps that lead into the game, and are no part of it.
    std::string leak_guess = {};           ///< Set if the rule `contained` is left out.
};

/// All that a world file, or the level file for one editor's map, says.
struct GamePlan {
    std::string file;
    std::vector<std::string> paths;  ///< Of maps and their folders.
    std::size_t map_count = 0;
    bool is_world = true;
    bool joins_levels = false;
    Movement movement = Movement::tiles;
    std::string movement_reason = {};
    PointUnits units = PointUnits::pixels;
    std::string body = {};  ///< For pixel movement.
    std::optional<int> cell_size = {};
    std::vector<TerrainProposal> terrain = {};
    std::vector<TerrainProposal> passed_over = {};  ///< What might block too.
    bool has_plain_walls = false;                   ///< `layers` says it all, and no terrain rule is needed.
    std::vector<LinkProposal> links = {};
    std::string objects_file = {};  ///< A name such as `{name}.yaml`, if there are such files.
    std::string start = {};
    std::string start_reason = {};
    std::string goal = {};  ///< For a level.
    std::string end = {};
    bool states_end = false;  ///< If not, `end` is only suggested in a comment.
    std::vector<std::string> left_out =
        {};  ///< Folders and projects with maps that seem not to be the game's.
    std::string movement_guess = {};
    std::string body_guess = {};
    std::string walls_guess = {};
    std::string start_guess = {};
    std::string end_guess = {};
    std::vector<Guess> guesses = {};  ///< All of them, once the file is written.
    std::optional<GodotPlan> godot = {};

    /// How much of a tile blocks: all of it, unless a rule says otherwise.
    [[nodiscard]] TileCover cover() const;
};

/// Whether `path` is for `write_game_file`: a Tiled, LDtk or Godot file, or a folder with one in it or below
/// it.
[[nodiscard]] bool is_editor_input(Session& session, const std::string& path);

/// Writes a world file for folders or several maps, or a level file for one map. It first plays that as
/// `check` will, and throws if that would refuse it. Among several maps, one that cannot be read is a
/// warning.
[[nodiscard]] GamePlan write_game_file(Session& session, std::span<const std::string> arguments,
                                       const Choices& choices);

/// How the files spell these values.
[[nodiscard]] const char* spelling_of(TileCover cover);
[[nodiscard]] const char* spelling_of(PointUnits units);
[[nodiscard]] const char* spelling_of(Movement movement);

}  // namespace walkbake::init
