// A cheapest path is a chain of staircases, each of two directions, whose steps may come in any order that
// the walls allow. To make each leg as long as it can be, so that the next still gets back to the path, gives
// the fewest legs of all the orders that pass each obstacle on the same side. That is the greedy method of
// Suri, "A Linear Time Algorithm for Minimum Link Paths Inside a Simple Polygon" (1986).
#include "slide.hpp"

#include "cell_path.hpp"
#include "floors.hpp"
#include "scratch.hpp"

#include <utility>

namespace walkbake::path {
namespace {

/// The direction of a leg that crosses no wrapping edge.
int step_between(Cell from, Cell to) {
    static constexpr std::array<std::uint8_t, 9> steps{6, 3, 7, 2, 0, 0, 5, 1, 4};
    return steps[4 + sign(to.x - from.x) + 3 * sign(to.y - from.y)];
}

Leg leg_between(Cell from, Cell to) {
    return {step_between(from, to), std::max(std::abs(to.x - from.x), std::abs(to.y - from.y))};
}

/// To go `ahead` beyond the turn after a staircase's first leg, and then `aside`, back onto the staircase.
struct Slide {
    int ahead = 0;
    int aside = 0;
    std::size_t leg = 0;  ///< The one that it comes onto, which has the first one's direction.
    int passed = 0;       ///< The steps ahead from the turn to where that leg begins.
};

/// The longest slide of `least` to `most` steps that the walls allow, or one of no steps.
template <class Floor>
Slide free_slide(const Floor& floor, Cell turn, std::span<const Leg> stairs, int least, int most) {
    const int side = stairs[1].step;
    Slide slide{most, stairs[1].length, 2};
    for (; slide.passed + stairs[slide.leg].length < most; slide.leg += 2) {
        slide.passed += stairs[slide.leg].length;
        slide.aside += stairs[slide.leg + 1].length;
    }
    // What stops one way aside mostly stops the next, so each is tried from there on first.
    for (int stop = 0; slide.ahead >= least; --slide.ahead) {
        if (slide.ahead == slide.passed) {
            slide.aside -= stairs[slide.leg - 1].length;
            slide.leg -= 2;
            slide.passed -= stairs[slide.leg].length;
        }
        const Cell corner = floor.moved(turn, stairs[0].step, slide.ahead);
        const int first = std::min(stop, slide.aside);
        stop = first + floor.run(floor.moved(corner, side, first), {side, slide.aside - first});
        if (stop < slide.aside) continue;
        stop = floor.run(corner, {side, first});
        if (stop == first) return slide;
    }
    return {};
}

/// The same, of those that cost no more than the steps that they replace.
Slide cheap_slide(const AnyFloor& floor, Cell turn, std::span<const Leg> stairs, int least, int most) {
    const auto is_cheap = [&](const Slide& slide) {
        const std::array legs{Leg{stairs[0].step, slide.ahead}, Leg{stairs[1].step, slide.aside}};
        const Leg rest{stairs[0].step, slide.ahead - slide.passed};
        const Cell last = floor.moved(floor.moved(turn, rest.step, slide.passed), legs[1].step, slide.aside);
        const double old = floor.cost(turn, stairs.subspan(1, slide.leg - 1)) + floor.cost(last, {&rest, 1});
        return floor.cost(turn, legs) <= old + floor.graph.noise_in(old);
    };
    Slide best;
    for (int tried = most; least <= most; tried = (least + most + 1) / 2) {
        const Slide slide = free_slide(floor, turn, stairs, least, tried);
        if (slide.ahead != 0 && !is_cheap(slide)) {
            most = slide.ahead - 1;
            continue;
        }
        if (slide.ahead != 0) best = slide;
        least = tried + 1;
    }
    return best;
}

template <class Floor>
Slide best_slide(const Floor& floor, Cell turn, std::span<const Leg> stairs, int ahead_in_all) {
    // To shorten the last leg ahead saves no turn.
    const int least = stairs.size() <= 4 ? ahead_in_all : 1;
    const int most = floor.run(turn, {stairs[0].step, ahead_in_all});
    if (most < least) return {};
    if constexpr (Floor::may_have_costs)
        if (!floor.grid.costs.empty()) return cheap_slide(floor, turn, stairs, least, most);
    return free_slide(floor, turn, stairs, least, most);
}

/// Lengthens each leg of a staircase in turn. Returns the legs that are left, which are at its front.
template <class Floor>
std::span<Leg> lengthen_legs(const Floor& floor, Cell at, std::span<Leg> stairs) {
    std::array<int, 2> left{};  // The steps ahead and aside that are still to come.
    for (std::size_t i = 0; i < stairs.size(); ++i)
        left[i % 2] += stairs[i].length;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < stairs.size(); left = {left[1], left[0]}) {
        Leg leg = stairs[i];
        at = floor.moved(at, leg.step, leg.length);
        const Slide slide =
            i + 2 < stairs.size() ? best_slide(floor, at, stairs.subspan(i), left[0] - leg.length) : Slide{};
        if (slide.ahead == 0) {
            ++i;
        } else {
            const Leg aside{stairs[i + 1].step, slide.aside};
            leg.length += slide.ahead;
            at = floor.moved(at, leg.step, slide.ahead);
            i += slide.leg;
            stairs[i].length -= slide.ahead - slide.passed;
            if (stairs[i].length > 0) {
                stairs[--i] = aside;
            } else if (i + 1 < stairs.size()) {
                stairs[++i].length += aside.length;
            } else {
                stairs[i] = aside;
            }
        }
        left[0] -= leg.length;
        stairs[kept++] = leg;
    }
    return stairs.first(kept);
}

/// `backward` is `floor` as one sees it who traces the walker's steps back. Legs that go get a length of 0.
template <class Floor>
void slide_legs(const Floor& floor, const Floor& backward, Cell start, std::span<Leg> legs) {
    for (std::size_t i = 0; i + 2 < legs.size();) {
        Cell end = floor.moved(start, legs[i].step, legs[i].length);
        if (legs[i + 2].step != legs[i].step) {
            start = end;
            ++i;
            continue;
        }
        std::size_t last = i + 1;
        for (; last + 1 < legs.size() && legs[last + 1].step == legs[last - 1].step; ++last)
            end = floor.moved(end, legs[last].step, legs[last].length);
        end = floor.moved(end, legs[last].step, legs[last].length);

        // Three legs can only become two, which begin or end aside.
        const int aside = legs[i + 1].step;
        if (last > i + 2 || floor.can_step(start, aside) || backward.can_step(end, opposite(aside))) {
            // A pass keeps the first direction, so it takes one from each end.
            const std::span stairs = legs.subspan(i, last + 1 - i);
            std::span<Leg> kept = lengthen_legs(floor, start, stairs);
            turn_round(kept);
            if (kept.size() > 2) kept = lengthen_legs(backward, end, kept);
            std::fill(stairs.begin() + std::ssize(kept), stairs.end(), Leg{});
            turn_round(stairs);
        }
        i = last;
        start = floor.moved(end, opposite(legs[i].step), legs[i].length);
    }
}

/// Drops the legs that have no steps, and joins those in one direction.
void join_legs(std::vector<Leg>& legs) {
    std::size_t kept = 0;
    for (const Leg leg : legs) {
        if (kept > 0 && legs[kept - 1].step == leg.step) {
            legs[kept - 1].length += leg.length;
        } else if (leg.length > 0) {
            legs[kept++] = leg;
        }
    }
    legs.resize(kept);
}

template <class Floor>
bool can_walk_legs(const Floor& floor, Cell at, std::span<const Leg> legs) {
    return std::all_of(legs.begin(), legs.end(), [&](Leg leg) {
        return floor.run(std::exchange(at, along(at, leg.step, leg.length)), leg) == leg.length;
    });
}

/// Searches the staircases that sliding has left, a few legs at a time, for ways past the other sides of
/// obstacles. All steps must cost the same.
template <class Floor>
void search_stairs(const Floor& floor, const Bitmap& open, Cell start, SearchScratch::Data& scratch) {
    constexpr std::size_t most_legs = 12;
    constexpr std::int64_t most_cells = 1 << 20;  // Of the box round them.
    std::vector<Leg>& legs = scratch.legs;
    join_legs(legs);
    for (std::size_t i = 0; i + 3 < legs.size();) {
        std::size_t count = 2;
        Cell end = along(along(start, legs[i].step, legs[i].length), legs[i + 1].step, legs[i + 1].length);
        for (;
             count < most_legs && i + count < legs.size() && legs[i + count].step == legs[i + count - 2].step;
             ++count)
            end = along(end, legs[i + count].step, legs[i + count].length);
        const auto stairs = std::span(legs).subspan(i, count);
        if (count > 3 && std::abs(std::int64_t{end.x - start.x} * (end.y - start.y)) <= most_cells) {
            const std::vector<Leg> fewer = fewer_stairs(open, start, stairs, scratch.stair_planes);
            if (!fewer.empty() && can_walk_legs(floor, start, fewer)) {
                // The first may come in line with the leg before, which then begins the next try.
                const bool joins = i > 0 && legs[i - 1].step == fewer.front().step;
                if (joins) start = floor.moved(start, opposite(legs[i - 1].step), legs[i - 1].length);
                i -= joins ? 1 : 0;
                std::fill(std::copy(fewer.begin(), fewer.end(), stairs.begin()), stairs.end(), Leg{});
                count = fewer.size();
                join_legs(legs);
            }
        }
        for (const std::size_t next = i + (stairs.size() == most_legs ? count / 2 : count - 1);
             i < next && i < legs.size(); ++i)
            start = floor.moved(start, legs[i].step, legs[i].length);
    }
}

Leg leg_across_edge(const StepGraph& graph, Cell from, Cell to) {
    for (unsigned open = graph.steps_from(from);; open &= open - 1)
        if (const int step = std::countr_zero(open);
            graph.beyond(from, step) == to && after(from, step) != to)
            return {step, 1};
}

}  // namespace

