#include "astar.hpp"
#include "index_data.hpp"
#include "scratch.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake {

using namespace path;

namespace {

int steps_between(Cell a, Cell b) {
    return line_steps(as_point(a), as_point(b));
}

/// Straight and diagonal steps are summed apart, so that equal paths get the very same number.
double cost_along(const Grid& grid, std::span<const Cell> turns) {
    std::array<double, 2> sums{};
    for (std::size_t i = 1; i < turns.size(); ++i) {
        const Cell from = turns[i - 1];
        const Cell to = turns[i];
        double& sum = sums[from.x != to.x && from.y != to.y ? 1 : 0];
        if (grid.costs.empty()) {
            sum += steps_between(from, to);
            continue;
        }
        for (Cell cell = from; cell != to;) {
            const Cell next{cell.x + sign(to.x - cell.x), cell.y + sign(to.y - cell.y)};
            sum += (grid.cost(cell) + grid.cost(next)) / 2;
            cell = next;
        }
    }
    return sums[0] + sums[1] * root_two;
}

template <class Estimate>
std::vector<Cell> guided_path(const Ground& ground, Cell from, Cell to, Estimate estimate, double limit,
                              SearchScratch& scratch) {
    auto& memory = scratch.data();
    const auto is_goal = [to](Cell cell) { return cell == to; };
    const auto end = astar(ground, {&from, 1}, estimate, is_goal, limit, memory.distances, memory.queue);
    return end ? turns_to(to, ground, memory.distances) : std::vector<Cell>{};
}

}  // namespace

std::vector<Cell> path::astar_path(const Ground& ground, Cell from, Cell to, SearchScratch& scratch,
                                   double limit) {
    const auto estimate = [&](Cell cell) { return ground.lower_bound(cell, to); };
    return guided_path(ground, from, to, estimate, limit, scratch);
}

SearchScratch::SearchScratch() : data_(std::make_unique<Data>()) {}
SearchScratch::SearchScratch(SearchScratch&&) noexcept = default;
SearchScratch& SearchScratch::operator=(SearchScratch&&) noexcept = default;
SearchScratch::~SearchScratch() = default;

std::vector<Cell> CellPath::cells() const {
    if (turns.empty()) return {};
    std::size_t count = 1;
    for (std::size_t i = 1; i < turns.size(); ++i)
        count += steps_between(turns[i - 1], turns[i]);

    // Most legs are short, so writing whole blocks and then stepping back saves mispredicted branches.
    constexpr int block = 8;
    std::vector<Cell> cells(count + block);
    Cell* leg = cells.data();
    for (std::size_t i = 1; i < turns.size(); ++i) {
        const Cell from = turns[i - 1];
        const Point step{sign(turns[i].x - from.x), sign(turns[i].y - from.y)};
        const int length = steps_between(from, turns[i]);
        Cell cell = from;
        for (int done = 0; done < length; done += block)
            for (int k = 0; k < block; ++k)
                leg[done + k] = std::exchange(cell, {cell.x + step.x, cell.y + step.y});
        leg += length;
    }
    *leg = turns.back();
    cells.resize(count);
    return cells;
}

struct GridSearch::Data {
    const Grid& grid;
    std::optional<SearchIndex> index;
    JumpPlanes planes;

    /// Empty if the index has no answer.
    [[nodiscard]] std::vector<Cell> indexed_path(Cell from, Cell to, SearchScratch& scratch) const {
        const SearchIndex::Data& known = index->data();
        if (known.kind == IndexKind::empty) return jump_path(planes, from, to, Moves::eight, scratch);
        if (known.kind == IndexKind::hierarchy)
            return hierarchy_path(known.hierarchy, known.subgoals, known.node_of, from, to, scratch);
        const LandmarkBound bound(known.landmarks.view(), grid.columns(), to);
        const Ground ground(grid, Moves::eight);
        const auto estimate = [&](Cell cell) { return std::max(ground.lower_bound(cell, to), bound(cell)); };
        return guided_path(ground, from, to, estimate, infinity, scratch);
    }
};

GridSearch::GridSearch(const Grid& grid, std::optional<SearchIndex> index)
    : data_(std::make_shared<Data>(
          Data{grid, std::move(index), grid.costs.empty() ? JumpPlanes(grid.walkable) : JumpPlanes()})) {}

const Grid& GridSearch::grid() const {
    return data_->grid;
}

Algorithm GridSearch::algorithm_for(SearchOptions options) const {
    const bool index_applies = data_->index && options.moves == Moves::eight;
    if (options.algorithm == Algorithm::astar) return Algorithm::astar;
    if (options.algorithm != Algorithm::jps && index_applies) return Algorithm::index;
    return grid().costs.empty() ? Algorithm::jps : Algorithm::astar;
}

std::optional<CellPath> GridSearch::find(Cell from, Cell to, SearchScratch& scratch,
                                         SearchOptions options) const {
    const Grid& grid = data_->grid;
    if (!grid.allows(from) || !grid.allows(to)) return std::nullopt;
    if (from == to) return CellPath{{from}, 0};
    if (grid.regions.count > 1 && grid.region(from) != grid.region(to)) return std::nullopt;

    CellPath path;
    const Algorithm algorithm = algorithm_for(options);
    if (algorithm == Algorithm::index) path.turns = data_->indexed_path(from, to, scratch);
    if (algorithm == Algorithm::jps) path.turns = jump_path(data_->planes, from, to, options.moves, scratch);
    // A* also stands in where the index has no answer.
    if (path.turns.empty()) path.turns = astar_path(Ground(grid, options.moves), from, to, scratch);
    if (path.turns.empty()) return std::nullopt;
    path.cost = cost_along(grid, path.turns);
    return path;
}

struct PixelSearch::Data {
    Regions regions;
    JumpPlanes planes;
};

PixelSearch::PixelSearch(const FreeSpace& space)
    : data_(std::make_shared<Data>(Data{label_regions(space.open), JumpPlanes(space.open)})) {}

const Regions& PixelSearch::regions() const {
    return data_->regions;
}

std::optional<PixelPath> PixelSearch::find(Point from, Point to, SearchScratch& scratch, Moves moves) const {
    const RegionId region = regions().at(from);
    if (region == no_region || region != regions().at(to)) return std::nullopt;
    PixelPath path;
    for (const Cell turn : jump_path(data_->planes, as_cell(from), as_cell(to), moves, scratch))
        path.waypoints.push_back(as_point(turn));
    path.length = length_along(path.waypoints);
    return path;
}

}  // namespace walkbake
