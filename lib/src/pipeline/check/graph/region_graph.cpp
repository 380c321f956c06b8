#include "region_graph.hpp"

#include <walkbake/core/disjoint_sets.hpp>

#include <algorithm>
#include <map>

namespace walkbake::check {
namespace {

/// Names a set of cuts. 0 is the empty one.
using CutSet = std::uint32_t;

/// Tells, row by row, which cuts cover each position.
class CutRows {
public:
    /// The set that holds from `x` on.
    struct Change {
        int x = 0;
        CutSet set = 0;
    };

    CutRows(std::span<const Patch> cuts, int height) : cuts_(cuts), cuts_in_row_(height) {
        for (std::uint32_t cut = 0; cut < cuts.size(); ++cut) {
            const Rect rect = cuts[cut].rect();
            for (int y = std::max(rect.y, 0); y < std::min(rect.bottom(), height); ++y)
                cuts_in_row_[y].push_back(cut);
        }
    }

    /// From left to right.
    std::vector<Change> changes_in(int y) {
        std::vector<std::pair<int, std::uint32_t>> edges;
        for (const std::uint32_t cut : cuts_in_row_[y]) {
            const Patch& patch = cuts_[cut];
            for_each_run(patch.mask.solid.row(y - patch.at.y), [&](int begin, int end) {
                edges.emplace_back(patch.at.x + begin, cut);
                edges.emplace_back(patch.at.x + end, cut);
            });
        }
        std::sort(edges.begin(), edges.end());
        std::vector<Change> changes;
        CutSet set = 0;
        for (const auto& [x, cut] : edges) {
            set = toggled(set, cut);
            if (!changes.empty() && changes.back().x == x) changes.pop_back();
            changes.push_back({x, set});
        }
        return changes;
    }

    [[nodiscard]] const std::vector<std::uint32_t>& members(CutSet set) const { return sets_[set]; }

private:
    CutSet toggled(CutSet set, std::uint32_t cut) {
        const auto [known, is_new] = toggles_.try_emplace({set, cut});
        if (!is_new) return known->second;
        std::vector<std::uint32_t> other = sets_[set];
        if (std::erase(other, cut) == 0) other.insert(std::lower_bound(other.begin(), other.end(), cut), cut);
        const auto [named, is_unnamed] = names_.try_emplace(other, static_cast<CutSet>(sets_.size()));
        if (is_unnamed) sets_.push_back(std::move(other));
        known->second = named->second;
        return named->second;
    }

    std::span<const Patch> cuts_;
    std::vector<std::vector<std::uint32_t>> cuts_in_row_;
    std::vector<std::vector<std::uint32_t>> sets_{1};
    std::map<std::vector<std::uint32_t>, CutSet> names_{{std::vector<std::uint32_t>(), 0}};
    std::map<std::pair<CutSet, std::uint32_t>, CutSet> toggles_;
};

/// Cuts each row into runs that lie in one region, and then joins those that touch, or notes a step.
class GraphBuilder {
public:
    GraphBuilder(const Bitmap& open, const Tiling* tiling, std::span<const Patch> cuts)
        : open_(open), tiling_(tiling), rows_(cuts, open.height()) {}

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
        const std::vector<CutRows::Change> changes = rows_.changes_in(y);
        auto next = changes.begin();
        CutSet set = 0;
        for_each_run(open_.row(y), [&](int begin, int end) {
            while (begin < end) {
                for (; next != changes.end() && next->x <= begin; ++next)
                    set = next->set;
                const int cut_end = next == changes.end() ? end : std::min(end, next->x);
                const int stop = end_of_two_way(begin, cut_end, y);
                runs_.push_back({static_cast<std::uint16_t>(begin), static_cast<std::uint16_t>(stop)});
                covers_.push_back(set);
                sets_.add();
                begin = stop;
            }
        });
        row_starts_.push_back(static_cast<std::uint32_t>(runs_.size()));
    }

    void connect(std::uint32_t a, std::uint32_t b, Passable ways) {
        if (ways.there && ways.back && covers_[a] == covers_[b]) {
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
            for (const std::uint32_t cut : rows_.members(covers_[i]))
                graph.covers.emplace_back(count, cut);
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
    CutRows rows_;
    std::vector<Regions::Run> runs_;
    std::vector<CutSet> covers_;  ///< By run.
    std::vector<std::uint32_t> row_starts_{0};
    std::vector<std::pair<std::uint32_t, std::uint32_t>> steps_;  ///< Between runs.
    DisjointSets sets_;
};

}  // namespace

RegionGraph region_graph(const Bitmap& open, const Tiling* tiling, std::span<const Patch> cuts) {
    return GraphBuilder(open, tiling, cuts).build();
}

}  // namespace walkbake::check
