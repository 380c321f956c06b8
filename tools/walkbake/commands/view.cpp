#include "../map_options.hpp"
#include "../page_options.hpp"

#include <walkbake/check/world_check.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/report/world_page.hpp>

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
        if (auto source = find_world(run.session(), maps_, load_.import)) {
            view_world(run, *std::move(source));
        } else {
            view_each(run);
        }
        return Verdict::done;
    }

private:
    [[nodiscard]] bool is_live() const { return !no_play_ && has_page_runtime(); }

    void view_world(Run& run, WorldSource source) {
        load_.import.with_art = false;  // Each map is read again for its art.
        const World world(run.session(), std::move(source), load_);
        world.require_whole();
        const WorldCheck checked = check_world(world);
        std::size_t findings = 0;
        for (const CheckResult& map : checked.maps) {
            if (!map.errors.empty()) throw Error(map.errors.front());
            findings += map.findings.size();
        }
        const std::string page = output_name(output_, world.source().name);
        const auto folder =
            write_world_page(page, world, checked.maps, checked.summary.value_or(WorldSummary{}).visited,
                             {is_live(), replay_arguments({{}, maps_}, flags_)});
        run.report([&](JsonWriter& json) {
            json.field("page", page).field("folder", folder).field("maps", world.maps().size());
            json.field("findings", findings).field("live_play", is_live());
        });
    }

    void view_each(Run& run) {
        Session unheard = run.session().fork(1);
        const std::vector<MapSource> sources = list_maps(unheard, maps_, load_.import);
        report_each_map(run, maps_, load_, {output_}, [&](const Level& level) {
            const CheckResult checked = check_level(level);
            if (!checked.errors.empty()) throw Error(checked.errors.front());
            PageOptions options{is_live()};
            for (const MapSource& source : sources)
                if (sources.size() == 1 || source.name == checked.name)
                    options.arguments = replay_arguments(source, flags_);
            const std::string page = output_name(output_, level.scene().name);
            level.session().write(page,
                                  [&](Output& out) { write_page(out, level, checked.findings, options); });
            return [page, live = is_live(), size = level.size(), findings = checked.findings.size(),
                    traces = level.scene().traces.size()](JsonWriter& json) {
                json.field("page", page).field("width", size.w).field("height", size.h);
                json.field("findings", findings).field("traces", traces).field("live_play", live);
            };
        });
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
