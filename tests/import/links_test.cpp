// Picks, links, files of objects and world files.
#include "made_maps.hpp"
#include "support/random.hpp"

#include <walkbake/import/targets.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/world/world.hpp>

#include <array>

namespace walkbake::test {
namespace {

std::string save_with_objects(const Folder& folder, const std::string& name, const std::string& objects) {
    return MadeMap{{4, 2}}.layer("Walls", "0,0,0,0,0,0,0,0").objects("Things", objects).save(folder, name);
}

std::string warp_with(const std::string& properties) {
    return xml_object("type='warp' x='8' y='0' width='16' height='8'", properties);
}

WorldSource world_in(const std::string& path) {
    Session session;
    return find_world(session, {&path, 1}, {}).value();
}

}  // namespace

TEST_CASE("each value that is parsed is a link, by the first entry that matches") {
    const Folder folder;
    const std::string map = save_with_objects(
        folder, "a.tmx",
        warp_with(xml_property("act1", "fade; Teleport b,1,2,0.3") + xml_property("act2", "say hi") +
                  xml_property("act3", "teleport c,3,4") + xml_property("cond1", "is at")) +
            warp_with(xml_property("act1", "teleport d,5,6")) +
            warp_with(xml_property("act1", "teleport e 7 8")));
    const std::string parse =
        R"("parse": {"act*": ["*teleport {map},{x},{y},*", "*teleport {map},{x},{y}"]}}, "to": "{map}:{x},{y}")";
    const ImportedRun run(
        map, configured(folder, R"("units": "cells", "links": [{"objects": {"fields": {"cond*": "is *"}, )" +
                                    parse + R"(}, {"objects": {)" + parse +
                                    R"(, "anywhere": true, "units": "pixels"}])"));
    CHECK(run.destinations() == Texts{"b:1,2", "c:3,4", "d:5,6", "teleport e 7 8"});
    const std::vector<LinkSpec>& links = run.scene().links;
    CHECK(std::get<Rect>(std::get<Area>(links[0].from)) == Rect{8, 0, 16, 8});
    CHECK(links[0].to.units == PointUnits::cells);
    CHECK(links[0].place.line == 5);
    CHECK_FALSE(links[0].anywhere);
    CHECK(links[2].anywhere);
    CHECK(links[2].to.units == PointUnits::pixels);
    CHECK_FALSE(links[2].is_unread);
    CHECK(links[3].is_unread);
    CHECK(links[3].place.line == 7);
}

TEST_CASE("parse reads an object's own name and type, each once") {
    const Folder folder;
    const std::string map = save_with_objects(
        folder, "a.tmx", xml_object("name='goto_cave' type='inn door'") + xml_object("name='chest'"));
    folder.write("a.json", R"([{"name": "goto_sea"}])");
    const auto destinations = [&](const std::string& parse) {
        return ImportedRun(
                   map, configured(folder, R"("objects": "{name}.json", "links": [{"objects": {"parse": )" +
                                               parse + R"(}, "to": "{map}:1,1"}])"))
            .destinations();
    };
    CHECK(destinations(R"({"name": "goto_{map}"})") == Texts{"cave:1,1", "sea:1,1"});
    CHECK(destinations(R"({"type": "{map} door"})") == Texts{"inn:1,1"});
}

TEST_CASE("groups of tiles are those that a flood finds") {
    const Folder folder;
    constexpr Size cells{11, 7};
    Random random(GENERATE(range(1, 21)));
    // Tiles 0 and 1 lead to one map, tile 2 to another, and tile 3 is no door.
    const std::array<std::string, 5> leads{"", "inn", "inn", "cave", ""};
    std::vector<std::string> to;
    std::string gids;
    for (int i = 0; i < cells.area(); ++i) {
        const int gid = random.between(0, 4);
        to.push_back(leads[gid]);
        gids += (i > 0 ? "," : "") + std::to_string(gid);
    }
    std::string tiles;
    for (int id = 0; id < 3; ++id)
        tiles += xml_tile(id, xml_property("map", leads[id + 1]));
    const std::string map = MadeMap{cells, {8, 8}, tiles}.layer("Doors", gids).save(folder);
    const ImportOptions options = configured(folder, R"("movement": "tiles", "editor": {"terrain": []},
        "links": [{"objects": {"of": "tiles", "fields": {"map": "*"}}, "to": "{map}:1,1"}])");
    Session session;
    const World world = load_world(session, {&map, 1}, {.import = options});

    std::size_t count = 0;
    for (int first = 0; first < cells.area(); ++first) {
        if (to[first].empty()) continue;
        const std::string lead = to[first];
        REQUIRE(count < world.links().size());
        const WorldLink& link = world.links()[count++];
        CHECK(link.to == lead + ":1,1");
        std::int64_t size = 0;
        for (std::vector<Point> open{{first % cells.w, first / cells.w}}; !open.empty();) {
            const Point at = open.back();
            open.pop_back();
            if (!Rect::at({}, cells).contains(at) || to[at.y * cells.w + at.x] != lead) continue;
            to[at.y * cells.w + at.x].clear();
            ++size;
            CHECK(link.zone.area.holds(Bit::at(at)));
            open.insert(open.end(), {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}});
        }
        CHECK(count_set(link.zone.area.patch().mask.solid) == size);
        CHECK(link.zone.area.holds(world.map(0).lattice.bit_at(link.at)));
    }
    CHECK(count == world.links().size());
}

