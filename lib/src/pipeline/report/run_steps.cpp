#include "run_steps.hpp"

#include "world_chart.hpp"

#include <walkbake/io/output_name.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/report/page.hpp>

#include <algorithm>
#include <set>

namespace walkbake::report {
namespace {

template <class Step>
void keep_errors(CheckResult& result, Step step) {
    try {
        step();
    } catch (const Error& error) {
        result.errors.push_back(error);
    }
}

void draw_maps(const World& world, const std::string& folder, std::span<CheckResult> results) {
    world.for_each_map([&](std::size_t map) {
        CheckResult& result = results[map];
        // A lone map's overview stands for the chart of a world, so it is always drawn.
        if (result.findings.empty() && !world.source().is_lone) return;
        keep_errors(result, [&] {
            write_pictures(world, map, result, platform::joined(folder, safe_file_name(world.map(map).name)));
        });
    });
}

/// The picture of such a finding shows its link, but what has to change is usually where that lands.
void draw_blocked_landings(const World& world, const std::string& folder, std::span<CheckResult> results) {
    std::vector<std::vector<Finding*>> by_map(world.maps().size());
    for (CheckResult& result : results)
        for (Finding& finding : result.findings)
            if (const auto name = finding.detail<std::string>("to_map");
                name && finding.names("found_in").empty())
                by_map[*world.map_called(*name)].push_back(&finding);
    world.for_each_map([&](std::size_t map) {
        if (by_map[map].empty()) return;
        CheckResult landings;
        for (const Finding* finding : by_map[map]) {
            Finding& there = landings.findings.emplace_back(*finding);
            there.at = *finding->detail<Point>("landing");
            there.area = Rect::at(there.at, {1, 1});
            std::erase_if(there.details,
                          [](const Detail& each) { return each.key != "kind" && each.key != "way_back"; });
            if (const auto way_back = there.detail<Point>("way_back"))
                there.area = hull(there.area, Rect::at(*way_back, {1, 1}));
        }
        write_pictures(world, map, landings,
                       platform::joined(folder, safe_file_name(world.map(map).name + ".landings")));
        for (std::size_t i = 0; i < by_map[map].size(); ++i)
            by_map[map][i]->details.push_back(
                {"landing_picture", *landings.findings[i].detail<std::string>("picture")});
    });
}

void write_page_of(const World& world, const CheckRun& run, std::span<const CheckResult> results,
                   const std::vector<std::string>& visited) {
    const WorldSource& source = world.source();
    const MapSource whole = source.is_lone ? source.maps.front() : MapSource{{}, run.maps};
    const PageOptions options{true, replay_arguments(whole, run.load_flags), run.page_stamp};
    write_page(output_name(*run.html, source.name), world, results, visited, options);
}

}  // namespace

void prepare(CheckRun& run) {
    if (run.picture) require_chart_format(*run.picture);
    run.load.keep_faint = true;
    run.load.import.with_art = run.pictures || run.html;
    run.check.refuses_idle = true;
}

CheckReport illustrated(const World& world, const CheckRun& run, WorldCheck check) {
    const WorldSource& source = world.source();
    CheckReport report{std::move(check.maps)};
    report.proofs = {check.proof};
    const WorldSummary summary =
        check.summary.value_or(WorldSummary{world.maps().size(), world.links().size()});
    if (!source.is_lone) report.world = summary;
    const std::vector<std::string> visited = source.is_lone ? world.map_names() : summary.visited;

    if (run.pictures) draw_maps(world, *run.pictures, report.maps);
    if (run.html) keep_errors(report.maps.front(), [&] { write_page_of(world, run, report.maps, visited); });
    if (run.pictures && !source.is_lone) {
        draw_blocked_landings(world, *run.pictures, report.maps);
        report.picture = platform::joined(*run.pictures, safe_file_name(source.name + ".world.png"));
    }
    if (run.picture) report.picture = output_name(*run.picture, source.name);
    if (!report.picture.empty())
        write_chart(world.session(), report.picture, chart_of(world, report.maps, visited));
    return report;
}

void write_lone_pages(Session& session, std::span<const WorldSource> sources, const CheckRun& run,
                      CheckReport& report) {
    std::vector<CheckResult> bad_input;
    for (const CheckResult& map : report.maps)
        if (!map.errors.empty()) bad_input.push_back({map.name, map.file, {}, {}, map.errors});
    Session quiet = session.fork(session.threads());
    ParallelSessions sessions(quiet, sources.size());
    sessions.for_each([&](std::size_t i) {
        CheckResult& result = report.maps[i];
        // All maps at once might not fit in memory, so each is read again.
        std::optional<World> world;
        try {
            world.emplace(sessions[i], sources[i], run.load);
        } catch (const Error&) {
            return;  // The check has reported it.
        }
        if (world->map(0).error) return;
        std::vector<CheckResult> shown{result};
        shown.insert(shown.end(), bad_input.begin(), bad_input.end());
        keep_errors(result, [&] { write_page_of(*world, run, shown, world->map_names()); });
    });
}

void settle_doubts(Session& session, std::span<const WorldSource> sources, CheckReport& report) {
    if (sources.front().is_lone) {
        keep_errors(report.maps.front(), [&] {
            std::vector<Error>& errors = report.maps.front().errors;
            for (const Error& doubt : finish_import(session, sources.front().maps)) {
                const auto is_it = [&](const Error& known) {
                    return std::string_view(known.what()) == doubt.what();
                };
                if (std::none_of(errors.begin(), errors.end(), is_it)) errors.push_back(doubt);
            }
        });
    }
    std::set<std::string> told;
    for (const CheckResult& map : report.maps)
        for (const Error& error : map.errors)
            told.insert(prefix_of(error.place()) + "warning: " + error.problem() + "; " + error.remedy());
    // A map that is read twice says everything twice.
    for (std::string& line : session.take_messages())
        if (told.insert(line).second) session.say(std::move(line));
}

}  // namespace walkbake::report
