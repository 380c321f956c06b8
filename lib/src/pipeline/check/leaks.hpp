#pragma once

#include "found.hpp"
#include "walks.hpp"

/// What the rules share that a way breaks by being there.
namespace walkbake::check {

/// `the way is narrowest at (80, 384), with 32 px to spare`
[[nodiscard]] std::string text_of(const WorldMap& map, const Narrows& narrows);

/// A finding at the pixel `at`, with the route to the bit `goal` by way of its narrowest place.
[[nodiscard]] Found leak_at(const Journey& journey, Walks& walks, Point at, std::string message, Point goal,
                            const std::optional<Narrows>& narrows);

}  // namespace walkbake::check
