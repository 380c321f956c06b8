#pragma once

#include <walkbake/image/image.hpp>
#include <walkbake/path/route.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

struct DrawnWalk {
    struct Leg {
        std::size_t map = 0;
        Route route;
        std::vector<WorldPoint> fetched;
    };

    WorldPoint from;
    std::vector<WorldPoint> goals;
    std::vector<Leg> legs = {};  ///< None if no way was found.
    std::optional<NoRoute> reason = {};
    std::size_t goal = 0;  ///< The one that it leads to, or that `reason` is about.
    std::vector<WorldPoint> vias = {};
    std::optional<std::size_t> via = {};  ///< The one that `reason` is about instead.

    /// The place that it leads to, or that `reason` is about.
    [[nodiscard]] const WorldPoint& end() const {
        if (reason == NoRoute::start_blocked) return from;
        return via ? vias[*via] : goals[goal];
    }
};

/// A frame for each map of the walk, in rows like those of a comic. Its legs, its vias and what it fetches
/// are numbered.
[[nodiscard]] Image walk_picture(const World& world, const DrawnWalk& walk);

}  // namespace walkbake
