// A check of an RPG Maker game against parsing its JSON, and doing nothing with it.
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/output.hpp>
#include <walkbake/io/session.hpp>

#include <fmt/format.h>

#include <cstdlib>

namespace walkbake::bench {
namespace {

constexpr int story_maps = 150;
constexpr int story_side = 40;

std::string line_of(int code, const std::string& parameters) {
    return fmt::format(R"({{"code":{},"indent":0,"parameters":[{}]}},)", code, parameters);
}

/// With all the keys that the editor writes. It needs the switch `needs`, unless that is 0.
std::string page_of(int trigger, int priority, int needs, const std::string& lines) {
    return fmt::format(
        R"({{"conditions":{{"actorId":1,"actorValid":false,"itemId":1,"itemValid":false,"selfSwitchCh":"A",)"
        R"("selfSwitchValid":false,"switch1Id":{},"switch1Valid":{},"switch2Id":1,"switch2Valid":false,)"
        R"("variableId":1,"variableValid":false,"variableValue":0}},"directionFix":false,"image":{{"tileId":0,)"
        R"("characterName":"People1","direction":2,"pattern":1,"characterIndex":0}},"list":[{}{{"code":0,)"
        R"("indent":0,"parameters":[]}}],"moveFrequency":3,"moveRoute":{{"list":[{{"code":0,"parameters":[]}}],)"
        R"("repeat":true,"skippable":false,"wait":false}},"moveSpeed":3,"moveType":0,"priorityType":{},)"
        R"("stepAnime":false,"through":false,"trigger":{},"walkAnime":true}})",
        needs, needs != 0, lines, priority, trigger);
}

/// The door onward needs a switch that somebody in this map sets, and a cutscene greets the player.
std::string story_map(int map) {
    std::string events = "null";
    int id = 0;
    const auto add = [&](int x, int y, const std::string& pages) {
        events += fmt::format(",\n"
                              R"({{"id":{0},"name":"EV{0:03}","note":"","pages":[{1}],"x":{2},"y":{3}}})",
                              ++id, pages, x, y);
    };
    const std::string talk =
        line_of(101, R"("",0,0,2)") + line_of(401, R"("They say that the bridge is down again.")");
    const auto turn_on = [](int number) { return line_of(121, fmt::format("{0},{0},0", number)); };
    const auto transfer = [](int to, int x) { return line_of(201, fmt::format("0,{},{},0,0,0", to, x)); };
    if (map > 1) add(0, 0, page_of(1, 0, 0, transfer(map - 1, story_side - 2)));
    if (map < story_maps) add(story_side - 1, 0, page_of(1, 0, map, transfer(map + 1, 1)));
    add(2, 2, page_of(3, 0, 0, talk + turn_on(1000 + map)) + "," + page_of(0, 0, 1000 + map, ""));
    for (int i = 0; i < 12; ++i)
        add(1 + i % 4 * 8, 9 + i / 4 * 8,
            page_of(0, 1, 0, talk + talk + (i % 3 == 0 ? turn_on(map) : "")) + "," +
                page_of(0, 1, map, talk));

    std::string tiles;
    for (int i = 0; i < 6 * story_side * story_side; ++i) {
        const bool is_wall = i % story_side % 8 > 3 && i / story_side % 8 > 3;
        tiles += i >= story_side * story_side ? "0," : is_wall ? "5888," : "2816,";
    }
    tiles.pop_back();
    return fmt::format(R"({{"width":{0},"height":{0},"tilesetId":1,"data":[{1}],"events":[{2}]}})",
                       story_side, tiles, events);
}

std::string write_story() {
    std::string folder = scratch_path("story/data");
    Session session;
    const auto write = [&](const std::string& name, const std::string& text) {
        session.write(folder + "/" + name, [&](Output& out) { out.write(text); });
    };
    std::string flags = "16";
    for (int id = 1; id < 8192; ++id)
        flags += id >= 5888 ? ",15" : ",0";
    write("Tilesets.json", R"([null,{"flags":[)" + flags + "]}]");
    write("System.json", R"({"startMapId":1,"startX":1,"startY":0})");
    for (int map = 1; map <= story_maps; ++map)
        write(fmt::format("Map{:03}.json", map), story_map(map));
    session.commit();
    return folder;
}

void race_parser(const std::string& work, const std::string& folder) {
    const auto parse = [&] {
        Session session;
        for (const std::string& file : session.list_folder(folder))
            if (file.ends_with(".json")) static_cast<void>(Json::parse(session.read_text(file)));
    };
    const std::vector<std::string> check{"check", folder, "--threads", "1"};
    const int verdict = run_quietly(check).status;
    print_row(work, "time against parsing its JSON",
              least_usage(check, verdict).processor / best_times({parse}, 7).front(), at_most(5));
}

}  // namespace

void measure_stories() {
    print_heading("A check of an RPG Maker game");
    race_parser("150 made maps", write_story());
    if (const char* game = std::getenv("WALKBAKE_RPG_DATA"))
        race_parser("The game in WALKBAKE_RPG_DATA", game);
}

}  // namespace walkbake::bench
