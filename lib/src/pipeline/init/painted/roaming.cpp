#include "steps.hpp"

#include <algorithm>
#include <cstdlib>

namespace walkbake::init {
namespace {

/// By region, the pixels of the runs for which `counts(run, y)`.
template <class Counts>
std::vector<std::int64_t> areas_of(const Regions& regions, Counts counts) {
    std::vector<std::int64_t> areas(regions.count + 1);
    for (int y = 0; y < regions.height(); ++y)
        for (const Regions::Run& run : regions.row(y))
            if (counts(run, y)) areas[run.region] += run.end - run.begin;
    return areas;
}

RegionId largest_of(const std::vector<std::int64_t>& areas) {
    return static_cast<RegionId>(std::max_element(areas.begin(), areas.end()) - areas.begin());
}

/// The middle of the run that holds the pixel of `region` which has `before` others before it.
Point middle_at(const Regions& regions, RegionId region, std::int64_t before) {
    for (int y = 0; y < regions.height(); ++y) {
        for (const Regions::Run& run : regions.row(y)) {
            if (run.region == region) before -= run.end - run.begin;
            if (before < 0) return {(run.begin + run.end) / 2, y};
        }
    }
    return {};
}

int steps_apart(Point a, Point b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y);
}

Point nearest_in(const Regions& regions, RegionId region, Point to) {
    Point nearest = middle_at(regions, region, 0);
    for (int y = 0; y < regions.height(); ++y) {
        for (const Regions::Run& run : regions.row(y)) {
            const Point point{std::clamp<int>(to.x, run.begin, run.end - 1), y};
            if (run.region == region && steps_apart(point, to) < steps_apart(nearest, to)) nearest = point;
        }
    }
    return nearest;
}

}  // namespace

Roaming find_roaming(const Level& level, const NamedBody& body, std::optional<Point> home,
                     bool starts_at_home) {
    Bitmap open = level.walls();
    invert(open);
    const Regions grounds = label_regions(open);
    const auto ground_areas = areas_of(grounds, [](const Regions::Run&, int) { return true; });
    const RegionId ground = home ? grounds.at(*nearest_set(open, *home)) : largest_of(ground_areas);

    const Regions places = label_regions(level.free_space(body).open);
    // A body's anchor may lie outside it, but its middle is where it is.
    const Rect box = body.body.box_at({});
    const auto areas = areas_of(places, [&](const Regions::Run& run, int y) {
        return grounds.at((run.begin + run.end) / 2 + box.x + box.w / 2, y + box.y + box.h / 2) == ground;
    });
    const bool fits_at_home = starts_at_home && places.at(*home) != no_region;
    const RegionId place = fits_at_home ? places.at(*home) : largest_of(areas);
    if (areas[place] == 0) return {};

    const Point first = middle_at(places, place, areas[place] / 16);
    const Point last = middle_at(places, place, areas[place] - 1 - areas[place] / 16);
    const Point start = starts_at_home ? nearest_in(places, place, *home) : first;
    return {static_cast<double>(areas[place]) / static_cast<double>(ground_areas[ground]), start,
            steps_apart(start, first) > steps_apart(start, last) ? first : last};
}

}  // namespace walkbake::init
