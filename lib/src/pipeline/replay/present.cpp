#include "visits.hpp"

#include <walkbake/replay/present.hpp>

namespace walkbake {
namespace {

void write_map_name(JsonWriter& json, const World& world, std::size_t map) {
    if (!world.source().is_lone) json.field("map", world.map(map).name);
}

void write_centre(JsonWriter& json, std::string_view key, Centre centre) {
    json.key(key).begin_array().value(centre.x).value(centre.y).end_array();
}

void write_event(JsonWriter& json, const World& world, const Trace& trace, const ReplayEvent& event) {
    const Coordinates& coordinates = world.map(event.map).coordinates;
    Contact contact = event.contact;
    contact.position = coordinates.shown(contact.position);
    contact.rect = coordinates.shown(contact.rect);
    json.begin_object().field("frame", event.frame).field("actor", trace.actors[event.actor].name);
    json.field("kind", name_of(contact.kind)).field("position", contact.position).field("rect", contact.rect);
    write_centre(json, "point", contact.point());
    write_centre(json, "offset", contact.offset());
    json.key("free_corners").begin_array();
    for (std::size_t i = 0; i < Contact::corners.size(); ++i)
        if (contact.free_corners[i]) json.value(Contact::corners[i]);
    json.end_array();
    if (event.other) json.field("other", trace.actors[*event.other].name);
    if (event.cell) json.field("cell", coordinates.shown(*event.cell)).field("count", event.count);
    write_map_name(json, world, event.map);
    json.end_object();
}

void write_value(JsonWriter& json, std::string_view key, const ReplayFailure::Value& value,
                 const Coordinates& coordinates) {
    json.key(key);
    std::visit(
        [&]<class T>(const T& content) {
            if constexpr (std::is_same_v<T, std::monostate>) {
                json.null();
            } else if constexpr (std::is_same_v<T, Point> || std::is_same_v<T, Rect>) {
                json.value(coordinates.shown(content));
            } else {
                json.value(content);
            }
        },
        value);
}

void write_failures(JsonWriter& json, const World& world, const Trace& trace, const Replay& run) {
    json.key("failures").begin_array();
    for (const ReplayFailure& failure : run.failures) {
        json.begin_object().field("frame", failure.frame).field("actor", trace.actors[failure.actor].name);
        json.field("step", failure.step).field("check", failure.check);
        const Coordinates& coordinates = world.map(failure.map).coordinates;
        write_value(json, "expected", failure.expected, coordinates);
        write_value(json, "actual", failure.actual, coordinates);
        write_map_name(json, world, failure.map);
        if (failure.place.line > 0) json.field("line", failure.place.line);
        json.field("message", failure.message).end_object();
    }
    json.end_array();
}

void write_positions(JsonWriter& json, const World& world, const ActorRun& actor) {
    json.key("positions").begin_array();
    std::size_t cursor = 0;
    std::int64_t frame = 0;
    auto visit = actor.visits.begin();
    Coordinates coordinates;
    for (Track::Stay stay = actor.track.next(cursor); stay.frames > 0; stay = actor.track.next(cursor)) {
        for (const std::int64_t last = frame + stay.frames; frame < last; ++frame) {
            for (; visit != actor.visits.end() && visit->frame <= frame; ++visit)
                coordinates = world.map(*world.map_called(visit->map)).coordinates;
            json.value(coordinates.shown(stay.position));
        }
    }
    json.end_array();
}

std::vector<std::string_view> names_reached(const World& world, const ActorRun& actor) {
    std::vector<std::string_view> names;
    for (const auto& [map, number] : actor.reached)
        if (const WorldPoint& point = world.map(map).points[number]; !world.own_name(point).empty())
            names.push_back(point.name);
    std::sort(names.begin(), names.end());
    names.erase(std::unique(names.begin(), names.end()), names.end());
    return names;
}

void write_actors(JsonWriter& json, const World& world, const Trace& trace, const Replay& run,
                  bool with_positions) {
    json.key("actors").begin_array();
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        const ActorRun& actor = run.actors[i];
        json.begin_object().field("name", trace.actors[i].name);
        json.field("end", world.map(actor.map).coordinates.shown(actor.end))
            .field("distance", actor.distance);
        write_map_name(json, world, actor.map);
        if (!world.source().is_lone) write_visits(json, actor.visits);
        json.field("reached", names_reached(world, actor));
        if (with_positions) write_positions(json, world, actor);
        json.end_object();
    }
    json.end_array();
}

/// One frame's counts. It takes memory for the actors, not for the cells.
void write_counts(JsonWriter& json, const Grid& clear, std::span<const Point> positions) {
    std::vector<std::pair<int, int>> occupied;  // Row and column.
    for (const Point position : positions)
        occupied.emplace_back(clear.cell_at(position).y, clear.cell_at(position).x);
    std::sort(occupied.begin(), occupied.end());
    auto next = occupied.begin();
    json.begin_array();
    for (int y = 0; y < clear.rows(); ++y) {
        json.begin_array();
        for (int x = 0; x < clear.columns(); ++x) {
            int count = clear.allows({x, y}) ? 0 : 1;
            for (; next != occupied.end() && *next == std::pair(y, x); ++next)
                ++count;
            json.value(count);
        }
        json.end_array();
    }
    json.end_array();
}

void write_occupancy(JsonWriter& json, const World& world, const Trace& trace) {
    const Level& level = *trace.levels.begin()->second;
    const GridOptions cells{occupancy_cell_size(level), {CellRule::Kind::any}};
    const Grid clear = level.tiling() != nullptr ? level.grid(level.default_body())
                                                 : value_or_throw(bake_grid(level.mask(), Body(), cells),
                                                                  {"--cell"}, "choose another size");
    json.key("occupancy").begin_array();
    const auto on_frame = [&](std::span<const Point> positions) { write_counts(json, clear, positions); };
    (void)replay(world, trace, {.keep_events = 0, .on_frame = on_frame});
    json.end_array();
}

}  // namespace

void write_replay_fields(JsonWriter& json, const World& world, const Trace& trace, const Replay& run,
                         const ReplayReportOptions& options) {
    json.field("ok", run.ok() && !options.difference).field("frames", run.frames);
    write_failures(json, world, trace, run);
    if (const auto& difference = options.difference) {
        json.key("difference")
            .begin_object()
            .field("frame", difference->frame)
            .field("actor", difference->actor);
        json.field("expected", difference->expected).field("actual", difference->actual);
        if (!difference->expected_map.empty())
            json.field("expected_map", difference->expected_map).field("actual_map", difference->actual_map);
        json.end_object();
    }
    write_actors(json, world, trace, run, options.positions);

    json.key("events").begin_array();
    const auto on_event = [&](const ReplayEvent& event) { write_event(json, world, trace, event); };
    if (static_cast<std::int64_t>(run.events.size()) == run.event_count) {
        std::for_each(run.events.begin(), run.events.end(), on_event);
    } else {
        (void)replay(world, trace, {.keep_events = 0, .on_event = on_event});
    }
    json.end_array();
    if (options.occupancy) write_occupancy(json, world, trace);
}

}  // namespace walkbake
