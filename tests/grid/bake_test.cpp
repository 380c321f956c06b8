#include "support/catch.hpp"
#include "support/grid_twin.hpp"

#include <walkbake/space/free_space.hpp>

namespace walkbake::test {

namespace {

std::vector<RegionId> flood_labels(const Bitmap& bits) {
    std::vector<RegionId> labels(bits.size().area());
    RegionId count = 0;
    for (int start = 0; start < bits.size().area(); ++start) {
        std::vector<Point> open{{start % bits.width(), start / bits.width()}};
        if (!bits.test(open[0]) || labels[start] != no_region) continue;
        ++count;
        while (!open.empty()) {
            const Point p = open.back();
            open.pop_back();
            if (!bits.test(p) || labels[p.y * bits.width() + p.x] != no_region) continue;
            labels[p.y * bits.width() + p.x] = count;
            open.insert(open.end(), {{p.x + 1, p.y}, {p.x - 1, p.y}, {p.x, p.y + 1}, {p.x, p.y - 1}});
        }
    }
    return labels;
}

Align random_align(Random& random) {
    return random.percent(50) ? Align::center : Align::corner;
}

/// Whether the body can make each move from `cell` that the grid allows, side positions of diagonals
/// included.
bool moves_are_clear(const Mask& mask, const Body& body, const Grid& grid, Cell cell) {
    for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{-1, 1}}) {
        if (!grid.allows({cell.x + step.x, cell.y + step.y}) || !grid.allows({cell.x + step.x, cell.y}) ||
            !grid.allows({cell.x, cell.y + step.y}))
            continue;
        Point at = grid.stand_in(cell);
        for (int i = 0; i < grid.cell_size; ++i, at = at + step)
            for (const Point p : {at, at + step, at + Point{step.x, 0}, at + Point{0, step.y}})
                if (!can_stand(mask, body, p)) return false;
    }
    return true;
}

}  // namespace

TEST_CASE("an ellipse is the pixels whose centres lie in it") {
    for (int w = 1; w <= 34; ++w) {
        for (int h = 1; h <= 34; h += 3) {
            Bitmap twin({w, h});
            for (int y = 0; y < h; ++y) {
                for (int x = 0; x < w; ++x) {
                    const double u = (x + 0.5) / w * 2 - 1;
                    const double v = (y + 0.5) / h * 2 - 1;
                    twin.set(x, y, u * u + v * v <= 1 + 1e-12);
                }
            }
            CAPTURE(w, h);
            CHECK(Body::ellipse({w, h})->mask().solid == twin);
        }
    }
}

TEST_CASE("bodies and options out of range are refused") {
    CHECK(Body::box({0, 3}).status() == Status::invalid_argument);
    CHECK(Body::ellipse({4097, 3}).status() == Status::too_large);
    CHECK(Body::sprite({Bitmap({4, 4})}).status() == Status::invalid_argument);
    const Mask mask{Bitmap({8, 8})};
    CHECK(bake_grid(mask, Body(), {0}).status() == Status::invalid_argument);
    CHECK(bake_grid(mask, Body(), {4, {CellRule::Kind::coverage, 101}}).status() == Status::invalid_argument);
    const std::vector<CostLayer> free_ground{{{mask, {}}, 0}};
    CHECK(bake_costs(free_ground, mask.size(), 4).status() == Status::invalid_argument);
}

TEST_CASE("free space equals a test of every pixel of the body at every position") {
    Random random(3);
    for (int round = 0; round < 150; ++round) {
        const Mask mask = random_map(random, random.size_up_to(200, 50), random.between(0, 8));
        const Body body =
            round % 10 == 0 ? *Body::ellipse({random.between(60, 150), 3}) : random_body(random, 14);
        Bitmap twin(mask.size());
        for (int y = 0; y < twin.height(); ++y)
            for (int x = 0; x < twin.width(); ++x)
                twin.set(x, y, can_stand(mask, body, {x, y}));
        CAPTURE(round, mask.size(), body.size());
        CHECK(free_space(mask, body).open == twin);
    }
}

