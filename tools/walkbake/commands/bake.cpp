#include "export_options.hpp"
#include "map_options.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/export/review.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/world/describe.hpp>

namespace walkbake::cli {
namespace {

void write_pictures(const Level& level, const std::string& pattern) {
    for (const NamedBody* body : level.bodies()) {
        const Picture picture = grid_picture(level, *body);
        level.session().write(output_name(pattern, level.scene().name, body->name),
                              [&](Output& out) { write_png(out, picture.image()); });
        if (pattern.find("{body}") == std::string::npos) return;
    }
}

class BakeCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.list(
            "-o,--output", "FILE",
            "Write the bake as .wbk, .json, .csv, .map, .h, .npy, .png, .tmx, .outlines.json or .svg; "
            "{name} and {body} are filled in; repeatable",
            outputs_);
        declare_picture(options, "Draw the blocked cells over the art", picture_);
        declare_each(options, load_);
        declare_export_options(options, export_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        review_export(outputs_, export_);
        std::vector<std::string> patterns = outputs_;
        if (picture_) patterns.push_back(*picture_);
        load_.import.with_art = picture_.has_value();
        report_each_map(run, maps_, load_, patterns, [&](const LoadedMap& map, JsonWriter& json) {
            const Level& level = map.level;
            describe_grids(json, level, export_.index);
            lap(run, level, "bake");
            for (const std::string& output : outputs_)
                export_level(level, output, export_);
            if (picture_) write_pictures(level, *picture_);
            lap(run, level, "write");
        });
        return Verdict::done;
    }

private:
    std::vector<std::string> maps_;
    std::vector<std::string> outputs_;
    std::optional<std::string> picture_;
    LoadOptions load_;
    ExportOptions export_;
};

}  // namespace

CommandInfo bake_command() {
    return {"bake",
            "Bake a map into a walkability grid for each body",
            {"walkbake bake walls.png --cell 16 --body 24x32 -o level.wbk -o level.json",
             "walkbake bake maps/ --config game.json --index -o 'baked/{name}.wbk'"},
            make_command<BakeCommand>};
}

}  // namespace walkbake::cli
