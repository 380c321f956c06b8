#include "rough_distances.hpp"

#include <algorithm>
#include <cstdlib>
#include <queue>
#include <tuple>

namespace walkbake::check {
namespace {

/// The index of the first run of row `y` that ends after `x`.
std::size_t run_index(const Regions& regions, int x, int y) {
    const auto row = regions.row(y);
    const auto run =
        std::partition_point(row.begin(), row.end(), [x](const Regions::Run& r) { return r.end <= x; });
    return regions.row_starts[y] + static_cast<std::size_t>(run - row.begin());
}

}  // namespace

std::vector<std::int64_t> rough_distances(const Regions& regions, std::span<const Point> starts,
                                          std::span<const Point> goals) {
    struct Reached {
        std::int64_t steps = -1;
        int x = 0;
    };
    std::vector<Reached> entries(regions.runs.size());
    // The steps, negated so that the fewest come first, and the pixel at which a run is entered.
    std::priority_queue<std::tuple<std::int64_t, int, int>> queue;
    for (const Point start : starts)
        queue.emplace(0, start.x, start.y);
    while (!queue.empty()) {
        const auto [negated, x, y] = queue.top();
        queue.pop();
        const std::size_t index = run_index(regions, x, y);
        if (entries[index].steps >= 0) continue;
        entries[index] = {-negated, x};
        const Regions::Run run = regions.runs[index];
        for (const int row : {y - 1, y + 1}) {
            if (row < 0 || row >= regions.height()) continue;
            for (std::size_t i = run_index(regions, run.begin, row);
                 i < regions.row_starts[row + 1] && regions.runs[i].begin < run.end; ++i) {
                const int entry = std::clamp<int>(x, regions.runs[i].begin, regions.runs[i].end - 1);
                if (entries[i].steps < 0) queue.emplace(negated - 1 - std::abs(entry - x), entry, row);
            }
        }
    }
    std::vector<std::int64_t> distances;
    for (const Point goal : goals) {
        const Reached entry = entries[run_index(regions, goal.x, goal.y)];
        distances.push_back(entry.steps + std::abs(goal.x - entry.x));
    }
    return distances;
}

}  // namespace walkbake::check
