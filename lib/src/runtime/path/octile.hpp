#pragma once

#include <walkbake/core/cell_as_point.hpp>
#include <walkbake/core/geometry.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <span>
#include <vector>

namespace walkbake::path {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double root_two = 1.4142135623730951;

/// A length in whole units. The ratio of the two steps is a convergent of the square root of 2, so paths
/// compare as their true lengths do until their counts of diagonals differ by 13860, and beyond that to
/// within two parts in 10^9.
using Units = std::int64_t;
inline constexpr Units straight_units = 13860;
inline constexpr Units diagonal_units = 19601;

/// Each straight step, then each diagonal one.
inline constexpr std::array<Point, 8> compass{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Sets of steps, with a bit for each of `compass`.
inline constexpr unsigned straight_steps = 0x0F;
inline constexpr unsigned diagonal_steps = 0xF0;
inline constexpr unsigned all_steps = straight_steps | diagonal_steps;

[[nodiscard]] constexpr double step_length(int step) {
    return step < 4 ? 1 : root_two;
}

[[nodiscard]] constexpr int opposite(int step) {
    return step ^ 2;
}

[[nodiscard]] constexpr Cell after(Cell cell, int step) {
    return {cell.x + compass[step].x, cell.y + compass[step].y};
}

[[nodiscard]] constexpr int sign(int value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

/// The length of the shortest 8-way path over open ground.
template <class Length>
[[nodiscard]] Length octile(Cell a, Cell b, Length straight, Length diagonal) {
    const int dx = std::abs(a.x - b.x);
    const int dy = std::abs(a.y - b.y);
    return straight * std::max(dx, dy) + (diagonal - straight) * std::min(dx, dy);
}

[[nodiscard]] inline Units octile_units(Cell a, Cell b) {
    return octile(a, b, straight_units, diagonal_units);
}

[[nodiscard]] inline double distance_between(Point a, Point b) {
    const double dx = b.x - a.x;
    const double dy = b.y - a.y;
    return std::sqrt(dx * dx + dy * dy);
}

/// Rounded up, so that no detour is shorter than the straight line.
[[nodiscard]] inline Units units_above(double length) {
    return static_cast<Units>(length * straight_units) + 1;
}

/// Where a shortest 8-way path turns if it takes its diagonal steps first.
[[nodiscard]] inline Cell diagonal_first(Cell from, Cell to) {
    const int run = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
    return {from.x + run * sign(to.x - from.x), from.y + run * sign(to.y - from.y)};
}

/// No side passes `limits::map_side`, so a cell fits in 32 bits.
[[nodiscard]] constexpr std::uint32_t pack(Cell cell) {
    return static_cast<std::uint32_t>(cell.y) << 16 | static_cast<std::uint32_t>(cell.x);
}

[[nodiscard]] constexpr Cell unpack(std::uint32_t packed) {
    return {static_cast<int>(packed & 0xFFFF), static_cast<int>(packed >> 16)};
}

[[nodiscard]] inline std::vector<Point> as_points(std::span<const Cell> cells) {
    std::vector<Point> points;
    points.reserve(cells.size());
    for (const Cell cell : cells)
        points.push_back(as_point(cell));
    return points;
}

/// Adds a leg to `turns`, which is not empty. A leg in line with the last one takes its place.
template <class Place>
void extend(std::vector<Place>& turns, Place next) {
    const Place last = turns.back();
    if (turns.size() > 1) {
        const Place before = turns[turns.size() - 2];
        if (std::int64_t{last.x - before.x} * (next.y - last.y) ==
            std::int64_t{last.y - before.y} * (next.x - last.x))
            turns.pop_back();
    }
    if (turns.back() != next) turns.push_back(next);
}

}  // namespace walkbake::path
