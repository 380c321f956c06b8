#include "support/catch.hpp"
#include "support/program.hpp"

#include <fmt/format.h>

namespace walkbake::test {
namespace {

struct Game : Folder {
    /// Writes `NAME.level.json` for tiles of 8 pixels, with positions in cells. `#` is a wall.
    void write_tiles(const std::string& name, const std::vector<std::string>& rows,
                     const std::string& more) const {
        Bitmap solid({8 * static_cast<int>(rows[0].size()), 8 * static_cast<int>(rows.size())});
        for (int y = 0; y < solid.height() / 8; ++y)
            for (int x = 0; x < solid.width() / 8; ++x)
                fill(solid, {8 * x, 8 * y, 8, 8}, rows[y][x] == '#');
        write_level(name, solid, R"("movement": "tiles", "cell": 8, "units": "cells", )" + more);
    }

    void write_level(const std::string& name, const Bitmap& solid, const std::string& more) const {
        write_png(name + ".png", solid);
        write(name + ".level.json", fmt::format(R"({{"layers": ["{}.png"], {}}})", name, more));
    }

    [[nodiscard]] Outcome walkbake(const std::string& arguments, std::string_view input = "") const {
        return shell(*this, "walkbake " + arguments, input);
    }
};

std::vector<std::string> fetched_in(const Json& report) {
    std::vector<std::string> names;
    for (const Json& key : report.at("fetched").items())
        names.emplace_back(key.at("name").string());
    return names;
}

Point key_in_hall(int key) {
    return {1 + key * 17 % 37, 2 + key * key * 7 % 37};
}

/// The fewest steps from (0,0) over each of the first `count` keys to `goal`, by Held and Karp's table.
int shortest_tour(int count, Point goal) {
    const auto steps = [](Point a, Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); };
    // For each set of keys that are left, the steps from each key and then from the start.
    std::vector<std::vector<int>> rest(std::size_t{1} << count);
    for (unsigned left = 0; left < rest.size(); ++left) {
        for (int from = 0; from <= count; ++from) {
            const Point at = from == count ? Point{} : key_in_hall(from);
            int& least = rest[left].emplace_back(left == 0 ? steps(at, goal) : INT32_MAX);
            for (int next = 0; next < count; ++next)
                if ((left >> next & 1) != 0)
                    least = std::min(least, steps(at, key_in_hall(next)) + rest[left ^ 1U << next][next]);
        }
    }
    return rest.back().back();
}

/// A hall whose exit needs `needed` keys. Each of the `others` opens a cupboard.
void write_hall(const Game& game, int needed, int others) {
    std::vector<std::string> rows(41, std::string(40, '.') + "#.");
    rows[0][40] = '.';
    std::string points;
    std::string keys;
    std::string gates;
    for (int i = 0; i < needed + others; ++i) {
        points += fmt::format(R"("k{}": [{}, {}],)", i, key_in_hall(i).x, key_in_hall(i).y);
        if (i < needed) keys += fmt::format(R"("k{}",)", i);
        if (i >= needed)
            gates += fmt::format(R"({{"rect": [{}, 40, 1, 1], "opened_by": "k{}"}},)", i % 40, i);
    }
    game.write_tiles("hall", rows,
                     fmt::format(R"("points": {{{}}}, "gates": [{} {{"name": "exit", "rect": [40, 0, 1, 1], )"
                                 R"("opened_by": [{}]}}])",
                                 points, gates, keys));
}

}  // namespace

TEST_CASE("path fetches keys only when asked to, and saves a trace that replays") {
    const Game game;
    game.write_tiles("a", {"........"},
                     R"("points": {"key": [0, 0]}, "gates": [{"rect": [5, 0, 1, 1], "opened_by": "key"}])");
    const std::string path = "path a.level.json --units cells --from 2,0 --to 7,0 ";
    CHECK(game.walkbake(path).json().at("cost").number() == 5);
    CHECK_FALSE(game.walkbake(path).json().find("fetched"));
    CHECK(game.walkbake(path + "--gates shut").status == 1);

    const Json report = game.walkbake(path + "--gates keys --trace keys.json --picture p.png").json();
    CHECK(report.at("cost").number() == 9);
    CHECK(report.at("cells").items().size() == 10);
    CHECK(fetched_in(report) == std::vector<std::string>{"key"});
    CHECK(game.read("p.png").starts_with("\x89PNG"));
    CHECK(game.walkbake("replay a.level.json --trace keys.json").status == 0);

    REQUIRE(game.walkbake(path + "--trace open.json").status == 0);
    CHECK(game.walkbake("replay a.level.json --trace open.json").status == 1);
    CHECK(game.walkbake("replay a.level.json --trace open.json --gates open").status == 0);
    CHECK(game.walkbake("path a.level.json --queries - --trace t.json").status == 2);
}

