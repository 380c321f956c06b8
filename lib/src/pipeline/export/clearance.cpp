#include "clearance.hpp"

#include <limits>

namespace walkbake::exports {
namespace {

/// The first clear bit from `from` on. Those beyond the row's end are clear.
int next_clear(std::span<const Word> row, int from) {
    for (;; from += word_bits) {
        const int set = std::countr_one(window(row, from));
        if (set < word_bits) return from + set;
    }
}

}  // namespace

Clearance::Clearance(const Bitmap& walkable)
    : columns_(transposed(walkable)), above_(walkable.width(), -1), below_(walkable.width(), -1),
      vertical_(walkable.width()), queue_(walkable.width() + 1) {}

void Clearance::next_row(std::span<std::uint32_t> row) {
    const int width = columns_.height();
    for (int x = 0; x < width; ++x) {
        if (below_[x] < y_) below_[x] = next_clear(columns_.row(x), y_);
        if (below_[x] == y_) above_[x] = y_;
        vertical_[x] = std::min(y_ - above_[x], below_[x] - y_);
        row[x] = std::numeric_limits<std::uint32_t>::max();
    }
    sweep(row, 0, 1);
    sweep(row, width - 1, -1);
    ++y_;
}

/// Lowers each cell to its distance from the columns already passed. Along the queue columns come nearer and
/// their vertical distances grow, so once the second is as good as the first, it stays so.
void Clearance::sweep(std::span<std::uint32_t> row, int first, int step) {
    std::size_t head = 0;
    std::size_t tail = 0;
    queue_[tail++] = {-1, 0};
    for (int i = 0, x = first; i < columns_.height(); ++i, x += step) {
        const auto distance = [i](Candidate c) { return std::max(i - c.position, c.vertical); };
        while (tail > head && queue_[tail - 1].vertical >= vertical_[x])
            --tail;
        queue_[tail++] = {i, vertical_[x]};
        while (tail > head + 1 && distance(queue_[head + 1]) <= distance(queue_[head]))
            ++head;
        row[x] = std::min(row[x], static_cast<std::uint32_t>(distance(queue_[head])));
    }
}

}  // namespace walkbake::exports
