#pragma once

#include <walkbake/core/bitmap.hpp>

namespace walkbake {

/// Names a region. They count from 1, in the reading order of their first bits.
using RegionId = std::uint32_t;
inline constexpr RegionId no_region = 0;

/// The 4-connected groups of a bitmap's set bits. Runs are labelled, not bits, so open ground costs little.
struct Regions {
    struct Run {
        std::uint16_t begin = 0;
        std::uint16_t end = 0;  ///< One past the last bit.
        RegionId region = no_region;
    };

    Array<Run> runs;                  ///< In reading order.
    Array<std::uint32_t> row_starts;  ///< For each row its first run, then the number of runs.
    RegionId count = 0;

    [[nodiscard]] int height() const {
        return row_starts.empty() ? 0 : static_cast<int>(row_starts.size()) - 1;
    }
    [[nodiscard]] std::span<const Run> row(int y) const {
        return runs.view().subspan(row_starts[y], row_starts[y + 1] - row_starts[y]);
    }
    /// `no_region` on a clear bit or outside. A binary search in one row.
    [[nodiscard]] RegionId at(int x, int y) const;
    [[nodiscard]] RegionId at(Point p) const { return at(p.x, p.y); }
    [[nodiscard]] RegionId holding(Bit bit) const { return at(bit.x, bit.y); }
};

/// Linear in the bitmap's words and runs. The width is at most `limits::map_side`.
[[nodiscard]] Regions label_regions(const Bitmap& bitmap);

}  // namespace walkbake
