#include "support/catch.hpp"
#include "support/program.hpp"
#include "world/rpg_game.hpp"

namespace walkbake::test {
namespace {

/// A copy of the samples.
struct Desk : Folder {
    Desk() {
        const std::string copy =
            "cd '" + source_path("samples") + "' && cp -r valley valley-broken crypt dungeon '";
        REQUIRE(shell(*this, copy + path() + "'").status == 0);
    }

    /// What a terminal shows of both streams.
    Outcome on_terminal(const std::string& command, const std::string& settings = "NO_COLOR=1") const {
        write("command.sh", command);
        Outcome outcome =
            shell(*this, "unset NO_COLOR; TERM=xterm " + settings + " script -qec 'sh command.sh' /dev/null");
        // A slow run also shows its progress, and wipes that again.
        for (std::size_t end = 0; (end = outcome.out.find("\x1B[K")) != std::string::npos;) {
            const std::size_t start = outcome.out.rfind('\r', end);
            outcome.out.erase(start, end + 3 - start);
        }
        std::erase(outcome.out, '\r');
        return outcome;
    }
    std::string shown(const std::string& command) const { return on_terminal(command).out; }
};

}  // namespace

TEST_CASE("a terminal gets words in colour, and a pipe its JSON", "[posix]") {
    const Desk desk;
    const std::string pass = "4 maps, 6 doors and 1 goal: the game can always be finished";
    CHECK(desk.shown("walkbake check valley") == pass + "\n");
    CHECK(desk.on_terminal("walkbake check valley", "NO_COLOR=").out == "\x1B[1;32m" + pass + "\x1B[0m\n");
    CHECK(desk.on_terminal("walkbake check valley", "TERM=dumb").out == pass + "\n");

    const Outcome piped = run(desk, {"check", "valley"});
    CHECK(piped.err.empty());
    CHECK(desk.shown("walkbake check valley --report -") == piped.out + pass + "\n");
    CHECK(desk.shown("walkbake check valley >report.json") == pass + "\n");
    CHECK(desk.read("report.json") == piped.out);

    const Outcome broken = desk.on_terminal("walkbake check valley-broken");
    CHECK(broken.status == 1);
    CHECK(broken.out == run(desk, {"check", "valley-broken"}).err);
    CHECK(desk.shown("walkbake check lost.png") == Containing{"\nnot fully checked: 0 errors"});
    CHECK(desk.shown("walkbake diff valley valley").ends_with("4 maps: the edit brings no new error\n"));
    const std::string made = desk.shown("walkbake init valley/maps -o new.world.json");
    CHECK(made == Containing{"wrote new.world.json: 4 maps, played from village:spawn\n"});
    CHECK(made.find("schema") == made.npos);
    CHECK(desk.shown("walkbake init '" + source_path("samples/godot") + "' -o godot.world.json") ==
          Containing{"3 maps, played from village\n"});
}

TEST_CASE("a pass claims no more than was proved", "[posix]") {
    const Desk desk;
    const auto claim = [&](const std::string& arguments) {
        const Outcome outcome = desk.on_terminal("walkbake check " + arguments);
        CHECK(outcome.status == 0);
        return outcome.out.substr(outcome.out.rfind(": ") + 2);
    };
    CHECK(claim("crypt/crypt.level.json") == "the level can always be finished\n");
    for (const std::string mild :
         {"--severity trap=warning", "--severity trap=off", "--write-baseline b.json", "--baseline b.json"})
        CHECK(claim("crypt/stuck.level.json " + mild) == "every goal can be reached\n");
    CHECK(claim("valley --severity reachable=off") == "every map can be reached and no play gets stuck\n");
    CHECK(claim("valley --gates open").starts_with("no error by the rules reachable, link"));
    CHECK(claim("valley-broken --write-baseline b.json").starts_with("no new error by the rules"));
    desk.write("walls.pbm", "P1 3 1 0 1 0");
    desk.write("lost.level.json", R"({"layers": [{"image": "walls.pbm", "solid": "dark"}], "cell": 1,
        "end": [2, 0], "rules": [{"rule": "reachable", "from": [0, 0], "to": [0, 0]}]})");
    CHECK(claim("lost.level.json --severity reachable=off").starts_with("no error by the rules"));
    const rpg::Event ending{"Throne", 2, {rpg::on_floor({{354}})}};
    rpg::Game{{{{"..."}, {ending}}}}.save(desk, "story/data/");
    CHECK(claim("story").starts_with("no error by the rule"));
    // Nothing is proved of a game that is played without one of its maps.
    desk.write("valley/maps/inn.tmx", "<map");
    CHECK(claim("valley --write-baseline b.json").starts_with("no new error by the rules"));
}

