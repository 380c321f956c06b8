#pragma once

#include <walkbake/init/init.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/platform/paths.hpp>

namespace walkbake::init {

/// As `path_from`, but a link to a file keeps its own name.
[[nodiscard]] inline std::string reference_from(const std::string& referrer, const std::string& target) {
    if (platform::is_folder(target)) return path_from(referrer, target);
    return path_beside(path_from(referrer, path_beside(target, ".")) + "/", file_name(target));
}

/// Beside the first input, or in it if that is a folder.
[[nodiscard]] inline std::string default_file(const std::string& first, bool is_world) {
    if (!platform::is_folder(first))
        return path_beside(first, stem_of(first) + (is_world ? ".world.json" : ".level.json"));
    const std::string name = file_name(canonical_path(first + "/."));
    return path_beside(first + "/", (name.empty() ? "game" : name) + ".world.json");
}

/// Throws if `file` is there and may not be replaced.
inline void require_room_for(const std::string& file, const Choices& choices) {
    if (!choices.replace && platform::kind_of(file) == platform::PathKind::file)
        throw Error({file}, "this file is already there",
                    "name another with -o, or add --force to replace it");
}

}  // namespace walkbake::init
