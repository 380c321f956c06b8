// The options that `path`, `field` and `ray` share.
#pragma once

#include "options.hpp"

#include <walkbake/query/queries.hpp>

namespace walkbake::cli {

inline LoadOptions with_open_gates() {
    LoadOptions load;
    load.gates = GateMode::open;
    return load;
}

inline void declare_units(Options& options, PointUnits& units) {
    options.choice("--units", "What X,Y counts (default pixels)", {"pixels", "cells"},
                   [&units](std::size_t i) { units = i == 0 ? PointUnits::pixels : PointUnits::cells; });
}

/// Without it, the grid has a default.
inline void declare_moves(Options& options, std::optional<Moves>& moves) {
    options.choice(
        "--moves",
        "Step to 8 neighbours, never cutting a corner, or to 4 (default 8, and 4 under tile movement)",
        {"8", "4"}, [&moves](std::size_t i) { moves = i == 0 ? Moves::eight : Moves::four; });
}

}  // namespace walkbake::cli
