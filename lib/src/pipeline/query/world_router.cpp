#include <walkbake/path/flood.hpp>
#include <walkbake/query/world_router.hpp>
#include <walkbake/world/routing.hpp>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

constexpr std::size_t most_open_maps = 8;

/// A place that the search has come to, and how.
struct Stop {
    std::size_t map = 0;
    Point at;
    std::size_t before = 0;  ///< The stop that it was reached from. The first has none.
    std::size_t link = 0;
    Point door = {};
};

}  // namespace

const WorldRouter::Open& WorldRouter::open(std::size_t map) {
    const auto known =
        std::find_if(open_.begin(), open_.end(), [map](const Open& each) { return each.map == map; });
    if (known != open_.end()) {
        std::rotate(known, known + 1, open_.end());
        return open_.back();
    }
    if (open_.size() == most_open_maps) open_.erase(open_.begin());
    const auto level = world_.level(map);
    RouteOptions options = options_.route;
    options.search.moves = options_.moves.value_or(default_moves(level->grid(level->default_body())));
    return open_.emplace_back(
        Open{map, level, router_for(*level, level->default_body(), options.search), options});
}

bool WorldRouter::can_stand(std::size_t map, Point pixel) {
    return open(map).router.space().holds(world_.map(map).lattice.bit_at(pixel));
}

const std::vector<WorldRouter::Door>& WorldRouter::doors_of(std::size_t link) {
    const auto [known, is_new] = doors_.try_emplace(link);
    std::vector<Door>& doors = known->second;
    if (!is_new) return doors;
    const WorldLink& own = world_.links()[link];
    const WorldMap& map = world_.map(own.map);
    const Open& here = open(own.map);
    const Grid& grid = here.router.search().grid();
    Patch positions = positions_in(own.zone, here.level->default_body().body, map.lattice);
    blend(positions.mask.solid, cropped(here.router.space().open, positions.rect()), {}, Blend::intersect);
    const Regions groups = label_regions(positions.mask.solid);

    std::vector<bool> has_door(groups.count + 1);
    const Rect pixels = map.lattice.pixels_in(positions.rect());
    const Cell first = grid.cell_at(pixels.corner() - grid.stand);
    const Cell last = grid.cell_at({pixels.right(), pixels.bottom()});
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const Point pixel = here.router.pixel_of({x, y});
            const RegionId group = groups.at(map.lattice.bit_at(pixel).index() - positions.at);
            if (group == no_region || !grid.allows({x, y})) continue;
            doors.push_back({{x, y}, pixel});
            has_door[group] = true;
        }
    }
    // An area may lie between the places where the body stands in cells.
    for (int y = 0; y < groups.height(); ++y) {
        for (const Regions::Run& run : groups.row(y)) {
            if (has_door[run.region]) continue;
            has_door[run.region] = true;
            const Point pixel =
                map.lattice.pixel_of(Bit::at(positions.at + Point{(run.begin + run.end) / 2, y}));
            if (const auto cell = here.router.cell_for(pixel, scratch_, here.options.search.moves))
                doors.push_back({*cell, pixel});
        }
    }
    return doors;
}

const std::vector<WorldRouter::Hop>& WorldRouter::hops_from(std::size_t map, Point pixel) {
    const auto [known, is_new] = hops_.try_emplace({map, pixel.x, pixel.y});
    std::vector<Hop>& hops = known->second;
    const WorldMap& info = world_.map(map);
    if (!is_new || info.links_out.empty()) return hops;
    const Open here = open(map);
    const Grid& grid = here.router.search().grid();
    const Moves moves = here.options.search.moves;
    std::vector<StartCell> starts;
    if (const auto cell =
            info.lattice.has_tiles() ? grid.cell_at(pixel) : here.router.cell_for(pixel, scratch_, moves))
        starts.push_back({*cell});
    const CostFlood flood(grid, starts, moves);
    for (const std::size_t link : info.links_out) {
        const WorldLink& own = world_.links()[link];
        if (!own.landing || (options_.gates_shut && !own.needs.empty())) continue;
        const auto is_at_it = [&] {
            return is_in(own.zone, here.level->default_body().body, info.lattice, info.lattice.bit_at(pixel));
        };
        if (own.anywhere || is_at_it()) {
            hops.push_back({link, 0, pixel});
            continue;
        }
        std::optional<Hop> best;
        for (const Door& door : doors_of(link))
            if (const auto cost = flood.cost_to(door.cell); cost && (!best || *cost < best->cost))
                best = {link, *cost, door.pixel};
        if (best) hops.push_back(*best);
    }
    return hops;
}

