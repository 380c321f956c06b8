// `init` on games that keep their maps, walls, starts and ends in less plain ways.
#include "after_init.hpp"

namespace walkbake::test {

TEST_CASE("init finds exported maps by their keys, and takes each map once") {
    const Studio studio;
    const std::string exported =
        R"({"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": [],
        "orientation": "orthogonal", "layers": [{"type": "objectgroup", "name": "Collision", "objects": [
        {"id": 1, "x": 0, "y": 0, "width": 16, "height": 16}]}]})";
    studio.write("game/data/yard.json", exported);
    studio.write("game/data/prices.json", R"({"layers": 3})");
    studio.write("game/data/set.json", R"({"tilewidth": 16, "tileheight": 16, "columns": 2})");
    CHECK(studio.init().at("maps").number() == 1);
    studio.write("game/data/shed.json", exported);
    CHECK(studio.check().json().at("world").at("maps").number() ==
          2);  // The folder is listed, not its files.

    studio.add_map("yard", hero());
    CHECK(studio.init().at("maps").number() == 2);
    CHECK(visited(studio.check()) == Texts{"yard"});
}

TEST_CASE("init leaves out the maps of libraries and asset packs, unless a door leads there") {
    const Studio studio;
    studio.add_map("draft", hero(), "_old2");
    CHECK(studio.init().at("maps").number() == 1);

    studio.add_map("town", hero() + warp(2, "cave"));
    studio.add_map("cave", warp(2, "town"), "old_mine");
    studio.add_map("hex", hero(), "libs");
    studio.add_map("showcase", "", "tiny_dungeon");
    studio.add_map("sampleMap", hero(), "kenney");
    CHECK(studio.init().at("maps").number() == 2);
    CHECK(line_of_guess(studio, R"("_old2", "kenney", "libs" and "tiny_dungeon")") ==
          Containing{R"("maps")"});

    studio.add_map("town", hero() + warp(2, "cave") + warp(3, "hex", {80, 32}));
    CHECK(studio.init().at("maps").number() == 3);
}

TEST_CASE("init leaves out a folder of any name that no door touches, unless it lies among the game's maps") {
    const Studio studio;
    studio.add_map("town", hero() + warp(2, "cave") + warp(3, "inn", {80, 32}));
    studio.add_map("inn", warp(2, "town"));
    studio.add_map("cave", warp(2, "town"), "build_site");
    studio.add_map("showcase", hero(), "sprout lands");
    studio.add_map("lost", hero(), "maps/deep");
    studio.write("game/maps/art/tiles.png", studio.read("game/art/tiles.png"));
    CHECK(line_of_guess(studio, R"(left out: "sprout lands")") ==
          R"("maps": ["build_site", "maps", "maps/deep"],)");
}

TEST_CASE("a door to a retired map, or to one among copies, stays broken") {
    const Studio studio;
    const std::string folder = GENERATE("_old", "bin");
    studio.add_map("town", hero() + warp(2, "cave") + warp(3, "inn", {80, 32}));
    studio.add_map("cave", warp(2, "town"));
    studio.add_map("inn", warp(2, "town"), folder);
    if (folder == "bin") studio.add_map("cave", warp(2, "town"), folder);
    CHECK(errors_after_init(studio) == Texts{"no_map"});
}

TEST_CASE("init takes no rules for automapping as a map") {
    Studio studio;
    studio.add_map("town", hero());
    studio.layer_name = "output_Collision";
    studio.upper_layers = R"(<objectgroup name="input_Things"/>)";
    studio.add_map("edges", "");
    CHECK(line_of_guess(studio, "edges.tmx") == R"("maps": "maps/town.tmx",)");
}

TEST_CASE("init takes the LDtk project that the game's code names") {
    const Studio studio;
    for (const char* name : {"game/first.ldtk", "game/second.ldtk"})
        studio.write(name, read_file(source_path("samples/editors/vault.ldtk")));
    studio.write("game/src/main.rs", R"(load("second.ldtk");)");
    CHECK(line_of_guess(studio, "first.ldtk") == R"("maps": "second.ldtk",)");
}

TEST_CASE("init finds walls that are objects with a telling name") {
    Studio studio;
    studio.layer_name = "Ground";
    studio.cells = "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0";
    studio.add_map("a", thing(1, R"(name="wall1")", {0, 0}) + thing(2, R"(name="Wall_Top")", {16, 0}) +
                            thing(3, R"(name="wall torch")", {32, 0}) +
                            thing(4, R"(name="house_collision")", {48, 0}) +
                            thing(5, R"(name="enemy_blocker")", {64, 0}) +
                            thing(6, R"(name="block1" type="event")", {80, 0}, {{"act", "say no"}}));
    static_cast<void>(studio.init());
    std::string solid;
    for (const char* cell : {"a:0,0", "a:1,0", "a:2,0", "a:3,0", "a:4,0", "a:5,0"})
        solid += run(studio, {"info", "game", "--at", cell, "--units", "cells"})
                         .json()
                         .at("at")
                         .at("solid")
                         .boolean()
                     ? '#'
                     : '.';
    CHECK(solid == "##.#..");
}

