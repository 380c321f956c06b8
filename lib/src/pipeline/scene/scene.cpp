#include <walkbake/grid/parts.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace walkbake {
namespace {

/// In the order of `MapKind`.
constexpr std::array kind_names{"image",    "level", "tiled",    "ldtk", "ros",
                                "movingai", "wbk",   "rpgmaker", "godot"};

}  // namespace

const char* name_of(MapKind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

SolidChoice SolidChoice::over(const SolidChoice& fallback) const {
    return {mode ? mode : fallback.mode,
            mode ? colour : fallback.colour,
            tolerance ? tolerance : fallback.tolerance,
            threshold ? threshold : fallback.threshold,
            background ? background : fallback.background,
            mode ? other_colours : fallback.other_colours,
            colour_tolerance ? colour_tolerance : fallback.colour_tolerance};
}

SolidRule SolidChoice::rule() const {
    const SolidRule usual;
    return {mode.value_or(usual.mode),
            tolerance.value_or(usual.tolerance),
            threshold.value_or(usual.threshold),
            colour,
            background,
            other_colours,
            colour_tolerance.value_or(usual.colour_tolerance)};
}

Place place_of(const Layer& layer) {
    const auto* image = std::get_if<ImageFile>(&layer.source);
    return layer.place.file.empty() && image != nullptr ? Place{image->path} : layer.place;
}

Size size_from(Size source, const Layer& layer) {
    if (layer.size) return *layer.size;
    const std::int64_t width = std::max(1LL, std::llround(source.w * layer.scale));
    const std::int64_t height = std::max(1LL, std::llround(source.h * layer.scale));
    require_map_size(width, height, place_of(layer));
    return {static_cast<int>(width), static_cast<int>(height)};
}

Size size_of(Session& session, const Layer& layer) {
    if (const auto* file = std::get_if<ImageFile>(&layer.source))
        return size_from(read_image_size(session.open(file->path, layer.place)), layer);
    return size_from(std::get<std::shared_ptr<const Mask>>(layer.source)->size(), layer);
}

Size size_of(Session& session, const Scene& scene) {
    if (scene.size) return *scene.size;
    if (scene.tiles) return pixels_under(scene.tiles->tiling);
    const auto bounds_map = [](const Layer& layer) {
        return layer.op == Layer::Op::solid || layer.op == Layer::Op::art;
    };
    const bool any_bounds_map = std::any_of(scene.layers.begin(), scene.layers.end(), bounds_map);
    Size reach;
    for (const Layer& layer : scene.layers) {
        if (any_bounds_map && !bounds_map(layer)) continue;
        const Size size = size_of(session, layer);
        reach = {std::max(reach.w, layer.offset.x + size.w), std::max(reach.h, layer.offset.y + size.h)};
    }
    require_map_size(reach.w, reach.h, {scene.file});
    return reach;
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
