// The warnings that take a game's own habits as the rule, on small made games: each fires, and each keeps
// quiet.
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/check/baseline.hpp>
#include <walkbake/check/check.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace walkbake::test::habits {
namespace {

using Rows = std::vector<std::string>;
using Told = std::vector<std::string>;

struct MadeDoor {
    Point at;
    std::string to;  ///< `MAP:X,Y`, in cells.
};

/// In `rows`, `.` is grass, `T` a tree that blocks, `t` one that does not, `#` grass that blocks, and `=` a
/// plank on a tree that does not. The player starts at (1,1).
struct MadeMap {
    Rows rows = Rows(12, std::string(12, '.'));
    std::vector<MadeDoor> doors = {};
};
using MadeGame = std::map<std::string, MadeMap>;

std::vector<int> numbers_of(const Rows& rows, std::string_view chosen, int number) {
    std::vector<int> numbers;
    for (const std::string& row : rows)
        for (const char cell : row)
            numbers.push_back(chosen.find(cell) != std::string_view::npos ? number : 0);
    return numbers;
}

std::string as_tiled(const MadeMap& map) {
    const std::string size = fmt::format(R"(width="{}" height="{}")", map.rows[0].size(), map.rows.size());
    std::string text = fmt::format(
        R"(<map orientation="orthogonal" {} tilewidth="16" tileheight="16">
<tileset firstgid="1" name="land" tilewidth="16" tileheight="16" tilecount="4" columns="4">
<image source="land.png" width="64" height="16"/></tileset>)",
        size);
    int gid = 0;
    for (const auto& [name, cells] :
         {std::pair("Grass", ".Tt#="), {"Trees", "Tt="}, {"Planks", "="}, {"Collision", "T#"}})
        text += fmt::format(R"(<layer name="{}" {}><data encoding="csv">{}</data></layer>)", name, size,
                            fmt::join(numbers_of(map.rows, cells, ++gid), ","));
    text += R"(<objectgroup name="Things">)";
    for (const auto& [at, to] : map.doors)
        text += fmt::format(R"(<object type="door" x="{}" y="{}" width="16" height="16"><properties>)"
                            R"(<property name="to" value="{}"/></properties></object>)",
                            at.x * 16, at.y * 16, to);
    return text + "</objectgroup></map>";
}

std::string as_ldtk_level(const std::string& name, const MadeMap& map) {
    const int width = static_cast<int>(map.rows[0].size());
    const auto layer = [&](const char* called, const char* type, const std::string& rest) {
        return fmt::format(
            R"({{"__identifier":"{}","__type":"{}","__gridSize":16,"__cWid":{},"__cHei":{},{}}})", called,
            type, width, map.rows.size(), rest);
    };
    Rows tiles;
    int id = 0;
    for (const char* cells : {".Tt#=", "Tt=", "="}) {
        const std::vector<int> numbers = numbers_of(map.rows, cells, ++id);
        for (int i = 0; i < std::ssize(numbers); ++i)
            if (numbers[i] != 0)
                tiles.push_back(fmt::format(R"({{"px":[{},{}],"src":[0,0],"t":{}}})", i % width * 16,
                                            i / width * 16, id));
    }
    Rows doors;
    for (const auto& [at, to] : map.doors)
        doors.push_back(fmt::format(R"({{"__identifier":"door","px":[{},{}],"width":16,"height":16,)"
                                    R"("fieldInstances":[{{"__identifier":"to","__value":"{}"}}]}})",
                                    at.x * 16, at.y * 16, to));
    return fmt::format(
        R"({{"identifier":"{}","worldX":0,"worldY":0,"pxWid":{},"pxHei":{},"layerInstances":[{},{},{}]}})",
        name, width * 16, map.rows.size() * 16,
        layer("Things", "Entities", fmt::format(R"("entityInstances":[{}])", fmt::join(doors, ","))),
        layer("Collision", "IntGrid",
              fmt::format(R"("intGridCsv":[{}])", fmt::join(numbers_of(map.rows, "T#", 1), ","))),
        layer("Art", "Tiles", fmt::format(R"("gridTiles":[{}])", fmt::join(tiles, ","))));
}

struct Making {
    bool is_ldtk = false;
    bool by_pixels = false;
    std::string more = {};  ///< Keys of the world file, each with a comma after it.
};

