#pragma once

#include "support/files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

/// Small RPG Maker projects, written in a few lines.
namespace walkbake::test::rpg {

struct Line {
    int code = 0;
    std::string parameters = {};
    int indent = 0;
};
using Lines = std::vector<Line>;

inline Lines operator+(Lines a, const Lines& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

inline Lines nested(Lines lines) {
    lines.emplace_back();
    for (Line& line : lines)
        ++line.indent;
    return lines;
}

inline Lines transfer(int map, int x, int y = 0) {
    return {{201, fmt::format("0,{},{},{},0,0", map, x, y)}};
}
inline Lines turn_on(int id) {
    return {{121, fmt::format("{0},{0},0", id)}};
}
inline Lines set_variable(int id, int value) {
    return {{122, fmt::format("{0},{0},0,0,{1}", id, value)}};
}
inline Lines branch(const std::string& test, const Lines& then, const Lines& otherwise = {}) {
    return Lines{{111, test}} + nested(then) + Lines{{411}} + nested(otherwise) + Lines{{412}};
}
inline Lines choose(const Lines& first, const Lines& second) {
    return Lines{{102}, {402, "0"}} + nested(first) + Lines{{402, "1"}} + nested(second) + Lines{{404}};
}
/// Each step is a code, and may be followed by its parameters.
inline Lines route(int character, const std::vector<std::string>& steps) {
    return {{205, fmt::format(R"({},{{"wait":true,"list":[{{"code":{}}}]}})", character,
                              fmt::join(steps, R"(},{"code":)"))}};
}
inline std::string jump(int x, int y = 0) {
    return fmt::format(R"(14,"parameters":[{},{}])", x, y);
}

inline std::string if_switch(int id) {
    return fmt::format(R"("switch1Valid":true,"switch1Id":{})", id);
}
inline std::string if_item(int id) {
    return fmt::format(R"("itemValid":true,"itemId":{})", id);
}
inline std::string if_variable(int id, int least) {
    return fmt::format(R"("variableValid":true,"variableId":{},"variableValue":{})", id, least);
}
inline const std::string if_self_switch = R"("selfSwitchValid":true,"selfSwitchCh":"A")";

inline std::string list_text(const Lines& lines) {
    std::vector<std::string> items;
    for (const Line& line : lines + Lines{{}})
        items.push_back(fmt::format(R"({{"code":{},"indent":{},"parameters":[{}]}})", line.code, line.indent,
                                    line.parameters));
    return fmt::format("[{}]", fmt::join(items, ","));
}

struct Page {
    int trigger = 0;
    int priority = 0;
    Lines lines = {};
    std::string conditions = {};
    int tile = 0;
    bool through = false;
    int move_type = 0;
};

inline Page on_floor(Lines lines, std::string conditions = {}) {
    return {1, 0, std::move(lines), std::move(conditions)};
}
inline Page person(Lines lines, std::string conditions = {}) {
    return {0, 1, std::move(lines), std::move(conditions)};
}
inline Page autorun(Lines lines, std::string conditions = {}) {
    return {3, 0, std::move(lines), std::move(conditions)};
}
inline Page nothing(std::string conditions) {
    return {0, 0, {}, std::move(conditions)};
}

struct Event {
    std::string name;
    int x = 0;
    std::vector<Page> pages;
    int y = 0;
};

/// Tile 1 is floor, 2 a wall, 3 a counter, 4 water, and 5 has a rail on its right and the terrain tag 3.
inline constexpr std::string_view tile_letters = " .#=~>";
inline const std::vector<int> tile_flags{0x10, 0x600, 0xE0F, 0xE8F, 0x80F, 0x3604};

struct Map {
    std::vector<std::string> rows;
    std::vector<Event> events = {};
};

/// Map N is titled `Room N`. The player starts in the top left of the first. In tileset 2 water is ice.
struct Game {
    std::vector<Map> maps;
    std::string system = {};  ///< Further keys, each with a comma before it.

    void save(const Folder& folder, const std::string& data = "data/") const {
        folder.write(data + "System.json", R"({"startMapId":1,"switches":["","Bridge down","Alarm"],)"
                                           R"("variables":["","Chapter"])" +
                                               system + "}");
        folder.write(data + "Tilesets.json",
                     fmt::format(R"([null,{{"flags":[{}]}},{{"flags":[16,0,15,15,null]}}])",
                                 fmt::join(tile_flags, ",")));
        std::string infos = "[null";
        for (std::size_t i = 0; i < maps.size(); ++i) {
            infos += fmt::format(R"(,{{"name":"Room {}"}})", i + 1);
            folder.write(fmt::format("{}Map{:03}.json", data, i + 1), text_of(maps[i]));
        }
        folder.write(data + "MapInfos.json", infos + "]");
    }

    static std::string text_of(const Map& map) {
        std::vector<std::size_t> tiles;
        for (const std::string& row : map.rows)
            for (const char letter : row)
                tiles.push_back(tile_letters.find(letter));
        tiles.resize(6 * tiles.size());
        std::string events = "null";
        for (const Event& event : map.events) {
            std::vector<std::string> pages;
            for (const Page& page : event.pages)
                pages.push_back(
                    fmt::format(R"({{"trigger":{},"priorityType":{},"conditions":{{{}}},"list":{},)"
                                R"("image":{{"tileId":{}}},"through":{},"moveType":{}}})",
                                page.trigger, page.priority, page.conditions, list_text(page.lines),
                                page.tile, page.through, page.move_type));
            events += fmt::format(",\n"
                                  R"({{"name":"{}","x":{},"y":{},"pages":[{}]}})",
                                  event.name, event.x, event.y, fmt::join(pages, ","));
        }
        return fmt::format(R"({{"width":{},"height":{},"tilesetId":1,"data":[{}],"events":[{}]}})",
                           map.rows[0].size(), map.rows.size(), fmt::join(tiles, ","), events);
    }
};

}  // namespace walkbake::test::rpg
