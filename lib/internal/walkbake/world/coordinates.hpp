#pragma once

#include <walkbake/core/geometry.hpp>

#include <optional>
#include <string>
#include <vector>

namespace walkbake {

/// How a user counts positions. Inside walkbake they count from the map's top-left pixel, and so they do for
/// users unless those ask for the source's own coordinates. Steps, sizes and normals need no such care.
struct Coordinates {
    Point origin = {};     ///< What the user calls the map's pixel (0,0).
    Cell first_cell = {};  ///< What the user calls its cell (0,0).

    /// What the user wrote, as the map counts it.
    [[nodiscard]] Point read(Point pixel) const { return pixel - origin; }
    [[nodiscard]] Cell read(Cell cell) const { return {cell.x - first_cell.x, cell.y - first_cell.y}; }
    [[nodiscard]] Rect read(Rect rect) const { return rect.moved(Point{} - origin); }

    /// For a report.
    [[nodiscard]] Point shown(Point pixel) const { return pixel + origin; }
    [[nodiscard]] Cell shown(Cell cell) const { return {cell.x + first_cell.x, cell.y + first_cell.y}; }
    [[nodiscard]] Rect shown(Rect rect) const { return rect.moved(origin); }
    template <class T>
    [[nodiscard]] std::optional<T> shown(const std::optional<T>& maybe) const {
        return maybe ? std::optional(shown(*maybe)) : std::nullopt;
    }
    template <class T>
    [[nodiscard]] std::vector<T> shown(std::vector<T> all) const {
        for (T& each : all)
            each = shown(each);
        return all;
    }

    /// `X,Y`, for a message.
    [[nodiscard]] std::string text(Point pixel) const {
        return std::to_string(shown(pixel).x) + "," + std::to_string(shown(pixel).y);
    }
};

}  // namespace walkbake
