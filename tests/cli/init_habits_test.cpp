// `init` on games that keep their maps, doors and walls in less plain ways.
#include "studio.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/world/world.hpp>

#include <algorithm>

namespace walkbake::test {
namespace {

using Texts = std::vector<std::string>;

std::string warp(int id, const std::string& to, Point at = {80, 0}) {
    return thing(id, R"(type="warp")", at, {{"map", to}, {"x", "1"}, {"y", "3"}});
}

std::string tile_with(int id, const std::string& name, const std::string& value) {
    return fmt::format(R"(<tile id="{}"><properties><property name="{}" value="{}"/></properties></tile>)",
                       id, name, value);
}

/// The `kind`, or else the rule, of each error that `check` finds in what `init` writes.
Texts errors_after_init(const Studio& studio) {
    static_cast<void>(studio.init());
    const Outcome check = studio.check();
    CAPTURE(studio.read("game/game.world.json"), check.err);
    REQUIRE(check.status != 2);
    Texts kinds;
    for (const Json& finding : check.json().at("findings").items())
        if (finding.at("severity").string() == "error")
            kinds.push_back(finding.at(finding.at("rule").string() == "link" ? "kind" : "rule").string());
    return kinds;
}

/// Where the links out of a map land, in cells.
Texts landings_from(const Studio& studio, const std::string& map) {
    Session session;
    const World world = load_world(session, Texts{studio / "game/game.world.json"}, {});
    Texts places;
    for (const std::size_t index : world.map(world.find_map(map).value()).links_out) {
        const WorldLink& link = world.links()[index];
        const Point at = link.landing.value();
        places.push_back(fmt::format("{}:{},{}", world.map(*link.to_map).name, at.x / 16, at.y / 16));
    }
    return places;
}

/// The line of the file that the guess which holds `words` is about. Empty if there is no such guess.
std::string line_of_guess(const Studio& studio, const std::string& words) {
    const Outcome init = run(studio, {"init", "game", "--force"});
    const std::string file = studio.read("game/game.world.json");
    for (const Json& guess : init.json().at("guesses").items()) {
        const std::string message = guess.at("message").string();
        if (message.find(words) == std::string::npos) continue;
        const int line = guess.at("line").integer(2, 999);
        CHECK(init.err == Containing{fmt::format("game.world.json:{}: warning: {}", line, message)});
        CHECK(file == Containing{"// UNSURE: " + message.substr(0, 20)});
        return std::string(split(file, "\n").at(static_cast<std::size_t>(line) - 1));
    }
    return "";
}

}  // namespace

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

TEST_CASE("init reads doors that share a layer with the places to land on") {
    Studio studio;
    for (const auto& [name, other] : {std::pair{"town", "cave"}, {"cave", "town"}}) {
        studio.upper_layers = R"(<objectgroup name="Player">)" +
                              thing(1, fmt::format(R"(name="to {}")", other), {80, 0}) +
                              thing(2, fmt::format(R"(name="from {}")", other), {64, 32}) + "</objectgroup>";
        studio.add_map(name, "");
    }
    CHECK(errors_after_init(studio).empty());
    CHECK(landings_from(studio, "town") == Texts{"cave:4,2"});
}

TEST_CASE("init guesses the map that a scene's name hints at, and takes a second spelling for a slip") {
    const Studio studio;
    studio.add_map("01_town", hero() + warp(2, "CaveScene"));
    studio.add_map("cave_map", warp(2, "TownScene"));
    CHECK(line_of_guess(studio, R"("aliases" stand for)") == Containing{R"("objects")"});
    CHECK(landings_from(studio, "01_town") == Texts{"cave_map:1,3"});

    studio.add_map("cave_map",
                   warp(2, "Town_Scene", {80, 32}) + warp(3, "TownScene") + warp(4, "TownScene", {0, 0}));
    CHECK(errors_after_init(studio) == Texts{"no_map"});
}

TEST_CASE("a door with no more than a misspelt map for a name stays a door") {
    const Studio studio;
    const std::string spawn = thing(9, R"(name="spawn")", {16, 48});
    studio.add_map("town",
                   spawn + thing(1, R"(name="cave")", {80, 0}) + thing(2, R"(name="cavee")", {80, 32}));
    studio.add_map("cave", spawn + thing(1, R"(name="town")", {80, 0}));
    CHECK(errors_after_init(studio) == Texts{"no_map"});
    CHECK(line_of_guess(studio, "add each new one") == Containing{R"(["cave", "cavee", "town"])"});
}

TEST_CASE("init tells of the doors whose text it does not read") {
    const Studio studio;
    studio.add_map("town", hero() + thing(2, "", {80, 0}, {{"exit", "cave,1,3"}}) +
                               thing(3, "", {0, 0}, {{"exit_up", "cave,1,2"}}));
    studio.add_map("cave", thing(2, "", {80, 0}, {{"exit", "town,1,3"}}));
    CHECK(line_of_guess(studio, "in 1 more of") == Containing{R"("parse": {"exit":)"});
}

TEST_CASE("init takes no looser reading for the sake of a few broken doors") {
    const Studio studio;
    const auto door = [](const std::string& to, const std::string& x) {
        return thing(2, R"(type="warp")", {80, 0},
                     {{"map", to}, {"ax", x}, {"ay", "1"}, {"bx", "1"}, {"by", "2"}});
    };
    studio.add_map("cave", door("town", "1"));
    studio.add_map("town", hero() + door("cave", "3"));
    CHECK(errors_after_init(studio) == Texts{"blocked"});

    studio.add_map("cave", warp(2, "town"));
    studio.add_map("town",
                   hero() + thing(2, R"(type="warp")", {80, 0}, {{"map", "cave"}, {"x", "11"}, {"y", "3"}}));
    CHECK(errors_after_init(studio) == Texts{"outside"});

    // Two of eight stand on walls.
    studio.add_map("town", hero() + warp(2, "cave") + warp(3, "cave", {48, 0}) + warp(4, "cave", {48, 32}) +
                               warp(5, "cave", {0, 0}));
    studio.add_map("cave", warp(2, "town") + warp(3, "town", {0, 0}) + warp(4, "town", {32, 0}) +
                               warp(5, "town", {80, 32}));
    CHECK(errors_after_init(studio) == Texts{"sealed", "sealed"});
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

TEST_CASE("init reads a destination from an object's name or type") {
    const std::string attributes = GENERATE(
        R"(type="door" name="{}")", R"(name="portal" type="{}")", R"(name="to_{}")", R"(name="{}_door")",
        R"(name="{}")", R"(name="-> {}")", R"(name="path_to_{}")", R"(type="exit" name="{}:spawn")");
    const std::string cave = GENERATE("dark_cave", "DarkCave");
    const Studio studio;
    const bool is_loose = cave == "DarkCave" && attributes.find(':') == std::string::npos;
    const auto door = [&](const std::string& to) {
        return thing(2, fmt::format(fmt::runtime(attributes), to), {80, 0});
    };
    const std::string fittings = thing(3, R"(name="spawn")", {16, 48}) + thing(4, R"(name="torch")", {0, 0});
    studio.add_map("town", fittings + door(is_loose ? cave : "dark_cave"));
    studio.add_map("dark_cave", fittings + door(is_loose ? "Town" : "town"));
    CAPTURE(attributes, cave);
    CHECK(errors_after_init(studio).empty());
    CHECK(landings_from(studio, "town") == Texts{"dark_cave:1,3"});
    CHECK(landings_from(studio, "dark_cave") == Texts{"town:1,3"});
}

TEST_CASE("init lands a door on what names its origin, and keeps a missing one a finding") {
    const Studio studio;
    const auto door = [](int id, const std::string& to) {
        return thing(id, R"(type="door")", {80, 16 * (id - 2)}, {{"to", to}});
    };
    const auto mat = [](int id, const std::string& from) {
        return thing(id, R"(name="spawn")", {0, 16 * (id - 5)}, {{"after", from}});
    };
    studio.add_map("town", door(2, "cave") + door(4, "inn") + mat(5, "cave") + mat(7, "inn"));
    studio.add_map("cave", door(2, "town") + mat(6, "town"));
    studio.add_map("inn", door(2, "town") + mat(6, "town"));
    CHECK(errors_after_init(studio).empty());
    CHECK(landings_from(studio, "inn") == Texts{"town:0,2"});

    studio.add_map("town", door(2, "cave") + door(4, "inn") + mat(5, "cave"));
    const Texts errors = errors_after_init(studio);
    CHECK(std::count(errors.begin(), errors.end(), "no_point") == 1);
}

TEST_CASE("init reads doors that name a level by its number, and only sometimes a place") {
    const Studio studio;
    const auto door = [](int id, const Properties& fields) {
        return thing(id, R"(name="door")", {80, 16 * id}, fields);
    };
    const std::string spawn = thing(9, R"(name="spawn")", {16, 48});
    studio.add_map("stage01", spawn + door(1, {{"nextLevel", "2"}}) + door(3, {{"nextLevel", "3"}}));
    for (const char* name : {"stage02", "stage03"})
        studio.add_map(name, spawn + door(1, {{"nextLevel", "1"}, {"x", "4"}, {"y", "2"}}));
    CHECK(errors_after_init(studio).empty());
    CHECK(landings_from(studio, "stage01") == Texts{"stage02:1,3", "stage03:1,3"});
    CHECK(landings_from(studio, "stage03") == Texts{"stage01:4,2"});
}

TEST_CASE("a door that names only a map lands on the spawn nearest to the way back") {
    const Studio studio;
    const auto door = [](int id, const std::string& to, Point at) {
        return thing(id, R"(type="door" name=")" + to + '"', at);
    };
    const auto spawn = [](int id, Point at) { return thing(id, R"(name="PLAYER_START")", at); };
    studio.add_map("top_world", door(1, "CAVE", {0, 0}) + door(2, "INN", {80, 0}) + spawn(3, {80, 16}) +
                                    spawn(4, {0, 16}));
    studio.add_map("cave", door(1, "TOPWORLD", {0, 0}) + spawn(2, {16, 48}));
    studio.add_map("inn", door(1, "TOPWORLD", {0, 0}) + spawn(2, {16, 48}));
    CHECK(line_of_guess(studio, "land is a guess") == Containing{R"("nearest": true)"});
    CHECK(landings_from(studio, "cave") == Texts{"top_world:0,1"});
    CHECK(landings_from(studio, "inn") == Texts{"top_world:5,1"});
}

TEST_CASE("init pairs doors by two fields, and sees that they stand on walls") {
    const Studio studio;
    const auto door = [](int id, const std::string& to, const std::string& pair, Point at) {
        return thing(id, R"(type="entrance")", at, {{"connects_to", to}, {"entrance_id", pair}});
    };
    const auto add_town = [&](Point inn, Point cave) {
        studio.add_map("town", hero() + door(2, "inn", "1", inn) + door(3, "cave", "1", cave) +
                                   door(4, "cave", "2", {80, 48}));
    };
    studio.add_map("inn", door(2, "town", "1", {0, 0}));
    studio.add_map("cave", door(2, "town", "1", {0, 0}) + door(3, "town", "2", {80, 0}));
    add_town({48, 0}, {48, 32});
    CHECK(errors_after_init(studio).empty());
    CHECK(line_of_guess(studio, "opens the wall") == Containing{R"("is": "open")"});
    CHECK(landings_from(studio, "cave") == Texts{"town:3,2", "town:5,3"});

    add_town({48, 0}, {0, 48});  // One such door is a bug, and no habit.
    CHECK(errors_after_init(studio) == Texts{"sealed"});
}

TEST_CASE("a body comes out beside a thin door, and reaches doors just off the map") {
    const Studio studio;
    const auto door = [](const std::string& to, int x) {
        return fmt::format(R"(<object id="2" type="door" name="{}" x="{}" y="16" width="3" height="16"/>)",
                           to, x);
    };
    studio.add_map("town", door("cave", 98));
    studio.add_map("cave", door("town", -5));
    CHECK(errors_after_init(studio).empty());
    CHECK(line_of_guess(studio, "cannot be touched") == Containing{R"("beside": true}, "within": 8)"});
    CHECK(landings_from(studio, "cave") == Texts{"town:5,1"});

    // Far from any ground, it is still a landing in a wall.
    Studio walled;
    walled.cells = "1,1,1,1,0,0, 1,1,1,1,0,0, 1,1,1,1,0,0, 1,1,1,1,0,0";
    walled.add_map("a", thing(1, R"(name="deep")", {0, 16}) + thing(2, R"(name="edge")", {48, 16}));
    for (const auto& [name, status] : {std::pair{"edge", 0}, {"deep", 1}}) {
        walled.write("game/game.world.json",
                     fmt::format(R"({{"maps": "maps", "movement": "tiles", "start": "a:88,8",
            "links": [{{"from": "a:88,56", "to": {{"name": "{}", "beside": true}}}}]}})",
                                 name));
        CHECK(walled.check().status == status);
    }
}

