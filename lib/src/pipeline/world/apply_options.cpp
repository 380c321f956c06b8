#include "apply_options.hpp"

#include <walkbake/scene/legend.hpp>
#include <walkbake/scene/notation.hpp>

#include <algorithm>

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

/// Tells the session, for each flag that was given, whether this map obeys it.
class FlagReview {
public:
    FlagReview(Session& session, Scene& scene, const LoadOptions& options)
        : session_(session), scene_(scene), options_(options), images_(image_files(scene)) {}

    void review_art_flags() const {
        const SolidChoice& solid = options_.import.solid;
        const bool reads_art = !images_.empty() || may_read_tilesets();
        const char* const no_art = "this map holds no art";
        const auto lacks_legend = [](const ImageFile* image) { return !image->legend; };
        // An editor's map has told already whether its tilesets obey.
        if (solid.mode)
            judge("--solid", std::any_of(images_.begin(), images_.end(), lacks_legend),
                  reads_art ? R"(its "colours" say what is solid)" : no_art);
        if (solid.colour_tolerance)
            judge("--colour-tolerance", may_go_by_colour(),
                  reads_art ? R"(it applies only with --solid '#RRGGBB' or "colours")" : no_art);
        if (solid.tolerance) judge("--tolerance", reads_art || may_read_sprite(), no_art);
        if (solid.background) judge("--background", reads_art || may_read_sprite(), no_art);
        if (solid.threshold)
            judge("--threshold", may_go_by_luma(),
                  reads_art ? "it applies only with --solid dark or --solid light" : no_art);
    }

    void review_grid_flags() const {
        const bool by_pixels = scene_.movement == Movement::pixels;
        const char* const fills_cell = "under tile movement a walker fills one cell";
        if (!options_.bodies.empty()) judge("--body", by_pixels, fills_cell);
        if (options_.align) judge("--align", by_pixels, fills_cell);
        const char* const is_tile = "under tile movement a cell is a tile";
        if (options_.cell_rule) judge("--cell-rule", !scene_.tiles, is_tile);
        if (options_.cell_size)
            judge("--cell", !scene_.tiles || scene_.tiles->tiling.cell_size.w == options_.cell_size, is_tile);
    }

private:
    void judge(const std::string& flag, bool is_obeyed, const char* why_not) const {
        if (is_obeyed) return session_.flag_obeyed(flag);
        session_.flag_idle(flag, {{scene_.file}, flag + " changes nothing here: " + why_not, "leave it out"});
    }

    [[nodiscard]] bool may_read_tilesets() const {
        const bool builds_on_tile_map = scene_.kind == MapKind::level && (scene_.tile_size || scene_.tiles);
        return builds_on_tile_map || scene_.kind == MapKind::tiled || scene_.kind == MapKind::ldtk;
    }

    [[nodiscard]] bool may_read_sprite() const { return !options_.bodies.empty() || !scene_.bodies.empty(); }

    [[nodiscard]] bool may_go_by_colour() const {
        return may_read_tilesets() || std::any_of(images_.begin(), images_.end(), [](const ImageFile* image) {
                   return image->legend || image->solid.mode == SolidRule::Mode::colour;
               });
    }

    [[nodiscard]] bool may_go_by_luma() const {
        const auto is_by_luma = [](const SolidChoice& solid) {
            return solid.mode == SolidRule::Mode::dark || solid.mode == SolidRule::Mode::light;
        };
        for (const ImageFile* image : images_)
            if (is_by_luma(image->solid)) return true;
        const ImportOptions& flags = options_.import;
        const bool file_may_say = !flags.solid.mode && (flags.config || scene_.kind == MapKind::level);
        return may_read_tilesets() && (is_by_luma(flags.solid) || file_may_say);
    }

    Session& session_;
    const Scene& scene_;
    const LoadOptions& options_;
    std::vector<ImageFile*> images_;
};

/// It would make walls of the objects and costs, which lie on open ground.
void refuse_inverted_legend(const Scene& scene) {
    for (const Layer& layer : scene.layers) {
        const auto* image = std::get_if<ImageFile>(&layer.source);
        if (!scene.invert || image == nullptr || !image->legend) continue;
        for (const Legend::Meaning& meaning : image->legend->meanings)
            if (!meaning.is_plain())
                throw Error(meaning.place, "inverting the whole map would make this colour a wall",
                            R"(leave the inverting out, and write "*": "solid" in the legend)");
    }
}

void protect_references(Session& session, Scene& scene) {
    for (const ImageFile* image : image_files(scene))
        session.protect(image->path);
    for (const BodySpec& body : scene.bodies)
        session.protect(std::string(split_anchor(body.spec).shape));
    for (const TraceSpec& trace : scene.traces) {
        session.protect(trace.path);
        if (trace.record) session.protect(*trace.record);
    }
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
    refuse_inverted_legend(scene);
    const FlagReview review(session, scene, options);
    review.review_art_flags();
    review.review_grid_flags();
    protect_references(session, scene);
}

}  // namespace walkbake
