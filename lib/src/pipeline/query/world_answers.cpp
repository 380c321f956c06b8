#include <walkbake/query/world_answers.hpp>

namespace walkbake {
namespace {

void write_link(JsonWriter& json, const World& world, std::optional<std::size_t> index) {
    if (!index) {
        json.null();
        return;
    }
    const WorldLink& link = world.links()[*index];
    const WorldMap& there = world.map(*link.to_map);
    json.begin_object().field("name", link.name).field("at", world.map(link.map).coordinates.shown(link.at));
    json.field("to", link.to)
        .field("to_map", there.name)
        .field("landing", there.coordinates.shown(*link.landing));
    json.field("cost", link.cost).end_object();
}

}  // namespace

void write_route(JsonWriter& json, const World& world, const WorldRoute& route, std::size_t goal_count,
                 const RouteOptions& options) {
    const bool found = !route.reason;
    json.field("found", found);
    if (route.reason) json.field("reason", name_of(*route.reason));
    if (found && goal_count > 1) json.field("goal", route.goal);
    json.field("length", found ? std::optional(route.length) : std::nullopt);
    json.field("cost", found ? std::optional(route.cost) : std::nullopt);
    json.key("legs").begin_array();
    for (const WorldRoute::Leg& leg : route.legs) {
        const WorldMap& map = world.map(leg.map);
        json.begin_object()
            .field("map", map.name)
            .field("length", leg.route.length)
            .field("cost", leg.route.cost);
        if (options.list_cells) {
            json.field("cells", map.coordinates.shown(leg.route.cells));
            json.field("waypoints", map.coordinates.shown(leg.route.waypoints));
            if (!leg.route.wraps.empty()) json.field("wraps", leg.route.wraps);
        }
        write_link(json.key("link"), world, leg.link);
        json.end_object();
    }
    json.end_array();
}

void answer_queries(const World& world, QueryLines& queries, PointUnits units,
                    const WorldRouteOptions& options, Output& out, const LineWriter& write_line) {
    WorldRouter router(world, options);
    JsonWriter json(out);
    while (const WrittenQuery* query = queries.next(true)) {
        const WorldPoint from = world.find_point(queries.mention_of(query->from, units));
        std::vector<WorldPoint> goals;
        for (const WrittenEnd& goal : query->goals)
            goals.push_back(world.find_point(queries.mention_of(goal, units), from.map));
        const WorldRoute route = router.find(from, goals);
        write_line(json,
                   [&](JsonWriter& line) { write_route(line, world, route, goals.size(), options.route); });
        out.flush();
        if (const auto done = queries.progress()) world.session().progress("paths", *done);
    }
}

}  // namespace walkbake
