#include "ends.hpp"
#include "ground.hpp"
#include "scratch.hpp"
#include "smooth.hpp"

#include <walkbake/path/line.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake {

using namespace path;

struct Router::Data {
    GridSearch search;
    const FreeSpace& space;
};

namespace {

/// Costs closer than this are equal.
constexpr double cost_noise = 1e-9;

/// Whether each cell is one pixel, and walkable just where the body can stand.
bool is_free_space(const Grid& grid, const FreeSpace& space) {
    if (grid.cell_size != 1) return false;
    if (space.body == Size{1, 1}) return grid.rule.percent < 100;
    return fits(grid) && grid.align == Align::center;
}

bool is_cheaper(const Route& a, const Route& b) {
    if (!b.found) return true;
    return std::abs(a.cost - b.cost) > cost_noise ? a.cost < b.cost : a.goal < b.goal;
}

/// One query: a start, and the ways from it.
class Planner {
public:
    Planner(const Router& router, std::weak_ptr<const void> identity, Point from, SearchScratch& scratch,
            const RouteOptions& options)
        : search_(router.search()), grid_(search_.grid()), space_(router.space()),
          identity_(std::move(identity)), scratch_(scratch), options_(options), moves_(options.search.moves),
          from_(from), pixels_only_(options.pixel_fallback && !fits(grid_) && !is_free_space(grid_, space_)) {
    }

    Route plan(std::span<const Point> goals) {
        if (is_blocked(from_)) return failure(NoRoute::start_blocked);
        if (!pixels_only_) start_ = join(grid_, space_, from_, moves_, scratch_);
        Route route = goals.size() == 1 ? towards(goals.front()) : to_cheapest(goals);
        if (!route.found && options_.nearest) route = to_nearest(goals, *route.reason);
        if (options_.smooth) smooth(route.waypoints, grid_, space_);
        route.length = length_along(route.waypoints);
        return route;
    }

private:
    static Route failure(NoRoute reason) {
        Route route;
        route.reason = reason;
        return route;
    }

    [[nodiscard]] bool is_blocked(Point pixel) const {
        return fits(grid_) || pixels_only_ ? !space_.allows(pixel) : !grid_.allows(grid_.cell_at(pixel));
    }

    SearchScratch::Data::FreeSpaceNotes& notes() {
        auto& kept = scratch_.data().free_space;
        if (kept.router.lock() != identity_.lock()) kept = {identity_, {}, {}};
        return kept;
    }

    const Regions& pixel_regions() {
        auto& regions = notes().regions;
        if (!regions) regions = label_regions(space_.open);
        return *regions;
    }

    bool connected_by_pixels(Point to) {
        return !is_free_space(grid_, space_) && space_.allows(from_) &&
               pixel_regions().at(from_) == pixel_regions().at(to);
    }

    [[nodiscard]] Route off_grid(std::vector<Point> waypoints) const {
        Route route;
        route.found = route.by_pixels = true;
        route.cost = length_along(waypoints) / grid_.cell_size;
        route.waypoints = std::move(waypoints);
        return route;
    }

    Route by_pixels(Point to) {
        auto& planes = notes().planes;
        if (!planes) planes.emplace(space_.open);
        std::vector<Point> waypoints;
        for (const Cell turn : jump_path(*planes, as_cell(from_), as_cell(to), moves_, scratch_))
            waypoints.push_back(as_point(turn));
        return off_grid(std::move(waypoints));
    }

    /// Not found if the two cells lie in different regions.
    Route on_grid(const Join& end, Point to) {
        Route route;
        const auto path = search_.find(start_->cell, end.cell, scratch_, options_.search);
        if (!path) return route;
        route.found = true;
        route.cost = path->cost;
        if (options_.list_cells) route.cells = path->cells();

        std::vector<Point>& waypoints = route.waypoints;
        waypoints.reserve(start_->turns.size() + path->turns.size() + end.turns.size() + 2);
        waypoints.push_back(fits(grid_) ? from_ : waypoint_in(grid_, start_->cell));
        for (const Point turn : start_->turns)
            extend(waypoints, turn);
        for (const Cell turn : path->turns)
            extend(waypoints, waypoint_in(grid_, turn));
        for (auto turn = end.turns.rbegin(); turn != end.turns.rend(); ++turn)
            extend(waypoints, *turn);
        if (fits(grid_)) extend(waypoints, to);
        return route;
    }

    /// Lets ends that are less than a cell apart, or that joined cells a step apart, skip the cells.
    void go_directly(Route& route, const std::optional<Join>& end, Point to) {
        const bool neighbours = route.found && line_steps(as_point(start_->cell), as_point(end->cell)) <= 1;
        if (!neighbours && line_steps(from_, to) >= grid_.cell_size) return;
        double limit = 4.0 * grid_.cell_size;
        if (route.found) limit = std::min(limit, length_along(route.waypoints));
        std::vector<Point> way = short_way(space_, from_, to, moves_, limit, scratch_);
        if (way.empty()) return;
        if (route.found) {
            route.waypoints = std::move(way);
        } else {
            route = off_grid(std::move(way));
        }
    }

