// Where goals, doors and landings lie, and which maps a command means.
#include "../import/made_maps.hpp"
#include "support/program.hpp"

#include <walkbake/world/name_index.hpp>
#include <walkbake/world/world.hpp>

#include <algorithm>

namespace walkbake::test {
namespace {

/// An object of one cell, which is 8 pixels a side.
std::string thing(const std::string& name, Point cell, const std::string& properties = "") {
    return xml_object(
        fmt::format("name='{}' x='{}' y='{}' width='8' height='8'", name, 8 * cell.x, 8 * cell.y),
        properties);
}

std::string door(Point cell, const std::string& to) {
    return thing("door", cell, xml_property("to", to));
}

/// Maps of 6 by 3 cells, whose doors say where they lead.
class DoorGame {
public:
    void map(const std::string& name, const std::string& objects,
             const std::vector<Point>& walls = {}) const {
        std::string gids;
        for (int i = 0; i < 18; ++i)
            gids += (i > 0 ? "," : "") +
                    std::to_string(std::count(walls.begin(), walls.end(), Point{i % 6, i / 6}));
        MadeMap{{6, 3}}.layer("Walls", gids).objects("Things", objects).save(folder, "maps/" + name + ".tmx");
    }

    void world(const std::string& keys = "", const std::string& movement = "tiles") const {
        folder.write("game.world.json", fmt::format(R"({{"maps": "maps", "start": "a:spawn", "movement": "{}",
            "editor": {{"terrain": [{{"match": {{"layer": "Walls"}}, "is": "solid"}}]}},
            "links": [{{"objects": {{"name": "door", "optional": true}}, "to": "{{to}}", "units": "cells"}}], {}}})",
                                                    movement, keys));
    }

    /// Three maps in a row, with doors both ways.
    void row() const {
        map("a", thing("spawn", {1, 1}) + door({5, 1}, "b:west"));
        map("b", thing("west", {1, 1}) + door({0, 1}, "a:spawn") + door({5, 1}, "c:west"));
        map("c", thing("west", {1, 1}) + door({0, 1}, "b:west") + thing("chest", {4, 1}));
        world(R"("rules": [{"rule": "reachable", "to": "c:chest"}])");
    }

    [[nodiscard]] Outcome check(const std::string& words = "game.world.json") const {
        return shell(folder, "walkbake check " + words);
    }

    Folder folder;
};

/// The kind of each error, or its rule if it has none.
Texts errors_of(const Outcome& outcome) {
    INFO(outcome.err);
    REQUIRE(outcome.status < 2);
    Texts errors;
    for (const Json& finding : outcome.json().at("findings").items())
        if (finding.at("severity").string() == "error")
            errors.push_back(finding.find("kind").value_or(finding.at("rule")).string());
    return errors;
}

World loaded(Session& session, const std::string& path, bool counts_as_source = false) {
    LoadOptions options;
    options.source_coordinates = counts_as_source;
    return load_world(session, {&path, 1}, options);
}

}  // namespace

TEST_CASE("a goal outside its map is a finding, and decoration there is none") {
    const DoorGame game;
    const std::string movement = GENERATE("tiles", "pixels");
    const Point off = GENERATE(Point{6, 1}, Point{-40, 90});
    const auto errors = [&](const std::string& name, const std::string& keys) {
        game.map("a", thing("spawn", {1, 1}) + thing("chest1", {3, 1}) + thing(name, off), {{5, 2}});
        game.world(keys, movement);
        return errors_of(game.check());
    };
    const auto rule = [](const std::string& name, const std::string& to) {
        return fmt::format(R"("rules": [{{"rule": "{}", "to": "{}"}}])", name, to);
    };
    CHECK(errors("chest2", rule("reachable", "chest*")) == Texts{"fits"});
    CHECK(errors("chest2", rule("reachable", "*")) == Texts{"fits"});
    CHECK(errors("exit", rule("reachable", "exit")) == Texts{"fits"});
    CHECK(errors("exit", rule("unreachable", "a:exit")) == Texts{"fits"});
    CHECK(errors("exit", R"("end": "exit")") == Texts{"fits"});
    CHECK(game.check().err == Containing{"that lies outside the map"});
    CHECK(errors("chest2", rule("reachable", "chest1")).empty());
    CHECK(errors("cloud", rule("reachable", "*")).empty());
    CHECK(game.check().err == Containing{"note: outside the map"});
}

