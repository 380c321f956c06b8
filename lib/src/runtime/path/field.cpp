#include "astar.hpp"

#include <walkbake/path/field.hpp>

namespace walkbake {

using namespace path;

struct DistanceField::Data {
    const Grid& grid;
    Ground ground;
    Distances distances = {};
    std::int64_t reached_cells = 0;
    double max_distance = 0;
};

DistanceField::DistanceField(const Grid& grid, std::span<const Cell> goals, Moves moves) {
    auto data = std::make_shared<Data>(Data{grid, Ground(grid, moves)});
    std::vector<Cell> starts;
    for (const Cell goal : goals)
        if (grid.allows(goal)) starts.push_back(goal);

    // With no estimate this is Dijkstra's search. No step is as cheap as a bucket is wide, so it expands
    // each cell just once.
    const auto tally = [&field = *data](Cell cell) {
        ++field.reached_cells;
        field.max_distance = std::max(field.max_distance, field.distances.at(cell));
        return false;
    };
    const auto no_estimate = [](Cell) { return 0.0; };
    astar(data->ground, starts, no_estimate, tally, infinity, data->distances,
          *std::make_unique<BucketQueue>());
    data_ = std::move(data);
}

std::optional<double> DistanceField::distance(Cell cell) const {
    const double found = data_->grid.contains(cell) ? data_->distances.at(cell) : infinity;
    return found < infinity ? std::optional(found) : std::nullopt;
}

std::optional<Point> DistanceField::flow(Cell cell) const {
    if (!distance(cell)) return std::nullopt;
    constexpr unsigned diagonals = 0xF0;
    const auto step = data_->ground.step_back(data_->distances, cell, diagonals);
    return step ? compass[*step] : Point{};
}

std::int64_t DistanceField::reached_cells() const {
    return data_->reached_cells;
}

double DistanceField::max_distance() const {
    return data_->max_distance;
}

}  // namespace walkbake
