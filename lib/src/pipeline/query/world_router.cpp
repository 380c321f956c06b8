#include "legs.hpp"

#include <walkbake/path/flood.hpp>
#include <walkbake/world/routing.hpp>

#include <algorithm>
#include <tuple>
#include <utility>

namespace walkbake {

/// A router, and what it refers to.
struct Routing {
    Router router;
    std::shared_ptr<const void> owner;
};

namespace {

/// Whether the world is a single map where no link or lock has a part. Its router is then all that a way to a
/// pixel needs, and the world keeps that map.
bool is_one_plain_map(const World& world) {
    if (world.maps().size() > 1 || has_usable_link(world)) return false;
    return world.options().gates != GateMode::keys || world.level(0)->gates().empty();
}

/// With a `cell`, a map of pixels gets a grid of that size, without its costs.
Routing routing_for(const World& world, std::size_t map, const WorldRouteOptions& options,
                    std::optional<int> cell) {
    const std::shared_ptr<const Level> level = world.level(map);
    const NamedBody& body = level->default_body();
    if (!cell || level->lattice().has_tiles())
        return {router_for(*level, body, options.on(level->grid(body)).search), level};
    GridOptions finer = level->grid_options(body);
    finer.cell_size = *cell;
    const auto both = std::make_shared<std::pair<std::shared_ptr<const Level>, Grid>>(
        level, value_or_throw(bake_grid(level->mask(), body.body, finer), {world.map(map).file}, ""));
    return {Router(both->second, level->free_space(body)), both};
}

struct Itinerary {
    const WorldPoint& from;
    std::span<const WorldPoint> goals;
    std::span<const WorldPoint> vias;
};

bool has_area(const WorldPoint& point) {
    return !point.area.empty();
}

/// To the goals' pixels.
query::PlayQuery query_for(const World& world, const Itinerary& trip) {
    query::PlayQuery asked{trip.from.map, trip.from.at, {}};
    for (const WorldPoint& goal : trip.goals)
        asked.goals.emplace_back(goal.map, BitArea::of(world.map(goal.map).lattice.bit_at(goal.at)).patch());
    for (const WorldPoint& via : trip.vias)
        asked.vias.emplace_back(via.map, via.at);
    return asked;
}

Patch positions_at(const World& world, const WorldPoint& goal) {
    const WorldMap& map = world.map(goal.map);
    return positions_in(map.zone_of(goal), world.level(goal.map)->default_body().body, map.lattice);
}

/// False if walls alone keep `goal` from the start and from every landing. That takes no search.
bool may_be_entered(const World& world, const WorldPoint& from, const WorldPoint& goal) {
    if (has_area(goal) || world.map(goal.map).lattice.has_tiles()) return true;
    const std::shared_ptr<const Level> level = world.level(goal.map);
    const MapBody& body = level->on_map(level->default_body());
    const auto leads_there = [&](Point entry) {
        const auto sound = [&](Result<bool> answer) {
            return value_or_throw(answer, {world.map(goal.map).file}, "bake it again");
        };
        return !sound(body.fits(entry)) || sound(body.connected(entry, goal.at));
    };
    const std::vector<Point> entries = query::outsets_in(world, goal.map, {from.map, from.at, {}});
    return std::any_of(entries.begin(), entries.end(), leads_there);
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
    /// `cell` is as that of `routing_for`.
    State(const World& world, const WorldRouteOptions& options, std::optional<int> cell = {})
        : world_(world), options_(options), cell_(cell),
          sole_(is_one_plain_map(world) ? std::optional(routing_for(world, 0, options, cell)) : std::nullopt),
          atlas_([this](std::size_t map) { return make_ground(map); }), legs_(world, atlas_, options) {}
    State(const State& other)
        : world_(other.world_), options_(other.options_), cell_(other.cell_), sole_(other.sole_),
          atlas_([this](std::size_t map) { return make_ground(map); }), legs_(world_, atlas_, options_) {}
    State& operator=(const State&) = delete;

    WorldRoute find(const Itinerary& trip) {
        WorldRoute route = to_goals(trip, options_.route.nearest && trip.vias.empty());
        if (!route.reason || route.reason == NoRoute::start_blocked) return route;
        if (trip.vias.empty()) return explained(std::move(route), trip);

        // Taking the vias one by one shows which is at fault, or where its area is reached.
        std::vector<WorldPoint> reached;
        for (const WorldPoint& via : trip.vias) {
            const Itinerary part{trip.from, {&via, 1}, reached};
            route = explained(to_goals(part, false), part);
            if (!route.found()) {
                route.via = reached.size();
                return route;
            }
            reached.push_back({via.map, via.name, route.legs.back().route.waypoints.back()});
        }
        const Itinerary whole{trip.from, trip.goals, reached};
        return explained(to_goals(whole, options_.route.nearest), whole);
    }

private:
    [[nodiscard]] WorldRoute to_goals(const Itinerary& trip, bool nearest) {
        const std::span<const WorldPoint> goals = trip.goals;
        if (std::none_of(goals.begin(), goals.end(), has_area)) return to_pixels(trip, nearest);
        WorldRoute route = to_pixels(trip, false);
        if (route.reason == NoRoute::start_blocked || (route.found() && goals.size() == 1)) return route;

        query::PlayQuery asked = query_for(world_, trip);
        bool is_widened = false;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (!has_area(goals[i]) ||
                (route.found() && to_pixels({trip.from, {&goals[i], 1}, trip.vias}, false).found()))
                continue;
            asked.goals[i].second = positions_at(world_, goals[i]);
            is_widened = true;
        }
        if (WorldRoute to_area = is_widened ? play(asked) : WorldRoute(); to_area.found()) return to_area;
        return route.found() || !nearest ? route : to_pixels(trip, true);
    }

