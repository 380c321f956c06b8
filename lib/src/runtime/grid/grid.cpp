#include <walkbake/grid/grid.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/grid/tile_regions.hpp>

#include <atomic>

namespace walkbake {

Revision::Revision() {
    static std::atomic<std::uint64_t> issued = 0;
    number_ = issued.fetch_add(1, std::memory_order_relaxed) + 1;
}

Sides Grid::exits(Cell cell) const {
    if (!allows(cell)) return 0;
    Sides open = 0;
    for (const Sides one : side::each) {
        const Point step = side::step(one);
        const Cell next = tiling ? tiling->beyond(cell, one) : Cell{cell.x + step.x, cell.y + step.y};
        if (allows(next)) open |= one;
    }
    return tiling ? open & tiling->sides_of(cell) : open;
}

Tiling plain_tiling(Size cells, Size cell_size) {
    Tiling tiling{cells, cell_size};
    std::vector<Sides> sides;
    sides.reserve(static_cast<std::size_t>(cells.area()));
    for (int y = 0; y < cells.h; ++y)
        for (int x = 0; x < cells.w; ++x)
            sides.push_back(sides_with_neighbours(tiling, {x, y}));
    tiling.sides = Array(std::move(sides));
    return tiling;
}

Grid grid_of(Tiles tiles) {
    Grid grid;
    grid.walkable = std::move(tiles.blocked);
    invert(grid.walkable);
    grid.regions = label_tiles(grid.walkable, tiles.tiling, Joined::either_way);
    grid.costs = std::move(tiles.costs);
    grid.cell_size = tiles.tiling.cell_size.w;
    grid.stand = {tiles.tiling.cell_size.w / 2, tiles.tiling.cell_size.h / 2};
    grid.tiling = std::move(tiles.tiling);
    return grid;
}

Grid grid_of(Bitmap walkable) {
    Grid grid;
    grid.regions = label_regions(walkable);
    grid.walkable = std::move(walkable);
    return grid;
}

}  // namespace walkbake
