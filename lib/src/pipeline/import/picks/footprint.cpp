#include "footprint.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// The size of a painted map is not known until its images are read.
constexpr Size largest_map{limits::map_side, limits::map_side};

Layer layer_of_patch(Patch patch, int scale, const Place& place) {
    return {.source = std::make_shared<const Mask>(std::move(patch.mask)),
            .offset = patch.at,
            .scale = scale,
            .place = place};
}

}  // namespace

Patch cells_under(const Figure& figure, Rect unit, Rect clip) {
    Figure in_cells = figure;
    in_cells.place = Affine::divide(Affine::shift(-unit.x, -unit.y) * figure.place, unit.size());
    const bool is_line = figure.kind == Figure::Kind::polyline;
    Patch cells = is_line ? rasterize(in_cells, clip) : centres_in(in_cells, clip);
    if (any_set(cells.mask.solid, cells.mask.solid.rect())) return cells;

    // Found in pixels, since a third of a cell is not exact.
    const Point pixel = anchor_of(figure) - unit.corner();
    const Point centre{floor_div(pixel.x, unit.w), floor_div(pixel.y, unit.h)};
    if (!clip.contains(centre)) return {};
    return BitArea::of(Bit::at(centre)).patch();
}

Rect pixels_of(Rect cells, Rect unit, const Place& place) {
    const auto times = [&](std::int64_t count, int side) {
        if (std::abs(count * side) > limits::coordinate) {
            throw Error(place, fmt::format("{} cells are more than {} pixels", count, limits::coordinate),
                        R"(check the number, and "units")");
        }
        return static_cast<int>(count * side);
    };
    return {unit.x + times(cells.x, unit.w), unit.y + times(cells.y, unit.h), times(cells.w, unit.w),
            times(cells.h, unit.h)};
}

Area area_of_cells(const Patch& cells, Rect unit, const Place& place) {
    const Rect used = bounds(cells.mask.solid).value_or(Rect{});
    const Rect whole = pixels_of(used.moved(cells.at), unit, place);
    if (count_set(cells.mask.solid) == used.size().area()) return whole;
    const Bitmap bits = cropped(cells.mask.solid, used);
    if (unit.w == unit.h) return layer_of_patch({Mask{bits}, whole.corner()}, unit.w, place);

    require_map_size(whole.w, whole.h, place);
    Bitmap pixels(whole.size());
    for (int y = 0; y < bits.height(); ++y) {
        for_each_run(bits.row(y), [&](int begin, int end) {
            fill(pixels, {begin * unit.w, y * unit.h, (end - begin) * unit.w, unit.h});
        });
    }
    return layer_of_patch({Mask{std::move(pixels)}, whole.corner()}, 1, place);
}

Point written_point(Point point, PointUnits units, const Scene& scene, const Place& place) {
    const Rect pixels = written_rect(Rect::at(point, {1, 1}), units, scene, place);
    return pixels.corner() + Point{pixels.w / 2, pixels.h / 2};
}

Rect written_rect(Rect rect, PointUnits units, const Scene& scene, const Place& place) {
    if (units != PointUnits::cells) return rect;
    if (scene.unit_cell) return pixels_of(rect, *scene.unit_cell, place);
    throw Error(place, fmt::format("this counts in cells, but {} has no tiles and no cell size", scene.file),
                R"(add "cell", or write it in pixels)");
}

std::optional<Area> footprint_of(const Figure& figure, const Scene& scene, const Place& place) {
    const Rect map = Rect::at({}, scene.size.value_or(largest_map));
    if (scene.movement == Movement::tiles && scene.unit_cell) {
        const Rect unit = *scene.unit_cell;
        const Size count =
            scene.tiles ? scene.tiles->tiling.cells : Size{ceil_div(map.w, unit.w), ceil_div(map.h, unit.h)};
        const Patch cells = cells_under(figure, unit, Rect::at({}, count));
        return cells.rect().empty() ? std::nullopt : std::optional(area_of_cells(cells, unit, place));
    }
    if (const auto box = whole_box(figure)) {
        const Rect inside = intersection(*box, map);
        return inside.empty() ? std::nullopt : std::optional<Area>(inside);
    }
    Patch patch = rasterize(figure, map);
    if (!bounds(patch.mask.solid)) return std::nullopt;
    return layer_of_patch(std::move(patch), 1, place);
}

}  // namespace walkbake
