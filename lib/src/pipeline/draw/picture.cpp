// A picture's frame, and the things that are drawn in map pixels. Marks and text are in picture_marks.cpp.

#include <walkbake/draw/picture.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace walkbake {
namespace {

/// The map pixels of `size` things of `scale` pixels a side, the first at `at`, that lie in `view`.
Rect shown_part(Rect view, Point at, Size size, int scale) {
    const auto reach = [scale](int from, int count, int limit) {
        return static_cast<int>(std::min<std::int64_t>(std::int64_t{count} * scale, limit - from));
    };
    return intersection(view,
                        {at.x, at.y, reach(at.x, size.w, view.right()), reach(at.y, size.h, view.bottom())});
}

/// Which of those things `shown` has a part of.
Rect indices_in(Rect shown, Point at, int scale) {
    const int x = (shown.x - at.x) / scale;
    const int y = (shown.y - at.y) / scale;
    return {x, y, ceil_div(shown.right() - at.x, scale) - x, ceil_div(shown.bottom() - at.y, scale) - y};
}

/// Calls `visit(begin, end)` for the runs of row `y`, cut to the columns of `part`.
template <class Visit>
void for_each_run_in(const Bitmap& bits, int y, Rect part, Visit visit) {
    const int first = part.x / word_bits;
    for_each_run(bits.row(y).subspan(first, words_for(part.right()) - first), [&](int begin, int end) {
        begin = std::max(begin + first * word_bits, part.x);
        end = std::min(end + first * word_bits, part.right());
        if (begin < end) visit(begin, end);
    });
}

}  // namespace

Rgba palette::series(std::size_t index) {
    static constexpr Rgba colours[] = {{52, 152, 255, 255},  {255, 140, 26, 255},  {46, 204, 113, 255},
                                       {232, 67, 200, 255},  {255, 208, 40, 255},  {0, 200, 214, 255},
                                       {235, 72, 72, 255},   {146, 102, 255, 255}, {164, 214, 48, 255},
                                       {255, 150, 170, 255}, {0, 138, 124, 255},   {176, 116, 64, 255}};
    return colours[index % std::size(colours)];
}

Picture::Picture(Rect view, Rgba background, int wanted_side, int max_side) : view_(view) {
    start(background, wanted_side, max_side);
}

void Picture::start(Rgba background, int wanted_side, int max_side) {
    view_ = {view_.x, view_.y, std::max(view_.w, 1), std::max(view_.h, 1)};
    const int side = std::max(view_.w, view_.h);
    reduce_ = ceil_div(side, std::max(max_side, 1));
    enlarge_ = std::max(1, std::min((wanted_side + side / 2) / side, max_side / side));
    image_ = Image::filled({ceil_div(view_.w, reduce_) * enlarge_, ceil_div(view_.h, reduce_) * enlarge_},
                           background);
}

Rect Picture::pixels_of(Rect rect) const {
    // What lies far outside is brought nearer, so that enlarging it cannot overflow.
    const int far = (1 << 28) / enlarge_;
    const auto enlarged = [&](int block) { return std::clamp(block, -far, far) * enlarge_; };
    const int x = enlarged(floor_div(rect.x - view_.x, reduce_));
    const int y = enlarged(floor_div(rect.y - view_.y, reduce_));
    return {x, y, enlarged(ceil_div(rect.right() - view_.x, reduce_)) - x,
            enlarged(ceil_div(rect.bottom() - view_.y, reduce_)) - y};
}

Rect Picture::block_at(int column, int row) const {
    return intersection(view_, {view_.x + column * reduce_, view_.y + row * reduce_, reduce_, reduce_});
}

void Picture::paint(Rect pixels, Rgba colour) {
    strip_.next.reset();
    if (colour.a == 0) return;
    pixels = intersection(pixels, Rect::at({}, image_.size));
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        for (Rgba& pixel : image_.edit_row(y).subspan(pixels.x, pixels.w))
            pixel = over(colour, pixel);
    }
}

