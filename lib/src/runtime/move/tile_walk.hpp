#pragma once

#include "surface.hpp"

#include <walkbake/core/cell_as_point.hpp>
#include <walkbake/move/tile_mover.hpp>

#include <cstdlib>

/// The resolver under tile movement. Its `Ground` and its `Pilot` count in cells, held in a `Point`.
namespace walkbake {

/// Tiles with nobody else on them.
class TileFloor {
public:
    explicit TileFloor(const Grid& tiles) : tiles_(tiles), tiling_(*tiles.tiling) {}

    [[nodiscard]] const Tiling& tiling() const { return tiling_; }

    /// The cell that `step` leads to.
    [[nodiscard]] Point after(Point at, Point step) const {
        return wrapped(at + step, Rect::at({}, tiling_.cells));
    }

    /// The step that leads from `at` to its neighbour `next`, perhaps round the map's edge.
    [[nodiscard]] Point step_to(Point at, Point next) const {
        const Point step = signs_of(next - at);
        return after(at, step) == next && can_step(at, step) ? step : Point{} - step;
    }

    /// A diagonal needs both of its two-step ways.
    [[nodiscard]] bool can_step(Point at, Point step) const {
        if (is_slanted(step)) {
            const Point across{step.x, 0};
            const Point down{0, step.y};
            return can_step(at, across) && can_step(after(at, across), down) && can_step(at, down) &&
                   can_step(after(at, down), across);
        }
        // Only the cell ahead must be free, so one who was put down in a blocked cell can step out of it.
        const Sides sides = tiling_.contains(as_cell(at)) ? tiling_.sides_of(as_cell(at)) : 0;
        const auto is_its_side = [&](Sides one) { return side::step(one) == step && (sides & one) != 0; };
        return std::any_of(side::each.begin(), side::each.end(), is_its_side) &&
               tiles_.allows(as_cell(after(at, step)));
    }
    [[nodiscard]] bool allows(Point at, Point step) const { return can_step(at, step); }
    void refused(Point, Point) const {}
    [[nodiscard]] bool admits(Point, Point) const { return true; }
    void enter(Point) const {}

    /// `p` brought back into `area` along the axes on which the map wraps.
    [[nodiscard]] Point wrapped(Point p, Rect area) const {
        if (tiling_.wraps_x) p.x -= floor_div(p.x - area.x, area.w) * area.w;
        if (tiling_.wraps_y) p.y -= floor_div(p.y - area.y, area.h) * area.h;
        return p;
    }
    [[nodiscard]] Point wrapped_pixel(Point p) const {
        const Size whole{tiling_.cells.w * tiling_.cell_size.w, tiling_.cells.h * tiling_.cell_size.h};
        return wrapped(p, Rect::at(tiling_.offset, whole));
    }

private:
    const Grid& tiles_;
    const Tiling& tiling_;
};

/// A held direction.
class TileKeyPilot {
public:
    TileKeyPilot(Point direction, bool slides) {
        const std::int64_t x = std::llabs(direction.x);
        const std::int64_t y = std::llabs(direction.y);
        const Point signs = signs_of(direction);
        first_ = x >= y ? Point{signs.x, 0} : Point{0, signs.y};
        if (slides && !is_near_axis(std::max(x, y), std::min(x, y))) second_ = signs - first_;
    }

    template <class Ground>
    Choice choose(Ground& ground, Point at) const {
        for (const Point step : {first_, second_})
            if (step != Point{} && ground.allows(at, step)) return {first_, step};
        return {first_, {}};
    }
    void took(Point, Choice) const {}

private:
    Point first_;
    Point second_;
};

/// Each of its steps leads closer to a waypoint, so every course ends.
class TileCoursePilot {
public:
    TileCoursePilot(Course& course, const Grid& tiles) : course_(course), tiles_(tiles), floor_(tiles) {}

