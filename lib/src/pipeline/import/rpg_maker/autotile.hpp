#pragma once

#include <walkbake/core/geometry.hpp>

#include <array>
#include <optional>

namespace walkbake::rpg_maker {

/// A tile of the sheets A1 to A4, which is put together from four quarters to suit its neighbours.
struct Autotile {
    int sheet = 0;  ///< 0 for A1.
    Point block;    ///< Where the quarters of its kind begin in the sheet, in half tiles.
    /// Which of them it shows, counted from there: top left, top right, bottom left, bottom right.
    std::array<Point, 4> quarters = {};
};

/// In its first frame. Nothing if `tile` is no autotile, or has a shape that its kind lacks.
[[nodiscard]] std::optional<Autotile> autotile_of(int tile);

}  // namespace walkbake::rpg_maker
