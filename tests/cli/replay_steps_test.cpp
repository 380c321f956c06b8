// The steps of a trace that move by vectors, edit the map and take links; and walkbake ray.
#include "support/catch.hpp"
#include "support/program.hpp"

namespace walkbake::test {
namespace {

/// 300x200, with a wall at x = 150 whose door, from y = 88 to 111, has a gate.
struct Hall : Folder {
    Hall() {
        Bitmap walls({300, 200});
        fill(walls, {150, 0, 10, 200});
        fill(walls, {150, 88, 10, 24}, false);
        write_png("walls.png", walls);
        const std::string common = R"({"layers": ["walls.png"], "cell": 8, "bodies": {"hero": "16x16"},
            "points": {"west": [40, 100], "east": [260, 100], "key": [40, 20]})";
        write("hall.level.json",
              common + R"(, "gates": [{"name": "door", "rect": [150, 88, 10, 24], "opened_by": "key"}],
            "links": [{"name": "warp", "from": "west", "to": "east", "needs": "key"}]})");
        write(
            "maps/inn.level.json",
            R"({"layers": ["../walls.png"], "points": {"bed": [40, 40], "ticket": [40, 160], "exit": [260, 100]}})");
        write("maps/port.level.json", R"({"layers": ["../walls.png"], "points": {"pier": [40, 100]}})");
        write("game.world.json", R"({"maps": "maps", "bodies": {"hero": "16x16"}, "start": "inn:bed",
            "links": [{"name": "ferry", "from": "inn:exit", "to": "port:pier", "needs": "inn:ticket"}]})");
    }

    Outcome play(const std::string& actor, const std::string& arguments = "hall.level.json") const {
        write("t.json", "{" + actor + "}");
        return shell(*this, "walkbake replay --trace t.json " + arguments);
    }
};

Json first_actor(const Outcome& outcome) {
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.json().at("actors").items().at(0);
}

Point ending(const Outcome& outcome) {
    return first_actor(outcome).at("end").point();
}

}  // namespace

TEST_CASE("a trace moves by vectors and by keys, and so does a log in that mode") {
    const Hall hall;
    CHECK(ending(hall.play(R"("start": [20, 20], "script": [{"move": [0.25, 1.5], "frames": 20}])")) ==
          Point{25, 50});
    CHECK(ending(hall.play(R"("start": [142, 20], "script": [{"move": "down+right", "frames": 5}])")) ==
          Point{142, 34});
    CHECK(ending(hall.play(
              R"("start": [142, 20], "mode": "move", "script": [{"hold": [100, 1], "frames": 50}])")) ==
          Point{142, 22});
    CHECK(
        ending(hall.play(R"("start": [122, 20], "script": [{"move": [8, 2], "frames": 9, "response": "stop"},
        {"expect": {"blocked": true, "by_frame": 9}}])")) == Point{142, 25});
    CHECK(ending(hall.play(R"("start": [20, 20], "script": [{"move": [0.001, 0], "frames": 9000}])")) ==
          Point{29, 20});

    hall.write("log.csv", "frame,dx,dy\n1,0.5,2\n11,0,0\n");
    const std::string replay = "walkbake replay hall.level.json --trace log.csv --start 20,20 --mode move";
    CHECK(ending(shell(hall, replay)) == Point{25, 40});
    hall.write("log.csv", "frame,dx,dy\n1,5000,2\n");
    CHECK(shell(hall, replay).err == Containing{"log.csv:2"});
}

TEST_CASE("a trace opens, shuts, carves and fills") {
    const Hall hall;
    const Outcome shut = hall.play(R"("start": "west", "script": [{"shut": "door"}, {"goto": "east"}])",
                                   "hall.level.json --gates open");
    CHECK(shut.status == 1);
    CHECK(shut.err == Containing{"unreachable"});
    CHECK(ending(hall.play(R"("start": "west", "script": [{"open": "door"}, {"goto": "east"}])",
                           "hall.level.json --gates shut")) == Point{260, 100});
    CHECK(ending(hall.play(R"("start": "west", "script": [{"fill": "20x40", "at": [44, 100]}])")) ==
          Point{26, 100});
    CHECK(hall.play(R"("start": "west", "script": [{"open": "dor"}])").err == Containing{"\"door\""});

    // One actor moves the way through while another is on it.
    for (const std::string response : {"rollback", "avoid"}) {
        const Outcome moved = hall.play(R"("on_contact": ")" + response + R"(", "actors": [
            {"start": "west", "script": [{"open": "door"}, {"goto": "east"}]},
            {"start": [20, 180], "script": [{"wait": 5}, {"carve": "ellipse:60x60", "at": [155, 30]}, {"shut": "door"}]}])");
        CHECK(ending(moved) == Point{260, 100});
        CHECK(first_actor(moved).at("distance").number() > 240);
    }
}