TEST_CASE("of two readings that both lead to places, init keeps the one that plays") {
    const Studio studio;
    const auto door = [](const std::string& to) {
        return thing(2, R"(type="warp")", {80, 0},
                     {{"map", to}, {"ax", "3"}, {"ay", "1"}, {"bx", "1"}, {"by", "2"}});
    };
    studio.add_map("town", hero() + door("cave"));
    studio.add_map("cave", door("town"));
    CHECK(errors_after_init(studio).empty());
    CHECK(landings_from(studio, "town") == Texts{"cave:1,2"});
}

TEST_CASE("init finds walls that are objects with a telling name") {
    Studio studio;
    studio.layer_name = "Ground";
    studio.cells = "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0";
    studio.add_map("a", thing(1, R"(name="wall1")", {0, 0}) + thing(2, R"(name="Wall_Top")", {16, 0}) +
                            thing(3, R"(name="wall torch")", {32, 0}) +
                            thing(4, R"(name="house_collision")", {48, 0}) +
                            thing(5, R"(name="enemy_blocker")", {64, 0}));
    static_cast<void>(studio.init());
    std::string solid;
    for (const char* cell : {"a:0,0", "a:1,0", "a:2,0", "a:3,0", "a:4,0"})
        solid += run(studio, {"info", "game", "--at", cell, "--units", "cells"})
                         .json()
                         .at("at")
                         .at("solid")
                         .boolean()
                     ? '#'
                     : '.';
    CHECK(solid == "##.#.");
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
