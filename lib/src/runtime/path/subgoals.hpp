// After Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (2013).
// Only edges that graze the corners at both their ends are kept, as in a reduced visibility graph, so that
// two slanting walls are not joined step to step.
#pragma once

#include "bit_plane.hpp"
#include "octile.hpp"

#include <array>

namespace walkbake::path {

/// The walkable cells that touch a convex corner of an obstacle. A shortest path can always be split, at
/// subgoals whose corners it grazes, into pieces that are as short as over open ground.
///
/// A piece that runs north-east or south-west grazes corners to its north-west and south-east, one that runs
/// the other way grazes the other two, and one along an axis grazes all.
class Subgoals {
public:
    Subgoals() = default;
    /// The walkable cells that are set in `more` are subgoals too, which every piece grazes. It is as large
    /// as `walkable`, or empty.
    explicit Subgoals(const Bitmap& walkable, const Bitmap& more = {});

    [[nodiscard]] std::uint32_t count() const { return before_.back(); }
    [[nodiscard]] bool holds(Cell cell) const { return marks_.test(marks_.at(cell.x, cell.y)); }
    /// A subgoal's place among them in reading order, from 0.
    [[nodiscard]] std::uint32_t number_of(Cell subgoal) const {
        const BitPlane::Bit bit = marks_.at(subgoal.x, subgoal.y);
        return before_[bit >> 6] + std::popcount(marks_.words()[bit >> 6] & low_bits(bit & 63));
    }
    /// Every `stride`th one in reading order.
    [[nodiscard]] std::vector<Cell> list(std::uint32_t stride = 1) const;

    /// Sets `found` to the subgoals at which the first piece of a path from `from` can end.
    /// Every open-ground path to each is free, and grazes no other.
    void first_stops(Cell from, std::vector<Cell>& found) const { scan(from, true, true, found); }
    /// The same for a path that grazes `subgoal` on its way.
    void neighbours(Cell subgoal, std::vector<Cell>& found) const;
    /// True only if the open-ground path that takes its diagonal steps first is free, and always if it is
    /// free and grazes no subgoal.
    [[nodiscard]] bool joined_directly(Cell from, Cell to) const;

private:
    /// The blocked cells, and the subgoals that pieces along one diagonal graze.
    struct Stops {
        BitPlane rows;
        BitPlane columns;

        template <int Dx, int Dy>
        [[nodiscard]] int gap(Cell from) const;
        /// East, south, west and north.
        [[nodiscard]] std::array<int, 4> gaps(Cell from) const;
        [[nodiscard]] bool holds(Cell cell) const { return rows.test(rows.at(cell.x, cell.y)); }
    };

    void scan(Cell from, bool rising, bool falling, std::vector<Cell>& found) const;
    template <int Dx, int Dy>
    void sweep(Cell from, int across, int down, std::vector<Cell>& found) const;
    /// Where `squares_` tells whether the diagonal step (dx, dy) can be taken from the cell at `bit`.
    [[nodiscard]] BitPlane::Bit square_of(BitPlane::Bit bit, int dx, int dy) const {
        return bit + std::min(dx, 0) + std::min(dy, 0) * squares_.pitch();
    }

    BitPlane squares_;  ///< Set at the top left of each 2 by 2 block of open cells.
    BitPlane marks_;
    Stops rising_;                          ///< For pieces that run north-east or south-west.
    Stops falling_;                         ///< For those that run south-east or north-west.
    std::vector<std::uint32_t> before_{0};  ///< For each word of `marks_`, the subgoals before it; then all.
};

}  // namespace walkbake::path
