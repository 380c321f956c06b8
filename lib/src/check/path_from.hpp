#pragma once

#include <walkbake/io/path.hpp>

#include <algorithm>

namespace walkbake::check {

/// How the file `referrer` would name the file `target`: the reverse of `path_beside`.
[[nodiscard]] inline std::string path_from(const std::string& referrer, const std::string& target) {
    const std::string from = canonical_path(referrer);
    const std::string to = canonical_path(target);
    const auto same = std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin();
    const std::size_t shared = std::string_view(from).substr(0, same).rfind('/') + 1;
    std::string path;
    for (const char letter : from.substr(shared))
        if (letter == '/') path += "../";
    return path + to.substr(shared);
}

}  // namespace walkbake::check
