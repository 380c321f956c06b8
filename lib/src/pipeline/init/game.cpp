// Reading the maps of a game.
#include "game.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>

#include <algorithm>
#include <set>

namespace walkbake::init {

WorldSource read_draft(Session& session, GamePlan plan) {
    plan.is_world = true;
    const std::string text = text_of(plan).text;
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
