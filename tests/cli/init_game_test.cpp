// `init` on an editor's maps. Each game here says the same things in another team's words.
#include "studio.hpp"
#include "support/random.hpp"

namespace walkbake::test {
namespace {

/// Holds what `init` reports to what `check` finds in the file that it wrote. Returns the links that resolve.
int resolved_links(const Studio& studio) {
    int count = 0;
    int resolved = 0;
    for (const Json& link : studio.init().at("links").items()) {
        count += link.at("count").integer(1, 99);
        resolved += link.at("resolved").integer(1, 99);
    }
    const Outcome check = studio.check();
    CAPTURE(studio.read("game/game.world.json"), check.out, check.err);
    REQUIRE(check.status != 2);
    int broken = 0;
    for (const Json& finding : check.json().at("findings").items()) {
        const auto kind = finding.find("kind");
        for (const char* fault : {"no_map", "no_point", "outside"})
            broken += kind && kind->string() == fault ? 1 : 0;
    }
    CHECK(check.json().at("world").at("links").number() == count);
    CHECK(broken == count - resolved);
    return resolved;
}

}  // namespace

TEST_CASE("init makes marker tiles block their whole square") {
    for (const auto& [colour, inset] : {std::pair{red_marker, 0}, {Rgba{}, 0}, {Rgba{255, 0, 0, 255}, 2}}) {
        const Studio studio(colour, {}, inset);
        CHECK(studio.solid_pixels() == 3 * 256);
        CHECK(studio.read("game/maps/a.level.json") == Containing{R"("tiles": "full")"});
    }
    Studio posts({90, 60, 30, 255}, {}, 5);
    posts.layer_name = "Obstacles";
    CHECK(posts.solid_pixels() == 3 * 6 * 6);
}

TEST_CASE("init sees which tile of a collision layer blocks") {
    const Rgba other = GENERATE(Rgba{}, Rgba{0, 255, 0, 120});
    Studio studio(red_marker, other);
    studio.layer_name = GENERATE("Collision", "Meta");
    studio.cells = "2,2,2,1,2,2, 2,2,2,1,2,2, 2,2,2,1,2,2, 2,2,2,2,2,2";
    studio.add_map("a", hero());
    CHECK(studio.init().at("terrain").items().at(0).at("rule").at("match").at("tile").number() == 0);
    CHECK(studio.solid_pixels() == 3 * 256);
}

TEST_CASE("init finds walls by a property or by their shapes") {
    Studio studio({9, 9, 9, 255}, {200, 200, 200, 255});
    studio.layer_name = "Ground";
    studio.cells = "2,2,2,1,2,2, 2,2,2,1,2,2, 2,2,2,1,2,2, 2,2,2,2,2,2";
    studio.add_map("a", "");
    const Outcome nothing = run(studio, {"init", "game"});
    CHECK(nothing.status == 2);
    CHECK(nothing.err == Containing{R"(--layer NAME or --where PROPERTY=VALUE; the layers are "Ground")"});

    for (const char* property :
         {R"(name="isSolid" type="bool" value="true")", R"(name="walkable" value="no")"}) {
        studio.tile_details =
            fmt::format(R"(<tile id="0"><properties><property {}/></properties></tile>)", property);
        CHECK(studio.solid_pixels() == 3 * 256);
    }
    studio.tile_details =
        R"(<tile id="0"><objectgroup><object x="0" y="0" width="4" height="16"/></objectgroup></tile>)";
    CHECK(studio.solid_pixels() == 3 * 64);
}

TEST_CASE("init finds links however a team writes them") {
    // A door's fields, given the map that it leads to, and the units that follow.
    using Door = Properties (*)(const std::string&);
    const auto [door, units] = GENERATE(table<Door, std::string>({
        {[](const std::string& to) {
             return Properties{{"zielKarte", to}, {"zx", "1"}, {"zy", "3"}};
         },
         "cells"},
        {[](const std::string& to) {
             return Properties{{"map", "maps/" + to + ".tmx"}, {"toX", "24"}, {"toY", "56"}};
         },
         "pixels"},
        {[](const std::string& to) {
             return Properties{{"level", to}, {"marker", "mat"}};
         },
         "cells"},
        {[](const std::string& to) {
             return Properties{{"room", to}, {"target_tag", "m1"}};
         },
         "cells"},
        {[](const std::string& to) {
             return Properties{{"target", to + ":mat"}};
         },
         "cells"},
        {[](const std::string& to) {
             return Properties{{"do1", "say hi"}, {"do2", "goto " + to + " 1 3 fade"}};
         },
         "cells"},
        {[](const std::string& to) {
             return Properties{{"leads_to", to}};
         },
         "cells"},
    }));
    const Studio studio;
    const std::string fittings = thing(2, R"(name="mat")", {16, 48}, {{"tag", "m1"}}) +
                                 thing(3, R"(type="jukebox")", {0, 0}, {{"track", "cave.ogg"}}) +
                                 thing(4, R"(type="sign")", {32, 0}, {{"text", "attic"}});
    studio.add_map("town", hero() + fittings + thing(5, R"(type="Hatch")", {80, 0}, door("cave")));
    studio.add_map("cave", fittings + thing(5, R"(type="Hatch")", {80, 0}, door("town")));
    studio.add_map("attic", fittings);
    CAPTURE(door("cave")[0].first);

    const Json report = studio.init();
    CAPTURE(studio.read("game/game.world.json"));
    CHECK(report.at("units").string() == units);
    CHECK(report.at("start").string() == "town:Player");
    const Outcome check = studio.check();
    CHECK(check.status == 0);
    CHECK(check.json().at("world").at("links").number() == 2);
    CHECK(visited(check) == std::vector<std::string>{"cave", "town"});
}

TEST_CASE("init writes aliases for a habit of spelling, and not for a slip") {
    const Studio studio;
    const auto door = [](const std::string& to) {
        return thing(2, R"(type="warp")", {80, 0}, {{"map", to}, {"x", "1"}, {"y", "3"}});
    };
    studio.add_map("town", door("Cave"));
    studio.add_map("cave", door("TOWN"));
    CHECK(resolved_links(studio) == 2);
    CHECK(studio.read("game/game.world.json") ==
          Containing{R"("aliases": {"Cave": "cave", "TOWN": "town"})"});
    studio.add_map("town", door("cave"));
    CHECK(resolved_links(studio) == 1);
    CHECK(studio.read("game/game.world.json") == Containing{"In 1 of 2 "});
}

TEST_CASE("check resolves just the links that init counts, in games full of slips") {
    Random random(22);
    const auto one_of = [&](const std::vector<std::string>& texts) {
        return texts[static_cast<std::size_t>(random.between(0, static_cast<int>(texts.size()) - 1))];
    };
    const std::vector<std::string> names{"town", "cave", "Attic"};
    int resolved = 0;
    for (int game = 0; game < 18; ++game) {
        const Studio studio;
        for (std::size_t map = 0; map < names.size(); ++map) {
            std::string objects = thing(1, R"(name="mat")", {16, 48}, {{"tag", "m1"}});
            for (int door = 1; door <= 2; ++door) {
                const std::string& name = names[(map + static_cast<std::size_t>(door)) % names.size()];
                const std::string to =
                    one_of({name, name, "maps/" + name + ".tmx", name, "X" + name, "CAVE"});
                const std::string x = one_of({"1", "2", "2.5", "4", "0", "700", "left"});
                const std::string point = one_of({"mat", "mat", "mat", "Mat", "rug"});
                const Properties habits[] = {
                    {{"map", to}, {"x", x}, {"y", "3"}},
                    {{"map", to}, {"marker", point}},
                    {{"room", to}, {"target_tag", one_of({"m1", "M1", "m2"})}},
                    {{"do", fmt::format("goto {} {} 3", to, x)}},
                    {{"target", fmt::format("{}:{}", to, point)}},
                    {{"leads_to", to}},
                };
                objects += thing(1 + door, R"(type="door")", {80, 16 * door}, habits[game % 6]);
            }
            studio.add_map(names[map], objects);
        }
        CAPTURE(game);
        resolved += resolved_links(studio);
    }
    CHECK(resolved > 30);
}

TEST_CASE("init follows a reference from door to door, but not from a lever") {
    const Studio studio;
    const auto referring = [](int id, const char* type, int to) {
        return fmt::format(R"(<object id="{}" type="{}" x="{}" y="0" width="16" height="16"><properties>
            <property name="other" type="object" value="{}"/></properties></object>)",
                           id, type, id * 16, to);
    };
    studio.add_map("a", referring(1, "portal", 4) + referring(4, "portal", 1) + referring(2, "lever", 1));
    CHECK(resolved_links(studio) == 2);
}