TEST_CASE("path stops at each --via in turn, for one query or many") {
    const Game game;
    game.write_tiles("a", {"......#."}, R"("points": {"well": [4, 0]})");
    const std::string path = "path a.level.json --units cells --waypoints-only ";
    const std::string lap = path + "--from 0,0 --to 0,0 --via 2,0 ";
    CHECK(game.walkbake(lap + "--via well --trace t.json --picture p.png").out ==
          Containing{R"("cost":8,"waypoints":[[4,4],[20,4],[36,4],[4,4]]})"});
    CHECK(game.walkbake("replay a.level.json --trace t.json").status == 0);

    const Outcome cut_off = game.walkbake(lap + "--via 7,0 --nearest");
    CHECK(cut_off.status == 1);
    CHECK(cut_off.out == Containing{R"("reason":"unreachable","via":1,)"});
    CHECK(cut_off.err == Containing{"--via 7,0 is cut off from --via 2,0"});
    CHECK(game.walkbake(lap + "--via nowhere").status == 2);
    CHECK(game.walkbake(lap + "--length-only").status == 2);

    const auto cost_of = [&](const std::string& query) {
        return game.walkbake(path + "--via well --queries -", query).json().at("cost").number();
    };
    CHECK(cost_of("0 0 1 0") == 7);
    CHECK(cost_of(R"({"from": [0, 0], "to": [1, 0], "via": [3, 0]})") == 5);
    CHECK(cost_of(R"({"from": [0, 0], "to": [1, 0], "via": ["well", [0, 0]]})") == 9);
    CHECK(cost_of(R"({"from": [0, 0], "to": [1, 0], "via": []})") == 1);
}

TEST_CASE("a grid that is too coarse comes with the largest cell that is not, in any map on the way") {
    const Game game;
    Bitmap solid({96, 48});
    game.write_level("b", solid, R"("bodies": {"hero": "6x6"})");
    fill(solid, {44, 0, 8, 48});
    fill(solid, {44, 20, 8, 7}, false);
    game.write_level("a", solid, R"("bodies": {"hero": "6x6"})");
    game.write("w.world.json", R"({"maps": ["a.level.json", "b.level.json"], "start": "a:10,10",
        "links": [{"from": "a:80,10", "to": "b:10,10"}]})");
    for (const std::string path : {"path a.level.json --from 10,10 --to 80,10 --cell ",
                                   "path w.world.json --from a:10,10 --to b:80,10 --cell "}) {
        CAPTURE(path);
        const Outcome coarse = game.walkbake(path + "9");
        CHECK(coarse.json().at("reason").string() == "grid_too_coarse");
        const auto cell = static_cast<int>(coarse.json().at("suggested_cell").number());
        CHECK(coarse.err == Containing{fmt::format("use --cell {}", cell)});
        for (int tried = cell; tried < 9; ++tried)
            CHECK(game.walkbake(path + std::to_string(tried)).status == (tried == cell ? 0 : 1));
    }
    CHECK(game.walkbake("path w.world.json --from a:10,10 --to b:80,10 --smooth --trace t.json").status == 0);
    CHECK(game.walkbake("replay w.world.json --trace t.json").status == 0);
}

