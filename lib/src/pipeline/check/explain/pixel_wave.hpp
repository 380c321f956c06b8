#pragma once

#include <walkbake/core/bitmap.hpp>

#include <array>
#include <bit>
#include <utility>
#include <vector>

namespace walkbake::check {

/// A breadth-first wave over the pixels that are `allowed` but not `easy`. A word holds a square of 8 by 8
/// pixels, so that the wave moves about eight of them at a time whichever way it runs. A pixel keeps only its
/// distance modulo 3, which is enough to walk back: Akers, "A Modification of Lee's Path Connection
/// Algorithm" (1967).
class PixelWave {
public:
    PixelWave(const Bitmap& allowed, const Bitmap& easy)
        : allowed_(allowed), easy_(easy), columns_(ceil_div(allowed.width(), side)),
          strips_(ceil_div(allowed.height(), side)) {}

    /// From 1 to 3.
    [[nodiscard]] static int mark_for(int distance) { return distance % 3 + 1; }

    /// The `mark_for` its distance if the wave has come to `pixel`, else 0.
    [[nodiscard]] int mark_at(Point pixel) const {
        if (!allowed_.rect().contains(pixel) || strips_[pixel.y / side].empty()) return 0;
        const Square& square = strips_[pixel.y / side][pixel.x / side + 1];
        const int bit = pixel.y % side * side + pixel.x % side;
        if ((square.unseen >> bit & 1) != 0) return 0;
        return static_cast<int>((square.low >> bit & 1) + 2 * (square.high >> bit & 1));
    }

    /// That of the pixels that were taken last.
    [[nodiscard]] int distance() const { return distance_; }
    [[nodiscard]] bool is_spent() const { return front_.empty(); }

    /// Takes the hard pixels among [begin, end) of row `y`, at the present distance.
    void take_run(int begin, int end, int y) {
        if (y < 0 || y >= allowed_.height()) return;
        begin = std::max(begin, 0);
        end = std::min(end, allowed_.width());
        for (int i = begin / word_bits; i * word_bits < end; ++i) {
            const Word wanted = low_bits(end - i * word_bits) & ~low_bits(std::max(0, begin - i * word_bits));
            Word hard = allowed_.row(y)[i] & ~easy_.row(y)[i] & wanted;
            for (int column = i * side; hard != 0; ++column, hard >>= side)
                if ((hard & top_row) != 0)
                    take(strip(y / side)[column], {column, y / side}, (hard & top_row) << (y % side * side));
        }
    }

    /// Moves on by one pixel, and lists the easy pixels that the wave touched before, each only once.
    void advance(std::vector<Point>& touched) {
        const int mark = mark_for(++distance_);
        low_mark_ = (mark & 1) != 0 ? ~Word{0} : 0;
        high_mark_ = (mark & 2) != 0 ? ~Word{0} : 0;
        std::swap(front_, moving_);
        front_.clear();
        for (Moving& each : moving_)
            each.bits = std::exchange(each.square->front, 0);
        const int last_strip = static_cast<int>(strips_.size()) - 1;
        for (const auto& [square, at, bits] : moving_) {
            const Word sideways = (bits << 1 & ~left_column) | (bits >> 1 & ~right_column);
            touch(*square, at, sideways | bits << side | bits >> side, touched);
            touch(square[1], {at.x + 1, at.y}, (bits & right_column) >> (side - 1), touched);
            touch(square[-1], {at.x - 1, at.y}, (bits & left_column) << (side - 1), touched);
            if (const Word down = bits >> (word_bits - side); down != 0 && at.y < last_strip)
                touch(strip(at.y + 1)[at.x], {at.x, at.y + 1}, down, touched);
            if (const Word up = bits << (word_bits - side); up != 0 && at.y > 0)
                touch(strip(at.y - 1)[at.x], {at.x, at.y - 1}, up, touched);
        }
    }

private:
    static constexpr int side = 8;
    static constexpr Word top_row = 0xFF;
    static constexpr Word left_column = 0x0101010101010101;
    static constexpr Word right_column = left_column << (side - 1);

    struct Square {
        Word unseen = 0;  ///< Hard and not yet taken, or easy and not yet touched.
        Word low = 0;     ///< The two bits of each mark. Of a pixel that is unseen, whether it is easy.
        Word high = 0;
        Word front = 0;  ///< Taken at the present distance.
    };
    struct Moving {
        Square* square;
        Cell at;
        Word bits = 0;
    };

    /// Its first square. An empty one stands before that, and after the last.
    /// Most searches stay in a few rows, so a strip takes memory only once it is asked for.
    Square* strip(int row) {
        if (strips_[row].empty()) [[unlikely]]
            fill_strip(row);
        return strips_[row].data() + 1;
    }

    /// Turns eight words of eight bytes about their diagonal: Warren, "Hacker's Delight", 7-3.
    static void transpose_bytes(std::array<Word, side>& words) {
        Word mask = 0x00000000FFFFFFFF;
        for (int span = side / 2; span > 0; span /= 2, mask ^= mask << (span * side)) {
            for (int i = 0; i < side; i = (i + span + 1) & ~span) {
                const Word swapped = (words[i] >> (span * side) ^ words[i + span]) & mask;
                words[i] ^= swapped << (span * side);
                words[i + span] ^= swapped;
            }
        }
    }

    [[gnu::noinline]] void fill_strip(int row) {
        std::vector<Square>& squares = strips_[row];
        squares.resize(ceil_div(columns_, side) * side + 2);
        for (int first = 0; first < columns_; first += side) {
            std::array<Word, side> allowed{};
            std::array<Word, side> easy{};
            for (int y = row * side; y < std::min((row + 1) * side, allowed_.height()); ++y) {
                allowed[y % side] = allowed_.row(y)[first / side];
                easy[y % side] = easy_.row(y)[first / side];
            }
            transpose_bytes(allowed);
            transpose_bytes(easy);
            for (int i = 0; i < side; ++i)
                squares[first + i + 1] = {allowed[i] | easy[i], easy[i]};
        }
    }

    /// `bits` are hard.
    [[gnu::always_inline]] void take(Square& square, Cell at, Word bits) {
        bits &= square.unseen;
        if (bits == 0) return;
        square.unseen ^= bits;
        square.low |= bits & low_mark_;
        square.high |= bits & high_mark_;
        if (square.front == 0) front_.push_back({&square, at});
        square.front |= bits;
    }

    [[gnu::always_inline]] void touch(Square& square, Cell at, Word bits, std::vector<Point>& touched) {
        bits &= square.unseen;
        if (bits == 0) return;
        if ((bits & square.low) != 0) [[unlikely]]
            list_easy(square, at, bits & square.low, touched);
        take(square, at, bits);
    }

    [[gnu::noinline]] static void list_easy(Square& square, Cell at, Word bits, std::vector<Point>& touched) {
        square.unseen ^= bits;
        square.low ^= bits;
        for (; bits != 0; bits &= bits - 1) {
            const int bit = std::countr_zero(bits);
            touched.push_back({at.x * side + bit % side, at.y * side + bit / side});
        }
    }

    const Bitmap& allowed_;
    const Bitmap& easy_;
    int columns_;
    std::vector<std::vector<Square>> strips_;
    std::vector<Moving> front_;
    std::vector<Moving> moving_;
    int distance_ = 1;
    Word low_mark_ = 0;  ///< All ones where that bit is set in the mark for `distance_`.
    Word high_mark_ = ~Word{0};
};

}  // namespace walkbake::check
