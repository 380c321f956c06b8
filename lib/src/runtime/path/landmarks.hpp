// Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (2005).
#pragma once

#include <walkbake/path/search.hpp>

#include <array>
#include <cmath>
#include <limits>

namespace walkbake::path {

/// One cell's costs to a few far-apart cells of the grid's largest region; 0 outside that region.
using LandmarkCosts = std::array<float, 4>;

/// For each cell, row by row. Takes one Dijkstra search for each landmark, and one more.
[[nodiscard]] std::vector<LandmarkCosts> measure_landmarks(const Grid& grid);

/// A lower bound on the cost to one goal that knows of walls and terrain, by the triangle inequality.
class LandmarkBound {
public:
    LandmarkBound(std::span<const LandmarkCosts> costs, int columns, Cell goal)
        : costs_(costs), columns_(columns), goal_(at(goal)) {}

    /// Finite, whatever the costs hold.
    [[nodiscard]] double operator()(Cell cell) const {
        constexpr float rounding = 2 * std::numeric_limits<float>::epsilon();
        constexpr float beyond_any_path = 1e14F;
        const LandmarkCosts& here = at(cell);
        float bound = 0;
        for (std::size_t i = 0; i < here.size(); ++i)
            bound = std::max(bound, std::abs(here[i] - goal_[i]) - (here[i] + goal_[i]) * rounding);
        return std::min(beyond_any_path, bound);
    }

private:
    [[nodiscard]] const LandmarkCosts& at(Cell cell) const {
        return costs_[static_cast<std::size_t>(cell.y) * columns_ + cell.x];
    }

    std::span<const LandmarkCosts> costs_;
    int columns_;
    LandmarkCosts goal_;
};

}  // namespace walkbake::path
