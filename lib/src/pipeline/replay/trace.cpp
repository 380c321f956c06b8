#include "keys.hpp"
#include "schema.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <map>
#include <set>

namespace walkbake {
namespace {

constexpr int most_frames = static_cast<int>(limits::actor_frames);
constexpr std::array<std::string_view, 7> actor_keys{"name",  "body",     "start", "speed",
                                                     "slide", "diagonal", "script"};
constexpr std::array<std::string_view, 7> actions{"hold",   "press", "release", "wait",
                                                  "toward", "goto",  "expect"};

Keys read_keys(const Json& json) {
    Keys keys;
    for (const Json& item : json.one_or_many())
        keys.bits |= parse_keys(item.string(), [&item] { return item.place(); }).bits;
    return keys;
}

Point read_direction(const Json& json) {
    const std::vector<Json> items = json.one_or_many();
    if (items.empty() || !items.front().is(Json::Kind::number)) return read_keys(json).direction();
    if (items.size() != 2)
        json.fail("a vector has two numbers", R"(write [dx,dy], or keys such as "down+right")");
    const double dx = items[0].number();
    return direction_of(dx, items[1].number());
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
    json.allow_keys({"hold", "press", "release", "wait", "toward", "goto", "expect", "frames"});
    json.fail("this step does nothing", "give it one of hold, press, release, wait, toward, goto and expect");
}

class TraceReader {
public:
    TraceReader(const Level& level, const ActorDefaults& defaults) : level_(level), defaults_(defaults) {}

    Trace read(const Json& root) {
        require_known_schema(root);
        const auto actors = root.find("actors");
        std::vector<std::string_view> known{"schema", "actors", "contact", "on_contact"};
        if (!actors) known.insert(known.end(), actor_keys.begin(), actor_keys.end());
        root.allow_keys(known);

        Trace trace{root.file(), {}};
        if (const auto contact = root.find("contact"))
            trace.contact = static_cast<ContactMode>(contact->choice({"pixel", "box", "cell"}));
        if (const auto response = root.find("on_contact"))
            trace.on_contact = static_cast<Response>(response->choice({"rollback", "slide", "report"}));

        const std::vector<Json> items = actors ? actors->items() : std::vector{root};
        if (items.empty()) actors->fail("the trace has no actors", "list at least one");
        std::set<std::string> names;
        for (const Json& item : items) {
            if (actors) item.allow_keys(actor_keys);
            const std::string number = items.size() > 1 ? std::to_string(trace.actors.size() + 1) : "";
            trace.actors.push_back(read_actor(item, number));
            if (!names.insert(trace.actors.back().name).second)
                item.fail("two actors are called " + quote(trace.actors.back().name), "rename one of them");
        }
        return trace;
    }

    /// The actor of a trace that says nothing about it.
    TraceActor default_actor(const std::string& number = "") const {
        return {defaults_.name.value_or("actor") + number, &level_.default_body(), {}, defaults_.options};
    }

    Point default_start(const Place& place, const std::string& remedy) const {
        if (!defaults_.start) throw Error(place, "the actor has no start", remedy);
        return level_.point(*defaults_.start, {"--start"});
    }

private:
    TraceActor read_actor(const Json& json, const std::string& number) {
        TraceActor actor = default_actor(number);
        actor.line = json.place().line;
        if (const auto name = json.find("name")) actor.name = name->string();
        if (const auto body = json.find("body")) actor.body = read_body(*body);
        const auto start = json.find("start");
        actor.start = start ? read_point(*start) : default_start(json.place(), R"(add "start": [x, y])");
        if (const auto speed = json.find("speed")) {
            actor.options.speed = Speed::pixels(speed->number());
            if (actor.options.speed.units == 0)
                speed->fail(fmt::format("a speed of {} is out of range", speed->number()),
                            "give one from 1/65536 to 4096 pixels a frame");
        }
        if (const auto reach = json.find("slide")) actor.options.reach = reach->integer(0, limits::map_side);
        if (const auto diagonal = json.find("diagonal"))
            actor.options.diagonal = static_cast<Diagonal>(diagonal->choice({"normalized", "full"}));
        if (const auto script = json.find("script")) actor.script = read_script(*script);
        return actor;
    }

