#include "map_options.hpp"
#include "route_options.hpp"
#include "world_path.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/draw/results.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/query/answers.hpp>
#include <walkbake/world/routing.hpp>

namespace walkbake::cli {
namespace {

/// What to tell a person about `reason`.
std::string explain(NoRoute reason, const Grid& grid) {
    const std::string blocked =
        grid.rule.kind == CellRule::Kind::fit ? "the body cannot stand at " : "a blocked cell covers ";
    switch (reason) {
    case NoRoute::start_blocked: return blocked + "the start";
    case NoRoute::goal_blocked: return blocked + "the goal; --nearest goes as close as it can";
    case NoRoute::unreachable: return "the goal is cut off from the start; \"walkbake check\" finds the gap";
    default: return "the body can get there, but not on this grid; use a smaller --cell";
    }
}

bool has_links(const Level& level) {
    return level.scene().kind == MapKind::wbk ? !level.map().links().empty() : !level.scene().links.empty();
}

class PathCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.text("--from", "POINT", "The start: X,Y or the name of a point", from_);
        options.list("--to", "POINT", "The goal; of several, the cheapest to reach is taken", goals_);
        options.text("--queries", "FILE",
                     "Answer each line of x1 y1 x2 y2, JSON Lines or a Moving AI .scen; - is standard input",
                     queries_);
        declare_route_options(options, units_, moves_);
        options.choice("--algorithm", "All give the same cost (default auto, the fastest here)",
                       {"auto", "astar", "jps", "index"},
                       [this](std::size_t i) { route_.search.algorithm = static_cast<Algorithm>(i); });
        options.flag("--nearest", "If the goal is blocked or cut off, go to the closest reachable cell",
                     route_.nearest);
        options.flag("--smooth", "Straighten the waypoints into legs at any angle", route_.smooth);
        options.flag("--tidy", "Of the cheapest paths take one with the fewest turns", route_.tidy);
        options.integer("--margin", "N", "Keep N pixels off the walls wherever there is room", route_.margin,
                        0, limits::body_side);
        options.flag("--length-only", "Leave out cells and waypoints", length_only_);
        declare_picture(options, "Draw the route over the art", picture_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        require_one_kind_of_query();
        route_.list_cells = !length_only_;
        load_.import.with_art = picture_.has_value();
        const PathRequest request{from_,    goals_, queries_,
                                  picture_, units_, {route_, moves_, load_.gates == GateMode::shut}};
        if (auto source = find_world(run.session(), maps_, load_.import))
            return path_through_links(run, World(run.session(), *std::move(source), load_), request);
        const Level level = load_level(run.session(), maps_, load_);
        if (has_links(level)) {
            const World alone(level);
            if (has_usable_link(alone)) return path_through_links(run, alone, request);
        }
        route_.search.moves = moves_.value_or(default_moves(level.grid(level.default_body())));
        const Router router = router_for(level, level.default_body(), route_.search);
        note_stand_in(run.session(), router.search());
        run.lap("load");

        const PointReader points{level, router, units_};
        if (!queries_) return answer_one(run, points);
        QueryReader queries(points, *queries_);
        run.report_to([&](Output& out) {
            answer_queries(
                run.session(), queries, router, route_, out,
                [&run](JsonWriter& json, const auto& fields) { run.report_line(json, fields); },
                level.coordinates());
        });
        return Verdict::done;
    }

private:
    void require_one_kind_of_query() const {
        if (!queries_ && (!from_ || goals_.empty()))
            throw Error({"walkbake path"}, from_ ? "--to is missing" : "--from is missing",
                        "give --from X,Y and --to X,Y, or --queries FILE");
        if (queries_ && (from_ || !goals_.empty() || picture_))
            throw Error({"--queries"}, "this does not go with --from, --to or --picture",
                        "give either one path or a file of queries");
    }

    void note_stand_in(Session& session, const GridSearch& search) const {
        const Algorithm wanted = route_.search.algorithm;
        const Algorithm used = search.algorithm_for(route_.search);
        if (wanted == Algorithm::automatic || wanted == used) return;
        const std::string why = SearchIndex::suits(search.grid())
                                    ? "an index holds 8-way paths"
                                    : "this grid has one-way sides, fences or wrapping edges";
        session.note({"--algorithm"},
                     why + (used == Algorithm::jps ? ", so jps is used" : ", so astar is used"));
    }

    Verdict answer_one(Run& run, const PointReader& points) const {
        PathQuery query{points.pixel(*from_, {"--from"}), {}};
        for (const std::string& goal : goals_)
            query.goals.push_back(points.pixel(goal, {"--to"}));
        SearchScratch scratch;
        const Route route = points.router.find(query.from, query.goals, scratch, route_);
        run.lap("search");

        const Level& level = points.level;
        if (picture_) {
            const Picture picture =
                route_picture(level, level.default_body(), route, query.from, query.goals);
            run.session().write(*picture_, [&](Output& out) { write_png(out, picture.image()); });
        }
        if (!route.found)
            run.session().say(prefix_of({level.scene().file}) +
                              "no path: " + explain(*route.reason, points.router.search().grid()));
        run.report([&](JsonWriter& json) { write_route(json, route, query, route_, level.coordinates()); });
        return route.found ? Verdict::done : Verdict::negative;
    }

    std::vector<std::string> maps_;
    std::optional<std::string> from_;
    std::vector<std::string> goals_;
    std::optional<std::string> queries_;
    std::optional<std::string> picture_;
    PointUnits units_ = PointUnits::pixels;
    std::optional<Moves> moves_;
    RouteOptions route_;
    bool length_only_ = false;
    LoadOptions load_;
};

}  // namespace

CommandInfo path_command() {
    return {"path",
            "Find the cheapest path between two points",
            {"walkbake path level.wbk --from 40,40 --to 900,500",
             "walkbake path cave.level.json --from spawn --to exit --smooth --picture route.png",
             "walkbake path game.world.json --from village:spawn --to castle:throne",
             "walkbake path arena.map --queries arena.map.scen --length-only"},
            make_command<PathCommand>};
}

}  // namespace walkbake::cli
