#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/core/result.hpp>
#include <walkbake/grid/grid.hpp>
#include <walkbake/space/body.hpp>

namespace walkbake {

struct GridOptions {
    int cell_size = 16;  ///< Pixels, from 1 to `limits::map_side`.
    CellRule rule = {CellRule::Kind::fit};
    Align align = Align::center;

    friend bool operator==(const GridOptions&, const GridOptions&) = default;
};

/// Ground that is dearer or cheaper to cross than plain ground.
struct CostLayer {
    Patch area;
    double cost = 1;  ///< From `limits::min_cost` to `limits::max_cost`.
};

/// The grid of `mask` for `body`, with its regions. Linear in the mask's words and the grid's cells.
///
/// Under `fit` the body can make every move between neighbouring walkable cells, diagonally where both side
/// cells are walkable too, without touching a solid pixel.
[[nodiscard]] Result<Grid> bake_grid(const Mask& mask, const Body& body, const GridOptions& options);

/// Each cell of a map of `size` costs what the dearest layer over its centre pixel does, else 1.
/// Takes at most `limits::cost_layers` layers, and a byte a cell.
[[nodiscard]] Result<Costs> bake_costs(std::span<const CostLayer> layers, Size size, int cell_size);

}  // namespace walkbake