TEST_CASE("a box's free space is right on maps of many bands, and for sides of several words") {
    Random random(13);
    for (int round = 0; round < 30; ++round) {
        const Size size{round % 2 == 0 ? 64 * random.between(1, 5) : random.between(1, 320),
                        random.between(700, 2500)};
        const Body body = *Body::box(random.size_up_to(round % 3 == 0 ? 330 : 70, 200));
        Mask mask{Bitmap(size)};
        Bitmap twin(size);
        fill(twin, Rect::at(body.anchor(), {size.w - body.size().w + 1, size.h - body.size().h + 1}));
        for (int speck = 0; speck < 10; ++speck) {
            const Point at{random.between(0, size.w - 1), random.between(0, size.h - 1)};
            mask.solid.set(at.x, at.y);
            const Point first_touch = at + body.anchor() - Point{body.size().w - 1, body.size().h - 1};
            fill(twin, Rect::at(first_touch, body.size()), false);
        }
        CAPTURE(round, size, body.size());
        CHECK(free_space(mask, body).open == twin);
    }
}

TEST_CASE("regions equal a flood fill, numbered in reading order") {
    Random random(4);
    for (int round = 0; round < 150; ++round) {
        const Bitmap bits = noise(random, random.size_up_to(140, 40), random.between(30, 100));
        const Regions regions = label_regions(bits);
        std::vector<RegionId> labels;
        for (int y = 0; y < bits.height(); ++y)
            for (int x = 0; x < bits.width(); ++x)
                labels.push_back(regions.at(x, y));
        CHECK(labels == flood_labels(bits));
        CHECK(regions.count == *std::max_element(labels.begin(), labels.end()));
        CHECK(regions.at(-1, 0) + regions.at(bits.width(), 0) + regions.at(0, bits.height()) == no_region);
    }
}

TEST_CASE("every cell rule equals its per-pixel twin") {
    Random random(5);
    for (int round = 0; round < 500; ++round) {
        const Mask mask = random_map(random, random.size_up_to(220, 90), random.between(0, 10));
        const Body body = random_body(random, random.percent(20) ? 40 : 10);
        const auto kind = static_cast<CellRule::Kind>(round % 4);
        const GridOptions options{random.between(1, random.percent(15) ? 80 : 5),
                                  {kind, kind == CellRule::Kind::coverage ? random.between(0, 8) * 12.5 : 0},
                                  random_align(random)};
        CAPTURE(round, options.cell_size, body.size());
        CHECK(bake_grid(mask, body, options)->walkable == walkable_twin(mask, body, options));
    }
}

TEST_CASE("under fit, the body can make every move between walkable cells") {
    Random random(6);
    int cells_tried = 0;
    for (int round = 0; round < 80; ++round) {
        const Mask mask = random_map(random, {random.between(40, 90), random.between(40, 70)}, 10);
        const Body body = random_body(random, 10);
        const Grid grid =
            *bake_grid(mask, body, {random.between(1, 12), {CellRule::Kind::fit}, random_align(random)});
        int broken = 0;
        for (int y = 0; y < grid.rows(); ++y) {
            for (int x = 0; x < grid.columns(); ++x) {
                cells_tried += grid.allows({x, y}) ? 1 : 0;
                broken += grid.allows({x, y}) && !moves_are_clear(mask, body, grid, {x, y}) ? 1 : 0;
            }
        }
        CAPTURE(round);
        CHECK(broken == 0);
    }
    CHECK(cells_tried > 10'000);
}

TEST_CASE("a cell costs what the dearest layer over its centre does") {
    Random random(7);
    for (int round = 0; round < 60; ++round) {
        const Size size = random.size_up_to(70, 50);
        const int cell = random.between(1, 9);
        std::vector<CostLayer> layers(random.between(1, 4));
        for (CostLayer& layer : layers)
            layer = {{{noise(random, random.size_up_to(50, 40), 60)}, random.point_in({-20, -20, 70, 60})},
                     random.between(1, 6) * 0.5};
        Grid grid = *bake_grid({Bitmap(size)}, Body(), {cell});
        grid.costs = *bake_costs(layers, size, cell);
        for (int i = 0; i < grid.columns() * grid.rows(); ++i) {
            const Cell here{i % grid.columns(), i / grid.columns()};
            const Point centre{std::min(here.x * cell + cell / 2, size.w - 1),
                               std::min(here.y * cell + cell / 2, size.h - 1)};
            double dearest = 0;
            for (const CostLayer& layer : layers)
                if (layer.area.mask.solid.test(centre - layer.area.at))
                    dearest = std::max(dearest, layer.cost);
            REQUIRE(grid.cost(here) == (dearest == 0 ? 1 : dearest));
        }
    }
}

}  // namespace walkbake::test
