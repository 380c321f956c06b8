#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace walkbake {

/// Union-find over the numbers from 0. A set's root is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count = 0) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), std::uint32_t{0});
    }

    /// A new set of one.
    std::uint32_t add() { return parents_.emplace_back(static_cast<std::uint32_t>(parents_.size())); }

    [[nodiscard]] std::uint32_t root_of(std::uint32_t member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    void join(std::uint32_t a, std::uint32_t b) {
        a = root_of(a);
        b = root_of(b);
        parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace walkbake
