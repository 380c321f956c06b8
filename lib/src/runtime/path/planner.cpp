#include "planner.hpp"

#include "cell_path.hpp"
#include "grid_route.hpp"
#include "smooth.hpp"
#include "step_graph.hpp"
#include "taut/taut.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::path {
namespace {

/// Costs closer than this are equal.
constexpr double cost_noise = 1e-9;

/// Whether each cell is one pixel, and walkable just where the body can stand.
bool is_free_space(const Grid& grid, const FreeSpace& space) {
    if (grid.cell_size != 1) return false;
    if (space.body == Size{1, 1} && space.is_centred) return grid.rule.percent < 100;
    return fits(grid) && grid.align == Align::center;
}

/// A route that competes with those to other goals.
struct Candidate {
    Route route = {};
    double effort = 0;  ///< In cells: the route's cost, and the walks between its ends and their cells.

    [[nodiscard]] bool beats(const Candidate& other) const {
        if (!route.found || !other.route.found) return route.found;
        if (std::abs(effort - other.effort) > cost_noise) return effort < other.effort;
        return route.goal < other.route.goal;
    }
};

/// One query: a start, and the ways from it.
class Planner {
public:
    Planner(const RouteQuery& query, const CornerGraph* corners, Point from)
        : query_(query), grid_(query.grid), space_(query.space), corners_(corners), scratch_(query.scratch),
          options_(query.options), moves_(options_.search.moves), from_(from),
          pixels_only_(options_.pixel_fallback && !fits(grid_) && has_finer_pixels()) {}

    Route plan(std::span<const Point> goals) {
        if (is_blocked(from_)) return failure(NoRoute::start_blocked).route;
        if (!pixels_only_) start_ = join(grid_, space_, from_, moves_, scratch_);
        has_rivals_ = goals.size() != 1;
        Route route = (has_rivals_ ? to_cheapest(goals) : towards(goals.front())).route;
        const bool is_straight = route.found && seeks_shortest();
        if (!route.found && options_.nearest) route = to_nearest(goals, *route.reason);
        if (options_.smooth && route.found && !is_straight) straighten(route);
        route.length = length_of(route, grid_);
        return route;
    }

private:
    static Candidate failure(NoRoute reason) {
        Candidate failed;
        failed.route.reason = reason;
        return failed;
    }

    /// Whether the free space may have ways that the grid lacks.
    [[nodiscard]] bool has_finer_pixels() const { return !grid_.tiling && !is_free_space(grid_, space_); }

    [[nodiscard]] bool is_blocked(Point pixel) const {
        return fits(grid_) || pixels_only_ ? !space_.allows(pixel) : !grid_.allows(grid_.cell_at(pixel));
    }

    /// Whether a smooth route may go wherever the body fits, whatever way the grid takes.
    [[nodiscard]] bool may_leave_grid() const {
        return options_.smooth && !options_.search.pinned && grid_.costs.empty() && !grid_.tiling;
    }

    [[nodiscard]] bool seeks_shortest() const { return may_leave_grid() && options_.margin <= 0; }

    /// The grid's regions must then vouch for a way.
    [[nodiscard]] bool skips_grid_to(Cell goal) const {
        return !options_.needs_grid_cost && seeks_shortest() && (fits(grid_) || !has_finer_pixels()) &&
               (grid_.regions.count == 1 || grid_.region(start_->cell) == grid_.region(goal));
    }

    /// False if the body cannot get from one end to the other, which rules other than `fit` allow.
    bool take_shortest(Route& route) {
        const Point from = route.waypoints.front();
        const Point to = route.waypoints.back();
        const bool is_walkable = fits(grid_) || route.by_pixels || !has_finer_pixels();
        if (!space_.allows(from) || !space_.allows(to)) return false;
        if (!is_walkable && query_.pixel_regions().at(from) != query_.pixel_regions().at(to)) return false;
        std::vector<Point> way =
            shortest_way(from, to, is_walkable ? length_along(route.waypoints) : infinity);
        if (way.empty()) return false;
        route.waypoints = std::move(way);
        if (route.by_pixels) route.cost = length_along(route.waypoints) / grid_.cell_size;
        return true;
    }

