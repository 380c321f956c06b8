#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

namespace walkbake::test {
namespace {

/// 160x60. An 8x8 body that goes right from 20,30 stops at x = 66, unless the wall is moved.
struct LoggedRoom : Folder {
    LoggedRoom() { put_wall_at(70); }

    void put_wall_at(int x) const {
        Bitmap walls({160, 60});
        fill(walls, {x, 0, 4, 60});
        write_png("room.png", walls);
    }
    Outcome play(const std::string& log, const std::string& flags = "--start 20,30") const {
        write("play.csv", log);
        return shell(*this, "walkbake replay room.png --body 8x8 --trace play.csv " + flags);
    }
    Outcome check(const std::string& traces) const {
        write("room.level.json", R"({"layers": ["room.png"], "bodies": {"hero": "8x8"}, "cell": 4,
            "points": {"spawn": [20, 30]}, "traces": [)" +
                                     traces + "]}");
        return shell(*this, "walkbake check room.level.json");
    }
};

/// What a game writes that rests for a frame, goes right for 20 and back for 3, and stops at x = `wall`.
std::string game_log(double x, int y, double speed, double wall, bool before_move = false) {
    std::string log = "frame,keys,x,y\n";
    for (int frame = 0; frame < 24; ++frame) {
        const int dx = frame == 0 ? 0 : frame <= 20 ? 1 : -1;
        const double next = std::min(x + dx * speed, wall);
        log += fmt::format("{},{},{},{}\n", frame,
                           dx == 0  ? ""
                           : dx > 0 ? "right"
                                    : "left",
                           before_move ? x : next, y);
        x = next;
    }
    return log;
}

void check_told(const Outcome& outcome, int status, const std::string& message) {
    CHECK(outcome.status == status);
    CHECK(outcome.err == Containing{message});
}

}  // namespace

TEST_CASE("log: the first position that differs is named") {
    const LoggedRoom room;
    CHECK(room.play(game_log(20, 30, 4, 66)).status == 0);
    const Outcome stopped = room.play(game_log(20, 30, 4, 150));
    check_told(stopped, 1,
               "play.csv:14: \"actor\", frame 13 (the log's frame 12): the log has it at (68, 30), "
               "but the replay has it at (66, 30)\n");
    CHECK(stopped.out == Containing{R"("failures":[{"frame":13,"actor":"actor","step":2,"check":"at",)"
                                    R"("expected":[68,30],"actual":[66,30],"line":14,)"});
    CHECK(stopped.json().at("failures").items().size() == 1);
    CHECK(room.play(game_log(20, 30, 4, 65)).status == 1);
    CHECK(room.play("frame,keys,x,y\n1,right,,\n500000,,66,30\n").status == 0);
    CHECK(room.play("frame,keys,Pos X,Pos Y\n1,right,,\n500000,,67,30\n").status == 1);
}

TEST_CASE("log: positions work as games write them, or the cause is named") {
    const LoggedRoom room;
    CHECK(room.play(game_log(20, 30, 4, 66), "").status == 0);
    CHECK(room.play(game_log(20, 30, 4, 66, true)).status == 0);
    check_told(room.play(game_log(20, 30, 4, 150, true)), 1, "play.csv:15: ");
    CHECK(room.play(game_log(20.75, 30, 2.7, 66), "--speed 2.7").status == 0);
    CHECK(room.play(game_log(20.75, 30, 2.7, 63), "--speed 2.7").status == 1);

    const std::string corners = game_log(16, 26, 4, 62);
    check_told(room.play(corners, ""), 1, "holds with --body 8x8@0,0, which");
    check_told(room.play(corners), 1, "holds with --start 16,26 --body 8x8@0,0");
    check_told(room.play(game_log(1, 1, 4, 62), ""), 2, "@0,0");
    check_told(room.play(game_log(20, 30, 3, 66)), 1, "holds with --speed 3\n");
    check_told(room.play("frame,keys,x,y\n1,down+right,24,34\n2,,24,34\n"), 1,
               "holds with --diagonal full\n");
    check_told(room.play("frame,keys,x,y\n1,down+right,23,33\n2,down+right,26,36\n"), 1,
               "holds with --diagonal full --speed 3\n");
    check_told(room.play(game_log(20, 30, 4, 64)), 1, "holds with --within 2");
    CHECK(room.play(game_log(20, 30, 4, 64), "--within 2").status == 0);
    check_told(room.play("frame,keys,hero_x,hero_y\n1,right,9,9\n"), 0, "call them x and y");
}

TEST_CASE("log: keys, columns and times in other forms give the same run") {
    const LoggedRoom room;
    const std::string flags = "--start 20,30 --frames --fps 50";
    const std::string clean = room.play("frame,keys\n1,right\n3,down+left\n4,\n6,up\n", flags).out;
    for (const std::string log : {
             "frame,keys\n1,K_RIGHT+left shift\n3,\"['KeyS', 'a']\"\n4,page up\n6,space up\n",
             "frame,left,right,up,down,w,jump\n1,0,1,0,0,8,1\n3,1,0,0,1,8,0\n4,,,,,8,\n6,0,0,1,0,8,0\n",
             "tick;w;a;s;d\n0;False;False;False;True\n2;no;yes;yes;no\n3\n5;TRUE\n",
             "frame,keys\n1,pygame.K_RIGHT+fight\n3,DOWN_LEFT\n4,light+RightAlt\n6,ui_up\n",
             "frame,move_left,rightPressed,up,down\n1,0,1,0,0\n3,1,0,0,1\n4\n6,0,0,1,0\n",
             "frame,event,key\n1,KEYDOWN,d\n3,KEYUP,d\n3,KEYDOWN,s\n3,KEYDOWN,a\n4,KEYUP,a+s\n6,KEYDOWN,w\n",
             "ms,key,pressed\n0,right,1\n40,left,1\n41,down,1\n42,right,0\n60,left down,0\n100,up,1\n",
             "time,keys\n7.5,right\n7.539,down\n7.541,down+left\n7.561,\n7.6,up\n",
             "Time (ms),dx,dy\n1000,1,0\n1041,-1,1\n1060,0,0\n1102,0,-1\n",
         }) {
        CAPTURE(log);
        CHECK(room.play(log, flags).out == clean);
    }
    check_told(room.play("frame,keys\n1,right\n2,right+Space\n"), 0,
               "play.csv:3: note: keys that do not steer are ignored: \"Space\"");
}

TEST_CASE("log: what could be misread is refused") {
    const LoggedRoom room;
    for (const auto& [log, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"frame,dx,dy\n1,1,0\n2,1.5,0\n", "play.csv:3: these dx,dy"},
             {"time,keys\n0,right\n", "--fps"},
             {"0,right,24,30\n", "frame,keys,x,y"},
             {"frame,x,y\n0,1,1\n", "lacks a column"},
             {"frame,keys,x\n0,right,24\n", "only one of"},
             {"frame,keys,x,y\n0,right,24,5,30,5\n", "more than 4 columns"},
             {"frame,keys\n1,up\n2,rigth\n", R"("rigth" is no direction; write "right")"},
             {"frame,left,rigth,up\n1,0,1,0\n", R"(the column "rigth" is no direction)"},
             {"frame,keys\n1,U\n2,D\n", "whether D means down or right"},
             {"frame,U,D,L,R\n1,0,1,0,0\n", "whether D means down or right"},
             {"frame,keys\n1,1073741903\n", "no key of this log steers"},
             {"frame,left,top\n0,16,26\n", "the key left is \"16\""},
         })
        check_told(room.play(log), 2, message);
    room.write("start.csv", "frame,keys,x,y\n0,,20,30\n1,right,,\n");
    CHECK(room.check(R"("start.csv")").status == 2);
    const std::string timed = "--start 20,30 --fps 10";
    check_told(room.play("time,keys\n0,right\n160,\n", timed), 2, "seconds or milliseconds");
    check_told(room.play("time,dx,dy\n0,1,0\n0.016,1,0\n", timed), 2, "the frame of the last");
    CHECK(room.play("frame,dx,dy\n1,1.5,0\n", "--start 20,30 --mode hold").out == Containing{"[24,30]"});
}

