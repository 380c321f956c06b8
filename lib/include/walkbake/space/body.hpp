#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/core/result.hpp>

#include <memory>

namespace walkbake {

/// The pixels that a mover takes up. Unless it is given an anchor, a W by H body at (x,y) has its top-left
/// pixel at (x - W/2, y - H/2). Thread-safe, and cheap to copy.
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

    /// This shape with its pixel `anchor` standing at the position. That may lie outside the shape, by up to
    /// `limits::body_side` pixels.
    [[nodiscard]] Result<Body> anchored_at(Point anchor) const;

    [[nodiscard]] Shape shape() const { return shape_; }
    [[nodiscard]] Size size() const { return size_; }
    /// A box or an ellipse is drawn on first use.
    [[nodiscard]] const Mask& mask() const;
    /// From the top-left pixel to the position.
    [[nodiscard]] Point anchor() const { return anchor_; }
    [[nodiscard]] bool is_centred() const { return anchor_ == Point{size_.w / 2, size_.h / 2}; }
    [[nodiscard]] Rect box_at(Point position) const { return Rect::at(position - anchor(), size()); }

    friend bool operator==(const Body& a, const Body& b);

private:
    struct Pixels;
    Body(Shape shape, Size size);

    Shape shape_;
    Size size_;
    Point anchor_;
    std::shared_ptr<const Pixels> pixels_;
};

}  // namespace walkbake
