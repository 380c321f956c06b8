// What a baseline accepts, and what a check leaves in its folder of pictures.
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/check/baseline.hpp>

#include <fmt/format.h>

namespace walkbake::test {
namespace {

/// A row of six cells, of which the last blocks. `objects` are names, each in the cell after the one before.
std::string row_of(std::initializer_list<std::string> objects, int wall = 5) {
    std::string list;
    int cell = 0;
    for (const std::string& object : objects) {
        const std::size_t arrow = object.find('>');
        const std::string rest =
            arrow == std::string::npos
                ? ""
                : fmt::format(R"(, "type": "door", "properties": [{{"name": "to", "value": "{}"}}])",
                              object.substr(arrow + 1));
        if (!object.empty())
            list += fmt::format(R"({{"id": {}, "name": "{}", "x": {}, "y": 0, "width": 8, "height": 8{}}},)",
                                cell + 1, object.substr(0, arrow), 8 * cell, rest);
        ++cell;
    }
    return fmt::format(
        R"({{"type": "map", "orientation": "orthogonal", "width": 6, "height": 1, "tilewidth": 8,
        "tileheight": 8, "tilesets": [], "layers": [{{"type": "objectgroup", "name": "things", "objects": [{}]}},
        {{"type": "objectgroup", "name": "walls", "objects": [{{"x": {}, "y": 0, "width": 8, "height": 8}}]}}]}})",
        list, 8 * wall);
}

/// A hub, a vault whose gate opens with the key of a cellar, and that cellar.
struct Manor : Folder {
    explicit Manor(const std::string& key = R"("cellar:key")") {
        write("hub.tmj", row_of({"down>cellar:in", "spawn", "up>vault:in"}));
        write("vault.tmj", vault());
        write("cellar.tmj", row_of({"out>hub:spawn", "in", "key", "coin"}));
        write("manor.world.json",
              fmt::format(R"({{"maps": ["hub.tmj", "vault.tmj", "cellar.tmj"], "movement": "tiles",
            "start": "hub:spawn", "gates": [{{"objects": {{"name": "gate"}}, "opened_by": {}}}],
            "links": [{{"objects": {{"type": "door"}}, "to": "{{to}}"}}, {{"from": "cellar:coin", "to": "hub:spawn"}}],
            "rules": [{{"rule": "reachable", "to": ["vault:gem", "cellar:coin"]}},
                      {{"rule": "reachable", "from": "cellar:in", "to": "coin*"}},
                      {{"rule": "unreachable", "to": "vault:gem", "without": "cellar:key"}}]}})",
                          key));
    }

    static std::string vault(int wall = 5) {
        return row_of({"out>hub:spawn", "in", "gate", "", "gem"}, wall);
    }

    Outcome check(const std::string& flags = "") const {
        return shell(*this, "walkbake check manor.world.json " + flags);
    }
};

Finding finding_at(Point at, const std::string& subject) {
    Finding finding;
    finding.rule = "link";
    finding.subject = subject;
    finding.at = at;
    finding.area = Rect::at(at, {1, 1});
    return finding;
}

std::vector<bool> accepted_of(const std::vector<Finding>& now, const std::vector<Finding>& before) {
    const CheckResult map{"a", "a.tmx", before};
    std::vector<const Finding*> findings;
    for (const Finding& finding : now)
        findings.push_back(&finding);
    return Baseline::of({&map, 1}, "b.json").accepts(map, findings);
}

}  // namespace

TEST_CASE("a baseline accepts an unreadable map, and the rest of the world is still played") {
    const std::string key = GENERATE(R"("cellar:key")", R"({"name": "key"})");
    CAPTURE(key);
    const Manor manor(key);
    REQUIRE(manor.check("--strict").status == 0);
    const std::string cellar = manor.read("cellar.tmj");
    manor.write("cellar.tmj", cellar.substr(0, 99));
    const Outcome unaccepted = manor.check();
    CHECK(unaccepted.status == 2);
    CHECK(unaccepted.err == Containing{"; 1 map with bad input\n"});

    REQUIRE(manor.check("--write-baseline b.json").status == 0);
    CHECK(manor.read("b.json") ==
          Containing{"\"accepted\": [\n], \"unreadable\": [\n  {\"file\":\"cellar.tmj\""});
    const Outcome accepted = manor.check("--baseline b.json --strict --pictures out --html out/page.html");
    CHECK(accepted.status == 0);
    CHECK(accepted.err == Containing{"note: cellar is left out"});
    CHECK(accepted.out == Containing{R"("visited":["hub","vault"])"});

    manor.write("vault.tmj", Manor::vault(3));
    CHECK(manor.check("--baseline b.json").err == Containing{"cannot reach vault:gem"});
    manor.write("vault.tmj", "{");
    CHECK(manor.check("--baseline b.json").status == 2);

    // Once it can be read, it is checked again.
    manor.write("vault.tmj", Manor::vault());
    manor.write("cellar.tmj", row_of({"out>hub:spawn", "in", "key", "", "coin"}, 3));
    CHECK(manor.check("--baseline b.json").err == Containing{"cellar:coin"});
    CHECK(manor.check("--baseline b.json").status == 1);
}