TEST_CASE("a link whose destination is missing is kept, to be reported") {
    const Folder folder;
    const std::string map =
        save_with_objects(folder, "a.tmx", warp_with(xml_property("x", "3") + xml_property("map", "")));
    const auto links = [&](const std::string& to) {
        return ImportedRun(
            map, configured(folder, R"("links": [{"objects": {"type": "warp"}, "to": )" + to + "}]"));
    };
    CHECK(links(R"("{map}:{x},{y}")").destinations() == Texts{"{map}:3,{y}"});
    const ImportedRun by_pick = links(R"({"id": "{target}"})");
    CHECK(by_pick.destinations() == Texts{"id={target}"});
    TargetIndex index;
    index.add(0, by_pick.scene().link_targets);
    CHECK(index.find(*by_pick.scene().links[0].to_pick).empty());
}

TEST_CASE("a pick tells an empty value from none, and hidden things from shown ones") {
    const Folder folder;
    const std::string map =
        save_with_objects(folder, "a.tmx",
                          xml_object("id='1' x='1'", xml_property("lock", "gold")) +
                              xml_object("id='2' x='2'", xml_property("lock", "")) +
                              xml_object("id='3' x='3' visible='0'") + xml_object("id='4' gid='2' y='8'"));
    const auto ids = [&](const std::string& keys) {
        std::string found;
        const ImportedRun run(map, configured(folder, R"("points": {"{id}": {)" + keys + "}}"));
        for (const PointSpec& point : run.scene().points)
            found += point.name;
        return found;
    };
    CHECK(ids(R"("fields": {"lock": "*"})") == "1");
    CHECK(ids(R"("fields": {"l?ck": ""})") == "2");
    CHECK(ids(R"("fields": {"lock": null})") == "234");
    CHECK(ids(R"("visible": false)") == "3");
    CHECK(ids(R"("tile": 1, "tileset": "t")") == "4");
    CHECK(ids(R"("tile": null, "layer": "Th*")") == "123");
}

TEST_CASE("a picked point keeps its object's line and, if asked, its cells") {
    const Folder folder;
    const std::string map =
        save_with_objects(folder, "a.tmx", xml_object("type='exit' x='3' y='1' width='14' height='5'"));
    const Scene scene =
        ImportedRun(
            map,
            configured(folder, R"("movement": "tiles", "points": {"out": {"type": "exit", "area": true}})"))
            .scene();
    REQUIRE(scene.points.size() == 1);
    CHECK(scene.points[0].place.line == 5);
    CHECK(std::get<Rect>(scene.points[0].area.value()) == Rect{0, 0, 16, 8});
}

