#pragma once

#include "support/catch.hpp"
#include "support/program.hpp"

#include <walkbake/image/write.hpp>

#include <fmt/format.h>

/// Small games in Tiled's files, for the tests of `init`.
namespace walkbake::test {

inline constexpr Rgba red_marker{255, 0, 0, 120};

/// Maps of 6 by 4 tiles of 16 pixels. A wall parts the left from the right, but for its lowest tile.
struct Studio : Folder {
    std::string tile_details;
    std::string layer_name = "Collision";
    std::string cells = "0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,1,0,0, 0,0,0,0,0,0";
    std::string upper_layers;  ///< As XML.

    explicit Studio(Rgba first = red_marker, Rgba second = {}, int inset = 0) {
        Bitmap left({32, 16});
        fill(left, {inset, inset, 16 - 2 * inset, 16 - 2 * inset});
        StringOutput png;
        walkbake::write_png(png, left, first, second);
        write("game/art/tiles.png", png.take());
    }

    void add_map(const std::string& name, const std::string& objects,
                 const std::string& folder = "maps") const {
        write(
            "game/" + folder + "/" + name + ".tmx",
            fmt::format(R"(<map orientation="orthogonal" width="6" height="4" tilewidth="16" tileheight="16">
            <tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="2" columns="2">
              <image source="../art/tiles.png" width="32" height="16"/>{}</tileset>
            <layer name="{}" width="6" height="4"><data encoding="csv">{}</data></layer>{}
            <objectgroup name="Things">{}</objectgroup></map>)",
                        tile_details, layer_name, cells, upper_layers, objects));
    }

    Json init() const { return run(*this, {"init", "game", "--force"}).json(); }
    Outcome check() const { return run(*this, {"check", "game/game.world.json"}); }

    /// The solid pixels of one map, under the level file that `init` writes for it.
    double solid_pixels() const {
        add_map("a", "");
        REQUIRE(run(*this, {"init", "game/maps/a.tmx", "--force"}).status == 0);
        CHECK(run(*this, {"check", "game/maps/a.level.json"}).status == 0);
        return run(*this, {"mask", "game/maps/a.level.json"}).json().at("solid_pixels").number();
    }
};

using Properties = std::vector<std::pair<std::string, std::string>>;

inline std::string thing(int id, const std::string& attributes, Point at, const Properties& properties = {}) {
    std::string text;
    for (const auto& [name, value] : properties)
        text += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
    return fmt::format(
        R"(<object id="{}" {} x="{}" y="{}" width="16" height="16"><properties>{}</properties></object>)", id,
        attributes, at.x, at.y, text);
}

inline std::string hero() {
    return thing(1, R"(name="Player")", {16, 16});
}

inline std::vector<std::string> visited(const Outcome& check) {
    std::vector<std::string> names;
    for (const Json& name : check.json().at("world").at("visited").items())
        names.push_back(name.string());
    return names;
}

}  // namespace walkbake::test
