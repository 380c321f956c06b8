#include <walkbake/core/limits.hpp>
#include <walkbake/grid/bake.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/space/free_space.hpp>

#include <cmath>

namespace walkbake {
namespace {

constexpr Failure bad_cell_size{Status::invalid_argument, "a cell is from 1 to 65535 pixels a side"};

Size cells_over(Size map, int cell) {
    return {ceil_div(map.w, cell), ceil_div(map.h, cell)};
}

int centre_of(int index, int cell, int extent) {
    return std::min(index * cell + cell / 2, extent - 1);
}

/// Sets each bit of `row` below `columns` to `walkable(column)`.
template <class Walkable>
void pack_row(std::span<Word> row, int columns, Walkable walkable) {
    for (int first = 0; first < columns; first += word_bits) {
        Word word = 0;
        for (int bit = std::min(word_bits, columns - first) - 1; bit >= 0; --bit)
            word = word << 1 | Word{walkable(first + bit)};
        row[first / word_bits] = word;
    }
}

/// The cells for which `probe`, placed relative to the cell's top-left pixel, holds no solid pixel.
/// Reads each row of the mask `probe.h / cell` times.
Bitmap clear_cells(const Mask& mask, int cell, Rect probe, bool outside_is_solid) {
    const Size map = mask.size();
    Bitmap walkable(cells_over(map, cell));
    std::vector<Word> band(mask.solid.stride());
    for (int j = 0; j < walkable.height(); ++j) {
        const int top = j * cell + probe.y;
        if (outside_is_solid && (top < 0 || top + probe.h > map.h)) continue;
        std::fill(band.begin(), band.end(), 0);
        for (int y = top; y < std::min(top + probe.h, map.h); ++y) {
            const auto row = mask.solid.row(y);
            for (std::size_t i = 0; i < row.size(); ++i)
                band[i] |= row[i];
        }
        pack_row(walkable.edit_row(j), walkable.width(), [&](int i) {
            const int left = i * cell + probe.x;
            if (outside_is_solid && (left < 0 || left + probe.w > map.w)) return false;
            Word solid = 0;
            for (int x = 0; x < probe.w; x += word_bits)
                solid |= window(band, left + x) & low_bits(probe.w - x);
            return solid == 0;
        });
    }
    return walkable;
}

Bitmap fitting_cells(const Mask& mask, const Body& body, int cell, Point stand, Align align) {
    if (cell == 1 && align == Align::center) return free_space(mask, body).open;
    const Rect probe = hull({0, 0, cell, cell}, body.box_at(stand));
    if (cell > 1 && std::max(probe.w, probe.h) <= 8 * cell) return clear_cells(mask, cell, probe, true);

    // Where neighbouring probes overlap this much, it is cheaper to erode the mask once.
    Bitmap corners = box_corners(mask, probe.size());
    if (cell == 1) return corners;
    Bitmap walkable(cells_over(mask.size(), cell));
    for (int j = 0; j < walkable.height(); ++j)
        pack_row(walkable.edit_row(j), walkable.width(),
                 [&](int i) { return corners.test(i * cell + probe.x, j * cell + probe.y); });
    return walkable;
}

Bitmap cells_with_clear_centre(const Mask& mask, int cell) {
    const Size map = mask.size();
    Bitmap walkable(cells_over(map, cell));
    for (int j = 0; j < walkable.height(); ++j)
        pack_row(walkable.edit_row(j), walkable.width(), [&](int i) {
            return !mask.solid.test(centre_of(i, cell, map.w), centre_of(j, cell, map.h));
        });
    return walkable;
}

Bitmap cells_covered_at_most(const Mask& mask, int cell, double percent) {
    // In whole numbers, so that 12.5% of 64 pixels is exactly 8.
    constexpr std::int64_t whole = 100'000'000;
    const std::int64_t share = std::llround(percent * 1e6);
    Bitmap walkable(cells_over(mask.size(), cell));
    for (int j = 0; j < walkable.height(); ++j) {
        pack_row(walkable.edit_row(j), walkable.width(), [&](int i) {
            const Rect rect = intersection({i * cell, j * cell, cell, cell}, mask.solid.rect());
            std::int64_t solid = 0;
            for (int y = rect.y; y < rect.bottom(); ++y)
                solid += count_run(mask.solid.row(y), rect.x, rect.right());
            return solid * whole <= share * rect.size().area();
        });
    }
    return walkable;
}

/// A body that is anchored outside its shape can be inside the map while its position is not.
void drop_cells_that_stand_outside(Bitmap& walkable, Size map, int cell, Point stand) {
    const Point first{ceil_div(-stand.x, cell), ceil_div(-stand.y, cell)};
    const Point end{ceil_div(map.w - stand.x, cell), ceil_div(map.h - stand.y, cell)};
    const Size all = walkable.size();
    for (const Rect beyond : {Rect{0, 0, first.x, all.h}, Rect{0, 0, all.w, first.y},
                              Rect{end.x, 0, all.w - end.x, all.h}, Rect{0, end.y, all.w, all.h - end.y}})
        fill(walkable, beyond, false);
}

}  // namespace

Point stand_of(const Body& body, const GridOptions& options) {
    const int half = options.cell_size / 2;
    return options.align == Align::center ? Point{half, half} : body.anchor();
}

Bitmap walkable_cells(const Mask& mask, const Body& body, const GridOptions& options) {
    const int cell = options.cell_size;
    if (options.rule.kind == CellRule::Kind::fit) {
        const Point stand = stand_of(body, options);
        Bitmap walkable = fitting_cells(mask, body, cell, stand, options.align);
        if (!Rect::at({}, body.size()).contains(body.anchor()))
            drop_cells_that_stand_outside(walkable, mask.size(), cell, stand);
        return walkable;
    }
    if (cell == 1 && (options.rule.kind != CellRule::Kind::coverage || options.rule.percent < 100))
        return box_corners(mask, {1, 1});
    switch (options.rule.kind) {
    case CellRule::Kind::center: return cells_with_clear_centre(mask, cell);
    case CellRule::Kind::coverage: return cells_covered_at_most(mask, cell, options.rule.percent);
    default: return clear_cells(mask, cell, {0, 0, cell, cell}, false);
    }
}

std::optional<Failure> check_map_size(Size size) {
    if (limits::allows_map(size.w, size.h)) return std::nullopt;
    return Failure{Status::too_large, "a map is from 1 to 65535 pixels a side, and at most 2^30 pixels"};
}

std::optional<Failure> check_options(const GridOptions& options) {
    if (options.cell_size < 1 || options.cell_size > limits::map_side) return bad_cell_size;
    if (!(options.rule.percent >= 0 && options.rule.percent <= 100))
        return Failure{Status::invalid_argument, "coverage is from 0 to 100 percent"};
    return std::nullopt;
}

std::optional<Failure> check_layers(std::span<const CostLayer> layers) {
    if (layers.size() > limits::cost_layers)
        return Failure{Status::too_large, "a map has at most 255 cost layers"};
    for (const CostLayer& layer : layers)
        if (!(layer.cost >= limits::min_cost && layer.cost <= limits::max_cost))
            return Failure{Status::invalid_argument, "a cost is from 0.01 to 10000"};
    return std::nullopt;
}

Result<Grid> bake_grid(const Mask& mask, const Body& body, const GridOptions& options) {
    if (const auto failure = check_options(options)) return *failure;
    if (const auto failure = check_map_size(mask.size())) return *failure;
    Grid grid = grid_of(walkable_cells(mask, body, options));
    grid.cell_size = options.cell_size;
    grid.rule = options.rule;
    grid.align = options.align;
    grid.stand = stand_of(body, options);
    return grid;
}

Result<Costs> bake_costs(std::span<const CostLayer> layers, Size size, int cell_size) {
    if (cell_size < 1 || cell_size > limits::map_side) return bad_cell_size;
    if (const auto failure = check_layers(layers)) return *failure;
    if (layers.empty()) return Costs{};

    std::vector<double> values{1};
    for (const CostLayer& layer : layers)
        values.push_back(layer.cost);
    // Past plain ground the values rise, so the dearest layer has the greatest index.
    std::sort(values.begin() + 1, values.end());
    values.erase(std::unique(values.begin() + 1, values.end()), values.end());

    const Size cells = cells_over(size, cell_size);
    std::vector<std::uint8_t> indices(static_cast<std::size_t>(cells.area()));
    for (const CostLayer& layer : layers) {
        const auto index = static_cast<std::uint8_t>(std::find(values.begin() + 1, values.end(), layer.cost) -
                                                     values.begin());
        const Rect area = intersection(layer.area.rect(), Rect::at({}, size));
        for (int j = area.y / cell_size; j < ceil_div(area.bottom(), cell_size); ++j) {
            for (int i = area.x / cell_size; i < ceil_div(area.right(), cell_size); ++i) {
                const Point centre{centre_of(i, cell_size, size.w), centre_of(j, cell_size, size.h)};
                std::uint8_t& here = indices[static_cast<std::size_t>(j) * cells.w + i];
                if (layer.area.mask.solid.test(centre - layer.area.at)) here = std::max(here, index);
            }
        }
    }
    return Costs{Array(std::move(indices)), Array(std::move(values))};
}

}  // namespace walkbake
