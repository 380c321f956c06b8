// A check of a whole game against parsing its maps' XML, and doing nothing with it.
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/session.hpp>

#include <fmt/format.h>

#include <filesystem>
#include <tuple>

namespace walkbake::bench {
namespace {

constexpr int map_cells = 96;
constexpr int maps_across = 20;

std::string tile_layer(const char* name, int map, int (*gid_at)(int map, int x, int y)) {
    std::string text =
        fmt::format(R"(<layer name="{0}" width="{1}" height="{1}"><data encoding="csv">)", name, map_cells);
    for (int i = 0; i < map_cells * map_cells; ++i)
        text += fmt::format("{}{}{}", i == 0 ? "" : ",", i % map_cells == 0 ? "\n" : "",
                            gid_at(map, i % map_cells, i / map_cells));
    return text + "</data></layer>\n";
}

/// Three layers of art and one of walls, and a door to each neighbour. One door in a hundred is misspelt.
std::string map_text(int map, int count) {
    const auto art = [](int number, int x, int y) { return 2 + (number + x * 7 + y * 13) % 254; };
    const auto sparse_art = [](int number, int x, int y) {
        return (number + x * 3 + y * 5) % 11 == 0 ? 200 : 0;
    };
    const auto walls = [](int number, int x, int y) { return x % 8 > 3 && y % 8 > 2 + number % 3 ? 1 : 0; };
    std::string text =
        fmt::format(R"(<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="../tiles.tsx"/>)",
                    map_cells);
    text += tile_layer("Ground", map, art) + tile_layer("Fringe", map, sparse_art) +
            tile_layer("Over", map, sparse_art) + tile_layer("Collision", map, walls) +
            "<objectgroup name=\"Objects\">\n";
    int door = 0;
    for (const int to : {map - 1, map + 1, map - maps_across, map + maps_across}) {
        ++door;
        if (to < 0 || to >= count) continue;
        text += fmt::format(R"(<object id="{}" type="warp" x="{}" y="0" width="16" height="16"><properties>)"
                            R"(<property name="to" value="{}{}:48,48"/></properties></object>)",
                            door, door * 256, map % 25 == 0 && door == 2 ? "mpa" : "map", to);
    }
    return text + "</objectgroup></map>\n";
}

/// Returns its folder.
std::string write_world(int count) {
    std::string folder = scratch_path(fmt::format("world-{}", count));
    Session session;
    const auto write = [&](const std::string& name, const std::string& text) {
        session.write(folder + "/" + name, [&](Output& out) { out.write(text); });
    };
    session.write(folder + "/tiles.png", [](Output& out) { write_png(out, Image::filled({256, 256})); });
    write("tiles.tsx", R"(<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
        <image source="tiles.png" width="256" height="256"/></tileset>)");
    for (int map = 0; map < count; ++map)
        write(fmt::format("maps/map{}.tmx", map), map_text(map, count));
    write("made.world.json", R"({"maps": "maps", "movement": "tiles", "units": "cells", "start": "map0:1,1",
        "editor": {"terrain": [{"match": {"layer": "Collision"}, "is": "solid"}]},
        "links": [{"objects": {"type": "warp"}, "to": "{to}"}]})");
    session.commit();
    return folder;
}

Usage race_xmllint(const std::string& work, const std::string& folder, const std::string& file,
                   Target target = {}) {
    std::vector<std::string> lint{"xmllint", "--noout"};
    for (const auto& entry : std::filesystem::directory_iterator(folder + "/maps"))
        if (entry.path().extension() == ".tmx") lint.push_back(entry.path().string());
    const Usage check = least_usage({"check", folder + "/" + file, "--threads", "1"}, 1);
    double parse = 1e9;
    for (int round = 0; round < 5; ++round) {
        const Usage usage = run_program(lint);
        require_agreement(usage.status == 0, "xmllint on the maps");
        parse = std::min(parse, usage.processor);
    }
    print_row(work, "time against xmllint --noout", check.processor / parse, target);
    return check;
}

}  // namespace

void measure_worlds() {
    print_heading("A check of a whole game");
    for (const auto& [title, name, most] :
         {std::tuple("Tuxemon", "tuxemon", 4), std::tuple("The Mana World", "tmw", 2)}) {
        if (const auto game = data_path(fmt::format("games/{}", name))) {
            race_xmllint(title, *game, fmt::format("{}.world.json", name), at_most(most));
        } else {
            fmt::print(stderr, "{} is skipped: set WALKBAKE_DATA.\n", title);
        }
    }
    const Usage small = race_xmllint("200 made maps", write_world(200), "made.world.json");
    const Usage large = race_xmllint("2,000 made maps", write_world(2000), "made.world.json");
    print_row("From 200 maps to 2,000", "growth of time; 1 is in step",
              large.processor / small.processor / 10);
    print_row("From 200 maps to 2,000", "growth of peak memory; 1 is in step",
              static_cast<double>(large.peak_bytes) / static_cast<double>(small.peak_bytes) / 10);
}

}  // namespace walkbake::bench
