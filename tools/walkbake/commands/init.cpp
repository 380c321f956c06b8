#include "map_options.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/init/game_starter.hpp>

namespace walkbake::cli {
namespace {

void write_fields(JsonWriter& json, const Starter& starter) {
    json.field("file", starter.file).field("width", starter.size.w).field("height", starter.size.h);
    json.field("solid_pixels", starter.solid_pixels).key("layers").begin_array();
    for (const StarterLayer& layer : starter.layers) {
        json.begin_object().field("image", layer.image).field("solid", solid_name(layer.rule));
        json.field("tolerance", layer.rule.tolerance).field("threshold", layer.rule.threshold);
        json.field("reason", layer.reason).end_object();
    }
    json.end_array().field("cell", starter.cell_size).field("body", starter.body);
    json.key("points").begin_object();
    for (const NamedPoint& point : starter.points)
        json.field(point.name, point.at);
    json.end_object();
}

void write_conclusions(JsonWriter& json, std::string_view key, const std::vector<Conclusion>& conclusions) {
    json.key(key).begin_array();
    for (const Conclusion& each : conclusions)
        json.begin_object().key("rule").raw(each.json).field("reason", each.reason).end_object();
    json.end_array();
}

void write_fields(JsonWriter& json, const GameStarter& starter) {
    json.field("file", starter.file)
        .field("kind", starter.is_world ? "world" : "level")
        .field("maps", starter.maps);
    json.field("movement", starter.movement == Movement::tiles ? "tiles" : "pixels");
    json.field("units", starter.units == PointUnits::cells ? "cells" : "pixels");
    json.field("tiles", name_of(starter.tiles));
    write_conclusions(json, "terrain", starter.walls);
    write_conclusions(json, "links", starter.links);
    json.field("start", starter.start);
}

class Init final : public Command {
public:
    void declare(Options& options) override {
        options
            .list("ART", "IMAGE|MAP|FOLDER",
                  "A level's obstacle layers from the bottom up, a Tiled or LDtk map, or a game's folder",
                  inputs_)
            .required();
        options.text(
            "-o,--output", "FILE",
            "The file to write (default: NAME.level.json beside the art, or NAME.world.json in the folder)",
            starter_.file);
        options.flag("--force", "Replace that file if it is already there", starter_.replace);
        options.text("--body", "BODY",
                     "The hero: 24x32, ellipse:24x16 or a sprite (default: a box that fits)", starter_.body);
        options.integer("--cell", "N", "Pixels a cell (default: 16, or less where that leaves no room)",
                        starter_.cell_size, 1, limits::map_side);
        declare_solid_options(options, starter_.solid);
        options.group("Tiled and LDtk maps, in place of a guess");
        options.list("--layer", "NAME", "A layer that blocks; repeatable", game_.editor.layers);
        options.list("--where", "PROPERTY=VALUE", "What has that property blocks; repeatable",
                     game_.editor.where);
        options.choice("--tiles", "How much of a tile blocks", {"alpha", "full", "shapes"},
                       [this](std::size_t i) { game_.editor.tiles = static_cast<TileCover>(i); });
        options.choice("--movement", "Walkers move by the pixel, or step from tile to tile",
                       {"pixels", "tiles"},
                       [this](std::size_t i) { game_.movement = static_cast<Movement>(i); });
        options.text("--start", "PLACE", "Where the game starts, as MAP:POINT or MAP:X,Y", game_.start);
    }

    Verdict run(Run& run) override {
        if (is_editor_input(run.session(), inputs_.front())) return run_on_maps(run);
        const Starter starter = write_starter(run.session(), inputs_, starter_);
        for (std::size_t i = 0; i < inputs_.size(); ++i)
            run.session().note({inputs_[i]}, starter.layers[i].reason);
        run.report([&](JsonWriter& json) { write_fields(json, starter); });
        return Verdict::done;
    }

private:
    Verdict run_on_maps(Run& run) {
        game_.common = starter_;
        const GameStarter starter = write_game_starter(run.session(), inputs_, game_);
        for (const auto* conclusions : {&starter.walls, &starter.links})
            for (const Conclusion& each : *conclusions)
                run.session().note({starter.file}, each.reason);
        run.report([&](JsonWriter& json) { write_fields(json, starter); });
        return Verdict::done;
    }

    std::vector<std::string> inputs_;
    StarterOptions starter_;
    GameStarterOptions game_;
};

}  // namespace

CommandInfo init_command() {
    return {"init",
            "Look at art or a game's maps, and write a commented level or world file",
            {"walkbake init walls.png", "walkbake init walls.png trees.png --body 24x32 -o cave.level.json",
             "walkbake init game/maps"},
            make_command<Init>};
}

}  // namespace walkbake::cli
