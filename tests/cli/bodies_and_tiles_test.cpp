#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/input.hpp>
#include <walkbake/store/baked_map.hpp>

namespace walkbake::test {
namespace {

/// A corridor of 16 pixels between walls, and a sprite of 16x32 whose feet alone are solid.
void write_corridor_and_feet(const Folder& folder) {
    Bitmap walls({112, 80});
    fill(walls, walls.rect());
    fill(walls, {16, 32, 80, 16}, false);
    folder.write_png("corridor.png", walls);
    Bitmap feet({16, 32});
    fill(feet, {2, 24, 12, 8});
    folder.write_png("feet.png", feet);
}

}  // namespace

TEST_CASE("a grid without a walkable cell is told with its cause, and the remedy works") {
    const Folder folder;
    write_corridor_and_feet(folder);
    CHECK(shell(folder, "walkbake bake corridor.png --body feet.png").err ==
          Containing{"as in feet.png@8,31"});
    CHECK(shell(folder, "walkbake bake corridor.png --body 20x20").err == Containing{"fits nowhere"});
    CHECK(shell(folder, "walkbake bake corridor.png --cell 30").err == Containing{"use a smaller --cell"});

    const Outcome anchored = shell(folder, "walkbake bake corridor.png --body feet.png@8,31 -o m.wbk");
    CHECK(anchored.err.empty());
    CHECK(anchored.out ==
          Containing{
              R"("name":"feet","body":"feet.png@8,31","cell":16,"columns":7,"rows":5,"walkable_cells":5)"});
    // The position is the feet's bottom row, in the file as in the flag.
    for (const std::string map : {"m.wbk", "corridor.png --body 12x8@6,7"}) {
        CHECK(shell(folder, "walkbake path " + map + " --from 22,39.9 --to 90.5,47").status == 0);
        CHECK(shell(folder, "walkbake path " + map + " --from 22,38.9 --to 90,47").out ==
              Containing{"start_blocked"});
    }
    CHECK(shell(folder, "walkbake bake corridor.png --body 12x8@6").err ==
          Containing{"has no anchor after its @"});
}

TEST_CASE("a background colour is transparent in layers and sprites") {
    const Folder folder;
    Image image = Image::filled({70, 8}, {255, 0, 255, 255});
    image.edit_row(2)[66] = {255, 0, 254, 255};
    image.edit_row(3)[66] = {0, 0, 0, 255};
    StringOutput png;
    write_png(png, image);
    folder.write("keyed.png", png.take());
    folder.write_png("room.png", drawn({"#..", "#.."}));
    CHECK(shell(folder, "walkbake mask keyed.png --background '#FF00FF'").out ==
          Containing{R"("solid_pixels":2,)"});
    CHECK(shell(folder, "walkbake mask keyed.png --background '#000' --solid dark").out ==
          Containing{R"("solid_pixels":559,)"});
    CHECK(shell(folder, "walkbake hit keyed.png --point 3,3 --background '#FF00FF'").out ==
          Containing{R"("hit":false)"});
    CHECK(shell(folder, "walkbake bake room.png --cell 1 --body keyed.png@66,2 --background '#FF00FF'").out ==
          Containing{R"("walkable_cells":2,)"});
    CHECK(shell(folder, "walkbake mask keyed.png --background pink").status == 2);
}

TEST_CASE("a sprite's glow is announced where only the level has a tolerance") {
    const Folder folder;
    Image glow = Image::filled({8, 8}, {255, 255, 0, 15});
    glow.edit_row(4)[4].a = 255;
    StringOutput png;
    write_png(png, glow);
    folder.write("glow.png", png.take());
    folder.write_png("room.png", Bitmap({64, 64}));
    folder.write(
        "a.level.json",
        R"({"layers": [{"image": "room.png", "optional": true}], "tolerance": 20, "bodies": {"hero": "glow.png"}})");
    CHECK(shell(folder, "walkbake bake a.level.json").err == Containing{"count as part of the body"});
    CHECK(shell(folder, "walkbake bake a.level.json --tolerance 20").err.empty());
}

TEST_CASE("an image under tile movement is cut into cells, in every export") {
    const Folder folder;
    folder.write_png("m.png", drawn({"......", "......", "..#...", "......"}));
    const std::string bake = "walkbake bake m.png --movement tiles --cell 2 ";
    CHECK(
        shell(folder, bake + "-o m.json -o m.h -o m.exits.csv -o m.wbk -o m.outlines.json -o m.tmx -o m.map")
            .err.empty());
    CHECK(folder.read("m.exits.csv") == "6,10,12\n1,0,1\n");
    CHECK(folder.read("m.json") == Containing{R"("cell_size":[2,2])"});
    CHECK(folder.read("m.json") == Containing{"\"exits\":[\n[6,10,12],\n[1,0,1]\n]"});
    CHECK(folder.read("m.h") == Containing{"uint8_t m_exits[M_ROWS][M_COLUMNS] = {\n{6,10,12},"});
    CHECK(folder.read("m.outlines.json") == Containing{"[[2,2],[4,2],[4,4],[2,4]]"});
    CHECK(shell(folder, bake + "--cell-rule center").out == Containing{R"("walkable_cells":6)"});

    CHECK(shell(folder, "walkbake bake m.wbk -o again.wbk").status == 0);
    CHECK(folder.read("again.wbk") == folder.read("m.wbk"));
    CHECK(shell(folder, "walkbake mask m.wbk -o m.pbm").out ==
          Containing{R"("solid_pixels":4,"bounds":{"x":2,"y":2,"w":2,"h":2})"});
    CHECK(shell(folder, "walkbake mask m.pbm --solid dark").out == Containing{R"("solid_pixels":4,)"});
    CHECK(shell(folder, "walkbake bake m.wbk --movement pixels").status == 2);
}

TEST_CASE("positions are read and reported in the editor's coordinates when asked") {
    const Folder folder;
    folder.write_png("t.png", drawn({"##", "##"}));
    folder.write(
        "m.tmx",
        R"(<map orientation="orthogonal" infinite="1" width="4" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png" width="2" height="2"/></tileset>
        <layer name="walls"><data encoding="csv"><chunk x="-4" y="-1" width="4" height="1">1,0,0,1</chunk></data></layer></map>)");
    for (const std::string movement : {"pixels", "tiles"}) {
        const std::string map = " m.tmx --coordinates source --movement " + movement;
        CHECK(shell(folder, "walkbake mask" + map).out ==
              Containing{R"("bounds":{"x":-8,"y":-2,"w":8,"h":2})"});
        for (const char* ends : {" --from=-5.5,-0.5 --to=-3,-1", " --units cells --from=-3,-1 --to=-2,-1"})
            CHECK(shell(folder, "walkbake path" + map + ends).out ==
                  Containing{R"("cells":[[-3,-1],[-2,-1]],"waypoints":[[-5,-1],[-3,-1]])"});
        CHECK(shell(folder, "walkbake path" + map + " --from=-9,-1 --to=-3,-1").err ==
              Containing{"keep x from -8 to"});
    }
}

TEST_CASE("a world is baked with the links of each map") {
    const Folder folder;
    folder.write_png("maps/inn.png", Bitmap({64, 32}));
    folder.write_png("maps/yard.png", Bitmap({32, 32}));
    folder.write("a.world.json",
                 R"({"maps": ["maps/inn.png", "maps/yard.png"], "movement": "tiles", "start": "inn:8,8",
        "links": [{"from": "inn:56,8", "to": "yard:8,24", "cost": 2}, {"from": "yard:8,8", "to": "yrad:1,1"}]})");
    CHECK(shell(folder, "walkbake bake a.world.json -o '{name}.wbk'").err == Containing{"yrad"});
    const InputFile inn = InputFile::open(folder / "inn.wbk");
    const std::vector<Link> links = *BakedMap::open(inn.bytes())->links();
    REQUIRE(links.size() == 1);
    CHECK(links[0].area.rect() == Rect{3, 0, 1, 1});
    CHECK(links[0].to_map == "yard");
    CHECK(links[0].to == Point{8, 24});
    CHECK(links[0].cost == 2);
}

TEST_CASE("an export that cannot hold one-way sides says so") {
    const Folder folder;
    const std::string bake = "walkbake bake " + source_path("tests/store/stored/version-2-tiles.wbk");
    CHECK(shell(folder, bake + " -o m.map").err == Containing{"one-way sides"});
    CHECK(shell(folder, bake + " -o m.json -o m.costs.csv -o m.exits.npy").err.empty());
}

TEST_CASE("a small file with many large bodies opens in little memory", "[posix][capped]") {
    const Folder folder;
    folder.write_png("m.png", Bitmap({8, 8}));
    std::string bake = "walkbake bake m.png -o m.wbk";
    for (int i = 0; i < 150; ++i)
        bake += " --body 4096x" + std::to_string(4096 - i);
    REQUIRE(shell(folder, bake).status == 0);
    CHECK(shell(folder, "ulimit -v 200000; walkbake info m.wbk --threads 1").status == 0);
}

}  // namespace walkbake::test
