// Terrain rules, under both kinds of movement.
#include "made_maps.hpp"
#include "support/random.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/import/explain.hpp>
#include <walkbake/report/check.hpp>

#include <array>
#include <set>

namespace walkbake::test {
namespace {

const std::string collides_and_bridge = xml_tile(0, xml_property("collides", "true")) +
                                        xml_tile(1, xml_property("bridge", "true")) +
                                        xml_tile(2, xml_property("cost", "2.5"));

const std::string usual_rules = R"({"match": {"fields": {"collides": true}}, "is": "solid"},
    {"match": {"fields": {"bridge": true}}, "is": "open"},
    {"match": {"fields": {"cost": "*"}}, "cost": "{cost}"})";

/// What the twin knows of a cell.
struct TwinCell {
    bool solid = false;
    int enter = 15;
    int leave = 15;
    double cost = 1;
};

/// By tile id. Tile 6 matches no rule.
constexpr std::array<TwinCell, 6> twin_tiles{
    {{true}, {}, {false, 15, 15, 2.5}, {false, 1, 4}, {false, 15 & ~8, 15}, {false, 0, 15}}};

/// A random map, and beside it what the manual says of each cell and side, worked out one by one.
struct TwinMap {
    explicit TwinMap(Random& random)
        : map{random.size_up_to(9, 7), {random.between(3, 9), random.between(3, 9)}} {
        map.tiles = collides_and_bridge + xml_tile(3, xml_property("ledge", "true")) +
                    xml_tile(4, xml_property("shut", "left")) + xml_tile(5, xml_property("from", ""));
        cells.resize(static_cast<std::size_t>(map.cells.area()));
        for (const char* name : {"Ground", "Top", "Roof"})
            add_layer(random, name);
        std::string objects;
        for (int i = random.between(0, 4); i > 0; --i)
            objects += random.percent(50) ? add_fence(random) : add_box(random);
        map.objects("Things", objects);
    }

    void add_layer(Random& random, const std::string& name) {
        std::string gids;
        for (TwinCell& cell : cells) {
            const int gid = random.percent(55) ? 0 : random.between(1, 7);
            gids += std::to_string(gid) + ",";
            if (gid < 1 || gid > 6 || name == "Roof") continue;
            if (gid == 3) {
                cell.cost = twin_tiles[2].cost;
            } else {
                cell = twin_tiles[gid - 1];
            }
        }
        map.layer(name, gids);
    }

    std::string add_box(Random& random) {
        const Size tile = map.tile;
        const Rect box = Rect::at(random.point_in({-4, -4, map.cells.w * tile.w, map.cells.h * tile.h}),
                                  random.size_up_to(20, 20));
        const bool is_wall = random.percent(60);
        // Twice the coordinates, so that centres are whole.
        const Rect doubled{2 * box.x, 2 * box.y, 2 * box.w, 2 * box.h};
        std::vector<Point> covered;
        for (int y = -2; y < map.cells.h + 8; ++y) {
            for (int x = -2; x < map.cells.w + 8; ++x)
                if (doubled.contains({(2 * x + 1) * tile.w, (2 * y + 1) * tile.h})) covered.push_back({x, y});
        }
        const int along_middle = covered.empty() ? std::max(box.w, box.h) : 0;
        for (int i = 0; i < along_middle; ++i) {
            covered.push_back({floor_div(doubled.x + (box.w > box.h ? 2 * i : box.w), 2 * tile.w),
                               floor_div(doubled.y + (box.h > box.w ? 2 * i : box.h), 2 * tile.h)});
        }
        for (const Point cell : covered)
            if (Rect::at({}, map.cells).contains(cell)) cells[cell.y * map.cells.w + cell.x] = {is_wall};
        return xml_object(fmt::format("x='{}' y='{}' width='{}' height='{}'", box.x, box.y, box.w, box.h),
                          xml_property(is_wall ? "collides" : "bridge", "true"));
    }

