#pragma once

#include "support/files.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <map>
#include <unordered_set>

/// A random game with every kind of gate and link, and Dijkstra's search over each of its positions and all
/// that a player can hold. Its rules are written from the manual, and share no code with the library.
namespace walkbake::test {

struct GameKind {
    Size bits;       ///< Of each map.
    Size tile = {};  ///< Empty for pixel movement.
    Size body = {1, 1};
    int cell = 1;
};

class RandomGame {
public:
    struct Where {
        int map = 0;
        Point at;

        [[nodiscard]] std::string text() const { return fmt::format("m{}:{},{}", map, at.x, at.y); }
    };
    /// Keys are sets of bits.
    struct Door {
        int map = 0;
        Rect area;
        unsigned opened_by = 0;
        unsigned shut_by = 0;
        bool any = false;
        bool spends = false;
    };
    struct Warp {
        Door door;
        Where to;
        bool on_touch = false;
        int cost = 0;
    };
    /// How a search counts.
    struct Measure {
        bool diagonals = false;
        bool in_pixels = false;  ///< Else in cells, with the costs of mud and links.
        bool has_locks = true;
    };

    RandomGame(Random& random, GameKind its_kind, bool has_touch = true)
        : kind(its_kind), has_tiles(kind.tile.w > 0) {
        for (int map = random.between(1, 2); map > 0; --map)
            maps_.push_back(random_rows(random));
        start = where(random);
        for (int key = 0; key < key_count; ++key)
            keys_.push_back(where(random));
        for (int count = random.between(2, 5); count > 0; --count)
            gates_.push_back(random_gate(random));
        for (int count = random.between(map_count() - 1, 4); count > 0; --count) {
            const Where from = where(random);
            const int most = has_tiles ? 2 : 5;
            Warp warp{{from.map, clipped(Rect::at(from.at, random.size_up_to(most, most)))},
                      where(random),
                      has_touch && random.percent(60),
                      random.between(0, 3)};
            if (random.percent(40)) warp.door.opened_by = some_keys(random);
            warp.door.any = warp.door.opened_by != 0 && random.percent(50);
            warps_.push_back(warp);
        }
    }

    /// Where the body can stand, outside every gate.
    [[nodiscard]] Where where(Random& random) const {
        for (;;) {
            const Where place{random.between(0, map_count() - 1), random.point_in(Rect::at({}, kind.bits))};
            if (is_free(place) && gates_at(place) == 0) return place;
        }
    }

