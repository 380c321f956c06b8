#include "../check/twin.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace walkbake::test {

namespace {

/// Two rooms and a door at (120, 48).
Bitmap door_art(int door, std::initializer_list<Point> specks = {}) {
    Bitmap solid = mask_of({256, 128}, {{120, 0, 16, 128}}, {{120, 48, 16, door}}).solid;
    for (const Point speck : specks)
        solid.set(speck.x, speck.y);
    return solid;
}

std::string door_level(const std::string& image, const std::string& rules, const std::string& more = "") {
    return R"({"layers": [{"image": ")" + image + R"("}], "bodies": {"hero": "24x24"},
        "points": {"spawn": [48, 64], "exit": [208, 64]}, )" +
           more + R"(
        "rules": [)" +
           rules + "]}";
}

const std::string reach_exit = R"({"rule": "reachable", "from": "spawn", "to": "exit"})";

std::vector<Json> findings_in(const Outcome& outcome) {
    return outcome.json().at("findings").items();
}

}  // namespace

TEST_CASE("a first check needs only an image and flags") {
    const Folder folder;
    folder.write_png("walls.png", door_art(21));
    const std::string flags = " --body 24x24 --from 48,64 --to 208,64";
    const Outcome outcome = shell(folder, "walkbake check walls.png" + flags);
    CHECK(outcome.status == 1);
    CHECK_FALSE(outcome.json().at("ok").boolean());
    const auto findings = findings_in(outcome);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].at("rule").string() == "reachable");
    CHECK(findings[0].at("severity").string() == "error");
    CHECK(findings[0].at("file").string() == "walls.png");
    CHECK(findings[0].at("body").string() == "24x24");
    CHECK(findings[0].at("short_by").number() == 3);
    CHECK(findings[0].at("at").point() == Point{128, 58});
    CHECK(outcome.err ==
          Containing{"walls.png: error: the body 24x24 cannot reach (208, 64): the gap at (128, 58)"});

    REQUIRE(shell(folder, "walkbake bake walls.png --body 24x24 -o walls.wbk").status == 0);
    CHECK(findings_in(shell(folder, "walkbake check walls.wbk" + flags)).at(0).at("short_by").number() == 3);

    folder.write_png("walls.png", door_art(0));
    CHECK(shell(folder, "walkbake check walls.png" + flags).out ==
          Containing{R"("short_by":null,"thickness":16)"});
    folder.write_png("walls.png", door_art(48));
    const Outcome sound = shell(folder, "walkbake check walls.png --strict" + flags);
    CHECK(sound.status == 0);
    CHECK(sound.err.empty());
}

TEST_CASE("severities decide the exit status") {
    const Folder folder;
    folder.write_png("walls.png", door_art(48, {{30, 20}}));
    const auto status = [&](const std::string& rules, const std::string& flags) {
        folder.write("a.level.json", door_level("walls.png", rules));
        return shell(folder, "walkbake check a.level.json " + flags).status;
    };
    CHECK(status("", "") == 0);
    CHECK(status("", "--strict") == 1);
    CHECK(status("", "--severity speck=error") == 1);
    CHECK(status(R"({"rule": "speck", "severity": "error"})", "") == 1);
    CHECK(status(R"({"rule": "speck", "severity": "off"})", "--strict") == 0);
    CHECK(status(R"({"rule": "contained", "from": "spawn"})", "") == 1);
    CHECK(status(R"({"rule": "contained", "from": "spawn", "severity": "warning"})", "") == 0);
    CHECK(status(R"({"rule": "contained", "from": "spawn"})", "--severity contained=off") == 0);
}

