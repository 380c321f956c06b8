// Files are read as their own editors read them, wherever they were saved.
#include "made_maps.hpp"
#include "support/random.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/import/survey.hpp>

namespace walkbake::test {
namespace {

/// The cells of a row that `condition` blocks.
Bitmap cells_where(const std::string& map, const std::string& condition) {
    return ImportedRun(map, {.editor = {.where = {condition}}, .movement = Movement::tiles})
        .scene()
        .tiles->blocked;
}

std::string pivoted_project(const std::string& pivot, const std::string& level) {
    return fmt::format(
        R"({{"defs": {{"layers": [{{"identifier": "Walls", "tilePivotX": {0}, "tilePivotY": {0}}}],
        "tilesets": [{{"uid": 9, "relPath": "t.png", "tileGridSize": 32}}]}}, "levels": [{1}]}})",
        pivot, level);
}

std::string level_with_tile(int flips) {
    return fmt::format(
        R"({{"identifier": "A", "pxWid": 64, "pxHei": 64, "worldX": 256, "worldY": 128, "layerInstances": [
        {{"__identifier": "Walls", "__type": "Tiles", "__gridSize": 16, "__tilesetDefUid": 9,
          "gridTiles": [{{"px": [16, 32], "src": [0, 0], "f": {}, "t": 0}}]}}]}})",
        flips);
}

}  // namespace

TEST_CASE("lists, enums and null references are read from XML and from JSON") {
    const Folder folder;
    const std::string xml =
        MadeMap{.tiles = xml_tile(0, "<property name='tags' type='list'><item value='solid'/><item "
                                     "type='list'><item value='wet'/></item></property>") +
                         xml_tile(1, "<property name='tags' propertytype='Tags' value='wet,hot'/>") +
                         xml_tile(2, xml_property("tags", "wet,hot") + xml_property("lever", "0", "object")) +
                         xml_tile(3, xml_property("lever", "3", "object"))}
            .layer("Ground", "1,2,3,4")
            .save(folder);
    const std::string json =
        folder.write("map.tmj", R"({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8,
        "layers": [{"type": "tilelayer", "name": "Ground", "width": 4, "height": 1, "data": [1, 2, 3, 4]}],
        "tilesets": [{"firstgid": 1, "tiles": [
        {"id": 0, "properties": [{"name": "tags", "type": "list", "value": [{"type": "string", "value": "solid"},
            {"type": "list", "value": [{"type": "string", "value": "wet"}]}]}]},
        {"id": 1, "properties": [{"name": "tags", "type": "string", "propertytype": "Tags", "value": "wet,hot"}]},
        {"id": 2, "properties": [{"name": "tags", "value": "wet,hot"}, {"name": "lever", "type": "object", "value": 0}]},
        {"id": 3, "properties": [{"name": "lever", "type": "object", "value": 3}]}]}]})");
    for (const std::string& map : {xml, json}) {
        CHECK(cells_where(map, "tags=wet") == drawn({"##.."}));
        CHECK(cells_where(map, "tags=wet,hot") == drawn({".##."}));
        CHECK(cells_where(map, "lever=*") == drawn({"...#"}));
    }
}

TEST_CASE("a class's defaults come from the Tiled project, below all that is written") {
    const Folder folder;
    folder.write("game.tiled-project", R"({"folders": ["maps"], "propertyTypes": [
        {"name": "Rock", "type": "class", "useAs": ["tile", "object"], "members": [{"name": "collides", "type": "bool", "value": true},
            {"name": "physics", "type": "class", "propertyType": "Physics", "value": {"mass": 9}}]},
        {"name": "Mist", "type": "class", "useAs": ["object"], "members": [{"name": "collides", "type": "bool", "value": false}]},
        {"name": "Physics", "type": "class", "members": [{"name": "mass", "type": "int", "value": 1},
            {"name": "kind", "type": "int", "propertyType": "Kind", "value": 1}]},
        {"name": "Kind", "type": "enum", "values": ["soft", "hard"]}]})");
    MadeMap made{.tiles = "<tile id='0' type='Rock'/><tile id='1' type='Rock'><properties>" +
                          xml_property("collides", "false") + "</properties></tile>"};
    made.layer("Ground", "1,2,0,0")
        .objects("Things", "<object gid='1' x='16' y='8'/><object gid='1' type='Mist' x='24' y='8'/>");
    const std::string map = made.save(folder, "maps/deep/map.tmx");
    CHECK(cells_where(map, "collides=true") == drawn({"#.#."}));
    CHECK(cells_where(map, "physics.mass=9") == drawn({"###."}));
    CHECK(cells_where(map, "physics.kind=hard") == drawn({"###."}));
    CHECK(cells_where(made.save(folder, "elsewhere/map.tmx"), "collides=true") == drawn({"...."}));
}

