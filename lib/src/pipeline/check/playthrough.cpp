#include "checker.hpp"
#include "shapes.hpp"

#include <walkbake/check/playthrough.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

namespace walkbake::check {
namespace {

/// The bit closest to `target` that `journey` gets to in `map`.
std::optional<Point> closest_held(const Journey& journey, std::size_t map, Point target) {
    const Regions& regions = journey.graph.regions_of(map);
    std::optional<Point> closest;
    double least = std::numeric_limits<double>::infinity();
    for (int y = 0; y < regions.height(); ++y) {
        for (const Regions::Run& run : regions.row(y)) {
            if (!journey.play.reached[journey.graph.node_of(map, run.region)]) continue;
            const Point bit{std::clamp<int>(target.x, run.begin, run.end - 1), y};
            const double away = std::hypot(bit.x - target.x, bit.y - target.y);
            if (away >= least) continue;
            least = away;
            closest = bit;
        }
    }
    return closest;
}

/// The pixel where `route` first comes within `reach` of `target`, if it does.
std::optional<Point> first_within(std::span<const Point> route, Point target, double reach) {
    for (std::size_t i = 1; i < route.size(); ++i) {
        const Point leg = route[i] - route[i - 1];
        const int steps = std::max({std::abs(leg.x), std::abs(leg.y), 1});
        for (int step = 0; step <= steps; ++step) {
            const double part = static_cast<double>(step) / steps;
            const Point at =
                route[i - 1] + Point{static_cast<int>(leg.x * part), static_cast<int>(leg.y * part)};
            if (std::hypot(at.x - target.x, at.y - target.y) <= reach) return at;
        }
    }
    return std::nullopt;
}

/// Where to stand to try `finding`. Both sides of a leak are reached, so only its route tells which is which.
Point stand_for(const Finding& finding, const WorldMap& map) {
    const Point spot = finding.figure ? finding.figure_at : finding.at;
    const Point target = finding.detail<Point>("blocked_at").value_or(spot);
    const int reach = longer_side(finding.figure ? finding.figure->size() : map.cell_size);
    return first_within(finding.route, target, reach).value_or(target);
}

class Guide {
public:
    Guide(const World& world, const Rules& more) : checker_(world, entries_of(world, more)) {}

    Playthrough play(std::span<const CheckResult> results) {
        const World& world = checker_.world();
        const Journey game = checker_.whole_game(*checker_.bodies_of({}, std::nullopt).front());
        played_.key_range = game.key_range;
        for (const Lock& lock : game.graph.locks()) {
            Playthrough::Keys& keys =
                lock.link ? played_.links[*lock.link] : played_.gates[{lock.map, lock.gate.value_or(0)}];
            for (const WorldPoint& key : lock.keys)
                keys.push_back(index_of(key));
        }
        played_.approaches.resize(world.maps().size());
        for (std::size_t map = 0; map < world.maps().size(); ++map)
            for (const Finding& finding : results[map].findings)
                played_.approaches[map].push_back(approach(map, finding, game));
        return std::move(played_);
    }

private:
    std::size_t index_of(const WorldPoint& key) {
        const auto [known, is_new] =
            indices_.try_emplace({key.map, key.at.x, key.at.y, key.name}, played_.keys.size());
        if (is_new) played_.keys.push_back(key);
        return known->second;
    }

    /// That of the first rule which starts from the finding's `from` with its body.
    std::optional<Journey> journey_of_rule(const Finding& finding, const std::string& from, int margin) {
        for (const auto& [written, home] : checker_.entries()) {
            if (written.from.empty() && checker_.world().source().is_lone) continue;
            if (text_of(checker_.outset_of(written, home)) != from) continue;
            Rule rule = written;
            rule.margin = margin;
            for (const NamedBody* body : checker_.bodies_of(rule, home))
                if (body->name == finding.body) return checker_.journey({rule, home, *body});
        }
        return std::nullopt;
    }

    const Journey& journey_to(const Finding& finding, const Journey& game) {
        const auto from = finding.detail<std::string>("from");
        if (!from) return game;
        const int margin = finding.detail<int>("margin").value_or(0);
        const std::tuple key(*from, finding.body, margin);
        auto known = journeys_.find(key);
        if (known == journeys_.end())
            known = journeys_.emplace(key, journey_of_rule(finding, *from, margin)).first;
        return known->second ? *known->second : game;
    }

    Playthrough::Approach approach(std::size_t map, const Finding& finding, const Journey& game) {
        const Journey& journey = journey_to(finding, game);
        Playthrough::Approach way;
        const std::vector<Lock>& locks = journey.graph.locks();
        for (std::size_t lock = 0; lock < locks.size(); ++lock)
            for (std::size_t key = 0; key < locks[lock].keys.size(); ++key)
                if (journey.play.holds_any(journey.ways.keys_of(static_cast<LockId>(lock))[key]))
                    way.keys.push_back(index_of(locks[lock].keys[key]));
        std::sort(way.keys.begin(), way.keys.end());
        way.keys.erase(std::unique(way.keys.begin(), way.keys.end()), way.keys.end());

        const bool is_sealed = finding.detail<Point>("blocked_at").has_value();
        if (!is_sealed && !finding.detail<std::string>("from") && !finding.detail<std::string>("key"))
            return way;
        const WorldMap& info = checker_.world().map(map);
        const Point target = info.bit_at(stand_for(finding, info));
        auto bit = closest_held(journey, map, target);
        if (!bit && is_sealed) bit = closest_held(journey.from_every_landing(), map, target);
        if (bit) way.at = info.pixel_of(*bit);
        return way;
    }

    Checker checker_;
    Playthrough played_;
    std::map<std::tuple<std::size_t, int, int, std::string>, std::size_t> indices_;
    std::map<std::tuple<std::string, std::string, int>, std::optional<Journey>> journeys_;
};

}  // namespace
}  // namespace walkbake::check

walkbake::Playthrough walkbake::play_through(const World& world, std::span<const CheckResult> results,
                                             const Rules& more) {
    try {
        return check::Guide(world, more).play(results);
    } catch (const Error&) {
        Playthrough none;
        for (const CheckResult& result : results)
            none.approaches.emplace_back(result.findings.size());
        return none;
    }
}
