#pragma once

#include <walkbake/core/geometry.hpp>

/// Neither scales. A search over free space treats each pixel as a cell, and tile movement each cell as a
/// pixel.
namespace walkbake {

[[nodiscard]] constexpr Cell as_cell(Point point) {
    return {point.x, point.y};
}

[[nodiscard]] constexpr Point as_point(Cell cell) {
    return {cell.x, cell.y};
}

}  // namespace walkbake
