#include "footprint.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake {
namespace {

/// The size of a painted map is not known until its images are read.
constexpr Size largest_map{limits::map_side, limits::map_side};

Layer layer_of_patch(Patch patch, int scale, const Place& place) {
    return {.source = std::make_shared<const Mask>(std::move(patch.mask)),
            .offset = patch.at,
            .scale = static_cast<double>(scale),
            .place = place};
}

/// Pixels. A figure's edge is not part of it, so lines keep this far inside.
constexpr double hair = 1.0 / 1024;

Figure line_through(std::vector<Vec> points) {
    return {Figure::Kind::polyline, {}, std::move(points)};
}

Figure without_ends(const MiddleLine& line) {
    const double share = hair / line.length;
    const Vec step{(line.to.x - line.from.x) * share, (line.to.y - line.from.y) * share};
    return line_through(
        {{line.from.x + step.x, line.from.y + step.y}, {line.to.x - step.x, line.to.y - step.y}});
}

/// The line that runs round a polygon, just inside it.
Figure rim_of(const Figure& polygon) {
    const std::vector<Vec> outline = outline_of(polygon);
    const auto after = [&](std::size_t i) { return outline[(i + 1) % outline.size()]; };
    double twice_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        twice_area += outline[i].x * after(i).y - outline[i].y * after(i).x;
    const double inwards = twice_area < 0 ? -1 : 1;
    std::vector<Vec> rim;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec edge{after(i).x - outline[i].x, after(i).y - outline[i].y};
        const double share = hair / std::max(std::hypot(edge.x, edge.y), hair);
        const Vec along{edge.x * share, edge.y * share};
        const Vec across{-along.y * inwards, along.x * inwards};
        rim.push_back({outline[i].x + along.x + across.x, outline[i].y + along.y + across.y});
        rim.push_back({after(i).x - along.x + across.x, after(i).y - along.y + across.y});
    }
    rim.push_back(rim.front());
    return line_through(std::move(rim));
}

Patch united(const Patch& a, const Patch& b) {
    const Rect area = hull(a.rect(), b.rect());
    Patch both{Mask{Bitmap(area.size())}, area.corner()};
    blend(both.mask.solid, a.mask.solid, a.at - both.at, Blend::unite);
    blend(both.mask.solid, b.mask.solid, b.at - both.at, Blend::unite);
    return both;
}

template <class Draw>
Patch all_drawn(std::span<const Figure> figures, Draw draw) {
    if (figures.size() < 2) return figures.empty() ? Patch{} : draw(figures.front());
    const Patch first = all_drawn(figures.first(figures.size() / 2), draw);
    const Patch second = all_drawn(figures.subspan(figures.size() / 2), draw);
    if (first.rect().empty() || second.rect().empty()) return first.rect().empty() ? second : first;
    return united(first, second);
}

/// Some may lie outside `clip`.
Patch cells_near(const Figure& figure, Rect unit, Rect clip) {
    const auto in_cells = [unit](Figure shape) {
        shape.place = Affine::divide(Affine::shift(-unit.x, -unit.y) * shape.place, unit.size());
        return shape;
    };
    if (figure.kind == Figure::Kind::polyline && figure.points.size() > 1)
        return rasterize(in_cells(figure), clip);

    // A centre just outside counts too, so that an object covers the same cells wherever the map ends.
    Patch held = centres_in(in_cells(figure), clip.grown(1));
    const MiddleLine middle = middle_line_of(figure);
    const bool is_thin = middle.breadth < std::max(unit.w, unit.h);
    const bool is_long = middle.length > middle.breadth + 2 * hair;
    if (any_set(held.mask.solid, held.mask.solid.rect())) {
        // A thin wall at a slant holds a centre only here and there.
        const bool slants =
            std::min(std::abs(middle.to.x - middle.from.x), std::abs(middle.to.y - middle.from.y)) > 1;
        const bool has_gaps = slants && is_thin && middle.length > 2 * middle.breadth;
        return has_gaps ? united(held, rasterize(in_cells(without_ends(middle)), clip)) : held;
    }
    // A bent strip has its middle line beside it.
    if (figure.kind == Figure::Kind::polygon && !is_thin) return rasterize(in_cells(rim_of(figure)), clip);
    if (is_long) return rasterize(in_cells(without_ends(middle)), clip);

    // Found in pixels, since a third of a cell is not exact.
    const Point pixel = anchor_of(figure) - unit.corner();
    return BitArea::of(Bit{floor_div(pixel.x, unit.w), floor_div(pixel.y, unit.h)}).patch();
}

}  // namespace

Patch cells_under(const Figure& figure, Rect unit, Rect clip) {
    const Patch found = cells_near(figure, unit, clip);
    const Rect inside = intersection(found.rect(), clip);
    if (inside.empty()) return {};
    Patch cells{Mask{cropped(found.mask.solid, inside.moved(Point{} - found.at))}, inside.corner()};
    return any_set(cells.mask.solid, cells.mask.solid.rect()) ? cells : Patch{};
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

std::optional<Area> footprint_of(std::span<const Figure> figures, const Scene& scene, const Place& place) {
    const Rect map = Rect::at({}, scene.size.value_or(largest_map));
    if (scene.movement == Movement::tiles && scene.unit_cell) {
        const Rect unit = *scene.unit_cell;
        const Size count =
            scene.tiles ? scene.tiles->tiling.cells : Size{ceil_div(map.w, unit.w), ceil_div(map.h, unit.h)};
        const Patch cells = all_drawn(
            figures, [&](const Figure& figure) { return cells_under(figure, unit, Rect::at({}, count)); });
        return cells.rect().empty() ? std::nullopt : std::optional(area_of_cells(cells, unit, place));
    }
    if (const auto box = figures.size() == 1 ? whole_box(figures.front()) : std::nullopt) {
        const Rect inside = intersection(*box, map);
        return inside.empty() ? std::nullopt : std::optional<Area>(inside);
    }
    Patch patch = all_drawn(figures, [&](const Figure& figure) { return rasterize(figure, map); });
    if (!bounds(patch.mask.solid)) return std::nullopt;
    return layer_of_patch(std::move(patch), 1, place);
}

}  // namespace walkbake
