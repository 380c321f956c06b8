#pragma once

#include "surface.hpp"

#include <array>

/// The resolver behind `move`. It works on any `Ground` that `drive` does.
namespace walkbake {

[[nodiscard]] constexpr Vector in_pixels(std::int64_t x, std::int64_t y) {
    return {static_cast<double>(x) / Speed::one_pixel, static_cast<double>(y) / Speed::one_pixel};
}

/// One frame's displacement. Both axes run on one clock, which counts the travel along the longer of them.
template <class Ground>
class Traveller {
public:
    Traveller(Mover& mover, Ground& ground, Size body, Displacement by, OnContact response)
        : mover_(mover), ground_(ground), heading_{by.x, by.y},
          stops_(response == OnContact::stop), axes_{axis_of({1, 0}, by.x, mover.fraction.x),
                                                     axis_of({0, 1}, by.y, mover.fraction.y)} {
        if (axes_[1].total > axes_[0].total) std::swap(axes_[0], axes_[1]);
        const Size reach = reach_of(mover.options, body);
        reach_ = ahead().step.x != 0 ? reach.h : reach.w;
        if (!mover.options.reach) reach_ = std::max(reach_, highest_bump);
    }

    Travel run() && {
        mover_.line.step = 0;
        travel_.motion.driven = heading_ != Point{};
        const Point began = mover_.position;
        const Point fraction = mover_.fraction;
        while (clock_ < ahead().total) {
            look_ahead();
            const std::optional<Swerve> swerve = stops_ ? std::nullopt : find_swerve();
            if (!(swerve ? take(*swerve) : go_straight())) break;
        }
        mover_.fraction = {};
        Point left;
        for (const Axis& axis : axes_) {
            mover_.fraction = mover_.fraction + times(axis.step, axis.offset);
            left = left + times(axis.step, axis.lost + axis.total - share(axis, clock_));
        }
        const Point whole = mover_.position - began - swerved_;
        const Point part = mover_.fraction - fraction;
        travel_.distance += length_of(in_pixels(whole.x * pixel + part.x, whole.y * pixel + part.y));
        travel_.left = in_pixels(left.x, left.y);
        travel_.exact = exact_position(mover_);
        if (met_at_) travel_.normal = normal();
        return travel_;
    }

private:
    static constexpr std::int64_t pixel = Speed::one_pixel;
    /// The exact position leads the pixel by this much before the body steps. Being over a half, it leaves
    /// slack in which a stick can tremble; being under 0.707, it keeps both axes within a pixel together.
    static constexpr std::int64_t step_at = pixel * 11 / 16;
    static constexpr int highest_bump = 2;
    static constexpr std::int32_t knight_cost = 146543;  ///< The square root of 5: 2 pixels aside and 1 on.

    /// Lengths along an axis count in the direction of travel.
    struct Axis {
        Point step;
        std::int64_t total = 0;
        std::int64_t offset = 0;  ///< From the pixel to the exact position.
        std::int64_t lost = 0;
        bool shut = false;
    };

    /// A step that the vector does not ask for, paid for by the travel along one axis.
    struct Swerve {
        Point step;
        std::size_t payer = 0;
        std::int32_t cost = straight_cost;
    };

    [[nodiscard]] static Point times(Point step, std::int64_t count) {
        return {static_cast<int>(step.x * count), static_cast<int>(step.y * count)};
    }

    [[nodiscard]] static Axis axis_of(Point line, std::int64_t travel, std::int64_t fraction) {
        const int sign = travel < 0 ? -1 : 1;
        return {times(line, sign), travel * sign, fraction * sign};
    }

    [[nodiscard]] const Axis& ahead() const { return axes_[0]; }
    [[nodiscard]] const Axis& aside() const { return axes_[1]; }

    /// The travel along `axis` by `time`, and the time by which that is `length`.
    [[nodiscard]] std::int64_t share(const Axis& axis, std::int64_t time) const {
        return axis.total == ahead().total ? time : time * axis.total / ahead().total;
    }
    [[nodiscard]] std::int64_t time_after(const Axis& axis, std::int64_t length) const {
        if (length <= 0) return clock_;
        if (axis.total == ahead().total) return clock_ + length;
        return ((share(axis, clock_) + length) * ahead().total + axis.total - 1) / axis.total;
    }

    void look_ahead() {
        for (Axis& axis : axes_)
            axis.shut = axis.total > 0 && !ground_.allows(mover_.position + axis.step);
    }

    /// Lets time pass until the next step along a free axis, and takes it. False if the frame ends early.
    bool go_straight() {
        mover_.effort = 0;
        std::int64_t until = ahead().total;
        const Axis* due = nullptr;
        for (const Axis& axis : axes_) {
            if (axis.total == 0 || (axis.shut && !stops_)) continue;
            const std::int64_t time = time_after(axis, (axis.shut ? 1 : step_at) - axis.offset);
            if (time > until || (time == until && due != nullptr)) continue;
            until = time;
            due = &axis;
        }
        int pressed = 0;
        for (Axis& axis : axes_) {
            axis.offset += share(axis, until) - share(axis, clock_);
            if (!axis.shut || axis.offset < 0) continue;
            ++pressed;
            if (axis.offset > 0) meet(axis);
            axis.lost += std::exchange(axis.offset, 0);
        }
        clock_ = until;
        const bool is_cornered = pressed == (aside().total > 0 ? 2 : 1);
        travel_.motion.blocked = met_at_ && (stops_ || is_cornered);
        if (due == nullptr || due->shut) return false;
        Axis& stepping = axes_[due == &ahead() ? 0 : 1];
        if (!admits(due->step)) {
            stepping.lost += std::exchange(stepping.offset, 0);
            return false;
        }
        stepping.offset -= pixel;
        ++travel_.motion.straight_steps;
        return enter(due->step) && (clock_ < ahead().total || finish_other_axis());
    }

