#include "grid_disagreements.hpp"

#include "../shapes.hpp"
#include "block_voronoi.hpp"

#include <utility>

namespace walkbake::check {
namespace {

/// A search over more cells than this would take gigabytes.
constexpr std::int64_t most_loose_cells = std::int64_t{1} << 24;

Point point_of(Cell cell) {
    return {cell.x, cell.y};
}

/// Whether all bits are set along one of the two ways from `a` to `b` that turn once.
bool joined_by_corner(const Bitmap& bits, Point a, Point b) {
    const auto is_clear = [&bits](Point from, Point to) {
        const Point step{(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
        while (from != to && bits.test(from))
            from = from + step;
        return bits.test(from);
    };
    return (is_clear(a, {b.x, a.y}) && is_clear({b.x, a.y}, b)) ||
           (is_clear(a, {a.x, b.y}) && is_clear({a.x, b.y}, b));
}

/// Whether set bits join `a` and `b` without straying more than `reach` from the box round both.
bool joined_nearby(const Bitmap& bits, Point a, Point b, int reach) {
    if (joined_by_corner(bits, a, b)) return true;
    // Most ways round are short, so small windows come first.
    for (int margin = std::min(2, reach);; margin = std::min(4 * margin, reach)) {
        const Rect view =
            intersection(hull(Rect::at(a, {1, 1}), Rect::at(b, {1, 1})).grown(margin), bits.rect());
        const Regions regions = label_regions(cropped(bits, view));
        if (regions.at(a - view.corner()) == regions.at(b - view.corner())) return true;
        if (margin == reach) return false;
    }
}

/// The walkable cells in which the body really can stand, and for which `counts(cell region, space region)`.
template <class Counts>
Bitmap cells_stood_in(const GridPair& pair, Counts counts) {
    Bitmap cells(pair.grid.walkable.size());
    const int size = pair.grid.cell_size;
    const Point stand = pair.grid.stand;
    for (int j = 0; j < cells.height() && j * size + stand.y < pair.space.regions.height(); ++j) {
        const auto row = pair.grid.regions.row(j);
        auto first = row.begin();
        for (const Regions::Run& free : pair.space.regions.row(j * size + stand.y)) {
            const int begin = ceil_div(free.begin - stand.x, size);
            const int end = ceil_div(free.end - stand.x, size);
            while (first != row.end() && first->end <= begin)
                ++first;
            for (auto run = first; run != row.end() && run->begin < end && begin < end; ++run)
                if (counts(run->region, free.region))
                    fill_run(cells.edit_row(j), std::max<int>(begin, run->begin),
                             std::min<int>(end, run->end));
        }
    }
    return cells;
}

}  // namespace

std::vector<GridDisagreement> closed_passages(const GridPair& pair) {
    const Grid& grid = pair.grid;
    const int size = grid.cell_size;
    const Bitmap homes = cells_stood_in(
        pair, [&](RegionId cells, RegionId free) { return pair.cells_matter[cells] && pair.in_play[free]; });
    const Bitmap played = bits_of(pair.space.regions, pair.space.free.size(), pair.in_play);
    std::vector<GridDisagreement> passages;
    for_each_bridge(played, {homes, size, grid.stand - Point{size / 2, size / 2}}, [&](const Bridge& bridge) {
        const bool is_only_way = grid.region(bridge.a) != grid.region(bridge.b);
        if (!is_only_way &&
            (pair.detour == 0 || joined_nearby(grid.walkable, point_of(bridge.a), point_of(bridge.b),
                                               bridge.steps + ceil_div(pair.detour, 2 * size))))
            return;
        // A home's block may reach over a thin wall, so the pixels have the last word.
        const Point a = grid.stand_in(bridge.a);
        const Point b = grid.stand_in(bridge.b);
        if (pair.space.joins(a, b) && joined_nearby(played, a, b, std::min(bridge.steps * size, 1 << 16)))
            passages.push_back({bridge.middle, a, b, bridge.steps, is_only_way});
    });
    return passages;
}

std::vector<GridDisagreement> false_passages(const GridPair& pair) {
    const Grid& grid = pair.grid;
    const Regions& regions = pair.space.regions;
    const Bitmap homes =
        cells_stood_in(pair, [&](RegionId, RegionId free) { return pair.space_matters[free]; });
    std::vector<GridDisagreement> passages;
    const auto consider = [&](Cell first, Cell second, Point middle, int steps) {
        const Point a = grid.stand_in(first);
        const Point b = grid.stand_in(second);
        if (!pair.in_play[regions.at(a)] && !pair.in_play[regions.at(b)]) return;
        const bool is_only_way = !pair.space.joins(a, b);
        const int reach = std::min(steps * grid.cell_size + pair.detour / 2, 1 << 16);
        if (is_only_way || (pair.detour > 0 && !joined_nearby(pair.space.free.open, a, b, reach)))
            passages.push_back({middle, a, b, steps, is_only_way});
    };
    if (count_set(grid.walkable) - count_set(homes) <= most_loose_cells)
        for_each_bridge(grid.walkable, {homes}, [&](const Bridge& bridge) {
            consider(bridge.a, bridge.b, grid.stand_in({bridge.middle.x, bridge.middle.y}), bridge.steps);
        });

    // Neighbouring cells may have a wall between them, unless they are pixels.
    for (int j = 0; j < homes.height() && grid.cell_size > 1; ++j) {
        for_each_run(homes.row(j), [&](int begin, int end) {
            for (int i = begin; i < end; ++i) {
                for (const Cell next : {Cell{i + 1, j}, Cell{i, j + 1}}) {
                    const Point a = grid.stand_in({i, j});
                    const Point b = grid.stand_in(next);
                    if (homes.test(next.x, next.y) && !joined_by_corner(pair.space.free.open, a, b))
                        consider({i, j}, next, {(a.x + b.x) / 2, (a.y + b.y) / 2}, 1);
                }
            }
        });
    }
    return passages;
}

}  // namespace walkbake::check
