#include "../failure_pages.hpp"
#include "../page_options.hpp"
#include "../report_options.hpp"

#include <walkbake/report/runs.hpp>

namespace walkbake::cli {
namespace {

class Compare final : public Command {
public:
    void declare(Options& options) override {
        options.text("OLD", "", "The map, world or folder before the edit", run_.before).required();
        options.text("NEW", "", "The same after it", after_).required();
        options.group("Rules");
        const auto add_point = [this](const std::string& value, const Place& place) {
            run_.points.push_back({value, place});
        };
        options.custom("--from", "POINT", "Watch this pixel, X,Y, like a named point", add_point);
        options.custom("--to", "POINT", "And this one", add_point).repeatable();
        declare_severities(options, run_.after, diff_rule_names);
        reports_.declare(options, run_.after);
        options.text("--picture", "FILE",
                     "Draw what changed as .png, or a world's links for Graphviz as .dot",
                     run_.after.picture);
        declare_page_options(options, run_.after.load, run_.after.load_flags);
    }

    Verdict run(Run& run) override {
        run_.after.maps = {after_};
        try {
            return compare_and_report(run);
        } catch (const Error& error) {
            withdraw_pages(run.session(), run_.after, error);
            throw;
        }
    }

private:
    Verdict compare_and_report(Run& run) const {
        const DiffOutcome outcome = run_diff(run.session(), run_);
        run.lap("diff");
        reports_.write(run, outcome.report, [&](JsonWriter& json) { write_fields(json, outcome); });
        write_failure_pages(run.session(), run_.after, outcome.report);
        if (outcome.has_bad_input) return Verdict::bad_input;
        return outcome.report.is_ok() ? Verdict::done : Verdict::negative;
    }

    DiffRun run_;
    std::string after_;
    ReportOptions reports_;
};

}  // namespace

CommandInfo diff_command() {
    return {"diff",
            "Fail when an edit loses something, and say what it changed",
            {"walkbake diff samples/dungeon/dungeon.level.json samples/broken/broken.level.json --picture "
             "build/diff.png",
             "walkbake diff ../base/game.world.json game.world.json --markdown summary.md",
             "walkbake diff old/walls.png walls.png --body 24x32"},
            make_command<Compare>};
}

}  // namespace walkbake::cli
