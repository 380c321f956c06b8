// Which images of a folder are a game's rooms.
#include "../vocabulary.hpp"
#include "steps.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>
#include <functional>
#include <map>

namespace walkbake::init {
namespace {

/// Images that belong together, by a pattern such as `rooms/*` or `rooms/*/walls.png`.
using ImageSets = std::map<std::string, std::vector<std::string>>;

bool is_named_as_mask(const std::string& path) {
    return has_word(stem_of(path), {"mask", "outline", "walk", "walkable", "walkmap", "walkmask", "wall"}) ||
           means_blocking(stem_of(path));
}

void add_image_sets(const std::string& folder, int depth, ImageSets& sets) {
    constexpr int deepest = 6;
    for (const auto& [name, is_folder, is_link] : platform::entries_of(folder)) {
        const std::string path = platform::normal_form(platform::joined(folder, name));
        const bool is_preview = name.ends_with(".level.png") || name.ends_with(".world.png");
        if (name.starts_with('.') || name == "node_modules" || is_preview) continue;
        if (is_folder && !is_link && depth < deepest) add_image_sets(path, depth + 1, sets);
        if (is_folder || !has_image_extension(name)) continue;
        sets[path_beside(path, "*")].push_back(path);
        if (depth > 0) sets[path_beside(platform::parent_of(path), "*/" + name)].push_back(path);
    }
}

}  // namespace

std::vector<std::string> find_rooms(const std::string& folder) {
    ImageSets sets;
    add_image_sets(folder, 0, sets);
    if (sets.empty())
        throw Error({folder}, "there is no Tiled, LDtk or Godot map and no image in this folder or below it",
                    "name the folder of the game's maps or painted rooms");

    // Masks often lie beside the art that they belong to.
    ImageSets masks = sets;
    for (auto& [pattern, images] : masks)
        std::erase_if(images, std::not_fn(is_named_as_mask));
    const auto is_no_set = [](const auto& set) { return set.second.size() < 2; };
    std::erase_if(masks, is_no_set);
    const std::string own = path_beside(platform::joined(folder, "*"), "*");
    if (masks.contains(own)) return masks[own];
    if (masks.size() == 1) return masks.begin()->second;
    if (sets.contains(own) && (sets.size() == 1 || sets[own].size() > 1)) return sets[own];

    if (!std::all_of(sets.begin(), sets.end(), is_no_set)) std::erase_if(sets, is_no_set);
    if (sets.size() == 1) return sets.begin()->second;
    std::vector<std::string> patterns;
    for (const auto& [pattern, images] : masks.empty() ? sets : masks)
        patterns.push_back(pattern);
    throw Error({folder},
                "there is no Tiled, LDtk or Godot map here, and painted rooms might be any of " +
                    quote_all(patterns),
                "name the rooms' own folder, or their images with --each");
}

std::string room_name(std::span<const InputFile> rooms, std::size_t room) {
    const std::string& path = rooms[room].path();
    const auto is_namesake = [&](const InputFile& other) { return stem_of(other.path()) == stem_of(path); };
    return std::count_if(rooms.begin(), rooms.end(), is_namesake) > 1 ? file_name(platform::parent_of(path))
                                                                      : stem_of(path);
}

}  // namespace walkbake::init
