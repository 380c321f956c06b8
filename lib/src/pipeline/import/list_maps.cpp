#include "godot/godot.hpp"
#include "import_run.hpp"
#include "ldtk/ldtk.hpp"
#include "rpg_maker/rpg_maker.hpp"
#include "tiled/tiled.hpp"

#include <walkbake/import/map_choice.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

namespace walkbake {
namespace {

std::string name_of_file(const std::string& path) {
    return path == "-" ? "stdin" : stem_of(path);
}

class MapLister {
public:
    MapLister(Session& session, const ImportOptions& options, ImportRun& run)
        : session_(session), unheard_(session.fork(1)), options_(options), run_(run),
          each_(options.each || run.is_world) {}

    void add(const std::string& path) {
        if (file_name(path) == "project.godot") {
            add_godot_levels(platform::parent_of(session_.open(path).path()), true);
        } else if (!platform::is_folder(path)) {
            add_file(path);
        } else if (const auto world = run_.is_world ? std::nullopt : world_file_in(session_, path)) {
            throw Error({path},
                        "this folder stands for " + quote(*world) + ", which cannot be one map among others",
                        "give it by itself");
        } else if (const auto data = rpg_maker::data_folder_in(path)) {
            add_rpg_maker_maps(*data);
        } else {
            add_folder(path);
        }
    }

    std::vector<MapSource> take() {
        make_names_unique(session_, maps_);
        return std::move(maps_);
    }

private:
    void add_rpg_maker_maps(const std::string& data) {
        for (const std::string& path : rpg_maker::list_map_files(session_, data)) {
            // They need not be parsed to tell what they are.
            run_.files.formats.get(path, [] { return MapFormat::rpg_maker; });
            if (seen_.insert(canonical_path(path)).second) maps_.push_back({stem_of(path), {path}});
        }
    }

    /// Returns whether `folder` has any, or throws if it has none and must.
    bool add_godot_levels(const std::string& folder, bool must) {
        const std::vector<std::string> scenes = list_godot_levels(session_, run_.files, folder);
        if (scenes.empty() && must)
            throw Error({platform::joined(folder, "project.godot")},
                        "no scene of this project has tiles, or walls and a player",
                        "name its levels one by one");
        for (const std::string& path : scenes) {
            // Their project has read them, so they need not be opened to tell what they are.
            run_.files.formats.get(path, [] { return MapFormat::godot; });
            if (seen_.insert(canonical_path(path)).second)
                maps_.push_back({.name = stem_of(path),
                                 .files = {path},
                                 .references = godot_references(session_, run_.files, path)});
        }
        const Error alone({folder}, "without a world file these scenes stand alone, and no door is followed",
                          R"(write one with "walkbake init")");
        if (!scenes.empty() && !run_.is_world && !options_.config)
            run_.tally.miss("doors", "", [&] { return Miss{Miss::Weight::doubt, alone}; });
        return !scenes.empty();
    }

    void add_file(const std::string& path) {
        const bool is_layer = !each_ && is_image(path);
        if (is_layer && layered_) {
            maps_[*layered_].files.push_back(path);
        } else if (is_layer) {
            layered_ = maps_.size();
            maps_.push_back({name_of_file(path), {path}});
        } else {
            add_map(path);
        }
    }

    void add_folder(const std::string& folder) {
        std::vector<std::string> files;
        std::vector<std::string> images;
        std::set<std::string> spoken_for;
        if (options_.config) spoken_for.insert(canonical_path(*options_.config));
        for (const std::string& path : session_.list_folder(folder)) {
            const std::string extension = extension_of(path);
            if (file_name(path).starts_with('.')) continue;
            if (has_image_extension(path)) images.push_back(path);
            if (is_level_name(path) || extension == ".tmx" || extension == ".tmj" || extension == ".ldtk") {
                files.push_back(path);
            }
            if (const auto wrapped = is_level_name(path) ? wrapped_by(path) : std::nullopt) {
                spoken_for.insert(canonical_path(*wrapped));
            }
        }
        std::erase_if(files, [&](const std::string& path) {
            return !spoken_for.empty() && spoken_for.contains(canonical_path(path));
        });
        if (files.empty() && add_godot_levels(folder, false)) return;
        // Beside Tiled's own files, its exports would be the same maps again.
        if (files.empty()) {
            files = session_.list_folder(folder);
            std::erase_if(files, std::not_fn(is_tiled_export));
        }
        if (files.empty() && each_) files = images;
        if (files.empty()) {
            throw Error({folder}, "the folder holds no *.level.json, .tmx, .tmj, .ldtk or .tscn file",
                        images.empty() ? "name the folder that holds the maps"
                                       : "add --each to take each of its images as a map");
        }
        for (const std::string& path : files)
            add_map(path);
    }

    // What cannot be read is listed all the same, and reported when it is imported.

    bool is_image(const std::string& path) {
        try {
            return run_.format_of(session_.open(path)) == MapFormat::image;
        } catch (const Error&) {
            return has_image_extension(path);
        }
    }

