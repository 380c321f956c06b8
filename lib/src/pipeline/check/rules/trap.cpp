// `trap` and `dead_end`: a play after which the game cannot be finished, told as a designer would.
#include "../explain/cause_finder.hpp"
#include "../graph/footsteps.hpp"
#include "../rule.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake::check {
namespace {

std::int64_t positions_in(const Quest& quest, const Trap& trap) {
    std::int64_t positions = 0;
    for (const NodeId node : trap.ground)
        positions += quest.moves->graph().extent_of_node(node).pixels;
    return positions;
}

class TrapStory {
public:
    /// `at_first` is all that he can do from the start.
    TrapStory(const Quest& quest, const Trap& trap, const Reach& at_first)
        : quest_(quest), trap_(trap), at_first_(at_first), graph_(quest.moves->graph()),
          world_(graph_.world()), last_((*quest.moves)[trap.moves.back()]),
          play_(footsteps_of(*quest.moves, *quest.origin, trap.moves)),
          leg_(play_.legs[play_.legs.size() - (last_.link == no_id ? 1 : 2)]), map_(world_.map(leg_.map)),
          stuck_(graph_, {{quest.start}}) {
        stuck_.add(*quest.origin, trap.outcome);
    }

    Flaw tell() {
        flaw_ = flaw_at(map_, leg_.map, graph_.body(), leg_.waypoints.back(), "");
        Finding& finding = flaw_.finding;
        finding.details = {{"from", quest_.start.name}};
        finding.message = "a player who " + deed();
        finding.message += what_he_lacks();
        finding.message += trap_.goals.empty() ? confinement() : losses();
        tell_story();
        const bool has_end = !quest_.goals.empty() && quest_.goals.front().is_end;
        finding.message += has_end ? R"(; if play may stop there, add that place to "end")"
                                   : R"(; if play may stop there, write "end")";
        if (!quest_.traps.is_all && &trap_ == &quest_.traps.found.front())
            finding.message += "; there may be more traps than are listed";
        finding.details.push_back(trace_detail(world_, play_));
        finding.route = leg_.waypoints;
        show_body(finding, map_, graph_.body_in(leg_.map), map_.lattice.bit_at(leg_.waypoints.back()));
        finding.vantage = leg_.waypoints[leg_.waypoints.size() - (leg_.waypoints.size() > 1 ? 2 : 1)];
        find_broken_ways_out();
        return std::move(flaw_);
    }

private:
    /// Moves the finding to the point of no return, and returns `what` with its position.
    std::string at(const char* kind, const std::string& what, Point pixel, const Place& place) {
        Finding& finding = flaw_.finding;
        finding.at = pixel;
        finding.area = map_.lattice.pixels_of(map_.lattice.bit_at(pixel));
        finding.place = place;
        finding.details.push_back({"kind", std::string(kind)});
        return fmt::format("{} at {}{}", what, map_.text_of(pixel), in_map(map_));
    }

    std::string deed() {
        const Point end = leg_.waypoints.back();
        const std::span<const KeyId> keys = quest_.moves->keys(trap_.moves.back()).front();
        if (!trap_.spent_on.empty()) {
            const std::string& name = map_.gates[*graph_.owner_of(trap_.spent_on.front()).gate].gate.name;
            flaw_.finding.details.push_back({"gate", name});
            return at("lock", "spends a key on the gate " + quote(name), end,
                      place_of_lock(graph_, trap_.spent_on.front()));
        }
        if (last_.link != no_id) {
            const WorldLink& link = world_.links()[last_.link];
            flaw_.finding.details.push_back({"link", link.name});
            const std::string to = link.to_map == link.map ? "" : " to " + text_of(world_.map(*link.to_map));
            return at("link", "takes " + text_of(link), link.at, link.place) + to + shutting();
        }
        const bool is_one_way = !graph_.nodes().after.has(last_.to, last_.from);
        if (!keys.empty() && (!is_one_way || !trap_.shut.empty())) {
            const WorldPoint key = world_.point_of(graph_.rules().keys[keys.front()]);
            return at("switch", "comes onto " + std::string(world_.own_name(key)), key.at, key.place) +
                   (trap_.shut.empty() ? arming(keys) : shutting());
        }
        if (is_one_way && graph_.region_of(last_.from) != no_region)
            return at("ledge", "jumps the ledge", end, {});
        return at("step", "steps off to stand", end, {});
    }

    [[nodiscard]] std::string shutting() const {
        std::vector<std::string> names;
        for (const LockId lock : trap_.shut)
            names.push_back(lock_text(graph_, lock));
        return names.empty() ? "" : ", which shuts " + listed(names) + ",";
    }

    /// A key may also do harm by making a door fire.
    [[nodiscard]] std::string arming(std::span<const KeyId> keys) const {
        std::vector<std::string> names;
        for (const KeyId key : keys)
            for (const LockId lock : graph_.rules().locks.opened_with(key))
                if (const auto link = graph_.owner_of(lock).link;
                    link && graph_.rules().doors[*link].fires_on_touch)
                    names.push_back(lock_text(graph_, lock));
        return names.empty() ? "" : ", which makes " + listed(names) + " fire,";
    }

