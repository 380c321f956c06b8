#include "astar.hpp"
#include "cell_path.hpp"
#include "dijkstra.hpp"
#include "smooth.hpp"
#include "subgoals.hpp"

#include <unordered_map>

namespace walkbake {

struct CostFlood::Data {
    const Grid& grid;
    path::CostMap costs;
    /// For each packed cell that no way reaches more cheaply than starting in it, the first such start.
    std::unordered_map<std::uint32_t, std::size_t> origins = {};
};

CostFlood::CostFlood(const Grid& grid, std::span<const StartCell> starts, Moves moves) {
    const auto is_usable = [&](const StartCell& start) {
        return grid.tiling ? grid.contains(start.cell) : grid.allows(start.cell);
    };
    std::vector<StartCell> usable;
    std::copy_if(starts.begin(), starts.end(), std::back_inserter(usable), is_usable);
    auto data = std::make_shared<Data>(Data{grid, {grid, usable, moves, path::Travel::forward}});
    for (std::size_t i = 0; i < starts.size(); ++i)
        if (is_usable(starts[i]) && data->costs.at(starts[i].cell) == starts[i].cost)
            data->origins.try_emplace(path::pack(starts[i].cell), i);
    data_ = std::move(data);
}

std::optional<double> CostFlood::cost_to(Cell cell) const {
    return data_->costs.find(cell);
}

std::optional<CostFlood::Way> CostFlood::way_to(Cell cell) const {
    if (!cost_to(cell)) return std::nullopt;
    const auto is_origin = [&](Cell at) { return data_->origins.contains(path::pack(at)); };
    Way way{.path = path::trace_back(cell, data_->costs.graph(), data_->costs, is_origin)};
    way.start = data_->origins.find(path::pack(way.path.turns.front()))->second;
    way.path.cost = path::cost_along(data_->grid, way.path);
    return way;
}

void straighten(Route& route, const Grid& grid, const FreeSpace& space) {
    grid.tiling ? path::smooth_tiles(route, grid) : path::smooth(route.waypoints, grid, space);
    route.length = path::length_of(route, grid);
}

std::vector<GridStep> steps_from(const Grid& grid, Cell cell, Moves moves) {
    const path::StepGraph graph(grid, moves);
    std::vector<GridStep> steps;
    for (unsigned open = graph.steps_from(cell); open != 0; open &= open - 1) {
        const int step = std::countr_zero(open);
        const Cell to = graph.beyond(cell, step);
        steps.push_back({to, graph.step_cost(cell, step), to != path::after(cell, step)});
    }
    return steps;
}

struct Sightlines::Data {
    path::Subgoals subgoals;
};

Sightlines::Sightlines(const Bitmap& open, const Bitmap& stops)
    : data_(std::make_shared<Data>(Data{path::Subgoals(open, stops)})) {}

std::vector<Point> Sightlines::seen_from(Point from) const {
    std::vector<Cell> seen;
    data_->subgoals.first_stops(as_cell(from), seen);
    return path::as_points(seen);
}

std::vector<Point> Sightlines::onward_from(Point stop) const {
    std::vector<Cell> seen;
    data_->subgoals.neighbours(as_cell(stop), seen);
    return path::as_points(seen);
}

}  // namespace walkbake
