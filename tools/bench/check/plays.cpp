// Deciding every order of play, against a bake of the same level.
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/session.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <random>

namespace walkbake::bench {
namespace {

constexpr int tile = 16;
constexpr int pitch = 24;  ///< The cells from one room's wall to the next.

/// Rooms in rows, with walls between them. Room 0 is at the top left.
class Dungeon {
public:
    Dungeon(int across, int down) : across_(across), size_{across * pitch + 1, down * pitch + 1} {
        for (int y = 0; y < size_.h; ++y)
            for (int x = 0; x < size_.w; ++x)
                cells_.push_back(x % pitch == 0 || y % pitch == 0 || (x % 6 == 3 && y % 6 == 3) ? wall
                                                                                                : floor);
        add_point("spawn", 0);
    }

    /// Between a room and the one to its right or below it. `gate` holds the keys of a gate, if there is one.
    void add_door(int room, int other, const std::string& gate = "") {
        const Point door = door_of(room, other);
        cells_[index_of(door)] = floor;
        if (!gate.empty())
            gates_.push_back(fmt::format(R"({{"rect": [{}, {}, 1, 1], {}}})", door.x, door.y, gate));
    }
    /// Between a room and the one below it.
    void add_ledge(int room, bool leads_up = false) {
        cells_[index_of(door_of(room, room + across_))] = leads_up ? ledge_up : ledge_down;
    }
    void add_point(const std::string& name, int room) {
        const int spot = static_cast<int>(points_.size());
        const Point at = corner_of(room) + Point{2 + spot % 11 * 2, 2 + spot / 11 % 11 * 2};
        points_.push_back(fmt::format(R"("{}": [{}, {}])", name, at.x, at.y));
    }

    /// Returns the level file. `rule` holds the keys of a `reachable` rule.
    [[nodiscard]] std::string write(const std::string& rule) const {
        Session session;
        const auto write_text = [&](const std::string& name, const std::string& text) {
            session.write(scratch_path(name), [&](Output& out) { out.write(text); });
        };
        session.write(scratch_path("rooms.png"), [](Output& out) {
            write_png(out, Image::filled({4 * tile, tile}));
        });
        write_text(
            "rooms.tmx",
            fmt::format(
                R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="{2}" tileheight="{2}">
            <tileset firstgid="1" name="rooms" tilewidth="{2}" tileheight="{2}" tilecount="4" columns="4">
            <image source="rooms.png" width="64" height="16"/></tileset>
            <layer name="Rooms" width="{0}" height="{1}"><data encoding="csv">{3}</data></layer></map>)",
                size_.w, size_.h, tile, fmt::join(cells_, ",")));
        write_text(
            "rooms.level.json",
            fmt::format(
                R"({{"map": "rooms.tmx", "movement": "tiles", "units": "cells", "editor": {{"terrain": [
            {{"match": {{"tile": 1}}, "is": "solid"}}, {{"match": {{"tile": 2}}, "enter": "up", "leave": "down"}},
            {{"match": {{"tile": 3}}, "enter": "down", "leave": "up"}}]}},
            "points": {{{}}}, "gates": [{}], "rules": [{{"rule": "reachable", "from": "spawn"{}}}]}})",
                fmt::join(points_, ", "), fmt::join(gates_, ", "), rule));
        session.commit();
        return scratch_path("rooms.level.json");
    }

private:
    static constexpr int floor = 1;
    static constexpr int wall = 2;
    static constexpr int ledge_down = 3;
    static constexpr int ledge_up = 4;

    [[nodiscard]] Point corner_of(int room) const { return {room % across_ * pitch, room / across_ * pitch}; }
    [[nodiscard]] Point door_of(int room, int other) const {
        return corner_of(other) + (other == room + 1 ? Point{0, pitch / 2} : Point{pitch / 2, 0});
    }
    [[nodiscard]] std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(size_.w) +
               static_cast<std::size_t>(cell.x);
    }

    int across_;
    Size size_;
    std::vector<int> cells_;
    std::vector<std::string> points_;
    std::vector<std::string> gates_;
};

struct Wall {
    int room = 0;
    int other = 0;
};

/// A random maze, and the walls that it leaves standing.
struct Maze {
    std::vector<Wall> doors;    ///< Each leads from a room that an earlier one has opened up.
    std::vector<int> rooms{0};  ///< In that order.
    std::vector<Wall> walls;

