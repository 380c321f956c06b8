// The steps of a diff, and its JSON report.
#include "world_chart.hpp"

#include <walkbake/check/world_diff.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/report/runs.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

using MapDiffs = std::span<const WorldDiff::Map>;

/// One map's report has no need to name it.
void write_map_name(JsonWriter& json, const WorldDiff::Map& map) {
    if (!map.name.empty()) json.field("map", map.name);
}

void write_change(JsonWriter& json, MapDiffs maps, Change Diff::*which) {
    std::int64_t pixels = 0;
    std::size_t area_count = 0;
    for (const WorldDiff::Map& map : maps) {
        pixels += (map.diff.*which).pixels;
        area_count += (map.diff.*which).area_count;
    }
    json.begin_object().field("pixels", pixels).field("area_count", area_count).key("areas").begin_array();
    for (const WorldDiff::Map& map : maps) {
        for (const Change::Area& area : (map.diff.*which).areas) {
            json.begin_object().field("rect", area.rect.moved(map.diff.origin)).field("pixels", area.pixels);
            write_map_name(json, map);
            json.end_object();
        }
    }
    json.end_array().end_object();
}

template <class FindingsOf>
void write_findings(JsonWriter& json, MapDiffs maps, FindingsOf findings_of) {
    json.begin_array();
    for (const WorldDiff::Map& map : maps) {
        for (const Finding& finding : findings_of(map)) {
            write_fields(json.begin_object(), finding);
            write_map_name(json, map);
            json.end_object();
        }
    }
    json.end_array();
}

void write_diffs(JsonWriter& json, bool is_ok, MapDiffs maps) {
    const auto write_list = [&](std::string_view key, std::vector<Finding> Diff::*which) {
        write_findings(json.key(key), maps,
                       [which](const WorldDiff::Map& map) { return std::span(map.diff.*which); });
    };
    json.field("ok", is_ok);
    write_change(json.key("became_solid"), maps, &Diff::became_solid);
    write_change(json.key("became_free"), maps, &Diff::became_free);
    write_list("connections", &Diff::connections);
    write_list("routes", &Diff::routes);
    int omitted = 0;
    for (const WorldDiff::Map& map : maps)
        omitted += map.diff.omitted;
    json.field("omitted", omitted);
    write_list("points", &Diff::points);
    write_list("links", &Diff::links);
}

/// What is new, and a point that has only moved, are in the JSON report alone.
CheckResult findings_of(const WorldDiff::Map& map) {
    CheckResult result{map.name, map.file, map.losses, {"closed", "opened", "longer"}};
    const auto add = [&](const std::vector<Finding>& more) {
        for (const Finding& finding : more) {
            const auto kind = finding.detail<std::string>("kind");
            if (kind != "came" && (kind != "changed" || finding.rule != "point"))
                result.findings.push_back(finding);
        }
    };
    for (const std::vector<Finding>* list :
         {&map.diff.connections, &map.diff.points, &map.diff.links, &map.diff.routes})
        add(*list);
    result.omitted = map.diff.omitted;
    return result;
}

void note_pixels(Session& session, const std::string& file, const Diff& diff) {
    if (diff.became_solid.pixels + diff.became_free.pixels == 0) return;
    session.note({file}, fmt::format("{} px became solid and {} px became free", diff.became_solid.pixels,
                                     diff.became_free.pixels));
}

/// A world, or else the maps that `argument` means as one without a start.
WorldSource revision_at(Session& session, const std::string& argument, const ImportOptions& options) {
    if (auto world = find_world(session, {&argument, 1}, options)) return *std::move(world);
    return {stem_of(argument), argument, list_maps(session, {&argument, 1}, options), {}, {}, {}};
}

DiffOutcome diff_one(Session& session, const DiffRun& run, const MapSource& old, const MapSource& now) {
    if (run.picture && extension_of(*run.picture) != ".png")
        throw Error({*run.picture}, "only a world can be drawn for Graphviz", "end the name with .png");
    const Level before(session, old, run.load);
    const Level after(session, now, run.load);
    Diff diff = diff_levels(before, after, run.points);
    DiffOutcome outcome{diff.is_ok(), {{result_of(after, diff)}}, {}};
    if (run.picture) {
        session.write(*run.picture, [&](Output& out) { write_diff_picture(out, before, after, diff); });
        outcome.report.maps.front().picture = *run.picture;
    }
    note_pixels(session, after.scene().file, diff);
    outcome.write_fields = [all = std::move(diff)](JsonWriter& json) { write_fields(json, all); };
    return outcome;
}

DiffOutcome diff_many(Session& session, const DiffRun& run, const World& before, const World& after) {
    if (!run.points.empty())
        throw Error({"--from"}, "--from and --to watch the pixels of one map", "compare just that map");
    WorldDiff diff = diff_worlds(before, after);
    DiffOutcome outcome{diff.is_ok(), {}, {}};
    for (const WorldDiff::Map& map : diff.maps) {
        outcome.report.maps.push_back(findings_of(map));
        note_pixels(session, map.file, map.diff);
    }
    if (run.picture) {
        outcome.report.picture = *run.picture;
        report::write_chart(session, *run.picture,
                            report::chart_of(after, outcome.report.maps, diff.visited));
    }
    outcome.write_fields = [all = std::move(diff)](JsonWriter& json) {
        write_diffs(json, all.is_ok(), all.maps);
        json.key("world").begin_object().field("lost", all.lost).field("gained", all.gained);
        write_findings(json.key("causes"), all.maps,
                       [](const WorldDiff::Map& map) { return std::span(map.losses); });
        json.end_object();
    };
    return outcome;
}

}  // namespace

CheckResult result_of(const Level& after, const Diff& diff) {
    return findings_of({after.scene().name, after.scene().file, diff});
}

void write_fields(JsonWriter& json, const Diff& diff) {
    const WorldDiff::Map only{"", "", diff};
    write_diffs(json, diff.is_ok(), {&only, 1});
}

DiffOutcome run_diff(Session& session, DiffRun run) {
    if (run.picture) report::require_chart_format(*run.picture);
    run.load.import.with_art = run.picture.has_value();
    WorldSource before = revision_at(session, run.before, run.load.import);
    WorldSource after = revision_at(session, run.after, run.load.import);
    const auto is_one_map = [](const WorldSource& source) {
        return source.start.empty() && source.maps.size() == 1;
    };
    if (is_one_map(before) && is_one_map(after)) return diff_one(session, run, before.maps[0], after.maps[0]);
    const World old(session, std::move(before), run.load);
    return diff_many(session, run, old, World(session, std::move(after), run.load));
}

}  // namespace walkbake