TEST_CASE("a start or a key outside its map never passes") {
    const DoorGame game;
    game.map("a", thing("spawn", {9, 1}), {{5, 2}});
    game.world();
    CHECK(game.check().err == Containing{"lies outside the map"});
    CHECK(game.check().status == 2);

    const std::string others = GENERATE(std::string(), thing("key2", {0, 0}));
    game.map("a", thing("spawn", {1, 1}) + thing("key1", {9, 1}) + thing("chest", {5, 1}) + others, {{5, 2}});
    game.world(R"("gates": [{"rect": [24, 0, 8, 24], "opened_by": "key1"}],
        "rules": [{"rule": "reachable", "to": "chest"}])");
    CHECK(game.check().status == (others.empty() ? 2 : 1));
}

TEST_CASE("a pattern of points ignores letter case, whatever its wildcards") {
    const DoorGame game;
    game.map("a", thing("spawn", {1, 1}) + thing("coin1", {2, 1}) + thing("Coin2", {5, 1}),
             {{4, 0}, {4, 1}, {4, 2}});
    game.world(fmt::format(R"("rules": [{{"rule": "reachable", "to": "{}"}}])",
                           GENERATE("coin*", "c?in*", "A:COIN?")));
    CHECK(errors_of(game.check()) == Texts{"reachable"});
}

TEST_CASE("a door to a name that two objects share is broken") {
    const DoorGame game;
    game.row();
    game.map("c",
             thing("west", {1, 1}) + thing("west", {2, 2}) + door({0, 1}, "b:west") + thing("chest", {4, 1}));
    const Outcome outcome = game.check();
    CHECK(errors_of(outcome) == Texts{"no_point"});
    CHECK(outcome.err == Containing{R"(c has 2 points called "west", those at "12,12" and "20,20")"});
}

TEST_CASE("a door that touches the map from outside is taken at the edge") {
    const DoorGame game;
    const std::string movement = GENERATE("tiles", "pixels");
    const auto errors = [&](Point cell, const std::vector<Point>& walls = {{3, 1}}) {
        game.map("a", thing("spawn", {1, 1}) + door(cell, "b:west"), walls);
        game.map("b", thing("west", {1, 1}) + door({0, 1}, "a:spawn"));
        game.world("", movement);
        return errors_of(game.check());
    };
    for (const Point beside : {Point{-1, 1}, Point{6, 1}, Point{2, -1}, Point{2, 3}})
        CHECK(errors(beside).empty());
    for (const Point apart : {Point{-2, 1}, Point{7, 1}, Point{2, 4}, Point{6, 3}})
        CHECK(errors(apart) == Texts{"sealed"});
    CHECK(errors({6, 1}, {{5, 1}}) == Texts{"sealed"});
}

TEST_CASE("a door outside the map does not bar the way along the edge") {
    const DoorGame game;
    game.map("a", thing("spawn", {0, 0}) + door({2, -1}, "a:spawn") + thing("chest", {5, 0}),
             {{2, 1}, {2, 2}});
    game.world(R"("rules": [{"rule": "reachable", "to": "chest"}])");
    CHECK(errors_of(game.check()).empty());
}

TEST_CASE("a door tells maps of one name apart by their folder, or means the one beside it") {
    const DoorGame game;
    game.map("town/a",
             thing("spawn", {1, 1}) + door({5, 0}, "inn.tmx:1,1") + door({5, 1}, "../port/inn.tmx:1,1"));
    game.map("town/inn", "");
    game.map("port/inn", "");
    Session session;
    const World world =
        loaded(session, game.folder.write("w.world.json", R"({"maps": ["maps/town", "maps/port"],
        "start": "a:spawn", "movement": "tiles", "links": {"objects": {"name": "door"}, "to": "{to}"}})"));
    CHECK(world.map(world.links().at(0).to_map.value()).name == "town-inn");
    CHECK(world.map(world.links().at(1).to_map.value()).name == "port-inn");
    CHECK(world.links().at(0).landing);
    CHECK(world.links().at(1).landing);
}

