#include "watch.hpp"

#include "../rule.hpp"

namespace walkbake::check {

Watch::Watch(const Checker& checker)
    : world_(checker.world()), is_selective_(!world_.source().start.empty() || !world_.links().empty()),
      zones_(world_.maps().size()) {
    add([this] { return world_.starts(); });
    add([&checker] { return checker.ends(); }, {}, true);
    for (const Entry& entry : checker.entries())
        add_rule(checker, entry);
    add([this] {
        std::vector<WorldPoint> keys;
        for (const PlayRules::Key& key : world_.play().rules().keys)
            if (key.map) keys.push_back(world_.point_of(key));
        return keys;
    });
    add_links();
}

void Watch::add(const std::function<std::vector<WorldPoint>()>& find, Range near, bool are_goals) {
    try {
        for (const WorldPoint& point : find()) {
            if (used_.insert(key_of(point)).second || near.amount > 0)
                zones_[point.map].push_back(world_.map(point.map).zone_of(point, near));
            if (are_goals) goals_.insert(key_of(point));
        }
    } catch (const Error&) {
        return;  // The check reports a bad name.
    }
}

void Watch::add_rule(const Checker& checker, const Entry& entry) {
    const Rule& rule = entry.rule;
    const RuleKind* kind = find_kind(rule.name.text);
    if (kind == nullptr || !std::holds_alternative<WhenStated>(kind->runs)) return;
    is_selective_ = true;
    if (kind->name == "fits") return add([&] { return checker.points_of(rule.at, entry.home); });
    add([&] { return checker.starts_of(rule, entry.home).points; });
    add([&] { return checker.namesakes_of(rule.without, entry.home); });
    if (kind->name == "contained") return;
    add([&] { return checker.goals_of(rule, entry.home); }, {rule.near.value_or(0), rule.units},
        kind->name == "reachable");
}

void Watch::add_links() {
    std::set<std::tuple<std::size_t, int, int>> ends;
    for (const WorldLink& link : world_.links()) {
        if (!link.anywhere) zones_[link.map].push_back(link.zone);
        if (link.from) ends.emplace(link.map, link.at.x, link.at.y);
        if (link.landing && ends.emplace(*link.to_map, link.landing->x, link.landing->y).second)
            zones_[*link.to_map].push_back(goal_zone(world_.map(*link.to_map).lattice, *link.landing, {}));
    }
    for (const WorldMap& map : world_.maps())
        for (const WorldPoint& point : map.points)
            if (ends.contains({point.map, point.at.x, point.at.y})) used_.insert(key_of(point));
}

}  // namespace walkbake::check
