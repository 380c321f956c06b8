// The samples and random worlds, broken at random as an editor would break them. A plain search says which
// breaks do harm.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/report/runs.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <map>
#include <regex>
#include <set>

namespace walkbake::test {
namespace {

/// A Tiled map as text, with CSV layers.
class MapText {
public:
    explicit MapText(std::string content) : text(std::move(content)) {}

    [[nodiscard]] int width() const { return number_after(text.find("<layer "), " width"); }
    [[nodiscard]] int height() const { return number_after(text.find("<layer "), " height"); }

    /// In the first layer or the second.
    [[nodiscard]] std::vector<int> tiles(int layer) const {
        const auto [begin, end] = data_of(layer);
        std::vector<int> gids;
        for (const std::string_view gid : split(std::string_view(text).substr(begin, end - begin), ","))
            gids.push_back(static_cast<int>(*parse_integer(gid)));
        return gids;
    }

    void put(int layer, Point cell, int gid) {
        std::vector<int> gids = tiles(layer);
        gids[cell.y * width() + cell.x] = gid;
        std::string data;
        for (const int each : gids)
            data += (data.empty() ? "" : ",") + std::to_string(each);
        const auto [begin, end] = data_of(layer);
        text.replace(begin, end - begin, data);
    }

    /// The cell of the object with that name, if it is still there.
    [[nodiscard]] std::optional<Point> cell_of(const std::string& name, int side) const {
        const std::size_t at = text.find("name=\"" + name + '"');
        if (at == std::string::npos) return std::nullopt;
        return Point{number_after(at, " x") / side, number_after(at, " y") / side};
    }

    [[nodiscard]] std::vector<std::string> found(const std::string& pattern) const {
        const std::regex expression(pattern);
        std::vector<std::string> all;
        for (auto match = std::sregex_iterator(text.begin(), text.end(), expression);
             match != std::sregex_iterator(); ++match)
            all.push_back((*match)[1]);
        return all;
    }

    void replace(const std::string& from, const std::string& to) {
        text.replace(text.find(from), from.size(), to);
    }

    void delete_object(const std::string& name) {
        const std::size_t begin = text.rfind("<object ", text.find("name=\"" + name + '"'));
        const std::size_t close = text.find('>', begin);
        text.erase(begin, (text[close - 1] == '/' ? close + 1 : text.find("</object>", begin) + 9) - begin);
    }

    /// Hides or renames a layer, which changes nothing in the game.
    void disguise_layer(Random& random) {
        const auto starts = found("(<(?:layer|objectgroup) id=\"\\d+\" name=\"\\w+\")");
        const std::string& start = starts[random.between(0, static_cast<int>(starts.size()) - 1)];
        const bool is_hidden = text.find(start + " visible") != std::string::npos;
        replace(start, random.percent(50) && !is_hidden ? start + " visible=\"0\""
                                                        : start.substr(0, start.size() - 1) + "2\"");
    }

    std::string text;

private:
    [[nodiscard]] int number_after(std::size_t from, const std::string& attribute) const {
        return std::stoi(text.substr(text.find(attribute + "=\"", from) + attribute.size() + 2, 8));
    }
    [[nodiscard]] std::pair<std::size_t, std::size_t> data_of(int layer) const {
        const std::size_t begin =
            text.find("\"csv\">", text.find("<layer id=\"" + std::to_string(layer + 1))) + 6;
        return {begin, text.find("</data>", begin)};
    }
};

using Game = std::map<std::string, MapText>;
using Stand = std::tuple<std::string, int, int>;

/// The valley's own rules, from its tileset's properties.
class ValleyPlay {
public:
    ValleyPlay(const Game& game, const std::map<int, std::string>& traits) : game_(game) {
        for (const auto& [name, map] : game) {
            for (const int layer : {0, 1}) {
                int i = 0;
                for (const int gid : map.tiles(layer)) {
                    std::string& trait = cells_[{name, i % map.width(), i / map.width()}];
                    if (traits.contains(gid)) trait = traits.at(gid);
                    ++i;
                }
            }
            const auto doors = map.found("name=\"([^\"]+)\" type=\"door\"");
            const auto places = map.found("name=\"to\" value=\"([^\"]+)\"");
            for (std::size_t i = 0; i < doors.size(); ++i)
                doors_[*place(name + ":" + doors[i])] = places[i];
        }
    }

