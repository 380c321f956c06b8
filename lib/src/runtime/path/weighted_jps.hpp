#pragma once

#include "jps.hpp"

namespace walkbake::path {

class LandmarkBound;

/// A grid with costs, laid out for scanning. A run also ends on each cell that has a neighbour of another
/// cost.
struct WeightedPlanes {
    /// Linear in the cells.
    explicit WeightedPlanes(const Grid& grid);

    /// Follows a change of the grid within `changed`, in time that follows that rectangle.
    void update(const Grid& grid, Rect changed);

    Bitmap uneven;
    JumpPlanes runs;
    bool pays;  ///< False where costs change from cell to cell, as in noise, so that A* is faster.
};

/// The turns of a cheapest path between two open cells; empty if there is none. `bound` may be null.
[[nodiscard]] std::vector<Cell> weighted_jump_path(const Grid& grid, const WeightedPlanes& planes, Cell from,
                                                   Cell to, Moves moves, const LandmarkBound* bound,
                                                   SearchScratch& scratch);

}  // namespace walkbake::path
