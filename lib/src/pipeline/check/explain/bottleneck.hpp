#pragma once

#include "../graph/spaces.hpp"

#include <optional>

namespace walkbake::check {

/// The narrowest place of the widest way between two positions.
struct Bottleneck {
    Point position;
    Point at;             ///< The middle of a body at `position`.
    int spare = 0;        ///< How much larger the body could be, and still pass.
    bool is_gap = false;  ///< There is more room on both sides of it. If not, it is at one of the ends.
};

/// `from` and `to` lie in one region. Nothing if the way is hundreds of pixels wide throughout.
[[nodiscard]] std::optional<Bottleneck> find_bottleneck(Spaces& spaces, const Body& body, const Shut& shut,
                                                        Point from, Point to);

}  // namespace walkbake::check
