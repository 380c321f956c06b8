// For the smooth routes that must keep to the grid's way. `taut_way` finds the others.
#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake::path {

/// The length in pixels of the legs between `points`, each weighted by the costs of the cells along it.
[[nodiscard]] double weighted_length(std::span<const Point> points, const Grid& grid);

/// Pulls `waypoints` taut between their ends. Each new leg passes `line_is_free`, and no change makes the
/// route longer or, over the costs of `grid`, dearer.
void smooth(std::vector<Point>& waypoints, const Grid& grid, const FreeSpace& space);

/// The same under tile movement. The waypoints stay cell centres, and the steps across wrapping edges stay.
/// The walker can take every step between the cells that it touches on a new leg.
void smooth_tiles(Route& route, const Grid& grid);

}  // namespace walkbake::path
