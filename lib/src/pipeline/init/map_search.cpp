#include "map_search.hpp"

#include "godot/steps.hpp"
#include "vocabulary.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/import/survey.hpp>
#include <walkbake/init/init.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

namespace walkbake::init {
namespace {

bool has_editor_extension(const std::string& path) {
    const std::string extension = extension_of(path);
    return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
}

bool is_game_code(const std::string& path) {
    static const std::set<std::string> known{".c",  ".cc", ".cpp",  ".cs",    ".dart", ".gd",  ".go",
                                             ".h",  ".hx", ".java", ".js",    ".jsx",  ".kt",  ".lua",
                                             ".py", ".rb", ".rs",   ".swift", ".ts",   ".tsx", ".zig"};
    return known.contains(extension_of(path));
}

/// What tools fill with copies, or with rules that only look like maps.
bool is_made_by_tools(const std::string& folder) {
    return folder == "node_modules" || folder == "site-packages" || has_word(folder, {"automap*"}) ||
           has_only_words(folder, {"build", "dist", "backup", "rule", "cmake", "debug", "release", "web"});
}

bool is_name_of_old_work(const std::string& name) {
    return has_word(name, {"old", "unused", "deprecated", "obsolete", "archived", "backup", "trash"});
}

/// `libs`, `_old2` or `sample_maps`, but not `old_town`.
bool is_name_of_side_work(const std::string& name) {
    const std::initializer_list<std::string_view> telling{
        "lib",       "libraries", "vendor",  "party",    "thirdparty", "external",   "extern",    "dep",
        "addon",     "plugin",    "venv",    "test",     "example",    "sample",     "samplemap", "demo",
        "old",       "legacy",    "unused",  "archive",  "archived",   "deprecated", "template",  "doc",
        "bin",       "target",    "out",     "obsolete", "trash",      "rdparty",    "package",   "module",
        "submodule", "bower",     "contrib", "download"};
    const std::vector<std::string> words = words_of(name);
    const auto is_filler = [&](const std::string& word) {
        return has_word(word, telling) || has_word(word, {"map", "level", "tiled", "tmx", "asset", "data",
                                                          "third", "rd", "lua", "component"});
    };
    return has_word(name, {"build", "dist", "backup"}) ||
           (has_word(name, telling) && std::all_of(words.begin(), words.end(), is_filler));
}

/// Tells whether a file is one of `files`, however its path is spelt.
auto is_among(std::span<const std::string> files) {
    std::set<std::string> paths;
    for (const std::string& file : files)
        paths.insert(platform::normal_form(file));
    return [paths = std::move(paths)](const std::string& file) {
        return paths.contains(platform::normal_form(file));
    };
}

struct FolderWalk {
    std::vector<MapFolder> folders;
    std::vector<std::string> code;

