#pragma once

#include <walkbake/collide/broad_phase.hpp>

#include <bit>

/// What a `BroadPhase` is made of.
namespace walkbake::box_grid {

using Id = BroadPhase::Id;

inline constexpr Id none = ~Id{0};

/// A box as the ranges that it spans, so that a test is four comparisons and no branch.
struct BoxSpan {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static BoxSpan of(Rect r) { return {r.x, r.y, r.right(), r.bottom()}; }
    [[nodiscard]] bool overlaps(const BoxSpan& other) const {
        return ((left - other.right) & (other.left - right) & (top - other.bottom) & (other.top - bottom)) <
               0;
    }
};

struct Item {
    BoxSpan span;
    Id next = none;  ///< In its bucket.
    Id previous = none;
    std::uint32_t bucket = 0;
    std::uint32_t layer = none;  ///< `none` for an empty box.
};

/// The grid of one class of sizes. Its cells are folded into a table of buckets, at least two for each box.
struct BoxLayer {
    static constexpr std::uint32_t least_buckets = 64;

    std::vector<Id> members;
    std::vector<Id> heads;              ///< Each bucket's first box. A power of two long.
    std::vector<std::uint32_t> counts;  ///< How many boxes each bucket holds.
    Size largest;                       ///< Of the members.
    int shift = 2;                      ///< A cell is `1 << shift` pixels a side.
    std::uint32_t last = 0;             ///< The last bucket, and so the mask that folds.
    std::uint32_t row_step = 0;         ///< From a cell's bucket to that of the cell below.

    [[nodiscard]] std::uint32_t bucket_at(int column, int row) const {
        return (static_cast<std::uint32_t>(row) * row_step + static_cast<std::uint32_t>(column)) & last;
    }
    [[nodiscard]] std::uint32_t bucket_of(const BoxSpan& span) const {
        return bucket_at(span.left >> shift, span.top >> shift);
    }
    /// The cells in which a box that overlaps `area` may be filed.
    [[nodiscard]] Rect cells_near(const BoxSpan& area) const {
        const int left = (area.left - largest.w + 1) >> shift;
        const int top = (area.top - largest.h + 1) >> shift;
        return {left, top, ((area.right - 1) >> shift) - left + 1, ((area.bottom - 1) >> shift) - top + 1};
    }
};

/// The least n for which `1 << n` is at least `side`.
[[nodiscard]] inline int shift_for(int side) {
    return 32 - std::countl_zero(static_cast<std::uint32_t>(side - 1));
}

}  // namespace walkbake::box_grid
