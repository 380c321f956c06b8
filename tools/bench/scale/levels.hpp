#pragma once

#include <string>

namespace walkbake::bench {

/// Writes a square level into a new scratch folder, and returns that folder. Levels of any side have the same
/// number of obstacles for each square of ground. The files:
/// - walls.png, level.json, level.wbk: with the body `hero`, and the points `start` and `goal` in far
/// corners.
/// - moved.png, moved.json: a revision in which some obstacles have moved.
/// - sealed.png, failing.json: a revision with goals that cannot be reached.
/// - noise.png, noise.json: a sixteenth of the area, with three pixels in ten solid.
/// - goto.json: a trace from `start` to `goal`.
/// - frames.json, crowd.json: traces whose frames, and whose actors, are in step with the area.
/// - queries.txt: short routes, as many as the area.
[[nodiscard]] std::string write_level(int side);

}  // namespace walkbake::bench
