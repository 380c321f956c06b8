#include "proof.hpp"

#include "explain/cause_finder.hpp"

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

/// Any one end will do, so together they are one goal.
std::size_t count_goals(const Checker& checker) {
    std::set<std::tuple<std::size_t, int, int>> goals;
    for (const auto& [rule, home] : checker.entries())
        if (rule.name.text == "reachable" && rule.severity != Severity::off)
            for (const WorldPoint& goal : checker.goals_of(rule, home))
                goals.emplace(goal.map, goal.at.x, goal.at.y);
    const std::vector<WorldPoint> ends = checker.ends();
    const auto is_counted = [&](const WorldPoint& end) {
        return goals.contains({end.map, end.at.x, end.at.y});
    };
    return goals.size() + (ends.empty() || std::any_of(ends.begin(), ends.end(), is_counted) ? 0 : 1);
}

}  // namespace

Proof prove(Checker& checker, const WorldCheck& check, const Flaws& flaws) {
    const World& world = checker.world();
    Proof proof{world.links().size()};
    if (!world.has_every_map() || world.options().gates != GateMode::keys) return proof;
    // A story is played hopefully, so its findings hold, but their absence proves nothing.
    if (story_of(world) != nullptr) return proof;
    const auto has_run = [&](std::string_view rule) {
        return std::any_of(check.maps.begin(), check.maps.end(), [&](const CheckResult& map) {
            return std::find(map.checked.begin(), map.checked.end(), rule) != map.checked.end();
        });
    };
    const auto has_failed = [&](std::string_view rule) {
        return std::any_of(flaws.begin(), flaws.end(),
                           [&](const Flaw& flaw) { return flaw.finding.rule == rule; });
    };
    if (has_run("reachable")) proof.goals = count_goals(checker);
    // A start or a goal where the body cannot stand is a finding of `fits`.
    if (has_failed("reachable") || has_failed("fits")) return proof;
    proof.reaches_goals = true;
    proof.visits_every_map = check.summary && check.summary->visited.size() == world.maps().size();
    // A game that is lost from the start has no trap, and only `reachable` finds that out.
    if (has_run("trap") && (has_run("reachable") || checker.ends().empty())) {
        const std::vector<Quest>& quests = checker.quests();
        const auto is_safe = [](const Quest& quest) {
            return quest.traps.found.empty() && quest.traps.is_all;
        };
        proof.is_never_stuck = !quests.empty() && std::all_of(quests.begin(), quests.end(), is_safe);
    }
    return proof;
}

}  // namespace walkbake::check
