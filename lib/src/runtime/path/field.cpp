#include "derived.hpp"
#include "dijkstra.hpp"

#include <walkbake/path/field.hpp>

namespace walkbake {

struct DistanceField::Data {
    Data(const Grid& searched, std::span<const Cell> its_goals, Moves its_moves)
        : grid(searched), goals(its_goals.begin(), its_goals.end()), moves(its_moves) {}

    const path::CostMap& costs() const {
        return derived.get(grid, [this] {
            std::vector<StartCell> starts;
            for (const Cell goal : goals)
                if (grid.allows(goal)) starts.push_back({goal});
            return path::CostMap(grid, starts, moves, path::Travel::backward);
        });
    }

    const Grid& grid;
    std::vector<Cell> goals;
    Moves moves;
    path::Derived<path::CostMap> derived;
};

DistanceField::DistanceField(const Grid& grid, std::span<const Cell> goals, Moves moves)
    : data_(std::make_shared<Data>(grid, goals, moves)) {
    data_->costs();
}

std::optional<double> DistanceField::distance(Cell cell) const {
    return data_->costs().find(cell);
}

std::optional<Point> DistanceField::flow(Cell cell) const {
    const path::CostMap& costs = data_->costs();
    const std::optional<double> left = costs.find(cell);
    if (!left) return std::nullopt;
    return *left == 0 ? Point{} : path::compass[costs.graph().step_back(costs, cell, path::diagonal_steps)];
}

std::int64_t DistanceField::reached_cells() const {
    return data_->costs().reached_cells();
}

double DistanceField::max_distance() const {
    return data_->costs().greatest();
}

}  // namespace walkbake