class SavedGame {
public:
    SavedGame(const MadeGame& game, const Making& how) {
        Rows levels;
        for (const auto& [name, map] : game) {
            if (how.is_ldtk) levels.push_back(as_ldtk_level(name, map));
            if (!how.is_ldtk) folder_.write(name + ".tmx", as_tiled(map));
        }
        if (how.is_ldtk)
            folder_.write(
                "game.ldtk",
                fmt::format(R"({{"jsonVersion":"1.5.3","defs":{{"layers":[],"tilesets":[]}},"levels":[{}]}})",
                            fmt::join(levels, ",")));
        const std::vector<std::string> file{folder_.write(
            "game.world.json",
            fmt::format(R"({{{} "maps": "{}", {}, "units": "cells", "start": "{}:1,1",
                "editor": {{"terrain": [{{"match": {{"layer": "Collision"}}, "is": "solid"}}]}},
                "links": [{{"objects": {{"type": "door", "optional": true}}, "to": "{{to}}"}}]}})",
                        how.more, how.is_ldtk ? "game.ldtk" : ".",
                        how.by_pixels ? R"("bodies": {"hero": "12x12"})" : R"("movement": "tiles")",
                        game.begin()->first))};
        world.emplace(load_world(session_, file, {}));
    }

private:
    Folder folder_;
    Session session_;

public:
    std::optional<World> world;
};

std::vector<Finding> found_by(const std::string& rule, const World& world, const CheckOptions& options) {
    std::vector<Finding> found;
    for (const CheckResult& map : check_world(world, options).maps) {
        for (const Error& error : map.errors)
            FAIL(error.what());
        for (Finding finding : map.findings) {
            finding.file = map.name;
            if (finding.rule == rule) found.push_back(std::move(finding));
        }
    }
    return found;
}

/// Each as `KIND MAP:X,Y`, in cells.
Told in_short(const std::vector<Finding>& findings) {
    Told told;
    for (const Finding& each : findings)
        told.push_back(fmt::format("{} {}:{},{}", each.detail<std::string>("kind").value_or(each.rule),
                                   each.file, each.at.x / 16, each.at.y / 16));
    return told;
}

CheckOptions asking_for(const std::string& rule) {
    return {{}, {{rule, Severity::warning}}};
}

Told told_by(const std::string& rule, const MadeGame& game, const Making& how = {}) {
    return in_short(found_by(rule, *SavedGame(game, how).world, asking_for(rule)));
}

/// What the rule finds in the later revision of a `diff`, before the findings of the earlier are taken off.
Told told_in_diff(const std::string& rule, const MadeGame& before, const MadeGame& after) {
    const SavedGame old(before, {});
    CheckOptions options;
    options.is_diff = true;
    options.earlier = &*old.world;
    return in_short(found_by(rule, *SavedGame(after, {}).world, options));
}

/// A town with three houses. Each door lands one cell from its way back.
MadeGame town() {
    MadeGame game;
    for (int i = 0; i < 3; ++i) {
        const std::string house = fmt::format("house{}", i);
        game["a"].doors.push_back({{2 + 4 * i, 2}, house + ":5,9"});
        game[house].doors.push_back({{5, 10}, fmt::format("a:{},3", 2 + 4 * i)});
    }
    return game;
}

MadeGame with_landing(MadeGame game, const std::string& map, const std::string& to) {
    game[map].doors[0].to = to;
    return game;
}

MadeGame orchard() {
    MadeMap map{Rows(9, "...........")};
    for (int y = 2; y < 9; y += 2)
        map.rows[y] = ".T.T.T.T.T.";
    return {{"a", map}};
}

MadeGame with_cells(MadeGame game, Point at, const std::string& cells) {
    game["a"].rows[at.y].replace(at.x, cells.size(), cells);
    return game;
}

const std::vector<Making> every_making{{false, false}, {false, true}, {true, false}, {true, true}};

}  // namespace

TEST_CASE("round_trip finds the one door that breaks a habit in each editor and kind of movement") {
    for (const Making& how : every_making) {
        CAPTURE(how.is_ldtk, how.by_pixels);
        const auto told = [&](const std::string& map, const std::string& to) {
            return told_by("round_trip", with_landing(town(), map, to), how);
        };
        CHECK(told("house0", "a:3,4").empty());
        CHECK(told("house0", "a:2,9") == Told{"far house0:5,10"});
        CHECK(told("house0", "a:2,2") == Told{"on house0:5,10"});
        CHECK(told("a", "house1:1,1") == Told{"far a:2,2"});
    }
}

