#include <walkbake/scene/scene.hpp>

#include <algorithm>
#include <array>

namespace walkbake {
namespace {

/// In the order of `MapKind`.
constexpr std::array kind_names{"image", "level", "tiled", "ldtk", "ros", "movingai", "wbk", "rpgmaker"};

}  // namespace

const char* name_of(MapKind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

SolidChoice SolidChoice::over(const SolidChoice& fallback) const {
    return {mode ? mode : fallback.mode, mode ? colour : fallback.colour,
            tolerance ? tolerance : fallback.tolerance, threshold ? threshold : fallback.threshold,
            background ? background : fallback.background};
}

SolidRule SolidChoice::rule() const {
    const SolidRule usual;
    return {mode.value_or(usual.mode), tolerance.value_or(usual.tolerance),
            threshold.value_or(usual.threshold), colour, background};
}

bool has_image_layers(const Scene& scene) {
    return std::any_of(scene.layers.begin(), scene.layers.end(),
                       [](const Layer& layer) { return std::holds_alternative<ImageFile>(layer.source); });
}

std::vector<ImageFile*> image_files(Scene& scene) {
    std::vector<ImageFile*> images;
    const auto add = [&](Layer& layer) {
        if (auto* image = std::get_if<ImageFile>(&layer.source)) images.push_back(image);
    };
    for (Layer& layer : scene.layers)
        add(layer);
    for (GateSpec& gate : scene.gates)
        if (auto* layer = std::get_if<Layer>(&gate.area)) add(*layer);
    return images;
}

}  // namespace walkbake
