#pragma once

#include <walkbake/path/route.hpp>

namespace walkbake::path {

/// A grid as a walker sees it who wants to keep a margin off the walls. The margin is kept along both axes.
class Margins {
public:
    /// `grid` and `space` must outlive this, unchanged. Linear in the words of `space` and the cells.
    Margins(const Grid& grid, const FreeSpace& space, int margin);
    Margins(const Margins&) = delete;
    Margins& operator=(const Margins&) = delete;

    [[nodiscard]] int margin() const { return margin_; }
    /// Where the body keeps all of the margin. Under tile movement it has a bit for each cell.
    [[nodiscard]] const FreeSpace& roomy_space() const { return levels_.back(); }

    /// A path that gives up its margin only near an end, or between cells that no path with the margin joins.
    /// There it keeps as much of it as it can. Its cost is that on the true grid.
    [[nodiscard]] std::optional<CellPath> find(Cell from, Cell to, SearchScratch& scratch,
                                               const RouteOptions& options) const;
    /// Smooths `route` without losing the margin that its parts have.
    void smooth(Route& route) const;

private:
    [[nodiscard]] const FreeSpace& widest_for(std::span<const Point> points) const;

    const Grid& grid_;
    const FreeSpace& space_;
    int margin_;
    std::vector<FreeSpace> levels_;  ///< Where the body keeps more and more of the margin.
    Grid roomy_;                     ///< Only the cells that keep all of it are walkable.
    Grid graded_;                    ///< A cell is dearer, the less of it that it keeps.
    GridSearch roomy_search_;
    GridSearch graded_search_;
};

}  // namespace walkbake::path
