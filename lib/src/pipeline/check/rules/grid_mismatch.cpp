#include "../explain/grid_disagreements.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/path/route.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <map>

namespace walkbake::check {
namespace {

constexpr std::size_t most_passages = 500;
constexpr int largest_suggestion = 256;
/// In cells or bodies, whichever are larger. A grid rightly sends a body round a tree or two.
constexpr int long_detour = 12;
/// In the same units, the walk to its cell beyond which a point is not on the grid.
constexpr int far_from_grid = 6;

/// Points that the body can walk between.
using Group = std::vector<Point>;

/// Joins points to a grid as `path` does, if they are near it.
class GridView {
public:
    GridView(const Grid& grid, const FreeSpace& space, int scale)
        : grid_(grid), router_(grid, space), longest_walk_(far_from_grid * scale) {}

    RegionId region_at(Point point) {
        // To join a grid that has no cell nearby may take a search of the whole map.
        const Cell cell = grid_.cell_at(point);
        const Rect cells_near =
            Rect{cell.x, cell.y, 1, 1}.grown(ceil_div(longest_walk_, grid_.cell_size) + 1);
        if (!any_set(grid_.walkable, cells_near)) return no_region;
        const auto approach = router_.approach(point, scratch_);
        return approach && approach->length <= longest_walk_ ? grid_.region(approach->cell) : no_region;
    }

    /// Under a looser rule than `fit`, a point in a blocked cell is no fault of a passage.
    bool connects(const Group& group) {
        RegionId first = no_region;
        for (const Point point : group) {
            const RegionId region = region_at(point);
            if (region == no_region && grid_.rule.kind != CellRule::Kind::fit) continue;
            if (region == no_region || (first != no_region && region != first)) return false;
            first = region;
        }
        return true;
    }

private:
    const Grid& grid_;
    Router router_;
    SearchScratch scratch_;
    int longest_walk_;  ///< Pixels.
};

class Comparison {
public:
    Comparison(const Checker& checker, MapView& map, const Task& task)
        : map_(map), footholds_(checker.footholds(map.index)), rule_(task.rule), body_(task.body),
          space_(map.spaces.space(body_.body)), grid_(map.level->grid(body_)),
          scale_(std::max(grid_.cell_size, longer_side(extent_of(body_.body).size()))),
          view_(grid_, space_->free, scale_), in_play_(checker.regions_in_play(map.index, *space_)) {
        std::map<RegionId, Group> by_region;
        for (const Point point : footholds_)
            if (space_->free.allows(point)) by_region[space_->regions.at(point)].push_back(point);
        for (auto& [region, group] : by_region)
            if (std::any_of(group.begin(), group.end(), [first = group[0]](Point p) { return p != first; }))
                groups_.push_back(std::move(group));
    }

    Flaws run() {
        const GridPair pair = make_pair();
        const bool is_fit = grid_.rule.kind == CellRule::Kind::fit;
        const bool are_points_cut = !connects_points(view_);
        std::vector<GridDisagreement> closed;
        for (const GridDisagreement& passage : in_order(closed_passages(pair)))
            if (report_closed(passage)) closed.push_back(passage);
        if (are_points_cut && is_fit) report_points_without_cells();
        suggest_cells(closed, are_points_cut);
        if (is_fit || (grid_.rule.kind == CellRule::Kind::any && body_.body.size() == Size{1, 1}))
            return std::move(findings_);
        for (const GridDisagreement& passage : in_order(false_passages(pair)))
            report_false(passage);
        return std::move(findings_);
    }

private:
    GridPair make_pair() {
        const std::int64_t cell_area = std::int64_t{grid_.cell_size} * grid_.cell_size;
        const std::int64_t min_area =
            rule_.min_area
                ? *rule_.min_area
                : std::max({std::int64_t{256}, 4 * cell_area, extent_of(body_.body).size().area()});
        // With no body, any crack is a passage, so only those that cut something off are worth a word.
        GridPair pair{grid_, *space_, in_play_, {}, in_play_, body_.spec.empty() ? 0 : long_detour * scale_};
        for (const Extent& extent : extents_of(grid_.regions))
            pair.cells_matter.push_back(extent.pixels * cell_area >= min_area);
        for (const Point point : footholds_)
            if (space_->free.allows(point)) pair.cells_matter[view_.region_at(point)] = true;
        if (grid_.rule.kind != CellRule::Kind::fit) {
            const std::vector<Extent> extents = extents_of(space_->regions);
            for (RegionId region = 1; region < extents.size(); ++region)
                if (extents[region].pixels >= min_area) pair.space_matters[region] = true;
        }
        return pair;
    }

    /// Those that cut something off first, and the shortest account of each passage before the others.
    static std::vector<GridDisagreement> in_order(std::vector<GridDisagreement> passages) {
        std::stable_sort(passages.begin(), passages.end(),
                         [](const GridDisagreement& a, const GridDisagreement& b) {
                             return std::pair(!a.is_only_way, a.steps) < std::pair(!b.is_only_way, b.steps);
                         });
        return passages;
    }

