#pragma once

#include "../checker.hpp"

#include <set>

namespace walkbake::check {

/// The places that a world's start, rules, keys and links use. The rest of its points are only scenery, such
/// as monsters and signs, which a team adds and deletes all day.
class Watch {
public:
    explicit Watch(const Checker& checker);

    /// False if the world has no start, rule or link, so that any point may matter.
    [[nodiscard]] bool is_selective() const { return is_selective_; }
    [[nodiscard]] bool uses(const WorldPoint& point) const { return used_.contains(key_of(point)); }
    /// Whether a `reachable` rule or the `end` names it.
    [[nodiscard]] bool has_goal(const WorldPoint& point) const { return goals_.contains(key_of(point)); }
    /// Where in `map` a body is at one of those places, or at a link.
    [[nodiscard]] const std::vector<Zone>& zones(std::size_t map) const { return zones_[map]; }

private:
    using Key = std::tuple<std::size_t, int, int, std::string>;

    static Key key_of(const WorldPoint& point) { return {point.map, point.at.x, point.at.y, point.name}; }
    void add(const std::function<std::vector<WorldPoint>()>& find, Range near = {}, bool are_goals = false);
    void add_rule(const Checker& checker, const Entry& entry);
    void add_links();

    const World& world_;
    bool is_selective_;
    std::set<Key> used_;
    std::set<Key> goals_;
    std::vector<std::vector<Zone>> zones_;
};

}  // namespace walkbake::check
