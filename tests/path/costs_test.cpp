#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/path/field.hpp>
#include <walkbake/path/line.hpp>

namespace walkbake::test {
namespace {

/// Specks of other costs, from a lone one to noise. Some make a detour exactly as dear as the way through.
Costs speckled_costs(Random& random, Size size) {
    constexpr int densities[] = {1, 3, 15, 60};
    const int density = densities[random.between(0, 3)];
    std::vector<std::uint8_t> terrain(size.area());
    for (std::uint8_t& kind : terrain)
        kind = random.percent(density) ? static_cast<std::uint8_t>(random.between(1, 3)) : 0;
    const std::vector<double> values = random.percent(50) ? std::vector<double>{1, 2, 3, std::sqrt(2.0)}
                                                          : std::vector<double>{1, 0.5, 1.1, 40};
    return {Array(std::move(terrain)), Array(values)};
}

}  // namespace

TEST_CASE("jumps and fields are exact among specks of other costs") {
    SearchScratch scratch;
    for (int seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Size size{seed % 3 == 0 ? random.between(62, 68) : random.between(1, 30),
                        random.between(1, 20)};
        Grid grid = grid_of(noise(random, size, random.between(80, 100)));
        grid.costs = speckled_costs(random, size);
        const GridSearch search(grid, *SearchIndex::build(grid));
        const Moves moves = seed % 4 == 0 ? Moves::four : Moves::eight;
        const Cell from = random_cell(random, grid);
        const Dijkstra twin(grid, from, moves);
        const DistanceField field(grid, {&from, 1}, moves);
        for (int i = 0; i < 30; ++i) {
            const Cell to = random_cell(random, grid);
            const auto way =
                search.find(from, to, scratch, {moves, i % 3 == 0 ? Algorithm::index : Algorithm::jps});
            if (!same_cost(way ? cost_of(grid, way->cells(), moves) : no_path, twin.to(to)))
                FAIL("path " << i);
            if (!same_cost(field.distance(to).value_or(no_path), twin.to(to))) FAIL("field " << i);
        }
    }
}

TEST_CASE("a line is free just if all pixels on both sides of it are") {
    Random random(11);
    int free_lines = 0;
    for (int round = 0; round < 1500; ++round) {
        const Size size = round % 3 == 0 ? Size{300, 6} : random.size_up_to(70, 24);
        FreeSpace space{Bitmap(size), {1, 1}};
        invert(space.open);
        const Point from = random.point_in(space.open.rect());
        const Point to = random.point_in(space.open.rect());
        const Point leg = to - from;
        const Rect box = hull(Rect::at(from, {1, 1}), Rect::at(to, {1, 1}));
        const Point near = line_point(from, to, random.between(0, line_steps(from, to)));
        const Point wall = random.point_in(intersection(Rect::at(near, {1, 1}).grown(2), space.open.rect()));
        space.open.set(wall.x, wall.y, false);

        // The square of two pixels round the wall meets the line.
        const int off = std::abs((wall.x - from.x) * leg.y - (wall.y - from.y) * leg.x);
        const bool is_hit = box.contains(wall) && (off == 0 || off < std::abs(leg.x) + std::abs(leg.y));
        if (line_is_free(space, from, to) == is_hit) FAIL("round " << round);
        free_lines += !is_hit;
    }
    CHECK((free_lines > 300 && free_lines < 1200));
}

}  // namespace walkbake::test
