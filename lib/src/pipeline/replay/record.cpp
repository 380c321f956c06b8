#include "expect.hpp"
#include "manner.hpp"
#include "schema.hpp"
#include "visits.hpp"

#include <walkbake/io/json_writer.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/replay/record.hpp>

#include <fmt/format.h>

#include <climits>
#include <map>

namespace walkbake {
namespace {

constexpr auto record_remedy = "record the run again with --record";

Track read_track(const Json& json, std::int64_t frames) {
    const std::vector<std::int64_t> numbers = json.integers(-limits::coordinate, limits::coordinate);
    Track track;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        const std::int64_t length = i + 2 < numbers.size() ? numbers[i + 2] : 0;
        if (length < 1 || track.frames() + length > frames)
            json.fail(fmt::format("stay {} of this track is damaged", i / 3 + 1), record_remedy);
        track.push({static_cast<int>(numbers[i]), static_cast<int>(numbers[i + 1])}, numbers[i + 2]);
    }
    if (track.frames() != frames) json.fail("this track is cut short", record_remedy);
    return track;
}

std::optional<RecordDifference> compare(const std::string& actor, const Track& expected,
                                        const Track& actual) {
    std::size_t expected_cursor = 0;
    std::size_t actual_cursor = 0;
    Track::Stay was;
    Track::Stay is;
    for (std::int64_t frame = 1;;) {
        if (was.frames == 0) was = expected.next(expected_cursor);
        if (is.frames == 0) is = actual.next(actual_cursor);
        if (was.frames == 0 && is.frames == 0) return std::nullopt;
        const std::int64_t shared = std::min(was.frames, is.frames);
        if (shared == 0 || was.position != is.position) {
            const auto place = [](Track::Stay stay) {
                return stay.frames > 0 ? std::optional(stay.position) : std::nullopt;
            };
            return RecordDifference{static_cast<int>(frame), actor, place(was), place(is)};
        }
        was.frames -= shared;
        is.frames -= shared;
        frame += shared;
    }
}

/// The first frame before which the actor is in another map than it was.
std::optional<RecordDifference> compare(const std::string& actor, const std::vector<Visit>& expected,
                                        const std::vector<Visit>& actual) {
    if (expected.empty() || actual.empty() || expected == actual) return std::nullopt;
    const auto [was, is] = std::mismatch(expected.begin(), expected.end(), actual.begin(), actual.end());
    const int frame =
        std::min(was != expected.end() ? was->frame : INT_MAX, is != actual.end() ? is->frame : INT_MAX);
    const auto map_then = [frame](const std::vector<Visit>& visits, auto next) {
        const bool has_arrived = next == visits.begin() || (next != visits.end() && next->frame == frame);
        return has_arrived ? next->map : std::prev(next)->map;
    };
    return RecordDifference{frame, actor, {}, {}, map_then(expected, was), map_then(actual, is)};
}

std::vector<Visit> read_visits(const Json& track) {
    std::vector<Visit> visits;
    if (const auto listed = track.find("visits"))
        for (const Json& visit : listed->items())
            visits.push_back({visit.at("frame").integer(0, limits::actor_frames), visit.at("map").string()});
    return visits;
}

void write_made_with(Output& out, const Record& record) {
    JsonWriter json(out);
    json.begin_object();
    if (record.trace) json.field("trace", path_from(record.file, *record.trace));
    write_actor_defaults(json, record.actor);
    json.key("map_flags").begin_array();
    for (const Record::Flag& flag : record.map_flags)
        json.begin_object().field("flag", flag.name).field("value", flag.value).end_object();
    json.end_array().end_object();
}

void read_made_with(const Json& options, Record& record) {
    if (const auto trace = options.find("trace")) record.trace = path_beside(record.file, trace->string());
    record.actor = read_actor_defaults(options, PointUnits::pixels, {});
    if (const auto flags = options.find("map_flags"))
        for (const Json& flag : flags->items())
            record.map_flags.push_back({flag.at("flag").string(), flag.at("value").string()});
}

}  // namespace

