#include "game.hpp"
#include "godot/steps.hpp"
#include "map_search.hpp"
#include "output_file.hpp"
#include "vocabulary.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace walkbake::init {
namespace {

[[noreturn]] void throw_no_walls(std::span<const MapSurvey> maps, const std::string& where) {
    std::set<std::string> layers;
    for (const MapSurvey& map : maps)
        for (const LayerSurvey& layer : map.layers)
            layers.insert(layer.info->traits.name);
    throw Error({where}, "no layer, tile or object looks as if it blocks",
                "choose with --layer NAME or --where PROPERTY=VALUE; the layers are " +
                    quote_all(std::vector(layers.begin(), layers.end())));
}

/// LDtk's levels are walked between where they share an edge.
bool have_shared_edge(const World& world, std::span<const MapSurvey> maps) {
    for (std::size_t i = 0; i < maps.size(); ++i) {
        for (std::size_t j = 0; j < maps.size(); ++j) {
            const std::optional<Rect>& a = maps[i].world_area;
            const std::optional<Rect>& b = maps[j].world_area;
            if (!a || !b || world.map(i).file != world.map(j).file) continue;
            const bool share_rows = a->y < b->bottom() && b->y < a->bottom();
            const bool share_columns = a->x < b->right() && b->x < a->right();
            if ((a->right() == b->x && share_rows) || (a->bottom() == b->y && share_columns)) return true;
        }
    }
    return false;
}

std::string find_objects_file(const World& world) {
    for (const std::string extension : {".yaml", ".yml"}) {
        for (const auto& map : world.maps())
            if (platform::path_exists(path_beside(map.file, map.name + extension)))
                return "{name}" + extension;
    }
    return "";
}

/// The maps of a game, with neither walls nor links, and what links they seem to have.
struct BareGame {
    std::vector<MapSurvey> maps;
    std::unique_ptr<const World> world;
    LinkSurvey links;
};

/// Tiled's rules for automapping are saved as maps.
std::vector<std::string> files_of_rules(const WorldSource& source, std::span<const MapSurvey> maps) {
    std::vector<std::string> files;
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const auto has_layer = [&](std::string_view start) {
            return std::any_of(maps[i].layers.begin(), maps[i].layers.end(), [&](const LayerSurvey& layer) {
                return lower(layer.info->traits.name).starts_with(start);
            });
        };
        if (has_layer("input") && has_layer("output")) files.push_back(source.maps[i].files.front());
    }
    return files.size() < maps.size() ? files : std::vector<std::string>();
}

/// The nearest folder above `file` with a name such as `maps`, with its slash. Empty if there is none.
std::string folder_of_maps_above(const std::string& file) {
    std::string path = platform::normal_form(file);
    for (std::size_t end = path.rfind('/'); end != path.npos; end = path.rfind('/')) {
        path.resize(end);
        if (has_word(file_name(path), {"map", "tilemap", "level", "room", "area"})) return path + "/";
    }
    return "";
}

/// In a game with doors, the Tiled maps that have none and to which none leads. One with objects that is kept
/// among the game's maps may rather be lost, which `check` must tell.
std::vector<std::string> files_of_strays(const BareGame& game) {
    std::set<std::string> homes;
    for (std::size_t i = 0; i < game.maps.size(); ++i)
        if (game.links.is_joined[i]) homes.insert(folder_of_maps_above(game.world->map(i).file));
    std::vector<std::string> files;
    for (std::size_t i = 0; i < game.maps.size() && !homes.empty(); ++i) {
        if (game.links.is_joined[i] || game.world->source().maps[i].level) continue;
        const std::string& file = game.world->map(i).file;
        const std::string home = folder_of_maps_above(file);
        if (game.maps[i].objects.empty() || home.empty() || !homes.contains(home)) files.push_back(file);
    }
    return files;
}

