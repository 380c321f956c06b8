#include "importers.hpp"
#include "ldtk/ldtk.hpp"
#include "level_file.hpp"
#include "tiled/tiled.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <array>

namespace walkbake {
namespace {

struct ImportJob {
    Session& session;
    const MapSource& source;
    const InputFile& file;  ///< The source's first, or the map that its level file builds on.
    const EditorRequest& request;
};

EditorMap nothing(const ImportJob&) {
    return {};
}

EditorMap images(const ImportJob& job) {
    EditorMap map;
    for (const std::string& path : job.source.files)
        map.scene.layers.push_back({ImageFile{path}});
    return map;
}

EditorMap ldtk_levels(const ImportJob& job) {
    const auto project = job.source.project ? job.source.project : read_ldtk_project(job.file);
    return import_ldtk(job.session, *project, job.request);
}

struct Importer {
    MapKind kind;
    std::string_view name;
    std::array<std::string_view, 2> extensions;
    /// Text that shows the format where the extension does not, such as in a `.json` file.
    std::array<std::string_view, 2> marks;
    EditorMap (*run)(const ImportJob&);
};

constexpr Importer importers[] = {
    {MapKind::image, "image", {}, {}, images},
    {MapKind::wbk, "wbk", {".wbk"}, {}, nothing},
    {MapKind::tiled,
     "tiled",
     {".tmx", ".tmj"},
     {"\"tilewidth\"", " tilewidth="},
     [](const ImportJob& job) { return import_tiled(job.session, job.file, job.request); }},
    {MapKind::ldtk, "ldtk", {".ldtk", ".ldtkl"}, {"\"layerInstances\""}, ldtk_levels},
    {MapKind::level, "level", {".level.json"}, {"\"layers\"", "\"map\""}, nothing},
    {MapKind::ros,
     "ros",
     {".yaml", ".yml"},
     {"occupied_thresh"},
     [](const ImportJob& job) {
         return EditorMap{import_ros(job.session, job.file), {}};
     }},
    {MapKind::moving_ai,
     "movingai",
     {".map"},
     {"type octile"},
     [](const ImportJob& job) {
         return EditorMap{import_moving_ai(job.file), {}};
     }},
};

const Importer& importer_of(MapKind kind) {
    return *std::find_if(std::begin(importers), std::end(importers),
                         [kind](const Importer& importer) { return importer.kind == kind; });
}

bool looks_like_text(const InputFile& file) {
    const std::string start = decode_text("", file.head(256)).content;
    return std::none_of(start.begin(), start.end(), [](char c) { return c >= 0 && c < '\t'; });
}

bool is_editor(MapKind kind) {
    return kind == MapKind::tiled || kind == MapKind::ldtk;
}

bool says_anything(const EditorChoice& choice) {
    return !choice.layers.empty() || !choice.where.empty() || !choice.values.empty() || choice.tiles ||
           choice.level || choice.world;
}

/// The map that a level file builds on.
InputFile open_wrapped(Session& session, const LevelFile& level) {
    InputFile file = session.open(*level.map, level.map_place);
    const MapKind kind = kind_of(file);
    if (kind == MapKind::level) {
        throw Error(level.map_place, "level files cannot include each other",
                    "name a Tiled, LDtk, ROS or Moving AI map here, and share settings with --config");
    }
    if (kind == MapKind::image || kind == MapKind::wbk) {
        throw Error(level.map_place, quote(*level.map) + " is not a Tiled, LDtk, ROS or Moving AI map",
                    "list an image under \"layers\", or give a .wbk itself with this file as --config");
    }
    return file;
}

/// `level`'s scene, on top of what an importer found.
Scene build_on(Scene base, Scene level) {
    level.layers.insert(level.layers.begin(), base.layers.begin(), base.layers.end());
    if (!level.size) level.size = base.size;
    if (!level.cell_size) level.cell_size = base.cell_size;
    level.origin = base.origin;
    level.metric = base.metric;
    level.tile_size = base.tile_size;
    return level;
}

}  // namespace

MapKind kind_of(const InputFile& file) {
    const std::string head = file.head(1024);
    if (looks_like_image(head)) return MapKind::image;
    if (head.starts_with("\x89WBK")) return MapKind::wbk;
    const std::string name = lower(file.path());
    for (const Importer& importer : importers) {
        for (const std::string_view extension : importer.extensions) {
            if (!extension.empty() && name.ends_with(extension)) return importer.kind;
        }
    }
    const std::string text = looks_like_text(file) ? read_text(file).content : "";
    for (const Importer& importer : importers) {
        for (const std::string_view mark : importer.marks) {
            if (!mark.empty() && text.find(mark) != std::string::npos) return importer.kind;
        }
    }
    return name.ends_with(".json") || name.ends_with(".jsonc") ? MapKind::level : MapKind::image;
}

Scene import_scene(Session& session, const MapSource& source, const ImportOptions& options) {
    const InputFile own = session.open(source.files.front());
    const MapKind own_kind = kind_of(own);
    LevelFile level = own_kind == MapKind::level ? read_level_file(own) : LevelFile{};
    if (own_kind == MapKind::level && level.scene.layers.empty() && !level.scene.size && !level.map) {
        throw Error(
            {own.path()}, "the level has no layers",
            R"(add "layers": [{"image": "walls.png"}] or "map": "town.tmx", or pass this file as --config)");
    }
    const LevelFile config = read_config(session, options);
    put_under(level, config);

    const InputFile file = level.map ? open_wrapped(session, level) : own;
    const MapKind kind = level.map ? kind_of(file) : own_kind;
    if (!is_editor(kind) && says_anything(options.editor)) {
        session.warn({own.path()},
                     "--layer, --where, --values, --tiles, --level and --world apply only to Tiled "
                     "and LDtk maps");
    }
    EditorRequest request{over(options.editor, level.editor), options.solid.over(level.solid),
                          options.with_art,
                          [&](const MapObject& object) { return picks_as_gate(level.picks, object); }};
    if (source.level) request.choice.level = source.level;
    EditorMap found = importer_of(kind).run({session, source, file, request});

    Scene scene = build_on(std::move(found.scene), std::move(level.scene));
    scene.name = source.name;
    scene.file = own.path();
    scene.kind = importer_of(own_kind).name;
    // A baked map already is inverted and holds what was picked, and other maps may share a config with an
    // editor's.
    scene.invert = kind != MapKind::wbk && level.invert.value_or(false);
    if (is_editor(kind)) apply_picks(session, level.picks, found.objects, scene);
    add_unless_named(scene.points, config.scene.points);
    for (ImageFile* image : image_files(scene))
        image->solid = options.solid.over(image->solid.over(level.solid));
    return scene;
}

}  // namespace walkbake
