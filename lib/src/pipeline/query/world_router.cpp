#include "legs.hpp"

#include <walkbake/world/routing.hpp>

#include <algorithm>

namespace walkbake {
namespace {

Router router_of(const Level& level, const WorldRouteOptions& options) {
    return router_for(level, level.default_body(), options.on(level.grid(level.default_body())).search);
}

/// In a single map where no link or lock has a part, its router is all that a way to a pixel needs. The world
/// keeps such a map.
std::optional<Router> sole_router(const World& world, const WorldRouteOptions& options) {
    if (world.maps().size() > 1 || has_usable_link(world)) return std::nullopt;
    const std::shared_ptr<const Level> level = world.level(0);
    if (world.options().gates == GateMode::keys && !level->gates().empty()) return std::nullopt;
    return router_of(*level, options);
}

}  // namespace

RouteOptions WorldRouteOptions::on(const Grid& grid) const {
    RouteOptions options = route;
    options.search.moves = moves.value_or(default_moves(grid));
    return options;
}

bool has_usable_link(const World& world) {
    return std::any_of(world.links().begin(), world.links().end(),
                       [](const WorldLink& link) { return link.landing.has_value(); });
}

class WorldRouter::State {
public:
    State(const World& world, const WorldRouteOptions& options, std::optional<Router> router)
        : world_(world), options_(options), router_(std::move(router)),
          atlas_([this](std::size_t map) { return make_ground(map); }), legs_(world, atlas_, options) {}

    [[nodiscard]] std::unique_ptr<State> fork() const {
        return std::make_unique<State>(world_, options_, router_);
    }

    WorldRoute find(const WorldPoint& from, std::span<const WorldPoint> goals) {
        const auto has_area = [](const WorldPoint& goal) { return !goal.area.empty(); };
        if (std::none_of(goals.begin(), goals.end(), has_area))
            return to_pixels(from, goals, options_.route.nearest);
        WorldRoute route = to_pixels(from, goals, false);
        if (route.reason == NoRoute::start_blocked || (route.found() && goals.size() == 1)) return route;

        query::PlayQuery asked = ask(from, goals);
        bool is_widened = false;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (!has_area(goals[i]) || (route.found() && to_pixels(from, {&goals[i], 1}, false).found()))
                continue;
            const WorldMap& map = world_.map(goals[i].map);
            asked.goals[i].second = positions_in(
                map.zone_of(goals[i]), world_.level(goals[i].map)->default_body().body, map.lattice);
            is_widened = true;
        }
        if (WorldRoute to_area = is_widened ? play(asked) : WorldRoute(); to_area.found()) return to_area;
        return route.found() || !options_.route.nearest ? route : to_pixels(from, goals, true);
    }

private:
    [[nodiscard]] std::unique_ptr<query::Ground> make_ground(std::size_t map) const {
        const std::shared_ptr<const Level> level = world_.level(map);
        const Router router = router_ ? *router_ : router_of(*level, options_);
        const bool has_locks = world_.options().gates == GateMode::keys;
        return query::cell_ground({world_.play().rules(), map, level->default_body().body, has_locks}, router,
                                  options_.on(router.search().grid()).search.moves, {1, 1}, level);
    }

    [[nodiscard]] query::PlayQuery ask(const WorldPoint& from, std::span<const WorldPoint> goals) const {
        query::PlayQuery asked{from.map, from.at, {}};
        for (const WorldPoint& goal : goals)
            asked.goals.emplace_back(goal.map,
                                     BitArea::of(world_.map(goal.map).lattice.bit_at(goal.at)).patch());
        return asked;
    }

    [[nodiscard]] std::optional<query::FoundPlay> search(const query::PlayQuery& asked) {
        return query::cheapest_play(world_, world_.play().rules(), atlas_, asked);
    }

    [[nodiscard]] WorldRoute play(const query::PlayQuery& asked) {
        const std::optional<query::FoundPlay> found = search(asked);
        return found ? legs_.route_of(*found, asked) : WorldRoute{NoRoute::unreachable};
    }

