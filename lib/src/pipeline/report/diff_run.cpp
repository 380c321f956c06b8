// The steps of a diff, and its JSON report.
#include "world_chart.hpp"

#include <walkbake/check/diff.hpp>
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
World revision_at(Session& session, const std::string& argument, const LoadOptions& options) {
    std::vector<WorldSource> sources = list_worlds(session, {&argument, 1}, options.import);
    if (sources.size() == 1) return {session, std::move(sources.front()), options};
    WorldSource folder{stem_of(argument), argument, {}};
    for (WorldSource& source : sources)
        folder.maps.push_back(std::move(source.maps.front()));
    return {session, std::move(folder), options};
}

/// A blank export closes nothing, and so would pass. The old revision may have one, which the new one mends.
void refuse_blank_layers(const World& world) {
    for (std::size_t map = 0; map < world.maps().size(); ++map) {
        if (!world.map(map).has_image_layers) continue;
        const std::vector<Error> blanks = world.level(map)->blank_layers();
        if (!blanks.empty()) throw Error(blanks.front());
    }
}

/// Both revisions of a lone map, or else the links between the maps.
void write_picture_of_diff(Session& session, const std::string& path, const World& before, const World& after,
                           const WorldDiff& diff, CheckReport& report) {
    if (!diff.is_of_one_map) {
        report.picture = path;
        return report::write_chart(session, path, report::chart_of(after, report.maps, diff.visited));
    }
    if (extension_of(path) != ".png")
        throw Error({path}, "only a world can be drawn for Graphviz", "end the name with .png");
    report.maps.front().picture = path;
    session.write(path, [&](Output& out) {
        write_diff_picture(out, *before.level_with_art(0), *after.level_with_art(0), diff.maps.front().diff);
    });
}

/// The report of a lone map names no map, and has no `world`.
void write_report(JsonWriter& json, WorldDiff diff) {
    if (diff.is_of_one_map) diff.maps.front().name.clear();
    write_diffs(json, diff.is_ok(), diff.maps);
    if (diff.is_of_one_map) return;
    json.key("world").begin_object().field("lost", diff.lost).field("gained", diff.gained);
    write_findings(json.key("causes"), diff.maps,
                   [](const WorldDiff::Map& map) { return std::span(map.losses); });
    json.end_object();
}

}  // namespace

DiffOutcome run_diff(Session& session, DiffRun run) {
    if (run.picture) report::require_chart_format(*run.picture);
    run.load.import.with_art = run.picture.has_value();
    const World before = revision_at(session, run.before, run.load);
    const World after = revision_at(session, run.after, run.load);
    WorldDiff diff = diff_worlds(before, after, run.points);
    refuse_blank_layers(after);
    DiffOutcome outcome{diff.is_ok(), {}, {}};
    for (const WorldDiff::Map& map : diff.maps) {
        outcome.report.maps.push_back(findings_of(map));
        note_pixels(session, map.file, map.diff);
    }
    if (run.picture) write_picture_of_diff(session, *run.picture, before, after, diff, outcome.report);
    outcome.write_fields = [all = std::move(diff)](JsonWriter& json) { write_report(json, all); };
    return outcome;
}

}  // namespace walkbake
