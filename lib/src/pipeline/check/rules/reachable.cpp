#include "../causes.hpp"
#include "../rule.hpp"
#include "../walks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake::check {
namespace {

/// Puts the ends of the journey before the finding's other details.
void name_ends(Finding& finding, const Journey& journey, const WorldPoint& goal) {
    const std::string from = text_of(journey.outset);
    finding.subject = fmt::format("{} to {}", from, goal.name);
    std::vector<Detail> ends{{"from", from}, {"to", goal.name}};
    if (journey.margin > 0) {
        finding.subject += " with a margin";
        ends.push_back({"margin", journey.margin});
    }
    finding.details.insert(finding.details.begin(), ends.begin(), ends.end());
}

Found missed_goal(const Journey& journey, const WorldPoint& goal, Found cause) {
    const std::string walker = text_of(journey.world().map(goal.map), journey.body, journey.margin);
    cause.finding.message = fmt::format("{} cannot reach {}: {}", walker, goal.name, cause.finding.message);
    name_ends(cause.finding, journey, goal);
    if (!journey.world().source().is_lone) {
        cause.goals = {goal.name};
    } else {
        cause.causes.clear();  // A level that stands alone has a finding for each goal.
    }
    return cause;
}

void add_long_ways(Findings& findings, const Journey& journey, const Task& task,
                   std::span<const WorldPoint> goals) {
    const double max_length = *task.rule.max_length;
    auto ways = shortest_ways(journey, goals, task.near());
    for (std::size_t i = 0; i < goals.size(); ++i) {
        if (!ways[i] || ways[i]->length <= max_length) continue;
        const WorldPoint& goal = goals[i];
        const WorldMap& map = journey.world().map(goal.map);
        Finding& finding = findings
                               .emplace_back(found_at(
                                   map, goal.map, task.body, goal.at,
                                   fmt::format("{} needs {} px to reach {}, but may take at most {}",
                                               text_of(map, task.body, journey.margin),
                                               std::ceil(ways[i]->length * 10) / 10, goal.name, max_length)))
                               .finding;
        finding.place = goal.place;
        finding.details = {{"length", ways[i]->length}, {"max_length", max_length}};
        name_ends(finding, journey, goal);
        finding.subject += " in time";
        finding.route = std::move(ways[i]->waypoints);
        show_body(finding, map, journey.graph.body_in(goal.map), map.bit_at(finding.route.back()));
        for (const Point turn : finding.route)
            finding.area = hull(finding.area, Rect::at(turn, {1, 1}));
    }
}

Findings check_reachable(Checker& checker, const Task& task) {
    const Journey journey = checker.journey(task);
    const std::vector<WorldPoint> goals = checker.goals_of(task.rule, task.home);
    Findings findings = misfit_starts(journey, task);
    const bool can_start = journey.outset.is_landing || findings.size() < journey.outset.sites.size();
    Causes causes(journey);
    for (const WorldPoint& goal : goals) {
        const auto nodes =
            journey.graph.nodes_at(goal.map, checker.world().map(goal.map).zone_of(goal, task.near()));
        if (nodes.empty()) {
            findings.push_back(misfit(checker.views(), task, goal));
        } else if (can_start && !journey.play.holds_any(nodes)) {
            findings.push_back(missed_goal(journey, goal, causes.of_goal(goal, task.near())));
        }
    }
    if (task.rule.max_length && can_start) add_long_ways(findings, journey, task, goals);
    return findings;
}

}  // namespace

extern const RuleKind reachable_rule{"reachable", WhenStated{check_reachable}, Severity::error,
                                     "body from to near within max_length margin",
                                     "A body cannot get to a point that it must reach."};

}  // namespace walkbake::check
