#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/path/line.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake::test {

namespace {

struct World {
    World(Mask map, Body mover, GridOptions options)
        : mask(std::move(map)), body(std::move(mover)), space(free_space(mask, body)),
          grid(*bake_grid(mask, body, options)), pixels(grid_of(space.open)) {}

    /// Whether the body can stand on both sides of every point of every leg.
    bool can_walk(const std::vector<Point>& waypoints) const {
        for (std::size_t i = 1; i < waypoints.size(); ++i) {
            const Point from = waypoints[i - 1];
            const Point leg = waypoints[i] - from;
            const int samples = 2 * line_steps(from, waypoints[i]);
            if (samples == 0) return false;
            for (int k = 0; k <= samples; ++k)
                for (const int x : {floor_div(leg.x * k, samples), ceil_div(leg.x * k, samples)})
                    for (const int y : {floor_div(leg.y * k, samples), ceil_div(leg.y * k, samples)})
                        if (!space.allows(from + Point{x, y})) return false;
        }
        return true;
    }

    /// The length of the shortest way from where `twin` starts to any walkable cell.
    double to_any_cell(const Dijkstra& twin) const {
        double least = no_path;
        for (int i = 0; i < grid.columns() * grid.rows(); ++i)
            if (const Cell cell{i % grid.columns(), i / grid.columns()}; grid.allows(cell))
                least = std::min(least, twin.to({grid.stand_in(cell).x, grid.stand_in(cell).y}));
        return least;
    }

    Mask mask;
    Body body;
    FreeSpace space;
    Grid grid;
    Grid pixels;
};

World random_world(Random& random, CellRule::Kind rule = CellRule::Kind::fit) {
    Mask mask = random_map(random, {random.between(20, 90), random.between(20, 70)}, random.between(0, 14));
    const GridOptions options{
        random.between(1, 12), {rule}, random.percent(30) ? Align::corner : Align::center};
    return {std::move(mask), random_body(random, 9), options};
}

/// Two rooms, and in the wall between them a door of `door` pixels that starts at y = 20.
World two_rooms(int door, CellRule::Kind rule = CellRule::Kind::fit) {
    Mask mask{Bitmap({96, 48})};
    fill(mask.solid, {46, 0, 4, 48});
    fill(mask.solid, {46, 20, 4, door}, false);
    return {std::move(mask), *Body::box({6, 6}), {8, {rule}}};
}

bool legs_follow(const std::vector<Point>& waypoints, Moves moves) {
    for (std::size_t i = 1; i < waypoints.size(); ++i) {
        const Point leg = waypoints[i] - waypoints[i - 1];
        const bool diagonal = moves == Moves::eight && std::abs(leg.x) == std::abs(leg.y);
        if (leg.x != 0 && leg.y != 0 && !diagonal) return false;
    }
    return true;
}

void check_route(const World& world, const Router& router, Point from, Point to, Moves moves,
                 double by_pixels, SearchScratch& scratch) {
    CAPTURE(from.x, from.y, to.x, to.y);
    const Route route = router.find(from, to, scratch, {.search = {moves}});
    if (!route.found) {
        REQUIRE(route.reason == (!world.space.allows(from) ? NoRoute::start_blocked
                                 : !world.space.allows(to) ? NoRoute::goal_blocked
                                 : by_pixels == no_path    ? NoRoute::unreachable
                                                           : NoRoute::grid_too_coarse));
        const Route exact = router.find(from, to, scratch, {.search = {moves}, .pixel_fallback = true});
        REQUIRE(same_cost(exact.found ? exact.length : no_path, by_pixels));
        REQUIRE(world.can_walk(exact.waypoints));
        return;
    }
    REQUIRE((route.waypoints.front() == from && route.waypoints.back() == to));
    REQUIRE((legs_follow(route.waypoints, moves) && world.can_walk(route.waypoints)));
    if (!route.by_pixels) {
        REQUIRE(same_cost(cost_of(world.grid, route.cells, moves), route.cost));
        REQUIRE(same_cost(route.cost, Dijkstra(world.grid, route.cells[0], moves).to(route.cells.back())));
    }
    const Route smooth = router.find(from, to, scratch, {.search = {moves}, .smooth = true});
    REQUIRE((smooth.waypoints.front() == from && smooth.waypoints.back() == to));
    const Route rough = router.find(from, to, scratch, {.search = {.moves = moves, .rough = true}});
    REQUIRE((world.can_walk(smooth.waypoints) && smooth.length <= rough.length + 1e-9));
}

}  // namespace

