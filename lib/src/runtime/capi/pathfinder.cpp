// Paths and flow fields.

#include "player.hpp"

#include <walkbake/map/walls.hpp>
#include <walkbake/path/field.hpp>
#include <walkbake/play/rules.hpp>

#include <algorithm>
#include <limits>

namespace walkbake::capi {

/// A route as the API hands it out.
struct FoundPath {
    std::vector<walkbake_point> waypoints = {};
    std::vector<size_t> wraps = {};
    double length = 0;
    double cost = 0;
    walkbake_outcome outcome = WALKBAKE_OUTCOME_UNREACHABLE;
    bool exists = false;
};

}  // namespace walkbake::capi

struct walkbake_pathfinder {
    std::shared_ptr<const wb::capi::OpenBody> body;
    std::optional<wb::SearchScratch> scratch = {};  ///< Unset during a search, so that a failed one drops it.
    wb::capi::FoundPath last = {};
    std::vector<wb::capi::FoundPath> batch = {};
    int margin = 0;
    std::shared_ptr<const wb::capi::SharedPlayer> player = {};  ///< Whose links its paths keep off.
};

struct walkbake_field {
    std::shared_ptr<const wb::capi::OpenBody> body;
    wb::Moves moves;
    wb::DistanceField distances;
    std::optional<wb::SearchScratch> scratch;  ///< Likewise.
};

