#pragma once

#include <walkbake/path/search.hpp>

namespace walkbake {

/// Why a route does not reach its goal.
enum class NoRoute : std::uint8_t {
    start_blocked,
    goal_blocked,
    unreachable,
    grid_too_coarse,  ///< The body can get there by pixels, but not on this grid.
};

/// The name of the enumerator.
[[nodiscard]] const char* name_of(NoRoute reason);

struct RouteOptions {
    SearchOptions search = {};
    /// If the goal is blocked or cut off, go to the reachable cell that is closest to it in a straight line,
    /// and of equals to the cheapest. A `smooth` route reaches cells beyond the gaps that the grid shuts too.
    bool nearest = false;
    /// Give waypoints with legs at any angle, each of which passes `line_is_free`: the shortest such way
    /// through the free space, even where the grid has none. Over costs, with a margin or if `pinned`, the
    /// grid's way is pulled taut instead. So it is under tile movement, where the legs run between cell
    /// centres, and cross no fence and no ledge the wrong way.
    bool smooth = false;
    /// Search the free space pixel by pixel where the grid is too coarse, or its rule does not promise that
    /// the body can walk the route. So a route is found whenever there is one, and can always be walked.
    bool pixel_fallback = false;
    /// False leaves `Route::cells` empty, which saves time.
    bool list_cells = true;
    /// Of the cheapest paths on the grid take one with the very fewest turns, instead of about the fewest.
    /// That takes about the time of A*.
    bool tidy = false;
    /// Pixels to keep between the body and the walls, from 0 to `limits::body_side`. The route gives that up
    /// only near its ends and where no way has the room. The first such route prepares the whole map, which
    /// the scratch then keeps for this router and margin.
    int margin = 0;
    /// False lets a route that `smooth` makes the shortest do without the grid's search. It is then
    /// `by_pixels`. That saves time with an index. Without one, the grid's way may save more than it takes.
    bool needs_grid_cost = true;
};

struct Route {
    bool found = false;
    bool partial = false;           ///< Found, but ends at the nearest cell instead of the goal.
    bool by_pixels = false;         ///< Off the grid: no cells, and the cost is the length in cells.
    std::optional<NoRoute> reason;  ///< Set unless the route reaches its goal.
    std::size_t goal = 0;           ///< Which of several goals it leads to.
    std::vector<Cell> cells;
    double cost = 0;  ///< Of the cells, in cells.
    /// The ends and the turning points, in pixels. Under `fit` they start at `from` and end at `to`, and the
    /// body can walk each leg through the pixels of `line_point`. Under other rules they are cell centres.
    std::vector<Point> waypoints;
    double length = 0;  ///< Along the waypoints, in pixels.
    /// The places in `waypoints`, rising, that are reached by one step across a wrapping edge. Such a leg
    /// counts as that step in `length`.
    std::vector<std::size_t> wraps = {};
};

/// How a pixel gets onto the grid.
struct CellApproach {
    Cell cell;
    /// From the pixel through free space to where the body stands in the cell. Under other rules than `fit`
    /// only the cell's centre.
    std::vector<Point> waypoints;
    double length = 0;  ///< Along the waypoints, in pixels.
};

/// Routes from pixel to pixel for one body. Thread-safe, and cheap to copy.
///
/// Under `fit` each end joins its nearest walkable cell through free space, and the path is optimal between
/// those cells. The waypoints keep close to the cells, but pass no end to turn back. Ends that are close go
/// directly. Under tile movement an end is the cell that covers it, and the free space is not used.
///
/// The grid and the free space may be baked again in place, while no search runs. See `GridSearch`.
class Router {
public:
    /// `grid` and `space` are the same body's, and must outlive the router. Linear in the grid's words.
    Router(const Grid& grid, const FreeSpace& space, std::optional<SearchIndex> index = {});

    /// As `GridSearch::update`, with `changed` in cells. An edit of the free space alone needs this call too,
    /// with an empty rectangle.
    void update(Rect changed);

    [[nodiscard]] const GridSearch& search() const;
    [[nodiscard]] const FreeSpace& space() const;
    /// Changes with each `update`.
    [[nodiscard]] Revision revision() const;

    /// An end is blocked where the body cannot stand or, under rules other than `fit`, where its cell is not
    /// walkable. The first route that the grid cannot give labels the free
    /// space, which `scratch` then keeps until it is used for that with another router.
    [[nodiscard]] Route find(Point from, Point to, SearchScratch& scratch,
                             const RouteOptions& options = {}) const;
    /// To whichever of `goals` is the cheapest to reach, the walks to and from the cells included; of equals,
    /// the first.
    [[nodiscard]] Route find(Point from, std::span<const Point> goals, SearchScratch& scratch,
                             const RouteOptions& options = {}) const;

    /// The pixel that stands for `cell` in a route: where the body stands under `fit`, else the centre.
    [[nodiscard]] Point pixel_of(Cell cell) const;
    /// The cell that a route from `pixel` starts in, if there is one.
    [[nodiscard]] std::optional<Cell> cell_for(Point pixel, SearchScratch& scratch,
                                               Moves moves = Moves::eight) const;
    /// That cell, and the walk to it, which is long for a pixel in a passage that the grid closes.
    [[nodiscard]] std::optional<CellApproach> approach(Point pixel, SearchScratch& scratch,
                                                       Moves moves = Moves::eight) const;

private:
    struct Data;
    std::shared_ptr<Data> data_;
};

}  // namespace walkbake
