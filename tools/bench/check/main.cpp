// The program's `check` against its `bake`, on a 4096 by 4096 level with ten points.
#include "../bake/layers.hpp"
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/level/level.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <map>

namespace walkbake::bench {
namespace {

constexpr int side = 4096;
constexpr int body = 24;
constexpr int rounds = 7;

enum class Fault { none, pinch, leak };

/// Ten places all over the map's largest region. The first is at the top, and the last at the bottom.
std::vector<Point> spread_points(const std::string& layer) {
    Session session;
    LoadOptions options;
    options.bodies = {fmt::format("{0}x{0}", body)};
    const Level level = load_level(session, std::span(&layer, 1), options);
    const Regions regions = label_regions(level.free_space(level.default_body()).open);
    std::map<RegionId, std::int64_t> areas;
    for (const Regions::Run& run : regions.runs)
        areas[run.region] += run.end - run.begin;
    const RegionId largest = std::max_element(areas.begin(), areas.end(), [](auto a, auto b) {
                                 return a.second < b.second;
                             })->first;
    std::vector<Point> points;
    for (int i = 0; i < 10; ++i) {
        Point point{200 + i * 1543 % (side - 400), 200 + i * 400};
        while (regions.at(point) != largest)
            point.x = (point.x + 1) % side;
        points.push_back(point);
    }
    return points;
}

/// A wall that cuts off the last point, with gaps that are all 3 pixels too narrow.
std::string pinching_layer(Session& session) {
    Bitmap wall({side, side});
    for (int x = 0; x < side; x += 200)
        fill(wall, {x, 3600, 200 - (body - 3), 16});
    const std::string path = scratch_path("wall.png");
    session.write(path, [&](Output& out) { write_png(out, wall, {0, 0, 0, 255}, {}); });
    return path;
}

/// Every rule but `unreachable` is stated, the middle point opens a gate, and all warnings are on.
std::string level_file(const std::string& layer, Fault fault) {
    Session session;
    std::string layers = fmt::format(R"({{"image": {}}})", quote(layer));
    if (fault == Fault::pinch) layers += fmt::format(R"(, {{"image": {}}})", quote(pinching_layer(session)));
    std::string points;
    int number = 0;
    for (const Point point : spread_points(layer))
        points += fmt::format(R"("p{}": [{}, {}], )", number++, point.x, point.y);
    const std::string path = scratch_path("large.level.json");
    session.write(path, [&](Output& out) {
        out.write(
            fmt::format(R"({{"layers": [{0}], "cell": 16, "bodies": {{"hero": "{1}x{1}"}}, "points": {{{2}}},
            "gates": [{{"name": "door", "rect": [2000, 2400, 64, 16], "opened_by": "p5"}}],
            "rules": [{{"rule": "reachable", "from": "p0"}}, {{"rule": "fits"}},
                      {{"rule": "contained", "from": "p0", "except": [[0, 0, {3}, {3}]]}}]}})",
                        layers, body, points, fault == Fault::leak ? side / 2 : side));
    });
    session.commit();
    return path;
}

void measure(Style style, Fault fault, std::string_view state) {
    const std::string level = level_file(layer_file(style, side), fault);
    const std::string report = scratch_path("report.json");
    const double bake = least_usage({"bake", level, "--threads", "1"}, 0).processor;
    const double check =
        least_usage({"check", level, "--threads", "1"}, fault == Fault::none ? 0 : 1, report).processor;
    Session session;
    if (fault == Fault::pinch)
        require_agreement(
            Json::parse(session.read_text(report)).at("findings").items().front().at("short_by").number() ==
                3,
            "the width of the gap");
    print_row(fmt::format("{} 4096², {}", style == Style::flat ? "Flat" : "Textured", state),
              "time against its bake", check / bake, at_most(5));
}

void measure_against_bakes() {
    print_heading("A full check of a level with ten points");
    for (const Style style : {Style::flat, Style::textured}) {
        measure(style, Fault::none, "all rules hold");
        measure(style, Fault::pinch, "one point cut off by a narrow gap");
        measure(style, Fault::leak, "a leak half the map away");
    }
}

}  // namespace

Usage run_quietly(std::vector<std::string> arguments, const std::string& output) {
    arguments.insert(arguments.begin(), WALKBAKE_PROGRAM);
    const int kept = dup(STDERR_FILENO);
    const int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDERR_FILENO);
    const Usage usage = run_program(arguments, output);
    dup2(kept, STDERR_FILENO);
    close(nowhere);
    close(kept);
    return usage;
}

Usage least_usage(const std::vector<std::string>& arguments, int verdict, const std::string& output) {
    Usage least;
    for (int round = 0; round < rounds; ++round) {
        const Usage usage = run_quietly(arguments, output);
        require_agreement(usage.status == verdict, "the verdict of " + arguments.front());
        if (round == 0 || usage.processor < least.processor) least = usage;
    }
    return least;
}

}  // namespace walkbake::bench

int main() {
    // Worlds come first: a run's peak memory is at least what this program holds.
    walkbake::bench::measure_worlds();
    walkbake::bench::measure_godot();
    walkbake::bench::measure_stories();
    walkbake::bench::measure_plays();
    walkbake::bench::measure_failing_checks();
    walkbake::bench::measure_against_bakes();
}
