// Reads the maps of a project, and has them played.
#include "game.hpp"

#include "rpg_maker.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

namespace walkbake::rpg_maker {
namespace {

void read_stages(Session& session, const TerrainRules* rules, GameState& state, Game& game) {
    const std::vector<std::string> files = list_map_files(session, game.folder);
    std::mutex guard;
    parallel_for(files.size(), session.threads(), [&](std::size_t i, int) {
        const int number = *map_number(files[i]);
        if (number == 0 || (i > 0 && map_number(files[i - 1]) == number)) return;
        try {
            Stage stage(read_map(Json::parse(session.read_text(files[i])), number, state.database),
                        state.database, rules);
            const std::lock_guard lock(guard);
            state.stages.emplace(number, std::move(stage));
        } catch (const Error& error) {
            const std::lock_guard lock(guard);
            game.errors.emplace(number, error);
        }
    });
}

/// The cells that a place of a world file means. The world itself tells of one that means none.
void add_spots(const Mention& place, const GameState& state, std::vector<Spot>& spots) {
    const std::size_t colon = place.text.find(':');
    const auto map = colon == std::string::npos ? std::nullopt
                                                : map_number(stem_of(place.text.substr(0, colon)) + ".json");
    const std::string_view point = trim(std::string_view(place.text).substr(map ? colon + 1 : 0));
    const int unit = place.units == PointUnits::cells ? 1 : state.database.tile_size;
    if (const auto written = parse_point(point); written && map && written->x >= 0 && written->y >= 0)
        spots.push_back({*map, written->x / unit, written->y / unit});
    for (const auto& [number, stage] : state.stages)
        for (const Event& event :
             map.value_or(number) == number ? stage.map.events : std::span<const Event>())
            if (event.name == point) spots.push_back(Spot::at(number, event.cell));
}

}  // namespace

std::optional<Mention> play_game(Session& session, SharedFiles& shared, const std::string& map_file,
                                 const TerrainRules* rules, std::span<const Mention> entries) {
    const Database& database = database_beside(session, shared, map_file);
    Game game{path_beside(map_file, ".")};
    GameState state{database, {game.folder}, Facts(database.party)};
    read_stages(session, rules, state, game);
    std::vector<Spot> spots;
    for (const Mention& entry : entries)
        add_spots(entry, state, spots);

    Record record = play_through(state, spots);
    suppose_the_rest(state, record);
    game.plans = plan_maps(state, record, true);
    game.stages = std::move(state.stages);
    shared.game = std::make_shared<const Game>(std::move(game));
    const std::optional<Spot> start = record.start ? record.start : database.start;
    return start ? std::optional(mention_of(*start, database.start_place)) : std::nullopt;
}

Game read_alone(const Json& map, int number, const Database& database, const TerrainRules* rules) {
    GameState state{database, {map.file()}, Facts::unknown()};
    state.stages.try_emplace(number, read_map(map, number, database), database, rules);
    Record record;
    record.tracks.try_emplace(number);
    suppose_the_rest(state, record);
    Game game;
    game.plans = plan_maps(state, record, false);
    game.stages = std::move(state.stages);
    return game;
}

}  // namespace walkbake::rpg_maker
