// Maps whose colours are walls, costs, points, gates and doors.
#include "support/catch.hpp"
#include "support/program.hpp"

#include <fmt/format.h>

#include <map>

namespace walkbake::test {
namespace {

/// A PPM with a square of 4 by 4 pixels for each letter. `r` is nearly the red of `#`, and `d` the green of
/// `D`.
std::string painted_as(const std::vector<std::string>& rows) {
    const std::map<char, const char*> colours{{'#', "255 0 0"},   {'r', "250 3 0"},   {'.', "255 255 255"},
                                              {'D', "0 255 0"},   {'d', "0 254 0"},   {'S', "255 255 0"},
                                              {'K', "0 255 255"}, {'G', "255 0 255"}, {'~', "0 0 255"}};
    std::string text = fmt::format("P3 {} {} 255\n", 4 * rows[0].size(), 4 * rows.size());
    for (std::size_t y = 0; y < 4 * rows.size(); ++y)
        for (std::size_t x = 0; x < 4 * rows[0].size(); ++x)
            text += fmt::format("{}\n", colours.at(rows[y / 4][x / 4]));
    return text;
}

/// Two rooms. The hero is wider than their doors are deep.
struct PaintedGame : Folder {
    std::vector<std::string> hall{"############",  //
                                  "#....G.....D",  //
                                  "#.S..G..~~.D",  //
                                  "#....G..~~.D",  //
                                  "#K...G.....#",  //
                                  "############"};
    std::vector<std::string> yard{"########",  //
                                  "#......#",  //
                                  "D......#",  //
                                  "D......#",  //
                                  "D......#",  //
                                  "########"};

    Outcome run_on(const std::string& command) const {
        write("hall.ppm", painted_as(hall));
        write("yard.ppm", painted_as(yard));
        write("game.world.json", R"({"maps": ["hall.ppm", "yard.ppm"], "bodies": {"hero": "8x8"}, "cell": 4,
            "colours": {"#FF0000": "solid", "#0000FF": {"cost": 3}, "#FFFF00": {"name": "spawn"},
                        "#00FF00": {"type": "exit"}, "#00FFFF": {"type": "key"}, "#FF00FF": {"type": "bars"}},
            "gates": [{"objects": {"type": "bars"}, "opened_by": {"type": "key"}}],
            "links": [{"objects": {"type": "exit", "fields": {"side": "right"}},
                       "to": {"level": "yard", "fields": {"side": "left"}}},
                      {"objects": {"type": "exit", "level": "yard"}, "to": {"level": "hall", "id": 2}}],
            "start": "hall:spawn"})");
        return shell(*this, "walkbake " + command);
    }
};

Outcome run_painted_level(const std::vector<std::string>& rows, const std::string& keys,
                          const std::string& command = "check a.level.json") {
    const Folder folder;
    folder.write("a.ppm", painted_as(rows));
    folder.write("a.level.json",
                 R"({"layers": ["a.ppm"], "bodies": {"hero": "2x2"}, "cell": 2, )" + keys + "}");
    return shell(folder, "walkbake " + command);
}

const std::string walls_and_spawn = R"("colours": {"#F00": "solid", "#FF0": {"name": "spawn"}, )";

}  // namespace

TEST_CASE("a painted door leads to where the body fits on the other, and moves with the art") {
    PaintedGame game;
    const auto landing = [&] {
        const Outcome path = game.run_on("path game.world.json --from hall:spawn --to yard:20,12");
        return path.json().at("legs").items().at(0).at("link").at("landing").point();
    };
    const Outcome sound = game.run_on("check game.world.json --strict");
    CAPTURE(sound.err);
    CHECK(sound.status == 0);
    CHECK(landing() == Point{4, 14});
    std::swap(game.yard[1], game.yard[4]);
    CHECK(landing() == Point{4, 10});
}

TEST_CASE("a link that may land beside a painted door still lands where all bodies fit") {
    const PaintedGame game;
    game.write("hall.ppm", painted_as(game.hall));
    game.write("yard.ppm", painted_as(game.yard));
    game.write("a.world.json", R"({"maps": ["hall.ppm", "yard.ppm"], "bodies": {"cat": "6x6", "ox": "10x10"},
        "colours": {"#F00": "solid", "#0F0": {"type": "exit"}}, "start": "hall:30,12", "cell": 1,
        "links": [{"objects": {"level": "hall"}, "to": {"level": "yard", "beside": true}}]})");
    CHECK(shell(game, "walkbake path a.world.json --body ox --from hall:30,12 --to yard:20,12").out ==
          Containing{R"("landing":[5,14])"});
}

