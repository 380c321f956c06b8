#include "ends.hpp"

#include "astar.hpp"
#include "scratch.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::path {
namespace {

/// The cell whose waypoint is closest to `pixel`, walkable or not. Of equals, the one to the right or below.
Cell home_of(const Grid& grid, Point pixel) {
    if (grid.tiling) return grid.cell_at(pixel);
    const int half = grid.cell_size / 2;
    return grid.cell_at(pixel - waypoint_in(grid, {0, 0}) + Point{half, half});
}

/// The turn of a free way with at most two legs that is as short as over open ground.
std::optional<Point> elbow(const FreeSpace& space, Point from, Point to, Moves moves) {
    for (const Point turn : elbows(from, to, moves))
        if (can_walk(space, std::array{from, turn, to})) return turn;
    return std::nullopt;
}

}  // namespace

std::array<Point, 2> elbows(Point from, Point to, Moves moves) {
    const Point early =
        moves == Moves::eight ? as_point(diagonal_first(as_cell(from), as_cell(to))) : Point{from.x, to.y};
    return {early, from + (to - early)};
}

bool can_walk(const FreeSpace& space, std::span<const Point> points) {
    for (std::size_t i = 1; i < points.size(); ++i)
        if (!line_is_free(space, points[i - 1], points[i])) return false;
    return true;
}

std::optional<Join> join(const Grid& grid, const FreeSpace& space, Point pixel, Moves moves,
                         SearchScratch& scratch) {
    if (!fits(grid)) {
        const Cell cell = grid.cell_at(pixel);
        return grid.allows(cell) ? std::optional(Join{cell, {}}) : std::nullopt;
    }
    if (!space.allows(pixel) || grid.regions.count == 0) return std::nullopt;
    if (const Cell home = home_of(grid, pixel); grid.allows(home)) {
        if (pixel == grid.stand_in(home)) return Join{home, {}};
        if (const auto turn = elbow(space, pixel, grid.stand_in(home), moves)) return Join{home, {*turn}};
    }

    const StepGraph graph(space.open, moves);
    const auto to_any_cell = [&](Cell at) {
        return graph.lower_bound(at, as_cell(grid.stand_in(home_of(grid, as_point(at)))));
    };
    const auto in_walkable_cell = [&](Cell at) {
        const Cell home = home_of(grid, as_point(at));
        return as_point(at) == grid.stand_in(home) && grid.allows(home);
    };
    auto& memory = scratch.data();
    const StartCell start{as_cell(pixel)};
    const auto end =
        astar(graph, {&start, 1}, to_any_cell, in_walkable_cell, infinity, memory.distances, memory.queue);
    if (!end) return std::nullopt;
    const auto is_start = [&](Cell at) { return at == start.cell; };
    const std::vector<Cell> turns = trace_back(*end, graph, memory.distances, is_start).turns;
    return Join{home_of(grid, as_point(*end)), as_points(std::span(turns).subspan(1, turns.size() - 2))};
}

std::vector<Point> walk_of(const Grid& grid, Point pixel, const Join& joined) {
    const Point last = waypoint_in(grid, joined.cell);
    std::vector<Point> walk{fits(grid) ? pixel : last};
    for (const Point turn : joined.turns)
        extend(walk, turn);
    extend(walk, last);
    return walk;
}

double walk_length(const Grid& grid, Point pixel, const Join& joined) {
    double length = 0;
    for (const Point turn : joined.turns) {
        length += distance_between(pixel, turn);
        pixel = turn;
    }
    return length + distance_between(pixel, grid.stand_in(joined.cell));
}

std::vector<Point> short_way(const FreeSpace& space, Point from, Point to, Moves moves, double limit,
                             SearchScratch& scratch) {
    const StepGraph graph(space.open, moves);
    if (graph.lower_bound(as_cell(from), as_cell(to)) + graph.noise() >= limit) return {};
    const auto turn = elbow(space, from, to, moves);
    if (!turn) return as_points(astar_path(graph, as_cell(from), as_cell(to), scratch.data(), limit).turns);
    std::vector<Point> way{from};
    extend(way, *turn);
    extend(way, to);
    return way;
}

ClosestCells closest_cells(const Grid& grid, const std::function<bool(RegionId, Cell)>& is_wanted,
                           Point pixel) {
    const auto square = [](std::int64_t value) { return value * value; };
    const Cell home = home_of(grid, pixel);
    ClosestCells closest;
    const auto try_row = [&](int y) {
        if (y < 0 || y >= grid.rows()) return false;
        const std::int64_t down = square(waypoint_in(grid, {0, y}).y - pixel.y);
        if (down > closest.distance_squared) return false;
        for (const Regions::Run& run : grid.regions.row(y)) {
            if (!is_wanted(run.region, {run.begin, y})) continue;
            // A pixel halfway between two columns is as close to the one before its home.
            const int last = std::clamp<int>(home.x, run.begin, run.end - 1);
            for (int x = std::max<int>(last - 1, run.begin); x <= last; ++x)
                closest.offer({x, y}, down + square(waypoint_in(grid, {x, y}).x - pixel.x));
        }
        return true;
    };
    const int middle = std::clamp(home.y, 0, grid.rows() - 1);
    for (int away = 0;; ++away) {
        const bool below = try_row(middle + away);
        if (!try_row(middle - away - 1) && !below) break;
    }
    std::sort(closest.cells.begin(), closest.cells.end(), [](Cell a, Cell b) { return pack(a) < pack(b); });
    return closest;
}

ClosestCells closest_tiles(const Grid& grid, const CostFlood& reached, Point pixel) {
    const Tiling& tiling = *grid.tiling;
    const auto gap_squared = [](std::int64_t gap, bool wraps, std::int64_t round) {
        gap = std::abs(gap);
        if (wraps) gap = std::min(gap % round, round - gap % round);
        return gap * gap;
    };
    const std::int64_t width = std::int64_t{tiling.cells.w} * tiling.cell_size.w;
    const std::int64_t height = std::int64_t{tiling.cells.h} * tiling.cell_size.h;
    const Point goal = tiling.centre_of(tiling.cell_at(pixel));
    ClosestCells closest;
    for (int y = 0; y < grid.rows(); ++y) {
        for (int x = 0; x < grid.columns(); ++x) {
            const Point gap = tiling.centre_of({x, y}) - goal;
            const std::int64_t distance =
                gap_squared(gap.x, tiling.wraps_x, width) + gap_squared(gap.y, tiling.wraps_y, height);
            if (distance <= closest.distance_squared && reached.cost_to({x, y}))
                closest.offer({x, y}, distance);
        }
    }
    return closest;
}

}  // namespace walkbake::path
