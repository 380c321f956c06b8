// What a picture does for cells that are not upright squares: it finds the cell under each of its own pixels.

#include <walkbake/draw/picture.hpp>

#include <array>
#include <cmath>

namespace walkbake {

Picture::Picture(const Lattice& lattice, Rect view, int wanted_side, int max_side, Rgba background)
    : lattice_(lattice), view_(screen_box(view)) {
    start(background, wanted_side, max_side);
}

Vec Picture::on_screen(Vec place) const {
    const std::optional<Size> diamond = lattice_.diamond();
    if (!diamond) return place;
    const Rect first = lattice_.pixels_of({});
    const double column = (place.x - first.x) / first.w;
    const double row = (place.y - first.y) / first.h;
    return {(lattice_.bits().h + column - row) * diamond->w / 2, (column + row) * diamond->h / 2};
}

Vec Picture::in_map(Vec place) const {
    const std::optional<Size> diamond = lattice_.diamond();
    if (!diamond) return place;
    const Rect first = lattice_.pixels_of({});
    const double across = place.x / diamond->w - lattice_.bits().h / 2.0;
    const double down = place.y / diamond->h;
    return {(down + across) * first.w + first.x, (down - across) * first.h + first.y};
}

Vec Picture::in_picture(Vec place) const {
    const Vec screen = on_screen(place);
    return {(screen.x - view_.x) * zoom(), (screen.y - view_.y) * zoom()};
}

Rect Picture::screen_box(Rect rect) const {
    if (!is_isometric()) return rect;
    const auto corner = [&](int x, int y) { return on_screen({1.0 * x, 1.0 * y}); };
    const auto whole = [](double value) {
        return static_cast<int>(std::clamp(value, -1.0 * (1 << 29), 1.0 * (1 << 29)));
    };
    const int left = whole(std::floor(corner(rect.x, rect.bottom()).x));
    const int top = whole(std::floor(corner(rect.x, rect.y).y));
    return {left, top, whole(std::ceil(corner(rect.right(), rect.y).x)) - left,
            whole(std::ceil(corner(rect.right(), rect.bottom()).y)) - top};
}

bool Picture::shows(Point point) const {
    return !intersection(view_, screen_box(Rect::at(point, {1, 1}))).empty();
}

Rect Picture::map_view() const {
    if (!is_isometric()) return view_;
    Rect box;
    for (const int y : {view_.y, view_.bottom()}) {
        for (const int x : {view_.x, view_.right()}) {
            const Vec corner = in_map({1.0 * x, 1.0 * y});
            box = hull(box, Rect{static_cast<int>(corner.x), static_cast<int>(corner.y), 1, 1}.grown(1));
        }
    }
    return box;
}

void Picture::shade(Rect area, const std::function<Rgba(Point)>& colour_at) {
    strip_.next.reset();
    const Rect pixels = intersection(pixels_of(screen_box(area)), Rect::at({}, image_.size));
    const double step = 1 / zoom();
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        const std::span<Rgba> row = image_.edit_row(y);
        for (int x = pixels.x; x < pixels.right(); ++x) {
            const Vec place = in_map({view_.x + (x + 0.5) * step, view_.y + (y + 0.5) * step});
            const Point pixel{static_cast<int>(std::floor(place.x)), static_cast<int>(std::floor(place.y))};
            if (!area.contains(pixel)) continue;
            if (const Rgba colour = colour_at(pixel); colour.a != 0) row[x] = over(colour, row[x]);
        }
    }
}

void Picture::tint(const Bitmap& bits, Point at, Rgba colour, Size scale) {
    if (scale.w == scale.h && !is_isometric()) return tint_squares(bits, at, colour, scale.w);
    shade(Rect::at(at, {bits.width() * scale.w, bits.height() * scale.h}), [&](Point pixel) {
        return bits.test((pixel.x - at.x) / scale.w, (pixel.y - at.y) / scale.h) ? colour : Rgba{};
    });
}

void Picture::trace_edges(const Bitmap& bits, Point at, Rgba colour, Size scale) {
    if (scale.w == scale.h && !is_isometric()) return trace_squares(bits, at, colour, scale.w);
    const Rect shown = map_view().moved(Point{} - at);
    const Rect part = intersection(bits.rect(), Rect{floor_div(shown.x, scale.w), floor_div(shown.y, scale.h),
                                                     shown.w / scale.w, shown.h / scale.h}
                                                    .grown(2));
    std::vector<Edge> edges;
    for (int y = part.y; y < part.bottom(); ++y)
        for (int x = part.x; x < part.right(); ++x)
            for (const Sides one : side::each)
                if (bits.test(x, y) && !bits.test(Point{x, y} + side::step(one)))
                    edges.push_back(side_of(Rect::at(at + Point{x * scale.w, y * scale.h}, scale), one));
    stroke(edges, colour, 1.2);
}

Picture::Edge Picture::side_of(Rect rect, Sides one) {
    const Point from{one == side::right ? rect.right() : rect.x, one == side::down ? rect.bottom() : rect.y};
    const bool is_level = one == side::up || one == side::down;
    return {from, from + (is_level ? Point{rect.w, 0} : Point{0, rect.h})};
}

void Picture::stroke(std::span<const Edge> edges, Rgba colour, double width) {
    for (const auto& [from, to] : edges)
        cover_segment(in_picture({1.0 * from.x, 1.0 * from.y}), in_picture({1.0 * to.x, 1.0 * to.y}),
                      width / 2);
    paint_cover(colour);
}

void Picture::arrow(Edge across, Sides heading, double length, Rgba colour) {
    const Vec middle{(across.from.x + across.to.x) / 2.0, (across.from.y + across.to.y) / 2.0};
    const Vec centre = in_picture(middle);
    const Vec ahead = in_picture({middle.x + side::step(heading).x, middle.y + side::step(heading).y});
    const double scale = length / 2 / std::hypot(ahead.x - centre.x, ahead.y - centre.y);
    const Vec half{(ahead.x - centre.x) * scale, (ahead.y - centre.y) * scale};
    const Vec tip{centre.x + half.x, centre.y + half.y};
    constexpr double spread = 0.75;  // Of each barb from the shaft, in half lengths.
    const std::array ends{Vec{centre.x - half.x, centre.y - half.y},
                          Vec{centre.x - spread * half.y, centre.y + spread * half.x},
                          Vec{centre.x + spread * half.y, centre.y - spread * half.x}};
    const double radius = std::clamp(length / 14, 0.6, 2.5);
    for (const bool is_rim : {true, false}) {
        for (const Vec end : ends)
            cover_segment(end, tip, is_rim ? radius + 1 : radius);
        paint_cover(is_rim ? palette::ink.with_alpha(200) : colour);
    }
}

}  // namespace walkbake
