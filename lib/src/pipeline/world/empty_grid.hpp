#pragma once

#include <walkbake/level/level.hpp>

namespace walkbake {

/// A warning for a grid without a walkable cell: the likeliest cause, and its remedy.
[[nodiscard]] std::string why_no_cell_is_walkable(const Level& level, const NamedBody& body);

}  // namespace walkbake
