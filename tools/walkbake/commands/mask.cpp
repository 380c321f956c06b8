#include "map_options.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/world/describe.hpp>

namespace walkbake::cli {
namespace {

class MaskCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.list("-o,--output", "FILE", "Write the mask as .png or .pbm; {name} stands for the map",
                     outputs_);
        declare_each(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        for (const std::string& output : outputs_)
            if (extension_of(output) != ".png" && extension_of(output) != ".pbm")
                throw Error({output}, "a mask cannot be written in this format",
                            "end the name with .png or .pbm");
        report_each_map(run, maps_, load_, outputs_, [&](const LoadedMap& map, JsonWriter& json) {
            const Level& level = map.level;
            describe_mask(json.field("width", level.size().w).field("height", level.size().h), level);
            lap(run, level, "mask");
            for (const std::string& output : outputs_) {
                level.session().write(output_name(output, level.scene().name), [&](Output& out) {
                    if (extension_of(output) == ".pbm") return write_pbm(out, level.mask());
                    write_png(out, level.mask().solid, {0, 0, 0, 255}, {});
                });
            }
        });
        return Verdict::done;
    }

private:
    std::vector<std::string> maps_;
    std::vector<std::string> outputs_;
    LoadOptions load_;
};

}  // namespace

CommandInfo mask_command() {
    return {"mask",
            "Turn art into one bit a pixel: solid or free",
            {"walkbake mask walls.png trees.png --tolerance 20 -o mask.png",
             "walkbake mask track.png --solid dark"},
            make_command<MaskCommand>};
}

}  // namespace walkbake::cli
