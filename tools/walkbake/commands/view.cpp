#include "map_options.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/report/page.hpp>

namespace walkbake::cli {
namespace {

class ViewCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.text("-o,--output", "FILE",
                     "The page to write; {name} stands for the map (default {name}.html)", output_);
        options.flag("--no-play", "Leave out the WebAssembly runtime, and with it live play and routes",
                     no_play_);
        declare_each(options, load_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        if (extension_of(output_) != ".html" && extension_of(output_) != ".htm")
            throw Error({output_}, "a page cannot be written in this format", "end the name with .html");
        if (!no_play_ && !has_page_runtime())
            run.session().warn({},
                               "this walkbake was built without WebAssembly, so the page has no live play "
                               "and no routes; install Clang and wasi-libc, and build it again");
        load_.import.with_art = true;
        load_.keep_faint = true;
        report_each_map(run, maps_, load_, {output_}, [this](const Level& level) {
            const CheckResult checked = check_level(level);
            if (!checked.errors.empty()) throw Error(checked.errors.front());
            const std::string page = output_name(output_, level.scene().name);
            const bool live = !no_play_ && has_page_runtime();
            level.session().write(page,
                                  [&](Output& out) { write_page(out, level, checked.findings, {live}); });
            return [page, live, size = level.size(), findings = checked.findings.size(),
                    traces = level.scene().traces.size()](JsonWriter& json) {
                json.field("page", page).field("width", size.w).field("height", size.h);
                json.field("findings", findings).field("traces", traces).field("live_play", live);
            };
        });
        return Verdict::done;
    }

private:
    std::vector<std::string> maps_;
    std::string output_ = "{name}.html";
    bool no_play_ = false;
    LoadOptions load_;
};

}  // namespace

CommandInfo view_command() {
    return {
        "view",
        "Write one HTML page to look at a level in, and to walk it",
        {"walkbake view cave.level.json -o cave.html", "walkbake view walls.png --body 24x32 -o walls.html"},
        make_command<ViewCommand>};
}

}  // namespace walkbake::cli
