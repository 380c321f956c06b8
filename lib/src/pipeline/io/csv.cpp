#include <walkbake/io/csv.hpp>
#include <walkbake/io/strings.hpp>

#include <algorithm>

namespace walkbake {
namespace {

/// Where the quote that opens at `start` closes, or `npos`.
std::size_t closing_quote(std::string_view text, std::size_t start) {
    std::size_t at = text.find('"', start + 1);
    while (at != text.npos && text.substr(at).starts_with("\"\""))
        at = text.find('"', at + 2);
    return at;
}

}  // namespace

void CsvRecord::read(std::string_view text, char separator) {
    const bool by_blanks = separator == ' ';
    const auto is_padding = [&](char c) { return c == ' ' || (c == '\t' && separator != '\t'); };
    const auto ends_cell = [&](char c) { return c == separator || c == '\n' || (by_blanks && c == '\t'); };
    cells_.clear();
    has_open_quote_ = false;
    std::size_t end = 0;
    for (std::size_t start = 0;; start = end + 1) {
        while (start < text.size() && is_padding(text[start]))
            ++start;
        const bool is_quoted = start < text.size() && text[start] == '"';
        const std::size_t close = is_quoted ? closing_quote(text, start) : start;
        has_open_quote_ = close == text.npos;
        end = std::min(close, text.size());
        while (end < text.size() && !ends_cell(text[end]))
            ++end;

        std::string_view cell = trim(text.substr(start, end - start));
        if (!by_blanks || !cell.empty()) {
            // Text after the closing quote, as in `"Boss" room`, makes the quotes a part of the cell.
            if (is_quoted && close == start + cell.size() - 1) cell = trim(cell.substr(1, cell.size() - 2));
            cells_.push_back(cell);
        }
        if (end == text.size() || text[end] == '\n') break;
    }
    text_ = text.substr(0, end);
}

std::size_t CsvRecord::filled() const {
    std::size_t count = cells_.size();
    while (count > 0 && cells_[count - 1].empty())
        --count;
    return count;
}

CsvHeader::CsvHeader(std::string_view written, char separated_by) : line(written), separator(separated_by) {
    CsvRecord record;
    record.read(written, separator);
    filled = record.filled();
    for (const std::string_view cell : record.cells()) {
        names.push_back(lower(cell.substr(0, cell.find_first_of("(["))));
        std::erase_if(names.back(),
                      [](char c) { return std::string_view("_-. #").find(c) != std::string::npos; });
    }
}

void TableReader::move_to(std::size_t offset) {
    offset_ = std::min(offset, text_.content.size());
    line_ = rest().substr(0, rest().find('\n'));
}

bool TableReader::find_header(int longest_title, const std::function<bool(const CsvHeader&)>& fits) {
    const std::size_t start = offset_;
    for (int lines = 0; lines <= longest_title && !rest().empty(); ++lines, advance()) {
        for (const char separator : csv_separators) {
            // NumPy writes its header as a comment, but a comment of plain words is prose.
            const bool is_prose = separator == ' ' && trim(line_).starts_with('#');
            if (!is_prose && fits({line_, separator})) return true;
        }
    }
    move_to(start);
    return false;
}

bool TableReader::read_row(const CsvHeader& header, CsvRecord& row) {
    // A comment needs its space, since `#7` is a name and a spreadsheet writes a lost value as `#REF!`.
    if (trim(line_).starts_with("# ") || trim(line_) == trim(header.line)) return false;
    row.read(rest(), header.separator);
    if (row.has_open_quote())
        throw Error(text_.place_of(row.cells().back()), "this quote is never closed",
                    "close it, and write a quote inside a value twice");
    line_ = row.text();
    return row.filled() > 0;
}

std::string csv_text(std::string_view cell) {
    std::string text;
    for (std::size_t i = 0; i < cell.size(); i += cell.substr(i).starts_with("\"\"") ? 2 : 1)
        text += cell[i];
    return text;
}

std::optional<double> csv_number(std::string_view cell) {
    const std::size_t comma = cell.find(',');
    if (comma == cell.npos) return parse_number(cell);
    return parse_number(std::string(cell).replace(comma, 1, "."));
}

bool may_group_thousands(std::string_view cell) {
    const std::size_t comma = cell.find(',');
    if (comma == cell.npos || cell.size() - comma != 4) return false;
    const auto thousands = parse_integer(cell.substr(0, comma));
    return thousands && *thousands != 0 && *thousands > -1000 && *thousands < 1000;
}

bool is_lost_value(std::string_view text) {
    // Their names are translated, but always in capitals and with one of these marks.
    const std::string_view word = text.substr(0, text.find_first_of(csv_separators));
    const bool has_mark = word.find_first_of("/!?") != word.npos;
    return word.starts_with('#') && word.size() > 3 && has_mark && lower(word) != word;
}

}  // namespace walkbake
