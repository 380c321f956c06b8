#include "pinned.hpp"

#include "astar.hpp"
#include "landmarks.hpp"

namespace walkbake::path {

std::vector<PinnedCosts> measure_pinned_landmarks(const Grid& grid) {
    std::vector<PinnedCosts> costs(static_cast<std::size_t>(grid.walkable.size().area()));
    const StepGraph graph(grid, Moves::eight);
    const auto no_estimate = [](Cell) { return 0.0; };
    const auto no_goal = [](Cell) { return false; };
    const auto queue = std::make_unique<BucketQueue>();
    Distances distances;
    StartCell landmark{cell_of_largest_region(grid)};
    for (std::size_t round = 0; round <= std::tuple_size_v<PinnedCosts>; ++round) {
        astar(graph, {&landmark, 1}, no_estimate, no_goal, infinity, distances, *queue);
        const std::size_t known = std::max<std::size_t>(round, 1);
        float farthest = 0;
        for_each_walkable(grid, [&](Cell cell) {
            PinnedCosts& here = costs[static_cast<std::size_t>(cell.y) * grid.columns() + cell.x];
            here[known - 1] = distances.at(cell) < infinity ? static_cast<float>(distances.at(cell)) : 0;
            const float to_nearest = *std::min_element(here.begin(), here.begin() + known);
            if (to_nearest <= farthest) return;
            farthest = to_nearest;
            landmark.cell = cell;
        });
    }
    return costs;
}

CellPath pinned_path(const Grid& grid, std::span<const PinnedCosts> costs, Cell from, Cell to,
                     SearchScratch& scratch) {
    constexpr float rounding = 2 * std::numeric_limits<float>::epsilon();
    constexpr float beyond_any_path = 1e14F;
    const auto costs_at = [&](Cell cell) {
        return costs[static_cast<std::size_t>(cell.y) * grid.columns() + cell.x];
    };
    const StepGraph graph(grid, Moves::eight);
    const auto estimate = [&, goal = costs_at(to)](Cell cell) {
        const PinnedCosts here = costs_at(cell);
        float bound = 0;
        for (std::size_t i = 0; i < here.size(); ++i)
            bound = std::max(bound, std::abs(here[i] - goal[i]) - (here[i] + goal[i]) * rounding);
        return std::max<double>(graph.lower_bound(cell, to), std::min(beyond_any_path, bound));
    };
    return astar_path(graph, from, to, estimate, scratch.data());
}

}  // namespace walkbake::path