TEST_CASE("init writes no file that check could not load") {
    Studio studio;
    studio.layer_name = "Ground";
    studio.tile_details =
        R"(<tile id="0"><properties><property name="collide_up" value="true"/></properties></tile>)";
    studio.add_map("a", thing(1, R"(name="Player")", {-64, 0}));
    const Outcome no_map = run(studio, {"init", "game", "--start", "A:1,1"});
    CHECK(no_map.status == 2);
    CHECK(no_map.err == Containing{R"(--start: there is no map called "A")"});
    CHECK(run(studio, {"init", "game", "--movement", "pixels"}).status == 2);
    // Neither left a file behind, and a player outside the map is no start.
    CHECK(run(studio, {"init", "game"}).err == Containing{"is a guess"});
    CHECK(studio.check().status == 0);

    studio.write("game/maps/torn.tmx", "<map");
    CHECK(run(studio, {"init", "game", "--force"}).err == Containing{"this file is left out"});
    CHECK(studio.check().status == 0);
    CHECK(run(studio, {"init", "game/maps/torn.tmx"}).status == 2);
}

TEST_CASE("init guesses a start on open ground, says so, and loses no file") {
    const Studio studio;
    studio.add_map("a", "");
    const Outcome first = run(studio, {"init", "game"});
    CHECK(first.err == Containing{"is a guess"});
    CHECK(studio.check().status == 0);
    CHECK(run(studio, {"init", "game"}).err == Containing{"--force"});
    REQUIRE(run(studio, {"init", "game/maps", "--start", "a:5,0", "-o", "b/c.world.json"}).status == 0);
    CHECK(run(studio, {"check", "b/c.world.json"}).status == 0);
}

