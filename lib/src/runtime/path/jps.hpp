#pragma once

#include "bit_plane.hpp"
#include "octile.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::path {

/// A bitmap laid out for scanning. Making it takes a few operations a word.
struct JumpPlanes {
    JumpPlanes() = default;
    explicit JumpPlanes(const Bitmap& walkable);

    /// Follows a change of `walkable` within `changed`, in time that follows that rectangle.
    void update(const Bitmap& walkable, Rect changed);

    BitPlane open;
    /// Set where a run in that direction ends: on a blocked cell, or just past a corner.
    /// South and north are transposed.
    BitPlane east, west, south, north;
};

/// The jump points that one search has reached, found by their cells through a hash table.
class JumpNodes {
public:
    struct Node {
        Units distance = INT64_MAX;
        std::uint32_t cell = 0;
        std::uint32_t parent = 0;
        std::uint32_t slot = 0;
        std::uint8_t heading = 0;  ///< Of the last step: east, south, west or north, from 0.
        bool expanded = false;
    };

    void clear();
    [[nodiscard]] Node& operator[](std::uint32_t number) { return nodes_[number]; }

    /// Numbers count from 0. A new node invalidates references to the others.
    [[nodiscard]] std::uint32_t number_of(std::uint32_t cell) {
        const std::uint32_t slot = slot_for(cell);
        if (slots_[slot].cell == cell) return slots_[slot].number;
        const auto number = static_cast<std::uint32_t>(nodes_.size());
        slots_[slot] = {cell, number};
        nodes_.push_back({.cell = cell, .slot = slot});
        if (number > last_slot_ / 4) grow();
        return number;
    }

private:
    static constexpr std::uint32_t no_cell = UINT32_MAX;

    struct Slot {
        std::uint32_t cell = no_cell;
        std::uint32_t number = 0;
    };

    [[nodiscard]] std::uint32_t slot_for(std::uint32_t cell) const {
        auto slot = static_cast<std::uint32_t>(cell * std::uint64_t{0x9E3779B97F4A7C15} >> 32) & last_slot_;
        while (slots_[slot].cell != cell && slots_[slot].cell != no_cell)
            slot = (slot + 1) & last_slot_;
        return slot;
    }
    void grow();

    std::vector<Node> nodes_;
    std::vector<Slot> slots_;
    std::uint32_t last_slot_ = 0;
};

/// The turns of a shortest path between two open cells; empty if there is none.
[[nodiscard]] std::vector<Cell> jump_path(const JumpPlanes& planes, Cell from, Cell to, Moves moves,
                                          SearchScratch& scratch);

/// The same through free space, where each pixel is a cell.
[[nodiscard]] inline std::vector<Point> jump_between_pixels(const JumpPlanes& planes, Point from, Point to,
                                                            Moves moves, SearchScratch& scratch) {
    return as_points(jump_path(planes, as_cell(from), as_cell(to), moves, scratch));
}

}  // namespace walkbake::path
