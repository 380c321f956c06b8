#include "map_reader.hpp"

#include "godot/godot.hpp"
#include "importers.hpp"
#include "ldtk/ldtk.hpp"
#include "painted/painted_layers.hpp"
#include "picks/footprint.hpp"
#include "rpg_maker/rpg_maker.hpp"
#include "terrain/painter.hpp"
#include "tiled/tiled.hpp"

#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

MapKind kind_of_format(MapFormat format) {
    switch (format) {
    case MapFormat::image: return MapKind::image;
    case MapFormat::wbk: return MapKind::wbk;
    case MapFormat::tiled:
    case MapFormat::tiled_world: return MapKind::tiled;
    case MapFormat::ldtk: return MapKind::ldtk;
    case MapFormat::rpg_maker: return MapKind::rpg_maker;
    case MapFormat::godot: return MapKind::godot;
    case MapFormat::ros: return MapKind::ros;
    case MapFormat::moving_ai: return MapKind::moving_ai;
    default: return MapKind::level;
    }
}

void require_wrappable(MapFormat format, const Mention& map) {
    if (format == MapFormat::level || format == MapFormat::world) {
        throw Error(map.place, "level files cannot include each other",
                    "name a Tiled, LDtk, Godot, RPG Maker, ROS or Moving AI map here, and share settings "
                    "with --config");
    }
    if (format == MapFormat::image || format == MapFormat::wbk) {
        throw Error(map.place, quote(map.text) + " is not a Tiled, LDtk, Godot, ROS or Moving AI map",
                    "list an image under \"layers\", or give a .wbk itself with this file as --config");
    }
}

/// Null unless `world` lists that map as a layer.
const Layer* room_in(const LevelFile& world, const MapSource& map) {
    if (world.rooms.empty() || map.files.size() > 1) return nullptr;
    const auto room = world.rooms.find(canonical_path(map.files.front()));
    return room == world.rooms.end() ? nullptr : &room->second;
}

}  // namespace

MapReader::MapReader(Session& session, const MapSource& source, const ImportOptions& options, ImportRun& run)
    : session_(session), source_(source), options_(options), run_(run),
      own_(source.unsaved ? *source.unsaved : session.open(source.files.front())), file_(own_),
      format_(run.format_of(own_)) {
    if (format_ == MapFormat::world)
        throw Error({own_.path()}, "a world file cannot be one map among others",
                    "give it by itself, and call it NAME.world.json");
    if (format_ == MapFormat::level) level_ = read_level_file(session, own_);
    if (format_ == MapFormat::level && level_.scene.layers.empty() && !level_.scene.size && !level_.map) {
        throw Error(
            {own_.path()}, "the level has no layers",
            R"(add "layers": [{"image": "walls.png"}] or "map": "town.tmx", or pass this file as --config)");
    }
    if (level_.map) {
        file_ = session.open(level_.map->text, level_.map->place);
        format_ = run.format_of(file_);
        require_wrappable(format_, *level_.map);
    }

    if (const Layer* room = room_in(run.config, source)) {
        if (format_ != MapFormat::image)
            throw Error(room->place, "this is not an image", "list any other map by its path alone");
        level_.scene.layers = {*room};
    }

    put_under(level_, run.config);
    if (chooses_walls(options.editor)) level_.terrain.reset();
    level_.editor = over(options.editor, level_.editor);
    if (source.level) level_.editor.level = source.level;
    if (options.movement) level_.movement = options.movement;
    sheets_.emplace(session, run.files, options.solid.over(level_.solid), file_.path());
}

bool MapReader::is_editors() const {
    return format_ == MapFormat::tiled || format_ == MapFormat::tiled_world || format_ == MapFormat::ldtk ||
           format_ == MapFormat::godot;
}

bool MapReader::may_have_objects() const {
    const auto has_legend = [](const Layer& layer) {
        return std::get<ImageFile>(layer.source).legend != nullptr;
    };
    const std::vector<Layer>& layers = level_.scene.layers;
    return is_editors() || format_ == MapFormat::rpg_maker ||
           std::any_of(layers.begin(), layers.end(), has_legend) ||
           ((level_.object_file || level_.legend) && format_ != MapFormat::wbk);
}

void MapReader::review_solid_flag(const EditorMap& map, const TerrainPainter& painter) const {
    bool takes_values = false;
    for (std::size_t i = 0; i < map.layers.size(); ++i) {
        if (!painter.concerns(i)) continue;
        if (map.layers[i].kind != EditorLayer::Kind::int_grid) return session_.flag_obeyed("--solid");
        takes_values = true;
    }
    if (!takes_values) return session_.flag_obeyed("--solid");
    session_.flag_idle("--solid", {{own_.path()},
                                   "--solid changes nothing here: an IntGrid holds values, not art",
                                   "choose those that block with --values"});
}

