#pragma once

#include <walkbake/path/index.hpp>
#include <walkbake/space/free_space.hpp>

namespace walkbake {

enum class Moves : std::uint8_t {
    eight,  ///< A diagonal costs the square root of 2, and needs both cells beside it walkable.
    four,
};

/// What the commands take unless told otherwise: 4-way under tile movement, else 8-way.
[[nodiscard]] inline Moves default_moves(const Grid& grid) {
    return grid.tiling ? Moves::four : Moves::eight;
}

/// All give the same cost. Where one would not be exact, the fastest that is takes its place: A* where
/// tile movement has one-way sides, fences or wrapping edges.
enum class Algorithm : std::uint8_t {
    automatic,
    astar,
    jps,    ///< Jump point search.
    index,  ///< For 8-way moves, given a `SearchIndex`.
};

struct SearchOptions {
    Moves moves = Moves::eight;
    Algorithm algorithm = Algorithm::automatic;
    /// Of equally cheap paths, take the one that every version of walkbake takes, as a recorded replay needs.
    /// It has needless turns, uses no index, and is slower on a grid with costs.
    bool pinned = false;
    /// Leave the needless turns in, which saves time where only the cost matters.
    bool rough = false;
};

/// The memory that searches work in. Keep one for each thread and reuse it, with any grid.
/// It starts empty, and grows only with the ground that a search visits.
class SearchScratch {
public:
    SearchScratch();
    SearchScratch(SearchScratch&&) noexcept;
    SearchScratch& operator=(SearchScratch&&) noexcept;
    ~SearchScratch();

    struct Data;
    [[nodiscard]] Data& data() { return *data_; }

private:
    std::unique_ptr<Data> data_;
};

struct CellPath {
    /// The start, each cell where it turns, and the goal. Each leg runs along an axis or at 45 degrees.
    std::vector<Cell> turns;
    double cost = 0;  ///< In cells. A step costs its length times the mean of its two cells' costs.
    /// The places in `turns`, rising, that are reached by one step across a wrapping edge instead of a leg.
    std::vector<std::size_t> wraps = {};

    /// Every cell, from the start to the goal.
    [[nodiscard]] std::vector<Cell> cells() const;
};

/// Optimal paths between the cells of one grid, with about the fewest turns. Thread-safe, and cheap to copy.
///
/// It follows the grid's `revision`: once that has changed, the index is set aside, and the next search
/// prepares the grid anew.
class GridSearch {
public:
    /// `grid` must outlive the search, and `index` must be that grid's. Linear in the grid's words.
    explicit GridSearch(const Grid& grid, std::optional<SearchIndex> index = {});

    /// Spares that search the work, after an edit that changed only the cells in `changed`. Takes time in
    /// step with them, and holds for the copies too. Call it after every such edit or after none, and while
    /// no search runs.
    void update(Rect changed);

    [[nodiscard]] const Grid& grid() const;
    /// The algorithm that `find` runs for `options`; never `automatic`.
    [[nodiscard]] Algorithm algorithm_for(SearchOptions options) const;

    /// Nothing if an end is blocked or they lie in different regions, which takes no search, or if one-way
    /// sides leave no way.
    [[nodiscard]] std::optional<CellPath> find(Cell from, Cell to, SearchScratch& scratch,
                                               SearchOptions options = {}) const;
    /// Makes of a `rough` path the one that `find` would have given.
    void tidy(CellPath& way, SearchScratch& scratch, SearchOptions options = {}) const;

private:
    struct Data;
    std::shared_ptr<Data> data_;
};

struct PixelPath {
    /// The start, each pixel where it turns, and the goal. Each leg runs along an axis or at 45 degrees.
    std::vector<Point> waypoints;
    double length = 0;  ///< Pixels.
};

/// Shortest routes from pixel to pixel through free space, with no grid. Thread-safe, and cheap to copy.
class PixelSearch {
public:
    /// Linear in the words and runs of `space`. Takes five bits a pixel.
    explicit PixelSearch(const FreeSpace& space);

    /// The regions of the free space.
    [[nodiscard]] const Regions& regions() const;
    /// Nothing if an end is not free or they lie in different regions, which takes no search.
    [[nodiscard]] std::optional<PixelPath> find(Point from, Point to, SearchScratch& scratch,
                                                Moves moves = Moves::eight) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

}  // namespace walkbake
