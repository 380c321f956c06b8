#pragma once

#include "random.hpp"

#include <walkbake/grid/bake.hpp>

/// The bake as its manual page words it, a pixel at a time.
namespace walkbake::test {

inline bool is_walkable(const Mask& mask, const Body& body, const GridOptions& options, Cell cell) {
    const int n = options.cell_size;
    const Size map = mask.size();
    const Size size = body.size();
    const Point corner{cell.x * n, cell.y * n};
    const Point stand =
        corner + (options.align == Align::center ? Point{n / 2, n / 2} : Point{size.w / 2, size.h / 2});
    const CellRule::Kind kind = options.rule.kind;
    if (kind == CellRule::Kind::center)
        return !mask.solid.test(std::min(corner.x + n / 2, map.w - 1), std::min(corner.y + n / 2, map.h - 1));
    if (kind == CellRule::Kind::fit && n == 1 && options.align == Align::center)
        return can_stand(mask, body, stand);

    Rect rect = Rect::at(corner, {n, n});
    if (kind == CellRule::Kind::fit)
        rect = hull(rect, {stand.x - size.w / 2, stand.y - size.h / 2, size.w, size.h});
    int inside = 0;
    int solid = 0;
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            inside += mask.solid.rect().contains({x, y}) ? 1 : 0;
            solid += mask.solid.test(x, y) ? 1 : 0;
        }
    }
    if (kind == CellRule::Kind::fit && inside < rect.w * rect.h) return false;
    return solid * 100 <= options.rule.percent * inside;
}

inline Bitmap walkable_twin(const Mask& mask, const Body& body, const GridOptions& options) {
    const int n = options.cell_size;
    Bitmap cells({(mask.size().w + n - 1) / n, (mask.size().h + n - 1) / n});
    for (int y = 0; y < cells.height(); ++y)
        for (int x = 0; x < cells.width(); ++x)
            cells.set(x, y, is_walkable(mask, body, options, {x, y}));
    return cells;
}

}  // namespace walkbake::test
