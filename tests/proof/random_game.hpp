#pragma once

#include "support/files.hpp"
#include "support/random.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
#include <vector>

namespace walkbake::test {

/// A position: a cell, or under pixel movement a pixel.
struct Where {
    int map = 0;
    Point at;

    [[nodiscard]] std::string text() const { return fmt::format("m{}:{},{}", map, at.x, at.y); }
    friend bool operator==(const Where&, const Where&) = default;
};

/// A small game with every kind of gate and trigger, as a team would write it. Its maps are narrow, so that
/// what lies in them is in the way.
struct RandomGame {
    struct Door {
        int map = 0;
        Rect rect;
        std::vector<int> opened_by = {};
        std::vector<int> shut_by = {};
        bool any = false;
        bool spends = false;
    };
    struct Warp {
        int map = 0;
        Rect rect;
        Where to;
        bool is_touch = false;
        std::vector<int> needs = {};
        bool any = false;
    };
    enum class Ending { goals, end, none };

    RandomGame(Random& random, bool by_tiles)
        : has_tiles(by_tiles), body(by_tiles ? Size{1, 1} : Size{2, 2}) {
        for (int map = random.between(1, 3); map > 0; --map)
            add_map(random);
        start = place(random);
        for (int count = random.between(1, 4); count > 0; --count)
            keys.push_back(place(random));
        for (int count = random.between(1, 3); count > 0; --count)
            goals.push_back(random.percent(20) ? keys.front() : place(random));
        for (int count = random.between(0, 4); count > 0; --count)
            add_door(random);
        for (int count = random.between(0, 2) + 2 * (static_cast<int>(maps.size()) - 1); count > 0; --count)
            add_warp(random);
        const auto by_map = [](const auto& a, const auto& b) { return a.map < b.map; };
        std::stable_sort(doors.begin(), doors.end(), by_map);
        std::stable_sort(warps.begin(), warps.end(), by_map);
        ending = random.percent(60) ? Ending::goals : random.percent(50) ? Ending::end : Ending::none;
    }

    [[nodiscard]] Size size(int map) const {
        return {static_cast<int>(maps[map][0].size()), static_cast<int>(maps[map].size())};
    }
    [[nodiscard]] Rect box_at(Point at) const { return Rect::at(at - Point{body.w / 2, body.h / 2}, body); }
    [[nodiscard]] char ground(Where where) const {
        return Rect::at({}, size(where.map)).contains(where.at) ? maps[where.map][where.at.y][where.at.x]
                                                                : '#';
    }
    [[nodiscard]] bool fits(Where where) const {
        const Rect box = box_at(where.at);
        for (int y = box.y; y < box.bottom(); ++y)
            for (int x = box.x; x < box.right(); ++x)
                if (ground({where.map, {x, y}}) == '#') return false;
        return true;
    }

    /// Returns the path of the world's file. `rules` follow those of its ending.
    std::string write(const Folder& folder, const std::string& rules = "") const {
        std::vector<std::string> files;
        for (int map = 0; map < std::ssize(maps); ++map) {
            files.push_back(fmt::format(R"("m{}.level.json")", map));
            folder.write(fmt::format("m{}.level.json", map),
                         fmt::format(R"({{{}, "units": "{}", "gates": [{}]}})", write_ground(folder, map),
                                     units(), gates_in(map)));
        }
        std::vector<std::string> links;
        for (const Warp& warp : warps)
            links.push_back(
                fmt::format(R"({{"map": "m{}", "rect": {}, "to": "{}", "trigger": "{}", "any": {}{}}})",
                            warp.map, text_of(warp.rect), warp.to.text(), warp.is_touch ? "touch" : "choice",
                            warp.any, key_list("needs", warp.needs)));
        std::vector<std::string> places;
        for (const Where& goal : goals)
            places.push_back('"' + goal.text() + '"');
        const std::string list = fmt::format("[{}]", fmt::join(places, ","));
        const char* const movement = has_tiles ? R"("movement": "tiles", "editor": {"terrain": [
            {"match": {"tile": 0}, "is": "solid"}, {"match": {"tile": 1}, "enter": "up", "leave": "down"},
            {"match": {"tile": 2}, "leave": "-left"}]})"
                                               : R"("bodies": {"hero": "2x2"})";
        return folder.write(
            "w.world.json",
            fmt::format(
                R"({{"maps": [{}], "units": "{}", {}, "links": [{}], "start": "{}", {} "rules": [{}{}]}})",
                fmt::join(files, ","), units(), movement, fmt::join(links, ","), start.text(),
                ending == Ending::end ? R"("end": )" + list + "," : "",
                ending == Ending::goals ? R"({"rule": "reachable", "to": )" + list + "}," : "", rules));
    }

    bool has_tiles;
    Size body;
    std::vector<std::vector<std::string>>
        maps;  ///< `#` blocks, `v` is a ledge, and `>` cannot be left to the left.
    Where start;
    std::vector<Where> keys;
    std::vector<Where> goals;
    std::vector<Door> doors;
    std::vector<Warp> warps;
    Ending ending = Ending::goals;

