#pragma once

#include <walkbake/grid/grid.hpp>

#include <memory>

namespace walkbake::bench {

/// Boost.Graph's `astar_search` at its best: a compressed sparse row graph of just the walkable cells, built
/// beforehand, 64-bit integer costs, property maps allocated once, and a stop at the goal.
class BoostAstar {
public:
    explicit BoostAstar(const Grid& grid);
    ~BoostAstar();

    /// The length of the path, whose every cell it writes to `cells`. The goal must be reachable.
    double find(Cell from, Cell to, std::vector<Cell>& cells);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace walkbake::bench
