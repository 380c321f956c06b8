#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake {

/// For every cell, the cost of its cheapest path to any of a set of goals, and that path's first step.
/// One field steers any number of bodies. Thread-safe, and cheap to copy.
///
/// It follows the grid's `revision`: the first call after that has changed works the field out again.
class DistanceField {
public:
    /// `grid` must outlive the field. A goal is left out for as long as it is not walkable.
    /// Linear in the cells of the box round the goals' regions, and takes eight bytes for each.
    DistanceField(const Grid& grid, std::span<const Cell> goals, Moves moves = Moves::eight);
    /// Toward pixels, on the router's grid. Each joins its cell as the end of a route does, and anew after
    /// each `Router::update`.
    DistanceField(const Router& router, std::span<const Point> goals, Moves moves = Moves::eight);

    /// In cells. Nothing where no goal can be reached.
    [[nodiscard]] std::optional<double> distance(Cell cell) const;
    /// The step to take, each part -1, 0 or 1, and (0,0) on a goal. It may lead across a wrapping edge.
    /// Nothing where no goal can be reached.
    [[nodiscard]] std::optional<Point> flow(Cell cell) const;

    /// How many cells can reach a goal, the goals among them.
    [[nodiscard]] std::int64_t reached_cells() const;
    /// The greatest distance of those.
    [[nodiscard]] double max_distance() const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace walkbake
