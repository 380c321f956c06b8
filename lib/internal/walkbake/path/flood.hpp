// The parts of which searches over several maps, or over keys, are built.
#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake {

/// In pixels. Sizes are tried one by one from here down, since a way comes and goes with the size.
inline constexpr int largest_suggested_cell = 256;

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

/// Pulls the waypoints of `route` taut, round the same walls.
void straighten(Route& route, const Grid& grid, const FreeSpace& space);

struct GridStep {
    Cell to;
    double cost = 0;     ///< In cells.
    bool wraps = false;  ///< It leads across a wrapping edge.
};

/// The steps into walkable cells from `cell`, which may be blocked.
[[nodiscard]] std::vector<GridStep> steps_from(const Grid& grid, Cell cell, Moves moves);

/// Which stops can be seen from where in a bitmap. The corners of its obstacles are stops too, so every
/// shortest 8-way path between stops is a chain of such sights.
class Sightlines {
public:
    /// `stops` is as large as `open`, and set only where that is. Linear in their words.
    Sightlines(const Bitmap& open, const Bitmap& stops);

    /// The stops at which the first piece of a path from the open bit `from` can end. Each path to them that
    /// is as short as over open ground is free, and meets none of the given stops on the way.
    [[nodiscard]] std::vector<Point> seen_from(Point from) const;
    /// Those of them that a shortest path can go on to from `stop`. At a corner it can only bend round it.
    [[nodiscard]] std::vector<Point> onward_from(Point stop) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace walkbake
