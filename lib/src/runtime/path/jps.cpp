// Jump point search with block scans and without intermediate jump points, after Harabor and Grastien,
// "Improving Jump Point Search" (2014). Of equal paths it follows only the one that takes its diagonal steps
// first or, with 4-way moves, its vertical steps first.
#include "jps.hpp"

#include "scratch.hpp"

namespace walkbake::path {
namespace {

/// Whether a run along a row ends here. `near(dx, dy)` says whether the cell at that offset is open.
template <int Step, class Near>
Word ends_run(Near near) {
    const auto passed_corner = [near](int side) { return near(0, side) & ~near(-Step, side); };
    return ~near(0, 0) | passed_corner(-1) | passed_corner(1);
}

template <int Step>
BitPlane run_ends(const BitPlane& open) {
    return open.derive(~Word{0}, [](auto near) { return ends_run<Step>(near); });
}

template <Moves Allowed>
class JumpSearch {
public:
    JumpSearch(const JumpPlanes& planes, Cell goal, SearchScratch::Data& scratch)
        : planes_(planes), goal_(goal), nodes_(scratch.jump_nodes), queue_(scratch.queue) {}

    std::vector<Cell> run(Cell start) {
        nodes_.clear();
        queue_.reset(key_of(estimate(start)));
        parent_ = nodes_.number_of(pack(start));
        nodes_[parent_].distance = 0;
        leave_start(place_of(start, 0));
        while (queue_.pop(key_of(best_), parent_)) {
            auto& node = nodes_[parent_];
            if (std::exchange(node.expanded, true)) continue;
            const Place place = place_of(unpack(node.cell), node.distance);
            switch (node.heading) {
            case 0: expand<1, 0>(place); break;
            case 1: expand<0, 1>(place); break;
            case 2: expand<-1, 0>(place); break;
            default: expand<0, -1>(place); break;
            }
        }
        return best_ == INT64_MAX ? std::vector<Cell>{} : nodes_.turns_to(goal_, goal_parent_, Allowed);
    }

private:
    struct Place : JumpPlanes::Cursor {
        Units distance;
    };

    static BucketQueue::Key key_of(Units total) { return static_cast<BucketQueue::Key>(total) >> 9; }

    [[nodiscard]] Units estimate(Cell cell) const {
        return octile(cell, goal_, straight_units,
                      Allowed == Moves::eight ? diagonal_units : 2 * straight_units);
    }

    [[nodiscard]] Place place_of(Cell cell, Units distance) const {
        return {planes_.cursor_at(cell), distance};
    }

    [[nodiscard]] bool open(const Place& place, int dx, int dy) const {
        return planes_.is_open(place, dx, dy);
    }

    template <int Dx, int Dy>
    void step(Place& place) const {
        place = {planes_.moved(place, Dx, Dy),
                 place.distance + (Dx != 0 && Dy != 0 ? diagonal_units : straight_units)};
    }

    void reach_goal(Units distance) {
        if (distance >= best_) return;
        best_ = distance;
        goal_parent_ = parent_;
    }

    void reach(Cell cell, Units distance, std::uint8_t heading) {
        const std::uint32_t number = nodes_.number_of(pack(cell));
        auto& node = nodes_[number];
        if (distance >= node.distance) return;
        node.distance = distance;
        node.parent = parent_;
        node.heading = heading;
        node.expanded = false;
        if (const Units total = distance + estimate(cell); total < best_) queue_.push(key_of(total), number);
    }

    /// Runs along an axis to the next jump point. Returns whether the first step is open.
    template <int Dx, int Dy>
    [[gnu::always_inline]] bool run_straight(const Place& from) {
        const int gap = planes_.gap<Dx, Dy>(from);
        if (Dx != 0 ? from.cell.y == goal_.y : from.cell.x == goal_.x) [[unlikely]] {
            const int ahead = Dx * (goal_.x - from.cell.x) + Dy * (goal_.y - from.cell.y);
            if (ahead >= 0 && ahead <= gap) reach_goal(from.distance + ahead * straight_units);
        }
        if (!open(from, Dx * gap, Dy * gap)) return gap > 1;
        reach({from.cell.x + Dx * gap, from.cell.y + Dy * gap}, from.distance + gap * straight_units,
              Dx != 0 ? 1 - Dx : 2 - Dy);
        return true;
    }