    bool connects_points(GridView& view) const {
        return std::all_of(groups_.begin(), groups_.end(),
                           [&](const Group& group) { return view.connects(group); });
    }

    /// Nothing if it would be the neighbour of another.
    Finding* add(Point position, const std::string& kind, const std::string& before,
                 const std::string& after) {
        const Point at = position + centre_of(extent_of(body_.body));
        const Rect near = Rect::at(at, {1, 1}).grown(3 * scale_);
        if (findings_.size() == most_passages || is_excepted(rule_, map_.info, near) ||
            has_flaw_in(findings_, near))
            return nullptr;
        findings_.push_back(
            flaw_at(map_.info, map_.index, body_, at, before + map_.info.text_of(at) + after));
        Finding& finding = findings_.back().finding;
        finding.details = {{"kind", kind}, {"cell", grid_.cell_size}};
        show_body(finding, map_.info, body_.body, Bit::at(position));
        return &finding;
    }

    bool report_closed(const GridDisagreement& passage) {
        return add(passage.position, "closed", text_of(map_.info, body_) + " can pass at ",
                   fmt::format(", but the grid of {} px cells {}", grid_.cell_size,
                               passage.is_only_way ? "is closed there" : "goes a long way round")) != nullptr;
    }

    void report_points_without_cells() {
        for (const Group& group : groups_) {
            const auto lost = std::find_if(group.begin(), group.end(),
                                           [&](Point p) { return view_.region_at(p) == no_region; });
            if (lost != group.end())
                add(*lost, "closed", text_of(map_.info, body_) + " can walk about at ",
                    fmt::format(", but the grid of {} px cells has no walkable cell there", grid_.cell_size));
        }
    }

    void report_false(const GridDisagreement& passage) {
        add(passage.position, "open",
            fmt::format("the grid of {} px cells under \"{}\" leads through ", grid_.cell_size,
                        to_string(grid_.rule)),
            fmt::format(", where {} cannot pass; the cell rule \"fit\" never does that",
                        text_of(map_.info, body_)));
    }

    /// Finishes the flaws, of which the first are those of `closed`.
    /// Connection comes and goes with the cell size, so sizes are tried one by one.
    void suggest_cells(const std::vector<GridDisagreement>& closed, bool are_points_cut) {
        std::vector<std::size_t> waiting;
        for (std::size_t i = 0; i < findings_.size(); ++i)
            if (are_points_cut || closed[i].is_only_way) waiting.push_back(i);
        GridOptions options = map_.level->grid_options(body_);
        // For a side room alone, nobody would take a grid of more than four times the cells.
        const int least = are_points_cut ? 1 : ceil_div(grid_.cell_size, 2);
        for (int cell = std::min(grid_.cell_size - 1, largest_suggestion); cell >= least && !waiting.empty();
             --cell) {
            options.cell_size = cell;
            const Grid grid = value_or_throw(bake_grid(map_.level->mask(), body_.body, options), {}, "");
            GridView view(grid, space_->free, scale_);
            if (!connects_points(view)) continue;
            std::erase_if(waiting, [&](std::size_t i) {
                if (!are_points_cut && !view.connects({closed[i].a, closed[i].b})) return false;
                Finding& finding = findings_[i].finding;
                finding.message +=
                    fmt::format("; --cell {} {}", cell,
                                are_points_cut ? "keeps the named points connected" : "connects both sides");
                finding.details.push_back({"suggested_cell", cell});
                return true;
            });
        }
    }

    MapView& map_;
    const std::vector<Point>& footholds_;
    const Rule& rule_;
    const NamedBody& body_;
    std::shared_ptr<const Space> space_;
    const Grid& grid_;
    int scale_;  ///< Pixels: a cell or the body, whichever is larger.
    GridView view_;
    std::vector<bool> in_play_;
    std::vector<Group> groups_;
    Flaws findings_;
};

Flaws check_grid_mismatch(const Checker& checker, MapView& view, const Task& task) {
    const GridOptions options = view.level->grid_options(task.body);
    const bool is_free_space = options.cell_size == 1 && options.align == Align::center &&
                               (options.rule.kind == CellRule::Kind::fit || task.body.spec.empty());
    return is_free_space ? Flaws() : Comparison(checker, view, task).run();
}

/// The tiles of an editor's map are its art. Its game finds paths on a grid only if it says which.
bool has_grid_in_use(const Level& level) {
    return !level.scene().tile_size || level.scene().cell_size;
}

}  // namespace

extern const RuleKind grid_mismatch_rule{"grid_mismatch", OnEachBody{check_grid_mismatch, has_grid_in_use},
                                         Severity::warning, "body except min_area limit",
                                         "The baked grid and the pixels disagree about a passage."};

}  // namespace walkbake::check
