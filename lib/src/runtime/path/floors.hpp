// How far a straight leg can be walked, and what it costs.
#pragma once

#include "jps.hpp"
#include "stairs.hpp"
#include "step_graph.hpp"

namespace walkbake::path {

/// Where all steps lead both ways and cost the same.
struct PlainFloor {
    static constexpr bool may_have_costs = false;
    const JumpPlanes& planes;

    [[nodiscard]] static Cell moved(Cell cell, int step, int length) { return along(cell, step, length); }

    [[nodiscard]] bool can_step(Cell from, int step) const {
        return can_step(planes.open.at(from.x, from.y), step);
    }

    [[nodiscard]] bool can_step(BitPlane::Bit from, int step) const {
        const BitPlane::Bit across = compass[step].x;
        const BitPlane::Bit down = compass[step].y * planes.open.pitch();
        const auto is_open = [&](BitPlane::Bit by) { return static_cast<int>(planes.open.test(from + by)); };
        return (is_open(across) & is_open(down) & is_open(across + down)) != 0;
    }

    /// How much of `leg` can be walked. `from` itself need not be open.
    [[nodiscard]] int run(Cell from, Leg leg) const {
        switch (leg.step) {
        case 0: return run_straight<1, 0>(from, leg.length);
        case 1: return run_straight<0, 1>(from, leg.length);
        case 2: return run_straight<-1, 0>(from, leg.length);
        case 3: return run_straight<0, -1>(from, leg.length);
        default: break;
        }
        const BitPlane::Bit stride = compass[leg.step].x + compass[leg.step].y * planes.open.pitch();
        int done = 0;
        for (BitPlane::Bit bit = planes.open.at(from.x, from.y); done < leg.length && can_step(bit, leg.step);
             bit += stride)
            ++done;
        return done;
    }

    template <int Dx, int Dy>
    [[nodiscard]] int run_straight(Cell from, int length) const {
        JumpPlanes::Cursor at = planes.cursor_at(from);
        for (int done = 0;;) {
            const int gap = planes.gap<Dx, Dy>(at);
            done += gap;
            if (done > length) return length;
            at = planes.moved(at, Dx * gap, Dy * gap);
            if (!planes.open.test(at.bit)) return done - 1;
        }
    }
};

/// With costs, one-way sides and wrapping edges.
struct AnyFloor {
    static constexpr bool may_have_costs = true;
    const Grid& grid;
    StepGraph graph;

    [[nodiscard]] Cell moved(Cell cell, int step, int length) const {
        const Cell end = along(cell, step, length);
        if (!graph.wraps()) return end;
        const auto wrap = [](int at, int side) { return at - floor_div(at, side) * side; };
        return {wrap(end.x, grid.columns()), wrap(end.y, grid.rows())};
    }

    [[nodiscard]] bool can_step(Cell from, int step) const {
        return (graph.steps_from(from) >> step & 1) != 0;
    }

    [[nodiscard]] int run(Cell from, Leg leg) const {
        int done = 0;
        for (; done < leg.length && can_step(from, leg.step); ++done)
            from = graph.beyond(from, leg.step);
        return done;
    }

    [[nodiscard]] double cost(Cell from, std::span<const Leg> legs) const {
        double sum = 0;
        for (const auto [step, length] : legs)
            for (int i = 0; i < length; ++i, from = graph.beyond(from, step))
                sum += graph.step_cost(from, step);
        return sum;
    }
};

}  // namespace walkbake::path