    /// In every order of play. Only a ledge or a door can lose it.
    [[nodiscard]] bool can_be_won() const {
        const auto key = place("inn:key");
        const auto spawn = place("village:spawn");
        if (!place("keep:crown") || !key || !spawn || !wins_from(*spawn, false)) return false;
        const std::set<Stand> before_key = flood(*spawn, false);
        for (const bool has_key : {false, true}) {
            if (has_key && !before_key.contains(*key)) break;
            for (const Stand& at : has_key ? flood(*key, true) : before_key)
                if ((cells_.at(at) == "ledge" || doors_.contains(at)) && !wins_from(at, has_key))
                    return false;
        }
        return true;
    }

    /// Whether every door leads to open ground, and can be walked to.
    [[nodiscard]] bool has_sound_doors() const {
        const std::set<Stand> reached = flood(*place("village:spawn"), true);
        return cells_.at(*place("village:spawn")) != "solid" &&
               std::all_of(doors_.begin(), doors_.end(), [&](const auto& door) {
                   return reached.contains(door.first) && place(door.second) &&
                          cells_.at(*place(door.second)) != "solid";
               });
    }

private:
    [[nodiscard]] std::optional<Stand> place(const std::string& text) const {
        const std::string map = text.substr(0, text.find(':'));
        const auto cell = game_.at(map).cell_of(text.substr(map.size() + 1), 32);
        return cell ? std::optional(Stand{map, cell->x, cell->y}) : std::nullopt;
    }

    [[nodiscard]] bool wins_from(const Stand& start, bool has_key) const {
        const std::set<Stand> reached = flood(start, has_key);
        const auto [map, x, y] = *place("keep:crown");
        for (const Point step : {Point{0, 0}, Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
            if (reached.contains({map, x + step.x, y + step.y})) return true;
        return !has_key && reached.contains(*place("inn:key")) && wins_from(*place("inn:key"), true);
    }

    /// Every door takes who comes onto it.
    [[nodiscard]] std::set<Stand> flood(const Stand& start, bool has_key) const {
        const auto gate = has_key ? std::nullopt : place("keep:portcullis");
        std::set<Stand> reached;
        for (std::vector stack{start}; !stack.empty();) {
            const Stand at = stack.back();
            stack.pop_back();
            if (!reached.insert(at).second) continue;
            if (doors_.contains(at) && place(doors_.at(at))) {
                stack.push_back(*place(doors_.at(at)));
                continue;
            }
            const auto& [map, x, y] = at;
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
                const auto next = cells_.find({map, x + step.x, y + step.y});
                if (next == cells_.end() || next->second == "solid" || next->first == gate) continue;
                if (step.y == 1 || (cells_.at(at) != "ledge" && next->second != "ledge"))
                    stack.push_back(next->first);
            }
        }
        return reached;
    }

    const Game& game_;
    std::map<Stand, std::string> cells_;
    std::map<Stand, std::string> doors_;
};

/// A corridor with a chest at its end. The doors lie in its upper wall, each in the column of the room that
/// it leads to. It is a Tiled map, or else painted.
struct Room {
    static constexpr Rect cells{0, 0, 7, 3};
    static constexpr int side = 8;
    static constexpr Point entrance{0, 1};

    bool is_painted = false;
    Bitmap walls{cells.size()};
    std::set<int> doors = {};
    Point chest{6, 1};
    std::array<std::string, 3> layers{"ground", "collision", "things"};
    bool has_blank_floor = false;
    bool has_blank_walls = false;  ///< The painting of them, or the tileset.

