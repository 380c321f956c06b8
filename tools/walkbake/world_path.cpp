#include "world_path.hpp"

#include <walkbake/draw/world_route.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/query/world_answers.hpp>

#include <algorithm>

namespace walkbake::cli {

bool has_usable_link(const World& world) {
    return std::any_of(world.links().begin(), world.links().end(),
                       [](const WorldLink& link) { return link.landing.has_value(); });
}

Verdict path_through_links(Run& run, const World& world, const PathRequest& request) {
    world.require_whole();
    if (request.options.route.nearest)
        throw Error({"--nearest"}, "no cell is nearest where links join distant places", "leave it out");
    run.lap("load");
    const PointUnits units = request.units;
    if (request.queries) {
        QueryLines queries(run.session(), *request.queries);
        run.report_to([&](Output& out) {
            answer_queries(world, queries, units, request.options, out,
                           [&run](JsonWriter& json, const auto& fields) { run.report_line(json, fields); });
        });
        return Verdict::done;
    }

    const WorldPoint from = world.find_point({*request.from, {"--from"}, units});
    std::vector<WorldPoint> goals;
    for (const std::string& goal : request.goals)
        goals.push_back(world.find_point({goal, {"--to"}, units}, from.map));
    const WorldRoute route = WorldRouter(world, request.options).find(from, goals);
    run.lap("search");

    if (request.picture) {
        std::vector<DrawnLeg> legs;
        for (const WorldRoute::Leg& leg : route.legs)
            legs.push_back({leg.map, leg.route, leg.route.waypoints.front(), leg.route.waypoints.back()});
        if (legs.empty())
            legs = {{from.map, {}, from.at, from.at}, {goals[0].map, {}, goals[0].at, goals[0].at}};
        run.session().write(*request.picture,
                            [&](Output& out) { write_png(out, legs_picture(world, legs)); });
    }
    if (route.reason)
        run.session().say(prefix_of({world.source().file}) + "no path: " + name_of(*route.reason) +
                          "; \"walkbake check\" with the same --from and --to says why");
    run.report(
        [&](JsonWriter& json) { write_route(json, world, route, goals.size(), request.options.route); });
    return route.reason ? Verdict::negative : Verdict::done;
}

}  // namespace walkbake::cli
