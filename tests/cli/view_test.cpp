#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/report/page.hpp>

namespace walkbake::test {
namespace {

void write_cave(const Folder& folder) {
    Random random(8);
    folder.write_png("cave.png", random_map(random, {1300, 200}, 30).solid);
    folder.write("cave.level.json", R"({"layers": [{"image": "cave.png"}], "bodies": {"hero": "6x8"},
                                        "points": {"</script><b>": [10, 10]}})");
}

}  // namespace

TEST_CASE("a page is small, and the same bytes in any folder and on any number of threads") {
    const Folder first;
    const Folder second;
    write_cave(first);
    write_cave(second);
    const Outcome outcome = run(first, {"view", "cave.level.json", "--threads", "1"});
    REQUIRE(outcome.status == 0);
    REQUIRE(run(second, {"view", "cave.level.json", "-o", "other.html", "--threads", "3"}).status == 0);
    const std::string page = first.read("cave.html");
    CHECK((page == second.read("other.html")));
    CHECK(page.find("</script><b>") == std::string::npos);
    CHECK(outcome.out == Containing{R"("page":"cave.html","width":1300,"height":200)"});
    CHECK(outcome.out == Containing{has_page_runtime() ? R"("live_play":true)" : R"("live_play":false)"});
    CHECK((outcome.err.find("without WebAssembly") == std::string::npos) == has_page_runtime());

    REQUIRE(run(first, {"view", source_path("samples/lakes/lakes.level.json")}).status == 0);
    CHECK(first.read("lakes.html").size() < 2'000'000);
}

TEST_CASE("check --html writes the page that view does") {
    const Folder folder;
    const std::string level = source_path("samples/broken/broken.level.json");
    CHECK(run(folder, {"view", level, "-o", "view.html"}).status == 0);
    CHECK(run(folder, {"check", level, "--html", "check.html"}).status == 1);
    CHECK((folder.read("view.html") == folder.read("check.html")));
    CHECK(folder.read("view.html").find("3 px too narrow") != std::string::npos);
}

TEST_CASE("a world is one page, which check --html writes too") {
    const Folder folder;
    const std::string world = source_path("samples/valley-broken/valley.world.json");
    const Outcome outcome = run(folder, {"view", world, "--threads", "1"});
    REQUIRE(outcome.status == 0);
    CHECK(outcome.out == Containing{R"("page":"valley.html","folder":null,"maps":4)"});
    CHECK(run(folder, {"check", world, "--html", "check.html", "--threads", "3"}).status == 1);
    CHECK((folder.read("valley.html") == folder.read("check.html")));
    CHECK(folder.read("valley.html").find(R"("caption":"leads to no map")") != std::string::npos);
}

TEST_CASE("a page keeps the flags that a replay needs, and no others") {
    const Folder folder;
    write_cave(folder);
    const std::string wanted = R"("replayArguments":["cave.level.json","--cell","5","--invert"])";
    REQUIRE(run(folder, {"view", "cave.level.json", "--invert", "--no-play", "--cell=5"}).status == 0);
    CHECK(folder.read("cave.html").find(wanted) != std::string::npos);
    REQUIRE(run(folder, {"check", "cave.level.json", "--invert", "--html", "c.html", "--cell", "5"}).status <
            2);
    CHECK(folder.read("c.html").find(wanted) != std::string::npos);
}

TEST_CASE("a trace that art has broken is shown, and one that is written wrongly is refused") {
    const Folder folder;
    write_cave(folder);
    folder.write("run.level.json", R"({"layers": [{"image": "cave.png"}], "traces": ["run.trace.json"]})");
    folder.write("run.trace.json", R"({"body": "8x8", "start": [0, 0], "script": [{"wait": 1}]})");
    REQUIRE(run(folder, {"view", "run.level.json"}).status == 0);
    const std::string page = folder.read("run.html");
    CHECK(page.find("the nearest free position is") != std::string::npos);

    folder.write("run.trace.json", R"({"start": [10, 10], "scrip": []})");
    const Outcome outcome = run(folder, {"view", "run.level.json"});
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"run.trace.json:1: unknown key"});
    CHECK((folder.read("run.html") == page));
}

