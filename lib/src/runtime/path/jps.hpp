#pragma once

#include "bit_plane.hpp"
#include "jump_nodes.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::path {

/// A bitmap laid out for scanning. Making it takes a few operations a word.
struct JumpPlanes {
    /// A run also ends on each of `stops`, which is as large as `walkable` or empty.
    explicit JumpPlanes(const Bitmap& walkable, const Bitmap& stops = {});

    /// Follows a change of `walkable` within `changed`, in time that follows that rectangle.
    void update(const Bitmap& walkable, Rect changed, const Bitmap& stops = {});

    template <int Dx, int Dy>
    [[nodiscard]] const BitPlane& ends() const {
        if constexpr (Dx != 0) return Dx > 0 ? east : west;
        return Dy > 0 ? south : north;
    }

    /// How many steps along an axis lead from `cell` to where that run ends.
    template <int Dx, int Dy>
    [[nodiscard]] int gap(Cell cell) const {
        const BitPlane& plane = ends<Dx, Dy>();
        return plane.gap<Dx + Dy>(Dx != 0 ? plane.at(cell.x, cell.y) : plane.at(cell.y, cell.x));
    }

    BitPlane open;
    /// Set where a run in that direction ends: on a blocked cell, or just past a corner.
    /// South and north are transposed.
    BitPlane east, west, south, north;
};

/// The turns of a shortest path between two open cells; empty if there is none.
[[nodiscard]] std::vector<Cell> jump_path(const JumpPlanes& planes, Cell from, Cell to, Moves moves,
                                          SearchScratch& scratch);

/// The same through free space, where each pixel is a cell.
[[nodiscard]] inline std::vector<Point> jump_between_pixels(const JumpPlanes& planes, Point from, Point to,
                                                            Moves moves, SearchScratch& scratch) {
    return as_points(jump_path(planes, as_cell(from), as_cell(to), moves, scratch));
}

}  // namespace walkbake::path
