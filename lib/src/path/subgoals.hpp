// Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (2013).
#pragma once

#include "bit_plane.hpp"
#include "octile.hpp"

namespace walkbake::path {

/// The walkable cells that touch a convex corner of an obstacle. A shortest path can always be split at
/// subgoals into pieces that are as short as over open ground.
class Subgoals {
public:
    Subgoals() = default;
    explicit Subgoals(const Bitmap& walkable);

    [[nodiscard]] std::uint32_t count() const { return before_.back(); }
    [[nodiscard]] bool holds(Cell cell) const { return marks_.test(marks_.at(cell.x, cell.y)); }
    /// A subgoal's place among them in reading order, from 0.
    [[nodiscard]] std::uint32_t number_of(Cell subgoal) const;
    /// Every `stride`th one in reading order.
    [[nodiscard]] std::vector<Cell> list(std::uint32_t stride = 1) const;

    /// Sets `found` to the subgoals to which every open-ground path from `from` is free and meets no other.
    void neighbours(Cell from, std::vector<Cell>& found) const;
    /// True only if the open-ground path that takes its diagonal steps first is free, and always if it is
    /// free and meets no subgoal.
    [[nodiscard]] bool joined_directly(Cell from, Cell to) const;

private:
    template <int Dx, int Dy>
    [[nodiscard]] int gap(Cell from) const;
    template <int Dx, int Dy>
    int look(Cell from, int reach, std::vector<Cell>& found) const;
    template <int Dx, int Dy>
    void sweep(Cell from, int across, int down, std::vector<Cell>& found) const;
    [[nodiscard]] bool can_step(Cell from, int dx, int dy) const;

    BitPlane open_;
    BitPlane marks_;
    BitPlane stops_;  ///< Subgoals and blocked cells.
    BitPlane turned_stops_;
    std::vector<std::uint32_t> before_{0};  ///< For each word of `marks_`, the subgoals before it; then all.
};

}  // namespace walkbake::path
