#include "map_options.hpp"
#include "terminal.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/init/painted.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::cli {
namespace {

void write_fields(JsonWriter& json, const init::LayerProposal& layer) {
    json.field("solid", layer.solid()).field("invert", layer.invert);
    json.field("tolerance", layer.rule.tolerance).field("threshold", layer.rule.threshold);
    json.field("colour_tolerance", layer.rule.colour_tolerance).key("colours").begin_object();
    for (const init::LegendEntry& entry : layer.legend)
        json.key(to_string(entry.colour)).raw(entry.json());
    json.end_object().field("reason", layer.reason());
}

void write_fields(JsonWriter& json, const init::ArtPlan& plan) {
    json.field("file", plan.file).field("kind", plan.is_world() ? "world" : "level");
    json.field("picture", plan.picture).field("cell", plan.cell_size).field("body", plan.body);
    if (plan.is_world()) {
        json.field("maps", plan.rooms.size()).field("exits", plan.exits.size());
        json.field("paired", plan.paired_exits()).field("start", plan.start).key("rooms").begin_object();
        write_fields(json, plan.layers.front());
        json.end_object();
        return;
    }
    json.field("width", plan.size.w).field("height", plan.size.h);
    json.field("solid_pixels", plan.solid_pixels).key("layers").begin_array();
    for (const init::LayerProposal& layer : plan.layers) {
        write_fields(json.begin_object().field("image", layer.image), layer);
        json.end_object();
    }
    json.end_array().key("points").begin_object();
    for (const NamedPoint& point : plan.points)
        json.field(point.name, point.at);
    json.end_object();
}

void write_fields(JsonWriter& json, const init::GamePlan& plan) {
    json.field("file", plan.file).field("kind", plan.is_world ? "world" : "level");
    json.field("maps", plan.map_count).field("movement", init::spelling_of(plan.movement));
    json.field("units", init::spelling_of(plan.units)).field("tiles", init::spelling_of(plan.cover()));
    json.key("terrain").begin_array();
    for (const init::TerrainProposal& rule : plan.terrain)
        json.begin_object().key("rule").raw(rule.json()).field("reason", rule.reason).end_object();
    json.end_array().key("links").begin_array();
    for (const init::LinkProposal& link : plan.links) {
        if (link.to.empty()) continue;
        json.begin_object().key("rule").raw(link.json(plan.units)).field("reason", link.reason);
        json.field("count", link.count).field("resolved", link.resolved).end_object();
    }
    json.end_array().field("start", plan.start);
    if (plan.godot) {
        const GodotPlayer& player = plan.godot->player;
        json.field("starts", plan.godot->starts).field("player", player.scene);
        json.field("body", plan.body.empty() ? player.body : plan.body);
        json.field("collision_mask", std::int64_t{plan.godot->collision_mask.value_or(player.mask)});
    }
    if (plan.states_end) json.field("end", plan.end);
    json.key("guesses").begin_array();
    for (const init::Guess& guess : plan.guesses)
        json.begin_object().field("line", guess.line).field("message", guess.text).end_object();
    json.end_array();
}

template <class Plan>
Verdict tell(Run& run, const Plan& plan, std::size_t maps) {
    const bool is_for_people = has_audience();
    if (is_for_people) run.print_sorted({});
    run.report_for_programs([&](JsonWriter& json) { write_fields(json, plan); });
    if (!is_for_people) return Verdict::done;
    const std::string file = without_controls(plan.file);
    std::string start = without_controls(plan.start);
    if (start.ends_with(':')) start.pop_back();  // A Godot scene's own player.
    print_line(fmt::format("wrote {}: {}{}", file, counted(maps, "map"),
                           start.empty() ? "" : ", played from " + start),
               Ink::green);
    print_line("read it, and then run: walkbake check " + (file.find(' ') == file.npos ? file : quote(file)));
    return Verdict::done;
}

class Init final : public Command {
public:
    void declare(Options& options) override {
        options
            .list("ART", "IMAGE|MAP|FOLDER",
                  "A level's obstacle layers from the bottom up, a Tiled, LDtk or Godot map, or a folder of "
                  "such maps or of painted rooms",
                  inputs_)
            .required();
        options.text(
            "-o,--output", "FILE",
            "The file to write (default: NAME.level.json beside the art, or NAME.world.json in the folder)",
            choices_.file);
        options.flag("--force", "Replace that file if it is already there", choices_.replace);
        options.text("--body", "BODY",
                     "The hero: 24x32, ellipse:24x16, capsule:24x16 or a sprite (default: a box that fits)",
                     choices_.body);
        options.integer("--cell", "N",
                        "Pixels a cell (default: the largest up to 16 that keeps the passages open)",
                        choices_.cell_size, 1, limits::map_side);
        options.text("--start", "PLACE", "Where the game starts, as MAP:POINT or MAP:X,Y", choices_.start);
        options.flag("--each", "The images are the rooms of a world, not the layers of one level",
                     choices_.each);
        options.custom("--size", "WxH", "What the game stretches the art to; pixels are then the game's",
                       [this](const std::string& text, const Place& place) {
                           const std::string written = lower(text);
                           const std::vector<std::string_view> sides = split(written, "x,");
                           if (sides.size() != 2)
                               throw Error(place, quote(text) + " is not a size", "write it as 800x600");
                           const auto side = [&](std::size_t i) {
                               return Options::to_integer(std::string(sides[i]), place, 1, limits::map_side);
                           };
                           choices_.size = Size{side(0), side(1)};
                       });
        options.number("--scale", "FACTOR", "The same, as a factor", choices_.scale, 0.0001,
                       limits::map_side);
        declare_solid_options(options, choices_.solid);
        options.group("What is solid");
        options.list("--from", "X,Y",
                     "A pixel that can be walked on, or ROOM:X,Y; repeat it for each kind of ground",
                     choices_.from);
        options.flag("--invert", "The layers paint where one may walk", choices_.invert);
        options.group("Tiled, LDtk and Godot maps, in place of a guess");
        options.list("--layer", "NAME", "A layer that blocks; repeatable", choices_.editor.layers);
        options.list("--where", "PROPERTY=VALUE", "What has that property blocks; repeatable",
                     choices_.editor.where);
        options.choice("--tiles", "How much of a tile blocks", {"alpha", "full", "shapes"},
                       [this](std::size_t i) { choices_.editor.tiles = static_cast<TileCover>(i); });
        declare_collision_mask(options, choices_.editor);
        options.choice("--movement", "Walkers move by the pixel, or step from tile to tile",
                       {"pixels", "tiles"},
                       [this](std::size_t i) { choices_.movement = static_cast<Movement>(i); });
    }