TEST_CASE("a world refuses a layer among its maps that is not one image") {
    const Folder folder;
    folder.write("art/a.ppm", painted_as({"#."}));
    folder.write("a.level.json", R"({"layers": ["art/a.ppm"], "solid": "#F00"})");
    for (const auto& [maps, problem] :
         {std::pair{R"({"image": "art"})", "not an image"},
          {R"({"image": "a.level.json"})", "not an image"},
          {R"({"image": "art/a.ppm", "op": "art"})", "a solid layer"},
          {R"({"image": "art/a.ppm"}, {"image": "art/a.ppm"})", "listed twice"}}) {
        folder.write("a.world.json", fmt::format(R"({{"maps": [{}], "start": "a:5,1"}})", maps));
        CHECK(shell(folder, "walkbake check a.world.json").err == Containing{problem});
    }
}

TEST_CASE("a painted game that is broken does not pass") {
    PaintedGame game;
    std::string problem;
    SECTION("the key lies behind its gate") {
        game.hall[4] = "#....G....K#";
        problem = "key at 42,18";
    }
    SECTION("the door that is landed on is too narrow") {
        game.yard[2] = game.yard[4] = "#......#";
        game.yard[3] = "D#.....#";
        problem = "cannot stand";
    }
    SECTION("a door is lost") {
        game.yard[2] = game.yard[3] = game.yard[4] = "d......#";
        problem = "no object of any map matches";
    }
    SECTION("a colour is lost") {
        game.hall[2] = "#.S..G.....D";
        game.hall[3] = "#....G.....D";
        problem = "no pixel has the colour #0000FF";
    }
    const Outcome outcome = game.run_on("check game.world.json");
    CHECK(outcome.status != 0);
    CHECK(outcome.err == Containing{problem});
}

TEST_CASE("a baked painted map keeps its costs, gates and doors, and depends on its art") {
    const PaintedGame game;
    REQUIRE(game.run_on("bake game.world.json -o 'out/{name}.wbk' --depfile out.d").status == 0);
    CHECK(game.read("out.d") == Containing{"yard.ppm"});
    game.write("baked.world.json", R"({"maps": ["out/hall.wbk", "out/yard.wbk"], "start": "hall:spawn"})");
    const auto cost_in = [&](const std::string& world) {
        return game.run_on("path " + world + " --gates keys --from hall:spawn --to yard:20,12")
            .json()
            .at("cost")
            .number();
    };
    CHECK(cost_in("baked.world.json") == cost_in("game.world.json"));
    CHECK(game.run_on("info out/hall.wbk --at 34,10").json().at("at").at("cost").number() == 3);
}

TEST_CASE("a blob counts by its shape, and not by its box") {
    const std::vector<std::string> rows{"#DDDD",  //
                                        "S...D",  //
                                        "...KD",  //
                                        ".DDDD"};
    const std::string keys = walls_and_spawn + R"("#0F0": {"type": "door"}, "#0FF": {"name": "gem"}},
        "rules": [{"rule": "reachable", "from": "spawn", "to": "gem"}], )";
    CHECK(run_painted_level(rows, keys + R"("gates": [{"objects": {"type": "door"}, "opened_by": "gem"}])")
              .status == 0);
    CHECK(
        run_painted_level(rows, keys + R"("links": [{"objects": {"type": "door"}, "to": "spawn"}])").status ==
        0);
}

TEST_CASE("a colour that just misses is told of, unless a tolerance is stated") {
    const std::vector<std::string> rows{"S.#..", "..r.K", "..#.."};
    const std::string keys = walls_and_spawn + R"("#0FF": {"name": "gem"}},
        "rules": [{"rule": "reachable", "from": "spawn", "to": "gem"}])";
    const Outcome leaky = run_painted_level(rows, keys);
    CHECK(leaky.err == Containing{"#FA0300 at (10, 5) is nearly #FF0000"});
    CHECK(leaky.out == Containing{"near_colour"});
    CHECK(run_painted_level(rows, keys, "check a.level.json --strict --colour-tolerance 0").status == 0);
    CHECK(run_painted_level(rows, keys + R"(, "colour_tolerance": 5)").err == Containing{"no opening"});
    CHECK(run_painted_level({"S#d"}, walls_and_spawn + R"("#0F0": {"type": "door"}})").err ==
          Containing{"the nearest is #00FE00"});

    const Folder folder;
    folder.write("a.ppm", painted_as({"S.#..", "..#r.", "..#.."}));
    // One pixel between a wall and the ground is only a smoothed edge.
    folder.write("edge.ppm", "P3 4 1 255 255 0 0 250 3 0 9 9 9 9 9 9\n");
    const Outcome smooth =
        shell(folder, "walkbake check edge.ppm --solid '#F00' --from 2,0 --to 3,0 --cell 1");
    CHECK(smooth.status == 0);
    CHECK(smooth.out.find("near_colour") == std::string::npos);
    CHECK(
        shell(folder, "walkbake mask a.ppm --solid '#FF0000, #FA0300'").json().at("solid_pixels").number() ==
        64);
}

