#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake::path {

/// Whether the leg that ends at `place` is one of `wraps`.
[[nodiscard]] inline bool is_wrap(std::span<const std::size_t> wraps, std::size_t place) {
    return !wraps.empty() && std::binary_search(wraps.begin(), wraps.end(), place);
}

/// What the steps of `way` cost. Equal paths get the very same number.
[[nodiscard]] double cost_along(const Grid& grid, const CellPath& way);

/// The length in pixels along the waypoints of `route`.
[[nodiscard]] double length_of(const Route& route, const Grid& grid);

}  // namespace walkbake::path
