#pragma once

#include <walkbake/core/array.hpp>
#include <walkbake/core/geometry.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace walkbake {

/// A set of a cell's sides: the sum of 1 (up), 2 (right), 4 (down) and 8 (left).
using Sides = std::uint8_t;

namespace side {

inline constexpr Sides up = 1;
inline constexpr Sides right = 2;
inline constexpr Sides down = 4;
inline constexpr Sides left = 8;
inline constexpr Sides all = up | right | down | left;
inline constexpr std::array<Sides, 4> each{up, right, down, left};

/// Each side becomes the one across from it.
[[nodiscard]] constexpr Sides opposite(Sides sides) {
    return static_cast<Sides>((sides << 2 | sides >> 2) & all);
}

/// The step through one side, in cells.
[[nodiscard]] constexpr Point step(Sides one) {
    return {(one == right) - (one == left), (one == down) - (one == up)};
}

}  // namespace side

/// The cells of a map whose walkers step from tile to tile, and what lies between them.
struct Tiling {
    Size cells;         ///< Columns and rows.
    Size cell_size;     ///< Pixels. An isometric map's cells are squares, as its editor counts them.
    Point offset = {};  ///< The top-left pixel of cell (0,0).
    /// For each cell, row by row, the sides by which it may be left, the next cell may be entered, and no
    /// fence runs. Whether either cell is open has no part in this, so gates and edits leave it as it is.
    /// A side on the map's edge is set only where the map wraps.
    Array<Sides> sides = {};
    bool wraps_x = false;  ///< A step off the left or right edge comes in at the other.
    bool wraps_y = false;  ///< Likewise at the top and bottom.
    /// Set for an isometric map: the pixels of the diamond that a cell is drawn as.
    std::optional<Size> diamond = {};

    [[nodiscard]] bool contains(Cell cell) const { return Rect::at({}, cells).contains({cell.x, cell.y}); }
    /// `cell` must lie inside.
    [[nodiscard]] Sides sides_of(Cell cell) const {
        return sides[static_cast<std::size_t>(cell.y) * cells.w + cell.x];
    }
    /// The cell beyond one side of `cell`. It lies outside at an edge that does not wrap.
    [[nodiscard]] Cell beyond(Cell cell, Sides one) const {
        const Point next = Point{cell.x, cell.y} + side::step(one);
        return {wraps_x ? (next.x + cells.w) % cells.w : next.x,
                wraps_y ? (next.y + cells.h) % cells.h : next.y};
    }

    /// The cell that covers `pixel`.
    [[nodiscard]] Cell cell_at(Point pixel) const {
        return {floor_div(pixel.x - offset.x, cell_size.w), floor_div(pixel.y - offset.y, cell_size.h)};
    }
    [[nodiscard]] Rect rect_of(Cell cell) const {
        return Rect::at(offset + Point{cell.x * cell_size.w, cell.y * cell_size.h}, cell_size);
    }
    /// Where a walker stands in `cell`.
    [[nodiscard]] Point centre_of(Cell cell) const {
        return rect_of(cell).corner() + Point{cell_size.w / 2, cell_size.h / 2};
    }
};

}  // namespace walkbake
