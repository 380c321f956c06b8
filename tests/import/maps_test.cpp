// LDtk, ROS, level files that build on them, and runs of many maps.
#include "importing.hpp"
#include "support/random.hpp"

#include <walkbake/import/import.hpp>

#include <fmt/format.h>

namespace walkbake::test {

namespace {

using Names = std::vector<std::string>;

const std::string vault = source_path("samples/editors/vault.ldtk");
const std::string courtyard = source_path("samples/editors/courtyard.tmx");

/// 8x4 pixels, with an IntGrid layer of two cells.
std::string ldtk_level(const std::string& name, const std::string& keys,
                       const std::string& more_layers = "") {
    return fmt::format(R"({{"identifier":"{}","pxWid":8,"pxHei":4,{} "layerInstances":[{}
        {{"__identifier":"Walls","__type":"IntGrid","__gridSize":4,"__cWid":2,"__cHei":1,"intGridCsv":[0,1]}}]}})",
                       name, keys, more_layers);
}

Names names_of(const Names& arguments, const ImportOptions& options = {}) {
    Session session;
    Names names;
    for (const MapSource& map : list_maps(session, arguments, options))
        names.push_back(map.name);
    return names;
}

std::string ros_map(const Folder& folder, const std::string& keys) {
    folder.write("map.pgm", std::string("P5 6 1 255\n") + std::string("\x00\x32\x64\xcd\xce\xfe", 6));
    return folder.write("map.yaml", "image: map.pgm\nresolution: 0.5\n" + keys);
}

}  // namespace

TEST_CASE("an LDtk level's IntGrid blocks by value, and its entities are points") {
    const Imported hall(vault, choosing({.level = "hall"}));
    CHECK(hall.scene.name == "Hall");
    CHECK(hall.scene.tile_size == 16);
    CHECK(count_set(hall.solid) == 52 * 256);
    CHECK(hall.points("Player") == std::vector<Point>{{40, 40}});

    const Bitmap water = with_rects({224, 160}, {{144, 32, 32, 32}});
    CHECK(Imported(vault, choosing({.values = {2}, .level = "Hall"})).solid == water);
    CHECK(Imported(vault, choosing({.where = {"name=water"}, .level = "Hall"})).solid == water);
    CHECK(import_error(vault, choosing({.values = {3}, .level = "Hall"})) ==
          Containing{"1 (wall), 2 (water)"});
    CHECK(import_error(vault, choosing({.level = "Hal"})) == Containing{R"(did you mean "Hall")"});
    CHECK(import_error(vault) == Containing{"--world"});

    const Imported doors(vault, choosing({.where = {"lockedWith=gold"}, .level = "Vault"}));
    CHECK(doors.solid == with_rects({192, 160}, {{64, 64, 16, 32}}));
    CHECK(doors.points("Door") == std::vector<Point>{{72, 80}});
    CHECK(doors.scene.origin == Point{224, 0});
}

TEST_CASE("an LDtk tile layer blocks by its flipped pixels, and needs its image for nothing else") {
    const Folder folder;
    const std::string project = folder.write(
        "a.ldtk",
        R"({"defs":{"tilesets":[{"uid":7,"relPath":"art\\t.png",
        "tileGridSize":2,"enumTags":[{"enumValueId":"Rock","tileIds":[1]}]}]},"levels":[)" +
            ldtk_level(
                "A", "",
                R"({"__identifier":"Props","__type":"Tiles","__gridSize":2,"__tilesetDefUid":7,"__pxTotalOffsetX":1,
            "gridTiles":[{"px":[0,0],"src":[2,0],"f":1,"t":1},{"px":[6,2],"src":[0,0],"f":2,"t":0}]},)") +
            "]}");
    CHECK(count_set(Imported(project, {.with_art = true}).solid) == 16);
    CHECK(import_error(project, choosing({.layers = {"Props"}})) == Containing{"--tiles full"});
    CHECK(import_error(project, choosing({.layers = {"Props"}, .values = {1}})) ==
          Containing{"needs an IntGrid"});
    CHECK(Imported(project, choosing({{"Props"}, {"tag=Rock"}, {}, TileCover::full})).solid ==
          with_rects({8, 4}, {{1, 0, 2, 2}}));
    folder.write_png("art/t.png", drawn({"###.", "...."}));
    CHECK(Imported(project, choosing({.layers = {"Props"}})).solid ==
          drawn({"..#.....", "........", "........", ".......#"}));
}

