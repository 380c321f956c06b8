#include "support/catch.hpp"
#include "support/program.hpp"

#include <walkbake/io/strings.hpp>

#include <cmath>

namespace walkbake::test {

namespace {

/// `yard.map`: a wall with a way round its lower end, and a cell that is walled in at (5,0).
/// `rooms.png`: two rooms, and between them a door of 7 pixels that cells of 8 cannot show.
struct PathFolder : Folder {
    PathFolder() {
        write("yard.map", "type octile\nheight 3\nwidth 6\nmap\n..@.@.\n..@.@@\n......\n");
        Bitmap solid({96, 48});
        fill(solid, {46, 0, 4, 48});
        fill(solid, {46, 20, 4, 7}, false);
        write_png("rooms.png", solid);
    }

    Outcome path(const std::string& arguments, std::string_view input = "") const {
        return shell(*this, "walkbake path " + arguments, input);
    }

    void check_refused(const std::string& arguments, std::string_view input, const std::string& words) const {
        const Outcome outcome = path(arguments, input);
        CAPTURE(arguments, input, outcome.err);
        CHECK(outcome.status == 2);
        CHECK(outcome.err.find(words) != std::string::npos);
    }
};

/// Every `stride`th query of each Moving AI scenario, by every algorithm.
void check_published_lengths(std::size_t stride) {
    const Folder folder;
    const std::vector<std::string> maps = files_in(data_path("movingai"), ".map");
    REQUIRE_FALSE(maps.empty());
    for (const std::string& map : maps) {
        const std::string scenario = read_file(map + ".scen");
        const std::vector<std::string_view> lines = split(scenario, "\n");
        std::string sample = "version 1\n";
        std::vector<double> published;
        for (std::size_t i = 1; i < lines.size(); i += stride) {
            if (lines[i].empty()) continue;
            sample.append(lines[i]).append("\n");
            published.push_back(*parse_number(split(lines[i], " \t").back()));
        }
        for (const char* algorithm : {"astar", "jps", "index"}) {
            CAPTURE(map, algorithm);
            const std::vector<Json> answers =
                run(folder, {"path", map, "--queries", "-", "--length-only", "--algorithm", algorithm},
                    sample)
                    .json_lines();
            REQUIRE(answers.size() == published.size());
            for (std::size_t i = 0; i < answers.size(); ++i)
                if (std::abs(answers[i].at("length").number() - published[i]) > 0.0051) FAIL("query " << i);
        }
    }
}

}  // namespace

TEST_CASE("path gives the published lengths on a sample of Moving AI's queries", "[data]") {
    check_published_lengths(97);
}

TEST_CASE("path gives the published lengths on all of Moving AI's queries", "[data][long]") {
    check_published_lengths(1);
}

TEST_CASE("path reports cells, waypoints, length and cost") {
    const PathFolder folder;
    CHECK(folder.path("yard.map --from 0,1 --to 3,0").out ==
          R"({"schema":1,"found":true,"length":5.414214,"cost":5.414214,)"
          R"("cells":[[0,1],[1,2],[2,2],[3,2],[3,1],[3,0]],"waypoints":[[0,1],[1,2],[3,2],[3,0]]})"
          "\n");
    CHECK(folder.path("yard.map --from 0,1 --to 3,0 --moves 4 --length-only").out ==
          "{\"schema\":1,\"found\":true,\"length\":6,\"cost\":6}\n");
    CHECK(folder.path("yard.map --from 1,1 --to 1,1").json().at("cells").items().size() == 1);

    const Json in_cells =
        folder.path("rooms.png --cell 8 --body 6x6 --units cells --from 1,1 --to 4,1").json();
    CHECK(in_cells.at("waypoints").items().front().point() == Point{12, 12});
    CHECK(in_cells.at("length").number() == 24);
    CHECK(in_cells.at("cost").number() == 3);
}

TEST_CASE("no path is exit 1 with a reason") {
    const PathFolder folder;
    for (const auto& [arguments, reason] :
         {std::pair{"yard.map --from 2,0 --to 0,0", "start_blocked"},
          {"yard.map --from 0,0 --to 2,0", "goal_blocked"},
          {"yard.map --from 0,0 --to 5,0", "unreachable"},
          {"rooms.png --cell 8 --from 10,10 --to 80,10", "grid_too_coarse"},
          {"rooms.png --cell 8 --body 6x6 --from 10,10 --to 80,10", "grid_too_coarse"},
          {"rooms.png --cell 8 --body 8x8 --from 10,10 --to 80,10", "unreachable"}}) {
        const Outcome outcome = folder.path(arguments);
        CHECK(outcome.status == 1);
        CHECK(outcome.json().at("reason").string() == reason);
    }
}

TEST_CASE("path takes the nearest cell, the cheapest goal and smooth legs") {
    const PathFolder folder;
    const Outcome nearest = folder.path("yard.map --from 0,0 --to 5,0 --nearest");
    CHECK(nearest.status == 0);
    CHECK(nearest.json().at("partial").boolean());
    CHECK(nearest.json().at("cells").items().back().point() == Point{3, 0});
    CHECK(folder.path("yard.map --from 1,0 --to 3,0 --to 5,0 --to 0,2").json().at("goal").number() == 2);
    const Json smooth = folder.path("rooms.png --cell 8 --body 6x6 --from 5,5 --to 35,45 --smooth").json();
    CHECK(smooth.at("length").number() == 50);
}

TEST_CASE("a baked map gives the path of its source, by every algorithm") {
    const Folder folder;
    for (const auto& [name, ends] : {std::pair{"lakes/lakes", " --from camp --to shrine"},
                                     {"dungeon/dungeon", " --from spawn --to exit"}}) {
        const std::string level = source_path(std::string("samples/") + name + ".level.json");
        REQUIRE(run(folder, {"bake", level, "--index", "-o", "level.wbk"}).status == 0);
        const Outcome source = shell(folder, "walkbake path '" + level + "' --picture route.png" + ends);
        REQUIRE(source.status == 0);
        CHECK(folder.read("route.png").starts_with("\x89PNG"));
        for (const std::string algorithm : {"auto", "astar", "jps", "index"})
            CHECK(shell(folder, "walkbake path level.wbk --algorithm " + algorithm + ends)
                      .json()
                      .at("cost")
                      .number() == source.json().at("cost").number());
    }
}

TEST_CASE("queries give the same answers however their file was saved") {
    const PathFolder folder;
    const std::string expected = folder.path("yard.map --queries -", "0 0 3 0\n0 0 5 0\n").out;
    REQUIRE(std::count(expected.begin(), expected.end(), '\n') == 2);
    std::string wide = "\xFF\xFE";
    for (const char c : std::string("0 0 3 0\r\n0 0 5 0\r\n"))
        wide += {c, '\0'};
    for (const std::string& text : std::vector<std::string>{
             "\uFEFF0 0 3 0\r\n\r\n# far\r\n 0\t0 5 0 # shut in", "0 0 3 0\r0 0 5 0\r", wide,
             "name,To_X,To_Y,fromX,fromY\nnear,3,0,0,0\nfar,5,0,0,0\n",
             "Routes\n\nx1;y1;x2;y2\n\"0\";0;3.0;00\n;;;\n(0,0) (5,0)\n",
             "{\"from\": [0,0], \"to\": [3,0], \"id\": 7}\n{\"from\": \"0,0\", \"to\": [[5,0]]}\n",
             "version 1.0\n0\tmy maps/yard.map\t6\t3\t0\t0\t3\t0\t6.41\n0 yard.map 6 3 0 0 5 0 0\n"}) {
        CAPTURE(text);
        folder.write("queries.txt", text);
        const Outcome from_file = folder.path("yard.map --queries queries.txt");
        CHECK(from_file.status == 0);
        CHECK(from_file.out == expected);
        CHECK(folder.path("yard.map --queries -", text).out == expected);
    }
}

TEST_CASE("queries keep their order on any number of threads") {
    const PathFolder folder;
    std::string queries;
    for (int i = 0; i < 1500; ++i)
        queries +=
            std::to_string(i % 96) + " " + std::to_string(i % 47) + " 20 " + std::to_string(i % 43) + "\n";
    const std::string command = "rooms.png --cell 8 --body 6x6 --queries - --threads ";
    const Outcome one = folder.path(command + "1", queries);
    CHECK(one.json_lines().size() == 1500);
    CHECK((folder.path(command + "5", queries).out == one.out));
}

TEST_CASE("a pipe is answered line by line") {
    const PathFolder folder;
    // The second query is written only once the first has been answered.
    const Outcome outcome =
        shell(folder, "mkfifo answers; exec 3>&1; { echo 0 0 1 0; head -n 1 <&4 >&3; echo 0 0 0 2; exec >&-; "
                      "cat <&4 >&3; } "
                      "4<answers | timeout 20 walkbake path yard.map --queries - --length-only >answers");
    const std::vector<Json> answers = outcome.json_lines();
    REQUIRE(answers.size() == 2);
    CHECK(answers[1].at("length").number() == 2);
}

TEST_CASE("a bad query is exit 2 with its place, after the answers before it") {
    const PathFolder folder;
    CHECK(folder.path("yard.map --queries -", "0 0 1 0\n0 0 1\n0 0 1 1\n").json_lines().size() == 1);
    folder.check_refused("yard.map --queries -", "0 0 1 0\n\n0 0 1\n", "standard input:3");
    folder.check_refused("yard.map --queries -", "0 0 1.5x 0\n", "\"1.5x\" is not a coordinate");
    folder.check_refused("yard.map --queries -", "0 0 99999999999999999999 0\n", "is not a coordinate");
    folder.check_refused("yard.map --queries -", "x1 x2 y1 y1\n0 0 1 0\n", "standard input:1");
    folder.check_refused("yard.map --queries -", "#N/A,0,1,0\n", "is not a coordinate");
    folder.check_refused("yard.map --queries -", "id,x1,y1,x2,y2\n7,0,,1,0\n", "a coordinate is missing");
    folder.check_refused("yard.map --queries -", "0 0 1 0\n{\"from\": [0,0]}\n", "standard input:2");
    folder.check_refused("yard.map --queries -", "0 0 6 0\n", "outside the map");
    folder.check_refused("yard.map --queries absent.txt", "", "absent.txt");
    folder.check_refused("yard.map --from 0,0", "", "--to");
    folder.check_refused("yard.map --from 0,0 --queries -", "", "--from");
    folder.check_refused("yard.map --from 0,0 --to -1,0", "", "outside the map");
    folder.check_refused("rooms.png --cell 8 --units cells --from 0,0 --to 12,0", "", "from 0 to 11");
}

TEST_CASE("field gives distances and flow as a report and as files") {
    const PathFolder folder;
    const Outcome report = shell(folder, "walkbake field yard.map --to 0,0 --to 3,0 --moves 4");
    const auto flow = report.json().at("flow").items();
    CHECK(report.json().at("reachable_cells").number() == 12);
    CHECK(flow[0].items()[0].point() == Point{0, 0});
    CHECK(flow[2].items()[5].point() == Point{-1, 0});
    CHECK(flow[0].items()[5].is(Json::Kind::null));

    const Outcome files = shell(
        folder, "walkbake field yard.map --to 0,0 --to 3,0 --moves 4 -o f.csv -o f.json --picture f.png");
    CHECK_FALSE(files.json().find("flow"));
    CHECK(folder.read("f.json") == report.out);
    CHECK(folder.read("f.csv") == "0,1,-1,0,-1,-1\n1,2,-1,1,-1,-1\n2,3,3,2,3,4\n");
    CHECK(folder.read("f.png").starts_with("\x89PNG"));
    CHECK(shell(folder, "walkbake field yard.map --to 2,0").status == 1);
    CHECK(shell(folder, "walkbake field yard.map --to 0,0 -o f.txt").status == 2);
}

}  // namespace walkbake::test
