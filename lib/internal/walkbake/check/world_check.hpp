#pragma once

#include <walkbake/check/check.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

struct WorldCheck {
    /// One for each map, in the world's order. Bad input in the world's own file follows as one more.
    std::vector<CheckResult> maps;
    std::optional<WorldSummary> summary;  ///< Unset for a level that stands alone, or a bad start.
};

/// Plays the world through from its start, checks its rules and its maps' own, and looks for what deserves a
/// warning.
[[nodiscard]] WorldCheck check_world(const World& world, const CheckOptions& options = {});

}  // namespace walkbake
