// How a replay meets gates and links, case by case.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <walkbake/path/line.hpp>
#include <walkbake/replay/replay.hpp>
#include <walkbake/replay/walkthrough.hpp>

#include <fmt/format.h>

namespace walkbake::test {
namespace {

constexpr auto door = R"("gates": [{"name": "door", "rect": [150, 88, 10, 24], "opened_by": "key"}])";
constexpr auto pit = R"("links": [{"name": "pit", "rect": [100, 90, 2, 20], "to": "far"}])";

/// 300x200 for a body of 16x16, with a wall at x = 150 that has a door from y = 88 to 111.
struct Keep : Folder {
    explicit Keep(const std::string& entries, bool has_back_door = false) {
        Bitmap walls({300, 200});
        fill(walls, {150, 0, 10, 200});
        fill(walls, {150, 88, 10, 24}, false);
        if (has_back_door) fill(walls, {150, 168, 10, 32}, false);
        write_png("walls.png", walls);
        write("keep.level.json",
              R"({"layers": ["walls.png"], "cell": 8, "bodies": {"hero": "16x16"}, "points": {
            "west": [40, 100], "east": [260, 100], "key": [40, 20], "mat": [120, 100], "far": [260, 20]}, )" +
                  entries + "}");
    }

    Replay play(const std::string& trace, GateMode gates = GateMode::keys) const {
        Session session;
        LoadOptions options;
        options.gates = gates;
        const World world = load_world(session, std::vector{*this / "keep.level.json"}, options);
        return replay(world, parse_trace(world, {"t.json", "{" + trace + "}"}, {.start = "west"}),
                      {.keep_positions = true});
    }
    Replay script(const std::string& steps, GateMode gates = GateMode::keys) const {
        return play(R"("script": [)" + steps + "]", gates);
    }
};

Point last_of(const Replay& run, std::size_t actor = 0) {
    for (const ReplayFailure& failure : run.failures)
        FAIL_CHECK(failure.message);
    return run.actors[actor].end;
}

std::vector<Point> trail_of(const Replay& run) {
    return run.actors[0].track.positions();
}

std::string complaint_of(const Replay& run) {
    REQUIRE(!run.ok());
    return run.failures[0].message;
}

}  // namespace

TEST_CASE("a gate is a wall until its key is reached or given") {
    const Keep keep(door);
    const std::string push = R"({"hold": "right", "frames": 55})";
    CHECK(last_of(keep.script(push + R"(, {"expect": {"blocked": true}})")) == Point{142, 100});
    CHECK(last_of(keep.script(push, GateMode::open)) == Point{260, 100});
    CHECK(last_of(keep.script(R"({"goto": "key"}, {"goto": "west"},)" + push)) == Point{260, 100});
    CHECK(last_of(keep.script(R"({"give": "key"},)" + push)) == Point{260, 100});
    CHECK(last_of(keep.script(R"({"give": "40,20"},)" + push)) == Point{260, 100});
    CHECK(last_of(keep.script(R"({"give": ["mat"]},)" + push)) == Point{142, 100});
    CHECK(complaint_of(keep.script(R"({"goto": "east"})")) == Containing{"locked gate"});
    CHECK(!keep.script(R"({"goto": "key"}, {"goto": "east"})", GateMode::shut).ok());
}

TEST_CASE("open and shut hold against keys and switches") {
    const Keep keep(
        R"("gates": [{"name": "door", "rect": [150, 88, 10, 24], "opened_by": "key", "shut_by": "mat"}])");
    CHECK(!keep.script(R"({"goto": "key"}, {"goto": "mat"}, {"goto": "east"})").ok());
    CHECK(last_of(keep.script(R"({"open": "door"}, {"goto": "mat"}, {"goto": "east"})")) == Point{260, 100});
    const std::string shut = R"({"shut": "door"}, {"goto": "key"}, {"goto": [140, 40]},)";
    CHECK(!keep.script(shut + R"({"goto": "east"})").ok());
    CHECK(last_of(keep.script(shut + R"({"open": "door"}, {"goto": "east"})")) == Point{260, 100});
}

