#include <walkbake/io/error.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>

#include <fmt/format.h>

namespace walkbake {

std::string safe_file_name(std::string_view name) {
    if (name.find_first_not_of('.') == std::string_view::npos) return "_";
    std::string safe(name);
    for (char& c : safe)
        if (static_cast<unsigned char>(c) < ' ' ||
            std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos)
            c = '_';
    return safe;
}

std::string output_name(std::string_view pattern, std::string_view name, std::string_view body) {
    constexpr std::size_t placeholder_size = 6;
    std::string path;
    while (!pattern.empty()) {
        const bool is_name = pattern.starts_with("{name}");
        if (is_name || pattern.starts_with("{body}")) {
            path += safe_file_name(is_name ? name : body);
            pattern.remove_prefix(placeholder_size);
        } else {
            path += pattern.front();
            pattern.remove_prefix(1);
        }
    }
    return path;
}

void require_name_placeholder(const std::string& pattern, std::size_t map_count) {
    if (map_count > 1 && pattern.find("{name}") == std::string::npos)
        throw Error({pattern}, fmt::format("{} maps would be written to this one file", map_count),
                    fmt::format("put {{name}} in it, as in 'out/{{name}}{}'", extension_of(pattern)));
}

}  // namespace walkbake
