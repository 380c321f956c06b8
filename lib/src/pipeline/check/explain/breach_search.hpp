#pragma once

#include "blockage.hpp"

#include <walkbake/core/mask.hpp>

#include <climits>
#include <functional>
#include <span>
#include <vector>

namespace walkbake::check {

/// What a way under tile movement may be taken to pass through.
enum class Breach : std::uint8_t {
    nothing,
    one_way,   ///< Sides that are open in the other direction.
    anything,  ///< Shut sides and blocked cells.
};

/// The 4-way routes from some cells that breach the fewest cells and sides. Of those that breach none, the
/// shortest. Of the others, one through cells that stand free, since a barrel is likelier to be the mistake
/// than a wall. One search serves every goal, and is linear in the cells that it comes to.
class BreachSearch {
public:
    struct Breached {
        Blockage blockage;  ///< With a `thickness` of 0 if nothing is in the way.
        int length = 0;     ///< Pixels.
    };

    /// Whether a step from a cell by a side may be taken at all.
    using Filter = std::function<bool(Cell, Sides)>;

    /// `open` and `tiling` must outlive it. A start may be a blocked cell.
    BreachSearch(const Bitmap& open, const Tiling& tiling, std::span<const Bit> starts, Breach breach,
                 Filter filter = {});

    /// To the best of the cells of `goal`.
    [[nodiscard]] std::optional<Breached> to(const Patch& goal);

private:
    static constexpr int unreached = INT_MAX;

    struct Label {
        int breaches = unreached;
        int firmness = 0;  ///< The blocked neighbours of the cells breached.
        int length = 0;
        Sides came_by = 0;  ///< The side by which the cell before was left. None at a start.
    };

    [[nodiscard]] Label& label_of(Cell cell) {
        return labels_[static_cast<std::size_t>(cell.y) * tiling_.cells.w + cell.x];
    }
    /// What the step costs, if it may be taken at all. `next` lies inside.
    [[nodiscard]] std::optional<int> breaches_of(Cell cell, Sides one, Cell next) const;
    /// Settles the cells with one more breach than those before.
    void search_round();
    void spread_from(std::vector<Cell> queue);
    [[nodiscard]] int firmness_of(Cell cell) const;
    [[nodiscard]] std::optional<Cell> best_settled(const Patch& goal);
    [[nodiscard]] Breached way_to(Cell goal);

    const Bitmap& open_;
    const Tiling& tiling_;
    Breach breach_;
    Filter filter_;
    std::vector<Label> labels_;
    std::vector<Cell> next_round_;
    int rounds_ = 0;
};

}  // namespace walkbake::check