TEST_CASE("round_trip is on by default, says the habit, and obeys a baseline and its entry") {
    const MadeGame game = with_landing(town(), "house0", "a:2,9");
    const SavedGame saved(game, {});
    const std::vector<Finding> found = found_by("round_trip", *saved.world, {});
    REQUIRE(found.size() == 1);
    CHECK(found[0].severity == Severity::warning);
    CHECK(found[0].message.ends_with(
        "5 of this game's 6 doors land within 1 cell of the way back; this one lands 7 "
        "cells from the link at cell (2, 2) in a"));
    const Baseline baseline = Baseline::of(check_world(*saved.world).maps, "baseline.json");
    CHECK(found_by("round_trip", *saved.world, {{}, {}, &baseline}).empty());
    CHECK(told_by("round_trip", game,
                  {.more = R"("rules": [{"rule": "round_trip", "except": [[5, 10, 1, 1]]}],)"})
              .empty());
}

TEST_CASE("round_trip keeps quiet where the whole game does the same") {
    MadeGame on_doors = town();
    MadeGame in_the_middle = town();
    for (int i = 0; i < 3; ++i) {
        const std::string house = fmt::format("house{}", i);
        on_doors["a"].doors[i].to = house + ":5,10";
        on_doors[house].doors[0].to = fmt::format("a:{},2", 2 + 4 * i);
        in_the_middle["a"].doors[i].to = house + ":5,4";
        in_the_middle[house].doors[0].to = "a:6,8";
    }
    CHECK(told_by("round_trip", on_doors).empty());
    CHECK(told_by("round_trip", in_the_middle).empty());

    MadeGame onwards;
    for (int i = 0; i < 4; ++i)
        onwards[fmt::format("room{}", i)].doors = {{{3, 1}, fmt::format("room{}:2,1", (i + 1) % 4)}};
    CHECK(told_by("round_trip", onwards).empty());
}

TEST_CASE("round_trip blames the door that is wrong, and not its partner") {
    MadeGame game = town();
    game["a"].doors.push_back({{2, 8}, "house0:9,2"});
    game["house0"].doors.push_back({{9, 1}, "a:2,9"});
    CHECK(told_by("round_trip", game).empty());
    CHECK(told_by("round_trip", with_landing(game, "house0", "a:2,7")) == Told{"other_door house0:5,10"});

    game = town();
    game["shed"] = {};
    CHECK(told_by("round_trip", with_landing(game, "a", "shed:5,9")) == Told{"wrong_map a:2,2"});
    // A link that is broken outright is an error of another rule.
    CHECK(told_by("round_trip", with_landing(game, "a", "nowhere:5,9")).empty());

    game["house1"].doors.push_back(game["house1"].doors[0]);
    CHECK(told_by("round_trip", game) == Told{"doubled house1:5,10"});
}

TEST_CASE("round_trip finds the edges of two maps out of line") {
    const auto edges = [](int east_shift, int west_shift, int spread) {
        MadeGame game;
        for (int y = 4; y < 8; ++y) {
            game["a"].doors.push_back({{11, y}, fmt::format("b:1,{}", 4 + (y - 4) * spread + east_shift)});
            game["b"].doors.push_back({{0, y}, fmt::format("a:10,{}", y + west_shift)});
        }
        return told_by("round_trip", game);
    };
    CHECK(edges(0, 0, 1).empty());
    CHECK(edges(1, 0, 0).empty());
    CHECK(edges(1, 0, 1) == Told{"out_of_line a:11,4"});
    CHECK(edges(1, -1, 1) == Told{"out_of_line a:11,7"});
}

TEST_CASE("a pit beside the stairs may be meant, so only diff tells of it") {
    MadeGame game = town();
    game["house0"].doors.push_back({{9, 1}, "a:2,10"});
    CHECK(told_by("round_trip", game).empty());
    CHECK(told_in_diff("round_trip", town(), game) == Told{"far house0:9,1"});
}

TEST_CASE("doors that miss one map each in their own way are a maze, and those that miss it alike a slip") {
    const auto with_exits = [](const Rows& landings) {
        MadeGame game = town();
        for (int i = 0; i < 6; ++i) {
            const std::string shed = fmt::format("shed{}", i);
            game["house0"].doors.push_back({{2 * i, 0}, shed + ":5,9"});
            game[shed].doors = {{{5, 10}, fmt::format("house0:{},1", 2 * i)}};
        }
        for (int i = 0; i < 3; ++i)
            game[fmt::format("house{}", i)].doors[0].to = landings[i];
        return game;
    };
    const MadeGame maze = with_exits({"a:9,9", "a:1,8", "a:11,11"});
    CHECK(told_by("round_trip", maze).empty());
    CHECK(told_in_diff("round_trip", town(), maze).size() == 3);
    CHECK(told_by("round_trip", with_exits({"a:2,9", "a:6,9", "a:10,9"})).size() == 3);
    CHECK(told_by("round_trip", with_exits({"a:6,9", "a:6,9", "a:6,9"})).size() == 3);
}