    [[nodiscard]] query::Marks marks_of(std::size_t map) const {
        return {world_.play().rules(), map, world_.level(map)->default_body().body,
                world_.options().gates == GateMode::keys};
    }

    [[nodiscard]] std::unique_ptr<query::Ground> make_ground(std::size_t map) const {
        const Routing routing = sole_ ? *sole_ : routing_for(world_, map, options_, cell_);
        return query::cell_ground(marks_of(map), routing.router,
                                  options_.on(routing.router.search().grid()).search.moves, {1, 1},
                                  routing.owner);
    }

    [[nodiscard]] WorldRoute play(const query::PlayQuery& asked) {
        const auto found = query::cheapest_play(world_, world_.play().rules(), atlas_, asked);
        return found ? legs_.route_of(*found, asked) : WorldRoute{NoRoute::unreachable};
    }

    [[nodiscard]] bool is_blocked(const WorldPoint& point) {
        const std::shared_ptr<query::Ground> ground = atlas_.ground(point.map);
        const Grid& grid = ground->router()->search().grid();
        return grid.rule.kind == CellRule::Kind::fit ? !ground->router()->space().allows(point.at)
                                                     : !grid.allows(grid.cell_at(point.at));
    }

    /// Tells whether only the grid keeps `route` from its goal, and which cell would not.
    [[nodiscard]] WorldRoute explained(WorldRoute route, const Itinerary& trip) {
        if (route.reason == NoRoute::unreachable && !sole_ && has_way_by_pixels(trip))
            route.reason = NoRoute::grid_too_coarse;
        if (route.reason != NoRoute::grid_too_coarse) return route;
        const std::shared_ptr<const Level> level = world_.level(trip.from.map);
        const int own_cell = level->grid(level->default_body()).cell_size;
        for (int cell = std::min(own_cell - 1, largest_suggested_cell); cell > 0; --cell) {
            WorldRoute finer = with_cell(cell).to_goals(trip, false);
            if (!finer.found()) continue;
            if (options_.route.smooth && !sole_ && take_off_grid(finer)) return finer;
            route.suggested_cell = cell;
            break;
        }
        return route;
    }

    [[nodiscard]] bool has_way_by_pixels(const Itinerary& trip) {
        const auto has_tiles = [](const WorldMap& map) { return map.lattice.has_tiles(); };
        if (std::all_of(world_.maps().begin(), world_.maps().end(), has_tiles)) return false;
        const auto is_open = [&](const WorldPoint& goal) { return may_be_entered(world_, trip.from, goal); };
        if (std::none_of(trip.goals.begin(), trip.goals.end(), is_open)) return false;
        query::PlayQuery asked = query_for(world_, trip);
        for (std::size_t i = 0; i < trip.goals.size(); ++i)
            if (has_area(trip.goals[i])) asked.goals[i].second = positions_at(world_, trip.goals[i]);
        if (!pixel_atlas_ || std::tie(asked.map, asked.from, asked.vias) !=
                                 std::tie(pixel_query_.map, pixel_query_.from, pixel_query_.vias))
            pixel_atlas_.emplace([this](std::size_t map) { return make_pixel_ground(map); });
        pixel_query_ = std::move(asked);
        return query::cheapest_play(world_, world_.play().rules(), *pixel_atlas_, pixel_query_).has_value();
    }

    [[nodiscard]] std::unique_ptr<query::Ground> make_pixel_ground(std::size_t map) const {
        if (world_.map(map).lattice.has_tiles()) return make_ground(map);
        const std::shared_ptr<const Level> level = world_.level(map);
        return query::pixel_ground(marks_of(map), level->free_space(level->default_body()),
                                   query::outsets_in(world_, map, pixel_query_));
    }