TEST_CASE("a touch link bars the way beyond it, and a goal on it is reached first") {
    const Game game;
    const std::string path = "path a.level.json --units cells --from 1,0 ";
    game.write_tiles("a", {"......"},
                     R"("links": [{"rect": [3, 0, 1, 1], "to": [0, 0], "trigger": "choice"}])");
    CHECK(game.walkbake(path + "--to 5,0").status == 0);
    game.write_tiles("a", {"......"}, R"("links": [{"rect": [3, 0, 1, 1], "to": [0, 0]}])");
    CHECK(game.walkbake(path + "--to 5,0").json().at("reason").string() == "unreachable");
    CHECK(game.walkbake(path + "--to 3,0 --trace t.json").json().at("cost").number() == 2);
    CHECK(game.walkbake("replay a.level.json --trace t.json").status == 0);

    const Json nearest = game.walkbake(path + "--to 5,0 --nearest").json();
    CHECK(nearest.at("partial").boolean());
    CHECK(nearest.at("legs").items().back().at("cells").items().back().point() == Point{2, 0});
}

TEST_CASE("one who starts or lands on a touch link walks off it to either side, in a path and in a goto") {
    const Game game;
    // The door fills a passage. The ferry is the only way out of the room below that.
    Bitmap solid({128, 64});
    fill(solid, {0, 32, 128, 16});
    for (const std::string body : {"", R"("bodies": {"h": "1x1"},)", R"("bodies": {"h": "8x8"},)"}) {
        for (const int x : {67, 77}) {
            game.write_level("a", solid,
                             body + fmt::format(R"("cell": 16, "align": "corner", "links": [)"
                                                R"({{"rect": [66, 0, 13, 32], "to": [8, 56]}},)"
                                                R"({{"rect": [96, 48, 16, 16], "to": [{}, 24]}}])",
                                                x));
            for (const int goal : {20, 116}) {
                CAPTURE(body, x, goal);
                for (const std::string& from : {fmt::format("{},24", x), std::string("40,56")}) {
                    const Outcome path = game.walkbake(
                        fmt::format("path a.level.json --from {} --to {},20 --trace t.json", from, goal));
                    REQUIRE(path.status == 0);
                    CHECK(path.json().at("legs").items().size() == (from == "40,56" ? 2 : 1));
                    CHECK(game.walkbake("replay a.level.json --trace t.json").status == 0);
                }
                for (const char* response : {"rollback", "avoid"}) {
                    game.write("t.json",
                               fmt::format(R"({{"on_contact": "{0}", "start": [{1}, 24], "script": [)"
                                           R"({{"goto": [{2}, 20]}}, {{"expect": {{"at": [{2}, 20]}}}}]}})",
                                           response, x, goal));
                    CHECK(game.walkbake("replay a.level.json --trace t.json").status == 0);
                }
            }
        }
    }
}

TEST_CASE("a shaped route keeps off a touch link, even one that lies between cells") {
    const Game game;
    for (const std::string rect : {"48, 0, 32, 64", "63, 0, 1, 64"}) {
        game.write_level("a", Bitmap({128, 96}),
                         R"("bodies": {"hero": "4x4"}, "links": [{"rect": [)" + rect +
                             R"(], "to": [8, 8]}])");
        double longest = 0;
        for (const std::string shape : {"", "--tidy", "--smooth", "--margin 4 --smooth"}) {
            CAPTURE(rect, shape);
            const Json report =
                game.walkbake("path a.level.json --from 10,10 --to 120,10 --trace t.json " + shape).json();
            CHECK(game.walkbake("replay a.level.json --trace t.json").status == 0);
            if (shape.empty()) longest = report.at("length").number();
            if (shape == "--smooth") CHECK(report.at("length").number() < longest - 5);
        }
    }
}

