#include "dijkstra.hpp"

#include "astar.hpp"

namespace walkbake::path {

CostMap::CostMap(const Grid& grid, std::span<const StartCell> starts, Moves moves, Travel travel)
    : graph_(grid, moves, travel) {
    // No step is as cheap as a bucket is wide, so each cell is expanded just once.
    const auto tally = [this](Cell cell) {
        ++reached_cells_;
        greatest_ = std::max(greatest_, at(cell));
        return false;
    };
    const auto no_estimate = [](Cell) { return 0.0; };
    astar(graph_, starts, no_estimate, tally, infinity, distances_, *std::make_unique<BucketQueue>());
}

}  // namespace walkbake::path
