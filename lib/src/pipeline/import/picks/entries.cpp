#include "entries.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

constexpr double max_link_cost = 1e9;

Mention read_place(const Json& json, PointUnits units) {
    if (!json.is(Json::Kind::array)) return {json.string(), json.place(), units};
    const Point point = json.point();
    return {fmt::format("{},{}", point.x, point.y), json.place(), units};
}

Reference read_reference(const Json& json, PointUnits units) {
    if (json.is(Json::Kind::object)) return read_pick(json);
    return read_place(json, units);
}

std::vector<Reference> read_references(const Json& json, PointUnits units) {
    std::vector<Reference> references;
    for (const Json& item : place_values(json))
        references.push_back(read_reference(item, units));
    return references;
}

void read_link_start(const Json& json, LinkEntry& entry) {
    LinkSpec& link = entry.link;
    const auto objects = json.find("objects");
    const auto from = json.find("from");
    const auto rect = json.find("rect");
    const int starts = int{objects.has_value()} + int{from.has_value()} + int{rect.has_value()};
    if (starts != 1)
        json.fail("a link starts in one place", R"(give it one of "objects", "from" and "rect")");
    if (objects) entry.objects = read_pick(*objects);
    if (from) link.from = read_place(*from, link.units);
    if (rect) link.from = Area(rect->rect());
    if (const auto map = json.find("map")) {
        if (!rect)
            map->fail(R"("map" says where a "rect" lies)", R"(remove it, or write "from": "MAP:POINT")");
        link.from_map = Mention{map->string(), map->place()};
    }
}

/// A door with a shape of its own fires on touch, unless it reaches beyond that shape.
Trigger read_trigger(const Json& json, const LinkSpec& link) {
    const auto written = json.find("trigger");
    if (!written)
        return json.find("from") || link.within > 0 || link.anywhere ? Trigger::choice : Trigger::touch;
    const auto trigger = static_cast<Trigger>(written->choice({"choice", "touch"}));
    if (trigger == Trigger::touch && link.anywhere)
        written->fail("nobody comes onto a link that can be taken from anywhere",
                      R"(remove "trigger" or "anywhere")");
    return trigger;
}

}  // namespace

bool Picks::takes_node_above(const Piece& part) const {
    for (const LayerInfo* node = part.layer.get(); part.is_wall && !gates.empty() && node->group;
         node = node->group.get())
        if (takes_as_gate(MapObject{
                {.traits = node->traits, .layer = node->group, .id = node->path, .visible = node->shown}}))
            return true;
    return false;
}

bool Picks::takes_as_gate(const MapObject& object) const {
    return takes_node_above(object) || std::any_of(gates.begin(), gates.end(), [&](const GatePick& gate) {
               return !matches_of_object(gate.objects, object).empty();
           });
}

bool Picks::takes_tile_as_gate(const Piece& tile) const {
    return takes_node_above(tile) || std::any_of(gates.begin(), gates.end(), [&](const GatePick& gate) {
               return gate.objects.of_tiles && !matches_of(gate.objects, tile).empty();
           });
}

bool Picks::look_up_targets() const {
    return std::any_of(links.begin(), links.end(),
                       [](const LinkEntry& entry) { return std::holds_alternative<Pick>(entry.to); });
}

PointUnits read_units(const Json& json, PointUnits fallback) {
    const auto units = json.find("units");
    return units ? static_cast<PointUnits>(units->choice({"pixels", "cells"})) : fallback;
}

std::vector<Json> place_values(const Json& json) {
    std::vector<Json> items = json.one_or_many();
    const bool is_point =
        json.is(Json::Kind::array) && !items.empty() && items.front().is(Json::Kind::number);
    return is_point ? std::vector{json} : items;
}

std::vector<Mention> read_places(const Json& json, PointUnits units) {
    std::vector<Mention> places;
    for (const Json& item : place_values(json))
        places.push_back(read_place(item, units));
    return places;
}

void read_gate_kind(const Json& json, GateSpec& gate) {
    const bool has_openers = json.find("opened_by").has_value();
    if (!has_openers && !json.find("shut_by"))
        json.fail(R"(a gate needs "opened_by" or "shut_by")",
                  "name a point, or make it a layer if it never opens");
    for (const char* key : {"opened_by", "shut_by"})
        if (const auto keys = json.find(key); keys && keys->one_or_many().empty())
            keys->fail(has_openers && key == std::string_view("opened_by") ? "nothing opens this gate"
                                                                           : "nothing shuts this gate",
                       "name a point, or make it a layer if it never opens");
    if (const auto any = json.find("any")) gate.any = any->boolean();
    if (const auto spends = json.find("spends")) gate.spends = spends->boolean();
    if (gate.spends && json.find("shut_by"))
        json.at("shut_by").fail("a gate that spends a key stays open for good",
                                R"(remove "shut_by" or "spends")");
}

GatePick read_gate_pick(const Json& json, PointUnits units) {
    json.allow_keys({"name", "objects", "opened_by", "shut_by", "any", "spends"});
    const auto name = json.find("name");
    GatePick pick{
        name ? name->string() : "", read_pick(json.at("objects")), {}, {}, {"", Rect{}, {}, {}, units}};
    read_gate_kind(json, pick.gate);
    if (const auto keys = json.find("opened_by")) pick.openers = read_references(*keys, units);
    if (const auto keys = json.find("shut_by")) pick.shutters = read_references(*keys, units);
    // A lock that spends keys takes whichever of them the player has, so there are usually several.
    for (Reference& opener : pick.openers)
        if (auto* keys = std::get_if<Pick>(&opener))
            keys->all = keys->all || pick.gate.any || pick.gate.spends;
    return pick;
}

LinkEntry read_link(const Json& json, PointUnits units) {
    json.allow_keys({"objects", "from", "rect", "map", "to", "within", "anywhere", "needs", "both", "cost",
                     "name", "units", "any", "trigger"});
    LinkEntry entry;
    LinkSpec& link = entry.link;
    link.place = json.place();
    link.units = read_units(json, units);
    read_link_start(json, entry);
    entry.to = read_reference(json.at("to"), link.units);
    if (const auto needs = json.find("needs")) entry.needs = read_references(*needs, link.units);
    if (const auto name = json.find("name")) link.name = name->string();
    if (const auto within = json.find("within")) link.within = within->number(0, limits::body_side);
    if (const auto anywhere = json.find("anywhere")) link.anywhere = anywhere->boolean();
    if (const auto both = json.find("both")) link.both = both->boolean();
    if (const auto* to = std::get_if<Pick>(&entry.to); to && link.both && (to->nearest || to->beside))
        json.at("both").fail(R"("nearest" and "beside" are for doors that each have a link of their own)",
                             R"(remove them, or "both")");
    if (const auto cost = json.find("cost")) link.cost = cost->number(0, max_link_cost);
    if (const auto any = json.find("any")) link.any = any->boolean();
    for (Reference& need : entry.needs)
        if (auto* keys = std::get_if<Pick>(&need)) keys->all = keys->all || link.any;
    link.trigger = read_trigger(json, link);
    entry.states_trigger = json.find("trigger").has_value();
    return entry;
}

}  // namespace walkbake
