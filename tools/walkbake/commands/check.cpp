#include "../failure_pages.hpp"
#include "../page_options.hpp"
#include "../report_options.hpp"
#include "../watching.hpp"

#include <walkbake/report/runs.hpp>

#include <algorithm>
#include <chrono>

namespace walkbake::cli {
namespace {

class Check final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, run_.maps);
        options.flag("--watch", "Check again whenever one of its files is saved, until Ctrl-C", watches_);
        options.group("Rules");
        const auto add_start = [this](const std::string& value, const Place& place) {
            run_.stated.from.push_back({value, place});
        };
        options
            .custom("--from", "POINT",
                    "A start of a reachable rule: X,Y or a point's name, in a world after MAP:", add_start)
            .repeatable();
        options
            .custom("--to", "POINT", "A goal of that rule (default: every point)",
                    [this](const std::string& value, const Place& place) {
                        run_.stated.to.push_back({value, place});
                    })
            .repeatable();
        options.choice("--units", "What X,Y and --near count (default pixels)", {"pixels", "cells"},
                       [this](std::size_t i) { run_.stated.units = static_cast<PointUnits>(i); });
        options.number("--near", "N", "A goal counts as reached from this far away", run_.stated.near, 0,
                       65535);
        options.integer("--margin", "N", "That rule must hold for a body N pixels larger", run_.stated.margin,
                        0, 4096);
        options.number("--max-length", "N", "Its routes may be at most N pixels long", run_.stated.max_length,
                       0, 1e12);
        declare_severities(options, run_);
        options.text("--baseline", "FILE", "Leave out the findings that this file accepts", run_.baseline);
        options.text("--write-baseline", "FILE", "Accept today's findings, and write them to this file",
                     run_.new_baseline);
        reports_.declare(options, run_);
        options.text("--picture", "FILE", "Draw the maps and links, as .png or for Graphviz as .dot",
                     run_.picture);
        declare_page_options(options, run_.load, run_.load_flags);
        declare_each(options, run_.load);
    }

    Verdict run(Run& run) override {
        if (!watches_) return check(run);
        if (run_.new_baseline)
            throw Error({"--watch"}, "with --write-baseline this would accept every new fault",
                        "write the baseline once, and watch with --baseline");
        if (std::count(run_.maps.begin(), run_.maps.end(), "-") > 0)
            throw Error({"--watch"}, "standard input cannot be read again",
                        "save the map, and name that file");
        keep_running(run.options(), run_.html, [this](Run& round) {
            run_.page_stamp = std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
            check(round);
        });
    }

private:
    Verdict check(Run& run) const {
        try {
            return check_and_report(run);
        } catch (const Error& error) {
            withdraw_pages(run.session(), run_, error);
            throw;
        }
    }

    Verdict check_and_report(Run& run) const {
        const CheckReport report = run_check(run.session(), run_);
        run.lap("check");
        reports_.write(run, report, [&](JsonWriter& json) { write_fields(json, report); });
        write_failure_pages(run.session(), run_, report);
        if (report.has_bad_input()) return Verdict::bad_input;
        return report.is_ok() ? Verdict::done : Verdict::negative;
    }

    bool watches_ = false;
    CheckRun run_;
    ReportOptions reports_;
};

}  // namespace

CommandInfo check_command() {
    return {"check",
            "Fail when the art breaks a level, and say where and by how many pixels",
            {"walkbake check samples/broken/broken.level.json --pictures build/findings",
             "walkbake check walls.png --body 24x32 --from 40,40 --to 900,500",
             "walkbake check game.world.json --picture world.png",
             "walkbake check levels --watch --html levels.html",
             "walkbake check levels --baseline levels/accepted.json --junit check.xml"},
            make_command<Check>};
}

}  // namespace walkbake::cli
