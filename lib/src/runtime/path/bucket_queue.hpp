#pragma once

#include <walkbake/core/bitmap.hpp>

#include <array>
#include <functional>

namespace walkbake::path {

/// A priority queue whose keys never fall, after Dial, "Algorithm 360" (1969): a ring of buckets for the
/// keys just ahead, and a heap for the rest. Within a bucket the last in is the first out.
///
/// A key is a rounded cost, so a search stays exact by reopening a node that it reaches more cheaply, and by
/// emptying the bucket of its best answer.
class BucketQueue {
public:
    using Key = std::uint64_t;
    using Item = std::uint32_t;
    static constexpr Key no_limit = UINT64_MAX;

    /// Empties the queue. Keys below `first` will count as `first`.
    void reset(Key first) {
        for (std::size_t i = 0; i < used_.size(); ++i)
            for (; used_[i] != 0; used_[i] &= used_[i] - 1)
                heads_[i * word_bits + std::countr_zero(used_[i])] = 0;
        links_.resize(1);
        far_.clear();
        spare_ = 0;
        in_ring_ = 0;
        current_ = first;
    }

    void push(Key key, Item item) {
        key = std::max(key, current_);
        if (key - current_ < ring) return link(key, item);
        far_.emplace_back(key, item);
        std::push_heap(far_.begin(), far_.end(), std::greater<>());
    }

    /// False if nothing is left with a key up to `last`.
    [[nodiscard]] bool pop(Key last, Item& item) {
        if ((heads_[current_ % ring] == 0 && !advance()) || current_ > last) return false;
        std::uint32_t& head = heads_[current_ % ring];
        const std::uint32_t taken = head;
        item = links_[taken].item;
        head = links_[taken].next;
        links_[taken].next = spare_;
        spare_ = taken;
        --in_ring_;
        return true;
    }

private:
    static constexpr std::size_t ring = 4096;

    struct Link {
        Item item;
        std::uint32_t next;  ///< 0 ends a list.
    };

    void link(Key key, Item item) {
        if (spare_ == 0) {
            spare_ = static_cast<std::uint32_t>(links_.size());
            links_.push_back({});
        }
        const std::size_t slot = key % ring;
        const std::uint32_t taken = spare_;
        spare_ = links_[taken].next;
        links_[taken] = {item, heads_[slot]};
        heads_[slot] = taken;
        used_[slot / word_bits] |= Word{1} << (slot % word_bits);
        ++in_ring_;
    }

    /// Moves on from the empty current bucket.
    bool advance() {
        const std::size_t slot = current_ % ring;
        used_[slot / word_bits] &= ~(Word{1} << (slot % word_bits));
        if (in_ring_ != 0) {
            Word ahead = used_[slot / word_bits] >> (slot % word_bits);
            while (ahead == 0) {
                current_ = (current_ | (word_bits - 1)) + 1;
                ahead = used_[current_ % ring / word_bits];
            }
            current_ += std::countr_zero(ahead);
        } else if (!far_.empty()) {
            current_ = far_.front().first;
        }
        while (!far_.empty() && far_.front().first - current_ < ring) {
            link(far_.front().first, far_.front().second);
            std::pop_heap(far_.begin(), far_.end(), std::greater<>());
            far_.pop_back();
        }
        return in_ring_ != 0;
    }

    Key current_ = 0;
    std::uint32_t spare_ = 0;  ///< The list of links to reuse.
    std::size_t in_ring_ = 0;
    std::vector<Link> links_;
    std::vector<std::pair<Key, Item>> far_;
    std::array<Word, ring / word_bits> used_{};
    std::array<std::uint32_t, ring> heads_{};
};

}  // namespace walkbake::path