TEST_CASE("a painted map takes objects from a YAML or a JSON file beside it") {
    const Folder folder;
    const std::string image = folder.write_png("cave.png", Bitmap({64, 64}));
    folder.write("cave.yaml",
                 "base: &door {type: door, height: 2}\nevents:\n  Way out:\n    <<: *door\n    x: 3\n"
                 "    actions:\n    - wait\n    - go inn\n");
    folder.write("cave.objects.json",
                 "{\"events\": [\n\n{\"name\": \"Way out\", \"type\": \"door\", \"x\": 3, \"height\": 2,"
                 "\"actions\": [\"wait\", \"go inn\"]}]}");
    const std::string file = GENERATE("{name}.yaml", "{name}.objects.json");
    const ImportedRun run(image,
                          configured(folder, R"("cell": 8, "units": "cells", "points": {"spawn": [1, 2]},
        "gates": [{"rect": [5, 0, 1, 2], "opened_by": "spawn"}], "objects": {"file": ")" +
                                                 file + R"(", "list": "events"},
        "links": [{"objects": {"type": "door", "parse": {"actions": "go {map}"}}, "to": "{map}:hall"}])"));
    CHECK(run.destinations() == Texts{"inn:hall"});
    CHECK(std::get<Rect>(std::get<Area>(run.scene().links[0].from)) == Rect{24, 0, 8, 16});
    CHECK(run.scene().links[0].place.line == 3);
    CHECK(points_of(run.scene()) == std::vector<NamedPoint>{{"Way out", {28, 8}}, {"spawn", {12, 20}}});
    CHECK(std::get<Rect>(run.scene().gates.at(0).area) == Rect{40, 0, 8, 16});
}

TEST_CASE("a wrong file of objects is refused at its line") {
    const Folder folder;
    const std::string image = folder.write_png("cave.png", Bitmap({8, 8}));
    const auto error = [&](const std::string& yaml) {
        folder.write("cave.yaml", yaml);
        return import_error(image, configured(folder, R"("objects": {"file": "{name}.yaml"})"));
    };
    CHECK(error("a: {}\nb: {x: left}") == Containing{R"(cave.yaml:2: "x" is "left")"});
    CHECK(error("a: {}\nb: {x: null}") == Containing{R"(cave.yaml:2: "x" is not a number)"});
    CHECK(error("b:\n  y:\n  x: 1") == Containing{R"("y" is not a number)"});
    CHECK(error("b: {x: [1, 2]}") == Containing{R"("x" is not a number)"});
    CHECK(error("b: {width: -2}") == Containing{"from 0 up"});
    folder.write("cave.json", "[\n{\"x\": 1, \"y\": null}]");
    CHECK(import_error(image, configured(folder, R"("objects": "{name}.json")")) ==
          Containing{R"("y" is not a number)"});
    CHECK(error("- 3") == Containing{"not an object"});
    CHECK(error("a: [") == Containing{"not valid YAML"});
    CHECK(error("a: &a {b: *a}") == Containing{"aliases"});
}

TEST_CASE("a world file gives its maps their own links, and keeps the rest") {
    const Folder folder;
    save_with_objects(folder, "maps/a.tmx",
                      warp_with(xml_property("map", "b.tmx") + xml_property("door", "front")));
    save_with_objects(folder, "maps/b.tmx", xml_object("name='front' x='5' y='6'"));
    save_with_objects(folder, "maps/c.tmx", xml_object("name='front' x='7' y='7'"));
    folder.write_png("sea.png", Bitmap({8, 8}));
    const std::string path =
        folder.write("game.world.json", R"({"maps": ["maps", "sea.png"], "start": ["a:1,1", "b:front"],
        "links": [{"objects": {"type": "warp"}, "to": {"level": "{map}", "name": "{door}"}},
                  {"from": "b:front", "to": "sea:1,1", "both": true, "needs": "c:front"}],
        "rules": [{"rule": "reachable", "to": "sea:2,2"}]})");
    const WorldSource world = world_in(path);
    CHECK(world.name == "game");
    CHECK(world.start.size() == 2);
    CHECK(world.rules.size() == 1);
    REQUIRE(world.links.size() == 1);
    CHECK(world.links[0].needs.at(0).text == "c:front");

    const ImportedRun run(path);
    REQUIRE(run.scenes.size() == 4);
    CHECK(run.doubts.empty());
    CHECK(run.scene().rules.empty());
    TargetIndex index;
    for (std::size_t i = 0; i < run.scenes.size(); ++i)
        index.add(i, run.scenes[i].link_targets);
    const auto targets = index.find(*run.scene().links.at(0).to_pick);
    REQUIRE(targets.size() == 1);
    CHECK(targets[0].map == 1);
    CHECK(targets[0].at == Point{5, 6});

    const auto error = [&](const std::string& keys) {
        return import_error(folder.write("bad.world.json", "{" + keys + "}"));
    };
    CHECK(error(R"("maps": "maps")") == Containing{"no start"});
    CHECK(error(R"("maps": "mapz", "start": "a:1,1")") ==
          Containing{"bad.world.json:1: there is no file or folder"});
    CHECK(error(R"("maps": "maps", "start": "a:1,1", "links": [{"rect": [0,0,1,1], "to": "a:1,1"}])") ==
          Containing{R"("map")"});
}

