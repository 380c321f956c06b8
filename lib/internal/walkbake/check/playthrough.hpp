#pragma once

#include <walkbake/check/check.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// What it takes to play a world by hand as `check` plays it.
struct Playthrough {
    /// Indices into `keys`.
    using Keys = std::vector<std::size_t>;

    /// How play comes to a finding.
    struct Approach {
        /// The pixel next to it on the side that its rule starts from. Unset if it has no such side.
        std::optional<Point> at = {};
        Keys keys = {};  ///< Those that play reaches.
    };

    std::vector<WorldPoint> keys;
    Range key_range;  ///< A key counts as reached from this far away.
    std::map<std::pair<std::size_t, std::size_t>, Keys> gates;  ///< By map, and index among its gates.
    std::map<std::size_t, Keys> links;                          ///< By index, for those that need any.
    std::vector<std::vector<Approach>> approaches;              ///< For each finding of each map.
};

/// `results` begin with one for each map, and `more` are the rules that were checked besides the world's own.
/// Bad input, which the check has reported, leaves it without keys.
[[nodiscard]] Playthrough play_through(const World& world, std::span<const CheckResult> results,
                                       const Rules& more);

}  // namespace walkbake
