#pragma once

#include <string>
#include <string_view>

/// File paths are UTF-8 strings, kept as the user wrote them so that reports are the same in any folder.
namespace walkbake {

/// The last part: `cave.level.json` for `maps/cave.level.json`.
[[nodiscard]] std::string file_name(std::string_view path);
/// In lower case, with its dot: `.png`. Empty if there is none.
[[nodiscard]] std::string extension_of(std::string_view path);
/// The file name without its extension: `cave` for `cave.png`, `cave.level.json` and `cave.world.json`.
[[nodiscard]] std::string stem_of(std::string_view path);
/// Where `reference`, as written inside `file`, points. Backslashes count as slashes.
[[nodiscard]] std::string path_beside(std::string_view file, std::string_view reference);
/// How the file `referrer` would name the file `target`: the reverse of `path_beside`.
[[nodiscard]] std::string path_from(const std::string& referrer, const std::string& target);
/// One spelling for each file, existing or not: absolute, with links resolved.
[[nodiscard]] std::string canonical_path(const std::string& path);

}  // namespace walkbake