    /// Returns the path of the world's file.
    [[nodiscard]] std::string write(const Folder& folder) const {
        std::string files;
        for (int map = 0; map < map_count(); ++map) {
            std::string points;
            std::string gates;
            std::string links;
            for (int key = 0; key < key_count; ++key)
                if (const Where& own = keys_[key]; own.map == map)
                    points += fmt::format(R"("k{}": [{}, {}],)", key, own.at.x, own.at.y);
            for (const Door& gate : gates_)
                if (gate.map == map) gates += "{" + text_of(gate, "opened_by") + "},";
            for (const Warp& warp : warps_)
                if (warp.door.map == map)
                    links += fmt::format(R"({{{} "to": "{}", "cost": {}, "trigger": "{}"}},)",
                                         text_of(warp.door, "needs"), warp.to.text(), warp.cost,
                                         warp.on_touch ? "touch" : "choice");
            folder.write(fmt::format("m{}.level.json", map),
                         fmt::format(R"({{{}, "points": {{{}}}, "gates": [{}], "links": [{}]}})",
                                     has_tiles ? write_tiles(folder, map) : write_painting(folder, map),
                                     points, gates, links));
            files += fmt::format(R"("m{}.level.json",)", map);
        }
        const std::string movement = has_tiles
                                         ? R"("units": "cells", "movement": "tiles", "editor": {"terrain": [
                {"match": {"tile": 0}, "is": "solid"}, {"match": {"tile": 1}, "enter": "up", "leave": "down"},
                {"match": {"tile": 2}, "cost": 3}]})"
                                         : fmt::format(R"("bodies": {{"hero": "{}x{}"}}, "cell": {})",
                                                       kind.body.w, kind.body.h, kind.cell);
        return folder.write("w.world.json", fmt::format(R"({{"maps": [{}], "start": "{}", {}}})", files,
                                                        start.text(), movement));
    }

    /// The least cost of standing at each position that some play comes onto, by map, row and column, after
    /// it has come onto each of `vias` in turn.
    [[nodiscard]] std::map<std::array<int, 3>, double> costs(Measure measure,
                                                             const std::vector<Where>& vias = {}) const {
        std::map<std::array<int, 3>, double> least;
        std::unordered_set<std::uint64_t> done;
        std::multimap<double, Player> queue;
        const auto land = [&](Player player, Where place, double cost) {
            player.place = place;
            come_onto(player, keys_at(place), measure);
            queue.emplace(cost, player);
        };
        Player first;
        for (std::size_t gate = 0; gate < gates_.size(); ++gate)
            if (gates_[gate].opened_by == 0 || !measure.has_locks) first.open |= 1U << gate;
        for (land(first, start, 0); !queue.empty(); queue.erase(queue.begin())) {
            auto [cost, player] = *queue.begin();
            while (player.passed < vias.size() && vias[player.passed].map == player.place.map &&
                   vias[player.passed].at == player.place.at)
                ++player.passed;
            if (!done.insert(player.packed()).second) continue;
            if (player.passed == vias.size())
                least.try_emplace({player.place.map, player.place.at.y, player.place.at.x}, cost);
            const unsigned links = player.taken_by != 0 ? player.taken_by : warps_at(player.place);
            for (std::size_t i = 0; i < warps_.size(); ++i)
                if ((links >> i & 1) != 0 && is_met(warps_[i].door, player, measure))
                    land({{}, player.reached, player.open, player.spent, player.passed}, warps_[i].to,
                         cost + (measure.in_pixels ? 0 : warps_[i].cost));
            for (int way = 0; way < 9 && player.taken_by == 0; ++way)
                if (const Point by{way % 3 - 1, way / 3 - 1}; way != 4 && (measure.diagonals || way % 2 == 1))
                    if (const auto next = step(player, by, measure); next && !done.contains(next->packed()))
                        queue.emplace(cost + cost_of(player.place, by, measure), *next);
        }
        return least;
    }

    const GameKind kind;
    const bool has_tiles;
    Where start;

