#include "../explain/cause_finder.hpp"
#include "../rule.hpp"

#include <walkbake/query/shortest_play.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake::check {
namespace {

/// Puts the start and the goal before the finding's other details.
void name_ends(Flaw& flaw, const Reach& reach, const WorldPoint& goal) {
    Finding& finding = flaw.finding;
    const std::string from = text_of(reach.starts.points);
    finding.subject = fmt::format("{} to {}", from, goal.name);
    std::vector<Detail> ends{{"from", from}, {"to", goal.name}};
    if (reach.graph.margin() > 0) {
        finding.subject += " with a margin";
        ends.push_back({"margin", reach.graph.margin()});
    }
    finding.details.insert(finding.details.begin(), ends.begin(), ends.end());
    add_vantage(flaw, reach);
}

class GoalCheck {
public:
    GoalCheck(Checker& checker, const Task& task)
        : checker_(checker), task_(task), all_(checker.reach(task)),
          goals_(checker.goals_of(task.rule, task.home)) {
        for (const WorldPoint& goal : goals_) {
            zones_.push_back(all_.world().map(goal.map).zone_of(goal, task.near()));
            nodes_.push_back(all_.graph.nodes_in(goal.map, zones_.back()));
        }
    }

    Flaws run() {
        flaws_ = misfit_starts(all_, task_);
        CauseFinder causes(all_);
        for (std::size_t i = 0; i < goals_.size(); ++i) {
            if (nodes_[i].empty()) {
                flaws_.push_back(misfit(checker_.views(), task_, goals_[i]));
            } else if (!all_.origins.empty() && !all_.got.holds_any(nodes_[i])) {
                flaws_.push_back(missed_goal(all_, goals_[i], causes.of_goal(goals_[i], zones_[i])));
            }
        }
        if (all_.starts.points.size() == 1) {
            add_long_ways(all_);
            return std::move(flaws_);
        }
        for (const WorldPoint& start : all_.starts.points)
            check_alone(checker_.reach(checker_.moves_of(task_), {{start}, all_.starts.are_landings}));
        return std::move(flaws_);
    }

private:
    /// One of several starts must do what the others can.
    void check_alone(const Reach& one) {
        CauseFinder causes(one);
        for (std::size_t i = 0; i < goals_.size() && !one.origins.empty(); ++i) {
            if (!all_.got.holds_any(nodes_[i]) || one.got.holds_any(nodes_[i])) continue;
            Flaw& flaw =
                flaws_.emplace_back(missed_goal(one, goals_[i], causes.of_goal(goals_[i], zones_[i])));
            flaw.finding.message =
                fmt::format("from {}, {}", one.starts.points.front().name, flaw.finding.message);
        }
        add_long_ways(one);
    }

    /// `one` has one start.
    void add_long_ways(const Reach& one) {
        if (!task_.rule.max_length) return;
        std::vector<const WorldPoint*> reached;
        std::vector<PlayGoal> zones;
        for (std::size_t i = 0; i < goals_.size(); ++i) {
            if (!one.got.holds_any(nodes_[i])) continue;
            reached.push_back(&goals_[i]);
            zones.push_back({goals_[i].map, zones_[i]});
        }
        if (reached.empty()) return;
        const auto body_in = [&one](std::size_t map) -> const Body& { return one.graph.body_in(map); };
        auto ways = shortest_plays(one.world(), one.graph.play(), body_in, one.starts.points.front(), zones);
        for (std::size_t i = 0; i < reached.size(); ++i)
            if (ways[i] && ways[i]->length > *task_.rule.max_length)
                add_long_way(one, *reached[i], *std::move(ways[i]));
    }

    void add_long_way(const Reach& one, const WorldPoint& goal, ShortestPlay way) {
        const WorldMap& map = one.world().map(goal.map);
        const double most = *task_.rule.max_length;
        Flaw& flaw =
            flaws_.emplace_back(flaw_at(map, goal.map, task_.body, goal.at,
                                        fmt::format("{} needs {} px to reach {}, but may take at most {}",
                                                    text_of(map, task_.body, task_.margin()),
                                                    std::ceil(way.length * 10) / 10, goal.name, most)));
        Finding& finding = flaw.finding;
        finding.place = goal.place;
        finding.details = {{"length", way.length}, {"max_length", most}};
        finding.route = std::move(way.waypoints);
        show_body(finding, map, one.graph.body_in(goal.map), map.lattice.bit_at(finding.route.back()));
        for (const Point turn : finding.route)
            finding.area = hull(finding.area, Rect::at(turn, {1, 1}));
        name_ends(flaw, one, goal);
        finding.subject += " in time";
    }

    Checker& checker_;
    const Task& task_;
    Reach all_;
    std::vector<WorldPoint> goals_;
    std::vector<Zone> zones_;
    std::vector<std::vector<NodeId>> nodes_;
    Flaws flaws_;
};

Flaws check_reachable(Checker& checker, const Task& task) {
    return GoalCheck(checker, task).run();
}

}  // namespace

Flaw missed_goal(const Reach& reach, const WorldPoint& goal, const Cause& cause) {
    Flaw flaw = flaw_of(reach.graph, cause);
    const std::string walker = text_of(reach.world().map(goal.map), reach.graph.body(), reach.graph.margin());
    flaw.finding.message = fmt::format("{} cannot reach {}: {}", walker, goal.name, flaw.finding.message);
    flaw.goals = {goal_text(reach.world(), goal)};
    name_ends(flaw, reach, goal);
    return flaw;
}

extern const RuleKind reachable_rule{"reachable", WhenStated{check_reachable}, Severity::error,
                                     "body from to near within max_length margin",
                                     "No play gets a body to a point that it must reach."};

}  // namespace walkbake::check