TEST_CASE("init takes bridges, costs and ledges from the tiles' properties") {
    Studio studio({9, 9, 9, 255}, {200, 200, 200, 255});
    studio.layer_name = "Ground";
    studio.cells = "0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0";
    studio.upper_layers = R"(<layer name="Upper" width="6" height="4"><data encoding="csv">
        0,0,0,2,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data></layer>)";
    // The costs from left to right and back. 0 is no way.
    const auto costs_with = [&](const std::string& name, const std::string& value) {
        studio.tile_details = tile_with(0, "collides", "true") + tile_with(1, name, value);
        studio.add_map("a", hero());
        static_cast<void>(studio.init());
        const auto cost = [&](const char* from, const char* to) {
            const Outcome path =
                run(studio, {"path", "game", "--units", "cells", "--from", from, "--to", to});
            return path.status == 0 ? path.json().at("cost").number() : 0;
        };
        return std::pair{cost("a:2,0", "a:4,0"), cost("a:4,0", "a:2,0")};
    };
    CHECK(costs_with("flowers", "true") == std::pair{0.0, 0.0});
    CHECK(costs_with("bridge", "true") == std::pair{2.0, 2.0});
    CHECK(costs_with("collides", "false") == std::pair{2.0, 2.0});
    CHECK(costs_with("ledge", "right") == std::pair{2.0, 0.0});
    CHECK(costs_with("type", "ledge_left") == std::pair{0.0, 2.0});
    CHECK(costs_with("direction", R"(left"/><property name="ledge" value="true)") == std::pair{0.0, 2.0});
    studio.cells = "0,0,0,0,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0";
    CHECK(costs_with("move_cost", "5") == std::pair{6.0, 6.0});
    CHECK(costs_with("enter_from", "left,up") == std::pair{2.0, 0.0});
    CHECK(costs_with("exit_sound", "bell") == std::pair{2.0, 2.0});
    CHECK(costs_with("speed", "0.5") == std::pair{3.0, 3.0});
}

TEST_CASE("a bridge may lie over a layer of walls, but a collision layer has the last word") {
    Studio studio({9, 9, 9, 255}, {200, 200, 200, 255});
    studio.layer_name = GENERATE("Walls", "Collision");
    studio.cells = "0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0";
    studio.upper_layers = R"(<layer name="Upper" width="6" height="4"><data encoding="csv">
        0,0,0,2,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data></layer>)";
    studio.tile_details = tile_with(1, "surface", "bridge");
    studio.add_map("a", hero() + thing(2, R"(name="level_complete")", {80, 0}));
    CHECK(errors_after_init(studio) == (studio.layer_name == "Walls" ? Texts{} : Texts{"reachable"}));
}

TEST_CASE("init starts where doors lead to and fro, and says that it guessed") {
    const Studio studio;
    studio.add_map("attic", hero() + warp(2, "yard"));
    studio.add_map("shed", hero() + warp(2, "yard"));
    studio.add_map("yard", hero() + warp(2, "shed"));
    CHECK(line_of_guess(studio, "the start") == R"("start": "yard:Player",)");
    CHECK(line_of_guess(studio, "movement is a guess") == R"("movement": "tiles",)");
    CHECK(errors_after_init(studio) == Texts{"unvisited"});

    studio.add_map("shed", warp(2, "yard"));
    studio.add_map("yard", warp(2, "shed"));
    CHECK(line_of_guess(studio, "the start").empty());
    CHECK(visited(studio.check()) == Texts{"attic", "shed", "yard"});
}

TEST_CASE("init states an end that has a name, and only suggests a room without a door") {
    const Studio studio;
    studio.add_map("one", hero() + warp(2, "two"));
    studio.add_map("two", thing(1, R"(name="Goal")", {80, 0}));
    CHECK(errors_after_init(studio).empty());
    CHECK(line_of_guess(studio, "the end") == R"("end": "two:Goal",)");

    studio.add_map("two", "");
    CHECK(line_of_guess(studio, "no door leads on") == R"(// "end": "two:1,3",)");
    CHECK_FALSE(studio.init().find("end"));
}

TEST_CASE("init writes nothing where check would refuse the result") {
    const Studio studio;
    studio.add_map("a", hero());
    studio.add_map("b", "");
    const Outcome init = run(studio, {"init", "game", "--where", "colides=true"});
    CHECK(init.status == 2);
    CHECK(init.err == Containing{"check would refuse"});
    CHECK_FALSE(exists(studio / "game/game.world.json"));
}

}  // namespace walkbake::test