TEST_CASE("init joins the levels of an LDtk project that touch") {
    const Folder folder;
    REQUIRE(run(folder, {"init", source_path("samples/editors/vault.ldtk"), "-o", "v.world.json"}).status ==
            0);
    CHECK(folder.read("v.world.json") == Containing{R"("world": true)"});
    CHECK(visited(run(folder, {"check", "v.world.json"})) == std::vector<std::string>{"vault"});
}

TEST_CASE("init needs only the start to read a real game as its own world file does", "[data]") {
    const Folder folder;
    REQUIRE(run(folder, {"init", data_path("games/tmw"), "--start", "009-1:50,40", "-o", "a.world.json"})
                .status == 0);
    const Outcome ours = run(folder, {"check", "a.world.json"});
    const Outcome theirs = run(folder, {"check", data_path("games/tmw/tmw.world.json")});
    CHECK(ours.json().at("world").at("links").number() == 861);
    CHECK(visited(ours) == visited(theirs));
    CHECK(ours.json().at("findings").items().size() == theirs.json().at("findings").items().size());
}

TEST_CASE("init makes a layer optional that a map without walls lacks") {
    Studio studio;
    studio.add_map("a", hero());
    studio.add_map("b", "");
    REQUIRE(run(studio, {"init", "game"}).status == 0);
    CHECK(studio.read("game/game.world.json").find("optional") == std::string::npos);

    studio.layer_name = "Ground";
    studio.cells = "0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0";
    studio.add_map("b", "");
    CHECK(run(studio, {"init", "game", "--force"}).err == Containing{R"(nothing blocks in "b")"});
    CHECK(studio.check().status != 2);
}

}  // namespace walkbake::test
