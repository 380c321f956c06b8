// A hierarchy of hashed uniform grids, after Ericson, "Real-Time Collision Detection" (2005), chapter 7.
// A box is filed once, under the cell of its top-left pixel, in a grid whose cells are at least as large as
// it is. So two boxes of one grid can overlap only if their cells are neighbours.
#include "sorted_layer.hpp"

#include <walkbake/core/prefetch.hpp>

namespace walkbake {

using box_grid::BoxLayer;
using box_grid::BoxSpan;
using box_grid::Id;
using box_grid::Item;
using box_grid::none;
using box_grid::PairList;
using box_grid::shift_for;
using box_grid::SortedLayer;

struct BroadPhase::Data {
    std::vector<Item> items;
    std::vector<BoxLayer> layers;  ///< For sides up to 32 pixels, 256, 2048 and so on.

    void link(BoxLayer& layer, Id id, std::uint32_t bucket) {
        Item& item = items[id];
        item.bucket = bucket;
        item.previous = none;
        item.next = layer.heads[bucket];
        if (item.next != none) items[item.next].previous = id;
        layer.heads[bucket] = id;
        ++layer.counts[bucket];
    }

    void unlink(BoxLayer& layer, const Item& item) {
        --layer.counts[item.bucket];
        (item.previous == none ? layer.heads[item.bucket] : items[item.previous].next) = item.next;
        if (item.next != none) items[item.next].previous = item.previous;
    }

    void refile(BoxLayer& layer) {
        const auto buckets = std::max(std::bit_ceil(static_cast<std::uint32_t>(2 * layer.members.size())),
                                      BoxLayer::least_buckets);
        layer.heads.assign(buckets, none);
        layer.counts.assign(buckets, 0);
        layer.last = buckets - 1;
        // A step of the golden ratio spreads any number of rows evenly over the table.
        layer.row_step = static_cast<std::uint32_t>(std::uint64_t{buckets} * 0x61C88647 >> 32) | 1;
        for (const Id id : layer.members)
            link(layer, id, layer.bucket_of(items[id].span));
    }

    /// Adds the boxes of `layer` that overlap `area` to `found`, each once.
    void collect(const BoxLayer& layer, const BoxSpan& area, std::vector<Id>& found) const {
        const Rect cells = layer.cells_near(area);
        if (cells.size().area() >= static_cast<std::int64_t>(layer.members.size())) {
            for (const Id id : layer.members)
                if (items[id].span.overlaps(area)) found.push_back(id);
            return;
        }
        for (int row = cells.y; row < cells.bottom(); ++row) {
            for (int column = cells.x; column < cells.right(); ++column) {
                for (Id id = layer.heads[layer.bucket_at(column, row)]; id != none; id = items[id].next) {
                    // Rows may fold onto one bucket, so a box counts only in its own.
                    const BoxSpan& span = items[id].span;
                    if (span.overlaps(area) && span.top >> layer.shift == row) found.push_back(id);
                }
            }
        }
    }
};

BroadPhase::BroadPhase() : data_(std::make_unique<Data>()) {}
BroadPhase::BroadPhase(BroadPhase&&) noexcept = default;
BroadPhase& BroadPhase::operator=(BroadPhase&&) noexcept = default;
BroadPhase::~BroadPhase() = default;

Id BroadPhase::add(Rect box) {
    const auto id = static_cast<Id>(data_->items.size());
    data_->items.emplace_back();
    replace(id, box);
    return id;
}

void BroadPhase::replace(Id id, Rect box) {
    Item& item = data_->items[id];
    if (item.layer != none) {
        data_->unlink(data_->layers[item.layer], item);
        std::erase(data_->layers[item.layer].members, id);
    }
    item = {BoxSpan::of(box)};
    if (box.empty()) return;

    const int shift = shift_for(std::max(box.w, box.h));
    item.layer = std::max(shift - 3, 0) / 3;
    if (data_->layers.size() <= item.layer) data_->layers.resize(item.layer + 1);
    BoxLayer& layer = data_->layers[item.layer];
    layer.members.push_back(id);
    layer.largest = {std::max(layer.largest.w, box.w), std::max(layer.largest.h, box.h)};
    if (shift > layer.shift || 2 * layer.members.size() > layer.heads.size()) {
        layer.shift = std::max(layer.shift, shift);
        data_->refile(layer);
    } else {
        data_->link(layer, id, layer.bucket_of(item.span));
    }
}

void BroadPhase::move(Id id, Point corner) {
    Item& item = data_->items[id];
    item.span = BoxSpan::of(Rect::at(corner, box(id).size()));
    if (item.layer == none) return;
    BoxLayer& layer = data_->layers[item.layer];
    const std::uint32_t bucket = layer.bucket_of(item.span);
    if (bucket == item.bucket) return;
    data_->unlink(layer, item);
    data_->link(layer, id, bucket);
}

std::size_t BroadPhase::size() const {
    return data_->items.size();
}

Rect BroadPhase::box(Id id) const {
    const BoxSpan& span = data_->items[id].span;
    return {span.left, span.top, span.right - span.left, span.bottom - span.top};
}

void BroadPhase::query(Rect area, std::vector<Id>& found) const {
    found.clear();
    if (area.empty()) return;
    for (const BoxLayer& layer : data_->layers)
        if (!layer.members.empty()) data_->collect(layer, BoxSpan::of(area), found);
    if (found.size() > 1) std::sort(found.begin(), found.end());
}

void BroadPhase::prefetch(Rect area) const {
    constexpr int most_cells = 16;
    const std::vector<Item>& items = data_->items;
    for (const BoxLayer& layer : data_->layers) {
        const Rect cells = layer.cells_near(BoxSpan::of(area));
        if (layer.members.empty() || cells.size().area() > most_cells) continue;
        for (int row = cells.y; row < cells.bottom(); ++row) {
            for (int column = cells.x; column < cells.right(); ++column) {
                // An empty bucket points past the end, and a branch on that would wait for the bucket.
                const std::size_t first = layer.heads[layer.bucket_at(column, row)];
                prefetch_memory(items.data() + std::min(first, items.size()));
            }
        }
    }
}

void BroadPhase::pairs(std::vector<Pair>& found) const {
    found.clear();
    const std::vector<BoxLayer>& layers = data_->layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (layers[i].members.empty()) continue;
        const SortedLayer sorted(layers[i], data_->items);
        PairList list(found);
        sorted.pair_with_itself(list);
        for (std::size_t larger = i + 1; larger < layers.size(); ++larger)
            for (const Id id : layers[larger].members)
                sorted.pair_with(id, data_->items[id].span, list);
        list.trim();
    }
    for (Pair& pair : found)
        pair = {std::min(pair.first, pair.second), std::max(pair.first, pair.second)};
}

}  // namespace walkbake
