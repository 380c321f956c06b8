#pragma once

#include "step_graph.hpp"

#include <walkbake/path/flood.hpp>

namespace walkbake::path {

/// Each cell's cheapest cost from a set of starts.
class CostMap {
public:
    /// The starts must lie inside the grid.
    CostMap(const Grid& grid, std::span<const StartCell> starts, Moves moves, Travel travel);

    [[nodiscard]] const StepGraph& graph() const { return graph_; }
    /// Infinite where no start leads. `cell` must lie inside.
    [[nodiscard]] double at(Cell cell) const { return distances_.at(cell); }
    [[nodiscard]] std::optional<double> find(Cell cell) const {
        const double cost = Rect::at({}, graph_.size()).contains(as_point(cell)) ? at(cell) : infinity;
        return cost < infinity ? std::optional(cost) : std::nullopt;
    }
    [[nodiscard]] std::int64_t reached_cells() const { return reached_cells_; }
    [[nodiscard]] double greatest() const { return greatest_; }

private:
    StepGraph graph_;
    Distances distances_;
    std::int64_t reached_cells_ = 0;
    double greatest_ = 0;
};

}  // namespace walkbake::path
