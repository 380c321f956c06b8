#include "map_options.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/describe.hpp>

namespace walkbake::cli {
namespace {

/// Of maps that each stand alone, the one whose name `place` begins with.
WorldSource world_of(const Mention& place, std::vector<WorldSource> worlds) {
    const std::size_t colon = place.text.find(':');
    const std::string name = place.text.substr(0, colon);
    std::vector<std::string> names;
    for (WorldSource& world : worlds) {
        const bool is_named =
            colon != std::string::npos && (world.name == name || world.name == stem_of(name));
        if (is_named || worlds.size() == 1) return std::move(world);
        names.push_back(world.name);
    }
    if (colon != std::string::npos)
        throw Error(place.place, "there is no map called " + quote(name), suggest(name, names));
    throw Error(place.place, "there are " + std::to_string(worlds.size()) + " maps",
                "say which, as in " + names.front() + ":" + place.text);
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
        if (!at_ && units_ != PointUnits::pixels)
            throw Error({"--units"}, "this applies only to --at", "add that, or leave this out");
        if (at_) {
            explain(run);
        } else {
            report_each_map(run, maps_, load_, {}, [](const LoadedMap& map, JsonWriter& json) {
                describe_map(json, map.world, map.index, map.level);
            });
        }
        return Verdict::done;
    }

private:
    void explain(Run& run) {
        Session& session = run.session();
        const Mention place{*at_, {"--at"}, units_};
        const World world(session, world_of(place, list_worlds(session, maps_, load_.import)), load_);
        const WorldPoint point = world.find_point(place);
        const std::shared_ptr<const Level> level = world.level(point.map);
        StringOutput fields;
        JsonWriter json(fields);
        describe_map(json, world, point.map, *level);
        session.say(describe_point(json, world, point, *level));
        run.report([&](JsonWriter& report) { report.raw(fields.take()); });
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
