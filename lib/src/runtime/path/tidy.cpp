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

bool head_apart(Point one, Point other) {
    return std::int64_t{one.x} * other.x + std::int64_t{one.y} * other.y < 0;
}

/// Whether a turn in the last `length` pixels or so is of more than 90 degrees.
bool ends_sharply(std::span<const Point> waypoints, double length) {
    for (std::size_t i = waypoints.size() - 1; i > 1 && length > 0; --i) {
        if (head_apart(waypoints[i] - waypoints[i - 1], waypoints[i - 1] - waypoints[i - 2])) return true;
        length -= distance_between(waypoints[i - 1], waypoints[i]);
    }
    return false;
}

/// Whether two of the legs that have a part in the last `length` pixels head more than 90 degrees apart.
bool turns_back(std::span<const Point> waypoints, double length) {
    for (std::size_t first = waypoints.size() - 1; first > 0 && length > 0; --first) {
        const Point leg = waypoints[first] - waypoints[first - 1];
        for (std::size_t i = first + 1; i < waypoints.size(); ++i)
            if (head_apart(leg, waypoints[i] - waypoints[i - 1])) return true;
        length -= distance_between(waypoints[first - 1], waypoints[first]);
    }
    return false;
}

/// Whether each of `points` lies within `reach` of one of `others`, along both axes.
bool keep_close(std::span<const Point> points, std::span<const Point> others, int reach) {
    return std::all_of(points.begin(), points.end(), [&](Point point) {
        return std::any_of(others.begin(), others.end(),
                           [&](Point other) { return line_steps(point, other) <= reach; });
    });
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
    const double diagonal = root_two * grid.cell_size;
    if (!search.pinned) {
        merge_last_legs(waypoints);
        if (!turns_back(waypoints, walk + grid.cell_size)) return;
    }
    // The shortest way from two cells before the last one cannot pass the end and turn back.
    double length = walk + 2 * diagonal;
    shorten_tail(waypoints, length);
    if (!search.pinned) {
        // That way may leave by a gap that the grid closes, which is better taken from further back.
        for (; length < walk + 7 * diagonal && grid.costs.empty() && ends_sharply(waypoints, length);
             length += 2 * diagonal)
            shorten_tail(waypoints, length + 2 * diagonal);
        // Over costs it may have been dearer, but hardly so within the last cell.
        if (ends_sharply(waypoints, length)) shorten_tail(waypoints, walk + diagonal / 2);
    }
    merge_last_legs(waypoints);
}

/// `changed` must be no longer than `old`.
bool EndTidier::is_no_dearer(std::span<const Point> changed, std::span<const Point> old) const {
    constexpr double noise = 1e-7;
    return grid.costs.empty() || weighted_length(changed, grid) <= weighted_length(old, grid) + noise;
}

void EndTidier::shorten_tail(std::vector<Point>& waypoints, double length) const {
    const std::vector<Point> tail = cut_tail(waypoints, length);
    const std::vector<Point> direct =
        short_way(space, tail.front(), tail.back(), search.moves, length_along(tail), scratch);
    for (const Point turn : !direct.empty() && is_no_dearer(direct, tail) ? direct : tail)
        extend(waypoints, turn);
}

/// Two legs from one of the last few turns can often stand for the small ones at the end.
void EndTidier::merge_last_legs(std::vector<Point>& waypoints) const {
    constexpr std::size_t most_replaced = 5;
    struct Elbow {
        std::array<Point, 3> points;
        std::size_t replaced = 0;
        std::size_t left = 0;  ///< How many waypoints there then are.
    };
    std::array<Elbow, 2 * (most_replaced - 2)> choices;
    std::size_t choice_count = 0;
    const int reach = 3 * grid.cell_size / 2;
    const Point end = waypoints.back();
    for (std::size_t count = 3; count <= std::min(most_replaced, waypoints.size()); ++count) {
        const auto old = std::span(waypoints).last(count);
        const std::size_t before = waypoints.size() - count;
        for (const Point turn : elbows(old.front(), end, search.moves)) {
            const bool is_straight = turn == old.front() || turn == end;
            const Point first = (is_straight ? end : turn) - old.front();
            const Point last = before > 0 ? old.front() - waypoints[before - 1] : Point{};
            const bool goes_on =
                before > 0 && std::int64_t{first.x} * last.y == std::int64_t{first.y} * last.x;
            const Elbow elbow{{old.front(), turn, end}, count, before + 3 - is_straight - goes_on};
            if (elbow.left < waypoints.size() && (search.pinned || !head_apart(last, first)))
                choices[choice_count++] = elbow;
        }
    }
    const auto suits = [&](const Elbow& elbow) {
        const auto old = std::span(waypoints).last(elbow.replaced);
        const bool keeps_to_cells = keep_close({&elbow.points[1], 1}, old, reach) &&
                                    keep_close(old.subspan(1, old.size() - 2), elbow.points, reach);
        return (keeps_to_cells || search.pinned) && can_walk(roomy, elbow.points) &&
               is_no_dearer(elbow.points, old);
    };
    for (std::size_t left = 1 + waypoints.size() - std::min(most_replaced, waypoints.size());
         left < waypoints.size(); ++left) {
        for (const Elbow& elbow : std::span(choices).first(choice_count)) {
            if (elbow.left != left || !suits(elbow)) continue;
            waypoints.resize(waypoints.size() - elbow.replaced + 1);
            extend(waypoints, elbow.points[1]);
            return extend(waypoints, end);
        }
    }
}

}  // namespace walkbake::path
