// The things whose size is in picture pixels. A smooth edge covers a pixel by its distance from the centre.

#include "font.hpp"

#include <walkbake/draw/picture.hpp>

#include <cmath>

namespace walkbake {
namespace {

/// `value` times `share`, which is first cut to the range from 0 to 1.
std::uint8_t part_of(int value, double share) {
    return static_cast<std::uint8_t>((static_cast<int>(2 * value * std::clamp(share, 0.0, 1.0)) + 1) / 2);
}

/// The half-open range of the pixels below `count` that the stretch from `low` to `high` touches.
std::pair<int, int> pixels_between(double low, double high, int count) {
    const auto cut = [count](double value) { return static_cast<int>(std::clamp(value, 0.0, 1.0 * count)); };
    return {cut(low), cut(high + 1)};
}

/// Whether `b` lies on the way from `a` to `c`.
bool is_on_the_way(Point a, Point b, Point c) {
    const Point in = b - a;
    const Point out = c - b;
    return std::int64_t{in.x} * out.y == std::int64_t{in.y} * out.x &&
           std::int64_t{in.x} * out.x + std::int64_t{in.y} * out.y >= 0;
}

}  // namespace

Vec Picture::centre_of(Point point) const {
    return in_picture({point.x + 0.5, point.y + 0.5});
}

void Picture::cover_segment(Vec from, Vec to, double radius) {
    cover_.resize(image_.pixels.size());
    const double reach = radius + 0.5;
    const Vec along{to.x - from.x, to.y - from.y};
    const double squared_length = along.x * along.x + along.y * along.y;
    const double per_length = squared_length > 0 ? 1 / squared_length : 0;
    const auto [top, bottom] =
        pixels_between(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, image_.size.h);
    for (int y = top; y < bottom; ++y) {
        const double dy = y + 0.5 - from.y;
        // Only the stretch of the segment that is within reach of this row matters.
        const double first = along.y == 0 ? 0 : along.x * std::clamp((dy - reach) / along.y, 0.0, 1.0);
        const double last = along.y == 0 ? along.x : along.x * std::clamp((dy + reach) / along.y, 0.0, 1.0);
        const auto [left, right] = pixels_between(from.x + std::min(first, last) - reach,
                                                  from.x + std::max(first, last) + reach, image_.size.w);
        for (int x = left; x < right; ++x) {
            const double dx = x + 0.5 - from.x;
            const double t = std::clamp((dx * along.x + dy * along.y) * per_length, 0.0, 1.0);
            const Vec off{dx - t * along.x, dy - t * along.y};
            const std::uint8_t cover = part_of(255, reach - std::sqrt(off.x * off.x + off.y * off.y));
            const std::size_t index = static_cast<std::size_t>(y) * image_.size.w + x;
            if (cover <= cover_[index]) continue;
            if (cover_[index] == 0) covered_.push_back(index);
            cover_[index] = cover;
        }
    }
}

void Picture::line(std::span<const Point> points, Rgba colour, double width) {
    if (points.empty()) return;
    // A trail has a point for every frame. Those that add nothing to see are passed over.
    const double least_step = 0.75 / zoom();
    Point from = points.front();
    for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        const Point step = points[i] - from;
        if (std::max(std::abs(step.x), std::abs(step.y)) < least_step) continue;
        if (is_on_the_way(from, points[i], points[i + 1])) continue;
        cover_segment(centre_of(from), centre_of(points[i]), width / 2);
        from = points[i];
    }
    cover_segment(centre_of(from), centre_of(points.back()), width / 2);
    paint_cover(colour);
}

void Picture::paint_cover(Rgba colour) {
    strip_.next.reset();
    for (const std::size_t index : covered_) {
        const auto alpha = static_cast<std::uint8_t>((colour.a * cover_[index] + 127) / 255);
        cover_[index] = 0;
        image_.pixels[index] = over(colour.with_alpha(alpha), image_.pixels[index]);
    }
    covered_.clear();
}

void Picture::paint_annulus(Vec centre, double inner, double outer, Rgba colour) {
    strip_.next.reset();
    const auto [top, bottom] = pixels_between(centre.y - outer - 1, centre.y + outer + 1, image_.size.h);
    const auto [left, right] = pixels_between(centre.x - outer - 1, centre.x + outer + 1, image_.size.w);
    for (int y = top; y < bottom; ++y) {
        const std::span<Rgba> row = image_.edit_row(y);
        for (int x = left; x < right; ++x) {
            const Vec off{x + 0.5 - centre.x, y + 0.5 - centre.y};
            const double distance = std::sqrt(off.x * off.x + off.y * off.y);
            const double cover = std::min(outer - distance, distance - inner) + 0.5;
            if (cover > 0) row[x] = over(colour.with_alpha(part_of(colour.a, cover)), row[x]);
        }
    }
}

void Picture::disc(Point centre, double radius, Rgba colour) {
    paint_annulus(centre_of(centre), -1, radius, colour);
}

void Picture::ring(Point centre, double radius, Rgba colour, double width) {
    paint_annulus(centre_of(centre), radius - width / 2, radius + width / 2, colour);
}

void Picture::marker(Point centre, Rgba colour, double radius) {
    disc(centre, radius + std::min(1.5, radius / 2), palette::ink);
    disc(centre, radius, colour);
}

Rect Picture::place_label(Vec anchor, Size size, int clearance) const {
    const int gap = clearance + 10;  // Clears a marker.
    const auto inside = [](double start, int length, int room) {
        return static_cast<int>(std::clamp(start, 0.0, std::max(0.0, 1.0 * room - length)));
    };
    const auto placed = [&](int down) {
        return Rect::at({inside(anchor.x - size.w / 2.0, size.w, image_.size.w),
                         inside(anchor.y + down, size.h, image_.size.h)},
                        size);
    };
    const int above = -gap - size.h;
    const int line = size.h + 2;
    for (const int down : {above, gap, above - line, gap + line, above - 2 * line, gap + 2 * line}) {
        const Rect plate = placed(down);
        const bool hides_anchor = anchor.y + clearance >= plate.y && anchor.y - clearance < plate.bottom();
        const auto meets = [plate](Rect other) { return !intersection(plate, other).empty(); };
        if (!hides_anchor && std::none_of(labels_.begin(), labels_.end(), meets)) return plate;
    }
    return placed(above);
}

void Picture::label(Point at, std::string_view text, Rgba colour, double radius) {
    if (text.empty()) return;
    constexpr Point border{3, 1};
    const int room = image_.size.w - 2 * border.x;
    const bool is_roomy = std::max(image_.size.w, image_.size.h) >= 480 &&
                          draw::text_width(text, draw::TextSize::large, 2 * image_.size.w) <= room;
    const Image letters =
        draw::render_text(text, colour, is_roomy ? draw::TextSize::large : draw::TextSize::small, room);
    const Size size{letters.size.w + 2 * border.x, letters.size.h + 2 * border.y};
    const Rect plate = place_label(centre_of(at), size, static_cast<int>(radius));
    labels_.push_back(plate);

    const Rgba shade = palette::ink.with_alpha(216);
    paint({plate.x + 1, plate.y, plate.w - 2, 1}, shade);
    paint({plate.x, plate.y + 1, plate.w, plate.h - 2}, shade);
    paint({plate.x + 1, plate.bottom() - 1, plate.w - 2, 1}, shade);
    for (int y = 0; y < letters.size.h; ++y)
        for (int x = 0; x < letters.size.w; ++x)
            paint({plate.x + border.x + x, plate.y + border.y + y, 1, 1}, letters.row(y)[x]);
}

}  // namespace walkbake
