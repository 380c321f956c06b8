// A baseline whose entries differ only in their places, and that have all moved since it was written.
#include "growth.hpp"

#include <fmt/format.h>

namespace walkbake::bench {
namespace {

Files links_and_baselines(int count) {
    constexpr int across = 200;
    std::string doors;
    std::string entries;
    std::string moved_entries;
    for (int i = 0; i < count; ++i) {
        const int x = i % across * 16;
        const int y = i / across * 16;
        const char* const comma = i == 0 ? "" : ",\n";
        doors += fmt::format(R"({}{{"id": {}, "type": "door", "x": {}, "y": {}, "width": 16, "height": 16}})",
                             comma, i + 1, x, y);
        const auto entry = [&](int shift) {
            return fmt::format(R"({}{{"file": "a.tmj", "map": "a", "rule": "link", "body": "point",)"
                               R"( "subject": "no_map to gone:0,0", "at": [{}, {}]}})",
                               comma, x + 8 + shift, y + 8);
        };
        entries += entry(0);
        moved_entries += entry(5000);
    }
    return {
        {"a.tmj", fmt::format(R"({{"type": "map", "orientation": "orthogonal", "width": {}, "height": {},
            "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": [
            {{"type": "objectgroup", "name": "walls", "objects": [{{"x": 0, "y": {}, "width": 16, "height": 16}}]}},
            {{"type": "objectgroup", "name": "doors", "objects": [{}]}}]}})",
                              across, count / across + 2, (count / across + 1) * 16, doors)},
        {"game.world.json", R"({"maps": ["a.tmj"], "movement": "tiles", "start": "a:8,8",
            "links": [{"objects": {"type": "door"}, "to": "gone:0,0"}]})"},
        {"accepted.json", R"({"accepted": [)" + entries + "]}"},
        {"moved.json", R"({"accepted": [)" + moved_entries + "]}"},
    };
}

}  // namespace

extern const Growth accepted_links{"accepted links to one place",
                                   1600,
                                   links_and_baselines,
                                   {{"check game.world.json --baseline accepted.json"},
                                    {"check game.world.json --baseline moved.json"},
                                    {"check game.world.json --write-baseline out.json"}}};

}  // namespace walkbake::bench
