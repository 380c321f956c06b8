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

std::vector<NodeId> nodes_of(const WorldGraph& graph, const WorldPoint& point, Range near) {
    return graph.nodes_in(point.map, graph.world().map(point.map).zone_of(point, near));
}

bool is_among(const WorldPoint& point, std::span<const WorldPoint> points) {
    return std::any_of(points.begin(), points.end(), [&](const WorldPoint& other) {
        return other.map == point.map && other.at == point.at;
    });
}

/// An `end` is the player's finish, but some rules are about a monster. The player is whoever sets out from
/// `starts`, or is sent to an end.
void keep_players(std::vector<Quest>& quests, std::span<const WorldPoint> starts,
                  std::span<const WorldPoint> ends) {
    std::erase_if(quests, [&](const Quest& quest) {
        const auto is_end = [&](const Quest::Goal& goal) { return is_among(goal.points.front(), ends); };
        return !is_among(quest.start, starts) && std::none_of(quest.goals.begin(), quest.goals.end(), is_end);
    });
}

/// A lone map has no start but its rules'. Those of its first body are the player's, if that has any.
std::vector<WorldPoint> starts_of_player(std::span<const Quest> quests, const MoveGraph& first_body) {
    const auto is_first = [&](const Quest& quest) { return quest.moves == &first_body; };
    const bool has_any = std::any_of(quests.begin(), quests.end(), is_first);
    std::vector<WorldPoint> starts;
    for (const Quest& quest : quests)
        if (!has_any || is_first(quest)) starts.push_back(quest.start);
    return starts;
}

/// Where a game's own events end it.
std::vector<NodeId> endings_of_story(const WorldGraph& graph) {
    std::vector<NodeId> endings;
    for (std::size_t map = 0; map < graph.world().maps().size(); ++map) {
        const WorldMap& own = graph.world().map(map);
        const auto add = [&](Rect cells) {
            const std::vector<NodeId> nodes = graph.ground_in(map, {{cells}});
            endings.insert(endings.end(), nodes.begin(), nodes.end());
        };
        if (!own.story) continue;
        if (own.story->ends_anywhere) add(Rect::at({}, own.lattice.bits()));
        for (const Cell cell : own.story->endings)
            add({cell.x, cell.y, 1, 1});
    }
    return endings;
}

/// He has only lost goals, and can still come to an ending; or it may be that no real play lands there.
bool is_excused_by_story(const Quest& quest, const Trap& trap) {
    if (!quest.goals.empty() && trap.outcome.attained.holds_any(quest.finish.endings)) return true;
    const std::uint32_t link = (*quest.moves)[trap.moves.back()].link;
    const StoryLink* story = link == no_id ? nullptr : quest.moves->graph().world().links()[link].story.get();
    return story != nullptr && story->is_guess;
}

}  // namespace

std::vector<WorldPoint> Checker::ends() const {
    std::vector<WorldPoint> points = namesakes_of(world().source().end, std::nullopt);
    // A level's own end, such as its exit, must not cut short a game that names another.
    for (std::size_t map = 0; map < world().maps().size() && world().source().end.empty(); ++map)
        for (WorldPoint& point : namesakes_of(world().map(map).end, map))
            points.push_back(std::move(point));
    return points;
}

Zone Checker::zone_of_end(const WorldPoint& end) const {
    const WorldMap& map = world().map(end.map);
    Range widest;
    for (const auto& [rule, home] : entries_) {
        if (rule.name.text != "reachable" || !rule.near) continue;
        const Range near{*rule.near, rule.units};
        if (map.radius_of(near).x > map.radius_of(widest).x && is_among(end, goals_of(rule, home)))
            widest = near;
    }
    return map.zone_of(end, widest);
}

/// Those of the `reachable` rules.
std::vector<Quest> Checker::stated_quests() {
    std::vector<Quest> quests;
    for (const auto& [rule, home] : entries_) {
        if (rule.name.text != "reachable" || rule.severity == Severity::off) continue;
        const Starts starts = starts_of(rule, home);
        const std::vector<WorldPoint> goals = goals_of(rule, home);
        for (const NamedBody* body :
             goals.empty() ? std::vector<const NamedBody*>() : bodies_of(rule, home)) {
            const MoveGraph& moves = moves_of(*body, 0);
            for (const WorldPoint& start : starts.points) {
                const Landing* origin = origin_at(moves.graph(), start, starts.are_landings);
                if (origin == nullptr) continue;
                Quest& quest = quest_from(quests, moves, start, *origin);
                for (const WorldPoint& goal : goals) {
                    quest.goals.push_back({{goal}, rule.severity.value_or(Severity::error)});
                    quest.finish.goals.push_back(
                        nodes_of(moves.graph(), goal, {rule.near.value_or(0), rule.units}));
                }
            }
        }
    }
    return quests;
}

std::vector<Quest> Checker::list_quests() {
    std::vector<Quest> quests = stated_quests();
    const std::vector<WorldPoint> end = ends();
    const MoveGraph& own = moves_of(*bodies_of({}, std::nullopt).front(), 0);
    const std::vector<WorldPoint> starts = game_starts().points;
    if (!end.empty() && starts.empty())
        throw Error((world().source().end.empty() ? world().map(0).end : world().source().end).front().place,
                    R"("end" says where play stops, but nothing says where it starts)",
                    R"(add a "reachable" rule with "from")");
    const bool has_start = !world().source().start.empty();
    if (!end.empty()) keep_players(quests, has_start ? starts : starts_of_player(quests, own), end);

    std::vector<NodeId> endings;
    for (const Quest& quest : quests)
        for (const Quest::Goal& goal : quest.goals)
            for (const NodeId node : nodes_of(own.graph(), goal.points.front(), {}))
                endings.push_back(node);
    for (const WorldPoint& start : has_start || quests.empty() ? starts : std::vector<WorldPoint>())
        if (Quest& quest = quest_from(quests, own, start, own.graph().landing_at(start.map, start.at));
            quest.goals.empty())
            quest.finish.endings = endings;

    for (Quest& quest : end.empty() ? std::span<Quest>() : quests) {
        quest.goals = {{end, Severity::error, true}};
        quest.finish = {};
        quest.finish.goals.resize(1);
        for (const WorldPoint& place : end)
            for (const NodeId node : quest.moves->graph().nodes_in(place.map, zone_of_end(place)))
                quest.finish.goals.front().push_back(node);
    }
    for (Quest& quest : quests) {
        const std::vector<NodeId> own_endings = endings_of_story(quest.moves->graph());
        quest.finish.endings.insert(quest.finish.endings.end(), own_endings.begin(), own_endings.end());
        quest.finish.is_in_story = !own_endings.empty();
    }
    return quests;
}

const std::vector<Quest>& Checker::quests() {
    if (quests_) return *quests_;
    std::vector<Quest> quests = list_quests();
    for (Quest& quest : quests) {
        const auto fails = [](const Quest::Goal& goal) { return goal.severity == Severity::error; };
        const bool may_stop = may_stop_early_ && !quest.goals.empty() &&
                              std::all_of(quest.goals.begin(), quest.goals.end(), fails);
        try {
            quest.traps = find_traps(*plays(*quest.moves, *quest.origin), quest.finish, may_stop);
        } catch (const TooManyPlays& cause) {
            throw error_of(quest.moves->graph(), cause);
        }
        std::erase_if(quest.traps.found, [&](const Trap& trap) { return is_excused_by_story(quest, trap); });
    }
    return quests_.emplace(std::move(quests));
}

}  // namespace walkbake::check
