#include "map_options.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <climits>

namespace walkbake::cli {
namespace {

void declare_editor_options(Options& options, EditorChoice& editor) {
    options.group("Tiled, LDtk and Godot maps");
    options.list("--layer", "NAME",
                 "A layer that blocks, even if hidden; repeatable (default: one called collision, "
                 "collisions, obstacles or walls)",
                 editor.layers);
    options.list("--where", "PROPERTY=VALUE", "Only what has that property blocks; repeatable", editor.where);
    options
        .custom("--values", "1,3", "The IntGrid values that block (default: all but 0)",
                [&editor](const std::string& list, const Place& place) {
                    for (const std::string_view value : split(list, ","))
                        editor.values.push_back(Options::to_integer(std::string(value), place, 0, INT_MAX));
                })
        .repeatable();
    options.choice(
        "--tiles", "How much of a tile blocks: its pixels (default), its square or its collision shapes",
        {"alpha", "full", "shapes"}, [&editor](std::size_t i) { editor.tiles = static_cast<TileCover>(i); });
    declare_collision_mask(options, editor);
    options.text("--level", "NAME", "One level of an LDtk project", editor.level);
    options.flag("--world", "Join an LDtk project's levels by their world positions", editor.world);
}

void warn_of_broken_links(const World& world) {
    for (const WorldLink& link : world.links())
        if (link.fault != LinkFault::none)
            world.session().warn(link.place, "a link leads to " + quote(link.to) + ", but " + link.problem);
}

}  // namespace

void declare_maps(Options& options, std::vector<std::string>& maps) {
    options
        .list("MAP", "MAP",
              "Image layers, a level or world file, a Tiled, LDtk, Godot, RPG Maker, ROS or Moving AI map, a "
              ".npy "
              "or a .wbk; - is standard input",
              maps)
        .required();
}

void declare_collision_mask(Options& options, EditorChoice& editor) {
    options.custom("--collision-mask", "N",
                   "The Godot physics layers that block, as a sum of bits (default: the player's, or 1)",
                   [&editor](const std::string& text, const Place& place) {
                       const auto mask = parse_integer(text);
                       if (!mask || *mask < 0 || *mask > UINT32_MAX)
                           throw Error(place, quote(text) + " is not a collision mask",
                                       "add 1 for layer 1, 2 for layer 2, 4 for layer 3, and so on");
                       editor.collision_mask = static_cast<std::uint32_t>(*mask);
                   });
}

void declare_solid_options(Options& options, SolidChoice& solid) {
    options.group("What is solid");
    options
        .custom("--solid", "MODE",
                "Which pixels: alpha (default), dark, light, or colours as '#RRGGBB,#RRGGBB'",
                [&solid](const std::string& value, const Place& place) { parse_solid(value, place, solid); })
        .choices = {"alpha", "dark", "light"};
    options.integer("--tolerance", "T", "Only pixels whose alpha is greater than T, 0 to 255 (default 0)",
                    solid.tolerance, 0, 255);
    options.integer("--colour-tolerance", "N",
                    "A pixel has a colour if no channel differs by more than N (default 0)",
                    solid.colour_tolerance, 0, 255);
    options.integer("--threshold", "L", "The luma that parts dark from light (default 128)", solid.threshold,
                    0, 256);
    options.custom("--background", "#RRGGBB",
                   "That colour counts as transparent, in layers, tilesets and sprites",
                   [&solid](const std::string& value, const Place& place) {
                       solid.background = parse_rgb(value, place);
                   });
    options.group("Options");
}

SolidRule rule_of_flags(const SolidChoice& solid) {
    if (solid.threshold && solid.mode != SolidRule::Mode::dark && solid.mode != SolidRule::Mode::light)
        throw Error({"--threshold"}, "this applies only with --solid dark or --solid light", "leave it out");
    if (solid.colour_tolerance && solid.mode != SolidRule::Mode::colour)
        throw Error({"--colour-tolerance"}, "this applies only with --solid '#RRGGBB'", "leave it out");
    return solid.rule();
}

void declare_mask_options(Options& options, LoadOptions& load) {
    options.text("--config", "FILE", "A level file without layers that applies to each map",
                 load.import.config);
    options.choice("--movement", "Walkers move by the pixel (default), or step from tile to tile",
                   {"pixels", "tiles"},
                   [&load](std::size_t i) { load.import.movement = static_cast<Movement>(i); });
    options.choice("--coordinates",
                   "Positions count from the map's top-left pixel (default), or as its editor has them",
                   {"map", "source"}, [&load](std::size_t i) { load.source_coordinates = i == 1; });
    declare_solid_options(options, load.import.solid);
    options.group("What is solid");
    options.flag("--invert", "The layers paint where one may walk", load.invert);
    options.list("--carve", "FILE", "Then clear this layer's solid pixels, as for a bridge; repeatable",
                 load.carve);
    options.choice(
        "--gates", "Gates obey their keys (default of check, diff, replay and view), are open, or are walls",
        {"keys", "open", "shut"}, [&load](std::size_t i) { load.gates = static_cast<GateMode>(i); });
    declare_editor_options(options, load.import.editor);
    options.group("Options");
}

void declare_grid_options(Options& options, LoadOptions& load) {
    options.group("Body and grid");
    options.list("--body", "BODY",
                 "24x32, ellipse:24x16, capsule:24x16, an image, the name of a level's body, or NAME=SHAPE; "
                 "repeatable",
                 load.bodies);
    options.integer("--cell", "N",
                    "Pixels a side of a cell (default: 16, a tile, or 1 for Moving AI and ROS)",
                    load.cell_size, 1, limits::map_side);
    options
        .custom(
            "--cell-rule", "RULE",
            "When a cell is walkable: any, fit, center or coverage:P (default: fit with a body, else any)",
            [&load](const std::string& value, const Place& place) {
                load.cell_rule = parse_cell_rule(value, place);
            })
        .choices = {"any", "fit", "center", "coverage:"};
    options
        .custom(
            "--align", "center|corner",
            "Where the body stands in a cell (default: corner on a tile map, else center)",
            [&load](const std::string& value, const Place& place) { load.align = parse_align(value, place); })
        .choices = {"center", "corner"};
    options.group("Options");
}

void declare_each(Options& options, LoadOptions& load) {
    options.flag("--each", "Images are separate maps, not the layers of one", load.import.each);
}

void declare_picture(Options& options, std::string help, std::optional<std::string>& path) {
    options.custom("--picture", "FILE.png", std::move(help),
                   [&path](const std::string& value, const Place& place) {
                       if (extension_of(value) != ".png")
                           throw Error(place, quote(value) + " is not the name of a PNG", "end it with .png");
                       path = value;
                   });
}

void lap(Run& run, const Level& level, const char* stage) {
    if (&level.session() == &run.session()) run.lap(stage);
}

void for_each_world(Session& session, std::span<const WorldSource> sources, const LoadOptions& load,
                    const std::function<void(std::size_t, const World&)>& job) {
    ParallelSessions sessions(session, sources.size());
    sessions.for_each([&](std::size_t i) {
        const World world(sessions[i], sources[i], load);
        world.require_whole();
        job(i, world);
    });
    if (sources.front().is_lone) finish_import(session, sources.front().maps);
}

void report_each_map(Run& run, const std::vector<std::string>& maps, const LoadOptions& load,
                     const std::vector<std::string>& outputs,
                     const std::function<void(const LoadedMap&, JsonWriter&)>& job) {
    const std::vector<WorldSource> sources = list_worlds(run.session(), maps, load.import);
    // There is one world, or else each has one map.
    std::vector<std::string> lines(sources.size() * sources.front().maps.size());
    for (const std::string& pattern : outputs)
        require_name_placeholder(pattern, lines.size());

    for_each_world(run.session(), sources, load, [&](std::size_t i, const World& world) {
        // A lone map's links may well lead to the rest of its game.
        if (!sources[i].is_lone) warn_of_broken_links(world);
        world.for_each_map([&](std::size_t map) {
            StringOutput fields;
            JsonWriter json(fields);
            const MapSource& source = sources[i].maps[map];
            if (lines.size() > 1) json.field("name", source.name).field("file", source.files.front());
            const auto level = load.import.with_art ? world.level_with_art(map) : world.level(map);
            job({world, map, *level}, json);
            for (const Error& blank : level->blank_layers())
                level->session().warn(blank.place(), blank.problem() + "; " + blank.remedy());
            lines[i + map] = fields.take();
        });
    });

    run.report_to([&](Output& out) {
        JsonWriter json(out);
        for (const std::string& fields : lines)
            run.report_line(json, [&](JsonWriter& line) { line.raw(fields); });
    });
}

}  // namespace walkbake::cli
