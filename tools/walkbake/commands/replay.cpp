#include "../map_options.hpp"
#include "../recorded_flags.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/replay/present.hpp>

namespace walkbake::cli {
namespace {

class ReplayCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.text("--trace", "FILE",
                     "The trace to play: JSON, or a CSV input log (default: that of --against)", trace_);
        options.flag("--frames", "List each actor's position after every frame", report_.positions);
        options.flag("--occupancy", "List each cell's count of actors and obstacles for every frame",
                     report_.occupancy);
        options.text("--record", "FILE", "Save the run, to hold later runs against", record_);
        options.text("--against", "FILE",
                     "Play with a saved run's flags, and fail where the two first differ", against_);
        declare_picture(options, "Draw the trails, and where they slid or stopped, over the art", picture_);
        declare_actor(actor_flags_.options());
        declare_grid_options(map_flags_.options(), load_);
        declare_mask_options(map_flags_.options(), load_);
        actor_flags_.offer(options);
        map_flags_.offer(options);
    }

    Verdict run(Run& run) override {
        Session& session = run.session();
        const auto record = against_
                                ? std::optional(parse_record(session.read_text(*against_, {"--against"})))
                                : std::nullopt;
        if (record) take_options_of(*record, session);
        if (!record) map_flags_.apply();
        actor_flags_.apply();
        if (!trace_)
            throw Error({"replay"}, "--trace is required", "give it a JSON trace or a CSV input log");
        load_.import.with_art = picture_.has_value();
        const World world = load_world(session, maps_, load_);
        Trace trace = read_trace(world, *trace_, {"--trace"}, actor_);
        run.lap("load");

        const Replay played =
            record ? replay_against(*record, world, trace)
                   : replay(world, trace, {.keep_positions = report_.positions || record_ || picture_});
        if (record) report_.difference = first_difference(*record, trace, played);
        run.lap("replay");
        const std::optional<std::size_t> map = played.only_map();
        if (!map && (picture_ || report_.occupancy))
            throw Error({picture_ ? "--picture" : "--occupancy"},
                        "this shows one map, and the run is in several",
                        "replay a part of it that stays in one, or leave this out");

        if (record_)
            session.write(*record_,
                          [&](Output& out) { write_record(out, world, trace, played, made_with()); });
        if (picture_) {
            const std::shared_ptr<const Level> level = world.level_with_art(*map);
            Picture picture = picture_of(*level);
            draw_trails(picture, trace, played);
            session.write(*picture_, [&](Output& out) { write_png(out, picture.image()); });
        }
        for (const ReplayFailure& failure : played.failures)
            session.say(prefix_of(failure.place) + failure.message);
        if (report_.difference) session.say(prefix_of({record->file}) + report_.difference->message());
        run.report([&](JsonWriter& json) { write_replay_fields(json, world, trace, played, report_); });
        return played.ok() && !report_.difference ? Verdict::done : Verdict::negative;
    }

private:
    void take_options_of(const Record& record, Session& session) {
        if (!trace_) trace_ = record.trace;
        actor_ = record.actor;
        actor_.body.reset();  // It is among the map's flags too.
        for (const Record::Flag& flag : map_flags_.apply(record.map_flags, record.file)) {
            // The map may since have moved into a level file or a .wbk, which has no use for it.
            session.flag_obeyed(flag.name);
        }
    }

    [[nodiscard]] Record made_with() const {
        Record record{*record_, {}, trace_, actor_, map_flags_.for_record(*record_)};
        for (const Record::Flag& flag : record.map_flags)
            if (flag.name == "--body" && !record.actor.body)
                record.actor.body = {shape_of_body_flag(flag.value)};
        return record;
    }

    void declare_actor(Options& options) {
        options.group("The actor of an input log, or of a trace that leaves these out");
        options.custom("--start", "POINT", "Where it starts: X,Y or a point's name, in a world after MAP:",
                       [this](const std::string& value, const Place& place) {
                           actor_.start = value;
                           actor_.start_place = place;
                       });
        options.text("--name", "NAME", "What the report calls it (default actor)", actor_.name);
        options.custom("--speed", "PIXELS", "Its travel in a frame, fractions allowed (default 4)",
                       [this](const std::string& value, const Place& place) {
                           const double slowest = 1.0 / Speed::one_pixel;
                           actor_.options.speed =
                               Speed::pixels(Options::to_number(value, place, slowest, limits::speed));
                       });
        options.integer("--slide", "PIXELS",
                        "How far it looks sideways; 0 turns sliding off (default: its size less 1)",
                        actor_.options.reach, 0, limits::map_side);
        options.choice("--diagonal", "With full, each axis runs at full speed (default normalized)",
                       {"normalized", "full"}, [this](std::size_t chosen) {
                           actor_.options.diagonal = static_cast<Diagonal>(chosen);
                       });
        options.choice("--mode",
                       "With move, a log's rows are pixels a frame and keys slide as a stick does; with "
                       "axes, a log moves along x and then y (default hold)",
                       {"hold", "move", "axes"},
                       [this](std::size_t chosen) { actor_.mode = static_cast<InputMode>(chosen); });
        options.flag("--smooth", "Have goto follow straight legs at any angle", actor_.smooth);
        options.number("--fps", "N", "The game's frames a second, for a log that has times", actor_.fps,
                       least_fps, most_fps);
        options.number("--within", "PIXELS",
                       "How far it may be from a log's positions (default 0, or 1.5 if they have fractions)",
                       actor_.within, 0, limits::coordinate);
    }

    std::vector<std::string> maps_;
    LoadOptions load_;
    RecordedFlags actor_flags_;
    RecordedFlags map_flags_;
    std::optional<std::string> trace_;
    ActorDefaults actor_;
    ReplayReportOptions report_;
    std::optional<std::string> record_;
    std::optional<std::string> against_;
    std::optional<std::string> picture_;
};

}  // namespace

CommandInfo replay_command() {
    return {
        "replay",
        "Play a trace through the slide resolver, and check what it expects",
        {"walkbake replay level.json --trace door.trace.json --picture door.png",
         "walkbake replay walls.png --trace keys.csv --body 24x32 --start 100,80 --record keys.record.json"},
        make_command<ReplayCommand>};
}

}  // namespace walkbake::cli
