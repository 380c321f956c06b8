#include <walkbake/io/strings.hpp>
#include <walkbake/query/queries.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/scene/scene.hpp>
#include <walkbake/world/coordinates.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace walkbake {
namespace {

/// The cells of a map's grid, as a user counts them. The last may jut out of the map.
Rect written_cells(const WorldMap& map) {
    const Size size = map.lattice.size();
    const Cell first = map.coordinates.shown(Cell{});
    if (map.lattice.has_tiles()) return Rect::at({first.x, first.y}, map.lattice.bits());
    return {first.x, first.y, ceil_div(size.w, map.cell_size.w), ceil_div(size.h, map.cell_size.h)};
}

bool takes_position(const WorldMap& map, Point written, PointUnits units, QueryKind kind) {
    if (kind == QueryKind::ray) return true;
    if (units == PointUnits::cells) return written_cells(map).contains(written);
    return map.contains(map.pixel_at(written, units));
}

/// As `World::find_point`, but for the positions that only a query takes or refuses.
WorldPoint find_end(const World& world, const Mention& end, std::optional<std::size_t> home, QueryKind kind) {
    const std::string_view text = end.text;
    const std::size_t colon = text.rfind(':');
    if (world.maps().size() == 1) home = 0;
    const auto map = colon == text.npos ? home : world.find_map(trim(text.substr(0, colon)));
    const auto written = parse_point(text.substr(colon + 1));
    if (!map || !written) return world.find_point(end, home);

    const WorldMap& own = world.map(*map);
    const auto is_its_name = [&](const WorldPoint& point) {
        return world.own_name(point) == text.substr(colon + 1);
    };
    if (std::any_of(own.points.begin(), own.points.end(), is_its_name)) return world.find_point(end, home);
    if (takes_position(own, *written, end.units, kind)) return {*map, {}, own.pixel_at(*written, end.units)};
    if (end.units != PointUnits::cells) return world.find_point(end, home);
    const Rect cells = written_cells(own);
    throw Error(
        end.place,
        fmt::format("the cell {},{} lies outside the map {}", written->x, written->y, quote(own.file)),
        fmt::format("keep x from {} to {} and y from {} to {}", cells.x, cells.right() - 1, cells.y,
                    cells.bottom() - 1));
}

WorldPoint find_next_end(const World& world, const Mention& end, const WorldPoint* first, QueryKind kind) {
    if (first == nullptr) return find_end(world, end, std::nullopt, kind);
    WorldPoint point = find_end(world, end, first->map, kind);
    if (kind == QueryKind::path || point.map == first->map) return point;
    throw Error(end.place,
                fmt::format("a {} lies in one map, but {} is not in {}",
                            kind == QueryKind::ray ? "ray" : "field", quote(end.text),
                            quote(world.map(first->map).name)),
                "name places of one map, or use \"walkbake path\" for a way between maps");
}

}  // namespace

std::vector<WorldPoint> find_ends(const World& world, std::span<const Mention> ends, QueryKind kind) {
    std::vector<WorldPoint> points;
    for (const Mention& end : ends)
        points.push_back(find_next_end(world, end, points.empty() ? nullptr : points.data(), kind));
    return points;
}

Query QueryReader::look_up(const WrittenQuery& written) {
    const PointUnits units = written.scenario_size ? PointUnits::cells : units_;
    const Size cells = written_cells(world_.map(0)).size();
    if (written.scenario_size && written.scenario_size != cells && !std::exchange(has_warned_, true))
        world_.session().warn(
            lines_.place_of(written.from),
            fmt::format("this scenario is for a map of {} by {} cells, and the grid has {} by {}",
                        written.scenario_size->w, written.scenario_size->h, cells.w, cells.h));
    if (kind_ == QueryKind::ray && written.goals.size() != 1)
        throw Error(lines_.place_of(written.from), "a ray has one end to go to",
                    "give each a line of its own");

    const auto find = [&](const WrittenEnd& end, const WorldPoint* first) -> WorldPoint {
        // A mention costs more than a short query.
        if (end.at && world_.maps().size() == 1 && takes_position(world_.map(0), *end.at, units, kind_))
            return {0, {}, world_.map(0).pixel_at(*end.at, units)};
        return find_next_end(world_, lines_.mention_of(end, units), first, kind_);
    };
    Query found{find(written.from, nullptr), {}};
    for (const WrittenEnd& goal : written.goals)
        found.goals.push_back(find(goal, &found.from));
    if (written.vias && kind_ == QueryKind::path) {
        for (const WrittenEnd& via : ends_in(*written.vias))
            found.vias.push_back(find(via, &found.from));
    } else {
        for (const Mention& via : vias_)
            found.vias.push_back(find_next_end(world_, via, &found.from, kind_));
    }
    return found;
}

std::vector<Query> QueryReader::next(std::size_t most) {
    std::vector<Query> queries;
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

void QueryReader::send(std::string_view answers, Output& out, bool is_last) {
    try {
        out.write(answers);
        if (is_last) out.flush();
    } catch (const ClosedPipe&) {
        // Nobody reads on, but a bad line later in a file must still fail the run.
        constexpr std::size_t lines_at_once = 4096;
        const bool is_file = lines_.progress().has_value();
        while (is_file && !next(lines_at_once).empty()) {
        }
        throw;
    }
}

void QueryReader::answer_all(Output& out, std::size_t job_size, const Answer& answer) {
    struct Job {
        std::string answers;
        std::exception_ptr failure;  ///< Of the query after those.
    };
    constexpr std::size_t jobs_per_thread = 16;
    Session& session = world_.session();
    for (;;) {
        const std::vector<Query> batch = next(job_size * jobs_per_thread * session.threads());
        if (batch.empty()) return;
        std::vector<Job> jobs((batch.size() + job_size - 1) / job_size);
        parallel_for(jobs.size(), session.threads(), [&](std::size_t job, int worker) {
            StringOutput text;
            JsonWriter json(text);
            try {
                for (std::size_t i = job * job_size; i < std::min(batch.size(), (job + 1) * job_size); ++i)
                    answer(json, batch[i], worker);
            } catch (const Error&) {
                jobs[job].failure = std::current_exception();
            }
            jobs[job].answers = text.take();
        });
        for (const Job& job : jobs) {
            send(job.answers, out, job.failure || &job == &jobs.back());
            if (job.failure) std::rethrow_exception(job.failure);
        }
        if (const auto done = lines_.progress()) session.progress("queries", *done);
    }
}

}  // namespace walkbake