    std::string add_fence(Random& random) {
        const Point from = random.point_in({0, 0, map.cells.w + 1, map.cells.h + 1});
        const Point to = random.point_in({0, 0, map.cells.w + 1, map.cells.h + 1});
        for (int x = std::min(from.x, to.x); x < std::max(from.x, to.x); ++x)
            fences.insert({x, from.y - 1, x, from.y});
        for (int y = std::min(from.y, to.y); y < std::max(from.y, to.y); ++y)
            fences.insert({to.x - 1, y, to.x, y});
        const Point run{(to.x - from.x) * map.tile.w, (to.y - from.y) * map.tile.h};
        return fmt::format("<object type='fence' x='{}' y='{}'><polyline points='0,0 {},0 {},{}'/></object>",
                           from.x * map.tile.w + random.between(-1, 1),
                           from.y * map.tile.h + random.between(-1, 1), run.x, run.x, run.y);
    }

    [[nodiscard]] const TwinCell* open_cell(int x, int y) const {
        if (!Rect::at({}, map.cells).contains({x, y})) return nullptr;
        const TwinCell& cell = cells[y * map.cells.w + x];
        return cell.solid || cell.enter == 0 ? nullptr : &cell;
    }

    [[nodiscard]] int exits(int x, int y) const {
        constexpr int steps[][4] = {{0, -1, 1, 4}, {1, 0, 2, 8}, {0, 1, 4, 1}, {-1, 0, 8, 2}};
        int sum = 0;
        for (const auto& [dx, dy, out, in] : steps) {
            const TwinCell* here = open_cell(x, y);
            const TwinCell* next = open_cell(x + dx, y + dy);
            const bool fenced =
                fences.contains({x, y, x + dx, y + dy}) || fences.contains({x + dx, y + dy, x, y});
            if (here && next && (here->leave & out) != 0 && (next->enter & in) != 0 && !fenced) sum += out;
        }
        return sum;
    }

    MadeMap map;
    std::vector<TwinCell> cells;
    std::set<std::array<int, 4>> fences;
};

}  // namespace

TEST_CASE("ledges, bridges and fences give the exits and costs of a plain twin") {
    Random random(13);
    const Folder folder;
    const ImportOptions options = with_terrain(folder, "tiles", usual_rules + R"(,
        {"match": {"fields": {"ledge": true}}, "enter": "up", "leave": "down"},
        {"match": {"fields": {"shut": "*"}}, "enter": "-{shut}"},
        {"match": {"fields": {"from": ""}}, "enter": "{from}"},
        {"match": {"type": "fence"}, "is": "fence"},
        {"match": {"layer": "Roof"}, "is": "ignored"})");
    for (int round = 0; round < 120; ++round) {
        const TwinMap twin(random);
        const Grid grid = ImportedRun(twin.map.save(folder), options).grid();
        REQUIRE(grid.tiling->cell_size == twin.map.tile);
        for (int y = 0; y < twin.map.cells.h; ++y) {
            for (int x = 0; x < twin.map.cells.w; ++x) {
                CAPTURE(round, x, y);
                const TwinCell* open = twin.open_cell(x, y);
                REQUIRE(grid.allows({x, y}) == (open != nullptr));
                REQUIRE(int{grid.exits({x, y})} == twin.exits(x, y));
                if (open) REQUIRE(grid.cost({x, y}) == open->cost);
            }
        }
    }
}

TEST_CASE("a thin object covers the cells along its middle line, as a written rectangle does") {
    Random random(5);
    const Folder folder;
    const ImportOptions options = with_terrain(folder, "tiles", usual_rules);
    for (int round = 0; round < 100; ++round) {
        const int side = 2 * random.between(2, 8);
        const Size thin{random.between(1, 3), random.between(1, 4 * side)};
        const Rect box = Rect::at(random.point_in({0, 0, 3 * side, 3 * side}),
                                  round % 2 == 0 ? thin : Size{thin.h, thin.w});
        // A box holds a centre that lies on its left or top side, and so does a rectangle of pixels.
        const std::string at =
            fmt::format("x='{}' y='{}' width='{}' height='{}'", box.x, box.y, box.w, box.h);
        MadeMap map{{5, 5}, {side, side}};
        map.objects("Things", xml_object(at, xml_property("collides", "true")));
        const Scene scene = ImportedRun(map.save(folder), options).scene();
        CAPTURE(side, box);
        const Rect written = Lattice(scene.tiles->tiling, *scene.size).bits_under(box).box;
        REQUIRE(scene.tiles->blocked == with_rects({5, 5}, {written}));
    }
}

