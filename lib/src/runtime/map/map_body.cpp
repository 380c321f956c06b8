// What is baked for a body, and what can be asked of it.
#include "state.hpp"

#include <walkbake/grid/tile_regions.hpp>
#include <walkbake/path/flood.hpp>

namespace walkbake {
namespace {

Result<Grid> new_grid(const MapBody::State& body) {
    const Map::State& map = body.map;
    if (map.tiling) return grid_of(Tiles{borrowed(*map.tiling), map.mask.solid, borrowed(map.tile_costs)});
    Result<Grid> grid = bake_grid(map.mask, body.named.body, body.options);
    const auto costs = body.costs->try_get(
        [&] { return bake_costs(map.cost_layers, map.lattice.size(), body.options.cell_size); });
    if (!costs) return costs.failure();
    if (grid) grid->costs = borrowed(**costs);
    return grid;
}

/// Within one of these, the body can walk from anywhere to anywhere.
const Regions& regions_of(const MapBody::State& body, const FreeSpace& space) {
    return body.space_regions.get([&] {
        return body.map.tiling ? label_tiles(space.open, *body.map.tiling, Joined::both_ways)
                               : label_regions(space.open);
    });
}

Bitmap flooded_tiles(const Bitmap& open, const Tiling& tiling, Cell start) {
    Bitmap reached(open.size());
    reached.set(start.x, start.y);
    std::vector<Cell> edge{start};
    while (!edge.empty()) {
        const Cell cell = edge.back();
        edge.pop_back();
        for (const Sides one : side::each) {
            const Cell next = tiling.beyond(cell, one);
            if ((tiling.sides_of(cell) & one) == 0 || !open.test(next.x, next.y) ||
                reached.test(next.x, next.y))
                continue;
            reached.set(next.x, next.y);
            edge.push_back(next);
        }
    }
    return reached;
}

/// The bits that the body can walk to from the bit `start`.
Bitmap reach_from(const MapBody::State& body, const FreeSpace& space, Bit start) {
    if (!space.holds(start)) return {};
    if (body.map.tiling) return flooded_tiles(space.open, *body.map.tiling, {start.x, start.y});
    const Regions& regions = regions_of(body, space);
    const RegionId region = regions.holding(start);
    Bitmap reached(space.size());
    for (int y = 0; y < regions.height(); ++y)
        for (const Regions::Run& run : regions.row(y))
            if (run.region == region) fill_run(reached.edit_row(y), run.begin, run.end);
    return reached;
}

}  // namespace

MapBody::MapBody(std::unique_ptr<State> state) : state_(std::move(state)) {}
MapBody::~MapBody() = default;

const NamedBody& MapBody::named() const {
    return state_->named;
}

const GridOptions& MapBody::grid_options() const {
    return state_->options;
}

Result<const FreeSpace*> MapBody::free_space() const {
    const State& own = *state_;
    return own.space.try_get([&]() -> Result<FreeSpace> {
        if (own.map.baked && own.bakes.space) return own.map.baked->free_space(*own.bakes.space);
        return walkbake::free_space(own.map.mask, body());
    });
}

Result<const Grid*> MapBody::grid() const {
    const State& own = *state_;
    return own.grid.try_get([&] {
        const bool is_stored = own.map.baked && own.bakes.grid && !own.map.tiling;
        return is_stored ? own.map.baked->grid(*own.bakes.grid) : new_grid(own);
    });
}

bool MapBody::has_baked_index() const {
    const State& own = *state_;
    return own.map.baked && own.bakes.grid && own.map.baked->has_index(*own.bakes.grid);
}

Result<SearchIndex> MapBody::index() const {
    const State& own = *state_;
    const auto cells = grid();
    if (!cells) return cells.failure();
    const auto kept = own.index.try_get([&]() -> Result<SearchIndex> {
        if (!has_baked_index()) {
            const auto space = free_space();
            if (!space) return space.failure();
            return SearchIndex::build(**cells, **space);
        }
        const auto bytes = own.map.baked->index_bytes(*own.bakes.grid);
        if (!bytes) return bytes.failure();
        return SearchIndex::open(*bytes, **cells);
    });
    if (!kept) return kept.failure();
    return **kept;
}

Result<Router> MapBody::router(SearchOptions options) const {
    const auto cells = grid();
    if (!cells) return cells.failure();
    const auto space = free_space();
    if (!space) return space.failure();
    const bool by_name = options.algorithm == Algorithm::index;
    const bool is_at_hand = options.algorithm == Algorithm::automatic && has_baked_index();
    if (options.pinned || options.moves != Moves::eight || !(by_name || is_at_hand))
        return state_->router.get([&] { return Router(**cells, **space); });
    const auto known = index();
    if (!known) return known.failure();
    return state_->indexed_router.get([&] { return Router(**cells, **space, *known); });
}

Result<bool> MapBody::fits(Point position) const {
    const auto space = free_space();
    if (!space) return space.failure();
    return (*space)->holds(state_->map.lattice.bit_at(position));
}

Result<bool> MapBody::connected(Point from, Point to) const {
    const auto space = free_space();
    if (!space) return space.failure();
    const Bit start = state_->map.lattice.bit_at(from);
    const Bit end = state_->map.lattice.bit_at(to);
    if (!(*space)->holds(start) || !(*space)->holds(end)) return false;
    const Regions& regions = regions_of(*state_, **space);
    if (regions.holding(start) == regions.holding(end)) return true;
    return state_->map.tiling && reach_from(*state_, **space, start).test(end.index());
}

Result<int> MapBody::suggested_cell(Point from, Point to) const {
    const auto space = free_space();
    if (!space) return space.failure();
    const auto has_way = state_->map.tiling ? Result<bool>(false) : connected(from, to);
    GridOptions finer = state_->options;
    SearchScratch scratch;
    finer.cell_size = std::min(finer.cell_size - 1, largest_suggested_cell);
    for (; has_way && *has_way && finer.cell_size > 0; --finer.cell_size) {
        const Result<Grid> cells = bake_grid(state_->map.mask, body(), finer);
        if (!cells) return cells.failure();
        if (Router(*cells, **space).find(from, to, scratch, {.list_cells = false}).found)
            return finer.cell_size;
    }
    return Failure{Status::missing, "no grid of smaller cells has a way between the two"};
}

Result<Point> MapBody::nearest_free(Point position, std::optional<Point> reachable_from) const {
    const auto space = free_space();
    if (!space) return space.failure();
    const Map::State& map = state_->map;
    const Bit bit = map.lattice.bit_at(position);
    const auto nearest =
        reachable_from
            ? nearest_set(reach_from(*state_, **space, map.lattice.bit_at(*reachable_from)), bit.index())
            : nearest_set((*space)->open, bit.index());
    if (!nearest) return Failure{Status::missing, "there is no such position where the body can stand"};
    return Bit::at(*nearest) == bit ? position : map.lattice.pixel_of(Bit::at(*nearest));
}

}  // namespace walkbake