TEST_CASE("under avoid two actors swap through a door for one") {
    const Hall hall;
    const std::string actors = R"(, "actors": [{"start": "west", "script": [{"goto": "east"}]},
        {"start": "east", "script": [{"goto": "west", "within": 10}]}])";
    CHECK(ending(hall.play(R"("on_contact": "avoid")" + actors, "hall.level.json --gates open")) ==
          Point{260, 100});
}

TEST_CASE("a trace takes a link where it lies, once its needs are reached") {
    const Hall hall;
    CHECK(hall.play(R"("start": "west", "script": [{"take": "warp"}])").err ==
          Containing{"which nobody has reached"});
    CHECK(hall.play(R"("start": "key", "script": [{"take": true}])").err ==
          Containing{"the nearest is at (40, 100)"});
    const std::string trip = R"("start": "key", "script": [{"goto": "west"}, {"take": true}])";
    CHECK(ending(hall.play(trip)) == Point{260, 100});
    REQUIRE(shell(hall, "walkbake bake hall.level.json -o hall.wbk").status == 0);
    CHECK(ending(hall.play(trip, "hall.wbk")) == Point{260, 100});
}

TEST_CASE("a trace crosses a world, and its record keeps the maps") {
    const Hall hall;
    const std::string there = R"("script": [{"goto": "ticket"}, {"goto": "inn:exit"}, {"take": "ferry"},
        {"expect": {"map": "port", "at": "pier"}}, {"hold": "up", "frames": 2}])";
    const Json actor = first_actor(hall.play(there, "game.world.json --record r.json"));
    CHECK(actor.at("map").string() == "port");
    CHECK(actor.at("end").point() == Point{40, 92});
    CHECK(actor.at("visits").items().size() == 2);
    CHECK(hall.play(there, "game.world.json").out ==
          Containing{R"("reached":["inn:bed","inn:exit","inn:ticket","port:pier"])"});
    CHECK(hall.play(there, "game.world.json --against r.json").status == 0);

    const Outcome stayed = hall.play(
        R"("script": [{"goto": "ticket"}, {"goto": "exit"}, {"wait": 2}, {"expect": {"at": "port:pier"}}])",
        "game.world.json --against r.json");
    CHECK(stayed.json().at("failures").items().at(0).at("check").string() == "map");
    CHECK(stayed.json().at("difference").at("expected_map").string() == "port");
    CHECK(first_actor(hall.play(R"("start": "port:20,30")", "game.world.json")).at("map").string() == "port");
}

TEST_CASE("a run that stays in one map of a world has a picture and an occupancy") {
    const Hall hall;
    const std::string stay = R"("start": "port:pier", "script": [{"hold": "up", "frames": 2}])";
    CHECK(hall.play(stay, "game.world.json --occupancy --picture p.png")
              .json()
              .at("occupancy")
              .items()
              .size() == 2);
    CHECK(hall.read("p.png").starts_with("\x89PNG"));
    const Outcome left = hall.play(R"("start": "exit", "script": [{"give": "ticket"}, {"take": "port"}])",
                                   "game.world.json --picture p.png");
    CHECK(left.status == 2);
    CHECK(left.err == Containing{"the run is in several"});
}

