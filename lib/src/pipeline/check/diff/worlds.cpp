// Two revisions of a world, or of a folder of maps.
#include "../causes.hpp"
#include "../checker.hpp"
#include "revisions.hpp"

#include <walkbake/check/world_diff.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace check {
namespace {

/// A world with its play from the start. A folder has no start, and all its maps count as visited.
class PlayedWorld {
public:
    explicit PlayedWorld(const World& world) : checker_(world, entries_of(world)) {
        if (!world.source().start.empty())
            game_.emplace(checker_.whole_game(*checker_.bodies_of({}, std::nullopt).front()));
    }

    [[nodiscard]] const std::optional<Journey>& game() const { return game_; }

    /// Sorted.
    [[nodiscard]] std::vector<std::string> visited() const {
        if (game_) return summary_of(*game_).visited;
        std::vector<std::string> names = checker_.world().map_names();
        std::sort(names.begin(), names.end());
        return names;
    }

private:
    Checker checker_;
    std::optional<Journey> game_;
};

std::vector<std::string> only_in(const std::vector<std::string>& first,
                                 const std::vector<std::string>& second) {
    std::vector<std::string> rest;
    std::set_difference(first.begin(), first.end(), second.begin(), second.end(), std::back_inserter(rest));
    return rest;
}

void add_loss(WorldDiff& diff, Found found, std::vector<std::string> names, const std::string& what) {
    std::sort(names.begin(), names.end());
    Finding& finding = diff.maps[found.map].losses.emplace_back(std::move(found.finding));
    finding.rule = "lost";
    finding.message = fmt::format("{} {}{}{}", counted(names.size(), "map"), what, listed(names),
                                  finding.message.empty() ? "" : "; " + finding.message);
    finding.subject = names.front();
    if (finding.place.file.empty()) finding.place = {finding.file};
    finding.details.push_back({"maps", std::move(names)});
}

/// One finding for the maps that are gone, and one for each group that is cut off together, at its cause.
void explain_losses(WorldDiff& diff, const World& after, const std::optional<Journey>& game) {
    std::vector<std::string> gone = diff.lost;
    std::erase_if(gone, [&](const std::string& name) { return after.map_called(name).has_value(); });
    if (!gone.empty()) {
        Found found{{}, 0};
        found.finding.file = after.source().file;
        found.finding.area = {0, 0, 1, 1};
        add_loss(diff, std::move(found), std::move(gone), "went: ");
    }
    if (!game) return;
    Causes causes(*game);
    for (std::vector<std::size_t>& group : groups_cut_off(*game)) {
        std::erase_if(group, [&](std::size_t map) {
            return !std::binary_search(diff.lost.begin(), diff.lost.end(), after.map(map).name);
        });
        std::vector<std::string> names;
        for (const std::size_t map : group)
            names.push_back(after.map(map).name);
        if (!group.empty())
            add_loss(diff, causes.of_maps(group), std::move(names), "can no longer be reached: ");
    }
}

}  // namespace
}  // namespace check

bool WorldDiff::is_ok() const {
    return lost.empty() &&
           std::all_of(maps.begin(), maps.end(), [](const Map& map) { return map.diff.is_ok(); });
}

WorldDiff diff_worlds(const World& before, const World& after) {
    before.require_whole();
    after.require_whole();
    WorldDiff diff;
    for (const WorldMap& map : after.maps())
        diff.maps.push_back({map.name, map.file});
    after.for_each_map([&](std::size_t map) {
        const auto old = before.map_called(after.map(map).name);
        if (!old) return;
        Diff& own = diff.maps[map].diff;
        own = check::diff_maps(before, *old, after, map, {});
        own.became_solid.bits = own.became_free.bits = {};
    });
    const std::vector<std::string> had = check::PlayedWorld(before).visited();
    const check::PlayedWorld now(after);
    diff.visited = now.visited();
    diff.lost = check::only_in(had, diff.visited);
    diff.gained = check::only_in(diff.visited, had);
    check::explain_losses(diff, after, now.game());
    return diff;
}

}  // namespace walkbake
