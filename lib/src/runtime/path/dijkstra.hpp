#pragma once

#include "step_graph.hpp"

#include <walkbake/path/flood.hpp>

namespace walkbake::path {

/// Each cell's cheapest cost from a set of starts. Takes eight bytes for each cell of the box round the
/// starts' regions.
class CostMap {
public:
    /// The starts must lie inside the grid, and be walkable unless under tile movement.
    CostMap(const Grid& grid, std::span<const StartCell> starts, Moves moves, Travel travel);

    [[nodiscard]] const StepGraph& graph() const { return graph_; }
    /// Infinite where no start leads.
    [[nodiscard]] double at(Cell cell) const {
        return window_.contains(as_point(cell)) ? costs_[place_of(cell)] : infinity;
    }
    [[nodiscard]] std::optional<double> find(Cell cell) const {
        const double cost = at(cell);
        return cost < infinity ? std::optional(cost) : std::nullopt;
    }
    [[nodiscard]] std::int64_t reached_cells() const { return reached_cells_; }
    [[nodiscard]] double greatest() const { return greatest_; }

private:
    [[nodiscard]] std::uint32_t place_of(Cell cell) const {
        return static_cast<std::uint32_t>(cell.y - window_.y) * window_.w + (cell.x - window_.x);
    }

    template <class Expand>
    void spread(std::span<const StartCell> starts, Expand expand);
    void spread_by_graph(std::span<const StartCell> starts);
    template <bool HasCosts>
    void spread_plainly(const Grid& grid, std::span<const StartCell> starts, Moves moves);

    StepGraph graph_;
    Rect window_;
    std::vector<double> costs_;  ///< For each cell of the window, row by row.
    std::int64_t reached_cells_ = 0;
    double greatest_ = 0;
};

}  // namespace walkbake::path
