#include "pipeline/export/clearance.hpp"
#include "pipeline/export/outlines.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <walkbake/export/depfile.hpp>
#include <walkbake/export/review.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/scene.hpp>

#include <cmath>
#include <cstring>

namespace walkbake::test {

using exports::Clearance;
using exports::Polygon;
using exports::Ring;
using exports::trace_outlines;

namespace {

using Table = std::vector<std::vector<double>>;

template <class Value>
Table table_of(const Bitmap& cells, Value value) {
    Table table(cells.height(), std::vector<double>(cells.width()));
    for (int y = 0; y < cells.height(); ++y) {
        for (int x = 0; x < cells.width(); ++x)
            table[y][x] = value(Cell{x, y});
    }
    return table;
}

Table table_of(const Json& rows) {
    Table table;
    for (const Json& row : rows.items()) {
        table.emplace_back();
        for (const Json& number : row.items())
            table.back().push_back(number.number());
    }
    return table;
}

Table table_of_csv(const std::string& text) {
    Table table;
    for (const std::string_view line : split(trim(text), "\n")) {
        table.emplace_back();
        for (const std::string_view number : split(line, ","))
            table.back().push_back(parse_number(number).value());
    }
    return table;
}

template <class T>
Table table_of_npy(const std::string& bytes, const Bitmap& cells) {
    REQUIRE(bytes.size() == 128 + cells.size().area() * sizeof(T));
    return table_of(cells, [&](Cell cell) {
        T value;
        std::memcpy(&value, &bytes[128 + (cell.y * cells.width() + cell.x) * sizeof(T)], sizeof(T));
        return value;
    });
}

/// Grows a square round the cell until it meets a blocked one.
int plain_clearance(const Bitmap& walkable, Cell cell) {
    for (int reach = 0;; ++reach) {
        for (int i = -reach; i <= reach; ++i) {
            for (const Point step : {Point{i, -reach}, Point{i, reach}, Point{-reach, i}, Point{reach, i}}) {
                if (!walkable.test(Point{cell.x, cell.y} + step)) return reach;
            }
        }
    }
}

Scene scene_of(Bitmap solid) {
    Scene scene;
    scene.name = "cave";
    scene.layers.push_back({std::make_shared<const Mask>(Mask{std::move(solid)})});
    return scene;
}

struct Edge {
    Point a;
    Point b;
};

void add_edges(const Ring& ring, std::vector<Edge>& edges) {
    for (std::size_t i = 0; i < ring.size(); ++i)
        edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
}

std::vector<Edge> edges_of(const Ring& ring) {
    std::vector<Edge> edges;
    add_edges(ring, edges);
    return edges;
}

std::vector<Ring> rings_of(const std::vector<Polygon>& polygons) {
    std::vector<Ring> rings;
    for (const Polygon& polygon : polygons) {
        rings.push_back(polygon.outer);
        rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
    }
    return rings;
}

int turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

int twice_area(const Ring& ring) {
    int sum = 0;
    for (const Edge edge : edges_of(ring))
        sum += turn({}, edge.a, edge.b);
    return sum;
}

double distance(Point p, Edge edge) {
    const Point line = edge.b - edge.a;
    const double along = 1.0 * ((p.x - edge.a.x) * line.x + (p.y - edge.a.y) * line.y);
    const double t = std::clamp(along / (line.x * line.x + line.y * line.y), 0.0, 1.0);
    return std::hypot(edge.a.x + t * line.x - p.x, edge.a.y + t * line.y - p.y);
}

/// Whether they have more in common than an end of both.
bool clash(Edge e, Edge f) {
    const auto pokes = [](Point p, Edge edge) {
        return turn(edge.a, edge.b, p) == 0 && p != edge.a && p != edge.b && distance(p, edge) < 1e-9;
    };
    const auto parts = [](Edge line, Edge other) {
        return turn(line.a, line.b, other.a) * turn(line.a, line.b, other.b) < 0;
    };
    return (parts(e, f) && parts(f, e)) || pokes(e.a, f) || pokes(e.b, f) || pokes(f.a, e) || pokes(f.b, e) ||
           (e.a == f.b && e.b == f.a);
}

/// Each pixel's polygon from 1, by counting the edges left of its centre.
Table painted(const std::vector<Polygon>& polygons, const Bitmap& solid) {
    Table table = table_of(solid, [](Cell) { return 0; });
    for (std::size_t i = 0; i < polygons.size(); ++i) {
        for (const Ring& ring : rings_of({polygons[i]})) {
            for (const Edge edge : edges_of(ring)) {
                for (int y = std::min(edge.a.y, edge.b.y); y < std::max(edge.a.y, edge.b.y); ++y) {
                    for (int x = edge.a.x; x < solid.width(); ++x)
                        table[y][x] += (edge.b.y < edge.a.y ? 1.0 : -1.0) * static_cast<double>(i + 1);
                }
            }
        }
    }
    return table;
}

Bitmap ragged_map(Random& random) {
    if (random.percent(50)) return noise(random, random.size_up_to(24, 16), random.between(20, 85));
    return random_map(random, random.size_up_to(140, 60), 14).solid;
}

}  // namespace

TEST_CASE("every array format holds the grid, its costs, regions and clearance") {
    Random random(71);
    for (int round = 0; round < 8; ++round) {
        const Size size = round < 2 ? Size{128 + round, 1} : random.size_up_to(150, 40);
        Scene scene = scene_of(random_map(random, size, 10).solid);
        for (const double cost : {0.25, 10.0 / 3}) {
            scene.layers.push_back(
                {std::make_shared<const Mask>(Mask{noise(random, size, 30)}), Layer::Op::cost, {}, 1, cost});
        }
        scene.cell_size = round % 2 + 1;
        Session session;
        const Level level(session, scene, {});
        const Folder folder;
        for (const char* name : {"a.json", "a.csv", "a.npy", "a.map", "a.PNG", "a.costs.csv", "a.costs.npy",
                                 "a.regions.csv", "a.regions.npy", "a.clearance.csv", "a.clearance.npy"}) {
            export_level(level, folder / name, {.regions = true, .clearance = true});
        }
        session.commit();

        const Grid& grid = level.grid(level.default_body());
        const Bitmap& cells = grid.walkable;
        const Json json = Json::parse({"a.json", folder.read("a.json")});
        const auto check = [&]<class T>(const std::string& key, const std::string& stem, T,
                                        const Table& wanted) {
            INFO(key << " in round " << round);
            CHECK(table_of(json.at(key)) == wanted);
            CHECK(table_of_csv(folder.read(stem + ".csv")) == wanted);
            CHECK(table_of_npy<T>(folder.read(stem + ".npy"), cells) == wanted);
        };
        const Table blocked = table_of(cells, [&](Cell c) { return !grid.allows(c); });
        check("grid", "a", std::uint8_t{}, blocked);
        check("costs", "a.costs", double{}, table_of(cells, [&](Cell c) { return grid.cost(c); }));
        check("regions", "a.regions", std::uint32_t{},
              table_of(cells, [&](Cell c) { return grid.region(c); }));
        check("clearance", "a.clearance", std::uint16_t{},
              table_of(cells, [&](Cell c) { return plain_clearance(cells, c); }));

        const Image png = read_image(InputFile::open(folder / "a.PNG"));
        REQUIRE(png.size == cells.size());
        CHECK(table_of(cells, [&](Cell c) { return png.row(c.y)[c.x] == Rgba{0, 0, 0, 255}; }) == blocked);
        const std::string map = folder.read("a.map");
        const std::vector<std::string_view> lines = split(map, "\n");
        CHECK(table_of(cells, [&](Cell c) { return lines.at(4 + c.y).at(c.x) == '@'; }) == blocked);
    }
}

TEST_CASE("an exported map reads back as the same grid, and a .wbk keeps its index") {
    Random random(75);
    Scene scene = scene_of(random_map(random, {200, 90}, 12).solid);
    scene.name = "a";  // A `.wbk` holds it.
    scene.cell_size = 4;
    scene.bodies = {{"hero", "6x6"}, {"ogre", "ellipse:12x9"}};
    scene.metric = MetricFrame{-1.5, 2.25, 0.05, 0};
    Session session(2);
    const Level level(session, scene, {});
    const Folder folder;
    for (const char* name : {"a.tmx", "a.map", "a.png", "a.wbk", "a.json"})
        export_level(level, folder / name, {.index = true});
    session.commit();
    CHECK(folder.read("a.json") == Containing{R"("origin":[-1.5,2.25],"resolution":0.05)"});

    for (const std::string name : {"a.tmx", "a.map", "a.png", "a.wbk"}) {
        INFO(name);
        LoadOptions options;
        if (name == "a.png") options.cell_size = 1;
        const Level again = load_level(session, std::vector{folder / name}, options);
        CHECK(again.grid(again.default_body()).walkable == level.grid(level.default_body()).walkable);
        if (name != "a.wbk") continue;
        CHECK(again.has_baked_index(*again.bodies().at(1)));
        export_level(again, folder / "b.wbk", {.index = true});
        session.commit();
        CHECK((folder.read("b.wbk") == folder.read("a.wbk")));
    }
}

TEST_CASE("clearance equals a growing square on open and on crowded ground") {
    Random random(72);
    for (int round = 0; round < 40; ++round) {
        Bitmap walkable = noise(random, random.size_up_to(70, 140), round % 4 * round % 9);
        invert(walkable);
        Clearance clearance(walkable);
        Table found;
        std::vector<std::uint32_t> row(walkable.width());
        for (int y = 0; y < walkable.height(); ++y) {
            clearance.next_row(row);
            found.emplace_back(row.begin(), row.end());
        }
        REQUIRE(found == table_of(walkable, [&](Cell c) { return plain_clearance(walkable, c); }));
    }
}

TEST_CASE("exact outlines paint each group of solid pixels, with rings that never touch themselves") {
    Random random(73);
    for (int round = 0; round < 150; ++round) {
        const Bitmap solid = ragged_map(random);
        const Regions regions = label_regions(solid);
        const std::vector<Polygon> polygons = trace_outlines(solid, 0);
        REQUIRE(painted(polygons, solid) == table_of(solid, [&](Cell c) { return regions.at(c.x, c.y); }));
        for (const Ring& ring : rings_of(polygons)) {
            REQUIRE(std::all_of(ring.begin(), ring.end(),
                                [&](Point p) { return std::count(ring.begin(), ring.end(), p) == 1; }));
        }
    }
}

TEST_CASE("simplified outlines stay close, keep their winding and never cross") {
    Random random(74);
    for (int round = 0; round < 200; ++round) {
        const Bitmap solid = ragged_map(random);
        const double tolerance = std::array{0.75, 1.0, 3.0, 64.0}[round % 4];
        const std::vector<Ring> exact = rings_of(trace_outlines(solid, 0));
        const std::vector<Ring> simple = rings_of(trace_outlines(solid, tolerance));
        REQUIRE(simple.size() == exact.size());
        std::vector<Edge> all;
        int faults = 0;
        for (std::size_t i = 0; i < exact.size(); ++i) {
            faults += twice_area(simple[i]) * twice_area(exact[i]) <= 0;
            const std::vector<Edge> edges = edges_of(simple[i]);
            for (const Point corner : exact[i]) {
                faults += std::none_of(edges.begin(), edges.end(),
                                       [&](Edge edge) { return distance(corner, edge) <= tolerance + 1e-9; });
            }
            add_edges(simple[i], all);
        }
        for (std::size_t i = 0; i < all.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j)
                faults += clash(all[i], all[j]);
        }
        INFO("round " << round);
        REQUIRE(faults == 0);
    }
}

