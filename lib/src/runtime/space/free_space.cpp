// Free space is the erosion of open ground by the body. Erosion by a line doubles its reach with each pass:
// van den Boomgaard and van Balen, "Methods for Fast Morphological Image Transforms Using Bitmapped Binary
// Images" (1992). A box is a line along each axis, and any other shape is the lines of its rows. A box's
// columns take three passes at any height: van Herk, "A fast algorithm for local minimum and maximum filters
// on rectangular and octagonal kernels" (1992).
#include "erosion.hpp"

#include <walkbake/space/free_space.hpp>

#include <functional>

namespace walkbake {
namespace {

/// Keeps in each row the bits that the `height` - 1 rows below it have too. Rows with fewer below them are
/// left undefined.
void lengthen_columns(std::span<Word> words, std::size_t stride, int height) {
    const auto rows = static_cast<int>(words.size() / stride);
    const auto row = [&](int y) { return words.subspan(y * stride, stride); };
    const auto intersect = [](std::span<Word> target, std::span<const Word> source) {
        std::transform(target.begin(), target.end(), source.begin(), target.begin(), std::bit_and());
    };
    // A line is the lower part of one block of `height` rows, and the upper part of the next.
    std::vector<Word> upper_part;
    for (int top = 0; top + height <= rows; top += height) {
        for (int y = top + height - 2; y >= top; --y)
            intersect(row(y), row(y + 1));
        upper_part.assign(stride, ~Word{0});
        for (int y = top + 1; y < top + height && y + height <= rows; ++y) {
            intersect(upper_part, row(y + height - 1));
            intersect(row(y), upper_part);
        }
    }
}

/// Where the pixel `anchor` within a box can be, with the box inside the map and on no solid pixel.
Bitmap box_positions(const Mask& mask, Size box, Point anchor) {
    const Size map = mask.size();
    if (box.w > map.w || box.h > map.h) return Bitmap(map);
    const std::size_t stride = mask.solid.stride();
    std::vector<Word> words;
    words.reserve((anchor.y + map.h) * stride);
    words.resize(anchor.y * stride);

    // A band of rows is eroded as one long row. Lines that run on into the next row are then cleared.
    constexpr std::size_t cached_words = 2048;
    std::vector<Word> band;
    for (std::span<const Word> solid = mask.solid.words(); !solid.empty();
         solid = solid.subspan(band.size())) {
        band.resize(std::min(solid.size(), (cached_words / stride + 1) * stride));
        std::transform(solid.begin(), solid.begin() + std::ssize(band), band.begin(), std::bit_not());
        lengthen(band, 1, box.w);
        for (std::size_t start = 0; start < band.size(); start += stride)
            fill_run(std::span(band).subspan(start, stride), map.w - box.w + 1,
                     mask.solid.stride() * word_bits, false);
        words.resize(words.size() + band.size(), ~Word{0});
        intersect_shifted(std::span(words).last(band.size()), band, -anchor.x);
    }
    lengthen_columns(std::span(words).subspan(anchor.y * stride), stride, box.h);
    words.resize((anchor.y + map.h - box.h + 1) * stride);
    words.resize(map.h * stride);
    return {map, Array(std::move(words))};
}

Bitmap box_positions(const Mask& mask, const Body& body) {
    if (Rect::at({}, body.size()).contains(body.anchor()))
        return box_positions(mask, body.size(), body.anchor());
    return cropped(box_positions(mask, body.size(), {}), mask.solid.rect().moved(Point{} - body.anchor()));
}

}  // namespace

Bitmap box_corners(const Mask& mask, Size size) {
    return box_positions(mask, size, {});
}

FreeSpace free_space(const Mask& mask, const Body& body) {
    const bool is_box =
        body.shape() == Body::Shape::box || count_set(body.mask().solid) == body.size().area();
    return {is_box ? box_positions(mask, body) : shape_positions(mask, body), body.size(), body.is_centred()};
}

}  // namespace walkbake