TEST_CASE("a world that has too many links is refused, and one that only has many is whole") {
    const DoorGame game;
    const int maps = GENERATE(11, 101);
    std::string places = R"("1,1")";
    for (int i = 1; i < 10'000; ++i)
        places += R"(,"1,1")";
    game.folder.write("maps/doors.json", R"([{"type": "door", "to": [)" + places + "]}]");
    for (int i = 0; i < maps; ++i)
        game.map(std::to_string(i), "");
    const std::string path = game.folder.write("w.world.json", R"({"maps": "maps", "start": "0:1,1",
        "objects": "doors.json", "movement": "tiles", "links": {"objects": {"type": "door"}, "to": "{to}"}})");
    Session session;
    if (maps > 100) {
        CHECK(error_of([&] { loaded(session, path); }) == Containing{"at most 1000000 links"});
    } else {
        CHECK(loaded(session, path).links().size() == 110'000);
    }
}

TEST_CASE("an alias names a map in places and in picks") {
    const DoorGame game;
    game.row();
    game.map("a", thing("spawn", {1, 1}) + door({5, 1}, "MIDDLE:west"));
    CHECK(errors_of(game.check()).at(0) == "no_map");
    game.world(R"("aliases": {"MIDDLE": "b"})");
    CHECK(errors_of(game.check()).empty());
    game.world(R"("aliases": {"MIDDLE": "d"})");
    CHECK(game.check().err == Containing{R"(there is no map called "d")"});
    game.world(R"("aliases": {"c": "b"})");
    CHECK(game.check().err == Containing{"already is the name of another map"});

    game.map("a", thing("spawn", {1, 1}) + thing("stairs", {5, 1}, xml_property("map", "MIDDLE")));
    Session session;
    const World world =
        loaded(session, game.folder.write("picks.world.json", R"({"maps": "maps", "start": "a:spawn",
        "movement": "tiles", "aliases": {"MIDDLE": "b"},
        "links": {"objects": {"name": "stairs"}, "to": {"level": "{map}", "name": "west"}}})"));
    CHECK(world.links().at(0).to_map == 1);
    CHECK(world.links().at(0).fault == LinkFault::none);

    game.map("a", thing("spawn", {1, 1}) + thing("stairs", {5, 1}, xml_property("map", "attic")));
    CHECK(errors_of(game.check("picks.world.json")).at(0) == "no_map");
}

TEST_CASE(
    "a door's fields count as Tiled does on an infinite map, and a world file's numbers as the user does") {
    const DoorGame game;
    game.map("a", thing("spawn", {1, 1}) + door({5, 1}, "b:1,0") + door({5, 2}, "b:-2,-1"));
    game.folder.write("maps/b.tmx", R"(<map width='4' height='2' tilewidth='8' tileheight='8' infinite='1'>
        <layer name='Walls'><data encoding='csv'><chunk x='-2' y='-1' width='4' height='2'>0,0,0,0,0,0,0,0</chunk>
        </data></layer></map>)");
    const std::string path = game.folder.write("w.world.json", R"({"maps": "maps", "start": "a:spawn",
        "movement": "tiles", "units": "cells",
        "links": [{"objects": {"name": "door"}, "to": "{to}"}, {"from": "a:spawn", "to": "b:1,0"}]})");
    const bool counts_as_source = GENERATE(false, true);
    Session session;
    const World world = loaded(session, path, counts_as_source);
    CHECK(world.links().at(0).landing == Point{28, 12});
    CHECK(world.links().at(1).landing == Point{4, 4});
    CHECK(world.links().at(2).landing == (counts_as_source ? Point{28, 12} : Point{12, 4}));
}

TEST_CASE("an LDtk point field counts from its own level, in cells of its own layer") {
    const Folder folder;
    const auto level = [](const std::string& name, int x, const std::string& other) {
        return fmt::format(
            R"({{"identifier": "{}", "pxWid": 32, "pxHei": 16, "worldX": {}, "worldY": 80, "layerInstances": [
            {{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "entityInstances": [{{"__identifier": "Warp",
              "px": [0, 0], "width": 8, "height": 8, "fieldInstances": [{{"__identifier": "other", "__value": "{}"}},
              {{"__identifier": "to", "__value": {{"cx": 1, "cy": 0}}}}]}}]}},
            {{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 2,
              "intGridCsv": [0,0,0,0,1,0,0,0]}}]}})",
            name, x, other);
    };
    folder.write("g.ldtk", R"({"worldLayout": "Free", "levels": [)" + level("A", 64, "B") + "," +
                               level("B", 96, "A") + "]}");
    const auto landings = [&](bool is_joined, const std::string& to) {
        Session session;
        const World world =
            loaded(session, folder.write("g.world.json", fmt::format(R"({{"maps": "g.ldtk", "start": "1,1",
            "editor": {{"world": {}}}, "links": {{"objects": {{"type": "Warp"}}, "to": "{}", "units": "cells"}}}})",
                                                                     is_joined, to)));
        return std::vector{world.links().at(0).landing.value(), world.links().at(1).landing.value()};
    };
    CHECK(landings(false, "{to.cx},{to.cy}") == std::vector<Point>{{24, 8}, {24, 8}});
    CHECK(landings(true, "{to.cx},{to.cy}") == std::vector<Point>{{24, 8}, {56, 8}});
    CHECK(landings(true, "{other}:{to.cx},{to.cy}") == std::vector<Point>{{56, 8}, {24, 8}});
    CHECK(landings(true, "{other}:Warp") == std::vector<Point>{{36, 4}, {4, 4}});
}

