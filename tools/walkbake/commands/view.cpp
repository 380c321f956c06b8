#include "../map_options.hpp"
#include "../page_options.hpp"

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
                     "The page to write; {name} stands for the map or world (default {name}.html)", output_);
        options.flag("--no-play", "Leave out the WebAssembly runtime, and with it live play and routes",
                     no_play_);
        declare_each(options, load_);
        declare_page_options(options, load_, flags_);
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
        const std::vector<WorldSource> sources = list_worlds(run.session(), maps_, load_.import);
        require_name_placeholder(output_, sources.size());
        std::vector<Fields> reports(sources.size());
        for_each_world(run.session(), sources, load_,
                       [&](std::size_t i, const World& world) { reports[i] = view(world); });

        run.report_to([&](Output& out) {
            JsonWriter lines(out);
            for (std::size_t i = 0; i < sources.size(); ++i) {
                run.report_line(lines, [&](JsonWriter& json) {
                    if (sources.size() > 1)
                        json.field("name", sources[i].name).field("file", sources[i].file);
                    reports[i](json);
                });
            }
        });
        return Verdict::done;
    }

private:
    using Fields = std::function<void(JsonWriter&)>;

    /// Writes the page, and returns its line of the report.
    [[nodiscard]] Fields view(const World& world) const {
        const WorldCheck checked = check_world(world);
        std::size_t findings = 0;
        for (const CheckResult& map : checked.maps) {
            if (!map.errors.empty()) throw Error(map.errors.front());
            findings += map.findings.size();
        }
        const WorldSource& source = world.source();
        const std::string page = output_name(output_, source.name);
        const bool is_live = !no_play_ && has_page_runtime();
        const auto arguments =
            replay_arguments(source.is_lone ? source.maps.front() : MapSource{{}, maps_}, flags_);
        const auto folder =
            write_page(page, world, checked.maps, checked.summary.value_or(WorldSummary{}).visited,
                       {is_live, arguments});
        if (!source.is_lone)
            return [=, maps = world.maps().size()](JsonWriter& json) {
                json.field("page", page).field("folder", folder).field("maps", maps);
                json.field("findings", findings).field("live_play", is_live);
            };
        return [=, size = world.map(0).lattice.size(),
                traces = world.level(0)->scene().traces.size()](JsonWriter& json) {
            json.field("page", page).field("width", size.w).field("height", size.h);
            json.field("findings", findings).field("traces", traces).field("live_play", is_live);
        };
    }

    std::vector<std::string> maps_;
    std::vector<std::string> flags_;
    std::string output_ = "{name}.html";
    bool no_play_ = false;
    LoadOptions load_;
};

}  // namespace

CommandInfo view_command() {
    return {"view",
            "Write one HTML page to look at a level or a world in, and to walk it",
            {"walkbake view cave.level.json -o cave.html",
             "walkbake view walls.png --body 24x32 -o walls.html", "walkbake view game.world.json"},
            make_command<ViewCommand>};
}

}  // namespace walkbake::cli
