#include <walkbake/core/limits.hpp>
#include <walkbake/import/figure.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace walkbake {
namespace {

int floor_within(double value, int low, int high) {
    if (!(value > low)) return low;
    return value < high ? static_cast<int>(std::floor(value)) : high;
}

/// The first pixel whose centre is at or past `value`.
int first_centre(double value, int low, int high) {
    return floor_within(std::ceil(value - 0.5), low, high);
}

Point pixel_at(Vec v) {
    constexpr int far = limits::coordinate;
    return {floor_within(v.x, -far, far), floor_within(v.y, -far, far)};
}

bool has_points(const Figure& figure) {
    return figure.kind == Figure::Kind::polygon || figure.kind == Figure::Kind::polyline;
}

Patch blank_patch(Rect area) {
    return {Mask{Bitmap(area.size())}, area.corner()};
}

/// Sets every bit that has an odd number of set bits at or before it in its row.
void fill_between_marks(Bitmap& bits) {
    for (int y = 0; y < bits.height(); ++y) {
        const auto row = bits.edit_row(y);
        Word inside = 0;
        for (Word& word : row) {
            for (int step = 1; step < word_bits; step *= 2)
                word ^= word << step;
            word ^= inside;
            inside = Word{0} - (word >> 63);
        }
        row.back() &= low_bits((bits.width() - 1) % word_bits + 1);
    }
}

/// The edge flag algorithm: Ackland and Weste, IEEE Transactions on Computers, 1981.
void fill_polygon(Patch& patch, const std::vector<Vec>& outline) {
    const Rect area = patch.rect();
    for (std::size_t i = 0; i < outline.size(); ++i) {
        Vec top = outline[i];
        Vec bottom = outline[(i + 1) % outline.size()];
        if (top.y > bottom.y) std::swap(top, bottom);
        const int end = first_centre(bottom.y, area.y, area.bottom());
        for (int y = first_centre(top.y, area.y, area.bottom()); y < end; ++y) {
            const double crossing = top.x + (y + 0.5 - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
            const int x = first_centre(crossing, area.x, area.right()) - area.x;
            if (x < area.w)
                patch.mask.solid.edit_row(y - area.y)[x / word_bits] ^= Word{1} << (x % word_bits);
        }
    }
    fill_between_marks(patch.mask.solid);
}

/// In each row, the pixels that the segment passes through.
void draw_segment(Patch& patch, Vec top, Vec bottom) {
    const Rect area = patch.rect();
    if (top.y > bottom.y) std::swap(top, bottom);
    const auto x_at = [&](double y) { return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y); };
    const int last = std::min(pixel_at(bottom).y, area.bottom() - 1);
    for (int y = std::max(pixel_at(top).y, area.y); y <= last; ++y) {
        const int from = pixel_at({y > top.y ? x_at(y) : top.x, 0}).x;
        const int to = pixel_at({y + 1 < bottom.y ? x_at(y + 1) : bottom.x, 0}).x;
        fill(patch.mask.solid, {std::min(from, to) - area.x, y - area.y, std::abs(to - from) + 1, 1});
    }
}

/// An ellipse is a box whose corners' radii are half its sides; a capsule's are half its shorter side.
void fill_rounded(Patch& patch, const Figure& figure) {
    const Vec half{figure.size.x / 2, figure.size.y / 2};
    const double least = std::min(half.x, half.y);
    const Vec radius = figure.kind == Figure::Kind::ellipse ? half : Vec{least, least};
    for_each_sample(patch.rect(), figure.place, [&](Point pixel, Vec at) {
        const double u = std::max(std::abs(at.x - half.x) - (half.x - radius.x), 0.0) * radius.y;
        const double v = std::max(std::abs(at.y - half.y) - (half.y - radius.y), 0.0) * radius.x;
        if (u * u + v * v <= radius.x * radius.x * radius.y * radius.y) {
            patch.mask.solid.set(pixel.x - patch.at.x, pixel.y - patch.at.y);
        }
    });
}

double distance_between(Vec a, Vec b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

Vec farthest_from(Vec from, const std::vector<Vec>& points) {
    return *std::max_element(points.begin(), points.end(), [from](Vec a, Vec b) {
        return distance_between(from, a) < distance_between(from, b);
    });
}

/// Whether a polygon is a long bent strip that is thinner than a pixel, so that its `filling` has gaps.
bool is_hairline(const std::vector<Vec>& outline, const Patch& filling) {
    constexpr double least_perimeter = 32;
    constexpr double most_thickness = 0.9;
    double perimeter = 0;
    double twice_area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec next = outline[(i + 1) % outline.size()];
        perimeter += distance_between(outline[i], next);
        twice_area += outline[i].x * next.y - outline[i].y * next.x;
    }
    // The halves of a polygon that crosses itself cancel in its area, but not in its pixels.
    return perimeter >= least_perimeter && std::abs(twice_area) < most_thickness * perimeter &&
           static_cast<double>(count_set(filling.mask.solid)) < perimeter;
}

void draw_line(Patch& patch, const std::vector<Vec>& points, bool is_dashed = false) {
    for (std::size_t i = 1; i < points.size(); i += is_dashed ? 2 : 1)
        draw_segment(patch, points[i - 1], points[i]);
}

}  // namespace

Affine Affine::divide(const Affine& inner, Size unit) {
    return {inner.xx / unit.w, inner.xy / unit.w, inner.yx / unit.h,
            inner.yy / unit.h, inner.dx / unit.w, inner.dy / unit.h};
}

Affine Affine::turn(double degrees) {
    const double within_turn = std::fmod(degrees, 360);
    double sine = std::sin(within_turn * std::numbers::pi / 180);
    double cosine = std::cos(within_turn * std::numbers::pi / 180);
    if (std::fmod(within_turn, 90) == 0) {
        sine = std::round(sine);
        cosine = std::round(cosine);
    }
    return {cosine, -sine, sine, cosine, 0, 0};
}

