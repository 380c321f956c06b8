#include "world_chart.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/check/world_check.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/report/page.hpp>
#include <walkbake/report/runs.hpp>
#include <walkbake/world/many.hpp>

#include <algorithm>
#include <set>

namespace walkbake {
namespace {

/// A file name for each map, also where maps in different folders have one name.
std::vector<std::string> distinct_names(const std::vector<MapSource>& sources) {
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const MapSource& source : sources) {
        std::string name = safe_file_name(source.name);
        for (int number = 2; !taken.insert(lower(name)).second; ++number)
            name = safe_file_name(source.name) + "-" + std::to_string(number);
        names.push_back(std::move(name));
    }
    return names;
}

class CheckSteps {
public:
    CheckSteps(Session& session, CheckRun run) : session_(session), run_(std::move(run)) {
        if (run_.picture) report::require_chart_format(*run_.picture);
        run_.load.keep_faint = true;
        run_.load.import.with_art = run_.pictures || run_.html;
        run_.check.itemise = run_.new_baseline.has_value();
        report_.strict = run_.strict;
        if (run_.baseline && !run_.new_baseline)
            run_.check.baseline = &accepted_.emplace(Baseline::read(session, *run_.baseline));
    }

    CheckReport run() {
        std::optional<WorldSource> world;
        std::vector<MapSource> sources;
        try {
            world = find_world(session_, run_.maps, run_.load.import);
            sources = world ? world->maps : list_maps(session_, run_.maps, run_.load.import);
        } catch (const Error& error) {
            report_.maps = {{stem_of(run_.maps.front()), run_.maps.front(), {}, {}, {error}}};
            return std::move(report_);
        }
        if (run_.html && !world) require_name_placeholder(*run_.html, sources.size());
        names_ = distinct_names(sources);
        if (world) {
            check_together(World(session_, *std::move(world), run_.load));
        } else {
            check_each(sources);
        }
        drop_warnings_told_as_errors();
        // A baseline without one of the maps would bring its findings back.
        if (run_.new_baseline && !report_.has_bad_input()) accept_all();
        return std::move(report_);
    }

private:
    [[nodiscard]] std::string picture_path(const std::string& name) const {
        return platform::joined(*run_.pictures, name);
    }

    void draw(const Level& level, CheckResult& result, const std::string& name) const {
        if (run_.pictures) write_pictures(level, result, picture_path(name));
    }

    [[nodiscard]] PageOptions page_options(const MapSource& source) const {
        return {true, replay_arguments(source, run_.load_flags), run_.check.rules};
    }

    void write_page_of(const World& world) {
        try {
            write_page(output_name(*run_.html, world.source().name), world, report_.maps,
                       report_.world->visited, page_options({{}, run_.maps}));
        } catch (const Error& error) {
            report_.maps.front().errors.push_back(error);
        }
    }

    /// The picture of such a finding shows its link, but what has to change is usually where that lands.
    void draw_blocked_landings(const World& world) {
        std::vector<std::vector<Finding*>> by_map(world.maps().size());
        for (CheckResult& result : report_.maps)
            for (Finding& finding : result.findings)
                if (const auto name = finding.detail<std::string>("to_map"))
                    by_map[*world.map_called(*name)].push_back(&finding);
        world.for_each_map([&](std::size_t map) {
            if (by_map[map].empty()) return;
            CheckResult landings;
            for (const Finding* finding : by_map[map]) {
                Finding& there = landings.findings.emplace_back(*finding);
                there.at = *finding->detail<Point>("landing");
                there.area = Rect::at(there.at, {1, 1});
                there.details = {{"kind", std::string("blocked")}};
            }
            write_pictures(*world.level_with_art(map), landings, picture_path(names_[map] + ".landings"));
            for (std::size_t i = 0; i < by_map[map].size(); ++i)
                by_map[map][i]->details.push_back(
                    {"landing_picture", *landings.findings[i].detail<std::string>("picture")});
        });
    }

    void check_together(const World& world) {
        WorldCheck check = check_world(world, run_.check);
        report_.maps = std::move(check.maps);
        report_.world = check.summary.value_or(WorldSummary{world.maps().size(), world.links().size()});
        world.for_each_map([&](std::size_t map) {
            CheckResult& result = report_.maps[map];
            try {
                if (run_.pictures && !result.findings.empty())
                    draw(*world.level_with_art(map), result, names_[map]);
            } catch (const Error& error) {
                result.errors.push_back(error);
            }
        });
        if (run_.pictures) draw_blocked_landings(world);
        if (run_.html) write_page_of(world);
        if (!run_.picture && !run_.pictures) return;
        report_.picture =
            run_.picture ? *run_.picture : picture_path(safe_file_name(world.source().name) + ".world.png");
        report::write_chart(session_, report_.picture,
                            report::chart_of(world, report_.maps, report_.world->visited));
    }

    void check_each(const std::vector<MapSource>& sources) {
        if (run_.picture)
            throw Error({"--picture"}, "this draws the maps and links of a world",
                        "name a world file, or draw each map with --pictures DIR");
        report_.maps.resize(sources.size());
        for_each_map(session_, sources.size(), [&](std::size_t i, Session& session) {
            CheckResult& result = report_.maps[i];
            result = {sources[i].name, sources[i].files.front()};
            try {
                const World world(
                    session,
                    {.name = sources[i].name, .file = result.file, .maps = {sources[i]}, .is_lone = true},
                    run_.load);
                const Level& level = *world.level(0);
                result = std::move(check_world(world, run_.check).maps.front());
                draw(level, result, names_[i]);
                if (run_.html)
                    write_page(output_name(*run_.html, names_[i]), world, {&result, 1}, {},
                               page_options(sources[i]));
            } catch (const Error& error) {
                result.errors.push_back(error);
            }
            if (result.checked.empty() && result.errors.empty())
                session.note({result.file},
                             "nothing was checked; give --from X,Y, or a level file with points or rules");
        });
        std::vector<Error> of_all;
        try {
            of_all = finish_import(session_, sources);
        } catch (const Error& error) {
            of_all.push_back(error);
        }
        std::vector<Error>& errors = report_.maps.front().errors;
        errors.insert(errors.end(), of_all.begin(), of_all.end());
    }

    /// What other commands only warn of keeps a check from proving anything, and is told once.
    void drop_warnings_told_as_errors() {
        std::set<std::string> told;
        for (const CheckResult& map : report_.maps)
            for (const Error& error : map.errors)
                told.insert(prefix_of(error.place()) + "warning: " + error.problem() + "; " + error.remedy());
        for (std::string& line : session_.take_messages())
            if (!told.contains(line)) session_.say(std::move(line));
    }

    void accept_all() {
        const Baseline baseline = Baseline::of(report_.maps, *run_.new_baseline);
        session_.write(*run_.new_baseline, [&](Output& out) { baseline.write(out); });
        int count = 0;
        for (CheckResult& map : report_.maps) {
            map.accepted = static_cast<int>(std::exchange(map.findings, {}).size());
            count += map.accepted;
        }
        session_.note({*run_.new_baseline}, "accepted findings: " + std::to_string(count));
    }

    Session& session_;
    CheckRun run_;
    std::optional<Baseline> accepted_;
    std::vector<std::string> names_;
    CheckReport report_;
};

}  // namespace

CheckReport run_check(Session& session, CheckRun run) {
    return CheckSteps(session, std::move(run)).run();
}

}  // namespace walkbake