    /// Returns the name of its file.
    std::string write(const Folder& folder, int number) const {
        const std::string name = "r" + std::to_string(number);
        const std::string file = name + (is_painted ? ".level.json" : ".tmx");
        folder.write(file, is_painted ? painted(folder, name) : tiled(folder, name));
        return file;
    }

private:
    [[nodiscard]] std::string painted(const Folder& folder, const std::string& name) const {
        Bitmap floor(cells.size());
        fill(floor, cells, !has_blank_floor);
        folder.write_png(name + ".floor.png", floor);
        folder.write_png(name + ".png", has_blank_walls ? Bitmap(cells.size()) : walls);
        std::string links;
        for (const int door : doors)
            links += fmt::format(R"({{"rect": [{0}, 0, 1, 1], "to": "r{0}:in"}},)", door);
        return fmt::format(R"({{"layers": [{{"image": "{0}.floor.png", "op": "art", "scale": 8}},
            {{"image": "{0}.png", "scale": 8}}], "cell": 8, "units": "cells",
            "points": {{"in": [{1}, {2}], "chest": [{3}, {4}]}}, "links": [{5}]}})",
                           name, entrance.x, entrance.y, chest.x, chest.y, links);
    }

    [[nodiscard]] std::string tiled(const Folder& folder, const std::string& name) const {
        Bitmap sheet({2 * side, side});
        fill(sheet, {0, 0, side, side}, !has_blank_floor);
        fill(sheet, {side, 0, side, side}, !has_blank_walls);
        folder.write_png(name + ".png", sheet);
        std::vector<int> gids;
        for (int i = 0; i < cells.w * cells.h; ++i)
            gids.push_back(walls.test(i % cells.w, i / cells.w) ? 2 : 0);
        const auto object = [](const std::string& keys, Point cell) {
            return fmt::format(R"(<object {} x="{}" y="{}" width="8" height="8"/>)", keys, cell.x * side,
                               cell.y * side);
        };
        std::string objects = object(R"(name="in")", entrance) + object(R"(name="chest")", chest);
        for (const int door : doors)
            objects += object(fmt::format(R"(name="r{}" type="door")", door), {door, 0});
        return fmt::format(R"(<map orientation="orthogonal" width="7" height="3" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="2" columns="2">
            <image source="{}.png" width="16" height="8"/></tileset>
            <layer name="{}" width="7" height="3"><data encoding="csv">{}</data></layer>
            <layer name="{}" width="7" height="3"><data encoding="csv">{}</data></layer>
            <objectgroup name="{}">{}</objectgroup></map>)",
                           name, layers[0], fmt::join(std::vector(gids.size(), 1), ","), layers[1],
                           fmt::join(gids, ","), layers[2], objects);
    }
};

/// Rooms in a ring, with some more doors. Every chest must be reached.
class Maze {
public:
    explicit Maze(Random& random) : by_tiles_(random.percent(50)), rooms_(random.between(2, 5)) {
        const int count = static_cast<int>(rooms_.size());
        for (int i = 0; i < count; ++i) {
            Room& room = rooms_[i];
            room.is_painted = i > 1 && random.percent(60);
            for (int x = 0; x < Room::cells.w; ++x) {
                if (x == (i + 1) % count || (x < count && x != i && random.percent(60))) room.doors.insert(x);
                room.walls.set(x, 0, !room.doors.contains(x));
                room.walls.set(x, 2, random.percent(50));
            }
        }
    }

    void break_at_random(Random& random) {
        Room& room = rooms_[random.between(0, static_cast<int>(rooms_.size()) - 1)];
        switch (random.between(0, 4)) {
        case 0: room.layers[random.between(0, 2)] += random.percent(50) ? " copy" : "_old"; break;
        case 1: (random.percent(50) ? room.has_blank_floor : room.has_blank_walls) = true; break;
        case 2:
            room.chest =
                random.percent(40) ? Point{5, 1} : room.chest + Point{random.percent(50) ? 9 : -9, 0};
            break;
        default: room.doors.erase(random.between(0, static_cast<int>(rooms_.size()) - 1));
        }
    }

    /// Whether the game has all its walls, and the player can get to every chest from wherever he gets to.
    [[nodiscard]] bool is_unharmed() const {
        for (const Room& room : rooms_) {
            // The tiles of a collision layer block wherever they stand, even if they cannot be seen.
            if (room.is_painted && room.has_blank_walls) return false;
            if (!room.is_painted && room.layers[1] != "collision") return false;
        }
        for (const Spot& from : flood({0, Room::entrance.x, Room::entrance.y})) {
            const std::set<Spot> reached = flood(from);
            for (int i = 0; i < std::ssize(rooms_); ++i)
                if (!reached.contains({i, rooms_[i].chest.x, rooms_[i].chest.y})) return false;
        }
        return true;
    }

    /// Returns the path of the world's file.
    std::string write(const Folder& folder) const {
        std::string files;
        for (int i = 0; i < std::ssize(rooms_); ++i)
            files += '"' + rooms_[i].write(folder, i) + "\",";
        return folder.write(
            "maze.world.json",
            fmt::format(R"({{"maps": [{}], {}, "start": "r0:in",
            "editor": {{"terrain": [{{"match": {{"layer": "collision"}}, "is": "solid"}}]}},
            "links": [{{"objects": {{"type": "door"}}, "to": "{{name}}:in"}}],
            "rules": [{{"rule": "reachable", "to": "chest*"}}]}})",
                        files, by_tiles_ ? R"("movement": "tiles")" : R"("bodies": {"hero": "6x6"})"));
    }