Affine Affine::operator*(const Affine& inner) const {
    const Vec origin = (*this)({inner.dx, inner.dy});
    return {xx * inner.xx + xy * inner.yx,
            xx * inner.xy + xy * inner.yy,
            yx * inner.xx + yy * inner.yx,
            yx * inner.xy + yy * inner.yy,
            origin.x,
            origin.y};
}

Affine Affine::inverse() const {
    const double determinant = xx * yy - xy * yx;
    return Affine{yy / determinant, -xy / determinant, -yx / determinant, xx / determinant, 0, 0} *
           shift(-dx, -dy);
}

std::optional<Point> Affine::whole_shift() const {
    const Point step = pixel_at({dx, dy});
    if (xx == 1 && xy == 0 && yx == 0 && yy == 1 && dx == step.x && dy == step.y) return step;
    return std::nullopt;
}

std::vector<Vec> outline_of(const Figure& figure) {
    const Vec size = figure.size;
    std::vector<Vec> outline = {{0, 0}, {size.x, 0}, size, {0, size.y}};
    if (has_points(figure) && !figure.points.empty()) outline = figure.points;
    for (Vec& point : outline)
        point = figure.place(point);
    return outline;
}

std::pair<Vec, Vec> extremes_of(const std::vector<Vec>& points) {
    Vec low = points.front();
    Vec high = low;
    for (const Vec point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {low, high};
}

MiddleLine middle_line_of(const Figure& figure) {
    const std::vector<Vec> outline = outline_of(figure);
    Vec along;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec next = outline[(i + 1) % outline.size()];
        const Vec edge{next.x - outline[i].x, next.y - outline[i].y};
        if (distance_between(edge, {}) > distance_between(along, {})) along = edge;
    }
    const double edge = distance_between(along, {});
    if (edge == 0) return {outline.front(), outline.front()};
    along = {along.x / edge, along.y / edge};
    const Affine to_map{along.x, -along.y, along.y, along.x};
    std::vector<Vec> turned;
    for (const Vec point : outline)
        turned.push_back({point.x * along.x + point.y * along.y, point.y * along.x - point.x * along.y});
    const auto [low, high] = extremes_of(turned);
    const double middle = (low.y + high.y) / 2;
    return {to_map({low.x, middle}), to_map({high.x, middle}), high.x - low.x, high.y - low.y};
}

std::optional<Rect> whole_box(const Figure& figure) {
    const auto corner = figure.place.whole_shift();
    const Point size = pixel_at(figure.size);
    const bool is_whole = size.x == figure.size.x && size.y == figure.size.y && size.x > 0 && size.y > 0;
    if (figure.kind != Figure::Kind::box || !corner || !is_whole) return std::nullopt;
    return Rect::at(*corner, {size.x, size.y});
}

Point anchor_of(const Figure& figure) {
    const std::vector<Vec> outline = outline_of(figure);
    if (figure.kind == Figure::Kind::polyline) return pixel_at(outline.front());
    const auto [low, high] = extremes_of(outline);
    return pixel_at({(low.x + high.x) / 2, (low.y + high.y) / 2});
}

Rect reach_of(const Figure& figure) {
    const auto [low, high] = extremes_of(outline_of(figure));
    const Point first = pixel_at(low);
    const Point last = pixel_at(high);
    return {first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

Patch centres_in(const Figure& figure, Rect clip) {
    const Rect area = intersection(reach_of(figure), clip);
    if (area.empty() || figure.kind == Figure::Kind::point) return {};
    Patch patch = blank_patch(area);
    if (figure.kind == Figure::Kind::box || figure.kind == Figure::Kind::polygon) {
        fill_polygon(patch, outline_of(figure));
    } else if (!has_points(figure) && figure.size.x > 0 && figure.size.y > 0) {
        fill_rounded(patch, figure);
    }
    return patch;
}

Patch rasterize(const Figure& figure, Rect clip) {
    Patch patch = centres_in(figure, clip);
    if (patch.rect().empty()) return patch;
    std::vector<Vec> outline = outline_of(figure);
    const bool is_polygon = figure.kind == Figure::Kind::polygon;
    if (figure.kind == Figure::Kind::polyline) {
        draw_line(patch, outline, figure.is_dashed);
    } else if (is_polygon ? middle_line_of(figure).breadth < 1 : std::min(figure.size.x, figure.size.y) < 1) {
        const Vec end = is_polygon ? farthest_from(outline[0], outline) : outline[2];
        patch = blank_patch(patch.rect());
        draw_segment(patch, is_polygon ? farthest_from(end, outline) : outline[0], end);
    } else if (is_polygon && is_hairline(outline, patch)) {
        outline.push_back(outline.front());
        draw_line(patch, outline);
    }
    return patch;
}

Patch rasterize(const Bitmap& source, Rect part, const Affine& place, Rect clip) {
    if (const auto step = place.whole_shift()) {
        const Rect area = intersection(Rect::at(*step, part.size()), clip);
        if (area.empty()) return {};
        return {Mask{cropped(source, area.moved(part.corner() - *step))}, area.corner()};
    }
    const Rect area = intersection(reach_of(Figure::box(part.size(), place)), clip);
    if (area.empty()) return {};
    Patch patch = blank_patch(area);
    for_each_sample(area, place, [&](Point pixel, Vec at) {
        const auto from = pixel_in(part, at);
        if (from && source.test(*from)) patch.mask.solid.set(pixel.x - area.x, pixel.y - area.y);
    });
    return patch;
}

}  // namespace walkbake
