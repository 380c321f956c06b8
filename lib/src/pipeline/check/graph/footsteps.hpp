#pragma once

#include "move_graph.hpp"

#include <walkbake/replay/walkthrough.hpp>

namespace walkbake::check {

/// The lines along which the body makes those moves from `start`, each within the region that it crosses.
/// With a `goal`, it then walks on within its last region until it is in that zone.
[[nodiscard]] Walkthrough footsteps_of(const MoveGraph& all, const Landing& start,
                                       std::span<const MoveId> moves, const Zone* goal = nullptr);

}  // namespace walkbake::check
