#include "cell_plan.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

/// Writes the sides by which each cell lets a walker in and out, and a bit for each that lets none stand.
void split_row(std::span<const CellTerrain> row, Sides* entrances, Sides* exits, Word* blocked) {
    for (std::size_t first = 0; first < row.size(); first += word_bits) {
        Word bits = 0;
        for (std::size_t x = std::min(first + word_bits, row.size()); x-- > first;) {
            const CellTerrain& cell = row[x];
            entrances[x] = cell.enter;
            exits[x] = static_cast<Sides>(cell.leave & ~cell.fenced);
            bits = bits * 2 + (Word{cell.is_solid} | Word{cell.enter == 0});
        }
        blocked[first / word_bits] = bits;
    }
}

}  // namespace

void require_tile_count(Size cells, const Place& place) {
    constexpr std::int64_t max_tiles = limits::map_pixels / 16;
    if (limits::allows_map(cells.w, cells.h) && cells.area() <= max_tiles) return;
    throw Error(place,
                fmt::format("{}x{} tiles is past the limit of {} a side and {} in all", cells.w, cells.h,
                            limits::map_side, max_tiles),
                "split the map");
}

Tiles tiles_from(Tiling tiling, const std::vector<CellTerrain>& cells, std::vector<double> costs) {
    Bitmap blocked(tiling.cells);
    std::vector<Sides> sides(cells.size());
    // With a border of one cell, so that the compiler can take many cells at once.
    const std::size_t columns = tiling.cells.w;
    const std::size_t stride = columns + 2;
    std::vector<Sides> entrances(stride * (tiling.cells.h + 2));
    for (int y = 0; y < tiling.cells.h; ++y) {
        Sides* const entrance_row = &entrances[(y + 1) * stride + 1];
        split_row({&cells[y * columns], columns}, entrance_row, &sides[y * columns],
                  blocked.edit_row(y).data());
        if (!tiling.wraps_x) continue;
        entrance_row[-1] = entrance_row[columns - 1];
        entrance_row[columns] = entrance_row[0];
    }
    if (tiling.wraps_y) {
        std::copy_n(&entrances[tiling.cells.h * stride], stride, entrances.data());
        std::copy_n(&entrances[stride], stride, &entrances[(tiling.cells.h + 1) * stride]);
    }
    for (int y = 0; y < tiling.cells.h; ++y) {
        const Sides* const above = &entrances[y * stride];
        const Sides* const level = above + stride;
        const Sides* const below = level + stride;
        Sides* const exits = &sides[y * columns];
        for (std::size_t x = 0; x < columns; ++x) {
            exits[x] &= side::opposite((above[x + 1] & side::down) | (below[x + 1] & side::up) |
                                       (level[x] & side::right) | (level[x + 2] & side::left));
        }
    }
    tiling.sides = Array(std::move(sides));

    Tiles tiles{std::move(tiling), std::move(blocked)};
    if (costs.size() < 2) return tiles;
    std::vector<std::uint8_t> indices;
    indices.reserve(cells.size());
    for (const CellTerrain cell : cells)
        indices.push_back(cell.cost);
    tiles.costs = {Array(std::move(indices)), Array(std::move(costs))};
    return tiles;
}

}  // namespace walkbake