private:
    static constexpr int key_count = 5;
    static constexpr unsigned small_keys = 0b11;

    struct Player {
        Where place;
        unsigned reached = 0;
        unsigned open = 0;
        unsigned spent = 0;
        unsigned passed = 0;    ///< Of the vias.
        unsigned taken_by = 0;  ///< The links that have just fired.

        [[nodiscard]] std::uint64_t packed() const {
            std::uint64_t all = 0;
            for (const int part : {place.map, place.at.x, place.at.y})
                all = all << 8 | static_cast<unsigned>(part);
            for (const unsigned part : {reached, open, spent, passed, taken_by})
                all = all << 8 | part;
            return all;
        }
    };

    [[nodiscard]] int map_count() const { return static_cast<int>(maps_.size()); }
    [[nodiscard]] Rect clipped(Rect rect) const { return intersection(rect, Rect::at({}, kind.bits)); }

    [[nodiscard]] std::vector<std::string> random_rows(Random& random) const {
        std::vector<std::string> rows(kind.bits.h, std::string(kind.bits.w, '.'));
        for (int count = has_tiles ? 14 : 6; count > 0; --count) {
            const Size size = has_tiles ? Size{1, 1} : random.size_up_to(kind.bits.w / 5, kind.bits.h / 4);
            const Rect box = clipped(Rect::at(random.point_in(Rect::at({}, kind.bits)), size));
            const char what = has_tiles ? "##v~"[random.between(0, 3)] : '#';
            for (int y = box.y; y < box.bottom(); ++y)
                rows[y].replace(box.x, box.w, box.w, what);
        }
        return rows;
    }

    static unsigned some_keys(Random& random) {
        const unsigned one = 1U << random.between(0, key_count - 1);
        return one | 1U << random.between(0, key_count - 1);
    }

    /// Most reach right across their map. None lies on the start.
    [[nodiscard]] Door random_gate(Random& random) const {
        Door gate{start.map, Rect::at(start.at, {1, 1})};
        while (overlaps(start, gate)) {
            const Point at = random.point_in(Rect::at({}, kind.bits));
            const Rect area = random.percent(70) ? Rect{at.x, 0, 1, kind.bits.h} : Rect{at.x, at.y, 2, 3};
            gate = {random.between(0, map_count() - 1), clipped(area)};
        }
        const int sort = random.between(0, 5);
        gate.spends = sort <= 1;
        gate.any = sort == 2;
        gate.opened_by = gate.spends ? small_keys : sort == 5 && random.percent(50) ? 0 : some_keys(random);
        if (sort >= 4) gate.shut_by = 1U << random.between(0, key_count - 1);
        return gate;
    }

    [[nodiscard]] Rect body_at(Point at) const {
        return Rect::at(at - Point{kind.body.w / 2, kind.body.h / 2}, kind.body);
    }
    [[nodiscard]] char ground(Where place) const { return maps_[place.map][place.at.y][place.at.x]; }
    [[nodiscard]] bool overlaps(Where place, const Door& door) const {
        return place.map == door.map && !intersection(body_at(place.at), door.area).empty();
    }

    [[nodiscard]] bool is_free(Where place) const {
        const Rect box = body_at(place.at);
        if (clipped(box) != box) return false;
        for (int y = box.y; y < box.bottom(); ++y)
            for (int x = box.x; x < box.right(); ++x)
                if (ground({place.map, {x, y}}) == '#') return false;
        return true;
    }

    template <class Items, class DoorOf>
    [[nodiscard]] unsigned those_at(Where place, const Items& items, DoorOf door_of) const {
        unsigned set = 0;
        for (std::size_t i = 0; i < items.size(); ++i)
            set |= (overlaps(place, door_of(items[i])) ? 1U : 0U) << i;
        return set;
    }
    [[nodiscard]] unsigned gates_at(Where place) const {
        return those_at(place, gates_, [](const Door& gate) { return gate; });
    }
    [[nodiscard]] unsigned warps_at(Where place) const {
        return those_at(place, warps_, [](const Warp& warp) { return warp.door; });
    }
    [[nodiscard]] unsigned keys_at(Where place) const {
        return those_at(place, keys_, [](Where key) { return Door{key.map, Rect::at(key.at, {1, 1})}; });
    }

    static bool is_met(const Door& door, const Player& player, Measure measure) {
        const unsigned held = door.opened_by & player.reached;
        return !measure.has_locks || held == door.opened_by || (door.any && held != 0);
    }

    void come_onto(Player& player, unsigned keys, Measure measure) const {
        if (!measure.has_locks) return;
        player.reached |= keys;
        for (std::size_t i = 0; i < gates_.size(); ++i) {
            const Door& gate = gates_[i];
            if ((player.open >> i & 1) != 0) {
                if ((gate.shut_by & keys) != 0) player.open &= ~(1U << i);
            } else if (!gate.spends && (gate.opened_by & keys) != 0 && is_met(gate, player, measure)) {
                player.open |= 1U << i;
            }
        }
    }

    [[nodiscard]] unsigned firing(unsigned entered, const Player& player, Measure measure) const {
        for (std::size_t i = 0; i < warps_.size(); ++i)
            if (!warps_[i].on_touch || !is_met(warps_[i].door, player, measure)) entered &= ~(1U << i);
        return entered;
    }

    [[nodiscard]] bool can_step(Where from, Point by) const {
        const Where to{from.map, from.at + by};
        if (!is_free(to)) return false;
        if (by.x == 0 || by.y == 0) return by.y == 1 || (ground(from) != 'v' && ground(to) != 'v');
        const Point across{by.x, 0};
        const Point down{0, by.y};
        return can_step(from, across) && can_step({from.map, from.at + across}, down) &&
               can_step(from, down) && can_step({from.map, from.at + down}, across);
    }

    /// Whether a diagonal would cut the corner of a shut gate, a switch, or a link that fires.
    [[nodiscard]] bool cuts_corner(const Player& player, Where to, Measure measure) const {
        const Where from = player.place;
        unsigned switches = 0;
        for (const Door& gate : gates_)
            switches |= measure.has_locks ? gate.shut_by : 0;
        for (const Point corner : {Point{from.at.x, to.at.y}, Point{to.at.x, from.at.y}}) {
            const Where side{from.map, corner};
            if ((gates_at(side) & ~gates_at(from) & ~gates_at(to) & ~player.open) != 0 ||
                (keys_at(side) & ~keys_at(from) & ~keys_at(to) & switches) != 0 ||
                firing(warps_at(side) & ~warps_at(from) & ~warps_at(to), player, measure) != 0)
                return true;
        }
        return false;
    }

    [[nodiscard]] std::optional<Player> step(Player player, Point by, Measure measure) const {
        const Where from = player.place;
        const Where to{from.map, from.at + by};
        if (!can_step(from, by) || (by.x != 0 && by.y != 0 && cuts_corner(player, to, measure))) return {};
        const unsigned shut = gates_at(to) & ~gates_at(from) & ~player.open;
        for (std::size_t i = 0; i < gates_.size(); ++i) {
            if ((shut >> i & 1) == 0) continue;
            if (!gates_[i].spends ||
                std::cmp_greater(++player.spent, std::popcount(player.reached & small_keys)))
                return {};
        }
        player.open |= shut;
        player.place = to;
        come_onto(player, keys_at(to) & ~keys_at(from), measure);
        player.taken_by = firing(warps_at(to) & ~warps_at(from), player, measure);
        return player;
    }

    [[nodiscard]] double cost_of(Where from, Point by, Measure measure) const {
        if (measure.in_pixels && has_tiles) return by.x != 0 ? kind.tile.w : kind.tile.h;
        const auto price = [this](Where place) { return ground(place) == '~' ? 3.0 : 1.0; };
        return std::hypot(by.x, by.y) * (price(from) + price({from.map, from.at + by})) / 2;
    }

    [[nodiscard]] std::string text_of(const Door& door, const char* openers) const {
        std::string text =
            fmt::format(R"("rect": [{}, {}, {}, {}],)", door.area.x, door.area.y, door.area.w, door.area.h);
        for (const auto& [name, set] :
             {std::pair(openers, door.opened_by), std::pair("shut_by", door.shut_by)}) {
            std::string list;
            for (int key = 0; key < key_count; ++key)
                if ((set >> key & 1) != 0) list += fmt::format(R"("m{}:k{}",)", keys_[key].map, key);
            if (set != 0) text += fmt::format(R"("{}": [{}],)", name, list);
        }
        return text + (door.any ? R"("any": true,)" : "") + (door.spends ? R"("spends": true,)" : "");
    }

    [[nodiscard]] std::string write_tiles(const Folder& folder, int map) const {
        std::string data;
        for (const std::string& row : maps_[map])
            for (const char each : row)
                data += fmt::format("{}{}", data.empty() ? "" : ",", std::string_view(".#v~").find(each));
        folder.write(
            fmt::format("m{}.tmx", map),
            fmt::format(
                R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="{2}" tileheight="{3}">
            <tileset firstgid="1" name="t" tilewidth="{2}" tileheight="{3}" tilecount="3" columns="3">
            <image source="t.png" width="{4}" height="{3}"/></tileset>
            <layer id="1" name="L" width="{0}" height="{1}"><data encoding="csv">{5}</data></layer></map>)",
                kind.bits.w, kind.bits.h, kind.tile.w, kind.tile.h, 3 * kind.tile.w, data));
        folder.write_png("t.png", Bitmap({3 * kind.tile.w, kind.tile.h}));
        return fmt::format(R"("map": "m{}.tmx", "units": "cells")", map);
    }

    [[nodiscard]] std::string write_painting(const Folder& folder, int map) const {
        Bitmap solid(kind.bits);
        for (int y = 0; y < kind.bits.h; ++y)
            for (int x = 0; x < kind.bits.w; ++x)
                solid.set(x, y, ground({map, {x, y}}) == '#');
        folder.write_png(fmt::format("m{}.png", map), solid);
        return fmt::format(R"("layers": ["m{}.png"])", map);
    }

    std::vector<std::vector<std::string>> maps_;
    std::vector<Where> keys_;
    std::vector<Door> gates_;
    std::vector<Warp> warps_;
};

}  // namespace walkbake::test