TEST_CASE("no baseline accepts a world whose start cannot be read") {
    const Manor manor;
    manor.write("hub.tmj", "");
    const Outcome outcome = manor.check("--write-baseline b.json");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"starts in a map that cannot be read"});
    CHECK_FALSE(exists(manor / "b.json"));
}

TEST_CASE("an image that is damaged past its header is an unreadable map too") {
    const Folder folder;
    Random random(1);
    folder.write_png("a.png", drawn({"..", "#."}));
    folder.write_png("b.png", noise(random, {64, 64}, 30));
    folder.write("b.png", folder.read("b.png").substr(0, 300));
    folder.write("w.world.json", R"({"maps": ["a.png", "b.png"], "start": "a:0,0", "cell": 1,
        "links": [{"from": "a:1,1", "to": "b:0,0", "both": true}]})");
    const Outcome unaccepted = shell(folder, "walkbake check w.world.json");
    CHECK(unaccepted.status == 2);
    CHECK(unaccepted.err == Containing{"; 1 map with bad input\n"});
    CHECK(shell(folder, "walkbake check w.world.json --write-baseline b.json").status == 0);
    CHECK(shell(folder, "walkbake check w.world.json --baseline b.json --strict").status == 0);
}

TEST_CASE("of findings that differ only in their places, the new ones are left") {
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const std::string subject = seed % 2 == 0 ? "" : "no_map to gone";
        // Only a finding that has a subject may move far.
        const int most = seed % 4 == 1 ? 100 : 16;
        std::vector<Finding> before;
        std::vector<Finding> now;
        std::vector<bool> is_old;
        for (int i = 0; i < 40; ++i) {
            const Point at{i % 7 * 2000, i / 7 * 2000};
            is_old.push_back(random.percent(70));
            if (is_old.back()) before.push_back(finding_at(at, subject));
            now.push_back(finding_at(at + random.point_in(Rect{0, 0, 1, 1}.grown(most)), subject));
        }
        CHECK(accepted_of(now, before) == is_old);
    }
    const Finding here = finding_at({5, 5}, "");
    CHECK(accepted_of({finding_at({7, 5}, ""), here, here, here}, {here, here}) ==
          std::vector{false, true, true, false});
    CHECK(accepted_of({finding_at({22, 5}, "")}, {here}) == std::vector{false});
    CHECK(accepted_of({finding_at({60000, 5}, "a")}, {finding_at({-9, 5}, "a")}) == std::vector{true});
}

TEST_CASE("a start inside a shut gate names that gate") {
    const Manor manor;
    std::string world = manor.read("manor.world.json");
    manor.write("manor.world.json", world.replace(world.find("hub:spawn"), 9, "vault:20,4"));
    CHECK(manor.check().err == Containing{"it would be inside the gate \"gate"});
}

TEST_CASE("each except keeps its own units") {
    const Folder folder;
    Bitmap solid({200, 200});
    fill(solid, {40, 40, 1, 1});
    fill(solid, {150, 150, 1, 1});
    folder.write_png("a.png", solid);
    folder.write("a.level.json",
                 R"({"layers": ["a.png"], "bodies": {"hero": "16x16"}, "points": {"s": [100, 20]},
        "rules": [{"rule": "speck", "except": [[140, 140, 20, 20]]}]})");
    folder.write("c.json",
                 R"({"units": "cells", "cell": 16, "rules": [{"rule": "speck", "except": [[2, 2, 2, 2]]}]})");
    CHECK(shell(folder, "walkbake check a.level.json").err == Containing{"[speck]"});
    CHECK(shell(folder, "walkbake check a.level.json --config c.json").out == Containing{R"("findings":[])"});
}

TEST_CASE("a check removes its own pictures of findings that are gone, and nothing else") {
    const Manor manor;
    manor.write("vault.tmj", Manor::vault(3));
    REQUIRE(manor.check("--pictures out").status == 1);
    const std::string close_up = manor.read("out/vault.1.reachable.png");
    manor.write("out/vault.7.reachable.png", close_up);
    manor.write_png("out/hub.1.link.png", drawn({"#"}));
    manor.write("out/notes.txt", "");
    manor.write("annex.tmj", Manor::vault(3));
    REQUIRE(
        shell(manor, "walkbake check annex.tmj --from in --to gem --movement tiles --pictures out").status ==
        1);
    const std::vector<std::string> before = files_in(manor / "out");

    manor.write("vault.tmj", "{");
    REQUIRE(manor.check("--pictures out").status == 2);
    CHECK(files_in(manor / "out") == before);

    manor.write("vault.tmj", Manor::vault());
    REQUIRE(manor.check("--pictures out").status == 0);
    std::vector<std::string> expected = before;
    CHECK(std::erase(expected, manor / "out/vault.png") +
              std::erase(expected, manor / "out/vault.1.reachable.png") ==
          2);
    CHECK(files_in(manor / "out") == expected);
}

}  // namespace walkbake::test
