#include "../checker.hpp"
#include "../crossing.hpp"
#include "../shapes.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/path/search.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake::check {
namespace {

/// One body's attempt to get from one start to the goals of a rule.
struct Journey {
    Checker& checker;
    const Rule& rule;
    const NamedBody& body;
    Body shape;  ///< With the margin.
    NamedPoint start;
    Reach reach;

    [[nodiscard]] Blockage blockage(Gates gates, Point goal) const {
        return measure_blockage(checker.terrain(), gates, body.body, start.at, goal, rule.margin.value_or(0));
    }

    [[nodiscard]] Finding& add(const NamedPoint& goal, Point at, std::string message) const {
        Finding& finding = checker.add(rule, body, at, std::move(message));
        finding.subject = fmt::format("{} to {}", start.name, goal.name);
        finding.details = {{"from", start.name}, {"to", goal.name}};
        if (rule.margin.value_or(0) > 0) {
            finding.subject += " with a margin";
            finding.details.push_back({"margin", *rule.margin});
        }
        return finding;
    }
};

/// A shut gate that is in the way.
struct Barrier {
    const Lock* lock = nullptr;
    const NamedPoint* key = nullptr;  ///< The first of its keys that the body does not reach.
    std::optional<Point> key_spot;    ///< Where the body would reach that from, if anywhere.
    Point position;                   ///< Of a body in the gate.
};

/// The first shut gate on the way to `goal`, if the body would get there with all gates open.
std::optional<Barrier> first_barrier(const Journey& journey, Point goal) {
    Terrain& terrain = journey.checker.terrain();
    const auto open = terrain.space(journey.shape);
    if (!open->joins(journey.start.at, goal)) return std::nullopt;
    const auto stretches = cheapest_crossing(open->free.open, *journey.reach.space, journey.start.at, goal);
    const Stretch& stretch = stretches.front();
    for (const std::size_t index : journey.reach.shut) {
        const Lock& lock = terrain.locks()[index];
        Bitmap touched = journey.shape.mask().solid;
        const Rect box = journey.shape.box_at(stretch.front()).moved(Point{} - lock.area.at);
        blend(touched, cropped(lock.area.mask.solid, box), {}, Blend::intersect);
        if (!any_set(touched, touched.rect())) continue;
        const auto key = std::find_if(lock.keys.begin(), lock.keys.end(), [&](const NamedPoint& each) {
            return !terrain.has_key(journey.reach, each.at);
        });
        const auto spot = terrain.key_spot(*open, open->regions.at(journey.start.at), key->at);
        return Barrier{&lock, &*key, spot ? spot : terrain.key_spot(*open, std::nullopt, key->at),
                       stretch[stretch.size() / 2]};
    }
    return std::nullopt;
}

/// Why gates stay shut: each needs a key, which is behind the next.
struct Lockout {
    std::string text;
    Barrier last;
    std::string reason = {};  ///< `own_door` or `circle`, if the chain closes.
};

Lockout follow_keys(const Journey& journey, const Barrier& first) {
    Lockout lockout{fmt::format("the gate {} needs {}", quote(first.lock->name), first.key->name), first};
    std::vector<const Lock*> seen{first.lock};
    while (const auto next = first_barrier(journey, lockout.last.key_spot.value_or(lockout.last.key->at))) {
        if (next->lock == lockout.last.lock) {
            lockout.text += ", which is behind its own door";
            lockout.reason = "own_door";
            break;
        }
        lockout.text += ", which is behind the gate " + quote(next->lock->name);
        if (std::find(seen.begin(), seen.end(), next->lock) != seen.end()) {
            lockout.reason = "circle";
            lockout.text += ", so they lock each other";
            break;
        }
        lockout.text += ", which needs " + next->key->name;
        lockout.last = *next;
        seen.push_back(next->lock);
    }
    return lockout;
}

void report_lockout(const Journey& journey, const NamedPoint& goal, const Barrier& first) {
    Lockout lockout = follow_keys(journey, first);
    const NamedPoint& key = *lockout.last.key;
    Blockage blockage = journey.blockage(Gates::played, goal.at);
    std::string& text = lockout.text;
    if (!lockout.last.key_spot) {
        lockout.reason = "cannot_stand";
        text += ", where it cannot stand; for a key on a wall, give the rule \"within\"";
    } else if (lockout.reason.empty()) {
        lockout.reason = "cut_off";
        text += ", which is cut off";
        if (!blockage.short_by) text += ": " + text_of(journey.blockage(Gates::open, *lockout.last.key_spot));
    }
    if (blockage.short_by) {
        text += "; " + text_of(blockage);
    } else {
        // The thinnest wall may be anywhere, and is not what is wrong.
        const Patch& gate = lockout.last.lock->area;
        blockage.at =
            gate.at + nearest_set(gate.mask.solid, lockout.last.position - gate.at).value_or(Point{});
    }
    Finding& finding = journey.add(
        goal, blockage.at,
        fmt::format("{} cannot reach {}: {}", text_of(journey.rule, journey.body), goal.name, text));
    show_blockage(finding, blockage, journey.shape);
    finding.details.push_back({"gate", lockout.last.lock->name});
    finding.details.push_back({"key", key.name});
    finding.details.push_back({"key_at", key.at});
    finding.details.push_back({"reason", lockout.reason});
    if (!blockage.short_by) finding.area = hull(lockout.last.lock->area.rect(), {key.at.x, key.at.y, 1, 1});
}

void report_blocked(const Journey& journey, const NamedPoint& goal) {
    if (const auto barrier = first_barrier(journey, goal.at)) return report_lockout(journey, goal, *barrier);
    const Blockage blockage = journey.blockage(Gates::played, goal.at);
    Finding& finding = journey.add(goal, blockage.at,
                                   fmt::format("{} cannot reach {}: {}", text_of(journey.rule, journey.body),
                                               goal.name, text_of(blockage)));
    show_blockage(finding, blockage, journey.shape);
}

void check_lengths(const Journey& journey, const std::vector<NamedPoint>& goals, double max_length) {
    const PixelSearch search(journey.reach.space->free);
    SearchScratch scratch;
    for (const NamedPoint& goal : goals) {
        auto path = search.find(journey.start.at, goal.at, scratch);
        if (!path || path->length <= max_length) continue;
        Finding& finding = journey.add(goal, goal.at,
                                       fmt::format("{} needs {} px to reach {}, but may take at most {}",
                                                   text_of(journey.rule, journey.body),
                                                   std::ceil(path->length * 10) / 10, goal.name, max_length));
        finding.subject += " in time";
        finding.details.push_back({"length", path->length});
        finding.details.push_back({"max_length", max_length});
        finding.route = std::move(path->waypoints);
        show_body(finding, journey.shape, goal.at);
        for (const Point turn : finding.route)
            finding.area = hull(finding.area, {turn.x, turn.y, 1, 1});
    }
}

}  // namespace

void check_reachable(Checker& checker, const Rule& rule, const NamedBody& body) {
    Journey journey{checker, rule, body, with_margin(rule, body), checker.start_of(rule), {}};
    const std::vector<NamedPoint> goals = checker.goals_of(rule);
    checker.warn_unless_any(goals, rule);
    journey.reach = checker.play(rule, journey.shape, journey.start.at);
    const bool can_start = require_fit(checker, rule, body, journey.start, journey.reach.shut);
    for (const NamedPoint& goal : goals)
        if (require_fit(checker, rule, body, goal) && can_start && !journey.reach.holds(goal.at))
            report_blocked(journey, goal);
    if (rule.max_length && can_start) check_lengths(journey, goals, *rule.max_length);
}

}  // namespace walkbake::check
