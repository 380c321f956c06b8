// `init` on an editor's maps. Each game here says the same things in another team's words.
#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/image/write.hpp>

#include <fmt/format.h>

namespace walkbake::test {
namespace {

constexpr Rgba red_marker{255, 0, 0, 120};

/// Maps of 6 by 4 tiles of 16 pixels. A wall parts the left from the right, but for its lowest tile.
struct Studio : Folder {
    std::string tile_details;
    std::string layer_name = "Collision";
    std::string cells = "0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,0,0,0";

    explicit Studio(Rgba first = red_marker, Rgba second = {}, int inset = 0) {
        Bitmap left({32, 16});
        fill(left, {inset, inset, 16 - 2 * inset, 16 - 2 * inset});
        StringOutput png;
        walkbake::write_png(png, left, first, second);
        write("game/art/tiles.png", png.take());
    }

    void add_map(const std::string& name, const std::string& objects) const {
        write(
            "game/maps/" + name + ".tmx",
            fmt::format(R"(<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2">
              <image source="../art/tiles.png" width="32" height="16"/>{}</tileset>
            <layer name="{}" width="6" height="4"><data encoding="csv">{}</data></layer>
            <objectgroup name="Things">{}</objectgroup></map>)",
                        tile_details, layer_name, cells, objects));
    }

    Json init() const { return run(*this, {"init", "game", "--force"}).json(); }
    Outcome check() const { return run(*this, {"check", "game/game.world.json"}); }

    /// The solid pixels of one map, under the level file that `init` writes for it.
    double solid_pixels() const {
        add_map("a", "");
        REQUIRE(run(*this, {"init", "game/maps/a.tmx", "--force"}).status == 0);
        CHECK(run(*this, {"check", "game/maps/a.level.json"}).status == 0);
        return run(*this, {"mask", "game/maps/a.level.json"}).json().at("solid_pixels").number();
    }
};

using Properties = std::vector<std::pair<std::string, std::string>>;

std::string thing(int id, const std::string& attributes, Point at, const Properties& properties = {}) {
    std::string text;
    for (const auto& [name, value] : properties)
        text += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
    return fmt::format(
        R"(<object id="{}" {} x="{}" y="{}" width="16" height="16"><properties>{}</properties></object>)", id,
        attributes, at.x, at.y, text);
}

std::string hero() {
    return thing(1, R"(name="Player")", {16, 16});
}

std::vector<std::string> visited(const Outcome& check) {
    std::vector<std::string> names;
    for (const Json& name : check.json().at("world").at("visited").items())
        names.push_back(name.string());
    return names;
}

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

TEST_CASE("init reads a map's name in the letter case that check does") {
    const Studio studio;
    const auto door = [](const std::string& to) {
        return thing(2, R"(type="warp")", {80, 0}, {{"map", to}, {"x", "1"}, {"y", "3"}});
    };
    studio.add_map("town", door("Cave"));
    studio.add_map("cave", door("TOWN"));
    CHECK(resolved_links(studio) == 0);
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
