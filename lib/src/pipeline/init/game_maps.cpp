#include "game_maps.hpp"

#include "words.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

namespace walkbake::starter {
namespace {

/// Adds `folder` and those below it that hold maps, less the copies that tools make.
void add_map_folders(const std::string& folder, int depth, std::vector<std::string>& found) {
    constexpr int deepest = 6;
    std::vector<std::string> below;
    bool has_maps = false;
    for (const auto& [name, is_folder, is_link] : platform::entries_of(folder)) {
        if (name.starts_with('.')) continue;
        has_maps = has_maps || is_editor_file(name);
        const bool is_copy =
            name == "node_modules" || has_word(name, {"build", "dist", "backup", "automap*", "rule"});
        if (!is_copy && is_folder && !is_link) below.push_back(platform::joined(folder, name));
    }
    if (has_maps) found.push_back(folder);
    if (depth == deepest) return;
    for (const std::string& each : below)
        add_map_folders(each, depth + 1, found);
}

}  // namespace

bool is_editor_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
}

std::vector<std::string> map_arguments(std::span<const std::string> arguments) {
    std::vector<std::string> found;
    for (const std::string& path : arguments) {
        const std::size_t had = found.size();
        if (platform::is_folder(path)) {
            add_map_folders(path, 0, found);
        } else {
            found.push_back(path);
        }
        if (found.size() > had) continue;
        if (platform::path_exists(path + "/data/MapInfos.json"))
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