TEST_CASE("check plays a map's own trace in its world, and holds it to the gates") {
    const Hall hall;
    hall.write("maps/port.level.json",
               R"({"layers": ["../walls.png"], "points": {"pier": [40, 100], "quay": [260, 100]},
        "gates": [{"name": "bar", "rect": [150, 88, 10, 24], "opened_by": "inn:ticket"}], "traces": ["../t.json"]})");
    const auto check = [&](const std::string& first_step) {
        hall.write("t.json", R"({"start": "pier", "script": [)" + first_step +
                                 R"(, {"goto": "quay"}, {"expect": {"map": "port", "at": "quay"}}]})");
        return shell(hall, "walkbake check game.world.json").err;
    };
    CHECK(check(R"({"wait": 1})") == Containing{"locked gate"});
    CHECK(check(R"({"give": "inn:ticket"})").find("t.json") == std::string::npos);
}

TEST_CASE("a stored record of schema 2 still holds") {
    const Hall hall;
    hall.write("r.json", R"({"schema":2,"frames":2,"tracks":[{"name":"actor","stays":[40,36,1,40,32,1],
        "visits":[{"frame":0,"map":"inn"}]}]})");
    const std::string script = R"("script": [{"hold": "up", "frames": 2}])";
    CHECK(hall.play(script, "game.world.json --against r.json").status == 0);
    CHECK(hall.play(R"("start": "port:40,40", )" + script, "game.world.json --against r.json").status == 1);
}

TEST_CASE("under tile movement a trace steps from cell to cell, and down a ledge only") {
    const Folder folder;
    folder.write("m.tmx",
                 R"(<map orientation="orthogonal" width="3" height="3" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="c" tilewidth="16" tileheight="16" tilecount="2" columns="2">
        <image source="c.png" width="32" height="16"/></tileset>
        <layer name="Ground" width="3" height="3"><data encoding="csv">2,0,2,2,1,2,2,0,0</data></layer></map>)");
    folder.write_png("c.png", Bitmap({32, 16}));
    folder.write("m.level.json", R"({"map": "m.tmx", "movement": "tiles", "editor": {"terrain": [
        {"match": {"tile": 1}, "is": "solid"}, {"match": {"tile": 0}, "enter": "up", "leave": "down"}]}})");
    const auto play = [&](const std::string& script) {
        folder.write("t.json", R"({"start": [17, 1], "script": [)" + script + "]}");
        return shell(folder, "walkbake replay m.level.json --trace t.json");
    };
    CHECK(
        ending(play(
            R"({"hold": "down", "frames": 30}, {"hold": "up", "frames": 30}, {"expect": {"blocked": true}})")) ==
        Point{24, 40});
    CHECK(ending(play(R"({"goto": [47, 47]}, {"expect": {"at": [47, 47], "by_frame": 12}})")) ==
          Point{40, 40});
    CHECK(play(R"({"goto": [24, 40]}, {"goto": [24, 8]})").err == Containing{"unreachable"});
    CHECK(ending(play(R"({"carve": "1x1", "at": [2, 2]}, {"goto": [2, 2]})")) == Point{8, 8});
}

TEST_CASE("ray reports the first solid pixel, or where a body stops") {
    const Hall hall;
    const std::string ray = "walkbake ray hall.level.json ";
    CHECK(shell(hall, ray + "--from key --to 900,20").out ==
          R"({"schema":1,"hit":true,"point":[150,20],"last_free":[149,20],"normal":[-1,0],"distance":110})"
          "\n");
    CHECK(shell(hall, ray + "--from west --to east").out ==
          R"({"schema":1,"hit":false,"point":null,"last_free":null,"normal":null,"distance":null})"
          "\n");
    CHECK(shell(hall, ray + "--from key --to 290,20 --body hero").json().at("last_free").point() ==
          Point{142, 20});
    CHECK(shell(hall, ray + "--from west --to east --gates shut").json().at("hit").boolean());

    const auto lines = shell(hall, ray + "--queries -", "40 20 290 20\n40 100 260 100\n").json_lines();
    REQUIRE(lines.size() == 2);
    CHECK((lines[0].at("hit").boolean() && !lines[1].at("hit").boolean()));
    CHECK(shell(hall, ray + "--from west").status == 2);
}

}  // namespace walkbake::test