TEST_CASE("the body can walk every route, and every reason is true") {
    SearchScratch scratch;
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        World world = random_world(random);
        if (seed % 5 == 0) world.grid.costs = random_costs(random, world.mask.size(), world.grid.cell_size);
        const Router router(world.grid, world.space);
        const Moves moves = seed % 4 == 0 ? Moves::four : Moves::eight;
        const Point from = random.point_in(world.space.open.rect());
        const Dijkstra twin(world.pixels, {from.x, from.y}, moves);

        const auto cell = router.cell_for(from, scratch, moves);
        const Point stand = world.grid.stand_in(cell.value_or(Cell{}));
        REQUIRE(same_cost(cell ? twin.to({stand.x, stand.y}) : no_path, world.to_any_cell(twin)));

        const PixelSearch pixel_search(world.space);
        for (int i = 0; i < 12; ++i) {
            const Rect all = world.space.open.rect();
            const Point to =
                random.point_in(i < 4 ? intersection(all, Rect::at(from, {1, 1}).grown(3 * i)) : all);
            const double expected = twin.to({to.x, to.y});
            check_route(world, router, from, to, moves, expected, scratch);
            const auto exact = pixel_search.find(from, to, scratch, moves);
            REQUIRE(same_cost(exact ? exact->length : no_path, expected));
            if (exact) REQUIRE(world.can_walk(exact->waypoints));
        }
    }
}

TEST_CASE("the nearest cell is the closest reachable one, and of equals the cheapest") {
    SearchScratch scratch;
    int partial = 0;
    for (int seed = 0; seed < 600; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const World world = random_world(random, seed % 2 == 0 ? CellRule::Kind::fit : CellRule::Kind::any);
        const Router router(world.grid, world.space);
        const Cell start = random_cell(random, world.grid);
        const Point to = seed % 3 == 0 ? router.pixel_of(random_cell(random, world.grid))
                                       : random.point_in(world.space.open.rect());
        if (!world.grid.allows(start)) continue;
        const Route route = router.find(router.pixel_of(start), to, scratch, {.nearest = true});
        REQUIRE(route.found);
        REQUIRE(route.partial != router.find(router.pixel_of(start), to, scratch).found);
        if (!route.partial) continue;
        ++partial;
        const Dijkstra twin(world.grid, start, Moves::eight);
        const auto rank = [&](Cell cell) {
            const Point gap = router.pixel_of(cell) - to;
            return std::pair(gap.x * gap.x + gap.y * gap.y, twin.to(cell));
        };
        std::pair best(INT32_MAX, no_path);
        for (int i = 0; i < world.grid.columns() * world.grid.rows(); ++i)
            if (const Cell cell{i % world.grid.columns(), i / world.grid.columns()}; twin.to(cell) < no_path)
                best = std::min(best, rank(cell));
        REQUIRE(rank(route.cells.back()).first == best.first);
        REQUIRE(same_cost(route.cost, best.second));
    }
    CHECK(partial > 50);
}

TEST_CASE("of several goals the cheapest is taken, with the walks to and from the cells") {
    SearchScratch scratch;
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        // Under `any` there are no walks, and without costs a route costs its length.
        const bool with_costs = seed % 3 == 0;
        World world = random_world(random, with_costs ? CellRule::Kind::any : CellRule::Kind::fit);
        if (with_costs) world.grid.costs = random_costs(random, world.mask.size(), world.grid.cell_size);
        const auto effort = [&](const Route& route) {
            return !route.found ? no_path : with_costs ? route.cost : route.length;
        };
        const Router router(world.grid, world.space);
        const Point from = random.point_in(world.space.open.rect());
        std::vector<Point> goals;
        double least = no_path;
        std::size_t first = 0;
        for (std::size_t i = 0; i < 6; ++i) {
            goals.push_back(random.point_in(world.space.open.rect()));
            const Route route = router.find(from, goals.back(), scratch);
            if (!route.found || effort(route) > least - 1e-9) continue;
            least = effort(route);
            first = i;
        }
        const Route route = router.find(from, goals, scratch);
        REQUIRE(same_cost(effort(route), least));
        REQUIRE(route.goal == first);
    }
}

TEST_CASE("a goal at the end of a tunnel that the grid closes is as far as the walk to it") {
    Mask mask{Bitmap({400, 64})};
    fill(mask.solid, {96, 0, 304, 64});
    fill(mask.solid, {96, 20, 300, 8}, false);
    World world(std::move(mask), *Body::box({6, 6}), {16});
    const std::vector<Point> goals{{390, 24}, {24, 24}};
    SearchScratch scratch;
    CHECK(Router(world.grid, world.space).approach(goals[0], scratch)->length == 390 - 88);
    CHECK(Router(world.grid, world.space).find({72, 24}, goals, scratch).goal == 1);

    CostLayer mud{.area = {}, .cost = 20};
    mud.area.mask = Mask{Bitmap({400, 64})};
    fill(mud.area.mask.solid, {32, 0, 16, 64});
    world.grid.costs = *bake_costs({&mud, 1}, {400, 64}, 16);
    CHECK(Router(world.grid, world.space).find({72, 24}, goals, scratch).goal == 0);
}

