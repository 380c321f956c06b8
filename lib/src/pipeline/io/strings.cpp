#include <walkbake/io/strings.hpp>

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace walkbake {
namespace {

auto read_number(std::string_view text, std::int64_t& number) {
    return std::from_chars(text.data(), text.data() + text.size(), number);
}

/// Older versions of libc++ have no `std::from_chars` for a double.
auto read_number(std::string_view text, double& number) {
    return fast_float::from_chars(text.data(), text.data() + text.size(), number);
}

template <class T>
std::optional<T> parse_whole_text(std::string_view text) {
    text = trim(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    constexpr std::string_view typeset_minus = "\u2212";
    if (text.starts_with(typeset_minus) && text.size() < 64)
        return parse_whole_text<T>("-" + std::string(text.substr(typeset_minus.size())));
    T value{};
    const auto [end, error] = read_number(text, value);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return value;
}

bool is_control(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c < 0xA0);
}

/// Insertions, deletions, substitutions and swaps of neighbours (Damerau, 1964).
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = std::min(row[j], older[j - 2] + 1);
        }
        older.swap(last);
        last.swap(row);
    }
    return last[b.size()];
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view no_break = "\u00A0";
    const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && (is_space(text.front()) || text.starts_with(no_break)))
        text.remove_prefix(is_space(text.front()) ? 1 : no_break.size());
    while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break)))
        text.remove_suffix(is_space(text.back()) ? 1 : no_break.size());
    return text;
}

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    for (;;) {
        const std::size_t end = text.find_first_of(separators);
        pieces.push_back(trim(text.substr(0, end)));
        if (end == std::string_view::npos) return pieces;
        text.remove_prefix(end + 1);
    }
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    return parse_whole_text<std::int64_t>(text);
}

std::optional<double> parse_number(std::string_view text) {
    const auto number = parse_whole_text<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string valid_utf8(std::string_view text) {
    std::string result;
    for (std::size_t bad = 0; (bad = utf8::find_invalid(text)) != text.npos; text.remove_prefix(bad + 1))
        result.append(text.substr(0, bad)).append("\uFFFD");
    return result.append(text);
}

std::string without_controls(std::string_view text, std::string_view kept) {
    const std::string valid = valid_utf8(text);
    std::string result;
    for (auto next = valid.begin(); next != valid.end();) {
        const char32_t c = utf8::unchecked::next(next);
        const bool is_kept = !is_control(c) || kept.find(static_cast<char>(c)) != kept.npos;
        utf8::unchecked::append(is_kept ? c : U' ', std::back_inserter(result));
    }
    return result;
}

std::string quote(std::string_view text) {
    const std::string valid = valid_utf8(text);
    std::string result = "\"";
    for (auto next = valid.begin(); next != valid.end();) {
        switch (const char32_t c = utf8::unchecked::next(next)) {
        case '"': result += "\\\""; break;
        case '\\': result += "\\\\"; break;
        case '\n': result += "\\n"; break;
        case '\t': result += "\\t"; break;
        default:
            if (is_control(c)) {
                result += fmt::format("\\u{:04x}", static_cast<int>(c));
            } else {
                utf8::unchecked::append(c, std::back_inserter(result));
            }
        }
    }
    return result += '"';
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string quote_all(std::span<const std::string> names) {
    const std::size_t shown = names.size() > 13 ? 12 : names.size();
    std::string result;
    for (std::size_t i = 0; i < shown; ++i)
        result += (i == 0 ? "" : i + 1 == names.size() ? " and " : ", ") + quote(names[i]);
    return shown < names.size() ? fmt::format("{} and {} more", result, names.size() - shown) : result;
}

std::string suggest(std::string_view unknown, std::span<const std::string> known) {
    return suggestion_text(nearest_name(unknown, known), known);
}

const std::string* nearest_name(std::string_view unknown, std::span<const std::string> known) {
    constexpr std::size_t compared = 64;  // Bytes, which bounds the work.
    const std::string wanted = lower(unknown.substr(0, compared));
    const std::string* nearest = nullptr;
    std::size_t least = std::max<std::size_t>(wanted.size(), 3) * 2 / 5 + 1;
    for (const std::string& name : known) {
        const std::size_t distance = edit_distance(wanted, lower(name.substr(0, compared)));
        if (distance < least) {
            least = distance;
            nearest = &name;
        }
    }
    return nearest;
}

std::string suggestion_text(const std::string* nearest, std::span<const std::string> known) {
    if (known.empty()) return "there are none to choose from";
    if (nearest != nullptr) return fmt::format("did you mean {}?", quote(*nearest));
    return (known.size() == 1 ? "the only choice is " : "the choices are ") + quote_all(known);
}

}  // namespace walkbake
