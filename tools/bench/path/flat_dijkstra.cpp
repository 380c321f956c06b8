#include "flat_dijkstra.hpp"

#include <numbers>

namespace walkbake::bench {

FlatDijkstra::FlatDijkstra(const Grid& grid)
    : pitch_(grid.columns() + 2), has_costs_(!grid.costs.empty()),
      costs_(static_cast<std::size_t>(pitch_) * (grid.rows() + 2)) {
    for (int y = 0; y < grid.rows(); ++y)
        for (int x = 0; x < grid.columns(); ++x)
            if (grid.allows({x, y}))
                costs_[(y + 1) * pitch_ + x + 1] = static_cast<std::uint8_t>(grid.cost({x, y}));
}

double FlatDijkstra::flood(Cell goal) const {
    const int place = (goal.y + 1) * pitch_ + goal.x + 1;
    return has_costs_ ? flood_from<true>(place) : flood_from<false>(place);
}

template <bool HasCosts>
double FlatDijkstra::flood_from(int goal) const {
    constexpr double unreached = 1e9;
    constexpr unsigned ring = 8;
    const std::array offsets{1, pitch_, -1, -pitch_, pitch_ + 1, pitch_ - 1, -pitch_ - 1, 1 - pitch_};
    const std::uint8_t* const costs = costs_.data();
    std::vector<double> distances(costs_.size(), unreached);
    std::array<std::vector<int>, ring> buckets;
    distances[goal] = 0;
    buckets[0].push_back(goal);
    double greatest = 0;
    for (std::size_t key = 0, waiting = 1; waiting > 0; ++key) {
        std::vector<int>& bucket = buckets[key % ring];
        for (const int place : bucket) {
            const double here = distances[place];
            if (static_cast<int>(here) != static_cast<int>(key)) continue;
            greatest = std::max(greatest, here);
#pragma GCC unroll 8
            for (int step = 0; step < 8; ++step) {
                const int next = place + offsets[step];
                if (costs[next] == 0) continue;
                if (step >= 4 &&
                    (costs[place + offsets[step % 4]] == 0 || costs[place + offsets[(step + 1) % 4]] == 0))
                    continue;
                const double length = step < 4 ? 1 : std::numbers::sqrt2;
                const double there = here + (HasCosts ? length / 2 * (costs[place] + costs[next]) : length);
                if (there >= distances[next]) continue;
                if (static_cast<int>(there) != static_cast<int>(distances[next])) {
                    buckets[static_cast<unsigned>(there) % ring].push_back(next);
                    ++waiting;
                }
                distances[next] = there;
            }
        }
        waiting -= bucket.size();
        bucket.clear();
    }
    return greatest;
}

}  // namespace walkbake::bench
