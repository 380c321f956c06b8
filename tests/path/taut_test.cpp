#include "support/catch.hpp"
#include "twin.hpp"
#include "visibility_twin.hpp"

#include <walkbake/path/route.hpp>

#include <cstring>

namespace walkbake::test {
namespace {

/// Blocks, noise, lanes of one pixel or round blots, by turns.
Mask taut_map(Random& random, int seed) {
    const Size size{random.between(8, seed % 5 == 0 ? 140 : 40), random.between(8, 36)};
    if (seed % 4 == 0) return random_map(random, size, random.between(0, 14));
    Mask mask{Bitmap(size)};
    const int percent = random.between(3, 35);
    std::vector<Rect> blots(random.between(1, 8));
    for (Rect& blot : blots)
        blot = Rect::at({random.between(0, size.w), random.between(0, size.h)}, random.size_up_to(14, 9));
    for (int y = 0; y < size.h; ++y) {
        for (int x = 0; x < size.w; ++x) {
            const auto covers = [&](Rect blot) {
                const int dx = (x - blot.x) * blot.h;
                const int dy = (y - blot.y) * blot.w;
                return dx * dx + dy * dy < blot.size().area() * blot.size().area();
            };
            if (seed % 4 == 1) mask.solid.set(x, y, x < 24 && random.percent(percent));
            if (seed % 4 == 2) mask.solid.set(x, y, x < 24 && random.percent(45 * (x % 2 + y % 2)));
            if (seed % 4 == 3) mask.solid.set(x, y, std::any_of(blots.begin(), blots.end(), covers));
        }
    }
    return mask;
}

Point free_pixel(Random& random, const FreeSpace& space) {
    const Point near{random.between(0, space.size().w - 1), random.between(0, space.size().h - 1)};
    return nearest_set(space.open, near).value_or(near);
}

bool is_walkable(const FreeSpace& space, const std::vector<Point>& way) {
    const auto is_blocked = [&](Point from, Point to) {
        return from == to || !line_is_free(space, from, to);
    };
    return std::adjacent_find(way.begin(), way.end(), is_blocked) == way.end();
}

/// A wall down the middle, with a slit at y = 20 that only pixels fit through, and a wide gap at its foot.
Mask slit_wall() {
    Mask mask{Bitmap({96, 96})};
    fill(mask.solid, {46, 0, 4, 70});
    fill(mask.solid, {46, 19, 4, 6}, false);
    return mask;
}

}  // namespace

TEST_CASE("a smooth route is as short as a visibility graph finds, on any grid") {
    SearchScratch scratch;
    int off_grid = 0;
    int turning = 0;
    for (int seed = 0; seed < 120; ++seed) {
        Random random(seed);
        const Mask mask = taut_map(random, seed);
        const Body body = seed % 4 == 0 ? random_body(random, 5) : *Body::box({1, 1});
        const FreeSpace space = free_space(mask, body);
        const Grid grid = *bake_grid(mask, body, {random.between(1, 6)});
        const std::array routers{Router(grid, space), Router(grid, space, *SearchIndex::build(grid, space))};
        const VisibilityGraph twin(space);
        for (int query = 0; query < 12; ++query) {
            const Point from = free_pixel(random, space);
            const std::array goals{free_pixel(random, space), free_pixel(random, space)};
            const std::span asked = std::span(goals).first(query % 4 == 0 ? 2 : 1);
            const double shortest = twin.shortest(from, asked);
            for (const Router& router : routers) {
                CAPTURE(seed, query);
                const Route route = router.find(from, asked, scratch, {.smooth = true});
                const Route quick =
                    router.find(from, asked, scratch, {.smooth = true, .needs_grid_cost = false});
                REQUIRE(route.found == (shortest < no_path));
                REQUIRE((quick.found == route.found && quick.by_pixels == route.found &&
                         std::abs(quick.length - route.length) < 1e-3 &&
                         is_walkable(space, quick.waypoints)));
                if (!route.found) continue;
                REQUIRE(std::abs(route.length - shortest) < 1e-3);
                REQUIRE((route.waypoints.front() == from && route.waypoints.back() == goals[route.goal] &&
                         is_walkable(space, route.waypoints)));
                const Route plain = router.find(from, goals[route.goal], scratch);
                REQUIRE((route.cells == plain.cells && (route.by_pixels || route.cost == plain.cost)));
                off_grid += plain.found ? 0 : 1;
                turning += route.waypoints.size() > 3 ? 1 : 0;
            }
        }
    }
    CHECK(std::min(off_grid, turning) > 150);
}

TEST_CASE("a smooth route takes a slit that the grid shuts, unless it is pinned or has costs to heed") {
    const Mask mask = slit_wall();
    const Body body = *Body::box({6, 6});
    const FreeSpace space = free_space(mask, body);
    Grid grid = *bake_grid(mask, body, {8});
    SearchScratch scratch;
    const auto length = [&](RouteOptions options) {
        options.smooth = true;
        return Router(grid, space).find({20, 22}, {76, 22}, scratch, options).length;
    };
    CHECK(length({}) == 56);
    CHECK(length({.search = {Moves::four}}) == 56);
    CHECK(length({.search = {.pinned = true}}) > 100);
    CHECK(length({.margin = 2}) > 100);
    grid.costs = {Array(std::vector<std::uint8_t>(144)), Array(std::vector<double>{1})};
    CHECK(length({}) > 100);
}

TEST_CASE("a smooth route to the nearest cell passes a slit that the grid shuts") {
    Mask mask = slit_wall();
    fill(mask.solid, {46, 70, 4, 26});
    fill(mask.solid, {80, 0, 16, 96});
    const Body body = *Body::box({6, 6});
    const FreeSpace space = free_space(mask, body);
    const Grid grid = *bake_grid(mask, body, {8});
    const Router router(grid, space);
    SearchScratch scratch;
    CHECK(router.find({20, 50}, {90, 60}, scratch, {.nearest = true}).waypoints.back() == Point{36, 60});
    for (const int margin : {0, 2}) {
        const Route route =
            router.find({20, 50}, {90, 60}, scratch, {.nearest = true, .smooth = true, .margin = margin});
        CHECK(
            (route.partial && route.reason == NoRoute::goal_blocked && is_walkable(space, route.waypoints)));
        CHECK(route.waypoints.back() == Point{76, 60});
    }
}

TEST_CASE("an index gives smooth routes as short as those without, among large painted shapes") {
    SearchScratch scratch;
    for (int seed = 0; seed < 4; ++seed) {
        Random random(seed);
        const Mask mask = random_map(random, {400, 300}, 40);
        const Body body = *Body::ellipse({9 + 6 * seed, 21 - 4 * seed});
        const FreeSpace space = free_space(mask, body);
        const Grid grid = *bake_grid(mask, body, {8});
        const SearchIndex index = *SearchIndex::build(grid, space);
        REQUIRE(index.bytes().size() > SearchIndex::build(grid)->bytes().size());
        const Router bare(grid, space);
        const Router indexed(grid, space, index);
        for (int query = 0; query < 100; ++query) {
            CAPTURE(seed, query);
            const Point from = free_pixel(random, space);
            const Point to = free_pixel(random, space);
            const Route route = indexed.find(from, to, scratch, {.smooth = true});
            REQUIRE(std::abs(route.length - bare.find(from, to, scratch, {.smooth = true}).length) < 1e-3);
            REQUIRE(is_walkable(space, route.waypoints));
        }
    }
}

TEST_CASE("a smooth route follows an edit that changes no cell") {
    Mask mask = slit_wall();
    const Body body = *Body::box({6, 6});
    FreeSpace space = free_space(mask, body);
    const Grid grid = *bake_grid(mask, body, {8});
    const SearchIndex index = *SearchIndex::build(grid, space);
    Router router(grid, space, index);
    SearchScratch scratch;
    const auto length_by = [&](const Router& by) {
        return by.find({20, 5}, {76, 5}, scratch, {.smooth = true}).length;
    };
    CHECK(length_by(router) < 70);

    fill(mask.solid, {46, 19, 4, 6});
    space = free_space(mask, body);
    router.update({});
    const double round_the_wall = VisibilityGraph(space).shortest({20, 5}, std::array{Point{76, 5}});
    CHECK(round_the_wall > 140);
    CHECK(std::abs(length_by(router) - round_the_wall) < 1e-3);
    CHECK(std::abs(length_by(Router(grid, space, index)) - round_the_wall) < 1e-3);
}

TEST_CASE("a forged index keeps smooth routes inside the map") {
    Random random(7);
    const Mask mask = random_map(random, {60, 40}, 10);
    const Body body = *Body::ellipse({5, 5});
    const FreeSpace space = free_space(mask, body);
    const Grid grid = *bake_grid(mask, body, {16});
    const SearchIndex sound = *SearchIndex::build(grid, space);
    SearchScratch scratch;
    int opened = 0;
    for (int round = 0; round < 400; ++round) {
        std::vector<Word> words(sound.bytes().size() / sizeof(Word));
        std::memcpy(words.data(), sound.bytes().data(), sound.bytes().size());
        for (int flips = random.between(1, 3); flips > 0; --flips)
            words[random.next() % words.size()] ^= Word{1} << random.between(0, 63);
        const auto index = SearchIndex::open(std::as_bytes(std::span(words)), grid);
        if (!index) continue;
        ++opened;
        const Router router(grid, space, *index);
        for (int query = 0; query < 6; ++query) {
            const Point from = free_pixel(random, space);
            for (const Point turn :
                 router.find(from, free_pixel(random, space), scratch, {.smooth = true}).waypoints)
                if (!space.open.rect().contains(turn)) FAIL("round " << round);
        }
    }
    CHECK((opened > 20 && opened < 380));
}

}  // namespace walkbake::test
