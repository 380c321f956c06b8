// What `check` tells a designer of small games whose answers are known.
#include "support/catch.hpp"
#include "support/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace walkbake::test {
namespace {

/// Games of tile maps that are drawn as text: `#` is a wall, `v` a ledge, and a letter a point of that name.
class Game {
public:
    /// `keys` are further keys of the level file NAME.level.json.
    void draw(const std::string& name, const std::vector<std::string>& rows,
              const std::string& keys = "") const {
        std::vector<int> tiles;
        std::vector<std::string> points;
        for (std::size_t y = 0; y < rows.size(); ++y) {
            for (std::size_t x = 0; x < rows[y].size(); ++x) {
                const char each = rows[y][x];
                tiles.push_back(each == '#' ? 1 : each == 'v' ? 2 : 0);
                if (tiles.back() == 0 && each != '.')
                    points.push_back(fmt::format(R"("{}": [{}, {}])", each, x, y));
            }
        }
        folder.write(
            name + ".tmx",
            fmt::format(
                R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2"/>
            <layer id="1" name="L" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer></map>)",
                rows[0].size(), rows.size(), fmt::join(tiles, ",")));
        folder.write(
            name + ".level.json",
            fmt::format(
                R"({{"map": "{}.tmx", "movement": "tiles", "units": "cells", "points": {{{}}}, "editor": {{"terrain": [
            {{"match": {{"tile": 0}}, "is": "solid"}}, {{"match": {{"tile": 1}}, "enter": "up", "leave": "down"}}]}}, {}}})",
                name, fmt::join(points, ","), keys));
    }

    [[nodiscard]] Outcome check(const std::string& file = "a.level.json") const {
        return run(folder, {"check", file});
    }
    /// Of a world that starts at a:S.
    [[nodiscard]] Outcome check_world(const std::string& keys) const {
        folder.write("w.world.json",
                     R"({"maps": ["a.level.json", "b.level.json"], "start": "a:S", )" + keys + "}");
        return check("w.world.json");
    }

    Folder folder;
};

Json only_finding(const Outcome& outcome) {
    CAPTURE(outcome.err);
    const std::vector<Json> findings = outcome.json().at("findings").items();
    REQUIRE(findings.size() == 1);
    return findings.front();
}

const std::string s_to_e = R"("rules": [{"rule": "reachable", "from": "S", "to": "E"}])";

}  // namespace

TEST_CASE("the crypt can always be finished, but its revision has a ledge before a key") {
    const Folder folder;
    CHECK(run(folder, {"check", source_path("samples/crypt/crypt.level.json"), "--strict"}).status == 0);

    const std::string stuck = source_path("samples/crypt/stuck.level.json");
    const Outcome outcome = run(folder, {"check", stuck});
    CHECK(outcome.status == 1);
    const Json trap = only_finding(outcome);
    CHECK(trap.at("rule").string() == "trap");
    CHECK(trap.at("kind").string() == "ledge");
    CHECK(trap.at("message").string() ==
          Containing{"who jumps the ledge at cell (7, 5) without iron key can never reach stairs"});
    CHECK(trap.at("left_at").point() == Point{496, 80});
    CHECK(run(folder, {"path", stuck, "--from", "spawn", "--to", "stairs", "--gates", "keys"}).status == 0);
}

TEST_CASE("cells of one ledge above a wall are one finding") {
    const Game game;
    game.draw("a", {"S.....E", "vvv#vv#", "#######"}, s_to_e);
    const std::vector<Json> findings = game.check().json().at("findings").items();
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].at("at").point() == Point{4, 12});
    CHECK(findings[1].at("at").point() == Point{36, 12});
}

TEST_CASE("a key that no play reaches is not what a trap left behind") {
    const Game game;
    game.draw("a", {"S.E#K", "v#.##", "...##"},
              R"("gates": [{"name": "hatch", "rect": [2, 1, 1, 1], "opened_by": "K"}],)" + s_to_e);
    const Json trap = only_finding(game.check());
    CHECK(trap.at("message").string() ==
          Containing{R"(cannot open the gate "hatch", and can never reach E)"});
    CHECK(trap.at("left_behind").string() == "E");
}

TEST_CASE("a key that arms a door bars the way back over it") {
    const Game game;
    game.draw("a", {"EKS.L"}, R"("rules": [{"rule": "reachable", "from": "S", "to": "E"}])");
    game.draw("b", {"A.T.B#P"}, R"("rules": [])");
    const Json trap = only_finding(game.check_world(R"("units": "cells", "links": [
        {"from": "a:L", "to": "b:A"}, {"from": "b:B", "to": "a:S"},
        {"map": "b", "rect": [2, 0, 1, 1], "to": "b:P", "needs": ["a:K"]}],
        "rules": [{"rule": "round_trip", "severity": "off"}])"));
    CHECK(trap.at("rule").string() == "trap");
    CHECK(trap.at("message").string() == Containing{"in a to b"});
}

