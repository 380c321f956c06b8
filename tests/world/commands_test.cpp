#include "support/catch.hpp"
#include "support/program.hpp"
#include "valley.hpp"

#include <fmt/format.h>

#include <map>

namespace walkbake::test {
namespace {

std::vector<Json> with_severity(const Outcome& outcome, const std::string& severity) {
    std::vector<Json> findings = outcome.json().at("findings").items();
    std::erase_if(findings, [&](const Json& finding) { return finding.at("severity").string() != severity; });
    return findings;
}

using Names = std::vector<std::string>;

}  // namespace

TEST_CASE("the sample game can be played through, and its broken revision has three causes") {
    const Folder folder;
    const Outcome sound = run(folder, {"check", source_path("samples/valley/valley.world.json"), "--strict"});
    CHECK(sound.status == 0);
    CHECK(sound.err.empty());
    CHECK(sound.out ==
          Containing{R"("world":{"maps":4,"links":6,"visited":["forest","inn","keep","village"]})"});

    const Outcome broken =
        run(folder, {"check", source_path("samples/valley-broken/valley.world.json"), "--pictures", "p",
                     "--picture", "w.dot", "--junit", "j.xml", "--sarif", "s.sarif"});
    CHECK(broken.status == 1);
    const std::vector<Json> errors = with_severity(broken, "error");
    REQUIRE(errors.size() == 2);
    CHECK(errors[0].at("kind").string() == "no_map");
    CHECK(errors[0].at("message").string() == Containing{"did you mean \"keep\"?"});
    CHECK(texts_of(errors[0].at("goals")) == Names{"keep:crown"});
    CHECK(errors[1].at("kind").string() == "sealed");
    CHECK(errors[1].at("at").point() == Point{144, 144});
    CHECK(errors[1].at("blocked_at").point() == Point{144, 176});
    CHECK(texts_of(errors[1].at("maps")) == Names{"inn"});
    CHECK(folder.read(errors[1].at("picture").string()).starts_with("\x89PNG"));
    CHECK(folder.read("w.dot") == Containing{R"("forest" -> "kep?")"});
}

TEST_CASE("a folder that is named in place of its world file stands for that file") {
    const Valley valley;
    CHECK(shell(valley.folder, "walkbake check new").out == valley.check().out);
    // A map that lies beside the file is none of the world's.
    CHECK(shell(valley.folder, "cp new/maps/inn.tmx new; walkbake check new").out == valley.check().out);
}

TEST_CASE("a finding points at the line of its object in the map's own file") {
    const Valley valley;
    valley.replace("maps/forest.tmx", "keep:hall", "keep:hal");
    const std::string line =
        shell(valley.folder, "grep -n 'keep road' new/maps/forest.tmx | cut -d: -f1 | tr -d '\\n'").out;
    const Outcome outcome = valley.check("--github");
    CHECK(outcome.err == Containing{"::error file=new/maps/forest.tmx,line=" + line + ","});
    REQUIRE(with_severity(outcome, "error").size() == 1);
    CHECK(with_severity(outcome, "error")[0].at("kind").string() == "no_point");
}

TEST_CASE("a landing may lie outside its map or in a wall") {
    const Valley valley;
    valley.replace("maps/village.tmx", "inn:hall", "maps/inn.tmx:7,5");
    Outcome outcome = valley.check();
    REQUIRE(with_severity(outcome, "error").size() == 1);
    CHECK(with_severity(outcome, "error")[0].at("kind").string() == "blocked");
    CHECK(outcome.json().at("world").at("visited").items().size() == 4);
    valley.replace("maps/village.tmx", ":7,5", ":12,5");
    outcome = valley.check();
    CHECK(with_severity(outcome, "error").at(0).at("kind").string() == "outside");
    CHECK(with_severity(outcome, "error").at(0).at("to").string() == "maps/inn.tmx:12,5");
}

TEST_CASE("the severity of one rule never hides the failure of another") {
    const Valley valley;
    valley.replace("maps/forest.tmx", "keep:hall", "kep:hall");
    for (const std::string flags :
         {"--severity link=off", "--severity link=warning", "--severity reachable=off"}) {
        const Outcome outcome = valley.check(flags);
        CHECK(outcome.status == 1);
        // Without the link's finding, the lost goal and the lost map are one each.
        CHECK(with_severity(outcome, "error").size() == (flags.ends_with("link=off") ? 2 : 1));
    }
    const std::string in_wall =
        "walkbake check '" + source_path("samples/dungeon/dungeon.level.json") + "' --from spawn --to 4,4";
    for (const std::string flags : {" --severity fits=off", " --severity fits=warning"})
        CHECK(with_severity(shell(valley.folder, in_wall + flags), "error").at(0).at("rule").string() ==
              "reachable");
}

TEST_CASE("a key in another map opens a gate, and its loss is told at its cause") {
    const Valley valley;
    valley.add_object("inn", "crate", {7, 3, 1, 1});
    valley.block("crate");
    const std::vector<Json> errors = with_severity(valley.check(), "error");
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].at("key").string() == "inn:key");
    CHECK(errors[0].at("message").string() == Containing{"which is cut off in inn: cell (7, "});
}

TEST_CASE("a way that is open only the other way says so") {
    const Folder folder;
    const Outcome outcome = run(folder, {"check", source_path("samples/valley-broken/valley.world.json"),
                                         "--units", "cells", "--from", "forest:12,8", "--to", "forest:12,4"});
    CHECK(outcome.out == Containing{R"("reason":"one_way")"});
    const Outcome pit = run(
        folder, {"check", source_path("samples/valley-broken/valley.world.json"), "--to", "forest:north"});
    CHECK(pit.err ==
          Containing{"who jumps the ledge at cell (10, 6) in forest can never reach forest:north"});
}