TEST_CASE("a thin wall that slants or bends leaves no way through") {
    const Folder folder;
    const auto regions = [&](const std::string& object) {
        const std::string map = MadeMap{{7, 7}, {16, 16}}.objects("Walls", object).save(folder);
        return ImportedRun(map, {.movement = Movement::tiles}).grid().regions.count;
    };
    for (int degrees = -28; degrees <= 0; degrees += 2) {
        CAPTURE(degrees);
        CHECK(regions(fmt::format("<object x='27' y='-4' width='3' height='150' rotation='{}'/>", degrees)) ==
              2);
    }
    CHECK(regions("<object x='44' y='0'><polygon points='0,0 4,0 4,48 -44,48 -44,44 0,44'/></object>") == 2);
}

TEST_CASE("a cost by itself opens no wall") {
    const Folder folder;
    const std::string map =
        MadeMap{.tiles = collides_and_bridge}
            .layer("Ground", "1,1,0,0")
            .layer("Grass", "3,0,3,0")
            .objects("Mud", xml_object("x='8' width='8' height='8'", xml_property("cost", "4")))
            .save(folder);
    Session session;
    const Level level = load_level(
        session, {&map, 1}, {.import = with_terrain(folder, GENERATE("pixels", "tiles"), usual_rules)});
    const Grid& grid = level.grid(level.default_body());
    CHECK(grid.walkable == drawn({"..##"}));
    CHECK(grid.cost({2, 0}) == 2.5);
}

TEST_CASE("a rule may add to what lies under it, ask only a tile itself, or hold above a layer") {
    const Folder folder;
    const std::string map = MadeMap{.tiles = collides_and_bridge + xml_tile(3, xml_property("cost", "0"))}
                                .layer("Ground", "1,3,4,0")
                                .layer("Top", "2,4,0,2", "class='x'")
                                .layer("Roof", "0,0,1,0")
                                .save(folder);
    const Grid grid =
        ImportedRun(
            map, configured(folder, R"("editor": {"terrain": [{"match": {}, "adds": true}, )" + usual_rules +
                                        R"(, {"match": {}, "above": {"name": "Top"}, "is": "ignored"}]})"))
            .grid();
    CHECK(grid.walkable == drawn({".###"}));
    CHECK(std::vector{grid.cost({1, 0}), grid.cost({2, 0})} == std::vector{2.5, 1.0});

    folder.write("map.tmx", replaced(read_file(map), "class='x'>",
                                     "><properties>" + xml_property("collides", "true") + "</properties>"));
    const auto blocked = [&](const std::string& own) {
        const std::string rule =
            R"({"match": {"fields": {"collides": true}}, "is": "solid", "own": )" + own + "}";
        return ImportedRun(map, with_terrain(folder, "tiles", rule)).scene().tiles->blocked;
    };
    CHECK(blocked("false") == drawn({"####"}));
    CHECK(blocked("true") == drawn({"#.#."}));
}

