#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

/// Between pixels and the cells of tile movement.
namespace walkbake {

/// The tiles of a painted map. Under `fit` a tile must lie wholly inside it.
[[nodiscard]] Tiles cut_into_tiles(const Mask& mask, std::span<const CostLayer> costs,
                                   const GridOptions& options, const Place& place);

/// The scene's own tiles, with its layers laid over them in the order that pixels take: solid, invert, carve.
/// The result may borrow from the scene.
[[nodiscard]] Tiles with_layers(Session& session, const Scene& scene, Size size);

/// Each bit of `cells` as the pixels of its cell, in a map of `size`.
[[nodiscard]] Bitmap pixels_of_cells(const Bitmap& cells, const Tiling& tiling, Size size);

}  // namespace walkbake