TEST_CASE("a goal that cannot be stood on is reached where the route first overlaps its area") {
    // The area's middle lies in a wall. Its upper part is the closer in a straight line, but is walled off.
    Bitmap solid({96, 96});
    fill(solid, {40, 40, 56, 16});
    fill(solid, {40, 0, 4, 40});
    const Game game;
    game.write("things.json", R"([{"name": "altar", "x": 64, "y": 24, "width": 16, "height": 48}])");
    game.write_level(
        "a", solid,
        R"("cell": 8, "objects": {"file": "things.json"}, "points": {"altar": {"name": "altar"}})");
    const Json report = game.walkbake("path a.level.json --from 20,20 --to altar").json();
    CHECK(report.at("waypoints").items().back().point() == Point{64, 60});
    CHECK(game.walkbake("path a.level.json --from 20,20 --to 72,48").status == 1);

    for (const std::string response : {"rollback", "avoid"}) {
        CAPTURE(response);
        game.write("t.json",
                   R"({"on_contact": ")" + response +
                       R"(", "start": [20, 60], "script": [{"goto": "altar"}, {"goto": "altar"}]})");
        const Outcome run = game.walkbake("replay a.level.json --trace t.json");
        CHECK(run.status == 0);
        CHECK(run.json().at("actors").items().front().at("end").point() == Point{64, 60});
    }
    game.write("t.json", R"({"start": [20, 60], "script": [{"goto": [72, 48]}]})");
    CHECK(game.walkbake("replay a.level.json --trace t.json").status == 1);
}

TEST_CASE("a goto on tiles goes to the side of an area that no locked gate bars") {
    const Game game;
    game.write("things.json", R"([{"name": "altar", "x": 2, "y": 0, "width": 3, "height": 1}])");
    const auto end_with = [&](const std::string& gates) {
        game.write_tiles("a", {"...#..", ".###.#", ".....#", "#####."},
                         R"("objects": {"file": "things.json"}, "points": {"altar": {"name": "altar"}, )"
                         R"("key": [5, 3]}, "gates": [)" +
                             gates + "]");
        game.write("t.json", R"({"start": [4, 4], "script": [{"goto": "altar"}]})");
        const Outcome run = game.walkbake("replay a.level.json --trace t.json");
        CHECK(run.status == 0);
        return run.json().at("actors").items().front().at("end").point();
    };
    CHECK(end_with("") == Point{20, 4});
    CHECK(end_with(R"({"rect": [1, 0, 1, 1], "opened_by": "key"})") == Point{36, 4});
}

TEST_CASE("the trace of a sprite replays from any folder, without flags") {
    // Only the sprite's own pixels fit where the route starts, with the wall in the notch of its L.
    Bitmap solid({64, 32});
    fill(solid, {10, 10, 4, 4});
    Bitmap sprite({8, 8});
    fill(sprite, {0, 0, 4, 8});
    fill(sprite, {0, 4, 8, 4});
    const Game game;
    game.write_png("hero.png", sprite);
    game.write_level("a", solid, R"("cell": 1, "bodies": {"hero": "8x8", "own": "hero.png"})");
    const auto body_written = [&](const std::string& flags) {
        CAPTURE(flags);
        const Folder elsewhere;
        REQUIRE(game.walkbake("path a.level.json --to 50,20 --trace t.json " + flags).status == 0);
        const std::string trace = elsewhere.write("t.json", game.read("t.json"));
        CHECK(game.walkbake("replay a.level.json --trace '" + trace + "'").status == 0);
        return std::string(Json::parse({"t.json", game.read("t.json")}).at("body").string());
    };
    const std::string pixels =
        "pixels:####..../####..../####..../####..../########/########/########/########";
    CHECK(body_written("--from 10,14 --body hero.png") == pixels);
    CHECK(body_written("--from 10,14 --body own=hero.png") == pixels);
    CHECK(body_written("--from 7,17 --body h=hero.png@1,7") == pixels + "@1,7");
    CHECK(body_written("--from 10,14 --body own") == "own");

    for (const std::string bad : {"", "##/#", "#/##", "#x", "../..", "##/", "/"}) {
        CAPTURE(bad);
        game.write("t.json", R"({"start": [30, 20], "body": "pixels:)" + bad + R"("})");
        CHECK(game.walkbake("replay a.level.json --trace t.json").status == 2);
    }
}

TEST_CASE("keys that cannot help cost the search nothing, and needed ones are not tried in every order") {
    const Game game;
    write_hall(game, 16, 30);
    const Json report =
        game.walkbake("path hall.level.json --units cells --from 0,0 --to 41,0 --gates keys").json();
    CHECK(report.at("cost").number() == shortest_tour(16, {41, 0}));
    const std::vector<std::string> fetched = fetched_in(report);
    for (int key = 0; key < 16; ++key)
        CHECK(std::count(fetched.begin(), fetched.end(), fmt::format("k{}", key)) == 1);
}