TEST_CASE("a bad rule is exit 2, with its place and a remedy") {
    const Folder folder;
    folder.write_png("walls.png", door_art(48));
    const auto error = [&](const std::string& rules) {
        folder.write("a.level.json", door_level("walls.png", rules));
        const Outcome outcome = shell(folder, "walkbake check a.level.json");
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"a.level.json:3"});
        return outcome.err;
    };
    CHECK(error(R"({"rule": "reachible"})") == Containing{"did you mean \"reachable\"?"});
    CHECK(error(R"({"rule": "reachable", "form": "spawn"})") == Containing{"did you mean \"from\"?"});
    CHECK(error(R"({"rule": "reachable", "from": "spawn", "to": "exot"})") ==
          Containing{"did you mean \"exit\"?"});
    CHECK(error(R"({"rule": "reachable", "to": "exit"})") == Containing{"has no \"from\""});
    CHECK(error(R"({"rule": "reachable", "from": "spawn", "to": [900, 1]})") == Containing{"outside"});
    CHECK(error(R"({"rule": "reachable", "from": "spawn", "margin": 4090})") == Containing{"smaller margin"});
    CHECK(error(R"({"rule": "fits", "except": [0, 0, 1, 1]})") == Containing{"has no key \"except\""});
    CHECK(shell(folder, "walkbake check walls.png --to 1,1").status == 2);
    CHECK(shell(folder, "walkbake check walls.png --severity speck").status == 2);
}

TEST_CASE("the level's traces are replayed") {
    const Folder folder;
    folder.write("walk.trace.json", R"({"start": "spawn", "script": [{"hold": "right", "frames": 40},
        {"expect": {"at": [208, 64]}}]})");
    folder.write("a.level.json", door_level("walls.png", "", R"("traces": ["walk.trace.json"],)"));
    folder.write_png("walls.png", door_art(48));
    CHECK(shell(folder, "walkbake check a.level.json").status == 0);

    folder.write_png("walls.png", door_art(0));
    const Outcome stopped = shell(folder, "walkbake check a.level.json");
    CHECK(stopped.status == 1);
    CHECK(findings_in(stopped).at(0).at("at").point() == Point{108, 64});
    CHECK(stopped.err == Containing{"walk.trace.json:2: error:"});

    folder.write_png("walls.png", door_art(48, {{48, 64}}));
    CHECK(shell(folder, "walkbake check a.level.json").status == 1);
}

TEST_CASE("many levels keep their order, and an unreadable one hides nothing") {
    const Folder folder;
    for (int i = 0; i < 6; ++i) {
        const std::string name = "m" + std::to_string(i);
        if (i != 2) folder.write_png("levels/" + name + ".png", door_art(23 - i));
        folder.write("levels/" + name + ".level.json", door_level(name + ".png", reach_exit));
    }
    const Outcome one = shell(folder, "walkbake check levels --threads 1 --junit all.xml");
    const Outcome four = shell(folder, "walkbake check levels --threads 4");
    CHECK(one.status == 2);
    CHECK(one.out == four.out);
    CHECK(one.err == four.err);
    CHECK(one.err == Containing{"m2.png"});
    std::vector<double> short_by;
    for (const Json& finding : findings_in(one))
        short_by.push_back(finding.at("short_by").number());
    CHECK(short_by == std::vector<double>{1, 2, 4, 5, 6});
    CHECK(folder.read("all.xml") == Containing{R"(failures="5" errors="1")"});
    CHECK(shell(folder, "walkbake check levels --write-baseline accepted.json").status == 0);
    CHECK(shell(folder, "walkbake check levels --baseline accepted.json").status == 0);
    CHECK(shell(folder, "walkbake check levels/m2.level.json --write-baseline alone.json").status == 2);
    CHECK_FALSE(exists(folder / "alone.json"));
}

TEST_CASE("a fault that stops several levels is told once") {
    const Folder folder;
    for (const std::string name : {"a", "b"})
        folder.write("levels/" + name + ".level.json", door_level("wall.png", reach_exit));
    folder.write("levels/wall.png", "not a picture");
    for (const std::string format : {"--no-github", "--github"}) {
        const Outcome outcome =
            shell(folder, "walkbake check levels " + format + " 2>&1 >/dev/null | grep -c wall.png");
        CHECK(outcome.out == (format == "--github" ? "2\n" : "1\n"));
    }
}

