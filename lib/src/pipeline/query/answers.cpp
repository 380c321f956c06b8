#include <walkbake/io/parallel.hpp>
#include <walkbake/query/answers.hpp>

namespace walkbake {
namespace {

void send(const std::vector<std::string>& answers, Output& out, QueryReader& queries) {
    try {
        for (const std::string& answer : answers)
            out.write(answer);
        out.flush();
    } catch (const ClosedPipe&) {
        // Nobody reads on, but a bad line later in a file must still fail the run.
        constexpr std::size_t lines_at_once = 4096;
        const bool is_file = queries.progress().has_value();
        while (is_file && !queries.next(lines_at_once).empty()) {
        }
        throw;
    }
}

}  // namespace

void write_route(JsonWriter& json, const Route& route, const PathQuery& query, const RouteOptions& options,
                 const Coordinates& coordinates) {
    json.field("found", route.found);
    if (options.nearest) json.field("partial", route.partial);
    if (route.reason) json.field("reason", name_of(*route.reason));
    if (route.found && query.goals.size() > 1) json.field("goal", route.goal);
    json.field("length", route.found ? std::optional(route.length) : std::nullopt);
    json.field("cost", route.found ? std::optional(route.cost) : std::nullopt);
    if (!options.list_cells) return;
    json.field("cells", coordinates.shown(route.cells))
        .field("waypoints", coordinates.shown(route.waypoints));
    if (!route.wraps.empty()) json.field("wraps", route.wraps);
}

void answer_queries(Session& session, QueryReader& queries, const Router& router, const RouteOptions& options,
                    Output& out, const LineWriter& write_line, const Coordinates& coordinates) {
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
                write_line(json, [&](JsonWriter& line) {
                    write_route(line, route, batch[i], options, coordinates);
                });
            }
            answers[job] = text.take();
        });
        send(answers, out, queries);
        if (const auto done = queries.progress()) session.progress("paths", *done);
    }
}

}  // namespace walkbake