    /// One that `winds` mostly goes on from its latest room. Any other branches everywhere.
    Maze(int across, int down, std::mt19937& random, bool winds = false) {
        std::vector<bool> is_open(static_cast<std::size_t>(across) * static_cast<std::size_t>(down));
        is_open[0] = true;
        for (int room = 0; room < across * down; ++room) {
            if (room % across + 1 < across) walls.push_back({room, room + 1});
            if (room / across + 1 < down) walls.push_back({room, room + across});
        }
        while (rooms.size() < is_open.size()) {
            const auto wall = walls.begin() + static_cast<std::ptrdiff_t>(random() % walls.size());
            const bool goes_on = wall->room == rooms.back() || wall->other == rooms.back();
            if (is_open[wall->room] == is_open[wall->other] || (winds && !goes_on && random() % 200 != 0))
                continue;
            rooms.push_back(is_open[wall->room] ? wall->other : wall->room);
            is_open[rooms.back()] = true;
            doors.push_back(*wall);
            walls.erase(wall);
        }
    }

    /// Turns `count` of its walls into ledges, which lead down, or `back` to the earlier room.
    void add_ledges(Dungeon& dungeon, int count, std::mt19937& random, bool back = false) {
        const auto order_of = [this](int room) { return std::find(rooms.begin(), rooms.end(), room); };
        while (count > 0) {
            const auto wall = walls.begin() + static_cast<std::ptrdiff_t>(random() % walls.size());
            if (wall->other == wall->room + 1) continue;
            dungeon.add_ledge(wall->room, back && order_of(wall->room) < order_of(wall->other));
            walls.erase(wall);
            --count;
        }
    }
};

constexpr std::string_view small_lock = R"("opened_by": "key*", "spends": true)";

/// 60 rooms. Each key and switch lies before its door, so the exit can be reached. If it `winds`, they lie in
/// the room of that door, and ledges lead back. Otherwise all are strewn at random.
std::string dungeon_with_locks(unsigned seed, bool winds) {
    std::mt19937 random(seed);
    Dungeon dungeon(10, 6);
    Maze maze(10, 6, random, winds);
    for (std::size_t i = 0; i < maze.doors.size(); ++i) {
        const auto add_key = [&](const std::string& name) {
            const auto [room, other] = maze.doors[i];
            const int before_door = room == maze.rooms[i + 1] ? other : room;
            dungeon.add_point(name, winds ? before_door : maze.rooms[random() % (i + 1)]);
        };
        std::string gate;
        if (i % 5 == 3) {
            add_key(fmt::format("key{}", i));
            gate = small_lock;
        } else if (i % 15 == 11) {
            add_key(fmt::format("on{}", i));
            add_key(fmt::format("off{}", i));
            gate = fmt::format(R"("opened_by": "on{0}", "shut_by": "off{0}")", i);
        }
        dungeon.add_door(maze.doors[i].room, maze.doors[i].other, gate);
    }
    maze.add_ledges(dungeon, 15, random, winds);
    dungeon.add_point("exit", maze.rooms.back());
    return dungeon.write(R"(, "to": "exit")");
}

/// 144 rooms. If it is not sound, a tenth of the doors to a room below are ledges.
std::string level_with_goals(bool is_sound) {
    std::mt19937 random(1);
    Dungeon dungeon(12, 12);
    Maze maze(12, 12, random);
    int ledges = 0;
    for (const auto [room, other] : maze.doors) {
        const bool is_ledge = !is_sound && other != room + 1 && random() % 10 == 0;
        is_ledge ? dungeon.add_ledge(room) : dungeon.add_door(room, other);
        ledges += is_ledge ? 1 : 0;
    }
    maze.add_ledges(dungeon, 50 - ledges, random);
    for (int goal = 0; goal < 500; ++goal)
        dungeon.add_point(fmt::format("goal{}", goal), goal % 144);
    return dungeon.write("");
}