TEST_CASE("a page tells of the bad input that a check finds last") {
    const Folder folder;
    write_cave(folder);
    const Outcome idle = run(folder, {"check", "cave.png", "--html", "idle.html"});
    CHECK(idle.status == 2);
    CHECK(idle.err.find("nothing was checked") == idle.err.rfind("nothing was checked"));
    CHECK(folder.read("idle.html").find(R"("errors":["cave.png: nothing was checked;)") != std::string::npos);
}

TEST_CASE("a check that can load nothing puts its error in place of the old page") {
    const Folder folder;
    folder.write_png("game/hall.png", drawn({"#..."}));
    const std::string world = R"({"maps": ["hall.png"], "start": "hall:2,0", "bodies": {"hero": "1x1"}})";
    const std::string pattern = GENERATE("keep.html", "{name}.html");
    const auto page_after = [&](int status, const std::string& text, const char* baseline = nullptr) {
        folder.write("game/keep.world.json", text);
        std::vector<std::string> words{"check", "game", "--html", pattern};
        if (baseline != nullptr) words.insert(words.end(), {"--baseline", baseline});
        CHECK(run(folder, words).status == status);
        return folder.read("keep.html");
    };
    const auto has_verdict = [](const std::string& page) { return page.find("isChecked") != page.npos; };
    CHECK(has_verdict(page_after(0, world)));
    const std::string page = page_after(2, R"({"maps": ["hall.png"], "<b>": 1})");
    REQUIRE_FALSE(has_verdict(page));
    CHECK(page == Containing{R"(keep.world.json:1: unknown key "&lt;b&gt;")"});
    CHECK(has_verdict(page_after(0, world)));
    CHECK(page_after(2, world, "lost.json").substr(0, 999) == Containing{">lost.json: "});
}

TEST_CASE("the page of each of several maps tells of the bad input of the run") {
    const Folder folder;
    folder.write_png("hall.png", drawn({"#..."}));
    for (const std::string name : {"a", "b"})
        folder.write(name + ".level.json", R"({"layers": ["hall.png"], "bodies": {"hero": "1x1"},
                                               "points": {"p": [2, 0]}, "rules": [{"rule": "fits"}]})");
    const auto errors_in = [&](const std::string& name) {
        const std::string page = folder.read(name);
        return page.substr(page.find(R"("errors":[)"), 99);
    };
    REQUIRE(run(folder, {"check", ".", "--html", "{name}.html"}).status == 0);
    CHECK(errors_in("b.html") == Containing{R"("errors":[])"});

    const Outcome idle = run(folder, {"check", ".", "--html", "{name}.html", "--layer", "Walls"});
    CHECK(idle.status == 2);
    CHECK(idle.out == Containing{"--layer"});
    for (const char* name : {"a.html", "b.html"})
        CHECK(errors_in(name) == Containing{"--layer"});

    for (const char* name : {"a.yaml", "b.yaml"})
        folder.write(name, "things:\n  coin: {type: Coin, x: 2, y: 0}\n");
    folder.write("picks.json", R"({"gates": [{"objects": {"type": "Lock"}, "opened_by": "p"}],
                                   "objects": {"file": "{name}.yaml", "list": "things"}})");
    CHECK(run(folder, {"check", ".", "--html", "{name}.html", "--config", "picks.json"}).status == 2);
    CHECK(errors_in("b.html") == Containing{"picks.json:1: no object of any map"});

    folder.write("a.level.json", "{");
    CHECK(run(folder, {"check", ".", "--html", "{name}.html"}).status == 2);
    CHECK(folder.read("a.html").substr(0, 999) == Containing{"a.level.json:1: "});
    CHECK(errors_in("b.html") == Containing{"a.level.json:1: "});
}

