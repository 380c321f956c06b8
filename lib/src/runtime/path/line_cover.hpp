#pragma once

#include "octile.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::path {

/// The same as integer division while `dividend` is below 2^52, and several times as fast on many processors.
[[nodiscard]] inline std::int64_t quotient(std::int64_t dividend, std::int64_t divisor) {
    return static_cast<std::int64_t>(static_cast<double>(dividend) / static_cast<double>(divisor));
}

/// `line_point` for a leg within a map that has at least one step.
[[nodiscard]] inline Point leg_point(Point from, Point to, int step) {
    const std::int64_t steps = line_steps(from, to);
    const auto part = [&](std::int64_t whole) {
        return static_cast<int>(quotient(2 * whole * step + (whole < 0 ? -steps : steps), 2 * steps));
    };
    return from + Point{part(to.x - from.x), part(to.y - from.y)};
}

/// `line_is_free` for ends that lie inside. It looks first near `suspect_row`. Linear in the rows and words.
[[nodiscard]] bool leg_is_free(const Bitmap& open, Point from, Point to, int suspect_row);

/// A leg, told as steps along its longer axis and a rise across it.
struct Slope {
    Slope(Point from, Point to) : steps(line_steps(from, to)) {
        const Point whole = to - from;
        const bool steep = std::abs(whole.y) > std::abs(whole.x);
        const Point x_step{sign(whole.x), 0};
        const Point y_step{0, sign(whole.y)};
        along = steep ? y_step : x_step;
        across = steep ? x_step : y_step;
        rise = std::abs(steep ? whole.x : whole.y);
    }

    int steps;
    int rise = 0;
    Point along;
    Point across;
};

/// Whether `is_free(place, is_last)` holds for each place from which a step along the leg can start, on both
/// sides of the exact line. `is_last` says that no such place lies further across at that step.
template <class IsFree>
[[nodiscard]] bool all_along(Point from, const Slope& slope, IsFree is_free) {
    // The exact line lies `excess / steps` of a pixel across from `low`.
    Point low = from;
    for (int step = 0, excess = 0; step < slope.steps; ++step) {
        excess += slope.rise;
        Point place = low;
        for (int covered = 0; covered - slope.steps < excess; covered += slope.steps) {
            if (!is_free(place, covered >= excess)) return false;
            place = place + slope.across;
        }
        low = low + slope.along;
        if (excess >= slope.steps) {
            excess -= slope.steps;
            low = low + slope.across;
        }
    }
    return true;
}

}  // namespace walkbake::path
