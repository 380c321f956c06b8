#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/core/result.hpp>

namespace walkbake {

/// The pixels that a mover takes up. A W by H body at (x,y) has its top-left pixel at (x - W/2, y - H/2).
class Body {
public:
    enum class Shape : std::uint8_t { box, ellipse, sprite };

    /// A single pixel.
    Body();

    // Each side is from 1 to `limits::body_side` pixels.
    [[nodiscard]] static Result<Body> box(Size size);
    /// The pixels whose centres lie in the ellipse that fills `size`.
    [[nodiscard]] static Result<Body> ellipse(Size size);
    /// The solid pixels of `pixels`, untrimmed. There must be at least one.
    [[nodiscard]] static Result<Body> sprite(Mask pixels);

    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] Size size() const { return mask_.size(); }
    [[nodiscard]] const Mask& mask() const { return mask_; }
    /// From the top-left pixel to the position.
    [[nodiscard]] Point anchor() const { return {size().w / 2, size().h / 2}; }
    [[nodiscard]] Rect box_at(Point position) const { return Rect::at(position - anchor(), size()); }

    friend bool operator==(const Body&, const Body&) = default;

private:
    Body(Shape shape, Mask mask) : shape_(shape), mask_(std::move(mask)) {}

    Shape shape_ = Shape::box;
    Mask mask_;
};

}  // namespace walkbake
