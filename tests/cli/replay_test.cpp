#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/replay/present.hpp>

namespace walkbake::test {

namespace {

/// 400x300, with a wall at x = 200 that has a door 32 high at y = 100, and a sealed room at the bottom right.
struct Yard : Folder {
    Yard() {
        Bitmap walls({400, 300});
        fill(walls, {200, 0, 10, 300});
        fill(walls, {200, 100, 10, 32}, false);
        fill(walls, {300, 220, 100, 80});
        fill(walls, {305, 225, 95, 75}, false);
        write_png("yard.png", walls);
    }

    Outcome play(const std::string& trace, const std::string& flags = "") const {
        write("t.json", trace);
        return shell(*this, "walkbake replay yard.png --trace t.json " + flags);
    }
    Outcome script(const std::string& steps, const std::string& flags = "") const {
        return play(R"({"name": "hero", "body": "24x32", "start": [100, 200], "script": [)" + steps + "]}",
                    flags);
    }
    Outcome log(const std::string& rows) const {
        write("log.csv", rows);
        return shell(*this,
                     "walkbake replay yard.png --trace log.csv --body 8x8 --start 50,50 --speed 2 --frames");
    }
};

Json actor_of(const Outcome& outcome, std::size_t index = 0) {
    INFO(outcome.err);
    REQUIRE(outcome.status < 2);
    return outcome.json().at("actors").items().at(index);
}

Point end_of(const Outcome& outcome, std::size_t index = 0) {
    return actor_of(outcome, index).at("end").point();
}

void check_bad_input(const Outcome& outcome, const std::string& message) {
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK(outcome.err == Containing{message});
}

std::string sample(const std::string& name) {
    return source_path("samples/" + name);
}

}  // namespace

TEST_CASE("replay plays held keys, pressed keys and vectors") {
    const Outcome outcome =
        Yard().script(R"({"hold": "Up+Left+right", "frames": 2}, {"press": ["left", "up"]},
        {"release": "up"}, {"wait": 1}, {"hold": [0, 0.5], "frames": 1}, {"wait": 1}, {"release": "left"},
        {"wait": 1})",
                      "--frames");
    CHECK(
        outcome.out ==
        R"({"schema":1,"ok":true,"frames":6,"failures":[],"actors":[{"name":"hero","end":[92,196],)"
        R"("distance":20,"reached":[],"positions":[[100,196],[100,192],[96,192],[96,196],[92,196],[92,196]]}],)"
        R"("events":[]})"
        "\n");
}

TEST_CASE("replay says why the body stopped") {
    const Outcome outcome =
        Yard().script(R"({"hold": "right", "frames": 50}, {"expect": {"blocked": true}})");
    CHECK(outcome.status == 0);
    CHECK(outcome.out ==
          Containing{R"("events":[{"frame":22,"actor":"hero","kind":"stop","position":[188,200],)"
                     R"("rect":{"x":200,"y":180,"w":4,"h":40},"point":[202,200],"offset":[14,0],)"
                     R"("free_corners":[[-1,-1],[-1,1]]}])"});
}

TEST_CASE("toward ends on arrival, after its frames or at rest") {
    const Yard yard;
    CHECK(yard.script(R"({"toward": [100, 160]})").json().at("frames").number() == 10);
    CHECK(end_of(yard.script(R"({"toward": [100, 20], "frames": 3})")) == Point{100, 188});
    CHECK(end_of(yard.script(R"({"toward": [280, 250]})")) == Point{188, 250});
}

TEST_CASE("goto ends on its goal, through a door that the grid closes") {
    const Yard yard;
    const std::string steps = R"({"goto": [333, 41]})";
    const Outcome stepped = yard.script(steps, "--cell 32");
    CHECK(end_of(stepped) == Point{333, 41});
    CHECK(end_of(yard.script(steps, "--cell 32 --smooth")) == Point{333, 41});

    const Outcome sealed = yard.script(R"({"goto": [350, 260]}, {"hold": "up", "frames": 1})");
    CHECK(sealed.status == 1);
    CHECK(sealed.err == Containing{"unreachable"});
    CHECK(end_of(sealed) == Point{100, 196});
}

