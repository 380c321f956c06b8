#include <walkbake/core/limits.hpp>
#include <walkbake/core/once.hpp>
#include <walkbake/space/body.hpp>
#include <walkbake/space/capsule.hpp>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

std::optional<Failure> check_size(Size size) {
    if (size.w < 1 || size.h < 1)
        return Failure{Status::invalid_argument, "a body is at least 1 pixel a side"};
    if (size.w > limits::body_side || size.h > limits::body_side)
        return Failure{Status::too_large, "a body is at most 4096 pixels a side"};
    return std::nullopt;
}

Mask box_pixels(Size size) {
    Bitmap pixels(size);
    invert(pixels);
    return {std::move(pixels)};
}

Mask ellipse_pixels(Size size) {
    // In half pixels from the middle, so that pixel centres are whole numbers.
    const auto inside = [size](int x, int y) {
        const std::int64_t across = std::int64_t{2 * x + 1 - size.w} * size.h;
        const std::int64_t down = std::int64_t{2 * y + 1 - size.h} * size.w;
        return across * across + down * down <= size.area() * size.area();
    };
    Bitmap pixels(size);
    int left = (size.w + 1) / 2;  // Rows only widen on the way to the middle.
    for (int y = 0; y < (size.h + 1) / 2; ++y) {
        while (left > 0 && inside(left - 1, y))
            --left;
        fill_run(pixels.edit_row(y), left, size.w - left);
        fill_run(pixels.edit_row(size.h - 1 - y), left, size.w - left);
    }
    return {std::move(pixels)};
}

}  // namespace

struct Body::Pixels {
    Once<Mask> mask;
};

Body::Body(Shape shape, Size size)
    : shape_(shape), size_(size), anchor_{size.w / 2, size.h / 2}, pixels_(std::make_shared<const Pixels>()) {
}

Body::Body() : Body(Shape::box, {1, 1}) {}

Result<Body> Body::box(Size size) {
    if (const auto failure = check_size(size)) return *failure;
    return Body(Shape::box, size);
}

Result<Body> Body::ellipse(Size size) {
    if (const auto failure = check_size(size)) return *failure;
    return Body(Shape::ellipse, size);
}

Result<Body> capsule_body(Size size) {
    if (const auto failure = check_size(size)) return *failure;
    Mask pixels{Bitmap(size)};
    const double radius = std::min(size.w, size.h) / 2.0;
    for (int y = 0; y < size.h; ++y) {
        const double down = std::max(std::abs(y + 0.5 - size.h / 2.0) - (size.h / 2.0 - radius), 0.0);
        const int inset =
            static_cast<int>(std::ceil(radius - std::sqrt(radius * radius - down * down) - 0.5));
        fill(pixels.solid, {inset, y, size.w - 2 * inset, 1});
    }
    return Body::sprite(std::move(pixels));
}

Result<Body> Body::sprite(Mask pixels) {
    if (const auto failure = check_size(pixels.size())) return *failure;
    if (!any_set(pixels.solid, pixels.solid.rect()))
        return Failure{Status::invalid_argument, "the sprite has no solid pixel"};
    Body body(Shape::sprite, pixels.size());
    body.pixels_->mask.get([&] { return std::move(pixels); });
    return body;
}

Result<Body> Body::anchored_at(Point anchor) const {
    if (!Rect::at({}, size_).grown(limits::body_side).contains(anchor))
        return Failure{Status::too_large, "an anchor lies at most 4096 pixels outside its shape"};
    Body body = *this;
    body.anchor_ = anchor;
    return body;
}

const Mask& Body::mask() const {
    return pixels_->mask.get(
        [&] { return shape_ == Shape::box ? box_pixels(size_) : ellipse_pixels(size_); });
}

bool operator==(const Body& a, const Body& b) {
    if (a.shape_ != b.shape_ || a.size_ != b.size_ || a.anchor_ != b.anchor_) return false;
    return a.shape_ != Body::Shape::sprite || a.pixels_ == b.pixels_ || a.mask() == b.mask();
}

}  // namespace walkbake