    [[nodiscard]] State& with_cell(int cell) {
        std::unique_ptr<State>& state = finer_[cell];
        const bool smooth = options_.route.smooth && !sole_;
        const RouteOptions route{
            .smooth = smooth, .list_cells = false, .margin = smooth ? options_.route.margin : 0};
        if (!state) state = std::make_unique<State>(world_, WorldRouteOptions{route, options_.moves}, cell);
        return *state;
    }

    /// Makes a route on a finer grid one by pixels. False if it crosses a map with costs, which it ignored.
    [[nodiscard]] bool take_off_grid(WorldRoute& route) const {
        for (WorldRoute::Leg& leg : route.legs) {
            const std::shared_ptr<const Level> level = world_.level(leg.map);
            const Grid& grid = level->grid(level->default_body());
            if (grid.tiling) continue;
            if (!grid.costs.empty()) return false;
            const double cost = leg.route.length / grid.cell_size;
            route.cost += cost - std::exchange(leg.route.cost, cost);
            leg.route.cells.clear();
        }
        return true;
    }

    [[nodiscard]] WorldRoute directly(const Itinerary& trip, bool nearest) {
        const Grid& grid = sole_->router.search().grid();
        RouteOptions options = options_.on(grid);
        const bool ends_are_cells = grid.cell_size == 1 || grid.rule.kind != CellRule::Kind::fit;
        options.search.rough = options.search.rough || (!options_.needs_waypoints && ends_are_cells);
        Route way;
        Point at = trip.from.at;
        for (const WorldPoint& via : trip.vias) {
            options.nearest = false;
            const Route part = sole_->router.find(std::exchange(at, via.at), via.at, scratch_, options);
            if (!part.found) return {part.reason};
            query::append(way, part, way.waypoints.size());
        }
        pixels_.clear();
        for (const WorldPoint& goal : trip.goals)
            pixels_.push_back(goal.at);
        options.nearest = nearest;
        Route last = sole_->router.find(at, pixels_, scratch_, options);
        WorldRoute whole{last.reason, last.goal, {}, way.cost + last.cost, way.length + last.length};
        if (!last.found) return whole;
        if (way.found) query::append(way, last, way.waypoints.size());
        whole.legs.push_back({0, std::move(way.found ? way : last)});
        return whole;
    }

    [[nodiscard]] WorldRoute to_pixels(const Itinerary& trip, bool nearest) {
        if (sole_) return directly(trip, nearest);
        const auto& [from, goals, vias] = trip;
        const auto leads_away = [this](std::size_t link) { return world_.links()[link].anywhere; };
        const std::vector<std::size_t>& links = world_.map(from.map).links_out;
        if (is_blocked(from) && std::none_of(links.begin(), links.end(), leads_away))
            return {NoRoute::start_blocked};

        query::PlayQuery asked = query_for(world_, trip);
        NoRoute reason = NoRoute::goal_blocked;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            if (is_blocked(goals[i])) {
                asked.goals[i].second = {};
            } else {
                reason = NoRoute::unreachable;
            }
        }
        if (reason == NoRoute::unreachable)
            if (WorldRoute route = play(asked); route.found()) return route;
        if (!nearest) return {reason};
        for (const WorldPoint& goal : goals)
            asked.towards.push_back(goal.at);
        WorldRoute route = play(asked);
        route.reason = reason;
        return route;
    }

    const World& world_;
    WorldRouteOptions options_;
    std::optional<int> cell_;
    std::optional<Routing> sole_;  ///< Set if the world `is_one_plain_map`.
    query::Atlas atlas_;
    query::LegMaker legs_;
    std::vector<Point> pixels_;
    SearchScratch scratch_;
    query::PlayQuery pixel_query_;                 ///< The last that was tried by pixels.
    std::optional<query::Atlas> pixel_atlas_;      ///< It holds only for that start and those vias.
    std::map<int, std::unique_ptr<State>> finer_;  ///< By the size of their cells.
};

WorldRouter::WorldRouter(const World& world, const WorldRouteOptions& options)
    : state_(std::make_unique<State>(world, options)) {
    if (world.options().gates == GateMode::keys) world.require_keys();
}

WorldRouter::WorldRouter(const WorldRouter& other) : state_(std::make_unique<State>(*other.state_)) {}
WorldRouter::~WorldRouter() = default;

WorldRoute WorldRouter::find(const WorldPoint& from, std::span<const WorldPoint> goals,
                             std::span<const WorldPoint> vias) {
    return state_->find({from, goals, vias});
}

}  // namespace walkbake
