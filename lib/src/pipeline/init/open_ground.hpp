#pragma once

#include <walkbake/grid/grid.hpp>

#include <algorithm>

namespace walkbake::init {

/// A region of a grid, with a cell of its first run and one of its last.
struct OpenGround {
    std::int64_t cells = 0;
    Cell first;
    Cell last;
};

[[nodiscard]] inline OpenGround largest_open_ground(const Grid& grid) {
    std::vector<OpenGround> regions(grid.regions.count + 1);
    for (int y = 0; y < grid.rows(); ++y) {
        for (const Regions::Run& run : grid.regions.row(y)) {
            OpenGround& ground = regions[run.region];
            if (ground.cells == 0) ground.first = {run.begin + (run.end - run.begin) / 4, y};
            ground.last = {run.end - 1 - (run.end - run.begin) / 4, y};
            ground.cells += run.end - run.begin;
        }
    }
    return *std::max_element(regions.begin(), regions.end(),
                             [](const OpenGround& a, const OpenGround& b) { return a.cells < b.cells; });
}

}  // namespace walkbake::init
