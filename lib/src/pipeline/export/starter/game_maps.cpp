#include "game_maps.hpp"

#include "words.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>

#include <filesystem>
#include <set>

namespace walkbake::starter {
namespace {

namespace fs = std::filesystem;

/// Adds `folder` and those below it that hold maps, less the copies that tools make.
void add_map_folders(const fs::path& folder, int depth, std::vector<std::string>& found) {
    constexpr int deepest = 6;
    std::set<fs::path> below;
    bool has_maps = false;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
        const std::string name = entry.path().filename().string();
        if (name.starts_with('.')) continue;
        has_maps = has_maps || is_editor_file(name);
        const bool is_copy =
            name == "node_modules" || has_word(name, {"build", "dist", "backup", "automap*", "rule"});
        if (!is_copy && entry.is_directory(unreadable) && !entry.is_symlink(unreadable))
            below.insert(entry.path());
    }
    if (has_maps) found.push_back(folder.generic_string());
    if (depth == deepest) return;
    for (const fs::path& each : below)
        add_map_folders(each, depth + 1, found);
}

}  // namespace

bool is_folder(const std::string& path) {
    std::error_code absent;
    return fs::is_directory(path, absent);
}

bool is_editor_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
}

std::vector<std::string> map_arguments(std::span<const std::string> arguments) {
    std::vector<std::string> found;
    for (const std::string& path : arguments) {
        const std::size_t had = found.size();
        if (!is_folder(path)) found.push_back(path);
        if (is_folder(path)) add_map_folders(path, 0, found);
        if (found.size() > had) continue;
        if (std::error_code absent; fs::exists(fs::path(path) / "data" / "MapInfos.json", absent))
            throw Error({path}, "an RPG Maker project needs no world file",
                        "run \"walkbake check\" on this folder");
        throw Error({path}, "there is no Tiled or LDtk map in this folder or below it",
                    "name the folder of the game's .tmx, .tmj or .ldtk files, or else a level's images");
    }
    return found;
}

Game survey_game(Session& session, std::span<const std::string> paths) {
    const std::vector<MapSource> sources = list_maps(session, paths, {});
    std::vector<std::optional<MapSurvey>> surveys(sources.size());
    std::vector<std::optional<Error>> errors(sources.size());
    parallel_for(sources.size(), session.threads(), [&](std::size_t i, int) {
        Session quiet = session.fork(1);  // A check will tell each map's warnings.
        try {
            surveys[i] = survey_map(quiet, sources[i]);
        } catch (const Error& error) {
            errors[i] = error;
        }
    });
    Game game;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (errors[i] && sources.size() == 1) throw Error(*errors[i]);
        if (errors[i])
            session.warn(errors[i]->place(), "this map was not looked at: " + errors[i]->problem());
        if (!surveys[i]) continue;
        game.sources.push_back(sources[i]);
        game.maps.push_back(*std::move(surveys[i]));
    }
    if (game.maps.empty())
        throw Error({paths.front()}, "no Tiled or LDtk map could be read here",
                    "name one to see what is wrong with it");
    return game;
}

}  // namespace walkbake::starter
