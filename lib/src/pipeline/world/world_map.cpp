#include <walkbake/io/strings.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {

Point WorldMap::pixel_at(Point written, PointUnits units) const {
    if (units == PointUnits::map_pixels) return written;
    if (units == PointUnits::pixels) return coordinates.read(written);
    const auto along = [](int first, int cells, int step) {
        constexpr std::int64_t most = limits::coordinate;
        return static_cast<int>(std::clamp(first + std::int64_t{cells} * step, -most, most));
    };
    return {along(first_stand.x, written.x, cell_size.w), along(first_stand.y, written.y, cell_size.h)};
}

Rect WorldMap::rect_at(Rect written, PointUnits units) const {
    if (units == PointUnits::pixels) return coordinates.read(written);
    const Point first = pixel_at(written.corner(), units);
    const Point last = pixel_at({written.right(), written.bottom()}, units);
    return Rect::at(first - stand_in_cell, {last.x - first.x, last.y - first.y});
}

Point WorldMap::require_inside(Point pixel, const Place& place) const {
    const Rect all = Rect::at({}, lattice.size());
    if (all.contains(pixel) || contains(pixel)) return pixel;
    const Rect shown = coordinates.shown(all);
    throw Error(place,
                fmt::format("the point {} lies outside the map {}", coordinates.text(pixel), quote(file)),
                fmt::format("keep x from {} to {} and y from {} to {}", shown.x, shown.right() - 1, shown.y,
                            shown.bottom() - 1));
}

Radius WorldMap::radius_of(Range range) const {
    const Size unit = range.units == PointUnits::cells ? cell_size : Size{1, 1};
    return lattice.radius_of(range.amount * unit.w, range.amount * unit.h);
}

std::string WorldMap::text_of(Point pixel) const {
    if (!lattice.has_tiles())
        return fmt::format("({}, {})", coordinates.shown(pixel).x, coordinates.shown(pixel).y);
    const Bit bit = lattice.bit_at(pixel);
    const Cell cell = coordinates.shown(Cell{bit.x, bit.y});
    return fmt::format("cell ({}, {})", cell.x, cell.y);
}

}  // namespace walkbake
