#include <walkbake/core/bitmap.hpp>

#include <array>
#include <cstdlib>

namespace walkbake {
namespace {

/// Calls `visit(index, bits)` for each word that holds some of bits [begin, end), with those bits.
template <class Visit>
void for_each_word(int begin, int end, Visit visit) {
    if (begin >= end) return;
    const int first = begin >> 6;
    const int last = (end - 1) >> 6;
    const Word head = ~Word{0} << (begin & 63);
    const Word tail = low_bits(end - last * word_bits);
    if (first == last) return visit(first, head & tail);
    visit(first, head);
    for (int i = first + 1; i < last; ++i)
        visit(i, ~Word{0});
    visit(last, tail);
}

/// A portable build has no population-count instruction, and this is faster than the library call.
int count_bits(Word word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return static_cast<int>((((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56);
}

template <class Combine>
void blend_with(Bitmap& target, const Bitmap& source, Point at, Combine combine) {
    const Rect shared = intersection(target.rect(), source.rect().moved(at));
    for (int y = shared.y; y < shared.bottom(); ++y) {
        const auto from = source.row(y - at.y);
        const auto to = target.edit_row(y);
        for_each_word(shared.x, shared.right(), [&](int i, Word inside) {
            to[i] = (to[i] & ~inside) | (combine(to[i], window(from, i * word_bits - at.x)) & inside);
        });
    }
}

/// The set bit of `row` closest to `x`, the left one of equals.
std::optional<int> nearest_in_row(std::span<const Word> row, int x) {
    const int words = static_cast<int>(row.size());
    const int from = std::clamp(x, 0, words * word_bits - 1);
    std::optional<int> best;
    for (int i = from >> 6; i >= 0 && !best; --i) {
        const Word bits = i == from >> 6 ? row[i] & low_bits((from & 63) + 1) : row[i];
        if (bits != 0) best = i * word_bits + 63 - std::countl_zero(bits);
    }
    for (int i = from >> 6; i < words; ++i) {
        const Word bits = i == from >> 6 ? row[i] & ~low_bits(from & 63) : row[i];
        if (bits == 0) continue;
        const int right = i * word_bits + std::countr_zero(bits);
        return best && std::abs(x - *best) <= std::abs(right - x) ? *best : right;
    }
    return best;
}

/// Warren, "Hacker's Delight", section 7-3: swap ever smaller off-diagonal blocks.
void transpose_block(std::array<Word, word_bits>& block) {
    Word keep = low_bits(32);
    for (int half = 32; half != 0; half >>= 1, keep ^= keep << half) {
        for (int i = 0; i < word_bits; i = (i + half + 1) & ~half) {
            const Word swapped = ((block[i] >> half) ^ block[i + half]) & keep;
            block[i] ^= swapped << half;
            block[i + half] ^= swapped;
        }
    }
}

}  // namespace

Bitmap::Bitmap(Size size)
    : Bitmap(size, Array<Word>(std::vector<Word>(static_cast<std::size_t>(words_for(size.w)) * size.h))) {}

bool operator==(const Bitmap& a, const Bitmap& b) {
    return a.size_ == b.size_ && std::equal(a.words_.begin(), a.words_.end(), b.words_.begin());
}

void fill_run(std::span<Word> row, int begin, int end, bool value) {
    for_each_word(begin, end, [&](int i, Word bits) { row[i] = value ? row[i] | bits : row[i] & ~bits; });
}

int count_run(std::span<const Word> row, int begin, int end) {
    int count = 0;
    for_each_word(begin, end, [&](int i, Word bits) { count += count_bits(row[i] & bits); });
    return count;
}

void blend(Bitmap& target, const Bitmap& source, Point at, Blend how) {
    switch (how) {
    case Blend::unite: return blend_with(target, source, at, [](Word a, Word b) { return a | b; });
    case Blend::subtract: return blend_with(target, source, at, [](Word a, Word b) { return a & ~b; });
    case Blend::intersect: return blend_with(target, source, at, [](Word a, Word b) { return a & b; });
    case Blend::toggle: return blend_with(target, source, at, [](Word a, Word b) { return a ^ b; });
    }
}

void fill(Bitmap& bitmap, Rect rect, bool value) {
    rect = intersection(rect, bitmap.rect());
    for (int y = rect.y; y < rect.bottom(); ++y)
        fill_run(bitmap.edit_row(y), rect.x, rect.right(), value);
}

void invert(Bitmap& bitmap) {
    for (int y = 0; y < bitmap.height(); ++y) {
        const auto row = bitmap.edit_row(y);
        for_each_word(0, bitmap.width(), [&](int i, Word bits) { row[i] ^= bits; });
    }
}

std::int64_t count_set(const Bitmap& bitmap) {
    std::int64_t count = 0;
    for (const Word word : bitmap.words())
        count += count_bits(word);
    return count;
}

bool any_set(const Bitmap& bitmap, Rect rect) {
    rect = intersection(rect, bitmap.rect());
    Word found = 0;
    for (int y = rect.y; y < rect.bottom() && found == 0; ++y) {
        const auto row = bitmap.row(y);
        for_each_word(rect.x, rect.right(), [&](int i, Word bits) { found |= row[i] & bits; });
    }
    return found != 0;
}

std::optional<Rect> bounds(const Bitmap& bitmap) {
    std::vector<Word> columns(bitmap.stride());
    Rect rows;
    for (int y = 0; y < bitmap.height(); ++y) {
        const auto row = bitmap.row(y);
        Word any = 0;
        for (std::size_t i = 0; i < row.size(); ++i) {
            columns[i] |= row[i];
            any |= row[i];
        }
        if (any != 0) rows = hull(rows, {0, y, 1, 1});
    }
    if (rows.empty()) return std::nullopt;
    Rect box;
    for_each_run(columns, [&](int begin, int end) { box = hull(box, {begin, rows.y, end - begin, rows.h}); });
    return box;
}

std::optional<Point> nearest_set(const Bitmap& bitmap, Point from) {
    if (bitmap.rect().empty()) return std::nullopt;
    const auto square = [](std::int64_t value) { return value * value; };
    std::optional<Point> best;
    std::int64_t least = INT64_MAX;
    const auto try_row = [&](int y) {
        if (y < 0 || y >= bitmap.height() || square(y - from.y) > least) return false;
        if (const auto x = nearest_in_row(bitmap.row(y), from.x)) {
            const std::int64_t distance = square(*x - from.x) + square(y - from.y);
            if (distance < least || (distance == least && y < best->y)) {
                least = distance;
                best = Point{*x, y};
            }
        }
        return true;
    };
    const int middle = std::clamp(from.y, 0, bitmap.height() - 1);
    for (int step = 0;; ++step) {
        const bool above = try_row(middle - step);
        const bool below = try_row(middle + step + 1);
        if (!above && !below) return best;
    }
}

Bitmap cropped(const Bitmap& bitmap, Rect rect) {
    Bitmap part(rect.size());
    blend(part, bitmap, {-rect.x, -rect.y}, Blend::unite);
    return part;
}

Bitmap scaled(const Bitmap& bitmap, int factor) {
    Bitmap large({bitmap.width() * factor, bitmap.height() * factor});
    for (int y = 0; y < bitmap.height(); ++y) {
        const auto first = large.edit_row(y * factor);
        for_each_run(bitmap.row(y),
                     [&](int begin, int end) { fill_run(first, begin * factor, end * factor); });
        for (int copy = 1; copy < factor; ++copy)
            std::copy(first.begin(), first.end(), large.edit_row(y * factor + copy).begin());
    }
    return large;
}

Bitmap transposed(const Bitmap& bitmap) {
    Bitmap turned({bitmap.height(), bitmap.width()});
    for (int top = 0; top < bitmap.height(); top += word_bits) {
        const int rows = std::min(word_bits, bitmap.height() - top);
        for (int left = 0; left < bitmap.width(); left += word_bits) {
            std::array<Word, word_bits> block{};
            for (int i = 0; i < rows; ++i)
                block[i] = bitmap.row(top + i)[left / word_bits];
            transpose_block(block);
            for (int i = 0; i < std::min(word_bits, bitmap.width() - left); ++i)
                turned.edit_row(left + i)[top / word_bits] = block[i];
        }
    }
    return turned;
}

}  // namespace walkbake
