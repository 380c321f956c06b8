#include "page_trace.hpp"

#include "page_art.hpp"
#include "page_packing.hpp"
#include "wording.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/replay/listed_trace.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace walkbake::page {
namespace {

// Of one trace.
constexpr std::int64_t most_positions = 2'000'000;
constexpr std::size_t most_events = 20'000;
constexpr std::size_t most_failures = 1'000;
constexpr std::size_t most_changes = 5'000;

/// x and y at the start and after each of the first `frames` frames. Past its track it is where it ended.
std::vector<std::uint16_t> coordinates_of(Point start, const ActorRun& run, int frames) {
    std::vector<std::uint16_t> coordinates;
    const std::size_t count = 2 * (static_cast<std::size_t>(frames) + 1);
    std::size_t cursor = 0;
    for (Track::Stay stay{start, 1}; coordinates.size() < count; --stay.frames) {
        if (stay.frames == 0) stay = run.track.next(cursor);
        if (stay.frames == 0) stay = {run.end, 1};
        coordinates.push_back(static_cast<std::uint16_t>(stay.position.x));
        coordinates.push_back(static_cast<std::uint16_t>(stay.position.y));
    }
    return coordinates;
}

/// A landing shows in the frame after its link, so a run that ends with one gets a frame more.
int frames_to_show(const Replay& run) {
    const auto ends_by_link = [&run](const ActorRun& actor) {
        return !actor.link_frames.empty() && actor.link_frames.back() == run.frames;
    };
    if (run.changes.size() == most_changes) return run.changes.back().frame;
    const int frames = run.frames + (std::any_of(run.actors.begin(), run.actors.end(), ends_by_link) ? 1 : 0);
    return static_cast<int>(
        std::min<std::int64_t>(frames, most_positions / std::max<std::int64_t>(1, std::ssize(run.actors))));
}

/// The first frame and the map of each stretch between links.
void write_legs(JsonWriter& json, const World& world, std::size_t map, const ActorRun& run) {
    json.begin_array().begin_object().field("frame", 0).field("map", map).end_object();
    auto visit = run.visits.begin();
    for (const int frame : run.link_frames) {
        for (; visit != run.visits.end() && visit->frame <= frame; ++visit)
            map = *world.map_called(visit->map);
        json.begin_object().field("frame", frame + 1).field("map", map).end_object();
    }
    json.end_array();
}

void write_actors(JsonWriter& json, const World& world, const Trace& trace, const Replay& run, int frames) {
    std::map<const Body*, std::size_t> known;
    std::vector<const Body*> shapes;
    auto played = run.actors.begin();
    write_objects(json.key("actors"), trace.actors, [&](const TraceActor& actor) {
        const auto [shape, is_new] = known.try_emplace(&actor.body->body, shapes.size());
        if (is_new) shapes.push_back(shape->first);
        json.field("name", actor.name).field("shape", shape->second).key("body");
        if (actor.drawn) {
            json.null();
        } else {
            json.value(actor.body_name ? actor.body_name->text : "");
        }
        write_legs(json.field("reach", actor.options.speed.whole_pixels()).key("legs"), world, actor.map,
                   *played);
        write_packed<std::uint16_t>(json.key("track"), coordinates_of(actor.start, *played++, frames));
    });
    write_objects(json.key("shapes"), shapes, [&](const Body* body) { write_shape(json, *body); });
}

/// Writes the fields of each change of one run in turn, as what differs from before.
class ChangeWriter {
public:
    ChangeWriter(JsonWriter& json, const Play& play) : json_(json), play_(play), before_(play.start()) {}

