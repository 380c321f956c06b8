#include "cell_plan.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

namespace walkbake {

void require_tile_count(Size cells, const Place& place) {
    constexpr std::int64_t max_tiles = limits::map_pixels / 16;
    if (limits::allows_map(cells.w, cells.h) && cells.area() <= max_tiles) return;
    throw Error(place,
                fmt::format("{}x{} tiles is past the limit of {} a side and {} in all", cells.w, cells.h,
                            limits::map_side, max_tiles),
                "split the map");
}

Tiles tiles_from(Tiling tiling, const std::vector<CellTerrain>& cells, std::vector<double> costs) {
    const auto [columns, rows] = tiling.cells;
    const auto row_of = [&, width = columns](int y) { return &cells[static_cast<std::size_t>(y) * width]; };
    const std::vector<CellTerrain> off_the_map(columns, CellTerrain{.enter = 0});
    Bitmap blocked(tiling.cells);
    std::vector<Sides> sides(cells.size());
    for (int y = 0; y < rows; ++y) {
        const CellTerrain* row = row_of(y);
        const CellTerrain* above =
            y > 0 || tiling.wraps_y ? row_of((y + rows - 1) % rows) : off_the_map.data();
        const CellTerrain* below =
            y + 1 < rows || tiling.wraps_y ? row_of((y + 1) % rows) : off_the_map.data();
        const CellTerrain before_first = tiling.wraps_x ? row[columns - 1] : off_the_map.front();
        const CellTerrain after_last = tiling.wraps_x ? row[0] : off_the_map.front();
        const std::span<Word> blocked_row = blocked.edit_row(y);
        Sides* sides_row = &sides[static_cast<std::size_t>(y) * columns];
        for (int x = 0; x < columns; ++x) {
            const CellTerrain cell = row[x];
            const CellTerrain left = x > 0 ? row[x - 1] : before_first;
            const CellTerrain right = x + 1 < columns ? row[x + 1] : after_last;
            const int facing = (above[x].enter & side::down) | (below[x].enter & side::up) |
                               (left.enter & side::right) | (right.enter & side::left);
            sides_row[x] =
                static_cast<Sides>(side::opposite(static_cast<Sides>(facing)) & cell.leave & ~cell.fenced);
            blocked_row[x / word_bits] |= Word{cell.is_solid || cell.enter == 0} << (x % word_bits);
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