TEST_CASE("a disc needs few corners, and a box keeps its four") {
    const Bitmap disc = Body::ellipse({200, 200})->mask().solid;
    CHECK(trace_outlines(disc, 0)[0].outer.size() > 400);
    CHECK(trace_outlines(disc, 1.5)[0].outer.size() <= 40);
    CHECK(trace_outlines(drawn({"...", ".#."}), 8)[0].outer == Ring{{1, 1}, {2, 1}, {2, 2}, {1, 2}});
}

TEST_CASE("names pick the format, the bodies and a C header's identifiers") {
    Scene scene = scene_of(drawn({"....", "....", "..#."}));
    scene.cell_size = 1;
    scene.bodies = {{"hero", "1x1"}, {"big/one", "2x2"}};
    Session session;
    const Level level(session, scene, {});
    const Folder folder;
    for (const char* name : {"{name}.{body}.csv", "first.json", "1st \"map\".h", "outlines.json"})
        export_level(level, folder / name, {});
    session.commit();
    CHECK(folder.read("cave.hero.csv") == "0,0,0,0\n0,0,0,0\n0,0,1,0\n");
    CHECK(folder.read("cave.big_one.csv") == "1,1,1,1\n1,0,0,0\n1,0,1,1\n");
    CHECK(folder.read("first.json") == Containing{R"("body":"1x1","body_name":"hero")"});
    CHECK(folder.read("1st \"map\".h") == Containing{"uint8_t map_1st_map_grid[MAP_1ST_MAP_ROWS]"});
    CHECK(folder.read("outlines.json") == Containing{R"([{"outer":[[2,2],[3,2],[3,3],[2,3]],"holes":[]}])"});

    CHECK(error_of([&] { review_export(std::vector<std::string>{"cave.xls"}, {}); }) ==
          Containing{"\".npy\""});
    CHECK(error_of([&] { review_export(std::vector<std::string>{"json"}, {}); }) ==
          Containing{"no extension"});
    const std::vector<std::string> outputs{"a.wbk", "a.csv"};
    review_export(outputs, {.index = true});
    CHECK(error_of([&] { review_export(outputs, {.regions = true}); }) == Containing{"NAME.regions.csv"});
}

TEST_CASE("a depfile escapes its names and gives each input an empty rule") {
    using Names = std::vector<std::string>;
    StringOutput out;
    write_depfile(out, Names{"a b.wbk", "c.json"}, Names{"#1 $x.png", "d:e.png"});
    CHECK(out.take() ==
          "a\\ b.wbk c.json: \\\n  \\#1\\ $$x.png \\\n  d\\:e.png\n\n\\#1\\ $$x.png:\n\nd\\:e.png:\n");
    write_depfile(out, Names{"a"}, Names{"x=5%.png"});
    CHECK(out.take() == "a: \\\n  x?5%.png\n\nx?5\\%.png:\n");
    CHECK(error_of([&] { write_depfile(out, Names{"a"}, Names{"b\n\trm"}); }) == Containing{"rename"});
    CHECK(error_of([&] { write_depfile(out, Names{}, Names{"b"}); }) == Containing{"--report"});
}

}  // namespace walkbake::test
