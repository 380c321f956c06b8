#include "compose.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/image/stretch.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/legend.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <mutex>

namespace walkbake {
namespace {

using SharedMask = std::shared_ptr<const Mask>;

std::vector<const Layer*> layers_with(const Scene& scene, Layer::Op op) {
    std::vector<const Layer*> layers;
    for (const Layer& layer : scene.layers)
        if (layer.op == op) layers.push_back(&layer);
    return layers;
}

/// The layer's pixels at its size, not yet moved by its offset.
ImageMask pixels_of(Session& session, const Layer& layer, int threads, bool keep_faint) {
    const auto* file = std::get_if<ImageFile>(&layer.source);
    if (file != nullptr && file->pixels) return {*file->pixels, 0, {}};
    ImageMask pixels;
    if (file != nullptr) {
        const auto progress = [&](double done) { session.progress(file->path, done); };
        pixels = read_mask(session.open(file->path, layer.place),
                           {file->solid.rule(), threads, keep_faint, progress});
        if (file->invert) {
            invert(pixels.mask.solid);
            pixels = {std::move(pixels.mask), 0, {}};
        }
    } else {
        pixels.mask = *std::get<SharedMask>(layer.source);
    }
    if (layer.scale == 1 && !layer.size) return pixels;
    const Size source = pixels.mask.size();
    const Size size = size_from(source, layer);
    pixels.mask.solid = stretched(pixels.mask.solid, size);
    if (pixels.faint.size() == source) pixels.faint = stretched(pixels.faint, size);
    pixels.faint_pixels = pixels.faint_pixels * size.area() / source.area();
    return pixels;
}

/// What to tell someone who gave no tolerance for art with much shadow, if this is such art.
std::optional<std::string> faint_warning(const Layer& layer, const ImageMask& pixels) {
    const auto* file = std::get_if<ImageFile>(&layer.source);
    const auto share = file == nullptr || file->solid.tolerance ? std::nullopt : faint_share(pixels);
    if (!share) return std::nullopt;
    return fmt::format("{}; --tolerance {} drops them, and --tolerance 0 keeps them without this warning",
                       *share, faint_alpha);
}

/// Why no pixel of `image` is solid, as a clause.
std::string why_none_is_solid(const InputFile& file, const ImageFile& image) {
    if (image.invert) return "it is inverted, and all of it counts as ground";
    SolidRule rule = image.solid.rule();
    if (image.legend) {
        const std::vector<Legend::Meaning>& meanings = image.legend->meanings;
        if (meanings.back().is_solid) return "every pixel has a colour of its legend that is open";
        const auto wall = std::find_if(meanings.begin(), meanings.end(),
                                       [](const Legend::Meaning& meaning) { return meaning.is_solid; });
        rule.mode = SolidRule::Mode::colour;
        rule.colour = image.legend->colours[wall - meanings.begin()];
        rule.other_colours.clear();
    }
    const std::optional<Rgba> nearest = nearest_to_solid(file, rule);
    if (!nearest) return "it is wholly transparent";
    if (rule.is_solid(*nearest)) return "at this size, none of those that it has is left";
    const std::string colour = to_string(*nearest);
    if (nearest->a <= rule.tolerance)
        return fmt::format("the nearest colour is {} with an alpha of {}, and the tolerance is {}", colour,
                           nearest->a, rule.tolerance);
    if (rule.mode == SolidRule::Mode::colour)
        return fmt::format("the nearest colour to {} is {}",
                           rule.other_colours.empty() ? to_string(rule.colour) : "those given", colour);
    return fmt::format("the nearest colour is {} with a luma of {}, and the threshold is {}", colour,
                       SolidRule::luma(*nearest), rule.threshold);
}

/// Set if `layer` is an image that should block, and none of its `solid` pixels lies on the map.
std::optional<Error> blank_error(Session& session, const Layer& layer, const Bitmap& solid, Size map) {
    const auto* file = std::get_if<ImageFile>(&layer.source);
    if (file == nullptr || layer.op != Layer::Op::solid || layer.is_optional ||
        any_set(solid, Rect::at(Point{} - layer.offset, map)))
        return std::nullopt;
    const std::string why = any_set(solid, solid.rect())
                                ? "all that it has lie outside the map"
                                : why_none_is_solid(session.open(file->path, layer.place), *file);
    const std::string it = layer.place.file.empty() ? "this layer" : quote(file_name(file->path));
    return Error(
        place_of(layer), it + " has no solid pixel: " + why,
        R"(check the export and what counts as solid, or give the layer "optional": true in a level or world file)");
}

/// Adds `bits` to a bitmap of `size` that starts out empty, without a copy if they are all of it.
void unite(Bitmap& all, Size size, Bitmap bits, Point at) {
    if (all.size() != size && bits.size() == size && at == Point{}) {
        all = std::move(bits);
        return;
    }
    if (all.size() != size) all = Bitmap(size);
    blend(all, bits, at, Blend::unite);
}

Composed unite_solid_layers(Session& session, const Scene& scene, Size size, bool keep_faint) {
    const auto layers = layers_with(scene, Layer::Op::solid);
    const int threads_each = std::max(1, session.threads() / std::max(1, static_cast<int>(layers.size())));
    std::vector<std::optional<std::string>> warnings(layers.size());
    std::vector<std::optional<Error>> blanks(layers.size());
    Bitmap solid;
    Bitmap firm;  // Solid and not faint, in some layer.
    std::mutex guard;
    parallel_for(layers.size(), session.threads(), [&](std::size_t i, int) {
        ImageMask pixels = pixels_of(session, *layers[i], threads_each, keep_faint);
        warnings[i] = faint_warning(*layers[i], pixels);
        blanks[i] = blank_error(session, *layers[i], pixels.mask.solid, size);
        const std::lock_guard lock(guard);
        if (keep_faint) {
            Bitmap strong = pixels.mask.solid;
            blend(strong, pixels.faint, {}, Blend::subtract);
            unite(firm, size, std::move(strong), layers[i]->offset);
        }
        unite(solid, size, std::move(pixels.mask.solid), layers[i]->offset);
    });
    std::vector<Error> blank_layers;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (warnings[i]) session.warn({std::get<ImageFile>(layers[i]->source).path}, *warnings[i]);
        if (blanks[i]) blank_layers.push_back(*blanks[i]);
    }

