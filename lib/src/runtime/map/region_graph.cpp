#include <walkbake/core/disjoint_sets.hpp>
#include <walkbake/map/region_graph.hpp>

#include <algorithm>
#include <map>

namespace walkbake {
namespace {

/// Names a set of gates. 0 is the empty one.
using GateSet = std::uint32_t;

/// Tells, row by row, which gates bar each position.
class GateZones {
public:
    /// The set that holds from `x` on.
    struct Change {
        int x = 0;
        GateSet gates = 0;
    };

    GateZones(std::span<const Patch> barred, int height) : barred_(barred), gates_in_row_(height) {
        for (std::uint32_t gate = 0; gate < barred.size(); ++gate) {
            const Rect rect = barred[gate].rect();
            for (int y = std::max(rect.y, 0); y < std::min(rect.bottom(), height); ++y)
                gates_in_row_[y].push_back(gate);
        }
    }

    /// From left to right.
    std::vector<Change> changes_in(int y) {
        std::vector<std::pair<int, std::uint32_t>> edges;
        for (const std::uint32_t gate : gates_in_row_[y]) {
            const Patch& patch = barred_[gate];
            for_each_run(patch.mask.solid.row(y - patch.at.y), [&](int begin, int end) {
                edges.emplace_back(patch.at.x + begin, gate);
                edges.emplace_back(patch.at.x + end, gate);
            });
        }
        std::sort(edges.begin(), edges.end());
        std::vector<Change> changes;
        GateSet gates = 0;
        for (const auto& [x, gate] : edges) {
            gates = toggled(gates, gate);
            if (!changes.empty() && changes.back().x == x) changes.pop_back();
            changes.push_back({x, gates});
        }
        return changes;
    }

    [[nodiscard]] const std::vector<std::uint32_t>& members(GateSet gates) const { return sets_[gates]; }

private:
    GateSet toggled(GateSet gates, std::uint32_t gate) {
        const auto [known, is_new] = toggles_.try_emplace({gates, gate});
        if (!is_new) return known->second;
        std::vector<std::uint32_t> set = sets_[gates];
        if (std::erase(set, gate) == 0) set.insert(std::lower_bound(set.begin(), set.end(), gate), gate);
        const auto [named, is_unnamed] = names_.try_emplace(set, static_cast<GateSet>(sets_.size()));
        if (is_unnamed) sets_.push_back(std::move(set));
        known->second = named->second;
        return named->second;
    }

    std::span<const Patch> barred_;
    std::vector<std::vector<std::uint32_t>> gates_in_row_;
    std::vector<std::vector<std::uint32_t>> sets_{1};
    std::map<std::vector<std::uint32_t>, GateSet> names_{{std::vector<std::uint32_t>(), 0}};
    std::map<std::pair<GateSet, std::uint32_t>, GateSet> toggles_;
};

/// Cuts each row into runs that lie in one region, and then joins those that touch, or notes a step.
class GraphBuilder {
public:
    GraphBuilder(const Bitmap& open, const Tiling* tiling, std::span<const Patch> barred)
        : open_(open), tiling_(tiling), zones_(barred, open.height()) {}

    RegionGraph build() {
        for (int y = 0; y < open_.height(); ++y) {
            add_row(y);
            connect_along(y);
            if (y > 0) connect_rows(y - 1, y);
        }
        if (tiling_ != nullptr && tiling_->wraps_y) connect_rows(open_.height() - 1, 0);
        return finish();
    }

private:
    /// Whether one can step from one position to its neighbour, and back.
    struct Passable {
        bool there = true;
        bool back = true;
    };

    [[nodiscard]] Passable between(Cell from, Sides one, Cell to) const {
        if (tiling_ == nullptr) return {};
        return {(tiling_->sides_of(from) & one) != 0, (tiling_->sides_of(to) & side::opposite(one)) != 0};
    }

