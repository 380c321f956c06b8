// A game whose `end` no play reaches is lost from the start. That is a finding of `reachable`.
#include "../explain/cause_finder.hpp"
#include "../rule.hpp"

#include <fmt/format.h>

#include <set>

namespace walkbake::check {
namespace {

Flaw missed_end(Checker& checker, const Quest& quest, const Reach& reach) {
    const Quest::Goal& goal = quest.goals.front();
    for (const WorldPoint& end : goal.points) {
        const Zone zone = checker.zone_of_end(end);
        if (reach.graph.nodes_in(end.map, zone).empty()) continue;
        Flaw flaw = missed_goal(reach, end, CauseFinder(reach).of_goal(end, zone));
        if (goal.points.size() > 1)
            flaw.finding.message = "no end can be reached, and " + flaw.finding.message;
        return flaw;
    }
    const Rule asking{{"reachable"}};
    return misfit(checker.views(), {asking, std::nullopt, reach.graph.body()}, goal.points.front());
}

/// From each start, one of the bodies that set out there must get to an end.
Flaws check_end(Checker& checker, std::span<const Entry> /*settings*/) {
    const std::vector<Quest> quests = checker.list_quests();
    const auto start_of = [](const Quest& quest) {
        return std::tuple(quest.start.map, quest.start.at.x, quest.start.at.y);
    };
    std::set<std::tuple<std::size_t, int, int>> starts;
    std::set<std::tuple<std::size_t, int, int>> settled;
    for (const Quest& quest : quests) {
        starts.insert(start_of(quest));
        if (quest.goals.empty() || !quest.goals.front().is_end ||
            checker.reach(*quest.moves, {{quest.start}, true}).got.holds_any(quest.finish.goals.front()))
            settled.insert(start_of(quest));
    }
    Flaws flaws;
    for (const Quest& quest : quests) {
        if (!settled.insert(start_of(quest)).second) continue;
        Finding& finding =
            flaws.emplace_back(missed_end(checker, quest, checker.reach(*quest.moves, {{quest.start}, true})))
                .finding;
        if (starts.size() > 1)
            finding.message = fmt::format("from {}, {}", quest.start.name, finding.message);
    }
    return flaws;
}

bool has_end(const World& world) {
    const auto has_one = [](const WorldMap& map) { return !map.end.empty(); };
    return world.is_playable() &&
           (!world.source().end.empty() || std::any_of(world.maps().begin(), world.maps().end(), has_one));
}

}  // namespace

extern const RuleKind end_rule{"reachable", OnTheGame{check_end, has_end}, Severity::error, "", ""};

}  // namespace walkbake::check
