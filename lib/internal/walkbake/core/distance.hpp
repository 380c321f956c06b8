#pragma once

#include <walkbake/core/geometry.hpp>

#include <cstdint>

namespace walkbake {

[[nodiscard]] inline std::int64_t squared_distance(Point a, Point b) {
    const std::int64_t across = std::int64_t{a.x} - b.x;
    const std::int64_t down = std::int64_t{a.y} - b.y;
    return across * across + down * down;
}

}  // namespace walkbake
