#include "keys.hpp"
#include "schema.hpp"
#include "script.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/replay/world_trace.hpp>
#include <walkbake/world/world.hpp>

#include <fmt/format.h>

#include <array>
#include <set>

namespace walkbake {
namespace {

constexpr std::array<std::string_view, 8> actor_keys{"name",  "body",     "start", "speed",
                                                     "slide", "diagonal", "mode",  "script"};

bool is_json(const Text& text) {
    const std::string_view content = trim(text.content);
    if (content.starts_with('{')) return true;
    const std::string extension = extension_of(text.file);
    if (extension == ".csv" || extension == ".tsv") return false;
    return extension == ".json" || content.starts_with('/') || content.starts_with('[');
}

/// `defaults`, with what the actor `json` says of how it moves.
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
        actor.mode = static_cast<InputMode>(mode->choice({"hold", "move"}));
    return actor;
}

class TraceReader {
public:
    TraceReader(const Level& level, const ActorDefaults& defaults)
        : level_(&level), defaults_(defaults), scripts_(level) {}
    TraceReader(const World& world, const ActorDefaults& defaults) : defaults_(defaults), scripts_(world) {
        trace_.world = &world;
    }

    Trace read(Text text) && {
        trace_.file = text.file;
        if (is_json(text)) {
            read_actors(Json::parse(std::move(text)));
        } else {
            TraceActor actor{defaults_.name.value_or("actor"),
                             nullptr,
                             {},
                             defaults_.options,
                             parse_input_log(text, defaults_)};
            const Level& level = set_start(actor, {}, {text.file},
                                           "an input log holds only keys, so replay it with --start X,Y");
            actor.body = &level.default_body();
            trace_.actors.push_back(std::move(actor));
        }
        return std::move(trace_);
    }

private:
    void read_actors(const Json& root) {
        require_known_schema(root, trace_schema);
        const auto actors = root.find("actors");
        std::vector<std::string_view> known{"schema", "actors", "contact", "on_contact"};
        if (!actors) known.insert(known.end(), actor_keys.begin(), actor_keys.end());
        root.allow_keys(known);

        if (const auto contact = root.find("contact"))
            trace_.contact = static_cast<ContactMode>(contact->choice({"pixel", "box", "cell"}));
        if (const auto response = root.find("on_contact"))
            trace_.on_contact =
                static_cast<Response>(response->choice({"rollback", "slide", "report", "avoid"}));

        const std::vector<Json> items = actors ? actors->items() : std::vector{root};
        if (items.empty()) actors->fail("the trace has no actors", "list at least one");
        std::set<std::string> names;
        for (const Json& item : items) {
            if (actors) item.allow_keys(actor_keys);
            const std::string number = items.size() > 1 ? std::to_string(trace_.actors.size() + 1) : "";
            const TraceActor& actor = trace_.actors.emplace_back(read_actor(item, number));
            if (!names.insert(actor.name).second)
                item.fail("two actors are called " + quote(actor.name), "rename one of them");
        }
    }

    TraceActor read_actor(const Json& json, const std::string& number) {
        const ActorDefaults manner = read_manner(json, defaults_);
        TraceActor actor{defaults_.name.value_or("actor") + number, nullptr, {}, manner.options};
        actor.line = json.place().line;
        if (const auto name = json.find("name")) actor.name = name->string();
        const Level& level = set_start(actor, json.find("start"), json.place(), R"(add "start": [x, y])");
        actor.body = &level.default_body();
        if (const auto body = json.find("body")) {
            // A crowd repeats a few names many times, so each is looked up only once.
            const auto [known, is_new] = bodies_.try_emplace({actor.map, body->string()});
            if (is_new) known->second = &level.body(body->string(), body->place());
            actor.body = known->second;
            if (trace_.world != nullptr) actor.body_name = {body->string(), body->place()};
        }
        if (const auto script = json.find("script")) actor.script = scripts_.read(*script, manner);
        return actor;
    }

    /// Returns the level that the actor starts in.
    const Level& set_start(TraceActor& actor, const std::optional<Json>& start, const Place& place,
                           const std::string& remedy) {
        if (trace_.world == nullptr) {
            if (!start && !defaults_.start) throw Error(place, "the actor has no start", remedy);
            actor.start = start ? scripts_.read_point(*start) : level_->point(*defaults_.start, {"--start"});
            return *level_;
        }
        const World& world = *trace_.world;
        WorldPoint site = world.starts().front();
        if (start) {
            site = world.find_point(mention_of_point(*start), site.map);
        } else if (defaults_.start) {
            site = world.find_point({*defaults_.start, {"--start"}}, site.map);
        }
        actor.start = site.at;
        actor.map = site.map;
        const auto [known, is_new] = start_levels_.try_emplace(site.map);
        if (is_new) known->second = trace_.levels.emplace_back(world.level(site.map)).get();
        return *known->second;
    }

    const Level* level_ = nullptr;  ///< Null in a world.
    const ActorDefaults& defaults_;
    ScriptReader scripts_;
    Trace trace_;
    std::map<std::size_t, const Level*> start_levels_;
    std::map<std::pair<std::size_t, std::string>, const NamedBody*> bodies_;
};

}  // namespace

Trace parse_trace(const Level& level, Text text, const ActorDefaults& defaults) {
    return TraceReader(level, defaults).read(std::move(text));
}

Trace read_trace(const Level& level, const std::string& path, const Place& named_at,
                 const ActorDefaults& defaults) {
    return parse_trace(level, level.session().read_text(path, named_at), defaults);
}

Trace read_world_trace(const World& world, const std::string& path, const Place& named_at,
                       const ActorDefaults& defaults) {
    return TraceReader(world, defaults).read(world.session().read_text(path, named_at));
}

}  // namespace walkbake
