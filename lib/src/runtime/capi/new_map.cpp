// Maps from pixels and tiles in memory.

#include "handles.hpp"

#include <array>

namespace {

/// Costs as a grid keeps them: a byte for each bit, where 0 is plain ground.
wb::Result<wb::Costs> costs_of(const walkbake_terrain* terrain, wb::Size size) {
    if (terrain == nullptr) return wb::Costs{};
    const wb::Failure refused{wb::Status::invalid_argument};
    std::array<std::uint8_t, 256> places{};
    if (any_null(terrain->kinds, terrain->costs) || !has_area(size, terrain->kind_count) ||
        terrain->cost_count > places.size())
        return refused;

    std::vector<double> values{1};
    for (size_t kind = 0; kind < terrain->cost_count; ++kind) {
        const double cost = terrain->costs[kind];
        if (!(cost >= wb::limits::min_cost && cost <= wb::limits::max_cost)) return refused;
        if (cost == 1) continue;
        if (values.size() == places.size()) return wb::Failure{wb::Status::too_large};
        places[kind] = static_cast<std::uint8_t>(values.size());
        values.push_back(cost);
    }
    std::vector<std::uint8_t> kinds(terrain->kinds, terrain->kinds + terrain->kind_count);
    for (std::uint8_t& kind : kinds) {
        if (kind >= terrain->cost_count) return refused;
        kind = places[kind];
    }
    if (values.size() == 1) return wb::Costs{};
    return wb::Costs{wb::Array(std::move(kinds)), wb::Array(std::move(values))};
}

std::vector<wb::CostLayer> layers_of(const wb::Costs& costs, wb::Size size) {
    std::vector<wb::CostLayer> layers;
    if (costs.empty()) return layers;
    for (size_t place = 1; place < costs.values.size(); ++place)
        layers.push_back({{{wb::Bitmap(size)}, {}}, costs.values[place]});
    const std::uint8_t* place = costs.terrain.data();
    for (int y = 0; y < size.h; ++y)
        for (int x = 0; x < size.w; ++x, ++place)
            if (*place != 0) layers[*place - 1].area.mask.solid.set(x, y);
    return layers;
}

/// A plain copy would borrow from a .wbk, which the new map does not keep alive.
wb::Bitmap own_bits(const walkbake_mask& mask) {
    return cropped(mask.data->solid, mask.data->solid.rect());
}

walkbake_status make_map(wb::MapParts parts, walkbake_map** map) {
    auto made = wb::Map::make(std::move(parts));
    if (!made) return status_of(made.status());
    const auto point = made->add_body({"point", "", {}}, {.rule = {wb::CellRule::Kind::any}});
    if (!point) return status_of(point.status());
    *map = new walkbake_map{std::make_shared<wb::capi::SharedMap>(wb::capi::SharedMap{{}, *std::move(made)})};
    return WALKBAKE_OK;
}

}  // namespace

walkbake_status walkbake_map_of_pixels(const walkbake_mask* solid, const walkbake_terrain* terrain,
                                       walkbake_map** map) {
    return creating(map, [&]() -> walkbake_status {
        if (solid == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        const wb::Size size = solid->data->size();
        const auto costs = costs_of(terrain, size);
        if (!costs) return status_of(costs.status());
        return make_map({.solid = wb::Mask{own_bits(*solid)}, .cost_layers = layers_of(*costs, size)}, map);
    });
}

walkbake_status walkbake_map_of_tiles(const walkbake_mask* blocked, const walkbake_terrain* terrain,
                                      int32_t tile_width, int32_t tile_height, walkbake_map** map) {
    return creating(map, [&]() -> walkbake_status {
        if (blocked == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        const wb::Size cells = blocked->data->size();
        auto costs = costs_of(terrain, cells);
        if (!costs) return status_of(costs.status());
        wb::Tiles tiles{wb::plain_tiling(cells, {tile_width, tile_height}), own_bits(*blocked),
                        *std::move(costs)};
        return make_map({std::move(tiles)}, map);
    });
}
