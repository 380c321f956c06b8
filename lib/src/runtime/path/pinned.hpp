// The search that pinned paths take over costs with `SearchIndex::for_old_records`: A* by four landmarks. Its
// arithmetic decides between equally cheap paths, which users' records hold, so none of it may change.
#pragma once

#include <walkbake/path/search.hpp>

#include <array>

namespace walkbake::path {

/// One cell's costs to those landmarks; 0 outside the grid's largest region.
using PinnedCosts = std::array<float, 4>;

/// For each cell, row by row. An index of version 1 stores these.
[[nodiscard]] std::vector<PinnedCosts> measure_pinned_landmarks(const Grid& grid);

/// With its cost left at 0. `costs` may hold anything.
[[nodiscard]] CellPath pinned_path(const Grid& grid, std::span<const PinnedCosts> costs, Cell from, Cell to,
                                   SearchScratch& scratch);

}  // namespace walkbake::path
