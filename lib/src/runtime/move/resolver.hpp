#pragma once

#include <walkbake/move/mover.hpp>

/// The whole slide resolver. A `Ground` says where the body may stand, and a `Pilot` where it wants to go.
namespace walkbake {

inline constexpr std::int32_t straight_cost = Speed::one_pixel;
inline constexpr std::int32_t diagonal_cost = 92682;  ///< The square root of 2, in those units.

[[nodiscard]] constexpr Point signs_of(Point v) {
    return {(v.x > 0) - (v.x < 0), (v.y > 0) - (v.y < 0)};
}

[[nodiscard]] constexpr bool is_slanted(Point v) {
    return v.x != 0 && v.y != 0;
}

[[nodiscard]] constexpr std::int64_t dot(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

/// Whether a vector with these lengths along the axes lies within 20 degrees of one, and a little to spare.
[[nodiscard]] constexpr bool is_near_axis(std::int64_t longer, std::int64_t shorter) {
    return 8 * shorter <= 3 * longer;
}

/// How far the body looks sideways along each axis.
[[nodiscard]] inline Size reach_of(const SlideOptions& options, Size body) {
    return {options.reach.value_or(body.w - 1), options.reach.value_or(body.h - 1)};
}

/// The step toward the nearest place beside `at` from which the body could go `ahead`. A tie goes to
/// the side of `lean`, or else to none. That step leaves the same place nearer still, which is why no
/// direction need be remembered.
template <class Ground>
[[nodiscard]] Point look_sideways(Ground& ground, Point at, Point ahead, Size reach, Point lean = {}) {
    const Point side = ahead.x != 0 ? Point{0, 1} : Point{1, 0};
    const int farthest = ahead.x != 0 ? reach.h : reach.w;
    Point before = at;
    Point after = at;
    bool before_free = true;
    bool after_free = true;
    for (int distance = 1; distance <= farthest && (before_free || after_free); ++distance) {
        before = before - side;
        after = after + side;
        before_free = before_free && ground.allows(before);
        after_free = after_free && ground.allows(after);
        const bool opens_before = before_free && ground.allows(before + ahead);
        const bool opens_after = after_free && ground.allows(after + ahead);
        const bool is_tie = opens_before && opens_after;
        if (is_tie && lean == Point{}) break;
        if (opens_before || opens_after) {
            const Point nearer = opens_after ? side : Point{} - side;
            const Point aside = is_tie ? lean : nearer;
            return distance == 1 ? aside + ahead : aside;
        }
    }
    return {};
}

/// The step taken in place of `wanted`, one step of a vector whose signs are `lean`. (0,0) if there is none.
template <class Ground>
[[nodiscard]] inline Point resolve(Ground& ground, Point at, Point wanted, Point lean, Size reach) {
    if (!is_slanted(wanted) && ground.allows(at + wanted)) return wanted;
    if (!is_slanted(lean)) return look_sideways(ground, at, lean, reach);

    const Point along_x{lean.x, 0};
    const Point along_y{0, lean.y};
    const bool x_free = ground.allows(at + along_x);
    if (!x_free && !ground.allows(at + along_y)) return {};
    if (is_slanted(wanted) && ground.allows(at + wanted)) return wanted;
    return x_free ? along_x : along_y;
}

/// A pilot's next step.
struct Choice {
    Point wanted;  ///< (0,0) when there is nowhere to go.
    Point step;    ///< (0,0) when there is no way.
};

inline void come_to_rest(Mover& mover) {
    mover.budget = 0;
    mover.phase = Mover::level_phase;
}

/// One frame: takes the pilot's steps while the budget pays for them.
template <class Ground, class Pilot>
inline Motion drive(Mover& mover, Ground& ground, Pilot& pilot) {
    const std::int32_t slanted_cost =
        mover.options.diagonal == Diagonal::full ? straight_cost : diagonal_cost;
    std::int32_t budget = mover.budget + mover.options.speed.units;
    Point at = mover.position;
    Motion motion;
    for (;;) {
        const Choice choice = pilot.choose(ground, at);
        const bool wants_to = choice.wanted != Point{};
        motion.driven = motion.driven || wants_to;
        if (choice.step == Point{}) {
            if (wants_to) ground.refused(at, choice.wanted);
            motion.blocked = wants_to;
            mover.position = at;
            come_to_rest(mover);
            return motion;
        }
        const bool slanted = is_slanted(choice.step);
        const std::int32_t cost = slanted ? slanted_cost : straight_cost;
        // A slow body that is still saving up for a step aside is sliding too.
        if (choice.step != choice.wanted && (cost <= budget || !motion.moved())) {
            ground.refused(at, choice.wanted);
            motion.deflected = true;
        }
        if (cost > budget) break;
        if (!ground.admits(at, at + choice.step)) {
            budget = 0;
            break;
        }
        budget -= cost;
        motion.diagonal_steps += slanted ? 1 : 0;
        motion.straight_steps += slanted ? 0 : 1;
        pilot.took(at, choice);
        at = at + choice.step;
        if (!ground.enter(at)) break;
    }
    mover.position = at;
    mover.budget = budget;
    return motion;
}

}  // namespace walkbake
