#pragma once

#include "goals.hpp"

#include <walkbake/core/checksum.hpp>

#include <array>

namespace walkbake::query {

/// Numbers the states of the locks, and keeps the least cost of each place in each.
class CostTable {
public:
    using Words = std::vector<std::uint32_t>;
    using StateId = std::uint32_t;

    [[nodiscard]] const Words& operator[](StateId state) const { return *layers_[state].words; }
    [[nodiscard]] std::size_t size() const { return layers_.size(); }
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

    [[nodiscard]] StateId number_of(const Words& words) {
        const auto [known, is_new] = numbers_.try_emplace(words, layers_.size());
        if (is_new) {
            layers_.push_back({&known->first, {}});
            bytes_ += 128 + 4 * std::ssize(words);
        }
        return known->second;
    }

    [[nodiscard]] double& cost(StateId state, Atlas::PlaceId place) {
        std::vector<Page*>& pages = layers_[state].pages;
        const std::size_t page = place / page_size;
        if (page >= pages.size()) {
            bytes_ += static_cast<std::int64_t>(2 * sizeof(void*) * (page + 1 - pages.size()));
            pages.resize(page + 1);
        }
        if (pages[page] == nullptr) {
            pages[page] = &pages_.emplace_back();
            pages[page]->fill(endless);
            bytes_ += sizeof(Page);
        }
        return (*pages[page])[place % page_size];
    }

private:
    static constexpr std::size_t page_size = 32;
    using Page = std::array<double, page_size>;
    struct Layer {
        const Words* words;
        std::vector<Page*> pages;
    };
    struct Hash {
        std::size_t operator()(const Words& words) const {
            return static_cast<std::size_t>(checksum(std::as_bytes(std::span(words))));
        }
    };

    std::unordered_map<Words, StateId, Hash> numbers_;
    std::vector<Layer> layers_;
    std::deque<Page> pages_;
    std::int64_t bytes_ = 0;
};

}  // namespace walkbake::query
