#include "line_source.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/query/queries.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace walkbake {

/// How many fields a line has, and which of them are x1, y1, x2 and y2.
struct QueryColumns {
    std::size_t count = 4;
    std::array<std::size_t, 4> places{0, 1, 2, 3};
};

namespace {

using Fields = std::vector<std::string_view>;

/// A scenario's line is a bucket, a map's name, its width and height, both ends, and the optimal length.
constexpr std::size_t scenario_fields = 9;

constexpr auto separators = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view(" \t,;|\"'()[]"))
        table[static_cast<unsigned char>(c)] = true;
    return table;
}();

void split_fields(std::string_view line, Fields& fields) {
    constexpr std::string_view no_break = "\u00A0";
    fields.clear();
    for (std::size_t begin = 0, i = 0; i <= line.size(); ++i) {
        const bool is_wide =
            i < line.size() && line[i] == no_break[0] && line.substr(i).starts_with(no_break);
        if (i < line.size() && !is_wide && !separators[static_cast<unsigned char>(line[i])]) continue;
        if (i > begin) fields.push_back(line.substr(begin, i - begin));
        if (is_wide) ++i;
        begin = i + 1;
    }
}

std::string_view take_line(std::string_view& lines) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    return line;
}

/// A spreadsheet's `#N/A` or `#REF!` stands where a number should, and must not hide its row.
bool starts_comment(std::string_view field) {
    const bool is_error =
        field.size() > 3 && lower(field) != field && field.find_first_of("/!?") < field.size();
    return field.starts_with('#') && !is_error;
}

/// Which of x1, y1, x2 and y2 a column's name such as `X1`, `from_y` or `goalX` means.
std::optional<std::size_t> role_of(std::string_view column, bool counts_from_zero) {
    std::string name = lower(column);
    std::erase_if(name, [](char c) { return c == '_' || c == '-' || c == '.'; });
    const std::array<std::array<std::string_view, 5>, 2> ends{
        {{counts_from_zero ? "0" : "1", "from", "start", "source", "s"},
         {counts_from_zero ? "1" : "2", "to", "goal", "end", "g"}}};
    for (std::size_t role = 0; role < 4; ++role) {
        const std::string axis = role % 2 == 0 ? "x" : "y";
        for (const std::string_view end : ends[role / 2])
            if (name == axis + std::string(end) || name == std::string(end) + axis) return role;
    }
    return std::nullopt;
}

/// Nothing unless `names` has each coordinate just once.
std::optional<QueryColumns> columns_named(const Fields& names) {
    const bool counts_from_zero =
        std::any_of(names.begin(), names.end(), [](std::string_view name) { return lower(name) == "x0"; });
    QueryColumns columns{names.size()};
    std::array<int, 4> seen{};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto role = role_of(names[i], counts_from_zero)) {
            columns.places[*role] = i;
            ++seen[*role];
        }
    }
    return seen == std::array{1, 1, 1, 1} ? std::optional(columns) : std::nullopt;
}

}  // namespace

bool PointReader::contains(Point written) const {
    const Size size = units == PointUnits::cells ? router.search().grid().walkable.size() : level.size();
    return Rect::at({}, size).contains(written);
}

Point PointReader::pixel(Point written, const Place& place) const {
    if (units == PointUnits::pixels) return level.require_inside(written, place);
    if (contains(written)) return router.pixel_of({written.x, written.y});
    const Grid& grid = router.search().grid();
    throw Error(place,
                fmt::format("the cell {},{} lies outside the map {}", written.x, written.y,
                            quote(level.scene().file)),
                fmt::format("keep x from 0 to {} and y from 0 to {}", grid.columns() - 1, grid.rows() - 1));
}

Point PointReader::pixel(const std::string& text, const Place& place) const {
    const auto& named = level.scene().points;
    const bool is_name =
        std::any_of(named.begin(), named.end(), [&](const NamedPoint& point) { return point.name == text; });
    const std::optional<Point> written = is_name ? std::nullopt : parse_point(text);
    return written ? pixel(*written, place) : level.point(text, place);
}

class QueryReader::State {
public:
    State(PointReader points, const std::string& path)
        : points_(points), source_(points.level.session(), path, {"--queries"}) {}

    std::vector<PathQuery> next(std::size_t most) {
        std::vector<PathQuery> queries;
        while (queries.size() < most && !failure_ && (!rest_.empty() || (queries.empty() && refill()))) {
            line_ = take_line(rest_);
            ++line_number_;
            try {
                if (auto query = parse_line()) {
                    queries.push_back(*std::move(query));
                    has_begun_ = true;
                }
            } catch (const Error&) {
                failure_ = std::current_exception();
            }
        }
        if (failure_ && queries.empty()) std::rethrow_exception(failure_);
        if (!has_begun_) points_.level.session().warn({source_.name()}, "there are no queries");
        return queries;
    }

    [[nodiscard]] std::optional<double> progress() const {
        if (!source_.is_file() || lines_.empty()) return std::nullopt;
        return 1 - static_cast<double>(rest_.size()) / static_cast<double>(lines_.size());
    }

private:
    bool refill() {
        lines_ = source_.next();
        rest_ = lines_;
        return !rest_.empty();
    }