TEST_CASE("log: --mode axes goes as a game that tests each axis on its own") {
    Random rng(7);
    const Folder folder;
    Bitmap walls({64, 64});
    for (int i = 0; i < 150; ++i)
        walls.set(rng.between(8, 63), rng.between(8, 63));
    folder.write_png("dots.png", walls);
    const auto fits = [&](Point at) {
        const Rect box = Rect::at(at, {2, 2});
        return intersection(walls.rect(), box) == box && count_set(cropped(walls, box)) == 0;
    };
    std::string log = "frame,dx,dy,x,y\n";
    Point at{4, 4};
    for (int frame = 1; frame <= 2000; ++frame) {
        const Point by{rng.between(-5, 5), rng.between(-5, 5)};
        for (int i = 0; i < std::abs(by.x); ++i)
            if (const Point next = at + Point{by.x > 0 ? 1 : -1, 0}; fits(next)) at = next;
        for (int i = 0; i < std::abs(by.y); ++i)
            if (const Point next = at + Point{0, by.y > 0 ? 1 : -1}; fits(next)) at = next;
        log += fmt::format("{},{},{},{},{}\n", frame, by.x, by.y, at.x, at.y);
    }
    folder.write("log.csv", log);
    const std::string replay = "walkbake replay dots.png --body 2x2@0,0 --start 4,4 --trace log.csv --mode ";
    CHECK(shell(folder, replay + "axes").status == 0);
    check_told(shell(folder, replay + "move"), 1, "holds with --mode axes\n");
}

