#include "tidy.hpp"

#include "astar.hpp"
#include "ends.hpp"
#include "smooth.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::path {
namespace {

/// A breadth-first search back from the goal whose edges are whole legs, along the steps of cheapest paths.
class LegSearch {
public:
    /// `scratch` must hold the costs from the start of all cells on such paths.
    LegSearch(const StepGraph& graph, SearchScratch::Data& scratch)
        : graph_(graph), distances_(scratch.distances), nodes_(scratch.jump_nodes) {}

    /// It has no turns if rounding hid every such path.
    CellPath run(Cell start, Cell goal) {
        nodes_.clear();
        legs_.assign(1, {});
        (void)nodes_.number_of(pack(goal));
        // Nodes are numbered as they are found, so their order is that of the search.
        for (std::uint32_t number = 0; number < legs_.size(); ++number) {
            const Cell cell = unpack(nodes_[number].cell);
            if (cell == start) return way_from(number);
            for (unsigned ways = graph_.ways_into(cell); ways != 0; ways &= ways - 1)
                follow(number, std::countr_zero(ways));
        }
        return {};
    }

private:
    /// How a node gets to the goal.
    struct Leg {
        std::uint32_t end = 0;  ///< The node where its first leg ends.
        int step = 0;           ///< Along that leg.
        unsigned followed = 0;  ///< The directions in which the search has left the node.
    };

    [[nodiscard]] bool is_on_cheapest(Cell cell, int back) const {
        if ((graph_.ways_into(cell) >> back & 1) == 0) return false;
        const double here = distances_.at(cell);
        const double through = distances_.at(graph_.beyond(cell, back)) + graph_.step_cost(cell, back);
        return through <= here + graph_.noise_in(here);
    }

    void follow(std::uint32_t origin, int back) {
        Cell cell = unpack(nodes_[origin].cell);
        for (std::uint32_t at = origin; (legs_[at].followed >> back & 1) == 0;) {
            legs_[at].followed |= 1U << back;
            if (!is_on_cheapest(cell, back)) return;
            cell = graph_.beyond(cell, back);
            at = nodes_.number_of(pack(cell));
            if (at == legs_.size()) legs_.push_back({origin, opposite(back)});
        }
    }

    CellPath way_from(std::uint32_t number) {
        Cell cell = unpack(nodes_[number].cell);
        CellPath way{{cell}};
        for (; number != 0; number = legs_[number].end) {
            const Leg& leg = legs_[number];
            for (const Cell end = unpack(nodes_[leg.end].cell); cell != end;)
                cell = add_step(way, graph_, leg.step);
        }
        return way;
    }

    const StepGraph& graph_;
    const Distances& distances_;
    JumpNodes<Units>& nodes_;
    std::vector<Leg> legs_;  ///< For each node.
};

/// Removes the last `length` pixels or so of `waypoints`, and returns them from the pixel where it cut.
std::vector<Point> cut_tail(std::vector<Point>& waypoints, double length) {
    std::vector<Point> tail{waypoints.back()};
    while (waypoints.size() > 1 && length > 0) {
        waypoints.pop_back();
        const Point from = tail.back();
        const Point to = waypoints.back();
        const double leg = distance_between(from, to);
        const auto steps = static_cast<int>(std::ceil(line_steps(from, to) * std::min(1.0, length / leg)));
        tail.push_back(line_point(from, to, steps));
        length -= leg;
    }
    extend(waypoints, tail.back());
    std::reverse(tail.begin(), tail.end());
    return tail;
}

}  // namespace

CellPath fewest_turns(const CellPath& cheapest, const Grid& grid, Moves moves, SearchScratch& scratch) {
    if (cheapest.turns.size() <= 2) return cheapest;
    const StartCell start{cheapest.turns.front()};
    const Cell goal = cheapest.turns.back();
    const StepGraph graph(grid, moves);
    const auto estimate = [&](Cell cell) { return graph.lower_bound(cell, goal); };
    const auto no_goal = [](Cell) { return false; };
    const double limit = cheapest.cost + graph.cheapest();
    auto& memory = scratch.data();
    astar(graph, {&start, 1}, estimate, no_goal, limit, memory.distances, memory.queue);

    CellPath way = LegSearch(graph, memory).run(start.cell, goal);
    if (way.turns.empty()) return cheapest;
    way.cost = cost_along(grid, way);
    return way;
}

void EndTidier::tidy(std::vector<Point>& waypoints, double walk) const {
    if (waypoints.size() < 3 || walk == 0) return;
    const Point end = waypoints.back();
    const auto is_no_dearer = [&](std::span<const Point> changed, std::span<const Point> old) {
        constexpr double noise = 1e-7;
        return weighted_length(changed, grid) <= weighted_length(old, grid) + noise;
    };

    // The shortest way from two cells before the last one cannot pass the end and turn back.
    const std::vector<Point> tail = cut_tail(waypoints, walk + 2 * root_two * grid.cell_size);
    const std::vector<Point> direct = short_way(space, tail.front(), end, moves, length_along(tail), scratch);
    for (const Point turn : !direct.empty() && is_no_dearer(direct, tail) ? direct : tail)
        extend(waypoints, turn);

    // Two legs from one of the last few turns can often stand for the small ones at the end.
    constexpr std::size_t most_replaced = 5;
    const std::vector<Point> old = waypoints;
    for (std::size_t count = 3; count <= std::min(most_replaced, old.size()); ++count) {
        const auto replaced = std::span(old).last(count);
        for (const Point turn : elbows(replaced.front(), end, moves)) {
            const std::array legs{replaced.front(), turn, end};
            std::vector<Point> shorter(old.begin(), old.end() - static_cast<std::ptrdiff_t>(count) + 1);
            extend(shorter, turn);
            extend(shorter, end);
            if (shorter.size() < waypoints.size() && can_walk(roomy, legs) && is_no_dearer(legs, replaced))
                waypoints = std::move(shorter);
        }
    }
}

}  // namespace walkbake::path
