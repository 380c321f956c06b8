#include <walkbake/draw/overlay.hpp>

#include <array>
#include <cmath>
#include <set>

namespace walkbake {
namespace {

constexpr std::size_t most_labels = 24;
constexpr Rgba link_colour{0, 215, 230, 255};

/// Picture pixels along the shorter side of a cell.
double side_in(const Picture& picture, const Tiling& tiling) {
    const Size cell = tiling.diamond.value_or(tiling.cell_size);
    return std::min(cell.w, cell.h) * picture.zoom();
}

void draw_costs(Picture& picture, const Grid& grid) {
    constexpr Rgba dear{255, 150, 0, 80};
    constexpr Rgba cheap{90, 255, 160, 70};
    const Rect all = hull(grid.rect_of({0, 0}), grid.rect_of({grid.columns() - 1, grid.rows() - 1}));
    picture.shade(all, [&](Point pixel) {
        const Cell cell = grid.cell_at(pixel);
        if (!grid.allows(cell) || grid.cost(cell) == 1) return Rgba{};
        return grid.cost(cell) > 1 ? dear : cheap;
    });
}

/// The sides between walkable cells that are shut one way or both.
void draw_sides(Picture& picture, const Grid& grid) {
    const Tiling& tiling = *grid.tiling;
    const Rect view = picture.map_view();
    const Cell first = tiling.cell_at(view.corner());
    const Cell last = tiling.cell_at({view.right(), view.bottom()});
    const Rect shown = intersection(grid.walkable.rect(),
                                    Rect{first.x, first.y, last.x - first.x, last.y - first.y}.grown(1));
    std::vector<Picture::Edge> fences;
    std::vector<std::pair<Picture::Edge, Sides>> one_ways;
    for (int y = shown.y; y < shown.bottom(); ++y) {
        for (int x = shown.x; x < shown.right(); ++x) {
            for (const Sides one : side::each) {
                const Cell next = tiling.beyond({x, y}, one);
                if (!grid.allows({x, y}) || !grid.allows(next) ||
                    (tiling.sides_of(next) & side::opposite(one)) != 0)
                    continue;
                const Picture::Edge edge = Picture::side_of(tiling.rect_of({x, y}), one);
                if ((tiling.sides_of({x, y}) & one) != 0) {
                    one_ways.emplace_back(edge, one);
                } else {
                    fences.push_back(edge);
                }
            }
        }
    }
    const double side = side_in(picture, tiling);
    const double width = std::clamp(side / 8, 1.0, 4.0);
    picture.stroke(fences, palette::ink.with_alpha(200), width + 2);
    picture.stroke(fences, palette::blocked, width);
    for (const auto& [edge, heading] : one_ways)
        picture.arrow(edge, heading, std::clamp(side * 0.7, 5.0, 48.0), palette::white);
}

}  // namespace

void draw_area(Picture& picture, const Level& level, const Patch& area, Rgba inside, Rgba edge) {
    const Tiling* tiling = level.tiling();
    const Rect first =
        tiling != nullptr ? tiling->rect_of({area.at.x, area.at.y}) : Rect::at(area.at, {1, 1});
    if (inside.a != 0) picture.tint(area.mask.solid, first.corner(), inside, first.size());
    if (edge.a != 0) picture.trace_edges(area.mask.solid, first.corner(), edge, first.size());
}

void draw_tiles(Picture& picture, const Grid& grid) {
    const Tiling& tiling = *grid.tiling;
    if (!grid.costs.empty()) draw_costs(picture, grid);
    Bitmap blocked = grid.walkable;
    invert(blocked);
    picture.tint(blocked, tiling.offset, palette::dusk.with_alpha(130), tiling.cell_size);
    if (side_in(picture, tiling) >= least_outlined_cell)
        picture.trace_edges(blocked, tiling.offset, palette::blocked, tiling.cell_size);
    draw_sides(picture, grid);
}

void draw_gates(Picture& picture, const Level& level) {
    for (const Gate& gate : level.gates())
        draw_area(picture, level, gate.area, palette::goal.with_alpha(50), palette::goal);
}

void draw_links(Picture& picture, const Level& level) {
    std::vector<Link> links = level.map().links();
    std::erase_if(links, [](const Link& link) { return link.anywhere; });
    for (const Link& link : links) {
        draw_area(picture, level, link.area, link_colour.with_alpha(110), link_colour);
        if (!link.to || link.to_map != level.scene().name) continue;
        picture.line(std::array{link.at, *link.to}, link_colour.with_alpha(170), 1.5);
        picture.ring(*link.to, 5, link_colour);
    }
    // A door is often several links side by side, and one label does for them all.
    constexpr double door_width = 120;  // Picture pixels.
    std::vector<const Link*> labelled;
    for (const Link& link : links) {
        const auto is_same_door = [&](const Link* other) {
            const Point apart = link.at - other->at;
            return other->to_map == link.to_map && std::hypot(apart.x, apart.y) * picture.zoom() < door_width;
        };
        if (link.to_map == level.scene().name || !picture.shows(link.at)) continue;
        if (std::none_of(labelled.begin(), labelled.end(), is_same_door)) labelled.push_back(&link);
        if (labelled.size() > most_labels) return;
    }
    for (const Link* link : labelled)
        picture.label(link->at, link->to_map, link_colour);
}

void draw_points(Picture& picture, const Level& level) {
    // The object that a link was made from is a point too, and is drawn already.
    std::set<std::pair<int, int>> links;
    for (const Link& link : level.map().links())
        if (!link.anywhere) links.emplace(link.at.x, link.at.y);
    std::vector<NamedPoint> points = level.map().points();
    std::erase_if(points, [&](const NamedPoint& point) {
        return !picture.shows(point.at) || links.contains({point.at.x, point.at.y});
    });
    for (const NamedPoint& point : points) {
        picture.marker(point.at, palette::start, 4);
        if (points.size() <= most_labels) picture.label(point.at, point.name, palette::start);
    }
}

void draw_tile_rules(Picture& picture, const Level& level) {
    if (level.tiling() == nullptr) return;
    draw_tiles(picture, level.grid(level.default_body()));
    draw_gates(picture, level);
    draw_links(picture, level);
}

void draw_way(Picture& picture, std::span<const Point> points, std::span<const std::size_t> jumps,
              Rgba colour, double width) {
    std::size_t first = 0;
    for (std::size_t i = 0; i <= jumps.size(); ++i) {
        const std::size_t end = i < jumps.size() ? jumps[i] : points.size();
        const auto stretch = points.subspan(first, end - first);
        picture.line(stretch, palette::ink.with_alpha(190), width + 2.5);
        picture.line(stretch, colour, width);
        first = end;
    }
}

std::vector<std::size_t> jumps_in(const Picture& picture, std::span<const Point> points) {
    std::vector<std::size_t> jumps;
    const std::optional<Tiling>& tiling = picture.tiling();
    for (std::size_t i = 1; tiling && i < points.size(); ++i) {
        const Cell from = tiling->cell_at(points[i - 1]);
        const Cell to = tiling->cell_at(points[i]);
        if ((tiling->wraps_x && std::abs(to.x - from.x) == tiling->cells.w - 1) ||
            (tiling->wraps_y && std::abs(to.y - from.y) == tiling->cells.h - 1))
            jumps.push_back(i);
    }
    return jumps;
}

}  // namespace walkbake
