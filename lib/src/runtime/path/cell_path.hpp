#pragma once

#include "step_graph.hpp"

#include <walkbake/path/route.hpp>

namespace walkbake::path {

/// Whether the leg that ends at `place` is one of `wraps`.
[[nodiscard]] inline bool is_wrap(std::span<const std::size_t> wraps, std::size_t place) {
    return !wraps.empty() && std::binary_search(wraps.begin(), wraps.end(), place);
}

// These three leave the cost as it is.

/// Adds one step to the end of `way`, and returns the new end.
Cell add_step(CellPath& way, const StepGraph& graph, int step);
/// `more` must start where `way` ends.
void append(CellPath& way, const CellPath& more);
void reverse(CellPath& way);

/// What the steps of `way` cost. Equal paths get the very same number.
[[nodiscard]] double cost_along(const Grid& grid, const CellPath& way);

/// The length in pixels along the waypoints of `route`.
[[nodiscard]] double length_of(const Route& route, const Grid& grid);

}  // namespace walkbake::path
