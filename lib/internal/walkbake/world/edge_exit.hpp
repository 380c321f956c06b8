#pragma once

#include <walkbake/grid/tiling.hpp>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

namespace walkbake {

/// The outermost row or column of a room.
[[nodiscard]] constexpr Rect edge_of(Size room, Sides one) {
    if (one == side::left || one == side::right) return {one == side::left ? 0 : room.w - 1, 0, 1, room.h};
    return {0, one == side::up ? 0 : room.h - 1, room.w, 1};
}

/// A way out of a room at one of its edges.
struct EdgeExit {
    Sides side = 0;
    Rect box;

    /// Nothing unless `area` touches just one edge.
    [[nodiscard]] static std::optional<EdgeExit> at(Rect area, Size room) {
        const auto is_touched = [&](Sides one) { return !intersection(area, edge_of(room, one)).empty(); };
        if (std::count_if(side::each.begin(), side::each.end(), is_touched) != 1) return std::nullopt;
        return EdgeExit{*std::find_if(side::each.begin(), side::each.end(), is_touched), area};
    }

    [[nodiscard]] bool is_upright() const { return side == side::left || side == side::right; }
    [[nodiscard]] bool faces(const EdgeExit& other) const { return side == side::opposite(other.side); }
    /// Its first pixel along the edge, and the one past its last.
    [[nodiscard]] std::pair<int, int> span() const {
        return is_upright() ? std::pair(box.y, box.bottom()) : std::pair(box.x, box.right());
    }

    /// In pixels, by how much the ends of the two miss each other. Nothing if that is more than a painter's
    /// slip: a quarter of the shorter.
    [[nodiscard]] std::optional<int> slip_against(const EdgeExit& other) const {
        const auto [begin, end] = span();
        const auto [other_begin, other_end] = other.span();
        const int slip = std::max(std::abs(begin - other_begin), std::abs(end - other_end));
        return slip <= std::min(end - begin, other_end - other_begin) / 4 ? std::optional(slip)
                                                                          : std::nullopt;
    }
};

}  // namespace walkbake
