// The visibility graph of free space, less its dead ends, under a contraction hierarchy. After Oh and Leong,
// "Edge N-Level Sparse Visibility Graphs" (2017).
//
// A painted outline has a corner at nearly every pixel, and most sights of those lead only into the notch
// behind. Such a sight is a dead end: every sight that a taut way can take next is one too. So on any
// shortest way, the legs that are dead ends backward come first, and those that are dead ends forward come
// last. Only the legs between are stored, and a query looks for the others near its ends.
#pragma once

#include "../hierarchy.hpp"
#include "sight.hpp"

namespace walkbake::path {

struct Corner {
    static constexpr std::uint32_t no_pixel = UINT32_MAX;

    std::uint32_t pixel = no_pixel;  ///< Packed.
    std::uint32_t node = Hierarchy::none;
    /// Packed slants. Sights that turn upright are dead ends if they are steeper than the first, and those
    /// that turn level if they are flatter than the second.
    std::array<std::uint32_t, 2> limits = {pack(as_cell(upright_slant)), pack(as_cell(level_slant))};

    [[nodiscard]] Point at() const { return as_point(unpack(pixel)); }
    [[nodiscard]] Point limit(bool turns_level) const { return as_point(unpack(limits[turns_level])); }
    [[nodiscard]] bool is_dead_end(Point slant, bool turns_level) const {
        const int steeper = steeper_by(slant, limit(turns_level));
        return turns_level ? steeper < 0 : steeper > 0;
    }
};

/// Part of the stored format.
[[nodiscard]] inline std::uint32_t first_slot_for(std::size_t slots, Point pixel) {
    return static_cast<std::uint32_t>((pack(as_cell(pixel)) * 0x9E3779B97F4A7C15 >> 32) * slots >> 32);
}

/// Where the corner at `pixel` lies in a hash table, or else the empty slot that it would take.
[[nodiscard]] inline std::uint32_t slot_of(std::span<const Corner> table, Point pixel) {
    const std::uint32_t key = pack(as_cell(pixel));
    std::uint32_t slot = first_slot_for(table.size(), pixel);
    while (table[slot].pixel != key && table[slot].pixel != Corner::no_pixel)
        slot = slot + 1 == table.size() ? 0 : slot + 1;
    return slot;
}

struct CornerGraph {
    Size size;                   ///< Of the free space.
    std::uint64_t checksum = 0;  ///< Of the same.
    Array<Corner> corners;       ///< A hash table. Empty if there is no graph.
    Hierarchy hierarchy;         ///< Its cells are pixels, and its edges straight.

    /// Linear in the words of `open`.
    [[nodiscard]] bool belongs_to(const Bitmap& open) const;
    /// Whether a search stays in bounds and ends, given that the hierarchy's edges are sound.
    [[nodiscard]] bool is_sound() const;
};

/// Empty where corners are everywhere, as in noise, or the graph would pass `max_bytes`.
[[nodiscard]] CornerGraph corner_graph_of(const Bitmap& open, std::uint64_t max_bytes);

struct CornerScratch {
    struct Label {
        double distance = infinity;
        std::uint32_t parent = 0;  ///< A slot. A corner that its end sees is its own parent.
    };
    struct Side {
        std::vector<Label> labels;  ///< For each slot.
        std::vector<std::uint32_t> reached;
        std::vector<Hierarchy::Seed> seeds;
    };

    std::array<Side, 2> sides;                             ///< From the start and from the goal.
    std::vector<std::pair<std::uint32_t, Wedge>> notches;  ///< Where a side has still to look.
};

/// As `taut_way`, to within a ten-thousandth of a pixel for each leg. The graph belongs to `open`, the ends
/// do not see each other, and some way is shorter than `longest`. Empty if the graph is forged.
[[nodiscard]] std::vector<Point> way_by_corners(const CornerGraph& graph, const Bitmap& open, Point from,
                                                Point to, double longest, SearchScratch& scratch);

}  // namespace walkbake::path
