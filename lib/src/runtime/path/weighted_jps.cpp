// Jump point search over costs, after Carlson, Moghadam, Harabor, Stuckey and Ebrahimi, "Optimal Pathfinding
// on Weighted Grid Maps" (2023). It jumps where all neighbours cost the same, and steps from cell to cell
// elsewhere.
#include "weighted_jps.hpp"

#include "landmarks.hpp"
#include "pruning.hpp"
#include "scratch.hpp"
#include "step_graph.hpp"

namespace walkbake::path {
namespace {

/// Sets the bits of `uneven` within `cells`, which must lie inside.
void mark_uneven(Bitmap& uneven, const Grid& grid, Rect cells) {
    fill(uneven, cells, false);
    const Rect read = intersection(cells.grown(1), uneven.rect());
    const auto row = [&](int y) { return &grid.costs.terrain[static_cast<std::size_t>(y) * grid.columns()]; };
    // Two cells that share a side and differ make each cell uneven that has both among its neighbours.
    const auto compare = [&](int y, Point apart, Rect around) {
        const int end = read.right() - apart.x;
        const std::uint8_t* const one = row(y);
        const std::uint8_t* const other = row(y + apart.y) + apart.x;
        for (int begin = read.x; begin < end; begin += word_bits) {
            const int last = std::min(end, begin + word_bits);
            if (std::equal(one + begin, one + last, other + begin)) continue;
            for (int x = begin; x < last; ++x)
                if (one[x] != other[x]) fill(uneven, around.moved({x, y}));
        }
    };
    for (int y = read.y; y < read.bottom(); ++y) {
        compare(y, {1, 0}, {0, -1, 2, 3});
        if (y + 1 < read.bottom()) compare(y, {0, 1}, {0, 0, 1, 2});
    }
}

Bitmap uneven_cells(const Grid& grid) {
    Bitmap uneven(grid.walkable.size());
    mark_uneven(uneven, grid, uneven.rect());
    return uneven;
}

template <Moves Allowed>
class WeightedSearch {
public:
    WeightedSearch(const Grid& grid, const WeightedPlanes& planes, Cell goal, const LandmarkBound* bound,
                   SearchScratch::Data& scratch)
        : graph_(grid, Allowed), planes_(planes.runs), uneven_(planes.uneven), goal_(goal), bound_(bound),
          terrain_(grid.costs.terrain.data()), values_(grid.costs.values.data()), columns_(grid.columns()),
          keys_per_cost_(32 / graph_.cheapest()), nodes_(scratch.weighted_nodes), queue_(scratch.queue) {}

    std::vector<Cell> run(Cell start) {
        nodes_.clear();
        queue_.reset(key_of(estimate(start)));
        reach(start, 0, no_heading);
        for (BucketQueue::Key last = BucketQueue::no_limit; queue_.pop(last, parent_);) {
            auto& node = nodes_[parent_];
            if (node.expanded) continue;
            node.expanded = true;
            expand(unpack(node.cell), node.distance, node.heading);
            if (best_ < infinity) last = key_of(best_);
        }
        return best_ < infinity ? nodes_.turns_to(goal_, goal_parent_, Allowed) : std::vector<Cell>{};
    }

private:
    [[nodiscard]] BucketQueue::Key key_of(double total) const {
        return static_cast<BucketQueue::Key>(static_cast<std::int64_t>(total * keys_per_cost_));
    }

    [[nodiscard]] double estimate(Cell cell) const {
        const double in_the_open =
            graph_.cheapest() * octile(cell, goal_, 1.0, Allowed == Moves::eight ? root_two : 2.0);
        return bound_ == nullptr ? in_the_open : std::max(in_the_open, (*bound_)(cell));
    }

    [[nodiscard]] double cost_at(Cell cell) const { return values_[terrain_[cell.y * columns_ + cell.x]]; }
    [[nodiscard]] bool is_uneven(Cell cell) const { return uneven_.test(cell.x, cell.y); }
    [[nodiscard]] bool is_open(Cell cell) const { return planes_.open.test(planes_.open.at(cell.x, cell.y)); }

    void reach_goal(double distance) {
        if (distance >= best_) return;
        best_ = distance;
        goal_parent_ = parent_;
    }

    void reach(Cell cell, double distance, int heading) {
        if (cell == goal_) return reach_goal(distance);
        const std::uint32_t number = nodes_.number_of(pack(cell));
        auto& node = nodes_[number];
        if (distance + graph_.noise() >= node.distance) return;
        node.distance = distance;
        node.parent = parent_;
        node.heading = static_cast<std::uint8_t>(heading);
        node.expanded = false;
        if (const double total = distance + estimate(cell); total < best_) queue_.push(key_of(total), number);
    }

