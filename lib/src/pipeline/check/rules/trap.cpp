// `trap` and `dead_end`: ground that can be reached but never left.
#include "../rule.hpp"
#include "../shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

using Part = std::vector<WayNode>;

/// The parts of the game within which one can go anywhere, as their regions.
struct Parts {
    std::vector<Part> ends;  ///< Those from which no other ground can be reached.
    std::vector<Part> others;
};

Parts parts_of(const Journey& game) {
    const auto is_region = [&](WayNode node) { return game.graph.region_of(node) != no_region; };
    std::vector<bool> leads_to_region(game.ways.size());
    Parts parts;
    for (Part& part : game.ways.strong_parts(game.play)) {
        // The parts that it leads to have been marked, and it has not.
        const bool can_be_left = std::any_of(part.begin(), part.end(), [&](WayNode node) {
            const auto after = game.ways.after(node);
            return std::any_of(after.begin(), after.end(),
                               [&](WayNode next) { return leads_to_region[next]; });
        });
        const bool has_region = std::any_of(part.begin(), part.end(), is_region);
        for (const WayNode node : part)
            leads_to_region[node] = can_be_left || has_region;
        std::erase_if(part, [&](WayNode node) { return !is_region(node); });
        std::sort(part.begin(), part.end());
        if (has_region) (can_be_left ? parts.others : parts.ends).push_back(std::move(part));
    }
    std::sort(parts.ends.begin(), parts.ends.end());
    return parts;
}

/// By node, whether a rule's goal is reached there.
std::vector<bool> nodes_with_goals(const Checker& checker, const Journey& game) {
    std::vector<bool> has_goal(game.ways.size());
    for (const auto& [rule, home] : checker.entries()) {
        if (rule.name.text != "reachable") continue;
        for (const WorldPoint& goal : checker.sites_of(rule.to, home)) {
            const Zone aim = game.world().map(goal.map).zone_of(goal, {rule.near.value_or(0), rule.units});
            for (const WayNode node : game.graph.nodes_at(goal.map, aim))
                has_goal[node] = true;
        }
    }
    return has_goal;
}

class Traps {
public:
    explicit Traps(const Journey& game) : game_(game), world_(game.world()) {}

    [[nodiscard]] const Extent& extent_of_node(WayNode node) {
        const std::size_t map = game_.graph.map_of(node);
        if (!extents_.contains(map)) extents_[map] = extents_of(game_.graph.regions_of(map));
        return extents_[map][game_.graph.region_of(node)];
    }

    [[nodiscard]] std::int64_t positions_in(const Part& part) {
        std::int64_t positions = 0;
        for (const WayNode node : part)
            positions += extent_of_node(node).pixels;
        return positions;
    }

    /// Of equals, the first. `parts` is not empty.
    [[nodiscard]] const Part& largest_of(const std::vector<Part>& parts) {
        std::vector<std::int64_t> sizes;
        for (const Part& part : parts)
            sizes.push_back(positions_in(part));
        return parts[std::max_element(sizes.begin(), sizes.end()) - sizes.begin()];
    }