    void add(const std::string& folder, int depth = 0, bool is_aside = false, bool is_retired = false) {
        constexpr int deepest = 10;
        MapFolder own{folder, {}};
        std::vector<std::string> below;
        bool is_listed_by_name = false;
        bool has_exports = false;
        for (const auto& [name, is_folder, is_link] : platform::entries_of(folder)) {
            if (name.starts_with('.')) continue;
            const std::string path = platform::joined(folder, name);
            if (is_folder) {
                if (!is_link && !is_made_by_tools(name) && depth < deepest) below.push_back(path);
            } else if (has_editor_extension(name) || is_tiled_export(path)) {
                own.files.push_back(path);
                (has_editor_extension(name) ? is_listed_by_name : has_exports) = true;
            } else if (is_game_code(name) && !is_aside) {
                code.push_back(path);
            }
            is_listed_by_name = is_listed_by_name || lower(name).ends_with(".level.json");
        }
        own.is_mixed = is_listed_by_name && has_exports;
        const auto is_sample = [](const std::string& file) {
            return has_word(stem_of(file), {"sample*", "example*"});
        };
        own.is_aside = is_aside || std::all_of(own.files.begin(), own.files.end(), is_sample);
        own.is_retired = is_retired;
        if (!own.files.empty()) folders.push_back(std::move(own));
        for (const std::string& each : below) {
            const bool is_side_work = is_name_of_side_work(file_name(each));
            add(each, depth + 1, is_aside || is_side_work || platform::path_exists(each + "/.git"),
                is_retired || (is_side_work && is_name_of_old_work(file_name(each))));
        }
    }
};

}  // namespace

bool has_editor_maps(const std::string& folder) {
    FolderWalk walk;
    walk.add(folder);
    return !walk.folders.empty();
}

bool is_editor_input(Session& session, const std::string& path) {
    if (godot_input_of(path)) return true;
    if (platform::is_folder(path))
        return has_editor_maps(path) || platform::path_exists(path + "/data/MapInfos.json");
    if (looks_like_image(session.open(path).head(32))) return false;
    // Tiled's exports are called `.json` too.
    const bool may_be_export = extension_of(path) == ".json" && stem_of(path) + ".json" == file_name(path);
    return has_editor_extension(path) || may_be_export || extension_of(path) == ".ldtkl" ||
           is_tiled_export(path);
}

MapSearch::MapSearch(std::span<const std::string> arguments) {
    for (const std::string& path : arguments) {
        if (!platform::is_folder(path)) {
            given_files_.push_back(path);
            continue;
        }
        FolderWalk walk;
        walk.add(path);
        if (walk.folders.empty() && platform::path_exists(path + "/data/MapInfos.json"))
            throw Error({path}, "an RPG Maker project needs no world file",
                        "run \"walkbake check\" on this folder");
        if (walk.folders.empty())
            throw Error({path}, "there is no Tiled, LDtk or Godot map in this folder or below it",
                        "name the folder of the game's maps, or else a level's images");
        if (std::all_of(walk.folders.begin(), walk.folders.end(), std::mem_fn(&MapFolder::is_aside)))
            for (MapFolder& folder : walk.folders)
                folder.is_aside = false;
        folders_.insert(folders_.end(), walk.folders.begin(), walk.folders.end());
        drop_unused_projects(walk.code);
    }
}

// Code often makes up the name of a Tiled map from parts, but it spells out that of its one LDtk project.
void MapSearch::drop_unused_projects(std::span<const std::string> code) {
    std::set<std::string> unnamed;
    for (const MapFolder& folder : folders_)
        for (const std::string& file : folder.files)
            if (!folder.is_aside && extension_of(file) == ".ldtk") unnamed.insert(file);
    const std::size_t projects = unnamed.size();
    if (projects < 2) return;
    Session unheard(1);
    for (const std::string& path : code) {
        try {
            const Text text = unheard.read_text(path);
            std::erase_if(unnamed, [&](const std::string& file) {
                return text.content.find(file_name(file)) != std::string::npos;
            });
        } catch (const Error&) {
            // What is no text names no project.
        }
    }
    if (unnamed.size() < projects) drop(std::vector(unnamed.begin(), unnamed.end()));
}

bool MapSearch::drop(std::span<const std::string> files) {
    const std::size_t before = dropped_.size();
    const auto is_listed = is_among(files);
    const auto is_dropped = std::cref(is_listed);
    for (MapFolder& folder : folders_) {
        std::copy_if(folder.files.begin(), folder.files.end(), std::back_inserter(dropped_), is_dropped);
        if (std::erase_if(folder.files, is_dropped) > 0) folder.has_lost_files = true;
    }
    return dropped_.size() > before;
}

std::vector<std::string> MapSearch::paths() const {
    std::set<std::string> sources;
    for (const MapFolder& folder : folders_)
        for (const std::string& file : folder.files)
            if (!folder.is_aside && has_editor_extension(file)) sources.insert(stem_of(file));

    std::vector<std::string> paths = given_files_;
    for (const MapFolder& folder : folders_) {
        if (folder.is_aside) continue;
        // A map that was exported counts once, as the file that people edit.
        std::vector<std::string> files = folder.files;
        std::erase_if(files, [&](const std::string& file) {
            return !has_editor_extension(file) && sources.contains(stem_of(file));
        });
        const bool has_only_sources = std::all_of(files.begin(), files.end(), has_editor_extension);
        const bool is_whole = !files.empty() && !folder.has_lost_files &&
                              (has_only_sources || (!folder.is_mixed && files == folder.files));
        if (is_whole) files = {folder.path};
        paths.insert(paths.end(), files.begin(), files.end());
    }
    return paths;
}

std::vector<std::string> MapSearch::left_out() const {
    std::vector<std::string> paths = dropped_;
    for (const MapFolder& folder : folders_)
        if (folder.is_aside) paths.push_back(folder.path);
    return paths;
}

bool MapSearch::take_back(std::span<const std::string> names) {
    std::set<std::string> taken;
    for (const MapFolder& folder : folders_)
        for (const std::string& file : folder.files)
            if (!folder.is_aside) taken.insert(stem_of(file));
    const auto is_copy = [&](const std::string& file) { return taken.contains(stem_of(file)); };
    bool has_any = false;
    for (MapFolder& folder : folders_) {
        if (folder.is_retired || std::any_of(folder.files.begin(), folder.files.end(), is_copy)) continue;
        const auto is_wanted = [&](const std::string& file) {
            return std::find(names.begin(), names.end(), stem_of(file)) != names.end();
        };
        if (!folder.is_aside || std::none_of(folder.files.begin(), folder.files.end(), is_wanted)) continue;
        folder.is_aside = false;
        has_any = true;
    }
    return has_any;
}

bool MapSearch::set_aside(std::span<const std::string> files) {
    bool has_any = false;
    const auto is_meant = is_among(files);
    for (MapFolder& folder : folders_) {
        if (folder.is_aside || folder.files.empty() ||
            !std::all_of(folder.files.begin(), folder.files.end(), std::cref(is_meant)))
            continue;
        folder.is_aside = true;
        has_any = true;
    }
    return has_any;
}

}  // namespace walkbake::init