TEST_CASE("cells without a tile block if the editor's keys say so") {
    const Folder folder;
    const std::string map =
        MadeMap{{5, 1}, {8, 8}, collides_and_bridge}
            .layer("Ground", "1,4,0,0,0")
            .layer("Roof", "0,0,4,0,0")
            .objects("Things", xml_object("x='24' width='8' height='8'", xml_property("bridge", "true")))
            .save(folder);
    ImportOptions options = configured(folder, R"("editor": {"empty": "solid", "terrain": [)" + usual_rules +
                                                   R"(, {"match": {"layer": "Roof"}, "is": "ignored"}]})");
    CHECK(Imported(map, options).solid == scaled(drawn({"#.#.#"}), 8));
    options.movement = Movement::tiles;
    CHECK(ImportedRun(map, options).scene().tiles->blocked == drawn({"#.#.#"}));
    Session session;
    CHECK(explain_place(session, {"map", {map}}, options, {35, 3}).decisions.at(0).what == "no tile");
}

TEST_CASE("a rule is found by whichever of its tests is rarest, however that is spelt") {
    const Folder folder;
    const std::string map = MadeMap{{1, 1},
                                    {8, 8},
                                    "<tile id='3' type='Old Rock'><properties>" +
                                        xml_property("Weight", " 2.0") + "</properties></tile>"}
                                .layer("Ground", "4")
                                .save(folder);
    const auto blocks = [&](const std::string& pick) {
        const std::string rules =
            R"({"match": {"layer": "Ground"}}, {"is": "solid", "match": {"layer": "ground", )" + pick + "}}";
        return ImportedRun(map, with_terrain(folder, "tiles", rules)).scene().tiles->blocked.test(0, 0);
    };
    for (const char* pick :
         {R"("tile": [9, "3.0"])", R"("type": "OLD rock")", R"("type": "oLd*")", R"("type": "*ock")",
          R"("name": "")", R"("name": null)", R"("tileset": "?")", R"("level": "MAP")",
          R"("fields": {"weight": 2})", R"("fields": {"weight": "2.*"})", R"("fields": {"w*": "*"})",
          R"("fields": {"colour": null})"}) {
        CAPTURE(pick);
        CHECK(blocks(pick));
    }
    CHECK_FALSE(blocks(R"("type": "old")"));
}

TEST_CASE("under pixel movement a matched tile replaces what lies under it") {
    const Folder folder;
    const std::string map =
        MadeMap{.tiles = collides_and_bridge}.layer("Ground", "1,1,3,3").layer("Top", "4,2,0,2").save(folder);
    Session session;
    const Level level =
        load_level(session, {&map, 1}, {.import = with_terrain(folder, "pixels", usual_rules)});
    CHECK(level.mask().solid == with_rects({32, 8}, {{0, 0, 8, 8}}));
    const Grid& grid = level.grid(level.default_body());
    CHECK(std::vector{grid.cost({1, 0}), grid.cost({2, 0}), grid.cost({3, 0})} == std::vector{1.0, 2.5, 1.0});
}

TEST_CASE("a rule takes a tile by its pixels or by some of its shapes, and an object by a body") {
    const Folder folder;
    folder.write_png("t.png", with_rects({8, 8}, {{1, 2, 3, 4}}));
    const std::string map =
        MadeMap{.tiles = "<tile id='0'><objectgroup><object type='solid' width='2' height='8'/>"
                         "<object type='sensor' x='2' width='6' height='8'/></objectgroup></tile>"}
            .layer("Ground", "0,1,0,0")
            .objects("People", "<object type='npc' x='20' y='6'><point/></object>")
            .save(folder);
    const auto solid = [&](const std::string& rule) {
        return Imported(map, with_terrain(folder, "pixels", rule)).solid;
    };
    const std::string tile = R"({"match": {"tileset": "t", "tile": 0}, "is": "solid")";
    CHECK(solid(tile + "}") == with_rects({32, 8}, {{8, 0, 8, 8}}));
    CHECK(solid(tile + R"(, "tiles": "alpha"})") == with_rects({32, 8}, {{9, 2, 3, 4}}));
    CHECK(solid(tile + R"(, "shapes": {"type": "solid"}})") == with_rects({32, 8}, {{8, 0, 2, 8}}));
    CHECK(solid(R"({"match": {"type": "npc"}, "is": "solid", "body": "4x2@1,2"})") ==
          with_rects({32, 8}, {{19, 4, 4, 2}}));
    CHECK(solid(R"({"match": {"type": "npc"}, "is": "solid", "body": ["2x2@8,2", "2x2@0,0"]})") ==
          with_rects({32, 8}, {{12, 4, 2, 2}, {20, 6, 2, 2}}));
    CHECK(solid(tile + R"(, "box": [0.25, 0.5, 0.5, 0.5]})") == with_rects({32, 8}, {{10, 4, 4, 4}}));
}

