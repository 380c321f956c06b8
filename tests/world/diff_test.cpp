#include "valley.hpp"

namespace walkbake::test {
namespace {

using MapNames = std::vector<std::string>;

/// The rule of each of the report's `findings`.
MapNames new_rules(const Outcome& outcome) {
    MapNames rules;
    for (const Json& finding : outcome.json().at("findings").items())
        rules.push_back(finding.at("rule").string());
    return rules;
}

/// With a barrel somewhere that does no harm, since a terrain rule must match something.
void allow_barrels(const Valley& valley) {
    valley.add_object("keep", "barrel", {0, 0, 1, 1});
    valley.block("barrel");
    valley.commit();
}

}  // namespace

TEST_CASE("diff names the maps that an edit loses, whatever the edit") {
    for (int edit = 0; edit < 3; ++edit) {
        const Valley valley;
        CHECK(valley.diff().status == 0);
        if (edit == 0) valley.replace("maps/village.tmx", "forest:west", "frest:west");
        if (edit == 1)
            valley.replace("maps/village.tmx", R"(name="forest road" type="door")", R"(name="forest road")");
        if (edit == 2) valley.add_object("village", "wall", {17, 0, 1, 12});
        if (edit == 2) valley.block("wall");
        const Outcome outcome = valley.diff();
        CHECK(outcome.status == 1);
        CHECK(texts_of(outcome.json().at("world").at("lost")) == MapNames{"forest", "keep"});
        CHECK(outcome.json().at("links").items().size() == (edit == 2 ? 0 : 1));
        CHECK(outcome.json().at("connections").items().size() == (edit == 2 ? 1 : 0));
    }
}

TEST_CASE("diff of two folders fails for a point or a map that went") {
    const Valley valley;
    const std::string diff = "walkbake diff old/maps new/maps --where solid=true --tiles full";
    valley.replace("maps/keep.tmx", R"(name="crown")", R"(name="")");
    Outcome outcome = shell(valley.folder, diff);
    CHECK(outcome.status == 1);
    CHECK(outcome.json().at("points").items().at(0).at("kind").string() == "went");
    CHECK(shell(valley.folder, "walkbake diff new/maps old/maps --where solid=true --tiles full").status ==
          0);
    outcome = shell(valley.folder, "rm new/maps/keep.tmx && " + diff);
    CHECK(outcome.status == 1);
    CHECK(texts_of(outcome.json().at("world").at("lost")) == MapNames{"keep"});
}

TEST_CASE("diff tells a barrel on a landing in the map that got it, in every format") {
    const Valley valley;
    valley.replace("maps/village.tmx", "inn:hall", "inn:8,4");
    allow_barrels(valley);
    valley.add_object("inn", "barrel", {8, 4, 1, 1});
    const Outcome outcome = valley.diff("--github --junit d.xml --sarif d.sarif --markdown d.md --pictures "
                                        "out --picture d.png --html d.html");
    CHECK(outcome.status == 1);
    REQUIRE(new_rules(outcome) == MapNames{"link"});
    const Json finding = outcome.json().at("findings").items().at(0);
    CHECK(finding.at("map").string() == "inn");
    CHECK(Rect{256, 128, 32, 32}.contains(finding.at("at").point()));
    CHECK(texts_of(finding.at("found_in")) == MapNames{"village"});
    CHECK(outcome.err == Containing{"::error file=new/maps/inn.tmx"});
    CHECK(outcome.err == Containing{"::notice file=new/maps/inn.tmx"});
    for (const char* file : {"d.xml", "d.sarif", "d.md", "d.html"})
        CHECK(valley.folder.read(file).find("became solid; now, in village, the link") != std::string::npos);
    for (const char* file : {"d.png", "out/inn.diff.png", "out/inn.1.link.png"})
        CHECK(valley.folder.read(file).starts_with("\x89PNG"));
    CHECK_FALSE(exists(valley.folder / "out/village.diff.png"));
}

TEST_CASE("diff tells a map that is cut off where its door was deleted, and a moved key where it lies") {
    const Valley valley;
    valley.replace("maps/forest.tmx", R"(name="keep road" type="door")", R"(name="keep road")");
    for (const Json& finding : valley.diff().json().at("findings").items())
        CHECK(finding.at("map").string() == "forest");

    const Valley other;
    other.replace("maps/inn.tmx", R"(name="key" x="320" y="32")", R"(name="key" x="0" y="0")");
    const Json finding = other.diff().json().at("findings").items().at(0);
    CHECK(finding.at("file").string() == "new/maps/inn.tmx");
    CHECK(finding.at("line").number() == 30);
}

TEST_CASE("diff fails for a goal that went, unless it was renamed with its rule") {
    const Valley valley;
    valley.replace("maps/keep.tmx", R"(name="crown")", R"(name="tiara")");
    const Outcome outcome = valley.diff();
    CHECK(outcome.status == 1);
    CHECK(outcome.err == Containing{"is gone, and was a goal"});
    CHECK(valley.diff("--severity point=off").status == 2);
    valley.replace("valley.world.json", "keep:crown", "keep:tiara");
    CHECK(valley.diff("--strict").status == 0);
}

TEST_CASE("diff fails for ground that is closed off, as its severity says, and never for a note") {
    const Valley valley;
    allow_barrels(valley);
    valley.add_object("inn", "barrel", {8, 4, 1, 1});
    const Outcome harmless = valley.diff("--strict");
    CHECK(harmless.status == 0);
    CHECK(harmless.err == Containing{"inn.tmx: note: cell (8, 4) became solid"});

    valley.add_object("inn", "barrel", {4, 0, 1, 8});
    CHECK(valley.diff().status == 1);
    CHECK(valley.diff("--severity closed=warning").status == 0);
    CHECK(valley.diff("--severity closed=warning --strict").status == 1);
}

TEST_CASE("diff fails for a leak that comes with a mend, but not for a room that is opened and furnished") {
    const Folder folder;
    const auto write = [&](const std::string& name, const std::string& walls, const std::string& more = "") {
        folder.write(name + ".pbm", "P1 25 1 " + walls + "\n");
        folder.write(name + ".json", R"({"layers": [")" + name +
                                         R"(.pbm"], "points": {"a": [21, 0], "b": [24, 0])" + more + R"(},
            "rules": [{"rule": "reachable", "from": "a", "to": "b"}]})");
    };
    write("shut", "1000000000000000000100100");
    write("mended", "1000000000000000000100000");
    write("leaky", "1000000000000000000000000");
    write("furnished", "1000000000000000000000000", R"(, "bat": [9, 0])");
    CHECK(shell(folder, "walkbake diff mended.json furnished.json --solid dark").status == 0);
    CHECK(shell(folder, "walkbake diff shut.json mended.json --solid dark").status == 0);
    const Outcome leaky = shell(folder, "walkbake diff shut.json leaky.json --solid dark");
    CHECK(leaky.status == 1);
    CHECK(leaky.err == Containing{"error: a single pixel can now reach the area"});
}

