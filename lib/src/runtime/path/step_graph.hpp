#pragma once

#include "distances.hpp"
#include "tile_steps.hpp"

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

/// In reading order.
template <class Visit>
void for_each_walkable(const Grid& grid, Visit visit) {
    for (int y = 0; y < grid.rows(); ++y) {
        for_each_run(grid.walkable.row(y), [&](int begin, int end) {
            for (int x = begin; x < end; ++x)
                visit(Cell{x, y});
        });
    }
}

/// The graph that a cell-by-cell search runs on: which steps exist, and what they cost.
class StepGraph {
public:
    StepGraph(const Bitmap& open, Moves moves) : open_(open), diagonals_(moves == Moves::eight) {}
    StepGraph(const Grid& grid, Moves moves, Travel travel = Travel::forward)
        : StepGraph(grid.walkable, moves) {
        travel_ = travel;
        if (grid.tiling) tiles_ = &grid;
        wraps_ = grid.tiling && (grid.tiling->wraps_x || grid.tiling->wraps_y);
        if (grid.costs.empty()) return;
        costs_ = &grid.costs;
        cheapest_ = *std::min_element(grid.costs.values.begin(), grid.costs.values.end());
    }

    [[nodiscard]] Size size() const { return open_.size(); }
    [[nodiscard]] bool wraps() const { return wraps_; }
    /// No cell costs less.
    [[nodiscard]] double cheapest() const { return cheapest_; }

    /// A bit for each of `compass` that can be taken from `cell`, which may be blocked.
    [[nodiscard]] unsigned steps_from(Cell cell) const {
        return tiles_ != nullptr ? tile_steps_from(cell) : plain_steps_from(cell);
    }

    /// The directions from which `cell` can be entered. Under tile movement that may be from a blocked cell,
    /// in which a search began.
    [[nodiscard]] unsigned ways_into(Cell cell) const {
        if (tiles_ == nullptr) return plain_steps_from(cell);
        const Travel against = travel_ == Travel::forward ? Travel::backward : Travel::forward;
        return tile_passages(*tiles_, cell, against, diagonals_);
    }

    /// Where a step from `cell` ends.
    [[nodiscard]] Cell beyond(Cell cell, int step) const {
        return wraps_ ? wrapped(*tiles_->tiling, after(cell, step)) : after(cell, step);
    }

    [[nodiscard]] double step_cost(Cell from, int step) const {
        const double length = step_length(step);
        return costs_ == nullptr ? length : length * (cost_of(from) + cost_of(beyond(from, step))) / 2;
    }

    /// No path between the two costs less.
    [[nodiscard]] double lower_bound(Cell a, Cell b) const {
        const double diagonal = diagonals_ ? root_two : 2.0;
        if (wraps_) return cheapest_ * octile({}, cells_apart(*tiles_->tiling, a, b), 1.0, diagonal);
        return cheapest_ * octile(a, b, 1.0, diagonal);
    }

    /// Differences in cost below this are rounding.
    [[nodiscard]] double noise() const { return 1e-9 * cheapest_; }
    /// The same between sums of about `cost` that were added up in different orders.
    [[nodiscard]] double noise_in(double cost) const { return 2 * noise() + 1e-13 * cost; }

    /// The direction from `cell`, which a search has reached and did not begin in, to the cell that it came
    /// from. Of equally good ones it takes one whose bit is set in `preferred`.
    template <class Reached>
    [[nodiscard]] int step_back(const Reached& distances, Cell cell, unsigned preferred) const {
        int best = 0;
        double least = infinity;
        for (unsigned open = ways_into(cell); open != 0; open &= open - 1) {
            const int step = std::countr_zero(open);
            const double total = distances.at(beyond(cell, step)) + step_cost(cell, step);
            const double rank = (preferred >> step & 1) != 0 ? total - noise() : total;
            if (rank < least) {
                least = rank;
                best = step;
            }
        }
        return best;
    }

private:
    [[nodiscard]] unsigned plain_steps_from(Cell cell) const {
        unsigned block = 0;
        const bool within_word = (cell.x + 1) % word_bits > 1;
        if (within_word && cell.y > 0 && cell.y + 1 < open_.height()) {
            const Word* word = &open_.row(cell.y - 1)[cell.x / word_bits];
            const int shift = (cell.x - 1) & (word_bits - 1);
            for (int row = 0; row < 3; ++row) {
                const auto three = static_cast<unsigned>(word[row * open_.stride()] >> shift & 7);
                block |= three << (3 * row);
            }
        } else {
            for (int bit = 0; bit < 9; ++bit)
                block |= unsigned{open_.test(cell.x + bit % 3 - 1, cell.y + bit / 3 - 1)} << bit;
        }
        return steps_out_of_block[block] & (diagonals_ ? all_steps : straight_steps);
    }

    [[nodiscard]] unsigned tile_steps_from(Cell cell) const {
        unsigned steps = tile_passages(*tiles_, cell, travel_, diagonals_);
        for (unsigned rest = steps; rest != 0; rest &= rest - 1) {
            const int step = std::countr_zero(rest);
            if (!tiles_->allows(beyond(cell, step))) steps &= ~(1U << step);
        }
        return steps;
    }

    [[nodiscard]] double cost_of(Cell cell) const {
        return costs_->values[costs_->terrain[static_cast<std::size_t>(cell.y) * open_.width() + cell.x]];
    }

    const Bitmap& open_;
    bool diagonals_;
    bool wraps_ = false;
    Travel travel_ = Travel::forward;
    const Grid* tiles_ = nullptr;  ///< Set under tile movement.
    const Costs* costs_ = nullptr;
    double cheapest_ = 1;
};

}  // namespace walkbake::path
