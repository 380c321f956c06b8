#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <filesystem>

namespace walkbake {
namespace fs = std::filesystem;

std::string file_name(std::string_view path) {
    return std::string(path.substr(path.rfind('/') + 1));
}

std::string extension_of(std::string_view path) {
    const std::string name = file_name(path);
    const std::size_t dot = name.rfind('.');
    return dot == std::string::npos ? "" : lower(name.substr(dot));
}

std::string stem_of(std::string_view path) {
    std::string name = file_name(path);
    const std::size_t extension = lower(name).ends_with(".level.json") ? 11 : extension_of(name).size();
    if (extension < name.size()) name.resize(name.size() - extension);
    return name;
}

std::string path_beside(std::string_view file, std::string_view reference) {
    std::string slashed(reference);
    std::replace(slashed.begin(), slashed.end(), '\\', '/');
    const fs::path joined = fs::path(file).parent_path() / slashed;
    std::string tidy = joined.lexically_normal().string();
    // `link/..` is not the folder that holds the link, so such a path has to stay as it is.
    const bool climbs = slashed.find("..") != std::string::npos;
    return climbs && canonical_path(tidy) != canonical_path(joined) ? joined.string() : tidy;
}

std::string canonical_path(const std::string& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    const fs::path resolved = fs::weakly_canonical(absolute, error);
    return error ? absolute.lexically_normal().string() : resolved.string();
}

std::string path_from(const std::string& referrer, const std::string& target) {
    const std::filesystem::path folder = std::filesystem::path(canonical_path(referrer)).parent_path();
    return std::filesystem::path(canonical_path(target)).lexically_proximate(folder).generic_string();
}

}  // namespace walkbake