    [[nodiscard]] Found describe(const Part& part) {
        const auto [node, way_in] = entrance_of(part);
        const std::size_t index = game_.graph.map_of(node);
        const WorldMap& map = world_.map(index);
        const WorldLink* link = way_in ? &world_.links()[*way_in] : nullptr;
        const bool lands_here = link != nullptr && link->to_map == index;
        const Point at = lands_here ? *link->landing : map.pixel_of(extent_of_node(node).inside);

        std::vector<std::string> maps;
        Rect bits;
        for (const WayNode each : part) {
            const std::string& name = world_.map(game_.graph.map_of(each)).name;
            if (maps.empty() || maps.back() != name) maps.push_back(name);
            if (name == map.name) bits = hull(bits, extent_of_node(each).bounds);
        }
        const std::int64_t positions = positions_in(part);
        std::string message = fmt::format(
            "{} can get to {}{}, but never away again; it is shut in {} of {}", text_of(map, game_.body),
            map.text_of(at),
            link != nullptr ? " by " + text_of(*link) + " of " + world_.map(link->map).name : "",
            counted(static_cast<std::size_t>(positions), map.lattice.has_tiles() ? "cell" : "position"),
            listed(maps));
        Found found = found_at(map, index, game_.body, at, std::move(message));
        if (link != nullptr) found.finding.place = link->place;
        found.finding.area = hull(found.finding.area, map.lattice.pixels_in(bits));
        found.finding.details = {{"positions", static_cast<int>(std::min<std::int64_t>(positions, INT_MAX))},
                                 {"maps", std::move(maps)}};
        return found;
    }

private:
    /// A region of `part` that one comes into from outside, and the link by which, if it is by one.
    [[nodiscard]] std::pair<WayNode, std::optional<std::size_t>> entrance_of(const Part& part) const {
        const auto is_outside = [&](WayNode node) {
            return game_.play.reached[node] && !std::binary_search(part.begin(), part.end(), node);
        };
        for (const WayNode node : part) {
            for (const WayNode before : game_.ways.before(node)) {
                const auto link = game_.graph.link_of(before);
                const auto sources = link ? game_.graph.departures(*link) : std::vector{before};
                const bool is_from_afar =
                    link && sources.empty() && game_.graph.map_of(before) != game_.graph.map_of(node);
                if (game_.play.reached[before] &&
                    (is_from_afar || std::any_of(sources.begin(), sources.end(), is_outside)))
                    return {node, link};
            }
        }
        return {part.front(), std::nullopt};
    }

    const Journey& game_;
    const World& world_;
    std::map<std::size_t, std::vector<Extent>> extents_;  ///< By map and region.
};

bool holds_goal(const Part& part, const std::vector<bool>& has_goal) {
    return std::any_of(part.begin(), part.end(), [&](WayNode node) { return has_goal[node]; });
}

/// Every play ends somewhere, so the largest end is left to `dead_end`.
Findings check_traps(const Checker& checker, const Journey& game, std::span<const Entry> /*settings*/) {
    const std::vector<Part> ends = parts_of(game).ends;
    if (ends.size() < 2) return {};
    Traps traps(game);
    const Part& largest = traps.largest_of(ends);
    const std::vector<bool> has_goal = nodes_with_goals(checker, game);
    Findings findings;
    for (const Part& end : ends)
        if (&end != &largest && !holds_goal(end, has_goal)) findings.push_back(traps.describe(end));
    return findings;
}

/// A game's only pit is also its largest end. It shows itself by being small beside what comes before it.
Findings check_dead_end(const Checker& checker, const Journey& game, std::span<const Entry> /*settings*/) {
    constexpr int much_smaller = 4;
    const Parts parts = parts_of(game);
    if (parts.others.empty()) return {};
    Traps traps(game);
    const Part& largest = traps.largest_of(parts.ends);
    const bool is_small =
        much_smaller * traps.positions_in(largest) <= traps.positions_in(traps.largest_of(parts.others));
    if (!is_small || holds_goal(largest, nodes_with_goals(checker, game))) return {};
    Found found = traps.describe(largest);
    found.finding.message += "; if the game ends there, make that a goal of \"reachable\"";
    return {std::move(found)};
}

bool may_be_one_way(const World& world) {
    return world.has_every_map() &&
           (!world.source().is_lone || !world.links().empty() || world.map(0).lattice.has_tiles());
}

}  // namespace

extern const RuleKind trap_rule{"trap", OnTheGame{check_traps, may_be_one_way}, Severity::warning, "",
                                "Ground can be reached, but never left."};
extern const RuleKind dead_end_rule{"dead_end", OnTheGame{check_dead_end, may_be_one_way}, Severity::warning,
                                    "",
                                    "The largest place that can never be left is small, and holds no goal."};

}  // namespace walkbake::check
