#include "plain_art.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/draw/art.hpp>
#include <walkbake/draw/callouts.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake::test {
namespace {

/// The most that a pixel of `area` became lighter, plus the most that one became darker. All eyes see that.
int contrast(const Image& before, const Image& after, Rect area) {
    std::pair<int, int> most;
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            const int change = SolidRule::luma(after.row(y)[x]) - SolidRule::luma(before.row(y)[x]);
            most = {std::max(most.first, change), std::max(most.second, -change)};
        }
    }
    return most.first + most.second;
}

}  // namespace

TEST_CASE("what blocks stands out in lightness on any art, at any cell size and zoom") {
    Random rng(3);
    std::vector<Image> arts;
    for (const Rgba colour : {Rgba{0, 0, 0, 255}, palette::white, Rgba{120, 120, 120, 255}, palette::blocked,
                              Rgba{0, 160, 0, 255}})
        arts.push_back(Image::filled({96, 96}, colour));
    for (Rgba& pixel : arts.emplace_back(arts.front()).pixels)
        pixel = rng.between(0, 1) == 0 ? Rgba{255, 0, 0, 255} : Rgba{0, 255, 0, 255};

    for (const Image& art : arts) {
        for (const int side : {32, 96, 192}) {
            for (const int cell : {1, 3, 12}) {
                CAPTURE(&art - arts.data(), side, cell);
                Picture picture({0, 0, 96, 96}, palette::ground, side, side);
                picture.draw_image(art, {});
                const Image before = picture.image();
                // The left half, and a wall of one cell at three quarters.
                Bitmap blocked({96 / cell, 96 / cell});
                fill(blocked, {0, 0, 48 / cell, 96});
                fill(blocked, {72 / cell, 0, 1, 96});
                picture.hatch(blocked, {}, {cell, cell});
                const Image& after = picture.image();

                for (int y = 0; y + 8 <= side; y += 8) {
                    CHECK(contrast(before, after, {2, y, 8, 8}) >= 110);
                    CHECK(contrast(before, after, {side * 3 / 4, y, 1, 1}) >= 30);
                }
                CHECK(contrast(before, after, {side / 2, 0, side / 4, side}) == 0);
                // The art shows between the stripes.
                int kept = 0;
                for (int x = 0; x < 12; ++x)
                    kept += contrast(before, after, {x, 5, 1, 1}) <= 50 ? 1 : 0;
                CHECK(kept >= 8);
            }
        }
    }
}

TEST_CASE("on black art, a map and its opposite cannot be taken for each other") {
    Mask walls{Bitmap({32, 4})};
    fill(walls.solid, {0, 0, 16, 4});
    for (const bool inverts : {false, true}) {
        Scene scene;
        scene.layers = {{std::make_shared<const Mask>(walls)}};
        scene.art = plain_art({32, 4}, {0, 0, 0, 255});
        Session session;
        LoadOptions options;
        options.invert = inverts;
        const Level level(session, scene, options);
        for (const Picture& picture :
             {picture_of(level), grid_picture(level, level.default_body()), overview_picture(level, {})}) {
            const Image dark = Image::filled(picture.image().size, {0, 0, 0, 255});
            CHECK((contrast(dark, picture.image(), {200, 50, 12, 12}) > 150) != inverts);
            CHECK((contrast(dark, picture.image(), {800, 50, 12, 12}) > 150) == inverts);
        }
    }
}

}  // namespace walkbake::test
