#include "handles.hpp"

using namespace walkbake;
using namespace walkbake::capi;

struct walkbake_pathfinder {
    std::shared_ptr<const BodyData> body;
    std::optional<SearchScratch> scratch = {};  ///< Unset during a search, so that a failed one drops it.
    std::vector<walkbake_point> waypoints = {};
    double length = 0;
    double cost = 0;
};

namespace {

constexpr uint32_t known_flags =
    WALKBAKE_PATH_FOUR_WAY | WALKBAKE_PATH_SMOOTH | WALKBAKE_PATH_NEAREST | WALKBAKE_PATH_PIXEL_FALLBACK;

RouteOptions options_of(uint32_t flags) {
    return {.search = {.moves = (flags & WALKBAKE_PATH_FOUR_WAY) != 0 ? Moves::four : Moves::eight},
            .nearest = (flags & WALKBAKE_PATH_NEAREST) != 0,
            .smooth = (flags & WALKBAKE_PATH_SMOOTH) != 0,
            .pixel_fallback = (flags & WALKBAKE_PATH_PIXEL_FALLBACK) != 0,
            .list_cells = false};
}

walkbake_outcome outcome_of(const Route& route) {
    if (!route.reason) return WALKBAKE_OUTCOME_REACHED;
    switch (*route.reason) {
    case NoRoute::start_blocked: return WALKBAKE_OUTCOME_START_BLOCKED;
    case NoRoute::goal_blocked: return WALKBAKE_OUTCOME_GOAL_BLOCKED;
    case NoRoute::unreachable: return WALKBAKE_OUTCOME_UNREACHABLE;
    case NoRoute::grid_too_coarse: return WALKBAKE_OUTCOME_GRID_TOO_COARSE;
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

walkbake_status walkbake_pathfinder_find(walkbake_pathfinder* finder, int32_t from_x, int32_t from_y,
                                         int32_t to_x, int32_t to_y, uint32_t flags,
                                         walkbake_outcome* outcome) {
    if (any_null(finder, outcome) || !in_range(from_x, from_y, to_x, to_y) || (flags & ~known_flags) != 0)
        return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        SearchScratch scratch = finder->scratch ? *std::exchange(finder->scratch, {}) : SearchScratch();
        const Route route =
            finder->body->router->find(Point{from_x, from_y}, Point{to_x, to_y}, scratch, options_of(flags));
        finder->scratch = std::move(scratch);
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
