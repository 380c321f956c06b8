#include "tiles.hpp"

#include "compose.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/grid/parts.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// `top`, where a layer gave it a cost, and else `below`.
Costs laid_over(const Costs& top, const Costs& below, const Place& place) {
    if (top.empty()) return borrowed(below);
    if (below.empty()) return top;
    std::vector<double> values(below.values.begin(), below.values.end());
    const std::size_t shift = values.size() - 1;
    values.insert(values.end(), top.values.begin() + 1, top.values.end());
    if (values.size() > limits::cost_layers + 1)
        throw Error(place, fmt::format("a map has at most {} different costs", limits::cost_layers),
                    "use fewer");
    std::vector<std::uint8_t> indices(below.terrain.begin(), below.terrain.end());
    for (std::size_t i = 0; i < indices.size(); ++i)
        if (top.terrain[i] != 0) indices[i] = static_cast<std::uint8_t>(top.terrain[i] + shift);
    return {Array(std::move(indices)), Array(std::move(values))};
}

}  // namespace

Tiles cut_into_tiles(const Mask& mask, std::span<const CostLayer> costs, const GridOptions& options,
                     const Place& place) {
    if (const auto failure = check_options(options))
        throw Error(place, failure->message, "change the grid's options");
    Bitmap blocked = walkable_cells(mask, Body(), options);
    invert(blocked);
    return {
        plain_tiling(blocked.size(), {options.cell_size, options.cell_size}), std::move(blocked),
        value_or_throw(bake_costs(costs, mask.size(), options.cell_size), place, "change the cost layers")};
}

Tiles with_layers(Session& session, const Scene& scene, const Lattice& lattice) {
    const Tiles& own = *scene.tiles;
    Bitmap blocked = borrowed(own.blocked);
    const auto lay = [&](Layer::Op op, Blend how) {
        for (const Layer& layer : scene.layers) {
            if (layer.op != op) continue;
            const Patch cells = compose_area(session, layer, lattice).patch();
            blend(blocked, cells.mask.solid, cells.at, how);
        }
    };
    lay(Layer::Op::solid, Blend::unite);
    if (scene.invert) invert(blocked);
    lay(Layer::Op::carve, Blend::subtract);

    const Place place{scene.file};
    const std::vector<CostLayer> layers = compose_cost_layers(session, scene, lattice);
    const Costs costs =
        value_or_throw(bake_costs(layers, own.tiling.cells, 1), place, "change the cost layers");
    return {borrowed(own.tiling), std::move(blocked), laid_over(costs, own.costs, place)};
}

}  // namespace walkbake
