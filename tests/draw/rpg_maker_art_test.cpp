#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/scene/scene.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>

namespace walkbake::test {
namespace {

constexpr int tile_side = 8;
constexpr int quarter_side = tile_side / 2;

/// A project of tiny tiles, each pixel of whose images says where it lies: x, y and which image.
struct MarkedProject : Folder {
    enum Sheet { a1, a2, a3, a4, a5, b, c, d, e, people, chest, backdrop };

    explicit MarkedProject(const std::map<int, int>& flags = {}) {
        std::vector<int> all(8192);
        for (const auto& [tile, flag] : flags)
            all[tile] = flag;
        write("data/System.json", fmt::format(R"({{"tileSize": {}}})", tile_side));
        write(
            "data/Tilesets.json",
            fmt::format(R"([null, {{"flags": [{}], "tilesetNames": ["0","1","2","3","4","5","6","7","8"]}}])",
                        fmt::join(all, ",")));
        for (int sheet = a1; sheet <= e; ++sheet)
            mark(fmt::format("tilesets/{}", sheet), sheet, {128, 128});
        mark("characters/People", people, {96, 64});
        mark("characters/!$Chest", chest, {24, 32});
        mark("parallaxes/!Hall", backdrop, {16, 16});
    }

    void mark(const std::string& name, int sheet, Size size) const {
        Image image = Image::filled(size);
        for (int y = 0; y < size.h; ++y)
            for (int x = 0; x < size.w; ++x)
                image.edit_row(y)[x] = from(sheet, x, y);
        StringOutput png;
        walkbake::write_png(png, image);
        write("img/" + name + ".png", png.take());
    }

    static Rgba from(int sheet, int x, int y) {
        return {static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), static_cast<std::uint8_t>(sheet),
                255};
    }

    /// Empty if the map has no art.
    Image paint(Size cells, std::vector<std::int64_t> data, const std::string& more = "") {
        data.resize(6 * cells.area());
        const std::string path =
            write("data/Map001.json",
                  fmt::format(R"({{"width": {}, "height": {}, "tilesetId": 1, "data": [{}], {}}})", cells.w,
                              cells.h, fmt::join(data, ","), more));
        const Level level = load_level(session, {&path, 1}, {.import = {.with_art = true}});
        return level.scene().art ? paint_art(session, *level.scene().art, Rect::at({}, level.size()))
                                 : Image{};
    }

    Session session;
};

using Marked = MarkedProject;

int autotile(int kind, int shape) {
    return 2048 + 48 * kind + shape;
}

TEST_CASE("each RPG Maker tile is cut from its place in its sheet") {
    Marked project;
    // The top-left pixel of a tile. An autotile without rims begins in the middle of its block.
    for (const auto& [tile, expected] :
         std::vector<std::pair<int, Rgba>>{{9, Marked::from(Marked::b, 8, 8)},
                                           {768 + 128 + 17, Marked::from(Marked::e, 72, 16)},
                                           {1536 + 10, Marked::from(Marked::a5, 16, 8)},
                                           {autotile(1, 0), Marked::from(Marked::a1, 8, 24 + 16)},
                                           {autotile(2, 47), Marked::from(Marked::a1, 48, 0)},
                                           {autotile(14, 47), Marked::from(Marked::a1, 64, 72)},
                                           {autotile(5, 1), Marked::from(Marked::a1, 112, 0)},
                                           {autotile(16 + 9, 1), Marked::from(Marked::a2, 16 + 8, 24)},
                                           {autotile(48 + 10, 15), Marked::from(Marked::a3, 32, 16)},
                                           {autotile(80 + 16, 46), Marked::from(Marked::a4, 0, 40 + 8)},
                                           {autotile(80 + 25, 0), Marked::from(Marked::a4, 16 + 8, 64 + 8)},
                                           {autotile(48, 16), {}},
                                           {8192, {}}}) {
        CAPTURE(tile);
        CHECK(project.paint({2, 1}, {tile, 1}).row(0)[0] == expected);
    }
}

TEST_CASE("RPG Maker's shadows, tables, events and overhead tiles lie in the engine's order") {
    const int table = autotile(16, 46);
    Marked project({{2, 0x10}, {table, 0x80}});
    const auto event = [](int x, const std::string& pages) {
        return fmt::format(R"({{"id": {0}, "x": {0}, "y": 1, "pages": [{1}]}})", x, pages);
    };
    const std::string person = R"({"priorityType": 1, "list": [],
        "image": {"characterName": "people", "characterIndex": 5, "direction": 6, "pattern": 2}})";
    const std::string chest =
        R"({"list": [], "image": {"characterName": "!$Chest", "direction": 4, "pattern": 0}},
        {"list": [], "conditions": {"selfSwitchValid": true}, "image": {"tileId": 3}})";
    const std::string sign = R"({"priorityType": 2, "list": [], "image": {"tileId": 257}})";
    const Image image = project.paint(
        {5, 2}, {1, 1, 2, 0, 0, 1, 1, 1, 2, 0, table, 0, 1, 0, 0, 0, 0, 0, 0, 0,  // The two lower layers,
                 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,     0, 0, 0, 0, 0, 0, 0, 0, 0,  // the upper ones,
                 0, 2},                                                           // and the shadows.
        fmt::format(R"("parallaxName": "!Hall", "events": [null, {}, {}, {}])", event(1, chest),
                    event(2, person), event(3, sign)));
    CHECK(image.row(0)[8] == Marked::from(Marked::b, 8, 0));
    CHECK(image.row(0)[12] == over({0, 0, 0, 128}, Marked::from(Marked::b, 12, 0)));
    CHECK(image.row(4)[0] == Marked::from(Marked::a2, 0, 12));
    CHECK(image.row(6)[0] == Marked::from(Marked::a2, 0, 20));
    CHECK(image.row(8)[0] == Marked::from(Marked::a2, 0, 22));
    CHECK(image.row(8)[8] == Marked::from(Marked::chest, 0, 8));
    // He stands six pixels up, with his head under the overhead tile.
    CHECK(image.row(7)[16] == Marked::from(Marked::b, 16, 7));
    CHECK(image.row(8)[16] == Marked::from(Marked::people, 40, 48 + 6));
    CHECK(image.row(8)[24] == Marked::from(Marked::c, 8, 0));
    CHECK(image.row(9)[33] == Marked::from(Marked::backdrop, 1, 9));
}

