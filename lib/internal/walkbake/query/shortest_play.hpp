#pragma once

#include <walkbake/world/world.hpp>

namespace walkbake {

namespace limits {
/// Of one search for a play. A state is a place together with all that the player holds there.
inline constexpr std::int64_t route_states = 5'000'000;
}  // namespace limits

struct PlayGoal {
    std::size_t map = 0;
    Zone zone;
};

struct ShortestPlay {
    double length = 0;             ///< In pixels.
    std::vector<Point> waypoints;  ///< Pixels: the last leg, in the goal's map, from its start or landing.
};

/// For each goal, the shortest play from `start` that reaches it, with the walks to its keys. Costs and links
/// count nothing. It goes 8-way through the body's free space and cuts no corner, or under tile movement
/// 4-way. Throws if a goal takes more than `limits::route_states`.
[[nodiscard]] std::vector<std::optional<ShortestPlay>>
shortest_plays(const World& world, const Play& play,
               const std::function<const Body&(std::size_t map)>& body_in, const WorldPoint& start,
               std::span<const PlayGoal> goals);

}  // namespace walkbake
