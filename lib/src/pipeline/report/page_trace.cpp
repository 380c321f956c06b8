#include "page_trace.hpp"

#include "page_packing.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/replay/listed_trace.hpp>

namespace walkbake::page {
namespace {

// Of one trace.
constexpr std::int64_t most_positions = 2'000'000;
constexpr std::size_t most_events = 20'000;
constexpr std::size_t most_failures = 1'000;

/// x and y at the start and after each of the first `frames` frames.
std::vector<std::uint16_t> coordinates_of(Point start, const Track& track, int frames) {
    std::vector<std::uint16_t> coordinates;
    const std::size_t count = 2 * (static_cast<std::size_t>(frames) + 1);
    std::size_t cursor = 0;
    for (Track::Stay stay{start, 1}; coordinates.size() < count; --stay.frames) {
        if (stay.frames == 0) stay = track.next(cursor);
        coordinates.push_back(static_cast<std::uint16_t>(stay.position.x));
        coordinates.push_back(static_cast<std::uint16_t>(stay.position.y));
    }
    return coordinates;
}

/// The frames until an actor leaves the map that it starts in.
int frames_in_first_map(const Replay& run) {
    int frames = run.frames;
    for (const ActorRun& actor : run.actors)
        if (actor.visits.size() > 1) frames = std::min(frames, actor.visits[1].frame);
    return frames;
}

}  // namespace

void write_trace(JsonWriter& json, const World& world, std::size_t map, const TraceSpec& spec,
                 Shapes& shapes) {
    Trace trace;
    Replay run;
    std::optional<std::string> error;
    try {
        const ListedTrace listed(world, spec, map);
        trace = listed.trace();
        run = listed.play(most_events);
    } catch (const Error& failure) {
        error = failure.problem() + "; " + failure.remedy();
        trace.actors.clear();
    }
    // The page plays a trace on one map.
    const auto is_elsewhere = [map](const auto& each) { return each.map != map; };
    if (std::any_of(trace.actors.begin(), trace.actors.end(), is_elsewhere)) trace.actors.clear();
    std::erase_if(run.events, is_elsewhere);
    const auto actor_count = std::max<std::int64_t>(1, std::ssize(trace.actors));
    const auto shown = static_cast<int>(std::min<std::int64_t>(
        trace.actors.empty() ? 0 : frames_in_first_map(run), most_positions / actor_count));
    json.field("name", stem_of(spec.path)).field("error", error);
    json.field("frames", run.frames).field("shownFrames", shown);

    auto played = run.actors.begin();
    write_objects(json.key("actors"), trace.actors, [&](const TraceActor& actor) {
        json.field("name", actor.name).field("shape", shapes.index_of(actor.body->body, actor.body->name));
        json.field("reach", actor.options.speed.whole_pixels());
        write_packed<std::uint16_t>(json.key("track"), coordinates_of(actor.start, (played++)->track, shown));
    });
    write_objects(json.key("events"), run.events, [&](const ReplayEvent& event) {
        json.field("frame", event.frame).field("actor", event.actor).field("other", event.other);
        json.field("kind", name_of(event.contact.kind)).field("rect", event.contact.rect);
    });
    run.failures.resize(std::min(run.failures.size(), most_failures));
    write_objects(json.key("failures"), run.failures, [&](const ReplayFailure& failure) {
        json.field("frame", failure.frame).field("message", failure.message);
        json.field("at", is_elsewhere(failure) ? std::nullopt : std::optional(failure.position));
    });
}

}  // namespace walkbake::page
