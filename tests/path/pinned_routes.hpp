// Work whose results b89df7f fixed. It uses only what that release has, so it can be run on it.
#pragma once

#include "support/random.hpp"

#include <walkbake/core/checksum.hpp>
#include <walkbake/grid/bake.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake::test {

inline Mask scattered_boxes(Random& random, Size size, int count) {
    Mask mask{Bitmap(size)};
    for (int i = 0; i < count; ++i)
        fill(mask.solid, Rect{random.between(0, size.w), random.between(0, size.h), random.between(1, 14),
                              random.between(1, 14)});
    return mask;
}

/// The grid of the indexes in `stored`.
inline Grid muddy_grid() {
    Mask mask{Bitmap({8, 6})};
    fill(mask.solid, {3, 1, 1, 4});
    CostLayer mud{.area = {}, .cost = 3};
    mud.area.mask = Mask{Bitmap({8, 6})};
    fill(mud.area.mask.solid, {2, 0, 4, 2});
    Grid grid = *bake_grid(mask, *Body::box({1, 1}), {1});
    grid.costs = *bake_costs({&mud, 1}, mask.size(), 1);
    return grid;
}

/// A checksum of the waypoints of routes as `goto` asks for them, with and without costs, an index and
/// smoothing.
template <class IndexOf>
std::uint64_t checksum_of_routes(SearchOptions search, IndexOf index_of) {
    std::uint64_t sum = 0;
    SearchScratch scratch;
    for (int seed = 0; seed < 48; ++seed) {
        Random random(seed);
        const Size size{random.between(40, 130), random.between(40, 70)};
        const int cell = 1 + seed / 4 % 4;
        const Mask mask = scattered_boxes(random, size, 25);
        const Body body = *Body::box(random.size_up_to(4, 4));
        const FreeSpace space = free_space(mask, body);
        Grid grid = *bake_grid(mask, body, {cell});
        const CostLayer mud{{scattered_boxes(random, size, 20), {}}, seed % 3 == 0 ? 0.5 : 3};
        if (seed % 2 == 1) grid.costs = *bake_costs({&mud, 1}, size, cell);
        const Router router(grid, space,
                            seed % 4 < 2 ? std::optional<SearchIndex>(index_of(grid)) : std::nullopt);
        for (int i = 0; i < 12; ++i) {
            const Point from = random.point_in(space.open.rect());
            const Point to = random.point_in(space.open.rect());
            const Route route = router.find(from, to, scratch,
                                            {.search = search, .smooth = i % 2 == 0, .pixel_fallback = true});
            sum = checksum(std::as_bytes(std::span(route.waypoints)), sum);
        }
    }
    return sum;
}

}  // namespace walkbake::test
