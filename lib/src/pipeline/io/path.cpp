#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <algorithm>

namespace walkbake {
namespace {

/// Whether a `..` of `path` follows the name of a link.
bool climbs_out_of_link(std::string_view path) {
    for (std::size_t at = path.find("/.."); at != path.npos; at = path.find("/..", at + 1)) {
        const std::string folder = platform::normal_form(path.substr(0, at));
        if (platform::is_link(folder.ends_with('/') ? platform::parent_of(folder) : folder)) return true;
    }
    return false;
}

}  // namespace

std::string file_name(std::string_view path) {
    return platform::last_part(path);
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
    std::string joined = platform::joined(platform::parent_of(file), slashed);
    std::string tidy = platform::normal_form(joined);
    if (tidy == "-") return "./-";  // Only the command line can mean standard input.
    // `link/..` is not the folder that holds the link, so such a path has to stay as it is.
    const bool climbs = slashed.find("..") != std::string::npos && climbs_out_of_link(joined);
    return climbs && canonical_path(tidy) != canonical_path(joined) ? joined : tidy;
}

std::string canonical_path(const std::string& path) {
    return platform::resolved(path);
}

std::string path_from(const std::string& referrer, const std::string& target) {
    return platform::relative_to(canonical_path(target), platform::parent_of(canonical_path(referrer)));
}

}  // namespace walkbake
