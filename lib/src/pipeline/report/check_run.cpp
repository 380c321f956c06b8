#include "given_maps.hpp"
#include "run_steps.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/check/check.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/report/check.hpp>
#include <walkbake/report/runs.hpp>

#include <algorithm>

namespace walkbake {
namespace {

void add_stated_rule(CheckRun& run) {
    Rule& rule = run.stated;
    if (rule.from.empty() && rule.to.empty() && !rule.margin && !rule.max_length && !rule.near) return;
    if (!run.load.bodies.empty()) rule.bodies = {{"*"}};
    for (std::vector<Mention>* places : {&rule.from, &rule.to})
        for (Mention& place : *places)
            place.units = rule.units;
    run.check.rules.push_back(rule);
}

/// A file for which the command states a rule stands alone, unless its world is named.
std::optional<std::string> world_to_check_in(Session& session, const CheckRun& run) {
    if (!run.check.rules.empty() && !run.load.import.config && !platform::is_folder(run.maps.front()))
        return std::nullopt;
    return world_file_around(session, run.maps, run.load.import);
}

void review_margin(const World& world) {
    for (const WorldMap& map : world.maps()) {
        if (map.error) continue;
        if (!map.lattice.has_tiles()) return world.session().flag_obeyed("--margin");
        world.session().flag_idle(
            "--margin", {{map.file},
                         "--margin changes nothing here: under tile movement a walker fills one cell",
                         "leave it out"});
    }
}

/// A run must not pass if it has proved nothing, or something else than was asked.
void refuse_idle_run(Session& session, std::span<const WorldSource> sources, CheckReport& report) {
    const std::vector<Error> idle_flags = session.take_idle_flags();
    if (report.has_bad_input()) return;  // That may be why.
    report.maps.front().errors = idle_flags;
    const auto is_unchecked = [](const CheckResult& map) { return map.checked.empty(); };
    const std::string remedy = sources.front().is_lone
                                   ? "give --from X,Y, or a level file with points or rules"
                                   : "leave at least one rule on";
    if (std::all_of(report.maps.begin(), report.maps.end(), is_unchecked)) {
        report.maps.front().errors.emplace_back(Place{sources.front().file}, "nothing was checked", remedy);
    } else if (sources.front().is_lone) {
        for (const CheckResult& map : report.maps)
            if (is_unchecked(map) && !map.left_out_for)
                session.note({map.file}, "nothing was checked in this map; " + remedy);
    }
}

CheckReport check_and_draw(const World& world, const CheckRun& run) {
    // Nothing is left to check or to draw.
    if (world.source().is_lone && world.map(0).error) throw Error(*world.map(0).error);
    if (run.stated.margin) review_margin(world);
    const report::GivenMaps given(world, run.given);
    CheckOptions options = run.check;
    given.place_in_map(options.rules);
    WorldCheck check = check_world(world, options);
    // A baseline is of the whole world.
    if (!run.new_baseline) given.drop_others(check.maps);
    if (run.html) {
        // The page must tell of the bad input that is otherwise found last.
        CheckReport so_far{std::move(check.maps)};
        report::settle_doubts(world.session(), {&world.source(), 1}, so_far);
        refuse_idle_run(world.session(), {&world.source(), 1}, so_far);
        check.maps = std::move(so_far.maps);
    }
    return report::illustrated(world, run, std::move(check));
}

CheckReport load_and_check(Session& session, const WorldSource& source, const CheckRun& run) {
    try {
        const World world(session, source, run.load);
        if (!source.is_lone || !world.map(0).error || !source.maps.front().may_be_left_out)
            return check_and_draw(world, run);
        CheckResult unread{source.name, source.file};
        unread.left_out_for = world.map(0).error;
        return {{unread}};
    } catch (const Error& error) {
        return {{{source.name, source.file, {}, {}, {error}}}};
    }
}

/// Writes no page, since the bad input that a page must show is not known before the last map is checked.
CheckReport check_lone_maps(Session& session, std::span<const WorldSource> sources, CheckRun run) {
    run.html.reset();
    run.load.import.with_art = run.pictures.has_value();
    CheckReport all{std::vector<CheckResult>(sources.size())};
    all.proofs.resize(sources.size());
    ParallelSessions sessions(session, sources.size());
    sessions.for_each([&](std::size_t i) {
        CheckReport report = load_and_check(sessions[i], sources[i], run);
        all.maps[i] = std::move(report.maps.front());
        all.proofs[i] = report.proofs.front();
    });
    return all;
}

/// A new baseline takes any map that cannot be read, unless that is all there is to check.
void allow_leaving_out(std::vector<WorldSource>& sources, const CheckRun& run) {
    if (sources.size() == 1 && sources.front().maps.size() == 1) return;
    for (WorldSource& source : sources)
        for (MapSource& map : source.maps)
            map.may_be_left_out = run.new_baseline || (run.check.baseline != nullptr &&
                                                       run.check.baseline->accepts_unreadable(map));
}

void accept_all(Session& session, CheckReport& report, const std::string& path) {
    session.write(path, [&](Output& out) { Baseline::of(report.maps, path).write(out); });
    int count = 0;
    for (CheckResult& map : report.maps) {
        map.accepted = static_cast<int>(std::exchange(map.findings, {}).size());
        count += map.accepted;
    }
    session.note({path}, "accepted findings: " + std::to_string(count));
}

}  // namespace

CheckReport run_check(Session& session, CheckRun run) {
    add_stated_rule(run);
    report::prepare(run);
    run.check.itemise = run.new_baseline.has_value();
    std::optional<Baseline> accepted;
    if (run.baseline && !run.new_baseline)
        run.check.baseline = &accepted.emplace(Baseline::read(session, *run.baseline));

    const std::vector<std::string> arguments = run.maps;
    std::vector<WorldSource> sources;
    try {
        if (const auto world = world_to_check_in(session, run)) run.given = std::exchange(run.maps, {*world});
        sources = list_worlds(session, run.maps, run.load.import);
    } catch (const Error& error) {
        return {{{stem_of(run.maps.front()), run.maps.front(), {}, {}, {error}}}, run.strict};
    }
    for (const std::optional<std::string>& pattern : {run.html, run.picture})
        if (pattern) require_name_placeholder(*pattern, sources.size());
    allow_leaving_out(sources, run);
    const bool is_one = sources.size() == 1;
    CheckReport report =
        is_one ? load_and_check(session, sources.front(), run) : check_lone_maps(session, sources, run);
    report.strict = run.strict;
    report::settle_doubts(session, sources, report);
    refuse_idle_run(session, sources, report);
    if (run.html && !is_one) {
        report::write_lone_pages(session, sources, run, report);
        static_cast<void>(session.take_idle_flags());  // They have been told once.
    }
    for (const std::string& path : arguments)
        if (!sources.front().is_lone && platform::is_folder(path))
            report::warn_of_maps_outside(session, path, sources.front().file);
    // Of a world that is checked for some of its maps, the findings in the others are not known.
    if (run.pictures && run.given.empty()) remove_old_pictures(session, *run.pictures, sources, report);
    // Bad input has kept rules from running, whose findings would then come back.
    if (run.new_baseline && !report.has_bad_input()) accept_all(session, report, *run.new_baseline);
    return report;
}

CheckOutcome check_files(Session& session, std::span<const std::string> files,
                         const CheckSettings& settings) {
    if (files.empty()) throw Error({}, "there is nothing to check", "name a map, a folder or a world file");
    CheckRun run;
    run.maps.assign(files.begin(), files.end());
    run.load = settings.load;
    run.strict = settings.strict;
    run.baseline = settings.baseline;
    for (const std::string& place : settings.from)
        run.stated.from.push_back({place, {"--from"}});
    for (const std::string& place : settings.to)
        run.stated.to.push_back({place, {"--to"}});
    const CheckReport report = run_check(session, std::move(run));

    StringOutput text;
    JsonWriter json(text);
    write_fields(json.begin_object().field("schema", 1), report);
    json.end_object().end_line();
    CheckOutcome outcome{.passed = report.is_ok(), .json = text.take()};
    for (const CheckResult& map : report.maps) {
        for (const Finding& each : map.findings)
            outcome.findings.push_back({each.rule, each.severity, each.message, each.place.file,
                                        each.place.line, map.name, each.at + each.origin});
        outcome.errors.insert(outcome.errors.end(), map.errors.begin(), map.errors.end());
    }
    return outcome;
}

}  // namespace walkbake