    void leave_behind(const WorldPoint& point) {
        Finding& finding = flaw_.finding;
        finding.details.push_back({"left_behind", point.name});
        if (point.map != leg_.map) return;
        finding.details.push_back({"left_at", point.at});
        finding.area = hull(finding.area, map_.lattice.pixels_of(map_.lattice.bit_at(point.at)));
    }

    /// Of the small keys that fit `lock`, the closest that he could have had and now cannot.
    [[nodiscard]] std::optional<KeyId> small_key_left(LockId lock) const {
        const auto rank = [this](KeyId key) {
            const WorldPoint point = world_.point_of(graph_.rules().keys[key]);
            const Point away = point.at - flaw_.finding.at;
            return std::pair(point.map != leg_.map, std::abs(away.x) + std::abs(away.y));
        };
        std::optional<KeyId> best;
        for (const KeyId key : graph_.rules().locks[lock].opened_by)
            if (at_first_.got.keys[key] && !stuck_.got.keys[key] && (!best || rank(key) < rank(*best)))
                best = key;
        return best;
    }

    [[nodiscard]] std::optional<KeyId> key_left(const Lockout& lockout) const {
        const auto [lock, key] = lockout.chain.back();
        if (graph_.rules().locks[lock].spends)
            return trap_.spent_on.empty() ? small_key_left(lock) : std::nullopt;
        // One that no play reaches was not left behind.
        const bool was_left = lockout.reason == Lockout::Reason::cut_off && at_first_.got.keys[key];
        return was_left ? std::optional(key) : std::nullopt;
    }

    /// The key that would have saved him, if one would. With no goal, it is the way back that he cannot open.
    std::string what_he_lacks() {
        const std::vector<NodeId> home{quest_.origin->node};
        const auto lockout = CauseFinder(stuck_).locks_before(
            trap_.goals.empty() ? home : quest_.finish.goals[trap_.goals.front()]);
        if (const auto left = lockout ? key_left(*lockout) : std::nullopt) {
            const WorldPoint key = world_.point_of(graph_.rules().keys[*left]);
            leave_behind(key);
            return " without " + key.name;
        }
        if (!trap_.goals.empty()) leave_behind(quest_.goals[trap_.goals.front()].points.front());
        if (!lockout || lockout->reason == Lockout::Reason::switched) return "";
        if (lockout->reason == Lockout::Reason::never) {
            never_opens_ = lockout->chain.back();
            return "";
        }
        const bool lacks_small_key = graph_.rules().locks[lockout->chain.front().lock].spends;
        return fmt::format(" {} {}, and", lacks_small_key ? "has no key left for" : "cannot open",
                           lock_text(graph_, lockout->chain.front().lock));
    }

    /// Adds why the way out never opens, and doubts the trap if something in it is not followed.
    void tell_story() {
        if (never_opens_) {
            const Unmet unmet = CauseFinder(at_first_).unmet_of(graph_.rules().keys[never_opens_->key].name);
            flaw_.finding.message += "; " + lock_text(graph_, never_opens_->lock);
            add_unmet(flaw_, graph_, unmet, " needs ");
            flaw_.causes.clear();
        }
        for (const NodeId node : trap_.ground)
            doubt_by_map(flaw_, world_.map(graph_.map_of(node)));
    }

    std::string losses() {
        Severity severity = Severity::warning;
        std::vector<std::string> names;
        for (const std::size_t index : trap_.goals) {
            const Quest::Goal& goal = quest_.goals[index];
            severity = std::max(severity, goal.severity);
            names.push_back(goal.is_end ? text_of(goal.points) : goal_text(world_, goal.points.front()));
        }
        std::set<std::string> seen;
        std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
        flaw_.finding.severity = severity;
        flaw_.finding.details.push_back({"goals", names});
        return " can never reach " + listed(names);
    }

    std::string confinement() {
        std::vector<std::string> maps;
        std::vector<std::string> titles;
        for (const NodeId node : trap_.ground) {
            const std::size_t map = graph_.map_of(node);
            if (maps.empty() || maps.back() != world_.map(map).name) {
                maps.push_back(world_.map(map).name);
                titles.push_back(text_of(world_.map(map)));
            }
            if (map == leg_.map)
                flaw_.finding.area =
                    hull(flaw_.finding.area, map_.lattice.pixels_in(graph_.extent_of_node(node).bounds));
        }
        const std::int64_t positions = positions_in(quest_, trap_);
        const bool has_tiles = world_.map(graph_.map_of(trap_.ground.front())).lattice.has_tiles();
        flaw_.finding.details.push_back(
            {"positions", static_cast<int>(std::min<std::int64_t>(positions, INT_MAX))});
        flaw_.finding.details.push_back({"maps", maps});
        if (positions == 0) return " can never move again";
        const std::string ground =
            counted(static_cast<std::size_t>(positions), has_tiles ? "cell" : "position") + " of " +
            listed(titles);
        const bool is_there =
            std::count(maps.begin(), maps.end(), world_.map(graph_.map_of(last_.to)).name) > 0;
        return is_there ? " can never again leave " + ground
                        : " is led on to " + ground + ", and can never leave";
    }