TEST_CASE("a diff with bad input leaves no verdict on its pages") {
    const Folder folder;
    folder.write_png("hall.png", drawn({"#..."}));
    for (const std::string name : {"a", "b"}) {
        folder.write(name + ".level.json", R"({"layers": ["hall.png"], "bodies": {"hero": "1x1"},
                                               "points": {"p": [2, 0]}, "rules": [{"rule": "fits"}]})");
        folder.write(name + ".yaml", "things:\n  coin: {type: Coin, x: 2, y: 0}\n");
    }
    folder.write("picks.json", R"({"gates": [{"objects": {"type": "Lock"}, "opened_by": "p"}],
                                   "objects": {"file": "{name}.yaml", "list": "things"}})");
    const std::string maps = GENERATE("b.level.json", ".");
    const auto page_after = [&](int status, const std::vector<std::string>& flags) {
        std::vector<std::string> words{"diff", maps, maps, "--html", "{name}.html"};
        words.insert(words.end(), flags.begin(), flags.end());
        CHECK(run(folder, words).status == status);
        return folder.read("b.html");
    };
    const auto errors_in = [](const std::string& page) {
        return page.substr(page.find(R"("errors":[)"), 99);
    };
    CHECK(errors_in(page_after(0, {})) == Containing{R"("errors":[])"});
    CHECK(errors_in(page_after(2, {"--config", "picks.json"})) == Containing{"picks.json:1: no object"});
    CHECK(page_after(2, {"--layer", "Walls"}).substr(0, 999) == Containing{"--layer"});
}

TEST_CASE("the page of one of several joined LDtk worlds names just that world") {
    const Folder folder;
    const auto world = [](const std::string& name) {
        return R"({"identifier": ")" + name + R"(", "worldLayout": "Free", "levels": [
            {"identifier": "A", "worldX": 0, "worldY": 0, "pxWid": 8, "pxHei": 4, "layerInstances": [
             {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 4, "__cWid": 2, "__cHei": 1,
              "intGridCsv": [1, 0]}]}]})";
    };
    folder.write("two.ldtk", R"({"levels": [], "worlds": [)" + world("Up") + "," + world("Down") + "]}");
    folder.write("joined.json", R"({"editor": {"world": true}})");
    using Words = std::vector<std::string>;
    const auto [flags, wanted] = GENERATE(
        table<Words, Words>({{{"--config", "joined.json"}, {"two.ldtk", "--level", "Down", "--world"}},
                             {{"--world"}, {"two.ldtk", "--level", "Down"}}}));
    Words view{"view", "two.ldtk", "-o", "{name}.html"};
    view.insert(view.end(), flags.begin(), flags.end());
    REQUIRE(run(folder, view).status == 0);

    std::string listed = R"("replayArguments":[)";
    Words replay{"replay", "--trace",
                 folder.write("t.json", R"({"body": "1x1", "start": [6, 2], "script": [{"wait": 1}]})")};
    for (const std::string& word : wanted)
        listed += '"' + replay.emplace_back(word) + "\",";
    CHECK(folder.read("Down.html").find(listed + '"' + flags.front()) != std::string::npos);
    replay.insert(replay.end(), flags.begin(), flags.end());
    CHECK(run(folder, replay).status == 0);
}

TEST_CASE("a key that lies in another map than its gate is named in the error") {
    const Folder folder;
    folder.write("hall.level.json", R"({"size": [40, 8], "points": {"spawn": [4, 4]}})");
    folder.write("cellar.level.json", R"({"size": [40, 8], "points": {"brass": [4, 4]}})");
    const auto check_with = [&](const std::string& key) {
        folder.write_png("wall.png", drawn({"#"}));
        folder.write("vault.level.json", R"({"size": [40, 8], "layers": ["wall.png"],
            "gates": [{"rect": [20, 0, 4, 8], "opened_by": ")" +
                                             key + "\"}]}");
        folder.write("game.world.json", R"({"maps": ".", "start": "hall:spawn", "bodies": {"hero": "2x2"}})");
        return run(folder, {"check", "game.world.json"});
    };
    CHECK(check_with("brass").err == Containing{R"(write "cellar:brass", or "*:brass")"});
    CHECK(check_with("*:brass").status < 2);
}

TEST_CASE("view refuses an output that would lose something") {
    const Folder folder;
    write_cave(folder);
    const Outcome art = run(folder, {"view", "cave.level.json", "-o", "cave.png"});
    CHECK(art.status == 2);
    CHECK(art.err == Containing{"end the name with .html"});
    folder.write("lake.level.json", folder.read("cave.level.json"));
    const Outcome both = run(folder, {"view", ".", "-o", "one.html"});
    CHECK(both.status == 2);
    CHECK(both.err == Containing{"{name}"});
    CHECK_FALSE(exists(folder / "one.html"));
}

}  // namespace walkbake::test
