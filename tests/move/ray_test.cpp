#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/move/ray.hpp>
#include <walkbake/path/line.hpp>

#include <cmath>

namespace walkbake::test {
namespace {

/// The last free pixel of a ray that is stopped, found a pixel at a time.
std::optional<Point> plain_last_free(const Bitmap& open, Point from, Point to) {
    for (int step = 1; step <= line_steps(from, to); ++step) {
        const Point last = line_point(from, to, step - 1);
        const Point next = line_point(from, to, step);
        if (!open.test(next) || (!open.test(last.x, next.y) && !open.test(next.x, last.y))) return last;
    }
    return std::nullopt;
}

}  // namespace

TEST_CASE("rays, sweeps and rays over tiles stop where a walk over the pixels does") {
    int hits = 0;
    int misses = 0;
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const Tiling tiling{.cells = {70, 30}, .cell_size = {1 + seed % 5, 1 + seed % 5}};
        const Mask cells{noise(random, tiling.cells, random.between(0, 8))};
        const Mask mask{scaled(cells.solid, tiling.cell_size.w)};
        const FreeSpace space = free_space(mask, Body());
        for (int i = 0; i < 150; ++i) {
            const Point from = random.point_in(mask.solid.rect());
            Point to = random.point_in(mask.solid.rect().grown(5));
            if (i % 3 == 0) to.y = from.y + random.between(-2, 2);
            const auto wanted = plain_last_free(space.open, from, to);
            for (const auto& hit :
                 {cast_ray(mask, from, to), sweep(space, from, to), cast_ray(cells, tiling, from, to)}) {
                const bool agrees = space.allows(from) ? (hit ? hit->last_free : std::nullopt) == wanted
                                                       : hit && hit->point == from && !hit->last_free;
                if (!agrees) FAIL("seed " << seed << ", from " << from << " to " << to);
                ++(hit ? hits : misses);
                if (!hit || !hit->last_free) continue;
                const double toward = hit->normal.x * (to.x - from.x) + hit->normal.y * (to.y - from.y);
                if (space.allows(hit->point) || line_steps(hit->point, *hit->last_free) != 1 || toward >= 0)
                    FAIL("seed " << seed << ", from " << from << " to " << to << " hits " << hit->point);
            }
        }
    }
    CHECK((hits > 3000 && misses > 1000));
}

TEST_CASE("a ray's normal is that of the surface") {
    Mask mask{Bitmap({200, 200})};
    fill(mask.solid, {100, 20, 1, 40});
    CHECK(cast_ray(mask, {0, 0}, {200, 42})->normal == Vector{-1, 0});
    CHECK(cast_ray(mask, {199, 30}, {0, 30})->normal == Vector{1, 0});
    CHECK(cast_ray(mask, {10, 5}, {90, -3})->normal == Vector{0, 1});
    CHECK(cast_ray(mask, {40, 30}, {1 << 28, 30})->distance == 60);

    // A slanted line of single pixels, which touch only at their corners.
    for (int i = 0; i < 60; ++i)
        mask.solid.set(100 + i, 160 - i);
    for (const int y : {80, 81}) {
        const auto hit = cast_ray(mask, {80, y}, {180, y + 100});
        REQUIRE(hit);
        CHECK(hit->normal.x == Approx(-std::sqrt(0.5)));
        CHECK(hit->normal.y == Approx(-std::sqrt(0.5)));
    }
}

}  // namespace walkbake::test
