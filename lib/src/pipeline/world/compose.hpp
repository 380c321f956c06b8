#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/map/lattice.hpp>
#include <walkbake/scene/scene.hpp>

/// From a scene's layers to a map's bits.
namespace walkbake {

/// As `size_of`, and warns of images that differ in size.
[[nodiscard]] Size measure(Session& session, const Scene& scene);

struct Composed {
    Mask mask;
    Bitmap faint;                     ///< Empty unless it was asked for.
    std::vector<Error> blank_layers;  ///< See `Level::blank_layers`.
};

/// Unites the solid layers, inverts if the scene says so, then carves.
[[nodiscard]] Composed compose(Session& session, const Scene& scene, Size size, bool keep_faint);

/// The tiles of a painted map. Under `fit` a tile must lie wholly inside it.
[[nodiscard]] Tiles cut_into_tiles(const Mask& mask, std::span<const CostLayer> costs,
                                   const GridOptions& options, const Place& place);

/// The scene's own tiles, with its layers laid over them in the order that pixels take: solid, invert, carve.
/// The result may borrow from the scene. Adds to `blank_layers` as `compose` does.
[[nodiscard]] Tiles compose_tiles(Session& session, const Scene& scene, const Lattice& lattice,
                                  std::vector<Error>& blank_layers);

/// See `Lattice::bits_under`. `named_at` is for errors, unless the area has a place of its own.
[[nodiscard]] BitArea compose_area(Session& session, Area area, const Lattice& lattice,
                                   const Place& named_at = {});
[[nodiscard]] std::vector<Gate> compose_gates(Session& session, const Scene& scene, const Lattice& lattice);
[[nodiscard]] std::vector<CostLayer> compose_cost_layers(Session& session, const Scene& scene,
                                                         const Lattice& lattice);

/// How a warning begins about art with much shadow, if this is such art.
[[nodiscard]] std::optional<std::string> faint_share(const ImageMask& pixels);

}  // namespace walkbake
