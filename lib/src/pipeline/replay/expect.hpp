#pragma once

#include <walkbake/replay/replay.hpp>

namespace walkbake {

/// `(12, 34)`
[[nodiscard]] std::string describe(Point point);

/// The same, as the level's user counts.
[[nodiscard]] inline std::string describe(const Level& level, Point point) {
    return describe(level.coordinates().shown(point));
}

/// How an actor stands between two frames.
struct Standing {
    Point position;
    bool blocked = false;
    int frame = 0;
    const Level& level;
};

/// A failure, before it is told whose and when.
struct Mismatch {
    std::string check;
    ReplayFailure::Value expected;
    ReplayFailure::Value actual;
    std::string text;
};

/// The parts of `expect` that do not hold. `meant` is the pixel of its `at`.
[[nodiscard]] std::vector<Mismatch> mismatches(const step::Expect& expect, std::optional<Point> meant,
                                               const Standing& standing);

}  // namespace walkbake