namespace {

constexpr uint32_t move_flags = WALKBAKE_PATH_FOUR_WAY | WALKBAKE_PATH_EIGHT_WAY;
constexpr uint32_t path_flags = move_flags | WALKBAKE_PATH_SMOOTH | WALKBAKE_PATH_NEAREST |
                                WALKBAKE_PATH_PIXEL_FALLBACK | WALKBAKE_PATH_TIDY | WALKBAKE_PATH_PINNED |
                                WALKBAKE_PATH_NO_GRID_COST | WALKBAKE_PATH_NO_WAYPOINTS;
constexpr double out_of_reach = std::numeric_limits<double>::infinity();

bool are_sound(uint32_t flags, uint32_t known) {
    return (flags & ~known) == 0 && (flags & move_flags) != move_flags;
}

wb::Moves moves_of(uint32_t flags, const wb::Grid& grid) {
    if ((flags & move_flags) == 0) return default_moves(grid);
    return (flags & WALKBAKE_PATH_FOUR_WAY) != 0 ? wb::Moves::four : wb::Moves::eight;
}

wb::RouteOptions options_of(uint32_t flags, const walkbake_pathfinder& finder) {
    const auto has = [flags](uint32_t flag) { return (flags & flag) != 0; };
    const wb::Grid& grid = finder.body->grid;
    // Elsewhere the turns have a say in the length, or in which links the path crosses.
    const bool only_cells_count = (grid.cell_size == 1 || grid.rule.kind != wb::CellRule::Kind::fit) &&
                                  !has(WALKBAKE_PATH_SMOOTH) && !finder.player;
    return {.search = {.moves = moves_of(flags, grid),
                       .pinned = has(WALKBAKE_PATH_PINNED | WALKBAKE_PATH_PIXEL_FALLBACK),
                       .rough = has(WALKBAKE_PATH_NO_WAYPOINTS) && only_cells_count},
            .nearest = has(WALKBAKE_PATH_NEAREST),
            .smooth = has(WALKBAKE_PATH_SMOOTH),
            .pixel_fallback = has(WALKBAKE_PATH_PIXEL_FALLBACK),
            .list_cells = false,
            .tidy = has(WALKBAKE_PATH_TIDY),
            .margin = finder.margin,
            .needs_grid_cost = !has(WALKBAKE_PATH_NO_GRID_COST)};
}

/// Lends `kept` to `search`, and drops it if that runs out of memory.
template <class Search>
auto with_scratch(std::optional<wb::SearchScratch>& kept, Search search) {
    wb::SearchScratch scratch = kept ? *std::exchange(kept, {}) : wb::SearchScratch();
    auto found = search(scratch);
    kept = std::move(scratch);
    return found;
}

/// Those of the links that would take the pathfinder's player, and that neither end is on.
std::vector<const wb::Zone*> zones_to_keep_off(const walkbake_pathfinder& finder, wb::Point from,
                                               wb::Point to) {
    if (!finder.player || finder.player->map != finder.body->owner) return {};
    const wb::Play& play = finder.player->play;
    const wb::PlayRules& rules = play.rules();
    const std::size_t map = finder.player->stance.map;
    const wb::Body& body = finder.body->on_map.body();
    std::vector<const wb::Zone*> zones;
    for (std::size_t link = 0; link < play.map(map).links.size(); ++link) {
        const std::size_t door = rules.parts[map].first_link + link;
        if (rules.fires(rules.lock_state(finder.player->progress), door) &&
            !play.is_at_link({map, body, from}, link) && !play.is_at_link({map, body, to}, link))
            zones.push_back(&rules.doors[door].zone);
    }
    return zones;
}

/// Whether the body may come into one of `zones` on that route. A box round each leg is enough to tell that
/// most routes do not.
bool may_cross(const wb::Route& route, std::span<const wb::Zone* const> zones,
               const wb::capi::OpenBody& body) {
    const wb::Lattice& lattice = body.owner->map.lattice();
    const auto box_of = [&](std::size_t i) {
        return wb::BitArea::of(lattice.bit_at(route.waypoints[i])).box;
    };
    for (const wb::Zone* zone : zones) {
        const wb::Rect around = bounds_of(*zone, body.on_map.body(), lattice);
        for (std::size_t i = 1; i < route.waypoints.size(); ++i)
            if (!intersection(hull(box_of(i - 1), box_of(i)), around).empty()) return true;
    }
    return false;
}

wb::Result<wb::Route> find_route(walkbake_pathfinder& finder, wb::Point from, wb::Point to, uint32_t flags) {
    const auto find_by = [&](const wb::Router& router) {
        return with_scratch(finder.scratch, [&](wb::SearchScratch& scratch) {
            return router.find(from, to, scratch, options_of(flags, finder));
        });
    };
    const wb::capi::OpenBody& body = *finder.body;
    wb::Route route = find_by(body.router);
    const std::vector<const wb::Zone*> zones = zones_to_keep_off(finder, from, to);
    if (!may_cross(route, zones, body)) return route;

    auto walled = with_walls(body.owner->map, body.grid.tiling ? &body.grid : nullptr, zones);
    if (!walled) return walled.failure();
    const auto on_walled = walled->add_body(body.on_map.named(), body.on_map.grid_options());
    if (!on_walled) return on_walled.failure();
    const auto router = (*on_walled)->router();
    if (!router) return router.failure();
    return find_by(*router);
}

walkbake_outcome outcome_of(const wb::Route& route) {
    if (!route.reason) return WALKBAKE_OUTCOME_REACHED;
    switch (*route.reason) {
    case wb::NoRoute::start_blocked: return WALKBAKE_OUTCOME_START_BLOCKED;
    case wb::NoRoute::goal_blocked: return WALKBAKE_OUTCOME_GOAL_BLOCKED;
    case wb::NoRoute::unreachable: return WALKBAKE_OUTCOME_UNREACHABLE;
    case wb::NoRoute::grid_too_coarse: return WALKBAKE_OUTCOME_GRID_TOO_COARSE;
    }
    return WALKBAKE_OUTCOME_UNREACHABLE;
}

/// Reuses the memory of `path`, which a failure leaves as it was.
walkbake_status find_path(walkbake_pathfinder& finder, walkbake_point from, walkbake_point to, uint32_t flags,
                          wb::capi::FoundPath& path) {
    wb::Result<wb::Route> route = find_route(finder, {from.x, from.y}, {to.x, to.y}, flags);
    if (!route) return status_of(route.status());
    if ((flags & WALKBAKE_PATH_NO_WAYPOINTS) != 0) {
        route->waypoints.clear();
        route->wraps.clear();
    }
    path.waypoints.resize(route->waypoints.size());
    for (std::size_t i = 0; i < route->waypoints.size(); ++i)
        path.waypoints[i] = to_c(route->waypoints[i]);
    path.wraps = std::move(route->wraps);
    path.length = route->length;
    path.cost = route->cost;
    path.outcome = outcome_of(*route);
    path.exists = route->found;
    return WALKBAKE_OK;
}

walkbake_path view_of(const wb::capi::FoundPath& path) {
    return {.waypoints = path.waypoints.data(),
            .waypoint_count = path.waypoints.size(),
            .wraps = path.wraps.data(),
            .wrap_count = path.wraps.size(),
            .length = path.exists ? path.length : out_of_reach,
            .cost = path.exists ? path.cost : out_of_reach,
            .outcome = path.outcome};
}

}  // namespace

walkbake_status walkbake_pathfinder_create(const walkbake_body* body, walkbake_pathfinder** finder) {
    return creating(finder, [&]() -> walkbake_status {
        if (body == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        *finder = new walkbake_pathfinder{body->data};
        return WALKBAKE_OK;
    });
}

void walkbake_pathfinder_free(walkbake_pathfinder* finder) {
    delete finder;
}

walkbake_status walkbake_pathfinder_set_margin(walkbake_pathfinder* finder, int32_t margin) {
    if (finder == nullptr || margin < 0 || margin > wb::limits::body_side) return WALKBAKE_INVALID_ARGUMENT;
    finder->margin = margin;
    return WALKBAKE_OK;
}

walkbake_status walkbake_pathfinder_set_player(walkbake_pathfinder* finder, const walkbake_player* player) {
    if (finder == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    finder->player = player != nullptr ? player->data : nullptr;
    return WALKBAKE_OK;
}

walkbake_status walkbake_pathfinder_find(walkbake_pathfinder* finder, int32_t from_x, int32_t from_y,
                                         int32_t to_x, int32_t to_y, uint32_t flags,
                                         walkbake_outcome* outcome) {
    if (any_null(finder, outcome) || !in_range(from_x, from_y, to_x, to_y) || !are_sound(flags, path_flags))
        return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const walkbake_status status =
            find_path(*finder, {from_x, from_y}, {to_x, to_y}, flags, finder->last);
        if (status == WALKBAKE_OK) *outcome = finder->last.outcome;
        return status;
    });
}

