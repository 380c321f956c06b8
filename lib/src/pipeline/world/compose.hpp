#pragma once

#include <walkbake/image/read.hpp>
#include <walkbake/level/level.hpp>

/// From a scene's layers to pixels.
namespace walkbake {

/// The scene's own size, or else as far as its solid and art layers reach. Reads only the images' headers.
[[nodiscard]] Size measure(Session& session, const Scene& scene);

struct Composed {
    Mask mask;
    Bitmap faint;  ///< Empty unless it was asked for.
};

/// Unites the solid layers, inverts if the scene says so, then carves.
[[nodiscard]] Composed compose(Session& session, const Scene& scene, Size size, bool keep_faint);

/// See `Level::bits_of`.
[[nodiscard]] BitArea compose_area(Session& session, const Area& area, const Lattice& lattice);
/// Those of the level's scene.
[[nodiscard]] std::vector<Gate> compose_gates(const Level& level);
[[nodiscard]] std::vector<CostLayer> compose_cost_layers(Session& session, const Scene& scene,
                                                         const Lattice& lattice);

/// How a warning begins about art with much shadow, if this is such art.
[[nodiscard]] std::optional<std::string> faint_share(const ImageMask& pixels);

}  // namespace walkbake
