#pragma once

#include <walkbake/grid/tiling.hpp>

#include <vector>

namespace walkbake::check {

/// What stands between a body and its goal in one map. Just one of `short_by` and `thickness` is set.
struct Blockage {
    std::optional<int> short_by;  ///< The least that the body must shrink by to get through.
    /// The fewest solid pixels that a route must cross, or under tile movement the fewest cells and sides.
    std::optional<int> thickness;
    Bit at;        ///< In the gap that stops the next larger body, or the first of those.
    Bit position;  ///< Of a body that is at `at`.
    /// For a wall, the boxes round the pixels that must be cleared to let the body itself through.
    std::vector<Rect> walls = {};

    // Under tile movement:
    struct ShutSide {
        Bit cell;
        Sides side = 0;
    };
    std::vector<Bit> cells = {};       ///< Those in the way.
    std::vector<ShutSide> sides = {};  ///< Likewise.
    bool is_one_way = false;           ///< The way is open in the other direction.
    std::vector<Bit> route = {};       ///< The turning points of the way through them.
};

}  // namespace walkbake::check
