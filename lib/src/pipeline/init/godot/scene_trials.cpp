// What a play of a Godot plan shows of the game's scripts, and how the file then says so.
#include "../vocabulary.hpp"
#include "steps.hpp"

#include <walkbake/import/pick.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/path/line.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace walkbake::init {
namespace {

/// The links that cannot be walked to, each as its entry, its map and the position of its node.
using SealedDoor = std::tuple<std::size_t, std::size_t, int, int>;

std::set<SealedDoor> sealed_doors(const Rehearsal& played) {
    std::set<SealedDoor> sealed;
    for (const WorldLink& link : played.world->links()) {
        for (const Finding& finding : played.check.maps[link.map].findings)
            if (finding.detail<std::string>("kind") == "sealed" && finding.at == link.at && link.node_at)
                sealed.emplace(entry_of(link), link.map, link.node_at->x, link.node_at->y);
    }
    return sealed;
}

std::size_t errors_in(const Rehearsal& played) {
    std::size_t errors = 0;
    for (const CheckResult& map : played.check.maps)
        for (const Finding& finding : map.findings)
            errors += finding.severity == Severity::error ? 1 : 0;
    return errors;
}

/// The `level` and `id` of a pick.
struct NodeNames {
    std::set<std::string> levels;
    std::set<std::string> ids;

    [[nodiscard]] std::string keys() const {
        return fmt::format(R"("level": {}, "id": {})", one_or_list({levels.begin(), levels.end()}),
                           one_or_list({ids.begin(), ids.end()}));
    }
};

/// The path of the last wall that a script can take away, of those that `route` leads through. Empty if there
/// is none.
std::string last_removable_on(std::span<const Point> route, const World& world, std::size_t index,
                              const MapSurvey& map) {
    const Pick::Test removable{
        Pick::Key::field, Pattern::literal("removed_by"), {Pattern::wildcards("*", {})}};
    std::vector<std::pair<Rect, std::string>> walls;
    for (const MapObject& node : map.objects) {
        if (!node.is_part || !node.layer->traits.type.ends_with("Body2D") || !passes(removable, node, true))
            continue;
        // A route may set out from an exit that has a body of its own.
        constexpr int own_reach = 16;
        const Rect box = reach_of(node.figure);
        const auto is_its_exit = [&](const WorldLink& link) {
            return link.is_pickup && link.map == index && box.grown(own_reach).contains(link.at);
        };
        if (std::none_of(world.links().begin(), world.links().end(), is_its_exit))
            walls.emplace_back(box, node.layer->path);
    }
    std::string last;
    for (std::size_t i = 1; i < route.size(); ++i)
        for (int step = 0; step <= line_steps(route[i - 1], route[i]); ++step)
            for (const auto& [box, path] : walls)
                if (box.contains(line_point(route[i - 1], route[i], step))) last = path;
    return last;
}

}  // namespace

/// Gives an entry of their own to the doors that are cut off just by what the player can cross at times.
void state_abilities(Session& session, const Game& game, Rehearsal& played, GamePlan& plan) {
    const GodotPlayer player = plan.godot->player;
    std::set<SealedDoor> doors = sealed_doors(played);
    if (doors.empty() || player.crossed_layers == 0 || plan.movement == Movement::tiles) return;
    GamePlan able = plan;
    able.godot->collision_mask = plan.godot->collision_mask.value_or(player.mask) & ~player.crossed_layers;
    able.godot->leak_guess = "only the doors matter";
    for (const SealedDoor& still : sealed_doors(rehearse(session, able)))
        doors.erase(still);

    std::map<std::size_t, NodeNames> by_entry;
    for (const auto& [entry, map, x, y] : doors) {
        const Pick pick = read_pick(Json::parse({"", "{" + plan.links[entry].objects + "}"}));
        by_entry[entry].levels.insert(game.source.maps[map].name);
        for (const MapObject& node : game.maps[map].objects)
            if (anchor_of(node.figure) == Point{x, y} && !matches_of(pick, node).empty())
                by_entry[entry].ids.insert(node.id);
    }
    std::vector<LinkProposal> first;
    for (const auto& [entry, names] : by_entry) {
        LinkProposal& link = first.emplace_back(plan.links[entry]);
        link.objects += ", " + names.keys();
        link.anywhere = true;
        link.reason = "nodes, the way there takes an ability.";
        link.guess = fmt::format("these doors lie past walls that {} lets the player cross",
                                 file_name(player.ability));
    }
    plan.links.insert(plan.links.begin(), first.begin(), first.end());
    if (!first.empty()) played = rehearse(session, plan);
}

