// What counts as finishing the game, for each body and start.
#include "checker.hpp"

namespace walkbake::check {
namespace {

Quest& quest_from(std::vector<Quest>& quests, const MoveGraph& moves, const WorldPoint& start,
                  const Landing& origin) {
    const auto known =
        std::find_if(quests.begin(), quests.end(), [&](const Quest& each) { return each.origin == &origin; });
    return known != quests.end() ? *known : quests.emplace_back(Quest{&moves, start, &origin});
}

std::vector<NodeId> nodes_of(const WorldGraph& graph, std::span<const WorldPoint> points, Range near) {
    std::vector<NodeId> nodes;
    for (const WorldPoint& point : points)
        for (const NodeId node : graph.nodes_in(point.map, graph.world().map(point.map).zone_of(point, near)))
            nodes.push_back(node);
    return nodes;
}

}  // namespace

/// Those of the `reachable` rules.
std::vector<Quest> Checker::stated_quests() {
    std::vector<Quest> quests;
    for (const auto& [rule, home] : entries_) {
        if (rule.name.text != "reachable" || rule.severity == Severity::off) continue;
        const Starts starts = starts_of(rule, home);
        const std::vector<WorldPoint> goals = goals_of(rule, home);
        for (const NamedBody* body :
             goals.empty() ? std::vector<const NamedBody*>() : bodies_of(rule, home)) {
            const MoveGraph& moves = moves_of(*body, 0, world().key_range());
            for (const WorldPoint& start : starts.points) {
                const Landing* origin = origin_at(moves.graph(), start, starts.are_landings);
                if (origin == nullptr) continue;
                Quest& quest = quest_from(quests, moves, start, *origin);
                for (const WorldPoint& goal : goals) {
                    quest.goals.push_back({{goal}, rule.severity.value_or(Severity::error)});
                    quest.finish.goals.push_back(
                        nodes_of(moves.graph(), {&goal, 1}, {rule.near.value_or(0), rule.units}));
                }
            }
        }
    }
    return quests;
}

const std::vector<Quest>& Checker::quests() {
    if (quests_) return *quests_;
    std::vector<Quest> quests = stated_quests();
    const std::vector<WorldPoint> end = ends();
    const MoveGraph& own = moves_of(game().graph.body(), 0, world().key_range());
    if (!end.empty() && game().starts.points.empty())
        throw Error(world().map(0).end.front().place,
                    R"("end" says where play stops, but nothing says where it starts)",
                    R"(add a "reachable" rule with "from")");

    // With an `end`, play is the player's alone. A lone map has no start but its rules', and some are a
    // monster's.
    const bool has_start = !world().source().start.empty();
    const auto is_players = [&](const Quest& quest) { return !has_start && quest.moves == &own; };
    if (!end.empty() && (has_start || std::any_of(quests.begin(), quests.end(), is_players)))
        std::erase_if(quests, [&](const Quest& quest) { return !is_players(quest); });

    std::vector<NodeId> endings;
    for (const Quest& quest : quests)
        for (const Quest::Goal& goal : quest.goals)
            for (const NodeId node : nodes_of(own.graph(), goal.points, {}))
                endings.push_back(node);
    for (const WorldPoint& start :
         has_start || quests.empty() ? game().starts.points : std::vector<WorldPoint>())
        if (Quest& quest = quest_from(quests, own, start, own.graph().landing_at(start.map, start.at));
            quest.goals.empty())
            quest.finish.endings = endings;

    for (Quest& quest : quests) {
        if (!end.empty()) {
            quest.goals = {{end, Severity::error, true}};
            quest.finish = {{nodes_of(quest.moves->graph(), end, {})}};
        }
        try {
            quest.traps = find_traps(*plays(*quest.moves, *quest.origin), quest.finish);
        } catch (const TooManyPlays& cause) {
            throw error_of(quest.moves->graph(), cause);
        }
    }
    return quests_.emplace(std::move(quests));
}

}  // namespace walkbake::check
