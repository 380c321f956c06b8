// A cell is plain if no step into it comes onto a mark. Walks are floods of the plain cells, and every other
// step is a crossing. So is a spur, which joins a cell to a pixel that lies off the grid.
#include "ground.hpp"

#include <walkbake/path/flood.hpp>
#include <walkbake/path/line.hpp>

#include <numbers>
#include <set>

namespace walkbake::query {
namespace {

class CellGround final : public Ground {
public:
    CellGround(Marks all, const Router& router, Moves moves, Size unit, std::shared_ptr<const void> owner)
        : Ground(std::move(all)), owner_(std::move(owner)), router_(router), grid_(router.search().grid()),
          plain_(grid_), moves_(moves), unit_(unit), cell_size_(grid_.rect_of({}).size()),
          stands_freely_(grid_.tiling || grid_.rule.kind == CellRule::Kind::fit) {
        const std::vector<Cell> near = cells_near_marks();
        // The diagonals come second, since most that meet a mark pass a cell that is then no longer plain.
        for (const bool diagonals : {false, true})
            for (const Cell cell : near)
                for (const GridStep& step : steps_from(grid_, cell, moves_))
                    if (diagonals ? is_plain(cell, step.to) : cell.x == step.to.x || cell.y == step.to.y)
                        if (!crossing_of(cell, step).contacts.empty())
                            plain_.walkable.set(step.to.x, step.to.y, false);
        // A flood costs the same along both axes.
        if (unit.w != unit.h) fill(plain_.walkable, plain_.walkable.rect(), false);

        for (const Mark& mark : marks().all())
            if (mark.kind != Mark::Kind::gate) add_ways_into(mark);
        for (const Cell cell : near) {
            const auto leaves_plain = [&](const GridStep& step) { return !is_plain(cell, step.to); };
            const std::vector<GridStep> steps = steps_from(grid_, cell, moves_);
            if (std::any_of(steps.begin(), steps.end(), leaves_plain)) rim_.insert(router_.pixel_of(cell));
        }
    }

    [[nodiscard]] const Router* router() const override { return &router_; }

    [[nodiscard]] Point outset(Point pixel) const override {
        if (grid_.tiling) return router_.pixel_of(grid_.cell_at(pixel));
        if (!stands_freely_ && grid_.allows(grid_.cell_at(pixel))) return pixel;
        return nearest_set(router_.space().open, pixel).value_or(pixel);
    }

    std::vector<Hop> walks_from(Point from) override {
        std::vector<Hop> hops;
        const CostFlood* flood = rim_.empty() && doors_.empty() ? nullptr : flood_from(from);
        if (flood == nullptr) return hops;
        for (const Point to : rim_)
            if (const auto hop = walk_to(*flood, to); hop && to != from) hops.push_back(*hop);
        for (const std::vector<Point>& cells : doors_) {
            std::optional<Hop> best;
            for (const Point to : cells)
                keep_cheaper(best, walk_to(*flood, to));
            if (best) hops.push_back(*best);
        }
        return hops;
    }

    std::vector<Hop> crossings_from(Point from) override {
        const std::optional<Cell> cell = cell_standing_at(from);
        if (!cell) return spurs(from, false);
        std::vector<Hop> hops;
        for (const GridStep& step : steps_from(grid_, *cell, moves_))
            if (!is_plain(*cell, step.to))
                hops.push_back(hop_over(crossing_of(*cell, step),
                                        step.cost * (cell->y == step.to.y ? unit_.w : unit_.h)));
        for (auto [spur, end] = spurs_to_marks_.equal_range(from); spur != end; ++spur)
            hops.push_back(spur->second);
        return hops;
    }

    Aim aim_at(Patch positions) override {
        Aim aim{std::move(positions)};
        for (const Point place : places_in(aim.positions)) {
            if (cell_standing_at(place)) {
                aim.ends.emplace(place, Hop{place});
                continue;
            }
            for (Hop& spur : spurs(place, true))
                aim.ends.emplace(spur.crossing->route.waypoints.front(), std::move(spur));
            aim.ends.emplace(place, Hop{place});
        }
        return aim;
    }