void write_visits(JsonWriter& json, const std::vector<Visit>& visits) {
    json.key("visits").begin_array();
    for (const Visit& visit : visits)
        json.begin_object().field("frame", visit.frame).field("map", visit.map).end_object();
    json.end_array();
}

std::string RecordDifference::message() const {
    if (!expected_map.empty())
        return fmt::format(
            "{} differs after frame {}: the record has it in the map {}, but this run has it in {}",
            quote(actor), frame, quote(expected_map), quote(actual_map));
    return fmt::format("{} differs at frame {}: the record has it {}, but this run has it {}", quote(actor),
                       frame, expected ? "at " + describe(*expected) : "nowhere",
                       actual ? "at " + describe(*actual) : "nowhere");
}

void write_record(Output& out, const World& world, const Trace& trace, const Replay& run,
                  const Record& made_with) {
    // One of a single map stays readable to every walkbake.
    const int schema = world.source().is_lone ? 1 : record_schema;
    out.write(fmt::format(R"({{"schema":{},"frames":{},"options":)", schema, run.frames));
    write_made_with(out, made_with);
    out.write(R"(,"tracks":[)");
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        out.write(i == 0 ? "\n" : ",\n");
        JsonWriter json(out);
        json.begin_object().field("name", trace.actors[i].name).key("stays").begin_array();
        const Track& track = run.actors[i].track;
        std::size_t cursor = 0;
        for (Track::Stay stay = track.next(cursor); stay.frames > 0; stay = track.next(cursor))
            json.value(stay.position.x).value(stay.position.y).value(stay.frames);
        json.end_array();
        if (!world.source().is_lone) write_visits(json, run.actors[i].visits);
        json.end_object();
    }
    out.write("\n]}\n");
}

Record parse_record(Text text) {
    const Json root = Json::parse(std::move(text));
    require_known_schema(root, record_schema);
    if (!root.find("tracks")) root.fail("this is not the record of a run", "make one with --record FILE");
    const std::vector<Json> tracks = root.at("tracks").items();
    const std::int64_t frames = root.at("frames").wide_integer(
        0, limits::actor_frames / std::max<std::int64_t>(static_cast<std::int64_t>(tracks.size()), 1));
    Record record{root.file(), {}};
    if (const auto options = root.find("options")) read_made_with(*options, record);
    for (const Json& track : tracks)
        record.actors.push_back(
            {track.at("name").string(), read_track(track.at("stays"), frames), read_visits(track)});
    return record;
}

std::optional<RecordDifference> first_difference(const Record& record, const Trace& trace,
                                                 const Replay& run) {
    std::map<std::string_view, const Record::Actor*> unmatched;
    for (const Record::Actor& actor : record.actors)
        unmatched.emplace(actor.name, &actor);

    std::optional<RecordDifference> first;
    const auto consider = [&first](std::optional<RecordDifference> found) {
        if (found && (!first || found->frame < first->frame)) first = std::move(found);
    };
    const Track absent;
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        const std::string& name = trace.actors[i].name;
        const auto recorded = unmatched.extract(name);
        if (recorded) consider(compare(name, recorded.mapped()->visits, run.actors[i].visits));
        consider(compare(name, recorded ? recorded.mapped()->track : absent, run.actors[i].track));
    }
    for (const Record::Actor& actor : record.actors)
        if (unmatched.contains(actor.name)) consider(compare(actor.name, actor.track, absent));
    return first;
}

Replay replay_against(const Record& record, const World& world, Trace& trace, ReplayOptions options) {
    options.keep_positions = true;
    Replay run = replay(world, trace, options);
    const auto difference = record.trace ? std::nullopt : first_difference(record, trace, run);
    if (!difference) return run;
    trace.follows_index = true;
    Replay indexed = replay(world, trace, options);
    const auto other = first_difference(record, trace, indexed);
    trace.follows_index = !other || other->frame > difference->frame;
    return std::move(trace.follows_index ? indexed : run);
}

}  // namespace walkbake
