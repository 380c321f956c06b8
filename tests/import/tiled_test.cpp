#include "importing.hpp"
#include "support/random.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/image/read.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/space/regions.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake::test {

namespace {

std::string fixture(const std::string& name) {
    return source_path("tests/import/fixtures/" + name);
}

Bitmap layer_of(const std::string& name, const std::string& layer, TileCover tiles = TileCover::alpha) {
    return Imported(fixture(name), choosing({.layers = {layer}, .tiles = tiles})).solid;
}

/// A map of 2x1 tiles of 8 pixels, with the fixtures' tileset.
std::string small_map(const Folder& folder, const std::string& layers) {
    return folder.write("map.tmx", fmt::format(R"(<map width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="{}"/>
{}</map>)",
                                               fixture("sheet.tsx"), layers));
}

std::string tile_layer(const std::string& name, const std::string& gids, const std::string& attributes = "") {
    return fmt::format(R"(<layer name="{}" width="2" height="1" {}><data encoding="csv">{}</data></layer>)",
                       name, attributes, gids);
}

/// The pixels of a 48x32 map whose centres pass `inside`, given in the frame of an object.
template <class Inside>
Bitmap sampled(double x0, double y0, double degrees, Inside inside) {
    const double angle = degrees * std::acos(-1) / 180;
    Bitmap bits({48, 32});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 48; ++x) {
            const double dx = x + 0.5 - x0;
            const double dy = y + 0.5 - y0;
            bits.set(x, y,
                     inside(dx * std::cos(angle) + dy * std::sin(angle),
                            dy * std::cos(angle) - dx * std::sin(angle)));
        }
    }
    return bits;
}

}  // namespace

TEST_CASE("tiles of any size, flip and offset land where a per-pixel twin puts them") {
    Random random(5);
    const Folder folder;
    for (int round = 0; round < 40; ++round) {
        const Size grid = random.size_up_to(20, 9);
        const Size tile = random.size_up_to(70, 12);
        const Size cells = random.size_up_to(9, 4);
        const Point offset = random.point_in({-5, -5, 11, 11});
        const Bitmap sheet = noise(random, {3 * tile.w, tile.h}, 10);
        folder.write_png("sheet.png", sheet);

        Bitmap expected({cells.w * grid.w, cells.h * grid.h});
        std::string gids;
        for (int i = 0; i < cells.area(); ++i) {
            const int number = random.between(0, 3);
            const auto flags = static_cast<std::uint32_t>(random.between(0, 15));
            gids += fmt::format("{},", number | flags << 28);
            const Size drawn = (flags & 2) != 0 ? Size{tile.h, tile.w} : tile;
            for (int pixel = 0; number != 0 && pixel < tile.area(); ++pixel) {
                Point at{pixel % tile.w, pixel / tile.w};
                if (!sheet.test((number - 1) * tile.w + at.x, at.y)) continue;
                if ((flags & 2) != 0) std::swap(at.x, at.y);
                if ((flags & 8) != 0) at.x = drawn.w - 1 - at.x;
                if ((flags & 4) != 0) at.y = drawn.h - 1 - at.y;
                at = at + offset + Point{i % cells.w * grid.w, (i / cells.w + 1) * grid.h - drawn.h};
                fill(expected, Rect::at(at, {1, 1}));
            }
        }
        gids.pop_back();
        const std::string map = folder.write(
            "map.tmj", fmt::format(
                           R"({{"width":{0},"height":{1},"tilewidth":{2},"tileheight":{3},
            "tilesets":[{{"firstgid":1,"image":"sheet.png","tilewidth":{4},"tileheight":{5},"tileoffset":{{"x":{6},"y":{7}}}}}],
            "layers":[{{"type":"tilelayer","name":"Walls","width":{0},"height":{1},"data":[{8}]}}]}})",
                           cells.w, cells.h, grid.w, grid.h, tile.w, tile.h, offset.x, offset.y, gids));
        CAPTURE(round);
        REQUIRE(Imported(map).solid == expected);
    }
}

