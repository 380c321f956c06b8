#include <walkbake/io/strings.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

/// Kept within `limits::coordinate`.
Point stepped(Point first, Point steps, Size step) {
    const auto along = [](int from, int count, int length) {
        constexpr std::int64_t most = limits::coordinate;
        return static_cast<int>(std::clamp(from + std::int64_t{count} * length, -most, most));
    };
    return {along(first.x, steps.x, step.w), along(first.y, steps.y, step.h)};
}

}  // namespace

Point WorldMap::pixel_at(Point written, PointUnits units) const {
    if (units == PointUnits::map_pixels) return written;
    if (units == PointUnits::pixels) return coordinates.read(written);
    return stepped(first_stand, written, cell_size);
}

Point WorldMap::pixel_at(Point written, PointUnits units, EditorFrame frame) const {
    if (units != PointUnits::cells && frame.cell == 0) return stepped(frame.zero, written, {1, 1});
    const Size cell = frame.cell == 0 ? cell_size : Size{frame.cell, frame.cell};
    const Point stand =
        cell == cell_size ? lattice.pixels_of({}).corner() + stand_in_cell : Point{cell.w / 2, cell.h / 2};
    return stepped(frame.zero + stand, written, cell);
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
