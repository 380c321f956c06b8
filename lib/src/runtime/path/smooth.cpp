#include "smooth.hpp"

#include "ends.hpp"
#include "line_cover.hpp"

namespace walkbake::path {
namespace {

/// The leg's length, weighted by `cost_at` each of its places.
template <class CostAt>
double weighted_leg(Point from, Point to, CostAt cost_at) {
    const int steps = line_steps(from, to);
    if (steps == 0) return 0;
    double sum = 0;
    for (int step = 0; step <= steps; ++step) {
        const double cost = cost_at(leg_point(from, to, step));
        sum += step == 0 || step == steps ? cost / 2 : cost;
    }
    return sum / steps * distance_between(from, to);
}

/// A pixel costs what the cell with the nearest waypoint does.
double leg_cost(const Grid& grid, Point from, Point to) {
    if (grid.costs.empty()) return distance_between(from, to);
    const Point centre{grid.cell_size / 2, grid.cell_size / 2};
    const Point shift = fits(grid) ? centre - grid.stand : Point{};
    return weighted_leg(from, to, [&](Point pixel) {
        const Cell cell = grid.cell_at(pixel + shift);
        return grid.cost({std::clamp(cell.x, 0, grid.columns() - 1), std::clamp(cell.y, 0, grid.rows() - 1)});
    });
}

/// Legs between pixels.
struct PixelLegs {
    const Grid& grid;
    const FreeSpace& space;
    bool are_inside;

    [[nodiscard]] bool is_free(Point from, Point to, Point corner) const {
        return are_inside ? leg_is_free(space.open, from, to, corner.y) : line_is_free(space, from, to);
    }
    [[nodiscard]] double cost(Point from, Point to) const { return leg_cost(grid, from, to); }
    [[nodiscard]] static double length(Point from, Point to) { return distance_between(from, to); }
};

/// Legs between the cells of a grid under tile movement.
struct TileLegs {
    const Grid& grid;

    [[nodiscard]] bool is_free(Point from, Point to, Point) const {
        const Slope slope(from, to);
        return all_along(from, slope, [&](Point place, bool is_last) {
            if (!can_step(place, slope.along)) return false;
            return is_last || (can_step(place, slope.across) && can_step(place + slope.along, slope.across));
        });
    }
    [[nodiscard]] double cost(Point from, Point to) const {
        return weighted_leg(from, to, [&](Point place) { return grid.cost(as_cell(place)); });
    }
    [[nodiscard]] double length(Point from, Point to) const {
        return distance_between(waypoint_in(grid, as_cell(from)), waypoint_in(grid, as_cell(to)));
    }

    [[nodiscard]] bool can_step(Point from, Point step) const {
        const Sides exits = grid.exits(as_cell(from));
        return std::any_of(side::each.begin(), side::each.end(),
                           [&](Sides one) { return (exits & one) != 0 && side::step(one) == step; });
    }
};

template <class Legs>
class Smoother {
public:
    explicit Smoother(Legs legs) : legs_(legs) {}

    /// A pass leaves each turn late, and the next, from the other end, draws it back to its corner.
    void pull_taut(std::vector<Point>& points) {
        if (points.size() < 3) return;
        constexpr int passes = 4;
        for (int pass = 0; pass < passes; ++pass) {
            backward_ = pass % 2 == 1;
            tighten(points);
            std::reverse(points.begin(), points.end());
        }
    }

private:
    static constexpr double noise = 1e-7;

    /// Drops each turn that the one before can see past, and slides the others along their next legs.
    void tighten(std::vector<Point>& points) const {
        std::size_t kept = 1;
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Point anchor = points[kept - 1];
            if (is_shortcut(anchor, points[i], points[i + 1])) continue;
            points[kept] = slid(anchor, points[i], points[i + 1]);
            ++kept;
        }
        points[kept] = points.back();
        points.resize(kept + 1);
    }

    /// What is in the way of a leg mostly lies near the `corner` that it cuts.
    [[nodiscard]] bool is_free(Point from, Point to, Point corner) const {
        return backward_ ? legs_.is_free(to, from, corner) : legs_.is_free(from, to, corner);
    }

    [[nodiscard]] bool is_shortcut(Point from, Point turn, Point to) const {
        if (!is_free(from, to, turn)) return false;
        return legs_.grid.costs.empty() ||
               legs_.cost(from, to) <= legs_.cost(from, turn) + legs_.cost(turn, to) + noise;
    }

    [[nodiscard]] Point slid(Point from, Point turn, Point to) const {
        int good = 0;
        for (int bad = line_steps(turn, to); bad - good > 1;) {
            const int middle = (good + bad) / 2;
            (is_shortcut(from, turn, leg_point(turn, to, middle)) ? good : bad) = middle;
        }
        if (good == 0) return turn;
        // A pixel near a slanted leg is not quite on it, so the rest of that leg needs its own proof.
        const double old_length = legs_.length(from, turn) + legs_.length(turn, to);
        const double old_cost = legs_.cost(from, turn) + legs_.cost(turn, to);
        for (int back = 0; back < good; back = 2 * back + 1) {
            const Point moved = leg_point(turn, to, good - back);
            if (legs_.length(from, moved) + legs_.length(moved, to) >= old_length - noise) continue;
            if ((back == 0 || is_free(from, moved, turn)) && is_free(moved, to, moved) &&
                legs_.cost(from, moved) + legs_.cost(moved, to) <= old_cost)
                return moved;
        }
        return turn;
    }

    Legs legs_;
    bool backward_ = false;  ///< Whether this pass runs against the walker.
};

}  // namespace

double weighted_length(std::span<const Point> points, const Grid& grid) {
    double sum = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        sum += leg_cost(grid, points[i - 1], points[i]);
    return sum;
}

void smooth(std::vector<Point>& waypoints, const Grid& grid, const FreeSpace& space) {
    // Under other rules than `fit`, the centre of a cell at the edge can lie outside the map.
    const auto is_inside = [&](Point pixel) { return space.open.rect().contains(pixel); };
    Smoother(PixelLegs{grid, space, std::all_of(waypoints.begin(), waypoints.end(), is_inside)})
        .pull_taut(waypoints);
}

void smooth_tiles(Route& route, const Grid& grid) {
    const std::vector<Point> rough = std::exchange(route.waypoints, {});
    std::size_t next = 0;
    const auto smooth_up_to = [&](std::size_t end) {
        std::vector<Point> piece;
        for (; next < end; ++next)
            piece.push_back(as_point(grid.cell_at(rough[next])));
        Smoother(TileLegs{grid}).pull_taut(piece);
        for (const Point place : piece)
            route.waypoints.push_back(waypoint_in(grid, as_cell(place)));
    };
    for (std::size_t& wrap : route.wraps) {
        smooth_up_to(wrap);
        wrap = route.waypoints.size();
    }
    smooth_up_to(rough.size());
}

}  // namespace walkbake::path