TEST_CASE("a landing is far only by the measure of the game's second habit too") {
    MadeGame game = with_landing(town(), "house0", "a:2,6");
    for (int i = 0; i < 3; ++i) {
        game["a"].doors.push_back({{2 + 4 * i, 11}, fmt::format("shed{}:5,9", i)});
        game[fmt::format("shed{}", i)].doors = {{{5, 10}, fmt::format("a:{},10", 2 + 4 * i)}};
    }
    CHECK(told_by("round_trip", game) == Told{"far house0:5,10"});
    game = with_landing(with_landing(game, "shed1", "a:6,9"), "shed2", "a:10,9");
    CHECK(told_by("round_trip", game).empty());
}

TEST_CASE("coming back at the twin of a door may be meant, so only diff tells of it") {
    MadeGame game = town();
    game["a"].doors.push_back({{0, 2}, "house0:5,9"});
    game["house0"].doors[0].to = "a:3,3";
    CHECK(told_by("round_trip", game).empty());
    CHECK(told_in_diff("round_trip", town(), game) == Told{"other_door a:0,2"});
}

TEST_CASE("diff tells of a room that lost its last exit and that only a script may lead to") {
    MadeGame before = town();
    before["cell"].doors = {{{4, 4}, "a:9,9"}};
    MadeGame after = before;
    CHECK(told_in_diff("round_trip", before, after).empty());
    after["cell"].doors.clear();
    CHECK(told_in_diff("round_trip", before, after) == Told{"no_exit cell:4,4"});
    CHECK(told_in_diff("round_trip", after, after).empty());
}

TEST_CASE("diff tells of no island in a game that leaves them everywhere") {
    const MadeMap with_pocket{{"....T.", "....TT"}};
    MadeGame game;
    for (int i = 0; i < 9; ++i)
        game[fmt::format("room{}", i)] = with_pocket;
    CHECK(told_in_diff("island", game, game).size() == 9);
    game["room9"] = with_pocket;
    CHECK(told_in_diff("island", game, game).empty());
    CHECK(told_by("island", game).size() == 10);
}

TEST_CASE("odd_tile finds collision that disagrees with the art, in each editor and kind of movement") {
    for (const Making& how : every_making) {
        CAPTURE(how.is_ldtk, how.by_pixels);
        CHECK(told_by("odd_tile", orchard(), how).empty());
        CHECK(told_by("odd_tile", with_cells(orchard(), {5, 4}, "t"), how) == Told{"open a:5,4"});
        CHECK(told_by("odd_tile", with_cells(orchard(), {4, 5}, "#"), how) == Told{"blocked a:4,5"});
    }
    const SavedGame saved(with_cells(orchard(), {5, 4}, "t"), {});
    CHECK(found_by("odd_tile", *saved.world, {}).empty());
    CHECK(found_by("odd_tile", *saved.world, asking_for("odd_tile")).at(0).message ==
          R"(cell (5, 4) is open, but tile 1 of "land" blocks in 19 of its 20 uses on this ground)");
}

TEST_CASE("odd_tile keeps quiet without a habit, and about bridges, long walls and doors") {
    CHECK(told_by("odd_tile", with_cells(orchard(), {0, 4}, ".t.t.t.t.t.")).empty());
    CHECK(told_by("odd_tile", with_cells(orchard(), {0, 0}, "###########")).empty());
    const MadeGame wood = with_cells(with_cells(orchard(), {0, 6}, "TTTTTTTTTTT"), {0, 4}, "TTTTTTTTTTT");
    CHECK(told_by("odd_tile", with_cells(wood, {4, 2}, "===")).empty());
    CHECK(told_by("odd_tile", with_cells(wood, {4, 2}, "=")) == Told{"open a:4,2"});
    CHECK(told_by("odd_tile", {{"a", {{".....", "...#.", "....."}}}}).empty());
    MadeGame hollow = with_cells(orchard(), {5, 4}, "t");
    hollow["a"].doors = {{{5, 4}, "a:1,1"}};
    CHECK(told_by("odd_tile", hollow).empty());
}