TEST_CASE("a polygon thinner than a pixel is a line, straight or bent") {
    const Folder folder;
    const auto solid = [&](const std::string& object) {
        return Imported(MadeMap{{6, 6}}.objects("Walls", object).save(folder)).solid;
    };
    CHECK(solid("<object x='9' y='3'><polygon points='0,0 0.4,0 0.4,30 0,30'/></object>") ==
          solid("<object x='9' y='3' width='0.4' height='30'/>"));
    Bitmap open = solid("<object><polygon points='20,0 20.3,0 20.3,20.3 0,20.3 0,20 20,20'/></object>");
    invert(open);
    CHECK(label_regions(open).count == 2);
    CHECK(count_set(solid("<object><polygon points='20,0 21,0 21,21 0,21 0,20 20,20'/></object>")) == 41);
}

TEST_CASE("an infinite map takes in the objects that block, and only those") {
    const Folder folder;
    const Imported map(MadeMap{.attributes = "infinite='1'"}
                           .objects("Walls", "<object x='-13' y='0' width='5' height='8'/>")
                           .objects("Notes", "<object name='far' x='900' y='900'/><object name='zero'/>")
                           .save(folder));
    CHECK(map.scene.origin == Point{-16, 0});
    CHECK(map.solid == with_rects({48, 8}, {{3, 0, 5, 8}}));
    CHECK(map.points("zero") == std::vector<Point>{{16, 0}});
}

TEST_CASE("an animated tile has the collision shapes of its first frame") {
    const Folder folder;
    const std::string map =
        MadeMap{.tiles = "<tile id='0'><animation><frame tileid='1'/></animation></tile>"
                         "<tile id='1'><objectgroup><object width='4' height='8'/></objectgroup></tile>"}
            .layer("Walls", "1,0,0,0")
            .save(folder);
    CHECK(Imported(map, choosing({.tiles = TileCover::shapes})).solid == with_rects({32, 8}, {{0, 0, 4, 8}}));
}

TEST_CASE("an LDtk tile is placed by its layer's pivot, also in a level given alone") {
    const Folder folder;
    folder.write_png("t.png", with_rects({32, 32}, {{0, 0, 32, 32}}));
    const auto blocked = [](const std::string& path) { return bounds(Imported(path).solid); };
    CHECK(blocked(folder.write("a.ldtk", pivoted_project("0.5", level_with_tile(0)))) == Rect{8, 24, 32, 32});
    CHECK(blocked(folder.write("a.ldtk", pivoted_project("0", level_with_tile(1)))) == Rect{0, 32, 32, 32});

    folder.write("p.ldtk",
                 pivoted_project("0.5", R"({"identifier": "A", "pxWid": 64, "pxHei": 64, "worldX": 256,
        "worldY": 128, "externalRelPath": "p/A.ldtkl"})"));
    const std::string level = folder.write("p/A.ldtkl", level_with_tile(0));
    CHECK(blocked(level) == Rect{8, 24, 32, 32});
    CHECK(Imported(level).scene.origin == Point{256, 128});
}

TEST_CASE("a Tiled world joins the maps that it lists or matches") {
    const Folder folder;
    MadeMap{{2, 1}}.layer("Walls", "1,0").save(folder, "a.tmx");
    MadeMap{{2, 1}}
        .layer("Walls", "0,1")
        .objects("Things", "<object name='gem' x='1' y='2'/>")
        .save(folder, "m_1_1.tmx");
    const std::string text = R"({"maps": [{"fileName": "a.tmx", "x": -8, "y": 0}],
        "patterns": [{"regexp": "m_(\\d+)_(\\d+)\\.tmx", "multiplierX": 16, "multiplierY": 8, "offsetX": -16}]})";
    const std::string world = folder.write("w.world", text);
    const Scene joined = ImportedRun(world, {.editor = {.world = true}, .movement = Movement::tiles}).scene();
    CHECK(joined.tiles->blocked == drawn({"#.#", "#.#"}));
    CHECK(joined.origin == Point{-8, 0});
    REQUIRE(joined.parts.size() == 2);
    CHECK(joined.parts[0].rect == Rect{0, 0, 16, 8});
    CHECK(joined.parts[1].rect == Rect{8, 8, 16, 8});
    CHECK(joined.parts[1].name == "m_1_1");
    CHECK(points_of(joined) == std::vector<NamedPoint>{{"gem", {9, 10}}});
    CHECK(Imported(world, choosing({.tiles = TileCover::full, .world = true})).solid ==
          scaled(joined.tiles->blocked, 8));
    CHECK(ImportedRun(world, {.movement = Movement::tiles}).scenes.size() == 2);

    for (const char* beside : {"m_1_1.tmx.meta", "m_1_1.tmx.import", "m_1_1.tmx.tsx"})
        folder.write(beside, "fileFormatVersion: 2");
    folder.write_png("m_1_1.tmx.png", drawn({"#"}));
    for (const char* groups : {R"(m_(?<x>\\d+)_(?P<y>[(?<0-9>]+))", R"((?i)M_(?'x'\\d+)(?=_)_(\\d+))"}) {
        const ImportedRun run(folder.write("w.world", replaced(text, R"(m_(\\d+)_(\\d+))", groups)),
                              {.editor = {.world = true}, .movement = Movement::tiles});
        CHECK(run.scene().tiles->blocked == joined.tiles->blocked);
        CHECK(run.messages ==
              Containing{R"(warning: skipping what this matches but is no map: "m_1_1.tmx.import")"});
    }
    folder.write("m_2_1.tmx", "damaged");
    CHECK(import_error(world, choosing({.world = true})) == Containing{"m_2_1.tmx"});

    folder.write(std::string(60, 'm') + ".tmx", "");
    CHECK(import_error(folder.write("w.world", replaced(text, "m_", "(?:m*)*_"))) ==
          Containing{"takes too long"});
}

