#include "open_ground.hpp"
#include "output_file.hpp"
#include "solid_guess.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake::init {
namespace {

/// Pixels. Both are halved until the body has `roomy_cells` to walk in.
constexpr int first_side = 16;
constexpr std::int64_t roomy_cells = 16;

void place_hero(const Level& level, const Choices& choices, ArtPlan& plan) {
    for (int side = first_side; side >= 1; side /= 2) {
        plan.cell_size = choices.cell_size.value_or(side);
        const std::string spec = choices.body.value_or(fmt::format("{0}x{0}", side));
        const Body& body = level.body(spec, {}).body;
        plan.body = parse_shape(spec, {}) ? to_string(body) : reference_from(plan.file, spec);
        const Grid grid = value_or_throw(bake_grid(level.mask(), body, {.cell_size = plan.cell_size}),
                                         {"--cell"}, "choose another size");
        const OpenGround ground = largest_open_ground(grid);
        if (ground.cells > 0) {
            plan.points = {{"spawn", grid.stand_in(ground.first)}, {"exit", grid.stand_in(ground.last)}};
        }
        if (ground.cells >= roomy_cells) return;
    }
}

void write_layer(Output& out, const LayerProposal& layer, bool is_last) {
    std::string_view reason = layer.reason;
    while (!reason.empty()) {
        const std::size_t end = std::min(reason.find(". "), reason.size() - 1) + 1;
        out.write(fmt::format("    // {}\n", reason.substr(0, end)));
        reason = trim(reason.substr(end));
    }
    const SolidRule& rule = layer.rule;
    out.write(fmt::format(R"(    {{"image": {}, "solid": "{}", "tolerance": {})", quote(layer.image),
                          spelling_of(rule), rule.tolerance));
    if (rule.mode == SolidRule::Mode::dark || rule.mode == SolidRule::Mode::light) {
        out.write(fmt::format(", \"threshold\": {}", rule.threshold));
    }
    out.write(is_last ? "}\n" : "},\n");
}

void write_level_file(Output& out, const ArtPlan& plan) {
    out.write(R"({
  // Paths are relative to this file. A layer may also take an "offset", a "scale", or an "op":
  // "carve" clears what is under it, as a bridge does; "cost", with "cost": 3, makes the ground dearer.
  "layers": [
)");
    for (const LayerProposal& layer : plan.layers)
        write_layer(out, layer, &layer == &plan.layers.back());

    std::string points;
    for (const NamedPoint& point : plan.points) {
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
                          plan.cell_size, quote(plan.body), points, points.empty() ? "// " : ""));
}

}  // namespace

std::string spelling_of(const SolidRule& rule) {
    switch (rule.mode) {
    case SolidRule::Mode::dark: return "dark";
    case SolidRule::Mode::light: return "light";
    case SolidRule::Mode::colour:
        return fmt::format("#{:02X}{:02X}{:02X}", rule.colour.r, rule.colour.g, rule.colour.b);
    default: return "alpha";
    }
}

ArtPlan write_art_level(Session& session, std::span<const std::string> images, const Choices& choices) {
    if (images.empty()) throw Error({}, "there is no art to look at", "name an image");
    ArtPlan plan;
    plan.file = choices.file.value_or(path_beside(images[0], stem_of(images[0]) + ".level.json"));

    Scene scene;
    scene.file = images[0];
    for (const std::string& path : images) {
        const InputFile image = session.open(path);
        if (!looks_like_image(image.head(32))) {
            throw Error({path}, "this is not an image",
                        "name a level's painted layers, or else a Tiled or LDtk map or a folder of them");
        }
        LayerProposal& layer = plan.layers.emplace_back(propose_layer(image, choices.solid));
        layer.image = reference_from(plan.file, path);
        const SolidRule& rule = layer.rule;
        scene.layers.push_back({ImageFile{path, {rule.mode, rule.colour, rule.tolerance, rule.threshold}}});
    }
    require_room_for(plan.file, choices);

    const Level level(session, std::move(scene), {});
    if (const std::vector<Error> blank = level.blank_layers(); !blank.empty()) throw Error(blank.front());
    plan.size = level.size();
    plan.solid_pixels = count_set(level.mask().solid);
    place_hero(level, choices, plan);
    if (plan.points.empty()) {
        session.warn({plan.file}, "the hero fits in no cell, so the level has no points and no rule yet");
    }
    session.write(plan.file, [&](Output& out) { write_level_file(out, plan); });
    return plan;
}

}  // namespace walkbake::init
