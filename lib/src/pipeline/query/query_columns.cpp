#include "query_columns.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

constexpr auto parts_words = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t,;|\"'()[]"))
        table[static_cast<unsigned char>(c)] = true;
    return table;
}();

using Names = std::vector<std::string>;

/// The one column that is named by one of `words` with `axis` before or after it.
std::optional<std::size_t> only_column(const Names& names, const Names& words, const std::string& axis) {
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const auto names_it = [&](const std::string& word) {
            return names[column] == axis + word || names[column] == word + axis;
        };
        if (std::none_of(words.begin(), words.end(), names_it)) continue;
        if (found) return std::nullopt;
        found = column;
    }
    return found;
}

std::optional<QueryColumns::End> end_named(const Names& names, const Names& words, const Names& short_words) {
    Names all = words;
    all.insert(all.end(), short_words.begin(), short_words.end());
    const auto x = only_column(names, all, "x");
    const auto y = only_column(names, all, "y");
    if (x && y) return QueryColumns::End{*x, y};
    const auto place = only_column(names, words, "");
    if (x || y || !place) return std::nullopt;
    return QueryColumns::End{*place};
}

std::optional<QueryColumns> columns_named(const CsvHeader& header) {
    const Names& names = header.names;
    const bool counts_from_zero = std::find(names.begin(), names.end(), "x0") != names.end();
    const auto from = end_named(names, {"from", "start", "source"}, {"s", counts_from_zero ? "0" : "1"});
    const auto to = end_named(names, {"to", "goal", "end", "target"}, {"g", counts_from_zero ? "1" : "2"});
    if (!from || !to) return std::nullopt;
    return QueryColumns{{*from, *to}, header};
}

}  // namespace

bool QueryColumns::is_used(std::size_t column) const {
    return std::any_of(ends.begin(), ends.end(),
                       [column](const End& end) { return end.x == column || end.y == column; });
}

bool QueryColumns::is_coordinate(std::size_t column) const {
    return std::any_of(ends.begin(), ends.end(),
                       [column](const End& end) { return end.y && (end.x == column || end.y == column); });
}

std::optional<QueryColumns> query_columns(const CsvHeader& header) {
    auto columns = columns_named(header);
    if (header.separator != ' ') {
        // A spreadsheet may call its first column `#`. In a comment, `from` and `to` are common words.
        const bool is_comment = trim(header.line).starts_with('#') && !header.names[0].empty();
        return columns && is_comment && !columns->are_coordinates() ? std::nullopt : columns;
    }
    // A title such as `Routes from start to exit` is no header, though its words are.
    if (columns && (header.names.size() <= 3 || columns->ends[0].y)) return columns;

    std::vector<std::string_view> words;
    split_loosely(header.line, words);
    if (words.size() != 4) return std::nullopt;
    CsvHeader loose(fmt::format("{} {} {} {}", words[0], words[1], words[2], words[3]), ' ');
    loose.line = header.line;
    columns = columns_named(loose);
    return columns && columns->are_coordinates() ? columns : std::nullopt;
}

void split_loosely(std::string_view line, std::vector<std::string_view>& words) {
    constexpr std::string_view no_break = "\u00A0";
    words.clear();
    for (std::size_t begin = 0, i = 0; i <= line.size(); ++i) {
        const bool at_end = i == line.size();
        const bool is_wide = !at_end && line[i] == no_break[0] && line.substr(i).starts_with(no_break);
        if (!at_end && !is_wide && !parts_words[static_cast<unsigned char>(line[i])]) continue;
        if (i > begin) {
            const std::string_view word = line.substr(begin, i - begin);
            if (word.starts_with('#') && !is_lost_value(word)) return;
            words.push_back(word);
        }
        if (is_wide) ++i;
        begin = i + 1;
    }
}

}  // namespace walkbake