TEST_CASE("a baseline accepts maps one by one, and no goal behind a link that it accepts") {
    const Valley valley;
    valley.replace("maps/village.tmx", "inn:hall", "in:hall");
    valley.replace("valley.world.json", "keep:crown", "keep:hall");
    REQUIRE(valley.check("--write-baseline b.json").status == 0);
    CHECK(valley.check("--baseline b.json --strict").status == 0);
    CHECK(valley.check("--baseline b.json --to inn:key").status == 1);

    valley.replace("maps/forest.tmx", R"(name="keep road" type="door")", R"(name="keep road")");
    const Outcome outcome = valley.check("--baseline b.json --severity reachable=off");
    CHECK(outcome.status == 1);
    CHECK(texts_of(with_severity(outcome, "error").at(0).at("maps")) == Names{"keep"});
    CHECK(outcome.err == Containing{"though one leads from keep to forest"});
    CHECK(valley.check("--baseline b.json --severity reachable=off --severity unvisited=warning").status ==
          0);
}

TEST_CASE("unvisited leaves out the maps that it is told to") {
    const Valley valley;
    valley.replace("maps/forest.tmx", R"(name="keep road" type="door")", R"(name="keep road")");
    valley.replace("valley.world.json", R"({"rule": "reachable", "to": "keep:crown", "near": 1})",
                   R"({"rule": "unvisited", "except": ["k*"]})");
    CHECK(valley.check("--strict").status == 0);
    valley.replace("valley.world.json", "k*", "x*");
    CHECK(valley.check("--strict").status == 1);
}

TEST_CASE("one unreadable map of a world is exit 2, and makes no map seem cut off") {
    const Valley valley;
    valley.folder.write("new/maps/forest.tmx", "<map");
    const Outcome outcome = valley.check("--junit j.xml");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"forest.tmx"});
    CHECK(outcome.json().at("findings").items().empty());
    CHECK(valley.folder.read("j.xml") == Containing{R"(errors="1")"});
}

TEST_CASE("a world's trace is replayed once, across its maps") {
    const Valley valley;
    valley.folder.write(
        "new/inn.trace.json",
        R"({"start": "village:spawn", "script": [{"goto": "inn door"}, {"take": true}, {"goto": "key"}]})");
    valley.replace("valley.world.json", R"("rules")", R"("traces": ["inn.trace.json"], "rules")");
    CHECK(valley.check("--strict").status == 0);
    valley.add_object("inn", "crate", {7, 3, 1, 1});
    valley.block("crate");
    const std::vector<Json> errors = with_severity(valley.check("--severity reachable=off"), "error");
    REQUIRE(errors.size() == 1);
    CHECK(errors[0].at("rule").string() == "trace");
    CHECK(errors[0].at("map").string() == "inn");
}

TEST_CASE("path leads through a world's links, and bake keeps them") {
    const Valley valley;
    const Outcome outcome =
        shell(valley.folder,
              "walkbake path old/valley.world.json --from village:spawn --to inn:key --picture p.png");
    CHECK(outcome.json().at("cost").number() == 6 + 10);
    const std::vector<Json> legs = outcome.json().at("legs").items();
    REQUIRE(legs.size() == 2);
    CHECK(legs[0].at("link").at("name").string() == "inn door");
    CHECK(legs[1].at("map").string() == "inn");

    const Outcome many = shell(valley.folder, "walkbake path old/valley.world.json --queries - --length-only",
                               "from,to\nvillage:spawn,inn:key\nkeep:hall,keep:crown\n");
    CHECK(many.json_lines().at(0).at("cost").number() == 16);
    CHECK(many.json_lines().at(1).at("reason").string() == "goal_blocked");

    REQUIRE(shell(valley.folder, "walkbake bake old/valley.world.json -o 'baked/{name}.wbk'").status == 0);
    valley.folder.write(
        "b.world.json",
        R"({"maps": ["baked/village.wbk", "baked/inn.wbk", "baked/forest.wbk", "baked/keep.wbk"], "start": "village:spawn"})");
    CHECK(shell(valley.folder, "walkbake check b.world.json --strict").out ==
          Containing{R"("ok":true,"findings":[])"});
}

TEST_CASE("three real games have the maps, links, visits and faults that their own rules give", "[data]") {
    struct Game {
        std::string path;
        std::vector<std::size_t> counts;
    };
    const Folder folder;
    for (const Game& game : std::vector<Game>{{"tuxemon/tuxemon.world.json", {215, 902, 189, 0, 2, 5, 4}},
                                              {"tmw/tmw.world.json", {141, 861, 60, 6, 0, 8, 17}},
                                              {"rpgmaker", {11, 41, 10, 0, 0, 0, 6}}}) {
        CAPTURE(game.path);
        const Json report = run(folder, {"check", data_path("games/" + game.path)}).json();
        std::map<std::string, std::size_t> kinds;
        for (const Json& finding : report.at("findings").items())
            if (finding.at("rule").string() == "link") ++kinds[finding.at("kind").string()];
        const Json world = report.at("world");
        const auto count = [&](std::string_view key) {
            return static_cast<std::size_t>(world.at(key).number());
        };
        CHECK(std::vector{count("maps"), count("links"), world.at("visited").items().size(), kinds["no_map"],
                          kinds["outside"], kinds["blocked"], kinds["sealed"]} == game.counts);
    }
}

}  // namespace walkbake::test
