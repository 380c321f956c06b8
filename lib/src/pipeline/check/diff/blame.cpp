// A reviewer sees only the files that were edited, so that is where a finding belongs.
#include "../shapes.hpp"
#include "verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <iterator>

namespace walkbake::check {
namespace {

constexpr std::array keys_of_places{"maps", "goals", "key", "to", "left_behind"};

/// A note of `Diff::edits`.
struct Edit {
    std::size_t map;
    const Finding* note;
};

bool is_of_a_landing(const Finding& finding) {
    const auto kind = finding.detail<std::string>("kind");
    return finding.rule == "link" && (kind == "blocked" || kind == "no_point" || kind == "outside");
}

/// Whether the edits to its own map can account for it.
bool is_at_home(const Finding& finding, const Diff& home) {
    if (finding.body.empty()) return true;  // It is of the world's own file.
    const auto is_here = [&](const Finding& link) { return link.at == finding.at; };
    if (is_of_a_landing(finding))
        return !home.earlier || std::any_of(home.links.begin(), home.links.end(), is_here);
    const bool may_come_from_afar =
        finding.severity == Severity::error || finding.rule == "unvisited" || finding.rule == "round_trip";
    return home.is_edited() || !may_come_from_afar;
}

/// The edit to another map that is likeliest to have caused it: one to the very point that it names, or to a
/// link that led to its map; or else any to a map that it names, nearest to the landing if it has one.
std::optional<Edit> cause_of(const Finding& finding, std::size_t home, const WorldDiff& diff,
                             const World& world) {
    std::set<std::string> names{world.map(home).name};
    for (const char* key : keys_of_places)
        for (const std::string& name : finding.names(key))
            names.insert(name);
    const std::set<std::size_t> named_maps = maps_named_by(finding, home, world);
    const auto landing = finding.detail<Point>("landing");
    std::optional<Edit> best;
    std::pair<bool, std::int64_t> best_rank;
    for (std::size_t map = 0; map < diff.maps.size(); ++map) {
        if (map == home || (is_of_a_landing(finding) && !named_maps.contains(map))) continue;
        for (const std::vector<Finding>* notes : diff.maps[map].edits()) {
            for (const Finding& note : *notes) {
                const auto led_to =
                    is_of_a_landing(finding) ? std::nullopt : note.detail<std::string>("was_to_map");
                const bool is_named =
                    note.rule == "point"
                        ? names.contains(world.map(map).prefix + *note.detail<std::string>("name"))
                        : led_to && names.contains(*led_to);
                const bool covers_landing = landing && note.rule == "wall" && note.area.contains(*landing);
                const std::pair rank(!is_named && !covers_landing,
                                     landing ? squared_distance(note.at, *landing) : 0);
                if ((!is_named && !named_maps.contains(map)) || (best && rank >= best_rank)) continue;
                best = {map, &note};
                best_rank = rank;
            }
        }
    }
    return best;
}

Finding moved_to(const Finding& edit, const Finding& finding, const std::string& home,
                 const WorldMap& there) {
    Finding moved = edit;
    moved.rule = finding.rule;
    moved.severity = finding.severity;
    moved.is_note = false;
    moved.body = finding.body;
    moved.subject = finding.subject;
    moved.keys_reached = finding.keys_reached;
    moved.message = fmt::format("{}; now, in {}, {}", edit.message, home, finding.message);
    moved.details = finding.details;
    const bool lands_there = finding.detail<std::string>("to_map") == there.name;
    if (lands_there) {
        moved.at = *finding.detail<Point>("landing");
        moved.area = there.lattice.pixels_of(there.lattice.bit_at(moved.at));
    } else {
        std::erase_if(moved.details,
                      [](const Detail& each) { return std::holds_alternative<Point>(each.value); });
    }
    moved.details.push_back({"found_in", std::vector{home}});
    return moved;
}

/// All the links that one barrel blocks are one mistake.
void add_moved(std::vector<Finding>& list, Finding moved) {
    const auto first = std::find_if(list.begin(), list.end(), [&](const Finding& other) {
        return is_of_a_landing(moved) && is_of_a_landing(other) && other.at == moved.at &&
               other.details.back().key == "found_in";
    });
    if (first == list.end()) return list.push_back(std::move(moved));
    auto& homes = std::get<std::vector<std::string>>(first->details.back().value);
    const std::string home = moved.names("found_in").front();
    if (std::find(homes.begin(), homes.end(), home) != homes.end()) return;
    first->message += homes.size() == 1 ? "; so it is for a link in " + home : ", and in " + home;
    homes.push_back(home);
}

/// `check` points at the thinnest wall round a goal, which need not be the one that the edit put up.
void move_to_cut(Finding& missed, const Diff& diff, const WorldMap& map) {
    const std::vector<std::string> goals = missed.names("goals");
    if (missed.rule != "reachable" || goals.size() != 1) return;
    const auto is_goal = [&](const std::string& name) { return map.prefix + name == goals.front(); };
    for (const Finding& cut : diff.connections) {
        const std::vector<std::string> beyond = cut.names("to");
        if (cut.rule != "closed" || cut.body != missed.body || cut.area.contains(missed.at) ||
            std::none_of(beyond.begin(), beyond.end(), is_goal))
            continue;
        const auto names_a_place = [](const Detail& each) {
            return each.key.starts_with("from") || each.key.starts_with("to") || each.key == "goals";
        };
        std::erase_if(missed.details, std::not_fn(names_a_place));
        std::remove_copy_if(cut.details.begin(), cut.details.end(), std::back_inserter(missed.details),
                            names_a_place);
        missed.message = cut.message;
        missed.at = cut.at;
        missed.area = cut.area;
        missed.level = cut.level;
        missed.route = cut.route;
        missed.figure = cut.figure;
        missed.figure_at = cut.figure_at;
        missed.vantage.reset();
        return;
    }
}

}  // namespace

std::set<std::size_t> maps_named_by(const Finding& finding, std::size_t map, const World& world) {
    std::set<std::size_t> maps;
    for (const std::size_t index : world.map(map).links_out) {
        const WorldLink& link = world.links()[index];
        // A trap is told where the body first touches the link.
        const bool is_there = link.at == finding.at ||
                              ((finding.rule == "trap" || finding.rule == "dead_end") &&
                               overlap(finding.area, world.map(map).lattice.pixels_in(link.zone.area.box)));
        if (is_there && link.to_map && link.fault != LinkFault::no_map) maps.insert(*link.to_map);
    }
    if (is_of_a_landing(finding)) return maps;
    for (const char* key : keys_of_places)
        for (const std::string& name : finding.names(key))
            if (const auto named = world.map_called(name.substr(0, name.find(':')))) maps.insert(*named);
    return maps;
}

void move_to_edits(WorldDiff& diff, const World& after) {
    for (std::size_t map = 0; map < diff.maps.size(); ++map)
        for (Finding& finding : diff.check.maps[map].findings)
            move_to_cut(finding, diff.maps[map], after.map(map));
    const auto move_all = [&](const auto& list_of) {
        std::vector<std::pair<std::size_t, Finding>> moved;
        for (std::size_t map = 0; map < diff.maps.size(); ++map) {
            std::erase_if(list_of(map), [&](const Finding& finding) {
                const auto edit =
                    is_at_home(finding, diff.maps[map]) ? std::nullopt : cause_of(finding, map, diff, after);
                if (edit)
                    moved.emplace_back(
                        edit->map, moved_to(*edit->note, finding, after.map(map).name, after.map(edit->map)));
                return edit.has_value();
            });
        }
        for (auto& [map, finding] : moved)
            add_moved(list_of(map), std::move(finding));
    };
    move_all([&](std::size_t map) -> std::vector<Finding>& { return diff.check.maps[map].findings; });
    move_all([&](std::size_t map) -> std::vector<Finding>& { return diff.maps[map].losses; });
}

}  // namespace walkbake::check
