// Every command that spreads its work over threads. `make test-threads` runs these under ThreadSanitizer.
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

namespace walkbake::test {
namespace {

constexpr int ring_maps = 16;

/// A race that ThreadSanitizer finds shows in the status and on standard error.
void check_same_on_one_thread_and_four(const Folder& folder, const std::string& command) {
    CAPTURE(command);
    const auto on = [&](const std::string& threads) {
        return shell(folder, "rm -rf out; mkdir out; walkbake " + command + " --threads " + threads +
                                 "; status=$?; find out -type f | sort | xargs cksum; exit $status");
    };
    const Outcome one = on("1");
    const Outcome four = on("4");
    CHECK(one.status < 2);
    CHECK(four.status == one.status);
    CHECK(four.err == one.err);
    CHECK((four.out == one.out));
}

/// Tiled maps that share a tileset. Each has a key, a gate and behind that a door to the next map. In the map
/// numbered `walled`, if there is one, a wall stands in place of the gate.
void write_ring_world(const Folder& folder, const std::string& name, const std::string& movement,
                      int walled) {
    folder.write(name + "/tiles.png", read_file(source_path("tests/stored/ff5898a/valley/tiles.png")));
    folder.write(name + "/tiles.tsx", read_file(source_path("tests/stored/ff5898a/valley/tiles.tsx")));
    std::string queries;
    for (int i = 0; i < ring_maps; ++i) {
        folder.write(
            fmt::format("{}/maps/m{}.tmx", name, i),
            fmt::format(R"(<map orientation="orthogonal" width="7" height="4" tilewidth="32" tileheight="32">
            <tileset firstgid="1" source="../tiles.tsx"/>
            <layer name="Ground" width="7" height="4"><data encoding="csv">
            7,7,7,7,7,7,7, 7,1,1,{},1,1,7, 7,1,1,7,1,1,7, 7,7,7,7,7,7,7</data></layer>
            <objectgroup name="Objects">
            <object id="1" name="in" x="32" y="32" width="32" height="32"/>
            <object id="2" name="key" x="64" y="64" width="32" height="32"/>
            <object id="3" name="gate" type="gate" x="96" y="32" width="32" height="32"/>
            <object id="4" name="out" type="door" x="160" y="64" width="32" height="32">
            <properties><property name="to" value="m{}:in"/></properties></object></objectgroup></map>)",
                        i == walled ? 7 : 1, (i + 1) % ring_maps));
        queries += fmt::format(R"({{"from": "m{}:in", "to": "m{}:key"}})", i, (i + 5) % ring_maps) + "\n";
    }
    folder.write(name + "/queries.jsonl", queries);
    folder.write(name + "/ring.world.json",
                 R"({"maps": "maps", "start": "m0:in", "movement": ")" + movement + R"(",
        "editor": {"terrain": [{"match": {"fields": {"solid": true}}, "is": "solid"}]},
        "gates": [{"name": "{name}", "objects": {"type": "gate"}, "opened_by": "key"}],
        "links": [{"objects": {"type": "door"}, "to": "{to}"}],
        "rules": [{"rule": "reachable", "to": "key*"}]})");
}

}  // namespace

TEST_CASE("each command gives the same on one thread as on four") {
    const Folder folder;
    Random random(21);
    for (const std::string name : {"a", "b", "c", "d", "e"}) {
        folder.write_png(name + ".png", random_map(random, {200, 160}, 8).solid);
        folder.write("levels/" + name + ".level.json", R"({"layers": ["../)" + name + R"(.png", "../a.png"],
            "cell": 4, "bodies": {"hero": "4x4", "ogre": "ellipse:12x10"}, "points": {"in": [9, 9], "out": [190, 150]},
            "rules": [{"rule": "reachable", "from": "in", "to": "out"}]})");
    }
    std::string queries;
    for (int i = 0; i < 300; ++i)
        queries += std::to_string(i % 200) + " " + std::to_string(i % 160) + " 100 80\n";
    folder.write("queries.txt", queries);

    const std::string command = GENERATE("bake levels --index -o 'out/{name}.wbk'",
                                         "bake a.png b.png c.png --body 4x4 --body 8x8 -o out/all.wbk",
                                         "check levels --pictures out --html 'out/{name}.html'",
                                         "path levels/b.level.json --queries queries.txt --smooth",
                                         "diff levels/a.level.json levels/b.level.json");
    check_same_on_one_thread_and_four(folder, command);
}

TEST_CASE("a world of many maps gives the same on one thread as on four") {
    const Folder folder;
    const std::string movement = GENERATE("tiles", "pixels");
    CAPTURE(movement);
    write_ring_world(folder, "old", movement, ring_maps);
    write_ring_world(folder, "new", movement, ring_maps / 2);
    REQUIRE(run(folder, {"check", "old/ring.world.json"}).status == 0);
    REQUIRE(run(folder, {"check", "new/ring.world.json"}).status == 1);

    for (const char* command :
         {"check new/ring.world.json --pictures out --sarif out/ring.sarif",
          "bake old/ring.world.json --index -o 'out/{name}.wbk'", "view new/ring.world.json -o out/ring.html",
          "diff old/ring.world.json new/ring.world.json",
          "path old/ring.world.json --queries old/queries.jsonl"})
        check_same_on_one_thread_and_four(folder, command);
}

}  // namespace walkbake::test
