#pragma once

#include "graph/world_graph.hpp"

namespace walkbake::check {

/// A link that is taken at some place and leads somewhere, with what lies round its landing.
struct Door {
    const WorldLink* link = nullptr;
    Rect positions;  ///< The bits at which the body is on it.
    Point landing;   ///< A bit of the map that it leads to.
    int step = 1;    ///< The bits that count as one cell there.
    /// Doors that touch and lead to one map are the lanes of one doorway. This is the first of them.
    std::size_t doorway = 0;
    /// Its link is broken, which another rule tells, or one can get back from anywhere.
    bool is_exempt = false;

    std::optional<std::size_t> beside = {};    ///< The door nearest to the landing.
    std::optional<std::size_t> way_back = {};  ///< The nearest of those that lead to this door's map.
    /// The doorways that lead there and are about as near, each by one of its doors.
    std::vector<std::size_t> ways_back = {};

    /// A link that works `both` ways cannot miss its way back, so it says nothing about habits.
    [[nodiscard]] bool is_judged() const { return !is_exempt && !link->both && !link->is_way_back; }
    /// Bits from the landing to `other`, along the longer axis.
    [[nodiscard]] int bits_to(const Door& other) const;
    [[nodiscard]] int cells_to(const Door& other) const { return ceil_div(bits_to(other), step); }
};

/// The doors of a world, and which of them pair up by the measure of their own game.
class Pairing {
public:
    /// Each landing is compared with every door of its map, so a map that has more than 1,000 is left out.
    explicit Pairing(const WorldGraph& graph);

    /// Map by map.
    [[nodiscard]] const std::vector<Door>& doors() const { return doors_; }
    /// Three doors in four land within this many cells of their way back.
    [[nodiscard]] int usual() const { return usual_; }

    /// Cells from its landing to its way back, which it must have.
    [[nodiscard]] int gap_of(const Door& door) const { return door.cells_to(doors_[*door.way_back]); }
    /// Within three cells, or twice the usual.
    [[nodiscard]] bool lands_near(const Door& door, std::optional<std::size_t> other) const;
    /// Whether going through and straight back ends at its own doorway.
    [[nodiscard]] bool is_paired(const Door& door) const { return is_paired_[number_of(door)]; }
    /// Whether a door that has no partner lands at this doorway, as if it were the way back.
    [[nodiscard]] bool is_awaited(const Door& door) const { return is_awaited_[door.doorway]; }
    [[nodiscard]] const std::vector<std::size_t>& lanes_of(const Door& door) const {
        return lanes_[door.doorway];
    }
    [[nodiscard]] std::size_t number_of(const Door& door) const {
        return static_cast<std::size_t>(&door - doors_.data());
    }

private:
    [[nodiscard]] bool finds_partner(const Door& door) const;

    std::vector<Door> doors_;
    int usual_ = 1;
    std::vector<bool> is_paired_;
    std::vector<bool> is_awaited_;                 ///< By doorway.
    std::vector<std::vector<std::size_t>> lanes_;  ///< Likewise.
};

}  // namespace walkbake::check
