#pragma once

#include "options.hpp"

#include <walkbake/query/queries.hpp>

namespace walkbake::cli {

/// `--units` and `--moves`, which `path` and `field` share. Without `--moves`, the grid has a default.
inline void declare_route_options(Options& options, PointUnits& units, std::optional<Moves>& moves) {
    options.choice("--units", "What X,Y counts (default pixels)", {"pixels", "cells"},
                   [&units](std::size_t i) { units = i == 0 ? PointUnits::pixels : PointUnits::cells; });
    options.choice(
        "--moves",
        "Step to 8 neighbours, never cutting a corner, or to 4 (default 8, and 4 under tile movement)",
        {"8", "4"}, [&moves](std::size_t i) { moves = i == 0 ? Moves::eight : Moves::four; });
}

}  // namespace walkbake::cli
