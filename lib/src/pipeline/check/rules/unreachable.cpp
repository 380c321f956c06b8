#include "../graph/footsteps.hpp"
#include "../rule.hpp"
#include "leak.hpp"

#include <fmt/format.h>

namespace walkbake::check {
namespace {

class ForbiddenGoals {
public:
    ForbiddenGoals(Checker& checker, const Task& task)
        : checker_(checker), task_(task), goals_(checker.goals_of(task.rule, task.home)),
          moves_(checker.moves_of(task)), without_(checker.namesakes_of(task.rule.without, task.home)),
          is_shunned_(shunned_nodes()),
          reach_(checker.reach(moves_, checker.starts_of(task.rule, task.home), is_shunned_)) {}

    Flaws run() {
        Flaws flaws = misfit_starts(reach_, task_);
        for (const WorldPoint& goal : goals_) {
            Zone zone = reach_.world().map(goal.map).zone_of(goal, task_.near());
            const std::vector<NodeId> nodes = reach_.graph.nodes_in(goal.map, zone);
            if (reach_.got.holds_any(nodes)) {
                flaws.push_back(reached_goal(goal, zone, nodes));
                continue;
            }
            if (nodes.empty() && !reach_.world().map(goal.map).contains(goal.at)) {
                flaws.push_back(misfit(checker_.views(), task_, goal));
                continue;
            }
            // A goal close to a wall keeps the rule from ever failing, though the body may walk right up to
            // it.
            zone.by_overlap = true;
            if (!reach_.got.holds_any(reach_.graph.nodes_in(goal.map, zone))) continue;
            const Shut shut = reach_.shut_in(goal.map);
            const std::shared_ptr<MapView> view = checker_.views().of(goal.map);
            if (view->spaces.space(reach_.graph.body_in(goal.map), shut)
                    ->free.holds(view->info.lattice.bit_at(goal.at)))
                continue;
            Flaw& mild = flaws.emplace_back(misfit(checker_.views(), task_, goal, shut));
            mild.finding.severity = Severity::warning;
            mild.on_behalf_of.clear();
        }
        return flaws;
    }

private:
    [[nodiscard]] std::vector<bool> shunned_nodes() const {
        const WorldGraph& graph = moves_.graph();
        std::vector<bool> is_shunned(without_.empty() ? 0 : graph.nodes().size);
        for (const WorldPoint& key : without_)
            for (const NodeId node : graph.ground_in(key.map, key_zone_of(graph.world(), task_.rule, key)))
                is_shunned[node] = true;
        return is_shunned;
    }

    /// From the first start that gets there.
    [[nodiscard]] Walkthrough proof(const Zone& zone, std::span<const NodeId> nodes) {
        for (auto origin = reach_.origins.begin();; ++origin) {
            std::shared_ptr<PlaySearch>& search = searches_[*origin];
            if (!search) search = checker_.plays(moves_, **origin, is_shunned_);
            const std::optional<Witness> play = witness_to(*search, nodes);
            if (!play) continue;
            const bool ends_there = play->moves.empty() || moves_[play->moves.back()].via == no_id;
            return footsteps_of(moves_, **origin, play->moves, ends_there ? &zone : nullptr);
        }
    }

    [[nodiscard]] Flaw reached_goal(const WorldPoint& goal, const Zone& zone, std::span<const NodeId> nodes) {
        if (!ground_ || ground_->view().index != goal.map) ground_.emplace(reach_, goal.map);
        const WorldMap& map = ground_->map();
        const Bit position = ground_->held_in(zone).value();
        const auto bottleneck = ground_->bottleneck_to(position);
        const std::string without = without_.empty() ? "" : " without " + text_of(without_);
        std::string message =
            fmt::format("{} can reach {}{}, but must not", text_of(map, task_.body), goal.name, without);
        if (!map.lattice.has_tiles())
            message += ": " + (bottleneck ? text_of(map, *bottleneck) : "the way is wide open");
        Flaw flaw =
            leak_at(reach_, *ground_, bottleneck ? bottleneck->at : goal.at, message, position, bottleneck);
        Finding& finding = flaw.finding;
        finding.place = goal.place;
        finding.subject = fmt::format("{} to {}{}", text_of(reach_.starts.points), goal.name, without);
        finding.details.insert(finding.details.begin() + 1, {"to", goal.name});
        if (!without_.empty()) finding.details.push_back({"without", text_of(without_)});
        finding.details.push_back(trace_detail(reach_.world(), proof(zone, nodes)));
        return flaw;
    }

    Checker& checker_;
    const Task& task_;
    std::vector<WorldPoint> goals_;
    const MoveGraph& moves_;
    std::vector<WorldPoint> without_;
    std::vector<bool> is_shunned_;
    Reach reach_;
    std::optional<ReachedGround> ground_;
    std::map<const Landing*, std::shared_ptr<PlaySearch>> searches_;
};

Flaws check_unreachable(Checker& checker, const Task& task) {
    return ForbiddenGoals(checker, task).run();
}

}  // namespace

extern const RuleKind unreachable_rule{"unreachable", WhenStated{check_unreachable}, Severity::error,
                                       "body from to near within without",
                                       "Some play gets a body to a point that it must not reach."};

}  // namespace walkbake::check
