#include "importers.hpp"
#include "ldtk/ldtk.hpp"
#include "level_file.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <map>

namespace walkbake {
namespace {

bool has_image_extension(const std::string& path) {
    static const std::set<std::string> known = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif",
                                                ".psd", ".pbm", ".pgm",  ".ppm", ".pnm"};
    return known.contains(extension_of(path));
}

bool is_level_name(const std::string& path) {
    return lower(path).ends_with(".level.json");
}

/// The same for two names that would be one file on some system.
std::string file_key(std::string_view name) {
    std::string key = lower(name);
    for (char& c : key) {
        if (static_cast<unsigned char>(c) < ' ' ||
            std::string_view(R"(/\:*?"<>|)").find(c) != std::string::npos)
            c = '_';
    }
    return key;
}

/// Longer names for a map whose own is taken: by its project, its extension, then its folders.
std::string qualified_name(const MapSource& map, int attempt) {
    const std::string& path = map.files.front();
    const std::string name = map.name == stem_of(path) ? map.name : stem_of(path) + "-" + map.name;
    if (attempt == 0) return name;
    const std::string extension = is_level_name(path) ? ".level" : extension_of(path);
    const std::string kind = extension.empty() ? "" : "-" + extension.substr(1);
    if (attempt == 1) return name + kind;
    std::string folders;
    for (const auto& part : std::filesystem::path(path).parent_path().relative_path()) {
        if (part != "." && part != "..") folders += part.string() + "-";
    }
    const std::string nearest = std::filesystem::path(path).parent_path().filename().string();
    if (attempt == 2 && !folders.empty()) return nearest + "-" + name;
    return folders + name + (attempt <= 3 ? "" : kind);
}

/// Gives maps that share a name the first kind of longer one that tells them all apart.
void make_names_unique(Session& session, std::vector<MapSource>& maps) {
    constexpr int attempts = 5;
    std::map<std::string, std::vector<MapSource*>> by_name;
    for (MapSource& map : maps)
        by_name[file_key(map.name)].push_back(&map);
    std::set<std::string> taken;
    for (const auto& [key, group] : by_name) {
        if (group.size() == 1) taken.insert(key);
    }
    for (const auto& [key, group] : by_name) {
        if (group.size() == 1) continue;
        int attempt = 0;
        for (; attempt < attempts; ++attempt) {
            std::set<std::string> keys;
            for (const MapSource* map : group)
                keys.insert(file_key(qualified_name(*map, attempt)));
            const auto is_taken = [&](const std::string& name) { return taken.contains(name); };
            if (keys.size() == group.size() && std::none_of(keys.begin(), keys.end(), is_taken)) break;
        }
        const std::string shared = group.front()->name;
        std::vector<std::string> names;
        int number = 0;
        for (MapSource* map : group) {
            const std::string base = attempt < attempts ? qualified_name(*map, attempt) : map->name;
            map->name = base;
            while (!taken.insert(file_key(map->name)).second)
                map->name = fmt::format("{}-{}", base, ++number + 1);
            names.push_back(map->name);
        }
        session.note({}, fmt::format("{} maps are called {}, so they go by {}", group.size(), quote(shared),
                                     quote_all(names)));
    }
}

class MapLister {
public:
    MapLister(Session& session, const ImportOptions& options)
        : session_(session), options_(options), config_(read_config(session, options)) {}

    void add_file(const std::string& path) {
        const bool is_layer = !options_.each && is_image(path);
        if (is_layer && layered_) {
            maps_[*layered_].files.push_back(path);
        } else if (is_layer) {
            layered_ = maps_.size();
            maps_.push_back({stem_of(path), {path}});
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
        std::erase_if(files,
                      [&](const std::string& path) { return spoken_for.contains(canonical_path(path)); });
        if (files.empty() && options_.each) files = images;
        if (files.empty()) {
            throw Error({folder}, "the folder holds no *.level.json, .tmx, .tmj or .ldtk file",
                        images.empty() ? "name the folder that holds the maps"
                                       : "add --each to take each of its images as a map");
        }
        for (const std::string& path : files)
            add_map(path);
    }

    std::vector<MapSource> take() {
        make_names_unique(session_, maps_);
        return std::move(maps_);
    }

private:
    // What cannot be read is listed all the same, and reported when it is imported.

    bool is_image(const std::string& path) {
        try {
            return kind_of(session_.open(path)) == MapKind::image;
        } catch (const Error&) {
            return has_image_extension(path);
        }
    }

    std::optional<std::string> wrapped_by(const std::string& path) {
        try {
            return read_level_file(session_.open(path)).map;
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    void add_map(const std::string& path) {
        if (!seen_.insert(canonical_path(path)).second) return;
        try {
            if (add_ldtk_maps(path)) return;
        } catch (const Error&) {
        }
        maps_.push_back({stem_of(path), {path}});
    }

    /// A map for each level or world, if `path` is an LDtk project or wraps one.
    bool add_ldtk_maps(const std::string& path) {
        InputFile file = session_.open(path);
        EditorChoice own;
        if (kind_of(file) == MapKind::level) {
            const LevelFile level = read_level_file(file);
            if (!level.map) return false;
            own = level.editor;
            file = session_.open(*level.map);
        }
        if (kind_of(file) != MapKind::ldtk) return false;

        const EditorChoice choice = over(options_.editor, over(own, config_.editor));
        const auto project = read_ldtk_project(file);
        const auto names = list_ldtk_maps(*project, choice);
        // A level file or a whole project that is one map goes by its file's name.
        const bool by_file = names.size() == 1 && (own.level || choice.world);
        for (const std::string& name : names) {
            const bool chosen = choice.level.has_value();
            maps_.push_back({by_file ? stem_of(path) : name, {path}, chosen ? choice.level : name, project});
        }
        return true;
    }

    Session& session_;
    const ImportOptions& options_;
    LevelFile config_;
    std::vector<MapSource> maps_;
    std::optional<std::size_t> layered_;  ///< The map that images are the layers of.
    std::set<std::string> seen_;
};

}  // namespace

std::vector<MapSource> list_maps(Session& session, std::span<const std::string> arguments,
                                 const ImportOptions& options) {
    MapLister lister(session, options);
    for (const std::string& path : arguments) {
        std::error_code unreadable;
        if (std::filesystem::is_directory(path, unreadable)) {
            lister.add_folder(path);
        } else {
            lister.add_file(path);
        }
    }
    return lister.take();
}

}  // namespace walkbake
