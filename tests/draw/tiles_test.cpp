#include "plain_art.hpp"
#include "support/catch.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/draw/callouts.hpp>
#include <walkbake/draw/results.hpp>
#include <walkbake/scene/scene.hpp>
#include <walkbake/world/routing.hpp>

namespace walkbake::test {
namespace {

constexpr Rgba grass{0, 200, 0, 255};

Scene scene_of(const Tiles& tiles, Size art) {
    Scene scene;
    scene.movement = Movement::tiles;
    scene.tiles = std::make_shared<const Tiles>(tiles);
    scene.art = plain_art(art, grass);
    return scene;
}

/// The colour at a pixel of the art.
Rgba colour_at(const Picture& picture, Point pixel) {
    const auto zoom = static_cast<int>(picture.zoom());
    return picture.image().row(pixel.y * zoom)[pixel.x * zoom];
}

/// Whether the pixel of the art lies under light and dark stripes.
bool is_hatched(const Picture& picture, Point pixel) {
    const auto zoom = static_cast<int>(picture.zoom());
    const auto run = picture.image().row(pixel.y * zoom).subspan(pixel.x * zoom, 12);
    return std::any_of(run.begin(), run.end(), [](Rgba p) { return p.r > 150; }) &&
           std::any_of(run.begin(), run.end(), [](Rgba p) { return p.g < 100; });
}

}  // namespace

TEST_CASE("a picture of tiles shows what blocks, fences and one-way sides over the art") {
    Tiles tiles{plain_tiling({4, 2}, {32, 16}), Bitmap({4, 2})};
    tiles.blocked.set(3, 0);
    const std::span<Sides> sides = tiles.tiling.sides.edit();
    sides[0] ^= side::right;  // A fence between cells (0,0) and (1,0).
    sides[1] ^= side::left;
    sides[5] ^= side::left;  // From (0,1) to (1,1), but not back.
    Session session;
    const Level level(session, scene_of(tiles, {128, 32}), {});
    for (const Picture& picture : {picture_of(level), overview_picture(level, {})}) {
        CHECK(colour_at(picture, {80, 8}) == grass);
        CHECK(is_hatched(picture, {112, 8}));
        CHECK(colour_at(picture, {32, 3}) == palette::blocked);
        CHECK(colour_at(picture, {32, 24}) == palette::white);
        CHECK(colour_at(picture, {32, 30}) == grass);
        // The barbs lie on the side that the arrow points to.
        CHECK(colour_at(picture, {33, 23}) != grass);
        CHECK(colour_at(picture, {30, 22}) == grass);
    }
}

TEST_CASE("an isometric map's cells and marks lie where Tiled draws them") {
    Tiles tiles{plain_tiling({5, 3}, {32, 32}), Bitmap({5, 3})};
    tiles.tiling.diamond = Size{64, 32};
    tiles.blocked.set(3, 1);
    Session session;
    const Level level(session, scene_of(tiles, {256, 128}), {});
    Picture picture = picture_of(level);
    REQUIRE(picture.view() == Rect{0, 0, 256, 128});
    picture.disc(tiles.tiling.centre_of({0, 2}), 6, palette::goal);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 5; ++x) {
            const Rgba middle = colour_at(picture, {(3 + x - y) * 32, (x + y + 1) * 16});
            CHECK((middle == palette::goal) == (Cell{x, y} == Cell{0, 2}));
            CHECK((middle == grass || middle == palette::goal) == (Cell{x, y} != Cell{3, 1}));
        }
    }
}

TEST_CASE("a route across a wrapping edge is not drawn across the map") {
    Tiles tiles{plain_tiling({8, 1}, {16, 16}), Bitmap({8, 1})};
    tiles.tiling.wraps_x = true;
    for (Sides& sides : tiles.tiling.sides.edit())
        sides = side::left | side::right;
    Session session;
    const Level level(session, scene_of(tiles, {128, 16}), {});
    SearchScratch scratch;
    const Point from{24, 8};
    const Point to{104, 8};
    const Route route = router_for(level, level.default_body()).find(from, to, scratch);
    const Picture picture = route_picture(level, level.default_body(), {&route, 1}, from, {&to, 1});
    const auto zoom = static_cast<int>(picture.zoom());
    const auto through_centres = picture.image().row(8 * zoom + zoom / 2);
    CHECK(through_centres[64 * zoom] == grass);
    CHECK(through_centres[13 * zoom] == palette::route);
}

TEST_CASE("an overview shows walls that the art hides") {
    Mask walls{Bitmap({64, 64})};
    fill(walls.solid, {32, 0, 32, 64});
    Scene scene;
    scene.layers = {{std::make_shared<const Mask>(walls)}};
    scene.art = plain_art({64, 64}, grass);
    Session session;
    const Picture picture = overview_picture(Level(session, scene, {}), {});
    CHECK(colour_at(picture, {16, 32}) == grass);
    CHECK(is_hatched(picture, {48, 32}));
}

}  // namespace walkbake::test