TEST_CASE("a tile object's point is where a body with an anchor stands in that sprite") {
    const DoorGame game;
    game.map("a", xml_object("name='spawn' gid='1' x='16' y='20' width='8' height='16'"), {{5, 2}});
    game.folder.write_png("hero.png", with_rects({8, 16}, {{2, 12, 4, 4}}));
    const auto [body, position] = GENERATE(table<std::string, Point>(
        {{"4x4", {20, 12}}, {"4x4@2,3", {20, 19}}, {"4x4@-2,-11", {16, 4}}, {"hero.png@3,14", {19, 18}}}));
    game.world(R"("bodies": {"hero": ")" + body + R"("})", "pixels");
    Session session;
    CHECK(loaded(session, game.folder / "game.world.json").starts().at(0).at == position);
}

TEST_CASE("tiles can be a gate, though their layer blocks") {
    const DoorGame game;
    const Point key = GENERATE(Point{0, 0}, Point{5, 0});
    game.map("a", thing("spawn", {1, 1}) + thing("key", key) + thing("chest", {5, 1}),
             {{3, 0}, {3, 1}, {3, 2}});
    game.world(R"("gates": [{"objects": {"of": "tiles", "tile": 0}, "opened_by": "key"}],
        "rules": [{"rule": "reachable", "to": "chest"}])");
    CHECK(errors_of(game.check()) == (key.x < 3 ? Texts{} : Texts{"reachable"}));
}

TEST_CASE("a folder stands for the one world file in it") {
    const DoorGame game;
    game.row();
    game.map("c", thing("west", {1, 1}) + door({0, 1}, "nowhere:west") + thing("chest", {4, 1}));
    CHECK(errors_of(game.check(".")) == Texts{"no_map"});
    CHECK(errors_of(game.check("maps")) == Texts{"no_map"});
    CHECK(errors_of(game.check(". --config game.world.json")) == Texts{"no_map"});
    CHECK(shell(game.folder, "walkbake path . --from a:spawn --to c:chest").status == 0);
    CHECK(game.check(". maps").err == Containing{"give it by itself"});

    game.folder.write("other.world.json", game.folder.read("game.world.json"));
    for (const char* command : {"check .", "info .", "diff . .", "check maps"}) {
        const Outcome outcome = shell(game.folder, std::string("walkbake ") + command);
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"other.world.json"});
    }
}

TEST_CASE("maps that are checked within a world answer for their own faults and for those they cause") {
    const DoorGame game;
    game.row();
    const auto errors = [&](const std::string& files) {
        return errors_of(game.check(files + " --config game.world.json"));
    };
    CHECK(errors("maps/b.tmx").empty());
    CHECK(errors("maps/b.tmx --from west --to 20,20").empty());
    const std::string in_c = door({0, 1}, "b:west") + thing("chest", {4, 1});

    SECTION("a fault of another map is left out") {
        game.map("c", thing("west", {1, 1}) + in_c + door({5, 0}, "nowhere:west"));
        CHECK(errors("maps/a.tmx maps/b.tmx").empty());
        CHECK(game.check("maps/a.tmx --config game.world.json").err == Containing{"left out: 1"});
        CHECK(errors("maps/a.tmx maps/c.tmx") == Texts{"no_map"});
        game.folder.write("maps/t.tsx", "");
        CHECK(errors("maps/a.tmx maps/t.tsx") == Texts{"no_map"});
        CHECK(errors("maps/a.tmx game.world.json") == Texts{"no_map"});
    }
    SECTION("a landing is renamed") {
        game.map("c", thing("east", {1, 1}) + in_c);
        CHECK(errors("maps/c.tmx") == Texts{"no_point"});
        CHECK(errors("maps/a.tmx").empty());
    }
    SECTION("a landing is walled up") {
        game.map("c", thing("west", {1, 1}) + in_c, {{1, 1}});
        CHECK(errors("maps/c.tmx") == Texts{"blocked"});
    }
    SECTION("a door is deleted") {
        game.map("b", thing("west", {1, 1}) + door({0, 1}, "a:spawn"));
        CHECK_FALSE(errors("maps/b.tmx").empty());
    }
    SECTION("a map is none of the world's") {
        game.folder.write("draft.tmx", game.folder.read("maps/a.tmx"));
        const Outcome outcome = game.check("draft.tmx --config game.world.json");
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"none of the maps"});
    }
}

