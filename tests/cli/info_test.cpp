#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

namespace walkbake::test {

TEST_CASE("info --at names the tile, the rule and their lines") {
    const Folder folder;
    folder.write("maps/a.tmx",
                 R"(<map width="2" height="1" tilewidth="8" tileheight="4"><tileset firstgid="1" name="t"/>
        <layer name="Ground" width="2" height="1"><data encoding="csv">1,2</data></layer></map>)");
    folder.write("maps/b.tmx", folder.read("maps/a.tmx"));
    folder.write("w.world.json",
                 R"({"maps": "maps", "start": "a:0,0", "movement": "tiles", "editor": {"terrain": [
        {"match": {"tile": 0}, "cost": 3},
        {"match": {"tile": 1}, "is": "solid"}]}})");
    const Outcome outcome = run(folder, {"info", "w.world.json", "--at", "b:1,0", "--units", "cells"});
    CHECK(outcome.err ==
          Containing{R"(tile 1 of "t" in layer "Ground": solid, by terrain rule 2 (w.world.json:3))"});
    const Json report = outcome.json();
    CHECK(report.at("movement").string() == "tiles");
    CHECK(report.at("cell_size").point() == Point{8, 4});
    CHECK(report.at("costs").items().at(0).number() == 3);
    CHECK(report.at("at").at("solid").boolean());
    CHECK(report.at("at").at("decided_by").items().at(0).at("file").string() == "maps/b.tmx");
    CHECK(run(folder, {"info", "w.world.json", "--at", "1,0"}).err == Containing{R"(as in "a:1,0")"});

    // The same maps, each alone.
    const auto alone = [&](const char* place) {
        return run(folder, {"info", "maps", "--layer", "Ground", "--movement", "tiles", "--at", place});
    };
    CHECK(alone("b:1,0").json().at("at").at("decided_by").items().at(0).at("file").string() == "maps/b.tmx");
    CHECK(alone("1,0").err == Containing{"say which, as in a:1,0"});
    CHECK(alone("c:1,0").err == Containing{R"(there is no map called "c")"});
}

TEST_CASE("info lists a level's links, and --at the images that cover a pixel") {
    const Folder folder;
    folder.write_png("walls.png", drawn({"##."}));
    folder.write_png("hole.png", drawn({".#."}));
    folder.write("a.level.json", R"({"layers": [{"image": "hole.png", "op": "carve"}, "walls.png"],
        "links": [{"name": "drop", "rect": [1, 0, 1, 1], "to": [2, 0]}]})");
    const Json report = run(folder, {"info", "a.level.json", "--at", "1,0"}).json();
    CHECK(report.at("links").items().at(0).at("to").string() == "2,0");
    CHECK_FALSE(report.at("at").at("solid").boolean());
    const std::vector<Json> decisions = report.at("at").at("decided_by").items();
    REQUIRE(decisions.size() == 2);
    CHECK(decisions[1].at("what").string() == R"(image "hole.png")");
}

TEST_CASE("info lists the rules of gates and links, with the links that a world file states") {
    const Folder folder;
    folder.write_png("floor.png", drawn({"#......"}));
    folder.write("maps/a.level.json",
                 R"({"layers": ["../floor.png"], "points": {"key": [1, 0], "lever": [2, 0]},
        "gates": [{"name": "lock", "rect": [3, 0, 1, 1], "opened_by": ["key"], "spends": true},
                  {"name": "flap", "rect": [4, 0, 1, 1], "shut_by": ["lever"]}],
        "links": [{"rect": [5, 0, 1, 1], "to": "b:1,0"}]})");
    folder.write("maps/b.level.json", R"({"layers": ["../floor.png"]})");
    folder.write("w.world.json", R"({"maps": "maps", "start": "a:key",
        "links": [{"from": "a:6,0", "to": "b:2,0", "both": true, "needs": ["a:key", "a:lever"], "any": true}]})");
    const Outcome of_a = run(folder, {"info", "w.world.json", "--at", "a:key"});
    CHECK(of_a.out == Containing{R"("opened_by":["key"],"shut_by":[],"any":false,"spends":true)"});
    CHECK(of_a.out == Containing{R"("opened_by":[],"shut_by":["lever"],"any":false,"spends":false)"});
    CHECK(of_a.out == Containing{R"("needs":[],"any":false,"trigger":"touch","file":"maps/a.level.json")"});
    CHECK(of_a.out ==
          Containing{R"("both":true,"cost":0,"needs":["a:key","a:lever"],"any":true,"trigger":"choice")"});
    CHECK(run(folder, {"info", "w.world.json", "--at", "b:1,0"}).json().at("links").items().empty());
}

TEST_CASE("walkbake's own .tmx export reads back with its costs") {
    const Folder folder;
    folder.write_png("walls.png", drawn({"#...", "...."}));
    folder.write_png("mud.png", drawn({"..#.", "..#."}));
    folder.write("a.level.json", R"({"cell": 4, "layers": [{"image": "walls.png", "scale": 4},
        {"image": "mud.png", "scale": 4, "op": "cost", "cost": 2.5}]})");
    REQUIRE(run(folder, {"bake", "a.level.json", "-o", "a.tmx"}).status == 0);
    for (const char* movement : {"pixels", "tiles"}) {
        const auto at = [&](const char* place) {
            return run(folder, {"info", "a.tmx", "--movement", movement, "--at", place}).json().at("at");
        };
        CHECK(at("9,5").at("cost").number() == 2.5);
        CHECK(at("5,5").at("cost").number() == 1);
        CHECK(at("1,1").at("solid").boolean());
    }
}

}  // namespace walkbake::test