private:
    void add_map(Random& random) {
        const int scale = body.w;
        std::vector<std::string>& rows = maps.emplace_back();
        const int width = random.between(4, has_tiles ? 10 : 7);
        for (int y = random.between(1, 3); y > 0; --y) {
            std::string row;
            for (int x = 0; x < width; ++x)
                row.append(scale, x == 0 ? '.'
                                         : (has_tiles ? "..............##v>"
                                                      : "...............###")[random.between(0, 17)]);
            rows.insert(rows.end(), scale, row);
        }
    }

    /// A position where the body can stand. No two keys have one.
    Where place(Random& random) const {
        for (int tries = 0;; ++tries) {
            const int map = random.between(0, static_cast<int>(maps.size()) - 1);
            const Where where{map, random.point_in(Rect::at({}, size(map)))};
            if (fits(where) && (tries > 100 || std::find(keys.begin(), keys.end(), where) == keys.end()))
                return where;
        }
    }

    /// Often a whole column, so that it bars the way.
    Rect rect_at(Random& random, Where where) const {
        return random.percent(50) ? Rect{where.at.x, 0, 1, size(where.map).h} : Rect::at(where.at, {1, 1});
    }

    std::vector<int> some_keys(Random& random, int chance) const {
        std::vector<int> some;
        const int surely = random.between(0, static_cast<int>(keys.size()) - 1);
        for (int key = 0; key < std::ssize(keys); ++key) {
            const bool is_first_there = std::find(keys.begin(), keys.end(), keys[key]) - keys.begin() == key;
            if (is_first_there && (keys[key] == keys[surely] || random.percent(chance))) some.push_back(key);
        }
        return some;
    }

    void add_door(Random& random) {
        const Where where = place(random);
        Door door{where.map, rect_at(random, where)};
        const int kind = random.between(0, 9);
        door.spends = kind < 3;
        door.any = kind == 3 || kind == 4;
        if (kind != 9) door.opened_by = some_keys(random, door.spends ? 85 : 25);
        if (kind >= 8 || kind == 4) door.shut_by = some_keys(random, 10);
        if (where.map != start.map || intersection(door.rect, box_at(start.at)).empty())
            doors.push_back(door);
    }

    void add_warp(Random& random) {
        const Where from = place(random);
        Warp warp{from.map, rect_at(random, from), place(random), random.percent(60)};
        if (has_tiles && random.percent(15)) warp.to.at = random.point_in(Rect::at({}, size(warp.to.map)));
        if (random.percent(30)) warp.needs = some_keys(random, 25);
        warp.any = random.percent(30);
        warps.push_back(warp);
    }

    [[nodiscard]] const char* units() const { return has_tiles ? "cells" : "pixels"; }
    static std::string text_of(Rect rect) {
        return fmt::format("[{}, {}, {}, {}]", rect.x, rect.y, rect.w, rect.h);
    }

    [[nodiscard]] std::string key_list(const char* name, const std::vector<int>& some) const {
        std::vector<std::string> places;
        for (const int key : some)
            places.push_back('"' + keys[key].text() + '"');
        return some.empty() ? "" : fmt::format(R"(, "{}": [{}])", name, fmt::join(places, ","));
    }

    [[nodiscard]] std::string gates_in(int map) const {
        std::string gates;
        for (const Door& door : doors)
            if (door.map == map)
                gates += fmt::format(R"({{"rect": {}, "any": {}, "spends": {}{}{}}},)", text_of(door.rect),
                                     door.any, door.spends, key_list("opened_by", door.opened_by),
                                     key_list("shut_by", door.shut_by));
        return gates;
    }

    std::string write_ground(const Folder& folder, int map) const {
        std::vector<std::size_t> tiles;
        for (const std::string& row : maps[map])
            for (const char each : row)
                tiles.push_back(std::string_view(".#v>").find(each));
        const auto [w, h] = size(map);
        if (!has_tiles) {
            folder.write(fmt::format("m{}.pbm", map),
                         fmt::format("P1 {} {}\n{}\n", w, h, fmt::join(tiles, " ")));
            return fmt::format(R"("layers": ["m{}.pbm"], "solid": "dark")", map);
        }
        folder.write(
            fmt::format("m{}.tmx", map),
            fmt::format(
                R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="3"/>
            <layer id="1" name="L" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer></map>)",
                w, h, fmt::join(tiles, ",")));
        return fmt::format(R"("map": "m{}.tmx")", map);
    }
};

}  // namespace walkbake::test
