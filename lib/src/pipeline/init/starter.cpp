#include "art_survey.hpp"
#include "common.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/init/starter.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// Pixels. Both are halved until the body has `roomy_cells` to walk in.
constexpr int first_side = 16;
constexpr std::int64_t roomy_cells = 16;

void place_hero(const Level& level, const StarterOptions& options, Starter& starter) {
    for (int side = first_side; side >= 1; side /= 2) {
        starter.cell_size = options.cell_size.value_or(side);
        const std::string spec = options.body.value_or(fmt::format("{0}x{0}", side));
        const Body& body = level.body(spec, {}).body;
        starter.body = parse_shape(spec, {}) ? to_string(body) : starter::reference_from(starter.file, spec);
        const Grid grid = value_or_throw(bake_grid(level.mask(), body, {.cell_size = starter.cell_size}),
                                         {"--cell"}, "choose another size");
        const starter::Extent extent = starter::largest_region(grid);
        if (extent.cells > 0) {
            starter.points = {{"spawn", grid.stand_in(extent.first)}, {"exit", grid.stand_in(extent.last)}};
        }
        if (extent.cells >= roomy_cells) return;
    }
}

void write_layer(Output& out, const StarterLayer& layer, bool is_last) {
    std::string_view reason = layer.reason;
    while (!reason.empty()) {
        const std::size_t end = std::min(reason.find(". "), reason.size() - 1) + 1;
        out.write(fmt::format("    // {}\n", reason.substr(0, end)));
        reason = trim(reason.substr(end));
    }
    const SolidRule& rule = layer.rule;
    out.write(fmt::format(R"(    {{"image": {}, "solid": "{}", "tolerance": {})", quote(layer.image),
                          solid_name(rule), rule.tolerance));
    if (rule.mode == SolidRule::Mode::dark || rule.mode == SolidRule::Mode::light) {
        out.write(fmt::format(", \"threshold\": {}", rule.threshold));
    }
    out.write(is_last ? "}\n" : "},\n");
}

void write_level_file(Output& out, const Starter& starter) {
    out.write(R"({
  // Paths are relative to this file. A layer may also take an "offset", a "scale", or an "op":
  // "carve" clears what is under it, as a bridge does; "cost", with "cost": 3, makes the ground dearer.
  "layers": [
)");
    for (const StarterLayer& layer : starter.layers)
        write_layer(out, layer, &layer == &starter.layers.back());

    std::string points;
    for (const NamedPoint& point : starter.points) {
        points +=
            fmt::format("{}\"{}\": [{}, {}]", points.empty() ? "" : ", ", point.name, point.at.x, point.at.y);
    }
    out.write(fmt::format(R"(  ],

  // Pixels a cell. Smaller cells find narrower gaps; larger ones are searched faster.
  "cell": {},

  // What moves: a box ("24x32"), an ellipse ("ellipse:24x16") or a sprite's file. The first is the default.
  "bodies": {{"hero": {}}},

  // Pixels from the top left. Move these to where the level starts and ends.
  "points": {{{}}},

  // A gate is solid until its points have been reached.
  // "gates": [{{"name": "door", "image": "door.png", "opened_by": "key"}}],

  // Recorded moves that "walkbake check" replays.
  // "traces": ["door.trace.json"],

  // What "walkbake check" holds the art to. Other rules are "unreachable", "contained" and "fits".
  "rules": [
    {}{{"rule": "reachable", "body": "hero", "from": "spawn", "to": "exit"}}
  ]
}}
)",
                          starter.cell_size, quote(starter.body), points, points.empty() ? "// " : ""));
}

}  // namespace

std::string solid_name(const SolidRule& rule) {
    switch (rule.mode) {
    case SolidRule::Mode::dark: return "dark";
    case SolidRule::Mode::light: return "light";
    case SolidRule::Mode::colour:
        return fmt::format("#{:02X}{:02X}{:02X}", rule.colour.r, rule.colour.g, rule.colour.b);
    default: return "alpha";
    }
}

Starter write_starter(Session& session, std::span<const std::string> images, const StarterOptions& options) {
    if (images.empty()) throw Error({}, "there is no art to look at", "name an image");
    Starter starter;
    starter.file = options.file.value_or(path_beside(images[0], stem_of(images[0]) + ".level.json"));

    Scene scene;
    scene.file = images[0];
    for (const std::string& path : images) {
        const InputFile image = session.open(path);
        if (!looks_like_image(image.head(32))) {
            throw Error({path}, "this is not an image",
                        "name a level's painted layers, or else a Tiled or LDtk map or a folder of them");
        }
        auto [rule, reason] = exports::suggest_solid_rule(image, options.solid);
        starter.layers.push_back({starter::reference_from(starter.file, path), rule, std::move(reason)});
        scene.layers.push_back({ImageFile{path, {rule.mode, rule.colour, rule.tolerance, rule.threshold}}});
    }
    starter::require_room_for(starter.file, options);

    const Level level(session, std::move(scene), {});
    starter.size = level.size();
    starter.solid_pixels = count_set(level.mask().solid);
    place_hero(level, options, starter);
    if (starter.points.empty()) {
        session.warn({starter.file}, "the hero fits in no cell, so the level has no points and no rule yet");
    }
    session.write(starter.file, [&](Output& out) { write_level_file(out, starter); });
    return starter;
}

}  // namespace walkbake
