#include "landmarks.hpp"

#include "dijkstra.hpp"

namespace walkbake::path {

Cell cell_of_largest_region(const Grid& grid) {
    std::vector<std::uint32_t> sizes(grid.regions.count + 1);
    std::uint32_t largest = 0;
    Cell found;
    for (int y = 0; y < grid.rows(); ++y) {
        for (const Regions::Run& run : grid.regions.row(y)) {
            sizes[run.region] += run.end - run.begin;
            if (sizes[run.region] <= largest) continue;
            largest = sizes[run.region];
            found = {run.end - 1, y};
        }
    }
    return found;
}

Landmarks measure_landmarks(const Grid& grid, std::uint32_t groups) {
    constexpr std::size_t group_size = std::tuple_size_v<Landmarks::Group>;
    const auto cells = static_cast<std::size_t>(grid.walkable.size().area());
    std::vector<Landmarks::Group> costs(cells * groups);
    std::vector<float> to_nearest(cells);
    double unit = 1;

    // Each landmark is the cell farthest from those before. The first round only finds the first of them.
    StartCell landmark{cell_of_largest_region(grid)};
    for (std::size_t round = 0; round <= groups * group_size && grid.regions.count > 0; ++round) {
        const CostMap field(grid, {&landmark, 1}, Moves::eight, Travel::forward);
        // No two cells lie further apart than twice the greatest cost from any one.
        if (round == 0) unit = (2 * field.greatest() + 1) / INT16_MAX;
        const std::size_t known = round == 0 ? 0 : round - 1;
        float farthest = 0;
        for_each_walkable(grid, [&](Cell cell) {
            const std::size_t place = static_cast<std::size_t>(cell.y) * grid.columns() + cell.x;
            const double cost = field.find(cell).value_or(0);
            costs[place * groups + known / group_size][known % group_size] =
                static_cast<std::int16_t>(cost / unit);
            float& nearest = to_nearest[place];
            nearest = known == 0 ? static_cast<float>(cost) : std::min(nearest, static_cast<float>(cost));
            if (nearest <= farthest) return;
            farthest = nearest;
            landmark.cell = cell;
        });
    }
    return {Array(std::vector{unit}), Array(std::move(costs))};
}

}  // namespace walkbake::path
