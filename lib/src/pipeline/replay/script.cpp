#include "script.hpp"

#include "drawn_body.hpp"
#include "keys.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cmath>

namespace walkbake {
namespace {

constexpr int most_frames = static_cast<int>(limits::actor_frames);
constexpr std::array<std::string_view, 15> actions{"move",   "hold",   "press", "release", "wait",
                                                   "toward", "follow", "goto",  "take",    "give",
                                                   "open",   "shut",   "carve", "fill",    "expect"};

Keys read_keys(const Json& json) {
    Keys keys;
    for (const Json& item : json.one_or_many())
        keys.bits |= parse_keys(item.string(), [&item] { return item.place(); }).bits;
    return keys;
}

/// Nothing if `json` names keys.
std::optional<Vector> read_vector(const Json& json) {
    const std::vector<Json> items = json.one_or_many();
    if (items.empty() || !items.front().is(Json::Kind::number)) return std::nullopt;
    if (items.size() != 2)
        json.fail("a vector has two numbers", R"(write [dx,dy], or keys such as "down+right")");
    return Vector{items[0].number(), items[1].number()};
}

std::optional<int> read_frames(const Json& json, std::string_view key) {
    const auto frames = json.find(key);
    return frames ? std::optional(frames->integer(0, most_frames)) : std::nullopt;
}

/// The one key of `json` that says what kind of step it is.
std::string_view action_of(const Json& json) {
    std::optional<std::string_view> found;
    for (const std::string_view action : actions) {
        if (!json.find(action)) continue;
        if (found)
            json.fail(fmt::format("this step has both {} and {}", quote(*found), quote(action)),
                      "give each a step of its own");
        found = action;
    }
    if (found) return *found;
    std::vector<std::string_view> known(actions.begin(), actions.end());
    known.insert(known.end(), {"frames", "at"});
    json.allow_keys(known);
    json.fail("this step does nothing", fmt::format("give it one of {}", fmt::join(actions, ", ")));
}

/// A direction that is held for some frames, in the actor's mode.
void set_held(Step& step, Point direction, int frames, const ActorDefaults& actor) {
    if (actor.mode != InputMode::move) {
        step.action = step::Hold{direction, frames};
        return;
    }
    const double dx = direction.x;
    const double dy = direction.y;
    Displacement by = Displacement::of_keys(direction, actor.options);
    if (dx != 0 && dy != 0 && std::abs(dx) != std::abs(dy)) {
        const double scale = actor.options.speed.units / std::sqrt(dx * dx + dy * dy);
        by = {static_cast<std::int32_t>(std::lround(dx * scale)),
              static_cast<std::int32_t>(std::lround(dy * scale))};
    }
    step.action = step::Move{by, frames};
}

step::Move read_move(const Json& json, const SlideOptions& options) {
    json.allow_keys({"move", "frames", "response"});
    const Json value = json.at("move");
    const auto vector = read_vector(value);
    step::Move move{vector ? displacement_of(vector->x, vector->y, [&value] { return value.place(); })
                           : Displacement::of_keys(read_keys(value).direction(), options),
                    json.at("frames").integer(0, most_frames)};
    if (const auto response = json.find("response"))
        move.response = static_cast<OnContact>(response->choice({"slide", "stop"}));
    return move;
}

step::Take read_take(const Json& json) {
    if (json.is(Json::Kind::number))
        return {.number = static_cast<std::size_t>(json.integer(1, static_cast<int>(limits::world_links)))};
    if (!json.is(Json::Kind::boolean)) return {json.string()};
    if (!json.boolean()) json.fail("this step takes no link", "write true, or the name or number of a link");
    return {};
}

step::Give read_give(const Json& json) {
    step::Give give;
    for (const Json& item : json.one_or_many())
        give.keys.push_back({item.string(), item.place()});
    return give;
}

step::Follow read_follow(const Json& json) {
    json.allow_keys({"follow", "frames"});
    step::Follow follow{{}, read_frames(json, "frames")};
    for (const Json& item : json.at("follow").items())
        follow.waypoints.push_back(item.point());
    return follow;
}

}  // namespace

std::vector<Step> ScriptReader::read(const Json& json, const ActorDefaults& actor, const Level& level) {
    std::vector<Step> script;
    Keys pressed;
    int number = 0;
    for (const Json& item : json.items()) {
        Step step{{}, ++number, item.place().line};
        const std::string_view action = action_of(item);
        if (action == "press" || action == "release") {
            item.allow_keys({action});
            const Keys keys = read_keys(item.at(action));
            pressed.bits = action == "press" ? pressed.bits | keys.bits : pressed.bits & ~keys.bits;
            continue;
        }
        if (action == "wait") {
            item.allow_keys({action});
            set_held(step, pressed.direction(), item.at(action).integer(0, most_frames), actor);
        } else if (action == "carve" || action == "fill") {
            step.action = read_paint(item, action, level);
        } else {
            read_action(step, action, item, actor);
        }
        script.push_back(std::move(step));
    }
    return script;
}

void ScriptReader::read_action(Step& step, std::string_view action, const Json& json,
                               const ActorDefaults& actor) {
    const Json value = json.at(action);
    if (action == "move") {
        step.action = read_move(json, actor.options);
    } else if (action == "hold") {
        json.allow_keys({action, "frames"});
        const auto vector = read_vector(value);
        const Point direction = vector ? direction_of(vector->x, vector->y) : read_keys(value).direction();
        set_held(step, direction, json.at("frames").integer(0, most_frames), actor);
    } else if (action == "toward") {
        json.allow_keys({action, "frames", "keep_line"});
        const auto keep_line = json.find("keep_line");
        step.action =
            step::Toward{read_point(value), read_frames(json, "frames"), keep_line && keep_line->boolean()};
    } else if (action == "goto") {
        step.action = read_goto(json, actor.smooth);
    } else if (action == "follow") {
        step.action = read_follow(json);
    } else if (action == "open" || action == "shut") {
        json.allow_keys({action});
        step.action = step::SetGate{value.string(), action == "shut"};
    } else if (action == "give") {
        json.allow_keys({action});
        step.action = read_give(value);
    } else if (action == "take") {
        json.allow_keys({action});
        step.action = read_take(value);
    } else {
        json.allow_keys({action});
        step.action = read_expect(value);
    }
}

step::Goto ScriptReader::read_goto(const Json& json, bool smooth) {
    json.allow_keys({"goto", "frames", "smooth", "patience", "within"});
    step::Goto go{read_point(json.at("goto")), read_frames(json, "frames"), smooth};
    if (const auto own = json.find("smooth")) go.smooth = own->boolean();
    if (const auto within = json.find("within")) go.within = within->number(0, limits::coordinate);
    go.patience = read_frames(json, "patience").value_or(go.patience);
    return go;
}

step::Expect ScriptReader::read_expect(const Json& json) {
    json.allow_keys({"at", "within", "inside", "blocked", "by_frame", "map"});
    step::Expect expect;
    if (const auto at = json.find("at")) expect.at = read_point(*at);
    if (const auto within = json.find("within")) {
        if (!expect.at) within->fail(R"("within" has no point to measure from)", R"(add "at": [x, y])");
        expect.within = within->number(0, limits::coordinate);
    }
    if (const auto inside = json.find("inside")) expect.inside = inside->rect();
    if (const auto blocked = json.find("blocked")) expect.blocked = blocked->boolean();
    expect.by_frame = read_frames(json, "by_frame");
    if (const auto map = json.find("map")) {
        expect.map = world_.find_map(map->string());
        if (!expect.map)
            map->fail("no map is called " + quote(map->string()), suggest(map->string(), world_.map_names()));
    }
    if (!expect.at && !expect.inside && !expect.blocked && !expect.by_frame && !expect.map)
        json.fail("this step expects nothing", "give it at, inside, blocked, by_frame or map");
    return expect;
}

step::Paint ScriptReader::read_paint(const Json& json, std::string_view action, const Level& level) {
    json.allow_keys({action, "at"});
    const Json shape = json.at(action);
    // Under tile movement a level answers every body with its one cell, so a plain shape is read here.
    std::optional<Body> body = parse_drawn_body(shape.string(), shape.place());
    if (!body) body = parse_shape(shape.string(), shape.place());
    if (!body) body = level.body(shape.string(), shape.place()).body;
    return {*std::move(body), read_point(json.at("at")), action == "fill"};
}

TracePoint ScriptReader::read_point(const Json& json) {
    if (json.is(Json::Kind::string)) return read_name(json);
    return json.point();
}

std::shared_ptr<const Mention> ScriptReader::read_name(const Json& json) {
    // A crowd repeats a few names many times, so each is kept only once.
    const auto [known, is_new] = names_.try_emplace(json.string());
    if (is_new) known->second = std::make_shared<const Mention>(Mention{known->first, json.place()});
    return known->second;
}

std::pair<std::size_t, Point> look_up(const World& world, const TracePoint& point, std::size_t home) {
    if (const auto* written = std::get_if<Point>(&point))
        return {home, world.map(home).pixel_at(*written, PointUnits::pixels)};
    const WorldPoint found = world.find_point(*std::get<std::shared_ptr<const Mention>>(point), home);
    return {found.map, found.at};
}

}  // namespace walkbake