/// A hall with 40 small keys and 40 locked rooms, which can be opened in any order.
std::string hall_of_locks() {
    constexpr int rooms = 40;
    Dungeon dungeon(rooms, 2);
    for (int room = 0; room < rooms; ++room) {
        if (room > 0) dungeon.add_door(room - 1, room);
        dungeon.add_door(room, room + rooms, std::string(small_lock));
        dungeon.add_point(fmt::format("key{}", room), room > 0 ? room + rooms - 1 : 0);
        dungeon.add_point(fmt::format("key{}b", room), room);
    }
    dungeon.add_point("exit", 2 * rooms - 1);
    return dungeon.write(R"(, "to": "exit")");
}

/// Each key lies just before its gate.
std::string chain_of_gates(int count) {
    std::vector<std::string> points{R"("spawn": [0, 0])", fmt::format(R"("exit": [{}, 0])", 4 * count)};
    std::vector<std::string> gates;
    for (int i = 0; i < count; ++i) {
        points.push_back(fmt::format(R"("key{}": [{}, 0])", i, 4 * i + 1));
        gates.push_back(fmt::format(R"({{"rect": [{}, 0, 1, 1], "opened_by": "key{}"}})", 4 * i + 3, i));
    }
    Bitmap solid({4 * count + 1, 2});
    fill(solid, {0, 1, 4 * count + 1, 1});
    Session session;
    session.write(scratch_path("chain.png"), [&](Output& out) { write_png(out, solid, {0, 0, 0, 255}, {}); });
    session.write(scratch_path("chain.level.json"), [&](Output& out) {
        out.write(fmt::format(
            R"({{"layers": ["chain.png"], "bodies": {{"hero": "1x1"}}, "points": {{{}}}, "gates": [{}],
            "rules": [{{"rule": "reachable", "from": "spawn", "to": "exit"}}]}})",
            fmt::join(points, ", "), fmt::join(gates, ", ")));
    });
    session.commit();
    return scratch_path("chain.level.json");
}

double time_to_bake(const std::string& level) {
    return least_usage({"bake", level, "--threads", "1"}, 0).processor;
}

double time_to_check(const std::string& level, int verdict) {
    return least_usage({"check", level, "--threads", "1"}, verdict).processor;
}

/// Each has 60 rooms, 12 small keys and locks, 15 ledges and 4 switches.
void measure_dungeons(bool winds) {
    std::vector<double> ratios;
    std::array<int, 3> by_status{};
    for (unsigned seed = 1; seed <= 9; ++seed) {
        const std::string level = dungeon_with_locks(seed, winds);
        const Usage first = run_quietly({"check", level, "--threads", "1"});
        ++by_status.at(first.status);
        ratios.push_back((first.processor > 0.5 ? first.processor : time_to_check(level, first.status)) /
                         time_to_bake(level));
    }
    std::sort(ratios.begin(), ratios.end());
    const std::string work =
        fmt::format("9 {} dungeons: {} sound, {} with traps, {} refused", winds ? "winding" : "random",
                    by_status[0], by_status[1], by_status[2]);
    print_row(work, "median time against its bake", ratios[4], at_most(20));
    print_row(work, "worst time against its bake", ratios.back(), at_most(20));
}

}  // namespace

void measure_plays() {
    print_heading("Every order of play");
    measure_dungeons(true);
    measure_dungeons(false);
    for (const bool is_sound : {true, false}) {
        const std::string level = level_with_goals(is_sound);
        print_row(fmt::format("500 goals and 50 ledges, {}", is_sound ? "sound" : "with traps"),
                  "time against its bake", time_to_check(level, is_sound ? 0 : 1) / time_to_bake(level),
                  at_most(20));
    }
    const double short_chain = time_to_check(chain_of_gates(800), 0);
    print_row("From 800 chained gates to 8,000", "growth of time; 1 is in step",
              time_to_check(chain_of_gates(8000), 0) / short_chain / 10, at_most(1.5));

    const std::string hall = hall_of_locks();
    const std::string report = scratch_path("refusal.json");
    const Usage refusal = run_quietly({"check", hall, "--threads", "1"}, report);
    Session session;
    require_agreement(session.read_text(report).content.find("orders of play") != std::string::npos,
                      "the refusal of too many plays");
    print_row("40 locks in any order, refused", "time against its bake",
              refusal.processor / time_to_bake(hall));
    print_row("40 locks in any order, refused", "peak memory against 2 GB",
              static_cast<double>(refusal.peak_bytes) / 2e9, at_most(1));
}

}  // namespace walkbake::bench
