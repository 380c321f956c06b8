#include "shapes.hpp"

#include <walkbake/space/free_space.hpp>

namespace walkbake::check {
namespace {

/// Calls `pass(step)` with steps that double up to `longest`, and whose sums make up every distance up to
/// `reach`.
template <class Pass>
void in_doubling_steps(int reach, int longest, Pass pass) {
    for (int done = 1; done <= reach; done += std::min(done, longest))
        pass(std::min({done, longest, reach + 1 - done}));
}

void unite_rows(Bitmap& bits, int target, int source) {
    const auto row = bits.edit_row(target);
    const auto other = bits.row(source);
    for (std::size_t i = 0; i < row.size(); ++i)
        row[i] |= other[i];
}

Body resized_sprite(const Body& body, Size size) {
    if (size.w > body.size().w) {
        const Size more{size.w - body.size().w + 1, size.h - body.size().h + 1};
        return *Body::sprite({spread(cropped(body.mask().solid, Rect::at({}, size)), Rect::at({}, more))});
    }
    Mask holes = body.mask();
    invert(holes.solid);
    const Bitmap kept = box_corners(holes, {body.size().w - size.w + 1, body.size().h - size.h + 1});
    Result<Body> eroded = Body::sprite({cropped(kept, Rect::at({}, size))});
    return eroded ? *std::move(eroded) : Body();
}

Body centred_shape(const Body& body, Size size) {
    if (size == Size{1, 1}) return {};
    if (body.shape() == Body::Shape::sprite) return resized_sprite(body, size);
    return *(body.shape() == Body::Shape::box ? Body::box(size) : Body::ellipse(size));
}

}  // namespace

Body resized(const Body& body, int by) {
    const Size size{std::max(1, body.size().w + by), std::max(1, body.size().h + by)};
    if (size == body.size()) return body;
    const Body shape = centred_shape(body, size);
    if (body.is_centred()) return shape;
    // The shape's middle stays where it is.
    const Point off_middle = body.anchor() - Point{body.size().w / 2, body.size().h / 2};
    const Result<Body> anchored = shape.anchored_at(shape.anchor() + off_middle);
    return anchored ? *anchored : shape;
}

bool covers(const Body& outer, const Body& inner) {
    Bitmap bare = inner.mask().solid;
    blend(bare, outer.mask().solid, inner.anchor() - outer.anchor(), Blend::subtract);
    return !any_set(bare, bare.rect());
}

Rect extent_of(const Body& body) {
    return bounds(body.mask().solid).value_or(Rect{0, 0, 1, 1}).moved(Point{} - body.anchor());
}

Bitmap spread(Bitmap bits, Rect offsets) {
    // A clear word at each end, and steps of less than a word, leave the inner loops without a test.
    std::vector<Word> before(bits.stride() + 2);
    for (int y = 0; y < bits.height(); ++y) {
        const auto row = bits.edit_row(y);
        if (std::all_of(row.begin(), row.end(), [](Word word) { return word == 0; })) continue;
        const auto pass = [&](std::size_t first, int shift) {
            std::copy(row.begin(), row.end(), before.begin() + 1);
            for (std::size_t i = 0; i < row.size(); ++i)
                row[i] |= before[first + i] >> shift | before[first + i + 1] << (word_bits - shift);
        };
        in_doubling_steps(-offsets.x, word_bits - 1, [&](int step) { pass(1, step); });
        in_doubling_steps(offsets.right() - 1, word_bits - 1, [&](int step) { pass(0, word_bits - step); });
        row.back() &= low_bits(bits.width() - (bits.stride() - 1) * word_bits);
    }
    in_doubling_steps(-offsets.y, bits.height(), [&](int step) {
        for (int y = 0; y + step < bits.height(); ++y)
            unite_rows(bits, y, y + step);
    });
    in_doubling_steps(offsets.bottom() - 1, bits.height(), [&](int step) {
        for (int y = bits.height() - 1; y >= step; --y)
            unite_rows(bits, y, y - step);
    });
    return bits;
}

std::vector<Extent> extents_of(const Regions& regions) {
    std::vector<Extent> extents(regions.count + 1);
    for_each_labelled_run(
        regions, [&](const Regions::Run& run, int y) { extents[run.region].add(run.begin, run.end, y); });
    return extents;
}

Bitmap bits_of(const Regions& regions, Size size, const std::vector<bool>& chosen) {
    Bitmap bits(size);
    for_each_labelled_run(regions, [&](const Regions::Run& run, int y) {
        if (chosen[run.region]) fill_run(bits.edit_row(y), run.begin, run.end);
    });
    return bits;
}

}  // namespace walkbake::check