TEST_CASE("a rule's box is a share of each object's own") {
    const Folder folder;
    const std::string map =
        MadeMap{{4, 3}}
            .objects("Props", "<object x='0' y='0' width='4' height='20'/>"
                              "<object gid='1' x='8' y='20' width='8' height='10'/>"
                              "<object x='24' y='5'><polygon points='-4,-5 4,0 0,5'/></object>")
            .save(folder);
    const std::string rule = R"({"match": {}, "is": "solid", "box": [0, 0.3, 1, 0.4]})";
    CHECK(Imported(map, with_terrain(folder, "pixels", rule)).solid ==
          with_rects({32, 24}, {{0, 6, 4, 8}, {8, 13, 8, 4}, {20, 3, 8, 4}}));
}

TEST_CASE("an isometric tile object stands where it is drawn, whatever its alignment") {
    const Folder folder;
    const std::pair<const char*, Point> places[] = {{"bottom", {32, 32}},     {"top", {16, 16}},
                                                    {"center", {24, 24}},     {"topleft", {8, 24}},
                                                    {"bottomleft", {24, 40}}, {"right", {32, 16}}};
    for (const auto& [alignment, at] : places) {
        MadeMap map{{3, 3}, {32, 16}, "", "orientation='isometric'"};
        map.objects("Walls", fmt::format("<object gid='1' x='{}' y='{}'/>", at.x, at.y));
        const std::string aligned = fmt::format("name='t' objectalignment='{}'", alignment);
        const std::string path =
            folder.write("map.tmx", replaced(read_file(map.save(folder)), "name='t'", aligned));
        CAPTURE(aligned);
        CHECK(ImportedRun(path).scene().tiles->blocked == drawn({"...", ".#.", "..."}));
    }
}

TEST_CASE("a wall that touches the edge from outside closes it") {
    const Folder folder;
    const std::string movement = GENERATE("pixels", "tiles");
    const bool has_tiles = movement == "tiles";
    const std::string config = folder.write(
        "c.json", fmt::format(R"({{"movement": "{}", {} "rules": [{{"rule": "contained", "from": "spawn"}}],
            "editor": {{"terrain": [{{"match": {{"layer": "Walls"}}, "is": "solid"}},
                                    {{"match": {{"type": "line", "optional": true}}, "is": "{}"}}]}}}})",
                              movement, has_tiles ? "" : R"("bodies": {"hero": "6x6"},)",
                              has_tiles ? "fence" : "solid"));
    const auto is_contained = [&](const std::string& right_wall, bool is_joined = false) {
        std::string map =
            MadeMap{{3, 3}}
                .objects(
                    "Walls",
                    "<object x='-2' y='0' width='2' height='24'/><object x='0' y='-8' width='24' height='8'/>"
                    "<object x='-9' y='24' width='40' height='90'/>" +
                        right_wall)
                .objects("Things", "<object name='spawn' x='12' y='12'/>")
                .save(folder);
        const CheckSettings settings{.load = {.import = {.editor = {.world = is_joined}, .config = config}}};
        MadeMap{{1, 1}}.layer("Walls", "1").save(folder, "far.tmx");
        if (is_joined)
            map = folder.write("w.world",
                               R"({"maps": [{"fileName": "map.tmx"}, {"fileName": "far.tmx", "x": 64}]})");
        Session session;
        const CheckOutcome outcome = check_files(session, {&map, 1}, settings);
        REQUIRE(outcome.errors.empty());
        return outcome.passed;
    };
    for (const bool is_joined : {false, true}) {
        CAPTURE(movement, is_joined);
        CHECK(is_contained("<object x='24' y='0' width='8' height='24'/>", is_joined));
        CHECK(is_contained("<object type='line' x='24' y='0'><polyline points='0,0 0,24'/></object>",
                           is_joined));
        CHECK_FALSE(is_contained("<object x='24' y='0' width='8' height='16'/>", is_joined));
        CHECK_FALSE(is_contained("<object x='32' y='0' width='8' height='24'/>", is_joined));
    }
}

