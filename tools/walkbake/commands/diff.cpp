#include "../map_options.hpp"
#include "../report_options.hpp"

namespace walkbake::cli {
namespace {

class Compare final : public Command {
public:
    void declare(Options& options) override {
        options.text("OLD", "", "The map before the edit", before_).required();
        options.text("NEW", "", "The map after it", after_).required();
        const auto add_point = [this](const std::string& value, const Place& place) {
            points_.push_back({value, place});
        };
        options.custom("--from", "POINT", "Watch this pixel, X,Y, like a named point", add_point);
        options.custom("--to", "POINT", "And this one", add_point).repeatable();
        reports_.declare(options);
        declare_picture(options, "Draw both revisions, with what changed", picture_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        Session& session = run.session();
        load_.import.with_art = picture_.has_value();
        const Level before = load_level(session, std::span(&before_, 1), load_);
        const Level after = load_level(session, std::span(&after_, 1), load_);
        const Diff diff = diff_levels(before, after, points_);
        run.lap("diff");

        CheckReport report{{result_of(after, diff)}};
        if (picture_) {
            session.write(*picture_, [&](Output& out) { write_diff_picture(out, before, after, diff); });
            report.maps.front().picture = *picture_;
        }
        if (diff.became_solid.pixels + diff.became_free.pixels > 0)
            session.note({after.scene().file},
                         std::to_string(diff.became_solid.pixels) + " px became solid and " +
                             std::to_string(diff.became_free.pixels) + " px became free");
        reports_.write(run, report);
        run.report([&](JsonWriter& json) { write_fields(json, diff); });
        return diff.connections.empty() ? Verdict::done : Verdict::negative;
    }

private:
    std::string before_;
    std::string after_;
    LoadOptions load_;
    std::vector<Mention> points_;
    ReportOptions reports_;
    std::optional<std::string> picture_;
};

}  // namespace

CommandInfo diff_command() {
    return {"diff",
            "Say what an edit opened, closed or made longer",
            {"walkbake diff samples/dungeon/dungeon.level.json samples/broken/broken.level.json --picture "
             "build/diff.png",
             "walkbake diff old/walls.png walls.png --body 24x32"},
            make_command<Compare>};
}

}  // namespace walkbake::cli
