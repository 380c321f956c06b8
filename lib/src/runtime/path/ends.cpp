#include "ends.hpp"

#include "astar.hpp"
#include "scratch.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::path {
namespace {

/// The cell whose waypoint is closest to `pixel`, walkable or not. Of equals, the one to the right or below.
Cell home_of(const Grid& grid, Point pixel) {
    const int half = grid.cell_size / 2;
    return grid.cell_at(pixel - waypoint_in(grid, {0, 0}) + Point{half, half});
}

/// The turn of a free way with at most two legs that is as short as over open ground.
std::optional<Point> elbow(const FreeSpace& space, Point from, Point to, Moves moves) {
    const Point early =
        moves == Moves::eight ? as_point(diagonal_first(as_cell(from), as_cell(to))) : Point{from.x, to.y};
    for (const Point turn : {early, from + (to - early)})
        if (line_is_free(space, from, turn) && line_is_free(space, turn, to)) return turn;
    return std::nullopt;
}

std::vector<Point> as_points(std::span<const Cell> cells) {
    std::vector<Point> points;
    for (const Cell cell : cells)
        points.push_back(as_point(cell));
    return points;
}

}  // namespace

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

    const Ground ground(space.open, moves);
    const auto to_any_cell = [&](Cell at) {
        return ground.lower_bound(at, as_cell(grid.stand_in(home_of(grid, as_point(at)))));
    };
    const auto in_walkable_cell = [&](Cell at) {
        const Cell home = home_of(grid, as_point(at));
        return as_point(at) == grid.stand_in(home) && grid.allows(home);
    };
    auto& memory = scratch.data();
    const Cell start = as_cell(pixel);
    const auto end =
        astar(ground, {&start, 1}, to_any_cell, in_walkable_cell, infinity, memory.distances, memory.queue);
    if (!end) return std::nullopt;
    const std::vector<Cell> turns = turns_to(*end, ground, memory.distances);
    return Join{home_of(grid, as_point(*end)), as_points(std::span(turns).subspan(1, turns.size() - 2))};
}

std::vector<Point> short_way(const FreeSpace& space, Point from, Point to, Moves moves, double limit,
                             SearchScratch& scratch) {
    const Ground ground(space.open, moves);
    if (ground.lower_bound(as_cell(from), as_cell(to)) + ground.noise() >= limit) return {};
    const auto turn = elbow(space, from, to, moves);
    if (!turn) return as_points(astar_path(ground, as_cell(from), as_cell(to), scratch, limit));
    std::vector<Point> way{from};
    extend(way, *turn);
    extend(way, to);
    return way;
}

ClosestCells closest_cells(const Grid& grid, RegionId region, Point pixel) {
    const auto square = [](std::int64_t value) { return value * value; };
    const Cell home = home_of(grid, pixel);
    ClosestCells closest;
    const auto try_row = [&](int y) {
        if (y < 0 || y >= grid.rows()) return false;
        const std::int64_t down = square(waypoint_in(grid, {0, y}).y - pixel.y);
        if (down > closest.distance_squared) return false;
        for (const Regions::Run& run : grid.regions.row(y)) {
            if (run.region != region) continue;
            // A pixel halfway between two columns is as close to the one before its home.
            const int last = std::clamp<int>(home.x, run.begin, run.end - 1);
            for (int x = std::max<int>(last - 1, run.begin); x <= last; ++x) {
                const std::int64_t distance = down + square(waypoint_in(grid, {x, y}).x - pixel.x);
                if (distance < closest.distance_squared) closest = {distance, {}};
                if (distance == closest.distance_squared) closest.cells.push_back({x, y});
            }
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

}  // namespace walkbake::path
