// Finding a game's maps, and reading them.
#include "game.hpp"

#include "vocabulary.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>
#include <set>

namespace walkbake::init {
namespace {

bool is_editor_file(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
}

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

bool is_editor_input(Session& session, const std::string& path) {
    if (platform::is_folder(path)) return true;
    if (looks_like_image(session.open(path).head(32))) return false;
    // Tiled's exports are called `.json` too.
    const bool may_be_export = extension_of(path) == ".json" && stem_of(path) + ".json" == file_name(path);
    return is_editor_file(path) || may_be_export || extension_of(path) == ".ldtkl";
}

std::vector<std::string> find_map_paths(std::span<const std::string> arguments) {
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

WorldSource read_draft(Session& session, GamePlan plan) {
    plan.is_world = true;
    const std::string text = text_of(plan);
    return read_world(session, InputFile::from_memory(file_name(plan.file), std::as_bytes(std::span(text))),
                      {});
}

Game survey_game(Session& session, GamePlan& plan) {
    Game game{read_draft(session, plan), {}};
    const std::vector<MapSource>& sources = game.source.maps;
    game.maps.resize(sources.size());
    std::vector<std::optional<Error>> errors(sources.size());
    parallel_for(sources.size(), session.threads(), [&](std::size_t i, int) {
        Session quiet = session.fork(1);  // A check will tell each map's warnings.
        try {
            game.maps[i] = survey_map(quiet, sources[i]);
        } catch (const Error& error) {
            errors[i] = error;
        }
    });
    if (std::none_of(errors.begin(), errors.end(), [](const auto& error) { return error.has_value(); }))
        return game;

    // A folder would bring the bad file back, so the others are named one by one.
    std::set<std::string> files;
    for (const MapSource& source : sources)
        files.insert(source.files.front());
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!errors[i]) continue;
        files.erase(sources[i].files.front());
        if (files.empty()) throw Error(*errors[i]);
        session.warn(errors[i]->place(), "this file is left out: " + errors[i]->problem());
    }
    plan.paths.assign(files.begin(), files.end());
    return survey_game(session, plan);
}

}  // namespace walkbake::init