    std::vector<Point> shortest_way(Point from, Point to, double longest = infinity) {
        return taut_way(space_.open, from, to, {corners_, longest}, scratch_);
    }

    void straighten(Route& route) {
        if (seeks_shortest() && take_shortest(route)) return;
        if (const Margins* room = query_.margins()) return room->smooth(route);
        grid_.tiling ? smooth_tiles(route, grid_) : smooth(route.waypoints, grid_, space_);
    }

    bool connected_by_pixels(Point to) {
        return has_finer_pixels() && space_.allows(from_) &&
               query_.pixel_regions().at(from_) == query_.pixel_regions().at(to);
    }

    /// Where the start leads under tile movement, which the regions cannot tell.
    const CostFlood& flood() {
        const StartCell start{start_->cell};
        if (!flood_) flood_.emplace(grid_, std::span(&start, 1), moves_);
        return *flood_;
    }

    /// What walking along `points` costs, in cells. Only a comparison of goals needs it.
    [[nodiscard]] double effort_along(std::span<const Point> points) const {
        return has_rivals_ ? weighted_length(points, grid_) / grid_.cell_size : 0;
    }

    [[nodiscard]] Candidate off_grid(std::vector<Point> waypoints) const {
        Candidate way{.effort = effort_along(waypoints)};
        way.route.found = way.route.by_pixels = true;
        way.route.cost = length_along(waypoints) / grid_.cell_size;
        way.route.waypoints = std::move(waypoints);
        return way;
    }

    Candidate by_pixels(Point to) {
        const JumpPlanes& planes = query_.pixel_planes();
        std::vector<Cell> turns = jump_path(planes, as_cell(from_), as_cell(to), moves_, scratch_);
        if (query_.tidies() && !options_.search.pinned) slide_turns(turns, planes, &space_.open, scratch_);
        return off_grid(as_points(turns));
    }

    /// Not found if no way joins the two cells.
    Candidate on_grid(const Join& end, Point to) {
        if (flood_ && !flood_->cost_to(end.cell)) return {};
        Route route = grid_route(query_, {from_, *start_}, {to, end});
        // One-way sides made that search visit all that the start leads to. The other goals are spared that.
        if (!route.found && grid_.tiling && has_rivals_ &&
            grid_.region(end.cell) == grid_.region(start_->cell))
            flood();
        if (!route.found) return {};
        const double effort = has_rivals_ && fits(grid_) ? effort_with_walks(route, end, to) : route.cost;
        return {std::move(route), effort};
    }

    [[nodiscard]] double effort_with_walks(const Route& route, const Join& end, Point to) const {
        if (grid_.costs.empty()) return effort_along(route.waypoints);
        return effort_along(walk_of(grid_, from_, *start_)) + route.cost +
               effort_along(walk_of(grid_, to, end));
    }

    /// Lets ends that are less than a cell apart, or that joined cells a step apart, skip the cells.
    void go_directly(Candidate& way, const std::optional<Join>& end, Point to) {
        Route& route = way.route;
        const bool neighbours = route.found && line_steps(as_point(start_->cell), as_point(end->cell)) <= 1;
        if (!neighbours && line_steps(from_, to) >= grid_.cell_size) return;
        double limit = 4.0 * grid_.cell_size;
        if (route.found) limit = std::min(limit, length_along(route.waypoints));
        std::vector<Point> direct = short_way(space_, from_, to, moves_, limit, scratch_);
        if (direct.empty()) return;
        if (route.found) {
            way.effort = effort_along(direct);
            route.waypoints = std::move(direct);
        } else {
            way = off_grid(std::move(direct));
        }
    }

    Candidate towards(Point to) {
        if (is_blocked(to)) return failure(NoRoute::goal_blocked);
        const auto end = start_ ? join(grid_, space_, to, moves_, scratch_) : std::nullopt;
        if (end && skips_grid_to(end->cell)) return off_grid(shortest_way(from_, to));
        Candidate way = end ? on_grid(*end, to) : Candidate{};
        if (fits(grid_)) go_directly(way, end, to);
        if (way.route.found && seeks_shortest()) {
            straighten(way.route);
            way.effort = effort_along(way.route.waypoints);
        }
        if (way.route.found) return way;
        if (!connected_by_pixels(to)) return failure(NoRoute::unreachable);
        if (seeks_shortest()) return off_grid(shortest_way(from_, to));
        return options_.pixel_fallback || may_leave_grid() ? by_pixels(to)
                                                           : failure(NoRoute::grid_too_coarse);
    }

