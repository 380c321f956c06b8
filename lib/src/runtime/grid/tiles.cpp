#include <walkbake/core/limits.hpp>
#include <walkbake/grid/parts.hpp>

#include <cstdlib>

namespace walkbake {
namespace {

/// The cells whose centres lie in `area`, inside the map or not.
Rect centres_in(Rect area, const Tiling& tiling) {
    const Size cell = tiling.cell_size;
    const Rect from_centre = area.moved(Point{} - tiling.centre_of({0, 0}));
    const Point first{ceil_div(from_centre.x, cell.w), ceil_div(from_centre.y, cell.h)};
    const Point end{ceil_div(from_centre.right(), cell.w), ceil_div(from_centre.bottom(), cell.h)};
    return {first.x, first.y, end.x - first.x, end.y - first.y};
}

Rect cell_under_centre(Rect area, const Tiling& tiling) {
    const Cell cell = tiling.cell_at({area.x + area.w / 2, area.y + area.h / 2});
    return {cell.x, cell.y, 1, 1};
}

}  // namespace

Sides sides_with_neighbours(const Tiling& tiling, Cell cell) {
    Sides sides = side::all;
    if (!tiling.wraps_x && cell.x == 0) sides ^= side::left;
    if (!tiling.wraps_x && cell.x == tiling.cells.w - 1) sides ^= side::right;
    if (!tiling.wraps_y && cell.y == 0) sides ^= side::up;
    if (!tiling.wraps_y && cell.y == tiling.cells.h - 1) sides ^= side::down;
    return sides;
}

Size pixels_under(const Tiling& tiling) {
    const Point end = tiling.rect_of({tiling.cells.w, tiling.cells.h}).corner();
    return {std::max(end.x, 1), std::max(end.y, 1)};
}

bool is_sound(const Costs& costs, Size cells) {
    if (costs.empty()) return true;
    std::uint8_t highest = 0;
    for (const std::uint8_t index : costs.terrain)
        highest = std::max(highest, index);
    const auto is_allowed = [](double cost) { return cost >= limits::min_cost && cost <= limits::max_cost; };
    return std::ssize(costs.terrain) == cells.area() && highest < costs.values.size() &&
           costs.values.size() <= limits::cost_layers + 1 && costs.values[0] == 1 &&
           std::all_of(costs.values.begin(), costs.values.end(), is_allowed);
}

bool is_within_limits(const Tiling& tiling) {
    const auto fits = [](int cells, int side, int offset) {
        return side >= 1 && side <= limits::map_side &&
               std::int64_t{cells} * side + std::abs(std::int64_t{offset}) <= limits::coordinate;
    };
    const Size diamond = tiling.diamond.value_or(Size{1, 1});
    return limits::allows_map(tiling.cells.w, tiling.cells.h) &&
           fits(tiling.cells.w, tiling.cell_size.w, tiling.offset.x) &&
           fits(tiling.cells.h, tiling.cell_size.h, tiling.offset.y) &&
           fits(tiling.cells.w + tiling.cells.h, diamond.w, 0) &&
           fits(tiling.cells.w + tiling.cells.h, diamond.h, 0);
}

bool is_sound(const Tiles& tiles) {
    const Tiling& tiling = tiles.tiling;
    if (!is_within_limits(tiling) || tiles.blocked.size() != tiling.cells ||
        std::ssize(tiling.sides) != tiling.cells.area() || !is_sound(tiles.costs, tiling.cells))
        return false;
    for (int y = 0; y < tiling.cells.h; ++y)
        for (int x = 0; x < tiling.cells.w; ++x)
            if ((tiling.sides_of({x, y}) & ~sides_with_neighbours(tiling, {x, y})) != 0) return false;
    return true;
}

Patch trimmed(const Patch& patch, Rect frame) {
    const Rect box = intersection(bounds(patch.mask.solid).value_or(Rect{}).moved(patch.at), frame);
    return {{cropped(patch.mask.solid, box.moved(Point{} - patch.at))}, box.corner()};
}

Patch filled(Rect rect) {
    Patch patch{{Bitmap(rect.size())}, rect.corner()};
    invert(patch.mask.solid);
    return patch;
}

Patch cells_under(Rect area, const Tiling& tiling) {
    const Rect cells = centres_in(area, tiling);
    return filled(
        intersection(cells.empty() ? cell_under_centre(area, tiling) : cells, Rect::at({}, tiling.cells)));
}

Patch cells_under(const Patch& area, const Tiling& tiling) {
    const auto pixels = bounds(area.mask.solid);
    if (!pixels) return {};
    const Rect box = pixels->moved(area.at);
    const Rect all = Rect::at({}, tiling.cells);
    const Rect near = intersection(centres_in(box, tiling), all);
    Patch cells{{Bitmap(near.size())}, near.corner()};
    for (int y = 0; y < near.h; ++y)
        for (int x = 0; x < near.w; ++x)
            if (area.mask.solid.test(tiling.centre_of({near.x + x, near.y + y}) - area.at))
                cells.mask.solid.set(x, y);
    cells = trimmed(cells, all);
    return cells.rect().empty() ? filled(intersection(cell_under_centre(box, tiling), all)) : cells;
}

}  // namespace walkbake
