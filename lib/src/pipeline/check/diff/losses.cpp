// The maps and goals that an edit has lost.
#include "../explain/cause_finder.hpp"
#include "verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace check {
namespace {

/// `finding` says why.
Finding loss_of(Finding finding, std::vector<std::string> names, const std::string& what) {
    std::sort(names.begin(), names.end());
    finding.rule = "lost";
    finding.message = fmt::format("{} {}{}{}", counted(names.size(), "map"), what, listed(names),
                                  finding.message.empty() ? "" : "; " + finding.message);
    finding.subject = names.front();
    if (finding.place.file.empty()) finding.place = {finding.file};
    finding.details.push_back({"maps", std::move(names)});
    return finding;
}

/// One finding for each group of maps that is cut off together, at its cause.
void explain_losses(WorldDiff& diff, const Reach& game) {
    const World& after = game.world();
    CauseFinder causes(game);
    for (std::vector<std::size_t>& group : groups_cut_off(game)) {
        std::erase_if(group, [&](std::size_t map) {
            return !std::binary_search(diff.lost.begin(), diff.lost.end(), after.map(map).name);
        });
        std::vector<std::string> names;
        for (const std::size_t map : group)
            names.push_back(after.map(map).name);
        if (group.empty()) continue;
        Flaw cause = flaw_of(game.graph, causes.of_maps(group));
        diff.maps[cause.map].losses.push_back(
            loss_of(std::move(cause.finding), std::move(names), "can no longer be reached: "));
    }
}

/// How often each name has come into a map, or was that of a goal at fault. So many of that name may go.
std::multiset<std::string> names_free_to_go(const WorldDiff& diff, std::span<const CheckResult> mended) {
    std::multiset<std::string> names;
    for (const Diff& map : diff.maps)
        for (const Finding& note : map.points)
            if (note.detail<std::string>("kind") == "came") names.insert(*note.detail<std::string>("name"));
    for (const CheckResult& map : mended)
        for (const Finding& fault : map.findings)
            for (const std::string& name : fault.names(fault.rule == "reachable" ? "to" : "point"))
                names.insert(name.substr(name.find(':') + 1));
    return names;
}

}  // namespace

void find_lost_maps(WorldDiff& diff, const WorldCheck& old, Checker& after) {
    const World& world = after.world();
    const bool are_both_played = old.summary && diff.check.summary && world.is_playable();
    std::set<std::size_t> kept;
    for (std::size_t map = 0; map < diff.maps.size(); ++map) {
        const auto was = diff.maps[map].earlier;
        if (was) kept.insert(*was);
        const bool was_reached = was && old.maps[*was].is_reached;
        if (are_both_played && was_reached != diff.check.maps[map].is_reached)
            (was_reached ? diff.lost : diff.gained).push_back(world.map(map).name);
    }
    std::sort(diff.lost.begin(), diff.lost.end());
    std::sort(diff.gained.begin(), diff.gained.end());
    if (!diff.lost.empty()) explain_losses(diff, after.game());

    std::vector<std::string> gone;
    for (std::size_t map = 0; map < old.maps.size(); ++map)
        if (old.maps[map].is_reached && !kept.contains(map) && !world.map_called(old.maps[map].name))
            gone.push_back(old.maps[map].name);
    if (gone.empty()) return;
    diff.lost.insert(diff.lost.end(), gone.begin(), gone.end());
    std::sort(diff.lost.begin(), diff.lost.end());
    diff.maps.front().losses.push_back(finding_of_gone_maps(world.source().file, std::move(gone)));
}

void find_lost_points(WorldDiff& diff, const World& before, std::array<const Watch*, 2> watches,
                      std::span<const CheckResult> mended) {
    const auto& results = diff.check.maps;
    const bool has_bad_input = std::any_of(results.begin(), results.end(),
                                           [](const CheckResult& map) { return !map.errors.empty(); });
    const auto& [old, now] = watches;
    std::multiset<std::string> free_to_go = names_free_to_go(diff, mended);
    for (Diff& map : diff.maps) {
        for (Finding& note : map.points) {
            if (note.detail<std::string>("kind") != "went") continue;
            const std::string name = *note.detail<std::string>("name");
            const WorldPoint point{*map.earlier, before.map(*map.earlier).prefix + name, note.at - map.shift};
            // A rule that names a point which is gone cannot run, and so finds nothing.
            const bool is_missed = has_bad_input && old->uses(point);
            const bool is_lost_goal = old->has_goal(point) && !free_to_go.extract(name);
            if ((old->is_selective() || now->is_selective()) && !is_missed && !is_lost_goal) continue;
            note.severity = Severity::error;
            note.is_note = false;
            if (is_lost_goal) note.message += ", and was a goal";
        }
    }
}

}  // namespace check

Finding finding_of_gone_maps(const std::string& file, std::vector<std::string> names) {
    Finding finding;
    finding.file = file;
    finding.area = {0, 0, 1, 1};
    return check::loss_of(std::move(finding), std::move(names), "went: ");
}

}  // namespace walkbake
