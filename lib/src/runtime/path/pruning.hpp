// Which steps a search may leave out. A step on from a cell is left out if the cell before can reach its end
// in another way that is cheaper, or as cheap with a shorter last step; with 4-way moves, with a horizontal
// one. Some cheapest path to each cell always remains. After Harabor and Grastien, "Online Graph Pruning for
// Pathfinding on Grid Maps" (2011), and Carlson and others, "Optimal Pathfinding on Weighted Grid Maps"
// (2023).
#pragma once

#include "octile.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::path {

/// Stands for the step that led to the cell in which a search began.
inline constexpr int no_heading = 8;

/// The diagonal between two straight steps at a right angle.
[[nodiscard]] constexpr int diagonal_between(int one, int other) {
    return 4 + ((one + 1) % 4 == other ? one : other);
}

/// The steps to try from a cell that was entered by the step `heading`, where it and all its neighbours cost
/// the same. `open` holds the 8-way steps that can be taken from it.
[[nodiscard]] constexpr unsigned onward_on_even_costs(Moves moves, int heading, unsigned open) {
    const unsigned allowed = open & (moves == Moves::eight ? all_steps : straight_steps);
    if (heading == no_heading) return allowed;
    unsigned onward = 1U << heading;
    if (heading >= 4) return allowed & (onward | 1U << (heading % 4) | 1U << ((heading + 1) % 4));
    for (const int side : {(heading + 1) % 4, (heading + 3) % 4}) {
        const bool passed_corner = (open >> diagonal_between(side, opposite(heading)) & 1) == 0;
        const bool may_turn = passed_corner || (moves == Moves::four && compass[heading].y != 0);
        if (may_turn) onward |= 1U << side | 1U << diagonal_between(side, heading);
    }
    return allowed & onward;
}

/// That, for each heading and each set of open steps.
using OnwardTable = std::array<std::array<std::uint8_t, all_steps + 1>, no_heading + 1>;

template <Moves Allowed>
inline constexpr OnwardTable onward_table = [] {
    OnwardTable table{};
    for (int heading = 0; heading <= no_heading; ++heading)
        for (unsigned open = 0; open <= all_steps; ++open)
            table[heading][open] = static_cast<std::uint8_t>(onward_on_even_costs(Allowed, heading, open));
    return table;
}();

/// The same for 8-way moves over any costs. `here` is the cell's cost, and `cost_at(step)` a neighbour's.
template <class CostAt>
[[nodiscard]] unsigned onward_on_any_costs(int heading, unsigned open, double here, CostAt cost_at) {
    if (heading == no_heading) return open;
    // Costs are doubled, so that a step costs its length times the sum of its two cells' costs.
    const double before = cost_at(opposite(heading));
    const double noise = 1e-12 * here;
    const auto is_open = [open](int step) { return (open >> step & 1) != 0; };
    unsigned onward = 1U << heading;
    if (heading < 4) {
        for (const int side : {(heading + 1) % 4, (heading + 3) % 4}) {
            if (!is_open(side)) continue;
            const int slant = diagonal_between(side, heading);
            const double beside = cost_at(side);
            const bool has_bypass = is_open(diagonal_between(side, opposite(heading)));
            const double bypass = has_bypass ? root_two * (before + beside) : infinity;
            if (bypass + noise >= before + 2 * here + beside) onward |= 1U << side;
            if (!is_open(slant)) continue;
            const double end = cost_at(slant);
            if (bypass + beside + end > before + here + root_two * (here + end) + noise)
                onward |= 1U << slant;
        }
        return onward & open;
    }
    const int first = heading % 4;
    const int second = (heading + 1) % 4;
    const double entering = root_two * (before + here);
    for (const auto& [ahead, other] : {std::pair(first, second), std::pair(second, first)}) {
        onward |= 1U << ahead;
        const int slant = diagonal_between(ahead, opposite(other));
        if (!is_open(slant)) continue;
        const double beside = cost_at(opposite(other));
        const double next = cost_at(ahead);
        const double end = cost_at(slant);
        if (before + beside + root_two * (beside + next) + noise < entering + here + next)
            onward &= ~(1U << ahead);
        if (before + 2 * beside + end > entering + root_two * (here + end) + noise) onward |= 1U << slant;
    }
    return onward & open;
}

}  // namespace walkbake::path
