#include "support/catch.hpp"
#include "tile_twin.hpp"

#include <walkbake/path/field.hpp>
#include <walkbake/path/flood.hpp>
#include <walkbake/path/line.hpp>

namespace walkbake::test {
namespace {

int place_of(const Grid& grid, Cell cell) {
    return cell.y * grid.columns() + cell.x;
}

Moves moves_for(int seed) {
    return seed % 2 == 0 ? Moves::four : Moves::eight;
}

/// The cells that a walker passes on the waypoints, if it rounds its place to the nearest.
std::vector<Cell> cells_passed(const Grid& grid, const Route& route) {
    std::vector<Cell> cells{grid.cell_at(route.waypoints.front())};
    for (std::size_t i = 1; i < route.waypoints.size(); ++i) {
        const Point from{cells.back().x, cells.back().y};
        const Cell end = grid.cell_at(route.waypoints[i]);
        const Point to{end.x, end.y};
        const bool wraps = std::count(route.wraps.begin(), route.wraps.end(), i) == 1;
        for (int step = 1; step < line_steps(from, to) && !wraps; ++step)
            cells.push_back({line_point(from, to, step).x, line_point(from, to, step).y});
        cells.push_back(end);
    }
    return cells;
}

}  // namespace

TEST_CASE("routes follow ledges, fences, costs and wrapping edges") {
    SearchScratch scratch;
    int wrapped = 0;
    int one_way = 0;
    int straightened = 0;
    for (int seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_tile_grid(random);
        const FreeSpace space{grid.walkable, {1, 1}};
        const Router router(grid, space, *SearchIndex::build(grid));
        const Moves moves = moves_for(seed);
        const Cell start = random_cell(random, grid);
        const Point from = random.point_in(grid.rect_of(start));
        const std::vector<double> twin = tile_costs_from(grid, start, moves);
        for (int i = 0; i < 8; ++i) {
            const Cell goal = random_cell(random, grid);
            const Point to = random.point_in(grid.rect_of(goal));
            RouteOptions options{.search = {moves, static_cast<Algorithm>(i % 4)}, .pixel_fallback = i > 3};
            const Route route = router.find(from, to, scratch, options);
            if (!grid.allows(start) || twin[place_of(grid, goal)] == no_path) {
                REQUIRE(route.reason == (!grid.allows(start)  ? NoRoute::start_blocked
                                         : !grid.allows(goal) ? NoRoute::goal_blocked
                                                              : NoRoute::unreachable));
                one_way += grid.allows(start) && grid.region(start) == grid.region(goal);
                continue;
            }
            const TileWalk walk = walk_tiles(grid, route.cells, moves);
            REQUIRE((route.found && route.cells.front() == start && route.cells.back() == goal));
            REQUIRE((same_cost(route.cost, twin[place_of(grid, goal)]) && same_cost(walk.cost, route.cost)));
            REQUIRE((same_cost(route.length, walk.length) && cells_passed(grid, route) == route.cells));
            REQUIRE(route.waypoints.back() == grid.tiling->centre_of(goal));
            wrapped += !route.wraps.empty();

            options.smooth = true;
            const Route smooth = router.find(from, to, scratch, options);
            REQUIRE(walk_tiles(grid, cells_passed(grid, smooth), Moves::eight).cost < no_path);
            REQUIRE(
                (smooth.waypoints.back() == route.waypoints.back() && smooth.length <= route.length + 1e-9));
            straightened += smooth.length < route.length - 1e-9;
        }
    }
    CHECK((wrapped > 50 && one_way > 20 && straightened > 50));
}

TEST_CASE("among tiles the cheapest goal is taken, or the nearest cell that can be reached") {
    SearchScratch scratch;
    int partial = 0;
    for (int seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_tile_grid(random);
        const Tiling& tiling = *grid.tiling;
        const FreeSpace space{grid.walkable, {1, 1}};
        const Cell start = random_cell(random, grid);
        if (!grid.allows(start)) continue;
        const std::vector<double> twin = tile_costs_from(grid, start, moves_for(seed));

        std::vector<Point> goals(random.between(1, 3));
        std::pair best(INT32_MAX, no_path);
        for (Point& goal : goals) {
            const Cell cell = random_cell(random, grid);
            // Any pixel of a cell stands for that cell.
            const Point off_centre =
                tiling.centre_of(cell) - Point{random.between(0, 2), random.between(0, 2)};
            goal = tiling.cell_at(off_centre) == cell ? off_centre : tiling.centre_of(cell);
            for (int i = 0; i < std::ssize(twin); ++i) {
                int dx = std::abs(i % grid.columns() - cell.x);
                int dy = std::abs(i / grid.columns() - cell.y);
                dx = tiling.cell_size.w * (tiling.wraps_x ? std::min(dx, grid.columns() - dx) : dx);
                dy = tiling.cell_size.h * (tiling.wraps_y ? std::min(dy, grid.rows() - dy) : dy);
                if (twin[i] < no_path) best = std::min(best, {dx * dx + dy * dy, twin[i]});
            }
        }
        const Route route = Router(grid, space)
                                .find(tiling.centre_of(start), goals, scratch,
                                      {.search = {moves_for(seed)}, .nearest = true});
        REQUIRE((route.found && route.partial == (best.first > 0) && same_cost(route.cost, best.second)));
        partial += route.partial;
    }
    CHECK(partial > 20);
}

TEST_CASE("a field among tiles measures the way to its goals, not from them") {
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_tile_grid(random);
        const Cell goals[] = {random_cell(random, grid), random_cell(random, grid)};
        const DistanceField field(grid, goals, moves_for(seed));
        for (int i = 0; i < 5; ++i) {
            const Cell cell = random_cell(random, grid);
            const std::vector<double> twin = tile_costs_from(grid, cell, moves_for(seed));
            const double expected = std::min(twin[place_of(grid, goals[0])], twin[place_of(grid, goals[1])]);
            REQUIRE(
                same_cost(field.distance(cell).value_or(no_path), grid.allows(cell) ? expected : no_path));
            if (field.distance(cell).value_or(0) == 0) continue;
            double onward = no_path;
            for (const TileMove& move : tile_moves(grid, cell, moves_for(seed)))
                if (move.step == field.flow(cell)) onward = move.cost + *field.distance(move.to);
            REQUIRE(same_cost(onward, expected));
        }
    }
}

