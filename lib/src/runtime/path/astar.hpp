// Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths" (1968).
#pragma once

#include "bucket_queue.hpp"
#include "ground.hpp"

namespace walkbake::path {

/// Searches from `starts` for the cheapest cell that `is_goal` and costs less than `limit`, and leaves what
/// it learnt in `distances`. `estimate` must never pass a cell's cost to a goal.
template <class Estimate, class IsGoal>
std::optional<Cell> astar(const Ground& ground, std::span<const Cell> starts, Estimate estimate,
                          IsGoal is_goal, double limit, Distances& distances, BucketQueue& queue) {
    const double keys_per_cost = 32 / ground.cheapest();
    const auto key_of = [=](double cost) {
        return static_cast<BucketQueue::Key>(static_cast<std::int64_t>(cost * keys_per_cost));
    };
    const double noise = ground.noise();

    distances.reset(ground.size());
    queue.reset(0);
    for (const Cell start : starts) {
        distances.entry(start) = 0;
        queue.push(key_of(estimate(start)), pack(start));
    }

    std::optional<Cell> goal;
    BucketQueue::Key last = limit < infinity ? key_of(limit) : BucketQueue::no_limit;
    for (BucketQueue::Item item = 0; queue.pop(last, item);) {
        const Cell cell = unpack(item);
        double& entry = distances.entry(cell);
        const double here = entry;
        if (std::signbit(here) || (limit < infinity && here + estimate(cell) + noise >= limit)) continue;
        entry = -here;
        if (is_goal(cell)) {
            goal = cell;
            limit = here;
            last = key_of(limit);
            continue;
        }
        const bool same_page = Distances::neighbours_share_page(cell);
        for (unsigned open = ground.steps_from(cell); open != 0; open &= open - 1) {
            const int step = std::countr_zero(open);
            const Cell next = after(cell, step);
            double& known = same_page ? (&entry)[compass[step].y * Distances::page_side + compass[step].x]
                                      : distances.entry(next);
            const double there = here + ground.step_cost(cell, step);
            if (there + noise >= std::abs(known)) continue;
            known = there;
            queue.push(key_of(there + estimate(next)), pack(next));
        }
    }
    return goal;
}

/// The turns of the path that a search found to `end`, from where it began. It keeps its heading where it
/// can.
[[nodiscard]] inline std::vector<Cell> turns_to(Cell end, const Ground& ground, const Distances& distances) {
    std::vector<Cell> turns{end};
    for (auto step = ground.step_back(distances, end, 0); step;
         step = ground.step_back(distances, turns.back(), 1U << *step))
        extend(turns, after(turns.back(), *step));
    std::reverse(turns.begin(), turns.end());
    return turns;
}

/// The turns of the cheapest path between two open cells; empty if none costs less than `limit`.
[[nodiscard]] std::vector<Cell> astar_path(const Ground& ground, Cell from, Cell to, SearchScratch& scratch,
                                           double limit = infinity);

}  // namespace walkbake::path
