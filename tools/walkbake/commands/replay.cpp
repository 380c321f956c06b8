#include "../map_options.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/replay/present.hpp>

namespace walkbake::cli {
namespace {

class ReplayCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.text("--trace", "FILE", "The trace to play: JSON, or a CSV input log", trace_).required();
        options.flag("--frames", "List each actor's position after every frame", report_.positions);
        options.flag("--occupancy", "List each cell's count of actors and obstacles for every frame",
                     report_.occupancy);
        options.text("--record", "FILE", "Save the run, to hold later runs against", record_);
        options.text("--against", "FILE", "Fail where the run first differs from a saved one", against_);
        declare_picture(options, "Draw the trails, and where they slid or stopped, over the art", picture_);
        declare_actor(options);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        Session& session = run.session();
        load_.import.with_art = picture_.has_value();
        const World world = load_world(session, maps_, load_);
        const Trace trace = read_trace(world, trace_, {"--trace"}, actor_);
        const auto record = against_
                                ? std::optional(parse_record(session.read_text(*against_, {"--against"})))
                                : std::nullopt;
        run.lap("load");

        const Replay played =
            replay(world, trace, {.keep_positions = report_.positions || record_ || against_ || picture_});
        if (record) report_.difference = first_difference(*record, trace, played);
        run.lap("replay");
        const std::optional<std::size_t> map = played.only_map();
        if (!map && (picture_ || report_.occupancy))
            throw Error({picture_ ? "--picture" : "--occupancy"},
                        "this shows one map, and the run is in several",
                        "replay a part of it that stays in one, or leave this out");

        if (record_) session.write(*record_, [&](Output& out) { write_record(out, world, trace, played); });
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
    void declare_actor(Options& options) {
        options.group("The actor of an input log, or of a trace that leaves these out");
        options.text("--start", "POINT",
                     "Where it starts: X,Y or a point's name, in a world after MAP:", actor_.start);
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
        options.choice(
            "--mode",
            "With move, a log's rows are pixels a frame and keys slide as a stick does (default hold)",
            {"hold", "move"}, [this](std::size_t chosen) { actor_.mode = static_cast<InputMode>(chosen); });
        options.flag("--smooth", "Have goto follow straight legs at any angle", actor_.smooth);
    }

    std::vector<std::string> maps_;
    LoadOptions load_;
    std::string trace_;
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
