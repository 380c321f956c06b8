#include "apply_options.hpp"

#include <walkbake/scene/notation.hpp>

namespace walkbake {
namespace {

/// The scene takes what the file says, under what a `--config` file has said.
void adopt(Scene& scene, const BakedFile& baked) {
    const GridOptions options = baked.take(baked->grid_options());
    const bool had_body = !baked.bodies().front().spec.empty();
    scene.size = baked->size();
    scene.origin = baked->origin();
    scene.metric = baked->metric();
    if (baked->has_tiles()) scene.tiles = std::make_shared<const Tiles>(baked.take(baked->tiles()));
    if (baked->is_tile_map()) scene.tile_size = options.cell_size;
    if (!scene.cell_size) scene.cell_size = options.cell_size;
    // What was only the default for no body must not bind a body given now.
    if (!scene.cell_rule && (had_body || options.rule.kind != CellRule::Kind::any))
        scene.cell_rule = options.rule;
    if (!scene.align && (had_body || options.align != Align::center)) scene.align = options.align;

    std::vector<PointSpec> points;
    for (const NamedPoint& point : baked.take(baked->points()))
        points.emplace_back(PointSpec{point.name, point.at}).is_all_of_area = point.is_all_of_area;
    std::erase_if(scene.points, [&](const PointSpec& added) {
        return std::any_of(points.begin(), points.end(),
                           [&](const PointSpec& own) { return own.name == added.name; });
    });
    scene.points.insert(scene.points.begin(), points.begin(), points.end());
    const std::vector<Gate> gates = baked.take(baked->gates());
    std::erase_if(scene.gates, [&](const GateSpec& added) {
        return std::any_of(gates.begin(), gates.end(),
                           [&](const Gate& own) { return own.name == added.name; });
    });
}

void apply_flags(Scene& scene, const LoadOptions& options) {
    scene.invert = scene.invert || options.invert;
    for (const std::string& path : options.carve)
        scene.layers.push_back({ImageFile{path, options.import.solid}, Layer::Op::carve});
    if (options.import.movement) scene.movement = *options.import.movement;
    if (scene.tiles) scene.movement = Movement::tiles;
    if (options.cell_size) scene.cell_size = options.cell_size;
    if (options.cell_rule) scene.cell_rule = options.cell_rule;
    if (options.align) scene.align = options.align;
}

void warn_of_idle_flags(Session& session, Scene& scene, const LoadOptions& options) {
    const SolidChoice& solid = options.import.solid;
    const auto images = image_files(scene);
    const bool is_bits = images.empty() && (scene.kind == MapKind::wbk || scene.kind == MapKind::moving_ai);
    const auto uses_luma = [](const ImageFile* image) {
        return image->solid.mode == SolidRule::Mode::dark || image->solid.mode == SolidRule::Mode::light;
    };
    // A tolerance may be meant for a sprite.
    if (is_bits && (solid.mode || solid.threshold || (solid.tolerance && options.bodies.empty()))) {
        session.warn({scene.file},
                     "--solid, --tolerance and --threshold change nothing here: this map holds no art");
    } else if (solid.threshold && scene.kind == MapKind::image &&
               std::none_of(images.begin(), images.end(), uses_luma)) {
        session.warn({scene.file}, "--threshold applies only with --solid dark or --solid light");
    }
}

void protect_references(Session& session, Scene& scene) {
    for (const ImageFile* image : image_files(scene))
        session.protect(image->path);
    for (const BodySpec& body : scene.bodies)
        session.protect(std::string(split_anchor(body.spec).shape));
    for (const TraceSpec& trace : scene.traces)
        session.protect(trace.path);
}

void warn_of_flags_for_pixels(Session& session, const Scene& scene, const LoadOptions& options) {
    if (!options.bodies.empty() || options.align)
        session.warn({scene.file},
                     "--body and --align change nothing under tile movement, where a walker fills one cell");
    if (!scene.tiles) return;
    const Size tile = scene.tiles->tiling.cell_size;
    if (options.cell_rule || options.cell_size.value_or(tile.w) != tile.w)
        session.warn({scene.file},
                     "--cell and --cell-rule change nothing here: under tile movement a cell is a tile");
}

}  // namespace

ImportOptions import_options_of(const LoadOptions& options) {
    ImportOptions import = options.import;
    if (options.cell_size) import.cell_size = options.cell_size;
    return import;
}

void apply_options(Session& session, Scene& scene, const BakedFile* baked, const LoadOptions& options) {
    if (baked != nullptr) adopt(scene, *baked);
    if (scene.tiles && baked != nullptr && options.import.movement == Movement::pixels)
        throw Error({scene.file}, "this map was baked for tile movement, and holds no pixels",
                    "leave out --movement, or bake it again from its source");
    apply_flags(scene, options);
    warn_of_idle_flags(session, scene, options);
    if (scene.movement == Movement::tiles) warn_of_flags_for_pixels(session, scene, options);
    protect_references(session, scene);
}

}  // namespace walkbake
