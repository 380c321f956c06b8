// Paths and flow fields.

#include "handles.hpp"

#include <walkbake/path/field.hpp>

struct walkbake_pathfinder {
    std::shared_ptr<const wb::capi::OpenBody> body;
    std::optional<wb::SearchScratch> scratch = {};  ///< Unset during a search, so that a failed one drops it.
    std::vector<walkbake_point> waypoints = {};
    std::vector<size_t> wraps = {};
    double length = 0;
    double cost = 0;
    int margin = 0;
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
                                WALKBAKE_PATH_PIXEL_FALLBACK | WALKBAKE_PATH_TIDY | WALKBAKE_PATH_PINNED;

bool are_sound(uint32_t flags, uint32_t known) {
    return (flags & ~known) == 0 && (flags & move_flags) != move_flags;
}

wb::Moves moves_of(uint32_t flags, const wb::Grid& grid) {
    if ((flags & move_flags) == 0) return default_moves(grid);
    return (flags & WALKBAKE_PATH_FOUR_WAY) != 0 ? wb::Moves::four : wb::Moves::eight;
}

wb::RouteOptions options_of(uint32_t flags, const walkbake_pathfinder& finder) {
    const auto has = [flags](uint32_t flag) { return (flags & flag) != 0; };
    return {.search = {.moves = moves_of(flags, finder.body->grid),
                       .pinned = has(WALKBAKE_PATH_PINNED | WALKBAKE_PATH_PIXEL_FALLBACK)},
            .nearest = has(WALKBAKE_PATH_NEAREST),
            .smooth = has(WALKBAKE_PATH_SMOOTH),
            .pixel_fallback = has(WALKBAKE_PATH_PIXEL_FALLBACK),
            .list_cells = false,
            .tidy = has(WALKBAKE_PATH_TIDY),
            .margin = finder.margin};
}

/// Lends `kept` to `search`, and drops it if that runs out of memory.
template <class Search>
auto with_scratch(std::optional<wb::SearchScratch>& kept, Search search) {
    wb::SearchScratch scratch = kept ? *std::exchange(kept, {}) : wb::SearchScratch();
    auto found = search(scratch);
    kept = std::move(scratch);
    return found;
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

walkbake_status walkbake_pathfinder_find(walkbake_pathfinder* finder, int32_t from_x, int32_t from_y,
                                         int32_t to_x, int32_t to_y, uint32_t flags,
                                         walkbake_outcome* outcome) {
    if (any_null(finder, outcome) || !in_range(from_x, from_y, to_x, to_y) || !are_sound(flags, path_flags))
        return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const wb::Route route = with_scratch(finder->scratch, [&](wb::SearchScratch& scratch) {
            return finder->body->router.find(wb::Point{from_x, from_y}, wb::Point{to_x, to_y}, scratch,
                                             options_of(flags, *finder));
        });
        finder->wraps = route.wraps;
        finder->waypoints.resize(route.waypoints.size());
        for (std::size_t i = 0; i < route.waypoints.size(); ++i)
            finder->waypoints[i] = to_c(route.waypoints[i]);
        finder->length = route.length;
        finder->cost = route.cost;
        *outcome = outcome_of(route);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_pathfinder_waypoints(const walkbake_pathfinder* finder,
                                              const walkbake_point** points, size_t* count) {
    if (any_null(finder, points, count)) return WALKBAKE_INVALID_ARGUMENT;
    *points = finder->waypoints.data();
    *count = finder->waypoints.size();
    return WALKBAKE_OK;
}

walkbake_status walkbake_pathfinder_length(const walkbake_pathfinder* finder, double* length, double* cost) {
    if (any_null(finder, length, cost)) return WALKBAKE_INVALID_ARGUMENT;
    *length = finder->length;
    *cost = finder->cost;
    return WALKBAKE_OK;
}

walkbake_status walkbake_pathfinder_wraps(const walkbake_pathfinder* finder, const size_t** indices,
                                          size_t* count) {
    if (any_null(finder, indices, count)) return WALKBAKE_INVALID_ARGUMENT;
    *indices = finder->wraps.data();
    *count = finder->wraps.size();
    return WALKBAKE_OK;
}

walkbake_status walkbake_field_create(const walkbake_body* body, const walkbake_point* goals, size_t count,
                                      uint32_t flags, walkbake_field** field) {
    return creating(field, [&]() -> walkbake_status {
        const auto pixels = wb::capi::from_c(goals, count);
        if (body == nullptr || !pixels || !are_sound(flags, move_flags)) return WALKBAKE_INVALID_ARGUMENT;
        const wb::Moves moves = moves_of(flags, body->data->grid);
        wb::SearchScratch scratch;
        std::vector<wb::Cell> cells;
        for (const wb::Point pixel : *pixels)
            if (const auto cell = body->data->router.cell_for(pixel, scratch, moves)) cells.push_back(*cell);
        *field = new walkbake_field{body->data, moves, {body->data->grid, cells, moves}, std::move(scratch)};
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
