#pragma once

#include "resolver.hpp"

#include <walkbake/move/course.hpp>
#include <walkbake/path/line.hpp>

#include <cstdlib>

/// Where a body wants to go, step by step, for one frame of `drive`.
namespace walkbake {

/// One of the eight directions, or none.
class KeyPilot {
public:
    KeyPilot(Point direction, Size reach) : lean_(signs_of(direction)), reach_(reach) {}

    [[nodiscard]] static bool takes(Point direction) {
        return !is_slanted(direction) || std::llabs(direction.x) == std::llabs(direction.y);
    }

    template <class Ground>
    Choice choose(Ground& ground, Point at) const {
        return {lean_, lean_ == Point{} ? lean_ : resolve(ground, at, lean_, lean_, reach_)};
    }
    void took(Point, Choice) const {}

private:
    Point lean_;
    Size reach_;
};

/// Any other vector. Every step runs along its longer axis, and along the shorter too when `phase` wraps.
class VectorPilot {
public:
    VectorPilot(Point direction, std::uint32_t& phase) : lean_(signs_of(direction)), phase_(phase) {
        const auto x = static_cast<std::uint64_t>(std::llabs(direction.x));
        const auto y = static_cast<std::uint64_t>(std::llabs(direction.y));
        straight_ = x > y ? Point{lean_.x, 0} : Point{0, lean_.y};
        slope_ = static_cast<std::uint32_t>((std::min(x, y) << 32) / std::max(x, y));
    }

    template <class Ground>
    Choice choose(Ground& ground, Point at) const {
        const Point wanted = phase_ + slope_ < phase_ ? lean_ : straight_;
        return {wanted, resolve(ground, at, wanted, lean_, {})};
    }
    void took(Point, Choice) { phase_ += slope_; }

private:
    Point lean_;
    Point straight_;
    std::uint32_t slope_ = 0;  ///< In 1/2^32.
    std::uint32_t& phase_;
};

/// One frame of `drive` with `direction` held.
template <class Ground>
inline Motion drive_held(Mover& mover, Ground& ground, Size body, Point direction) {
    mover.line.step = 0;
    if (KeyPilot::takes(direction)) {
        KeyPilot pilot(direction, reach_of(mover.options, body));
        return drive(mover, ground, pilot);
    }
    VectorPilot pilot(direction, mover.phase);
    return drive(mover, ground, pilot);
}

class CoursePilot {
public:
    CoursePilot(Course& course, const Mover& mover, const FreeSpace& space);

    template <class Ground>
    Choice choose(Ground& ground, Point at) {
        pass_waypoints(at);
        if (course_.finished()) return {};
        const Course::Leg& leg = course_.leg_;
        const Point wanted = line_point(leg.origin, target(), leg.step + 1) - at;
        const Point lean = signs_of(target() - at);
        const Size reach = reach_from(at);
        const Point step = resolve(ground, at, wanted, lean, reach);
        if (step != Point{} && is_new(at, step)) return {wanted, step};

        // A slide round a corner leaves the line, and the straight way back is where the body has just been.
        if (step != Point{} && is_slanted(lean)) {
            for (const Point axis : {Point{lean.x, 0}, Point{0, lean.y}}) {
                const Point onward = resolve(ground, at, axis, axis, reach);
                if (onward != Point{} && is_new(at, onward)) return {wanted, onward};
            }
        }
        course_.resting_ = true;
        return {wanted, {}};
    }
    void took(Point from, Choice choice);
    /// Takes the course back to where this frame began.
    void undo();
    /// Call it after the frame.
    void leave_line_with(Mover& mover) const;

private:
    [[nodiscard]] Point target() const { return course_.waypoints_[course_.leg_.index]; }
    [[nodiscard]] int distance_from(Point at) const;
    [[nodiscard]] Size reach_from(Point at) const;
    [[nodiscard]] bool is_new(Point at, Point step);
    void pass_waypoints(Point at);
    void begin(Course::Leg leg);

    Course& course_;
    const FreeSpace& space_;
    Size reach_;
    Course::Leg first_leg_;
};

}  // namespace walkbake