TEST_CASE("a Tiled object reference stays in its map, and a gate's key may lie in another") {
    const Folder folder;
    save_with_objects(
        folder, "maps/a.tmx",
        warp_with(xml_property("target", "7", "object")) + xml_object("id='7' x='1' y='2'") +
            xml_object("type='door' x='24' width='8' height='8'", xml_property("colour", "red")));
    save_with_objects(folder, "maps/b.tmx",
                      xml_object("id='7' type='key' name='ruby' x='3' y='4'", xml_property("colour", "red")));
    const ImportedRun run(folder.write("w.world.json", R"({"maps": "maps", "start": "a:1,1",
        "links": [{"objects": {"type": "warp"}, "to": {"id": "{target}"}}],
        "gates": [{"objects": {"type": "door"}, "opened_by": {"type": "key", "fields": {"colour": "{colour}"}}}]})"));
    TargetIndex index;
    index.add(0, run.scenes[0].link_targets);
    index.add(1, run.scenes[1].link_targets);
    const auto targets = index.find(*run.scene().links.at(0).to_pick);
    REQUIRE(targets.size() == 1);
    CHECK(targets[0].at == Point{1, 2});
    CHECK(run.scene().gates.at(0).opened_by == Texts{"b:ruby"});
    CHECK(run.scene().gates.at(0).place.line == 7);
}

TEST_CASE("an LDtk entity reference leads to another depth, joined or not") {
    const Folder folder;
    const auto level = [](const std::string& name, int depth, const std::string& target) {
        return fmt::format(
            R"({{"identifier": "{0}", "pxWid": 16, "pxHei": 16, "worldX": 32, "worldDepth": {1}, "layerInstances": [
            {{"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "entityInstances": [{{"__identifier": "Stairs",
              "iid": "in {0}", "px": [8, 0], "width": 8, "height": 8,
              "fieldInstances": [{{"__identifier": "target", "__value": {{"entityIid": "in {2}"}}}}]}}]}},
            {{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2, "intGridCsv": [1,0,0,0]}}]}})",
            name, depth, target);
    };
    folder.write("keep.ldtk",
                 R"({"levels": [)" + level("Hall", 0, "Cellar") + "," + level("Cellar", -1, "Hall") + "]}");
    const bool joined = GENERATE(false, true);
    const ImportedRun run(folder.write(
        "w.world.json", fmt::format(R"({{"maps": "keep.ldtk", "start": "1,1", "editor": {{"world": {}}},
        "links": [{{"objects": {{"type": "Stairs"}}, "to": {{"id": "{{target}}"}}}}]}})",
                                    joined)));
    REQUIRE(run.scenes.size() == 2);
    CHECK(run.scenes[1].name == (joined ? "keep-depth-1" : "Cellar"));
    TargetIndex index;
    index.add(0, run.scenes[0].link_targets);
    index.add(1, run.scenes[1].link_targets);
    const auto targets = index.find(*run.scene().links.at(0).to_pick);
    REQUIRE(targets.size() == 1);
    CHECK(targets[0].map == 1);
    CHECK(targets[0].at == Point{12, 4});
}

TEST_CASE("real games have the maps and links that a model of their rules counts", "[data]") {
    const auto [path, maps, links] =
        GENERATE(table<std::string, std::size_t, std::size_t>({{"games/tuxemon/tuxemon.world.json", 215, 902},
                                                               {"games/tmw/tmw.world.json", 141, 861},
                                                               {"games/rpgmaker", 11, 41}}));
    const ImportedRun run(data_path(path));
    std::size_t count = 0;
    for (const Scene& scene : run.scenes)
        count += scene.links.size();
    CHECK(run.scenes.size() == maps);
    CHECK(count == links);
    CHECK(run.doubts.empty());
}

}  // namespace walkbake::test