    std::vector<Hop> hops_into(const Aim& aim, Point from) override {
        std::vector<Hop> hops;
        std::optional<Hop> best;
        const CostFlood* flood = flood_from(from);
        for (const auto& [begin, last] : aim.ends) {
            if (!cell_standing_at(begin)) {
                // Two pixels that are close need no cell between them.
                if (!cell_standing_at(from) && line_steps(from, begin) < grid_.cell_size)
                    for (Route& route : elbows(from, begin))
                        hops.push_back(spur_along(std::move(route), 0));
                continue;
            }
            std::optional<Hop> hop = flood != nullptr ? walk_to(*flood, begin) : std::nullopt;
            if (!hop && begin != from) continue;
            hop = Hop{last.to, (hop ? hop->cost : 0) + last.cost, last.crossing};
            last.crossing ? hops.push_back(*hop) : keep_cheaper(best, hop);
        }
        if (best) hops.push_back(*best);
        return hops;
    }

    Hop walk_towards(Point goal, Point from) override {
        const auto rank = [&](const Hop& hop) {
            return std::pair(gap_between(marks().lattice(), hop.to, goal), hop.cost);
        };
        Hop best{from};
        const CostFlood* flood = flood_from(from);
        for (int y = 0; flood != nullptr && y < grid_.rows(); ++y)
            for (int x = 0; x < grid_.columns(); ++x)
                if (const auto hop = walk_to(*flood, router_.pixel_of({x, y}));
                    hop && rank(*hop) < rank(best))
                    best = *hop;
        return best;
    }

    [[nodiscard]] double least_cost(Point from, Rect pixels) const override {
        if (marks().lattice().wraps_x() || marks().lattice().wraps_y() || !cell_standing_at(from)) return 0;
        const Size gap = gap_to(pixels, from);
        const double across = ceil_div(gap.w, cell_size_.w) * unit_.w;
        const double down = ceil_div(gap.h, cell_size_.h) * unit_.h;
        const double saved = moves_ == Moves::eight ? (2 - std::numbers::sqrt2) * std::min(across, down) : 0;
        const Array<double>& costs = grid_.costs.values;
        return (across + down - saved) *
               (grid_.costs.empty() ? 1 : *std::min_element(costs.begin(), costs.end()));
    }

    Route walk(Point from, Point to) override {
        if (from != to) return route_along(grid_, flood_from(from)->way_to(home_of(to))->path);
        const std::optional<Cell> cell = cell_standing_at(from);
        return cell ? route_along(grid_, {{*cell}}) : route_through({from});
    }

private:
    static void keep_cheaper(std::optional<Hop>& best, const std::optional<Hop>& hop) {
        if (hop && (!best || hop->cost < best->cost)) best = hop;
    }

    static Hop hop_over(Crossing crossing, double cost) {
        return {crossing.route.waypoints.back(), cost, std::make_shared<Crossing>(std::move(crossing))};
    }

    /// The cell whose pixel is the closest.
    [[nodiscard]] Cell home_of(Point pixel) const {
        const Point from_first = pixel - router_.pixel_of({}) + Point{cell_size_.w / 2, cell_size_.h / 2};
        return {floor_div(from_first.x, cell_size_.w), floor_div(from_first.y, cell_size_.h)};
    }

    /// Under tile movement a body may have been put down in a blocked cell.
    [[nodiscard]] std::optional<Cell> cell_standing_at(Point pixel) const {
        const Cell cell = home_of(pixel);
        const bool is_cell = router_.pixel_of(cell) == pixel && (grid_.tiling || grid_.allows(cell));
        return is_cell ? std::optional(cell) : std::nullopt;
    }

    [[nodiscard]] bool is_plain(Cell from, Cell to) const {
        return plain_.allows(from) && plain_.allows(to) && plain_.allows({from.x, to.y}) &&
               plain_.allows({to.x, from.y});
    }

    /// The walkable cells from which a step may meet a mark, or a cell that a mark keeps from being plain.
    [[nodiscard]] std::vector<Cell> cells_near_marks() const {
        const Lattice& lattice = marks().lattice();
        Bitmap near(grid_.walkable.size());
        for (const Mark& mark : marks().all()) {
            if (mark.kind == Mark::Kind::choice_link) continue;
            const Rect cells = cells_round(router_, lattice.pixels_in(mark.positions.rect()));
            for (const int down : {-1, 0, 1})
                for (const int across : {-1, 0, 1})
                    fill(near, cells.grown(2).moved({lattice.wraps_x() ? across * near.width() : 0,
                                                     lattice.wraps_y() ? down * near.height() : 0}));
        }
        blend(near, grid_.walkable, {}, Blend::intersect);
        std::vector<Cell> cells;
        for (int y = 0; y < near.height(); ++y) {
            for_each_run(near.row(y), [&](int begin, int end) {
                for (int x = begin; x < end; ++x)
                    cells.push_back({x, y});
            });
        }
        return cells;
    }

