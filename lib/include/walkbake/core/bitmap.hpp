#pragma once

#include <walkbake/core/array.hpp>
#include <walkbake/core/geometry.hpp>

#include <bit>
#include <cstdint>
#include <optional>
#include <span>

namespace walkbake {

using Word = std::uint64_t;
inline constexpr int word_bits = 64;

/// Words in a row of `width` bits.
[[nodiscard]] constexpr int words_for(int width) {
    return (width + word_bits - 1) / word_bits;
}

/// The lowest `count` bits set, for 0 to 64.
[[nodiscard]] constexpr Word low_bits(int count) {
    return count >= word_bits ? ~Word{0} : (Word{1} << count) - 1;
}

/// The 64 bits of `row` from bit `x` on. Any x will do: bits outside the row read as clear.
[[nodiscard]] inline Word window(std::span<const Word> row, int x) {
    const auto word = [row](int i) { return static_cast<std::size_t>(i) < row.size() ? row[i] : Word{0}; };
    const int shift = x & 63;
    return (word(x >> 6) >> shift) | ((word((x >> 6) + 1) << 1) << (63 - shift));
}

/// A rectangle of bits, row by row. Bit x of a row is bit x % 64 of its word x / 64.
/// Invariant: the bits of a row's last word that lie beyond the width are clear.
class Bitmap {
public:
    Bitmap() = default;
    /// All clear.
    explicit Bitmap(Size size);
    /// Takes `words_for(size.w) * size.h` words that keep the invariant.
    Bitmap(Size size, Array<Word> words)
        : size_(size), stride_(words_for(size.w)), words_(std::move(words)) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int width() const { return size_.w; }
    [[nodiscard]] int height() const { return size_.h; }
    [[nodiscard]] Rect rect() const { return Rect::at({}, size_); }
    /// Words a row.
    [[nodiscard]] int stride() const { return stride_; }
    [[nodiscard]] std::span<const Word> words() const { return words_.view(); }
    [[nodiscard]] std::span<const Word> row(int y) const { return words().subspan(start_of(y), stride_); }
    /// Threads may edit different rows of a bitmap that owns its words.
    [[nodiscard]] std::span<Word> edit_row(int y) { return words_.edit().subspan(start_of(y), stride_); }

    /// False outside the bitmap.
    [[nodiscard]] bool test(int x, int y) const {
        return static_cast<unsigned>(x) < static_cast<unsigned>(size_.w) &&
               static_cast<unsigned>(y) < static_cast<unsigned>(size_.h) &&
               ((words_[start_of(y) + (x >> 6)] >> (x & 63)) & 1) != 0;
    }
    [[nodiscard]] bool test(Point p) const { return test(p.x, p.y); }

    /// (x,y) must lie inside.
    void set(int x, int y, bool value = true) {
        Word& word = edit_row(y)[x >> 6];
        word = (word & ~(Word{1} << (x & 63))) | (Word{value} << (x & 63));
    }

    friend bool operator==(const Bitmap& a, const Bitmap& b);

private:
    [[nodiscard]] std::size_t start_of(int y) const { return static_cast<std::size_t>(y) * stride_; }

    Size size_;
    int stride_ = 0;
    Array<Word> words_;
};

/// Calls `visit(begin, end)` for each half-open run of set bits in `row`, left to right.
template <class Visit>
void for_each_run(std::span<const Word> row, Visit visit) {
    int begin = 0;
    Word carry = 0;  // The previous word's top bit.
    for (std::size_t i = 0; i < row.size(); ++i) {
        for (Word edges = row[i] ^ ((row[i] << 1) | carry); edges != 0; edges &= edges - 1) {
            const int bit = std::countr_zero(edges);
            const int x = static_cast<int>(i) * word_bits + bit;
            if (((row[i] >> bit) & 1) != 0) {
                begin = x;
            } else {
                visit(begin, x);
            }
        }
        carry = row[i] >> 63;
    }
    if (carry != 0) visit(begin, static_cast<int>(row.size()) * word_bits);
}

/// Sets or clears bits [begin, end), which must lie inside `row`.
void fill_run(std::span<Word> row, int begin, int end, bool value = true);
/// How many of bits [begin, end) are set. They must lie inside `row`.
[[nodiscard]] int count_run(std::span<const Word> row, int begin, int end);

// The rest work a word at a time, and clip their rectangles to the bitmap.

enum class Blend {
    unite,      ///< Sets the target's bits where the source's are set.
    subtract,   ///< Clears them where the source's are set.
    intersect,  ///< Clears them where the source's are clear, within the source's rectangle.
    toggle,     ///< Flips them where the source's are set.
};

/// Blends `source`, placed with its top-left bit at `at`, into a different bitmap.
void blend(Bitmap& target, const Bitmap& source, Point at, Blend how);
void fill(Bitmap& bitmap, Rect rect, bool value = true);
void invert(Bitmap& bitmap);

[[nodiscard]] std::int64_t count_set(const Bitmap& bitmap);
[[nodiscard]] bool any_set(const Bitmap& bitmap, Rect rect);
/// The smallest rectangle that holds every set bit, if there is one.
[[nodiscard]] std::optional<Rect> bounds(const Bitmap& bitmap);
/// The set bit closest to `from` in a straight line; of equals, the first in reading order.
/// Reads only the rows that could hold a closer one.
[[nodiscard]] std::optional<Point> nearest_set(const Bitmap& bitmap, Point from);

/// A copy of `rect`, clear where that lies outside `bitmap`.
[[nodiscard]] Bitmap cropped(const Bitmap& bitmap, Rect rect);
/// Each bit repeated `factor` times along both axes.
[[nodiscard]] Bitmap scaled(const Bitmap& bitmap, int factor);
/// Rows become columns.
[[nodiscard]] Bitmap transposed(const Bitmap& bitmap);

}  // namespace walkbake