TEST_CASE("every encoding, and JSON as well as XML, gives the same mask") {
    const Bitmap csv = layer_of("features.tmx", "csv");
    CHECK(count_set(csv) > 400);
    for (const char* layer : {"xml", "base64", "zlib", "gzip", "zstd"}) {
        CAPTURE(layer);
        CHECK(layer_of("features.tmx", layer) == csv);
    }
    for (const char* layer : {"csv", "keyed", "tall", "collection", "animated", "keyed image",
                              "repeated image", "tile objects"}) {
        CAPTURE(layer);
        CHECK(layer_of("features.tmj", layer) == layer_of("features.tmx", layer));
    }
}

TEST_CASE("an object blocks the pixels whose centres lie in it") {
    const std::string map = GENERATE("shapes.tmx", "shapes.tmj");
    CHECK(layer_of(map, "box") == with_rects({48, 32}, {{16, 4, 4, 10}}));
    CHECK(layer_of(map, "ellipse") == sampled(10.5, 2.25, 25, [](double x, double y) {
              return std::hypot(x / 15 - 1, y / 6.5 - 1) <= 1;
          }));
    CHECK(layer_of(map, "polygon") == sampled(8, 6, -10, [](double x, double y) {
              const double corners[][2] = {{0, 0}, {45, 3.5}, {12, 9}, {30, 24}, {-11, 20}};
              bool inside = false;
              for (int i = 0; i < 5; ++i) {
                  const double* a = corners[i];
                  const double* b = corners[(i + 1) % 5];
                  inside ^= (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]);
              }
              return inside;
          }));

    // The fence runs from the top edge to the bottom edge.
    Bitmap open = layer_of(map, "polyline");
    CHECK(count_set(open) < 100);
    invert(open);
    CHECK(label_regions(open).count == 2);

    const Imported marks(fixture(map), choosing({.layers = {"marks"}}));
    // Of a point, a text and a hidden box, only the box blocks.
    CHECK(marks.solid == with_rects({48, 32}, {{2, 0, 8, 8}}));
    CHECK(marks.points("spawn") == std::vector<Point>{{6, 9}});
    CHECK(marks.points("crate") == std::vector<Point>{{18, 9}});
    CHECK(marks.points("fence") == std::vector<Point>{{5, 0}});
}

TEST_CASE("--tiles takes a tile's square or its flipped collision shapes") {
    const Folder folder;
    const std::string map = small_map(folder, tile_layer("Walls", "2,2684354561"));
    CHECK(count_set(Imported(map, choosing({.tiles = TileCover::full})).solid) == 128);
    CHECK(Imported(map, choosing({.tiles = TileCover::shapes})).solid ==
          with_rects({16, 8}, {{14, 0, 2, 3}}));
    CHECK(Imported(small_map(folder, tile_layer("Walls", "2,0")), choosing({.tiles = TileCover::shapes}))
              .messages == Containing{"none of the chosen tiles has a collision shape"});
    const std::string scaled = small_map(folder, R"(<objectgroup name="Walls">
        <object gid="1" x="0" y="16" width="16" height="16"/></objectgroup>)");
    CHECK(Imported(scaled, choosing({.tiles = TileCover::shapes})).solid ==
          with_rects({16, 8}, {{0, 0, 6, 4}}));
}