TEST_CASE("a body of any speed picks up a key and passes its gate in one frame") {
    const Keep keep(R"("gates": [{"name": "door", "rect": [150, 88, 10, 24], "opened_by": "mat"}])");
    CHECK(last_of(keep.play(R"("speed": 220, "script": [{"hold": "right", "frames": 1}])")) ==
          Point{260, 100});
    CHECK(last_of(keep.script(R"({"move": [220, 0], "frames": 1})")) == Point{260, 100});
    const std::string go = R"({"goto": "east"})";
    CHECK(trail_of(keep.script(go)) == trail_of(keep.script(go, GateMode::open)));
}

TEST_CASE("a frame that is rolled back reaches nothing") {
    const Keep keep(R"("gates": [{"name": "door", "rect": [150, 88, 10, 24], "opened_by": "mat"}])");
    const Replay run = keep.play(R"("actors": [{"speed": 100, "script": [{"hold": "right", "frames": 1}]},
        {"start": [140, 100], "script": [{"wait": 1}, {"hold": "right", "frames": 9}]}])");
    CHECK(last_of(run) == Point{40, 100});
    CHECK(run.actors[0].reached.size() == 1);
    CHECK(last_of(run, 1) == Point{142, 100});
}

TEST_CASE("a gate shuts on nobody, but behind him") {
    const Keep keep(R"("gates": [{"name": "door", "rect": [150, 88, 10, 24], "shut_by": "key"}])");
    const Replay run = keep.play(R"("actors": [{"start": [40, 40], "script": [{"goto": "key"}]},
        {"start": [155, 100], "script": [{"wait": 20}, {"expect": {"at": [155, 100]}}, {"hold": "right", "frames": 9},
                                         {"hold": "left", "frames": 30}]}])");
    CHECK(last_of(run, 1) == Point{168, 100});
}

TEST_CASE("a goto goes round a locked gate, and plans again when it opens") {
    const Keep keep(door, true);
    const double round = keep.script(R"({"goto": "east"})").actors[0].distance;
    CHECK(round > 270);
    for (const std::string response : {"rollback", "avoid"}) {
        const auto with_key_after = [&](int frames) {
            return fmt::format(R"("on_contact": "{}", "actors": [{{"script": [{{"goto": "east"}}]}},
                {{"start": [80, 20], "speed": 40, "script": [{{"wait": {}}}, {{"goto": "key"}}]}}])",
                               response, frames);
        };
        // The gate is open by the time that the straight way gets there, so a record of that way holds.
        CHECK(trail_of(keep.play(with_key_after(10))) ==
              trail_of(keep.play(with_key_after(10), GateMode::open)));
        const Replay late = keep.play(with_key_after(500));
        CHECK(last_of(late) == Point{260, 100});
        CHECK(late.actors[0].distance == round);

        const Replay turned = keep.play(R"("on_contact": ")" + response + R"(", "actors": [
            {"start": [130, 100], "speed": 1, "script": [{"goto": [180, 100]}]},
            {"start": [80, 20], "speed": 40, "script": [{"wait": 20}, {"goto": "key"}]}])");
        CHECK(last_of(turned) == Point{180, 100});
        CHECK(turned.actors[0].distance < 110);
    }
}