TEST_CASE("log: a touch link takes no frames from it") {
    const LoggedRoom room;
    room.write("pit.level.json", R"({"layers": ["room.png"], "bodies": {"hero": "8x8"},
        "links": [{"rect": [34, 0, 4, 60], "to": [100, 30]}]})");
    room.write("play.csv", "frame,keys,x,y\n1,right,24,30\n3,right,100,30\n5,right,108,30\n6,,108,30\n");
    const Outcome outcome = shell(room, "walkbake replay pit.level.json --trace play.csv --start 20,30");
    CHECK(outcome.out == Containing{R"("ok":true,"frames":6,)"});
}

TEST_CASE("log: a record holds the options that it was made with") {
    const LoggedRoom room;
    room.write_png("art/hero.png", drawn({"####", "####"}));
    room.write_png("art/hole.png", drawn({"#"}));
    room.write("play.csv", "time,keys\n0,down+right\n0.5,\n");
    REQUIRE(shell(room,
                  "walkbake replay room.png --trace play.csv --fps 60 --body me=art/hero.png@0,0 --start 9,9 "
                  "--speed 2.3 --diagonal full --mode move --slide 1 --name me --carve art/hole.png "
                  "--tolerance 9 --record runs/play.record.json")
                .status == 0);
    const std::string again = "cd art; walkbake replay ../room.png --against ../runs/play.record.json";
    CHECK(shell(room, again).status == 0);
    CHECK(shell(room, again + " --speed 2").status == 1);
    CHECK(shell(room, again + " --body 6x2@0,0").status == 1);
    CHECK(room.check(R"("runs/play.record.json")").status == 0);
    room.put_wall_at(69);
    CHECK(shell(room, again).status == 1);
    check_told(room.check(R"({"file": "play.csv", "record": "runs/play.record.json"})"), 1,
               "the record has it at (66, ");

    room.write("old.json", R"({"schema":1,"frames":1,"tracks":[{"name":"actor","stays":[24,30,1]}]})");
    CHECK(room.play("frame,dx,dy\n1,0.5,0\n", "--start 20,30 --against old.json").status == 0);
}

TEST_CASE("log: a level lists logs, and no trace that cannot fail") {
    const LoggedRoom room;
    room.write("play.csv", game_log(16, 26, 3, 62));
    const std::string entry = R"({"file": "play.csv", "start": [16, 26], "body": "8x8@0,0", "speed": 3})";
    CHECK(room.check(entry).status == 0);
    check_told(room.check(R"({"file": "play.csv", "sped": 3})"), 2, R"(did you mean "speed"?)");
    room.put_wall_at(60);
    check_told(room.check(entry), 1, "play.csv:15: error:");

    room.write("keys.csv", "frame,keys\n1,right\n");
    check_told(room.check(R"({"file": "keys.csv", "start": "spawn"})"), 2, "expects nothing");
    room.write("t.json", R"({"start": "spawn", "script": [{"move": "right", "frames": 25}]})");
    check_told(room.check(R"("t.json")"), 2, "room.level.json:2: t.json expects nothing");
    CHECK(shell(room, "walkbake view room.level.json -o room.html").status == 0);
}

}  // namespace walkbake::test
