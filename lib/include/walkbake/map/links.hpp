#pragma once

#include <walkbake/map/map.hpp>

namespace walkbake {

/// Whether `body` at `position` is where `link`, one of the map's, can be taken. Its `needs` are the caller's
/// to keep track of. Far from the link it takes constant time, and near it time linear in the link's area.
[[nodiscard]] bool is_at_link(const Map& map, const Link& link, const Body& body, Point position);

}  // namespace walkbake
