#include <walkbake/draw/overlay.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/scene/scene.hpp>

#include <array>
#include <cmath>
#include <set>

namespace walkbake {
namespace {

constexpr std::size_t most_labels = 24;
constexpr Rgba link_colour{0, 215, 230, 255};

/// Picture pixels along the shorter side of a tile.
double tile_side(const Picture& picture) {
    return std::min(picture.bit_size().w, picture.bit_size().h) * picture.zoom();
}

void draw_costs(Picture& picture, const Grid& grid) {
    constexpr Rgba dear{255, 150, 0, 80};
    constexpr Rgba cheap{90, 255, 160, 70};
    picture.shade(picture.lattice().pixels_in(grid.walkable.rect()), [&](Point pixel) {
        const Cell cell = grid.cell_at(pixel);
        if (!grid.allows(cell) || grid.cost(cell) == 1) return Rgba{};
        return grid.cost(cell) > 1 ? dear : cheap;
    });
}

/// The sides between walkable cells that are shut one way or both.
void draw_sides(Picture& picture, const Grid& grid) {
    const Tiling& tiling = *grid.tiling;
    const Rect view = picture.map_view();
    const Bit first = picture.lattice().bit_at(view.corner());
    const Bit last = picture.lattice().bit_at({view.right(), view.bottom()});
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
                const Picture::Edge edge = Picture::side_of(picture.lattice().pixels_of({x, y}), one);
                if ((tiling.sides_of({x, y}) & one) != 0) {
                    one_ways.emplace_back(edge, one);
                } else {
                    fences.push_back(edge);
                }
            }
        }
    }
    const double side = tile_side(picture);
    const double width = std::clamp(side / 8, 1.0, 4.0);
    picture.stroke(fences, palette::ink.with_alpha(200), width + 2);
    picture.stroke(fences, palette::blocked, width);
    for (const auto& [edge, heading] : one_ways)
        picture.arrow(edge, heading, std::clamp(side * 0.7, 5.0, 48.0), palette::white);
}

}  // namespace

void draw_area(Picture& picture, const Lattice& lattice, const Patch& area, Rgba inside, Rgba edge) {
    const Rect first = lattice.pixels_of(Bit::at(area.at));
    if (inside.a != 0) picture.tint(area.mask.solid, first.corner(), inside, first.size());
    if (edge.a != 0) picture.trace_edges(area.mask.solid, first.corner(), edge, first.size());
}

void draw_gates(Picture& picture, const Level& level) {
    for (const Gate& gate : level.gates())
        draw_area(picture, level.lattice(), gate.area, palette::goal.with_alpha(50), palette::goal);
}

void draw_links(Picture& picture, const Level& level) {
    std::vector<Link> links = level.map().links();
    std::erase_if(links, [](const Link& link) { return link.anywhere; });
    for (const Link& link : links) {
        draw_area(picture, level.lattice(), link.area, link_colour.with_alpha(110), link_colour);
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

void draw_obstacles(Picture& picture, const Level& level) {
    if (!level.lattice().has_tiles()) return picture.hatch(level.walls(), {});
    const Grid& grid = level.grid(level.default_body());
    if (!grid.costs.empty()) draw_costs(picture, grid);
    const Rect first = level.lattice().pixels_of({});
    picture.hatch(level.walls(), first.corner(), first.size());
    draw_sides(picture, grid);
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
    const Lattice& lattice = picture.lattice();
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Point step = lattice.bit_at(points[i]).index() - lattice.bit_at(points[i - 1]).index();
        if ((lattice.wraps_x() && std::abs(step.x) == lattice.bits().w - 1) ||
            (lattice.wraps_y() && std::abs(step.y) == lattice.bits().h - 1))
            jumps.push_back(i);
    }
    return jumps;
}

}  // namespace walkbake
