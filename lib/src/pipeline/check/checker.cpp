#include "checker.hpp"

#include "shapes.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

using PointKey = std::tuple<std::size_t, int, int, std::string>;

PointKey key_of(const WorldPoint& point) {
    return {point.map, point.at.x, point.at.y, point.name};
}

/// Takes the places in maps that are left out off the rule. False if it then has nothing to say.
bool keep_playable_part(const World& world, Entry& entry) {
    const auto is_left_out = [&](const Mention& place) { return world.is_left_out(place, entry.home); };
    Rule& rule = entry.rule;
    for (std::vector<Mention>* places : {&rule.from, &rule.to, &rule.at})
        if (std::erase_if(*places, is_left_out) > 0 && places->empty()) return false;
    return std::none_of(rule.without.begin(), rule.without.end(), is_left_out);
}

}  // namespace

Checker::Checker(const World& world, const CheckOptions& options)
    : views_(world), is_diff_(options.is_diff),
      earlier_(options.earlier), landmarks_{std::vector<Landmarks::OfMap>(world.maps().size())},
      footholds_(world.maps().size()) {
    const auto add = [&](Entry entry) {
        if (keep_playable_part(world, entry)) entries_.push_back(std::move(entry));
    };
    for (const Rule& rule : world.source().rules)
        add({rule, std::nullopt});
    for (std::size_t map = 0; map < world.maps().size(); ++map)
        for (const Rule& rule : world.map(map).rules)
            add({rule, map});
    for (const Rule& rule : options.rules)
        add({rule, world.source().start.empty() ? std::optional<std::size_t>(0) : std::nullopt});
    find_landmarks();
}

void Checker::find_landmarks() {
    std::set<std::tuple<std::size_t, int, int>> seen;
    const auto note = [&](std::size_t map, Point pixel) {
        if (seen.emplace(map, pixel.x, pixel.y).second) footholds_[map].push_back(pixel);
    };
    const auto found_by = [](const auto& find) {
        try {
            return find();
        } catch (const Error&) {
            return std::vector<WorldPoint>();  // The rule itself reports a bad name.
        }
    };
    const auto named = [&](std::span<const Mention> mentions, std::optional<std::size_t> home) {
        std::vector<WorldPoint> points;
        for (const Mention& mention : mentions)
            for (WorldPoint& point : found_by([&] { return world().find_points(mention, home); }))
                points.push_back(std::move(point));
        for (const WorldPoint& point : points)
            note(point.map, point.at);
        return points;
    };
    const auto add_starts = [&](const std::vector<WorldPoint>& starts) {
        for (const WorldPoint& start : starts)
            landmarks_.maps[start.map].starts.push_back(start.at);
    };
    std::set<std::tuple<PointKey, double, PointUnits>> goals;
    const auto add_goals = [&](const std::vector<WorldPoint>& points, Range near) {
        for (const WorldPoint& goal : points)
            if (goals.emplace(key_of(goal), near.amount, near.units).second)
                landmarks_.maps[goal.map].goals.push_back(world().map(goal.map).zone_of(goal, near));
    };

    // Starts come first, so that a warning is told from where the player is.
    add_starts(named(world().source().start, std::nullopt));
    for (const Entry& entry : entries_)
        add_starts(named(entry.rule.from, entry.home));
    for (const WorldLink& link : world().links())
        if (link.landing) note(*link.to_map, *link.landing);
    for (std::size_t map = 0; map < world().maps().size(); ++map)
        for (const Point entrance : world().map(map).entrances)
            landmarks_.maps[map].starts.push_back(entrance);
    for (const WorldMap& map : world().maps())
        for (const WorldPoint& point : map.points)
            note(point.map, point.at);
    add_goals(found_by([this] { return ends(); }), {});
    for (const Entry& entry : entries_) {
        const Rule& rule = entry.rule;
        named(rule.to, entry.home);
        named(rule.at, entry.home);
        if (rule.name.text == "reachable" || rule.name.text == "unreachable")
            add_goals(found_by([&] { return goals_of(rule, entry.home); }),
                      {rule.near.value_or(0), rule.units});
        for (const WorldPoint& key : found_by([&] { return namesakes_of(rule.without, entry.home); }))
            landmarks_.maps[key.map].shunned.push_back(key_zone_of(world(), rule, key));
    }
}

