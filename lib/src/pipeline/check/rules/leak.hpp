#pragma once

#include "../explain/reached_ground.hpp"
#include "../wording.hpp"

/// What the rules share that a way breaks by being there.
namespace walkbake::check {

/// `the way is narrowest at (80, 384), with 32 px to spare`
[[nodiscard]] std::string text_of(const WorldMap& map, const Bottleneck& bottleneck);

/// A flaw at the pixel `at`, with the route to `goal` by way of its narrowest place.
[[nodiscard]] Flaw leak_at(const Reach& reach, ReachedGround& ground, Point at, std::string message, Bit goal,
                           const std::optional<Bottleneck>& bottleneck);

}  // namespace walkbake::check
