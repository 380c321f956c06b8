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
