#include "landmarks.hpp"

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
            LandmarkCosts& here = costs[static_cast<std::size_t>(cell.y) * grid.columns() + cell.x];
            here[known - 1] = static_cast<float>(field.distance(cell).value_or(0));
            const float to_nearest = *std::min_element(here.begin(), here.begin() + known);
            if (to_nearest <= farthest) return;
            farthest = to_nearest;
            landmark = cell;
        });
    }
    return costs;
}

}  // namespace walkbake::path