/// The doors say which folders belong to the game.
BareGame find_game(Session& session, Session& quiet, std::span<const std::string> arguments, GamePlan& plan) {
    MapSearch search(arguments);
    for (bool may_set_aside = true;;) {
        Session heard = session.fork(session.threads());
        plan.paths = search.paths();
        auto [source, maps] = survey_game(heard, plan);
        if (search.drop(files_of_rules(source, maps))) continue;
        BareGame game{
            std::move(maps), std::make_unique<const World>(quiet, std::move(source), LoadOptions{}), {}};
        game.links = propose_links(*game.world, game.maps);
        if (search.take_back(game.links.missing_maps)) continue;

        if (std::exchange(may_set_aside, false) && search.set_aside(files_of_strays(game))) continue;

        for (std::string& message : heard.take_messages())
            session.say(std::move(message));
        plan.left_out = search.left_out();
        return game;
    }
}

/// Whether `layers` can say it all. It cannot in a world, where a map may lack one of them.
bool has_plain_walls(const GamePlan& plan) {
    std::set<TileCover> covers;
    for (const TerrainProposal& rule : plan.terrain)
        if (rule.cover) covers.insert(*rule.cover);
    const auto is_layer = [&](const TerrainProposal& rule) {
        return !rule.layer.empty() && !(rule.is_of_lines && plan.movement == Movement::tiles);
    };
    return !plan.is_world && covers.size() <= 1 &&
           std::all_of(plan.terrain.begin(), plan.terrain.end(), is_layer);
}

/// `check` refuses a map without walls that lacks what the rules name, unless they are optional.
void excuse_maps_without_walls(const World& draft, GamePlan& plan) {
    std::vector<std::string> names;
    for (const auto& map : draft.maps()) {
        const auto is_of_rule = [&](const Error& doubt) {
            return doubt.place().file == file_name(plan.file);
        };
        if (std::any_of(map.doubts.begin(), map.doubts.end(), is_of_rule)) names.push_back(map.name);
    }
    // Without any wall, a check would pass whatever is broken.
    if (names.empty() || names.size() == draft.maps().size()) return;
    const std::string which =
        quote(names.front()) + (names.size() == 1 ? "" : fmt::format(" and {} more", names.size() - 1));
    for (TerrainProposal& rule : plan.terrain)
        if (rule.blocks()) rule.is_optional = true;
    plan.walls_guess = "nothing blocks in " + which + R"(, so the rules for walls are "optional")";
}

/// The draft of `plan`, without errors. A tile whose art cannot be read blocks whole.
std::unique_ptr<const World> load_whole_draft(Session& session, const Choices& choices, GamePlan& plan) {
    std::unique_ptr<const World> draft = load_draft(session, plan);
    if (!draft->has_every_map() && !choices.editor.tiles) {
        for (TerrainProposal& rule : plan.terrain) {
            if (rule.cover != TileCover::alpha) continue;
            rule.cover = TileCover::full;
            rule.guess =
                R"(some of these tiles have no art, so they block whole; else write "tiles": "alpha")";
        }
        draft = load_draft(session, plan);
    }
    draft->require_whole();
    return draft;
}

void choose_start(const World& draft, std::span<const MapSurvey> maps, const Choices& choices,
                  GamePlan& plan) {
    propose_start(draft, maps, plan);
    if (!choices.start) return;
    plan.start = *choices.start;
    plan.start_reason = "The command line chose the start.";
    plan.start_guess.clear();
    static_cast<void>(draft.find_points({plan.start, {"--start"}, plan.units}));  // Throws if it is no place.
}

