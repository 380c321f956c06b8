// A hierarchy of hashed uniform grids, after Ericson, "Real-Time Collision Detection" (2005), chapter 7.
// A box is filed once, under the cell of its top-left pixel, in a grid whose cells are at least as large as
// it is. So two boxes of one grid can overlap only if their cells are neighbours.
#include <walkbake/collide/broad_phase.hpp>

#include <bit>

namespace walkbake {
namespace {

using Id = BroadPhase::Id;
using Pair = BroadPhase::Pair;

constexpr Id none = ~Id{0};

/// A box as the ranges that it spans, so that a test is four comparisons and no branch.
struct Span {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;

    static Span of(Rect r) { return {r.x, r.y, r.right(), r.bottom()}; }
    [[nodiscard]] bool overlaps(const Span& other) const {
        return ((left - other.right) & (other.left - right) & (top - other.bottom) & (other.top - bottom)) <
               0;
    }
};

struct Item {
    Span span;
    Id next = none;  ///< In its bucket.
    Id previous = none;
    std::uint32_t bucket = 0;
    std::uint32_t layer = none;  ///< `none` for an empty box.
};

/// The grid of one class of sizes. Its cells are folded into a table of buckets, at least two for each box.
struct Layer {
    static constexpr std::uint32_t least_buckets = 64;

    std::vector<Id> members;
    std::vector<Id> heads;       ///< Each bucket's first box. A power of two long.
    Size largest;                ///< Of the members.
    int shift = 2;               ///< A cell is `1 << shift` pixels a side.
    std::uint32_t last = 0;      ///< The last bucket, and so the mask that folds.
    std::uint32_t row_step = 0;  ///< From a cell's bucket to that of the cell below.

    [[nodiscard]] std::uint32_t bucket_at(int column, int row) const {
        return (static_cast<std::uint32_t>(row) * row_step + static_cast<std::uint32_t>(column)) & last;
    }
    [[nodiscard]] std::uint32_t bucket_of(const Span& span) const {
        return bucket_at(span.left >> shift, span.top >> shift);
    }
};

/// The least n for which `1 << n` is at least `side`.
int shift_for(int side) {
    return 32 - std::countl_zero(static_cast<std::uint32_t>(side - 1));
}

/// Collects pairs without a branch on whether each candidate is one.
class PairList {
public:
    explicit PairList(std::vector<Pair>& pairs) : pairs_(pairs) {}

    void make_room(std::size_t count) {
        if (pairs_.size() < size_ + count) pairs_.resize(2 * (size_ + count));
    }
    void add_if(bool overlap, Id a, Id b) {
        pairs_[size_] = {std::min(a, b), std::max(a, b)};
        size_ += overlap ? 1 : 0;
    }
    void finish() { pairs_.resize(size_); }

private:
    std::vector<Pair>& pairs_;
    std::size_t size_ = 0;
};

}  // namespace

struct BroadPhase::Data {
    std::vector<Item> items;
    std::vector<Layer> layers;  ///< For sides up to 32 pixels, 256, 2048 and so on.

    void link(Layer& layer, Id id, std::uint32_t bucket) {
        Item& item = items[id];
        item.bucket = bucket;
        item.previous = none;
        item.next = layer.heads[bucket];
        if (item.next != none) items[item.next].previous = id;
        layer.heads[bucket] = id;
    }

    void unlink(Layer& layer, const Item& item) {
        (item.previous == none ? layer.heads[item.bucket] : items[item.previous].next) = item.next;
        if (item.next != none) items[item.next].previous = item.previous;
    }

    void refile(Layer& layer) {
        const auto buckets = std::max(std::bit_ceil(static_cast<std::uint32_t>(2 * layer.members.size())),
                                      Layer::least_buckets);
        layer.heads.assign(buckets, none);
        layer.last = buckets - 1;
        // A step of the golden ratio spreads any number of rows evenly over the table.
        layer.row_step = static_cast<std::uint32_t>(std::uint64_t{buckets} * 0x61C88647 >> 32) | 1;
        for (const Id id : layer.members)
            link(layer, id, layer.bucket_of(items[id].span));
    }

    /// Adds the boxes of `layer` that overlap `area` to `found`, each once.
    void collect(const Layer& layer, const Span& area, std::vector<Id>& found) const {
        const int left = (area.left - layer.largest.w + 1) >> layer.shift;
        const int top = (area.top - layer.largest.h + 1) >> layer.shift;
        const int right = (area.right - 1) >> layer.shift;
        const int bottom = (area.bottom - 1) >> layer.shift;
        if (Size{right - left + 1, bottom - top + 1}.area() >=
            static_cast<std::int64_t>(layer.members.size())) {
            for (const Id id : layer.members)
                if (items[id].span.overlaps(area)) found.push_back(id);
            return;
        }
        for (int row = top; row <= bottom; ++row) {
            for (int column = left; column <= right; ++column) {
                for (Id id = layer.heads[layer.bucket_at(column, row)]; id != none; id = items[id].next) {
                    // Rows may fold onto one bucket, so a box counts only in its own.
                    const Span& span = items[id].span;
                    if (span.overlaps(area) && span.top >> layer.shift == row) found.push_back(id);
                }
            }
        }
    }

