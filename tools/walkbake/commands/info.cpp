#include "map_options.hpp"

#include <walkbake/level/summary.hpp>

namespace walkbake::cli {
namespace {

void write_origin(JsonWriter& json, const Scene& scene) {
    if (const auto& frame = scene.metric) {
        json.field("origin", std::vector{frame->x, frame->y});
        json.field("resolution", frame->resolution).field("yaw", frame->yaw);
    } else {
        json.field("origin", scene.origin);
    }
}

void write_contents(JsonWriter& json, const Level& level) {
    json.key("points").begin_array();
    for (const NamedPoint& point : level.scene().points)
        json.begin_object().field("name", point.name).field("at", point.at).end_object();
    json.end_array().key("gates").begin_array();
    for (const Gate& gate : level.gates())
        json.begin_object()
            .field("name", gate.name)
            .field("rect", gate.area.rect())
            .field("opened_by", gate.opened_by)
            .end_object();
    json.end_array().key("costs").begin_array();
    for (const CostLayer& layer : level.cost_layers())
        json.value(layer.cost);
    json.end_array();
}

class InfoCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        declare_each(options, load_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        report_each_map(run, maps_, load_, {}, [](const Level& level) {
            StringOutput text;
            JsonWriter json(text);
            json.field("kind", level.scene().kind)
                .field("width", level.size().w)
                .field("height", level.size().h);
            write_origin(json, level.scene());
            json.field("solid_pixels", count_set(level.mask().solid));
            json.field("bounds", bounds(level.mask().solid));
            write_grids(json, summarise_grids(level));
            write_contents(json, level);
            // Reading what is left of a .wbk makes this command a check of the whole file.
            if (level.scene().kind == "wbk") {
                for (const NamedBody* body : level.bodies()) {
                    static_cast<void>(level.free_space(*body));
                    static_cast<void>(level.baked_index(*body));
                }
            }
            return [fields = text.take()](JsonWriter& report) { report.raw(fields); };
        });
        return Verdict::done;
    }

private:
    std::vector<std::string> maps_;
    LoadOptions load_;
};

}  // namespace

CommandInfo info_command() {
    return {"info",
            "Describe a map: its size, bodies, grids, points and gates",
            {"walkbake info level.wbk"},
            make_command<InfoCommand>};
}

}  // namespace walkbake::cli
