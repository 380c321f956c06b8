#include "map_options.hpp"

#include <walkbake/world/inspect.hpp>
#include <walkbake/world/summary.hpp>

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

/// The fields of the report, as text that outlives the level.
std::string fields_of(const Level& level) {
    StringOutput text;
    JsonWriter json(text);
    const MaskSummary mask = summarise_mask(level);
    json.field("kind", name_of(level.scene().kind)).field("width", mask.size.w).field("height", mask.size.h);
    if (!level.scene().title.empty()) json.field("title", level.scene().title);
    write_origin(json, level.scene());
    json.field("solid_pixels", mask.solid_pixels).field("bounds", mask.bounds);
    write_grids(json, summarise_grids(level));
    write_contents(json, level);
    // Reading what is left of a .wbk makes this command a check of the whole file.
    if (level.scene().kind == MapKind::wbk) {
        for (const NamedBody* body : level.bodies()) {
            static_cast<void>(level.free_space(*body));
            static_cast<void>(level.baked_index(*body));
        }
    }
    return text.take();
}

class InfoCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.text("--at", "PLACE",
                     "Say which tile or object, and which rule, decided X,Y, a point or MAP:X,Y", at_);
        options.choice("--units", "What the X,Y of --at counts (default pixels)", {"pixels", "cells"},
                       [this](std::size_t i) { units_ = static_cast<PointUnits>(i); });
        declare_each(options, load_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        if (at_) {
            explain(run);
        } else {
            report_each_map(run, maps_, load_, {}, [](const Level& level) {
                return [fields = fields_of(level)](JsonWriter& report) { report.raw(fields); };
            });
        }
        return Verdict::done;
    }

private:
    void explain(Run& run) {
        const Place flag{"--at"};
        const std::vector<MapSource> sources = list_maps(run.session(), maps_, load_.import);
        const MapAndPoint address = address_in(sources, *at_, flag);
        const Level level(run.session(), address.source, load_);
        const Point pixel = level.point(Mention{address.point, flag, units_});
        const Explanation explanation = explain_place(level, address.source, load_, pixel);
        const std::string fields = fields_of(level);
        run.session().say(to_string(level, explanation));
        run.report(
            [&](JsonWriter& json) { write_explanation(json.raw(fields).key("at"), level, explanation); });
    }

    std::vector<std::string> maps_;
    std::optional<std::string> at_;
    PointUnits units_ = PointUnits::pixels;
    LoadOptions load_;
};

}  // namespace

CommandInfo info_command() {
    return {"info",
            "Describe a map: its size, bodies, grids, points, gates and links",
            {"walkbake info level.wbk", "walkbake info town.tmx --config rules.json --at 120,48"},
            make_command<InfoCommand>};
}

}  // namespace walkbake::cli
