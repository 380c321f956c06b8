#pragma once

#include "terrain.hpp"

namespace walkbake::check {

/// What stands between a body and its goal. Just one of `short_by` and `thickness` is set.
struct Blockage {
    std::optional<int> short_by;   ///< The least that the body must shrink by to get through.
    std::optional<int> thickness;  ///< The fewest solid pixels that a route must cross.
    Point at;        ///< In the gap that stops the next larger body, or the first of those pixels.
    Point position;  ///< Of a body that is at `at`.
};

/// Whether a search plays the gates through or sees them open.
enum class Gates : std::uint8_t { played, open };

/// For `body` grown by `margin`, which can stand at both ends but cannot get from one to the other.
/// Makes about 2 log2(`short_by`) free spaces.
[[nodiscard]] Blockage measure_blockage(Terrain& terrain, Gates gates, const Body& body, Point from, Point to,
                                        int margin = 0);

/// The narrowest place of the widest way between two positions.
struct Narrows {
    Point position;
    Point at;             ///< The middle of a body at `position`.
    int spare = 0;        ///< How much larger the body could be, and still pass.
    bool is_gap = false;  ///< There is more room on both sides of it. If not, it is at one of the ends.
};

/// `from` and `to` lie in one region. Nothing if the way is hundreds of pixels wide throughout.
[[nodiscard]] std::optional<Narrows> find_narrows(Terrain& terrain, const Body& body, const Shut& shut,
                                                  Point from, Point to);

}  // namespace walkbake::check
