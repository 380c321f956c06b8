#pragma once

#include <walkbake/level/level.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake {

/// The search index of `body`'s grid, built unless the level has it. One that would be too large is an
/// `Error` that gives its size.
[[nodiscard]] SearchIndex build_index(const Level& level, const NamedBody& body);

/// A router for `body`, which must not outlive `level`. It has the level's baked index if `options` can use
/// one, and a new one if they ask for the index by name.
[[nodiscard]] Router router_for(const Level& level, const NamedBody& body, SearchOptions options = {});

}  // namespace walkbake
