#include "map_options.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/export/starter.hpp>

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

class Init final : public Command {
public:
    void declare(Options& options) override {
        options.list("ART", "IMAGE", "The level's obstacle layers, from the bottom up", images_).required();
        options.text("-o,--output", "FILE", "The level file (default: NAME.level.json beside the art)",
                     starter_.file);
        options.flag("--force", "Replace that file if it is already there", starter_.replace);
        options.text("--body", "BODY",
                     "The hero: 24x32, ellipse:24x16 or a sprite (default: a box that fits)", starter_.body);
        options.integer("--cell", "N", "Pixels a cell (default: 16, or less where that leaves no room)",
                        starter_.cell_size, 1, limits::map_side);
        declare_solid_options(options, starter_.solid);
    }

    Verdict run(Run& run) override {
        const Starter starter = write_starter(run.session(), images_, starter_);
        for (std::size_t i = 0; i < images_.size(); ++i)
            run.session().note({images_[i]}, starter.layers[i].reason);
        run.report([&](JsonWriter& json) { write_fields(json, starter); });
        return Verdict::done;
    }

private:
    std::vector<std::string> images_;
    StarterOptions starter_;
};

}  // namespace

CommandInfo init_command() {
    return {"init",
            "Look at the art and write a commented level file to start from",
            {"walkbake init walls.png", "walkbake init walls.png trees.png --body 24x32 -o cave.level.json"},
            make_command<Init>};
}

}  // namespace walkbake::cli
