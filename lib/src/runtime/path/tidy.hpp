#pragma once

#include <walkbake/path/search.hpp>

namespace walkbake::path {

/// Of the paths that have the ends of `cheapest` and cost as little, one with the fewest turns.
/// Visits every cell that A* might.
[[nodiscard]] CellPath fewest_turns(const CellPath& cheapest, const Grid& grid, Moves moves,
                                    SearchScratch& scratch);

/// Makes `waypoints` go to their last pixel directly, instead of by way of the cell that it joined.
struct EndTidier {
    const Grid& grid;
    const FreeSpace& space;
    const FreeSpace& roomy;  ///< Where a long leg may be moved to: `space`, or the part that keeps a margin.
    SearchOptions search;
    SearchScratch& scratch;

    /// `walk` is the length in pixels of the way from that cell to the pixel.
    void tidy(std::vector<Point>& waypoints, double walk) const;

private:
    [[nodiscard]] bool is_no_dearer(std::span<const Point> changed, std::span<const Point> old) const;
    void shorten_tail(std::vector<Point>& waypoints, double length) const;
    void merge_last_legs(std::vector<Point>& waypoints) const;
};

}  // namespace walkbake::path
