// usage: path [PART [QUERIES]]. PART is peers, turns, smooth, costs, fields, shell or batch, or the name of
// one map to race on.
#include "boost_astar.hpp"
#include "course.hpp"
#include "harness/harness.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/world/routing.hpp>

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace walkbake::bench {
namespace {

constexpr const char* noise_map = "random512-10-0";

/// The speed of astar, jps and the index against Boost.Graph.
std::array<double, 3> race(const std::string& name, std::size_t count) {
    const Course course(name);
    const Queries queries = course.sample(count);

    BoostAstar peer(course.grid);
    std::optional<SearchIndex> index;
    SearchScratch scratch;
    std::vector<Cell> cells;
    std::array<std::vector<double>, 4> lengths;
    const auto build = [&] { index = *SearchIndex::build(course.grid); };
    const auto boost = [&] {
        lengths[0].clear();
        for (const auto& [from, to] : queries)
            lengths[0].push_back(peer.find(from, to, cells));
    };
    // Laying the grid out for scanning is part of the time.
    const auto ours = [&](Algorithm algorithm) {
        return [&, algorithm, &found = lengths[static_cast<std::size_t>(algorithm)]] {
            const GridSearch search(course.grid, index);
            found.clear();
            for (const auto& [from, to] : queries) {
                const CellPath path = search.find(from, to, scratch, {.algorithm = algorithm}).value();
                cells = path.cells();
                found.push_back(path.cost);
            }
        };
    };
    const auto slow = best_times({boost, ours(Algorithm::astar), build}, 2);
    const double jps = best_times({ours(Algorithm::jps)}, 5)[0];
    const double indexed = best_times({ours(Algorithm::index)}, 5)[0];
    for (const auto& found : lengths)
        require_agreement(same_lengths(found, lengths[0]), "path lengths on " + name);

    const bool is_noise = name == noise_map;
    print_row(name, "`astar`, speed against Boost.Graph", slow[0] / slow[1]);
    print_row(name, "`jps`, the same", slow[0] / jps, is_noise ? at_least(2.5) : Target{});
    print_row(name, "`index`, the same", slow[0] / indexed);
    print_row(name, "building the index, in Boost.Graph queries",
              slow[2] / slow[0] * static_cast<double>(count), at_most(500));
    print_row(name, "size of the index, in MB", static_cast<double>(index->bytes().size()) / 1e6, at_most(5));
    return {slow[0] / slow[1], slow[0] / jps, slow[0] / indexed};
}

void race_all(std::size_t count) {
    print_heading(fmt::format("Paths: {} evenly spaced queries a map, every cell written out", count));
    std::array<double, 3> means{1, 1, 1};
    for (const char* name : game_maps) {
        const auto speeds = race(name, count);
        for (std::size_t i = 0; i < means.size(); ++i)
            means[i] *= std::pow(speeds[i], 1.0 / game_maps.size());
    }
    print_row("Geometric mean of those six", "`astar`, speed against Boost.Graph", means[0], at_least(1.5));
    print_row("Geometric mean of those six", "`jps`, the same", means[1], at_least(60));
    print_row("Geometric mean of those six", "`index`, the same", means[2], at_least(250));
    race(noise_map, count);
}

/// Round ponds of many sizes, with open ground near the edges.
std::string write_ponds(int side) {
    Bitmap solid({side, side});
    std::uint64_t state = 1;
    const auto next = [&state](int below) {
        state = state * 6364136223846793005 + 1442695040888963407;
        return static_cast<int>((state >> 33) % below);
    };
    for (int pond = 0; pond < 300; ++pond) {
        const int radius = 10 + next(110);
        const Point centre{200 + next(side - 400), 200 + next(side - 400)};
        for (int dy = -radius; dy <= radius; ++dy) {
            const auto half = static_cast<int>(std::sqrt(radius * radius - dy * dy));
            fill(solid, {centre.x - half, centre.y + dy, 2 * half, 1});
        }
    }
    Session session;
    std::string file = scratch_path("ponds.png");
    session.write(file, [&](Output& out) { write_png(out, solid, {0, 0, 0, 255}, {}); });
    session.commit();
    return file;
}

/// The least processor time of each command, taking turns.
std::array<double, 2> least_times(const std::array<std::function<double()>, 2>& jobs, int rounds) {
    std::array<double, 2> least{HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < rounds; ++round)
        for (std::size_t i = 0; i < jobs.size(); ++i)
            least[i] = std::min(least[i], jobs[i]());
    return least;
}

void time_one_path() {
    print_heading("One path from a shell, corner to corner");
    const std::string art = write_ponds(4096);
    const std::string baked = scratch_path("ponds.wbk");
    for (const bool with_index : {false, true}) {
        std::vector<std::string> bake{"bake", art, "--cell", "8", "--body", "24x24", "-o", baked};
        if (with_index) bake.emplace_back("--index");
        run_walkbake(bake);
        const auto one_path = [&] {
            const Usage usage = run_walkbake({"path", baked, "--from", "41,43", "--to", "4050,4001"});
            require_agreement(usage.status == 0, "no path across the ponds");
            return usage.processor;
        };
        const auto times = least_times({one_path, [] { return run_walkbake({"--version"}).processor; }}, 60);
        print_row(fmt::format("`.wbk` of 4096², cell 8{}", with_index ? ", with an index" : ""),
                  "time against `walkbake --version`", times[0] / times[1], at_most(2));
    }
}

void time_batch(const std::string& name, bool with_index) {
    constexpr std::size_t count = 20'000;
    Course course(name);
    const std::string baked = scratch_path("batch.wbk");
    const std::string queries = scratch_path("queries.txt");
    const std::string answers = scratch_path("answers.jsonl");
    std::vector<std::string> bake{"bake", course.file, "-o", baked};
    if (with_index) bake.emplace_back("--index");
    run_walkbake(bake);
    const auto query = [&](std::size_t i) { return course.queries[i % course.queries.size()]; };
    course.session.write(queries, [&](Output& out) {
        for (std::size_t i = 0; i < count; ++i)
            out.write(fmt::format("{} {} {} {}\n", query(i).first.x, query(i).first.y, query(i).second.x,
                                  query(i).second.y));
    });
    course.session.commit();

    const Router router = router_for(course.level, course.level.default_body(),
                                     {.algorithm = with_index ? Algorithm::index : Algorithm::jps});
    SearchScratch scratch;
    std::vector<double> expected(count);
    const auto library = [&] {
        for (std::size_t i = 0; i < count; ++i) {
            const auto [from, to] = query(i);
            expected[i] =
                router.find(router.pixel_of(from), router.pixel_of(to), scratch, {.list_cells = false})
                    .length;
        }
    };
    const auto program = [&] {
        return run_walkbake({"path", baked, "--queries", queries, "--length-only", "--threads", "1"}, answers)
            .processor;
    };
    const auto times = least_times({program, [&] { return best_times({library}, 1)[0]; }}, 15);

    std::vector<double> found;
    const Text text = course.session.read_text(answers);
    for (const std::string_view line : split(trim(text.content), "\n"))
        found.push_back(Json::parse({answers, std::string(line)}).at("length").number());
    require_agreement(same_lengths(found, expected), "the program and the library on " + name);
    print_row(fmt::format("{}, `{}`", name, with_index ? "index" : "jps"), "time against `Router::find`",
              times[0] / times[1], at_most(1.2));
}

void time_batches() {
    print_heading("20,000 paths by `--queries --length-only`, start-up included");
    for (const char* name : {"AR0011SR", "Berlin_0_512"})
        for (const bool with_index : {false, true})
            time_batch(name, with_index);
}

void run(const std::string& part, std::size_t count) {
    if (part.empty() || part == "shell") time_one_path();
    if (part == "shell") return;
    if (!data_path("movingai")) return fmt::print("\nSet WALKBAKE_DATA to race on the Moving AI maps.\n");
    const std::vector<std::pair<std::string, std::function<void()>>> parts{
        {"peers", [&] { race_all(count); }},
        {"turns", [&] { race_turns(count / 4 + 1); }},
        {"smooth", [&] { race_smoothing(count); }},
        {"costs", [&] { race_costs(count / 4 + 1); }},
        {"fields", race_fields},
        {"batch", time_batches}};
    bool is_known = false;
    for (const auto& [name, job] : parts) {
        if (!part.empty() && part != name) continue;
        job();
        is_known = true;
    }
    if (!is_known) race(part, count);
}

}  // namespace
}  // namespace walkbake::bench

int main(int argc, char** argv) {
    const auto count = argc > 2 ? walkbake::parse_integer(argv[2]) : std::nullopt;
    walkbake::bench::run(argc > 1 ? argv[1] : "", count.value_or(200));
}
