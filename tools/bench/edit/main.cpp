// An edit and the next path, against a fresh bake and that path.

#include "harness/harness.hpp"

#include <walkbake/map/map.hpp>

#include <fmt/format.h>

#include <cmath>
#include <random>

namespace walkbake::bench {
namespace {

constexpr int map_side = 4096;
constexpr int craters = 40;

Point spot(std::mt19937& random, int side) {
    const auto x = static_cast<int>(random() % side);
    return {x, static_cast<int>(random() % side)};
}

/// About a fifth of it is solid.
Mask boulder_field(std::mt19937& random) {
    Mask mask{Bitmap({map_side, map_side})};
    for (int i = 0; i < 600; ++i) {
        const Point size = spot(random, 128) + Point{32, 32};
        blend(mask.solid, Body::ellipse({size.x, size.y})->mask().solid, spot(random, map_side),
              Blend::unite);
    }
    return mask;
}

void measure_craters(const char* work, const NamedBody& hero, const GridOptions& options, int trip,
                     Target target) {
    std::mt19937 random(1);
    const Mask mask = boulder_field(random);
    const Body crater = *Body::ellipse({64, 64});
    Map map = *Map::make({mask});
    const MapBody& body = **map.add_body(hero, options);
    const Router router = *body.router();

    // Each crater bites into a boulder, and the path runs past it.
    struct Blast {
        Point at, from, to;
    };
    std::vector<Blast> blasts;
    const Point centre = *body.nearest_free({map_side / 2, map_side / 2});
    while (blasts.size() < craters) {
        const Point at = spot(random, map_side);
        const Point half{trip / 2, trip / 4};
        if (mask.solid.test(at))
            blasts.push_back(
                {at, *body.nearest_free(at - half, centre), *body.nearest_free(at + half, centre)});
    }

    SearchScratch scratch;
    Mask edited = mask;
    double mended_cost = 0;
    double fresh_cost = 0;
    // Rounds carve and fill by turns, so that every edit changes the map.
    bool carves = true;
    const auto mend = [&] {
        for (const Blast& blast : blasts) {
            carves ? map.carve(crater, blast.at) : map.fill(crater, blast.at);
            mended_cost += router.find(blast.from, blast.to, scratch).cost;
        }
    };
    const auto bake = [&] {
        for (const Blast& blast : blasts) {
            blend(edited.solid, crater.mask().solid, crater.box_at(blast.at).corner(),
                  carves ? Blend::subtract : Blend::unite);
            const FreeSpace space = free_space(edited, hero.body);
            const Grid grid = *bake_grid(edited, hero.body, options);
            fresh_cost += Router(grid, space).find(blast.from, blast.to, scratch).cost;
        }
        carves = !carves;
    };
    const std::vector<double> times = best_times({mend, bake}, 6);
    require_agreement(std::abs(mended_cost - fresh_cost) < 1e-6 && fresh_cost > 0, "the paths after edits");
    print_row(work, "speed against a fresh bake and that path", times[1] / times[0], target);
}

void run() {
    print_heading("A 64 px crater in a 4096² map, and the next path");
    const NamedBody box{"box", "", *Body::box({24, 24})};
    const NamedBody ellipse{"ellipse", "", *Body::ellipse({24, 24})};
    measure_craters("box, cell 16, 1,000 px", box, {.cell_size = 16}, 1000, at_least(20));
    measure_craters("ellipse, cell 16, 1,000 px", ellipse, {.cell_size = 16}, 1000, at_least(20));
    measure_craters("box, cell 16, across the map", box, {.cell_size = 16}, 2 * map_side, {});
    measure_craters("box, cell 4, 1,000 px", box, {.cell_size = 4}, 1000, {});
    measure_craters("box, cell 1, 1,000 px", box, {.cell_size = 1}, 1000, {});
}

}  // namespace
}  // namespace walkbake::bench

int main() {
    walkbake::bench::run();
}
