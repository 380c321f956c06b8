#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <filesystem>

namespace walkbake {
namespace fs = std::filesystem;

std::string file_name(std::string_view path) {
    return fs::path(path).filename().string();
}

std::string extension_of(std::string_view path) {
    const std::string name = file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : lower(name.substr(dot));
}

std::string stem_of(std::string_view path) {
    std::string name = file_name(path);
    std::size_t extension = extension_of(name).size();
    for (const std::string_view two_part : {".level.json", ".world.json"})
        if (lower(name).ends_with(two_part)) extension = two_part.size();
    if (extension < name.size()) name.resize(name.size() - extension);
    return name;
}

std::string path_beside(std::string_view file, std::string_view reference) {
    std::string slashed(reference);
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    const fs::path joined = fs::path(file).parent_path() / slashed;
    std::string tidy = joined.lexically_normal().generic_string();
    // `link/..` is not the folder that holds the link, so such a path has to stay as it is.
    const bool climbs = slashed.find("..") != std::string::npos;
    return climbs && canonical_path(tidy) != canonical_path(joined.string()) ? joined.generic_string() : tidy;
}

std::string canonical_path(const std::string& path) {
    constexpr int most_links = 40;  // As many as Linux follows.
    std::error_code error;
    fs::path file = fs::absolute(path, error);
    // `weakly_canonical` stops at a link whose file is missing.
    for (int links = 0; links < most_links && fs::is_symlink(file, error) && !fs::exists(file, error);
         ++links)
        file = file.parent_path() / fs::read_symlink(file, error);
    const fs::path resolved = fs::weakly_canonical(file, error);
    return (error ? file.lexically_normal() : resolved).generic_string();
}

std::string path_from(const std::string& referrer, const std::string& target) {
    const fs::path folder = fs::path(canonical_path(referrer)).parent_path();
    return fs::path(canonical_path(target)).lexically_proximate(folder).generic_string();
}

}  // namespace walkbake