TEST_CASE("diff tells a goal that is walled in once, at the wall that the edit put up") {
    const Folder folder;
    for (const auto& [name, door] : {std::pair("open", "00"), {"shut", "11"}}) {
        folder.write(
            fmt::format("{}.pbm", name),
            fmt::format("P1 9 7 000000000 011111100 010001100 01000{}00 010001100 011111100 000000000\n",
                        door));
        folder.write(fmt::format("{}.json", name),
                     fmt::format(R"({{"layers": ["{}.pbm"], "points": {{"a": [0, 3], "b": [3, 3]}},
                         "rules": [{{"rule": "reachable", "from": "a", "to": "b"}}]}})",
                                 name));
    }
    const Outcome outcome = shell(folder, "walkbake diff open.json shut.json --solid dark");
    REQUIRE(new_rules(outcome) == MapNames{"reachable"});
    const Json finding = outcome.json().at("findings").items().at(0);
    CHECK(Rect{5, 3, 2, 1}.contains(finding.at("at").point()));
    CHECK(finding.at("to").string() == "b");
    CHECK(outcome.err == Containing{"1 error and"});
}

TEST_CASE("a trap is not new because another has outgrown it") {
    const Folder folder;
    const auto write = [&](const std::string& name, const std::string& last_pit) {
        folder.write(name + "/cave.pbm", "P1 20 1 000000001000100" + last_pit + "\n");
        folder.write(name + "/g.world.json",
                     R"({"maps": "cave.pbm", "solid": "dark", "start": "cave:0,0", "links": [
            {"from": "cave:1,0", "to": "cave:9,0"}, {"from": "cave:7,0", "to": "cave:13,0"}]})");
    };
    write("game", "11111");
    REQUIRE(shell(folder, "cp -r game old && walkbake check game --write-baseline b.json").status == 0);
    CHECK(shell(folder, "walkbake check game").err == Containing{"[dead_end]"});
    write("game", "00111");
    CHECK(shell(folder, "walkbake check game --baseline b.json").status == 0);
    CHECK(shell(folder, "walkbake diff old game").status == 0);
}

