#include <walkbake/image/colour_runs.hpp>
#include <walkbake/image/stretch.hpp>
#include <walkbake/scene/legend.hpp>
#include <walkbake/scene/near_colours.hpp>

namespace walkbake {
namespace {

/// A pixel nearly has a colour if no channel differs by more than this.
constexpr int near_colour_distance = 16;
constexpr std::size_t most_near_samples = 4096;

/// That of the file, or else one for its solid colours.
std::optional<Legend> legend_of(const ImageFile& file) {
    if (file.legend) return *file.legend;
    if (file.solid.mode != SolidRule::Mode::colour) return std::nullopt;
    Legend legend{file.solid.other_colours, {}};
    legend.colours.push_back(file.solid.colour);
    legend.meanings.assign(legend.colours.size(), {.is_solid = true});
    legend.meanings.emplace_back();
    return legend;
}

/// Those of `nearly` that do not just lie between an `exact` pixel and one that is neither.
Bitmap without_smoothed_edges(const Bitmap& nearly, const Bitmap& exact) {
    Bitmap patches = nearly;
    const auto is_neither = [&](Point at) { return !nearly.test(at) && !exact.test(at); };
    for (int y = 0; y < nearly.height(); ++y) {
        for_each_run(nearly.row(y), [&](int begin, int end) {
            for (Point at{begin, y}; at.x < end; ++at.x)
                for (const Point step : {Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{1, -1}})
                    if ((exact.test(at + step) && is_neither(at - step)) ||
                        (exact.test(at - step) && is_neither(at + step)))
                        patches.set(at.x, at.y, false);
        });
    }
    return patches;
}

void add_near_colours(Session& session, const Layer& layer, const Legend& legend, Size map,
                      NearColours& found) {
    const auto& file = std::get<ImageFile>(layer.source);
    const InputFile input = session.open(file.path, layer.place);
    const Size source = read_image_size(input);
    const Size size = size_from(source, layer);
    Bitmap nearly(source);
    Bitmap exact(source);
    const auto add_row = [&](int y, std::span<const ColourRun> runs) {
        for (const auto& [begin, end, match, first] : runs) {
            if (legend.stands_out(match.colour)) fill_run(exact.edit_row(y), begin, end);
            if (match.nearly < 0 || !legend.stands_out(match.nearly)) continue;
            fill_run(nearly.edit_row(y), begin, end);
            const Point at = stretched({begin, y, 1, 1}, source, size).corner() + layer.offset;
            if (found.samples.size() < most_near_samples)
                found.samples.push_back({at, first, legend.colours[match.nearly]});
        }
    };
    read_colour_runs(input, {legend.colours, file.solid.rule(), near_colour_distance}, session.threads(),
                     add_row);
    if (!any_set(nearly, nearly.rect())) return;
    if (found.pixels.size() != map) found.pixels = Bitmap(map);
    blend(found.pixels, stretched(without_smoothed_edges(nearly, exact), size), layer.offset, Blend::unite);
}

}  // namespace

NearColours find_near_colours(Session& session, const Scene& scene, Size map) {
    NearColours found;
    for (const Layer& layer : scene.layers) {
        const auto* file = std::get_if<ImageFile>(&layer.source);
        if (file == nullptr || layer.op != Layer::Op::solid || file->solid.colour_tolerance) continue;
        if (const auto legend = legend_of(*file)) add_near_colours(session, layer, *legend, map, found);
    }
    return found;
}

}  // namespace walkbake
