#include <walkbake/world/world.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {

Point WorldMap::bit_at(Point pixel) const {
    if (!tiling) return pixel;
    const Cell cell = tiling->cell_at(pixel);
    return {cell.x, cell.y};
}

Point WorldMap::pixel_of(Point bit) const {
    return tiling ? tiling->centre_of({bit.x, bit.y}) : bit;
}

Rect WorldMap::pixels_of(Rect bits) const {
    if (!tiling || bits.empty()) return bits;
    return hull(tiling->rect_of({bits.x, bits.y}), tiling->rect_of({bits.right() - 1, bits.bottom() - 1}));
}

bool WorldMap::contains(Point pixel) const {
    return Rect::at({}, bits()).contains(bit_at(pixel));
}

Point WorldMap::pixel_at(Point written, PointUnits units) const {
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

Radius WorldMap::radius_of(Range range) const {
    const bool in_cells = range.units == PointUnits::cells;
    Radius radius{range.amount, range.amount};
    if (tiling && !in_cells) radius = {range.amount / cell_size.w, range.amount / cell_size.h};
    if (!tiling && in_cells) radius = {range.amount * cell_size.w, range.amount * cell_size.h};
    // Nothing lies further off than this, and it bounds the work.
    const double across = bits().w + bits().h;
    return {std::min(radius.x, across), std::min(radius.y, across)};
}

Aim WorldMap::aim_at(const Site& site, Range range) const {
    return {site.area ? *site.area : dot_at(bit_at(site.at)), site.area != nullptr, radius_of(range)};
}

Patch WorldMap::positions_at(const Aim& aim, const Body& body) const {
    return walkbake::positions_at(aim, body, bits(), tiling ? &*tiling : nullptr);
}

std::string WorldMap::text_of(Point pixel) const {
    if (!tiling) return fmt::format("({}, {})", coordinates.shown(pixel).x, coordinates.shown(pixel).y);
    const Cell cell = coordinates.shown(tiling->cell_at(pixel));
    return fmt::format("cell ({}, {})", cell.x, cell.y);
}

}  // namespace walkbake
