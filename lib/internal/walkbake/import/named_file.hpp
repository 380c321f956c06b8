#pragma once

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/session.hpp>

namespace walkbake {

/// For each folder that has been listed, the names in it by their spelling in lower case.
using FolderNames = OnceByKey<std::multimap<std::string, std::string>>;

/// The path of the file or folder that `reference` means where it is written, in the file `named_at.file`.
///
/// A path that was saved on another machine may lead nowhere. If exactly one file then matches it in another
/// letter case, or by its tail beside that file or beside `map`, that is taken with a warning. Several throw
/// an `Error` that names them. With none, the path is returned as written, and opening it says why it fails.
/// Calls that share `folders` list each folder only once.
[[nodiscard]] std::string find_named_file(Session& session, std::string_view reference, const Place& named_at,
                                          const std::string& map = {}, FolderNames* folders = nullptr);

/// The files that `path` names if letter case does not count, sorted.
[[nodiscard]] std::vector<std::string> files_in_any_case(const std::string& path);

}  // namespace walkbake
