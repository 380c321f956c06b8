#include "support/catch.hpp"
#include "tile_twin.hpp"

#include <walkbake/path/line.hpp>
#include <walkbake/path/route.hpp>

#include <map>

namespace walkbake::test {
namespace {

/// The fewest legs of a cheapest 8-way or 4-way path, by Dijkstra's search over cells and headings.
int fewest_legs(const Grid& grid, Cell from, Cell to, Moves moves) {
    const Dijkstra costs(grid, from, moves);
    std::map<std::array<int, 3>, int> legs;
    std::priority_queue<std::array<int, 4>> open;
    for (open.push({0, from.x, from.y, -1});;) {
        const auto [negated, x, y, heading] = open.top();
        open.pop();
        if (Cell{x, y} == to) return -negated;
        if (!legs.try_emplace({x, y, heading}, -negated).second) continue;
        for (int i = 0; i < 9; ++i) {
            const Cell next{x + i % 3 - 1, y + i / 3 - 1};
            const double step = step_cost(grid, {x, y}, next, moves);
            if (step < no_path && std::abs(costs.to({x, y}) + step - costs.to(next)) < 1e-9)
                open.push({negated - (i != heading), next.x, next.y, i});
        }
    }
}

std::vector<Point> pixels_along(const std::vector<Point>& waypoints) {
    std::vector<Point> pixels{waypoints.front()};
    for (std::size_t i = 1; i < waypoints.size(); ++i)
        for (int step = 1; step <= line_steps(waypoints[i - 1], waypoints[i]); ++step)
            pixels.push_back(line_point(waypoints[i - 1], waypoints[i], step));
    return pixels;
}

bool has_room(const FreeSpace& space, Point pixel, int margin) {
    for (int dy = -margin; dy <= margin; ++dy)
        for (int dx = -margin; dx <= margin; ++dx)
            if (!space.allows(pixel + Point{dx, dy})) return false;
    return true;
}

bool keeps_margin(const FreeSpace& space, const Route& route, int margin) {
    const std::vector<Point> pixels = pixels_along(route.waypoints);
    return std::all_of(pixels.begin(), pixels.end(), [&](Point at) { return has_room(space, at, margin); });
}

}  // namespace

TEST_CASE("a tidy path costs the same, and has the fewest turns of those that do") {
    SearchScratch scratch;
    int improved = 0;
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Grid grid = grid_of(noise(random, {30, 20}, random.between(80, 99)));
        if (seed % 3 == 0) grid.costs = random_costs(random, {30, 20}, 1);
        const FreeSpace space{grid.walkable, {1, 1}};
        const Router router(grid, space);
        const Moves moves = seed % 4 == 0 ? Moves::four : Moves::eight;
        const Point from = random.point_in(space.open.rect());
        const Point to = random.point_in(space.open.rect());
        const Route plain = router.find(from, to, scratch, {.search = {.moves = moves, .rough = true}});
        if (!plain.found) continue;
        const Route tidy = router.find(from, to, scratch, {.search = {moves}, .tidy = true});
        REQUIRE(
            (same_cost(tidy.cost, plain.cost) && same_cost(cost_of(grid, tidy.cells, moves), plain.cost)));
        REQUIRE(std::ssize(tidy.waypoints) == 1 + fewest_legs(grid, {from.x, from.y}, {to.x, to.y}, moves));
        improved += tidy.waypoints.size() < plain.waypoints.size();
    }
    CHECK(improved > 20);
}

TEST_CASE("by every algorithm a path has about the fewest turns, at the least cost") {
    SearchScratch scratch;
    for (int kind = 0; kind < 4; ++kind) {
        const Moves moves = kind % 2 == 0 ? Moves::eight : Moves::four;
        std::ptrdiff_t fewest = 0;
        std::array<std::ptrdiff_t, 3> turns{};
        for (int seed = 0; seed < 40; ++seed) {
            CAPTURE(kind, seed);
            Random random(seed);
            Grid grid = *bake_grid(random_map(random, {70, 40}, 10), *Body::box({1, 1}), {1});
            if (kind >= 2) grid.costs = random_costs(random, {70, 40}, 1);
            const GridSearch search(grid, *SearchIndex::build(grid));
            const Cell from = random_cell(random, grid);
            const Cell to = random_cell(random, grid);
            const double least = Dijkstra(grid, from, moves).to(to);
            if (least == no_path || from == to) continue;
            fewest += fewest_legs(grid, from, to, moves) - 1;
            for (std::size_t i = 0; i < turns.size(); ++i) {
                const CellPath way = *search.find(from, to, scratch, {moves, static_cast<Algorithm>(i + 1)});
                REQUIRE((way.turns.front() == from && way.turns.back() == to));
                REQUIRE((same_cost(way.cost, least) && same_cost(cost_of(grid, way.cells(), moves), least)));
                turns[i] += std::ssize(way.turns) - 2;
            }
        }
        CAPTURE(kind, fewest, turns);
        CHECK(fewest > 20);
        CHECK(*std::max_element(turns.begin(), turns.end()) * 100 <= fewest * 105);
    }
}

