#pragma once

#include <walkbake/core/once.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/map/map.hpp>

#include <deque>
#include <map>

namespace walkbake {

struct Map::State {
    std::string name;
    Mask mask;
    std::optional<Tiling> tiling;
    Costs tile_costs;
    Lattice lattice;
    std::vector<Gate> gates;
    std::vector<CostLayer> cost_layers;
    std::vector<NamedPoint> points;
    std::vector<Link> links;
    Radius key_reach;
    std::optional<BakedMap> baked;  ///< Dropped by the first edit that changes a bit.

    std::vector<bool> shut;  ///< For each gate.
    /// For each gate, what its rectangle holds with every gate open. Empty until a gate is first shut.
    std::vector<Patch> under_gates;

    std::map<int, Once<Costs>> costs_by_cell;  ///< Bodies with one size of cell share them.
    std::deque<MapBody> bodies;
};

/// Which bodies of a `.wbk` hold what a body needs.
struct Bakes {
    std::optional<std::size_t> space;
    std::optional<std::size_t> grid;  ///< And its index.
};

struct MapBody::State {
    const Map::State& map;
    NamedBody named;
    GridOptions options;
    const Once<Costs>* costs = nullptr;  ///< One of the map's.
    Bakes bakes = {};

    Once<FreeSpace> space = {};
    Once<Regions> space_regions = {};  ///< Under tile movement, joined by steps that lead both ways.
    Once<Grid> grid = {};
    Once<SearchIndex> index = {};
    Once<Router> router = {};
    Once<Router> indexed_router = {};
    /// Those whose index an edit has set aside. Their copies are still in use, and must hear of later edits.
    std::vector<Router> former_routers = {};

    /// Brings what has been baked up to date with the map's mask, which has changed within `changed`.
    void mend(Rect changed);
};

}  // namespace walkbake
