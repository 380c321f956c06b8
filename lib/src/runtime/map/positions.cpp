#include <walkbake/map/positions.hpp>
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

}  // namespace

Patch dot_at(Point at) {
    return {Body().mask(), at};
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

Patch positions_at(const Aim& aim, const Body& body, Size size, const Tiling* tiling) {
    Patch positions = aim.by_overlap ? positions_over(aim.area, body) : aim.area;
    if (aim.radius.x < 1 && aim.radius.y < 1) return positions;
    const Point beyond{tiling != nullptr && tiling->wraps_x ? size.w : 0,
                       tiling != nullptr && tiling->wraps_y ? size.h : 0};
    const Rect clip{-beyond.x, -beyond.y, size.w + 2 * beyond.x, size.h + 2 * beyond.y};
    positions = widened(positions, aim.radius, clip);
    const bool is_inside = intersection(positions.rect(), Rect::at({}, size)) == positions.rect();
    return is_inside ? positions : wrapped(positions, size);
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
