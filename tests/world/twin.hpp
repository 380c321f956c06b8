#pragma once

#include "support/files.hpp"
#include "support/random.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <string>
#include <vector>

/// A random world, written as a team would, and a plain search over every cell of its maps.
namespace walkbake::test {

struct Spot {
    int map = 0;
    int x = 0;
    int y = 0;

    friend auto operator<=>(const Spot&, const Spot&) = default;
    [[nodiscard]] std::string text() const { return fmt::format("m{}:{},{}", map, x, y); }
};

class RandomWorld {
public:
    static constexpr int side = 8;  ///< Pixels of a cell.

    struct Warp {
        Spot from;
        Spot to;
        int cost = 0;
        std::optional<Spot> needs;
    };
    struct Door {
        Spot at;
        Spot key;
    };

    /// With `has_tiles` its maps are Tiled's, with ledges, mud and landings in walls. Else they are painted,
    /// and the body fills a cell.
    RandomWorld(Random& random, bool has_tiles) : has_tiles_(has_tiles) {
        for (int map = random.between(2, 5); map > 0; --map) {
            auto& rows = maps.emplace_back(random.between(3, 7), std::string(random.between(3, 9), '.'));
            for (std::string& row : rows)
                for (char& cell : row)
                    cell = (has_tiles ? "..........###v>~~" : "..............###")[random.between(0, 16)];
            rows[0][0] = '.';
        }
        start = spot(random, true);
        for (int count = random.between(3, 12); count > 0; --count) {
            Warp warp{
                spot(random, true), spot(random, !has_tiles || random.percent(85)), random.between(0, 3), {}};
            if (random.percent(20)) warp.needs = spot(random, true);
            warps.push_back(warp);
        }
        for (int count = random.between(0, 3); count > 0; --count)
            if (const Door door{spot(random, true), spot(random, true)}; !is_entry(door.at))
                doors.push_back(door);
    }

    Spot spot(Random& random, bool is_open) const {
        while (true) {
            const int map = random.between(0, static_cast<int>(maps.size()) - 1);
            const Spot at{map, random.between(0, width(map) - 1), random.between(0, height(map) - 1)};
            if (!is_open || cell(at) != '#') return at;
        }
    }

    /// Returns the path of the world's file.
    std::string write(const Folder& folder) const {
        std::string files;
        for (int map = 0; map < std::ssize(maps); ++map) {
            std::string gates;
            for (const Door& door : doors)
                if (door.at.map == map)
                    gates += fmt::format(R"({{"rect": [{}, {}, 1, 1], "opened_by": "{}"}},)", door.at.x,
                                         door.at.y, door.key.text());
            const std::string art = has_tiles_ ? write_tiles(folder, map) : write_painting(folder, map);
            folder.write(fmt::format("m{}.level.json", map),
                         fmt::format(R"({{{}, "units": "cells", "gates": [{}]}})", art, gates));
            files += fmt::format(R"("m{}.level.json",)", map);
        }
        std::string links;
        for (const Warp& warp : warps)
            links += fmt::format(R"({{"from": "{}", "to": "{}", "cost": {}{}}},)", warp.from.text(),
                                 warp.to.text(), warp.cost,
                                 warp.needs ? R"(, "needs": ")" + warp.needs->text() + '"' : "");
        const char* const movement = has_tiles_ ? R"("movement": "tiles", "editor": {"terrain": [
            {"match": {"tile": 0}, "is": "solid"}, {"match": {"tile": 1}, "enter": "up", "leave": "down"},
            {"match": {"tile": 2}, "leave": "-left"}, {"match": {"tile": 3}, "cost": 3}]})"
                                                : R"("bodies": {"hero": "8x8"}, "cell": 8)";
        return folder.write(
            "w.world.json",
            fmt::format(R"({{"maps": [{}], "units": "cells", {}, "links": [{}], "start": "{}"}})", files,
                        movement, links, start.text()));
    }

    /// Where one gets to from `at` in one step or by one link, and at what cost. Every lock is open.
    [[nodiscard]] std::vector<std::pair<Spot, double>> after(Spot at) const {
        std::vector<std::pair<Spot, double>> next;
        for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
            const Spot to{at.map, at.x + step.x, at.y + step.y};
            if (to.x < 0 || to.y < 0 || to.x >= width(at.map) || to.y >= height(at.map) || cell(to) == '#')
                continue;
            if (((cell(at) == 'v' || cell(to) == 'v') && step.y != 1) || (cell(at) == '>' && step.x == -1))
                continue;
            next.emplace_back(to, ((cell(at) == '~' ? 3 : 1) + (cell(to) == '~' ? 3 : 1)) / 2.0);
        }
        for (const Warp& warp : warps)
            if (warp.from == at) next.emplace_back(warp.to, warp.cost);
        return next;
    }

    [[nodiscard]] std::map<Spot, double> costs_from(Spot from) const {
        std::map<Spot, double> costs;
        for (std::multimap<double, Spot> queue{{0, from}}; !queue.empty(); queue.erase(queue.begin())) {
            const auto [cost, at] = *queue.begin();
            if (!costs.emplace(at, cost).second) continue;
            for (const auto& [next, step] : after(at))
                queue.emplace(cost + step, next);
        }
        return costs;
    }

    [[nodiscard]] char cell(Spot at) const { return maps[at.map][at.y][at.x]; }

    std::vector<std::vector<std::string>> maps;
    std::vector<Warp> warps;
    std::vector<Door> doors;
    Spot start;

private:
    [[nodiscard]] int width(int map) const { return static_cast<int>(maps[map][0].size()); }
    [[nodiscard]] int height(int map) const { return static_cast<int>(maps[map].size()); }
    [[nodiscard]] bool is_entry(Spot at) const {
        return at == start ||
               std::any_of(warps.begin(), warps.end(), [at](const Warp& warp) { return warp.to == at; });
    }

    std::string write_tiles(const Folder& folder, int map) const {
        std::string data;
        for (const std::string& row : maps[map])
            for (const char each : row)
                data += fmt::format("{}{}", data.empty() ? "" : ",", std::string_view(".#v>~").find(each));
        folder.write(
            fmt::format("m{}.tmx", map),
            fmt::format(
                R"(<map orientation="orthogonal" width="{0}" height="{1}" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="4" columns="4"><image source="t.png" width="32" height="8"/></tileset>
            <layer id="1" name="L" width="{0}" height="{1}"><data encoding="csv">{2}</data></layer></map>)",
                width(map), height(map), data));
        folder.write_png("t.png", Bitmap({32, 8}));
        return fmt::format(R"("map": "m{}.tmx")", map);
    }

    std::string write_painting(const Folder& folder, int map) const {
        Bitmap solid({width(map) * side, height(map) * side});
        for (int y = 0; y < height(map); ++y)
            for (int x = 0; x < width(map); ++x)
                fill(solid, {x * side, y * side, side, side}, cell({map, x, y}) == '#');
        folder.write_png(fmt::format("m{}.png", map), solid);
        return fmt::format(R"("layers": [{{"image": "m{}.png", "optional": true}}])", map);
    }

    bool has_tiles_;
};

}  // namespace walkbake::test
