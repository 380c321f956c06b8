#include "footsteps.hpp"

#include <walkbake/path/search.hpp>

#include <unordered_map>

namespace walkbake::check {
namespace {

/// Calls `visit(begin, end, y)` for each run of `region`, cut to `box`.
template <class Visit>
void for_each_run_of(const Regions& regions, RegionId region, Rect box, Visit visit) {
    for (int y = std::max(box.y, 0); y < std::min(box.bottom(), regions.height()); ++y) {
        const std::span<const Regions::Run> row = regions.row(y);
        auto run = std::partition_point(row.begin(), row.end(),
                                        [&](const Regions::Run& each) { return each.end <= box.x; });
        for (; run != row.end() && run->begin < box.right(); ++run)
            if (run->region == region)
                visit(std::max<int>(run->begin, box.x), std::min<int>(run->end, box.right()), y);
    }
}

class Pacer {
public:
    Pacer(const WorldGraph& graph, const Landing& start) : graph_(graph), play_{graph.body(), {}} {
        land(start);
    }

    void make(const Move& move) {
        if (move.link == no_id || move.via != no_id) {
            step_into(graph_.region_of(move.link == no_id ? move.to : move.via));
        } else if (!graph_.world().links()[move.link].anywhere) {
            walk_into(graph_.rules().doors[move.link].zone);
        }
        node_ = move.to;
        if (move.link == no_id) return;
        play_.legs.back().link = move.link;
        land(*graph_.landing_of(move.link));
    }

    void walk_into(const Zone& zone) {
        Patch positions = positions_in(zone, graph_.body_in(map_), lattice());
        if (lattice().has_tiles())
            return walk_by_tiles([&](Bit bit) { return positions.holds(bit); }, no_region);
        std::optional<Point> nearest;
        for_each_run_of(regions(), graph_.region_of(node_), positions.rect(), [&](int begin, int end, int y) {
            for (Point each{begin, y}; each.x < end; ++each.x)
                if (positions.holds(Bit::at(each)) && is_nearer(each, nearest)) nearest = each;
        });
        walk_by_pixels(nearest.value());
    }

    [[nodiscard]] Walkthrough finish() { return std::move(play_); }

private:
    [[nodiscard]] const Lattice& lattice() const { return graph_.world().map(map_).lattice; }
    [[nodiscard]] const Regions& regions() const { return graph_.regions_of(map_); }
    [[nodiscard]] bool is_nearer(Point pixel, std::optional<Point> other) const {
        return !other || squared_distance(pixel, at_.index()) < squared_distance(*other, at_.index());
    }

    void land(const Landing& landing) {
        map_ = landing.map;
        at_ = landing.at;
        node_ = landing.node;
        play_.legs.push_back({map_, {lattice().pixel_of(at_)}});
        heading_ = {};
    }

    /// `to` lies along an axis or a diagonal.
    void go_straight(Bit to, bool wraps = false) {
        Walkthrough::Leg& leg = play_.legs.back();
        const Point heading{std::clamp(to.x - at_.x, -1, 1), std::clamp(to.y - at_.y, -1, 1)};
        if (to == at_) return;
        if (heading == heading_ && !wraps) leg.waypoints.pop_back();
        if (wraps) leg.wraps.push_back(leg.waypoints.size());
        leg.waypoints.push_back(lattice().pixel_of(to));
        heading_ = wraps ? Point{} : heading;
        at_ = to;
    }

    void step_into(RegionId next) {
        if (lattice().has_tiles())
            return walk_by_tiles([&](Bit bit) { return regions().holding(bit) == next; }, next);
        const RegionId here = graph_.region_of(node_);
        const Rect near = intersection(graph_.extent_of_node(node_).bounds.grown(1),
                                       graph_.extent_of_node(graph_.node_of(map_, next)).bounds);
        std::optional<Point> edge;
        Point beyond;
        for_each_run_of(regions(), next, near, [&](int begin, int end, int y) {
            for_each_run_of(
                regions(), here, {begin - 1, y - 1, end - begin + 2, 3}, [&](int first, int last, int row) {
                    if (row != y && (first >= end || last <= begin)) return;
                    const int x =
                        row == y ? first : std::clamp(at_.x, std::max(first, begin), std::min(last, end) - 1);
                    if (!is_nearer({x, row}, edge)) return;
                    edge = {x, row};
                    beyond = {std::clamp(x, begin, end - 1), y};
                });
        });
        walk_by_pixels(edge.value());
        go_straight(Bit::at(beyond));
    }

    void walk_by_pixels(Point to) {
        const Rect box = graph_.extent_of_node(node_).bounds;
        if (searched_ != node_) {
            FreeSpace space{Bitmap(box.size()), {1, 1}};
            for_each_run_of(regions(), graph_.region_of(node_), box, [&](int begin, int end, int y) {
                fill_run(space.open.edit_row(y - box.y), begin - box.x, end - box.x);
            });
            search_.emplace(space);
            searched_ = node_;
        }
        const PixelPath way = search_->find(at_.index() - box.corner(), to - box.corner(), scratch_).value();
        for (const Point turn : way.waypoints)
            go_straight(Bit::at(turn + box.corner()));
    }

    /// Breadth first through the region at hand, and at the last step also into `next`.
    template <class IsGoal>
    void walk_by_tiles(IsGoal is_goal, RegionId next) {
        const std::shared_ptr<MapView> view = graph_.views().of(map_);
        const Tiling& tiling = *view->level->tiling();
        const RegionId here = graph_.region_of(node_);
        const auto number = [&](Cell cell) {
            return static_cast<std::int64_t>(cell.y) * tiling.cells.w + cell.x;
        };
        std::vector<Cell> queue{{at_.x, at_.y}};
        std::unordered_map<std::int64_t, Sides> came_by{{number(queue[0]), 0}};
        std::size_t i = 0;
        for (; !is_goal(Bit{queue.at(i).x, queue[i].y}); ++i) {
            for (const Sides one : side::each) {
                const Cell cell = tiling.beyond(queue[i], one);
                const RegionId region = regions().at(cell.x, cell.y);
                if ((tiling.sides_of(queue[i]) & one) == 0 || region == no_region ||
                    (region != here && region != next))
                    continue;
                if (came_by.emplace(number(cell), one).second) queue.push_back(cell);
            }
        }
        std::vector<Sides> steps;
        for (Cell cell = queue[i]; came_by[number(cell)] != 0;
             cell = tiling.beyond(cell, side::opposite(steps.back())))
            steps.push_back(came_by[number(cell)]);
        for (; !steps.empty(); steps.pop_back()) {
            const Cell cell = tiling.beyond({at_.x, at_.y}, steps.back());
            go_straight({cell.x, cell.y}, Point{cell.x, cell.y} != at_.index() + side::step(steps.back()));
        }
    }

    const WorldGraph& graph_;
    Walkthrough play_;
    std::size_t map_ = 0;
    Bit at_;
    NodeId node_ = 0;
    Point heading_;  ///< Of the last line.
    NodeId searched_ = no_id;
    std::optional<PixelSearch> search_;
    SearchScratch scratch_;
};

}  // namespace

Walkthrough footsteps_of(const MoveGraph& all, const Landing& start, std::span<const MoveId> moves,
                         const Zone* goal) {
    Pacer pacer(all.graph(), start);
    for (const MoveId move : moves)
        pacer.make(all[move]);
    if (goal != nullptr) pacer.walk_into(*goal);
    return pacer.finish();
}

}  // namespace walkbake::check
