#include <walkbake/collide/overlap.hpp>
#include <walkbake/map/zone.hpp>
#include <walkbake/space/free_space.hpp>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// Keeps a distance that is whole on paper from being rounded down.
constexpr double rounding_slack = 1e-9;

int whole_bits(double distance) {
    return static_cast<int>(distance + rounding_slack);
}

/// `patch` with every bit in `clip` that lies within `radius` of one of its own.
Patch widened(const Patch& patch, Radius radius, Rect clip) {
    const Point reach{whole_bits(radius.x), whole_bits(radius.y)};
    const Rect rect = patch.rect();
    const Rect box =
        intersection({rect.x - reach.x, rect.y - reach.y, rect.w + 2 * reach.x, rect.h + 2 * reach.y}, clip);
    Patch wide{{Bitmap(box.size())}, box.corner()};
    const Point shift = patch.at - box.corner();
    for (int down = -reach.y; down <= reach.y; ++down) {
        const double share = down == 0 ? 0 : down / radius.y;
        const int across = whole_bits(radius.x * std::sqrt(std::max(0.0, 1 - share * share)));
        for (int y = 0; y < rect.h; ++y) {
            for_each_run(patch.mask.solid.row(y), [&](int begin, int end) {
                const Rect run{begin - across, y + down, end - begin + 2 * across, 1};
                fill(wide.mask.solid, run.moved(shift));
            });
        }
    }
    return wide;
}

/// What sticks out of a map that wraps comes in at the other edge.
Patch wrapped(const Patch& patch, Size size) {
    Patch whole{{Bitmap(size)}, {}};
    for (const int down : {-size.h, 0, size.h})
        for (const int across : {-size.w, 0, size.w})
            blend(whole.mask.solid, patch.mask.solid, patch.at + Point{across, down}, Blend::unite);
    return whole;
}

bool is_widened(const Zone& zone) {
    return zone.reach.x >= 1 || zone.reach.y >= 1;
}

}  // namespace

Zone key_zone(const Lattice& lattice, Point at, const BitArea& area, Radius reach) {
    return {goal_zone(lattice, at, area).area, true, reach};
}

Zone goal_zone(const Lattice& lattice, Point at, const BitArea& area, Radius reach) {
    return {area.empty() ? BitArea::of(lattice.bit_at(at)) : area, !area.empty(), reach};
}

Patch positions_over(const Patch& area, const Body& body) {
    const Size size = body.size();
    if (size == Size{1, 1}) return {area.mask, area.at + body.anchor()};
    if (area.rect().empty()) return {};
    const Rect corners{area.at.x - size.w + 1, area.at.y - size.h + 1, area.rect().w + size.w - 1,
                       area.rect().h + size.h - 1};
    const Rect near = corners.moved(body.anchor());
    // At all those positions the body lies within `view`, so that its border does not count as a wall.
    const Rect view = hull(near, {corners.x, corners.y, corners.w + size.w, corners.h + size.h});
    const Mask alone{cropped(area.mask.solid, view.moved(Point{} - area.at))};
    Patch over{{cropped(free_space(alone, body).open, near.moved(Point{} - view.corner()))}, near.corner()};
    invert(over.mask.solid);
    return over;
}

Patch positions_in(const Zone& zone, const Body& body, const Lattice& lattice) {
    Patch positions = zone.area.patch();
    if (zone.by_overlap && body.shape() == Body::Shape::box && zone.area.is_whole_box()) {
        positions = BitArea{bounds_of({{zone.area.box}}, body, lattice)}.patch();
    } else if (zone.by_overlap) {
        positions = positions_over(positions, body);
    }
    if (!is_widened(zone)) return positions;
    const Size size = lattice.bits();
    const Point beyond{lattice.wraps_x() ? size.w : 0, lattice.wraps_y() ? size.h : 0};
    const Rect clip{-beyond.x, -beyond.y, size.w + 2 * beyond.x, size.h + 2 * beyond.y};
    positions = widened(positions, zone.reach, clip);
    const bool is_inside = intersection(positions.rect(), Rect::at({}, size)) == positions.rect();
    return is_inside ? positions : wrapped(positions, size);
}

Rect bounds_of(const Zone& zone, const Body& body, const Lattice& lattice) {
    Rect box = zone.area.box;
    if (box.empty()) return {};
    if (is_widened(zone) && (lattice.wraps_x() || lattice.wraps_y())) return Rect::at({}, lattice.bits());
    if (zone.by_overlap) {
        const Point more{body.size().w - 1, body.size().h - 1};
        box = Rect{box.x - more.x, box.y - more.y, box.w + more.x, box.h + more.y}.moved(body.anchor());
    }
    return box.grown(whole_bits(std::max(zone.reach.x, zone.reach.y)));
}

bool is_in(const Zone& zone, const Body& body, const Lattice& lattice, Bit position) {
    if (!bounds_of(zone, body, lattice).contains(position.index())) return false;
    if (is_widened(zone)) return positions_in(zone, body, lattice).holds(position);
    if (!zone.by_overlap) return zone.area.holds(position);
    const Placed shape{body.mask(), body.box_at(position.index()).corner()};
    if (zone.area.is_whole_box()) return overlap_rect(shape, zone.area.box).has_value();
    return collides(shape, {zone.area.part, zone.area.box.corner()});
}

std::vector<RegionId> regions_under(const Regions& regions, const Patch& positions) {
    std::vector<RegionId> found;
    const Rect rect = positions.rect();
    for (int y = std::max(rect.y, 0); y < std::min(rect.bottom(), regions.height()); ++y) {
        const auto row = regions.row(y);
        for_each_run(positions.mask.solid.row(y - rect.y), [&](int begin, int end) {
            const auto is_before = [&](const Regions::Run& run) { return run.end <= rect.x + begin; };
            auto run = std::partition_point(row.begin(), row.end(), is_before);
            for (; run != row.end() && run->begin < rect.x + end; ++run)
                if (found.empty() || found.back() != run->region) found.push_back(run->region);
        });
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

}  // namespace walkbake
