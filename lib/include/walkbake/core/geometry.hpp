#pragma once

#include <algorithm>
#include <cstdint>

namespace walkbake {

/// A pixel, or a step in pixels. x runs right and y down from the top-left pixel (0,0).
struct Point {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Point, Point) = default;
    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

/// A cell of a grid: x is its column and y its row.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;
};

/// One of a map's own bits, in which its walls and free spaces count: a pixel, or under tile movement a tile.
/// Only a `Lattice` turns a pixel into a bit, or back.
struct Bit {
    int x = 0;
    int y = 0;

    /// The bit in that column and row of a bitmap, and the reverse.
    [[nodiscard]] static constexpr Bit at(Point index) { return {index.x, index.y}; }
    [[nodiscard]] constexpr Point index() const { return {x, y}; }
    friend constexpr bool operator==(Bit, Bit) = default;
};

struct Size {
    int w = 0;
    int h = 0;

    [[nodiscard]] constexpr std::int64_t area() const { return std::int64_t{w} * h; }
    friend constexpr bool operator==(Size, Size) = default;
};

/// Half-open: it holds x but not x + w, so rectangles that only touch share nothing.
struct Rect {
    int x = 0;
    int y = 0;
    int w = 0;
    int h = 0;

    [[nodiscard]] static constexpr Rect at(Point corner, Size size) {
        return {corner.x, corner.y, size.w, size.h};
    }
    [[nodiscard]] constexpr int right() const { return x + w; }
    [[nodiscard]] constexpr int bottom() const { return y + h; }
    [[nodiscard]] constexpr Point corner() const { return {x, y}; }
    [[nodiscard]] constexpr Size size() const { return {w, h}; }
    [[nodiscard]] constexpr bool empty() const { return w <= 0 || h <= 0; }
    [[nodiscard]] constexpr bool contains(Point p) const {
        return p.x >= x && p.y >= y && p.x < right() && p.y < bottom();
    }
    [[nodiscard]] constexpr Rect moved(Point by) const { return {x + by.x, y + by.y, w, h}; }
    /// Larger by `margin` on every side.
    [[nodiscard]] constexpr Rect grown(int margin) const {
        return {x - margin, y - margin, w + 2 * margin, h + 2 * margin};
    }
    friend constexpr bool operator==(Rect, Rect) = default;
};

/// What both hold; all zero if that is nothing.
[[nodiscard]] constexpr Rect intersection(Rect a, Rect b) {
    const int x = std::max(a.x, b.x);
    const int y = std::max(a.y, b.y);
    const int right = std::min(a.right(), b.right());
    const int bottom = std::min(a.bottom(), b.bottom());
    return right > x && bottom > y ? Rect{x, y, right - x, bottom - y} : Rect{};
}

/// The smallest rectangle that holds both. An empty one adds nothing.
[[nodiscard]] constexpr Rect hull(Rect a, Rect b) {
    if (a.empty()) return b;
    if (b.empty()) return a;
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// Division by a positive `b` that rounds toward minus infinity.
[[nodiscard]] constexpr int floor_div(int a, int b) {
    return a / b - (a % b < 0 ? 1 : 0);
}

/// Division by a positive `b` that rounds toward plus infinity.
[[nodiscard]] constexpr int ceil_div(int a, int b) {
    return a / b + (a % b > 0 ? 1 : 0);
}

}  // namespace walkbake
