#pragma once

#include <walkbake/import/import.hpp>
#include <walkbake/init/starter.hpp>

/// A world file or a level file to start from, suggested by a look at an editor's maps.
namespace walkbake {

/// What is set here is not guessed.
struct GameStarterOptions {
    StarterOptions common;
    EditorChoice editor;
    std::optional<Movement> movement;
    std::optional<std::string> start;
};

/// One thing that was concluded.
struct Conclusion {
    std::string json;    ///< As the file has it.
    std::string reason;  ///< Whole sentences.
};

struct GameStarter {
    std::string file;
    bool is_world = false;
    std::size_t maps = 0;
    Movement movement = Movement::pixels;
    PointUnits units = PointUnits::pixels;
    TileCover tiles = TileCover::alpha;
    std::vector<Conclusion> walls;
    std::vector<Conclusion> links;
    std::string start;
};

/// `alpha`, `full` or `shapes`.
[[nodiscard]] inline const char* name_of(TileCover cover) {
    if (cover == TileCover::alpha) return "alpha";
    return cover == TileCover::full ? "full" : "shapes";
}

/// Whether `path` is for `write_game_starter`: a folder, or a Tiled or LDtk file.
[[nodiscard]] bool is_editor_input(Session& session, const std::string& path);

/// Writes a commented world file for folders or several maps, or a level file for one map, through `session`.
[[nodiscard]] GameStarter write_game_starter(Session& session, std::span<const std::string> arguments,
                                             const GameStarterOptions& options);

}  // namespace walkbake
