// Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (2005).
#pragma once

#include <walkbake/path/search.hpp>

#include <array>

namespace walkbake::path {

/// One cell's costs to a few far-apart cells of the grid's largest region; 0 outside that region.
/// By the triangle inequality their differences bound a path's cost, and they know of walls and terrain.
using LandmarkCosts = std::array<float, 4>;

/// For each cell, row by row. Takes one Dijkstra search for each landmark, and one more.
[[nodiscard]] std::vector<LandmarkCosts> measure_landmarks(const Grid& grid);

/// The turns of the cheapest 8-way path between two cells of one region.
[[nodiscard]] std::vector<Cell> landmark_path(const Grid& grid, std::span<const LandmarkCosts> costs,
                                              Cell from, Cell to, SearchScratch& scratch);

}  // namespace walkbake::path
