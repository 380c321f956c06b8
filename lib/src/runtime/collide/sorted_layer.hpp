#pragma once

#include "box_grid.hpp"

#include <optional>

/// Finding all pairs. Whether a candidate overlaps cannot be predicted, so nothing here branches on it.
namespace walkbake::box_grid {

/// A box's first and last pixels, each with both coordinates in one word, so that two subtractions compare
/// all four sides.
struct Packed {
    /// The top bit of each half. A subtraction clears it where that half would go below zero.
    static constexpr std::uint64_t guards = 0x8000'0000'8000'0000;
    static constexpr int bias = 1 << 30;  ///< Makes every coordinate positive.

    std::uint64_t first = 0;
    std::uint64_t last = 0;

    static Packed of(const BoxSpan& span) {
        const auto pack = [](int x, int y) {
            return static_cast<std::uint64_t>(y + bias) << 32 | static_cast<std::uint64_t>(x + bias);
        };
        return {pack(span.left, span.top), pack(span.right - 1, span.bottom - 1) | guards};
    }
    [[nodiscard]] int top() const { return static_cast<int>(first >> 32) - bias; }
    [[nodiscard]] bool overlaps(Packed other) const {
        return ((last - other.first) & (other.last - first) & guards) == guards;
    }
};

/// Appends to `pairs`, which has spare elements at its end until `trim`.
class PairList {
public:
    explicit PairList(std::vector<BroadPhase::Pair>& pairs) : pairs_(pairs), size_(pairs.size()) {}

    void make_room(std::size_t count) {
        if (pairs_.size() < size_ + count) pairs_.resize(size_ + count + 1024);
    }
    void add_if(bool overlap, Id a, Id b) {
        pairs_[size_] = {a, b};
        size_ += overlap ? 1 : 0;
    }
    void trim() { pairs_.resize(size_); }

private:
    std::vector<BroadPhase::Pair>& pairs_;
    std::size_t size_;
};

/// A layer's boxes in the order of their buckets, so that a row of cells is one run of memory.
class SortedLayer {
public:
    SortedLayer(const BoxLayer& layer, const std::vector<Item>& items)
        : layer_(layer), count_(static_cast<std::uint32_t>(layer.members.size())), starts_(layer.last + 4) {
        const std::uint32_t buckets = layer.last + 1;
        for (std::uint32_t i = 0, sum = 0; i < buckets; ++i)
            starts_[i] = sum += layer.counts[i];
        // A short run that passes the table's end goes on in a copy of its first two buckets.
        const std::uint32_t copied = starts_[1];
        entries_.resize(count_ + copied + batch);
        for (const Id id : layer.members)
            entries_[--starts_[items[id].bucket]] = {Packed::of(items[id].span), id, items[id].bucket};
        std::copy_n(entries_.begin(), copied, entries_.begin() + count_);
        for (std::uint32_t i = 0; i < 3; ++i)
            starts_[buckets + i] = count_ + starts_[i];
    }

    /// Tests each box against the rest of its cell, the cell to its right and the three below.
    void pair_with_itself(PairList& pairs) const {
        const std::uint32_t count = count_;
        for (std::uint32_t i = 0; i < count; ++i) {
            const Entry entry = entries_[i];
            const std::uint32_t below = (entry.bucket + layer_.row_step - 1) & layer_.last;
            const std::uint32_t first_end = starts_[entry.bucket + 2];
            const std::uint32_t jump = starts_[below] - first_end;
            const std::uint32_t end = first_end + starts_[below + 3] - starts_[below];
            pairs.make_room(end - i + batch);
            // The end of a loop is a branch too. So both runs count as one, and its first few entries are
            // tested whether they are there or not, which for most boxes is all of them.
            const auto test = [&](std::uint32_t j, bool is_there) {
                const Entry& other = entries_[j + (j < first_end ? 0 : jump)];
                pairs.add_if(entry.box.overlaps(other.box) & is_there, entry.id, other.id);
            };
            for (std::uint32_t n = 1; n <= batch; ++n)
                test(i + n, i + n < end);
            for (std::uint32_t j = i + 1 + batch; j < end; ++j)
                test(j, true);
        }
    }

    /// Pairs a box of another layer with the boxes of this one that it overlaps.
    void pair_with(Id id, const BoxSpan& span, PairList& pairs) const {
        const Rect cells = layer_.cells_near(span);
        if (cells.size().area() >= count_) return scan(id, span, 0, count_, std::nullopt, pairs);
        for (int row = cells.y; row < cells.bottom(); ++row) {
            const std::uint32_t first = layer_.bucket_at(cells.x, row);
            const std::uint32_t end = layer_.bucket_at(cells.right(), row);
            if (end < first) scan(id, span, 0, starts_[end], row, pairs);
            scan(id, span, starts_[first], end < first ? count_ : starts_[end], row, pairs);
        }
    }

private:
    static constexpr std::uint32_t batch = 4;

    struct Entry {
        Packed box;
        Id id = 0;
        std::uint32_t bucket = 0;
    };

    /// Rows may fold onto one bucket, so with a `row` a box counts only if that is its own.
    void scan(Id id, const BoxSpan& span, std::uint32_t begin, std::uint32_t end, std::optional<int> row,
              PairList& pairs) const {
        const Packed box = Packed::of(span);
        pairs.make_room(end - begin);
        for (std::uint32_t i = begin; i < end; ++i) {
            const Entry& other = entries_[i];
            const int other_row = other.box.top() >> layer_.shift;
            const bool counts = row.value_or(other_row) == other_row;
            pairs.add_if(box.overlaps(other.box) && counts, id, other.id);
        }
    }

    const BoxLayer& layer_;
    std::uint32_t count_;
    std::vector<std::uint32_t> starts_;  ///< For each bucket its first entry, and three more past the end.
    std::vector<Entry> entries_;
};

}  // namespace walkbake::box_grid