std::vector<bool> Checker::regions_in_play(std::size_t map, const Space& space) const {
    std::vector<bool> in_play(space.regions.count + 1);
    for (const Point foothold : footholds_[map])
        in_play[space.regions.at(foothold)] = true;
    in_play[no_region] = false;
    return in_play;
}

std::vector<const NamedBody*> Checker::bodies_of(const Rule& rule, std::optional<std::size_t> home) {
    const auto& maps = world().maps();
    // A Godot scene without a player, such as a menu, has no body of its own.
    auto readable =
        std::find_if(maps.begin(), maps.end(), [](const WorldMap& map) { return map.body.has_value(); });
    if (readable == maps.end())
        readable = std::find_if(maps.begin(), maps.end(), [](const WorldMap& map) { return !map.error; });
    const std::size_t map = home.value_or(readable == maps.end() ? 0 : readable - maps.begin());
    const std::shared_ptr<const Level> level = views_.of(map)->level;
    std::vector<const NamedBody*> bodies;
    for (const Mention& mention : rule.bodies) {
        if (mention.text == "*") {
            bodies = level->bodies();
            break;
        }
        bodies.push_back(&level->body(mention.text, mention.place));
    }
    if (bodies.empty()) bodies.push_back(&level->default_body());
    for (const NamedBody*& body : bodies) {
        const auto known = std::find(bodies_.begin(), bodies_.end(), *body);
        body = known == bodies_.end() ? &bodies_.emplace_back(*body) : &*known;
    }
    return bodies;
}

std::vector<WorldPoint> Checker::points_of(std::span<const Mention> mentions,
                                           std::optional<std::size_t> home) const {
    if (mentions.empty()) return world().find_points({"*"}, home);
    std::vector<WorldPoint> points;
    std::set<PointKey> earlier;
    for (const Mention& mention : mentions) {
        const std::size_t first = points.size();
        for (WorldPoint& point : world().find_points(mention, home))
            if (!earlier.contains(key_of(point))) points.push_back(std::move(point));
        for (std::size_t i = first; i < points.size(); ++i)
            earlier.insert(key_of(points[i]));
    }
    return points;
}

std::vector<WorldPoint> Checker::namesakes_of(std::span<const Mention> mentions,
                                              std::optional<std::size_t> home) const {
    std::vector<WorldPoint> points;
    for (const Mention& mention : mentions) {
        if (world().is_left_out(mention, home)) continue;
        const std::vector<WorldPoint> more = world().find_namesakes(mention, home);
        points.insert(points.end(), more.begin(), more.end());
    }
    return points;
}

Starts Checker::starts_of(const Rule& rule, std::optional<std::size_t> home) const {
    if (rule.from.empty() && !world().source().start.empty()) return {world().starts(), true};
    if (rule.from.empty())
        throw Error(rule.name.place, fmt::format("the rule {} has no \"from\"", quote(rule.name.text)),
                    "give the point where the body starts");
    Starts starts{points_of(rule.from, home)};
    // With no start nothing could be tested, so the name is bad input after all.
    if (starts.points.empty()) starts.points.push_back(world().find_point(rule.from.front(), home));
    for (const WorldPoint& start : starts.points)
        world().map(start.map).require_inside(start.at, rule.from.front().place);
    return starts;
}

std::vector<WorldPoint> Checker::goals_of(const Rule& rule, std::optional<std::size_t> home) const {
    std::vector<WorldPoint> goals = points_of(rule.to, home);
    const auto is_all = [](const Mention& mention) {
        return mention.text.ends_with(":*") || mention.text == "*";
    };
    const bool lacks_optional = goals.empty() && !std::all_of(rule.to.begin(), rule.to.end(), is_all);
    const auto is_pattern = [](const Mention& mention) {
        return mention.text.find('*') != std::string::npos;
    };
    if (rule.to.empty() || std::any_of(rule.to.begin(), rule.to.end(), is_pattern)) {
        const std::vector<WorldPoint> starts = starts_of(rule, home).points;
        std::erase_if(goals, [&](const WorldPoint& goal) {
            return std::any_of(starts.begin(), starts.end(),
                               [&](const WorldPoint& start) { return start.is(goal); });
        });
    }
    const bool has_optional = home && !world().map(*home).optional_points.empty();
    if (goals.empty() && !lacks_optional && !has_optional)
        throw Error(rule.name.place, fmt::format("the rule {} has no goal to test", quote(rule.name.text)),
                    R"(give it "to", or --to X,Y)");
    return goals;
}

