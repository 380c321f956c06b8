#include "tile_steps.hpp"

namespace walkbake::path {
namespace {

/// The side that each straight step of `compass` leaves by.
constexpr std::array<Sides, 4> side_of_step{side::right, side::down, side::left, side::up};

bool side_is_free(const Tiling& tiling, Cell cell, int step, Travel travel) {
    const Cell next = wrapped(tiling, after(cell, step));
    if (!tiling.contains(next)) return false;
    if (travel == Travel::forward) return (tiling.sides_of(cell) & side_of_step[step]) != 0;
    return (tiling.sides_of(next) & side::opposite(side_of_step[step])) != 0;
}

}  // namespace

unsigned tile_passages(const Grid& grid, Cell cell, Travel travel, bool diagonals) {
    const Tiling& tiling = *grid.tiling;
    unsigned passages = 0;
    for (int step = 0; step < 4; ++step)
        if (side_is_free(tiling, cell, step, travel)) passages |= 1U << step;
    if (!diagonals) return passages;

    const auto can_take = [&](int first, int second) {
        const Cell between = wrapped(tiling, after(cell, first));
        return (passages >> first & 1) != 0 && grid.allows(between) &&
               side_is_free(tiling, between, second, travel);
    };
    for (int one = 0; one < 4; ++one) {
        const int other = (one + 1) % 4;
        if (can_take(one, other) && can_take(other, one)) passages |= 1U << (4 + one);
    }
    return passages;
}

bool steps_are_plain(const Grid& grid, Rect cells) {
    if (!grid.tiling) return true;
    if (grid.tiling->wraps_x || grid.tiling->wraps_y) return false;
    const Rect inside = intersection(cells, grid.walkable.rect());
    for (int y = inside.y; y < inside.bottom(); ++y) {
        for (int x = inside.x; x < inside.right(); ++x) {
            const Cell cell{x, y};
            const Sides free = grid.tiling->sides_of(cell);
            if (free == side::all || !grid.allows(cell)) continue;
            for (int step = 0; step < 4; ++step)
                if ((free & side_of_step[step]) == 0 && grid.allows(after(cell, step))) return false;
        }
    }
    return true;
}

}  // namespace walkbake::path
