#pragma once

#include <walkbake/core/bitmap.hpp>
#include <walkbake/grid/revision.hpp>
#include <walkbake/grid/tiling.hpp>
#include <walkbake/space/regions.hpp>

namespace walkbake {

/// When a cell is walkable.
struct CellRule {
    enum class Kind : std::uint8_t {
        any,       ///< None of its pixels inside the map is solid.
        fit,       ///< The box round both the cell and the body standing in it is inside the map and clear.
        center,    ///< Its centre pixel, clamped to the map, is not solid.
        coverage,  ///< At most `percent` of its pixels inside the map are solid.
    };

    Kind kind = Kind::any;
    double percent = 0;  ///< 0 to 100, for `coverage`. It counts to a millionth of a percent.

    friend bool operator==(CellRule, CellRule) = default;
};

/// Where a body stands in a cell.
enum class Align : std::uint8_t {
    center,  ///< On the cell's centre pixel.
    corner,  ///< With its top-left pixel on the cell's.
};

/// What cells cost to cross. Empty when every cell costs 1.
struct Costs {
    Array<std::uint8_t> terrain;  ///< For each cell, row by row, an index into `values`.
    Array<double> values;         ///< Each from `limits::min_cost` to `limits::max_cost`. The first is 1.
    Revision revision = {};       ///< As the grid's.

    [[nodiscard]] bool empty() const { return terrain.empty(); }
};

/// One bit a cell. Cell (i,j) covers the `cell_size` by `cell_size` pixels from (i, j) * `cell_size`.
struct Grid {
    Bitmap walkable;
    Regions regions;  ///< Of `walkable`. No move cuts a corner, so a path exists just within a region.
    Costs costs;
    int cell_size = 1;  ///< Pixels.
    CellRule rule;
    Align align = Align::center;
    Point stand;  ///< From a cell's top-left pixel to where the body stands in it.
    /// Set under tile movement. It then says where the cells lie, and `cell_size` is only their width.
    std::optional<Tiling> tiling = {};
    /// Searches and fields follow a grid by this. Assigning another grid or other costs changes it. After
    /// editing either in place, set it to `Revision()`.
    Revision revision = {};

    [[nodiscard]] int columns() const { return walkable.width(); }
    [[nodiscard]] int rows() const { return walkable.height(); }
    [[nodiscard]] bool contains(Cell cell) const { return walkable.rect().contains({cell.x, cell.y}); }
    /// False outside the grid.
    [[nodiscard]] bool allows(Cell cell) const { return walkable.test(cell.x, cell.y); }
    [[nodiscard]] RegionId region(Cell cell) const { return regions.at(cell.x, cell.y); }
    /// `cell` must lie inside.
    [[nodiscard]] double cost(Cell cell) const {
        if (costs.empty()) return 1;
        return costs.values[costs.terrain[static_cast<std::size_t>(cell.y) * columns() + cell.x]];
    }

    /// The sides by which one can step from `cell` into a walkable cell. None from a blocked one.
    [[nodiscard]] Sides exits(Cell cell) const;

    /// The cell that covers `pixel`.
    [[nodiscard]] Cell cell_at(Point pixel) const {
        if (tiling) return tiling->cell_at(pixel);
        return {floor_div(pixel.x, cell_size), floor_div(pixel.y, cell_size)};
    }
    [[nodiscard]] Rect rect_of(Cell cell) const {
        if (tiling) return tiling->rect_of(cell);
        return {cell.x * cell_size, cell.y * cell_size, cell_size, cell_size};
    }
    /// Where the body stands in `cell`.
    [[nodiscard]] Point stand_in(Cell cell) const { return rect_of(cell).corner() + stand; }
};

/// A map under tile movement, before its gates.
struct Tiles {
    Tiling tiling;
    Bitmap blocked;  ///< A bit for each cell.
    Costs costs = {};
};

/// Cells that are joined on every side but the map's edge.
[[nodiscard]] Tiling plain_tiling(Size cells, Size cell_size);

/// The grid of `tiles`, under the rule `any`. Its regions are joined by steps in either direction, so a path
/// exists only within one, though not always. Linear in the cells.
[[nodiscard]] Grid grid_of(Tiles tiles);

/// A grid of one-pixel cells under `any`, from the bits that say which are walkable.
[[nodiscard]] Grid grid_of(Bitmap walkable);

}  // namespace walkbake
