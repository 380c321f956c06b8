#include "support/catch.hpp"
#include "support/program.hpp"

namespace walkbake::test {
namespace {

/// Five tiles of 16 by 8 in each of two rows. The middle of the top row is a ledge that leads only right.
struct LedgeFolder : Folder {
    LedgeFolder() {
        write("ledge.tmx",
              R"(<map orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="8">
<tileset firstgid="1" name="marks" tilewidth="16" tileheight="8" tilecount="1" columns="1">
<image source="mark.png" width="16" height="8"/></tileset>
<layer name="marks" width="5" height="2"><data encoding="csv">0,0,1,0,0,0,0,0,0,0</data></layer></map>)");
        write_png("mark.png", Bitmap({16, 8}));
        write("rules.json", R"({"movement": "tiles",
            "editor": {"terrain": [{"match": {"tile": 0}, "enter": "left", "leave": "right"}]}})");
    }

    Outcome run(const std::string& command, const std::string& arguments) const {
        return shell(*this,
                     "walkbake " + command + " ledge.tmx --config rules.json --units cells " + arguments);
    }
};

}  // namespace

TEST_CASE("path and field follow a ledge, by 4-way moves unless told otherwise") {
    const LedgeFolder folder;
    CHECK(folder.run("path", "--from 0,0 --to 4,0").out == Containing{R"("length":64,"cost":4,)"});
    CHECK(folder.run("path", "--from 4,0 --to 0,0").out == Containing{R"("length":80,"cost":6,)"});
    CHECK(folder.run("path", "--from 4,0 --to 0,0 --moves 8").out == Containing{R"("cost":4.828427,)"});
    CHECK(folder.run("path", "--from 4,0 --to 0,0 --algorithm jps").err == Containing{"so astar is used"});
    CHECK(folder.run("field", "--to 0,0").out == Containing{R"("distance":[[0,1,6,5,6],[1,2,3,4,5]])"});
}

TEST_CASE("path takes --tidy and --margin") {
    const Folder folder;
    Bitmap solid({21, 15});
    fill(solid, {10, 0, 1, 6});
    folder.write_png("wall.png", solid);
    const std::string path = "walkbake path wall.png --cell 1 --from 3,3 --to 17,3 --tidy --moves 4 ";
    CHECK(shell(folder, path).out == Containing{R"("waypoints":[[3,3],[3,6],[17,6],[17,3]])"});
    CHECK(shell(folder, path + "--margin 3").out == Containing{R"("waypoints":[[3,3],[3,9],[17,9],[17,3]])"});
    CHECK(shell(folder, path + "--margin -1").status == 2);
}

}  // namespace walkbake::test