    if (layers.empty()) solid = firm = Bitmap(size);
    if (!keep_faint) return {{std::move(solid)}, {}, blank_layers};
    if (scene.invert) return {{std::move(solid)}, Bitmap(size), blank_layers};
    blend(firm, solid, {}, Blend::toggle);
    return {{std::move(solid)}, std::move(firm), blank_layers};
}

bool is_full(const Bitmap& bits) {
    for (int y = 0; y < bits.height(); ++y)
        if (count_run(bits.row(y), 0, bits.width()) != bits.width()) return false;
    return true;
}

/// For a gate or layer that turns out to have no pixel on the map.
constexpr const char* remedy_for_nothing =
    R"(check its place, and its "solid" and "tolerance", which default to the level's)";

/// Opaque art could mean dark walls, light walls or one colour. A guess would give a wrong map in silence.
void refuse_all_solid(const Scene& scene, const Bitmap& solid, const char* problem) {
    const auto is_unsaid = [](const Layer& layer) {
        const auto* file = std::get_if<ImageFile>(&layer.source);
        return layer.op == Layer::Op::solid && file != nullptr && !file->solid.mode && !file->legend;
    };
    if (std::any_of(scene.layers.begin(), scene.layers.end(), is_unsaid) && is_full(solid))
        throw Error({scene.file}, problem,
                    "say which pixels count with --solid dark, --solid light or --solid '#RRGGBB' "
                    "(\"solid\" in a level file), name their backdrop with --background '#RRGGBB', or keep "
                    "it so with --solid alpha");
}

/// `top`, where a layer gave it a cost, and else `below`.
Costs laid_over(const Costs& top, const Costs& below, const Place& place) {
    if (top.empty()) return borrowed(below);
    if (below.empty()) return top;
    std::vector<double> values(below.values.begin(), below.values.end());
    const std::size_t shift = values.size() - 1;
    values.insert(values.end(), top.values.begin() + 1, top.values.end());
    if (values.size() > limits::cost_layers + 1)
        throw Error(place, fmt::format("a map has at most {} different costs", limits::cost_layers),
                    "use fewer");
    std::vector<std::uint8_t> indices(below.terrain.begin(), below.terrain.end());
    for (std::size_t i = 0; i < indices.size(); ++i)
        if (top.terrain[i] != 0) indices[i] = static_cast<std::uint8_t>(top.terrain[i] + shift);
    return {Array(std::move(indices)), Array(std::move(values))};
}

}  // namespace