walkbake_status walkbake_pathfinder_find_all(walkbake_pathfinder* finder, const walkbake_point* ends,
                                             size_t count, uint32_t flags, walkbake_path* paths) {
    if (finder == nullptr || (count > 0 && any_null(ends, paths)) || !are_sound(flags, path_flags))
        return WALKBAKE_INVALID_ARGUMENT;
    if (count > SIZE_MAX / sizeof(wb::capi::FoundPath)) return WALKBAKE_TOO_LARGE;
    if (!std::all_of(ends, ends + 2 * count, [](walkbake_point end) { return in_range(end.x, end.y); }))
        return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&]() -> walkbake_status {
        finder->batch.resize(count);
        for (size_t i = 0; i < count; ++i) {
            const walkbake_status status =
                find_path(*finder, ends[2 * i], ends[2 * i + 1], flags, finder->batch[i]);
            if (status != WALKBAKE_OK) return status;
        }
        std::transform(finder->batch.begin(), finder->batch.end(), paths, view_of);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_pathfinder_waypoints(const walkbake_pathfinder* finder,
                                              const walkbake_point** points, size_t* count) {
    if (any_null(finder, points, count)) return WALKBAKE_INVALID_ARGUMENT;
    *points = finder->last.waypoints.data();
    *count = finder->last.waypoints.size();
    return WALKBAKE_OK;
}

walkbake_status walkbake_pathfinder_length(const walkbake_pathfinder* finder, double* length, double* cost) {
    if (any_null(finder, length, cost)) return WALKBAKE_INVALID_ARGUMENT;
    *length = finder->last.length;
    *cost = finder->last.cost;
    return WALKBAKE_OK;
}

walkbake_status walkbake_pathfinder_wraps(const walkbake_pathfinder* finder, const size_t** indices,
                                          size_t* count) {
    if (any_null(finder, indices, count)) return WALKBAKE_INVALID_ARGUMENT;
    *indices = finder->last.wraps.data();
    *count = finder->last.wraps.size();
    return WALKBAKE_OK;
}

walkbake_status walkbake_field_create(const walkbake_body* body, const walkbake_point* goals, size_t count,
                                      uint32_t flags, walkbake_field** field) {
    return creating(field, [&]() -> walkbake_status {
        const auto pixels = wb::capi::from_c(goals, count);
        if (body == nullptr || !pixels || !are_sound(flags, move_flags)) return WALKBAKE_INVALID_ARGUMENT;
        const wb::Moves moves = moves_of(flags, body->data->grid);
        *field = new walkbake_field{body->data, moves, {body->data->router, *pixels, moves}, {}};
        return WALKBAKE_OK;
    });
}

void walkbake_field_free(walkbake_field* field) {
    delete field;
}

walkbake_status walkbake_field_flow(walkbake_field* field, int32_t x, int32_t y, walkbake_point* step,
                                    walkbake_point* next, double* distance) {
    if (any_null(field, step, next, distance) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&]() -> walkbake_status {
        const wb::Router& router = field->body->router;
        const auto cell = with_scratch(field->scratch, [&](wb::SearchScratch& scratch) {
            return router.cell_for({x, y}, scratch, field->moves);
        });
        const auto flow = cell ? field->distances.flow(*cell) : std::nullopt;
        if (!flow) return WALKBAKE_MISSING;
        // Only a step across a wrapping edge leaves the grid.
        const wb::Grid& grid = field->body->grid;
        const wb::Cell onward{(cell->x + flow->x + grid.columns()) % grid.columns(),
                              (cell->y + flow->y + grid.rows()) % grid.rows()};
        *step = to_c(*flow);
        *next = to_c(router.pixel_of(onward));
        *distance = *field->distances.distance(*cell);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_field_distances(walkbake_field* field, size_t count, double* distances) {
    if (any_null(field, distances) || !has_area(field->body->grid.walkable.size(), count))
        return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const wb::Grid& grid = field->body->grid;
        for (int y = 0; y < grid.rows(); ++y)
            for (int x = 0; x < grid.columns(); ++x)
                *distances++ = field->distances.distance({x, y}).value_or(out_of_reach);
        return WALKBAKE_OK;
    });
}
