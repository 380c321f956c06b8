// Maps whose walls or points were missed, and those that truly have none.
#include "made_maps.hpp"
#include "support/random.hpp"

#include <walkbake/image/write.hpp>

namespace walkbake::test {

namespace {

/// A tileset of two tiles, each 8 pixels a side.
void paint_tiles(const Folder& folder, std::initializer_list<Rect> painted, std::uint8_t alpha = 255) {
    StringOutput png;
    write_png(png, with_rects({16, 8}, painted), {255, 0, 0, alpha}, {});
    folder.write("t.png", png.take());
}

}  // namespace

TEST_CASE("markers block whole unless pixels are asked for, and art and slopes by their pixels") {
    const Folder folder;
    const std::string map = MadeMap{{1, 1}}.layer("Collision", "1").save(folder);
    const auto blocked = [&](std::initializer_list<Rect> painted, std::uint8_t alpha,
                             const ImportOptions& options = {}) {
        paint_tiles(folder, painted, alpha);
        return count_set(Imported(map, options).solid);
    };
    CHECK(blocked({}, 255) == 64);
    CHECK(blocked({{1, 1, 6, 6}}, 255) == 64);
    CHECK(blocked({{2, 3, 2, 2}}, 255) == 64);
    CHECK(blocked({{0, 3, 8, 2}, {3, 0, 2, 8}}, 60) == 64);
    CHECK(Imported(map).messages ==
          Containing{R"(note: the markers in layer "Collision" block whole tiles)"});
    CHECK(Imported(map).messages.find("warning") == std::string::npos);
    CHECK(Imported(map).scene.doubts.empty());

    const ImportOptions by_pixels = choosing({.tiles = TileCover::alpha});
    CHECK(blocked({{1, 1, 6, 6}}, 255, by_pixels) == 36);
    CHECK(blocked({}, 255, by_pixels) == 0);
    CHECK(Imported(map, by_pixels).scene.doubts.size() == 1);

    for (const std::uint8_t alpha : {std::uint8_t{60}, std::uint8_t{255}}) {
        CHECK(blocked({{0, 4, 8, 4}}, alpha) == 32);
        CHECK(blocked({{0, 0, 2, 8}, {0, 3, 5, 5}, {0, 6, 8, 2}}, alpha) == 37);
        CHECK(Imported(map).messages.find("warning") == std::string::npos);
    }
}

TEST_CASE("a blank tile beside painted ones blocks if it says so, and is a doubt in a collision layer") {
    const Folder folder;
    paint_tiles(folder, {{0, 4, 8, 4}});
    const std::string both =
        xml_tile(0, xml_property("solid", "true")) + xml_tile(1, xml_property("solid", "true"));
    const std::string art = MadeMap{{2, 1}, {8, 8}, both}.layer("Props", "1,2").save(folder);
    CHECK(Imported(art, choosing({.where = {"solid=true"}})).solid ==
          with_rects({16, 8}, {{0, 4, 8, 4}, {8, 0, 8, 8}}));
    CHECK(Imported(art, choosing({.layers = {"Props"}})).solid == with_rects({16, 8}, {{0, 4, 8, 4}}));
    CHECK(ImportedRun(art, choosing({.layers = {"Props"}})).doubts.empty());

    const std::string map = MadeMap{{2, 1}}.layer("Collision", "1,2").save(folder);
    CHECK(ImportedRun(map).doubts.at(0).problem() == Containing{R"(cannot tell whether tile 1 of "t")"});
    CHECK(ImportedRun(map, choosing({.tiles = TileCover::alpha})).doubts.empty());
    CHECK(ImportedRun(map, choosing({.tiles = TileCover::full})).doubts.empty());
}

TEST_CASE("a hidden layer counts if it is named for walls, and else is a doubt if it would block") {
    const Folder folder;
    const auto run = [&](const std::string& name, const std::string& gids, const Texts& layers = {}) {
        MadeMap map{.tiles = xml_tile(0, xml_property("solid", "true"))};
        map.layer("Ground", "1,0,0,0").layer(name, gids, "visible='0'");
        return ImportedRun(map.save(folder),
                           {.editor = {layers, {"solid=true"}}, .movement = Movement::tiles});
    };
    CHECK(run("Collision", "0,0,1,0").scene().tiles->blocked == drawn({"#.#."}));
    CHECK(run("Collision", "0,0,1,0").doubts.empty());
    CHECK(run("Draft", "0,0,1,0").doubts.at(0).problem() == Containing{R"(layer "Draft")"});
    CHECK(run("Draft", "0,0,1,0", {"Ground"}).doubts.empty());
    CHECK(run("Draft", "0,0,2,0").doubts.empty());
}

TEST_CASE("each map without walls must have the layer of a solid rule, alone, among others or joined") {
    const Folder folder;
    MadeMap{}.layer("Walls", "1,0,0,0").save(folder, "maps/a.tmx");
    const std::string joined = folder.write(
        "w.world", R"({"maps": [{"fileName": "maps/a.tmx"}, {"fileName": "maps/b.tmx", "x": 32}]})");
    const auto doubts = [&](const MadeMap& second, const std::string& pick) {
        const std::string alone = second.save(folder, "maps/b.tmx");
        ImportOptions options = with_terrain(folder, "tiles", R"({"is": "solid", "match": {)" + pick + "}}");
        const std::size_t count = ImportedRun(folder / "maps", options).doubts.size();
        CHECK(ImportedRun(alone, options).doubts.size() == count);
        options.editor.world = true;
        CHECK(ImportedRun(joined, options).doubts.size() == count);
        return count;
    };
    const MadeMap renamed = MadeMap{}.layer("Walls copy", "1,0,0,0");
    CHECK(doubts(MadeMap{}, R"("layer": "Walls")") == 1);
    CHECK(doubts(renamed, R"("layer": "Walls", "tile": 0)") == 1);
    CHECK(ImportedRun(joined, {.editor = {.world = true}, .movement = Movement::tiles}).doubts.size() == 1);
    CHECK(doubts(renamed, R"("layer": "Walls", "optional": true)") == 0);
    CHECK(doubts(renamed, R"("layer": "Wall*")") == 0);
    CHECK(doubts(MadeMap{}.layer("walls", "0,0,0,0"), R"("layer": ["Rocks", "Walls"])") == 0);
    CHECK(doubts(MadeMap{}.layer("Walls", "2,2,2,2"), R"("layer": "Walls", "tile": 0)") == 0);

    renamed.save(folder, "maps/b.tmx");
    const std::string of_a = R"({"is": "solid", "match": {"layer": "Walls", "level": "a"}})";
    CHECK(ImportedRun(folder / "maps", with_terrain(folder, "tiles", of_a)).doubts.empty());
}

TEST_CASE("a map that uses none of its tileset's walls is no doubt, but a tile that it lacks is") {
    const Folder folder;
    const MadeMap open =
        MadeMap{.tiles = "<tile id='1'><objectgroup><object width='2' height='8'/></objectgroup></tile>"}
            .layer("Ground", "1,1,1,1")
            .objects("Things", "<object type='door' width='8' height='8'/>");
    const std::string map =
        folder.write("map.tmx", replaced(read_file(open.save(folder)), "name='t'", "name='t' tilecount='6'"));
    const auto doubts = [&](const std::string& rule) {
        return ImportedRun(map, configured(folder, R"("links": [{"objects": {"type": "door"}, "to": "0,0"}],
            "editor": {"terrain": {"is": "solid", )" + rule +
                                                       "}}"))
            .doubts.size();
    };
    CHECK(doubts(R"("match": {"tile": 5})") == 0);
    CHECK(doubts(R"("match": {"tile": 6})") == 1);
    CHECK(doubts(R"("match": {"tile": "*"}, "tiles": "shapes")") == 0);
    CHECK(doubts(R"("match": {"type": "wall"})") == 0);
}

TEST_CASE("a damaged Tiled project is an error only for a map that uses a class") {
    const Folder folder;
    folder.write("game.tiled-project", "{");
    const auto map = [&](const std::string& attributes) {
        return MadeMap{}.objects("Walls", xml_object("width='8' height='8' " + attributes)).save(folder);
    };
    CHECK(count_set(Imported(map("")).solid) == 64);
    CHECK(import_error(map("type='rock'")) == Containing{"game.tiled-project:1: the map's classes"});
}

TEST_CASE("walls that are all hidden are a doubt, and a map without walls is none") {
    const Folder folder;
    const auto doubts = [&](const MadeMap& map, const ImportOptions& options) {
        return ImportedRun(map.save(folder), options).doubts.size();
    };
    const std::string wall = "<object type='wall' width='8' height='8'/>";
    const std::string spawn = "<object name='spawn' width='8' height='8'/>";
    const ImportOptions by_type = choosing({.where = {"type=wall"}});
    CHECK(doubts(MadeMap{}.objects("Things", wall, "visible='0'"), by_type) == 1);
    CHECK(doubts(MadeMap{}.objects("Walls", replaced(wall, "/>", " visible='0'/>")), {}) == 0);
    CHECK(doubts(MadeMap{}.objects("Walls", wall, "visible='0'"), {}) == 0);
    CHECK(doubts(MadeMap{}.layer("Floor", "1,1,1,1").objects("Things", spawn, "visible='0'"), by_type) == 0);
    CHECK(doubts(MadeMap{}.layer("Walls", "0,0,0,0"), {}) == 0);

    MadeMap tiled{.tiles = xml_tile(0, xml_property("collides", "true"))};
    const ImportOptions by_property = choosing({.where = {"collides=true"}, .tiles = TileCover::full});
    CHECK(doubts(tiled.layer("Floor", "2,2,2,2"), by_property) == 0);
    CHECK(doubts(tiled, choosing({.where = {"collides=ture"}})) == 1);
    CHECK(doubts(tiled.layer("Rocks", "0,1,0,0", "visible='0'"), by_property) == 1);
    CHECK(doubts(tiled, with_terrain(folder, "tiles",
                                     R"({"match": {"tile": 0, "visible": true}, "is": "solid"})")) == 1);
}

TEST_CASE("a terrain rule that matches nothing gets a warning, and is a doubt if nothing else blocks") {
    const Folder folder;
    const std::string map = MadeMap{}.layer("Colision", "1,0,0,0").layer("Empty", "0,0,0,0").save(folder);
    const auto with_layers = [&](const std::string& first, const std::string& second) {
        return ImportedRun(map, with_terrain(folder, "tiles",
                                             fmt::format(R"({{"match": {{"layer": "{}"}}, "is": "solid"}},
            {{"match": {{"layer": "{}"}}, "is": "solid"}})",
                                                         first, second)));
    };
    const ImportedRun renamed = with_layers("Lava", "Collision");
    CHECK(renamed.doubts.size() == 1);
    CHECK(with_layers("Empty", "Collision").doubts.empty());
    CHECK(with_layers("Collision", "Empty").doubts.empty());
    CHECK(renamed.messages == Containing{"config.json:2: warning: terrain rule 2 matches nothing"});
    CHECK(renamed.messages == Containing{R"(did you mean "Colision")"});
    CHECK(with_layers("Colision", "Lava").doubts.empty());
    CHECK(with_layers("Empty", "Empty").doubts.empty());
}

TEST_CASE("what one map of a run lacks is judged by all of them") {
    const Folder folder;
    MadeMap{.tiles = xml_tile(0, xml_property("solid", "true"))}
        .layer("Floor", "1,0,0,0")
        .objects("Things", "<object type='warp'/>")
        .save(folder, "maps/a.tmx");
    MadeMap{.tiles = xml_tile(0, xml_property("solid", "false"))}
        .layer("Floor", "1,0,0,0")
        .save(folder, "maps/b.tmx");
    const auto run = [&](const std::string& where, const std::string& pick) {
        return ImportedRun(
            folder / "maps",
            configured(
                folder,
                fmt::format(
                    R"("movement": "tiles", "editor": {{"where": "{}"}}, "points": {{"to {{type}}": {{{}}}}})",
                    where, pick)));
    };
    const ImportedRun sound = run("solid=true", R"("type": "warp")");
    CHECK(sound.doubts.empty());
    CHECK(sound.messages == Containing{"b.tmx: warning: nothing blocks"});
    CHECK(error_of([&] { run("soild=true", R"("type": "warp")"); }) == Containing{R"(did you mean "solid")"});

    const ImportedRun misspelt = run("solid=true", R"("type": "wrap")");
    REQUIRE(misspelt.doubts.size() == 1);
    CHECK(misspelt.doubts[0].what() ==
          Containing{R"(no object of any map matches point "to {type}"; for "type", did you mean "warp")"});
    const ImportedRun optional = run("solid=true", R"("type": "wrap", "optional": true)");
    CHECK(optional.doubts.empty());
    CHECK(optional.scene().optional_points == Texts{"to *"});
}

TEST_CASE("a map among others that has lost the property or the tileset of its walls is a doubt") {
    const Folder folder;
    const std::string sound = read_file(MadeMap{.tiles = xml_tile(0, xml_property("solid", "true"))}
                                            .layer("Floor", "1,2,2,2")
                                            .save(folder, "maps/a.tmx"));
    const auto doubts = [&](const std::string& from, const std::string& to, const ImportOptions& options) {
        folder.write("maps/b.tmx", replaced(sound, from, to));
        return ImportedRun(folder / "maps", options).doubts.size();
    };
    const auto solid = [&](const std::string& pick) {
        return with_terrain(folder, "tiles", R"({"is": "solid", "match": {)" + pick + "}}");
    };
    const ImportOptions by_flag{.editor = {.where = {"solid=true"}}, .movement = Movement::tiles};
    CHECK(doubts("solid", "hard", by_flag) == 1);
    CHECK(doubts("1,2,2,2", "2,2,2,2", by_flag) == 0);
    CHECK(doubts("solid", "hard", solid(R"("fields": {"solid": true})")) == 1);
    CHECK(doubts("name='t'", "name='u'", solid(R"("tileset": "t")")) == 1);
    CHECK(doubts("name='t'", "name='u'", solid(R"("tileset": "t", "optional": true)")) == 0);
    CHECK(doubts("name='t'", "name='u'", solid(R"("tileset": "t", "level": "a")")) == 0);
    CHECK(doubts("1,2,2,2", "0,0,0,0", solid(R"("tileset": "t")")) == 0);
}

TEST_CASE("terrain rules that make no wall are a doubt beside a layer that is named for walls") {
    const Folder folder;
    const auto doubts = [&](const std::string& layer, const std::string& more) {
        const std::string map = MadeMap{}.layer(layer, "0,1,0,0").layer("Grass", "2,2,2,2").save(folder);
        const std::string rules = R"({"match": {"layer": "Grass"}, "cost": 2})" + more;
        return ImportedRun(map, with_terrain(folder, "tiles", rules)).doubts.size();
    };
    CHECK(doubts("Collision", "") == 1);
    CHECK(doubts("Flowers", "") == 0);
    CHECK(doubts("Collision", R"(, {"match": {"layer": "Collision"}, "is": "solid"})") == 0);
    CHECK(doubts("Collision", R"(, {"match": {"layer": "Collision"}, "is": "ignored"})") == 0);
}

TEST_CASE("an IntGrid value that is neither defined nor placed is a doubt") {
    const Folder folder;
    const std::string map = folder.write("g.ldtk", R"({"jsonVersion": "1.5.3", "defs": {}, "levels": [
        {"identifier": "A", "iid": "A", "worldX": 0, "worldY": 0, "pxWid": 32, "pxHei": 16, "layerInstances": [
        {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 1,
         "intGridCsv": [0, 1]}]}]})");
    CHECK(ImportedRun(map, choosing({.values = {7}})).doubts.size() == 1);
    CHECK(ImportedRun(map, choosing({.values = {1, 7}})).doubts.empty());
}

