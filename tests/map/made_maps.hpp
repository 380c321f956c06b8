#pragma once

#include "support/random.hpp"

#include <walkbake/map/map.hpp>

namespace walkbake::test {

/// A body that is anchored in its middle, elsewhere in it, or outside it.
inline Body random_anchored_body(Random& random, int max_side) {
    const Body body = random_body(random, max_side);
    if (random.percent(30)) return body;
    return *body.anchored_at(random.point_in(Rect::at({}, body.size()).grown(random.percent(50) ? 0 : 9)));
}

inline GridOptions random_options(Random& random) {
    const auto kind =
        random.percent(50) ? CellRule::Kind::fit : static_cast<CellRule::Kind>(random.between(0, 3));
    return {random.percent(25) ? 1 : random.between(2, 9),
            {kind, kind == CellRule::Kind::coverage ? 30.0 : 0},
            random.percent(50) ? Align::center : Align::corner};
}

/// With ledges, fences and costs, and perhaps wrapping edges.
inline Tiles random_tiles(Random& random, Size cells) {
    Tiling tiling = plain_tiling(cells, {random.between(2, 9), random.between(2, 9)});
    tiling.offset = {random.between(-3, 3), random.between(-3, 3)};
    tiling.wraps_x = random.percent(30);
    std::vector<std::uint8_t> indices;
    for (Sides& sides : tiling.sides.edit()) {
        if (tiling.wraps_x) sides |= side::left | side::right;
        if (random.percent(25)) sides &= static_cast<Sides>(random.between(0, side::all));
        indices.push_back(random.percent(20) ? 1 : 0);
    }
    return {std::move(tiling),
            noise(random, cells, 20),
            {Array(std::move(indices)), Array(std::vector{1.0, 2.5})}};
}

inline std::vector<Gate> random_gates(Random& random, Size size, int max_side) {
    std::vector<Gate> gates;
    for (const char* name : {"red", "blue", "blue", "green"})
        gates.push_back({name,
                         {{noise(random, random.size_up_to(max_side, max_side), 80)},
                          random.point_in(Rect::at({}, size).grown(2))},
                         {}});
    return gates;
}

}  // namespace walkbake::test
