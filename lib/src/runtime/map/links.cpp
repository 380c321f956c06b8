#include <walkbake/map/links.hpp>
#include <walkbake/map/positions.hpp>

namespace walkbake {

bool is_at_link(const Map& map, const Link& link, const Body& body, Point position) {
    if (link.anywhere) return true;
    const Tiling* tiling = map.tiling();
    const Point bit = map.bit_at(position);
    const bool wraps = tiling != nullptr && (tiling->wraps_x || tiling->wraps_y);
    const bool is_far = intersection(body.box_at(bit).grown(link.within), link.area.rect()).empty();
    if (is_far && (!wraps || link.within == 0)) return false;

    const Size unit = tiling != nullptr ? tiling->cell_size : Size{1, 1};
    const double within = link.within;
    const Aim aim{link.area, true, {within / unit.w, within / unit.h}};
    const Patch positions = positions_at(aim, body, map.mask().size(), tiling);
    return positions.mask.solid.test(bit - positions.at);
}

}  // namespace walkbake
