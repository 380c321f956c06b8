#pragma once

#include <walkbake/import/targets.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// A painted door lies in a wall or along the map's edge, so a body seldom fits at its middle. This moves
/// each landing on such a blob of `map` to the nearest position where the bodies stand and overlap the blob.
/// Where there is none the landing stays. `starts` are the points of the links that leave `map`.
void land_on_doorsteps(const World& world, std::size_t map, std::span<const MapObject> objects,
                       std::span<const Point> starts, std::span<WorldLink* const> links_in);

}  // namespace walkbake