TEST_CASE("a baseline accepts today's findings, and only those") {
    const Folder folder;
    folder.write("maps/a.level.json",
                 door_level("walls.png", reach_exit + R"(, {"rule": "speck", "limit": 1})"));
    folder.write_png("maps/walls.png", door_art(21, {{30, 20}, {90, 20}}));
    const Outcome capped = shell(folder, "walkbake check maps");
    CHECK(findings_in(capped).size() == 2);
    CHECK(capped.json().at("maps").items().at(0).at("omitted").number() == 1);
    CHECK(shell(folder, "walkbake check maps --strict --write-baseline accepted.json").status == 0);

    // From another folder, with the rule on another line, the door changed and a speck nudged.
    folder.write("maps/a.level.json",
                 "\n\n" + door_level("walls.png", reach_exit + R"(, {"rule": "speck", "limit": 1})"));
    folder.write_png("maps/walls.png", door_art(22, {{33, 21}, {90, 20}}));
    const std::string again = "cd maps && walkbake check a.level.json --strict --baseline ../accepted.json";
    CHECK(shell(folder, again).status == 0);

    folder.write_png("maps/walls.png", door_art(21, {{30, 20}, {90, 20}, {200, 110}}));
    const Outcome fresh = shell(folder, again);
    CHECK(fresh.status == 1);
    REQUIRE(findings_in(fresh).size() == 1);
    CHECK(findings_in(fresh)[0].at("at").point() == Point{200, 110});
}

TEST_CASE("every report is written, and names stay text in each") {
    const Folder folder;
    folder.write_png("walls.png", door_art(21));
    folder.write("a, b.level.json", R"({"layers": [{"image": "walls.png"}], "bodies": {"hero": "24x24"},
        "points": {"spawn": [48, 64], "<b>|50%\n::x": [208, 64]}, "rules": [{"rule": "reachable", "from": "spawn"}]})");
    const Outcome outcome = run(folder, {"check", "a, b.level.json", "--junit", "r.xml", "--sarif", "r.sarif",
                                         "--markdown", "out/r.md", "--pictures", "out/p", "--github"});
    CHECK(outcome.status == 1);
    CHECK(findings_in(outcome).at(0).at("picture").string() == "out/p/a, b.1.reachable.png");
    CHECK(folder.read("out/p/a, b.1.reachable.png").starts_with("\x89PNG"));
    CHECK(folder.read("out/p/a, b.png").starts_with("\x89PNG"));
    CHECK(outcome.err == Containing{"\n::error file=a%2C b.level.json,line=2,title=walkbake reachable::"
                                    "hero cannot reach <b>|50%25%0A::x: the gap"});
    CHECK(outcome.err.find("\n::x") == std::string::npos);
    CHECK(folder.read("r.xml") == Containing{"message=\"hero cannot reach &lt;b&gt;|50% ::x: the gap"});
    CHECK(folder.read("out/r.md") ==
          Containing{"(p/a%2C%20b.1.reachable.png) | hero cannot reach &lt;b&gt;\\|50% ::x"});
    const Json result =
        Json::parse({"r.sarif", folder.read("r.sarif")}).at("runs").items().at(0).at("results").items().at(0);
    const Json location = result.at("locations").items().at(0).at("physicalLocation");
    CHECK(location.at("artifactLocation").at("uri").string() == "a%2C%20b.level.json");
    CHECK(location.at("region").at("startLine").number() == 2);
    CHECK(result.at("attachments").items().at(0).at("rectangles").items().at(0).at("left").number() == 116);
}

TEST_CASE("diff fails only when a connection changed") {
    const Folder folder;
    folder.write_png("old.png", door_art(48));
    folder.write_png("tighter.png", door_art(24));
    folder.write_png("pinched.png", door_art(21));
    const Outcome tighter =
        shell(folder, "walkbake diff old.png tighter.png --body 24x24 --from 48,90 --to 208,90");
    CHECK(tighter.status == 0);
    CHECK(tighter.json().at("became_solid").at("pixels").number() == 16 * 24);
    CHECK(tighter.json().at("routes").items().size() == 1);

    const Outcome pinched =
        shell(folder, "walkbake diff old.png pinched.png --body 24x24 --picture d.png --markdown d.md");
    CHECK(pinched.status == 1);
    CHECK(pinched.json().at("connections").items().at(0).at("short_by").number() == 3);
    CHECK(folder.read("d.png").starts_with("\x89PNG"));
    CHECK(folder.read("d.md") == Containing{"can no longer reach"});
    CHECK(shell(folder, "walkbake diff old.png old.png").err.empty());
}

