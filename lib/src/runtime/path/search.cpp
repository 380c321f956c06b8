#include "astar.hpp"
#include "cell_path.hpp"
#include "derived.hpp"
#include "index_data.hpp"
#include "weighted_jps.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake {
namespace path {

/// What the faster searches need to know of a grid.
struct Shortcuts {
    explicit Shortcuts(const Grid& grid) : plain_steps(steps_are_plain(grid, grid.walkable.rect())) {
        if (plain_steps && grid.costs.empty()) planes.emplace(grid.walkable);
    }

    void update(const Grid& grid, Rect changed) {
        plain_steps = plain_steps && steps_are_plain(grid, changed.grown(1));
        if (!plain_steps || !grid.costs.empty()) return planes.reset();
        if (planes) return planes->update(grid.walkable, changed);
        planes.emplace(grid.walkable);
    }

    bool plain_steps;
    std::optional<JumpPlanes> planes;
};

}  // namespace path

SearchScratch::SearchScratch() : data_(std::make_unique<Data>()) {}
SearchScratch::SearchScratch(SearchScratch&&) noexcept = default;
SearchScratch& SearchScratch::operator=(SearchScratch&&) noexcept = default;
SearchScratch::~SearchScratch() = default;

struct GridSearch::Data {
    Data(const Grid& searched, std::optional<SearchIndex> its_index)
        : grid(searched), index(std::move(its_index)), indexed_stamp(path::stamp_of(searched)) {}

    const path::Shortcuts& shortcuts() const {
        return derived.get(grid, [this] { return path::Shortcuts(grid); });
    }

    /// For a grid with costs. It is laid out on first use, since pinned searches never need it.
    const path::WeightedPlanes& weighted_planes() const {
        return weighted.get(grid, [this] { return path::WeightedPlanes(grid); });
    }

    std::vector<Cell> jump(Cell from, Cell to, Moves moves, const path::LandmarkBound* bound,
                           SearchScratch& scratch) const {
        if (const auto& planes = shortcuts().planes)
            return path::jump_path(*planes, from, to, moves, scratch);
        return path::weighted_jump_path(grid, weighted_planes(), from, to, moves, bound, scratch);
    }

    /// It has no turns if the index has no answer.
    CellPath by_index(Cell from, Cell to, bool pinned, SearchScratch& scratch) const {
        const SearchIndex::Data& known = index->data();
        switch (known.kind) {
        case IndexKind::empty: return {jump(from, to, Moves::eight, nullptr, scratch)};
        case IndexKind::hierarchy:
            return {path::hierarchy_path(known.hierarchy, known.subgoals, known.node_of, from, to, scratch)};
        case IndexKind::pinned_landmarks:
            return path::pinned_path(grid, known.pinned_costs.view(), from, to, scratch);
        case IndexKind::landmarks: break;
        }
        if (pinned) {
            const auto& costs =
                pinned_costs.get(grid, [this] { return path::measure_pinned_landmarks(grid); });
            return path::pinned_path(grid, costs, from, to, scratch);
        }
        const path::LandmarkBound bound(known.landmarks, grid.walkable.size(), to);
        if (weighted_planes().pays) return {jump(from, to, Moves::eight, &bound, scratch)};
        const path::StepGraph graph(grid, Moves::eight);
        const auto estimate = [&](Cell cell) { return std::max(graph.lower_bound(cell, to), bound(cell)); };
        return path::astar_path(graph, from, to, estimate, scratch.data());
    }

    const Grid& grid;
    std::optional<SearchIndex> index;
    std::uint64_t indexed_stamp;  ///< The state of the grid that the index holds for.
    path::Derived<path::Shortcuts> derived;
    path::Derived<path::WeightedPlanes> weighted;
    path::Derived<std::vector<path::PinnedCosts>> pinned_costs;
};

GridSearch::GridSearch(const Grid& grid, std::optional<SearchIndex> index)
    : data_(std::make_shared<Data>(grid, std::move(index))) {
    data_->shortcuts();
}

void GridSearch::update(Rect changed) {
    if (path::stamp_of(grid()) != data_->indexed_stamp) data_->index.reset();
    data_->derived.mend(grid(), [&](path::Shortcuts& shortcuts) { shortcuts.update(grid(), changed); });
    if (grid().costs.empty()) return data_->weighted.forget();
    data_->weighted.mend(grid(), [&](path::WeightedPlanes& planes) { planes.update(grid(), changed); });
}

const Grid& GridSearch::grid() const {
    return data_->grid;
}

Algorithm GridSearch::algorithm_for(SearchOptions options) const {
    const path::Shortcuts& shortcuts = data_->shortcuts();
    if (options.algorithm == Algorithm::astar || !shortcuts.plain_steps) return Algorithm::astar;
    const bool index_holds = data_->index && (!options.pinned || data_->index->is_for_old_records()) &&
                             data_->indexed_stamp == path::stamp_of(grid());
    if (options.algorithm != Algorithm::jps && index_holds && options.moves == Moves::eight)
        return Algorithm::index;
    if (grid().costs.empty()) return Algorithm::jps;
    if (options.pinned) return Algorithm::astar;
    return options.algorithm == Algorithm::jps || data_->weighted_planes().pays ? Algorithm::jps
                                                                                : Algorithm::astar;
}

std::optional<CellPath> GridSearch::find(Cell from, Cell to, SearchScratch& scratch,
                                         SearchOptions options) const {
    const Grid& grid = data_->grid;
    if (!grid.allows(from) || !grid.allows(to)) return std::nullopt;
    if (from == to) return CellPath{{from}, 0};
    if (grid.regions.count > 1 && grid.region(from) != grid.region(to)) return std::nullopt;

    CellPath way;
    const Algorithm algorithm = algorithm_for(options);
    if (algorithm == Algorithm::index) way = data_->by_index(from, to, options.pinned, scratch);
    if (algorithm == Algorithm::jps) way.turns = data_->jump(from, to, options.moves, nullptr, scratch);
    // A* also stands in where the index has no answer.
    if (way.turns.empty())
        way = path::astar_path(path::StepGraph(grid, options.moves), from, to, scratch.data());
    if (way.turns.empty()) return std::nullopt;
    way.cost = path::cost_along(grid, way);
    if (!options.pinned && !options.rough) tidy(way, scratch, options);
    return way;
}

void GridSearch::tidy(CellPath& way, SearchScratch& scratch, SearchOptions options) const {
    const auto& planes = data_->shortcuts().planes;
    if (!planes) return path::slide_turns(way, grid(), options.moves, scratch);
    const bool is_hurried = algorithm_for(options) == Algorithm::index && !data_->index->empty();
    path::slide_turns(way.turns, *planes, is_hurried ? nullptr : &grid().walkable, scratch);
}

struct PixelSearch::Data {
    Regions regions;
    path::JumpPlanes planes;
};

PixelSearch::PixelSearch(const FreeSpace& space)
    : data_(std::make_shared<Data>(Data{label_regions(space.open), path::JumpPlanes(space.open)})) {}

const Regions& PixelSearch::regions() const {
    return data_->regions;
}

std::optional<PixelPath> PixelSearch::find(Point from, Point to, SearchScratch& scratch, Moves moves) const {
    const RegionId region = regions().at(from);
    if (region == no_region || region != regions().at(to)) return std::nullopt;
    PixelPath way{path::jump_between_pixels(data_->planes, from, to, moves, scratch)};
    way.length = length_along(way.waypoints);
    return way;
}

}  // namespace walkbake