std::optional<std::string> faint_share(const ImageMask& pixels) {
    constexpr int notable_percent = 10;  // Smoothed edges alone stay below it.
    if (pixels.faint_pixels == 0) return std::nullopt;
    const std::int64_t solid = count_set(pixels.mask.solid);
    if (pixels.faint_pixels * 100 < solid * notable_percent) return std::nullopt;
    return fmt::format("{}% of the solid pixels ({} of {}) are faint, like shadows or glows",
                       (pixels.faint_pixels * 100 + solid / 2) / solid, pixels.faint_pixels, solid);
}

BitArea compose_area(Session& session, Area area, const Lattice& lattice, const Place& named_at) {
    if (const auto* rect = std::get_if<Rect>(&area)) return lattice.bits_under(*rect);
    Layer& layer = std::get<Layer>(area);
    if (layer.place.file.empty()) layer.place = named_at;
    // A mask of whole cells need not be blown up to pixels, only to be shrunk again.
    const auto* cells = std::get_if<std::shared_ptr<const Mask>>(&layer.source);
    const Bit first = lattice.bit_at(layer.offset);
    const Rect cell = lattice.pixels_of(first);
    if (cells != nullptr && lattice.has_tiles() && cell.corner() == layer.offset && cell.w == cell.h &&
        layer.scale == cell.w) {
        const Rect box = Rect::at(first.index(), (*cells)->size());
        if (intersection(box, Rect::at({}, lattice.bits())) == box &&
            bounds((*cells)->solid) == (*cells)->solid.rect())
            return BitArea::of(Patch{**cells, box.corner()});
    }
    return lattice.bits_under(Patch{pixels_of(session, layer, 1, false).mask, layer.offset});
}

Size measure(Session& session, const Scene& scene) {
    if (scene.size || scene.tiles) return size_of(session, scene);
    const ImageFile* first = nullptr;
    Size first_size;
    for (const Layer& layer : scene.layers) {
        const Size size = size_of(session, layer);
        // A layer with an offset is a piece that was placed on purpose.
        const auto* file = std::get_if<ImageFile>(&layer.source);
        if (file == nullptr || layer.offset != Point{} || (file->legend && layer.op == Layer::Op::cost))
            continue;
        if (first == nullptr) {
            first = file;
            first_size = size;
        } else if (size != first_size) {
            session.warn(place_of(layer), fmt::format("the layers differ in size: {} is {}x{} and {} is "
                                                      "{}x{}; they are aligned at the top left",
                                                      quote(file->path), size.w, size.h, quote(first->path),
                                                      first_size.w, first_size.h));
        }
    }
    return size_of(session, scene);
}

