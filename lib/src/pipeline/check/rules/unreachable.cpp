#include "../leaks.hpp"
#include "../rule.hpp"

#include <fmt/format.h>

namespace walkbake::check {
namespace {

Found reached_goal(const Journey& journey, Walks& walks, const WorldPoint& goal, Point position) {
    const WorldMap& map = walks.map();
    const auto narrows = walks.narrows_to(position);
    std::string message = fmt::format("{} can reach {}, but must not", text_of(map, journey.body), goal.name);
    if (!map.lattice.has_tiles())
        message += ": " + (narrows ? text_of(map, *narrows) : "the way is wide open");
    Found found = leak_at(journey, walks, narrows ? narrows->at : goal.at, message, position, narrows);
    found.finding.place = goal.place;
    found.finding.subject = fmt::format("{} to {}", text_of(journey.outset), goal.name);
    found.finding.details.insert(found.finding.details.begin() + 1, {"to", goal.name});
    return found;
}

Findings check_unreachable(Checker& checker, const Task& task) {
    const std::vector<WorldPoint> goals = checker.goals_of(task.rule, task.home);
    const Journey journey = checker.journey(task);
    Findings findings = misfit_starts(journey, task);
    std::optional<Walks> walks;
    for (const WorldPoint& goal : goals) {
        const WorldMap& map = checker.world().map(goal.map);
        Zone aim = map.zone_of(goal, task.near());
        const std::vector<WayNode> nodes = journey.graph.nodes_at(goal.map, aim);
        if (journey.play.holds_any(nodes)) {
            if (!walks || walks->view().index != goal.map) walks.emplace(journey, goal.map);
            const Point position = *walks->held_among(map.positions_at(aim, walks->body()));
            findings.push_back(reached_goal(journey, *walks, goal, position));
            continue;
        }
        // A goal close to a wall keeps the rule from ever failing, though the body may walk right up to it.
        aim.by_overlap = true;
        if (!journey.play.holds_any(journey.graph.nodes_at(goal.map, aim))) continue;
        const Shut shut = journey.shut_in(goal.map);
        const Body& body = journey.graph.body_in(goal.map);
        if (checker.views().of(goal.map)->spaces.space(body, shut)->free.allows(map.bit_at(goal.at)))
            continue;
        Found& mild = findings.emplace_back(misfit(checker.views(), task, goal, shut));
        mild.finding.severity = Severity::warning;
        mild.on_behalf_of.clear();
    }
    return findings;
}

}  // namespace

extern const RuleKind unreachable_rule{"unreachable", WhenStated{check_unreachable}, Severity::error,
                                       "body from to near within",
                                       "A body can get to a point that it must not reach."};

}  // namespace walkbake::check
