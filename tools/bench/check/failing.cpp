// A check that fails against the same check when it passes.
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/session.hpp>

#include <fmt/format.h>

namespace walkbake::bench {
namespace {

constexpr int hall_side = 4096;

struct Hall {
    Bitmap solid{{hall_side, hall_side}};
    std::string points = R"("start": [40, 40])";
    std::string gates;

    Hall() {
        for (int y = 100; y < hall_side; y += 128)
            for (int x = 100; x < hall_side; x += 128)
                fill(solid, {x + y % 7, y + x % 5, 12, 12});
    }
    void add_point(const std::string& name, Point at) {
        points += fmt::format(R"(, "{}": [{}, {}])", name, at.x, at.y);
    }
    void add_gate(int x, const std::string& key) {
        gates += fmt::format(R"({{"rect": [{}, 0, 8, {}], "opened_by": "{}"}},)", x, hall_side, key);
    }
};

/// Fifteen goals, each in a room of its own in a thick block.
Hall walled_goals(bool is_sound) {
    Hall hall;
    for (int i = 0; i < 15; ++i) {
        const Point goal{600 + i % 4 * 900, 600 + i / 4 * 900};
        fill(hall.solid, Rect::at(goal, {1, 1}).grown(300));
        fill(hall.solid, {goal.x - 30, goal.y - 30, is_sound ? 400 : 60, 60}, false);
        hall.add_point(fmt::format("goal{}", i), goal);
    }
    return hall;
}

Hall goals_behind_gate(bool is_sound) {
    Hall hall;
    hall.add_point("key", {is_sound ? 60 : 4030, 60});
    hall.add_gate(128, "key");
    for (int i = 0; i < 500; ++i)
        hall.add_point(fmt::format("goal{}", i), {296 + i % 25 * 128, 40 + i / 25 * 128});
    return hall;
}

/// Each key lies before its gate, but for that of the last.
Hall chain_of_gates(bool is_sound) {
    constexpr int gates = 40;
    Hall hall;
    for (int i = 0; i < gates; ++i) {
        const std::string key = fmt::format("key{}", i);
        hall.add_point(key, {40 + 96 * (i + (i + 1 < gates || is_sound ? 0 : 1)), 40});
        hall.add_gate(84 + 96 * i, key);
    }
    return hall;
}

double time_to_check(const Hall& hall, int verdict) {
    const std::string level = scratch_path("hall.level.json");
    Session session;
    session.write(scratch_path("hall.png"), [&](Output& out) {
        write_png(out, hall.solid, {0, 0, 0, 255}, {});
    });
    session.write(level, [&](Output& out) {
        out.write(fmt::format(R"({{"layers": ["hall.png"], "bodies": {{"hero": "24x32"}}, "points": {{{}}},
            "gates": [{}], "rules": [{{"rule": "reachable", "from": "start"}}]}})",
                              hall.points, hall.gates));
    });
    session.commit();
    return least_usage({"check", level, "--threads", "1"}, verdict).processor;
}

/// Rooms of 320 px in solid rock, with three walls of 1,280 px between the start and the goal.
double thick_walls_against_bake() {
    constexpr int cells = 200;
    std::string tiles;
    for (int i = 0; i < cells * cells; ++i)
        tiles += i % cells % 50 / 10 == 2 && i / cells % 50 / 10 == 2 ? "0," : "1,";
    const std::string map = scratch_path("rock.tmx");
    Session session;
    session.write(map, [&](Output& out) {
        out.write(fmt::format(R"(<map width="{0}" height="{0}" tilewidth="32" tileheight="32">
            <tileset firstgid="1" tilewidth="32" tileheight="32"><image source="none.png"/></tileset>
            <layer name="Collision" width="{0}" height="{0}"><data encoding="csv">{1}</data></layer></map>)",
                              cells, tiles));
    });
    session.commit();
    std::vector<std::string> words{"bake", map,      "--layer", "Collision", "--tiles",
                                   "full", "--body", "32x32",   "--threads", "1"};
    const double bake = least_usage(words, 0).processor;
    words.front() = "check";
    words.insert(words.end(), {"--from", "800,800", "--to", "2400,4000"});
    return least_usage(words, 1).processor / bake;
}

}  // namespace

void measure_failing_checks() {
    print_heading("A check that fails, on a 4096² level");
    const auto measure = [](const std::string& work, Hall (*make)(bool)) {
        const double failing = time_to_check(make(false), 1);
        print_row(work, "time against the passing check", failing / time_to_check(make(true), 0));
    };
    measure("15 goals, each walled in", walled_goals);
    measure("500 goals behind one gate", goals_behind_gate);
    measure("A chain of 40 gates", chain_of_gates);
    print_row("A goal behind 3,840 px of rock, on 6400²", "time against its bake", thick_walls_against_bake(),
              at_most(10));
}

}  // namespace walkbake::bench
