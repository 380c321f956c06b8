#include "derived.hpp"
#include "ends.hpp"
#include "index_data.hpp"
#include "planner.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake {

struct Router::Data {
    Data(const Grid& grid, const FreeSpace& its_space, std::optional<SearchIndex> its_index)
        : search(grid, its_index), space(its_space), index(std::move(its_index)) {}

    GridSearch search;
    const FreeSpace& space;
    std::optional<SearchIndex> index;
    Revision revision = {};  ///< Of the free space.
    path::Derived<bool> is_space_indexed = {};

    /// Null unless the index has one that still holds, and the options call for it.
    [[nodiscard]] const path::CornerGraph* corners_for(const RouteOptions& options) const {
        // The corners serve 4-way routes too.
        const SearchOptions asked{.algorithm = options.search.algorithm};
        if (!options.smooth || !index || search.algorithm_for(asked) != Algorithm::index) return nullptr;
        const path::CornerGraph& graph = index->data().corner_graph;
        return is_space_indexed.get(revision.number(), [&] { return graph.belongs_to(space.open); })
                   ? &graph
                   : nullptr;
    }
};

const char* name_of(NoRoute reason) {
    constexpr std::array names{"start_blocked", "goal_blocked", "unreachable", "grid_too_coarse"};
    return names[static_cast<std::size_t>(reason)];
}

Router::Router(const Grid& grid, const FreeSpace& space, std::optional<SearchIndex> index)
    : data_(std::make_shared<Data>(grid, space, std::move(index))) {}

void Router::update(Rect changed) {
    data_->search.update(changed);
    data_->revision = Revision();
}

const GridSearch& Router::search() const {
    return data_->search;
}

const FreeSpace& Router::space() const {
    return data_->space;
}

Revision Router::revision() const {
    return data_->revision;
}

Route Router::find(Point from, Point to, SearchScratch& scratch, const RouteOptions& options) const {
    return find(from, std::span(&to, 1), scratch, options);
}

Route Router::find(Point from, std::span<const Point> goals, SearchScratch& scratch,
                   const RouteOptions& options) const {
    return path::plan_route(*this, data_->corners_for(options), from, goals, scratch, options);
}

Point Router::pixel_of(Cell cell) const {
    return path::waypoint_in(search().grid(), cell);
}

std::optional<Cell> Router::cell_for(Point pixel, SearchScratch& scratch, Moves moves) const {
    const auto joined = path::join(search().grid(), space(), pixel, moves, scratch);
    return joined ? std::optional(joined->cell) : std::nullopt;
}

std::optional<CellApproach> Router::approach(Point pixel, SearchScratch& scratch, Moves moves) const {
    const Grid& grid = search().grid();
    const auto joined = path::join(grid, space(), pixel, moves, scratch);
    if (!joined) return std::nullopt;
    CellApproach found{joined->cell, path::walk_of(grid, pixel, *joined)};
    found.length = length_along(found.waypoints);
    return found;
}

}  // namespace walkbake
