#include "map_reader.hpp"
#include "picks/footprint.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

WorldObjects::OfMap describe_for_keys(const MapReader& reader, const MapReader::Contents& contents,
                                      const ImportRun& run) {
    WorldObjects::OfMap map{contents.scene.unit_cell, contents.scene.editor_zero, {}};
    const LevelFile& level = reader.level();
    if (!level.picks.named_objects.value_or(true)) return map;
    std::map<std::string, int> uses;
    for (const MapObject& object : contents.objects)
        if (!object.is_tile_group) ++uses[object.traits.name];
    for (const auto* written : {&level.points, &run.config.points}) {
        for (const WrittenPoint& point : *written)
            uses.erase(point.name);
    }
    for (const PointPick& pick : level.picks.points)
        uses.erase(pick.name);
    for (const auto& [name, count] : uses) {
        if (count == 1 && !name.empty()) map.point_names.insert(name);
    }
    return map;
}

/// Reads every map once more, so it is done only for a world that has keys in other maps.
WorldObjects read_world_objects(Session& session, ImportOptions options, ImportRun& run) {
    Session unheard = session.fork(1);
    MatchTally uncounted;
    options.with_art = false;
    WorldObjects all;
    all.maps.resize(run.maps.size());
    for (std::size_t i = 0; i < run.maps.size(); ++i) {
        try {
            MapReader reader(unheard, run.maps[i], options, run);
            MapReader::Contents contents = reader.read({uncounted, false}, nullptr);
            all.maps[i] = describe_for_keys(reader, contents, run);
            all.index.add(i, std::make_shared<const LinkTargets>(LinkTargets{std::move(contents.objects)}));
        } catch (const Error&) {
            all.unread_map = i;  // Importing it reports why.
        }
    }
    return all;
}

std::vector<std::string> places_in_world(const WorldObjects& all, const ImportRun& run,
                                         const TargetPick& target, PointUnits units) {
    std::vector<std::string> places;
    for (const auto& [index, object, at] : all.index.find(target)) {
        const WorldObjects::OfMap& map = all.maps[index];
        const Rect unit =
            units == PointUnits::cells ? map.unit_cell.value_or(Rect{0, 0, 1, 1}) : Rect{0, 0, 1, 1};
        const Point pixel = at - unit.corner() - map.editor_zero;
        const bool has_name = target.pick.offset == Point{} && !object->is_tile_group &&
                              map.point_names.contains(object->traits.name);
        const std::string point =
            has_name ? object->traits.name
                     : fmt::format("{},{}", floor_div(pixel.x, unit.w), floor_div(pixel.y, unit.h));
        places.push_back(run.maps[index].name + ":" + point);
    }
    // The key may well lie there, and the map of its lock is not to blame.
    if (places.empty() && all.unread_map) places.push_back(run.maps[*all.unread_map].name + ":0,0");
    return places;
}

void add_written_points(std::span<const WrittenPoint> points, Scene& scene) {
    std::set<std::string> taken;
    for (const PointSpec& point : scene.points)
        taken.insert(point.name);
    for (const WrittenPoint& point : points) {
        if (taken.contains(point.name)) continue;
        scene.points.push_back(
            {point.name, written_point(point.at, point.units, scene, point.place), point.place});
    }
}

void apply_picks(Session& session, const PickScope& scope, const MapReader& reader,
                 std::span<const MapObject> objects, Scene& scene) {
    const Picks& picks = reader.level().picks;
    Picker picker(session, scope, objects, scene);
    if (!reader.may_have_objects()) {
        picker.add_without_objects(picks);
        return;
    }
    for (const PointPick& pick : picks.points)
        picker.add_points(pick);
    if (picks.named_objects.value_or(true)) picker.add_named_objects();
    for (const GatePick& pick : picks.gates)
        picker.add_gates(pick);
    picker.add_links(picks.links);
}

Scene import_map(Session& session, const MapSource& source, const ImportOptions& options,
                 Explanation* explanation) {
    const bool has_run = source.run && source.run->config_path == options.config;
    const std::shared_ptr<ImportRun> run =
        has_run ? source.run : std::make_shared<ImportRun>(session, options);
    const bool is_alone = run->maps.size() < 2;
    MatchTally own_tally;
    PickScope scope{is_alone ? own_tally : run->tally, is_alone};
    scope.is_sample = is_alone || run->samples(source.name);
    scope.lacks_maps = run->config.is_for_more_maps;
    scope.aliases = &run->config.aliases;
    if (run->is_world) {
        scope.find_in_world = [&](const TargetPick& target, PointUnits units) {
            const WorldObjects& all =
                run->world_objects.get([&] { return read_world_objects(session, options, *run); });
            return places_in_world(all, *run, target, units);
        };
    }

    MapReader reader(session, source, options, *run);
    auto [scene, objects] = reader.read(scope, explanation);
    add_written_points(reader.level().points, scene);
    apply_picks(session, scope, reader, objects, scene);
    add_written_points(run->config.points, scene);
    const auto is_blob = [](const MapObject& object) { return object.is_blob(); };
    if (std::any_of(objects.begin(), objects.end(), is_blob) || run->keeps_targets ||
        reader.level().picks.look_up_targets())
        scene.link_targets = std::make_shared<const LinkTargets>(LinkTargets{std::move(objects)});

    for (Error& doubt : own_tally.report(session))
        scene.doubts.push_back(std::move(doubt));
    const std::lock_guard lock(run->guard);
    run->imported.insert(source.name);
    return std::move(scene);
}

}  // namespace

Scene import_scene(Session& session, const MapSource& source, const ImportOptions& options) {
    return import_map(session, source, options, nullptr);
}

Explanation explain_place(Session& session, const MapSource& source, const ImportOptions& options, Point at) {
    Session unheard = session.fork(session.threads());
    Explanation explanation{at};
    static_cast<void>(import_map(unheard, source, options, &explanation));
    return explanation;
}

std::vector<Error> finish_import(Session& session, std::span<const MapSource> sources) {
    if (sources.empty() || !sources.front().run) return {};
    ImportRun& run = *sources.front().run;
    const std::lock_guard lock(run.guard);
    return run.imported.size() == run.maps.size() ? run.tally.report(session) : std::vector<Error>();
}

}  // namespace walkbake