    Verdict run(Run& run) override {
        if (std::find(inputs_.begin(), inputs_.end(), "-") != inputs_.end())
            throw Error({"-"}, "the file that init writes cannot name standard input",
                        "save the map, and name that file");
        if (init::is_editor_input(run.session(), inputs_.front())) return run_on_maps(run);
        refuse_flags_for_maps();
        const init::ArtPlan plan = init::write_art_file(run.session(), inputs_, choices_);
        return tell(run, plan, plan.is_world() ? plan.rooms.size() : 1);
    }

private:
    void refuse_flags_for_maps() const {
        const EditorChoice& editor = choices_.editor;
        for (const auto& [flag, is_given] : {std::pair{"--layer", !editor.layers.empty()},
                                             {"--where", !editor.where.empty()},
                                             {"--tiles", editor.tiles.has_value()},
                                             {"--collision-mask", editor.collision_mask.has_value()},
                                             {"--movement", choices_.movement == Movement::tiles}})
            if (is_given)
                throw Error({flag}, "init takes this only for Tiled, LDtk and Godot maps", "leave it out");
    }

    void refuse_flags_for_art() const {
        const SolidChoice& solid = choices_.solid;
        for (const auto& [flag, is_given] : {std::pair{"--solid", solid.mode.has_value()},
                                             {"--tolerance", solid.tolerance.has_value()},
                                             {"--threshold", solid.threshold.has_value()},
                                             {"--background", solid.background.has_value()},
                                             {"--colour-tolerance", solid.colour_tolerance.has_value()},
                                             {"--from", !choices_.from.empty()},
                                             {"--size", choices_.size.has_value()},
                                             {"--scale", choices_.scale.has_value()},
                                             {"--invert", choices_.invert},
                                             {"--each", choices_.each}})
            if (is_given)
                throw Error({flag}, "init takes this only for images",
                            "leave it out, and write it in the file that init makes");
        if (choices_.body && choices_.movement == Movement::tiles)
            throw Error({"--body"}, "under tile movement a walker fills one cell", "leave it out");
    }

    Verdict run_on_maps(Run& run) {
        refuse_flags_for_art();
        const init::GamePlan plan = init::write_game_file(run.session(), inputs_, choices_);
        if (plan.godot)
            run.session().note({plan.file}, fmt::format("Found {}. {}", counted(plan.map_count, "level"),
                                                        plan.godot->player_reason));
        for (const init::TerrainProposal& rule : plan.terrain)
            run.session().note({plan.file}, rule.reason);
        for (const init::LinkProposal& link : plan.links)
            if (!link.to.empty()) run.session().note({plan.file}, link.reason);
        return tell(run, plan, plan.map_count);
    }

    std::vector<std::string> inputs_;
    init::Choices choices_;
};

}  // namespace

CommandInfo init_command() {
    return {"init",
            "Look at art or a game's maps, and write a commented level or world file",
            {"walkbake init walls.png trees.png --body 24x32 -o cave.level.json",
             "walkbake init track.png --from 160,45", "walkbake init rooms --solid '#FF0000'",
             "walkbake init game/maps", "walkbake init my_godot_project"},
            make_command<Init>};
}

}  // namespace walkbake::cli
