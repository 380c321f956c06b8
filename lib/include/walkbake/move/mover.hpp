#pragma once

#include <walkbake/core/limits.hpp>
#include <walkbake/space/free_space.hpp>

/// The slide resolver. Positions are whole pixels and the arithmetic is integer, so equal calls give equal
/// positions on every machine. A frame costs one or two bit tests for each pixel travelled, and up to four
/// for each pixel of reach where it looks sideways.
namespace walkbake {

/// Travel in a frame.
struct Speed {
    static constexpr std::int32_t one_pixel = 65536;

    std::int32_t units = 0;  ///< In 1/65536 of a pixel, from 1 to `limits::speed` pixels.

    /// To the nearest unit. Out of range it gives a speed that `make_mover` refuses.
    [[nodiscard]] static constexpr Speed pixels(double count) {
        if (!(count > 0 && count <= limits::speed)) return {};
        return {(static_cast<std::int32_t>(count * 2 * one_pixel) + 1) / 2};
    }
    /// In pixels, rounded up.
    [[nodiscard]] constexpr int whole_pixels() const { return ceil_div(units, one_pixel); }
    friend constexpr bool operator==(Speed, Speed) = default;
};

/// What a diagonal step costs.
enum class Diagonal : std::uint8_t {
    normalized,  ///< Its length, so the body is as fast in every direction.
    full,        ///< One pixel, so each axis runs at full speed, as in older games.
};

struct SlideOptions {
    Speed speed = Speed::pixels(4);  ///< Per frame.
    /// Pixels searched sideways, from 0 to `limits::map_side`. If unset, one less than the body's size across
    /// the direction of travel.
    std::optional<int> reach = {};
    Diagonal diagonal = Diagonal::normalized;
};

/// All that one body carries from frame to frame. Plain data: copy it to save a game or to roll back.
struct Mover {
    static constexpr std::uint32_t level_phase = 1U << 31;

    Point position;
    SlideOptions options = {};
    std::int32_t budget = 0;            ///< Travel left over from the last frame, in the units of `Speed`.
    std::uint32_t phase = level_phase;  ///< The part of a pixel owed to a slanted vector's shorter axis.

    // For `move`, in the units of `Speed`.
    Point fraction = {};      ///< From `position` to the exact position. Less than a pixel on each axis.
    std::int32_t effort = 0;  ///< Travel saved up for a step aside.

    /// The line that the last frame of a course ended on, which a new course to much the same point goes on
    /// with.
    struct Line {
        Point origin;
        Point target;
        int step = 0;  ///< 0 if there is no such line.
        int age = 0;   ///< Frames since that course was new.
    };
    Line line = {};

    // Under tile movement.
    Point to_go = {};   ///< The pixels left of the step that is under way.
    Point facing = {};  ///< The last step that it took or tried, in cells.
};

/// What one frame did.
struct Motion {
    int straight_steps = 0;
    int diagonal_steps = 0;
    bool driven = false;     ///< The body had somewhere to go.
    bool deflected = false;  ///< An obstacle turned it aside.
    bool blocked = false;    ///< The frame ended with the body unable to step.

    [[nodiscard]] bool moved() const { return straight_steps + diagonal_steps > 0; }
};

/// Why no mover can have `options`, if that is so.
[[nodiscard]] std::optional<Failure> fault_of(const SlideOptions& options);

/// A body at rest. Fails unless `start` is free and the options are in range.
[[nodiscard]] Result<Mover> make_mover(const FreeSpace& space, Point start, const SlideOptions& options = {});

/// One frame with `direction` held: any vector, whose length does not matter. With (0,0) the body stands.
Motion hold(Mover& mover, const FreeSpace& space, Point direction);

}  // namespace walkbake
