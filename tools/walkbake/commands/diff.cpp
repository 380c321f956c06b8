#include "../map_options.hpp"
#include "../report_options.hpp"

#include <walkbake/report/runs.hpp>

namespace walkbake::cli {
namespace {

class Compare final : public Command {
public:
    void declare(Options& options) override {
        options.text("OLD", "", "The map, world or folder before the edit", run_.before).required();
        options.text("NEW", "", "The same after it", run_.after).required();
        const auto add_point = [this](const std::string& value, const Place& place) {
            run_.points.push_back({value, place});
        };
        options.custom("--from", "POINT", "Watch this pixel, X,Y, like a named point", add_point);
        options.custom("--to", "POINT", "And this one", add_point).repeatable();
        reports_.declare(options);
        options.text("--picture", "FILE", "Draw both revisions of a map as .png, or a world as .png or .dot",
                     run_.picture);
        declare_grid_options(options, run_.load);
        declare_mask_options(options, run_.load);
    }

    Verdict run(Run& run) override {
        const DiffOutcome outcome = run_diff(run.session(), run_);
        run.lap("diff");
        reports_.write(run, outcome.report);
        run.report(outcome.write_fields);
        return outcome.is_ok ? Verdict::done : Verdict::negative;
    }

private:
    DiffRun run_;
    ReportOptions reports_;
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
