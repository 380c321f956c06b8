#include "octile.hpp"
#include "smooth.hpp"

#include <walkbake/path/line.hpp>

#include <cmath>

namespace walkbake {
namespace {

double distance_between(Point a, Point b) {
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    return std::sqrt(dx * dx + dy * dy);
}

class Smoother {
public:
    Smoother(const Grid& grid, const FreeSpace& space) : grid_(grid), space_(space) {}

    /// Drops each turn that the one before can see past, and slides the others along their next legs.
    [[nodiscard]] std::vector<Point> tightened(std::span<const Point> points) const {
        std::vector<Point> taut{points.front()};
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            const Point anchor = taut.back();
            if (!is_shortcut(anchor, points[i], points[i + 1]))
                taut.push_back(slid(anchor, points[i], points[i + 1]));
        }
        taut.push_back(points.back());
        return taut;
    }

private:
    static constexpr double noise = 1e-7;

    /// The leg's length, weighted by the cost of the cell nearest to each of its pixels.
    [[nodiscard]] double cost_of(Point from, Point to) const {
        const int steps = line_steps(from, to);
        if (grid_.costs.empty() || steps == 0) return distance_between(from, to);
        const Point centre{grid_.cell_size / 2, grid_.cell_size / 2};
        const Point shift = grid_.rule.kind == CellRule::Kind::fit ? centre - grid_.stand : Point{};
        double sum = 0;
        for (int step = 0; step <= steps; ++step) {
            const Cell cell = grid_.cell_at(line_point(from, to, step) + shift);
            const double cost = grid_.cost(
                {std::clamp(cell.x, 0, grid_.columns() - 1), std::clamp(cell.y, 0, grid_.rows() - 1)});
            sum += step == 0 || step == steps ? cost / 2 : cost;
        }
        return sum / steps * distance_between(from, to);
    }

    [[nodiscard]] bool is_shortcut(Point from, Point turn, Point to) const {
        return line_is_free(space_, from, to) &&
               cost_of(from, to) <= cost_of(from, turn) + cost_of(turn, to) + noise;
    }

    [[nodiscard]] Point slid(Point from, Point turn, Point to) const {
        int good = 0;
        for (int bad = line_steps(turn, to); bad - good > 1;) {
            const int middle = (good + bad) / 2;
            (is_shortcut(from, turn, line_point(turn, to, middle)) ? good : bad) = middle;
        }
        // A pixel near a slanted leg is not quite on it, so the rest of that leg needs its own proof.
        const double old_length = distance_between(from, turn) + distance_between(turn, to);
        const double old_cost = cost_of(from, turn) + cost_of(turn, to);
        for (int back = 0; back < good; back = 2 * back + 1) {
            const Point moved = line_point(turn, to, good - back);
            if (distance_between(from, moved) + distance_between(moved, to) < old_length - noise &&
                line_is_free(space_, from, moved) && line_is_free(space_, moved, to) &&
                cost_of(from, moved) + cost_of(moved, to) <= old_cost)
                return moved;
        }
        return turn;
    }

    const Grid& grid_;
    const FreeSpace& space_;
};

}  // namespace

bool line_is_free(const FreeSpace& space, Point from, Point to) {
    if (!space.allows(from) || !space.allows(to)) return false;
    const Point whole = to - from;
    const Point x_step{path::sign(whole.x), 0};
    const Point y_step{0, path::sign(whole.y)};
    const bool steep = std::abs(whole.y) > std::abs(whole.x);
    const Point along = steep ? y_step : x_step;
    const Point across = steep ? x_step : y_step;
    const int steps = line_steps(from, to);
    const int rise = std::abs(steep ? whole.x : whole.y);

    // The exact line lies `excess / steps` of a pixel across from `low`.
    Point low = from;
    for (int step = 0, excess = 0; step < steps; ++step) {
        excess += rise;
        Point side = low;
        for (int covered = -steps; covered < excess; covered += steps, side = side + across)
            if (!space.allows(side) || !space.allows(side + along)) return false;
        low = low + along;
        if (excess >= steps) {
            excess -= steps;
            low = low + across;
        }
    }
    return true;
}

double length_along(std::span<const Point> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        length += distance_between(points[i - 1], points[i]);
    return length;
}

void path::smooth(std::vector<Point>& waypoints, const Grid& grid, const FreeSpace& space) {
    if (waypoints.size() < 3) return;
    // A pass leaves each turn late, and the next, from the other end, draws it back to its corner.
    const Smoother smoother(grid, space);
    for (int pass = 0; pass < 4; ++pass) {
        waypoints = smoother.tightened(waypoints);
        std::reverse(waypoints.begin(), waypoints.end());
    }
}

}  // namespace walkbake
