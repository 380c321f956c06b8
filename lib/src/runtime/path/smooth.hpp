#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/space/free_space.hpp>

namespace walkbake::path {

/// Pulls `waypoints` taut between their ends. Each new leg passes `line_is_free`, and no change makes the
/// route longer or, over the costs of `grid`, dearer.
void smooth(std::vector<Point>& waypoints, const Grid& grid, const FreeSpace& space);

}  // namespace walkbake::path
