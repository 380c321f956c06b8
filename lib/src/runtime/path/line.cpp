#include "line_cover.hpp"

#include <cmath>
#include <cstring>

namespace walkbake {
namespace path {
namespace {

/// Whether bits `first` to `last` of `row` are all set.
bool run_is_set(const Word* row, unsigned first, unsigned last) {
    Word wanted = ~Word{0} << (first % word_bits);
    for (unsigned word = first / word_bits; word < last / word_bits; ++word) {
        if ((~row[word] & wanted) != 0) return false;
        wanted = ~Word{0};
    }
    return (~row[last / word_bits] & wanted) << (~last % word_bits) == 0;
}

/// The same for at most 56 bits of `Count` rows. None is the bitmap's last, so eight bytes can be read.
template <int Count>
bool inner_runs_are_set(const Word* row, std::ptrdiff_t pitch, unsigned first, unsigned last) {
    static_assert(std::endian::native == std::endian::little);
    Word all = ~Word{0};
    for (int i = 0; i < Count; ++i) {
        Word bits = 0;
        std::memcpy(&bits, reinterpret_cast<const std::byte*>(row + i * pitch) + first / 8, sizeof bits);
        all &= bits;
    }
    const Word clear = ~all >> (first % 8) | Word{1} << 63;
    return static_cast<unsigned>(std::countr_zero(clear)) > last - first;
}

/// A leg that is not level, row by row from its left end. In each row the walker covers the pixels between
/// the places where the exact line crosses the rows before and after, rounded outward.
class LegRows {
public:
    LegRows(const Bitmap& open, Point left, Point right)
        : first_row_(open.row(left.y).data()), pitch_(right.y > left.y ? open.stride() : -open.stride()),
          last_(std::abs(right.y - left.y)), origin_(Fixed{static_cast<unsigned>(left.x)} << fraction_bits),
          slope_(quotient(std::int64_t{right.x - left.x} << fraction_bits, last_)) {}

    [[nodiscard]] int last() const { return last_; }

    [[nodiscard]] bool ends_are_free() const {
        return run_is_set(first_row_, floor_at(0), ceiling_at(1)) &&
               run_is_set(first_row_ + last_ * pitch_, floor_at(last_ - 1), ceiling_at(last_));
    }

    /// Rows from `begin` up to `end`, which leave out the first and the last.
    [[nodiscard]] bool are_free(int begin, int end) const {
        int row = begin;
        // Away from walls, the box round the leg's pixels in several rows is free.
        for (; row + band <= end && fits_one_read(band); row += band)
            if (!box_is_free<band>(row) && !each_is_free(row, row + band)) return false;
        return each_is_free(row, end);
    }

private:
    static constexpr int band = 6;

    /// With so many bits, the slope's error adds up to less than the least fraction that a crossing can have.
    using Fixed = std::uint64_t;
    static constexpr int fraction_bits = 36;
    static constexpr Fixed greatest_error = Fixed{1} << 16;
    static constexpr Fixed almost_one = (Fixed{1} << fraction_bits) - 1;

    [[nodiscard]] unsigned floor_at(int row) const {
        return static_cast<unsigned>((origin_ + row * slope_ + greatest_error) >> fraction_bits);
    }
    [[nodiscard]] unsigned ceiling_at(int row) const {
        return static_cast<unsigned>((origin_ + row * slope_ + almost_one) >> fraction_bits);
    }

    [[nodiscard]] bool fits_one_read(int rows) const {
        return (rows + 1) * slope_ < Fixed{52} << fraction_bits;
    }

    template <int Count>
    [[nodiscard]] bool box_is_free(int row) const {
        return inner_runs_are_set<Count>(first_row_ + row * pitch_, pitch_, floor_at(row - 1),
                                         ceiling_at(row + Count));
    }

    [[nodiscard]] bool each_is_free(int begin, int end) const {
        for (int row = begin; row < end; ++row) {
            const bool is_free = fits_one_read(1) ? box_is_free<1>(row)
                                                  : run_is_set(first_row_ + row * pitch_, floor_at(row - 1),
                                                               ceiling_at(row + 1));
            if (!is_free) return false;
        }
        return true;
    }

    const Word* first_row_;
    std::ptrdiff_t pitch_;
    int last_;
    Fixed origin_;
    Fixed slope_;  ///< Columns a row, rounded down.
};

}  // namespace

bool leg_is_free(const Bitmap& open, Point from, Point to, int suspect_row) {
    const Point left = from.x <= to.x ? from : to;
    const Point right = from.x <= to.x ? to : from;
    if (left.y == right.y) return run_is_set(open.row(left.y).data(), left.x, right.x);
    const LegRows rows(open, left, right);
    constexpr int lead = 2;
    const int suspect = (right.y > left.y ? suspect_row - left.y : left.y - suspect_row) - lead;
    const int split = std::clamp(suspect, 1, rows.last());
    return rows.are_free(split, rows.last()) && rows.ends_are_free() && rows.are_free(1, split);
}

}  // namespace path

bool line_is_free(const FreeSpace& space, Point from, Point to) {
    return space.allows(from) && space.allows(to) && path::leg_is_free(space.open, from, to, from.y);
}

double length_along(std::span<const Point> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i)
        length += path::distance_between(points[i - 1], points[i]);
    return length;
}

}  // namespace walkbake