TEST_CASE("each fault of the broken sample is found at its place, and the sound samples are silent") {
    const Folder folder;
    const Outcome sound =
        run(folder, {"check", source_path("samples/dungeon"), source_path("samples/lakes"), "--strict"});
    CHECK(sound.status == 0);
    CHECK(sound.err.empty());

    const Outcome broken = run(folder, {"check", source_path("samples/broken"), "--html", "{name}.html"});
    CHECK(broken.status == 1);
    const std::vector<std::pair<std::string, Rect>> faults{{"behind its own door", {648, 352, 16, 96}},
                                                           {"3 px too narrow", {544, 192, 32, 32}},
                                                           {"the map's edge", {64, 352, 32, 64}},
                                                           {"2 stray pixels", {480, 416, 2, 1}}};
    const auto findings = findings_in(broken);
    REQUIRE(findings.size() == faults.size());
    for (std::size_t i = 0; i < faults.size(); ++i) {
        CHECK(findings[i].at("message").string() == Containing{faults[i].first});
        CHECK(faults[i].second.contains(findings[i].at("at").point()));
    }
    CHECK(folder.read("broken.html").find("3 px too narrow") != std::string::npos);

    const Outcome diff = run(folder, {"diff", source_path("samples/dungeon"), source_path("samples/broken")});
    const auto connections = diff.json().at("connections").items();
    REQUIRE(connections.size() == 2);
    CHECK(faults[1].second.contains(connections[0].at("at").point()));
    CHECK(faults[2].second.contains(connections[1].at("at").point()));
}

TEST_CASE("real art has few findings", "[data]") {
    struct Art {
        std::string name;
        std::string flags;
        std::vector<std::string> rules;
    };
    const Folder folder;
    for (const Art& art :
         std::vector<Art>{{"f1_berlin", "--solid dark --body 8x8 --from 315,307", {}},
                          {"godot_firstlevel", "--body 24x32 --from 1920,1080", {}},
                          {"terrainver_render", "--body 12x16 --from 363,260", {}},
                          {"tiled_outside_fringe", "--body 12x12 --from 360,248", {}},
                          {"tiled_knight2_shaded", "--body 32x48 --from 1280,496", {"speck"}},
                          {"tiled_knight_ground",
                           "--body 32x48 --from 1264,720",
                           {"grid_mismatch", "grid_mismatch", "speck"}},
                          {"yopox_zone1_collision", "--body 8x16 --from 1800,233", {"island"}}}) {
        CAPTURE(art.name);
        std::vector<std::string> rules;
        const std::string path = data_path("art/" + art.name + ".png");
        for (const Json& finding : findings_in(shell(folder, "walkbake check '" + path + "' " + art.flags)))
            rules.push_back(finding.at("rule").string());
        CHECK(rules == art.rules);
    }
}

TEST_CASE("a gate or rule that could never fail is not passed over in silence") {
    const Folder folder;
    folder.write_png("walls.png", door_art(48));
    const auto check = [&](const std::string& rules, const std::string& more, const std::string& flags = "") {
        folder.write("a.level.json", door_level("walls.png", rules, more));
        return shell(folder, "walkbake check a.level.json " + flags);
    };
    CHECK(check(reach_exit, R"("gates": [{"rect": [1200, 48, 16, 48], "opened_by": "exit"}],)").err ==
          Containing{"a.level.json:2: the gate \"gate 1\" covers no pixel"});
    CHECK(shell(folder, "walkbake path a.level.json --from spawn --to exit").status == 0);
    CHECK(check(reach_exit, R"("gates": [{"rect": [120, 48, 16, 48], "opened_by": []}],)").status == 2);
    folder.write("config.json", R"({"gates": [{"rect": [120, 48, 16, 48], "opened_by": "exit"}]})");
    CHECK(check(reach_exit, R"("gates": [{"rect": [0, 0, 4, 4], "opened_by": "spawn"}],)",
                "--config config.json")
              .status == 1);

    const Outcome by_the_edge = check(R"({"rule": "unreachable", "from": "spawn", "to": [208, 3]})", "");
    CHECK(by_the_edge.status == 0);
    CHECK(by_the_edge.err == Containing{"warning: hero cannot stand at (208, 3)"});
    CHECK(check(R"({"rule": "unreachable", "from": "spawn", "to": [128, 3]})", "").err.empty());
    CHECK(shell(folder, "walkbake check walls.png --from 48,64").err == Containing{"has no goal to test"});
}

}  // namespace walkbake::test