    /// Where the run that starts at `begin` must end at the latest, for the sake of the cells' sides.
    [[nodiscard]] int end_of_two_way(int begin, int end, int y) const {
        for (int x = begin + 1; x < end && tiling_ != nullptr; ++x) {
            const Passable ways = between({x - 1, y}, side::right, {x, y});
            if (!ways.there || !ways.back) return x;
        }
        return end;
    }

    void add_row(int y) {
        const std::vector<GateZones::Change> changes = zones_.changes_in(y);
        auto next = changes.begin();
        GateSet gates = 0;
        for_each_run(open_.row(y), [&](int begin, int end) {
            while (begin < end) {
                for (; next != changes.end() && next->x <= begin; ++next)
                    gates = next->gates;
                const int zone_end = next == changes.end() ? end : std::min(end, next->x);
                const int stop = end_of_two_way(begin, zone_end, y);
                runs_.push_back({static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(stop)});
                gates_.push_back(gates);
                sets_.add();
                begin = stop;
            }
        });
        row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    }

    void connect(std::uint32_t a, std::uint32_t b, Passable ways) {
        if (ways.there && ways.back && gates_[a] == gates_[b]) {
            sets_.join(a, b);
            return;
        }
        if (ways.there) steps_.emplace_back(a, b);
        if (ways.back) steps_.emplace_back(b, a);
    }

    void connect_along(int y) {
        const std::uint32_t first = row_starts_[y];
        const std::uint32_t end = row_starts_[y + 1];
        for (std::uint32_t i = first + 1; i < end; ++i) {
            const int x = runs_[i].begin;
            if (runs_[i - 1].end == x) connect(i - 1, i, between({x - 1, y}, side::right, {x, y}));
        }
        const int last = open_.width() - 1;
        if (tiling_ != nullptr && tiling_->wraps_x && open_.test(0, y) && open_.test(last, y))
            connect(end - 1, first, between({last, y}, side::right, {0, y}));
    }

    void connect_rows(int upper, int lower) {
        std::uint32_t a = row_starts_[upper];
        std::uint32_t b = row_starts_[lower];
        while (a < row_starts_[upper + 1] && b < row_starts_[lower + 1]) {
            const int end = std::min(runs_[a].end, runs_[b].end);
            // One way down and another up are as good as a way that serves both.
            Passable ways{false, false};
            for (int x = std::max(runs_[a].begin, runs_[b].begin); x < end; ++x) {
                const Passable here = between({x, upper}, side::down, {x, lower});
                ways = {ways.there || here.there, ways.back || here.back};
                if (ways.there && ways.back) break;
            }
            connect(a, b, ways);
            ++(runs_[a].end == end ? a : b);
        }
    }

    RegionGraph finish() {
        RegionGraph graph;
        RegionId count = 0;
        for (std::uint32_t i = 0; i < runs_.size(); ++i) {
            const std::uint32_t root = sets_.root_of(i);
            runs_[i].region = root == i ? ++count : runs_[root].region;
            if (root != i) continue;
            for (const std::uint32_t gate : zones_.members(gates_[i]))
                graph.bars.emplace_back(count, gate);
        }
        for (const auto& [from, to] : steps_) {
            const std::pair step(runs_[from].region, runs_[to].region);
            if (step.first != step.second) graph.steps.push_back(step);
        }
        std::sort(graph.steps.begin(), graph.steps.end());
        graph.steps.erase(std::unique(graph.steps.begin(), graph.steps.end()), graph.steps.end());
        graph.steps.shrink_to_fit();
        graph.regions = {Array(std::move(runs_)), Array(std::move(row_starts_)), count};
        return graph;
    }

    const Bitmap& open_;
    const Tiling* tiling_;
    GateZones zones_;
    std::vector<Regions::Run> runs_;
    std::vector<GateSet> gates_;  ///< By run.
    std::vector<std::uint32_t> row_starts_{0};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> steps_;  ///< Between runs.
    DisjointSets sets_;
};

}  // namespace

RegionGraph region_graph(const Bitmap& open, const Tiling* tiling, std::span<const Patch> barred) {
    return GraphBuilder(open, tiling, barred).build();
}

}  // namespace walkbake
