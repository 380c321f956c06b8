#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/path/field.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake::test {

TEST_CASE("routers and fields follow a grid that is baked again in place") {
    Mask mask{Bitmap({160, 96})};
    const Body body = *Body::box({8, 8});
    FreeSpace space = free_space(mask, body);
    Grid grid = *bake_grid(mask, body, {16});
    const Router router(grid, space, *SearchIndex::build(grid));
    const Cell goal{9, 0};
    const DistanceField field(grid, {&goal, 1});
    SearchScratch scratch;
    const auto build_wall = [&](Rect wall) {
        fill(mask.solid, wall);
        space = free_space(mask, body);
        grid = *bake_grid(mask, body, {16});
    };

    build_wall({64, 0, 16, 80});
    const double round_it = Dijkstra(grid, {0, 0}, Moves::eight).to(goal);
    REQUIRE(round_it > 9);
    for (const auto algorithm : {Algorithm::automatic, Algorithm::astar, Algorithm::jps, Algorithm::index})
        CHECK(same_cost(router.find({8, 8}, {152, 8}, scratch, {{Moves::eight, algorithm}}).cost, round_it));
    CHECK(same_cost(*field.distance({0, 0}), round_it));

    build_wall({64, 80, 16, 4});
    CHECK(router.find({8, 8}, {152, 8}, scratch).reason == NoRoute::grid_too_coarse);
    build_wall({64, 84, 16, 12});
    CHECK(router.find({8, 8}, {152, 8}, scratch).reason == NoRoute::unreachable);
    CHECK_FALSE(field.flow({0, 0}));
}

TEST_CASE("a search that is told of each edit finds what a new one does") {
    SearchScratch scratch;
    for (int seed = 0; seed < 16; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Grid grid = grid_of(noise(random, {random.between(60, 70), random.between(60, 70)}, 97));
        if (seed % 2 == 0) grid.costs = random_costs(random, grid.walkable.size(), 1);
        GridSearch search(grid, *SearchIndex::build(grid));
        for (int edit = 0; edit < 20; ++edit) {
            const Size size{random.between(1, 6), random.between(1, edit % 5 == 4 ? 40 : 6)};
            const Rect changed = Rect::at(random.point_in(grid.walkable.rect().grown(2)), size);
            fill(grid.walkable, changed, random.percent(30));
            grid.regions = label_regions(grid.walkable);
            grid.revision = Revision();
            search.update(changed);

            const Cell from = random_cell(random, grid);
            const Cell to = random_cell(random, grid);
            const auto found = search.find(from, to, scratch).value_or(CellPath{});
            REQUIRE(found.turns == GridSearch(grid).find(from, to, scratch).value_or(CellPath{}).turns);
        }
    }
}

}  // namespace walkbake::test
