// Worlds whose every door is misspelt, so that each asks for a suggestion of its own.

#include "growth.hpp"

#include <fmt/format.h>

namespace walkbake::bench {
namespace {

std::string map_with(const std::string& objects) {
    return fmt::format(R"(<map width="2" height="2" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1"/>
        <layer name="Walls" width="2" height="2"><data encoding="csv">0,0,0,1</data></layer>
        <objectgroup name="Things"><object name="spawn" x="4" y="4"/>{}</objectgroup></map>)",
                       objects);
}

std::string door_to(const std::string& place) {
    return fmt::format(R"(<object type="door" x="12" y="4">
        <properties><property name="to" value="{}"/></properties></object>)",
                       place);
}

constexpr const char* world_of_doors = R"({"maps": ".", "start": "room_0:spawn", "movement": "tiles",
    "editor": {"layers": "Walls"}, "links": {"objects": {"type": "door"}, "to": "{to}"}})";

Files with_misspelt_maps(int count) {
    Files files{{"game.world.json", world_of_doors}};
    for (int i = 0; i < count; ++i)
        files[fmt::format("room_{}.tmx", i)] =
            map_with(door_to(fmt::format("rom_{}:spawn", (i + 1) % count)));
    return files;
}

Files with_misspelt_points(int count) {
    std::string objects;
    for (int i = 0; i < count; ++i)
        objects += fmt::format(R"(<object name="landing_{}" x="4" y="12"/>)", i) +
                   door_to(fmt::format("landnig_{}", i));
    return {{"game.world.json", world_of_doors}, {"room_0.tmx", map_with(objects)}};
}

}  // namespace

extern const Growth misspelt_maps{"misspelt maps", 1000, with_misspelt_maps, {{"check game.world.json", 1}}};
extern const Growth misspelt_points{
    "misspelt points", 2000, with_misspelt_points, {{"check game.world.json", 1}}};

}  // namespace walkbake::bench