    Route towards(Point to) {
        if (is_blocked(to)) return failure(NoRoute::goal_blocked);
        const auto end = start_ ? join(grid_, space_, to, moves_, scratch_) : std::nullopt;
        Route route = end ? on_grid(*end, to) : Route{};
        if (fits(grid_)) go_directly(route, end, to);
        if (route.found) return route;
        if (!connected_by_pixels(to)) return failure(NoRoute::unreachable);
        return options_.pixel_fallback ? by_pixels(to) : failure(NoRoute::grid_too_coarse);
    }

    /// Tries the goals from the most promising on, and skips those that cannot win.
    /// Of the reasons for failing, it gives the one that came closest to success.
    Route to_cheapest(std::span<const Point> goals) {
        const Ground ground(grid_, moves_);
        std::vector<std::pair<double, std::size_t>> order;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const auto end = start_ ? join(grid_, space_, goals[i], moves_, scratch_) : std::nullopt;
            const bool linked = end && grid_.region(end->cell) == grid_.region(start_->cell);
            order.emplace_back(linked ? ground.lower_bound(start_->cell, end->cell) : 0, i);
        }
        std::sort(order.begin(), order.end());

        Route best = failure(NoRoute::goal_blocked);
        for (const auto& [least_cost, i] : order) {
            if (best.found && least_cost > best.cost + cost_noise) break;
            Route route = towards(goals[i]);
            route.goal = i;
            if (route.found && is_cheaper(route, best)) {
                best = std::move(route);
            } else if (!best.found) {
                best.reason = std::max(*best.reason, *route.reason);
            }
        }
        return best;
    }

    /// Where the grid is of no use, each free pixel of the start's region is a cell.
    Route to_nearest(std::span<const Point> goals, NoRoute reason) {
        Grid pixels;

        if (!start_) {
            pixels.walkable = {space_.size(), Array<Word>::borrow(space_.open.words())};
            pixels.regions = pixel_regions();
        }
        const Grid& grid = start_ ? grid_ : pixels;
        const RegionId region = grid.region(start_ ? start_->cell : as_cell(from_));

        Route best;
        std::int64_t least = INT64_MAX;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            const ClosestCells closest = closest_cells(grid, region, goals[i]);
            if (closest.distance_squared > least) continue;
            if (std::exchange(least, closest.distance_squared) > closest.distance_squared) best = {};
            for (const Cell cell : closest.cells) {
                const Point to = waypoint_in(grid, cell);
                Route route = start_ ? on_grid({cell, {}}, to) : by_pixels(to);
                route.goal = i;
                if (route.found && is_cheaper(route, best)) best = std::move(route);
            }
        }
        if (best.found && least == 0 && reason == NoRoute::grid_too_coarse && !start_) return best;
        best.partial = best.found;
        best.reason = reason;
        return best;
    }

    const GridSearch& search_;
    const Grid& grid_;
    const FreeSpace& space_;
    std::weak_ptr<const void> identity_;
    SearchScratch& scratch_;
    const RouteOptions& options_;
    const Moves moves_;
    const Point from_;
    const bool pixels_only_;
    std::optional<Join> start_;
};

}  // namespace

const char* name_of(NoRoute reason) {
    constexpr std::array names{"start_blocked", "goal_blocked", "unreachable", "grid_too_coarse"};
    return names[static_cast<std::size_t>(reason)];
}

Router::Router(const Grid& grid, const FreeSpace& space, std::optional<SearchIndex> index)
    : data_(std::make_shared<Data>(Data{GridSearch(grid, std::move(index)), space})) {}

const GridSearch& Router::search() const {
    return data_->search;
}

const FreeSpace& Router::space() const {
    return data_->space;
}

Route Router::find(Point from, Point to, SearchScratch& scratch, const RouteOptions& options) const {
    return find(from, std::span(&to, 1), scratch, options);
}

Route Router::find(Point from, std::span<const Point> goals, SearchScratch& scratch,
                   const RouteOptions& options) const {
    return Planner(*this, data_, from, scratch, options).plan(goals);
}

Point Router::pixel_of(Cell cell) const {
    return waypoint_in(search().grid(), cell);
}

std::optional<Cell> Router::cell_for(Point pixel, SearchScratch& scratch, Moves moves) const {
    const auto joined = join(search().grid(), space(), pixel, moves, scratch);
    return joined ? std::optional(joined->cell) : std::nullopt;
}

}  // namespace walkbake
