// From a Godot project to its world file: the player, the starts and ends, and what a play of them shows.
#include "../output_file.hpp"
#include "../vocabulary.hpp"
#include "steps.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace walkbake::init {
namespace {

void choose_player(const GodotOutline& outline, const Choices& choices, GamePlan& plan) {
    std::map<std::tuple<std::string, std::string, std::uint32_t>, std::vector<const GodotPlayer*>> by_kind;
    for (const GodotOutline::Level& level : outline.levels)
        if (level.player)
            by_kind[{level.player->scene, level.player->body, level.player->mask}].push_back(&*level.player);
    const auto commonest = std::max_element(by_kind.begin(), by_kind.end(), [](const auto& a, const auto& b) {
        return a.second.size() < b.second.size();
    });
    GodotPlan& godot = *plan.godot;
    godot.player =
        commonest != by_kind.end() ? *commonest->second.front() : outline.player.value_or(GodotPlayer{});
    godot.collision_mask = choices.editor.collision_mask;
    plan.body = choices.body.value_or("");
}

/// A level that has a player goes by his shape and mask as they are that day, so the file states them only if
/// some level that is walked has none.
void state_player(const Game& game, const GodotOutline& outline, const SceneDoors& doors, GamePlan& plan) {
    GodotPlan& godot = *plan.godot;
    const GodotPlayer& player = godot.player;
    bool is_lacking = std::none_of(outline.levels.begin(), outline.levels.end(),
                                   [](const auto& level) { return level.player.has_value(); });
    for (std::size_t map = 0; map < outline.levels.size(); ++map)
        is_lacking = is_lacking || (!outline.levels[map].player &&
                                    (doors.has_touch_door[map] || !outline.levels[map].arrival.empty()));

    if (!player.scene.empty()) godot.player_reason = "The player is " + file_name(player.scene);
    if (!player.body.empty())
        godot.player_reason += fmt::format(", {} with the collision mask {}{}", player.body, player.mask,
                                           is_lacking ? "" : ", as each level has him");
    godot.player_reason += player.scene.empty() ? "No node seems to be the player." : ".";
    if (is_lacking && !player.body.empty() && !godot.collision_mask) godot.collision_mask = player.mask;
    if (!plan.body.empty() || plan.movement == Movement::tiles) return;
    if (is_lacking) plan.body = player.body;
    if (!player.body.empty()) return;
    const Size tile = game.maps.front().tile;
    plan.body = fmt::format("{0}x{0}", std::max(1, std::min(tile.w, tile.h) / 2));
    plan.body_guess = "no player with a collision shape was found, so the body is a guess";
}

/// By map: whether doors lead there from one of `starts`.
std::vector<bool> scenes_reached(const SceneDoors& doors, std::vector<std::size_t> starts) {
    std::vector<bool> seen(doors.ways.size());
    while (!starts.empty()) {
        const std::size_t map = starts.back();
        starts.pop_back();
        if (seen[map]) continue;
        seen[map] = true;
        for (const std::optional<std::size_t> next : doors.ways[map])
            if (next) starts.push_back(*next);
    }
    return seen;
}

/// The likeliest first level, and then those that only a script or a resource leads to. A level that nothing
/// names is no start, since it may be lost.
std::vector<std::size_t> starting_scenes(const Game& game, const GodotOutline& outline,
                                         const SceneDoors& doors) {
    std::vector<std::vector<bool>> reach;
    for (std::size_t map = 0; map < outline.levels.size(); ++map)
        reach.push_back(scenes_reached(doors, {map}));
    std::vector<std::tuple<bool, bool, int, std::ptrdiff_t, bool, bool, std::ptrdiff_t>> worth;
    for (std::size_t map = 0; map < outline.levels.size(); ++map) {
        const GodotOutline::Level& level = outline.levels[map];
        const std::vector<bool>& reached = reach[map];
        // Where nothing names a start, the heart of the game is likelier than a draft that leads into it.
        int round_trips = 0;
        for (std::size_t other = 0; other < reach.size() && !level.is_named_by_code; ++other)
            round_trips += reached[other] && reach[other][map] ? 1 : 0;
        // A title screen may have a level for its backdrop.
        const bool is_first = level.is_main && (level.player || !doors.ways[map].empty());
        worth.emplace_back(
            is_first, level.is_named_by_code && !level.is_main, round_trips,
            std::count(reached.begin(), reached.end(), true),
            has_word(game.source.maps[map].name, {"start*", "intro*", "first", "main", "world"}),
            !level.arrival.empty(), -static_cast<std::ptrdiff_t>(map));
    }
    std::sort(worth.rbegin(), worth.rend());
    std::vector<std::size_t> starts;
    std::vector<bool> reached(worth.size());
    for (const auto& each : worth) {
        const auto map = static_cast<std::size_t>(-std::get<6>(each));
        if (reached[map] || !(starts.empty() || std::get<1>(each))) continue;
        starts.push_back(map);
        reached = scenes_reached(doors, starts);
    }
    return starts;
}

void choose_ends(const Game& game, const GodotOutline& outline, const SceneDoors& doors,
                 const std::vector<std::size_t>& starts, GamePlan& plan) {
    const std::vector<bool> reached = scenes_reached(doors, starts);
    std::vector<std::size_t> ends;
    std::vector<std::size_t> suspects;
    for (std::size_t map = 0; map < reached.size(); ++map) {
        const bool is_start = std::find(starts.begin(), starts.end(), map) != starts.end();
        if (!reached[map] || !doors.ways[map].empty() || is_start) continue;
        const GodotOutline::Level& level = outline.levels[map];
        const GodotPlayer& usual = plan.godot->player;
        const bool is_another_game =
            level.player && level.player->scene != usual.scene && level.player->body != usual.body;
        const bool is_walked =
            !is_another_game &&
            (!level.arrival.empty() || (game.maps[map].layers.size() > 1 && plan.godot->collision_mask));
        const bool sounds_so =
            has_word(game.source.maps[map].name,
                     {"end", "ending", "outro", "final*", "victory", "win", "credits", "boss", "last"});
        (!is_walked || level.changes_scene || sounds_so ? ends : suspects).push_back(map);
    }
    plan.states_end = !ends.empty();
    // From a start that leads to none of those, play goes on for as long as one likes.
    for (const std::size_t start : plan.states_end ? starts : std::vector<std::size_t>()) {
        const std::vector<bool> after = scenes_reached(doors, {start});
        if (std::none_of(ends.begin(), ends.end(), [&](std::size_t end) { return after[end]; }))
            ends.push_back(start);
    }
    for (const std::size_t map : plan.states_end ? ends : suspects)
        plan.godot->ends.push_back(game.source.maps[map].name + ":");
    if (plan.godot->ends.empty()) return;
    plan.end = plan.godot->ends.front();
    plan.end_guess = plan.states_end
                         ? "play is taken to stop, or to go on by script, in these scenes"
                         : R"(no door leads on from here; if play may stop there, write it as the "end")";
}

void choose_starts(const Game& game, const GodotOutline& outline, SceneDoors& doors, const Choices& choices,
                   GamePlan& plan) {
    const std::vector<std::size_t> starts = starting_scenes(game, outline, doors);
    for (const std::size_t map : starts)
        plan.godot->starts.push_back(game.source.maps[map].name + ":");
    plan.start_reason =
        R"(The main scene. "SCENE:" is where that scene has its player, and "SCENE:PATH" is a node.)";
    if (!outline.levels[starts.front()].is_main)
        plan.start_guess = "the main scene is no level, so the start is a guess";
    if (starts.size() > 1)
        plan.start_guess = "no door leads to these scenes, but scripts or resources name them";
    if (!plan.is_world)
        plan.godot->starts = {outline.levels.front().arrival.empty() ? plan.godot->starts.front()
                                                                     : outline.levels.front().arrival};
    if (choices.start) {
        plan.godot->starts = {*choices.start};
        plan.start_reason = "The command line chose the start.";
        plan.start_guess.clear();
    }
    plan.start = plan.godot->starts.front();
    if (!plan.is_world) return;
    if (doors.scripted) {
        plan.links.push_back(*doors.scripted);
        plan.links.back().to = quote(plan.start);
        for (const std::size_t map : doors.scripted_maps)
            doors.ways[map].emplace_back(starts.front());
    }
    choose_ends(game, outline, doors, starts, plan);
}

/// The folder of the project that `folder` is, or has the scenes of, or holds a little further down.
std::optional<std::string> scenes_under(const std::string& folder, bool is_in_project, int depth) {
    const std::vector<platform::FolderEntry> entries = platform::entries_of(folder);
    for (const platform::FolderEntry& entry : entries) {
        if (entry.name == "project.godot") return platform::joined(folder, entry.name);
        if (is_in_project && extension_of(entry.name) == ".tscn") return folder;
    }
    for (const platform::FolderEntry& entry : entries) {
        if (!entry.is_folder || entry.is_link || entry.name.starts_with('.') || depth == 0) continue;
        if (const auto found = scenes_under(platform::joined(folder, entry.name), is_in_project, depth - 1))
            return is_in_project ? folder : *found;
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> godot_input_of(const std::string& path) {
    if (file_name(path) == "project.godot" || extension_of(path) == ".tscn" || extension_of(path) == ".scn")
        return path;
    if (!platform::is_folder(path)) return std::nullopt;
    if (const std::string own = platform::joined(path, "project.godot"); platform::path_exists(own))
        return own;
    constexpr int deepest = 3;
    return scenes_under(path, project_folder_of(path).has_value(), deepest);
}

std::optional<GamePlan> plan_godot_game(Session& session, std::span<const std::string> arguments,
                                        const Choices& choices) {
    GamePlan plan{choices.file.value_or(default_file(arguments.front(), true)), {}};
    plan.godot.emplace();
    plan.movement = Movement::pixels;
    for (const std::string& path : arguments)
        plan.paths.push_back(godot_input_of(path).value_or(path));
    const bool has_other_maps = platform::is_folder(arguments.front()) && has_editor_maps(arguments.front());
    Session heard = session.fork(session.threads());
    std::optional<Game> found;
    try {
        found = survey_game(heard, plan);
    } catch (const Error&) {
        if (!has_other_maps) throw;
    }
    // Some games draw their levels in another editor, and Godot imports those.
    const auto has_tiles = [](const MapSurvey& map) { return map.layers.size() > 1; };
    if (!found || (has_other_maps && std::none_of(found->maps.begin(), found->maps.end(), has_tiles)))
        return std::nullopt;
    for (std::string& message : heard.take_messages())
        session.say(std::move(message));

    const Game& game = *found;
    plan.map_count = game.maps.size();
    plan.is_world = arguments.size() > 1 || extension_of(arguments.front()) != ".tscn";
    const std::string home = file_name(arguments.front()) == "project.godot"
                                 ? path_beside(arguments.front(), ".")
                                 : arguments.front();
    plan.file = choices.file.value_or(default_file(home, plan.is_world));
    plan.cell_size = choices.cell_size;
    require_room_for(plan.file, choices);

    Session quiet = session.fork(session.threads());  // A check will tell the warnings of a load.
    const GodotOutline outline = outline_godot_game(quiet, game.source.maps);
    SceneDoors doors = find_scene_doors(game);
    if (plan.is_world) plan.links = doors.links;
    choose_player(outline, choices, plan);
    propose_scene_terrain(game, choices, plan);
    state_player(game, outline, doors, plan);
    choose_starts(game, outline, doors, choices, plan);

    if (plan.godot->player.falls)
        plan.godot->leak_guess = "the player falls, and check knows no gravity, so this rule is left out";
    Rehearsal played = rehearse(quiet, plan);
    if (!played.refusal) {
        drop_unread_positions(quiet, played, plan);
        widen_scripted_doors(quiet, doors, game.maps.front().tile, played, plan);
        if (!shut_outer_doors(quiet, game, played, plan)) state_abilities(quiet, game, played, plan);
    }
    confirm(played, plan);
    doubt_leaks(played, plan);
    if (plan.is_world) excuse_drafts(played, plan);
    return plan;
}

}  // namespace walkbake::init
