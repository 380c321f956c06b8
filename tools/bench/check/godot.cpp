// A check of a Godot project against the same check on its levels' masks, saved as images.
#include "../harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/output.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace walkbake::bench {
namespace {

std::string place_in_masks(std::size_t map, Point at) {
    return fmt::format(R"("map{}:{},{}")", map, at.x, at.y);
}

std::string link_in_masks(const WorldLink& link) {
    const Rect box = link.zone.area.box;
    return fmt::format(
        R"({{"map": "map{}", "rect": [{}, {}, {}, {}], "to": {}, "anywhere": {}, "trigger": "{}"}})",
        link.map, box.x, box.y, std::max(box.w, 1), std::max(box.h, 1),
        link.landing ? place_in_masks(*link.to_map, *link.landing) : R"("nowhere:0,0")", link.anywhere,
        link.trigger == Trigger::touch ? "touch" : "choice");
}

/// A world in `folder` with the walls, bodies, points, links, starts and ends of the one in `file`.
void save_as_masks(const std::string& file, const std::string& folder) {
    Session session;
    const World world = load_world(session, {&file, 1}, {});
    const auto write = [&](const std::string& name, const std::string& text) {
        session.write(folder + "/" + name, [&](Output& out) { out.write(text); });
    };
    std::string usual_body;
    for (std::size_t map = 0; map < world.maps().size(); ++map) {
        const auto level = world.level(map);
        session.write(fmt::format("{}/maps/map{}.png", folder, map), [&](Output& out) {
            write_png(out, level->mask().solid, {0, 0, 0, 255}, {});
        });
        std::vector<std::string> points;
        for (const WorldPoint& point : world.map(map).points)
            points.push_back(fmt::format(R"("p{}": [{}, {}])", points.size(), point.at.x, point.at.y));
        const std::string& body = level->default_body().spec;
        if (usual_body.empty()) usual_body = body;
        // A scene that nobody walks in has an open edge, which `contained` then must not count.
        write(
            fmt::format("maps/map{}.level.json", map),
            fmt::format(
                R"({{"layers": [{{"image": "map{}.png", "optional": true}}], "bodies": {{{}}}, "points": {{{}}}, "rules": [{}]}})",
                map, body.empty() ? "" : R"("player": )" + quote(body), fmt::join(points, ", "),
                world.map(map).entrances.empty() ? "" : R"({"rule": "contained"})"));
    }
    std::vector<std::string> links;
    for (const WorldLink& link : world.links())
        links.push_back(link_in_masks(link));
    const auto places = [&](const std::vector<Mention>& mentions) {
        std::vector<std::string> all;
        for (const Mention& mention : mentions)
            all.push_back(place_in_masks(world.find_point(mention).map, world.find_point(mention).at));
        return fmt::format("[{}]", fmt::join(all, ", "));
    };
    // `grid_mismatch` runs on images and not on scenes, and would flatter the ratio.
    const std::vector<Mention>& end = world.source().end;
    write("masks.world.json",
          fmt::format(R"({{"maps": "maps", "bodies": {{"player": {}}}, "start": {}, {}"links": [{}],
                "rules": [{{"rule": "grid_mismatch", "severity": "off"}}]}})",
                      quote(usual_body), places(world.source().start),
                      end.empty() ? "" : R"("end": )" + places(end) + ", ", fmt::join(links, ", ")));
    session.commit();
}

}  // namespace

void measure_godot() {
    const auto game = data_path("godot/threadbare");
    if (!game) return fmt::print(stderr, "Threadbare is skipped: set WALKBAKE_DATA.\n");
    print_heading("A check of a Godot project");
    const std::string scenes = scratch_path("threadbare.world.json");
    const std::string masks = scratch_path("threadbare-masks");
    require_agreement(run_quietly({"init", *game, "-o", scenes}).status == 0, "init on Threadbare");
    run_apart([&] { save_as_masks(scenes, masks); });

    const auto time_of = [](const std::string& world) {
        const Usage usage = run_quietly({"check", world, "--threads", "1"});
        require_agreement(usage.status == 1, "the verdict on Threadbare");
        return usage.processor;
    };
    double of_scenes = 1e9;
    double of_masks = 1e9;
    for (int round = 0; round < 2; ++round) {
        of_scenes = std::min(of_scenes, time_of(scenes));
        of_masks = std::min(of_masks, time_of(masks));
    }
    print_row("Threadbare", "time against the check of its masks as PNG", of_scenes / of_masks, at_most(3));
}

}  // namespace walkbake::bench
