#include "made_maps.hpp"
#include "support/random.hpp"

#include <walkbake/import/world_source.hpp>

namespace walkbake::test {
namespace {

/// Tile 0 is empty, 1 is floor, 2 is a wall, 3 hangs overhead and 4 has a rail on its right.
void save_database(const Folder& folder, const std::string& data) {
    folder.write(data + "Tilesets.json", R"([null, {"id": 1, "flags": [16, null, 15, 31, 4]}])");
    folder.write(data + "System.json", R"({"startMapId": 2, "startX": 1, "startY": 0, "tileSize": 32})");
    folder.write(data + "MapInfos.json", R"([null, null, {"id": 2, "name": "Harbour"}])");
    folder.write(data + "CommonEvents.json", R"([null,
        {"list": [{"code": 117, "parameters": [2]}]},
        {"list": [{"code": 117, "parameters": [1]}, {"code": 201, "parameters": [0, 1000, 5, 6, 0, 0]}]}])");
}

/// Five cells in a row. Layer 0 and layer 3 have tiles, and shadows and regions follow.
std::string rpg_row(int scroll, const std::string& events) {
    return fmt::format(R"({{"width": 5, "height": 1, "tilesetId": 1, "scrollType": {},
"data": [1,2,1,0,1, 0,0,0,0,0, 0,0,0,0,0, 3,4,0,3,0, 2,2,2,2,2, 2,2,2,2,2],
"events": [null{}]}})",
                       scroll, events);
}

std::vector<int> exits_of_row(const Grid& grid) {
    std::vector<int> exits;
    for (int x = 0; x < grid.columns(); ++x)
        exits.push_back(grid.exits({x, 0}));
    return exits;
}

}  // namespace

TEST_CASE("an RPG Maker cell is what its highest tile says, and a map may loop") {
    const Folder folder;
    save_database(folder, "");
    const ImportedRun run(folder.write("Map002.json", rpg_row(0, "")));
    CHECK(run.scene().kind == MapKind::rpg_maker);
    CHECK(run.scene().title == "Harbour");
    CHECK(run.scene().size == Size{160, 32});
    CHECK(run.scene().tiles->blocked == drawn({"...#."}));
    CHECK(exits_of_row(run.grid()) == std::vector{2, 8, 0, 0, 0});
    CHECK(exits_of_row(ImportedRun(folder.write("Map002.json", rpg_row(2, ""))).grid()) ==
          std::vector{10, 8, 0, 0, 2});
}

TEST_CASE("an RPG Maker project is a world whose transfers are links") {
    const Folder folder;
    const std::string data = GENERATE("data/", "www/data/");
    save_database(folder, data);
    folder.write(data + "Map1000.json", rpg_row(0, ""));
    folder.write(data + "Map002.json", rpg_row(0, R"(,
{"id": 1, "name": "Door", "x": 3, "y": 0, "pages": [
  {"trigger": 1, "list": [{"code": 201, "parameters": [0, 7, 1, 2, 0, 0]}]},
  {"trigger": 3, "conditions": {"switch1Valid": true, "switch1Id": 1}, "list": [{"code": 117, "parameters": [1]}]}]})"));
    Session session;
    const WorldSource world = find_world(session, {&folder.path(), 1}, {}).value();
    CHECK(world.start.at(0).text == "Map002:1,0");
    CHECK(world.start.at(0).units == PointUnits::cells);

    const ImportedRun run(folder.path());
    REQUIRE(run.scenes.size() == 2);
    CHECK(run.destinations() == Texts{"Map007:1,2", "Map1000:5,6"});
    const std::vector<LinkSpec>& links = run.scene().links;
    CHECK(std::get<Rect>(std::get<Area>(links[0].from)) == Rect{96, 0, 32, 32});
    CHECK(links[0].place.line == 4);
    CHECK_FALSE(links[0].anywhere);
    CHECK(links[1].anywhere);
    CHECK(points_of(run.scene()) == std::vector<NamedPoint>{{"Door", {112, 16}}});
}

TEST_CASE("a damaged RPG Maker map is refused") {
    const Folder folder;
    const auto error = [&](const std::string& from, const std::string& to) {
        return import_error(folder.write("Map001.json", replaced(rpg_row(0, ""), from, to)));
    };
    CHECK(error("5", "5") == Containing{"no Tilesets.json"});
    save_database(folder, "");
    CHECK(error(R"("height": 1)", R"("height": 2)") ==
          Containing{"Map001.json:2: the map's data holds 30 tiles"});
    CHECK(error(R"("tilesetId": 1)", R"("tilesetId": 9)") == Containing{"no tileset 9"});
    CHECK(error("[null", R"([{"x": 0, "y": 0, "pages": [{"list": [{"code": 201, "parameters": [0]}]}]})") ==
          Containing{"lacks parameters"});
}

}  // namespace walkbake::test