const MoveGraph& Checker::moves_of(const NamedBody& body, int margin) {
    if (const auto known = boards_.find({&body, margin}); known != boards_.end()) return known->second.moves;
    const Play& play = world().play();
    world().require_keys();
    return boards_.try_emplace({&body, margin}, views_, play, body, margin, landmarks_).first->second.moves;
}

const MoveGraph& Checker::moves_of(const Task& task) {
    static_cast<void>(with_margin(task, task.body.body));
    return moves_of(task.body, task.margin());
}

std::shared_ptr<PlaySearch> Checker::plays(const MoveGraph& moves, const Landing& origin,
                                           std::vector<bool> is_shunned) {
    const bool is_kept = is_shunned.empty();
    const std::pair key(&moves, origin.node);
    if (const auto known = searches_.find(key); known != searches_.end() && is_kept) {
        if (const auto* error = std::get_if<Error>(&known->second)) throw Error(*error);
        return std::get<std::shared_ptr<PlaySearch>>(known->second);
    }
    if (states_kept_ > limits::play_states / 8) {
        std::erase_if(searches_, [](const auto& each) { return each.second.index() == 0; });
        states_kept_ = 0;
    }
    try {
        const auto search = std::make_shared<PlaySearch>(
            Fetcher(moves, moves.risky_keys(), std::move(is_shunned)), origin.node);
        if (is_kept) searches_.emplace(key, search);
        states_kept_ += search->size() + moves.graph().nodes().size;
        return search;
    } catch (const TooManyPlays& cause) {
        const Error error = error_of(moves.graph(), cause);
        if (is_kept) searches_.emplace(key, error);
        throw Error(error);
    }
}

Reach Checker::reach(const MoveGraph& moves, Starts starts, const std::vector<bool>& is_shunned) {
    Reach all(moves.graph(), std::move(starts));
    for (const WorldPoint& start : all.starts.points) {
        const Landing* origin = origin_at(moves.graph(), start, all.starts.are_landings);
        if (origin != nullptr && (is_shunned.empty() || !is_shunned[origin->node]))
            all.add(*origin, plays(moves, *origin, is_shunned)->outcome_from(0));
    }
    return all;
}

Reach Checker::reach(const Task& task) {
    Starts starts = starts_of(task.rule, task.home);
    return reach(moves_of(task), std::move(starts));
}

Starts Checker::game_starts() const {
    Starts starts{world().starts(), true};
    for (const auto& [rule, home] : entries_)
        if (world().source().start.empty() && rule.name.text == "reachable" && !rule.from.empty())
            for (WorldPoint& start : starts_of(rule, home).points)
                starts.points.push_back(std::move(start));
    return starts;
}

const Reach& Checker::game() {
    if (game_) return *game_;
    const NamedBody& body = *bodies_of({}, std::nullopt).front();
    Starts starts = game_starts();
    return game_.emplace(reach(moves_of(body, 0), std::move(starts)));
}

Zone key_zone_of(const World& world, const Rule& rule, const WorldPoint& key) {
    const WorldMap& map = world.map(key.map);
    const Radius reach = map.radius_of({static_cast<double>(rule.within.value_or(0)), rule.units});
    return key_zone(map.lattice, key.at, key.area,
                    {std::max(reach.x, map.key_reach.x), std::max(reach.y, map.key_reach.y)});
}

Error error_of(const WorldGraph& graph, const TooManyPlays& cause) {
    std::vector<std::string> names;
    for (const LockId lock : cause.locks)
        names.push_back(lock_text(graph, lock));
    return {
        cause.locks.empty() ? Place{graph.world().source().file} : place_of_lock(graph, cause.locks.front()),
        fmt::format("the orders of play pass the limit of {} states or {} moves{}, so nothing is proved",
                    limits::play_states, limits::play_moves,
                    names.empty() ? "" : " because of " + listed(names)),
        "check each dungeon as a world of its own, or put fewer small-key locks and switches side by side"};
}

Body with_margin(const Task& task, const Body& body) {
    if (longer_side(body.size()) + task.margin() > limits::body_side)
        throw Error(task.rule.name.place,
                    fmt::format("the margin makes {} larger than {} pixels a side", task.body.name,
                                limits::body_side),
                    "use a smaller margin");
    return resized(body, task.margin());
}

}  // namespace walkbake::check
