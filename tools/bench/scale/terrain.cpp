// Inputs that grow in the number of an editor's maps, and of the rules for its tiles.
#include "growth.hpp"

#include <fmt/format.h>

namespace walkbake::bench {
namespace {

std::string one_row_map(int width, const std::string& image, const std::string& tiles,
                        const std::string& gids) {
    return fmt::format(R"(<map width="{0}" height="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="{1}"/>{2}</tileset>
        <layer name="Collision" width="{0}" height="1"><data encoding="csv">{3}</data></layer>
        <objectgroup><object id="1" name="spawn" x="4" y="4"/></objectgroup></map>)",
                       width, image, tiles, gids);
}

Files write_maps_without_art(int count) {
    Files files{{"game.world.json", R"({"maps": "maps", "movement": "tiles", "start": "m0:spawn"})"}};
    for (int i = 0; i < count; ++i) {
        const std::string image = i % 2 == 0 ? "gone.png" : fmt::format("gone-{}.png", i);
        files[fmt::format("maps/m{}.tmx", i)] = one_row_map(3, image, "", "0,0,1");
    }
    return files;
}

/// A rule for each tile, by its id, by a field or by a pattern, and as many that match nothing.
Files write_terrain_rules(int count) {
    std::string tiles;
    std::string gids = "0";
    std::string rules = R"({"match": {"layer": "Collision"}, "is": "open"})";
    for (int i = 0; i < count; ++i) {
        tiles += fmt::format(R"(<tile id="{0}" type="kind {0} of rock"><properties>
            <property name="p{0}" value="true"/></properties></tile>)",
                             i);
        gids += fmt::format(",{}", i + 1);
        const std::string tests[] = {fmt::format(R"("layer": "Collision", "tile": {})", i),
                                     fmt::format(R"("fields": {{"p{}": true}})", i),
                                     fmt::format(R"("type": "kind {} *")", i)};
        rules += fmt::format(R"(,
            {{"match": {{{}}}, "is": "solid"}}, {{"match": {{"type": "gone {}"}}, "cost": 2}})",
                             tests[i % 3], i);
    }
    return {{"a.tmx", one_row_map(count + 1, "t.png", tiles, gids)},
            {"c.json", R"({"movement": "tiles", "editor": {"terrain": [)" + rules + "]}}"}};
}

/// A rule for each map.
Files write_maps_with_rules(int count) {
    Files files;
    std::string rules;
    for (int i = 0; i < count; ++i) {
        files[fmt::format("maps/m{}.tmx", i)] = one_row_map(3, "t.png", "", "0,0,1");
        rules += fmt::format(R"({}{{"match": {{"level": "m{}", "layer": "Collision"}}, "is": "solid"}})",
                             i > 0 ? "," : "", i);
    }
    files["c.json"] = R"({"movement": "tiles", "editor": {"terrain": [)" + rules + "]}}";
    return files;
}

}  // namespace

extern const Growth maps_without_art{
    "maps whose tileset image is missing",
    200,
    write_maps_without_art,
    {{"init maps --force -o new.world.json"}, {"view game.world.json -o game.html"}}};
extern const Growth terrain_rules{
    "tiles with terrain rules of their own", 1000, write_terrain_rules, {{"bake a.tmx --config c.json"}}};
extern const Growth maps_with_rules{
    "maps with terrain rules of their own", 200, write_maps_with_rules, {{"bake maps --config c.json"}}};

}  // namespace walkbake::bench