TEST_CASE("a flood goes forward from starts that have their own costs, blocked ones too") {
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_tile_grid(random);
        std::vector<StartCell> starts;
        std::vector<double> twin(grid.walkable.size().area(), no_path);
        for (int i = 0; i < 3; ++i) {
            starts.push_back(
                {random_cell(random, grid), random.between(0, 2) * 2.5 * (seed % 7 == 0 ? 1000 : 1)});
            const std::vector<double> own = tile_costs_from(grid, starts[i].cell, moves_for(seed));
            for (std::size_t k = 0; k < twin.size(); ++k)
                twin[k] = std::min(twin[k], starts[i].cost + own[k]);
        }
        const CostFlood flood(grid, starts, moves_for(seed));
        for (int i = 0; i < 10; ++i) {
            const Cell cell = random_cell(random, grid);
            const double expected = twin[place_of(grid, cell)];
            REQUIRE(same_cost(flood.cost_to(cell).value_or(no_path), expected));
            const auto way = flood.way_to(cell);
            REQUIRE(way.has_value() == (expected < no_path));
            if (!way) continue;
            const Route route = route_along(grid, way->path);
            const TileWalk walk = walk_tiles(grid, route.cells, moves_for(seed));
            REQUIRE((route.cells.front() == starts[way->start].cell && route.cells.back() == cell));
            REQUIRE((same_cost(starts[way->start].cost + walk.cost, expected) &&
                     same_cost(route.cost, walk.cost)));
            REQUIRE(same_cost(route.length, walk.length));
        }
    }
}

}  // namespace walkbake::test