/// Positions that fail in nearly every door count from something that only a script knows.
void drop_unread_positions(Session& session, Rehearsal& played, GamePlan& plan) {
    bool has_any = false;
    for (std::size_t entry = 0; entry < plan.links.size(); ++entry) {
        const DoorScore& score = played.doors[entry];
        if (plan.links[entry].rivals.empty() || score.count < 3 || score.working * 4 > score.count) continue;
        plan.links[entry] = LinkProposal(plan.links[entry].rivals.front());
        has_any = true;
    }
    if (has_any) played = rehearse(session, plan);
}

/// Where a script sizes the doors, their areas in the scene may be too small or face the wrong way.
void widen_scripted_doors(Session& session, const SceneDoors& doors, Size tile, Rehearsal& played,
                          GamePlan& plan) {
    for (std::size_t entry = 0; entry < doors.is_sized_by_script.size() && plan.is_world; ++entry) {
        if (!doors.is_sized_by_script[entry] || errors_in(played) == 0) continue;
        GamePlan wider = plan;
        wider.links[entry].within = std::max(tile.w, tile.h);
        wider.links[entry].stays_touch = true;
        wider.links[entry].guess = R"(a script sizes the areas of these doors, so "within" widens them)";
        Rehearsal trial = rehearse(session, wider);
        if (errors_in(trial) >= errors_in(played)) continue;
        plan = std::move(wider);
        played = std::move(trial);
    }
}

/// A lost level has a landing that no other door uses. A copy of one has not, and a test is mostly called so.
void excuse_drafts(const Rehearsal& played, GamePlan& plan) {
    const World& world = *played.world;
    const auto is_reached = [&](std::size_t map) { return played.check.maps[map].is_reached; };
    std::set<std::string> used;
    for (const WorldLink& link : world.links())
        if (is_reached(link.map) && !link.to.ends_with(':')) used.insert(link.to);
    for (std::size_t map = 0; map < world.maps().size(); ++map) {
        const std::vector<std::size_t>& links = world.map(map).links_out;
        const auto is_copied =
            [&](std::size_t link) {  // That a door leads to the start is only what `init` has guessed.
                return used.contains(world.links()[link].to) || world.links()[link].to == plan.start;
            };
        const std::vector<std::string>& references = world.source().maps[map].references;
        const bool sounds_so =
            !references.empty() &&
            has_word(references.front(), {"test*", "playground", "sandbox", "template", "dev", "debug", "old",
                                          "copy", "example", "prototype"});
        if (!is_reached(map) && !links.empty() &&
            (sounds_so || std::all_of(links.begin(), links.end(), is_copied)))
            plan.godot->drafts.push_back(world.map(map).name);
    }
}

/// A game whose levels are mostly open keeps its player in by other means, or not at all. One or two
/// open levels show no such habit, and are likelier to have holes.
void doubt_leaks(const Rehearsal& played, GamePlan& plan) {
    std::size_t walked = 0;
    std::size_t leaking = 0;
    for (std::size_t map = 0; map < played.world->maps().size(); ++map) {
        const std::vector<Finding>& findings = played.check.maps[map].findings;
        walked += played.world->map(map).entrances.empty() ? 0 : 1;
        leaking += std::any_of(findings.begin(), findings.end(),
                               [](const Finding& finding) { return finding.rule == "contained"; })
                       ? 1
                       : 0;
    }
    if (leaking > 2 && leaking * 2 > walked)
        plan.godot->leak_guess = fmt::format("the player can walk out of {} of {}, so this rule is left out",
                                             leaking, counted(walked, "level"));
}

/// The door that a level is entered by is often of the kind that opens, and never does.
bool shut_outer_doors(Session& session, const Game& game, Rehearsal& played, GamePlan& plan) {
    NodeNames doors;
    for (std::size_t map = 0; map < game.maps.size() && plan.movement == Movement::pixels; ++map) {
        for (const Finding& finding : played.check.maps[map].findings) {
            const std::string door =
                finding.rule == "contained"
                    ? last_removable_on(finding.route, *played.world, map, game.maps[map])
                    : "";
            if (door.empty()) continue;
            doors.levels.insert(game.source.maps[map].name);
            doors.ids.insert(door);
        }
    }
    if (doors.ids.empty()) return false;
    GamePlan shut = plan;
    shut.terrain.push_back({.match = doors.keys(),
                            .reason = "Some doors stand in the outer wall.",
                            .guess = "these doors lead out of their levels, so they are taken to stay shut"});
    Rehearsal trial = rehearse(session, shut);
    // An exit that takes an ability may until now have been reached by a walk round the outside.
    state_abilities(session, game, trial, shut);
    const std::set<SealedDoor> before = sealed_doors(played);
    for (const SealedDoor& door : sealed_doors(trial)) {
        const auto is_same = [&](const SealedDoor& old) {
            const auto& [entry, map, x, y] = old;
            return door == SealedDoor{std::get<0>(door), map, x, y};
        };
        if (std::none_of(before.begin(), before.end(), is_same)) return false;
    }
    plan = std::move(shut);
    played = std::move(trial);
    return true;
}

}  // namespace walkbake::init