TEST_CASE("a dead end is found though a switch in it must be stepped on first") {
    const Game game;
    game.draw("a", {"S.......L", "........M"},
              R"("gates": [{"rect": [0, 1, 1, 1], "opened_by": "b:T", "shut_by": "b:T"}])");
    game.draw("b", {"K.A.T"}, R"("rules": [])");
    const Outcome outcome = game.check_world(R"("links": [
        {"from": "a:L", "to": "b:A"}, {"from": "a:M", "to": "a:S", "needs": ["b:K", "b:T"]}])");
    CHECK(outcome.err == Containing{"can never again leave 5 cells of b"});
}

TEST_CASE("a small key that is wasted is told at its lock") {
    const Game game;
    game.draw("a", {"#####.#", "E.SK...", "#######"},
              R"("gates": [{"name": "way out", "rect": [1, 1, 1, 1], "opened_by": "K", "spends": true},
                           {"name": "closet", "rect": [5, 0, 1, 1], "opened_by": "K", "spends": true}],)" +
                  s_to_e);
    const Json trap = only_finding(game.check());
    CHECK(trap.at("kind").string() == "lock");
    CHECK(trap.at("gate").string() == "closet");
    CHECK(trap.at("message").string() == Containing{R"(has no key left for the gate "way out")"});
}

TEST_CASE("a pattern stands for all the keys that it fits") {
    const Game game;
    const auto check = [&](const std::string& keys) {
        game.draw("a", {"SK.E#L"}, R"("gates": [{"rect": [2, 0, 1, 1], )" + keys + "}]," + s_to_e);
        return game.check().status;
    };
    CHECK(check(R"("opened_by": "?", "any": true)") == 0);
    CHECK(check(R"("opened_by": "K*")") == 0);
    CHECK(check(R"("opened_by": ["K", "L*"])") == 1);
    CHECK(check(R"("opened_by": "M*")") == 2);
}

TEST_CASE("a switch that shuts the way for good is told at the switch") {
    const Game game;
    const auto with_gate = [&](const std::string& keys) {
        game.draw("a", {"E.S.XO", "######"},
                  R"("gates": [{"name": "bars", "rect": [1, 0, 1, 1], )" + keys + "}]," + s_to_e);
        return game.check();
    };
    const Json trap = only_finding(with_gate(R"("shut_by": "X")"));
    CHECK(trap.at("kind").string() == "switch");
    CHECK(trap.at("message").string() ==
          Containing{R"(who comes onto X at cell (4, 0), which shuts the gate "bars")"});
    CHECK(with_gate(R"("shut_by": "O", "opened_by": "X")").status == 0);
    // The way back from O leads over X.
    CHECK(only_finding(with_gate(R"("shut_by": "X", "opened_by": "O")")).at("reason").string() == "switched");
}

TEST_CASE("with an end, only the end must stay within reach") {
    const Game game;
    const std::vector<std::string> rows{"S..C", "v###", "...E"};
    const std::string rule = R"("rules": [{"rule": "reachable", "from": "S"}])";
    game.draw("a", rows, rule);
    CHECK(only_finding(game.check()).at("message").string() == Containing{"can never reach C"});
    game.draw("a", rows, R"("end": "E",)" + rule);
    CHECK(game.check().status == 0);
    game.draw("a", rows, R"("end": "C",)" + rule);
    CHECK(game.check().status == 1);

    game.draw("a", {"S.#E"}, R"("end": "E", "rules": [{"rule": "reachable", "from": "S", "to": [1, 0]}])");
    CHECK(only_finding(game.check()).at("rule").string() == "reachable");
    game.draw("a", rows, R"("end": "E", "rules": [{"rule": "fits"}])");
    CHECK(game.check().status == 2);
}

TEST_CASE("an end is the finish of every body that sets out from the start, and of no monster") {
    const Folder folder;
    // Only a body of one pixel gets onto the plate, which shuts the bars for good.
    folder.write("a.pbm", "P1 9 3\n000000000 000000000 110111111\n");
    const auto check = [&](const std::string& rules) {
        folder.write("a.level.json",
                     R"({"layers": ["a.pbm"], "solid": "dark", "bodies": {"cart": "2x2", "hero": "1x1"},
            "points": {"S": [1, 1], "E": [8, 1], "plate": [2, 2], "lair": [3, 1]}, "end": "E",
            "gates": [{"rect": [5, 0, 1, 2], "shut_by": "plate"}], "rules": [)" +
                         rules + "]}");
        return run(folder, {"check", "a.level.json"});
    };
    const std::string cart = R"({"rule": "reachable", "from": "S", "to": "E"})";
    CHECK(check(cart).status == 0);
    CHECK(check(cart + R"(, {"rule": "reachable", "body": "hero", "from": "lair", "to": "S"})").status == 0);
    const Outcome both = check(R"({"rule": "reachable", "body": "*", "from": "S", "to": "E"})");
    CHECK(both.status == 1);
    CHECK(both.json().at("findings").items().front().at("body").string() == "hero");
}

