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
[[nodiscard]] Tiles with_layers(Session& session, const Scene& scene, const Lattice& lattice);

/// Calls `visit(rect)` with the pixels of each run of set bits in `cells`.
template <class Visit>
void for_each_rect(const Bitmap& cells, const Tiling& tiling, Visit visit) {
    for (int y = 0; y < cells.height(); ++y)
        for_each_run(cells.row(y), [&](int begin, int end) {
            visit(hull(tiling.rect_of({begin, y}), tiling.rect_of({end - 1, y})));
        });
}

}  // namespace walkbake
