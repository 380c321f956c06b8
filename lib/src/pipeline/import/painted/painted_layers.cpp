#include "painted_layers.hpp"

#include "../picks/tile_groups.hpp"
#include "painted_image.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/scene/legend.hpp>
#include <walkbake/scene/notation.hpp>

#include <algorithm>

namespace walkbake {
namespace {

const ImageFile* with_legend(const Layer& layer) {
    const auto* file = std::get_if<ImageFile>(&layer.source);
    return file != nullptr && file->legend ? file : nullptr;
}

/// A colour that no map has is likelier a slip, or a lost door, than meant.
void count_colours(Session& session, const PickScope& scope, const Scene& scene, const Layer& layer,
                   const PaintedImage& image) {
    const ImageFile& file = *with_legend(layer);
    const Legend& legend = *file.legend;
    for (std::size_t i = 0; i < legend.colours.size(); ++i) {
        const Legend::Meaning& meaning = legend.meanings[i];
        const std::string key = MatchTally::key_of(meaning.place);
        if (image.is_used[i] || meaning.is_optional || scope.lacks_maps) {
            scope.tally.hit(key);
            continue;
        }
        // It may lack the colour, but does not answer for the other images of its legend.
        if (layer.is_optional) continue;
        scope.tally.miss(key, scene.name, [&] {
            Miss::Weight weight = scope.weight_of_miss(meaning.place, scene.file);
            if (!legend.stands_out(i)) weight = Miss::Weight::warning;
            std::string problem = "no pixel has the colour " + to_string(legend.colours[i]);
            if (layer.size || layer.scale != 1) problem += " at this size";
            // That reads the image again, which is too dear while the next map may yet have the colour.
            if (scope.is_alone && weight == Miss::Weight::doubt) {
                const SolidRule wanted{.mode = SolidRule::Mode::colour, .colour = legend.colours[i]};
                const auto nearest = nearest_to_solid(session.open(file.path), wanted);
                if (nearest && !wanted.is_solid(*nearest))
                    problem += ", and the nearest is " + to_string(*nearest);
            }
            return Miss{weight,
                        {meaning.place, problem,
                         meaning.is_plain()
                             ? R"(check the art and "colour_tolerance", or remove this colour)"
                             : R"(check the art and "colour_tolerance", or add "optional": true)"}};
        });
    }
}

void count_idle_legend(const PickScope& scope, const Legend& legend, const Scene& scene) {
    const auto goes_by_it = [&](const Layer& layer) {
        return with_legend(layer) != nullptr && with_legend(layer)->legend.get() == &legend;
    };
    // A baked map holds what the legend gave.
    if (scene.kind == MapKind::wbk || scope.lacks_maps ||
        std::any_of(scene.layers.begin(), scene.layers.end(), goes_by_it))
        return;
    const Place& place = legend.meanings.front().place;
    // The name sorts last, so that what a painted map has to say comes first.
    scope.tally.miss(MatchTally::key_of(place), "~", [&] {
        return Miss{scope.weight_of_miss(place, scene.file),
                    {place, "no image goes by this legend",
                     R"(it serves the solid layers that have no "solid" or "colours" of their own)"}};
    });
}

/// The edges of the map that `box` touches.
std::vector<Property> sides_touched(Rect box, Size map) {
    std::vector<Property> sides;
    if (box.x <= 0) sides.push_back({"side", "left"});
    if (box.right() >= map.w) sides.push_back({"side", "right"});
    if (box.y <= 0) sides.push_back({"side", "up"});
    if (box.bottom() >= map.h) sides.push_back({"side", "down"});
    return sides;
}

void add_blobs(const Layer& layer, std::vector<Blob> blobs, const std::string& level, Size map,
               std::vector<MapObject>& objects) {
    const ImageFile& file = *with_legend(layer);
    const Legend& legend = *file.legend;
    const std::string name = stem_of(file.path);
    const auto info = std::make_shared<const LayerInfo>(LayerInfo{{name}, name, nullptr, level});
    for (Blob& blob : blobs) {
        for (Rect& run : blob.runs)
            run = run.moved(layer.offset);
        MapObject& object = objects.emplace_back(MapObject{{*legend.meanings[blob.colour].object, info}});
        object.id = std::to_string(objects.size());
        object.place = {file.path};
        give_runs(object, std::move(blob.runs), {1, 1});
        Traits seen{.properties = sides_touched(bounds_of_group(object), map)};
        if (blob.colour < legend.colours.size())
            seen.properties.push_back({"colour", to_string(legend.colours[blob.colour])});
        object.traits.inherit(seen);
    }
}

Layer with_pixels(Layer layer, Bitmap pixels) {
    std::get<ImageFile>(layer.source).pixels = std::make_shared<const Mask>(Mask{std::move(pixels)});
    return layer;
}

}  // namespace

std::vector<MapObject> read_legends(Session& session, const PickScope& scope, const Legend* shared,
                                    Scene& scene) {
    if (shared != nullptr) count_idle_legend(scope, *shared, scene);
    if (std::none_of(scene.layers.begin(), scene.layers.end(), with_legend)) return {};
    const Size map = size_of(session, scene);
    bool has_walls = scene.tiles != nullptr;
    std::vector<std::size_t> marks;  // The layers with objects or costs.
    std::vector<MapObject> objects;
    std::vector<Layer> layers;
    for (const Layer& layer : scene.layers) {
        const ImageFile* file = with_legend(layer);
        if (file == nullptr) {
            layers.push_back(layer);
            has_walls = has_walls || layer.op == Layer::Op::solid;
            continue;
        }
        PaintedImage image = read_painted(session, layer);
        count_colours(session, scope, scene, layer, image);
        has_walls = has_walls || any_set(image.walls, image.walls.rect());
        if (!image.blobs.empty() || !image.costs.empty()) marks.push_back(layers.size());
        Layer& walls = layers.emplace_back(with_pixels(layer, std::move(image.walls)));
        walls.is_optional = layer.is_optional || !file->legend->paints_walls(file->invert);
        for (auto& [cost, pixels] : image.costs) {
            Layer& ground = layers.emplace_back(with_pixels(layer, std::move(pixels)));
            ground.op = Layer::Op::cost;
            ground.cost = cost;
        }
        add_blobs(layer, std::move(image.blobs), scene.name, map, objects);
    }
    // One legend may serve a layer of walls and a layer of marks, which is then not blank for lack of walls.
    for (const std::size_t layer : marks)
        layers[layer].is_optional = layers[layer].is_optional || has_walls;
    scene.layers = std::move(layers);
    return objects;
}

}  // namespace walkbake