TEST_CASE("a search past the limit of states is refused, and names its lock", "[long]") {
    const Game game;
    write_hall(game, 100, 0);
    const Outcome outcome =
        game.walkbake("path hall.level.json --units cells --from 0,0 --to 41,0 --gates keys");
    CHECK(outcome.status == 2);
    CHECK(outcome.err == Containing{"limit of 5000000 states"});
    CHECK(outcome.err == Containing{"\"exit\""});
}

TEST_CASE("a smooth path has no kink where it fetches a key, and replays") {
    const Game game;
    Bitmap solid({192, 96});
    fill(solid, {46, 0, 4, 70});
    game.write_level("yard", solid, R"("cell": 8, "bodies": {"hero": "6x6"}, "points": {"key": [100, 10]},
        "gates": [{"name": "gate", "rect": [150, 0, 4, 96], "opened_by": "key"}])");
    const Json way = game.walkbake("path yard.level.json --from 20,10 --to 180,50 --smooth --gates keys "
                                   "--trace way.json")
                         .json();
    CHECK(fetched_in(way) == std::vector<std::string>{"key"});
    // The ends, two corners of the wall, and the key.
    CHECK(way.at("waypoints").items().size() == 5);
    CHECK(game.walkbake("replay yard.level.json --trace way.json").status == 0);
}

TEST_CASE("beyond a slit that the grid shuts, a world's smooth path keeps its margin") {
    const Game game;
    Bitmap solid({96, 96});
    fill(solid, {46, 0, 4, 70});
    const std::string settings = R"("cell": 8, "bodies": {"hero": "6x6"})";
    game.write_level("b", solid, settings);
    fill(solid, {46, 0, 4, 96});
    fill(solid, {46, 19, 4, 6}, false);
    game.write_level("a", solid, settings + R"(, "links": [{"rect": [80, 80, 8, 8], "to": "b:20,10"}])");
    game.write("w.world.json", R"({"maps": ["a.level.json", "b.level.json"], "start": "a:20,50"})");
    const std::string path = "path w.world.json --from a:20,50 ";
    const auto last_leg = [&](const std::string& flags) {
        const Json report = game.walkbake(path + "--to b:76,10 --smooth" + flags).json();
        return report.at("legs").items().back().at("length").number();
    };
    CHECK(last_leg(" --margin 6") > last_leg("") + 10);
    CHECK(game.walkbake(path + "--to b:47,10 --nearest").err == Containing{"leads into its map"});
}

TEST_CASE("field, ray and threads of queries take the maps of a world") {
    const Game game;
    game.write_tiles("a", {"....", ".#.."}, R"("links": [{"rect": [3, 0, 1, 1], "to": "b:0,0"}])");
    game.write_tiles("b", {"..#.", "...."}, R"("points": {"end": [3, 0]})");
    game.write("w.world.json", R"({"maps": ["a.level.json", "b.level.json"], "start": "a:4,4"})");
    CHECK(game.walkbake("field w.world.json --to b:end --to 4,4").out ==
          game.walkbake("field b.level.json --to end --to 4,4").out);
    CHECK(game.walkbake("ray w.world.json --from b:end --to b:-20,4").out ==
          game.walkbake("ray b.level.json --from end --to=-20,4").out);
    for (const char* across :
         {"field w.world.json --to b:end --to a:4,4", "ray w.world.json --from b:end --to a:4,4"}) {
        const Outcome outcome = game.walkbake(across);
        CHECK(outcome.status == 2);
        CHECK(outcome.err == Containing{"name places of one map"});
    }

    std::string queries = "from,to\n";
    for (int i = 0; i < 200; ++i)
        queries += fmt::format("\"a:{},4\",\"b:{},12\"\n", i % 24, i % 31);
    const Outcome one = game.walkbake("path w.world.json --queries - --threads 1", queries);
    CHECK(one.json_lines().size() == 200);
    CHECK(one.json_lines().front().at("cost").number() == 4);
    CHECK((game.walkbake("path w.world.json --queries - --threads 4", queries).out == one.out));
}

}  // namespace walkbake::test