TEST_CASE("a door that only the grid closes") {
    SearchScratch scratch;
    const World world = two_rooms(7);
    const Router router(world.grid, world.space);
    CHECK(router.find({10, 10}, {80, 10}, scratch).reason == NoRoute::grid_too_coarse);
    CHECK(router.find({10, 10}, {80, 10}, scratch, {.pixel_fallback = true}).by_pixels);
    CHECK(router.find({45, 23}, {51, 23}, scratch).waypoints == std::vector<Point>{{45, 23}, {51, 23}});

    const World shut = two_rooms(5);
    CHECK(Router(shut.grid, shut.space).find({10, 10}, {80, 10}, scratch).reason == NoRoute::unreachable);
}

TEST_CASE("close ends go directly, and a body against a wall joins the grid") {
    SearchScratch scratch;
    const World world = two_rooms(0);
    const Router router(world.grid, world.space);
    CHECK(router.find({15, 9}, {17, 9}, scratch).waypoints == std::vector<Point>{{15, 9}, {17, 9}});
    CHECK(router.find({15, 9}, {15, 9}, scratch).waypoints == std::vector<Point>{{15, 9}});
    CHECK(router.find({43, 12}, {12, 12}, scratch).cells.front() == Cell{4, 1});
    CHECK(router.find({44, 12}, {12, 12}, scratch).reason == NoRoute::start_blocked);
    CHECK(router.find({12, 12}, {-1, 500}, scratch).reason == NoRoute::goal_blocked);
}

TEST_CASE("under other rules waypoints are cell centres, unless the body must walk them") {
    SearchScratch scratch;
    const World world = two_rooms(0, CellRule::Kind::any);
    const Router router(world.grid, world.space);
    CHECK(router.find({9, 9}, {33, 10}, scratch).waypoints == std::vector<Point>{{12, 12}, {36, 12}});
    CHECK(router.find({41, 9}, {9, 9}, scratch).reason == NoRoute::start_blocked);
    CHECK(router.find({41, 9}, {9, 9}, scratch, {.pixel_fallback = true}).length == 32);
    const Route nearest = router.find({9, 9}, {80, 9}, scratch, {.nearest = true, .pixel_fallback = true});
    CHECK(nearest.waypoints.back() == Point{43, 9});
}

TEST_CASE("a start that joins no cell goes to the nearest pixel") {
    SearchScratch scratch;
    Mask mask{Bitmap({40, 12})};
    fill(mask.solid, {20, 0, 2, 12});
    const Body body = *Body::box({4, 4});
    const FreeSpace space = free_space(mask, body);
    const Grid grid = *bake_grid(mask, body, {16});
    const Route route = Router(grid, space).find({5, 6}, {30, 6}, scratch, {.nearest = true});
    CHECK(route.partial);
    CHECK(route.waypoints == std::vector<Point>{{5, 6}, {18, 6}});
}

TEST_CASE("smoothing crosses open ground in one leg, but not a swamp") {
    SearchScratch scratch;
    World world(Mask{Bitmap({200, 120})}, *Body::box({4, 4}), {8});
    const RouteOptions options{.smooth = true};
    CHECK(Router(world.grid, world.space).find({10, 50}, {190, 70}, scratch, options).waypoints.size() == 2);

    CostLayer swamp{.area = {}, .cost = 20};
    swamp.area.mask = Mask{Bitmap({200, 120})};
    fill(swamp.area.mask.solid, {80, 0, 40, 96});
    world.grid.costs = *bake_costs({&swamp, 1}, {200, 120}, 8);
    const Route route = Router(world.grid, world.space).find({10, 50}, {190, 70}, scratch, options);
    for (std::size_t i = 1; i < route.waypoints.size(); ++i)
        for (int step = 0; step <= line_steps(route.waypoints[i - 1], route.waypoints[i]); ++step)
            REQUIRE_FALSE(
                swamp.area.mask.solid.test(line_point(route.waypoints[i - 1], route.waypoints[i], step)));
}

TEST_CASE("a free line can be stepped pixel by pixel, both ways") {
    Random random(7);
    const Grid pixels = grid_of(noise(random, {24, 24}, 97));
    const FreeSpace space{pixels.walkable, {1, 1}};
    int free_lines = 0;
    for (int i = 0; i < 5000; ++i) {
        const Point from = random.point_in(space.open.rect());
        const Point to = random.point_in(space.open.rect());
        if (line_is_free(space, from, to) != line_is_free(space, to, from)) FAIL("line " << i);
        if (!line_is_free(space, from, to)) continue;
        ++free_lines;
        std::vector<Cell> cells;
        for (int step = 0; step <= line_steps(from, to); ++step)
            cells.push_back({line_point(from, to, step).x, line_point(from, to, step).y});
        if (cells.back() != Cell{to.x, to.y} || cost_of(pixels, cells, Moves::eight) >= no_path)
            FAIL("line " << i);
    }
    CHECK(free_lines > 500);
}

}  // namespace walkbake::test
