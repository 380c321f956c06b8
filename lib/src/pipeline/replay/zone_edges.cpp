#include "zone_edges.hpp"

namespace walkbake {

ZoneEdges::ZoneEdges(const PlayRules& rules, std::size_t map, const Body& body)
    : lattice_(rules.parts[map].map.lattice),
      minds_leaving_(!rules.parts[map].map.gates.empty() || !rules.parts[map].map.links.empty()),
      shift_(lattice_.has_tiles() ? 0 : 2),
      blocks_({(lattice_.bits().w >> shift_) + 1, (lattice_.bits().h >> shift_) + 1}) {
    const PlayRules::Part& part = rules.parts[map];
    for (const Zone& zone : part.point_zones)
        add(zone, body);
    for (const KeyId key : part.keys)
        add(rules.keys[key].zone, body);
    for (const Zone& zone : part.gate_zones)
        add(zone, body);
    for (std::size_t link = part.first_link; link < part.first_link + part.map.links.size(); ++link)
        if (rules.doors[link].fires_on_touch) add(rules.doors[link].zone, body);
}

void ZoneEdges::add(const Zone& zone, const Body& body) {
    constexpr int longest_step = 2;  // Bits, over a bump.
    const Rect all = intersection(bounds_of(zone, body, lattice_), Rect::at({}, lattice_.bits()));
    // A body whose box lies within a rectangle overlaps it, whatever its shape.
    const Rect box = zone.area.box;
    const Rect within =
        Rect{box.x, box.y, box.w - body.size().w + 1, box.h - body.size().h + 1}.moved(body.anchor());
    const Rect deep = intersection(intersection(within, box), all).grown(-longest_step);
    if (!zone.area.is_whole_box() || within.empty() || deep.empty()) {
        mark(all);
        return;
    }
    mark({all.x, all.y, all.w, deep.y - all.y});
    mark({all.x, deep.bottom(), all.w, all.bottom() - deep.bottom()});
    mark({all.x, all.y, deep.x - all.x, all.h});
    mark({deep.right(), all.y, all.right() - deep.right(), all.h});
}

void ZoneEdges::mark(Rect bits) {
    if (bits.empty()) return;
    const Point first{bits.x >> shift_, bits.y >> shift_};
    const Point last{(bits.right() - 1) >> shift_, (bits.bottom() - 1) >> shift_};
    fill(blocks_, Rect::at(first, {last.x - first.x + 1, last.y - first.y + 1}));
}

}  // namespace walkbake