TEST_CASE("--world joins levels by their places, with nothing to walk on between them") {
    const Folder folder;
    folder.write("b/B.ldtkl", ldtk_level("B", ""));
    const std::string levels =
        R"("levels":[)" + ldtk_level("A", R"("worldX":-12,"worldY":4,)") + "," +
        ldtk_level("Roof", R"("worldDepth":1,)") +
        R"(,{"identifier":"B","pxWid":8,"pxHei":4,"worldX":0,"worldY":4,"layerInstances":null,"externalRelPath":"b/B.ldtkl"}])";
    const std::string project = folder.write("a.ldtk", "{" + levels + "}");
    const Imported world(project, choosing({.world = true}));
    CHECK(world.solid == with_rects({20, 4}, {{4, 0, 8, 4}, {16, 0, 4, 4}}));
    CHECK(world.scene.origin == Point{-12, 4});
    CHECK(world.messages == Containing{"\"Roof\""});
    CHECK(Imported(project, choosing({.level = "Roof", .world = true})).solid.size() == Size{8, 4});
    CHECK(Imported(folder / "b/B.ldtkl").solid == with_rects({8, 4}, {{4, 0, 4, 4}}));

    const std::string two = folder.write(
        "two.ldtk", R"({"levels":[],"worlds":[{"identifier":"Up",)" + levels +
                        R"(},{"identifier":"Down","worldLayout":"LinearVertical",)" + levels + "}]}");
    CHECK(names_of({two}) == Names{"Up/A", "Up/Roof", "Up/B", "Down/A", "Down/Roof", "Down/B"});
    CHECK(names_of({two}, choosing({.world = true})) == Names{"Up", "Down"});
    CHECK(Imported(two, choosing({.level = "Down", .world = true})).solid.size() == Size{8, 12});
    CHECK(import_error(two, choosing({.level = "A"})) == Containing{R"("Up/A" and "Down/A")"});
}

TEST_CASE("a ROS map blocks where it is occupied or unknown") {
    const Folder folder;
    const auto solid = [&](const std::string& keys) { return Imported(ros_map(folder, keys)).solid; };
    CHECK(solid("occupied_thresh: 0.65\nfree_thresh: 0.196\nnegate: 0") == drawn({"####.."}));
    CHECK(solid("negate: true\nfree_thresh: 0.2") == drawn({"..####"}));
    CHECK(solid("mode: Scale") == drawn({"##...."}));
    CHECK(solid("mode: raw") == drawn({"..####"}));
    CHECK(Imported(ros_map(folder, "free_thresh: 0.25")).messages == Containing{"grey 205"});

    const Scene scene = Imported(ros_map(folder, "origin: [-3, 2.5, 0]")).scene;
    CHECK(scene.cell_size == 1);
    CHECK(scene.metric == MetricFrame{-3, 3, 0.5, 0});

    folder.write_png("clear.png", drawn({".."}));
    CHECK(Imported(folder.write("clear.yml", "image: clear.png\nnegate: 1")).solid == drawn({"##"}));
    CHECK(import_error(ros_map(folder, "free_thresh: 19.6")) == Containing{"map.yaml:3: \"free_thresh\""});
    CHECK(import_error(ros_map(folder, "origin: [1, 2")) == Containing{"not valid YAML"});
    CHECK(import_error(folder.write("ci.yml", "jobs: []")) == Containing{"not a ROS map"});
}

TEST_CASE("a config picks points and gates from objects") {
    const Folder folder;
    const std::string sample = source_path("samples/editors/vault.config.json");
    const Imported world(vault, {.config = sample});
    CHECK(world.scene.name == "vault");
    CHECK(world.points("gold key") == std::vector<Point>{{136, 120}});
    REQUIRE(world.gates.size() == 1);
    CHECK(world.gates[0].name == "gold door");
    CHECK(world.gates[0].area.rect() == Rect{288, 64, 16, 32});
    CHECK(world.gates[0].opened_by == Names{"gold key"});

    const auto with = [&](const std::string& keys) {
        return ImportOptions{.editor = {.world = true}, .config = folder.write("c.json", "{" + keys + "}")};
    };
    CHECK(import_error(vault, with(R"("points":{"a":{"level":"Hall"}})")) ==
          Containing{R"(c.json:1: point "a" matches 2 objects: "Player at 40,40" and "Key at 136,120")"});
    CHECK(Imported(vault, with(R"("points":{"a":{"level":"Hall","all":true}})")).points("a").size() == 2);
    CHECK(import_error(vault, with(R"("points":{"a":{"type":"Playr"}})")) ==
          Containing{R"(did you mean "Player")"});
    CHECK(Imported(vault, with(R"("points":{"a":{"type":"Boss","optional":true}})")).points("a").empty());
    CHECK(Imported(vault, with(R"("points":{"a":{"type":"Key","offset":[0,-9]}})")).points("a") ==
          std::vector<Point>{{136, 111}});
    CHECK(Imported(vault, with(R"("editor":{"named_objects":false})")).scene.points.empty());
    CHECK(Imported(vault, with(R"("points":{"Player":[1,1]})")).points("Player") ==
          std::vector<Point>{{40, 40}});
    CHECK(
        import_error(vault, with(R"("gates":[{"objects":{"type":"Door"},"opened_by":{"type":"Lever"}}])")) ==
        Containing{R"(opens gate "Door at 296,80")"});
    CHECK(import_error(vault, with(R"("layers":["a.png"])")) == Containing{"applies to each map"});
}

