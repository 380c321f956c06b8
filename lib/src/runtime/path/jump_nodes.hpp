#pragma once

#include "octile.hpp"

#include <walkbake/path/search.hpp>

#include <limits>

namespace walkbake::path {

/// The jump points that one search has reached, found by their cells through a hash table.
template <class Distance>
class JumpNodes {
public:
    struct Node {
        Distance distance = std::numeric_limits<Distance>::max();
        std::uint32_t cell = 0;
        std::uint32_t parent = 0;
        std::uint32_t slot = 0;
        std::uint8_t heading = 0;  ///< The last step, as its place in `compass`.
        bool expanded = false;
    };

    void clear() {
        for (const Node& node : nodes_)
            slots_[node.slot] = {};
        nodes_.clear();
        if (slots_.empty()) grow();
    }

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

    /// The turns of the way from node 0 through the parents of node `last` to `goal`.
    [[nodiscard]] std::vector<Cell> turns_to(Cell goal, std::uint32_t last, Moves moves) const {
        std::vector<Cell> turns{goal};
        turns.reserve(64);
        for (std::uint32_t number = last;; number = nodes_[number].parent) {
            const Cell from = unpack(nodes_[number].cell);
            const Cell to = turns.back();
            extend(turns, moves == Moves::eight ? diagonal_first(from, to) : Cell{from.x, to.y});
            extend(turns, from);
            if (number == 0) break;
        }
        std::reverse(turns.begin(), turns.end());
        return turns;
    }

private:
    static constexpr std::uint32_t no_cell = UINT32_MAX;

    struct Slot {
        std::uint32_t cell = no_cell;
        std::uint32_t number = 0;
    };

    [[nodiscard]] std::uint32_t slot_for(std::uint32_t cell) const {
        constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
        auto slot = static_cast<std::uint32_t>(cell * golden_ratio >> 32) & last_slot_;
        while (slots_[slot].cell != cell && slots_[slot].cell != no_cell)
            slot = (slot + 1) & last_slot_;
        return slot;
    }

    [[gnu::noinline]] void grow() {
        slots_.assign(std::max<std::size_t>(1024, 2 * slots_.size()), {});
        last_slot_ = static_cast<std::uint32_t>(slots_.size() - 1);
        for (std::uint32_t number = 0; number < nodes_.size(); ++number) {
            Node& node = nodes_[number];
            node.slot = slot_for(node.cell);
            slots_[node.slot] = {node.cell, number};
        }
    }

    std::vector<Node> nodes_;
    std::vector<Slot> slots_;
    std::uint32_t last_slot_ = 0;
};

}  // namespace walkbake::path