    [[nodiscard]] Crossing crossing_of(Cell from, const GridStep& step) const {
        CellPath way{{from, step.to}, step.cost};
        if (step.wraps) way.wraps = {1};
        Crossing crossing{route_along(grid_, way), {}};
        const std::vector<Point>& ends = crossing.route.waypoints;
        crossing.contacts = marks().along(ends, way.wraps);
        // The corners of a diagonal are those of the cells, as they are at a wall.
        if (!grid_.tiling && grid_.cell_size > 1)
            if (Contact corners = marks().brushed(Bit::at(ends[0]), Bit::at(ends[1])); !corners.empty())
                crossing.contacts.insert(crossing.contacts.begin(), std::move(corners));
        return crossing;
    }

    /// The walkable cells that stand among `positions`. For a part of them that has none, the pixel that is
    /// closest to each cell instead.
    [[nodiscard]] std::vector<Point> places_in(Patch positions) const {
        const Lattice& lattice = marks().lattice();
        if (stands_freely_)
            blend(positions.mask.solid, cropped(router_.space().open, positions.rect()), {},
                  Blend::intersect);
        const Regions parts = label_regions(positions.mask.solid);
        std::vector<Point> places;
        std::vector<bool> has_cell(parts.count + 1);
        const Rect cells = cells_round(router_, lattice.pixels_in(positions.rect()));
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (int x = cells.x; x < cells.right(); ++x) {
                const Point pixel = router_.pixel_of({x, y});
                const RegionId part = parts.at(lattice.bit_at(pixel).index() - positions.at);
                if (part == no_region || !grid_.allows({x, y})) continue;
                places.push_back(pixel);
                has_cell[part] = true;
            }
        }

        std::map<std::tuple<RegionId, int, int>, Point> closest;
        for (int y = 0; y < parts.height(); ++y) {
            for (const Regions::Run& run : parts.row(y)) {
                for (int x = run.begin; x < run.end && !has_cell[run.region]; ++x) {
                    const Point pixel = positions.at + Point{x, y};
                    const Point home = router_.pixel_of(home_of(pixel));
                    Point& best = closest.try_emplace({run.region, home.y, home.x}, pixel).first->second;
                    if (gap_between(lattice, pixel, home) < gap_between(lattice, best, home)) best = pixel;
                }
            }
        }
        for (const auto& [where, pixel] : closest)
            places.push_back(pixel);
        return places;
    }

    void add_ways_into(const Mark& mark) {
        std::vector<Point> cells;
        for (const Point place : places_in(mark.positions)) {
            if (cell_standing_at(place)) {
                cells.push_back(place);
                continue;
            }
            for (Hop& spur : spurs(place, true)) {
                const Point begin = spur.crossing->route.waypoints.front();
                rim_.insert(begin);
                spurs_to_marks_.emplace(begin, std::move(spur));
            }
        }
        if (mark.kind == Mark::Kind::choice_link) doors_.push_back(std::move(cells));
    }

    /// Those of the two ways along one axis and then the other that the body can walk.
    [[nodiscard]] std::vector<Route> elbows(Point from, Point to) const {
        std::vector<Route> routes;
        for (const Point turn : {Point{from.x, to.y}, Point{to.x, from.y}})
            if (stands_freely_ && line_is_free(router_.space(), from, turn) &&
                line_is_free(router_.space(), turn, to))
                routes.push_back(route_through({from, turn, to}));
        return routes;
    }

    [[nodiscard]] Hop spur_along(Route route, double cost) const {
        std::vector<Contact> contacts = marks().along(route.waypoints);
        return hop_over({std::move(route), std::move(contacts)}, cost);
    }

    /// From `pixel` to cells, or with `inward` the reverse. As in any route, that to its own cell is free.
    /// Where a mark lies in that way, the cells round it are offered too.
    [[nodiscard]] std::vector<Hop> spurs(Point pixel, bool inward) {
        std::vector<Hop> hops;
        const auto add = [&](Route route, Cell cell, double cost) {
            if (inward) std::reverse(route.waypoints.begin(), route.waypoints.end());
            route.cells = {cell};
            hops.push_back(spur_along(std::move(route), cost));
        };
        auto own = router_.approach(pixel, scratch_, moves_);
        if (!own) return hops;
        own->waypoints.insert(own->waypoints.begin(), pixel);
        add(route_through(own->waypoints), own->cell, 0);
        if (!inward && is_on_barrier(pixel)) {
            add_ways_off(pixel, own->cell, hops);
        } else if (hops[0].crossing->contacts.empty() && plain_.allows(own->cell)) {
            return hops;
        }
        const Cell home = home_of(pixel);
        for (int y = home.y - 1; y <= home.y + 1; ++y)
            for (int x = home.x - 1; x <= home.x + 1; ++x)
                if (grid_.allows({x, y}))
                    for (const Route& route : elbows(pixel, router_.pixel_of({x, y})))
                        add(route, {x, y}, (2 + route.length / grid_.cell_size) * grid_.cost({x, y}));
        return hops;
    }