TEST_CASE("a level file builds on an editor's map") {
    const Imported sample(source_path("samples/editors/courtyard.level.json"));
    REQUIRE(sample.gates.size() == 1);
    CHECK(sample.gates[0].opened_by == Names{"lever"});
    CHECK(sample.solid == Imported(courtyard).solid);

    const Folder folder;
    folder.write_png("hole.png", drawn({"##"}));
    const std::string level = folder.write("a.level.json", R"({"map":")" + courtyard + R"(",
        "editor":{"layers":["Obstacles","Things"]}, "layers":[{"image":"hole.png","op":"carve"}],
        "points":{"spawn":[5,6]}, "gates":[{"objects":{"type":"Door"},"opened_by":"chest"}]})");
    const Imported built(level);
    CHECK(built.points("spawn") == std::vector<Point>{{5, 6}});
    CHECK(built.solid.test(312, 40));
    CHECK_FALSE(built.solid.test(1, 0));
    CHECK_FALSE(built.solid.test(300, 100));  // A gate is no part of the mask, whatever its layer.
    CHECK_FALSE(Imported(level, choosing({.layers = {"Obstacles"}})).solid.test(312, 40));

    const std::string config = folder.write("c.json", R"({"cell":4})");
    CHECK(Imported(ros_map(folder, ""), {.config = config}).scene.cell_size == 4);
}

TEST_CASE("arguments become maps with names of their own") {
    const Folder folder;
    const std::string a = folder.write_png("art/a.png", drawn({"#."}));
    const std::string b = folder.write_png("art/b.PNG", drawn({".#"}));
    CHECK(names_of({a, b}) == Names{"a"});
    CHECK(names_of({a, b, a}, {.each = true}) == Names{"a", "b"});
    CHECK(names_of({folder / "art"}, {.each = true}) == Names{"a", "b"});
    CHECK(error_of([&] { names_of({folder / "art"}); }) == Containing{"--each"});
    CHECK(names_of({source_path("samples/editors")}) == Names{"courtyard", "Hall", "Vault"});

    for (const char* name :
         {"x/cave.TMX", "x/cave.tmj", "x/._cave.tmx", "x/notes.json", "y/Cave.tmx", "y/bad.ldtk"}) {
        folder.write(name, "{");
    }
    const std::string config = folder.write("x/all.level.json", "{}");
    CHECK(names_of({folder / "x"}, {.config = config}) == Names{"cave-tmx", "cave-tmj"});
    CHECK(names_of({folder / "x/cave.TMX", folder / "y", folder / "gone.tmx"}) ==
          Names{"x-cave", "y-Cave", "bad", "gone"});
    CHECK(names_of({vault, folder.write("copy.ldtk", read_file(vault))}) ==
          Names{"vault-Hall", "vault-Vault", "copy-Hall", "copy-Vault"});
}

TEST_CASE("LDtk's sample projects and Nav2's map are read", "[data]") {
    const std::string top_down = data_path("ldtk/Typical_TopDown_example.ldtk");
    CHECK(names_of({top_down}) == Names{"World_Level_0", "World_Level_1", "World_Level_2"});
    const Imported world(top_down, {.config = source_path("tests/import/fixtures/topdown.config.json")});
    CHECK(world.solid.size() == Size{1024, 256});
    CHECK(world.points("spawn") == std::vector<Point>{{424, 168}});
    CHECK(world.gates.size() == 6);

    CHECK(Imported(data_path("ldtk/SeparateLevelFiles.ldtk"), choosing({.values = {1}, .world = true}))
              .solid.size() == Size{720, 240});
    const std::string features = data_path("ldtk/Test_file_for_API_showing_all_features.ldtk");
    const Imported fine(features, choosing({.layers = {"IntGrid_8px_grid"}, .level = "Everything"}));
    CHECK(fine.scene.tile_size == 8);
    CHECK(fine.points("RectRegion") == std::vector<Point>{{432, 328}});
    CHECK(Imported(data_path("ros/warehouse.yaml")).scene.metric == MetricFrame{-15.1, 25.22, 0.03, 0});
}

}  // namespace walkbake::test
