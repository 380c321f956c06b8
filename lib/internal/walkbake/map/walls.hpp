#pragma once

#include <walkbake/map/map.hpp>
#include <walkbake/map/zone.hpp>

namespace walkbake {

/// The walls and costs of `map` with `zones` as further walls, to plan a way round them. It has no body yet.
/// Under tile movement it borrows from `tiles`, the grid of `map`; else that is null.
[[nodiscard]] Result<Map> with_walls(const Map& map, const Grid* tiles, std::span<const Zone* const> zones);

}  // namespace walkbake