    /// `part` is a view into the present line.
    [[nodiscard]] Place place_of(std::string_view part) const {
        Place place = Text{source_.name(), std::string(line_)}.place_at(part.data() - line_.data());
        place.line = line_number_;
        return place;
    }

    [[nodiscard]] int coordinate(std::string_view field) const {
        if (const auto whole = parse_integer(field); whole && *whole / limits::coordinate == 0)
            return static_cast<int>(*whole);
        const auto number = parse_number(field);
        if (number && std::abs(*number) <= limits::coordinate && *number == std::floor(*number))
            return static_cast<int>(*number);
        throw Error(place_of(field), quote(field.substr(0, 40)) + " is not a coordinate",
                    "write four whole numbers, x1 y1 x2 y2");
    }

    /// The point in the fields numbered `x` and `y`.
    [[nodiscard]] Point point_at(std::size_t x, std::size_t y, const PointReader& points) const {
        const Point written{coordinate(fields_[x]), coordinate(fields_[y])};
        return points.pixel(written, points.contains(written) ? Place{} : place_of(fields_[x]));
    }

    [[nodiscard]] Point point_of(const Json& json) const {
        if (json.is(Json::Kind::string)) return points_.pixel(json.string(), json.place());
        const Point written = json.point();
        return points_.pixel(written, points_.contains(written) ? Place{} : json.place());
    }

    [[nodiscard]] PathQuery parse_json(std::string_view text) const {
        if (text.ends_with(',')) text.remove_suffix(1);
        const Json json = Json::parse({source_.name(), std::string(text)}, line_number_);
        PathQuery query{point_of(json.at("from")), {}};
        const Json to = json.at("to");
        const std::vector<Json> goals = to.one_or_many();
        if (goals.empty() || goals.front().is(Json::Kind::number)) return {query.from, {point_of(to)}};
        for (const Json& goal : goals)
            query.goals.push_back(point_of(goal));
        return query;
    }

    /// Counts from the line's end, since a map's name may hold separators.
    PathQuery parse_scenario() {
        const std::size_t width = fields_.size() - 7;
        const Size size{coordinate(fields_[width]), coordinate(fields_[width + 1])};
        const Grid& grid = points_.router.search().grid();
        if (size != grid.walkable.size() && !std::exchange(has_warned_, true))
            points_.level.session().warn(
                {source_.name(), line_number_},
                fmt::format("this scenario is for a map of {} by {} cells, and the grid has {} by {}", size.w,
                            size.h, grid.columns(), grid.rows()));
        const PointReader cells{points_.level, points_.router, PointUnits::cells};
        return {point_at(width + 2, width + 3, cells), {point_at(width + 4, width + 5, cells)}};
    }

    /// Takes a scenario's version, a spreadsheet's hint, column names, or a title just above those.
    bool take_preamble() {
        constexpr int longest_title = 4;
        if (parse_integer(fields_.front())) return false;
        const std::string first = lower(fields_.front());
        if (first == "version" && fields_.size() == 2 && parse_number(fields_[1])) return true;
        if (has_begun_) return false;
        if (first.starts_with("sep=")) return true;
        Fields fields = fields_;
        std::string_view ahead = rest_;
        for (int i = 0; i <= longest_title; ++i) {
            if (const auto named = columns_named(fields)) {
                columns_ = *named;
                return true;
            }
            split_fields(take_line(ahead), fields);
        }
        return false;
    }

    std::optional<PathQuery> parse_line() {
        const std::string_view text = trim(line_);
        if (text.starts_with('{')) return parse_json(text);
        if (text.starts_with("//")) return std::nullopt;
        split_fields(text, fields_);
        fields_.erase(std::find_if(fields_.begin(), fields_.end(), starts_comment), fields_.end());
        if (fields_.empty() || take_preamble()) return std::nullopt;
        if (fields_.size() == columns_.count) {
            const auto [x1, y1, x2, y2] = columns_.places;
            return PathQuery{point_at(x1, y1, points_), {point_at(x2, y2, points_)}};
        }
        if (columns_.count != QueryColumns{}.count)
            throw Error(place_of(text),
                        fmt::format("this row has {} values for {} columns", fields_.size(), columns_.count),
                        "fill every column, with no space inside a value");
        if (fields_.size() >= scenario_fields && !parse_number(fields_[1])) return parse_scenario();
        throw Error(place_of(text), "this line is not a query",
                    R"(write x1 y1 x2 y2, {"from": [x,y], "to": [x,y]} or a line of a Moving AI .scen)");
    }

    PointReader points_;
    LineSource source_;
    std::string lines_;
    std::string_view rest_;  ///< Of `lines_`.
    std::string_view line_;
    int line_number_ = 0;
    Fields fields_;
    QueryColumns columns_;
    bool has_begun_ = false;
    bool has_warned_ = false;
    std::exception_ptr failure_;
};

QueryReader::QueryReader(PointReader points, const std::string& path)
    : state_(std::make_unique<State>(points, path)) {}

QueryReader::~QueryReader() = default;

std::vector<PathQuery> QueryReader::next(std::size_t most) {
    return state_->next(most);
}

std::optional<double> QueryReader::progress() const {
    return state_->progress();
}

}  // namespace walkbake
