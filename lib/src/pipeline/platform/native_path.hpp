#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Between UTF-8 and each system's own form of a path.
namespace walkbake::platform {

[[nodiscard]] std::filesystem::path to_native(std::string_view path);
/// With forward slashes.
[[nodiscard]] std::string from_native(const std::filesystem::path& path);

}  // namespace walkbake::platform