TEST_CASE("in diff, odd_tile looks only at cells whose art or collision changed") {
    const MadeGame before = with_cells(with_cells(orchard(), {0, 6}, "TTTTT.TTTTT"), {5, 4}, "t");
    CHECK(told_in_diff("odd_tile", before, before).empty());
    CHECK(told_in_diff("odd_tile", before, with_cells(before, {1, 2}, "t")) == Told{"open a:1,2"});
    CHECK(told_in_diff("odd_tile", before, with_cells(before, {8, 0}, "t")) == Told{"open a:8,0"});
    MadeGame taller = before;
    taller["a"].rows.insert(taller["a"].rows.begin(), "...........");
    CHECK(told_in_diff("odd_tile", before, taller).empty());
}

TEST_CASE("under tile movement an island is a few open cells that nobody can get to") {
    const MadeGame game =
        with_cells(with_cells(with_cells(orchard(), {4, 3}, "TTT"), {3, 4}, "T...T"), {4, 5}, "TTT");
    CHECK(told_by("island", orchard()).empty());
    CHECK(told_by("island", game) == Told{"island a:5,4"});
    CHECK(told_by("island", game, {true}) == Told{"island a:5,4"});
    CHECK(told_in_diff("island", orchard(), game) == Told{"island a:5,4"});
    const SavedGame saved(game, {});
    CHECK(found_by("island", *saved.world, {}).empty());
    CHECK(found_by("island", *saved.world, asking_for("island")).at(0).message ==
          "cell (5, 4) and 2 more beside it are open, but nobody can get there; that is so of 3 of this "
          "game's 74 "
          "open cells");
    CHECK(told_by("island", game, {.more = R"("rules": [{"rule": "island", "max_area": 2}],)"}).empty());
    MadeGame entered = game;
    entered["a"].doors = {{{9, 0}, "a:4,4"}};
    CHECK(told_by("island", entered).empty());
}

TEST_CASE("habits hold in an RPG Maker game") {
    const Folder folder;
    folder.write("data/System.json", R"({"startMapId": 1, "startX": 1, "startY": 1})");
    // Tile 2 is a wall, and 3 a poster that can be walked on, wherever it hangs.
    folder.write("data/Tilesets.json", R"([null, {"id": 1, "flags": [16, 0, 15, 0]}])");
    const Rows rows{"..........", "..........", "..........", "TTTT=TTTTT",
                    "..........", "..TT......", ".T..T.....", "..TT......"};
    const auto write_map = [&](int number, int y_there) {
        std::vector<int> data = numbers_of(rows, ".T=", 1);
        for (const auto& layer :
             {numbers_of(rows, "T=", 2), numbers_of(rows, "=", 3), numbers_of(rows, "", 0)})
            data.insert(data.end(), layer.begin(), layer.end());
        folder.write(
            fmt::format("data/Map00{}.json", number),
            fmt::format(
                R"({{"width":10,"height":8,"tilesetId":1,"data":[{}],"events":[null,{{"id":1,"x":8,"y":0,)"
                R"("pages":[{{"trigger":1,"list":[{{"code":201,"parameters":[0,{},8,{},0,0]}}]}}]}}]}})",
                fmt::join(data, ","), 3 - number, y_there));
    };
    write_map(1, 1);
    write_map(2, 6);
    Session session;
    const World world = load_world(session, std::vector{folder.path()}, {});
    const std::vector<Finding> far = found_by("round_trip", world, {});
    REQUIRE(far.size() == 1);
    CHECK(far[0].message.find("this one lands 6 cells from") != std::string::npos);
    const auto places = [&](const std::string& rule) {
        std::vector<Point> cells;
        for (const Finding& finding : found_by(rule, world, asking_for(rule)))
            cells.push_back({finding.at.x / 48, finding.at.y / 48});
        return cells;
    };
    CHECK(places("odd_tile") == std::vector<Point>{{4, 3}, {4, 3}});
    CHECK(places("island") == std::vector<Point>{{3, 6}, {3, 6}});
}

TEST_CASE("grid_mismatch runs on an editor's map only if a cell is stated") {
    const auto runs = [](const std::string& more) {
        const std::vector<std::string> checked =
            check_world(*SavedGame(orchard(), {false, true, more}).world).maps[0].checked;
        return std::find(checked.begin(), checked.end(), "grid_mismatch") != checked.end();
    };
    CHECK(!runs(""));
    CHECK(runs(R"("cell": 16,)"));
}

}  // namespace walkbake::test::habits