    std::vector<Step> read_script(const Json& json) {
        std::vector<Step> script;
        Keys pressed;
        int number = 0;
        for (const Json& item : json.items()) {
            ++number;
            const std::string_view action = action_of(item);
            const Json value = item.at(action);
            const auto add = [&](auto what) { script.push_back({what, number, item.place().line}); };
            if (action == "hold") {
                item.allow_keys({action, "frames"});
                add(step::Hold{read_direction(value), item.at("frames").integer(0, most_frames)});
            } else if (action == "toward") {
                item.allow_keys({action, "frames"});
                add(step::Toward{read_point(value), read_frames(item, "frames")});
            } else if (action == "goto") {
                add(read_goto(item, value));
            } else {
                item.allow_keys({action});
                if (action == "press") pressed.bits |= read_keys(value).bits;
                if (action == "release") pressed.bits &= ~read_keys(value).bits;
                if (action == "wait") add(step::Hold{pressed.direction(), value.integer(0, most_frames)});
                if (action == "expect") add(read_expect(value));
            }
        }
        return script;
    }

    step::Goto read_goto(const Json& json, const Json& goal) {
        json.allow_keys({"goto", "frames", "smooth", "patience"});
        step::Goto step{read_point(goal), read_frames(json, "frames"), defaults_.smooth};
        if (!Rect::at({}, level_.size()).contains(step.goal)) level_.require_inside(step.goal, goal.place());
        if (const auto smooth = json.find("smooth")) step.smooth = smooth->boolean();
        step.patience = read_frames(json, "patience").value_or(step.patience);
        return step;
    }

    step::Expect read_expect(const Json& json) {
        json.allow_keys({"at", "within", "inside", "blocked", "by_frame"});
        step::Expect step;
        if (const auto at = json.find("at")) step.at = read_point(*at);
        if (const auto within = json.find("within")) {
            if (!step.at) within->fail(R"("within" has no point to measure from)", R"(add "at": [x, y])");
            step.within = within->number(0, limits::coordinate);
        }
        if (const auto inside = json.find("inside")) step.inside = inside->rect();
        if (const auto blocked = json.find("blocked")) step.blocked = blocked->boolean();
        step.by_frame = read_frames(json, "by_frame");
        if (!step.at && !step.inside && !step.blocked && !step.by_frame)
            json.fail("this step expects nothing", "give it at, inside, blocked or by_frame");
        return step;
    }

    // A crowd repeats a few names many times, so each is looked up only once.

    Point read_point(const Json& json) {
        if (!json.is(Json::Kind::string)) return json.point();
        const auto [known, is_new] = points_.try_emplace(json.string());
        if (is_new) known->second = level_.point(known->first, json.place());
        return known->second;
    }

    const NamedBody* read_body(const Json& json) {
        const auto [known, is_new] = bodies_.try_emplace(json.string());
        if (is_new) known->second = &level_.body(known->first, json.place());
        return known->second;
    }

    const Level& level_;
    const ActorDefaults& defaults_;
    std::map<std::string, Point> points_;
    std::map<std::string, const NamedBody*> bodies_;
};

bool is_json(const Text& text) {
    const std::string_view content = trim(text.content);
    if (content.starts_with('{')) return true;
    const std::string extension = extension_of(text.file);
    if (extension == ".csv" || extension == ".tsv") return false;
    return extension == ".json" || content.starts_with('/') || content.starts_with('[');
}

}  // namespace

Trace parse_trace(const Level& level, Text text, const ActorDefaults& defaults) {
    TraceReader reader(level, defaults);
    if (is_json(text)) return reader.read(Json::parse(std::move(text)));

    TraceActor actor = reader.default_actor();
    actor.script = parse_input_log(text);
    actor.start =
        reader.default_start({text.file}, "an input log holds only keys, so replay it with --start X,Y");
    return {text.file, {std::move(actor)}};
}

Trace read_trace(const Level& level, const std::string& path, const Place& named_at,
                 const ActorDefaults& defaults) {
    return parse_trace(level, level.session().read_text(path, named_at), defaults);
}

}  // namespace walkbake