TEST_CASE("an end counts from as near as its rule says, and must be reached even if traps are allowed") {
    const Game game;
    const auto check = [&](const std::string& rules) {
        game.draw("a", {"S.#v#"}, R"("end": "2,0", "rules": [)" + rules + "]");
        return game.check().status;
    };
    CHECK(check(R"({"rule": "reachable", "from": "S", "to": [2, 0], "near": 1})") == 0);
    CHECK(check(R"({"rule": "reachable", "from": "S", "to": [1, 0]}, {"rule": "trap", "severity": "off"})") ==
          1);
}

TEST_CASE("what a level's file says of traps and ends does not weaken the check of its world") {
    const Game game;
    const std::string world = R"("links": [{"from": "a:D", "to": "b:L", "both": true}], "end": "b:E")";
    const std::string off = R"("rules": [{"rule": "trap", "severity": "off"}])";
    game.draw("b", {"L.E", "v##", "..#"});
    for (const std::string& keys : {off, std::string(R"("end": "D")")}) {
        game.draw("a", {"S.D#"}, keys);
        CHECK(only_finding(game.check_world(world)).at("map").string() == "b");
    }
    game.draw("b", {"L.E", "v##", "..#"}, off);
    CHECK(game.check_world(world).status == 0);
}

TEST_CASE("the widest within holds for the whole game, whatever its units and its rule") {
    const Game game;
    const std::string gate = R"("gates": [{"rect": [3, 0, 1, 1], "opened_by": "1,1"}], )";
    game.draw("b", {"L#"});
    game.draw("a", {"S...E", "#####"},
              gate + R"("rules": [{"rule": "reachable", "from": "S", "to": "E", "within": 1}])");
    CHECK(game.check_world(R"("rules": [{"rule": "reachable", "to": "a:E", "within": 4}])").status == 0);

    game.draw("a", {"S...E", "#####"},
              gate + R"("rules": [{"rule": "unreachable", "from": "S", "to": "E", "within": 1}])");
    CHECK(game.check().status == 1);
    CHECK(shell(game.folder, "walkbake path a.level.json --from S --to E --gates keys").status == 0);
}

TEST_CASE("a map that no play enters is an error only if a link joins it to the game") {
    const Game game;
    game.draw("a", {"S..D#"});
    game.draw("b", {"L...#"});
    const auto severity = [&](const std::string& links) {
        const Json finding = only_finding(game.check_world(R"("links": [)" + links + "]"));
        CHECK(finding.at("rule").string() == "unvisited");
        return finding.at("severity").string();
    };
    CHECK(severity("") == "warning");
    CHECK(severity(R"({"from": "b:L", "to": "a:D"})") == "error");
}

TEST_CASE("a house without an exit fails, however large it is, unless the game ends there") {
    const Game game;
    game.draw("a", {"S....D....#"});
    game.draw("b", {"L..C....#"});
    const std::string door = R"("links": [{"from": "a:D", "to": "b:L"}])";
    const Outcome outcome = game.check_world(door);
    CHECK(outcome.status == 1);
    CHECK(only_finding(outcome).at("rule").string() == "dead_end");
    CHECK(game.check_world(door + R"(, "end": "b:C")").status == 0);
}

TEST_CASE("a gate that cannot work as it is written is bad input") {
    const Game game;
    for (const char* keys : {R"("name": "idle")", R"("opened_by": [])", R"("shut_by": "nobody")",
                             R"("opened_by": "K", "shut_by": "S", "spends": true)"}) {
        game.draw("a", {"SK.E#"},
                  fmt::format(R"("gates": [{{"rect": [2, 0, 1, 1], {}}}], {})", keys, s_to_e));
        const Outcome outcome = game.check();
        CAPTURE(keys);
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"a.level.json:2"});
    }
}

TEST_CASE("too many orders of play are refused with the locks behind them", "[long]") {
    const Game game;
    constexpr int locks = 40;
    std::vector<std::string> gates;
    std::vector<std::string> keys;
    std::string cells = "#";
    for (int i = 0; i < locks; ++i) {
        keys.push_back(fmt::format("[{}, 2]", 2 * i + 1));
        cells += ".#";
    }
    for (int i = 0; i < locks; ++i)
        gates.push_back(
            fmt::format(R"({{"name": "cell {}", "rect": [{}, 0, 1, 1], "opened_by": [{}], "spends": true}})",
                        i, 2 * i + 1, fmt::join(keys, ",")));
    game.draw("a", {cells, "S" + std::string(cells.size() - 2, '.') + "E", cells},
              fmt::format(R"("gates": [{}], {})", fmt::join(gates, ","), s_to_e));
    const Outcome outcome = game.check();
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{R"(because of the gate "cell 0")"});
}

}  // namespace walkbake::test
