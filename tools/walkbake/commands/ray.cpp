#include "map_options.hpp"

#include <walkbake/query/rays.hpp>

namespace walkbake::cli {
namespace {

class RayCommand final : public Command {
public:
    void declare(Options& options) override {
        declare_maps(options, maps_);
        options.text("--from", "POINT", "Where it starts: X,Y or the name of a point", from_);
        options.text("--to", "POINT", "Where it ends, inside the map or not", to_);
        options.text("--queries", "FILE",
                     "Answer each line of x1 y1 x2 y2 or JSON Lines; - is standard input", queries_);
        options.choice("--units", "What X,Y counts (default pixels)", {"pixels", "cells"},
                       [this](std::size_t chosen) { units_ = static_cast<PointUnits>(chosen); });
        declare_grid_options(options, load_);
        declare_mask_options(options, load_);
    }

    Verdict run(Run& run) override {
        if (!queries_ && (!from_ || !to_))
            throw Error({"walkbake ray"}, from_ ? "--to is missing" : "--from is missing",
                        "give --from X,Y and --to X,Y, or --queries FILE");
        if (queries_ && (from_ || to_))
            throw Error({"--queries"}, "this does not go with --from or --to",
                        "give either one ray or a file of queries");
        const Level level = load_level(run.session(), maps_, load_);
        const RayCaster rays(level, !load_.bodies.empty(), units_);
        run.lap("load");

        if (queries_) {
            const auto write_line = [&run](JsonWriter& json, const auto& fields) {
                run.report_line(json, fields);
            };
            run.report_to([&](Output& out) { rays.answer_queries(*queries_, out, write_line); });
            return Verdict::done;
        }
        const Point from = rays.pixel({*from_, {"--from"}});
        const Point to = rays.pixel({*to_, {"--to"}});
        run.report([&](JsonWriter& json) { rays.write_answer(json, from, to); });
        return Verdict::done;
    }

private:
    std::vector<std::string> maps_;
    std::optional<std::string> from_;
    std::optional<std::string> to_;
    std::optional<std::string> queries_;
    PointUnits units_ = PointUnits::pixels;
    LoadOptions load_;
};

}  // namespace

CommandInfo ray_command() {
    return {"ray",
            "Find the first solid pixel on a line, or with --body where that body stops",
            {"walkbake ray walls.png --from 40,40 --to 900,500",
             "walkbake ray level.wbk --from spawn --to exit --body hero",
             "walkbake ray level.wbk --queries sights.txt"},
            make_command<RayCommand>};
}

}  // namespace walkbake::cli
