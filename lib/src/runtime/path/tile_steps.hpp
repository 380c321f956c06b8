// The steps that a grid under tile movement allows, as sets of `compass` directions.
#pragma once

#include "octile.hpp"

#include <walkbake/grid/grid.hpp>

namespace walkbake::path {

/// Whether a search follows the walker's steps, or traces them back from a goal.
enum class Travel : std::uint8_t { forward, backward };

/// The directions in which no ledge, fence or blocked cell lies between `cell` and its neighbour. Both
/// two-step ways to a diagonal neighbour must be open. The two cells themselves may be blocked.
[[nodiscard]] unsigned tile_passages(const Grid& grid, Cell cell, Travel travel, bool diagonals);

/// Whether the walker can step both ways between all walkable neighbours in `cells`, and nowhere else, as
/// jump point search and an index assume. Always so under pixel movement.
[[nodiscard]] bool steps_are_plain(const Grid& grid, Rect cells);

/// Brings a cell that lies one step beyond a wrapping edge in at the other.
[[nodiscard]] inline Cell wrapped(const Tiling& tiling, Cell cell) {
    const auto wrap = [](int at, int side) { return at < 0 ? side - 1 : at == side ? 0 : at; };
    return {tiling.wraps_x ? wrap(cell.x, tiling.cells.w) : cell.x,
            tiling.wraps_y ? wrap(cell.y, tiling.cells.h) : cell.y};
}

/// How many columns and rows lie between two cells, the shorter way round.
[[nodiscard]] inline Cell cells_apart(const Tiling& tiling, Cell a, Cell b) {
    const int dx = std::abs(a.x - b.x);
    const int dy = std::abs(a.y - b.y);
    return {tiling.wraps_x ? std::min(dx, tiling.cells.w - dx) : dx,
            tiling.wraps_y ? std::min(dy, tiling.cells.h - dy) : dy};
}

}  // namespace walkbake::path
