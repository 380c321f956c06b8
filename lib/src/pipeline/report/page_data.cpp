#include "page_data.hpp"

#include "page_art.hpp"
#include "page_packing.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/replay/replay.hpp>
#include <walkbake/scene/notation.hpp>

namespace walkbake::page {
namespace {

// Of one trace.
constexpr std::int64_t most_positions = 2'000'000;
constexpr std::size_t most_events = 20'000;
constexpr std::size_t most_failures = 1'000;

using Bodies = std::vector<const NamedBody*>;

/// An array of objects, whose fields `fields` writes for each item.
template <class Items, class Fields>
void write_objects(JsonWriter& json, const Items& items, Fields fields) {
    json.begin_array();
    for (const auto& item : items) {
        json.begin_object();
        fields(item);
        json.end_object();
    }
    json.end_array();
}

/// The level's bodies, and any other that a finding is about.
Bodies bodies_of(const Level& level, std::span<const Finding> findings) {
    Bodies bodies = level.bodies();
    for (const Finding& finding : findings) {
        const auto is_it = [&](const NamedBody* body) { return body->name == finding.body; };
        if (finding.body.empty() || std::any_of(bodies.begin(), bodies.end(), is_it)) continue;
        try {
            bodies.push_back(&level.body(finding.body, finding.place));
        } catch (const Error&) {
            // A sprite that a rule gave by its path has no name to find it by. Its finding still draws it.
        }
    }
    return bodies;
}

void write_grid(JsonWriter& json, const Grid& grid) {
    json.begin_object().field("cell", grid.cell_size).field("rule", to_string(grid.rule));
    json.field("regionCount", grid.regions.count);
    json.field("costs", std::vector(grid.costs.values.begin(), grid.costs.values.end()));
    write_bits(json.key("walkable"), grid.walkable);
    write_packed(json.key("runs"), grid.regions.runs.view());
    write_packed(json.key("rowStarts"), grid.regions.row_starts.view());
    write_packed(json.key("terrain"), grid.costs.terrain.view());
    json.end_object();
}

void write_finding(JsonWriter& json, const Finding& finding, Shapes& shapes) {
    json.field("rule", finding.rule).field("severity", to_string(finding.severity));
    json.field("message", finding.message).field("body", finding.body);
    json.field("at", finding.at).field("area", finding.area).field("route", finding.route).key("figure");
    if (finding.figure) {
        json.begin_object().field("shape", shapes.index_of(*finding.figure));
        json.field("at", finding.figure_at).end_object();
    } else {
        json.null();
    }
}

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

/// One that cannot be replayed says why, so that the rest of the level can still be looked at.
void write_trace(JsonWriter& json, const Level& level, const TraceSpec& spec, Shapes& shapes) {
    Trace trace;
    Replay run;
    std::optional<std::string> error;
    try {
        trace = read_trace(level, spec.path, spec.place);
        run = replay(level, trace, {.keep_positions = true, .keep_events = most_events});
    } catch (const Error& failure) {
        error = failure.problem() + "; " + failure.remedy();
        trace.actors.clear();
    }
    const auto actor_count = std::max<std::int64_t>(1, std::ssize(trace.actors));
    const auto shown = static_cast<int>(std::min<std::int64_t>(run.frames, most_positions / actor_count));
    json.field("name", stem_of(spec.path)).field("error", error);
    json.field("frames", run.frames).field("shownFrames", shown);

    auto played = run.actors.begin();
    write_objects(json.key("actors"), trace.actors, [&](const TraceActor& actor) {
        json.field("name", actor.name).field("shape", shapes.index_of(actor.body->body, actor.body->name));
        json.field("reach", actor.options.speed.whole_pixels());
        write_packed<std::uint16_t>(json.key("track"), coordinates_of(actor.start, (played++)->track, shown));
    });
    write_objects(json.key("events"), run.events, [&](const ReplayEvent& event) {
        json.field("frame", event.frame).field("actor", event.actor);
        json.field("kind", name_of(event.contact.kind)).field("rect", event.contact.rect);
    });
    run.failures.resize(std::min(run.failures.size(), most_failures));
    write_objects(json.key("failures"), run.failures, [&](const ReplayFailure& failure) {
        json.field("frame", failure.frame).field("at", failure.position).field("message", failure.message);
    });
}

void write_runtime(JsonWriter& json, const Level& level, const Bodies& bodies, std::string_view wasm) {
    MapContents contents{level.mask(), {}};
    for (const NamedBody* body : bodies)
        contents.bodies.push_back(
            {*body, level.free_space(*body), level.grid(*body), level.baked_index(*body)});
    write_packed<char>(json.begin_object().key("wasm"), wasm);
    write_packed(json.key("map"), [&](const ByteSink& sink) { write_baked_map(contents, sink); });
    json.end_object();
}

}  // namespace

void write_data(JsonWriter& json, const Level& level, std::span<const Finding> findings,
                std::string_view wasm) {
    const Scene& scene = level.scene();
    const Bodies bodies = bodies_of(level, findings);
    Shapes shapes(level);

    json.begin_object()
        .field("name", scene.name)
        .field("file", scene.file)
        .field("version", WALKBAKE_VERSION);
    json.field("rect", Rect::at({}, level.size()));
    write_objects(json.key("points"), scene.points,
                  [&](const NamedPoint& point) { json.field("name", point.name).field("at", point.at); });
    write_objects(json.key("gates"), level.gates(), [&](const Gate& gate) {
        json.field("name", gate.name).field("rect", gate.area.rect());
        write_bits(json.key("pixels"), gate.area.mask.solid);
    });
    write_objects(json.key("bodies"), bodies, [&](const NamedBody* body) {
        json.field("name", body->name).field("spec", body->spec);
        json.field("shape", shapes.index_of(body->body, body->name));
        write_bits(json.key("free"), level.free_space(*body).open);
        write_grid(json.key("grid"), level.grid(*body));
    });
    write_objects(json.key("findings"), findings,
                  [&](const Finding& finding) { write_finding(json, finding, shapes); });
    write_objects(json.key("traces"), scene.traces,
                  [&](const TraceSpec& spec) { write_trace(json, level, spec, shapes); });
    shapes.write(json.key("shapes"));
    write_bits(json.key("mask"), level.mask().solid);
    write_art(json.key("art"), level);
    if (wasm.empty()) {
        json.key("runtime").null();
    } else {
        write_runtime(json.key("runtime"), level, bodies, wasm);
    }
    json.end_object();
}

}  // namespace walkbake::page
