#include "breach_search.hpp"

#include <algorithm>
#include <map>

namespace walkbake::check {

BreachSearch::BreachSearch(const Bitmap& open, const Tiling& tiling, std::span<const Bit> starts,
                           Breach breach, Filter filter)
    : open_(open), tiling_(tiling), breach_(breach), filter_(std::move(filter)),
      labels_(static_cast<std::size_t>(tiling.cells.area())) {
    for (const Bit start : starts) {
        label_of({start.x, start.y}).breaches = 0;
        next_round_.push_back({start.x, start.y});
    }
}

inline std::optional<int> BreachSearch::breaches_of(Cell cell, Sides one, Cell next) const {
    const bool is_open = open_.test(next.x, next.y);
    if (is_open && (tiling_.sides_of(cell) & one) != 0) return 0;
    const bool is_one_way = is_open && (tiling_.sides_of(next) & side::opposite(one)) != 0;
    if (filter_ && !filter_(cell, one)) return std::nullopt;
    if (breach_ == Breach::anything || (breach_ == Breach::one_way && is_one_way)) return 1;
    return std::nullopt;
}

int BreachSearch::firmness_of(Cell cell) const {
    int blocked = 0;
    for (int y = cell.y - 1; y <= cell.y + 1; ++y)
        for (int x = cell.x - 1; x <= cell.x + 1; ++x)
            blocked += open_.test(x, y) ? 0 : 1;
    return open_.test(cell.x, cell.y) ? 0 : blocked;
}

void BreachSearch::search_round() {
    std::map<int, std::vector<Cell>> by_firmness;
    for (const Cell cell : std::exchange(next_round_, {}))
        by_firmness[label_of(cell).firmness].push_back(cell);
    for (auto& [firmness, cells] : by_firmness)
        spread_from(std::move(cells));
    ++rounds_;
}

void BreachSearch::spread_from(std::vector<Cell> queue) {
    for (std::size_t i = 0; i < queue.size(); ++i) {
        const Cell cell = queue[i];
        const Label here = label_of(cell);
        if (here.breaches != rounds_) continue;
        for (const Sides one : side::each) {
            const Cell next = tiling_.beyond(cell, one);
            if (!tiling_.contains(next)) continue;
            Label& label = label_of(next);
            const int length =
                here.length + (side::step(one).x != 0 ? tiling_.cell_size.w : tiling_.cell_size.h);
            // Most neighbours are settled, and no step could improve on them.
            if (label.breaches <= rounds_ && (rounds_ > 0 || label.length <= length)) continue;
            const std::optional<int> more = breaches_of(cell, one, next);
            if (!more) continue;
            const Label offer{rounds_ + *more, here.firmness, length, one};
            const bool is_shorter = offer.breaches == 0 && offer.length < label.length;
            if (offer.breaches >= label.breaches && !is_shorter) continue;
            label = offer;
            if (*more > 0) label.firmness += firmness_of(next);
            (*more == 0 ? queue : next_round_).push_back(next);
        }
    }
}

std::optional<Cell> BreachSearch::best_settled(const Patch& goal) {
    std::optional<Cell> best;
    const auto rank = [this](Cell cell) { return std::pair(label_of(cell).breaches, label_of(cell).length); };
    const Rect rect = intersection(goal.rect(), Rect::at({}, tiling_.cells));
    for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = rect.x; x < rect.right(); ++x) {
            const bool counts =
                goal.mask.solid.test(Point{x, y} - goal.at) && label_of({x, y}).breaches < rounds_;
            if (counts && (!best || rank({x, y}) < rank(*best))) best = {x, y};
        }
    }
    return best;
}

BreachSearch::Breached BreachSearch::way_to(Cell goal) {
    Breached way{{std::nullopt, label_of(goal).breaches, {goal.x, goal.y}, {}}, label_of(goal).length};
    Blockage& blockage = way.blockage;
    Sides heading = 0;
    Cell cell = goal;
    for (; label_of(cell).came_by != 0; cell = tiling_.beyond(cell, side::opposite(heading))) {
        const Bit here{cell.x, cell.y};
        if (label_of(cell).came_by != heading) blockage.route.push_back(here);
        heading = label_of(cell).came_by;
        const Cell before = tiling_.beyond(cell, side::opposite(heading));
        if (label_of(before).breaches == label_of(cell).breaches) continue;
        if (open_.test(here.index())) {
            blockage.at = {before.x, before.y};
            blockage.sides.push_back({blockage.at, heading});
        } else {
            blockage.at = here;
            blockage.cells.push_back(here);
        }
    }
    blockage.route.push_back({cell.x, cell.y});
    blockage.position = blockage.at;
    std::reverse(blockage.route.begin(), blockage.route.end());
    std::reverse(blockage.cells.begin(), blockage.cells.end());
    std::reverse(blockage.sides.begin(), blockage.sides.end());
    return way;
}

std::optional<BreachSearch::Breached> BreachSearch::to(const Patch& goal) {
    std::optional<Cell> best = best_settled(goal);
    while (!best && !next_round_.empty()) {
        search_round();
        best = best_settled(goal);
    }
    return best ? std::optional(way_to(*best)) : std::nullopt;
}

}  // namespace walkbake::check
