#pragma once

#include "octile.hpp"

#include <walkbake/core/bitmap.hpp>

namespace walkbake::path {

/// So many steps in one direction of `compass`.
struct Leg {
    int step = 0;
    int length = 0;
};

[[nodiscard]] inline Cell along(Cell cell, int step, int length) {
    return {cell.x + compass[step].x * length, cell.y + compass[step].y * length};
}

/// Makes `legs` lead from their end to their start.
inline void turn_round(std::span<Leg> legs) {
    std::reverse(legs.begin(), legs.end());
    for (Leg& leg : legs)
        leg.step = opposite(leg.step);
}

/// `stairs` lead from `start` over `open`, by turns in two directions. Returns the fewest legs in those that
/// end in the same cell, or none unless they are fewer. Takes time and `memory` in step with the legs times
/// the words of the box round them.
[[nodiscard]] std::vector<Leg> fewer_stairs(const Bitmap& open, Cell start, std::span<const Leg> stairs,
                                            std::vector<Word>& memory);

}  // namespace walkbake::path