TEST_CASE("a terminal shows errors first, and obeys no name", "[posix]") {
    const Desk desk;
    const std::string mixed =
        desk.shown("sed -i 's/inn door/inn\xC2\x9B"
                   "2J/' valley-broken/maps/village.tmx; cp -r valley-broken \"$(printf 'a\\033[2J')\"\n"
                   "cp valley/maps/inn.tmx a?[[]2J; walkbake check a?[[]2J");
    REQUIRE(mixed == Containing{"2J/inn.tmx: warning: "});
    CHECK(mixed.rfind(": error: ") < mixed.find(": warning: "));
    CHECK(mixed == Containing{"a [2J/maps/village.tmx:40: error: "});
    CHECK(mixed.find('\x1B') == mixed.npos);
    CHECK(mixed.find("\xC2\x9B") == mixed.npos);
}

TEST_CASE("bad input is in the report with its file and line") {
    const Folder folder;
    folder.write("a.level.json", "{\n  \"layrs\": []\n}");
    folder.write("b.pbm", "P1 2 1 1 0");
    for (const Outcome& outcome :
         {run(folder, {"check", "a.level.json"}), run(folder, {"diff", "b.pbm", "a.level.json"})}) {
        CHECK(outcome.status == 2);
        const Json fault = outcome.json().at("bad_input").items().at(0);
        CHECK(fault.at("file").string() == "a.level.json");
        CHECK(fault.at("line").number() == 2);
        CHECK(fault.at("column").number() == 3);
        CHECK(outcome.out == Containing{R"("errors":["a.level.json:2: unknown key)"});
        CHECK(outcome.err == Containing{"a.level.json:2: " + fault.at("message").string() + "\n"});
    }
}

TEST_CASE("check --watch follows every kind of save, and keeps its page current", "[posix]") {
    const Desk desk;
    // `told` waits for the end of a run that has said those words.
    const Outcome outcome = shell(desk, R"(
        mkfifo words
        timeout 300 walkbake check valley --watch --html page.html --pictures found >words 2>&1 &
        trap "kill $!" EXIT
        exec 3<words
        read_to() { while read -r line <&3; do case $line in *"$1"*) return;; esac; done; echo "never: $1"; exit 1; }
        told() { read_to "$1"; read_to 'watching for changes'; }
        told '"ok":true,"findings"'
        cp page.html.stamp.js sound.js
        cp valley-broken/maps/village.tmx valley/maps/.new && mv valley/maps/.new valley/maps/village.tmx
        told '"kind":"sealed"'
        grep -q 'cannot be walked to' page.html || echo 'the page is old'
        cmp -s page.html.stamp.js sound.js && echo 'the stamp is old'
        cp valley/valley.world.json world.txt && echo '{"maps": [,,' >valley/valley.world.json
        told 'valley.world.json:1:'
        grep -q 'could not make this page' page.html || echo 'the page is not withdrawn'
        mv valley/tiles.tsx . && cat world.txt >valley/valley.world.json
        told 'tiles.tsx'
        mv tiles.tsx valley
        told '"kind":"sealed"'
        cp valley/maps/inn.tmx shed.tmx && mv shed.tmx valley/maps
        told '"maps":5'
        grep -q 'could not make this page' page.html && echo 'the page is not back'
        echo done)");
    CHECK(outcome.out == "done\n");

    for (const std::string flags : {"valley --write-baseline b.json", "valley --picture a.gif", "-"})
        CHECK(shell(desk, "timeout 300 walkbake check --watch " + flags).status == 2);
}

}  // namespace walkbake::test
