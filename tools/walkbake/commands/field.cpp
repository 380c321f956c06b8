#include "map_options.hpp"
#include "route_options.hpp"

#include <walkbake/draw/results.hpp>
#include <walkbake/export/field.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/routing.hpp>

namespace walkbake::cli {
namespace {

void write_summary(JsonWriter& json, const Grid& grid, const std::vector<Cell>& goals,
                   const DistanceField& field) {
    json.field("cell", grid.cell_size).field("columns", grid.columns()).field("rows", grid.rows());
    if (grid.tiling) json.field("cell_size", Point{grid.tiling->cell_size.w, grid.tiling->cell_size.h});
    json.field("goals", goals).field("reachable_cells", field.reached_cells());
    json.field("max_distance", field.max_distance());
}

class FieldCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.list("--to", "POINT", "A goal: X,Y or the name of a point; repeatable", goals_).required();
        declare_units(options, units_);
        declare_moves(options, moves_);
        options.list("-o,--output", "FILE",
                     "Write the field as .json, its distances as .csv, or its heat map as .png, and leave "
                     "the arrays out of the report; repeatable",
                     outputs_);
        declare_picture(options, "Draw a heat map of the distances over the art", picture_);
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        load_.import.with_art = picture_.has_value();
        for (const std::string& output : outputs_) {
            const std::string format = extension_of(output);
            if (format != ".json" && format != ".csv" && format != ".png")
                throw Error({output}, "a field cannot be written in this format", "use .json, .csv or .png");
            load_.import.with_art = load_.import.with_art || format == ".png";
        }
        const World world = load_world(run.session(), maps_, load_);
        std::vector<Mention> written;
        for (const std::string& goal : goals_)
            written.push_back({goal, {"--to"}, units_});
        const std::vector<WorldPoint> goals = find_ends(world, written, QueryKind::field);
        const std::size_t map = goals.front().map;
        const auto kept = load_.import.with_art ? world.level_with_art(map) : world.level(map);
        const Level& level = *kept;
        const Router router = router_for(level, level.default_body(), {.algorithm = Algorithm::astar});
        const Grid& grid = router.search().grid();
        const Moves moves = moves_.value_or(default_moves(grid));
        run.lap("load");

        std::vector<Point> pixels;
        std::vector<Cell> cells;
        SearchScratch scratch;
        for (std::size_t i = 0; i < goals.size(); ++i) {
            pixels.push_back(goals[i].at);
            if (const auto cell = router.cell_for(pixels.back(), scratch, moves)) {
                cells.push_back(*cell);
            } else {
                run.session().warn({"--to"}, quote(goals_[i]) + " joins no walkable cell, so it is left out");
            }
        }
        const DistanceField field(grid, cells, moves);
        run.lap("search");

        const std::vector<Cell> shown = level.coordinates().shown(cells);
        const auto whole = [&](JsonWriter& json) {
            write_summary(json, grid, shown, field);
            write_field(json, field, grid);
        };
        const auto draw = [&](Output& out) {
            write_png(out, field_picture(level, field, grid, pixels).image());
        };
        if (picture_) run.session().write(*picture_, draw);
        for (const std::string& output : outputs_) {
            run.session().write(output, [&, format = extension_of(output)](Output& out) {
                if (format == ".png") return draw(out);
                if (format == ".csv") return write_field_csv(out, field, grid);
                JsonWriter json(out);
                whole(json.begin_object().field("schema", 1));
                json.end_object().end_line();
            });
        }
        run.report([&](JsonWriter& json) {
            outputs_.empty() ? whole(json) : write_summary(json, grid, shown, field);
        });
        return cells.empty() ? Verdict::negative : Verdict::done;
    }

private:
    std::vector<std::string> maps_;
    std::vector<std::string> goals_;
    std::vector<std::string> outputs_;
    std::optional<std::string> picture_;
    PointUnits units_ = PointUnits::pixels;
    std::optional<Moves> moves_;
    LoadOptions load_;
};

}  // namespace

CommandInfo field_command() {
    return {"field",
            "Find every cell's distance and first step toward a set of goals",
            {"walkbake field level.wbk --to 900,500 --to 40,460 -o field.json",
             "walkbake field cave.level.json --to exit --picture heat.png -o distances.csv"},
            make_command<FieldCommand>};
}

}  // namespace walkbake::cli
