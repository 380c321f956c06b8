// Free space is the erosion of open ground by the body. A shape is covered by rectangles, and erosion by a
// rectangle doubles its reach with each pass: van den Boomgaard and van Balen, "Methods for Fast
// Morphological Image Transforms Using Bitmapped Binary Images" (1992).
#include <walkbake/space/free_space.hpp>

#include <tuple>

namespace walkbake {
namespace {

/// Clears each bit of `target` whose counterpart `shift` bits further along `source` is clear or beyond its
/// end. They may be one row, if `shift` is not negative.
void intersect_shifted(std::span<Word> target, std::span<const Word> source, int shift) {
    const int count = static_cast<int>(target.size());
    const int skip = shift >> 6;
    const int bits = shift & 63;
    // Between these, both source words exist, so the loop needs no test and vectorises.
    const int first = std::clamp(-skip, 0, count);
    const int last = std::clamp(count - skip - 1, first, count);
    for (int i = 0; i < first; ++i)
        target[i] &= window(source, i * word_bits + shift);
    for (int i = first; i < last; ++i)
        target[i] &= (source[i + skip] >> bits) | ((source[i + skip + 1] << 1) << (63 - bits));
    for (int i = last; i < count; ++i)
        target[i] &= window(source, i * word_bits + shift);
}

/// Row `y` of `target` keeps the bits that are set in `source` at that place plus `shift`.
void intersect_row(Bitmap& target, int y, const Bitmap& source, Point shift) {
    const auto row = target.edit_row(y);
    if (y + shift.y < 0 || y + shift.y >= source.height()) return std::fill(row.begin(), row.end(), 0);
    const auto other = source.row(y + shift.y);
    if (shift.x != 0) return intersect_shifted(row, other, shift.x);
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] &= other[i];
}

/// Turns the corners where a box of size `from` fits into those where one of the larger size `to` does.
void grow_box(Bitmap& corners, Size from, Size to) {
    for (int y = 0; y < corners.height(); ++y)
        for (int w = from.w; w < to.w; w *= 2)
            intersect_row(corners, y, corners, {std::min(w, to.w - w), 0});
    for (int h = from.h; h < to.h; h *= 2)
        for (int y = 0; y < corners.height(); ++y)
            intersect_row(corners, y, corners, {0, std::min(h, to.h - h)});
}

/// Rectangles whose union is `shape`: each run of a row, stretched over the rows next to it that hold it too.
/// Sorted by width, then height.
std::vector<Rect> cover(const Bitmap& shape) {
    std::vector<Rect> rects;
    for (int y = 0; y < shape.height(); ++y) {
        for_each_run(shape.row(y), [&](int begin, int end) {
            const auto holds = [&](int row) {
                return row >= 0 && row < shape.height() &&
                       count_run(shape.row(row), begin, end) == end - begin;
            };
            if (holds(y - 1) && !shape.test(begin - 1, y - 1) && !shape.test(end, y - 1))
                return;  // Done above.
            int top = y;
            int bottom = y + 1;
            while (holds(top - 1))
                --top;
            while (holds(bottom))
                ++bottom;
            rects.push_back({begin, top, end - begin, bottom - top});
        });
    }
    std::sort(rects.begin(), rects.end(),
              [](Rect a, Rect b) { return std::tie(a.w, a.h, a.y, a.x) < std::tie(b.w, b.h, b.y, b.x); });
    rects.erase(std::unique(rects.begin(), rects.end()), rects.end());
    return rects;
}

/// Moves every bit right and down by `by`, in place.
void shift_forward(Bitmap& bits, Point by) {
    std::vector<Word> moved(bits.stride());
    for (int y = bits.height() - 1; y >= 0; --y) {
        std::fill(moved.begin(), moved.end(), 0);
        if (y >= by.y) {
            fill_run(moved, 0, bits.width());
            intersect_shifted(moved, bits.row(y - by.y), -by.x);
        }
        std::copy(moved.begin(), moved.end(), bits.edit_row(y).begin());
    }
}

}  // namespace

Bitmap box_corners(const Mask& mask, Size size) {
    Bitmap corners = mask.solid;
    invert(corners);
    grow_box(corners, {1, 1}, size);
    return corners;
}

FreeSpace free_space(const Mask& mask, const Body& body) {
    const std::vector<Rect> rects = cover(body.mask().solid);
    if (rects.size() == 1 && rects.front().size() == body.size()) {
        Bitmap open = box_corners(mask, body.size());
        shift_forward(open, body.anchor());
        return {std::move(open), body.size()};
    }

    Bitmap open(mask.size());
    invert(open);
    // `strips` holds the corners of one-row strips as wide as the last rectangle, so widths are never redone.
    Bitmap strips = box_corners(mask, {1, 1});
    Bitmap corners;
    Size done{0, 0};
    for (const Rect& rect : rects) {
        if (rect.w != done.w) {
            grow_box(strips, {std::max(done.w, 1), 1}, {rect.w, 1});
            corners = strips;
            done = {rect.w, 1};
        }
        grow_box(corners, done, rect.size());
        done = rect.size();
        for (int y = 0; y < open.height(); ++y)
            intersect_row(open, y, corners, rect.corner() - body.anchor());
    }
    return {std::move(open), body.size()};
}

}  // namespace walkbake
