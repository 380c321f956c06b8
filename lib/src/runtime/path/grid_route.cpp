#include "grid_route.hpp"

#include "tidy.hpp"

namespace walkbake::path {
namespace {

std::optional<CellPath> cells_between(const RouteQuery& query, Cell from, Cell to) {
    RouteOptions options = query.options;
    options.search.rough = !query.tidies();
    if (const Margins* room = query.margins()) return room->find(from, to, query.scratch, options);
    return query.search.find(from, to, query.scratch, options.search);
}

/// A smooth route has the cells of a plain one.
std::vector<Cell> listed_cells(const RouteQuery& query, const CellPath& way) {
    const SearchOptions options = query.options.search;
    if (query.tidies() || options.pinned || options.rough || query.margins() != nullptr) return way.cells();
    CellPath tidied = way;
    query.search.tidy(tidied, query.scratch, options);
    return tidied.cells();
}

std::vector<Point> waypoints_along(const Grid& grid, const CellPath& way, JoinedEnd start, JoinedEnd end) {
    std::vector<Point> waypoints;
    waypoints.reserve(start.join.turns.size() + way.turns.size() + end.join.turns.size() + 2);
    if (!fits(grid)) {
        for (const Cell turn : way.turns)
            waypoints.push_back(waypoint_in(grid, turn));
        return waypoints;
    }
    waypoints.push_back(start.pixel);
    for (const Point turn : start.join.turns)
        extend(waypoints, turn);
    // Only the first three can be in line with the walk before them.
    for (std::size_t i = 0; i < way.turns.size(); ++i) {
        const Point turn = grid.stand_in(way.turns[i]);
        i < 3 ? extend(waypoints, turn) : waypoints.push_back(turn);
    }
    for (auto turn = end.join.turns.rbegin(); turn != end.join.turns.rend(); ++turn)
        extend(waypoints, *turn);
    extend(waypoints, end.pixel);
    return waypoints;
}

void tidy_ends(const RouteQuery& query, std::vector<Point>& waypoints, JoinedEnd start, JoinedEnd end) {
    const Margins* room = query.margins();
    const EndTidier tidier{query.grid, query.space, room != nullptr ? room->roomy_space() : query.space,
                           query.options.search, query.scratch};
    for (const JoinedEnd& last : {end, start}) {
        tidier.tidy(waypoints, walk_length(query.grid, last.pixel, last.join));
        std::reverse(waypoints.begin(), waypoints.end());
    }
}

Route route_by(const RouteQuery& query, const CellPath& way, JoinedEnd start, JoinedEnd end) {
    Route route;
    route.found = true;
    route.cost = way.cost;
    route.wraps = way.wraps;
    if (query.options.list_cells) route.cells = listed_cells(query, way);
    route.waypoints = waypoints_along(query.grid, way, start, end);
    if (query.tidies() && fits(query.grid)) tidy_ends(query, route.waypoints, start, end);
    return route;
}

}  // namespace

Route grid_route(const RouteQuery& query, JoinedEnd start, JoinedEnd end) {
    const auto way = cells_between(query, start.join.cell, end.join.cell);
    if (!way) return {};
    Route route = route_by(query, *way, start, end);
    if (!query.options.tidy || query.margins() != nullptr) return route;
    // With its ends, a path of the fewest turns may yet have more.
    const SearchOptions options = query.options.search;
    Route exact = route_by(query, fewest_turns(*way, query.grid, options.moves, query.scratch), start, end);
    if (options.pinned || exact.waypoints.size() < route.waypoints.size()) return exact;
    return route;
}

}  // namespace walkbake::path