TEST_CASE("a gate that is not on its way leaves a goto its pixels") {
    int compared = 0;
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        const Rect gate = Rect::at(random.point_in({0, 30, 280, 150}), random.size_up_to(20, 20));
        const Keep keep(
            fmt::format(R"("gates": [{{"name": "g", "rect": [{}, {}, {}, {}], "opened_by": "299,0"}}])",
                        gate.x, gate.y, gate.w, gate.h),
            true);
        const std::string trace = fmt::format(R"("start": "{}", "speed": 1, "script": [{{"goto": "{}"}}])",
                                              Coordinates().text(random.point_in({8, 8, 130, 180})),
                                              Coordinates().text(random.point_in({170, 20, 110, 170})));
        const std::vector<Point> open = trail_of(keep.play(trace, GateMode::open));
        const auto is_near = [&](Point at) { return gate.grown(9).contains(at); };
        if (std::any_of(open.begin(), open.end(), is_near)) continue;
        ++compared;
        CHECK(trail_of(keep.play(trace)) == open);
    }
    CHECK(compared > 20);
}

TEST_CASE("a goto whose every way shuts itself gives up") {
    const Keep keep(
        R"("gates": [{"name": "door", "rect": [150, 88, 10, 24], "opened_by": "140,180", "shut_by": "140,100"},
        {"name": "back", "rect": [150, 168, 10, 32], "opened_by": "140,100", "shut_by": "140,180"}])",
        true);
    const Replay run = keep.play(R"("start": [140, 100], "script": [{"goto": "east"}])");
    CHECK(complaint_of(run) == Containing{"keeps shutting its own way"});
}

TEST_CASE("a touch link takes a body at the very pixel, and ends its step") {
    const Keep keep(pit);
    for (const std::string step : {R"({"hold": "right", "frames": 50})", R"({"move": [90, 0], "frames": 50})",
                                   R"({"toward": "east"})", R"({"follow": [[260, 100]]})"}) {
        const Replay run =
            keep.play(R"("speed": 90, "script": [)" + step + R"(, {"take": "pit"}, {"wait": 1}])");
        CHECK(last_of(run) == Point{260, 20});
        CHECK(trail_of(run) == std::vector<Point>{{93, 100}, {260, 20}});
    }
    const std::string fall = R"({"hold": "right", "frames": 50},)";
    CHECK(!keep.script(fall + R"({"take": "pit"}, {"take": "pit"})").ok());
    CHECK(!keep.script(fall + R"({"hold": "down", "frames": 1}, {"take": "pit"})").ok());
    // One who starts on it may take it or walk off it.
    CHECK(last_of(keep.play(R"("start": [100, 100], "script": [{"hold": "right", "frames": 5}])")) ==
          Point{120, 100});
    CHECK(last_of(keep.play(R"("start": [100, 100], "script": [{"take": true}])")) == Point{260, 20});
}

TEST_CASE("a goto gets to a goal on a touch link, and keeps off any other") {
    for (const std::string response : {R"("on_contact": "rollback")", R"("on_contact": "avoid")"}) {
        const Keep keep(pit);
        const Replay onto = keep.play(response + R"(, "script": [{"goto": [104, 100]}])");
        CHECK(trail_of(onto).back() == Point{104, 100});
        CHECK(last_of(onto) == Point{260, 20});
        const std::string past = response + R"(, "script": [{"goto": "east"}])";
        CHECK(last_of(keep.play(past)) == Point{260, 100});
        const Keep barred(R"("links": [{"rect": [150, 88, 10, 24], "to": "far"}])");
        CHECK(complaint_of(barred.play(past)) == Containing{"touch link"});
        const Keep dormant(R"("links": [{"rect": [150, 88, 10, 24], "to": "far", "needs": "key"}])");
        CHECK(last_of(dormant.play(past)) == Point{260, 100});
    }
}

TEST_CASE("of links that are touched at once, the next take chooses") {
    const Keep keep(R"("links": [{"name": "pit", "rect": [100, 90, 2, 10], "to": "far"},
        {"name": "pit", "rect": [100, 100, 2, 10], "to": "east"}, {"name": "well", "rect": [100, 95, 2, 10], "to": "key"}])");
    const std::string fall = R"({"hold": "right", "frames": 50},)";
    CHECK(last_of(keep.script(fall)) == Point{260, 20});
    CHECK(last_of(keep.script(fall + R"({"take": "well"})")) == Point{40, 20});
    CHECK(last_of(keep.script(fall + R"({"take": 2})")) == Point{260, 100});
    CHECK(complaint_of(keep.script(R"({"take": 4})")) ==
          Containing{"link 4 at (40, 100), but this map has no such link"});
}