    /// He may be stuck only because of a fault that the rule `link` tells of.
    void find_broken_ways_out() {
        if (last_.link != no_id && graph_.region_of(last_.to) == no_region &&
            trap_.ground == std::vector{last_.to})
            flaw_.may_come_of.push_back({CauseId::Kind::landing, last_.link});
        for (std::size_t i = 0; i < trap_.ground.size(); ++i) {
            const std::size_t map = graph_.map_of(trap_.ground[i]);
            if (i > 0 && map == graph_.map_of(trap_.ground[i - 1])) continue;
            for (const std::size_t link : world_.map(map).links_out) {
                const bool is_broken = world_.links()[link].fault != LinkFault::none;
                if (stuck_.comes_to(link) ? is_broken : last_.link != no_id && map != leg_.map)
                    flaw_.may_come_of.push_back(cause_id_of(graph_, link));
            }
        }
    }

    const Quest& quest_;
    const Trap& trap_;
    const Reach& at_first_;
    const WorldGraph& graph_;
    const World& world_;
    const Move& last_;
    Walkthrough play_;
    const Walkthrough::Leg& leg_;  ///< The one that ends at the point of no return.
    const WorldMap& map_;
    Reach stuck_;
    Flaw flaw_;
    std::optional<Lockout::Need> never_opens_;
};

/// Where no finish is stated, the largest trap may be the ending.
const Trap* dead_end_of(const Quest& quest) {
    if (!quest.goals.empty() || quest.finish.is_in_story || quest.traps.found.empty()) return nullptr;
    return &*std::max_element(
        quest.traps.found.begin(), quest.traps.found.end(),
        [&](const Trap& a, const Trap& b) { return positions_in(quest, a) < positions_in(quest, b); });
}

/// Cells of one ledge that lose the same goals are one mistake, though each is a trap of its own.
void join_ledges(Flaws& flaws, const World& world) {
    using Cell = std::tuple<std::size_t, int, int, std::vector<std::string>>;
    std::map<Cell, Flaw*> ledges;
    for (Flaw& flaw : flaws) {
        if (flaw.finding.detail<std::string>("kind") != "ledge") continue;
        const Bit bit = world.map(flaw.map).lattice.bit_at(flaw.finding.at);
        const auto goals = flaw.finding.detail<std::vector<std::string>>("goals");
        ledges.emplace(Cell{flaw.map, bit.y, bit.x, goals.value_or(std::vector<std::string>())}, &flaw);
    }
    for (const auto& [cell, flaw] : ledges) {
        const auto& [map, y, x, goals] = cell;
        auto before = ledges.find({map, y, x - 1, goals});
        if (before == ledges.end()) before = ledges.find({map, y - 1, x, goals});
        flaw->causes = before != ledges.end() ? before->second->causes
                                              : std::vector<CauseId>{{CauseId::Kind::ledge, map, "", x, y}};
    }
}

/// Several starts may lead into one trap, which is one finding.
Flaws traps_of(Checker& checker, bool dead_ends) {
    std::set<std::tuple<const MoveGraph*, std::vector<NodeId>, std::vector<LockId>, std::vector<LockId>,
                        std::string>>
        told;
    Flaws flaws;
    for (const bool is_dead_end : {true, false}) {
        for (const Quest& quest : checker.quests()) {
            if (quest.traps.found.empty()) continue;
            const Trap* dead_end = dead_end_of(quest);
            const Reach at_first = checker.reach(*quest.moves, {{quest.start}, true});
            for (const Trap& trap : quest.traps.found) {
                if ((&trap == dead_end) != is_dead_end) continue;
                const std::string goal =
                    trap.goals.empty()
                        ? ""
                        : goal_text(checker.world(), quest.goals[trap.goals.front()].points.front());
                if (told.emplace(quest.moves, trap.ground, trap.spent_on, trap.shut, goal).second &&
                    is_dead_end == dead_ends)
                    flaws.push_back(TrapStory(quest, trap, at_first).tell());
            }
        }
    }
    join_ledges(flaws, checker.world());
    return flaws;
}

Flaws check_traps(Checker& checker, std::span<const Entry> /*settings*/) {
    return traps_of(checker, false);
}

Flaws check_dead_end(Checker& checker, std::span<const Entry> /*settings*/) {
    return traps_of(checker, true);
}

bool may_get_stuck(const World& world) {
    return world.is_playable() &&
           (!world.source().start.empty() || !world.map(0).end.empty() || has_one_way_moves(world));
}

}  // namespace

Detail trace_detail(const World& world, const Walkthrough& play) {
    StringOutput text;
    JsonWriter json(text);
    write_trace(json, world, play);
    return {"trace", RawJson{text.take()}};
}

extern const RuleKind trap_rule{"trap", OnTheGame{check_traps, may_get_stuck}, Severity::error, "",
                                "After some play, the game can no longer be finished."};
extern const RuleKind dead_end_rule{"dead_end", OnTheGame{check_dead_end, may_get_stuck}, Severity::error, "",
                                    "The game states no finish, and has a part that can never be left."};

}  // namespace walkbake::check