    /// No route to `to` takes less effort.
    [[nodiscard]] double least_effort(const StepGraph& graph, Point to) const {
        if (is_blocked(to)) return 0;
        // Under other rules than `fit`, each end may move to the centre of its cell.
        if (seeks_shortest())
            return distance_between(from_, to) / grid_.cell_size - (fits(grid_) ? 0 : root_two);
        if (!fits(grid_) && !pixels_only_) return graph.lower_bound(start_->cell, grid_.cell_at(to));
        return graph.lower_bound(as_cell(from_), as_cell(to)) / grid_.cell_size;
    }

    /// Tries the goals from the most promising on, and skips those that cannot win.
    /// Of the reasons for failing, it gives the one that came closest to success.
    Candidate to_cheapest(std::span<const Point> goals) {
        const StepGraph graph(grid_, moves_);
        std::vector<std::pair<double, std::size_t>> order;
        for (std::size_t i = 0; i < goals.size(); ++i)
            order.emplace_back(least_effort(graph, goals[i]), i);
        std::sort(order.begin(), order.end());

        Candidate best = failure(NoRoute::goal_blocked);
        for (const auto& [least, i] : order) {
            if (best.route.found && least > best.effort + cost_noise) break;
            Candidate way = towards(goals[i]);
            way.route.goal = i;
            if (way.beats(best)) {
                best = std::move(way);
            } else if (!best.route.found) {
                best.route.reason = std::max(*best.route.reason, *way.route.reason);
            }
        }
        return best;
    }

    /// Where the grid is of no use, each free pixel of the start's region is a cell.
    Route to_nearest(std::span<const Point> goals, NoRoute reason) {
        Grid pixels;
        if (!start_) {
            pixels.walkable = {space_.size(), Array<Word>::borrow(space_.open.words())};
            pixels.regions = query_.pixel_regions();
        }
        const Grid& grid = start_ ? grid_ : pixels;
        const RegionId region = grid.region(start_ ? start_->cell : as_cell(from_));
        const bool passes_gaps = start_ && may_leave_grid() && fits(grid_);
        const auto is_reached = [&](RegionId its_region, Cell cell) {
            return its_region == region || (passes_gaps && connected_by_pixels(grid_.stand_in(cell)));
        };

        Candidate best;
        std::int64_t least = INT64_MAX;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const ClosestCells closest = grid.tiling ? closest_tiles(grid, flood(), goals[i])
                                                     : closest_cells(grid, is_reached, goals[i]);
            if (closest.distance_squared > least) continue;
            if (closest.distance_squared < least) best = {};
            least = closest.distance_squared;
            for (const Cell cell : closest.cells) {
                const Point to = waypoint_in(grid, cell);
                Candidate way = start_ && (!passes_gaps || grid.region(cell) == region)
                                    ? on_grid({cell, {}}, to)
                                    : by_pixels(to);
                way.route.goal = i;
                way.effort = way.route.cost;
                if (way.beats(best)) best = std::move(way);
            }
        }
        Route& route = best.route;
        const bool reached_by_pixels = least == 0 && reason == NoRoute::grid_too_coarse && !start_;
        if (!route.found || !reached_by_pixels) {
            route.partial = route.found;
            route.reason = reason;
        }
        return std::move(route);
    }

    const RouteQuery& query_;
    const Grid& grid_;
    const FreeSpace& space_;
    const CornerGraph* corners_;  ///< May be null.
    SearchScratch& scratch_;
    const RouteOptions& options_;
    const Moves moves_;
    const Point from_;
    const bool pixels_only_;
    bool has_rivals_ = false;  ///< Whether there are goals to compare.
    std::optional<Join> start_;
    std::optional<CostFlood> flood_;
};

}  // namespace

Route plan_route(const Router& router, const CornerGraph* corners, Point from, std::span<const Point> goals,
                 SearchScratch& scratch, const RouteOptions& options) {
    const RouteQuery query(router, scratch, options);
    return Planner(query, corners, from).plan(goals);
}

}  // namespace walkbake::path