void MapReader::review_editor_flags() const {
    const auto judge = [this](const std::string& flag, bool is_obeyed, const char* maps) {
        if (is_obeyed) return session_.flag_obeyed(flag);
        session_.flag_idle(flag, {{own_.path()}, flag + " applies only to " + maps, "leave it out"});
    };
    const EditorChoice& flags = options_.editor;
    const char* const editors = "Tiled, LDtk and Godot maps";
    if (!flags.layers.empty()) judge("--layer", is_editors(), editors);
    if (!flags.where.empty()) judge("--where", is_editors(), editors);
    if (flags.tiles) judge("--tiles", is_editors(), editors);
    if (!flags.values.empty()) judge("--values", format_ == MapFormat::ldtk, "LDtk maps");
    if (flags.collision_mask) judge("--collision-mask", format_ == MapFormat::godot, "Godot scenes");
    const bool has_levels = format_ == MapFormat::ldtk || format_ == MapFormat::tiled_world;
    const char* const projects = "an LDtk project or a Tiled .world";
    if (flags.level) judge("--level", has_levels, projects);
    if (flags.world) judge("--world", has_levels, projects);
}

EditorMap MapReader::read_editor_map(Movement movement) {
    const EditorContext context{session_,
                                run_.files,
                                *sheets_,
                                movement,
                                level_.rotate_objects.value_or(true),
                                level_.movement.has_value()};
    if (format_ == MapFormat::godot) return read_godot_scene(context, file_, source_.name, level_.editor);
    if (format_ == MapFormat::tiled) return read_tiled(context, file_, source_.name);
    if (format_ == MapFormat::tiled_world) return read_tiled_world(context, file_, level_.editor);
    const auto project = source_.project ? source_.project : read_ldtk_project(session_, file_);
    return read_ldtk(context, project, level_.editor, !run_.is_world);
}

MapReader::Contents MapReader::read(const PickScope& scope, Explanation* explanation) {
    review_editor_flags();
    Contents contents;
    Scene& scene = contents.scene;
    if (format_ == MapFormat::ros) scene = import_ros(session_, file_);
    if (format_ == MapFormat::moving_ai) scene = import_moving_ai(file_);
    scene.name = source_.name;
    scene.file = own_.path();
    scene.kind = kind_of_format(run_.format_of(own_));
    scene.movement = level_.movement.value_or(Movement::pixels);
    if (level_.scene.cell_size) scene.cell_size = level_.scene.cell_size;
    if (is_editors()) {
        read_editor(scope, explanation, contents);
    } else {
        read_other(scope, explanation, contents);
    }
    build_on(scene);
    for (MapObject& blob : read_legends(session_, scope, level_.legend.get(), scene))
        contents.objects.push_back(std::move(blob));
    return contents;
}

void MapReader::read_editor(const PickScope& scope, Explanation* explanation, Contents& contents) {
    Scene& scene = contents.scene;
    // Where only tile movement can be meant, it need not be stated.
    if (!level_.movement && level_.terrain && level_.terrain->needs_tiles) scene.movement = Movement::tiles;
    EditorMap map = read_editor_map(scene.movement);
    if (map.diamond) scene.movement = Movement::tiles;
    const TerrainRequest request{level_.editor, level_.terrain.get(), scene.movement, level_.picks,
                                 scope,         explanation};
    TerrainPainter painter(session_, map, *sheets_, request, scene);
    if (map.parts.size() == 1) scene.editor_zero = map.parts.front().zero - scene.origin;
    for (std::size_t i = 0; i < scene.parts.size(); ++i)
        scene.parts[i].zero = map.parts[i].zero - scene.origin;
    settle_unit(scene);
    const std::vector<MapObject> loose = read_loose_objects(scope, scene);
    painter.paint(loose);
    if (options_.solid.mode) review_solid_flag(map, painter);
    if (map.complete) map.complete(scene, options_.with_art);
    if (options_.with_art && !map.complete)
        scene.art = shared_unless_empty(list_art(session_, map, *sheets_));
    // A Godot tile has its collision with it, so the two cannot disagree.
    if (options_.with_stacks && map.kind != MapKind::godot) {
        const Rect first_cell =
            scene.tiles ? scene.tiles->tiling.rect_of({0, 0}) : Rect::at({}, map.tile_size);
        scene.stacks =
            stack_tiles(session_, map, first_cell, [&](std::size_t i) { return painter.concerns(i); });
    }
    contents.objects = objects_of(map);
    contents.objects.insert(contents.objects.end(), loose.begin(), loose.end());
    std::vector<TileQuestion> questions = tile_questions_of(level_.picks);
    questions.insert(questions.end(), run_.tile_questions.begin(), run_.tile_questions.end());
    for (MapObject& group : tile_groups_of(map, *sheets_, questions))
        contents.objects.push_back(std::move(group));
}

