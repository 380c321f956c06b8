// What the commands say of RPG Maker games whose events matter.
#include "rpg_game.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

namespace walkbake::test::rpg {
namespace {

/// A room whose door leads back to the start.
const Map back_room{{"..."}, {{"Back", 2, {on_floor(transfer(1, 0))}}}};

Event door_at(int x, std::string conditions = {}) {
    return {"Door", x, {on_floor(transfer(2, 0), std::move(conditions))}};
}

Outcome checked(const Game& game, const std::vector<std::pair<std::string, std::string>>& more_files = {}) {
    const Folder folder;
    game.save(folder);
    for (const auto& [name, text] : more_files)
        folder.write(name, text);
    return run(folder, {"check", "."});
}

/// Every map is entered, and nothing is found but that its doors do not pair up.
void require_sound(const Outcome& outcome) {
    INFO(outcome.err);
    const Json report = outcome.json();
    CHECK(outcome.status == 0);
    for (const Json& finding : report.at("findings").items())
        CHECK(finding.at("rule").string() == "round_trip");
    CHECK(std::ssize(report.at("world").at("visited").items()) ==
          report.at("world").at("maps").integer(1, 9));
}

void require_error(const Outcome& outcome, const std::string& text) {
    CHECK(outcome.status == 1);
    CHECK(outcome.err == Containing{text});
}

}  // namespace

TEST_CASE("an RPG Maker finding says why a switch is never set") {
    Game game{{{{"....#."}, {door_at(3, if_switch(1))}}, back_room}};
    require_error(checked(game),
                  R"(Map002 "Room 2" cannot be reached: event 1 "Door" in Map001 "Room 1" needs )"
                  R"(switch 1 "Bridge down", which nothing sets)");
    game.maps[0].events.push_back({"Lever", 5, {on_floor(turn_on(1))}});
    require_error(checked(game),
                  R"(which event 2 "Lever" at cell (5, 0) in Map001 "Room 1" sets, but no play gets )"
                  "there: cell (4, 0) is in the way");
    game.maps[0].events[1] = {"Lever", 1, {on_floor(branch("1,1,0,3,1", turn_on(1)))}};
    require_error(checked(game),
                  R"(sets only with variable 1 "Chapter" to be at least 3, which nothing brings about)");
    game.maps[1].events.push_back({"Book", 1, {on_floor(set_variable(1, 3))}});
    require_error(checked(game), "so each waits for the other");
    game.maps[0].events.push_back({"Coin", 2, {on_floor({{122, "1,1,1,0,1"}})}});
    require_sound(checked(game));
}

TEST_CASE("an RPG Maker event is in the way until its page or its place changes") {
    const auto with = [](std::vector<Page> pages) {
        return checked({{{{"....."}, {door_at(4), {"Guard", 2, std::move(pages)}}}, back_room}});
    };
    require_error(with({person({})}), R"(event 2 "Guard" at cell (2, 0) is in the way)");
    require_error(with({person({}), nothing(if_switch(2))}), R"(needs switch 2 "Alarm", which nothing sets)");
    require_error(with({person(branch("8,4", {{214}}))}), "only with item 4, which nothing gives");
    require_error(with({on_floor(route(-1, {"13"})), nothing(if_switch(2))}),
                  R"(fires on touch until switch 2 "Alarm")");
    require_sound(with({person({{123, R"("A",0)"}}), nothing(if_self_switch)}));
    require_sound(with({person({{214}})}));
    require_sound(with({person(route(0, {jump(0, 1)}))}));
    require_sound(with({person(route(0, {"37", "3"}))}));
    require_error(with({on_floor({{353}})}),
                  R"(event 2 "Guard", which ends the game, at cell (2, 0) is in the way)");
    require_sound(with({{.priority = 1, .move_type = 1}}));
    // A map is as new when he comes back to it.
    require_error(with({person(Lines{{214}} + transfer(2, 0) + transfer(1, 0))}), "is in the way");
}

TEST_CASE("an RPG Maker event cannot be pushed into a wall") {
    const auto above = [](const std::string& row) {
        return checked({{{{".....", row}, {door_at(4), {"Rock", 2, {person(route(0, {"1"}))}}}}, back_room}});
    };
    require_sound(above("##.##"));
    require_error(above("#####"), R"(event 2 "Rock" at cell (2, 0) is in the way)");
}

TEST_CASE("an RPG Maker door that is faced is sealed by what lies before it") {
    require_error(checked({{{{"..##"}, {{"Door", 3, {person(transfer(2, 0))}}}}, back_room}}),
                  "cannot be walked to: cell (2, 0) is in the way");
}

TEST_CASE("an RPG Maker branch compares two variables by the values that they may have") {
    const auto with = [](int test, const Lines& sage) {
        const Lines door = branch(fmt::format("1,1,1,2,{}", test), transfer(2, 0));
        return checked(
            {{{{"..."}, {{"Door", 2, {on_floor(door)}}, {"Sage", 1, {on_floor(sage)}}}}, back_room}});
    };
    constexpr int greater = 3;
    constexpr int unequal = 5;
    require_sound(with(greater, set_variable(1, 3) + set_variable(2, 5)));
    require_error(with(greater, set_variable(2, 5)), R"(needs variable 1 "Chapter" to be at least 1)");
    require_sound(with(unequal, set_variable(2, 5)));
    require_error(with(unequal, set_variable(3, 5)), R"(needs variable 1 "Chapter" not to be 0)");
}

TEST_CASE("RPG Maker events take the player over what he cannot walk") {
    const auto across = [](const std::string& row, Event event, const std::string& system = {}) {
        return checked({{{{row}, {door_at(5), std::move(event)}}, back_room}, system});
    };
    require_sound(across("..##..", {"Leap", 1, {on_floor(route(-1, {jump(3)}))}}));
    require_sound(across("..##..", {"Ghost", 1, {on_floor(route(-1, {"37", "3", "3", "3", "38"}))}}));
    require_sound(across("..~~..", {"Frost", 1, {on_floor({{282, "2"}})}}));
    require_sound(across("..~~..", {"Dock", 1, {on_floor({{202, "0,0,1,2,0"}})}}));
    require_sound(across("..~~..", {"Sign", 1, {}}, R"(,"ship":{"startMapId":1,"startX":2})"));
    require_sound(across("..##..", {"Sign", 1, {}}, R"(,"airship":{"startMapId":1,"startX":1})"));
    require_sound(across("..##..", {"Magnet", 0, {{0, 0, {{203, "1,0,1,0,0"}}}}}));
    require_error(across("..##..", {"Sign", 1, {}}, R"(,"boat":{"startMapId":1,"startX":2})"),
                  "cannot be walked to");
    const Lines hop = route(-1, {jump(3)});
    require_sound(across("..##..", {"Leap",
                                    1,
                                    {on_floor(choose(turn_on(1), turn_on(2)) + branch("0,1,0", hop) +
                                              branch("0,2,0", hop))}}));
    require_error(across("..##..", {"Leap", 1, {on_floor(route(-1, {jump(2)}))}}), "cannot stand");
}

TEST_CASE("an RPG Maker transfer by variables goes where they were set together") {
    const auto store = [](int map, int x) {
        return set_variable(5, map) + set_variable(6, x) + set_variable(7, 0);
    };
    const Lines go{{201, "1,5,6,7,0,0"}};
    const Map walled{{"#.."}, back_room.events};
    require_sound(checked(
        {{{{".."}, {{"Lift", 1, {person(choose(store(2, 0), store(3, 1)) + go)}}}}, back_room, walled}}));
    const Lines remember{{122, "5,5,0,3,7,0,0"}, {122, "6,6,0,3,5,-1,0"}, {122, "7,7,0,3,5,-1,1"}};
    require_sound(checked({{{{"...."}, {{"Shop", 3, {person(remember + transfer(2, 0))}}}},
                            {{".."}, {{"Out", 1, {on_floor(go)}}}}}}));
    require_error(checked({{{{".."}, {{"Lift", 1, {person(store(2, 0) + go)}}}}, walled}}), "cannot stand");
}

TEST_CASE("an RPG Maker cutscene is no walk") {
    // It begins on a wall, and the stage's door is never used.
    Game game{{{{"#.."},
                {{"Intro", 0, {autorun(turn_on(1) + transfer(2, 0)), nothing(if_switch(1))}},
                 {"Stage door", 2, {on_floor(transfer(3, 0))}}}},
               {{"..."}},
               {{"..."}}}};
    const Outcome outcome = checked(game);
    CHECK(outcome.status == 0);
    CHECK(outcome.out == Containing{R"("visited":["Map001","Map002"])"});
    game.maps.pop_back();
    game.maps[0].events.pop_back();
    require_sound(checked(game));

    const std::string dream =
        fmt::format(R"([null,{{"trigger":1,"switchId":2,"list":{}}},{{"list":{}}}])",
                    list_text({{117, "2"}, {121, "2,2,1"}}), list_text(Lines{{117, "2"}} + transfer(2, 0)));
    require_sound(checked({{{{".."}, {{"Bed", 1, {person(turn_on(2))}}}}, back_room}},
                          {{"data/CommonEvents.json", dream}}));
}

TEST_CASE("a cutscene neither hides an RPG Maker door that never opens, nor faults a spare one") {
    const Event intro{"Intro", 1, {autorun(turn_on(2) + transfer(2, 1)), nothing(if_switch(2))}};
    const Event vision{"Vision", 1, {autorun(transfer(1, 0))}};
    Game game{{{{"..."}, {intro, door_at(2, if_switch(1))}}, {{"..."}, {vision, back_room.events[0]}}}};
    require_error(checked(game),
                  R"(to "Map002:0,0" in "Room 2" needs switch 1 "Bridge down", which nothing sets)");

    const Page dream = person(transfer(2, 1));
    require_sound(checked({{{{"..."}, {{"Bed", 1, {dream}}, {"Pillow", 2, {dream}}}}, {{"..."}, {vision}}}}));
}

TEST_CASE("an RPG Maker autorun that never stops is no finish in a map with a door") {
    const auto with = [](std::vector<Page> pages, const std::string& common = "null") {
        Game game{{{{"..."}, {door_at(2)}}, back_room}};
        game.maps[1].events.push_back({"Scene", 1, std::move(pages)});
        return checked(game, {{"data/CommonEvents.json", "[null," + common + "]"}});
    };
    require_error(with({autorun({{101}})}), "only with a later page or Erase Event, which it lacks");
    require_sound(with({autorun({{101}, {214}})}));

    const auto common = [](int trigger, const Lines& lines) {
        return fmt::format(R"({{"trigger":{},"switchId":1,"list":{}}})", trigger, list_text(lines));
    };
    require_error(with({on_floor(turn_on(1))}, common(1, turn_on(2))), "a command that turns its switch off");
    require_sound(with({on_floor(turn_on(1))}, common(1, {{121, "1,1,1"}})));

    // The first cutscene waits for a parallel common event.
    const Event intro{"Intro", 1, {autorun(turn_on(1) + branch("0,2,0", {{214}}))}};
    require_sound(checked({{{{"..."}, {door_at(2), intro}}, back_room}},
                          {{"data/CommonEvents.json", "[null," + common(2, turn_on(2)) + "]"}}));
}

TEST_CASE("a range of RPG Maker switches ends with the editor's last") {
    const auto with = [](int id) {
        const Event lever{"Lever", 1, {on_floor({{121, "9990,20000,0"}})}};
        return checked({{{{"..."}, {door_at(2, if_switch(id)), lever}}, back_room}});
    };
    require_sound(with(9999));
    require_error(with(10'000), "which nothing sets");
}

TEST_CASE("battles and items count in an RPG Maker story") {
    const Game game{
        {{{"....", "...."}, {door_at(3, if_switch(1)), {"Boss", 1, {person({{301, "0,1"}})}}}}, back_room}};
    const std::pair troops("data/Troops.json", R"([null,{"members":[{"enemyId":1}]}])");
    const std::pair enemies("data/Enemies.json", R"([null,{"dropItems":[{"kind":1,"dataId":1}]}])");
    const std::pair items("data/Items.json", R"([null,{"name":"Crank","effects":[{"code":44,"dataId":1}]}])");
    const std::pair commons("data/CommonEvents.json",
                            fmt::format(R"([null,{{"list":{}}}])", list_text(turn_on(1))));
    require_sound(checked(game, {troops, enemies, items, commons}));
    require_error(checked(game, {items, commons}), R"(which common event 1 sets only with item 1 "Crank")");
}

TEST_CASE("an RPG Maker game may stop where its events end it") {
    const Map hall{{"...", "..."}, {door_at(2)}};
    require_error(checked({{hall, {{".."}}}}), "[dead_end]");
    require_sound(checked({{hall, {{".."}, {{"The End", 1, {autorun({{101}})}}}}}}));
    require_error(checked({{hall, {{".."}, {{"Intro", 1, {autorun(turn_on(2)), nothing(if_switch(1))}}}}}}),
                  R"(no play comes to the end of the autorun event 1 "Intro")");
    for (const int ending : {353, 354}) {
        require_sound(checked({{hall, {{".."}, {{"End", 1, {on_floor({{ending}})}}}}}}));
        Game game{{hall, {{"............"}}}};
        game.maps[0].events.push_back({"End", 1, {person({{ending}})}, 1});
        require_error(checked(game), "[trap]");
    }
    require_error(checked({{{{".."}, {{"Credits", 1, {person({{354}}, if_switch(1))}}}}}}),
                  "no play comes to Return to Title");
    require_error(checked({{hall, {{".."}, {{"Out", 1, {on_floor(transfer(1, 0), if_switch(2))}}}}}}),
                  R"(event 1 "Out" in Map002 "Room 2" needs switch 2 "Alarm")");
}

TEST_CASE("a script that a play comes to makes an RPG Maker finding a warning") {
    const auto with = [](int x, const Line& line) {
        return checked(
            {{{{"...#."}, {door_at(2, if_switch(1)), {"Mage", x, {on_floor({line})}}}}, back_room}});
    };
    for (const Line& line :
         {Line{355, R"js("openGate()")js"}, {356, R"("Gate open")"}, {357, R"("Gates","open")"}}) {
        const Outcome outcome = with(1, line);
        CHECK(outcome.status == 0);
        CHECK(outcome.err == Containing{R"(a script or plugin command of event 2 "Mage")"});
        CHECK(with(4, line).status == 1);
    }
    CHECK(with(1, {355, R"js("$gameScreen.startShake(5, 5, 30);")js"}).status == 1);
}

TEST_CASE("a world file's links and terrain rules are part of an RPG Maker story") {
    const Game game{
        {{{"..>."}, {door_at(1, if_switch(1))}}, back_room, {{".."}, {{"Lever", 1, {person(turn_on(1))}}}}}};
    const auto with = [&](const std::string& keys) {
        return checked(game, {{"a.world.json", R"({"maps":".","units":"cells",)" + keys + "}"}});
    };
    const std::string ferry = R"("links":[{"from":"Map001:0,0","to":"Map003:0,0","both":true}])";
    require_sound(with(ferry + R"(,"rules":[{"rule":"reachable","to":"Map003:Lever"}])"));
    Game railed{{{{"..>."}, {door_at(3)}}, back_room}};
    CHECK(checked(railed).status == 1);
    require_sound(
        checked(railed, {{"a.world.json", R"({"maps":".","editor":{"terrain":[)"
                                          R"({"match":{"fields":{"terrain_tag":3}},"is":"open"}]}})"}}));
}

TEST_CASE("an RPG Maker project is read as it is found") {
    const Folder folder;
    const Game game{{{{"..#."}, {door_at(3)}}, back_room, {{"."}}}};
    const std::string app = "My Quest.app/Contents/Resources/app.nw/";
    game.save(folder, app + "data/");
    std::string unused = Game::text_of(game.maps[2]);
    folder.write(app + "data/Map003.json", unused.replace(unused.find("Id\":1"), 5, "Id\":9"));
    for (const char* path : {".", "My Quest.app"})
        CHECK(run(folder, {"check", path}).status == 1);

    std::string first = Game::text_of(game.maps[0]);
    folder.write(app + "data/Map001.json", first.replace(first.find("0,0,0,0],"), 7, "0,0,6,null"));
    folder.write(app + "js/plugins.js", R"(var $plugins = [{"name":"YEP_RegionRestrictions","status":true,)"
                                        R"("parameters":{"Player Allow":"5 6"}}];)");
    const Outcome opened = run(folder, {"check", "."});
    CHECK(opened.status == 0);
    CHECK(opened.err == Containing{"no tileset 9; no play enters this map"});
    folder.write(app + "data/Map002.json", unused);
    CHECK(run(folder, {"check", "."}).status == 2);
}

TEST_CASE("the other commands play an RPG Maker game as check does") {
    const Folder folder;
    Game game{{{{"......"},
                {door_at(5),
                 {"Guard", 3, {person({}), nothing(if_switch(1))}},
                 {"Lever", 1, {on_floor(turn_on(1))}}}},
               back_room}};
    game.save(folder, "old/data/");
    game.maps[0].events[2].pages = {on_floor(turn_on(2))};
    game.save(folder, "new/data/");
    const auto path_in = [&](const char* project, const char* gates) {
        return run(folder, {"path", project, "--from", "Map001:0,0", "--to", "Map002:1,0", "--units", "cells",
                            "--gates", gates})
            .status;
    };
    CHECK(path_in("old", "keys") == 0);
    CHECK(path_in("new", "keys") == 1);
    CHECK(path_in("new", "open") == 0);
    CHECK(run(folder, {"diff", "old", "old"}).status == 0);
    require_error(run(folder, {"diff", "old", "new"}), "Bridge down");

    REQUIRE(run(folder, {"path", "old", "--from", "Map001:0,0", "--to", "Map002:1,0", "--units", "cells",
                         "--gates", "keys", "--trace", "way.trace.json"})
                .status == 0);
    CHECK(run(folder, {"replay", "old", "--trace", "way.trace.json"}).status == 0);
    CHECK(run(folder, {"replay", "new", "--trace", "way.trace.json"}).status == 1);

    REQUIRE(run(folder, {"bake", "new", "-o", "out/{name}.wbk"}).status == 0);
    folder.write("baked.world.json",
                 R"({"maps":["out/Map001.wbk","out/Map002.wbk"],"start":"Map001:24,24"})");
    require_error(run(folder, {"check", "baked.world.json"}), "Bridge down");
    CHECK(run(folder, {"view", "new", "-o", "page.html"}).status != 2);
}

}  // namespace walkbake::test::rpg
