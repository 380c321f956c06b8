#include <walkbake/io/error.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <utf8.h>

namespace walkbake {
namespace {

/// Capitals from `first` to `last`, whose small letters lie `shift` further on. With a shift of 1 they
/// alternate.
struct Capitals {
    char32_t first;
    char32_t last;
    char32_t shift;
};

constexpr Capitals capitals[] = {
    {'A', 'Z', 32},     {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},    {0x100, 0x12E, 1},   {0x132, 0x136, 1},
    {0x139, 0x147, 1},  {0x14A, 0x176, 1},  {0x179, 0x17D, 1},   {0x386, 0x386, 38},  {0x388, 0x38A, 37},
    {0x38C, 0x38C, 64}, {0x38E, 0x38F, 63}, {0x391, 0x3AB, 32},  {0x400, 0x40F, 80},  {0x410, 0x42F, 32},
    {0x460, 0x480, 1},  {0x48A, 0x4BE, 1},  {0x1E00, 0x1E94, 1}, {0x1EA0, 0x1EFE, 1},
};

char32_t small_letter_of(char32_t c) {
    for (const auto& [first, last, shift] : capitals)
        if (c >= first && c <= last && (shift > 1 || (c - first) % 2 == 0)) return c + shift;
    return c;
}

}  // namespace

std::string safe_file_name(std::string_view name) {
    if (name.find_first_not_of('.') == std::string_view::npos) return "_";
    std::string safe(name);
    for (char& c : safe)
        if (static_cast<unsigned char>(c) < ' ' || c == 0x7F ||
            std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos)
            c = '_';
    return safe;
}

std::string case_folded(std::string_view path) {
    if (!utf8::is_valid(path)) return lower(path);
    std::string folded;
    for (auto next = path.begin(); next != path.end();)
        utf8::unchecked::append(small_letter_of(utf8::unchecked::next(next)), std::back_inserter(folded));
    return folded;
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
