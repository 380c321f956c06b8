#pragma once

#include "octile.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace walkbake::path {

/// A distance for each cell, in square pages that take memory only once they are touched.
/// A search marks a cell as expanded by the sign of its distance.
class Distances {
public:
    static constexpr int page_side = 32;

    /// Makes every distance infinite, in time linear in the pages that were touched.
    void reset(Size size) {
        for (const std::uint32_t slot : touched_)
            directory_[slot] = nullptr;
        touched_.clear();
        pages_across_ = ceil_div(size.w, page_side);
        const auto slots = static_cast<std::size_t>(pages_across_) * ceil_div(size.h, page_side);
        if (directory_.size() < slots) directory_.resize(slots);
    }

    /// Within a page, the cell below is `page_side` entries on.
    [[nodiscard]] double& entry(Cell cell) {
        const std::uint32_t slot = slot_of(cell);
        return (directory_[slot] != nullptr ? directory_[slot] : add_page(slot))[offset_of(cell)];
    }

    [[nodiscard]] double at(Cell cell) const {
        const double* page = directory_[slot_of(cell)];
        return page != nullptr ? std::abs(page[offset_of(cell)]) : infinity;
    }

    [[nodiscard]] static bool neighbours_share_page(Cell cell) {
        return static_cast<unsigned>(cell.x + 1) % page_side > 1 &&
               static_cast<unsigned>(cell.y + 1) % page_side > 1;
    }

private:
    using Page = std::array<double, page_side * page_side>;

    [[nodiscard]] std::uint32_t slot_of(Cell cell) const {
        return static_cast<unsigned>(cell.y) / page_side * pages_across_ +
               static_cast<unsigned>(cell.x) / page_side;
    }
    [[nodiscard]] static unsigned offset_of(Cell cell) {
        return static_cast<unsigned>(cell.y) % page_side * page_side +
               static_cast<unsigned>(cell.x) % page_side;
    }

    double* add_page(std::uint32_t slot) {
        if (touched_.size() == pages_.size()) pages_.push_back(std::make_unique<Page>());
        Page& page = *pages_[touched_.size()];
        page.fill(infinity);
        touched_.push_back(slot);
        return directory_[slot] = page.data();
    }

    int pages_across_ = 0;
    std::vector<double*> directory_;
    std::vector<std::uint32_t> touched_;
    std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace walkbake::path