TEST_CASE("a failed expectation names its step, frame and values, and the run goes on") {
    const Outcome outcome = Yard().script(R"({"hold": "up", "frames": 5},
        {"expect": {"at": [103, 184], "within": 5, "inside": [100, 180, 1, 1], "blocked": false, "by_frame": 5}},
        {"expect": {"at": [103, 184], "within": 4.9, "inside": [0, 0, 100, 300], "blocked": true, "by_frame": 4}},
        {"wait": 2})");
    CHECK(outcome.status == 1);
    CHECK(outcome.out == Containing{R"("ok":false,"frames":7,"failures":[{"frame":5,"actor":"hero","step":3,)"
                                    R"("check":"at","expected":[103,184],"actual":[100,180],)"});
    CHECK(outcome.json().at("failures").items().size() == 4);
    CHECK(outcome.err ==
          Containing{R"(t.json:3: "hero", step 3, frame 5: expected to get this far by frame 4)"});
}

TEST_CASE("a trace takes a level's names, and a sprite beside it") {
    const Yard yard;
    yard.write("yard.level.json", R"({"layers": ["yard.png"], "bodies": {"dot": "1x1", "ogre": "40x40"},
                                      "points": {"home": [100, 200], "wall": [199, 30]}})");
    yard.write_png("traces/sprite.png", drawn({"#.....", "#....."}));
    yard.write("traces/t.json", R"({"actors": [
        {"body": "ogre", "start": "home", "script": [{"hold": "right", "frames": 40}]},
        {"body": "sprite.png", "start": [150, 60], "script": [{"hold": "right", "frames": 40}]},
        {"start": [20, 20], "script": [{"goto": "wall"}, {"expect": {"at": "wall"}}]}]})");
    const Outcome outcome = run(yard, {"replay", "yard.level.json", "--trace", "traces/t.json"});
    CHECK(outcome.status == 0);
    CHECK(end_of(outcome, 0) == Point{180, 200});
    CHECK(end_of(outcome, 1) == Point{202, 60});
    CHECK(end_of(outcome, 2) == Point{199, 30});
}

TEST_CASE("a bad trace is refused with its place and a remedy") {
    const Yard yard;
    check_bad_input(yard.play(R"({"body": "24x32", "start": [191, 200]})"),
                    "nearest free position is (188, 200)");
    check_bad_input(yard.script(R"({"hodl": "up", "frames": 1})"), R"(did you mean "hold"?)");
    check_bad_input(yard.script(R"({"hold": "rigth", "frames": 1})"),
                    R"(t.json:1: unknown direction key "rigth")");
    check_bad_input(yard.script(R"({"press": "up", "wait": 1})"), "a step of its own");
    check_bad_input(yard.script(R"({"expect": {}})"), "expects nothing");
    check_bad_input(yard.script(R"({"goto": [400, 0]})"), "outside");
    check_bad_input(yard.play(R"({"start": [9, 9], "speed": 4097})"), "4096");
    check_bad_input(yard.play(R"({"schema": 2, "cast": []})"), "later walkbake");
    check_bad_input(
        yard.play(R"({"actors": [{"name": "a", "start": [9, 9]}, {"name": "a", "start": [5, 5]}]})"),
        "two actors");
    check_bad_input(
        yard.play(R"({"actors": [{"start": [9, 9], "script": [{"wait": 50000001}]}, {"start": [5, 5]}]})"),
        "100000000 actor-frames");
}

