#pragma once

#include <walkbake/core/bitmap.hpp>

namespace walkbake::exports {

/// For each cell, how many 8-way steps away the nearest blocked cell or the outside is. So a blocked cell has
/// 0, and a cell with c is the middle of a walkable square of 2c - 1 cells a side.
///
/// Columns, then rows, as in Meijster, Roerdink and Hesselink, "A general algorithm for computing distance
/// transforms in linear time" (2000). It yields a row at a time, and takes one bit a cell.
class Clearance {
public:
    explicit Clearance(const Bitmap& walkable);

    /// Fills `row`, which has an element for each column, with the next row from the top.
    void next_row(std::span<std::uint32_t> row);

private:
    void sweep(std::span<std::uint32_t> row, int first, int step);

    Bitmap columns_;  ///< Transposed.
    int y_ = 0;
    std::vector<int> above_;     ///< For each column, the last blocked row up to `y_`.
    std::vector<int> below_;     ///< The first from `y_` on.
    std::vector<int> vertical_;  ///< The distance to the nearer of those.

    struct Candidate {
        int position;
        int vertical;
    };
    std::vector<Candidate> queue_;
};

}  // namespace walkbake::exports