    /// Runs diagonally, and from each cell along both axes. The two cells beside the first step are open.
    template <int Dx, int Dy>
    void sweep_diagonal(Place place) {
        for (bool sides_open = true; sides_open && open(place, Dx, Dy);) {
            step<Dx, Dy>(place);
            sides_open = run_straight<Dx, 0>(place);
            sides_open &= run_straight<0, Dy>(place);
        }
    }

    /// The same for 4-way moves: runs along a column, and from each cell both ways along its row.
    template <int Dy>
    void sweep_column(Place place) {
        while (open(place, 0, Dy)) {
            step<0, Dy>(place);
            run_straight<1, 0>(place);
            run_straight<-1, 0>(place);
        }
    }

    void leave_start(const Place& start) {
        const bool east = run_straight<1, 0>(start);
        const bool west = run_straight<-1, 0>(start);
        if constexpr (Allowed == Moves::four) {
            sweep_column<1>(start);
            sweep_column<-1>(start);
        } else {
            const bool south = run_straight<0, 1>(start);
            const bool north = run_straight<0, -1>(start);
            if (east && south) sweep_diagonal<1, 1>(start);
            if (west && south) sweep_diagonal<-1, 1>(start);
            if (west && north) sweep_diagonal<-1, -1>(start);
            if (east && north) sweep_diagonal<1, -1>(start);
        }
    }

    /// Turns to the side (Sx,Sy) if heading (Dx,Dy) has just passed a corner there.
    template <int Dx, int Dy, int Sx, int Sy>
    void round_corner(const Place& place, bool ahead_open) {
        if (!open(place, Sx, Sy) || open(place, Sx - Dx, Sy - Dy)) return;
        if constexpr (Allowed == Moves::four) {
            sweep_column<Sy>(place);
        } else {
            run_straight<Sx, Sy>(place);
            if (ahead_open) sweep_diagonal<Dx + Sx, Dy + Sy>(place);
        }
    }

    template <int Dx, int Dy>
    void expand(const Place& place) {
        if constexpr (Allowed == Moves::eight || Dx != 0) {
            const bool ahead_open = run_straight<Dx, Dy>(place);
            round_corner<Dx, Dy, Dy, Dx>(place, ahead_open);
            round_corner<Dx, Dy, -Dy, -Dx>(place, ahead_open);
        }
    }

    const JumpPlanes& planes_;
    const Cell goal_;
    JumpNodes<Units>& nodes_;
    BucketQueue& queue_;
    std::uint32_t parent_ = 0;  ///< The node being expanded.
    std::uint32_t goal_parent_ = 0;
    Units best_ = INT64_MAX;
};

}  // namespace

JumpPlanes::JumpPlanes(const Bitmap& walkable, const Bitmap& stops)
    : open(walkable), east(run_ends<1>(open)), west(run_ends<-1>(open)) {
    const BitPlane turned(transposed(walkable));
    south = run_ends<1>(turned);
    north = run_ends<-1>(turned);
    if (stops.width() == 0) return;
    marked = BitPlane(stops);
    const BitPlane along_columns(transposed(stops));
    east.unite(marked);
    west.unite(marked);
    south.unite(along_columns);
    north.unite(along_columns);
}

void JumpPlanes::update(const Bitmap& walkable, Rect changed, const Bitmap& stops) {
    const Rect cells = intersection(changed.grown(1), walkable.rect());
    if (cells.size().area() * word_bits > walkable.size().area()) {
        *this = JumpPlanes(walkable, stops);
        return;
    }
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x) {
            const auto near = [&](int dx, int dy) { return Word{walkable.test(x + dx, y + dy)}; };
            const auto turned = [&](int dx, int dy) { return near(dy, dx); };
            const auto ends_here = [&](Word bits) { return (bits & 1) != 0 || stops.test(x, y); };
            open.set(open.at(x, y), walkable.test(x, y));
            if (stops.width() != 0) marked.set(marked.at(x, y), stops.test(x, y));
            east.set(east.at(x, y), ends_here(ends_run<1>(near)));
            west.set(west.at(x, y), ends_here(ends_run<-1>(near)));
            south.set(south.at(y, x), ends_here(ends_run<1>(turned)));
            north.set(north.at(y, x), ends_here(ends_run<-1>(turned)));
        }
    }
}

std::vector<Cell> jump_path(const JumpPlanes& planes, Cell from, Cell to, Moves moves,
                            SearchScratch& scratch) {
    return moves == Moves::eight ? JumpSearch<Moves::eight>(planes, to, scratch.data()).run(from)
                                 : JumpSearch<Moves::four>(planes, to, scratch.data()).run(from);
}

}  // namespace walkbake::path
