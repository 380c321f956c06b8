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

/// Throws if `file` is there and may not be replaced.
inline void require_room_for(const std::string& file, const Choices& choices) {
    if (!choices.replace && platform::kind_of(file) == platform::PathKind::file)
        throw Error({file}, "this file is already there",
                    "name another with -o, or add --force to replace it");
}

}  // namespace walkbake::init
