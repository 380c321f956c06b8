#include "manner.hpp"

#include <fmt/format.h>

#include <array>

namespace walkbake {

std::string_view name_of(InputMode mode) {
    constexpr std::array<std::string_view, 3> names{"hold", "move", "axes"};
    return names[static_cast<std::size_t>(mode)];
}

ActorDefaults read_manner(const Json& json, ActorDefaults actor) {
    if (const auto speed = json.find("speed")) {
        actor.options.speed = Speed::pixels(speed->number());
        if (actor.options.speed.units == 0)
            speed->fail(fmt::format("a speed of {} is out of range", speed->number()),
                        "give one from 1/65536 to 4096 pixels a frame");
    }
    if (const auto reach = json.find("slide")) actor.options.reach = reach->integer(0, limits::map_side);
    if (const auto diagonal = json.find("diagonal"))
        actor.options.diagonal = static_cast<Diagonal>(diagonal->choice({"normalized", "full"}));
    if (const auto mode = json.find("mode"))
        actor.mode = static_cast<InputMode>(mode->choice({"hold", "move", "axes"}));
    return actor;
}

ActorDefaults read_actor_defaults(const Json& json, PointUnits units, ActorDefaults actor) {
    if (const auto name = json.find("name")) actor.name = name->string();
    if (const auto start = json.find("start")) {
        const bool is_pair = start->is(Json::Kind::array);
        actor.start = is_pair ? fmt::format("{},{}", start->point().x, start->point().y) : start->string();
        actor.start_place = start->place();
        actor.start_units = units;
    }
    if (const auto body = json.find("body")) actor.body = {body->string(), body->place()};
    if (const auto smooth = json.find("smooth")) actor.smooth = smooth->boolean();
    if (const auto fps = json.find("fps")) actor.fps = fps->number(least_fps, most_fps);
    if (const auto within = json.find("within")) actor.within = within->number(0, limits::coordinate);
    return read_manner(json, std::move(actor));
}

void write_actor_defaults(JsonWriter& json, const ActorDefaults& actor) {
    if (actor.name) json.field("name", actor.name);
    if (actor.start) json.field("start", actor.start);
    if (actor.body) json.field("body", actor.body->text);
    json.field("speed", static_cast<double>(actor.options.speed.units) / Speed::one_pixel);
    if (actor.options.reach) json.field("slide", actor.options.reach);
    json.field("diagonal", actor.options.diagonal == Diagonal::full ? "full" : "normalized");
    json.field("mode", name_of(actor.mode.value_or(InputMode::hold)));
    if (actor.smooth) json.field("smooth", true);
    if (actor.fps) json.field("fps", actor.fps);
    if (actor.within) json.field("within", actor.within);
}

}  // namespace walkbake
