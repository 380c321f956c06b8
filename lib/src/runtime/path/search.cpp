#include "astar.hpp"
#include "cell_path.hpp"
#include "derived.hpp"
#include "index_data.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake {
namespace path {
namespace {

/// What the faster searches need to know of a grid.
struct Shortcuts {
    explicit Shortcuts(const Grid& grid) : plain_steps(steps_are_plain(grid, grid.walkable.rect())) {
        if (plain_steps && grid.costs.empty()) planes.emplace(grid.walkable);
    }

    void update(const Grid& grid, Rect changed) {
        plain_steps = plain_steps && steps_are_plain(grid, changed.grown(1));
        if (!plain_steps || !grid.costs.empty()) planes.reset();
        if (planes) planes->update(grid.walkable, changed);
    }

    bool plain_steps;
    std::optional<JumpPlanes> planes;
};

/// It has no turns if the index has no answer.
CellPath indexed_path(const SearchIndex::Data& index, const Grid& grid, Cell from, Cell to,
                      SearchScratch& scratch) {
    if (index.kind == IndexKind::hierarchy)
        return {hierarchy_path(index.hierarchy, index.subgoals, index.node_of, from, to, scratch)};
    const LandmarkBound bound(index.landmarks.view(), grid.columns(), to);
    const StepGraph graph(grid, Moves::eight);
    const auto estimate = [&](Cell cell) { return std::max(graph.lower_bound(cell, to), bound(cell)); };
    return astar_path(graph, from, to, estimate, scratch.data());
}

}  // namespace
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

    const Grid& grid;
    std::optional<SearchIndex> index;
    std::uint64_t indexed_stamp;  ///< The state of the grid that the index holds for.
    path::Derived<path::Shortcuts> derived;
};

GridSearch::GridSearch(const Grid& grid, std::optional<SearchIndex> index)
    : data_(std::make_shared<Data>(grid, std::move(index))) {
    data_->shortcuts();
}

void GridSearch::update(Rect changed) {
    if (path::stamp_of(grid()) != data_->indexed_stamp) data_->index.reset();
    data_->derived.mend(grid(), [&](path::Shortcuts& shortcuts) { shortcuts.update(grid(), changed); });
}

const Grid& GridSearch::grid() const {
    return data_->grid;
}

Algorithm GridSearch::algorithm_for(SearchOptions options) const {
    const path::Shortcuts& shortcuts = data_->shortcuts();
    if (options.algorithm == Algorithm::astar || !shortcuts.plain_steps) return Algorithm::astar;
    const bool index_holds = data_->index && data_->indexed_stamp == path::stamp_of(grid());
    if (options.algorithm != Algorithm::jps && index_holds && options.moves == Moves::eight)
        return Algorithm::index;
    return shortcuts.planes ? Algorithm::jps : Algorithm::astar;
}

std::optional<CellPath> GridSearch::find(Cell from, Cell to, SearchScratch& scratch,
                                         SearchOptions options) const {
    const Grid& grid = data_->grid;
    if (!grid.allows(from) || !grid.allows(to)) return std::nullopt;
    if (from == to) return CellPath{{from}, 0};
    if (grid.regions.count > 1 && grid.region(from) != grid.region(to)) return std::nullopt;

    CellPath way;
    const Algorithm algorithm = algorithm_for(options);
    const auto& planes = data_->shortcuts().planes;
    if (algorithm == Algorithm::index && !data_->index->empty()) {
        way = path::indexed_path(data_->index->data(), grid, from, to, scratch);
    } else if (algorithm != Algorithm::astar && planes) {
        way.turns = path::jump_path(*planes, from, to, options.moves, scratch);
    }
    // A* also stands in where the index has no answer.
    if (way.turns.empty())
        way = path::astar_path(path::StepGraph(grid, options.moves), from, to, scratch.data());
    if (way.turns.empty()) return std::nullopt;
    way.cost = path::cost_along(grid, way);
    return way;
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
