#pragma once

#include <walkbake/grid/grid.hpp>

namespace walkbake::bench {

/// Dijkstra's search as a game would write it for speed: flat padded arrays, which are laid out beforehand,
/// and eight buckets. Costs must be whole numbers from 1 to 4.
class FlatDijkstra {
public:
    explicit FlatDijkstra(const Grid& grid);

    /// Works out every cell's distance from `goal`, and returns the greatest.
    [[nodiscard]] double flood(Cell goal) const;

private:
    template <bool HasCosts>
    [[nodiscard]] double flood_from(int goal) const;

    int pitch_;
    bool has_costs_;
    std::vector<std::uint8_t> costs_;  ///< 0 for a blocked cell.
};

}  // namespace walkbake::bench
