#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake::check {

/// What stands between a body and its goal, in the bits of one map. Just one of `short_by` and `thickness`
/// is set.
struct Blockage {
    std::optional<int> short_by;  ///< The least that the body must shrink by to get through.
    /// The fewest solid pixels that a route must cross, or under tile movement the fewest cells and sides.
    std::optional<int> thickness;
    Point at;        ///< In the gap that stops the next larger body, or the first of those.
    Point position;  ///< Of a body that is at `at`.
    /// For a wall, the boxes round what must be cleared to let the body itself through.
    std::vector<Rect> walls = {};

    // Under tile movement:
    struct Side {
        Point cell;
        Sides side = 0;
    };
    std::vector<Point> cells = {};  ///< Those in the way.
    std::vector<Side> sides = {};   ///< Likewise.
    bool is_one_way = false;        ///< The way is open in the other direction.
    std::vector<Point> route = {};  ///< The turning points of the way through them.
};

/// `the gap at (412, 230) is 3 px too narrow`, or as much about a wall.
[[nodiscard]] std::string text_of(const WorldMap& map, const Blockage& blockage);

/// Adds `short_by`, `thickness` and their like, and shows `body` in the gap.
void show_blockage(Finding& finding, const WorldMap& map, const Blockage& blockage, const Body& body);

}  // namespace walkbake::check
