#include "expect.hpp"
#include "schema.hpp"

#include <walkbake/io/json_writer.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/replay/record.hpp>

#include <fmt/format.h>

#include <map>

namespace walkbake {
namespace {

constexpr std::uint16_t same_place = 0xFFFF;
constexpr std::uint16_t longest_repeat = 0xFFFF;
static_assert(same_place >= limits::map_side);

constexpr auto record_remedy = "record the run again with --record";

Track read_track(const Json& json, std::int64_t frames) {
    const std::vector<std::int64_t> numbers = json.integers(0, limits::actor_frames);
    Track track;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        if (i + 3 > numbers.size() || numbers[i] >= limits::map_side || numbers[i + 1] >= limits::map_side ||
            numbers[i + 2] < 1 || track.frames() + numbers[i + 2] > frames)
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

}  // namespace

void Track::push(Point position, std::int64_t frames) {
    frames_ += frames;
    if (entries_.empty() || position != last_) {
        entries_.push_back({static_cast<std::uint16_t>(position.x), static_cast<std::uint16_t>(position.y)});
        last_ = position;
        --frames;
    }
    while (frames > 0) {
        if (entries_.back().x != same_place || entries_.back().y == longest_repeat)
            entries_.push_back({same_place, 0});
        const std::int64_t added = std::min<std::int64_t>(frames, longest_repeat - entries_.back().y);
        entries_.back().y = static_cast<std::uint16_t>(entries_.back().y + added);
        frames -= added;
    }
}

Track::Stay Track::next(std::size_t& cursor) const {
    if (cursor >= entries_.size()) return {};
    Stay stay{{entries_[cursor].x, entries_[cursor].y}, 1};
    while (++cursor < entries_.size() && entries_[cursor].x == same_place)
        stay.frames += entries_[cursor].y;
    return stay;
}

std::vector<Point> Track::positions() const {
    std::vector<Point> all;
    for (std::size_t cursor = 0; cursor < entries_.size();) {
        const Stay stay = next(cursor);
        all.insert(all.end(), stay.frames, stay.position);
    }
    return all;
}

std::string RecordDifference::message() const {
    return fmt::format("{} differs at frame {}: the record has it {}, but this run has it {}", quote(actor),
                       frame, expected ? "at " + describe(*expected) : "nowhere",
                       actual ? "at " + describe(*actual) : "nowhere");
}

void write_record(Output& out, const Trace& trace, const Replay& run) {
    out.write(fmt::format(R"({{"schema":{},"frames":{},"tracks":[)", replay_schema, run.frames));
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        out.write(i == 0 ? "\n" : ",\n");
        JsonWriter json(out);
        json.begin_object().field("name", trace.actors[i].name).key("stays").begin_array();
        const Track& track = run.actors[i].track;
        std::size_t cursor = 0;
        for (Track::Stay stay = track.next(cursor); stay.frames > 0; stay = track.next(cursor))
            json.value(stay.position.x).value(stay.position.y).value(stay.frames);
        json.end_array().end_object();
    }
    out.write("\n]}\n");
}

Record parse_record(Text text) {
    const Json root = Json::parse(std::move(text));
    require_known_schema(root);
    if (!root.find("tracks")) root.fail("this is not the record of a run", "make one with --record FILE");
    const std::vector<Json> tracks = root.at("tracks").items();
    const std::int64_t frames = root.at("frames").wide_integer(
        0, limits::actor_frames / std::max<std::int64_t>(static_cast<std::int64_t>(tracks.size()), 1));
    Record record{root.file(), {}};
    for (const Json& track : tracks)
        record.actors.push_back({track.at("name").string(), read_track(track.at("stays"), frames)});
    return record;
}

std::optional<RecordDifference> first_difference(const Record& record, const Trace& trace,
                                                 const Replay& run) {
    std::map<std::string_view, const Track*> unmatched;
    for (const Record::Actor& actor : record.actors)
        unmatched.emplace(actor.name, &actor.track);

    std::optional<RecordDifference> first;
    const auto consider = [&first](std::optional<RecordDifference> found) {
        if (found && (!first || found->frame < first->frame)) first = std::move(found);
    };
    const Track absent;
    for (std::size_t i = 0; i < run.actors.size(); ++i) {
        const std::string& name = trace.actors[i].name;
        const auto recorded = unmatched.extract(name);
        consider(compare(name, recorded ? *recorded.mapped() : absent, run.actors[i].track));
    }
    for (const Record::Actor& actor : record.actors)
        if (unmatched.contains(actor.name)) consider(compare(actor.name, actor.track, absent));
    return first;
}

}  // namespace walkbake
