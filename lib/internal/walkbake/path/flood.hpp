#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake {

struct StartCell {
    Cell cell;
    double cost = 0;  ///< Already spent on getting there, in cells. Finite, and not negative.
};

/// The cheapest cost from any of a set of starts to every cell of a grid, going forward along its steps.
class CostFlood {
public:
    /// `grid` must outlive the flood, unchanged. Under tile movement a start may be a blocked cell, which can
    /// be left but not entered. Other starts that are not walkable are left out.
    CostFlood(const Grid& grid, std::span<const StartCell> starts, Moves moves);

    /// The start's own cost included. Nothing where no start leads.
    [[nodiscard]] std::optional<double> cost_to(Cell cell) const;

    struct Way {
        std::size_t start = 0;  ///< Its place among the starts.
        CellPath path;          ///< Its cost leaves out the start's own.
    };
    /// Linear in its cells. Nothing where no start leads.
    [[nodiscard]] std::optional<Way> way_to(Cell cell) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// The route along `way`, with its cells, and a waypoint in each cell where it turns.
[[nodiscard]] Route route_along(const Grid& grid, const CellPath& way);

}  // namespace walkbake