    std::optional<std::string> wrapped_by(const std::string& path) {
        try {
            const auto map = read_level_file(unheard_, session_.open(path)).map;
            return map ? std::optional(map->text) : std::nullopt;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void add_map(const std::string& path) {
        if (!seen_.insert(canonical_path(path)).second) return;
        try {
            if (add_levels(path)) return;
        } catch (const Error&) {
        }
        maps_.push_back({name_of_file(path), {path}});
    }

    /// A map for each level or world, if `path` is an LDtk project or a Tiled world, or wraps one.
    bool add_levels(const std::string& path) {
        InputFile file = session_.open(path);
        EditorChoice own;
        if (run_.format_of(file) == MapFormat::level) {
            const LevelFile level = read_level_file(unheard_, file);
            run_.keeps_targets |= run_.is_world && level.picks.look_up_targets();
            if (run_.is_world) add_tile_questions(level.picks);
            if (!level.map) return false;
            own = level.editor;
            file = session_.open(level.map->text);
        }
        const EditorChoice choice = over(options_.editor, over(own, run_.config.editor));
        const MapFormat format = run_.format_of(file);
        if (format == MapFormat::godot) {
            maps_.push_back({.name = name_of_file(path),
                             .files = {path},
                             .references = godot_references(session_, run_.files, file.path())});
            return true;
        }
        if (format == MapFormat::ldtk) add_ldtk_maps(path, file, choice, own.level.has_value());
        if (format != MapFormat::tiled_world || choice.world || choice.level)
            return format == MapFormat::ldtk;

        const bool is_wrapped = file.path() != path;
        for (const TiledWorldMap& map : list_tiled_world(is_wrapped ? unheard_ : session_, file)) {
            const std::string name = stem_of(map.path);
            if (is_wrapped) {
                maps_.push_back({name, {path}, name});
            } else if (seen_.insert(canonical_path(map.path)).second) {
                maps_.push_back({name, {map.path}});
            }
        }
        return true;
    }

    /// Many level files may ask the same, and each question costs time in every map.
    void add_tile_questions(const Picks& picks) {
        for (TileQuestion& question : tile_questions_of(picks)) {
            std::string key = to_string(question.pick);
            for (const Pick::Test& test : question.open_tests)
                key += "\n" + test.label();
            // Only the pick of a destination or a key looks into other maps, and it fills nothing in.
            if (question.templates.empty() && asked_.insert(key).second)
                run_.tile_questions.push_back(std::move(question));
        }
    }

    void add_ldtk_maps(const std::string& path, const InputFile& file, const EditorChoice& choice,
                       bool is_named_by_level_file) {
        const auto project = read_ldtk_project(session_, file);
        const auto names = list_ldtk_maps(*project, choice);
        // A level file or a whole project that is one map goes by its file's name.
        const bool by_file = names.size() == 1 && (is_named_by_level_file || choice.world);
        for (const std::string& name : names) {
            const std::string own = by_file ? stem_of(path) : name;
            maps_.push_back({own, {path}, choice.level.value_or(name), project});
            // Links may lead to the depths that are not joined, so in a world those are maps too.
            if (!run_.is_world || !choice.world || choice.level) continue;
            for (const auto& [depth, level] : other_depths_of(*project, name))
                maps_.push_back({fmt::format("{}-depth{}", own, depth), {path}, level, project});
        }
    }

    Session& session_;
    Session unheard_;  ///< For files whose warnings come again when they are imported.
    const ImportOptions& options_;
    ImportRun& run_;
    bool each_;
    std::vector<MapSource> maps_;
    std::optional<std::size_t> layered_;  ///< The map that images are the layers of.
    std::set<std::string> seen_;
    std::set<std::string> asked_;
};

}  // namespace

bool has_image_extension(const std::string& path) {
    static const std::set<std::string> known = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif",
                                                ".psd", ".pbm", ".pgm",  ".ppm", ".pnm", ".npy"};
    return known.contains(extension_of(path));
}

bool is_tiled_export(const std::string& path) {
    const std::string extension = extension_of(path);
    const bool has_plain_name =
        !file_name(path).starts_with('.') && lower(stem_of(path) + extension) == lower(file_name(path));
    if ((extension != ".json" && extension != ".xml") || !has_plain_name) return false;
    try {
        Session unheard(1);  // What is only looked at is no input of the run.
        const Text text = unheard.read_text(path);
        const auto has = [&](std::string_view key) { return text.content.find(key) != std::string::npos; };
        // A tileset has a tile's width too, and a level file has layers.
        return extension == ".json" ? has(R"("tilewidth")") && has(R"("layers")")
                                    : has("<map ") && has(" tilewidth=");
    } catch (const Error&) {
        return false;
    }
}

EditorChoice choice_of(const MapSource& source) {
    // One that goes by its file's name is all that the file means, as a project's levels are once joined.
    if (!source.level || (source.name != source.level && source.name == stem_of(source.files.front())))
        return {};
    EditorChoice choice;
    choice.level = source.level;
    if (!source.project) return choice;
    // In a project of several worlds, a level's name begins with that of its world, and so is none of them.
    EditorChoice joined;
    joined.world = true;
    const std::vector<std::string> worlds = list_ldtk_maps(*source.project, joined);
    choice.world = worlds.size() > 1 && std::count(worlds.begin(), worlds.end(), *source.level) > 0;
    return choice;
}

std::vector<MapSource> list_maps_for(Session& session, std::span<const std::string> paths,
                                     const ImportOptions& options, const std::shared_ptr<ImportRun>& run) {
    MapLister lister(session, options, *run);
    for (const std::string& path : paths)
        lister.add(path);
    run->maps = lister.take();
    std::vector<MapSource> maps = run->maps;
    for (MapSource& map : maps)
        map.run = run;
    return maps;
}

std::vector<MapSource> list_maps(Session& session, std::span<const std::string> arguments,
                                 const ImportOptions& options) {
    if (auto world = find_world(session, arguments, options)) return std::move(world->maps);
    return list_maps_for(session, arguments, options, std::make_shared<ImportRun>(session, options));
}

}  // namespace walkbake