Point WorldRouter::outset_after(std::size_t link) {
    const WorldLink& own = world_.links()[link];
    const auto [known, is_new] = outsets_.try_emplace(link, *own.landing);
    if (is_new && !world_.map(*own.to_map).lattice.has_tiles())
        known->second =
            nearest_set(open(*own.to_map).router.space().open, *own.landing).value_or(*own.landing);
    return known->second;
}

Route WorldRouter::stay(std::size_t map, Point at) {
    const Grid& grid = open(map).router.search().grid();
    Route route;
    route.found = true;
    route.cells = {grid.cell_at(at)};
    route.waypoints = {grid.tiling ? grid.stand_in(grid.cell_at(at)) : at};
    return route;
}

Route WorldRouter::walk(std::size_t map, Point from, Point to) {
    const Open& here = open(map);
    const Grid& grid = here.router.search().grid();
    if (!grid.tiling || grid.allows(grid.cell_at(from)))
        return here.router.find(from, to, scratch_, here.options);
    // A walker that was put down in a blocked cell may step out of it.
    const StartCell start{grid.cell_at(from)};
    const auto way = CostFlood(grid, {&start, 1}, here.options.search.moves).way_to(grid.cell_at(to));
    return way && grid.allows(grid.cell_at(to)) ? route_along(grid, way->path) : Route{};
}

WorldRoute WorldRouter::find(const WorldPoint& from, std::span<const WorldPoint> goals) {
    WorldRoute result;
    const auto leads_away = [this](std::size_t link) { return world_.links()[link].anywhere; };
    const std::vector<std::size_t>& links = world_.map(from.map).links_out;
    result.reason = NoRoute::start_blocked;
    if (!can_stand(from.map, from.at) && std::none_of(links.begin(), links.end(), leads_away)) return result;
    result.reason = NoRoute::goal_blocked;
    if (std::none_of(goals.begin(), goals.end(),
                     [this](const WorldPoint& goal) { return can_stand(goal.map, goal.at); }))
        return result;
    result.reason = NoRoute::unreachable;

    std::vector<Stop> stops{{from.map, from.at}};
    std::multimap<double, std::size_t> queue{{0, 0}};
    std::set<std::tuple<std::size_t, int, int>> done;
    std::optional<std::size_t> last;
    for (; !queue.empty() && (!last || queue.begin()->first < result.cost); queue.erase(queue.begin())) {
        const auto [so_far, index] = *queue.begin();
        const Stop stop = stops[index];
        if (!done.emplace(stop.map, stop.at.x, stop.at.y).second) continue;
        for (std::size_t goal = 0; goal < goals.size(); ++goal) {
            Route route = goals[goal].map == stop.map ? walk(stop.map, stop.at, goals[goal].at) : Route{};
            if (route.reason == NoRoute::grid_too_coarse) result.reason = route.reason;
            if (!route.found || (last && so_far + route.cost >= result.cost)) continue;
            last = index;
            result.goal = goal;
            result.cost = so_far + route.cost;
            result.legs = {{stop.map, std::move(route), std::nullopt}};
        }
        for (const Hop& hop : hops_from(stop.map, stop.at)) {
            const WorldLink& link = world_.links()[hop.link];
            queue.emplace(so_far + hop.cost + link.cost, stops.size());
            stops.push_back({*link.to_map, outset_after(hop.link), index, hop.link, hop.door});
        }
    }
    if (!last) return result;

    result.reason.reset();
    for (std::size_t index = *last; index != 0; index = stops[index].before) {
        const Stop& stop = stops[index];
        const Stop& before = stops[stop.before];
        Route route =
            before.at == stop.door ? stay(before.map, before.at) : walk(before.map, before.at, stop.door);
        result.legs.push_back({before.map, std::move(route), stop.link});
    }
    std::reverse(result.legs.begin(), result.legs.end());
    result.cost = 0;
    for (const WorldRoute::Leg& leg : result.legs) {
        result.cost += leg.route.cost + (leg.link ? world_.links()[*leg.link].cost : 0);
        result.length += leg.route.length;
    }
    return result;
}

}  // namespace walkbake