TEST_CASE("a map answers for a goal elsewhere that only its door led to") {
    const DoorGame game;
    game.map("a",
             thing("spawn", {0, 0}) + door({1, 2}, "b:west") + thing("back", {4, 1}) + thing("chest", {5, 1}),
             {{3, 0}, {3, 1}, {3, 2}});
    game.world(R"("rules": [{"rule": "reachable", "to": "a:chest"}])");
    const auto status_with = [&](const std::string& way_on) {
        game.map("b", thing("west", {1, 1}) + way_on, {{5, 2}});
        const int status = game.check("maps/b.tmx --config game.world.json").status;
        CHECK(status == game.check().status);
        return status;
    };
    CHECK(status_with(door({4, 1}, "a:back")) == 0);
    CHECK(status_with(door({4, 1}, "a:spawn")) == 1);
    CHECK(status_with("") == 1);
}

TEST_CASE("a map answers for its world, wherever in the project that lies") {
    const DoorGame game;
    game.row();
    game.map("b", thing("west", {1, 1}) + door({0, 1}, "a:spawn"));
    const std::string maps = GENERATE("maps", "art/of/maps", "../maps");
    const std::string folder = maps == "../maps" ? "maps" : maps;
    std::string world = game.folder.read("game.world.json");
    world.replace(world.find(R"("maps",)"), 6, '"' + maps + '"');
    REQUIRE(
        shell(game.folder, "rm game.world.json; mkdir -p art/of game; mv maps m; mv m " + folder).status ==
        0);
    game.folder.write(maps == "../maps" ? "game/game.world.json" : "game.world.json", world);
    for (const std::string& words : {folder, folder + "/b.tmx", folder + "/a.tmx " + folder + "/b.tmx"}) {
        const Outcome outcome = game.check(words);
        CHECK(outcome.status == 1);
        CHECK(outcome.err == Containing{"within their world"});
    }
    CHECK(game.check(folder + "/b.tmx --layer Walls --from 4,4 --to 20,4").err !=
          Containing{"within their world"});
    CHECK(shell(game.folder, "mkdir .git; cd " + folder + "; walkbake check b.tmx").status == 1);
}

TEST_CASE("a check names what it passes over") {
    const DoorGame game;
    game.row();
    CHECK(game.check(".").err != Containing{"was not checked"});
    game.folder.write("draft.level.json", "{}");
    CHECK(game.check(".").err == Containing{"draft.level.json: warning: this was not checked"});
    for (const std::string flag : {"--margin", "--each"}) {
        const Outcome outcome = game.check("game.world.json " + flag + (flag == "--margin" ? " 2" : ""));
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{flag + " changes nothing"});
    }
}

TEST_CASE("diff passes over no blank layer in the new revision") {
    const Folder folder;
    folder.write("old.pbm", "P1 3 1 0 0 1\n");
    folder.write("new.pbm", "P1 3 1 0 0 0\n");
    folder.write("meant.level.json", R"({"layers": [{"image": "new.pbm", "optional": true}]})");
    const Outcome outcome = shell(folder, "walkbake diff old.pbm new.pbm --solid dark");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"no solid pixel"});
    CHECK(shell(folder, "walkbake diff old.pbm meant.level.json --solid dark").status == 0);
    CHECK(shell(folder, "walkbake diff new.pbm old.pbm --solid dark").status == 0);
}

TEST_CASE("among thousands of names, a slip anywhere in one is still recognised") {
    std::vector<std::string> names;
    for (const char* area : {"forest", "desert", "harbour"})
        for (int number = 0; number < 1000; ++number)
            names.push_back(fmt::format("{}_{:03}_{}", area, number, area));
    const NameIndex index(names);
    for (const char* slip :
         {"froest_417_forest", "Forest_417_forest", "forest417_forest", "forest_417_forst"})
        CHECK(index.nearest(slip) == "forest_417_forest");
    CHECK_FALSE(index.nearest("something else"));
    CHECK(index.suggest("something else") == Containing{"and 2988 more"});
}

}  // namespace walkbake::test
