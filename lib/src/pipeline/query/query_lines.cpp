#include "line_source.hpp"
#include "query_columns.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/query/query_lines.hpp>
#include <walkbake/world/coordinates.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// A scenario's line is a bucket, a map's name, its width and height, both ends, and the optimal length.
constexpr std::size_t scenario_words = 9;
/// In lines, empty ones included.
constexpr int longest_title = 8;

WrittenEnd end_in(const Json& json) {
    if (json.is(Json::Kind::string)) return {std::nullopt, json.string(), {}, json};
    return {json.point(), {}, {}, json};
}

}  // namespace

std::vector<WrittenEnd> ends_in(const Json& json) {
    const std::vector<Json> items = json.one_or_many();
    if (!items.empty() && items.front().is(Json::Kind::number)) return {end_in(json)};
    std::vector<WrittenEnd> ends;
    for (const Json& item : items)
        ends.push_back(end_in(item));
    return ends;
}

class QueryLines::State {
public:
    State(Session& session, const std::string& path)
        : session_(session), source_(session, path, {"--queries"}), table_(source_.text()) {}

    const WrittenQuery* next(bool may_wait) {
        while (!table_.rest().empty() || (may_wait && refill())) {
            if (is_cut_off()) {
                if (!may_wait) return nullptr;
                if (refill()) continue;
            }
            query_.goals.clear();
            query_.vias.reset();
            query_.scenario_size.reset();
            const bool is_query = parse_line();
            table_.advance();
            has_begun_ = has_begun_ || is_query;
            if (is_query) return &query_;
        }
        if (!has_begun_ && may_wait) session_.warn({source_.text().file}, "there are no queries");
        return nullptr;
    }

    [[nodiscard]] std::optional<double> progress() const {
        if (!source_.is_file()) return std::nullopt;
        if (table_.rest().empty()) return 1;
        return static_cast<double>(table_.offset()) / static_cast<double>(source_.text().content.size());
    }

    [[nodiscard]] Place place_of(std::string_view part) const { return source_.text().place_of(part); }

private:
    bool refill() {
        if (!source_.read_on(table_.offset())) return false;
        table_.move_to(0);
        return true;
    }

    /// Whether the row goes on, inside quotes, in lines that a pipe has yet to bring.
    bool is_cut_off() {
        const std::string_view line = table_.line();
        if (!columns_ || source_.is_file() || table_.rest().size() > LineSource::longest_line) return false;
        if (line.find('"') == line.npos || trim(line).starts_with('{') || is_comment()) return false;
        record_.read(table_.rest(), columns_->header.separator);
        return record_.has_open_quote();
    }

    [[nodiscard]] int coordinate(std::string_view cell) const {
        if (const auto whole = parse_integer(cell); whole && *whole / limits::coordinate == 0)
            return static_cast<int>(*whole);
        if (may_group_thousands(cell) && !(columns_ && columns_->header.separator == ';'))
            throw Error(place_of(cell), quote(cell) + " may be thousands or a fraction",
                        "write numbers without separators of thousands, and with a decimal point");
        const auto number = csv_number(cell);
        if (number && std::abs(*number) <= limits::coordinate) return static_cast<int>(std::floor(*number));
        if (cell.empty())
            throw Error(place_of(cell), "a coordinate is missing", "fill it in, or delete the row");
        throw Error(place_of(cell), quote(cell.substr(0, 40)) + " is not a coordinate",
                    "write a number here");
    }

    [[nodiscard]] WrittenEnd end_at(std::string_view x, std::string_view y) const {
        return {Point{coordinate(x), coordinate(y)}, {}, x};
    }

    /// The ends are in the words numbered x1, y1, x2 and y2.
    bool take_words(std::array<std::size_t, 4> at) {
        query_.from = end_at(words_[at[0]], words_[at[1]]);
        query_.goals.push_back(end_at(words_[at[2]], words_[at[3]]));
        return true;
    }

    bool parse_json(std::string_view text) {
        if (text.ends_with(',')) text.remove_suffix(1);
        const Json json = Json::parse({source_.text().file, std::string(text), table_.line_number()});
        query_.from = end_in(json.at("from"));
        const Json to = json.at("to");
        query_.goals = ends_in(to);
        if (query_.goals.empty()) query_.goals = {end_in(to)};
        query_.vias = json.find("via");
        return true;
    }

    /// Counts from the line's end, since a map's name may hold separators.
    bool parse_scenario() {
        const std::size_t width = words_.size() - 7;
        query_.scenario_size = Size{coordinate(words_[width]), coordinate(words_[width + 1])};
        return take_words({width + 2, width + 3, width + 4, width + 5});
    }

    /// Takes a spreadsheet's hint, column names, or a title just above those.
    bool take_preamble() {
        const auto is_number = [](std::string_view word) { return parse_number(word).has_value(); };
        if (!words_.empty() && std::all_of(words_.begin(), words_.end(), is_number)) return false;
        TableReader ahead = table_;
        std::optional<QueryColumns> found;
        ahead.find_header(longest_title, [&](const CsvHeader& header) {
            return (found = query_columns(header)).has_value();
        });
        if (ahead.offset() == table_.offset()) columns_ = found;
        return found || lower(trim(table_.line())).starts_with("sep=");
    }

