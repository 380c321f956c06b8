#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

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

// These are cut to the box round their pixels inside a map of `size`.
[[nodiscard]] std::vector<Gate> compose_gates(Session& session, const Scene& scene, Size size);
[[nodiscard]] std::vector<CostLayer> compose_cost_layers(Session& session, const Scene& scene, Size size);

}  // namespace walkbake
