#include <walkbake/io/strings.hpp>
#include <walkbake/query/queries.hpp>
#include <walkbake/query/query_lines.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/scene/scene.hpp>
#include <walkbake/world/coordinates.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace walkbake {

bool PointReader::contains(Point written) const {
    if (units == PointUnits::pixels) return Rect::at({}, level.size()).contains(level.pixel_at(written));
    const Cell cell = level.coordinates().read(Cell{written.x, written.y});
    return Rect::at({}, router.search().grid().walkable.size()).contains(Point{cell.x, cell.y});
}

Point PointReader::pixel(Point written, const Place& place) const {
    if (units == PointUnits::pixels) return level.require_inside(level.pixel_at(written), place);
    if (contains(written)) return router.pixel_of(level.coordinates().read(Cell{written.x, written.y}));
    const Grid& grid = router.search().grid();
    const Cell first = level.coordinates().shown(Cell{0, 0});
    const Cell last = level.coordinates().shown(Cell{grid.columns() - 1, grid.rows() - 1});
    throw Error(place,
                fmt::format("the cell {},{} lies outside the map {}", written.x, written.y,
                            quote(level.scene().file)),
                fmt::format("keep x from {} to {} and y from {} to {}", first.x, last.x, first.y, last.y));
}

Point PointReader::pixel(const std::string& text, const Place& place) const {
    const auto& named = level.scene().points;
    const bool is_name =
        std::any_of(named.begin(), named.end(), [&](const PointSpec& point) { return point.name == text; });
    const std::optional<Point> written = is_name ? std::nullopt : parse_point(text);
    return written ? pixel(*written, place) : level.point(text, place);
}

class QueryReader::State {
public:
    State(PointReader points, const std::string& path)
        : points_(points), lines_(points.level.session(), path) {}

    std::vector<PathQuery> next(std::size_t most) {
        std::vector<PathQuery> queries;
        try {
            while (queries.size() < most && !failure_) {
                const WrittenQuery* written = lines_.next(queries.empty());
                if (written == nullptr) break;
                queries.push_back(look_up(*written));
            }
        } catch (const Error&) {
            failure_ = std::current_exception();
        }
        if (failure_ && queries.empty()) std::rethrow_exception(failure_);
        return queries;
    }

    [[nodiscard]] std::optional<double> progress() const { return lines_.progress(); }

private:
    [[nodiscard]] Point pixel_of(const WrittenEnd& end, const PointReader& points) const {
        if (!end.at) return points.pixel(end.name, lines_.place_of(end));
        return points.pixel(*end.at, points.contains(*end.at) ? Place{} : lines_.place_of(end));
    }

    void warn_of_other_map(const WrittenQuery& scenario) {
        const Size size = *scenario.scenario_size;
        const Grid& grid = points_.router.search().grid();
        if (size == grid.walkable.size() || std::exchange(has_warned_, true)) return;
        points_.level.session().warn(
            lines_.place_of(scenario.from),
            fmt::format("this scenario is for a map of {} by {} cells, and the grid has {} by {}", size.w,
                        size.h, grid.columns(), grid.rows()));
    }

    PathQuery look_up(const WrittenQuery& written) {
        PointReader points = points_;
        if (written.scenario_size) {
            warn_of_other_map(written);
            points.units = PointUnits::cells;
        }
        PathQuery query{pixel_of(written.from, points), {}};
        for (const WrittenEnd& goal : written.goals)
            query.goals.push_back(pixel_of(goal, points));
        return query;
    }

    PointReader points_;
    QueryLines lines_;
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
