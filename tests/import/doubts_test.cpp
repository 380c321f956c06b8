// Maps whose walls or points were missed, and those that truly have none.
#include "made_maps.hpp"
#include "support/random.hpp"

#include <walkbake/image/write.hpp>

namespace walkbake::test {

TEST_CASE("tiles that are markers are named as such, and blank ones are a doubt") {
    const Folder folder;
    const std::string map = MadeMap{}.layer("Walls", "0,1,0,0").save(folder);
    const auto with_tile = [&](Rect painted, std::uint8_t alpha, const ImportOptions& options = {}) {
        StringOutput png;
        write_png(png, with_rects({8, 8}, {painted}), {255, 0, 0, alpha}, {});
        folder.write("t.png", png.take());
        return ImportedRun(map, options);
    };
    const ImportedRun blank = with_tile({}, 255);
    REQUIRE(blank.doubts.size() == 1);
    CHECK(blank.doubts[0].remedy() == Containing{"--tiles full"});
    CHECK(with_tile({}, 255, choosing({.tiles = TileCover::full})).doubts.empty());
    CHECK(with_tile({0, 0, 8, 8}, 60, {.solid = {.tolerance = 96}}).doubts.size() == 1);

    const ImportedRun inset = with_tile({1, 1, 6, 6}, 255);
    CHECK(inset.doubts.empty());
    CHECK(inset.scene().advice == Containing{"inset, like markers: --tiles full"});
    const ImportedRun faint = with_tile({0, 0, 8, 8}, 60);
    CHECK(faint.messages == Containing{"translucent, like markers; --tiles full"});
    CHECK(faint.messages.find("--tolerance") == std::string::npos);
    CHECK(with_tile({0, 3, 8, 5}, 255).scene().advice.empty());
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
    CHECK(doubts(MadeMap{}.objects("Walls", replaced(wall, "/>", " visible='0'/>")), {}) == 1);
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
    const ImportedRun renamed = with_layers("Empty", "Collision");
    CHECK(renamed.doubts.size() == 1);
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
    MadeMap{}.layer("Floor", "1,0,0,0").save(folder, "maps/b.tmx");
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
    CHECK(sound.messages ==
          Containing{R"(b.tmx: warning: nothing blocks: no tile, object or layer has the property "solid")"});
    CHECK(error_of([&] { run("soild=true", R"("type": "warp")"); }) == Containing{R"(did you mean "solid")"});

    const ImportedRun misspelt = run("solid=true", R"("type": "wrap")");
    REQUIRE(misspelt.doubts.size() == 1);
    CHECK(misspelt.doubts[0].what() ==
          Containing{R"(no object of any map matches point "to {type}"; for "type", did you mean "warp")"});
    const ImportedRun optional = run("solid=true", R"("type": "wrap", "optional": true)");
    CHECK(optional.doubts.empty());
    CHECK(optional.scene().optional_points == Texts{"to *"});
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