TEST_CASE("an actor has reached every point whose zone it has been in, whatever its body") {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Scene scene;
        scene.layers.push_back({std::make_shared<const Mask>(random_map(random, {160, 120}, 0))});
        scene.bodies = {
            {"hero", fmt::format("ellipse:{}x{}@{},{}", random.between(1, 12), random.between(1, 12),
                                 random.between(0, 12), random.between(0, 12))}};
        for (int i = 0; i < 40; ++i) {
            const Point at = random.point_in({0, 0, 160, 120});
            scene.points.push_back({std::to_string(i), at});
            if (i % 2 == 0) scene.points.back().area = Rect::at(at, random.size_up_to(60, 60));
        }
        std::string script;
        for (int i = 0; i < 12; ++i)
            script += fmt::format(R"({{"hold": [{}, {}], "frames": 25}},)", random.between(-3, 3),
                                  random.between(-3, 3));
        Session session;
        const World world(session, WorldSource::of(std::move(scene)), {});
        const Trace trace = parse_trace(
            world, {"t.json", R"({"start": [80, 60], "speed": 1, "script": [{"wait": 1},)" + script + "]}"});
        const Replay run = replay(world, trace, {.keep_positions = true});

        const WorldMap& map = world.map(0);
        const std::vector<Point> trail = trail_of(run);
        std::vector<std::pair<std::size_t, std::size_t>> reached;
        for (std::size_t point = 0; point < map.points.size(); ++point) {
            const Patch positions =
                positions_in(map.zone_of(map.points[point]), trace.actors[0].body->body, map.lattice);
            if (std::any_of(trail.begin(), trail.end(),
                            [&](Point at) { return positions.holds(Bit::at(at)); }))
                reached.emplace_back(0, point);
        }
        INFO("seed " << seed);
        REQUIRE(run.actors[0].reached == reached);
    }
}

TEST_CASE("a follow ends at its last point, at rest, or after its frames") {
    const Keep keep(door);
    CHECK(last_of(keep.script(R"({"follow": [[60, 100], [60, 40]]})")) == Point{60, 40});
    CHECK(last_of(keep.script(R"({"follow": [[260, 100], [60, 40]]})")) == Point{142, 100});
    CHECK(last_of(keep.script(R"({"follow": [[60, 100], [60, 40]], "frames": 7})")) == Point{60, 92});
}

TEST_CASE("a written trace names its start, its body and its links, and walks lines at any angle") {
    const Keep keep(pit);
    Session session;
    LoadOptions options;
    options.bodies = {"imp=6x6"};
    const World flagged = load_world(session, std::vector{keep / "keep.level.json"}, options);
    const std::vector<Point> line{{20, 31}, {73, 100}, {98, 100}};
    StringOutput out;
    JsonWriter json(out);
    write_trace(json, flagged, {flagged.level(0)->default_body(), {{0, line, {}, 0}, {0, {{260, 20}}}}});
    const std::string text = out.take();
    CHECK(text == R"({"start":"20,31","body":"6x6","script":[{"follow":[[73,100],[98,100]]},{"take":"pit"},)"
                  R"({"expect":{"map":"keep","at":[260,20]}}]})");

    const Replay run = keep.play(R"("speed": 1, "diagonal": "full", )" + text.substr(1, text.size() - 2));
    std::vector<Point> pixels;
    for (std::size_t leg = 1; leg < line.size(); ++leg)
        for (int step = 1; step <= line_steps(line[leg - 1], line[leg]); ++step)
            pixels.push_back(line_point(line[leg - 1], line[leg], step));
    CHECK(trail_of(run) == pixels);
    CHECK(last_of(run) == Point{260, 20});
}

}  // namespace walkbake::test
