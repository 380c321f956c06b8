// A breadth-first search whose edges are whole legs, after Mikami and Tabuchi, "A Computer Program for
// Optimal Routing of Printed Circuit Conductors" (1968). The legs all lead one way along each axis, so one
// sweep of the rows draws them from every cell at once, 64 cells to a word.
#include "stairs.hpp"

namespace walkbake::path {
namespace {

/// Works in the box between two cells, with the first at its top left. Plane 0 holds the open cells, and
/// plane 1 + N those that N legs reach. Each has a clear row on top.
class StairSearch {
public:
    /// `to` does not lie left of `from`.
    StairSearch(const Bitmap& open, Cell from, Cell to, std::size_t most_legs, std::vector<Word>& memory)
        : end_{to.x - from.x, std::abs(to.y - from.y)}, words_(words_for(end_.x + 1)),
          plane_size_(static_cast<std::size_t>(end_.y + 2) * words_), memory_(memory) {
        memory.resize(std::max(memory.size(), (most_legs + 2) * plane_size_ + 2 * words_));
        std::fill_n(memory.begin(), 2 * plane_size_, 0);
        const int first = from.x / word_bits;
        const int shift = from.x % word_bits;
        for (int y = 0; y <= end_.y; ++y) {
            const auto source = open.row(from.y + y * sign(to.y - from.y)).subspan(first);
            for (std::size_t i = 0; i < words_; ++i)
                row(0, y)[i] =
                    source[i] >> shift | (i + 1 < source.size() ? source[i + 1] << 1 << (63 - shift) : 0);
        }
        row(1, 0)[0] = 1;
    }

    /// Adds the plane for `legs`, each of which leads across, down, or slants both ways. Returns whether it
    /// holds the far corner.
    template <bool Across, bool Down, bool Slants>
    bool reach(std::size_t legs) {
        // The legs that go on from the row before.
        Word* const downward = memory_.data() + memory_.size() - 2 * words_;
        Word* const slanting = downward + words_;
        std::fill_n(downward, 2 * words_, 0);
        const Word* open = row(0, 0);
        const Word* known = row(legs, 0);
        Word* reached = row(legs + 1, 0);
        const std::size_t words = words_;
        for (int y = end_.y; y >= 0; --y, open += words, known += words, reached += words) {
            const Word* above = open - words;
            Word across_carry = 0;
            Word slant_carry = 0;
            for (std::size_t i = 0; i < words; ++i) {
                Word all = 0;
                if constexpr (Across) {
                    const Word seeds = known[i] | (across_carry & open[i]);
                    all = (((open[i] + seeds) ^ open[i]) & open[i]) | seeds;
                    across_carry = all >> 63;
                }
                if constexpr (Down) all |= downward[i] = (downward[i] & open[i]) | known[i];
                if constexpr (Slants) {
                    const Word leaving = slanting[i] & open[i];
                    all |= slanting[i] = ((leaving << 1 | slant_carry) & open[i] & above[i]) | known[i];
                    slant_carry = leaving >> 63;
                }
                reached[i] = all;
            }
        }
        return holds(legs + 1, end_);
    }

    /// The `count` legs that reach the far corner, in the directions of those `steps`.
    [[nodiscard]] std::vector<Leg> trace(std::size_t count, std::array<int, 2> steps) const {
        std::vector<Leg> legs(count);
        Point at = end_;
        for (std::size_t plane = count; plane > 0; --plane) {
            for (const int step : steps) {
                const Point by{compass[step].x, std::abs(compass[step].y)};
                Point from = at;
                while (!holds(plane, from) && can_come(from, by))
                    from = from - by;
                if (!holds(plane, from)) continue;
                legs[plane - 1] = {step, std::max(at.x - from.x, at.y - from.y)};
                at = from;
                break;
            }
        }
        return legs;
    }

private:
    [[nodiscard]] Word* row(std::size_t plane, int y) const {
        return memory_.data() + plane * plane_size_ + static_cast<std::size_t>(y + 1) * words_;
    }

    [[nodiscard]] bool holds(std::size_t plane, Point at) const {
        return (row(plane, at.y)[at.x / word_bits] >> (at.x % word_bits) & 1) != 0;
    }

    [[nodiscard]] bool can_come(Point to, Point by) const {
        const Point from = to - by;
        return from.x >= 0 && holds(0, from) && holds(0, {from.x, to.y}) && holds(0, {to.x, from.y});
    }

    Point end_;
    std::size_t words_;  ///< Of a row.
    std::size_t plane_size_;
    std::vector<Word>& memory_;
};

}  // namespace

std::vector<Leg> fewer_stairs(const Bitmap& open, Cell start, std::span<const Leg> stairs,
                              std::vector<Word>& memory) {
    std::array steps{stairs[0].step, stairs[1].step};
    const Point one = compass[steps[0]];
    const Point other = compass[steps[1]];
    Cell end = start;
    for (const auto [step, length] : stairs)
        end = along(end, step, length);
    if (one.x * other.x < 0 || one.y * other.y < 0 || !open.test(end.x, end.y)) return {};

    const bool is_leftward = end.x < start.x;
    if (is_leftward) {
        std::swap(start, end);
        steps = {opposite(steps[0]), opposite(steps[1])};
    }
    StairSearch search(open, start, end, stairs.size() - 1, memory);
    const bool across = one.y == 0 || other.y == 0;
    const bool down = one.x == 0 || other.x == 0;
    for (std::size_t count = 1; count < stairs.size(); ++count) {
        const bool is_there = !down     ? search.reach<true, false, true>(count)
                              : !across ? search.reach<false, true, true>(count)
                                        : search.reach<true, true, false>(count);
        if (!is_there) continue;
        std::vector<Leg> legs = search.trace(count, steps);
        if (is_leftward) turn_round(legs);
        return legs;
    }
    return {};
}

}  // namespace walkbake::path
