#include "support/catch.hpp"
#include "support/program.hpp"

#include <walkbake/image/write.hpp>

namespace walkbake::test {

namespace {

constexpr Rect wall{60, 20, 40, 50};

/// 160 by 120 pixels of `ground`, with `wall` in `paint` and a stripe of `stripe` under it.
void write_art(const Folder& folder, std::string_view name, Rgba ground, Rgba paint, Rgba stripe) {
    Image image = Image::filled({160, 120}, ground);
    for (int y = wall.y; y < wall.bottom() + 6; ++y)
        std::fill_n(&image.edit_row(y)[wall.x], wall.w, y < wall.bottom() ? paint : stripe);
    StringOutput png;
    write_png(png, image);
    folder.write(name, png.take());
}

Json first_layer(const Outcome& outcome) {
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.json().at("layers").items().at(0);
}

}  // namespace

TEST_CASE("init suggests a rule that makes just the wall solid, in a level that passes its check") {
    constexpr Rgba black{0, 0, 0, 255};
    constexpr Rgba white{255, 255, 255, 255};
    constexpr Rgba pale{240, 230, 220, 255};
    const struct {
        Rgba ground, paint, stripe;
        const char* solid;
        int tolerance;
    } cases[] = {
        {{}, pale, {}, "alpha", 0},
        {{}, pale, black.with_alpha(20), "alpha", 20},
        {{}, black.with_alpha(60), {}, "alpha", 0},
        {black.with_alpha(3), pale, black.with_alpha(90), "alpha", 90},
        {white, black, white, "dark", 0},
        {white, {170, 170, 170, 255}, pale, "dark", 0},
        {black, {255, 0, 0, 255}, black, "#FF0000", 0},
    };
    for (const auto& art : cases) {
        const Folder folder;
        write_art(folder, "art/cave.png", art.ground, art.paint, art.stripe);
        const Json layer = first_layer(run(folder, {"init", "art/cave.png"}));
        CHECK(layer.at("solid").string() == art.solid);
        CHECK(layer.at("tolerance").integer(0, 255) == art.tolerance);
        CHECK(folder.read("art/cave.level.json") == Containing{"// "});
        const Json mask = run(folder, {"mask", "art/cave.level.json"}).json();
        CHECK(mask.at("bounds").rect() == wall);
        CHECK(run(folder, {"check", "art/cave.level.json"}).status == 0);
    }
}

TEST_CASE("init writes a file name that has quotes", "[posix]") {
    const Folder folder;
    write_art(folder, "\"cave\".png", {0, 0, 0, 0}, {0, 0, 0, 255}, {0, 0, 0, 0});
    CHECK(first_layer(run(folder, {"init", "\"cave\".png"})).at("image").string() == "\"cave\".png");
    CHECK(run(folder, {"bake", "\"cave\".level.json"}).status == 0);
}

TEST_CASE("init keeps what it is told, and names files as seen from the level file") {
    const Folder folder;
    const std::string art = "art/c\u00e2ve #1.png";
    write_art(folder, art, {0, 0, 0, 255}, {255, 255, 255, 255}, {0, 0, 0, 255});
    Bitmap hero({10, 12});
    invert(hero);
    folder.write_png("hero.png", hero);
    const Outcome outcome = run(folder, {"init", art, "-o", "levels/one/a.level.json", "--solid", "light",
                                         "--body", "hero.png", "--cell", "4"});
    CHECK(first_layer(outcome).at("image").string() == "../../" + art);
    CHECK(outcome.json().at("body").string() == "../../hero.png");
    CHECK(outcome.json().at("solid_pixels").integer(0, 1 << 20) == wall.size().area());
    CHECK(run(folder, {"bake", "levels/one/a.level.json"}).json().at("columns").integer(0, 999) == 40);
    CHECK(run(folder, {"path", "levels/one/a.level.json", "--from", "spawn", "--to", "exit"}).status == 0);

    const Outcome giant = run(folder, {"init", art, "-o", "giant.json", "--body", "500x500"});
    CHECK(giant.err == Containing{"fits in no cell"});
    CHECK(run(folder, {"bake", "giant.json"}).status == 0);
}

TEST_CASE("init loses no file") {
    const Folder folder;
    write_art(folder, "cave.png", {}, {0, 0, 0, 255}, {});
    folder.write("cave.level.json", "mine");
    const Outcome refused = run(folder, {"init", "cave.png"});
    CHECK(refused.status == 2);
    CHECK(refused.err == Containing{"--force"});
    CHECK(folder.read("cave.level.json") == "mine");
    CHECK(run(folder, {"init", "cave.level.json", "--force"}).err == Containing{"not an image"});
    CHECK(run(folder, {"init", "cave.png", "--force", "-o", "cave.png"}).status == 2);
    CHECK(run(folder, {"init", "cave.png", "--force"}).status == 0);
    CHECK(folder.read("cave.level.json") == Containing{"cave.png"});
}

TEST_CASE("init refuses a layer that has no solid pixel, as a check would") {
    const Folder folder;
    folder.write_png("blank.png", Bitmap({32, 32}));
    const Outcome refused = run(folder, {"init", "blank.png"});
    CHECK(refused.status == 2);
    CHECK(refused.err == Containing{"has no solid pixel"});
}

TEST_CASE("init reads real art as its makers meant it", "[data]") {
    const Folder folder;
    const auto layer_of = [&](const std::string& name) {
        return first_layer(run(folder, {"init", data_path("art/" + name), "-o", "a.level.json", "--force"}));
    };
    CHECK(layer_of("f1_berlin.png").at("solid").string() == "dark");
    CHECK(layer_of("terrainver_mask.png").at("solid").string() == "#FF0000");
    CHECK(layer_of("terrainver_render.png").at("tolerance").integer(0, 255) == 0);
    CHECK(layer_of("tiled_knight2_shaded.png").at("tolerance").integer(0, 255) >= 96);
    CHECK(layer_of("ldtk_collisions_int.png").at("solid").string() == "alpha");
    CHECK(run(folder, {"check", "a.level.json"}).status == 0);
}

}  // namespace walkbake::test
