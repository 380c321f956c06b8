// Two revisions of a world, or of a folder of maps.
#include "../checker.hpp"
#include "../explain/cause_finder.hpp"
#include "revisions.hpp"

#include <walkbake/check/diff.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace check {
namespace {

/// Sorted. A folder has no start, and all its maps count as visited.
std::vector<std::string> visited_in(Checker& checker) {
    if (!checker.world().source().start.empty()) return visited_maps(checker.game());
    std::vector<std::string> names = checker.world().map_names();
    std::sort(names.begin(), names.end());
    return names;
}

std::vector<std::string> only_in(const std::vector<std::string>& first,
                                 const std::vector<std::string>& second) {
    std::vector<std::string> rest;
    std::set_difference(first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(rest));
    return rest;
}

void add_loss(WorldDiff& diff, Flaw flaw, std::vector<std::string> names, const std::string& what) {
    std::sort(names.begin(), names.end());
    Finding& finding = diff.maps[flaw.map].losses.emplace_back(std::move(flaw.finding));
    finding.rule = "lost";
    finding.message = fmt::format("{} {}{}{}", counted(names.size(), "map"), what, listed(names),
                                  finding.message.empty() ? "" : "; " + finding.message);
    finding.subject = names.front();
    if (finding.place.file.empty()) finding.place = {finding.file};
    finding.details.push_back({"maps", std::move(names)});
}

/// One finding for the maps that are gone, and one for each group that is cut off together, at its cause.
void explain_losses(WorldDiff& diff, Checker& checker) {
    const World& after = checker.world();
    std::vector<std::string> gone = diff.lost;
    std::erase_if(gone, [&](const std::string& name) { return after.map_called(name).has_value(); });
    if (!gone.empty()) {
        Flaw flaw{{}, 0};
        flaw.finding.file = after.source().file;
        flaw.finding.area = {0, 0, 1, 1};
        add_loss(diff, std::move(flaw), std::move(gone), "went: ");
    }
    if (after.source().start.empty()) return;
    const Reach& game = checker.game();
    CauseFinder causes(game);
    for (std::vector<std::size_t>& group : groups_cut_off(game)) {
        std::erase_if(group, [&](std::size_t map) {
            return !std::binary_search(diff.lost.begin(), diff.lost.end(), after.map(map).name);
        });
        std::vector<std::string> names;
        for (const std::size_t map : group)
            names.push_back(after.map(map).name);
        if (!group.empty())
            add_loss(diff, flaw_of(game.graph, causes.of_maps(group)), std::move(names),
                     "can no longer be reached: ");
    }
}

}  // namespace
}  // namespace check

bool WorldDiff::is_ok() const {
    return lost.empty() &&
           std::all_of(maps.begin(), maps.end(), [](const Map& map) { return map.diff.is_ok(); });
}

WorldDiff diff_worlds(const World& before, const World& after, std::span<const Mention> watched) {
    before.require_whole();
    after.require_whole();
    std::vector<WorldPoint> points;
    for (const Mention& mention : watched)
        points.push_back(after.find_point(mention));
    WorldDiff diff;
    diff.is_of_one_map = before.source().is_lone && after.source().is_lone;
    for (const WorldMap& map : after.maps())
        diff.maps.push_back({map.name, map.file});
    after.for_each_map([&](std::size_t map) {
        const auto old = diff.is_of_one_map ? 0 : before.map_called(after.map(map).name);
        if (!old) return;
        Diff& own = diff.maps[map].diff;
        own = check::diff_maps(before, *old, after, map, points);
        if (!diff.is_of_one_map) own.became_solid.bits = own.became_free.bits = {};
    });
    if (diff.is_of_one_map) return diff;
    check::Checker old(before);
    check::Checker now(after);
    const std::vector<std::string> had = check::visited_in(old);
    diff.visited = check::visited_in(now);
    diff.lost = check::only_in(had, diff.visited);
    diff.gained = check::only_in(diff.visited, had);
    check::explain_losses(diff, now);
    return diff;
}

}  // namespace walkbake