void Picture::draw_row(std::span<const Rgba> row, Point at, int scale) {
    const Rect shown = shown_part(view_, at, {static_cast<int>(row.size()), 1}, scale);
    if (shown.empty()) return;
    std::vector<Rgba> repeated;
    if (scale > 1) {
        for (int x = shown.x; x < shown.right(); ++x)
            repeated.push_back(row[(x - at.x) / scale]);
    }
    row = scale > 1 ? repeated : row.subspan(shown.x - at.x, shown.w);
    if (reduce_ > 1) {
        for (int y = shown.y; y < shown.bottom(); ++y)
            average_row(row, {shown.x, y, shown.w, 1});
        return;
    }
    const Rect pixels = pixels_of(shown);
    for (int y = pixels.y; y < pixels.bottom(); ++y) {
        Rgba* out = &image_.edit_row(y)[pixels.x];
        for (const Rgba colour : row) {
            for (int i = 0; i < enlarge_; ++i, ++out)
                *out = over(colour, *out);
        }
    }
}

void Picture::average_row(std::span<const Rgba> row, Rect shown) {
    const Rect pixels = pixels_of(shown);
    const std::span<Rgba> out = image_.edit_row(pixels.y).subspan(pixels.x, pixels.w);
    if (strip_.next != shown || (shown.y - view_.y) % reduce_ == 0) {
        strip_.under.assign(out.begin(), out.end());
        strip_.sums.assign(4 * out.size(), 0);
    }
    strip_.next = shown.moved({0, 1});
    for (int i = 0; i < pixels.w; ++i) {
        const Rect block = block_at(pixels.x + i, pixels.y);
        const Rect part = intersection(block, shown);
        std::uint64_t r = 0;
        std::uint64_t g = 0;
        std::uint64_t b = 0;
        std::uint64_t a = 0;
        for (const Rgba colour : row.subspan(part.x - shown.x, part.w)) {
            r += colour.r * colour.a;
            g += colour.g * colour.a;
            b += colour.b * colour.a;
            a += colour.a;
        }
        if (a == 0) continue;
        std::uint64_t* const sums = &strip_.sums[4 * i];
        sums[0] += r;
        sums[1] += g;
        sums[2] += b;
        sums[3] += a;
        const double weight = 1 / static_cast<double>(sums[3]);
        const auto mean = [weight](std::uint64_t sum) {
            return static_cast<std::uint8_t>((static_cast<int>(2 * weight * static_cast<double>(sum)) + 1) /
                                             2);
        };
        const auto area = static_cast<std::uint64_t>(block.size().area());
        const auto alpha = static_cast<std::uint8_t>((sums[3] + area / 2) / area);
        out[i] = over({mean(sums[0]), mean(sums[1]), mean(sums[2]), alpha}, strip_.under[i]);
    }
}

void Picture::draw_image(const Image& art, Point at, int scale) {
    const Rect shown = shown_part(view_, at, art.size, scale);
    if (shown.empty()) return;
    const Point from = at - view_.corner();
    const auto is_whole = [scale](int pixels) { return pixels % scale == 0; };
    const std::array lengths{reduce_, from.x, from.y, view_.w, view_.h};
    if (scale > 1 && std::all_of(lengths.begin(), lengths.end(), is_whole)) {
        // To enlarge it and then reduce it is to reduce it by less.
        const Rect view = std::exchange(view_, {0, 0, view_.w / scale, view_.h / scale});
        const int reduce = std::exchange(reduce_, reduce_ / scale);
        strip_.next.reset();
        draw_image(art, {from.x / scale, from.y / scale});
        strip_.next.reset();
        view_ = view;
        reduce_ = reduce;
        return;
    }
    const Rect part = indices_in(shown, at, scale);
    for (int y = part.y; y < part.bottom(); ++y)
        draw_row(art.row(y), {at.x, at.y + y * scale}, scale);
}