TEST_CASE("an input log gives the same run however it was saved") {
    const Yard yard;
    const Outcome clean = yard.log("frame,dx,dy\n1,-1,0\n2,-1,0\n3,0,0\n4,1,1\n5,1,1\n6,0,-1\n");
    CHECK(clean.out == Containing{R"("positions":[[48,50],[46,50],[46,50],[47,51],[48,52],[48,49]])"});
    const std::string keys = "frame,keys\r\n1,Left\r\n3,\r\n4,DOWN+Right\r\n6,up";
    std::string utf16 = "\xFF\xFE";
    for (const char c : keys)
        utf16 += {c, '\0'};
    const std::string forms[] = {
        keys,
        utf16,
        "\xEF\xBB\xBF" + keys,
        "Playtest 12, second try\n\nFrame;DX;DY\n;;\n1;-1,0;0\n\n3;;\n4;1;1\n6;0;-1\n;;\n",
        "0\tleft\n2\tnone\n3\tdown right\n5\tArrowUp\n",
        "\"time\",\"keys\",\"frame\"\n0.0,\"a\",1\n0.1,-,3\n0.2,\"s,d\",4\n0.3,w,6\n"};
    for (const std::string& form : forms)
        CHECK(yard.log(form).out == clean.out);

    check_bad_input(yard.log("frame,keys\n1,left\n2,#N/A\n"), "log.csv:3:");
    check_bad_input(yard.log("frame,keys\n2,left\n2,up\n"), "rising order");
    check_bad_input(yard.log("1,0,5,0,5\n"), "more than 3 columns");
    check_bad_input(yard.log("frame,keys\n1,left\n#REF!,up\n"), "not a number");
    check_bad_input(yard.log("frame,dx,dy\n"), "no rows");
    yard.write("log.csv", keys);
    check_bad_input(shell(yard, "walkbake replay yard.png --trace log.csv"), "--start");
}

TEST_CASE("frames in which nothing moves take no time, and change nothing") {
    const Yard yard;
    CHECK(yard.script(R"({"hold": "right", "frames": 100000000})").json().at("frames").number() == 1e8);

    // Told of every frame, a replay skips none.
    Session session;
    const World world = load_world(session, std::vector{yard / "yard.png"}, {});
    const Trace trace = parse_trace(world, {"t.json", R"({"actors": [
        {"body": "9x9", "start": [20, 50], "speed": 0.6, "script": [{"wait": 9}, {"hold": "right", "frames": 400}]},
        {"body": "9x9", "start": [40, 50], "script": [{"wait": 90}, {"hold": "right", "frames": 99}, {"wait": 500}]}]})"});
    const Replay quick = replay(world, trace, {.keep_positions = true});
    const Replay plain = replay(world, trace, {.keep_positions = true, .on_frame = [](auto) {}});
    CHECK(quick.event_count == plain.event_count);
    for (const std::size_t actor : {0, 1})
        CHECK(quick.actors[actor].track.positions() == plain.actors[actor].track.positions());
}

TEST_CASE("a run is held against its record") {
    const Yard yard;
    const std::string steps =
        R"({"hold": "up", "frames": 3}, {"wait": 70000}, {"hold": "left", "frames": 2})";
    REQUIRE(yard.script(steps, "--record run.json").status == 0);
    CHECK(yard.script(steps, "--against run.json").status == 0);

    const Outcome turned =
        yard.script(R"({"hold": "up", "frames": 3}, {"wait": 70000}, {"hold": "left", "frames": 1},
                                          {"hold": "up", "frames": 1})",
                    "--against run.json");
    CHECK(turned.status == 1);
    CHECK(turned.out ==
          Containing{R"("difference":{"frame":70005,"actor":"hero","expected":[92,188],"actual":[96,184]})"});
    CHECK(turned.err == Containing{R"(run.json: "hero" differs at frame 70005)"});
    CHECK(yard.script(steps + R"(, {"wait": 1})", "--against run.json").out ==
          Containing{R"("frame":70006,"actor":"hero","expected":null)"});
    CHECK(yard.play(R"({"start": [9, 9]})", "--against run.json").out ==
          Containing{R"("frame":1,"actor":"hero")"});

    check_bad_input(yard.script(steps, "--against t.json"), "not the record of a run");
    yard.write("cut.json", R"({"schema":1,"frames":5,"tracks":[{"name":"hero","stays":[100,196,1]}]})");
    check_bad_input(yard.script(steps, "--against cut.json"), "cut short");
}

TEST_CASE("a stored trace and record of schema 1 still agree") {
    const Outcome outcome = run(Folder(), {"replay", sample("slides/corner.png"), "--trace",
                                           source_path("tests/cli/stored/schema-1.trace.json"), "--against",
                                           source_path("tests/cli/stored/schema-1.record.json")});
    CHECK(outcome.err.empty());
    CHECK(outcome.status == 0);
}

