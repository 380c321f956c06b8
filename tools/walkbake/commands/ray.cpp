#include "map_options.hpp"
#include "route_options.hpp"

#include <walkbake/query/answers.hpp>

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
        declare_units(options, units_);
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
        const World world = load_world(run.session(), maps_, load_);
        std::vector<RayCaster> casters(run.session().threads(), RayCaster(world, !load_.bodies.empty()));
        run.lap("load");

        if (queries_) {
            const auto answer = [&](JsonWriter& json, const Query& ray, int worker) {
                const std::optional<RayHit> hit = casters[worker].cast(ray.from, ray.goals[0].at);
                run.report_line(json,
                                [&](JsonWriter& line) { write_ray(line, world.map(ray.from.map), hit); });
            };
            constexpr std::size_t rays_a_job = 256;
            QueryReader queries(world, *queries_, units_, QueryKind::ray);
            run.report_to([&](Output& out) { queries.answer_all(out, rays_a_job, answer); });
            return Verdict::done;
        }
        const std::array written{Mention{*from_, {"--from"}, units_}, Mention{*to_, {"--to"}, units_}};
        const std::vector<WorldPoint> ends = find_ends(world, written, QueryKind::ray);
        const std::optional<RayHit> hit = casters[0].cast(ends[0], ends[1].at);
        run.report([&](JsonWriter& json) { write_ray(json, world.map(ends[0].map), hit); });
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
