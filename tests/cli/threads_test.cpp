// Every command that spreads its work over threads. `make test-threads` runs these under ThreadSanitizer.
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

namespace walkbake::test {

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

}  // namespace walkbake::test