    /// Both axes may fall due just as the frame ends.
    bool finish_other_axis() {
        look_ahead();
        return go_straight();
    }

    /// Saves up for `swerve`, and takes it once it is paid for. False if the frame ends first.
    bool take(const Swerve& swerve) {
        Axis& payer = axes_[swerve.payer];
        Axis& other = axes_[1 - swerve.payer];
        meet(payer);
        travel_.motion.deflected = true;
        const std::int64_t saved = mover_.effort + std::exchange(payer.offset, 0);
        const std::int64_t time = time_after(payer, swerve.cost - saved);
        const std::int64_t until = std::min(time, ahead().total);
        mover_.effort = static_cast<std::int32_t>(saved + share(payer, until) - share(payer, clock_));
        other.lost += share(other, until) - share(other, clock_);
        other.offset = 0;
        clock_ = until;
        if (time > until || !admits(swerve.step)) return false;

        mover_.effort = 0;
        ++(is_slanted(swerve.step) ? travel_.motion.diagonal_steps : travel_.motion.straight_steps);
        travel_.distance += length_of(to_vector(swerve.step));
        swerved_ = swerved_ + swerve.step;
        return enter(swerve.step);
    }

    bool admits(Point step) { return ground_.admits(mover_.position, mover_.position + step); }

    bool enter(Point step) {
        mover_.position = mover_.position + step;
        return ground_.enter(mover_.position);
    }

    [[nodiscard]] std::optional<Swerve> find_swerve() {
        if (!ahead().shut) return std::nullopt;
        if (is_near_axis(ahead().total, aside().total)) return swerve_as_key();
        const Point both = ahead().step + aside().step;
        if (!aside().shut) {
            if (!ground_.allows(mover_.position + both)) return std::nullopt;
            // Down a slope, at the speed that the vector has along the diagonal.
            const std::int64_t cost = 2 * pixel * ahead().total / (ahead().total + aside().total);
            return Swerve{both, 0, static_cast<std::int32_t>(cost)};
        }
        const std::optional<Swerve> swerve = ride_bump(0);
        return swerve ? swerve : ride_bump(1);
    }

    /// The shorter axis never moves while this has an answer, so it cannot undo such a step.
    [[nodiscard]] std::optional<Swerve> swerve_as_key() {
        const Point lean = aside().total > 0 ? aside().step : Point{};
        const Point step = look_sideways(ground_, mover_.position, ahead().step, {reach_, reach_}, lean);
        if (step == Point{}) return std::nullopt;
        const bool is_dear = is_slanted(step) && mover_.options.diagonal == Diagonal::normalized;
        return Swerve{step, 0, is_dear ? diagonal_cost : straight_cost};
    }

    /// In a corner, the step onto a bump in the way of the axis `payer`. It is no bump but a wall unless the
    /// body can go on far enough to gain half as much again along the vector as it gives up by rising.
    [[nodiscard]] std::optional<Swerve> ride_bump(std::size_t payer) {
        const Axis& along = axes_[payer];
        const Axis& against = axes_[1 - payer];
        std::optional<Swerve> lowest;
        Point risen = mover_.position;
        for (int height = 1; height <= std::min(highest_bump, reach_); ++height) {
            risen = risen - against.step;
            if (!ground_.allows(risen)) break;
            const std::int64_t run = (3 * height * against.total + 2 * along.total - 1) / (2 * along.total);
            std::int64_t free = 0;
            while (free < run && ground_.allows(risen + times(along.step, free + 1)))
                ++free;
            if (free > 0 && !lowest)
                lowest = {risen + along.step - mover_.position, payer,
                          height == 1 ? diagonal_cost : knight_cost};
            if (free == run) return height == 1 || !has_early_pocket(along, against) ? lowest : std::nullopt;
        }
        return std::nullopt;
    }

    /// Whether the body could get caught half way up a bump before it has gained anything, from where a ride
    /// along the other axis might take it back.
    [[nodiscard]] bool has_early_pocket(const Axis& along, const Axis& against) {
        for (std::int64_t gone = 1; 4 * gone * along.total < 3 * against.total; ++gone) {
            const Point half_way = mover_.position - against.step + times(along.step, gone);
            if (ground_.allows(half_way) && !ground_.allows(half_way + along.step)) return true;
        }
        return false;
    }

    void meet(const Axis& axis) {
        ground_.refused(mover_.position, axis.step);
        if (met_at_ != mover_.position) met_ = {};
        met_at_ = mover_.position;
        if (dot(met_, axis.step) == 0) met_ = met_ + axis.step;
        travel_.motion.deflected = travel_.motion.deflected || (!stops_ && aside().total > 0);
    }

    [[nodiscard]] Vector normal() {
        const auto is_free = [this](Point p) { return ground_.allows(p); };
        Vector sum;
        for (const Point into : {Point{met_.x, 0}, Point{0, met_.y}}) {
            if (into == Point{}) continue;
            const Vector one = normal_at(is_free, *met_at_ + into, into, heading_);
            sum = {sum.x + one.x, sum.y + one.y};
        }
        return unit(sum);
    }

    Mover& mover_;
    Ground& ground_;
    Point heading_;
    bool stops_;
    std::array<Axis, 2> axes_;  ///< The longer first.
    int reach_ = 0;
    std::int64_t clock_ = 0;
    Point swerved_;                ///< The sum of the swerves.
    std::optional<Point> met_at_;  ///< Where the body last pressed against something,
    Point met_;                    ///< and in which directions.
    Travel travel_;
};

}  // namespace walkbake
