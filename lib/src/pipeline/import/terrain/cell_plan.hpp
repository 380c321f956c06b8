#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/io/error.hpp>

#include <vector>

namespace walkbake {

/// What one cell says for itself under tile movement.
struct CellTerrain {
    Sides enter = side::all;
    Sides leave = side::all;
    Sides fenced = 0;
    bool is_solid = false;
    std::uint8_t cost = 0;  ///< An index into the map's costs.
};

/// Throws unless a map of that many tiles is within the limits.
void require_tile_count(Size cells, const Place& place);

/// The tiles whose steps those cells allow. `tiling` has no sides yet, and `cells` run row by row.
[[nodiscard]] Tiles tiles_from(Tiling tiling, const std::vector<CellTerrain>& cells,
                               std::vector<double> costs);

}  // namespace walkbake
