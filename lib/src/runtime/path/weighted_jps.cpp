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

/// A bit for each of up to 64 pairs of bytes that differ.
Word differences(const std::uint8_t* one, const std::uint8_t* other, int count) {
    if (std::equal(one, one + count, other)) return 0;
    Word bits = 0;
    for (int i = 0; i < count; ++i)
        bits |= Word{one[i] != other[i]} << i;
    return bits;
}

/// Works out the bits of `uneven` within `cells`, which must lie inside. The cells round one all cost the
/// same if each of its three rows does, and its column.
void mark_uneven(Bitmap& uneven, const Grid& grid, Rect cells) {
    fill(uneven, cells, false);
    const auto mark = [&](int word, int top, int bottom, Word bits) {
        for (int y = std::max(top, 0); bits != 0 && y <= std::min(bottom, grid.rows() - 1); ++y)
            uneven.edit_row(y)[word] |= bits;
    };
    const Rect read = intersection(cells.grown(1), uneven.rect());
    for (int y = read.y; y < read.bottom(); ++y) {
        for (int word = read.x / word_bits; word < words_for(read.right()); ++word) {
            const int left = grid.columns() - word * word_bits;
            const std::uint8_t* here =
                &grid.costs.terrain[static_cast<std::size_t>(y) * grid.columns() + word * word_bits];
            const Word beside = differences(here, here + 1, std::min(word_bits, left - 1));
            mark(word, y - 1, y + 1, beside | beside << 1);
            mark(word + 1, y - 1, y + 1, beside >> 63);
            if (y + 1 < grid.rows())
                mark(word, y, y + 1, differences(here, here + grid.columns(), std::min(word_bits, left)));
        }
    }
}

/// The share of the walkable cells that are uneven.
double share_of(Bitmap uneven, const Bitmap& walkable) {
    blend(uneven, walkable, {}, Blend::intersect);
    return static_cast<double>(count_set(uneven)) / static_cast<double>(count_set(walkable) + 1);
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
        : graph_(grid, Allowed), planes_(planes.runs), goal_(goal), bound_(bound),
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
            expand(planes_.cursor_at(unpack(node.cell)), node.distance, node.heading);
            if (best_ < infinity) last = key_of(best_);
        }
        return best_ < infinity ? nodes_.turns_to(goal_, goal_parent_, Allowed) : std::vector<Cell>{};
    }

private:
    using Cursor = JumpPlanes::Cursor;

    [[nodiscard]] BucketQueue::Key key_of(double total) const {
        return static_cast<BucketQueue::Key>(static_cast<std::int64_t>(total * keys_per_cost_));
    }

    [[nodiscard]] double estimate(Cell cell) const {
        const double in_the_open =
            graph_.cheapest() * octile(cell, goal_, 1.0, Allowed == Moves::eight ? root_two : 2.0);
        return bound_ == nullptr ? in_the_open : std::max(in_the_open, (*bound_)(cell));
    }

    [[nodiscard]] double cost_at(Cell cell) const { return values_[terrain_[cell.y * columns_ + cell.x]]; }
    [[nodiscard]] bool is_uneven(const Cursor& at) const { return planes_.marked.test(at.bit); }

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

    /// Runs along an axis to the next jump point, over cells that cost `rate`. Returns whether the first step
    /// is open.
    template <int Step>
    [[gnu::always_inline]] bool run_straight(const Cursor& from, double distance, double rate) {
        constexpr Point step = compass[Step];
        const int gap = planes_.gap<step.x, step.y>(from);
        if (step.x != 0 ? from.cell.y == goal_.y : from.cell.x == goal_.x) [[unlikely]] {
            const int ahead = step.x * (goal_.x - from.cell.x) + step.y * (goal_.y - from.cell.y);
            if (ahead >= 0 && ahead <= gap) reach_goal(distance + ahead * rate);
        }
        const Cursor end = planes_.moved(from, step.x * gap, step.y * gap);
        if (!planes_.open.test(end.bit)) return gap > 1;
        met_uneven_ |= is_uneven(end);
        reach(end.cell, distance + gap * rate, Step);
        return true;
    }

    /// Runs by `Step`, and from each cell by `One` and `Other`. Once such a run has met other costs, where
    /// jump points lie side by side, each further cell waits its turn in the queue.
    template <int Step, int One, int Other>
    void sweep(Cursor at, double distance, double rate) {
        constexpr Point step = compass[Step];
        for (bool can_go_on = true; can_go_on;) {
            at = planes_.moved(at, step.x, step.y);
            distance += step_length(Step) * rate;
            if (met_uneven_ || is_uneven(at)) return reach(at.cell, distance, Step);
            bool sides_open = run_straight<One>(at, distance, rate);
            sides_open &= run_straight<Other>(at, distance, rate);
            can_go_on = (Step < 4 || sides_open) && planes_.is_open(at, step.x, step.y);
        }
    }

    [[nodiscard]] unsigned onward_from(const Cursor& at, int heading, double here) const {
        const unsigned open = steps_out_of_block[planes_.open.block(at.bit)];
        if (!is_uneven(at)) return onward_table<Allowed>[heading][open];
        if constexpr (Allowed == Moves::four) return open & straight_steps;
        return onward_on_any_costs(heading, open, here,
                                   [&](int step) { return cost_at(after(at.cell, step)); });
    }

    template <int Step>
    [[gnu::always_inline]] void leave(const Cursor& at, double distance, double here) {
        // Only the first step of a run can join two costs. It is counted here, as if it did not.
        const double rate = cost_at(after(at.cell, Step));
        distance += step_length(Step) * (here - rate) / 2;
        met_uneven_ = is_uneven(at);
        if constexpr (Step >= 4) {
            sweep<Step, Step % 4, (Step + 1) % 4>(at, distance, rate);
        } else if constexpr (Allowed == Moves::four && compass[Step].y != 0) {
            sweep<Step, 0, 2>(at, distance, rate);
        } else {
            run_straight<Step>(at, distance, rate);
        }
    }

    void expand(const Cursor& at, double distance, int heading) {
        const double here = cost_at(at.cell);
        const unsigned onward = onward_from(at, heading, here);
        for (unsigned rest = onward; rest != 0; rest &= rest - 1) {
            switch (std::countr_zero(rest)) {
            case 0: leave<0>(at, distance, here); break;
            case 1: leave<1>(at, distance, here); break;
            case 2: leave<2>(at, distance, here); break;
            case 3: leave<3>(at, distance, here); break;
            case 4: leave<4>(at, distance, here); break;
            case 5: leave<5>(at, distance, here); break;
            case 6: leave<6>(at, distance, here); break;
            default: leave<7>(at, distance, here); break;
            }
        }
    }

    const StepGraph graph_;
    const JumpPlanes& planes_;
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
    bool met_uneven_ = false;  ///< Since the current run left its node.
};

}  // namespace

WeightedPlanes::WeightedPlanes(const Grid& grid)
    : uneven(uneven_cells(grid)), runs(grid.walkable, uneven),
      pays(share_of(uneven, grid.walkable) < 2.0 / 3) {}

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
