#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/move/crowd.hpp>
#include <walkbake/move/tile_mover.hpp>

#include <set>

namespace walkbake::test {
namespace {

/// Cells of 12 by 8 pixels. `shut_percent` of their sides cannot be left by.
Grid tiles_of(Random& random, const Bitmap& blocked, int shut_percent, bool wraps) {
    Tiling tiling{
        .cells = blocked.size(), .cell_size = {12, 8}, .offset = {3, -2}, .wraps_x = wraps, .wraps_y = wraps};
    std::vector<Sides> sides(blocked.size().area());
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const Cell cell{static_cast<int>(i) % blocked.width(), static_cast<int>(i) / blocked.width()};
        for (const Sides one : side::each)
            if (tiling.contains(tiling.beyond(cell, one)) && !random.percent(shut_percent)) sides[i] |= one;
    }
    tiling.sides = Array(std::move(sides));
    return grid_of(Tiles{tiling, blocked});
}

}  // namespace

TEST_CASE("a walker on tiles takes just the exits that its cells have") {
    int steps = 0;
    for (int seed = 0; seed < 30; ++seed) {
        Random random(seed);
        const Grid tiles = tiles_of(random, noise(random, {9, 7}, 12), 12, seed % 2 == 0);
        Cell cell{4, 3};
        auto mover =
            make_mover(tiles, tiles.rect_of(cell).corner(), {Speed::pixels(random.between(2, 16) / 4.0)});
        REQUIRE(bool(mover) == tiles.allows(cell));
        for (int turn = 0; mover && turn < 100; ++turn) {
            const Sides one = side::each[random.between(0, 3)];
            const bool is_open = (tiles.exits(cell) & one) != 0;
            // A tap begins a step, which is then finished with no key held.
            Motion motion;
            while (!motion.moved() && !motion.blocked)
                motion = hold(*mover, tiles, side::step(one));
            while (hold(*mover, tiles, {}).driven) {
            }
            if (is_open) cell = tiles.tiling->beyond(cell, one);
            steps += is_open ? 1 : 0;
            if (motion.blocked == is_open || mover->position != tiles.tiling->centre_of(cell))
                FAIL("seed " << seed);
        }
    }
    CHECK(steps > 1000);
}

TEST_CASE("a walker on tiles follows any route to its end, round the map's edges too") {
    int wrapped = 0;
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Grid tiles = tiles_of(random, noise(random, {11, 9}, 12), 6, seed % 3 != 0);
        const FreeSpace cells{tiles.walkable, {1, 1}};
        const Router router(tiles, cells);
        SearchScratch scratch;
        for (int i = 0; i < 10; ++i) {
            const Point from = random.point_in({3, 0, 130, 68});
            const Point to = random.point_in({3, 0, 130, 68});
            const RouteOptions options{.search = {i % 2 == 0 ? Moves::four : Moves::eight},
                                       .smooth = i % 5 == 0};
            const Route route = router.find(from, to, scratch, options);
            if (!route.found) continue;
            wrapped += route.wraps.empty() ? 0 : 1;
            Mover mover = *make_mover(tiles, from);
            Course course(route.waypoints);
            while (!course.finished())
                follow(mover, tiles, course);
            if (mover.position != tiles.tiling->centre_of(tiles.cell_at(to)))
                FAIL("seed " << seed << ", route " << i);
        }
    }
    CHECK(wrapped > 50);
}

TEST_CASE("two-way crowds on tiles all arrive through a door for one, and never share a cell") {
    for (int seed = 0; seed < 10; ++seed) {
        Random random(seed);
        Bitmap blocked({25, 13});
        fill(blocked, {12, 0, 1 + seed % 3, 13});
        fill(blocked, {12, random.between(1, 11), 3, 1}, false);
        const Grid tiles = tiles_of(random, blocked, 0, false);
        const FreeSpace cells{tiles.walkable, {1, 1}};
        const Router router(tiles, cells);
        Crowd crowd = Crowd::on_tiles(tiles, Response::avoid);
        const auto centre = [&](int x, int y) { return tiles.tiling->centre_of({x, y}); };
        for (int i = 0; i < 6; ++i) {
            const SlideOptions options{Speed::pixels(random.between(1, 3))};
            crowd.go_to(*crowd.add(centre(1 + i % 2 * 2, 2 * i), options), router, centre(22, 2 * i + 1));
            crowd.go_to(*crowd.add(centre(23 - i % 2 * 2, 2 * i), options), router, centre(2, 2 * i + 1));
        }
        std::size_t arrived = 0;
        for (int frame = 0; frame < 4000 && arrived < crowd.size(); ++frame) {
            crowd.step();
            std::set<std::pair<int, int>> taken;
            arrived = 0;
            for (ActorId id = 0; id < crowd.size(); ++id) {
                const Cell cell = tiles.cell_at(crowd.mover(id).position);
                if (!taken.emplace(cell.x, cell.y).second || !tiles.allows(cell))
                    FAIL("seed " << seed << ", frame " << frame);
                arrived += crowd.progress(id) == Progress::arrived ? 1 : 0;
            }
        }
        INFO("seed " << seed);
        CHECK(arrived == crowd.size());
    }
}

}  // namespace walkbake::test