void slide_turns(CellPath& way, const Grid& grid, Moves moves, SearchScratch& scratch) {
    if (way.turns.size() < 4) return;
    const AnyFloor floor{grid, {grid, moves}};
    std::vector<Leg>& legs = scratch.data().legs;
    legs.clear();
    for (std::size_t i = 1; i < way.turns.size(); ++i) {
        const Leg leg = is_wrap(way.wraps, i) ? leg_across_edge(floor.graph, way.turns[i - 1], way.turns[i])
                                              : leg_between(way.turns[i - 1], way.turns[i]);
        if (legs.empty() || legs.back().step != leg.step) legs.push_back({leg.step, 0});
        legs.back().length += leg.length;
    }
    slide_legs(floor, {grid, {grid, moves, Travel::backward}}, way.turns.front(), legs);
    if (grid.costs.empty()) search_stairs(floor, grid.walkable, way.turns.front(), scratch.data());
    way.turns.resize(1);
    way.wraps.clear();
    for (const auto [step, length] : legs) {
        if (!floor.graph.wraps() && length > 0) way.turns.push_back(along(way.turns.back(), step, length));
        for (int i = 0; floor.graph.wraps() && i < length; ++i)
            add_step(way, floor.graph, step);
    }
}

void slide_turns(std::vector<Cell>& turns, const JumpPlanes& planes, const Bitmap* open,
                 SearchScratch& scratch) {
    if (turns.size() < 4) return;
    std::vector<Leg>& legs = scratch.data().legs;
    legs.resize(turns.size() - 1);
    for (std::size_t i = 0; i < legs.size(); ++i)
        legs[i] = leg_between(turns[i], turns[i + 1]);
    const PlainFloor floor{planes};
    slide_legs(floor, floor, turns.front(), legs);
    if (open != nullptr) search_stairs(floor, *open, turns.front(), scratch.data());
    std::size_t last = 0;
    Cell at = turns.front();
    for (const auto [step, length] : legs) {
        at = along(at, step, length);
        last += length > 0 ? 1 : 0;
        turns[last] = at;
    }
    turns.resize(last + 1);
}

}  // namespace walkbake::path