TEST_CASE("layers are chosen by name, by property or by convention") {
    const Folder folder;
    const auto blocked = [](const std::string& map, EditorChoice choice) {
        choice.tiles = TileCover::full;
        return bounds(Imported(map, choosing(choice)).solid).value_or(Rect{});
    };
    const Rect left{0, 0, 8, 8};
    const Rect right{8, 0, 8, 8};

    std::string map =
        small_map(folder, tile_layer("Floor", "1,2") + tile_layer("COLLISION", "0,3", "visible='0'"));
    CHECK(blocked(map, {}) == right);
    CHECK(Imported(map).messages == Containing{R"(note: taking layer "COLLISION")"});
    CHECK(Imported(map).scene.tile_size == 8);
    CHECK(blocked(map, {.where = {"collides=TRUE"}}) == left);
    CHECK(blocked(map, {.where = {"type=rock"}}) == left);
    CHECK(blocked(map, {.layers = {"floor"}, .where = {"collides=false"}}) == right);
    CHECK(import_error(map, choosing({.where = {"colides=true"}})) ==
          Containing{R"(did you mean "collides")"});
    CHECK(Imported(map, choosing({.where = {"collides=7"}})).messages ==
          Containing{"warning: nothing blocks"});
    CHECK(import_error(map, choosing({.layers = {"Flor"}})) == Containing{R"(did you mean "Floor")"});

    map = small_map(
        folder,
        R"(<group name="Town" visible="0"><properties><property name="solid" value="1"/></properties>)" +
            tile_layer("A", "3,0") + tile_layer("B", "0,3", "visible='0'") + "</group>");
    CHECK(import_error(map) == Containing{R"(its layers are "Town", "Town/A", "Town/B")"});
    CHECK(blocked(map, {.layers = {"Town"}}) == left);
    CHECK(blocked(map, {.layers = {"Town/B"}}) == right);
    CHECK(blocked(map, {.where = {"solid=1.0"}}) == left);
}

TEST_CASE("an object takes what it leaves out from its template and its tile") {
    for (const char* condition : {"weight=40", "type=boulder"}) {
        const Imported map(fixture("features.tmx"),
                           choosing({.where = {condition}, .tiles = TileCover::full}));
        CHECK(map.solid == with_rects({48, 32}, {{38, 22, 8, 8}}));
    }
    const Imported map(fixture("features.tmx"),
                       choosing({{"templates"}, {"collides=true"}, {}, TileCover::full}));
    CHECK(map.solid == with_rects({48, 32}, {{38, 22, 8, 8}}));
}

TEST_CASE("an infinite map reaches as far as the chunks of all its layers") {
    const Imported map(fixture("infinite.tmx"));
    CHECK(map.solid.size() == Size{384, 384});
    CHECK(map.scene.origin == Point{-256, -128});
    CHECK(map.points("zero") == std::vector<Point>{{256, 128}});
}

TEST_CASE("features of later versions of Tiled are read") {
    const Folder folder;
    folder.write_png("atlas.png", drawn({"#...", "..#.", "...#"}));
    const std::string map = folder.write("map.tmx", R"(<map width="2" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilerendersize="grid">
         <tile id="0" class="thorn" x="2" y="1" width="2" height="2"><image source="atlas.png" width="4" height="3"/>
          <properties><property name="physics" type="class">
           <properties><property name="solid" value="true"/></properties></property></properties></tile>
        </tileset>)" + tile_layer("Thorns", "0,1") + "</map>");
    for (const char* condition : {"class=thorn", "physics.solid=true"}) {
        CHECK(Imported(map, choosing({.where = {condition}})).solid ==
              with_rects({8, 4}, {{4, 0, 2, 2}, {6, 2, 2, 2}}));
    }
}

TEST_CASE("shadows in tiles get a warning unless there is a tolerance") {
    const Folder folder;
    StringOutput out;
    write_png(out, drawn({"###.", "####"}), {0, 0, 0, 255}, {0, 0, 0, 20});
    folder.write("tree.png", out.take());
    const std::string map = folder.write("map.tmx", R"(<map width="2" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="tree.png"/></tileset>)" +
                                                        tile_layer("Walls", "2,2") + "</map>");
    CHECK(Imported(map).messages == Containing{"25% of the tiles' solid pixels are faint"});
    const Imported firm(map, {.solid = {.tolerance = 20}});
    CHECK(firm.solid == drawn({"#.#.", "####"}));
    CHECK(firm.messages.find("warning") == std::string::npos);
}

