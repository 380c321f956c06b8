#include <walkbake/io/parallel.hpp>
#include <walkbake/query/answers.hpp>

namespace walkbake {

void write_route(JsonWriter& json, const Route& route, const PathQuery& query, const RouteOptions& options) {
    json.field("found", route.found);
    if (options.nearest) json.field("partial", route.partial);
    if (route.reason) json.field("reason", name_of(*route.reason));
    if (route.found && query.goals.size() > 1) json.field("goal", route.goal);
    json.field("length", route.found ? std::optional(route.length) : std::nullopt);
    json.field("cost", route.found ? std::optional(route.cost) : std::nullopt);
    if (options.list_cells) json.field("cells", route.cells).field("waypoints", route.waypoints);
    if (options.list_cells && !route.wraps.empty()) json.field("wraps", route.wraps);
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

}  // namespace walkbake
