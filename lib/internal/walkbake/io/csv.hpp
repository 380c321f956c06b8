#pragma once

#include <walkbake/io/input.hpp>

#include <functional>
#include <optional>

/// Tables as in RFC 4180, with any separator. Cells are views into the text, so that errors can point at
/// them.
namespace walkbake {

/// In the order in which to try them. A space stands for any run of spaces and tabs.
inline constexpr std::string_view csv_separators = ",;\t| ";

/// One row.
class CsvRecord {
public:
    /// Reads the record that `text` starts with. A quoted cell may hold separators and line feeds.
    void read(std::string_view text, char separator);

    /// As it is written, without the line feed that ends it.
    [[nodiscard]] std::string_view text() const { return text_; }
    /// If so, the record took all of the text, and its last cell starts with that quote.
    [[nodiscard]] bool has_open_quote() const { return has_open_quote_; }

    /// Without their quotes and the white space around them. A quote inside is still doubled.
    [[nodiscard]] const std::vector<std::string_view>& cells() const { return cells_; }
    /// Empty, and at the record's end, if there is no such cell.
    [[nodiscard]] std::string_view cell(std::size_t column) const {
        return column < cells_.size() ? cells_[column] : text_.substr(text_.size());
    }
    /// How many cells there are, less the empty ones at the end.
    [[nodiscard]] std::size_t filled() const;

private:
    std::string_view text_;
    std::vector<std::string_view> cells_;
    bool has_open_quote_ = false;
};

/// A line, taken as the names of a table's columns.
struct CsvHeader {
    CsvHeader(std::string_view written, char separated_by);

    std::string line;  ///< To know it when it is repeated.
    char separator;
    /// `From X`, `from_x` and `fromX` are all `fromx`, and a unit in brackets is no part of a name.
    std::vector<std::string> names;
    std::size_t filled = 0;  ///< As for a record.
};

/// Goes through a text, which must outlive it, by lines and by rows.
class TableReader {
public:
    explicit TableReader(const Text& text) : text_(text) { move_to(0); }

    /// The present line. Several, once a row with a line feed in quotes was read.
    [[nodiscard]] std::string_view line() const { return line_; }
    [[nodiscard]] int line_number() const { return text_.line_at(offset_); }
    [[nodiscard]] std::size_t offset() const { return offset_; }
    /// From the present line on.
    [[nodiscard]] std::string_view rest() const { return std::string_view(text_.content).substr(offset_); }

    void move_to(std::size_t offset);
    void advance() { move_to(offset_ + line_.size() + 1); }

    /// Moves to the first line that `fits` with some separator, if there is one after at most `longest_title`
    /// other lines.
    bool find_header(int longest_title, const std::function<bool(const CsvHeader&)>& fits);
    /// Reads the row that starts at the present line. False for a comment, an empty row or a repeated header.
    bool read_row(const CsvHeader& header, CsvRecord& row);

private:
    const Text& text_;
    std::size_t offset_ = 0;
    std::string_view line_;
};

/// A cell's text, with each doubled quote as one.
[[nodiscard]] std::string csv_text(std::string_view cell);

/// A cell's number, which may have a decimal comma.
[[nodiscard]] std::optional<double> csv_number(std::string_view cell);

/// Whether the comma in `cell` may as well group thousands, as in `1,250`.
[[nodiscard]] bool may_group_thousands(std::string_view cell);

/// Whether `text` starts like `#N/A` or `#REF!`. A spreadsheet writes those where it has lost a value.
[[nodiscard]] bool is_lost_value(std::string_view text);

}  // namespace walkbake