TEST_CASE("an RPG Maker map without its images has no art, and one that lacks some says so") {
    Marked project;
    project.write("img/tilesets/5.png", "RPGMV, as an encrypted file begins");
    CHECK(project.paint({2, 1}, {1, 1}).pixels.empty());
    CHECK(project.session.take_messages().empty());
    CHECK(project.paint({2, 1}, {1, 256}).row(0)[8] == Marked::from(Marked::c, 0, 0));
    CHECK(project.session.take_messages().at(0) == Containing{"5.png: note: the picture lacks some art"});
}

/// By shape and corner, how many more of the quarters of A2 suit their neighbours than do not.
using Leads = std::map<std::array<int, 3>, int>;

void count_quarters(Size cells, const std::vector<std::int64_t>& tiles, const Image& image, Leads& leads) {
    const auto number_at = [&](int x, int y) { return static_cast<int>(tiles[y * cells.w + x]) - 2048; };
    for (int y = 2; y < 2 * cells.h - 2; ++y) {
        for (int x = 2; x < 2 * cells.w - 2; ++x) {
            const int number = number_at(x / 2, y / 2);
            if (number / 48 < 16 || number / 48 >= 48) continue;
            const auto ends = [&](int across, int down) {
                return number_at(x / 2 + across * (x % 2 * 2 - 1), y / 2 + down * (y % 2 * 2 - 1)) / 48 !=
                       number / 48;
            };
            Point expected{ends(1, 0) ? x % 2 * 3 : 2 - x % 2, ends(0, 1) ? 2 + y % 2 * 3 : 4 - y % 2};
            if (!ends(1, 0) && !ends(0, 1) && ends(1, 1)) expected = {2 + x % 2, y % 2};
            const Rgba pixel = image.row(y * quarter_side)[x * quarter_side];
            const Point shown{pixel.r / quarter_side % 4, pixel.g / quarter_side % 6};
            leads[{number % 48, x % 2, y % 2}] += shown == expected ? 1 : -1;
        }
    }
}

// The editor chooses a shape by the cell's neighbours, unless the map's author overrules it.
TEST_CASE("the ground of a real RPG Maker game has rims and notches where its neighbours differ", "[data]") {
    Marked project;
    Leads leads;
    for (const std::string& path : files_in(data_path("games/rpgmaker/data"), ".json")) {
        if (!file_name(path).starts_with("Map0")) continue;
        const Json map = Json::parse(project.session.read_text(path));
        const Size cells{map.at("width").integer(1, 256), map.at("height").integer(1, 256)};
        const std::vector<std::int64_t> data = map.at("data").integers(0, INT32_MAX);
        for (const int layer : {0, 1}) {
            const std::vector tiles(data.begin() + layer * cells.area(),
                                    data.begin() + (layer + 1) * cells.area());
            count_quarters(cells, tiles, project.paint(cells, tiles), leads);
        }
    }
    CHECK(leads.size() == 39 * 4);  // The game has no use for the other eight shapes.
    for (const auto& entry : leads) {
        CAPTURE(entry.first);
        CHECK(entry.second > 0);
    }
}

}  // namespace
}  // namespace walkbake::test