TEST_CASE("a slanting fence leaves no way through") {
    const Folder folder;
    const std::string map =
        MadeMap{{7, 5}}
            .objects("F", "<object type='fence' x='9' y='0'><polyline points='0,0 38,40'/></object>")
            .save(folder);
    const Grid grid =
        ImportedRun(map, with_terrain(folder, "tiles", R"({"match": {"type": "fence"}, "is": "fence"})"))
            .grid();
    CHECK(grid.regions.count == 2);
    CHECK(grid.region({0, 4}) != grid.region({6, 0}));
}

TEST_CASE("under tile movement a tile is its cell, whatever its offset, and needs no image") {
    const Folder folder;
    const std::string map = MadeMap{{3, 1}, {20, 16}}
                                .layer("Walls", "0,1,0", "offsetx='10' offsety='-3'")
                                .objects("Walls", "<object name='spawn' x='15' y='5'><point/></object>")
                                .save(folder);
    const Scene scene = ImportedRun(map, {.movement = Movement::tiles}).scene();
    CHECK(scene.layers.empty());
    CHECK(scene.tiles->blocked == drawn({".#."}));
    CHECK(scene.tiles->tiling.rect_of({1, 0}) == Rect{30, -3, 20, 16});
}

TEST_CASE("an isometric map's cells are squares of its tiles' height, and its art is diamonds") {
    const Folder folder;
    folder.write_png("t.png", with_rects({16, 8}, {{0, 0, 16, 8}}));
    const std::string map =
        MadeMap{{3, 2}, {16, 8}, "", "orientation='isometric'"}
            .layer("Walls", "0,0,1,0,0,0")
            .objects("Things", "<object name='door' x='8' y='8' width='8' height='8'/>"
                               "<object name='tree' gid='1' x='8' y='16' width='16' height='8' visible='0'/>")
            .save(folder);
    CHECK(import_error(map, {.movement = Movement::pixels}) == Containing{"--movement tiles"});
    const Scene scene = ImportedRun(map, {.with_art = true}).scene();
    CHECK(scene.tiles->blocked == drawn({"..#", "..."}));
    CHECK(scene.tiles->tiling.cell_size == Size{8, 8});
    CHECK(scene.tiles->tiling.diamond == Size{16, 8});
    CHECK(points_of(scene) == std::vector<NamedPoint>{{"door", {12, 12}}, {"tree", {4, 12}}});
    Session session;
    const Image art = paint_art(session, *scene.art, {0, 0, 40, 20});
    CHECK(mask_of(art, {}).solid == with_rects({40, 20}, {{24, 8, 16, 8}}));
}

TEST_CASE("rotate_objects says whether an object is turned") {
    const Folder folder;
    const std::string map =
        MadeMap{}
            .objects("Walls", "<object x='16' y='8' width='8' height='8' rotation='180'/>"
                              "<object x='24' y='0' width='8' height='8' rotation='180'/>")
            .save(folder);
    CHECK(Imported(map).solid == with_rects({32, 8}, {{8, 0, 8, 8}}));
    CHECK(Imported(map, configured(folder, R"("editor": {"rotate_objects": false})")).solid ==
          with_rects({32, 8}, {{24, 0, 8, 8}}));
}

