#include "drawn_body.hpp"
#include "keys.hpp"
#include "schema.hpp"
#include "script.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <set>

namespace walkbake {
namespace {

constexpr std::array<std::string_view, 9> actor_keys{"name",     "body", "start",      "speed", "slide",
                                                     "diagonal", "mode", "on_blocked", "script"};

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
    TraceReader(const World& world, const ActorDefaults& defaults)
        : world_(world), defaults_(defaults), scripts_(world), home_(defaults.map.value_or(0)) {
        for (const WorldPoint& start : world.starts()) {
            if (defaults.map && start.map != home_) continue;
            home_ = start.map;
            first_start_ = start.at;
            break;
        }
    }

    Trace read(Text text) && {
        trace_.file = text.file;
        if (is_json(text)) {
            read_actors(Json::parse(std::move(text)));
        } else {
            TraceActor actor{.name = defaults_.name.value_or("actor"),
                             .options = defaults_.options,
                             .script = parse_input_log(text, defaults_)};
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
        TraceActor actor{.name = defaults_.name.value_or("actor") + number, .options = manner.options};
        actor.line = json.place().line;
        if (const auto name = json.find("name")) actor.name = name->string();
        const Level& level = set_start(actor, json.find("start"), json.place(), R"(add "start": [x, y])");
        actor.body = &level.default_body();
        if (const auto body = json.find("body")) set_body(actor, *body, level);
        if (const auto landing = json.find("on_blocked"))
            actor.stays_on_blocked = landing->choice({"move", "stay"}) == 1;
        if (const auto script = json.find("script")) actor.script = scripts_.read(*script, manner, level);
        return actor;
    }

    /// A crowd repeats a few bodies many times, so each is read only once.
    void set_body(TraceActor& actor, const Json& json, const Level& level) {
        const auto [drawn, is_unread] = drawn_.try_emplace(json.string());
        if (auto body = is_unread ? parse_drawn_body(json.string(), json.place()) : std::nullopt)
            drawn->second = std::make_shared<NamedBody>(NamedBody{"sprite", json.string(), *std::move(body)});
        actor.drawn = drawn->second;
        if (!actor.drawn) actor.body_name = scripts_.read_name(json);
        const auto [known, is_new] = bodies_.try_emplace({actor.map, json.string()});
        if (is_new) known->second = &actor.body_in(level);
        actor.body = known->second;
    }

    /// Returns the level that the actor starts in.
    const Level& set_start(TraceActor& actor, const std::optional<Json>& start, const Place& place,
                           const std::string& remedy) {
        if (!start && !defaults_.start && !first_start_) throw Error(place, "the actor has no start", remedy);
        if (start) {
            std::tie(actor.map, actor.start) = look_up(world_, scripts_.read_point(*start), home_);
        } else if (defaults_.start) {
            const WorldPoint point = world_.find_point({*defaults_.start, {"--start"}}, home_);
            std::tie(actor.map, actor.start) = std::pair(point.map, point.at);
        } else {
            std::tie(actor.map, actor.start) = std::pair(home_, *first_start_);
        }
        std::shared_ptr<const Level>& level = trace_.levels[actor.map];
        if (!level) level = world_.level(actor.map);
        return *level;
    }

    const World& world_;
    const ActorDefaults& defaults_;
    ScriptReader scripts_;
    std::size_t home_;                  ///< The map at hand for a start.
    std::optional<Point> first_start_;  ///< The world's, in that map.
    Trace trace_;
    std::map<std::pair<std::size_t, std::string>, const NamedBody*> bodies_;
    std::map<std::string, std::shared_ptr<const NamedBody>> drawn_;  ///< Null for text that draws none.
};

}  // namespace

const NamedBody& TraceActor::body_in(const Level& level) const {
    if (drawn && !level.lattice().has_tiles()) return *drawn;
    return body_name ? level.body(body_name->text, body_name->place) : level.default_body();
}

Trace parse_trace(const World& world, Text text, const ActorDefaults& defaults) {
    return TraceReader(world, defaults).read(std::move(text));
}

Trace read_trace(const World& world, const std::string& path, const Place& named_at,
                 const ActorDefaults& defaults) {
    return parse_trace(world, world.session().read_text(path, named_at), defaults);
}

}  // namespace walkbake