TEST_CASE("occupancy is counted before a rollback") {
    const Outcome outcome = run(Folder(), {"replay", sample("crowd/cells.png"), "--cell", "32", "--occupancy",
                                           "--trace", sample("crowd/cells.trace.json")});
    CHECK(outcome.out == Containing{R"("occupancy":[[[0,0,0,0,0],[1,0,0,2,0],[0,1,0,0,0],[0,0,1,0,0]]])"});
    CHECK(outcome.out == Containing{R"("cell":[3,1],"count":2)"});
    CHECK(end_of(outcome, 0) == Point{1 * 32 + 16, 2 * 32 + 16});
    CHECK(end_of(outcome, 1) == Point{4 * 32 + 16, 2 * 32 + 16});
}

TEST_CASE("pushing against another actor is one contact") {
    const Yard yard;
    for (const auto& [response, x] :
         {std::pair("rollback", 88), std::pair("slide", 90), std::pair("report", 140)}) {
        const Outcome outcome = yard.play(std::string(R"({"on_contact": ")") + response + R"(", "actors": [
            {"name": "a", "body": "10x10", "start": [20, 50], "script": [{"hold": "right", "frames": 30}]},
            {"name": "b", "body": "10x10", "start": [100, 50]}]})",
                                          "--frames");
        CHECK(end_of(outcome) == Point{x, 50});
        CHECK(actor_of(outcome, 1).at("positions").items().size() == 30);
        const std::vector<Json> events = outcome.json().at("events").items();
        REQUIRE(events.size() == 1);
        CHECK(events[0].at("frame").number() == 18);
        CHECK(events[0].at("other").string() == "b");
    }
}

TEST_CASE("goto finds its way round others, and gives up on one that never leaves") {
    const Yard yard;
    for (const std::string contact : {"pixel", "box", "cell"}) {
        for (const std::string response : {"rollback", "slide"}) {
            const Outcome outcome =
                yard.play(R"({"contact": ")" + contact + R"(", "on_contact": ")" + response +
                          R"(", "actors": [
                {"body": "ellipse:16x16", "start": [24, 56], "script": [{"goto": [168, 56]}]},
                {"body": "ellipse:16x16", "start": [168, 56], "script": [{"goto": [24, 56]}]}]})");
            CAPTURE(contact, response, outcome.err);
            CHECK(outcome.status == 0);
        }
    }
    const Outcome taken =
        yard.play(R"({"actors": [{"start": [20, 50], "script": [{"goto": [90, 50], "patience": 40}]},
                                                   {"body": "9x9", "start": [90, 50]}]})");
    CHECK(taken.status == 1);
    CHECK(taken.err == Containing{"held up for 41 frames"});
}

TEST_CASE("the manual's situations and the crowd sample play as they expect") {
    const Folder folder;
    const std::vector<std::string> maps = files_in(sample("slides"), ".png");
    CHECK(maps.size() == 10);
    for (const std::string& map : maps) {
        CAPTURE(map);
        CHECK(run(folder, {"replay", map, "--trace", map.substr(0, map.size() - 4) + ".trace.json"}).status ==
              0);
    }
    CHECK(run(folder, {"replay", sample("crowd/crowd.level.json"), "--trace",
                       sample("crowd/crowd.trace.json"), "--picture", "crowd.png"})
              .status == 0);
    CHECK(folder.read("crowd.png").starts_with("\x89PNG"));
}

TEST_CASE("events that were too many to keep are streamed into the same report") {
    Session session;
    const World world = load_world(session, std::vector{sample("slides/wedge.png")}, {});
    const Trace trace = read_trace(world, sample("slides/wedge.trace.json"));
    const auto report = [&](std::size_t keep) {
        StringOutput out;
        JsonWriter json(out);
        write_replay_fields(json.begin_object(), world, trace, replay(world, trace, {.keep_events = keep}),
                            {});
        return out.take();
    };
    CHECK(report(1) == report(100));
    CHECK(report(1) == Containing{"wedge"});
}

}  // namespace walkbake::test
