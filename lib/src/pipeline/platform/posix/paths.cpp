#include "../native_path.hpp"

#include <walkbake/platform/paths.hpp>

namespace walkbake::platform {

std::filesystem::path to_native(std::string_view path) {
    return path;
}

std::string from_native(const std::filesystem::path& path) {
    return path.generic_string();
}

std::string resolved(const std::string& path) {
    namespace fs = std::filesystem;
    constexpr int most_links = 40;  // As many as Linux follows.
    std::error_code error;
    fs::path file = fs::absolute(path, error);
    // `weakly_canonical` stops at a link whose file is missing.
    for (int links = 0; links < most_links && fs::is_symlink(file, error) && !fs::exists(file, error);
         ++links)
        file = file.parent_path() / fs::read_symlink(file, error);
    const fs::path followed = fs::weakly_canonical(file, error);
    return from_native(error ? file.lexically_normal() : followed);
}

}  // namespace walkbake::platform