GamePlan plan_editor_game(Session& session, std::span<const std::string> arguments, const Choices& choices) {
    GamePlan plan{choices.file.value_or(default_file(arguments.front(), true)), {}};
    Session quiet = session.fork(session.threads());  // A check will tell the warnings of a load.
    auto [maps, bare, links] = find_game(session, quiet, arguments, plan);
    const auto first = std::find_if_not(maps.begin(), maps.end(), std::mem_fn(&MapSurvey::empty));
    if (first == maps.end())
        throw Error({arguments.front()}, "no Tiled or LDtk map could be read here",
                    "name one to see what is wrong with it");
    const Size tile = first->tile;
    plan.map_count = maps.size() - std::count_if(maps.begin(), maps.end(), std::mem_fn(&MapSurvey::empty));
    plan.is_world = maps.size() > 1 || platform::is_folder(arguments.front());
    plan.file = choices.file.value_or(default_file(arguments.front(), plan.is_world));
    require_room_for(plan.file, choices);

    propose_walls(maps, choices.editor, plan);
    if (plan.terrain.empty()) throw_no_walls(maps, arguments.front());
    propose_ground(maps, !choices.body && choices.movement != Movement::pixels, plan);
    plan.links = std::move(links.links);
    const auto names_a_map = [](const LinkProposal& link) {
        return link.to.starts_with('"') || !link.aliases.empty();
    };
    plan.joins_levels =
        have_shared_edge(*bare, maps) && std::none_of(plan.links.begin(), plan.links.end(), names_a_map);
    plan.objects_file = find_objects_file(*bare);
    bare.reset();
    propose_movement(maps, choices, plan);
    plan.has_plain_walls = has_plain_walls(plan);
    if (plan.joins_levels) maps = survey_game(quiet, plan).maps;

    const std::unique_ptr<const World> draft = load_whole_draft(quiet, choices, plan);
    excuse_maps_without_walls(*draft, plan);
    choose_start(*draft, maps, choices, plan);
    Rehearsal played = plan.is_world ? improve_by_play(quiet, tile, plan) : rehearse(quiet, plan);
    if (plan.is_world && !played.refusal) {
        const std::string first_start = plan.start;
        choose_start(*played.world, maps, choices, plan);
        propose_end(played, maps, plan);
        if (plan.start != first_start || plan.states_end) played = rehearse(quiet, plan);
    }
    confirm(played, plan);
    return plan;
}

}  // namespace

void confirm(const Rehearsal& played, GamePlan& plan) {
    if (const auto& error = played.refusal) {
        const bool is_of_draft = error->place().file == file_name(plan.file);
        throw Error(is_of_draft ? Place{plan.paths.front()} : error->place(),
                    "check would refuse the file, so none is written: " + error->problem(),
                    is_of_draft ? "choose what blocks with --layer, --where or --tiles" : error->remedy());
    }
    for (std::size_t i = 0; i < plan.links.size(); ++i) {
        LinkProposal& entry = plan.links[i];
        const DoorScore& score = played.doors[i];
        if (entry.to.empty()) continue;
        entry.count = score.count;
        entry.resolved = score.resolved;
        entry.reason = fmt::format("In {} of {} {}", score.resolved, score.count, entry.reason);
        if (score.working * 2 > score.count || !entry.guess.empty()) continue;
        entry.guess = fmt::format("only {} of these {} doors work, so this entry or the walls may be wrong",
                                  score.working, score.count);
    }
}

GamePlan write_game_file(Session& session, std::span<const std::string> arguments, const Choices& choices) {
    std::optional<GamePlan> of_godot =
        godot_input_of(arguments.front()) ? plan_godot_game(session, arguments, choices) : std::nullopt;
    if (!of_godot && choices.editor.collision_mask)
        throw Error({"--collision-mask"}, "init takes this only for Godot scenes", "leave it out");
    GamePlan plan = of_godot ? *std::move(of_godot) : plan_editor_game(session, arguments, choices);

    for (std::vector<std::string>* paths : {&plan.paths, &plan.left_out})
        for (std::string& path : *paths)
            path = reference_from(plan.file, path);
    if (!plan.body.empty() && !parse_shape(plan.body, {"--body"}))
        plan.body = reference_from(plan.file, plan.body);
    GameText written = text_of(plan);
    plan.guesses = std::move(written.guesses);
    for (const Guess& guess : plan.guesses)
        session.warn({plan.file, guess.line}, guess.text);
    session.write(plan.file, [&](Output& out) { out.write(written.text); });
    return plan;
}

}  // namespace walkbake::init
