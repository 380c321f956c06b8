#include "import_run.hpp"

#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace walkbake {
namespace {

/// The same for two names that would be one file on some system.
std::string file_key(std::string_view name) {
    return lower(safe_file_name(name));
}

/// Longer names for a map whose own is taken: by its project, its extension, then its folders.
std::string qualified_name(const MapSource& map, int attempt) {
    // A scene goes by its place in its project, which is the same from any working folder.
    const std::string path = map.references.empty() || is_level_name(map.files.front())
                                 ? map.files.front()
                                 : map.references.front().substr(std::string_view("res://").size());
    const std::string name = map.name == stem_of(path) ? map.name : stem_of(path) + "-" + map.name;
    if (attempt == 0) return name;
    const std::string extension = is_level_name(path) ? ".level" : extension_of(path);
    const std::string kind = extension.empty() ? "" : "-" + extension.substr(1);
    if (attempt == 1) return name + kind;
    std::string folders;
    for (const std::string& part : platform::parts_of(platform::parent_of(path)).names) {
        if (part != "." && part != "..") folders += part + "-";
    }
    const std::string nearest = file_name(platform::parent_of(path));
    if (attempt == 2 && !folders.empty()) return nearest + "-" + name;
    return folders + name + (attempt <= 3 ? "" : kind);
}

}  // namespace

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

bool is_level_name(const std::string& path) {
    return lower(path).ends_with(".level.json");
}

}  // namespace walkbake