    template <class Ground>
    Choice choose(Ground& ground, Point at) {
        while (!course_.arrived() && target() == at)
            ++course_.leg_.index;
        if (course_.finished()) return {};
        const Point whole = way_from(at);
        const Point signs = signs_of(whole);
        if (std::abs(whole.x) == std::abs(whole.y) && is_route() && ground.allows(at, signs))
            return {signs, signs};
        const Point longer = std::abs(whole.x) >= std::abs(whole.y) ? Point{signs.x, 0} : Point{0, signs.y};
        for (const Point step : {longer, signs - longer})
            if (step != Point{} && ground.allows(at, step)) return {longer, step};
        course_.resting_ = true;
        return {longer, {}};
    }
    void took(Point, Choice) const {}

private:
    [[nodiscard]] Point target() const {
        return as_point(tiles_.cell_at(course_.waypoints_[course_.leg_.index]));
    }
    /// Only a leg between two waypoints is taken as a request for diagonal steps.
    [[nodiscard]] bool is_route() const { return course_.leg_.index > 0; }
    /// In cells: the shortest way to the target that is straight and open, round the map's edges or not.
    [[nodiscard]] Point way_from(Point at) const;
    [[nodiscard]] bool is_open_run(Point at, Point whole) const;

    Course& course_;
    const Grid& tiles_;
    TileFloor floor_;
};

/// Walks as much of the step under way as `budget` pays for. True once the walker stands in a cell's centre.
bool finish_tile_step(Mover& mover, const TileFloor& floor, std::int32_t& budget, Motion& motion);

/// One frame of `speed`: finishes the step under way, and begins the pilot's next ones.
template <class Ground, class Pilot>
Motion drive_on_tiles(Mover& mover, const TileFloor& floor, Ground& ground, Pilot& pilot, Speed speed) {
    std::int32_t budget = mover.budget + speed.units;
    Motion motion{.driven = mover.to_go != Point{}};
    while (finish_tile_step(mover, floor, budget, motion)) {
        const Point at = as_point(floor.tiling().cell_at(mover.position));
        const Choice choice = pilot.choose(ground, at);
        if (choice.wanted == Point{}) {
            budget = 0;
            break;
        }
        motion.driven = true;
        mover.facing = choice.wanted;
        if (choice.step == Point{}) {
            ground.refused(at, choice.wanted);
            motion.blocked = true;
            budget = 0;
            break;
        }
        // A step that has not left the centre would bind the walker to a key that may be up by the next
        // frame.
        const bool is_dear = is_slanted(choice.step) && mover.options.diagonal == Diagonal::normalized;
        if (budget < (is_dear ? diagonal_cost : straight_cost)) break;
        if (!ground.admits(at, floor.after(at, choice.step))) {
            budget = 0;
            break;
        }
        if (choice.step != choice.wanted) {
            ground.refused(at, choice.wanted);
            motion.deflected = true;
        }
        const Size cell = floor.tiling().cell_size;
        mover.facing = choice.step;
        mover.to_go = {choice.step.x * cell.w, choice.step.y * cell.h};
        pilot.took(at, choice);
        ground.enter(floor.after(at, choice.step));
    }
    mover.budget = budget;
    return motion;
}

/// One frame of `move`.
template <class Ground>
Travel travel_on_tiles(Mover& mover, const TileFloor& floor, Ground& ground, Displacement by,
                       OnContact response) {
    const Point vector{by.x, by.y};
    const double length = length_of(to_vector(vector));
    const Speed speed =
        vector == Point{} ? mover.options.speed : Speed{static_cast<std::int32_t>(std::lround(length))};
    TileKeyPilot pilot(vector, response == OnContact::slide);
    Travel travel;
    travel.motion = drive_on_tiles(mover, floor, ground, pilot, speed);
    travel.distance = travel.motion.straight_steps;
    travel.exact = to_vector(mover.position);
    if (!travel.motion.blocked) return travel;
    const double unspent = std::max(1 - travel.distance * Speed::one_pixel / length, 0.0) / Speed::one_pixel;
    travel.left = {by.x * unspent, by.y * unspent};
    travel.normal = to_vector(Point{} - mover.facing);
    return travel;
}

}  // namespace walkbake
