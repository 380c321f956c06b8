#include "line_cover.hpp"

#include <cmath>

namespace walkbake {
namespace path {
namespace {

/// Whether bits `first` to `last` of `row` are all set. They are at most 64.
bool short_run_is_set(const Word* row, unsigned first, unsigned last) {
    const unsigned shift = first % word_bits;
    const Word bits = row[first / word_bits] >> shift | row[last / word_bits] << 1 << (63 - shift);
    return ~bits << (63 - (last - first)) == 0;
}

bool run_is_set(const Word* row, unsigned first, unsigned last) {
    for (; last - first >= word_bits; first += word_bits)
        if (!short_run_is_set(row, first, first + word_bits - 1)) return false;
    return short_run_is_set(row, first, last);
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
        constexpr Fixed steepest_short = Fixed{word_bits / 2 - 2} << fraction_bits;
        return slope_ < steepest_short ? all_rows<short_run_is_set>(begin, end)
                                       : all_rows<run_is_set>(begin, end);
    }

private:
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

    template <auto IsSet>
    [[nodiscard]] bool all_rows(int begin, int end) const {
        for (int row = begin; row < end; ++row)
            if (!IsSet(first_row_ + row * pitch_, floor_at(row - 1), ceiling_at(row + 1))) return false;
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
