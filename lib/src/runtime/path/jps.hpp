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

    /// A cell, and where it lies in the planes.
    struct Cursor {
        Cell cell;
        BitPlane::Bit bit;     ///< In the planes that run along rows.
        BitPlane::Bit turned;  ///< In the transposed ones.
    };

    [[nodiscard]] Cursor cursor_at(Cell cell) const {
        return {cell, open.at(cell.x, cell.y), south.at(cell.y, cell.x)};
    }
    [[nodiscard]] Cursor moved(const Cursor& from, int dx, int dy) const {
        return {{from.cell.x + dx, from.cell.y + dy},
                from.bit + dx + dy * open.pitch(),
                from.turned + dy + dx * south.pitch()};
    }
    [[nodiscard]] bool is_open(const Cursor& from, int dx, int dy) const {
        return open.test(moved(from, dx, dy).bit);
    }

    /// How many steps along an axis lead to where that run ends.
    template <int Dx, int Dy>
    [[nodiscard]] int gap(const Cursor& from) const {
        if constexpr (Dx != 0) return (Dx > 0 ? east : west).template gap<Dx>(from.bit);
        return (Dy > 0 ? south : north).template gap<Dx + Dy>(from.turned);
    }

    BitPlane open;
    BitPlane marked;  ///< The stops, if there are any.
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
