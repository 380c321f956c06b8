#pragma once

#include <span>
#include <string>
#include <string_view>

namespace walkbake {

/// `name` with `_` for each character that some system does not allow in a file name.
[[nodiscard]] std::string safe_file_name(std::string_view name);

/// The same for paths that differ only in the case of Latin, Greek or Cyrillic letters.
[[nodiscard]] std::string case_folded(std::string_view path);

/// `pattern` with `{name}` and `{body}` filled in, as safe file names.
[[nodiscard]] std::string output_name(std::string_view pattern, std::string_view name,
                                      std::string_view body = {});

/// Throws if `map_count` maps would all be written to the one file that `pattern` names.
void require_name_placeholder(const std::string& pattern, std::size_t map_count);

}  // namespace walkbake
