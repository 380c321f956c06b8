#include "cell_path.hpp"

#include "ends.hpp"
#include "octile.hpp"

#include <walkbake/path/line.hpp>

#include <cmath>

namespace walkbake {
namespace path {
namespace {

/// How many steps lead to the turn at `place` from the one before.
inline int steps_of_leg(const CellPath& way, std::size_t place) {
    if (is_wrap(way.wraps, place)) return 1;
    return line_steps(as_point(way.turns[place - 1]), as_point(way.turns[place]));
}

double length_in_cells(std::span<const Cell> turns) {
    std::int64_t steps = 0;
    std::int64_t diagonal = 0;
    for (std::size_t i = 1; i < turns.size(); ++i) {
        const int dx = std::abs(turns[i].x - turns[i - 1].x);
        const int dy = std::abs(turns[i].y - turns[i - 1].y);
        steps += std::max(dx, dy);
        diagonal += std::min(dx, dy);
    }
    return static_cast<double>(steps - diagonal) + static_cast<double>(diagonal) * root_two;
}

void add_leg(CellPath& way, Cell end, bool wraps) {
    const bool can_lengthen = !wraps && !is_wrap(way.wraps, way.turns.size() - 1);
    if (can_lengthen) return extend(way.turns, end);
    if (wraps) way.wraps.push_back(way.turns.size());
    way.turns.push_back(end);
}

}  // namespace

Cell add_step(CellPath& way, const StepGraph& graph, int step) {
    const Cell next = graph.beyond(way.turns.back(), step);
    add_leg(way, next, next != after(way.turns.back(), step));
    return next;
}

void append(CellPath& way, const CellPath& more) {
    for (std::size_t i = 1; i < more.turns.size(); ++i)
        add_leg(way, more.turns[i], is_wrap(more.wraps, i));
}

void reverse(CellPath& way) {
    std::reverse(way.turns.begin(), way.turns.end());
    std::reverse(way.wraps.begin(), way.wraps.end());
    for (std::size_t& place : way.wraps)
        place = way.turns.size() - place;
}

double cost_along(const Grid& grid, const CellPath& way) {
    if (grid.costs.empty() && way.wraps.empty()) return length_in_cells(way.turns);
    double straight = 0;
    double diagonal = 0;
    for (std::size_t i = 1; i < way.turns.size(); ++i) {
        const Cell from = way.turns[i - 1];
        const Cell to = way.turns[i];
        const int steps = steps_of_leg(way, i);
        double& sum = from.x != to.x && from.y != to.y ? diagonal : straight;
        const Point step{sign(to.x - from.x), sign(to.y - from.y)};
        Cell cell = from;
        for (int left = steps; left > 0; --left) {
            const Cell next = left == 1 ? to : Cell{cell.x + step.x, cell.y + step.y};
            sum += (grid.cost(cell) + grid.cost(next)) / 2;
            cell = next;
        }
    }
    return straight + diagonal * root_two;
}

double length_of(const Route& route, const Grid& grid) {
    const std::span<const Point> points = route.waypoints;
    double length = 0;
    std::size_t first = 0;
    for (const std::size_t place : route.wraps) {
        const Size cell = grid.tiling->cell_size;
        const Point leg = points[place] - points[place - 1];
        length += length_along(points.subspan(first, place - first));
        length += std::hypot(leg.x != 0 ? cell.w : 0, leg.y != 0 ? cell.h : 0);
        first = place;
    }
    return length + length_along(points.subspan(first));
}

}  // namespace path

std::vector<Cell> CellPath::cells() const {
    if (turns.empty()) return {};
    std::size_t count = 1;
    for (std::size_t i = 1; i < turns.size(); ++i)
        count += path::steps_of_leg(*this, i);

    // Most legs are short, so writing whole blocks and then stepping back saves mispredicted branches.
    constexpr int block = 8;
    std::vector<Cell> cells(count + block);
    Cell* leg = cells.data();
    for (std::size_t i = 1; i < turns.size(); ++i) {
        Cell cell = turns[i - 1];
        const Point step{path::sign(turns[i].x - cell.x), path::sign(turns[i].y - cell.y)};
        const int length = path::steps_of_leg(*this, i);
        for (int done = 0; done < length; done += block) {
            for (int k = 0; k < block; ++k) {
                leg[done + k] = cell;
                cell = {cell.x + step.x, cell.y + step.y};
            }
        }
        leg += length;
    }
    *leg = turns.back();
    cells.resize(count);
    return cells;
}

Route route_along(const Grid& grid, const CellPath& way) {
    Route route;
    route.found = true;
    route.cost = way.cost;
    route.cells = way.cells();
    route.wraps = way.wraps;
    for (const Cell turn : way.turns)
        route.waypoints.push_back(path::waypoint_in(grid, turn));
    route.length = path::length_of(route, grid);
    return route;
}

}  // namespace walkbake