TEST_CASE("a path from another machine finds the one file that it can mean") {
    const Folder folder;
    folder.write_png("Gfx/Tiles.PNG", drawn({"#."}));
    const auto level = [&](const std::string& path) {
        return folder.write("a.level.json", R"({"layers": [")" + path + "\"]}");
    };
    for (const char* path :
         {"gfx/tiles.png", R"(C:\\Users\\someone\\Gfx\\Tiles.PNG)", "../../gone/game/gfx/tiles.png"}) {
        const Imported found(level(path));
        CHECK(found.solid == drawn({"#."}));
        CHECK(found.messages == Containing{"a.level.json:1: warning: there is no"});
    }
    folder.write_png("tiles.png", drawn({".#"}));
    CHECK(import_error(level("D:/gfx/tiles.png")) == Containing{"Gfx/Tiles.PNG\" and \""});
    CHECK(Imported(level("Gfx/Tiles.PNG")).messages.empty());
}

TEST_CASE("a file's kind is told by its structure, and well-known others are named") {
    const Folder folder;
    folder.write_png("a.png", drawn({"#."}));
    const std::string commented =
        "// \"tilewidth\", \"layerInstances\", type octile\n/*\noccupied_thresh\n*/{\"layers\": [\"a.png\"]}";
    CHECK(Imported(folder.write("a.json", commented)).scene.kind == MapKind::level);
    CHECK(import_error(folder.write("a.tres", "[gd_resource format=3]\n")) == Containing{"a Godot resource"});
    CHECK(import_error(folder.write("a.unity", "%YAML 1.1\r\n%TAG !u! tag:unity3d.com,2011:\r\n")) ==
          Containing{"Unity"});
    CHECK(import_error(folder.write("data.json", R"({"uniqueIdentifer": "a", "layers": []})")) ==
          Containing{"give the .ldtk project"});
}

TEST_CASE("a level file gives anchors, and a background that counts for tilesets too") {
    const Folder folder;
    folder.write_png("t.png", with_rects({8, 8}, {{0, 0, 8, 8}}));
    const std::string map = MadeMap{}.layer("Walls", "1,0,0,0").save(folder);
    const Scene scene =
        ImportedRun(
            map,
            configured(folder,
                       R"("bodies": {"feet": {"shape": "12x8", "anchor": [6, 7]}, "hero": "T.png@8,31"})"))
            .scene();
    CHECK(scene.bodies.at(0).spec == "12x8@6,7");
    CHECK(scene.bodies.at(1).spec == folder / "t.png@8,31");
    const Rgba paint = read_image(InputFile::open(folder / "t.png")).pixels.front();
    const std::string background =
        fmt::format(R"("background": "#{:02x}{:02x}{:02x}")", paint.r, paint.g, paint.b);
    CHECK(count_set(
              Imported(map, configured(folder, background + R"(, "editor": {"tiles": "alpha"})")).solid) ==
          0);
}

TEST_CASE("a survey counts a map's tiles and lists its objects, without a layer that blocks") {
    const Folder folder;
    folder.write_png("t.png", with_rects({16, 8}, {{8, 0, 4, 8}}));
    const std::string map = MadeMap{}
                                .layer("Floor", "2,2147483650,1,0")
                                .objects("Things", xml_object("type='warp' x='8' width='16' height='8'",
                                                              xml_property("to", "4", "object")))
                                .save(folder);
    Session session;
    const MapSurvey survey = survey_map(session, {"map", {map}});
    const TileUse& tile = survey.layers.at(0).tiles.at(0);
    CHECK(tile.tile == "1");
    CHECK(tile.cells == 2);
    CHECK(tile.look.value().painted == 0.5);
    CHECK(whole_box(survey.objects.at(0).figure) == Rect{8, 0, 16, 8});
    CHECK(survey.objects.at(0).traits.properties.at(0).kind == Property::Kind::reference);
}

}  // namespace walkbake::test
