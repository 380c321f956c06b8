// Goldberg and Harrelson, "Computing the Shortest Path: A* Search Meets Graph Theory" (2005).
#pragma once

#include <walkbake/path/search.hpp>

#include <array>

namespace walkbake::path {

/// Each cell's costs to some far-apart cells of the grid's largest region; 0 outside that region.
struct Landmarks {
    /// The costs to eight of them, rounded down to whole units that are not negative.
    using Group = std::array<std::int16_t, 8>;

    Array<double> unit;  ///< One number, in cells.
    Array<Group> costs;  ///< The same number of groups for each cell, row by row.
};

/// Takes one Dijkstra search for each landmark, and one more.
[[nodiscard]] Landmarks measure_landmarks(const Grid& grid, std::uint32_t groups);

/// The cell of the largest region from which the first landmark is sought.
[[nodiscard]] Cell cell_of_largest_region(const Grid& grid);

/// A lower bound on the cost to one goal that knows of walls and costs, by the triangle inequality.
class LandmarkBound {
public:
    LandmarkBound(const Landmarks& landmarks, Size cells, Cell goal)
        : costs_(landmarks.costs.data()),
          groups_(landmarks.costs.size() / static_cast<std::size_t>(cells.area())), unit_(landmarks.unit[0]),
          columns_(cells.w), goal_(at(goal)) {}

    [[nodiscard]] double operator()(Cell cell) const {
        const Landmarks::Group* here = at(cell);
        std::int16_t most = 0;
        for (std::size_t group = 0; group < groups_; ++group) {
            for (std::size_t i = 0; i < here[group].size(); ++i) {
                const auto ahead = static_cast<std::int16_t>(here[group][i] - goal_[group][i]);
                most = std::max({most, ahead, static_cast<std::int16_t>(-ahead)});
            }
        }
        // Rounding may have added almost a unit to the difference.
        return (most - 1) * unit_;
    }

private:
    [[nodiscard]] const Landmarks::Group* at(Cell cell) const {
        return costs_ + (static_cast<std::size_t>(cell.y) * columns_ + cell.x) * groups_;
    }

    const Landmarks::Group* costs_;
    std::size_t groups_;
    double unit_;
    std::size_t columns_;
    const Landmarks::Group* goal_;
};

}  // namespace walkbake::path
