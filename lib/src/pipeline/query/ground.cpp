#include "ground.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::query {

Route route_through(std::vector<Point> waypoints) {
    Route route;
    route.found = true;
    route.waypoints = std::move(waypoints);
    route.waypoints.erase(std::unique(route.waypoints.begin(), route.waypoints.end()), route.waypoints.end());
    route.length = length_along(route.waypoints);
    return route;
}

void append(Route& route, const Route& more, std::size_t kept) {
    route.found = true;
    route.cost += more.cost;
    route.length += more.length;
    for (const Cell cell : more.cells)
        if (route.cells.empty() || route.cells.back() != cell) route.cells.push_back(cell);

    std::vector<Point>& points = route.waypoints;
    const auto goes_straight_on = [&](Point next) {
        if (points.size() < 2 || points.size() <= kept ||
            (!route.wraps.empty() && route.wraps.back() + 1 == points.size()))
            return false;
        const Point a = points.back() - points[points.size() - 2];
        const Point b = next - points.back();
        return std::int64_t{a.x} * b.y == std::int64_t{a.y} * b.x &&
               std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y > 0;
    };
    for (std::size_t i = 0; i < more.waypoints.size(); ++i) {
        const Point next = more.waypoints[i];
        if (!points.empty() && points.back() == next) continue;
        if (std::binary_search(more.wraps.begin(), more.wraps.end(), i)) {
            route.wraps.push_back(points.size());
        } else if (goes_straight_on(next)) {
            points.pop_back();
        }
        points.push_back(next);
    }
}

std::int64_t gap_between(const Lattice& lattice, Point a, Point b) {
    const auto squared = [](std::int64_t gap, bool wraps, std::int64_t round) {
        if (wraps) gap = std::min(gap % round, round - gap % round);
        return gap * gap;
    };
    const Size whole = lattice.pixels_in(Rect::at({}, lattice.bits())).size();
    const Point gap = lattice.pixel_of(lattice.bit_at(a)) - lattice.pixel_of(lattice.bit_at(b));
    return squared(std::abs(gap.x), lattice.wraps_x(), whole.w) +
           squared(std::abs(gap.y), lattice.wraps_y(), whole.h);
}

Rect cells_round(const Router& router, Rect pixels) {
    const Size cell = router.search().grid().rect_of({}).size();
    const Rect box = pixels.moved(Point{} - router.pixel_of({}));
    const Point first{floor_div(box.x, cell.w), floor_div(box.y, cell.h)};
    return Rect::at(
        first, {ceil_div(box.right(), cell.w) - first.x + 1, ceil_div(box.bottom(), cell.h) - first.y + 1});
}

Size gap_to(Rect box, Point from) {
    return {std::max({0, box.x - from.x, from.x - box.right() + 1}),
            std::max({0, box.y - from.y, from.y - box.bottom() + 1})};
}

}  // namespace walkbake::query
