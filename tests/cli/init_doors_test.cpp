// `init` on games that write their doors in less plain ways, and on their slips.
#include "after_init.hpp"

#include <algorithm>

namespace walkbake::test {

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

    studio.add_map("town", hero() + warp(2, "cave") + warp(3, "", {80, 32}));
    CHECK(errors_after_init(studio) == Texts{"no_map"});

    // Two of eight stand on walls.
    studio.add_map("town", hero() + warp(2, "cave") + warp(3, "cave", {48, 0}) + warp(4, "cave", {48, 32}) +
                               warp(5, "cave", {0, 0}));
    studio.add_map("cave", warp(2, "town") + warp(3, "town", {0, 0}) + warp(4, "town", {32, 0}) +
                               warp(5, "town", {80, 32}));
    CHECK(errors_after_init(studio) == Texts{"sealed", "sealed"});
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

}  // namespace walkbake::test
