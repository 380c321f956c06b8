#include "map_options.hpp"
#include "route_options.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/draw/world_route.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/query/answers.hpp>
#include <walkbake/replay/walkthrough.hpp>

namespace walkbake::cli {
namespace {

/// What to tell a person about a `route` that was not found. `vias` are the query's, as he wrote them.
std::string explain(const WorldRoute& route, const Query& query, const World& world,
                    std::span<const std::string> vias, bool nearest) {
    const bool is_start = route.reason == NoRoute::start_blocked;
    const WorldPoint& end = route.via ? query.vias[*route.via] : is_start ? query.from : query.goals.front();
    const std::shared_ptr<const Level> level = world.level(end.map);
    const bool fits = level->grid(level->default_body()).rule.kind == CellRule::Kind::fit;
    const std::string blocked = fits ? "the body cannot stand at " : "a blocked cell covers ";
    const std::string goal = route.via ? "--via " + vias[*route.via] : "the goal";
    const std::size_t passed = route.via.value_or(vias.size());
    const std::string start = passed > 0 ? "--via " + vias[passed - 1] : "the start";
    switch (*route.reason) {
    case NoRoute::start_blocked: return blocked + "the start";
    case NoRoute::goal_blocked:
        if (route.via) return blocked + goal;
        return blocked + goal +
               (nearest ? ", and no way on the grid leads into its map"
                        : "; --nearest goes as close as it can");
    case NoRoute::unreachable:
        return goal + " is cut off from " + start + "; \"walkbake check\" finds the gap";
    default:
        return "the body can get " + (route.via ? "to " + goal : "there") + ", but not on this grid; use " +
               (route.suggested_cell ? "--cell " + std::to_string(*route.suggested_cell)
                                     : "a smaller --cell");
    }
}

DrawnWalk drawn(const WorldRoute& route, const Query& query) {
    DrawnWalk walk{query.from, query.goals, {}, route.reason, route.goal, query.vias, route.via};
    for (const WorldRoute::Leg& leg : route.legs)
        walk.legs.push_back({leg.map, leg.route, leg.fetched});
    return walk;
}

Walkthrough walkthrough_of(const World& world, const WorldRoute& route) {
    Walkthrough play{world.level(route.legs.front().map)->default_body(), {}};
    for (const WorldRoute::Leg& leg : route.legs)
        play.legs.push_back({leg.map, leg.route.waypoints, leg.route.wraps, leg.link});
    if (route.taken_away) {
        const auto [link, landing] = *route.taken_away;
        play.legs.back().link = link;
        play.legs.push_back({*world.links()[link].to_map, {landing}});
    }
    return play;
}

class PathCommand final : public Command {
public:
    void declare(Options& options) override {
        RouteOptions& route = options_.route;
        declare_maps(options, maps_);
        options.text("--from", "POINT", "The start: X,Y or the name of a point", from_);
        options.list("--to", "POINT", "The goal; of several, the cheapest to reach is taken", goals_);
        options.list("--via", "POINT", "Stop here on the way; several are visited in their order", vias_);
        options.text("--queries", "FILE",
                     "Answer each line of x1 y1 x2 y2, JSON Lines or a Moving AI .scen; - is standard input",
                     queries_);
        declare_units(options, units_);
        declare_moves(options, options_.moves);
        options.choice("--algorithm", "All give the same cost (default auto, the fastest here)",
                       {"auto", "astar", "jps", "index"},
                       [&route](std::size_t i) { route.search.algorithm = static_cast<Algorithm>(i); });
        options.flag("--nearest", "If the goal is blocked or cut off, go to the closest reachable cell",
                     route.nearest);
        options.flag("--smooth", "Go at any angle; without costs, by the shortest way", route.smooth);
        options.flag("--tidy", "Of the cheapest paths take one with the very fewest turns", route.tidy);
        options.integer("--margin", "N", "Keep N pixels off the walls wherever there is room", route.margin,
                        0, limits::body_side);
        options.flag("--waypoints-only", "Leave out cells", waypoints_only_);
        options.flag("--length-only", "Leave out cells and waypoints", length_only_);
        options.text("--trace", "FILE", "Save the route as a trace that replay runs", trace_);
        declare_picture(options, "Draw the route over the art", picture_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        require_one_kind_of_query();
        options_.route.list_cells = !length_only_ && !waypoints_only_;
        options_.needs_waypoints = !length_only_ || picture_ || trace_;
        load_.import.with_art = picture_.has_value();
        const World world = load_world(run.session(), maps_, load_);
        WorldRouter router(world, options_);
        if (world.maps().size() == 1) note_stand_in(*world.level(0));
        run.lap("load");
        if (!queries_) return answer_one(run, world, router);

        std::vector<WorldRouter> routers(run.session().threads(), router);
        const auto answer = [&](JsonWriter& json, const Query& query, int worker) {
            const WorldRoute route = routers[worker].find(query.from, query.goals, query.vias);
            run.report_line(json, [&](JsonWriter& line) {
                write_route(line, world, route, query.goals.size(), options_.route, !length_only_);
            });
        };
        QueryReader queries(world, *queries_, units_, QueryKind::path, mentions(vias_, "--via"));
        // A batch's answers wait in memory, so one with cells is smaller.
        run.report_to(
            [&](Output& out) { queries.answer_all(out, options_.route.list_cells ? 8 : 64, answer); });
        return Verdict::done;
    }

private:
    void require_one_kind_of_query() const {
        if (!queries_ && (!from_ || goals_.empty()))
            throw Error({"walkbake path"}, from_ ? "--to is missing" : "--from is missing",
                        "give --from X,Y and --to X,Y, or --queries FILE");
        if (queries_ && (from_ || !goals_.empty() || picture_ || trace_))
            throw Error({"--queries"}, "this does not go with --from, --to, --picture or --trace",
                        "give either one path or a file of queries");
        if (length_only_ && waypoints_only_)
            throw Error({"--waypoints-only"}, "this does not go with --length-only", "give one of the two");
    }

    [[nodiscard]] std::vector<Mention> mentions(const std::vector<std::string>& places,
                                                const std::string& flag) const {
        std::vector<Mention> written;
        for (const std::string& place : places)
            written.push_back({place, {flag}, units_});
        return written;
    }

    [[nodiscard]] Query find_query(const World& world) const {
        std::vector<Mention> written{{*from_, {"--from"}, units_}};
        for (const std::vector<Mention>& more : {mentions(goals_, "--to"), mentions(vias_, "--via")})
            written.insert(written.end(), more.begin(), more.end());
        const std::vector<WorldPoint> ends = find_ends(world, written, QueryKind::path);
        const auto first_via = ends.end() - std::ssize(vias_);
        return {ends.front(), {ends.begin() + 1, first_via}, {first_via, ends.end()}};
    }

    void note_stand_in(const Level& level) const {
        SearchOptions asked = options_.route.search;
        if (asked.algorithm == Algorithm::automatic) return;
        const Grid& grid = level.grid(level.default_body());
        asked.moves = options_.moves.value_or(default_moves(grid));
        const Result<Router> router = level.on_map(level.default_body()).router(asked);
        const Algorithm used = router ? router->search().algorithm_for(asked) : asked.algorithm;
        if (used == asked.algorithm) return;
        const std::string why = SearchIndex::suits(grid)
                                    ? "an index holds 8-way paths"
                                    : "this grid has one-way sides, fences or wrapping edges";
        level.session().note({"--algorithm"},
                             why + (used == Algorithm::jps ? ", so jps is used" : ", so astar is used"));
    }

    Verdict answer_one(Run& run, const World& world, WorldRouter& router) const {
        const Query query = find_query(world);
        const WorldRoute route = router.find(query.from, query.goals, query.vias);
        run.lap("search");

        if (picture_)
            run.session().write(
                *picture_, [&](Output& out) { write_png(out, walk_picture(world, drawn(route, query))); });
        if (trace_ && route.found()) {
            run.session().write(*trace_, [&](Output& out) {
                JsonWriter json(out);
                write_trace(json, world, walkthrough_of(world, route));
                json.end_line();
            });
        }
        if (!route.found()) {
            const std::string& file = world.source().is_lone ? world.map(0).file : world.source().file;
            run.session().say(prefix_of({file}) + "no path: " +
                              without_controls(explain(route, query, world, vias_, options_.route.nearest)));
        }
        run.report([&](JsonWriter& json) {
            write_route(json, world, route, goals_.size(), options_.route, !length_only_);
        });
        return route.found() ? Verdict::done : Verdict::negative;
    }

    std::vector<std::string> maps_;
    std::optional<std::string> from_;
    std::vector<std::string> goals_;
    std::vector<std::string> vias_;
    std::optional<std::string> queries_;
    std::optional<std::string> picture_;
    std::optional<std::string> trace_;
    PointUnits units_ = PointUnits::pixels;
    WorldRouteOptions options_;
    bool waypoints_only_ = false;
    bool length_only_ = false;
    LoadOptions load_ = with_open_gates();
};

}  // namespace

CommandInfo path_command() {
    return {"path",
            "Find the cheapest path between two points",
            {"walkbake path level.wbk --from 40,40 --to 900,500",
             "walkbake path cave.level.json --from spawn --to exit --smooth --picture route.png",
             "walkbake path game.world.json --from town:spawn --to keep:king --gates keys --trace win.json",
             "walkbake path cave.level.json --from post --via well --via gate --to post --waypoints-only",
             "walkbake path arena.map --queries arena.map.scen --length-only"},
            make_command<PathCommand>};
}

}  // namespace walkbake::cli
