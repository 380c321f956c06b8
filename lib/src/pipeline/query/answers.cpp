#include <walkbake/query/answers.hpp>

namespace walkbake {
namespace {

struct ListedKeys {
    bool cells;
    bool waypoints;
};

void write_way(JsonWriter& json, const Route& route, const Coordinates& coordinates, ListedKeys lists) {
    if (lists.cells) json.field("cells", coordinates.shown(route.cells));
    if (!lists.waypoints) return;
    json.field("waypoints", coordinates.shown(route.waypoints));
    if (!route.wraps.empty()) json.field("wraps", route.wraps);
}

void write_leg(JsonWriter& json, const World& world, const WorldRoute::Leg& leg, ListedKeys lists) {
    const WorldMap& map = world.map(leg.map);
    json.begin_object()
        .field("map", map.name)
        .field("length", leg.route.length)
        .field("cost", leg.route.cost);
    write_way(json, leg.route, map.coordinates, lists);
    json.key("link");
    if (leg.link) {
        const WorldLink& link = world.links()[*leg.link];
        const WorldMap& there = world.map(*link.to_map);
        json.begin_object().field("name", link.name).field("at", map.coordinates.shown(link.at));
        json.field("to", link.to).field("to_map", there.name);
        json.field("landing", there.coordinates.shown(*link.landing)).field("cost", link.cost).end_object();
    } else {
        json.null();
    }
    json.end_object();
}

void write_fetched(JsonWriter& json, const World& world, const WorldRoute& route, bool has_legs) {
    json.key("fetched").begin_array();
    for (std::size_t leg = 0; leg < route.legs.size(); ++leg) {
        for (const WorldPoint& key : route.legs[leg].fetched) {
            json.begin_object()
                .field("name", key.name)
                .field("at", world.map(key.map).coordinates.shown(key.at));
            if (has_legs) json.field("leg", leg);
            json.end_object();
        }
    }
    json.end_array();
}

}  // namespace

void write_route(JsonWriter& json, const World& world, const WorldRoute& route, std::size_t goal_count,
                 const RouteOptions& options, bool lists_waypoints) {
    const ListedKeys lists{options.list_cells, lists_waypoints};
    const bool has_legs = !world.source().is_lone || has_usable_link(world);
    json.field("found", route.found());
    if (options.nearest) json.field("partial", route.found() && route.reason);
    if (route.reason) json.field("reason", name_of(*route.reason));
    if (route.via) json.field("via", *route.via);
    if (route.suggested_cell) json.field("suggested_cell", *route.suggested_cell);
    if (route.found() && goal_count > 1) json.field("goal", route.goal);
    json.field("length", route.found() ? std::optional(route.length) : std::nullopt);
    json.field("cost", route.found() ? std::optional(route.cost) : std::nullopt);
    if (world.options().gates == GateMode::keys) write_fetched(json, world, route, has_legs);
    if (has_legs) {
        json.key("legs").begin_array();
        for (const WorldRoute::Leg& leg : route.legs)
            write_leg(json, world, leg, lists);
        json.end_array();
    } else {
        const Route none;
        write_way(json, route.found() ? route.legs.front().route : none, world.map(0).coordinates, lists);
    }
}

std::optional<RayHit> RayCaster::cast(const WorldPoint& from, Point to) {
    if (!level_ || map_ != from.map) {
        level_ = world_.level(from.map);
        map_ = from.map;
        space_ = by_body_ ? &level_->free_space(level_->default_body()) : nullptr;
    }
    const Map& map = level_->map();
    if (map.tiling() != nullptr) return cast_ray(map.mask(), *map.tiling(), from.at, to);
    return space_ != nullptr ? sweep(*space_, from.at, to) : cast_ray(map.mask(), from.at, to);
}

void write_ray(JsonWriter& json, const WorldMap& map, const std::optional<RayHit>& hit) {
    json.field("hit", hit.has_value());
    if (!hit) {
        for (const char* key : {"point", "last_free", "normal", "distance"})
            json.key(key).null();
        return;
    }
    const Coordinates& coordinates = map.coordinates;
    json.field("point", coordinates.shown(hit->point)).field("last_free", coordinates.shown(hit->last_free));
    json.key("normal").begin_array().value(hit->normal.x).value(hit->normal.y).end_array();
    json.field("distance", hit->distance);
}

}  // namespace walkbake