TEST_CASE("a route never passes an end to turn back, and its waypoints keep to its cells") {
    const auto turns_back = [](const std::vector<Point>& points) {
        for (std::size_t i = 2; i < points.size(); ++i) {
            const Point a = points[i - 1] - points[i - 2];
            const Point b = points[i] - points[i - 1];
            if (a.x * b.x + a.y * b.y < 0) return true;
        }
        return false;
    };
    SearchScratch scratch;
    int mended = 0;
    for (int seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Mask mask = random_map(random, {120, 90}, random.between(0, 6));
        const Body body = random_body(random, 9);
        const FreeSpace space = free_space(mask, body);
        Grid grid = *bake_grid(mask, body, {random.between(3, 12)});
        if (seed % 4 == 0) grid.costs = random_costs(random, mask.size(), grid.cell_size);
        const Router router(grid, space);
        const Point from = random.point_in(space.open.rect());
        const Point to = random.point_in(space.open.rect());
        const Route rough = router.find(from, to, scratch, {.search = {.rough = true}});
        if (!rough.found) continue;
        const Route plain = router.find(from, to, scratch);
        const Route tidy = router.find(from, to, scratch, {.tidy = true});
        REQUIRE(tidy.waypoints.size() <= plain.waypoints.size());
        for (const Route& route : {plain, tidy}) {
            REQUIRE((route.waypoints.front() == from && route.waypoints.back() == to));
            REQUIRE((keeps_margin(space, route, 0) && same_cost(route.cost, rough.cost)));
            const std::vector<Point> pixels = pixels_along(route.waypoints);
            for (const Cell cell : route.cells) {
                const auto is_near = [&](Point at) {
                    return line_steps(at, router.pixel_of(cell)) <= 2 * grid.cell_size;
                };
                REQUIRE(std::any_of(pixels.begin(), pixels.end(), is_near));
            }
            if (grid.costs.empty())
                REQUIRE((!turns_back(route.waypoints) && route.length <= rough.length + 1e-9));
        }
        mended += turns_back(rough.waypoints);
    }
    CHECK(mended > 30);
}

TEST_CASE("a route keeps its margin whenever some way does, and is found whenever it was") {
    SearchScratch scratch;
    int kept = 0;
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Mask mask = random_map(random, {64, 48}, random.between(1, 8));
        const Body body = random_body(random, 4);
        const FreeSpace space = free_space(mask, body);
        Grid grid = *bake_grid(mask, body, {1});
        if (seed % 4 == 0) grid.costs = random_costs(random, mask.size(), 1);
        const Router router(grid, space);
        const RouteOptions options{.smooth = seed % 2 == 0, .tidy = seed % 3 == 0, .margin = 1 + seed % 3};
        const Point from = random.point_in(space.open.rect());
        const Point to = random.point_in(space.open.rect());
        const Route route = router.find(from, to, scratch, options);
        REQUIRE(route.found == router.find(from, to, scratch).found);
        if (!route.found) continue;
        REQUIRE((keeps_margin(space, route, 0) && route.waypoints.back() == to));
        REQUIRE(same_cost(route.cost, cost_of(grid, route.cells, Moves::eight)));

        Grid roomy = grid;
        for (int i = 0; i < 64 * 48; ++i)
            roomy.walkable.set(i % 64, i / 64, has_room(space, {i % 64, i / 64}, options.margin));
        const double least = Dijkstra(roomy, {from.x, from.y}, Moves::eight).to({to.x, to.y});
        if (least == no_path) continue;
        REQUIRE((keeps_margin(space, route, options.margin) && same_cost(route.cost, least)));
        ++kept;
    }
    CHECK(kept > 30);
}

TEST_CASE("a route with a margin takes a narrow door in its middle") {
    Mask mask{Bitmap({200, 120})};
    fill(mask.solid, {96, 0, 8, 120});
    fill(mask.solid, {96, 80, 8, 20}, false);
    const Body body = *Body::box({8, 8});
    const FreeSpace space = free_space(mask, body);
    const Grid grid = *bake_grid(mask, body, {4});
    SearchScratch scratch;
    for (const bool smooth : {false, true}) {
        const Route route =
            Router(grid, space).find({40, 24}, {160, 24}, scratch, {.smooth = smooth, .margin = 12});
        REQUIRE(route.found);
        for (const Point pixel : pixels_along(route.waypoints)) {
            CAPTURE(smooth, pixel.x, pixel.y);
            REQUIRE(has_room(space, pixel, std::abs(pixel.x - 100) > 24 ? 12 : 6));
        }
    }
}

TEST_CASE("tidy routes and margins follow tile movement") {
    SearchScratch scratch;
    for (int seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Grid grid = random_tile_grid(random);
        const FreeSpace space{grid.walkable, {1, 1}};
        const Router router(grid, space);
        const Moves moves = seed % 2 == 0 ? Moves::four : Moves::eight;
        const Point from = router.pixel_of(random_cell(random, grid));
        const Point to = router.pixel_of(random_cell(random, grid));
        const Route plain = router.find(from, to, scratch, {.search = {moves}});
        for (const int margin : {0, random.between(1, 30)}) {
            const Route route =
                router.find(from, to, scratch, {.search = {moves}, .tidy = true, .margin = margin});
            const TileWalk walk = walk_tiles(grid, route.cells, moves);
            REQUIRE((route.found == plain.found && same_cost(route.cost, walk.cost)));
            REQUIRE(
                (same_cost(route.length, walk.length) && (margin > 0 || same_cost(route.cost, plain.cost))));
        }
    }
}

}  // namespace walkbake::test
