#include <walkbake/io/parallel.hpp>
#include <walkbake/load/art.hpp>
#include <walkbake/report/paths.hpp>

#include <array>
#include <cmath>

namespace walkbake {
namespace {

template <class At>
void write_rows(JsonWriter& json, std::string_view name, const Grid& grid, At at) {
    json.key(name).begin_array();
    for (int y = 0; y < grid.rows(); ++y) {
        json.begin_array();
        for (int x = 0; x < grid.columns(); ++x)
            json.value(at(Cell{x, y}));
        json.end_array();
    }
    json.end_array();
}

/// From bright at 0 to dark at 1, so that it also reads in grey.
Rgba heat(double share) {
    constexpr std::array<Rgba, 5> ramp{{{255, 244, 140, 255},
                                        {252, 160, 60, 255},
                                        {214, 68, 98, 255},
                                        {118, 36, 138, 255},
                                        {30, 22, 92, 255}}};
    const double place = share * (ramp.size() - 1);
    const std::size_t low = std::min(static_cast<std::size_t>(place), ramp.size() - 2);
    const auto mix = [&](std::uint8_t Rgba::*channel) {
        const double part = place - static_cast<double>(low);
        return static_cast<std::uint8_t>(std::lerp(ramp[low].*channel, ramp[low + 1].*channel, part));
    };
    return {mix(&Rgba::r), mix(&Rgba::g), mix(&Rgba::b), 215};
}

/// How many cells span at least `length` pixels of the picture.
int cells_across(double length, const Picture& picture, const Grid& grid) {
    return static_cast<int>(std::ceil(length / (grid.cell_size * picture.zoom())));
}

void draw_heat(Picture& picture, const DistanceField& field, const Grid& grid) {
    const int step = cells_across(1, picture, grid);
    std::vector<Rgba> row(ceil_div(grid.columns(), step));
    for (int y = 0; y < grid.rows(); y += step) {
        for (int x = 0; x < grid.columns(); x += step) {
            const auto distance = field.distance({x, y});
            row[x / step] = distance ? heat(*distance > 0 ? *distance / field.max_distance() : 0)
                                     : palette::ink.with_alpha(0);
        }
        picture.draw_row(row, grid.rect_of({0, y}).corner(), grid.cell_size * step);
    }
}

/// Each mark is a stroke from a cell the way that it flows, with a dot for a head.
void draw_flow(Picture& picture, const DistanceField& field, const Grid& grid) {
    const int step = std::max(cells_across(22, picture, grid), ceil_div(2, grid.cell_size));
    const Point centre{grid.cell_size / 2, grid.cell_size / 2};
    for (int y = step / 2; y < grid.rows(); y += step) {
        for (int x = step / 2; x < grid.columns(); x += step) {
            const auto flow = field.flow({x, y});
            if (!flow) continue;
            const int reach = std::max(1, step * grid.cell_size / (flow->x != 0 && flow->y != 0 ? 3 : 2));
            const Point from = grid.rect_of({x, y}).corner() + centre;
            const bool on_bright = *field.distance({x, y}) < field.max_distance() * 0.4;
            const Rgba colour = (on_bright ? palette::ink : palette::white).with_alpha(170);
            const Point to = from + Point{flow->x * reach, flow->y * reach};
            picture.line(std::array{from, to}, colour, 1.2);
            picture.disc(to, 1.8, colour);
        }
    }
}

}  // namespace

void write_route(JsonWriter& json, const Route& route, const PathQuery& query, const RouteOptions& options) {
    json.field("found", route.found);
    if (options.nearest) json.field("partial", route.partial);
    if (route.reason) json.field("reason", name_of(*route.reason));
    if (route.found && query.goals.size() > 1) json.field("goal", route.goal);
    json.field("length", route.found ? std::optional(route.length) : std::nullopt);
    json.field("cost", route.found ? std::optional(route.cost) : std::nullopt);
    if (options.list_cells) json.field("cells", route.cells).field("waypoints", route.waypoints);
}

void answer_queries(Session& session, QueryReader& queries, const Router& router, const RouteOptions& options,
                    Output& out, const LineWriter& write_line) {
    // A batch's answers wait in memory, so one with cells is smaller.
    constexpr std::size_t jobs_per_thread = 16;
    const std::size_t job_size = options.list_cells ? 8 : 64;
    std::vector<SearchScratch> scratch;
    std::vector<std::string> answers;
    for (;;) {
        const std::vector<PathQuery> batch = queries.next(job_size * jobs_per_thread * session.threads());
        if (batch.empty()) return;
        answers.resize((batch.size() + job_size - 1) / job_size);
        scratch.resize(std::max(scratch.size(), std::min<std::size_t>(answers.size(), session.threads())));
        parallel_for(answers.size(), session.threads(), [&](std::size_t job, int worker) {
            StringOutput text;
            JsonWriter json(text);
            for (std::size_t i = job * job_size; i < std::min(batch.size(), (job + 1) * job_size); ++i) {
                const Route route = router.find(batch[i].from, batch[i].goals, scratch[worker], options);
                write_line(json, [&](JsonWriter& line) { write_route(line, route, batch[i], options); });
            }
            answers[job] = text.take();
        });
        for (const std::string& answer : answers)
            out.write(answer);
        out.flush();
        if (const auto done = queries.progress()) session.progress("paths", *done);
    }
}

Picture route_picture(const Level& level, const NamedBody& body, const Route& route, const PathQuery& query) {
    Picture picture = picture_of(level);
    draw_blocked_cells(picture, level.grid(body));
    picture.line(route.waypoints, palette::ink, 6);
    picture.line(route.waypoints, palette::route, 3);
    for (const Point turn : route.waypoints)
        picture.marker(turn, palette::route, 2.5);
    draw_body(picture, body.body, query.from);
    if (route.found) draw_body(picture, body.body, route.waypoints.back());
    picture.marker(query.from, palette::start);
    for (const Point goal : query.goals)
        picture.marker(goal, palette::goal);
    if (route.reason)
        picture.label(route.reason == NoRoute::start_blocked ? query.from : query.goals[route.goal],
                      name_of(*route.reason));
    return picture;
}

void write_field(JsonWriter& json, const DistanceField& field, const Grid& grid) {
    write_rows(json, "distance", grid, [&](Cell cell) { return field.distance(cell); });
    write_rows(json, "flow", grid, [&](Cell cell) { return field.flow(cell); });
}

void write_field_csv(Output& out, const DistanceField& field, const Grid& grid) {
    JsonWriter numbers(out);
    for (int y = 0; y < grid.rows(); ++y) {
        for (int x = 0; x < grid.columns(); ++x)
            numbers.value(field.distance({x, y}).value_or(-1));
        numbers.end_line();
    }
}

Picture field_picture(const Level& level, const DistanceField& field, const Grid& grid,
                      std::span<const Point> goals) {
    Picture picture = picture_of(level);
    draw_heat(picture, field, grid);
    draw_flow(picture, field, grid);
    for (const Point goal : goals)
        picture.marker(goal, palette::start, 7);
    return picture;
}

}  // namespace walkbake
