#include "drawn_body.hpp"
#include "input_log.hpp"
#include "manner.hpp"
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
        trace_.manner = defaults_;
        if (is_json(text)) {
            read_actors(Json::parse(std::move(text)));
        } else {
            read_log(text);
        }
        return std::move(trace_);
    }

private:
    void read_log(const Text& text) {
        trace_.log = std::make_shared<const InputLog>(parse_input_log(world_.session(), text, defaults_.fps));
        TraceActor actor{.name = defaults_.name.value_or("actor")};
        cast_in_log(actor, *trace_.log, defaults_);
        // A row that moves may have its position from before the move or after it.
        if (const InputLog::Row& first = trace_.log->rows.front(); first.position && first.input == Vector{})
            first_start_ = world_.map(home_).coordinates.read(logged_pixel(*first.position));
        const Level& level =
            set_start(actor, {}, {text.file},
                      "give it --start X,Y, or begin the log with a row that has x,y and no input");
        set_default_body(actor, level);
        trace_.actors.push_back(std::move(actor));
    }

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
        if (manner.mode == InputMode::axes)
            json.fail("only an input log can be played with the mode axes", "choose hold or move");
        TraceActor actor{.name = defaults_.name.value_or("actor") + number, .options = manner.options};
        actor.line = json.place().line;
        if (const auto name = json.find("name")) actor.name = name->string();
        const Level& level = set_start(actor, json.find("start"), json.place(), R"(add "start": [x, y])");
        if (const auto body = json.find("body")) {
            set_body(actor, *body, level);
        } else {
            set_default_body(actor, level);
        }
        if (const auto landing = json.find("on_blocked"))
            actor.stays_on_blocked = landing->choice({"move", "stay"}) == 1;
        if (const auto script = json.find("script")) actor.script = scripts_.read(*script, manner, level);
        return actor;
    }

    void set_default_body(TraceActor& actor, const Level& level) const {
        if (defaults_.body) actor.body_name = std::make_shared<const Mention>(*defaults_.body);
        actor.body = &actor.body_in(level);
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
            const WorldPoint point =
                world_.find_point({*defaults_.start, defaults_.start_place, defaults_.start_units}, home_);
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
    std::optional<Point> first_start_;  ///< The log's, or else the world's, in that map.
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