Composed compose(Session& session, const Scene& scene, Size size, bool keep_faint) {
    Composed result = unite_solid_layers(session, scene, size, keep_faint);
    Bitmap& solid = result.mask.solid;
    if (scene.invert) {
        refuse_all_solid(scene, solid, "the art is opaque, so all of it counts as ground");
        invert(solid);
    }
    for (const Layer* layer : layers_with(scene, Layer::Op::carve)) {
        const Bitmap carved = pixels_of(session, *layer, session.threads(), false).mask.solid;
        if (!layer->is_optional && !any_set(carved, solid.rect().moved(Point{} - layer->offset)))
            session.warn(place_of(*layer), fmt::format("this layer carves nothing; {}", remedy_for_nothing));
        blend(solid, carved, layer->offset, Blend::subtract);
        blend(result.faint, carved, layer->offset, Blend::subtract);
    }
    refuse_all_solid(scene, solid,
                     scene.invert ? "every pixel comes out solid, because the art paints no ground"
                                  : "every pixel comes out solid, because the art is opaque");
    return result;
}

Tiles cut_into_tiles(const Mask& mask, std::span<const CostLayer> costs, const GridOptions& options,
                     const Place& place) {
    if (const auto failure = check_options(options))
        throw Error(place, failure->message, "change the grid's options");
    Bitmap blocked = walkable_cells(mask, Body(), options);
    invert(blocked);
    return {
        plain_tiling(blocked.size(), {options.cell_size, options.cell_size}), std::move(blocked),
        value_or_throw(bake_costs(costs, mask.size(), options.cell_size), place, "change the cost layers")};
}

Tiles compose_tiles(Session& session, const Scene& scene, const Lattice& lattice,
                    std::vector<Error>& blank_layers) {
    const Tiles& own = *scene.tiles;
    Bitmap blocked = borrowed(own.blocked);
    const auto lay = [&](Layer::Op op, Blend how) {
        for (const Layer* layer : layers_with(scene, op)) {
            const Patch pixels{pixels_of(session, *layer, 1, false).mask, layer->offset};
            if (const auto blank = blank_error(session, *layer, pixels.mask.solid, lattice.size()))
                blank_layers.push_back(*blank);
            const Patch cells = lattice.bits_under(pixels).patch();
            blend(blocked, cells.mask.solid, cells.at, how);
        }
    };
    lay(Layer::Op::solid, Blend::unite);
    if (scene.invert) invert(blocked);
    lay(Layer::Op::carve, Blend::subtract);

    const Place place{scene.file};
    const std::vector<CostLayer> layers = compose_cost_layers(session, scene, lattice);
    const Costs costs =
        value_or_throw(bake_costs(layers, own.tiling.cells, 1), place, "change the cost layers");
    return {borrowed(own.tiling), std::move(blocked), laid_over(costs, own.costs, place)};
}

std::vector<Gate> compose_gates(Session& session, const Scene& scene, const Lattice& lattice) {
    std::vector<Gate> gates(scene.gates.size());
    parallel_for(gates.size(), session.threads(), [&](std::size_t i, int) {
        const GateSpec& spec = scene.gates[i];
        gates[i] = {spec.name,      compose_area(session, spec.area, lattice, spec.place).patch(),
                    spec.opened_by, spec.shut_by,
                    spec.any,       spec.spends};
        if (!bounds(gates[i].area.mask.solid))
            throw Error(spec.place, "the gate " + quote(spec.name) + " covers no pixel of the map",
                        remedy_for_nothing);
    });
    return gates;
}

std::vector<CostLayer> compose_cost_layers(Session& session, const Scene& scene, const Lattice& lattice) {
    const auto layers = layers_with(scene, Layer::Op::cost);
    if (layers.size() > limits::cost_layers)
        throw Error(place_of(*layers.back()),
                    fmt::format("a map has at most {} cost layers", limits::cost_layers),
                    "merge the layers that cost the same");
    std::vector<CostLayer> costs(layers.size());
    parallel_for(layers.size(), session.threads(), [&](std::size_t i, int) {
        costs[i] = {compose_area(session, *layers[i], lattice).patch(), layers[i]->cost};
    });
    for (std::size_t i = 0; i < layers.size(); ++i)
        if (!layers[i]->is_optional && costs[i].area.rect().empty())
            session.warn(place_of(*layers[i]),
                         fmt::format("this cost layer covers nothing; {}", remedy_for_nothing));
    return costs;
}

}  // namespace walkbake