TEST_CASE("terrain rules take LDtk's values and entities") {
    const Folder folder;
    const std::string vault_project = source_path("samples/editors/vault.ldtk");
    ImportOptions options =
        with_terrain(folder, "tiles", R"({"match": {"layer": "Collisions", "tile": 1}, "is": "solid"},
        {"match": {"name": "water"}, "cost": 4}, {"match": {"type": "Key"}, "is": "solid"})");
    options.editor.level = "Hall";
    const Grid grid = ImportedRun(vault_project, options).grid();
    CHECK(count_set(grid.walkable) == 14 * 10 - 48 - 1);
    CHECK(grid.cost({9, 2}) == 4);
    CHECK_FALSE(grid.allows({8, 7}));
}

TEST_CASE("a wrong terrain rule is refused at its line") {
    const Folder folder;
    const std::string map =
        MadeMap{.tiles = xml_tile(0, xml_property("cost", "dear"))}.layer("Ground", "1,2,0,0").save(folder);
    const auto error = [&](const std::string& rule) {
        return import_error(map, with_terrain(folder, "pixels", rule));
    };
    CHECK(error(R"({"match": {}, "enter": "up"})") ==
          Containing{"config.json:1: \"enter\", \"leave\" and fences need tile movement"});
    CHECK(error(R"({"match": {}, "leave": "north"})") == Containing{"up, down, left and right"});
    CHECK(error(R"({"match": {}, "box": [0, 8, 16, 8]})") == Containing{"too large for a share"});
    CHECK(error(R"({"match": {}, "box": [0, 0, 1]})") == Containing{"four numbers"});
    CHECK(error(R"({"match": {}, "box": [0, 0, 1, 0]})") == Containing{"empty"});
    CHECK(error(R"({"match": {}, "box": [0, 0, 1, 1], "body": "2x2"})") == Containing{"both"});
    CHECK(error(R"({"match": {}, "body": []})") == Containing{"no shape"});
    CHECK(error(R"({"match": {}, "cost": 0})") == Containing{"from 0.01 to 10000"});
    CHECK(error(R"({"match": {"tile": 0}, "cost": "{cost}"})") ==
          Containing{R"("cost" is "dear" for tile 0 of "t")"});
    CHECK(error(R"({"match": {"tile": 1}, "cost": "{cost}"})") == Containing{"nothing to fill in"});
    CHECK(import_error(map, configured(folder, R"("editor": {"layers": "Ground", "terrain": []})")) ==
          Containing{"replaces"});
}

TEST_CASE("a flag that chooses walls overrides terrain rules") {
    const Folder folder;
    const std::string map =
        MadeMap{.tiles = collides_and_bridge}.layer("A", "1,0,0,0").layer("B", "0,2,0,0").save(folder);
    ImportOptions options = with_terrain(folder, "tiles", usual_rules);
    options.editor.layers = {"B"};
    CHECK(ImportedRun(map, options).scene().tiles->blocked == drawn({".#.."}));
}

TEST_CASE("a place is explained by the tiles and objects on it, from the bottom up") {
    const Folder folder;
    const std::string map = MadeMap{.tiles = collides_and_bridge}
                                .layer("Ground", "1,1,0,0")
                                .objects("Things", xml_object("name='plank' x='8' y='0' width='8' height='8'",
                                                              xml_property("bridge", "true")))
                                .save(folder);
    Session session;
    const ImportOptions options = with_terrain(folder, GENERATE("pixels", "tiles"), usual_rules);
    const auto decisions = explain_place(session, {"map", {map}}, options, {9, 3}).decisions;
    REQUIRE(decisions.size() == 2);
    CHECK(decisions[0].what == R"(tile 0 of "t" in layer "Ground")");
    CHECK(decisions[0].terrain == "solid");
    CHECK(decisions[1].place.line == 5);
    CHECK(decisions[1].rules.at(0).label == "terrain rule 2");
    CHECK(decisions[1].rules.at(0).place.line == 2);
    CHECK(explain_place(session, {"map", {map}}, options, {20, 3}).decisions.empty());
}

}  // namespace walkbake::test
