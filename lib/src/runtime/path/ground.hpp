#pragma once

#include "distances.hpp"
#include "octile.hpp"

#include <walkbake/path/search.hpp>

namespace walkbake::path {

/// For the nine bits of a 3 by 3 block in reading order, a bit for each of `compass` that leaves its centre.
inline constexpr auto steps_out_of_block = [] {
    std::array<std::uint8_t, 512> table{};
    for (unsigned block = 0; block < table.size(); ++block) {
        const auto open = [block](int x, int y) { return (block >> (3 * y + x + 4) & 1) != 0; };
        for (unsigned i = 0; i < compass.size(); ++i)
            if (open(compass[i].x, compass[i].y) && open(compass[i].x, 0) && open(0, compass[i].y))
                table[block] |= static_cast<std::uint8_t>(1U << i);
    }
    return table;
}();

/// The graph that a cell-by-cell search runs on: which steps exist, and what they cost.
class Ground {
public:
    Ground(const Bitmap& open, Moves moves) : open_(open), allowed_(moves == Moves::four ? 0x0F : 0xFF) {}
    Ground(const Grid& grid, Moves moves) : Ground(grid.walkable, moves) {
        if (grid.costs.empty()) return;
        costs_ = &grid.costs;
        cheapest_ = *std::min_element(grid.costs.values.begin(), grid.costs.values.end());
    }

    [[nodiscard]] Size size() const { return open_.size(); }
    /// No cell costs less.
    [[nodiscard]] double cheapest() const { return cheapest_; }

    /// A bit for each of `compass` that can be taken from `cell`.
    [[nodiscard]] unsigned steps_from(Cell cell) const {
        unsigned block = 0;
        if ((cell.x + 1) % word_bits > 1 && cell.y > 0 && cell.y + 1 < open_.height()) {
            const Word* word = &open_.row(cell.y - 1)[cell.x / word_bits];
            for (int row = 0; row < 3; ++row)
                block |= static_cast<unsigned>(word[row * open_.stride()] >> ((cell.x - 1) & 63) & 7)
                         << (3 * row);
        } else {
            for (int bit = 0; bit < 9; ++bit)
                block |= unsigned{open_.test(cell.x + bit % 3 - 1, cell.y + bit / 3 - 1)} << bit;
        }
        return steps_out_of_block[block] & allowed_;
    }

    [[nodiscard]] double step_cost(Cell from, int step) const {
        const double length = step < 4 ? 1 : root_two;
        return costs_ == nullptr ? length : length * (cost_of(from) + cost_of(after(from, step))) / 2;
    }

    /// No path between the two costs less.
    [[nodiscard]] double lower_bound(Cell a, Cell b) const {
        return cheapest_ * octile(a, b, 1.0, allowed_ == 0xFF ? root_two : 2.0);
    }

    /// Differences in cost below this are rounding.
    [[nodiscard]] double noise() const { return 1e-9 * cheapest_; }

    /// The step from `cell`, which a search has reached, back toward where that began.
    /// Of equally good ones it takes one whose bit is set in `preferred`. Nothing at the beginning.
    [[nodiscard]] std::optional<int> step_back(const Distances& distances, Cell cell,
                                               unsigned preferred) const {
        if (distances.at(cell) == 0) return std::nullopt;
        std::optional<int> best;
        double least = infinity;
        for (unsigned open = steps_from(cell); open != 0; open &= open - 1) {
            const int step = std::countr_zero(open);
            const double total = distances.at(after(cell, step)) + step_cost(cell, step);
            const double rank = (preferred >> step & 1) != 0 ? total - noise() : total;
            if (rank < least) {
                least = rank;
                best = step;
            }
        }
        return best;
    }

private:
    [[nodiscard]] double cost_of(Cell cell) const {
        return costs_->values[costs_->terrain[static_cast<std::size_t>(cell.y) * open_.width() + cell.x]];
    }

    const Bitmap& open_;
    unsigned allowed_;
    const Costs* costs_ = nullptr;
    double cheapest_ = 1;
};

}  // namespace walkbake::path