    /// Runs along an axis to the next jump point, and returns whether that is uneven. The first step is open,
    /// and `here` is the cost of `from`.
    template <int Step>
    bool run_straight(Cell from, double distance, double here) {
        constexpr Point step = compass[Step];
        const int gap = planes_.template gap<step.x, step.y>(from);
        const double rate = cost_at(after(from, Step));
        distance += (here - rate) / 2;
        if (step.x != 0 ? from.y == goal_.y : from.x == goal_.x) [[unlikely]] {
            const int ahead = step.x * (goal_.x - from.x) + step.y * (goal_.y - from.y);
            if (ahead > 0 && ahead <= gap) reach_goal(distance + ahead * rate);
        }
        const Cell end{from.x + step.x * gap, from.y + step.y * gap};
        if (!is_open(end)) return false;
        reach(end, distance + gap * rate, Step);
        return is_uneven(end);
    }

    /// Runs by `Step`, and from each cell by `One` and `Other`. Once such a run has met other costs, where
    /// jump points lie side by side, each further cell waits its turn in the queue.
    template <int Step, int One, int Other>
    void sweep(Cell cell, double distance, double here) {
        for (bool must_wait = is_uneven(cell);;) {
            cell = after(cell, Step);
            const double rate = cost_at(cell);
            distance += step_length(Step) * (here + rate) / 2;
            here = rate;
            if (must_wait || cell == goal_ || is_uneven(cell)) return reach(cell, distance, Step);
            const bool one_is_open = is_open(after(cell, One));
            const bool other_is_open = is_open(after(cell, Other));
            if (one_is_open) must_wait |= run_straight<One>(cell, distance, here);
            if (other_is_open) must_wait |= run_straight<Other>(cell, distance, here);
            if (!is_open(after(cell, Step)) || (Step >= 4 && !(one_is_open && other_is_open))) return;
        }
    }

    [[nodiscard]] unsigned onward_from(Cell cell, int heading, double here) const {
        const unsigned open = steps_out_of_block[planes_.open.block(planes_.open.at(cell.x, cell.y))];
        if (!is_uneven(cell)) return onward_table<Allowed>[heading][open];
        if constexpr (Allowed == Moves::four) return open & straight_steps;
        return onward_on_any_costs(heading, open, here, [&](int step) { return cost_at(after(cell, step)); });
    }

    template <int Step>
    void leave(Cell cell, double distance, double here) {
        if constexpr (Step >= 4) {
            sweep<Step, Step % 4, (Step + 1) % 4>(cell, distance, here);
        } else if constexpr (Allowed == Moves::four && compass[Step].y != 0) {
            sweep<Step, 0, 2>(cell, distance, here);
        } else {
            run_straight<Step>(cell, distance, here);
        }
    }

    void expand(Cell cell, double distance, int heading) {
        const double here = cost_at(cell);
        for (unsigned rest = onward_from(cell, heading, here); rest != 0; rest &= rest - 1) {
            switch (std::countr_zero(rest)) {
            case 0: leave<0>(cell, distance, here); break;
            case 1: leave<1>(cell, distance, here); break;
            case 2: leave<2>(cell, distance, here); break;
            case 3: leave<3>(cell, distance, here); break;
            case 4: leave<4>(cell, distance, here); break;
            case 5: leave<5>(cell, distance, here); break;
            case 6: leave<6>(cell, distance, here); break;
            default: leave<7>(cell, distance, here); break;
            }
        }
    }

    const StepGraph graph_;
    const JumpPlanes& planes_;
    const Bitmap& uneven_;
    const Cell goal_;
    const LandmarkBound* const bound_;
    const std::uint8_t* const terrain_;
    const double* const values_;
    const std::ptrdiff_t columns_;
    const double keys_per_cost_;
    JumpNodes<double>& nodes_;
    BucketQueue& queue_;
    std::uint32_t parent_ = 0;  ///< The node being expanded.
    std::uint32_t goal_parent_ = 0;
    double best_ = infinity;
};

}  // namespace

WeightedPlanes::WeightedPlanes(const Grid& grid) : uneven(uneven_cells(grid)), runs(grid.walkable, uneven) {}

void WeightedPlanes::update(const Grid& grid, Rect changed) {
    mark_uneven(uneven, grid, intersection(changed.grown(1), uneven.rect()));
    runs.update(grid.walkable, changed, uneven);
}

std::vector<Cell> weighted_jump_path(const Grid& grid, const WeightedPlanes& planes, Cell from, Cell to,
                                     Moves moves, const LandmarkBound* bound, SearchScratch& scratch) {
    if (moves == Moves::four)
        return WeightedSearch<Moves::four>(grid, planes, to, bound, scratch.data()).run(from);
    return WeightedSearch<Moves::eight>(grid, planes, to, bound, scratch.data()).run(from);
}

}  // namespace walkbake::path
