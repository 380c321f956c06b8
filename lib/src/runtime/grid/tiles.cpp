#include <walkbake/core/limits.hpp>
#include <walkbake/grid/parts.hpp>

#include <cstdlib>
#include <functional>
#include <numeric>

namespace walkbake {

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
    const auto [columns, rows] = tiling.cells;
    int strays = std::accumulate(tiling.sides.begin(), tiling.sides.end(), Sides{0}, std::bit_or<Sides>()) &
                 ~side::all;
    const auto look_at = [&](Cell cell) {
        strays |= tiling.sides_of(cell) & ~sides_with_neighbours(tiling, cell);
    };
    for (int x = 0; x < columns; ++x) {
        look_at({x, 0});
        look_at({x, rows - 1});
    }
    for (int y = 0; y < rows; ++y) {
        look_at({0, y});
        look_at({columns - 1, y});
    }
    return strays == 0;
}

Patch trimmed(const Patch& patch, Rect frame) {
    const Rect box = intersection(bounds(patch.mask.solid).value_or(Rect{}).moved(patch.at), frame);
    return {{cropped(patch.mask.solid, box.moved(Point{} - patch.at))}, box.corner()};
}

}  // namespace walkbake
