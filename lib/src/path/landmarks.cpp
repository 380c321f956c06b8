#include "landmarks.hpp"

#include "astar.hpp"
#include "scratch.hpp"

#include <walkbake/path/field.hpp>

namespace walkbake::path {
namespace {

template <class Visit>
void for_each_cell(const Grid& grid, Visit visit) {
    for (int y = 0; y < grid.rows(); ++y)
        for (const Regions::Run& run : grid.regions.row(y))
            for (int x = run.begin; x < run.end; ++x)
                visit(Cell{x, y}, run.region);
}

Cell cell_of_largest_region(const Grid& grid) {
    std::vector<std::uint32_t> sizes(grid.regions.count + 1);
    std::uint32_t largest = 0;
    Cell found;
    for_each_cell(grid, [&](Cell cell, RegionId region) {
        if (++sizes[region] <= largest) return;
        largest = sizes[region];
        found = cell;
    });
    return found;
}

std::size_t place_of(const Grid& grid, Cell cell) {
    return static_cast<std::size_t>(cell.y) * grid.columns() + cell.x;
}

}  // namespace

std::vector<LandmarkCosts> measure_landmarks(const Grid& grid) {
    std::vector<LandmarkCosts> costs(static_cast<std::size_t>(grid.walkable.size().area()));
    // Each landmark is the cell farthest from those before. The first round only finds the first of them.
    Cell landmark = cell_of_largest_region(grid);
    for (std::size_t round = 0; round <= std::tuple_size_v<LandmarkCosts>; ++round) {
        const DistanceField field(grid, {&landmark, 1});
        const std::size_t known = std::max<std::size_t>(round, 1);
        float farthest = 0;
        for_each_cell(grid, [&](Cell cell, RegionId) {
            LandmarkCosts& here = costs[place_of(grid, cell)];
            here[known - 1] = static_cast<float>(field.distance(cell).value_or(0));
            const float to_nearest = *std::min_element(here.begin(), here.begin() + known);
            if (to_nearest <= farthest) return;
            farthest = to_nearest;
            landmark = cell;
        });
    }
    return costs;
}

std::vector<Cell> landmark_path(const Grid& grid, std::span<const LandmarkCosts> costs, Cell from, Cell to,
                                SearchScratch& scratch) {
    const Ground ground(grid, Moves::eight);
    const LandmarkCosts goal = costs[place_of(grid, to)];
    const auto estimate = [&](Cell cell) {
        constexpr double rounding = std::numeric_limits<float>::epsilon();
        constexpr double beyond_any_path = 1e14;
        double bound = ground.lower_bound(cell, to);
        for (std::size_t i = 0; i < goal.size(); ++i) {
            const double here = costs[place_of(grid, cell)][i];
            bound = std::max(bound, std::abs(here - goal[i]) - (here + goal[i]) * rounding);
        }
        return std::min(beyond_any_path, bound);
    };
    auto& memory = scratch.data();
    const auto end = astar(
        ground, {&from, 1}, estimate, [to](Cell cell) { return cell == to; }, infinity, memory.distances,
        memory.queue);
    return end ? turns_to(to, ground, memory.distances) : std::vector<Cell>{};
}

}  // namespace walkbake::path
