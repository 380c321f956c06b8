#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/grid/bake.hpp>
#include <walkbake/space/free_space.hpp>

namespace walkbake::test {
namespace {

/// Stamps every solid pixel with every pixel of the body.
Bitmap stamped_free_space(const Mask& mask, const Body& body) {
    Bitmap open(mask.size());
    const Rect extent = bounds(body.mask().solid)->moved(Point{} - body.anchor());
    for (int y = 0; y < open.height(); ++y) {
        for (int x = 0; x < open.width(); ++x) {
            Bitmap under = cropped(mask.solid, body.box_at({x, y}));
            blend(under, body.mask().solid, {}, Blend::intersect);
            const Rect box = extent.moved({x, y});
            open.set(x, y, intersection(box, open.rect()) == box && count_set(under) == 0);
        }
    }
    return open;
}

}  // namespace

TEST_CASE("an anchored body stands where its pixels are clear and its position is in the map") {
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        INFO(seed);
        Random random(seed);
        const Mask mask = random_map(random, {random.between(20, 90), random.between(20, 40)}, 5);
        const Body shape = random_body(random, 9);
        const Body body =
            *shape.anchored_at(random.point_in(Rect::at({}, shape.size()).grown(seed % 2 == 0 ? 0 : 12)));
        const FreeSpace space = free_space(mask, body);
        REQUIRE(space.open == stamped_free_space(mask, body));

        const int cell = random.between(2, 8);
        const Grid grid = *bake_grid(
            mask, body, {cell, {CellRule::Kind::fit}, seed % 4 < 2 ? Align::center : Align::corner});
        for (int y = 0; y < grid.rows(); ++y) {
            for (int x = 0; x < grid.columns(); ++x) {
                const Point stand = grid.stand_in({x, y});
                const Rect probe = hull(grid.rect_of({x, y}), body.box_at(stand));
                const bool is_inside =
                    intersection(probe, mask.solid.rect()) == probe && mask.solid.rect().contains(stand);
                REQUIRE(grid.allows({x, y}) == (is_inside && !any_set(mask.solid, probe)));
            }
        }
    }
    CHECK(Body().anchored_at({5000, 0}).status() == Status::too_large);
}

TEST_CASE("a dithered sprite is stopped by thick walls, thin walls and specks exactly") {
    for (std::uint64_t seed = 1; seed <= 16; ++seed) {
        INFO(seed);
        Random random(seed);
        Mask mask = random_map(random, {random.between(300, 700), 24}, 14);
        if (seed % 4 == 0) blend(mask.solid, noise(random, {200, 12}, 3), {}, Blend::unite);
        const Body body = *Body::sprite(
            {noise(random, {random.between(30, 80), random.between(2, 6)}, random.between(15, 60))});
        REQUIRE(free_space(mask, body).open == stamped_free_space(mask, body));
    }
}

}  // namespace walkbake::test
