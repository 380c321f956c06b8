#pragma once

#include "../graph/spaces.hpp"

#include <walkbake/grid/grid.hpp>

namespace walkbake::check {

/// A place where a grid and the free space that it stands for disagree.
struct GridDisagreement {
    Point position;
    Point a;  ///< Where the body stands on one side,
    Point b;  ///< and on the other.
    int steps = 0;
    bool is_only_way = false;  ///< If not, whichever of the two lacks it has a long way round.
};

/// A grid beside its body's free space.
struct GridPair {
    const Grid& grid;
    const Space& space;
    const std::vector<bool>& in_play;  ///< By region of `space`, whether to look at it.
    std::vector<bool> cells_matter;    ///< By region of `grid`, whether it is more than a nook.
    std::vector<bool> space_matters;   ///< The same by region of `space`.
    int detour = 0;                    ///< Pixels. A way round that is shorter is no loss; 0 if none is.
};

/// Where the body passes and the grid does not. One passage may be listed several times.
[[nodiscard]] std::vector<GridDisagreement> closed_passages(const GridPair& pair);
/// Where the grid passes and the body does not. Likewise.
[[nodiscard]] std::vector<GridDisagreement> false_passages(const GridPair& pair);

}  // namespace walkbake::check