    /// Whether it lies on a mark that may bar the way back once the body has left it.
    [[nodiscard]] bool is_on_barrier(Point pixel) const {
        return std::any_of(marks().all().begin(), marks().all().end(), [pixel](const Mark& mark) {
            return (mark.kind == Mark::Kind::gate || mark.kind == Mark::Kind::touch_link) &&
                   mark.positions.holds(Bit::at(pixel));
        });
    }

    /// A body on a barrier may leave it to any side, though its `own` cell lies beyond it. So it may take
    /// each step from that cell, at that step's cost, without going there first.
    void add_ways_off(Point pixel, Cell own, std::vector<Hop>& hops) {
        for (const GridStep& step : steps_from(grid_, own, moves_)) {
            for (Route& route : short_ways(pixel, router_.pixel_of(step.to))) {
                route.cells = {own, step.to};
                route.cost = step.cost;
                hops.push_back(spur_along(std::move(route), step.cost));
            }
        }
    }

    /// The shortest way by pixels that keeps close to both ends, and the elbows. A grid that does not promise
    /// that the body can walk its routes heeds no walls here either.
    [[nodiscard]] std::vector<Route> short_ways(Point from, Point to) {
        if (!stands_freely_)
            return {route_through({from, {from.x, to.y}, to}), route_through({from, {to.x, from.y}, to})};
        std::vector<Route> routes = elbows(from, to);
        const Rect window = hull(Rect::at(from, {1, 1}), Rect::at(to, {1, 1})).grown(grid_.cell_size);
        const PixelSearch search(FreeSpace{cropped(router_.space().open, window), router_.space().body});
        if (auto way = search.find(from - window.corner(), to - window.corner(), scratch_, moves_)) {
            for (Point& turn : way->waypoints)
                turn = turn + window.corner();
            routes.insert(routes.begin(), route_through(std::move(way->waypoints)));
        }
        return routes;
    }

    /// Null unless `from` is a plain cell. Valid until the next call.
    [[nodiscard]] const CostFlood* flood_from(Point from) {
        const std::optional<Cell> cell = cell_standing_at(from);
        if (!cell || !plain_.allows(*cell)) return nullptr;
        if (const auto known = floods_.find(from); known != floods_.end()) return &known->second;
        const std::int64_t bytes_each = 8 * grid_.walkable.size().area();
        if (std::ssize(floods_) * bytes_each > 4 * bytes()) floods_.clear();
        const StartCell start{*cell};
        return &floods_.try_emplace(from, plain_, std::span(&start, 1), moves_).first->second;
    }

    [[nodiscard]] std::optional<Hop> walk_to(const CostFlood& flood, Point to) const {
        const std::optional<double> cost = flood.cost_to(home_of(to));
        return cost ? std::optional(Hop{to, *cost * unit_.w, nullptr, true}) : std::nullopt;
    }

    std::shared_ptr<const void> owner_;
    Router router_;
    const Grid& grid_;
    Grid plain_;  ///< Its regions are still those of `grid_`, which is enough for a flood.
    Moves moves_;
    Size unit_;
    Size cell_size_;
    bool stands_freely_;  ///< Whether the grid promises that the body can stand where a route goes.
    std::set<Point, ReadingOrder> rim_;      ///< The cells at which a walk may go on as a crossing.
    std::vector<std::vector<Point>> doors_;  ///< For each link that is taken by choice, its cells.
    std::multimap<Point, Hop, ReadingOrder> spurs_to_marks_;
    std::map<Point, CostFlood, ReadingOrder> floods_;
    SearchScratch scratch_;
};

}  // namespace

std::unique_ptr<Ground> cell_ground(Marks marks, const Router& router, Moves moves, Size unit,
                                    std::shared_ptr<const void> owner) {
    return std::make_unique<CellGround>(std::move(marks), router, moves, unit, std::move(owner));
}

}  // namespace walkbake::query
