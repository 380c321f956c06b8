#include "course.hpp"
#include "harness/harness.hpp"
#include "visibility_twin.hpp"

#include <walkbake/grid/bake.hpp>
#include <walkbake/path/flood.hpp>

#include <random>

namespace walkbake::bench {
namespace {

Mask painted_mask(const std::string& name) {
    Session session;
    const std::string file = *data_path("art/" + name + ".png");
    return load_level(session, {&file, 1}, {}).mask();
}

Mask repeated(const Mask& tile, int side) {
    Mask mask{Bitmap({side, side})};
    for (int y = 0; y < side; y += tile.solid.height())
        for (int x = 0; x < side; x += tile.solid.width())
            blend(mask.solid, tile.solid, {x, y}, Blend::unite);
    return mask;
}

Mask speckled(int side, unsigned percent) {
    std::mt19937 random(1);
    Mask mask{Bitmap({side, side})};
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            mask.solid.set(x, y, random() % 100 < percent);
    return mask;
}

/// A square body on a mask, and pairs of its positions that are joined, or else that are not.
struct Painting {
    Painting(const Mask& mask, int side, int cell, std::size_t count, bool are_joined = true)
        : space(free_space(mask, *Body::box({side, side}))),
          grid(*bake_grid(mask, *Body::box({side, side}), {cell})), index(*SearchIndex::build(grid, space)) {
        const Regions regions = label_regions(space.open);
        std::mt19937 random(1);
        const auto anywhere = [&] {
            return Point{static_cast<int>(random() % space.size().w),
                         static_cast<int>(random() % space.size().h)};
        };
        while (pairs.size() < count) {
            const std::pair ends{anywhere(), anywhere()};
            if (space.allows(ends.first) && space.allows(ends.second) &&
                (regions.at(ends.first) == regions.at(ends.second)) == are_joined)
                pairs.push_back(ends);
        }
    }

    FreeSpace space;
    Grid grid;
    SearchIndex index;
    std::vector<std::pair<Point, Point>> pairs;
};

void print_lengths(const std::string& name, std::size_t count) {
    const Painting art(painted_mask(name), 24, 16, count);
    const test::VisibilityGraph exact(art.space);
    const std::array routers{Router(art.grid, art.space), Router(art.grid, art.space, art.index)};
    SearchScratch scratch;
    double sum = 0;
    double worst = 0;
    for (const auto& [from, to] : art.pairs) {
        const double shortest = exact.shortest(from, {&to, 1});
        for (const Router& router : routers) {
            const double excess = router.find(from, to, scratch, {.smooth = true}).length - shortest;
            require_agreement(excess > -1e-6, "the shortest way on " + name);
            const double percent = 100 * std::max(excess, 0.0) / std::max(shortest, 1.0);
            sum += percent;
            worst = std::max(worst, percent);
        }
    }
    print_row(name, "percent longer than a visibility graph's way", sum / static_cast<double>(2 * count),
              at_most(0.1));
    print_row(name, "the same, at worst", worst, at_most(1));
}

/// Against the grid's path pulled taut, which is what a map with costs gets.
void print_times(const std::string& work, const Painting& art, Target indexed_target = {}) {
    SearchScratch scratch;
    for (const bool has_index : {true, false}) {
        const Router router(art.grid, art.space, has_index ? std::optional(art.index) : std::nullopt);
        const auto shortest = [&] {
            for (const auto& [from, to] : art.pairs)
                static_cast<void>(router.find(from, to, scratch, {.smooth = true, .list_cells = false}));
        };
        const auto pulled = [&] {
            for (const auto& [from, to] : art.pairs) {
                Route route =
                    router.find(from, to, scratch, {.search = {.rough = true}, .list_cells = false});
                straighten(route, art.grid, art.space);
            }
        };
        const auto times = best_times({shortest, pulled}, 3);
        print_row(work, has_index ? "time against the grid's path pulled taut" : "the same, without an index",
                  times[0] / times[1], has_index ? indexed_target : Target{});
    }
}

}  // namespace

void race_painted(std::size_t count) {
    print_heading("Smoothed paths on painted art, for a body of 24 by 24");
    for (const char* name : {"tiled_outside_fringe", "terrainver_render"})
        print_lengths(name, count);
    const Mask large = repeated(painted_mask("tiled_outside_fringe"), 4096);
    const Painting joined(large, 24, 16, count);
    print_times("The first, repeated to 4096²", joined, at_most(2));
    print_row("The first, repeated to 4096²", "size of the index, in MB",
              static_cast<double>(joined.index.bytes().size()) / 1e6, at_most(5));
    print_times("The same, with goals that are cut off", Painting(large, 24, 16, count, false));
    print_times("512² with a tenth in specks, for one pixel",
                Painting(speckled(512, 10), 1, 1, count / 10 + 1));
}

}  // namespace walkbake::bench
