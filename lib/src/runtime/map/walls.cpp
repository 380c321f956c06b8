#include <walkbake/grid/parts.hpp>
#include <walkbake/map/walls.hpp>

namespace walkbake {

Result<Map> with_walls(const Map& map, const Grid* tiles, std::span<const Zone* const> zones) {
    Bitmap solid = map.mask().solid;
    for (const Zone* zone : zones) {
        const Patch area = positions_in(*zone, Body(), map.lattice());
        blend(solid, area.mask.solid, area.at, Blend::unite);
    }
    MapParts parts{.solid = {}, .cost_layers = map.cost_layers(), .size = map.size()};
    if (tiles != nullptr) {
        parts.solid = Tiles{borrowed(*tiles->tiling), std::move(solid), borrowed(tiles->costs)};
    } else {
        parts.solid = Mask{std::move(solid)};
    }
    return Map::make(std::move(parts));
}

}  // namespace walkbake
