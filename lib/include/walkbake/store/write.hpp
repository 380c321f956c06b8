#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/space/free_space.hpp>
#include <walkbake/store/contents.hpp>

#include <cstddef>
#include <functional>

namespace walkbake {

/// What goes into a `.wbk`. It only refers to the data.
struct MapContents {
    struct PerBody {
        const NamedBody& body;
        const FreeSpace& space;
        const Grid& grid;
        std::span<const std::byte> index = {};  ///< From `SearchIndex::bytes`; empty for none.
    };

    const Mask& mask;
    std::vector<PerBody> bodies;  ///< At least one.
    Point origin = {};
    std::span<const NamedPoint> points = {};
    std::span<const Gate> gates = {};
    std::span<const CostLayer> cost_layers = {};
    bool is_tile_map = false;
    std::optional<MetricFrame> metric = {};
    std::span<const Link> links = {};
    /// If the one body's grid has a tiling, `mask` has a bit for each cell, and this is the map in pixels.
    /// Unset, it reaches as far as the cells do.
    std::optional<Size> size = {};
    std::string name = {};
    Radius key_reach = {};
};

using ByteSink = std::function<void(std::span<const std::byte>)>;

/// Gives `sink` the file piece by piece, without copying the large arrays.
/// Equal contents give equal bytes.
void write_baked_map(const MapContents& contents, const ByteSink& sink);

}  // namespace walkbake
