// The plain twins that every search is held against.
#pragma once

#include "support/random.hpp"

#include <walkbake/grid/bake.hpp>
#include <walkbake/path/search.hpp>

#include <cmath>
#include <queue>

namespace walkbake::test {

inline constexpr double no_path = 1e300;

/// What one step costs, or `no_path` if it is not a legal one.
inline double step_cost(const Grid& grid, Cell from, Cell to, Moves moves) {
    const int dx = std::abs(to.x - from.x);
    const int dy = std::abs(to.y - from.y);
    if (std::max(dx, dy) != 1 || (dx + dy == 2 && moves == Moves::four)) return no_path;
    for (const Cell cell : {from, to, Cell{from.x, to.y}, Cell{to.x, from.y}})
        if (!grid.allows(cell)) return no_path;
    return std::sqrt(dx + dy) * (grid.cost(from) + grid.cost(to)) / 2;
}

inline double cost_of(const Grid& grid, const std::vector<Cell>& cells, Moves moves) {
    double sum = 0;
    for (std::size_t i = 1; i < cells.size(); ++i)
        sum += step_cost(grid, cells[i - 1], cells[i], moves);
    return sum;
}

class Dijkstra {
public:
    Dijkstra(const Grid& grid, Cell start, Moves moves)
        : columns_(grid.columns()), costs_(grid.walkable.size().area(), no_path) {
        std::priority_queue<std::pair<double, int>> open;
        if (grid.allows(start)) open.emplace(0, start.y * columns_ + start.x);
        while (!open.empty()) {
            const auto [negated, place] = open.top();
            open.pop();
            if (costs_[place] < no_path) continue;
            costs_[place] = -negated;
            const Cell cell{place % columns_, place / columns_};
            for (int i = 0; i < 9; ++i) {
                const Cell next{cell.x + i % 3 - 1, cell.y + i / 3 - 1};
                const double step = step_cost(grid, cell, next, moves);
                if (step < no_path && to(next) == no_path)
                    open.emplace(negated - step, next.y * columns_ + next.x);
            }
        }
    }

    double to(Cell cell) const { return costs_[cell.y * columns_ + cell.x]; }

private:
    int columns_;
    std::vector<double> costs_;
};

inline bool same_cost(double a, double b) {
    return std::abs(a - b) <= 1e-9 * std::max(1.0, b);
}

inline Cell random_cell(Random& random, const Grid& grid) {
    const Point point = random.point_in(grid.walkable.rect());
    return {point.x, point.y};
}

/// Patches of ground from far cheaper than plain to far dearer.
inline Costs random_costs(Random& random, Size map, int cell) {
    constexpr double choices[] = {0.01, 0.3, 0.5, 1.5, 2, 3, 7.25, 10'000};
    std::vector<CostLayer> layers(random.between(1, 4));
    for (CostLayer& layer : layers) {
        layer.area.mask = random_map(random, map, 8);
        layer.cost = choices[random.between(0, 7)];
    }
    return *bake_costs(layers, map, cell);
}

}  // namespace walkbake::test