TEST_CASE("one legend serves layers of walls and of marks, if one of them has walls") {
    const Folder folder;
    folder.write("marks.ppm", painted_as({"S..", "..."}));
    folder.write("legend.json", "{" + walls_and_spawn + "}}");
    const auto check_with = [&](const std::string& walls) {
        folder.write("walls.ppm", painted_as({"...", walls}));
        return shell(
            folder,
            "walkbake check walls.ppm marks.ppm --config legend.json --from spawn --to 10,2 --cell 4");
    };
    CHECK(check_with("###").status == 0);
    CHECK(check_with("rrS").err == Containing{"no solid pixel"});
    CHECK(shell(folder, "walkbake mask marks.ppm --config legend.json").err == Containing{"no solid pixel"});
    folder.write("own.level.json",
                 R"({"layers": [{"image": "marks.ppm", "solid": "dark"}], "colours": {"#F00": "solid"}})");
    CHECK(shell(folder, "walkbake mask own.level.json").err == Containing{"no image goes by this legend"});
}

TEST_CASE("a legend that cannot be meant is refused") {
    const auto refusal_of = [](const std::string& keys, const std::string& flags = "") {
        const Outcome outcome =
            run_painted_level({"S.#"}, keys, "check a.level.json --from 1,1 --to 5,1" + flags);
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    CHECK(refusal_of(R"("colours": {"red": "solid"})") == Containing{"is not a colour"});
    CHECK(refusal_of(R"("colours": {"#F00": "solid", "#ff0000": "open"})") == Containing{"listed twice"});
    CHECK(refusal_of(R"("colours": {"#F00": {}})") == Containing{"means nothing"});
    CHECK(refusal_of(R"("colours": {"#FE0000": "solid"})") ==
          Containing{"nearest colour to #FE0000 is #FF0000"});
    CHECK(refusal_of(walls_and_spawn + "}", " --invert") == Containing{"would make this colour a wall"});
    CHECK(refusal_of(walls_and_spawn + "}", " --solid dark") == Containing{"--solid changes nothing"});

    const Folder folder;
    std::string dots = "P1 513 256 ";
    for (int i = 0; i < 513 * 256; ++i)
        dots += i % 2 == 0 ? '0' : '1';
    folder.write("dots.pbm", dots);
    folder.write("dots.json", R"({"colours": {"#000": {"type": "dot"}}})");
    CHECK(shell(folder, "walkbake mask dots.pbm --config dots.json").err ==
          Containing{"more than 65536 blobs"});
}

TEST_CASE("a map may come on standard input") {
    const Folder folder;
    folder.write("a.ppm", painted_as({"..#..", "....."}));
    for (const std::string command : {"mask", "path --cell 4 --from 1,1 --to 18,1"}) {
        const std::string line = "walkbake " + command + " --solid '#F00' ";
        const Outcome named = shell(folder, line + "a.ppm");
        REQUIRE(named.status == 0);
        CHECK(shell(folder, "cat a.ppm | " + line + "-").out == named.out);
        CHECK(shell(folder, line + "- < a.ppm").out == named.out);
    }
    REQUIRE(shell(folder, "walkbake bake - --solid '#F00' --cell 4 -o '{name}.wbk' < a.ppm").status == 0);
    CHECK(shell(folder, "cat stdin.wbk | walkbake check - --from 1,1 --to 18,1").status == 0);
    folder.write("a.level.json", R"({"layers": ["-"], "solid": "#F00"})");
    CHECK(shell(folder, "walkbake mask a.level.json < a.ppm").status == 2);
    CHECK(shell(folder, "walkbake path - --queries - < stdin.wbk").status == 2);
}

}  // namespace walkbake::test
