#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace walkbake::path {

/// The open cells of Dijkstra's search, in bands of cost as wide as the cheapest step. No cell of a band can
/// improve another, so a band is given out whole, in any order. After Dinitz, "Economical Algorithms for
/// Finding Shortest Paths in a Network" (1978).
class Wavefront {
public:
    struct Entry {
        double cost;
        std::uint32_t place;
        std::uint32_t heading;
    };

    explicit Wavefront(double cheapest_step) : bands_per_cost_(1 / cheapest_step) {}

    void push(Entry entry) {
        // Rounding must not put it into the band that is being read.
        const std::int64_t band = std::max(band_of(entry), current_ + 1);
        if (band - current_ >= ring) [[unlikely]]
            return push_far(entry);
        near_[static_cast<std::size_t>(band) % ring].push_back(entry);
    }

    /// Empty at the end. It stays valid until the next call.
    [[nodiscard]] std::span<const Entry> next_band() {
        if (current_ >= 0) current_band().clear();
        for (int idle = 0; idle < ring || !far_.empty(); ++idle) {
            current_ = idle < ring ? current_ + 1 : band_of(far_.front());
            for (; !far_.empty() && band_of(far_.front()) <= current_; far_.pop_back()) {
                current_band().push_back(far_.front());
                std::pop_heap(far_.begin(), far_.end(), is_dearer);
            }
            if (!current_band().empty()) break;
        }
        return current_band();
    }

private:
    static constexpr int ring = 256;

    static bool is_dearer(const Entry& a, const Entry& b) { return a.cost > b.cost; }

    [[nodiscard]] std::int64_t band_of(const Entry& entry) const {
        return static_cast<std::int64_t>(entry.cost * bands_per_cost_);
    }
    [[nodiscard]] std::vector<Entry>& current_band() {
        return near_[static_cast<std::size_t>(current_) % ring];
    }

    void push_far(Entry entry) {
        far_.push_back(entry);
        std::push_heap(far_.begin(), far_.end(), is_dearer);
    }

    double bands_per_cost_;
    std::int64_t current_ = -1;
    std::array<std::vector<Entry>, ring> near_;
    std::vector<Entry> far_;  ///< A heap of those beyond the ring.
};

}  // namespace walkbake::path
