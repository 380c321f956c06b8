#pragma once

#include <walkbake/core/bitmap.hpp>

#include <bit>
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
        const Square& square = strips_[pixel.y / side][pixel.x / side];
        const int bit = pixel.y % side * side + pixel.x % side;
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
                if ((hard & top_row) != 0) take({column, y / side}, (hard & top_row) << (y % side * side));
        }
    }

    /// Moves on by one pixel, and lists the easy pixels that the wave touched before, each only once.
    void advance(std::vector<Point>& touched) {
        ++distance_;
        moving_.clear();
        for (const Cell at : front_)
            moving_.push_back({at, std::exchange(strips_[at.y][at.x].front, 0)});
        front_.clear();
        for (const auto& [at, bits] : moving_) {
            const Word sideways = (bits << 1 & ~left_column) | (bits >> 1 & ~right_column);
            touch(at, sideways | bits << side | bits >> side, touched);
            touch({at.x + 1, at.y}, (bits & right_column) >> (side - 1), touched);
            touch({at.x - 1, at.y}, (bits & left_column) << (side - 1), touched);
            touch({at.x, at.y + 1}, bits >> (word_bits - side), touched);
            touch({at.x, at.y - 1}, bits << (word_bits - side), touched);
        }
    }

private:
    static constexpr int side = 8;
    static constexpr Word top_row = 0xFF;
    static constexpr Word left_column = 0x0101010101010101;
    static constexpr Word right_column = left_column << (side - 1);

    struct Square {
        Word waiting = 0;    ///< Hard, and not yet taken.
        Word untouched = 0;  ///< Easy, and not yet touched.
        Word low = 0;        ///< The two bits of each mark.
        Word high = 0;
        Word front = 0;  ///< Taken at the present distance.
    };
    struct Moving {
        Cell at;
        Word bits = 0;
    };

    /// Most searches stay in a few rows, so a strip of squares takes memory only once it is asked for.
    Square& square_at(Cell at) {
        if (strips_[at.y].empty()) fill_strip(at.y);
        return strips_[at.y][at.x];
    }

    void fill_strip(int row) {
        std::vector<Square>& strip = strips_[row];
        strip.resize(columns_);
        for (int y = row * side; y < std::min((row + 1) * side, allowed_.height()); ++y) {
            const auto allowed = allowed_.row(y);
            const auto easy = easy_.row(y);
            const int down = y % side * side;
            for (int column = 0; column < columns_; ++column) {
                const int across = column % side * side;
                const Word easy_bits = easy[column / side] >> across & top_row;
                strip[column].untouched |= easy_bits << down;
                strip[column].waiting |= (allowed[column / side] >> across & top_row & ~easy_bits) << down;
            }
        }
    }

    void take(Cell at, Word bits) {
        Square& square = square_at(at);
        bits &= square.waiting;
        if (bits == 0) return;
        const int mark = mark_for(distance_);
        square.waiting &= ~bits;
        if ((mark & 1) != 0) square.low |= bits;
        if ((mark & 2) != 0) square.high |= bits;
        if (square.front == 0) front_.push_back(at);
        square.front |= bits;
    }

    void touch(Cell at, Word bits, std::vector<Point>& touched) {
        if (bits == 0 || at.x < 0 || at.x >= columns_ || at.y < 0 || at.y >= std::ssize(strips_)) return;
        take(at, bits);
        Word& untouched = strips_[at.y][at.x].untouched;
        for (Word fresh = bits & untouched; fresh != 0; fresh &= fresh - 1) {
            const int bit = std::countr_zero(fresh);
            touched.push_back({at.x * side + bit % side, at.y * side + bit / side});
        }
        untouched &= ~bits;
    }

    const Bitmap& allowed_;
    const Bitmap& easy_;
    int columns_;
    std::vector<std::vector<Square>> strips_;
    std::vector<Cell> front_;
    std::vector<Moving> moving_;
    int distance_ = 1;
};

}  // namespace walkbake::check
