// Tile movement as the manual words it, a step at a time.
#pragma once

#include "twin.hpp"

namespace walkbake::test {

/// Cells that are not square, with blocks and sometimes ledges, fences, costs and wrapping edges.
inline Grid random_tile_grid(Random& random) {
    constexpr int sides[] = {1, 2, 3, 7, 12, 20, 33};
    const Size size{sides[random.between(0, 6)], sides[random.between(0, 5)]};
    Tiling tiling{size, {random.between(1, 20), random.between(1, 20)}, random.point_in({-9, -9, 19, 19})};
    tiling.wraps_x = random.percent(30);
    tiling.wraps_y = random.percent(30);
    const int shut = random.percent(30) ? 0 : random.between(1, 25);
    std::vector<Sides> free(size.area());
    for (int i = 0; i < size.area(); ++i)
        for (const Sides one : side::each)
            if (tiling.contains(tiling.beyond({i % size.w, i / size.w}, one)) && !random.percent(shut))
                free[i] |= one;
    tiling.sides = Array(std::move(free));
    return grid_of(Tiles{tiling, noise(random, size, random.between(0, 25)),
                         random.percent(40) ? random_costs(random, size, 1) : Costs{}});
}

/// The cell that one straight step leads to, if it can be taken.
inline std::optional<Cell> tile_step(const Grid& grid, std::optional<Cell> from, Point step) {
    for (const Sides one : side::each)
        if (from && side::step(one) == step && (grid.tiling->sides_of(*from) & one) != 0)
            if (const Cell to = grid.tiling->beyond(*from, one); grid.allows(to)) return to;
    return std::nullopt;
}

struct TileMove {
    Cell to;
    Point step;
    double cost;
};

inline std::vector<TileMove> tile_moves(const Grid& grid, Cell from, Moves moves) {
    std::vector<TileMove> found;
    for (int i = 0; i < 9; ++i) {
        const Point step{i % 3 - 1, i / 3 - 1};
        const Point across{step.x, 0};
        const Point down{0, step.y};
        std::optional<Cell> to = tile_step(grid, from, step);
        if (moves == Moves::eight && tile_step(grid, tile_step(grid, from, across), down))
            to = tile_step(grid, tile_step(grid, from, down), across);
        if (to)
            found.push_back({*to, step, std::hypot(step.x, step.y) * (grid.cost(from) + grid.cost(*to)) / 2});
    }
    return found;
}

/// For each cell, row by row, the cost from `start`, which may be blocked.
inline std::vector<double> tile_costs_from(const Grid& grid, Cell start, Moves moves) {
    std::vector<double> costs(grid.walkable.size().area(), no_path);
    std::priority_queue<std::pair<double, int>> open;
    open.emplace(0, start.y * grid.columns() + start.x);
    while (!open.empty()) {
        const auto [negated, place] = open.top();
        open.pop();
        if (costs[place] < no_path) continue;
        costs[place] = -negated;
        for (const TileMove& move : tile_moves(grid, {place % grid.columns(), place / grid.columns()}, moves))
            open.emplace(negated - move.cost, move.to.y * grid.columns() + move.to.x);
    }
    return costs;
}

struct TileWalk {
    double cost = 0;    ///< At least `no_path` if a step is not a legal one.
    double length = 0;  ///< Pixels.
};

inline TileWalk walk_tiles(const Grid& grid, const std::vector<Cell>& cells, Moves moves) {
    TileWalk walk;
    for (std::size_t i = 1; i < cells.size(); ++i) {
        TileMove best{{}, {}, no_path};
        for (const TileMove& move : tile_moves(grid, cells[i - 1], moves))
            if (move.to == cells[i] && move.cost < best.cost) best = move;
        const Size cell = grid.tiling->cell_size;
        walk.cost += best.cost;
        walk.length += std::hypot(best.step.x * cell.w, best.step.y * cell.h);
    }
    return walk;
}

}  // namespace walkbake::test
