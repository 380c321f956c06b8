#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace walkbake::check {

/// For each of the numbers from 0, a list of numbers.
class Lists {
public:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    Lists() = default;
    /// Each pair adds its second to the list of its first, which is below `count`.
    Lists(std::size_t count, std::span<const Pair> pairs) : starts_(count + 1), items_(pairs.size()) {
        for (const Pair& pair : pairs)
            ++starts_[pair.first];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
            items_[--starts_[pair->first]] = pair->second;
    }

    /// The same with each pair turned round.
    [[nodiscard]] static Lists reversed(std::size_t count, std::vector<Pair> pairs) {
        for (auto& [first, second] : pairs)
            std::swap(first, second);
        return {count, pairs};
    }

    [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t owner) const {
        return std::span(items_).subspan(starts_[owner], starts_[owner + 1] - starts_[owner]);
    }
    [[nodiscard]] bool has(std::uint32_t owner, std::uint32_t item) const {
        const std::span<const std::uint32_t> list = (*this)[owner];
        return std::find(list.begin(), list.end(), item) != list.end();
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

}  // namespace walkbake::check
