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

Flaws check_story_end(Checker& checker, std::span<const Entry> /*settings*/) {
    const Reach& game = checker.game();
    const Story& story = *story_of(game.world());
    const Unmet unmet = CauseFinder(game).unmet_of(story.missed_ending);
    const StorySource* source = unmet.chain.front().source;
    // `unvisited` tells of a map that is missed as a whole.
    const auto map = source != nullptr ? game.world().map_called(source->map) : std::nullopt;
    if (!map || !game.sees(*map)) return {};
    Flaw flaw = flaw_at(game.world().map(*map), *map, game.graph.body(), source->at, "no play comes");
    add_unmet(flaw, game.graph, unmet, " to ");
    flaw.finding.place = source->place;
    flaw.finding.subject = "the ending";
    flaw.may_come_of = std::exchange(flaw.causes, {});
    if (flaw.doubt.empty() && story.has_finish) flaw.doubt = "the game can end in another way";
    return {std::move(flaw)};
}

bool has_end(const World& world) {
    const auto has_one = [](const WorldMap& map) { return !map.end.empty(); };
    return world.is_playable() &&
           (!world.source().end.empty() || std::any_of(world.maps().begin(), world.maps().end(), has_one));
}

/// No play returns to the title, though an event would.
bool misses_story_end(const World& world) {
    const Story* story = story_of(world);
    return world.is_playable() && !has_end(world) && story != nullptr && !story->missed_ending.empty();
}

}  // namespace

extern const RuleKind story_end_rule{"reachable", OnTheGame{check_story_end, misses_story_end},
                                     Severity::error, "", ""};
extern const RuleKind end_rule{"reachable", OnTheGame{check_end, has_end}, Severity::error, "", ""};

}  // namespace walkbake::check