private:
    using Spot = std::array<int, 3>;  ///< A room, and a cell of it.

    [[nodiscard]] std::set<Spot> flood(Spot start) const {
        std::set<Spot> reached;
        for (std::vector stack{start}; !stack.empty();) {
            const auto [number, x, y] = stack.back();
            stack.pop_back();
            const Room& room = rooms_[number];
            if (!Room::cells.contains(Point{x, y}) || room.walls.test(x, y) ||
                !reached.insert({number, x, y}).second)
                continue;
            if (y == 0 && room.doors.contains(x)) {
                stack.push_back({x, Room::entrance.x, Room::entrance.y});
                continue;
            }
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
                stack.push_back({number, x + step.x, y + step.y});
        }
        return reached;
    }

    bool by_tiles_;
    std::vector<Room> rooms_;
};

bool passes(const std::string& path) {
    Session session;
    return run_check(session, {{path}}).is_ok();
}

}  // namespace

TEST_CASE("a random break of the sample game is caught if it does harm, and only then") {
    const Folder folder;
    std::filesystem::copy(source_path("samples/valley"), folder.path(),
                          std::filesystem::copy_options::recursive);
    std::map<int, std::string> traits;
    for (const std::string& tile :
         MapText(folder.read("tiles.tsx")).found("<tile id=\"(\\d+\"><properties><property name=\"\\w+)"))
        traits[std::stoi(tile) + 1] = tile.substr(tile.rfind('"') + 1);
    const int wall = traits.begin()->first;
    Game sound;
    for (const std::string name : {"forest", "inn", "keep", "village"})
        sound.emplace(name, folder.read("maps/" + name + ".tmx"));

    std::array<int, 2> outcomes{};
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Game game = sound;
        for (int edits = random.between(1, 3); edits > 0; --edits) {
            MapText& map = std::next(game.begin(), random.between(0, 3))->second;
            const auto objects = map.found("<object id=\"\\d+\" name=\"([^\"]+)\"");
            const std::string& object = objects[random.between(0, static_cast<int>(objects.size()) - 1)];
            const Point beside = *map.cell_of(object, 32) + random.point_in({-1, -1, 3, 3});
            const Rect cells{0, 0, map.width(), map.height()};
            switch (random.between(0, 4)) {
            case 0: map.delete_object(object); break;
            case 1: map.disguise_layer(random); break;
            case 2: map.put(1, random.point_in(cells), random.between(0, 21)); break;
            default: map.put(1, cells.contains(beside) ? beside : Point{}, wall);
            }
        }
        for (const auto& [name, map] : game)
            folder.write("maps/" + name + ".tmx", map.text);
        const ValleyPlay play(game, traits);
        const bool verdict = passes(folder / "valley.world.json");
        if (!play.can_be_won()) CHECK_FALSE(verdict);
        // A game without its one gate has a pick that matches nothing.
        if (play.can_be_won() && play.has_sound_doors() && game.at("keep").cell_of("portcullis", 32))
            CHECK(verdict);
        ++outcomes[play.can_be_won() ? 1 : 0];
    }
    CHECK(std::min(outcomes[0], outcomes[1]) >= 30);
}

TEST_CASE("renamed layers, blank images, lost goals and deleted doors fail a world just if they do harm") {
    std::array<int, 2> outcomes{};
    for (int seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        const Folder folder;
        Random random(seed);
        Maze maze(random);
        REQUIRE(maze.is_unharmed());
        for (int edits = random.between(1, 2); edits > 0; --edits)
            maze.break_at_random(random);
        CHECK(passes(maze.write(folder)) == maze.is_unharmed());
        ++outcomes[maze.is_unharmed() ? 1 : 0];
    }
    CHECK(std::min(outcomes[0], outcomes[1]) >= 80);
}

TEST_CASE("no further edit that leaves a door walled up makes its level pass") {
    const Folder folder;
    std::filesystem::copy(source_path("samples/editors"), folder.path(),
                          std::filesystem::copy_options::recursive);
    const std::string level = folder / "courtyard.level.json";
    REQUIRE(passes(level));
    MapText sealed(folder.read("courtyard.tmx"));
    for (int x = 16; x < 23; ++x)
        sealed.put(1, {x, 5}, 3);
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        MapText map = sealed;
        for (int edits = random.between(1, 2); edits > 0; --edits) {
            const std::string point = std::array{"spawn", "lever", "chest"}[random.between(0, 2)];
            const int kind = random.between(0, 3);
            if (kind == 0 && map.cell_of(point, 16)) map.delete_object(point);
            if (kind == 1)
                map.put(random.between(0, 1), random.point_in({1, 7, 22, 6}), random.between(0, 7));
            if (kind >= 2) map.disguise_layer(random);
        }
        folder.write("courtyard.tmx", map.text);
        CAPTURE(map.text);
        CHECK_FALSE(passes(level));
    }
}

}  // namespace walkbake::test