    void write(const ReplayChange& change) {
        json_.field("frame", change.frame);
        if (const auto* progress = std::get_if<PlayProgress>(&change.what)) return write_progress(*progress);
        if (const auto* held = std::get_if<ReplayChange::Held>(&change.what)) {
            json_.key("held").begin_object().field("gate", held->gate).field("isShut", held->is_shut);
        } else {
            const auto& [bits, is_solid] = std::get<ReplayChange::Painted>(change.what);
            write_patch(json_.key("edit").begin_object().field("isSolid", is_solid).key("area"), bits);
        }
        json_.field("map", change.map).end_object();
    }

private:
    void write_progress(const PlayProgress& now) {
        const PlayRules& rules = play_.rules();
        const Locks::View state = rules.lock_state(now);
        const Locks::View counts = state.subspan(rules.locks.bit_words());
        json_.key("progress").begin_object().field("locks", std::vector(state.begin(), state.end()));
        json_.field("spent", std::accumulate(counts.begin(), counts.end(), 0U)).key("keys").begin_array();
        for (KeyId key = 0; key < rules.keys.size(); ++key)
            if (Locks::has_reached(state, key) && !Locks::has_reached(rules.lock_state(before_), key))
                json_.value(key);
        json_.end_array().key("gates").begin_array();
        for (std::size_t map = 0; map < play_.map_count(); ++map) {
            for (std::size_t gate = 0; gate < play_.map(map).gates.size(); ++gate) {
                const auto state_in = [&](const PlayProgress& progress) {
                    return std::pair(!play_.is_open(progress, map, gate),
                                     play_.keys_for(progress, map, gate));
                };
                if (state_in(now) == state_in(before_)) continue;
                const auto [is_shut, small_keys] = state_in(now);
                json_.begin_object().field("map", map).field("gate", gate).field("isShut", is_shut);
                json_.field("smallKeys", small_keys).end_object();
            }
        }
        json_.end_array().end_object();
        before_ = now;
    }

    JsonWriter& json_;
    const Play& play_;
    PlayProgress before_;
};

/// `play` reads the trace into its argument, and returns the run.
void write_played(JsonWriter& json, const World& world, const std::string& name,
                  const std::function<Replay(Trace&)>& play) {
    Trace trace;
    Replay run;
    std::optional<std::string> error;
    try {
        run = play(trace);
    } catch (const Error& failure) {
        error = report::message_of(failure);
        trace.actors.clear();
    }
    const int shown = frames_to_show(run);
    json.field("name", name).field("error", error).field("frames", run.frames).field("shownFrames", shown);
    write_actors(json, world, trace, run, shown);
    write_objects(json.key("events"), run.events, [&](const ReplayEvent& event) {
        json.field("frame", event.frame).field("actor", event.actor).field("other", event.other);
        json.field("kind", name_of(event.contact.kind)).field("rect", event.contact.rect);
    });
    run.failures.resize(std::min(run.failures.size(), most_failures));
    write_objects(json.key("failures"), run.failures, [&](const ReplayFailure& failure) {
        json.field("frame", failure.frame).field("message", failure.message);
        json.field("map", failure.map).field("at", failure.position);
    });
    ChangeWriter changes(json, world.play());
    write_objects(json.key("changes"), run.changes, [&](const ReplayChange& each) { changes.write(each); });
}

}  // namespace

void write_traces(JsonWriter& json, const World& world, std::span<const TraceSpec> specs,
                  std::optional<std::size_t> home) {
    write_objects(json, specs, [&](const TraceSpec& spec) {
        write_played(json, world, stem_of(spec.path), [&](Trace& trace) {
            const ListedTrace listed(world, spec, home);
            trace = listed.trace();
            return listed.play(most_events, most_changes);
        });
    });
}

void write_proof(JsonWriter& json, const World& world, const std::string& text) {
    write_played(json.begin_object(), world, "proof", [&](Trace& trace) {
        trace = parse_trace(world, {"proof.json", text}, {.name = "player"});
        return replay(world, trace,
                      {.keep_positions = true, .keep_events = most_events, .keep_changes = most_changes});
    });
    json.end_object();
}

}  // namespace walkbake::page
