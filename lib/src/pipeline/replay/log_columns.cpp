#include "log_columns.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

/// The column of the first of `names` that the header has.
std::optional<std::size_t> column_called(const CsvHeader& header,
                                         std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        const auto found = std::find(header.names.begin(), header.names.end(), name);
        if (found != header.names.end()) return found - header.names.begin();
    }
    return std::nullopt;
}

/// The columns `STEMx` and `STEMy`.
std::optional<LogColumns::Pair> pair_called(const CsvHeader& header, const std::string& stem) {
    const auto x = column_called(header, {stem + "x"});
    const auto y = column_called(header, {stem + "y"});
    return x && y ? std::optional(LogColumns::Pair{*x, *y}) : std::nullopt;
}

/// The unit may be in brackets, which `names` has dropped.
LogColumns::Clock clock_of(const CsvHeader& header, std::size_t column) {
    CsvRecord written;
    written.read(header.line, header.separator);
    const std::string name = lower(written.cell(column));
    const auto says = [&name](std::string_view unit) { return name.find(unit) != std::string::npos; };
    if (says("ms") || says("milli")) return LogColumns::Clock::milliseconds;
    const bool says_seconds = says("sec") || says("(s)") || says("[s]") || name.ends_with('s');
    return says_seconds ? LogColumns::Clock::seconds : LogColumns::Clock::time;
}

std::vector<std::pair<std::size_t, Keys>> key_columns(const CsvHeader& header) {
    std::vector<std::pair<std::size_t, Keys>> keys;
    for (std::size_t i = 0; i < header.names.size(); ++i)
        if (const auto key = steering_key(header.names[i])) keys.emplace_back(i, *key);
    // Beside the arrows, a stray letter is something else, such as a width.
    const auto is_letter = [&](const auto& key) { return header.names[key.first].size() == 1; };
    const auto letters = std::count_if(keys.begin(), keys.end(), is_letter);
    if (letters < 4 && letters < std::ssize(keys)) std::erase_if(keys, is_letter);
    return keys;
}

std::optional<LogColumns> columns_under(const CsvHeader& header) {
    const auto frame = column_called(header, {"frame", "tick"});
    const auto time = column_called(header, {"time", "t", "timestamp", "elapsed", "seconds", "sec", "times",
                                             "timesec", "ms", "timems", "tms", "millis", "milliseconds"});
    if (!frame && !time) return std::nullopt;
    LogColumns columns{header, frame ? *frame : *time};
    if (!frame) columns.clock = clock_of(header, *time);
    columns.vector = pair_called(header, "d");
    if (!columns.vector) columns.keys = column_called(header, {"keys", "key", "input"});
    if (!columns.vector && !columns.keys) columns.each_key = key_columns(header);
    if (!columns.vector && !columns.keys && columns.each_key.empty()) return std::nullopt;
    if (columns.keys && header.names[*columns.keys] != "keys")
        columns.event = column_called(header, {"event", "pressed", "state", "action", "type"});
    for (const char* stem : {"", "pos", "position", "player", "rect", "center", "centre"})
        if (!columns.position) columns.position = pair_called(header, stem);
    return columns;
}

void refuse_misspelt_keys(const CsvHeader& header, const Place& place) {
    for (const std::string& name : header.names)
        if (const auto remedy = steering_key(name) ? std::nullopt : misspelt_direction(name))
            throw Error(place, fmt::format("the column {} is no direction", quote(name)), *remedy);
}

/// Positions that went unread would let any replay pass.
void doubt_missing_position(Session& session, const CsvHeader& header, const Place& place) {
    if (column_called(header, {"x", "y"}))
        throw Error(place, "this log has only one of the columns x and y", "log both, or neither");
    if (const auto both = column_called(header, {"pos", "position"}))
        return session.note(
            place, fmt::format("the column {} is ignored; log the position as x and y", header.names[*both]));
    for (const std::string& name : header.names) {
        if (!name.ends_with('x') || name == "dx") continue;
        const std::string stem = name.substr(0, name.size() - 1);
        if (pair_called(header, stem))
            return session.note(place, fmt::format("the columns {0}x and {0}y are ignored; if they are the "
                                                   "actor's position, call them x and y",
                                                   without_controls(stem)));
    }
}

}  // namespace

LogColumns find_log_columns(Session& session, TableReader& table, const std::string& file) {
    constexpr int most_title_lines = 100;
    std::optional<LogColumns> columns;
    table.find_header(most_title_lines,
                      [&](const CsvHeader& header) { return (columns = columns_under(header)).has_value(); });
    if (columns) {
        if (!columns->each_key.empty()) refuse_misspelt_keys(columns->header, {file, table.line_number()});
        if (columns->each_key.size() == 1 && columns->header.names[columns->each_key.front().first] == "d")
            refuse_initials(columns->header.names, {file, table.line_number()});
        if (!columns->position) doubt_missing_position(session, columns->header, {file, table.line_number()});
        return *columns;
    }
    // Rows of frame,x,y would pass for rows of frame,dx,dy that have no header.
    const auto has_position = [](const CsvHeader& header) { return pair_called(header, "").has_value(); };
    if (table.find_header(most_title_lines, has_position))
        throw Error({file, table.line_number()}, "this header lacks a column for the frame or for the input",
                    "name them frame or time, and keys, or dx and dy, or left, right, up and down");
    for (CsvRecord record; !table.rest().empty(); table.advance()) {
        for (const char separator : csv_separators) {
            record.read(table.line(), separator);
            if (record.cells().size() > 1 && parse_number(record.cell(0))) return {CsvHeader("", separator)};
        }
    }
    throw Error({file}, "this is neither a JSON trace nor an input log with any rows", log_remedy);
}

}  // namespace walkbake
