// Two revisions of a world: one check of each, and between those the comparison of their maps.
#include "../merge.hpp"
#include "revisions.hpp"
#include "verdict.hpp"

#include <walkbake/check/baseline.hpp>

#include <algorithm>

namespace walkbake {
namespace check {
namespace {

void compare_maps(WorldDiff& diff, std::array<const World*, 2> worlds, std::array<const Watch*, 2> watches,
                  std::span<const Mention> watched) {
    const World& after = *worlds[later];
    std::vector<WorldPoint> points;
    for (const Mention& mention : watched)
        points.push_back(after.find_point(mention));
    const auto pairs = pair_maps(*worlds[earlier], after);
    after.for_each_map([&](std::size_t map) {
        if (!pairs[map]) return;
        MapView old(*worlds[earlier], *pairs[map]);
        MapView now(after, map);
        diff.maps[map].earlier = pairs[map];
        compare_map(diff.maps[map], {{&old, &now}, worlds, watches}, points);
        const std::string& was_called = old.info.name;
        if (was_called != now.info.name && !after.source().is_lone)
            now.level->session().note({now.info.file},
                                      "this is compared with " + was_called + ", whose place it has taken");
    });
}

/// A pick that matched nothing before the edit, and matches nothing now, stays a warning. The rules still
/// ran.
void accept_old_doubts(WorldDiff& diff, const World& before) {
    if (before.source().is_lone) return;
    const auto accept = [](CheckResult& result, std::span<const Error> doubts) {
        for (const Error& doubt : doubts)
            std::erase_if(result.errors,
                          [&](const Error& error) { return error.problem() == doubt.problem(); });
    };
    std::vector<CheckResult>& results = diff.check.maps;
    for (std::size_t map = 0; map < diff.maps.size(); ++map)
        if (const auto was = diff.maps[map].earlier) accept(results[map], before.map(*was).doubts);
    if (!results.back().is_world_file) return;
    accept(results.back(), before.doubts());
    if (results.back().errors.empty()) results.pop_back();
}

/// Bad input keeps rules from running, and walls from being read. What they would have found is not known, so
/// the edit that mends it answers only for the maps that it touches.
void spare_the_mender(WorldDiff& diff, const WorldCheck& old, const World& after) {
    const auto is_mended = [&](const CheckResult& map) {
        const auto now = after.map_called(map.name);
        return !map.errors.empty() || (map.left_out_for && !(now && after.map(*now).is_left_out));
    };
    const auto count_errors = [](const WorldCheck& check) {
        return std::count_if(check.maps.begin(), check.maps.end(),
                             [](const CheckResult& map) { return !map.errors.empty(); });
    };
    const auto broken = std::count_if(old.maps.begin(), old.maps.end(), is_mended);
    if (broken <= count_errors(diff.check)) return;
    const auto doubt = [](Finding& finding) {
        if (std::exchange(finding.severity, Severity::warning) == Severity::error)
            finding.message += "; this may be old, since the earlier revision has bad input";
    };
    for (std::size_t map = 0; map < diff.maps.size(); ++map) {
        Diff& own = diff.maps[map];
        std::vector<Finding>& findings = diff.check.maps[map].findings;
        if (!own.is_edited()) std::for_each(findings.begin(), findings.end(), doubt);
        if (own.earlier && !old.maps[*own.earlier].errors.empty())
            std::for_each(own.connections.begin(), own.connections.end(), doubt);
    }
}

}  // namespace
}  // namespace check

void apply_severities(Diff& diff, const CheckOptions& options) {
    for (std::vector<Finding>* list : {&diff.connections, &diff.losses, &diff.points, &diff.routes}) {
        for (Finding& finding : *list) {
            const auto forced = check::forced_severity(options, finding.rule);
            if (!forced || (finding.is_note && finding.rule != "longer")) continue;
            finding.severity = *forced;
            finding.is_note = false;
        }
        std::erase_if(*list, [](const Finding& finding) { return finding.severity == Severity::off; });
    }
}

WorldDiff diff_worlds(const World* before, const World& after, CheckOptions options,
                      std::span<const Mention> watched) {
    options.is_diff = true;
    WorldDiff diff;
    for (const WorldMap& map : after.maps()) {
        diff.maps.emplace_back().origin = map.coordinates.origin;
        diff.check.maps.push_back({map.name, map.file});
    }
    if (before == nullptr) {
        diff.check = check_world(after, options);
        return diff;
    }

    CheckOptions old_options = options;
    old_options.itemise = true;
    check::Checker old_checker(*before, old_options);
    const WorldCheck old = check::run_rules(old_checker, old_options);
    options.earlier = before;
    check::Checker checker(after, options);
    const check::Watch old_watch(old_checker);
    const check::Watch watch(checker);
    check::compare_maps(diff, {before, &after}, {&old_watch, &watch}, watched);

    std::vector<CheckResult> old_faults = check::carried_over(old, diff);
    const Baseline baseline = Baseline::of_revision(old_faults);
    options.baseline = &baseline;
    diff.check = check::run_rules(checker, options);

    const std::vector<CheckResult> mended = check::mended_of(std::move(old_faults), diff);
    check::excuse_connections(diff, after, mended);
    check::find_lost_maps(diff, old, checker);
    check::move_to_edits(diff, after);
    check::spare_the_mender(diff, old, after);
    check::accept_old_doubts(diff, *before);
    check::find_lost_points(diff, *before, {&old_watch, &watch}, mended);
    for (Diff& map : diff.maps)
        apply_severities(map, options);
    return diff;
}

}  // namespace walkbake
