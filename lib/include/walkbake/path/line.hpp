#pragma once

#include <walkbake/space/free_space.hpp>

namespace walkbake {

/// How many single-pixel steps, straight or diagonal, the leg from `from` to `to` takes.
[[nodiscard]] constexpr int line_steps(Point from, Point to) {
    return std::max({to.x - from.x, from.x - to.x, to.y - from.y, from.y - to.y});
}

/// The pixel closest to that leg after `step` steps, from 0 to `line_steps`.
[[nodiscard]] constexpr Point line_point(Point from, Point to, int step) {
    const std::int64_t steps = line_steps(from, to);
    const auto part = [&](std::int64_t whole) {
        return static_cast<int>((2 * whole * step + (whole < 0 ? -steps : steps)) / (2 * steps));
    };
    return steps == 0 ? from : from + Point{part(to.x - from.x), part(to.y - from.y)};
}

/// Whether the body can walk that leg, however its pixels are rounded: those on both sides of the exact line
/// are free, and so are both beside each diagonal step. Linear in the leg's steps.
[[nodiscard]] bool line_is_free(const FreeSpace& space, Point from, Point to);

/// The length in pixels of the straight legs between `points`.
[[nodiscard]] double length_along(std::span<const Point> points);

}  // namespace walkbake