TEST_CASE("a slip that makes a map's only wall vanish is refused or doubted") {
    const Folder folder;
    folder.write_png("t.png", with_rects({16, 8}, {{0, 0, 8, 8}}));
    const std::string of_tiles = read_file(MadeMap{.tiles = xml_tile(0, xml_property("collides", "true"))}
                                               .layer("Walls", "0,1,0,0")
                                               .save(folder));
    const std::string of_objects = read_file(
        MadeMap{}.objects("Walls", "<object type='rock' x='8' width='8' height='8'/>").save(folder));
    const std::pair<std::string, std::string> setups[] = {
        {of_tiles, ""},
        {of_tiles, R"("layers": "Walls")"},
        {of_tiles, R"("where": {"collides": true})"},
        {of_tiles, R"("terrain": {"match": {"layer": "Walls", "tile": 0}, "is": "solid"})"},
        {of_tiles, R"("terrain": {"match": {"fields": {"collides": true}, "visible": true}, "is": "solid"})"},
        {of_objects, ""},
        {of_objects, R"("where": {"type": "rock"})"},
        {of_objects, R"("terrain": {"match": {"type": "rock"}, "is": "solid"})"}};
    const std::pair<std::string, std::string> slips[] = {{"'Walls'", "'Walls' visible='0'"},
                                                         {"'Walls'", "'Wals'"},
                                                         {"collides", "colides"},
                                                         {R"("true")", R"("yes")"},
                                                         {"'rock'", "'stone'"},
                                                         {"<object ", "<object visible='0' "},
                                                         {"t.png", "gone.png"}};

    Random random(12);
    int caught = 0;
    for (int round = 0; round < 200; ++round) {
        auto [map, editor] = setups[random.next() % std::size(setups)];
        for (int i = random.between(1, 2); i > 0; --i) {
            const auto& [from, to] = slips[random.next() % std::size(slips)];
            if (const std::size_t at = map.find(from); at != std::string::npos)
                map.replace(at, from.size(), to);
        }
        ImportOptions options = configured(folder, R"("editor": {)" + editor + "}");
        options.movement = random.percent(50) ? Movement::tiles : Movement::pixels;
        CAPTURE(map, editor);
        try {
            const Imported imported(folder.write("map.tmx", map), options);
            REQUIRE((imported.solid.test(12, 4) || !imported.scene.doubts.empty()));
            caught += imported.scene.doubts.empty() ? 0 : 1;
        } catch (const Error&) {
            ++caught;
        }
    }
    CHECK(caught > 50);
}

}  // namespace walkbake::test