TEST_CASE("a new map behind an old cut is a warning, unless it leads to the game itself") {
    const Valley valley;
    valley.replace("valley.world.json", "keep:crown", "inn:key");
    valley.replace("maps/forest.tmx", R"(name="keep road" type="door")", R"(name="keep road")");
    valley.commit();
    REQUIRE(valley.check("--write-baseline b.json").status == 0);
    valley.folder.write("new/maps/tower.tmx", valley.folder.read("new/maps/inn.tmx"));
    CHECK(valley.diff().status == 1);
    valley.replace("maps/tower.tmx", "village:porch", "keep:hall");
    CHECK(new_rules(valley.diff("--severity island=off --severity round_trip=off")) == MapNames{"unvisited"});
    CHECK(valley.diff().status == 0);
    CHECK(valley.check("--baseline b.json").status == 0);
    CHECK(valley.check().status == 1);
}

TEST_CASE("diff says each thing once, and tells a move within a cell as that") {
    const Valley valley;
    valley.replace("maps/inn.tmx", R"(name="key" x="320")", R"(name="key" x="321")");
    CHECK(valley.diff().err == Containing{R"("key" at cell (10, 1) has moved within that cell)"});
    const std::string err = shell(valley.folder, fmt::format("walkbake diff '{0}' '{0}' --world",
                                                             source_path("samples/editors/vault.ldtk")))
                                .err;
    REQUIRE(err.find("taking layer") != std::string::npos);
    CHECK(err.find("taking layer") == err.rfind("taking layer"));
}

TEST_CASE("diff takes a warning that has become an error for new") {
    const Valley valley;
    valley.folder.write("new/maps/draft.tmx", valley.folder.read("new/maps/inn.tmx"));
    valley.replace("maps/draft.tmx", R"(type="door")", "");
    CHECK(new_rules(valley.diff("--severity island=off")) == MapNames{"unvisited"});
    CHECK(valley.diff().status == 0);
    valley.commit();
    valley.folder.write("new/maps/draft.tmx", valley.folder.read("new/maps/inn.tmx"));
    CHECK(valley.diff().status == 1);
}

TEST_CASE("a map that diff can read in neither revision fails nothing, and hides nothing") {
    const Valley valley;
    valley.folder.write("new/maps/attic.tmx", "<map");
    const Outcome newly = valley.diff();
    CHECK(newly.status == 2);
    CHECK(newly.json().at("errors").items().at(0).string() == Containing{"attic.tmx"});
    valley.commit();
    CHECK(valley.diff().status == 0);
    CHECK(shell(valley.folder, "walkbake diff old/maps new/maps --where solid=true --tiles full").status ==
          0);
    valley.replace("maps/village.tmx", "forest:west", "frest:west");
    CHECK(valley.diff().status == 1);
}

TEST_CASE("diff refuses a pick that matches nothing only if that is new") {
    const Valley valley;
    valley.replace("valley.world.json", R"("links": [)",
                   R"("links": [{"objects": {"type": "raft"}, "to": "{to}"},)");
    CHECK(valley.diff().status == 2);
    valley.commit();
    CHECK(valley.diff().status == 0);
    CHECK(valley.diff().err == Containing{"warning: "});
}

TEST_CASE("an earlier revision that is broken or missing does not block its mending") {
    const std::string damage =
        GENERATE("rm old/*.json", "echo '{' >old/valley.world.json", "echo '<map' >old/maps/village.tmx",
                 "sed -i s/village:spawn/village:spwan/ old/*.json",
                 "sed -i s/spawn/spwan/ old/maps/village.tmx", "sed -i s/door/dor/ old/*.json");
    CAPTURE(damage);
    const Valley valley;
    valley.replace("maps/keep.tmx", "forest:north", "frest:north");
    valley.commit();
    REQUIRE(shell(valley.folder, damage).status == 0);
    CHECK(valley.diff().status == 0);
    CHECK(shell(valley.folder, "walkbake diff old new").status == 0);
    valley.replace("maps/inn.tmx", "village:porch", "vilage:porch");
    CHECK(valley.diff().status == 1);
}

TEST_CASE("diff checks a game that is all new, and refuses a path that is a slip") {
    const Valley valley;
    CHECK(shell(valley.folder, "mkdir base && walkbake diff base/new/valley.world.json new/valley.world.json")
              .status == 0);
    CHECK(shell(valley.folder, "walkbake diff odl/valley.world.json new/valley.world.json").status == 2);
    CHECK(shell(valley.folder, "walkbake diff old/valley.world.json new/maps/inn.tmx").status == 2);
    valley.replace("maps/village.tmx", "forest:west", "frest:west");
    CHECK(shell(valley.folder, "walkbake diff base/new new").status == 1);
}

}  // namespace walkbake::test
