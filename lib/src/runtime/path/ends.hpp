// How the pixels at a route's ends relate to the cells of a grid.
#pragma once

#include <walkbake/path/flood.hpp>

#include <functional>

namespace walkbake::path {

[[nodiscard]] inline bool fits(const Grid& grid) {
    return grid.rule.kind == CellRule::Kind::fit;
}

/// Where a route passes through `cell`: where the body stands under `fit`, else the centre.
[[nodiscard]] inline Point waypoint_in(const Grid& grid, Cell cell) {
    if (grid.tiling) return grid.tiling->centre_of(cell);
    const Point centre{grid.cell_size / 2, grid.cell_size / 2};
    return grid.rect_of(cell).corner() + (fits(grid) ? grid.stand : centre);
}

/// Where the two shortest ways over open ground turn, of those with at most two legs.
[[nodiscard]] std::array<Point, 2> elbows(Point from, Point to, Moves moves);

/// Whether each leg between `points` passes `line_is_free`.
[[nodiscard]] bool can_walk(const FreeSpace& space, std::span<const Point> points);

struct Join {
    Cell cell;
    std::vector<Point> turns;  ///< Those strictly between the pixel and the cell's waypoint, in that order.
};

/// Under `fit`, the walkable cell with the shortest way from `pixel` through free space. Otherwise the cell
/// that covers the pixel, if it is walkable.
[[nodiscard]] std::optional<Join> join(const Grid& grid, const FreeSpace& space, Point pixel, Moves moves,
                                       SearchScratch& scratch);

/// The waypoints from `pixel` to the cell that it joined, both included. Only the cell's, unless under `fit`.
[[nodiscard]] std::vector<Point> walk_of(const Grid& grid, Point pixel, const Join& joined);

/// The length in pixels of that walk, under `fit`.
[[nodiscard]] double walk_length(const Grid& grid, Point pixel, const Join& joined);

/// The turns of the shortest way between two free pixels; empty if none is shorter than `limit`.
/// For short ways: it may visit every pixel within `limit`.
[[nodiscard]] std::vector<Point> short_way(const FreeSpace& space, Point from, Point to, Moves moves,
                                           double limit, SearchScratch& scratch);

struct ClosestCells {
    std::int64_t distance_squared = INT64_MAX;  ///< In pixels.
    std::vector<Cell> cells;

    void offer(Cell cell, std::int64_t its_distance_squared) {
        if (its_distance_squared < distance_squared) *this = {its_distance_squared, {}};
        if (its_distance_squared == distance_squared) cells.push_back(cell);
    }
};

/// The cells whose waypoints are closest to `pixel` in a straight line, in reading order, of the regions that
/// are wanted. `is_wanted` gets a region, and one of its cells.
[[nodiscard]] ClosestCells closest_cells(const Grid& grid,
                                         const std::function<bool(RegionId, Cell)>& is_wanted, Point pixel);

/// The same among the cells that a flood reached under tile movement, across wrapping edges too.
[[nodiscard]] ClosestCells closest_tiles(const Grid& grid, const CostFlood& reached, Point pixel);

}  // namespace walkbake::path
