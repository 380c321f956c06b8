// Hart, Nilsson and Raphael, "A Formal Basis for the Heuristic Determination of Minimum Cost Paths" (1968).
#pragma once

#include "cell_path.hpp"
#include "scratch.hpp"
#include "step_graph.hpp"

#include <walkbake/path/flood.hpp>

namespace walkbake::path {

/// Searches from `starts` for the cheapest cell that `is_goal` and costs less than `limit`, and leaves what
/// it learnt in `distances`. `estimate` must never pass a cell's cost to a goal.
template <class Estimate, class IsGoal>
std::optional<Cell> astar(const StepGraph& graph, std::span<const StartCell> starts, Estimate estimate,
                          IsGoal is_goal, double limit, Distances& distances, BucketQueue& queue) {
    const double keys_per_cost = 32 / graph.cheapest();
    const auto key_of = [=](double cost) {
        return static_cast<BucketQueue::Key>(static_cast<std::int64_t>(cost * keys_per_cost));
    };
    const double noise = graph.noise();

    distances.reset(graph.size());
    queue.reset(0);
    for (const auto& [cell, cost] : starts) {
        double& known = distances.entry(cell);
        known = std::min(known, cost);
        queue.push(key_of(cost + estimate(cell)), pack(cell));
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
        const bool same_page = !graph.wraps() && Distances::neighbours_share_page(cell);
        for (unsigned open = graph.steps_from(cell); open != 0; open &= open - 1) {
            const int step = std::countr_zero(open);
            const Cell next = graph.beyond(cell, step);
            double& known = same_page ? (&entry)[compass[step].y * Distances::page_side + compass[step].x]
                                      : distances.entry(next);
            const double there = here + graph.step_cost(cell, step);
            if (there + noise >= std::abs(known)) continue;
            known = there;
            queue.push(key_of(there + estimate(next)), pack(next));
        }
    }
    return goal;
}

/// The way that a search found to `end`, from the first cell back along it that `is_start`. It keeps its
/// heading where it can. Its cost is left at 0.
template <class Reached, class IsStart>
[[nodiscard]] CellPath trace_back(Cell end, const StepGraph& graph, const Reached& distances,
                                  IsStart is_start) {
    CellPath way{{end}};
    unsigned heading = 0;
    for (Cell cell = end; !is_start(cell);) {
        const int step = graph.step_back(distances, cell, heading);
        cell = add_step(way, graph, step);
        heading = 1U << step;
    }
    reverse(way);
    return way;
}

/// The cheapest path between two open cells, with its cost left at 0. It has no turns if none costs less than
/// `limit`.
template <class Estimate>
[[nodiscard]] CellPath astar_path(const StepGraph& graph, Cell from, Cell to, Estimate estimate,
                                  SearchScratch::Data& scratch, double limit = infinity) {
    const StartCell start{from};
    const auto is_goal = [to](Cell cell) { return cell == to; };
    if (!astar(graph, {&start, 1}, estimate, is_goal, limit, scratch.distances, scratch.queue)) return {};
    return trace_back(to, graph, scratch.distances, [from](Cell cell) { return cell == from; });
}

/// The same, guided by the cost over open ground.
[[nodiscard]] inline CellPath astar_path(const StepGraph& graph, Cell from, Cell to,
                                         SearchScratch::Data& scratch, double limit = infinity) {
    const auto estimate = [&](Cell cell) { return graph.lower_bound(cell, to); };
    return astar_path(graph, from, to, estimate, scratch, limit);
}

}  // namespace walkbake::path