void MapReader::read_other(const PickScope& scope, Explanation* explanation, Contents& contents) {
    Scene& scene = contents.scene;
    warn_of_idle_choices(scope);
    if (format_ == MapFormat::image && level_.scene.layers.empty()) {
        for (const std::string& path : source_.files)
            scene.layers.push_back({ImageFile{path}});
    } else if (format_ == MapFormat::rpg_maker) {
        contents.objects = rpg_maker::import_map(session_, run_.files, file_,
                                                 {options_, level_.terrain.get(), scope, explanation}, scene);
    }
    settle_unit(scene);
    for (MapObject& object : read_loose_objects(scope, scene))
        contents.objects.push_back(std::move(object));
}

void MapReader::warn_of_idle_choices(const PickScope& scope) {
    if (format_ == MapFormat::rpg_maker && level_.movement == Movement::pixels)
        throw Error({own_.path()}, "an RPG Maker map has only tile movement", "leave the movement out");
    // A baked map holds what the rules gave.
    if (!level_.terrain || format_ == MapFormat::wbk || format_ == MapFormat::rpg_maker) return;
    for (const TerrainRule& rule : level_.terrain->all) {
        const Error idle(rule.match.place, rule.label + " matches nothing",
                         "terrain rules apply only to Tiled, LDtk, Godot and RPG Maker maps");
        // The name sorts last, so that what an editor's map has to say comes first.
        scope.tally.miss(MatchTally::key_of(rule.match.place), "~", [&] {
            return Miss{scope.weight_of_miss(rule.match.place, own_.path()), idle};
        });
    }
}

void MapReader::settle_unit(Scene& scene) const {
    if (scene.unit_cell) return;
    const auto asked = options_.cell_size ? options_.cell_size : scene.cell_size;
    if (const auto side = asked ? asked : scene.tile_size) scene.unit_cell = Rect{0, 0, *side, *side};
}

std::optional<std::string> MapReader::find_object_file(const std::string& name) const {
    // A map that shares its name with another has been given a longer one.
    const bool is_by_level = source_.level && !level_.editor.world;
    for (const InputFile* map : {&own_, &file_}) {
        const std::string own_name = is_by_level ? file_name(*source_.level) : stem_of(map->path());
        const Piece named{{own_name}, std::make_shared<const LayerInfo>()};
        const std::string path = path_beside(map->path(), fill_in(name, {&named}).texts.front());
        if (platform::path_exists(path)) return path;
    }
    return std::nullopt;
}

std::vector<MapObject> MapReader::read_loose_objects(const PickScope& scope, const Scene& scene) {
    if (!level_.object_file || format_ == MapFormat::wbk) return {};
    const ObjectFile& spec = *level_.object_file;
    const auto path = find_object_file(spec.name);
    std::vector<MapObject> objects;
    if (path) {
        const Rect unit = written_rect({0, 0, 1, 1}, spec.units, scene, spec.place).moved(scene.editor_zero);
        objects = read_object_file(session_.read_text(*path, spec.place), spec, {source_.name, unit});
    }
    const std::string key = MatchTally::key_of(spec.place);
    if (!objects.empty() || spec.optional) scope.tally.hit(key);
    scope.tally.miss(key, path ? "" : scene.name, [&] {
        const Error no_file(spec.place, fmt::format("no map has a file {} beside it", quote(spec.name)),
                            "check its name");
        return Miss{scope.weight_of_miss(spec.place, scene.file),
                    path ? Error(spec.place, quote(*path) + " holds no objects", R"(check "list")")
                         : no_file};
    });
    return objects;
}

void MapReader::build_on(Scene& scene) const {
    const Scene& written = level_.scene;
    scene.layers.insert(scene.layers.end(), written.layers.begin(), written.layers.end());
    if (written.size) scene.size = written.size;
    scene.cell_rule = written.cell_rule;
    scene.align = written.align;
    if (!written.bodies.empty()) scene.bodies = written.bodies;
    const std::size_t own_gates = scene.gates.size();
    scene.gates.insert(scene.gates.end(), written.gates.begin(), written.gates.end());
    scene.traces = written.traces;
    scene.rules = written.rules;
    scene.end = written.end;
    // A baked map already is inverted.
    scene.invert = format_ != MapFormat::wbk && level_.invert.value_or(false);

    for (GateSpec& gate : std::span(scene.gates).subspan(own_gates)) {
        if (auto* rect = std::get_if<Rect>(&gate.area))
            *rect = written_rect(*rect, gate.units, scene, gate.place);
    }
    for (Layer& layer : scene.layers) {
        auto* image = std::get_if<ImageFile>(&layer.source);
        if (image != nullptr && layer.op == Layer::Op::solid && !image->legend && !image->solid.mode)
            image->legend = level_.legend;
    }
    for (ImageFile* image : image_files(scene))
        image->solid = options_.solid.over(image->solid.over(level_.solid));
    for (BodySpec& body : scene.bodies) {
        if (!body.background) body.background = level_.solid.background;
    }
}

}  // namespace walkbake
