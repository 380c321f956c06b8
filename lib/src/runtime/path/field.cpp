#include "derived.hpp"
#include "dijkstra.hpp"

#include <walkbake/path/field.hpp>

namespace walkbake {

struct DistanceField::Data {
    Data(const Grid& searched, std::span<const Cell> goals, Moves its_moves)
        : grid(searched), goal_cells(goals.begin(), goals.end()), moves(its_moves) {}
    Data(const Router& its_router, std::span<const Point> goals, Moves its_moves)
        : grid(its_router.search().grid()), router(its_router), goal_pixels(goals.begin(), goals.end()),
          moves(its_moves) {}

    std::vector<StartCell> open_goals() const {
        std::vector<StartCell> open;
        for (const Cell cell : goal_cells)
            if (grid.allows(cell)) open.push_back({cell});
        if (!router) return open;
        SearchScratch scratch;
        for (const Point pixel : goal_pixels)
            if (const auto cell = router->cell_for(pixel, scratch, moves)) open.push_back({*cell});
        return open;
    }

    const path::CostMap& costs() const {
        // An edit can free a goal's pixel, and change no cell.
        const std::uint64_t stamp = path::stamp_of(grid) + (router ? router->revision().number() : 0);
        return derived.get(
            stamp, [this] { return path::CostMap(grid, open_goals(), moves, path::Travel::backward); });
    }

    const Grid& grid;
    std::vector<Cell> goal_cells;
    std::optional<Router> router;  ///< Set if the goals are pixels.
    std::vector<Point> goal_pixels;
    Moves moves;
    path::Derived<path::CostMap> derived;
};

DistanceField::DistanceField(const Grid& grid, std::span<const Cell> goals, Moves moves)
    : data_(std::make_shared<Data>(grid, goals, moves)) {
    data_->costs();
}

DistanceField::DistanceField(const Router& router, std::span<const Point> goals, Moves moves)
    : data_(std::make_shared<Data>(router, goals, moves)) {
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
