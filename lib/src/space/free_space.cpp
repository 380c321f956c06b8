// Free space is the erosion of open ground by the body. Erosion by a line doubles its reach with each pass:
// van den Boomgaard and van Balen, "Methods for Fast Morphological Image Transforms Using Bitmapped Binary
// Images" (1992). A box is a line along each axis, and any other shape is the lines of its rows.
#include <walkbake/space/free_space.hpp>

#include <functional>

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

/// Turns the places in `row` where an open line of length `from` starts into those for the longer `to`.
void lengthen(std::span<Word> row, int from, int to) {
    for (int length = from; length < to; length *= 2)
        intersect_shifted(row, row, std::min(length, to - length));
}

/// The runs of the body's rows, relative to its position, shortest first.
std::vector<Rect> lines_of(const Body& body) {
    std::vector<Rect> lines;
    for (int y = 0; y < body.size().h; ++y)
        for_each_run(body.mask().solid.row(y), [&](int begin, int end) {
            lines.push_back({begin - body.anchor().x, y - body.anchor().y, end - begin, 1});
        });
    std::stable_sort(lines.begin(), lines.end(), [](Rect a, Rect b) { return a.w < b.w; });
    return lines;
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

Bitmap shape_positions(const Mask& mask, const Body& body) {
    const Size map = mask.size();
    const Rect extent = bounds(body.mask().solid)->moved(Point{} - body.anchor());
    const Rect inside =
        intersection(mask.solid.rect(), {-extent.x, -extent.y, map.w - extent.w + 1, map.h - extent.h + 1});
    Bitmap open(map);
    fill(open, inside);

    const std::vector<Rect> lines = lines_of(body);
    std::vector<Word> starts(mask.solid.stride());
    for (int y = 0; y < map.h; ++y) {
        if (!any_set(mask.solid, {0, y, map.w, 1})) continue;
        const auto solid = mask.solid.row(y);
        std::transform(solid.begin(), solid.end(), starts.begin(), [](Word word) { return ~word; });
        int length = 1;
        for (const Rect& line : lines) {
            if (y - line.y < inside.y || y - line.y >= inside.bottom()) continue;
            lengthen(starts, std::exchange(length, line.w), line.w);
            intersect_shifted(open.edit_row(y - line.y), starts, line.x);
        }
    }
    return open;
}

}  // namespace

Bitmap box_corners(const Mask& mask, Size size) {
    Bitmap corners = mask.solid;
    invert(corners);
    const int rows = corners.height();
    for (int y = 0; y < rows; ++y)
        lengthen(corners.edit_row(y), 1, size.w);
    for (int height = 1; height < size.h; height *= 2) {
        const int step = std::min(height, size.h - height);
        for (int y = 0; y + step < rows; ++y) {
            const auto row = corners.edit_row(y);
            std::transform(row.begin(), row.end(), corners.row(y + step).begin(), row.begin(),
                           std::bit_and());
        }
    }
    fill(corners, {0, rows - size.h + 1, corners.width(), size.h}, false);
    return corners;
}

FreeSpace free_space(const Mask& mask, const Body& body) {
    if (count_set(body.mask().solid) < body.size().area()) return {shape_positions(mask, body), body.size()};
    Bitmap open = box_corners(mask, body.size());
    shift_forward(open, body.anchor());
    return {std::move(open), body.size()};
}

}  // namespace walkbake