    [[nodiscard]] bool is_blocked(const WorldPoint& point) {
        const std::shared_ptr<query::Ground> ground = atlas_.ground(point.map);
        const Grid& grid = ground->router()->search().grid();
        return grid.rule.kind == CellRule::Kind::fit ? !ground->router()->space().allows(point.at)
                                                     : !grid.allows(grid.cell_at(point.at));
    }

    /// Whether a play gets to a start or landing from which only the grid keeps it from a goal.
    [[nodiscard]] bool is_grid_too_coarse(const WorldPoint& from, std::span<const WorldPoint> goals) {
        std::vector<WorldPoint> entries;
        for (const WorldPoint& goal : goals) {
            if (world_.map(goal.map).lattice.has_tiles()) continue;
            const std::shared_ptr<query::Ground> ground = atlas_.ground(goal.map);
            const auto add = [&](Point entry) {
                if (ground->router()->find(entry, goal.at, scratch_).reason == NoRoute::grid_too_coarse)
                    entries.push_back({goal.map, {}, entry});
            };
            if (from.map == goal.map) add(from.at);
            for (const std::size_t link : world_.map(goal.map).links_in)
                add(ground->outset(*world_.links()[link].landing));
        }
        return !entries.empty() && search(ask(from, entries));
    }

    [[nodiscard]] WorldRoute directly(Point from, std::span<const WorldPoint> goals, bool nearest) {
        pixels_.clear();
        for (const WorldPoint& goal : goals)
            pixels_.push_back(goal.at);
        RouteOptions options = options_.on(router_->search().grid());
        options.nearest = nearest;
        Route route = router_->find(from, pixels_, scratch_, options);
        WorldRoute whole{route.reason, route.goal, {}, route.cost, route.length};
        if (route.found) whole.legs.push_back({0, std::move(route)});
        return whole;
    }

    [[nodiscard]] WorldRoute to_pixels(const WorldPoint& from, std::span<const WorldPoint> goals,
                                       bool nearest) {
        if (router_) return directly(from.at, goals, nearest);
        const auto leads_away = [this](std::size_t link) { return world_.links()[link].anywhere; };
        const std::vector<std::size_t>& links = world_.map(from.map).links_out;
        if (is_blocked(from) && std::none_of(links.begin(), links.end(), leads_away))
            return {NoRoute::start_blocked};

        query::PlayQuery asked = ask(from, goals);
        NoRoute reason = NoRoute::goal_blocked;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (is_blocked(goals[i])) {
                asked.goals[i].second = {};
            } else {
                reason = NoRoute::unreachable;
            }
        }
        if (reason == NoRoute::unreachable) {
            if (WorldRoute route = play(asked); route.found()) return route;
            if (is_grid_too_coarse(from, goals)) reason = NoRoute::grid_too_coarse;
        }
        if (!nearest) return {reason};
        for (const WorldPoint& goal : goals)
            asked.towards.push_back(goal.at);
        WorldRoute route = play(asked);
        route.reason = reason;
        return route;
    }

    const World& world_;
    WorldRouteOptions options_;
    std::optional<Router> router_;  ///< See `sole_router`.
    query::Atlas atlas_;
    query::LegMaker legs_;
    std::vector<Point> pixels_;
    SearchScratch scratch_;
};

WorldRouter::WorldRouter(const World& world, const WorldRouteOptions& options)
    : state_(std::make_unique<State>(world, options, sole_router(world, options))) {
    if (world.options().gates == GateMode::keys) world.require_keys();
}

WorldRouter::WorldRouter(const WorldRouter& other) : state_(other.state_->fork()) {}
WorldRouter::~WorldRouter() = default;

WorldRoute WorldRouter::find(const WorldPoint& from, std::span<const WorldPoint> goals) {
    return state_->find(from, goals);
}

}  // namespace walkbake