    /// Sorts the layer by bucket, so that the neighbours to the right and those below are two runs of memory.
    void pairs_within(const Layer& layer, PairList& pairs) const {
        struct Entry {
            Span span;
            Id id;
            std::uint32_t bucket;
        };
        const std::uint32_t buckets = layer.last + 1;
        const auto count = static_cast<std::uint32_t>(layer.members.size());
        std::vector<std::uint32_t> starts(buckets + 3);
        for (const Id id : layer.members)
            ++starts[items[id].bucket];
        for (std::uint32_t i = 0, sum = 0; i < buckets; ++i)
            starts[i] = sum += starts[i];
        std::vector<Entry> sorted(count);
        for (const Id id : layer.members)
            sorted[--starts[items[id].bucket]] = {items[id].span, id, items[id].bucket};
        // A run that passes the table's end goes on at its start.
        for (std::uint32_t i = 0; i < 3; ++i)
            starts[buckets + i] = count + starts[i];

        for (std::uint32_t i = 0; i < count; ++i) {
            const Entry entry = sorted[i];
            const std::uint32_t below = (entry.bucket + layer.row_step - 1) & layer.last;
            const std::uint32_t beside = starts[entry.bucket + 2] - (i + 1);
            const std::uint32_t jump = starts[below] - (i + 1 + beside);
            const std::uint32_t candidates = beside + starts[below + 3] - starts[below];
            pairs.make_room(candidates);
            // One loop over both runs, since each loop's end is a branch that cannot be predicted.
            for (std::uint32_t n = 0; n < candidates; ++n) {
                const std::uint32_t j = i + 1 + n + (n < beside ? 0 : jump);
                const Entry& other = sorted[j < count ? j : j - count];
                pairs.add_if(entry.span.overlaps(other.span), entry.id, other.id);
            }
        }
    }

    void pairs_between(const Layer& smaller, const Layer& larger, PairList& pairs) const {
        if (larger.members.empty()) return;
        std::vector<Id> found;
        for (const Id id : smaller.members) {
            found.clear();
            collect(larger, items[id].span, found);
            pairs.make_room(found.size());
            for (const Id other : found)
                pairs.add_if(true, id, other);
        }
    }
};

BroadPhase::BroadPhase() : data_(std::make_unique<Data>()) {}
BroadPhase::BroadPhase(BroadPhase&&) noexcept = default;
BroadPhase& BroadPhase::operator=(BroadPhase&&) noexcept = default;
BroadPhase::~BroadPhase() = default;

Id BroadPhase::add(Rect box) {
    const auto id = static_cast<Id>(data_->items.size());
    Item& item = data_->items.emplace_back(Item{Span::of(box)});
    if (box.empty()) return id;

    const int shift = shift_for(std::max(box.w, box.h));
    item.layer = std::max(shift - 3, 0) / 3;
    if (data_->layers.size() <= item.layer) data_->layers.resize(item.layer + 1);
    Layer& layer = data_->layers[item.layer];
    layer.members.push_back(id);
    layer.largest = {std::max(layer.largest.w, box.w), std::max(layer.largest.h, box.h)};
    if (shift > layer.shift || 2 * layer.members.size() > layer.heads.size()) {
        layer.shift = std::max(layer.shift, shift);
        data_->refile(layer);
    } else {
        data_->link(layer, id, layer.bucket_of(item.span));
    }
    return id;
}

void BroadPhase::move(Id id, Point corner) {
    Item& item = data_->items[id];
    item.span = Span::of(Rect::at(corner, box(id).size()));
    if (item.layer == none) return;
    Layer& layer = data_->layers[item.layer];
    const std::uint32_t bucket = layer.bucket_of(item.span);
    if (bucket == item.bucket) return;
    data_->unlink(layer, item);
    data_->link(layer, id, bucket);
}

std::size_t BroadPhase::size() const {
    return data_->items.size();
}

Rect BroadPhase::box(Id id) const {
    const Span& span = data_->items[id].span;
    return {span.left, span.top, span.right - span.left, span.bottom - span.top};
}

void BroadPhase::query(Rect area, std::vector<Id>& found) const {
    found.clear();
    if (area.empty()) return;
    for (const Layer& layer : data_->layers)
        if (!layer.members.empty()) data_->collect(layer, Span::of(area), found);
    if (found.size() > 1) std::sort(found.begin(), found.end());
}

void BroadPhase::pairs(std::vector<Pair>& found) const {
    PairList list(found);
    const std::vector<Layer>& layers = data_->layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].members.empty()) continue;
        data_->pairs_within(layers[i], list);
        for (std::size_t j = i + 1; j < layers.size(); ++j)
            data_->pairs_between(layers[i], layers[j], list);
    }
    list.finish();
}

}  // namespace walkbake
