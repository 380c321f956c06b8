#pragma once

#include <walkbake/move/mover.hpp>

/// Movement by a vector, for sticks, knock-backs and bullets. The arithmetic is integer.
namespace walkbake {

/// A vector in 1/65536 of a pixel. Either part is within `limits::speed` pixels.
struct Displacement {
    std::int32_t x = 0;
    std::int32_t y = 0;

    /// To the nearest unit. Nothing if a part is out of range.
    [[nodiscard]] static std::optional<Displacement> pixels(double dx, double dy);
    /// One frame of arrow keys, whose `direction` counts by its signs, at the speed of `options`.
    [[nodiscard]] static Displacement of_keys(Point direction, const SlideOptions& options);

    friend constexpr bool operator==(Displacement, Displacement) = default;
};

/// A place or a direction with fractions, in pixels.
struct Vector {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(Vector, Vector) = default;
};

/// What a body does when it meets something.
enum class OnContact : std::uint8_t {
    slide,  ///< It keeps its motion along a wall, and gets round corners and over bumps.
    stop,   ///< It goes no farther, as a dash or a bullet.
};

/// What one frame of `move` did.
struct Travel {
    Motion motion;        ///< It is `blocked` if it ended unable to go on along either axis.
    double distance = 0;  ///< Pixels travelled.
    Vector left;          ///< The part of the displacement that obstacles took, in pixels.
    /// Set after a contact: a unit vector that points away from what the body last met.
    std::optional<Vector> normal;
    Vector exact;  ///< The position with its fraction, to draw a sprite at.
};

/// The position with the fraction that `move` keeps.
[[nodiscard]] Vector exact_position(const Mover& mover);

/// One frame's displacement, zero included. Linear in the pixels travelled, times the reach at a wall.
///
/// In the open the body stays within a pixel of the exact sum. Against a wall it keeps only its motion along
/// that. Within 20 degrees of an axis it gets round what that axis's key gets round, and at other angles it
/// rides over bumps of up to 2 pixels. Under a steady vector it never returns to a pixel.
Travel move(Mover& mover, const FreeSpace& space, Displacement by, OnContact response = OnContact::slide);

}  // namespace walkbake