    /// Without a header, an empty cell between two numbers would move the later ones up in silence.
    void refuse_empty_cell() const {
        for (std::size_t i = 1; i < words_.size(); ++i) {
            const std::string_view gap(words_[i - 1].data() + words_[i - 1].size(), words_[i].data());
            if (gap.size() > 1 && gap.find_first_of(",;") != gap.find_last_of(",;"))
                throw Error(place_of(gap), "a cell of this row is empty",
                            "fill it in, or name the columns in a first row such as x1,y1,x2,y2");
        }
    }

    /// Four numbers with decimal commas, between semicolons or tabs.
    bool has_decimal_commas() {
        for (const char separator : {';', '\t'}) {
            record_.read(table_.line(), separator);
            const std::span cells = std::span(record_.cells()).first(record_.filled());
            if (cells.size() != 4 || !std::all_of(cells.begin(), cells.end(), csv_number)) continue;
            words_.assign(cells.begin(), cells.end());
            return true;
        }
        return false;
    }

    bool parse_bare_line() {
        split_loosely(table_.line(), words_);
        if (!has_begun_ && take_preamble()) return false;
        if (words_.empty()) return false;
        if (words_.size() == 2 && lower(words_[0]) == "version" && parse_number(words_[1])) return false;
        if (words_.size() >= scenario_words && !parse_number(words_[1])) return parse_scenario();
        if (words_.size() == 4) refuse_empty_cell();
        if (words_.size() == 4 || has_decimal_commas()) return take_words({0, 1, 2, 3});
        throw Error(place_of(trim(table_.line())), "this line is not a query",
                    R"(write x1 y1 x2 y2, {"from": [x,y], "to": [x,y]} or a line of a Moving AI .scen; )"
                    "a table needs a first row such as name,x1,y1,x2,y2 or from,to");
    }

    /// In a table, `#` may also start a name such as `#12`, or be a spreadsheet's `#N/A`.
    bool is_comment() {
        const std::string_view text = trim(table_.line());
        if (!text.starts_with('#') || is_lost_value(text)) return false;
        if (columns_->is_coordinate(0) || text.starts_with("# ")) return true;
        record_.read(table_.line(), columns_->header.separator);
        return record_.cells().size() != columns_->header.names.size();
    }

    /// Throws where a separator in a name, or a missing cell, may have moved values into other columns.
    void require_columns() const {
        const std::size_t count = columns_->header.names.size();
        const std::size_t cells = record_.cells().size();
        if (cells == count || (cells < count && columns_->header.separator != ' ')) return;
        if (cells > count) {
            // Separators after the last cell are harmless, unless a coordinate may have moved into that.
            const bool is_padded = record_.filled() <= count;
            const bool may_have_moved = !columns_->is_used(count - 1) && csv_number(record_.cell(count - 1));
            if ((is_padded && !may_have_moved) || record_.cell(count).starts_with('#')) return;
        }
        throw Error(place_of(trim(table_.line())),
                    fmt::format("this row has {} values for {} columns", cells, count),
                    "put a value that holds a separator in double quotes");
    }

    [[nodiscard]] WrittenEnd end_in_row(const QueryColumns::End& end) const {
        const std::string_view cell = record_.cell(end.x);
        if (end.y) return end_at(cell, record_.cell(*end.y));
        if (cell.empty()) throw Error(place_of(cell), "a place is missing", "fill it in, or delete the row");
        return {std::nullopt, csv_text(cell), cell};
    }

    /// Cuts a comment off a row whose last column is a coordinate.
    void drop_comment() {
        const std::size_t last = columns_->header.names.size() - 1;
        const std::size_t mark = record_.cell(last).find('#');
        if (mark == std::string_view::npos || mark == 0 || !columns_->is_coordinate(last)) return;
        record_.read({table_.line().data(), record_.cell(last).data() + mark}, columns_->header.separator);
    }

    bool parse_row() {
        if (is_comment() || !table_.read_row(columns_->header, record_)) return false;
        // Under a header of just the four coordinates, a row may be written as loosely as without one.
        const auto& [from, to] = columns_->ends;
        if (columns_->header.names.size() == 4 && columns_->are_coordinates() &&
            (record_.cells().size() < 4 || columns_->header.separator == ' ')) {
            split_loosely(table_.line(), words_);
            if (words_.size() == 4) return take_words({from.x, *from.y, to.x, *to.y});
        }
        drop_comment();
        require_columns();
        query_.from = end_in_row(from);
        query_.goals.push_back(end_in_row(to));
        return true;
    }

    /// Whether the line is a query.
    bool parse_line() {
        const std::string_view text = trim(table_.line());
        if (text.starts_with('{')) return parse_json(text);
        if (text.empty() || text.starts_with("//")) return false;
        return columns_ ? parse_row() : parse_bare_line();
    }

    Session& session_;
    LineSource source_;
    TableReader table_;
    bool has_begun_ = false;
    std::optional<QueryColumns> columns_;
    CsvRecord record_;
    std::vector<std::string_view> words_;
    WrittenQuery query_;
};

QueryLines::QueryLines(Session& session, const std::string& path)
    : state_(std::make_unique<State>(session, path)) {}

QueryLines::~QueryLines() = default;

const WrittenQuery* QueryLines::next(bool may_wait) {
    return state_->next(may_wait);
}

Place QueryLines::place_of(const WrittenEnd& end) const {
    return end.json ? end.json->place() : state_->place_of(end.cell);
}

Mention QueryLines::mention_of(const WrittenEnd& end, PointUnits units) const {
    return {end.at ? fmt::format("{},{}", end.at->x, end.at->y) : end.name, place_of(end), units};
}

std::optional<double> QueryLines::progress() const {
    return state_->progress();
}

}  // namespace walkbake