TEST_CASE("a map's art is its visible layers, and missing art only spoils the picture") {
    const Folder folder;
    const std::string map =
        small_map(folder, tile_layer("Floor", "1,0") + tile_layer("Walls", "2,2", "visible='0'") +
                              R"(<imagelayer name="Sky"><image source="gone.png"/></imagelayer>)");
    const Imported imported(map, {.with_art = true});
    CHECK(imported.messages == Containing{"the picture lacks some art"});
    Session session;
    const Image art = paint_art(session, *imported.scene.art, {0, 0, 16, 8});
    const Image sheet = read_image(InputFile::open(fixture("sheet.png")));
    for (int y = 0; y < 8; ++y) {
        for (int x = 0; x < 16; ++x)
            CHECK(art.row(y)[x] == (x < 8 ? sheet.row(y + 1)[x + 1] : Rgba{}));
    }
}

TEST_CASE("a map that is wrong is refused at its line") {
    const Folder folder;
    const auto error = [&](const std::string& layers) { return import_error(small_map(folder, layers)); };
    const auto packed = [](const std::string& compression, const std::string& data) {
        return fmt::format(
            R"(<layer name="Walls" width="2" height="1"><data encoding="base64" compression="{}">{}</data></layer>)",
            compression, data);
    };
    CHECK(error(tile_layer("Walls", "1")) == Containing{"map.tmx:3: the layer's data holds 1 tiles"});
    CHECK(error(tile_layer("Walls", "1,1,1")) == Containing{"past its stated size"});
    CHECK(error(tile_layer("Walls", "1,x")) == Containing{R"("x" in the layer's data)"});
    CHECK(error(tile_layer("Walls", "1,7")) == Containing{R"(tileset "sheet" has no tile 6)"});
    CHECK(error(tile_layer("Walls", "1,1", "offsetx='1e99'")) == Containing{R"("offsetx" is "1e99")"});
    CHECK(error(packed("lzma", "AAAA")) == Containing{R"(unknown compression "lzma")"});
    CHECK(error(packed("", "AA*A")) == Containing{"base64"});
    CHECK(error(packed("zlib", "eJxjZGBgYARiAAAYAA==")) == Containing{"cut short"});
    CHECK(error(packed("zlib", "eJxjZGBgYARiAAAYAAQ=")) == Containing{"damaged"});
    CHECK(error(packed("zstd", "KLUv/QRYQQAAAQAA")) == Containing{"cut short"});
    CHECK(error("<layer>") == Containing{"map.tmx:3: this is not well-formed XML"});
    CHECK(import_error(fixture("sheet.tsx")) == Containing{"not a Tiled map"});
    for (const std::string orientation : {"isometric", "staggered", "hexagonal"}) {
        CHECK(import_error(folder.write("other.tmx", "<map orientation='" + orientation + "'/>"),
                           {.movement = Movement::pixels}) ==
              Containing{orientation + "\" maps are not supported"});
    }
}

TEST_CASE("Tiled's example maps are read", "[data]") {
    const Imported outside(data_path("tiled/orthogonal-outside.tmx"), choosing({.layers = {"Fringe"}}));
    CHECK(outside.solid.size() == Size{720, 496});
    CHECK(outside.points("maggots") == std::vector<Point>{{512, 123}});
    CHECK(outside.points("guard").size() == 2);

    const Imported knight(data_path("tiled/sticker-knight/map/sandbox.tmx"),
                          choosing({.layers = {"bounds"}}));
    CHECK(knight.solid == with_rects({2528, 1440}, {{0, 0, 32, 992}, {2496, 0, 32, 992}}));
    CHECK(knight.points("hero") == std::vector<Point>{{109, 899}});
    CHECK(import_error(data_path("tiled/hexagonal-mini.tmx")) == Containing{"not supported"});
}

}  // namespace walkbake::test