void Picture::tint_squares(const Bitmap& bits, Point at, Rgba colour, int scale) {
    const Rect shown = shown_part(view_, at, bits.size(), scale);
    if (shown.empty()) return;
    const Rect blocks = indices_in(shown, view_.corner(), reduce_);
    std::vector<std::int64_t> set_pixels(blocks.w);
    for (int row = blocks.y; row < blocks.bottom(); ++row) {
        const Rect strip = intersection(shown, {view_.x, view_.y + row * reduce_, view_.w, reduce_});
        const Rect part = indices_in(strip, at, scale);
        for (int y = part.y; y < part.bottom(); ++y) {
            for_each_run_in(bits, y, part, [&](int begin, int end) {
                const Rect run = intersection(
                    strip, {at.x + begin * scale, at.y + y * scale, (end - begin) * scale, scale});
                const Rect touched = indices_in(run, view_.corner(), reduce_);
                for (int column = touched.x; column < touched.right(); ++column) {
                    set_pixels[column - blocks.x] += intersection(run, block_at(column, row)).size().area();
                }
            });
        }
        for (int column = blocks.x; column < blocks.right(); ++column) {
            const std::int64_t set = std::exchange(set_pixels[column - blocks.x], 0);
            if (set == 0) continue;
            const std::int64_t area = block_at(column, row).size().area();
            paint({column * enlarge_, row * enlarge_, enlarge_, enlarge_},
                  colour.with_alpha(static_cast<std::uint8_t>((colour.a * set + area - 1) / area)));
        }
    }
}

void Picture::trace_squares(const Bitmap& bits, Point at, Rgba colour, int scale) {
    const Rect shown = shown_part(view_, at, bits.size(), scale);
    if (shown.empty()) return;
    const Rect part = indices_in(shown, at, scale);
    const Rect frame = pixels_of(shown);
    // Edges are collected first, so that a pixel where several meet is blended once.
    Bitmap edges(frame.size());
    Bitmap exposed({bits.width(), 1});
    for (int y = part.y; y < part.bottom(); ++y) {
        const auto pixels = [&](int begin, int end) {
            const Rect run{at.x + begin * scale, at.y + y * scale, (end - begin) * scale, scale};
            return pixels_of(run).moved(Point{} - frame.corner());
        };
        for_each_run_in(bits, y, part, [&](int begin, int end) {
            const Rect run = pixels(begin, end);
            if (!bits.test(begin - 1, y)) walkbake::fill(edges, {run.x, run.y, 1, run.h});
            if (!bits.test(end, y)) walkbake::fill(edges, {run.right() - 1, run.y, 1, run.h});
        });
        for (const int beside : {y - 1, y + 1}) {
            const bool inside = beside >= 0 && beside < bits.height();
            for (int i = part.x / word_bits; i < words_for(part.right()); ++i) {
                exposed.edit_row(0)[i] = bits.row(y)[i] & ~(inside ? bits.row(beside)[i] : 0);
            }
            for_each_run_in(exposed, 0, part, [&](int begin, int end) {
                const Rect run = pixels(begin, end);
                walkbake::fill(edges, {run.x, beside < y ? run.y : run.bottom() - 1, run.w, 1});
            });
        }
    }
    for (int y = 0; y < frame.h; ++y) {
        for_each_run(edges.row(y), [&](int begin, int end) {
            paint({frame.x + begin, frame.y + y, end - begin, 1}, colour);
        });
    }
}

void Picture::fill(Rect rect, Rgba colour) {
    if (is_isometric()) return shade(rect, [colour](Point) { return colour; });
    if (!rect.empty()) paint(pixels_of(rect), colour);
}

void Picture::outline(Rect rect, Rgba colour, int width) {
    if (is_isometric()) {
        std::vector<Edge> edges;
        for (const Sides one : side::each)
            edges.push_back(side_of(rect, one));
        return stroke(edges, colour, width);
    }
    const Rect inner = pixels_of(rect);
    const Rect outer = inner.grown(width);
    paint({outer.x, outer.y, outer.w, width}, colour);
    paint({outer.x, inner.bottom(), outer.w, width}, colour);
    paint({outer.x, inner.y, width, inner.h}, colour);
    paint({inner.right(), inner.y, width, inner.h}, colour);
}

}  // namespace walkbake
