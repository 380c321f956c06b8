#include "support/catch.hpp"
#include "support/program.hpp"
#include "support/random.hpp"

#include <walkbake/image/write.hpp>

#include <filesystem>

namespace walkbake::test {

namespace {

constexpr Rect wall{60, 20, 40, 50};

constexpr Rgba black{0, 0, 0, 255};
constexpr Rgba white{255, 255, 255, 255};
constexpr Rgba red{255, 0, 0, 255};
constexpr Rgba green{0, 255, 0, 255};
constexpr Rgba blue{40, 90, 220, 255};
constexpr Rgba pale{240, 230, 220, 255};

using Strokes = std::vector<std::pair<Rect, Rgba>>;

/// 160 by 120 pixels. With `noise`, each channel of each pixel is off by up to that.
void paint(const Folder& folder, std::string_view name, Rgba ground, const Strokes& strokes, int noise = 0) {
    Image image = Image::filled({160, 120}, ground);
    for (const auto& [rect, colour] : strokes)
        for (int y = rect.y; y < rect.bottom(); ++y)
            std::fill_n(&image.edit_row(y)[rect.x], rect.w, colour);
    Random random(1);
    for (Rgba& pixel : image.pixels)
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel =
                static_cast<std::uint8_t>(std::clamp(*channel + random.between(-noise, noise), 0, 255));
    StringOutput png;
    write_png(png, image);
    folder.write(name, png.take());
}

/// `wall` in `colour`, and a stripe under it.
void write_art(const Folder& folder, std::string_view name, Rgba ground, Rgba colour, Rgba stripe) {
    paint(folder, name, ground, {{wall, colour}, {{wall.x, wall.bottom(), wall.w, 6}, stripe}});
}

/// A room with `wall` in red, and green exits.
void write_room(const Folder& folder, std::string_view name, const std::vector<Rect>& exits) {
    Strokes strokes{{wall, red}};
    for (const Rect exit : exits)
        strokes.emplace_back(exit, green);
    paint(folder, name, pale, strokes);
}

Json report_of(const Outcome& outcome) {
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.json();
}

std::int64_t count_in(const Json& report, const char* key) {
    return report.at(key).integer(0, 1 << 30);
}

/// Of a check that finds nothing.
std::size_t rooms_visited(const Folder& folder, const std::string& world) {
    return report_of(run(folder, {"check", world, "--strict"})).at("world").at("visited").items().size();
}

Json first_layer(const Outcome& outcome) {
    return report_of(outcome).at("layers").items().at(0);
}

}  // namespace

TEST_CASE("init makes just the wall solid, in a level that passes its check") {
    const Rect stripe{wall.x, wall.bottom(), wall.w, 6};
    const Strokes dotted{{wall, black}, {{4, 4, 4, 4}, red}, {{140, 100, 4, 4}, green}};
    const struct {
        Rgba ground;
        Strokes strokes;
        std::vector<std::string> flags;
        const char* solid;
        int noise = 0;
    } cases[] = {
        {{}, {{wall, pale}}, {}, "alpha"},
        {{}, {{wall, pale}, {stripe, black.with_alpha(20)}}, {}, "alpha"},
        {{}, {{wall, black.with_alpha(60)}}, {"--from", "5,5"}, "alpha"},
        {black.with_alpha(3), {{wall, pale}, {stripe, black.with_alpha(90)}}, {}, "alpha"},
        {pale, {{wall, {}}}, {"--from", "5,5"}, "alpha"},
        {pale, {{wall, {}}}, {"--invert"}, "alpha"},
        {white, {{wall, black}}, {"--from", "5,5"}, "dark"},
        {black, {{wall, white}}, {"--from", "5,5"}, "light"},
        {black, {{wall, white}}, {"--solid", "dark", "--invert"}, "dark"},
        {white, {{wall, {170, 170, 170, 255}}, {stripe, pale}}, {"--solid", "dark"}, "dark"},
        {pale, {{wall, {60, 60, 60, 255}}}, {"--from", "5,5"}, "dark", 30},
        {black, {{wall, red}}, {"--from", "5,5"}, "#FF0000,*"},
        {pale, {{wall, red}, {{0, 100, 160, 20}, blue}}, {"--from", "5,5", "--from", "5,110"}, "#FF0000,*"},
        {pale, {{wall, red}, {{0, 100, 160, 20}, blue}}, {"--from", "5,5", "--from", "5,110"}, nullptr, 6},
        {pale, {{wall, red}, {{0, 100, 160, 20}, blue}}, {"--solid", "#FF0000"}, "#FF0000"},
        {white,
         dotted,
         {"--from", "5,5"},
         "#000000,*"},  // That is on a dot, which stands for the ground round it.
    };
    for (const auto& art : cases) {
        CAPTURE(&art - cases);
        const Folder folder;
        paint(folder, "art/cave.png", art.ground, art.strokes, art.noise);
        std::vector<std::string> arguments{"init", "art/cave.png"};
        arguments.insert(arguments.end(), art.flags.begin(), art.flags.end());
        const Json layer = first_layer(run(folder, arguments));
        if (art.solid != nullptr) CHECK(layer.at("solid").string() == art.solid);
        const Json mask = report_of(run(folder, {"mask", "art/cave.level.json"}));
        CHECK(mask.at("bounds").rect() == wall);
        CHECK(count_in(mask, "solid_pixels") == wall.size().area());
        CHECK(run(folder, {"check", "art/cave.level.json", "--strict"}).status == 0);
    }
}

TEST_CASE("init never guesses which side of opaque art is wall") {
    const Folder folder;
    paint(folder, "a.png", white, {{wall, black}, {{0, 100, 160, 20}, blue}, {{0, 0, 2, 2}, {}}});
    const Outcome refused = run(folder, {"init", "a.png"});
    CHECK(refused.status == 2);
    CHECK(refused.err == Containing{"#000000 (black, 10%, at 80,20)"});
    CHECK(refused.err == Containing{"#285ADC (blue, 17%"});
    CHECK(run(folder, {"init", "a.png", "--invert"}).status == 2);
    CHECK(run(folder, {"init", "a.png", "--from", "160,5"}).err == Containing{"outside"});
    CHECK(run(folder, {"init", "a.png", "--from", "80,30", "--solid", "dark"}).err ==
          Containing{"cannot be walked on"});

    const Outcome told = run(folder, {"init", "a.png", "--from", "80,30"});
    CHECK(count_in(report_of(told), "solid_pixels") == 160 * 120 - wall.size().area());
    CHECK(told.json().at("points").at("spawn").point() == Point{80, 30});
    CHECK(told.err == Containing{"#285ADC (blue, 17%) is solid"});
    CHECK(told.err == Containing{"look at a.level.png"});
}

TEST_CASE("init chooses the largest cell that keeps the body's passages open") {
    const Folder folder;
    paint(folder, "a.png", {}, {{{70, 0, 20, 55}, black}, {{70, 67, 20, 53}, black}});
    const std::int64_t cell = count_in(report_of(run(folder, {"init", "a.png", "--body", "10x10"})), "cell");
    constexpr int largest = 120 / 16;
    CHECK(cell < largest);
    for (std::int64_t other = cell; other <= largest; ++other) {
        const Outcome path = run(folder, {"path", "a.level.json", "--from", "30,60", "--to", "130,60",
                                          "--cell", std::to_string(other)});
        CHECK((path.status == 0) == (other == cell));
    }
}

TEST_CASE("init pairs painted exits, and its links move with the paint") {
    const Folder folder;
    write_room(folder, "game/rooms/hall/mask.png", {{159, 10, 1, 20}, {159, 80, 1, 24}, {20, 118, 30, 2}});
    write_room(folder, "game/rooms/yard/mask.png", {{0, 11, 1, 20}});
    write_room(folder, "game/rooms/shed/mask.png", {{0, 80, 1, 24}});
    write_room(folder, "game/rooms/cave/mask.png", {{20, 0, 30, 2}});
    for (const char* art : {"rooms/hall/art.png", "rooms/yard/art.png", "hero.png", "title.png"})
        paint(folder, std::string("game/") + art, blue, {});
    CHECK(run(folder, {"init", "game"}).err == Containing{"#00FF00 (green"});
    CHECK(run(folder, {"init", "game", "--from", "yrad:5,5"}).err == Containing{"did you mean \"yard\""});
    for (const auto& [flag, value] : {std::pair{"--from", "yard:30,90"}, {"--solid", "#FF0000"}}) {
        const Outcome outcome = run(folder, {"init", "game", flag, value, "--body", "8x8", "--force"});
        CHECK(count_in(report_of(outcome), "paired") == 6);
        CHECK(outcome.err.find("warning") == std::string::npos);
        CHECK(rooms_visited(folder, "game") == 4);
    }
    const auto landing_in_shed = [&] {
        const Json info =
            report_of(run(folder, {"path", "game", "--from", "hall-mask:150,92", "--to", "shed-mask:20,92"}));
        return info.at("cost").number();
    };
    const double before = landing_in_shed();
    write_room(folder, "game/rooms/shed/mask.png", {{0, 4, 1, 24}});
    CHECK(landing_in_shed() > before);
    const Outcome drifted = run(folder, {"check", "game", "--strict"});
    CHECK(drifted.status == 1);
    CHECK(drifted.err ==
          Containing{"spans y from 80 to 103, but the way back from shed-mask spans y from 4 to 27"});
    CHECK(drifted.json().at("findings").items().size() == 1);
    write_room(folder, "game/rooms/shed/mask.png", {});
    const Outcome shut = run(folder, {"check", "game"});
    CHECK(shut.status != 0);
    CHECK(shut.err == Containing{R"(none lies in "shed-mask")"});
}

TEST_CASE("init pairs exits of one span only where no other pairing is left") {
    const Folder folder;
    const Rect left{0, 80, 1, 24};
    const Rect right{159, 80, 1, 24};
    write_room(folder, "rooms/a.png", {right});
    write_room(folder, "rooms/b.png", {left, right});
    write_room(folder, "rooms/c.png", {left});
    const std::vector<std::string> init{"init", "rooms", "--solid", "#FF0000", "--force"};
    CHECK(count_in(report_of(run(folder, init)), "paired") == 4);
    CHECK(rooms_visited(folder, "rooms") == 3);

    write_room(folder, "rooms/d.png", {left, right});
    const Outcome torn = run(folder, init);
    CHECK(count_in(report_of(torn), "paired") == 0);
    CHECK(torn.err == Containing{"ambiguous"});
    CHECK(folder.read("rooms/rooms.world.json") == Containing{R"(// {"objects": {"level": "a")"});
    CHECK(run(folder, {"check", "rooms"}).status != 2);
}

TEST_CASE("init pairs gaps in the walls of rooms that paint no exit") {
    const Folder folder;
    paint(folder, "a.png", black, {{{10, 10, 140, 100}, white}, {{150, 40, 10, 30}, white}});
    paint(folder, "b.png", black, {{{10, 10, 140, 100}, white}, {{0, 40, 10, 30}, white}});
    CHECK(count_in(report_of(run(folder, {"init", "a.png", "b.png", "--each", "--from", "50,50"})),
                   "paired") == 2);
    CHECK(rooms_visited(folder, "a.world.json") == 2);
}

TEST_CASE("init writes a level in the game's own pixels") {
    const Folder folder;
    paint(folder, "a.png", white, {{wall, black}});
    CHECK(run(folder, {"init", "a.png", "--scale", "2"}).err == Containing{"at 160,40"});
    for (const auto& [flag, value] : {std::pair{"--size", "80x60"}, {"--scale", "0.5"}}) {
        // In the image, that pixel is white.
        const Json report =
            report_of(run(folder, {"init", "a.png", flag, value, "--from", "40,15", "--force"}));
        CHECK(report.at("points").at("spawn").point() == Point{40, 15});
        CHECK(count_in(report, "solid_pixels") == 80 * 60 - 20 * 25);
        CHECK(run(folder, {"check", "a.level.json", "--strict"}).status == 0);
    }
    CHECK(run(folder, {"init", "a.png", "--force", "--size", "80"}).err == Containing{"not a size"});
    CHECK(shell(folder, "walkbake init - --from 5,5 < a.png").err == Containing{"standard input"});
}

TEST_CASE("init stretches rooms, and lets one of them be an open field") {
    const Folder folder;
    write_room(folder, "rooms/a.png", {{159, 80, 1, 24}});
    paint(folder, "rooms/b.png", pale, {{{0, 80, 1, 24}, green}});
    const Outcome outcome = run(folder, {"init", "rooms", "--solid", "#FF0000", "--scale", "2"});
    CHECK(count_in(report_of(outcome), "paired") == 2);
    CHECK(outcome.err == Containing{"b.png: warning: "});
    CHECK(rooms_visited(folder, "rooms") == 2);
    CHECK(run(folder, {"path", "rooms", "--from", "a:300,200", "--to", "b:300,200"}).status == 0);

    paint(folder, "rooms/a.png", pale, {{{159, 80, 1, 24}, green}});
    const Outcome lost = run(folder, {"check", "rooms"});
    CHECK(lost.err == Containing{"has no solid pixel"});
    CHECK(lost.err == Containing{"no pixel has the colour #FF0000"});
    CHECK(run(folder, {"init", "rooms", "--solid", "#FF0000", "--force"}).status == 2);
}

TEST_CASE("init takes an array's zeros for ground, however few they are") {
    const Folder folder;
    const std::string header = "{'descr': '|u1', 'fortran_order': False, 'shape': (20, 20)}\n";
    folder.write("a.npy", std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
                              std::string(4, '\0') + std::string(396, '\1'));
    CHECK(count_in(report_of(run(folder, {"init", "a.npy"})), "solid_pixels") == 396);
}

TEST_CASE("init does not choose between folders of images") {
    const Folder folder;
    for (const char* name : {"rooms/a.png", "rooms/b.png", "sprites/c.png", "sprites/d.png"})
        write_room(folder, name, {});
    const Outcome refused = run(folder, {"init", ".", "--solid", "#FF0000"});
    CHECK(refused.status == 2);
    CHECK(refused.err == Containing{R"("rooms/*" and "sprites/*")"});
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

    const Outcome giant =
        run(folder, {"init", art, "-o", "giant.json", "--from", "1,1", "--body", "500x500"});
    CHECK(giant.status == 2);
    CHECK(giant.err == Containing{"fits nowhere"});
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

    // It replaces its own picture, but no other.
    std::filesystem::remove(folder / "cave.level.json");
    CHECK(report_of(run(folder, {"init", "cave.png"})).at("picture").string() == "cave.level.png");
    folder.write("b.level.png", "mine");
    CHECK(run(folder, {"init", "cave.png", "-o", "b.json"}).status == 2);
    CHECK(folder.read("b.level.png") == "mine");
}

TEST_CASE("init refuses a layer that has no solid pixel, as a check would") {
    const Folder folder;
    folder.write_png("blank.png", Bitmap({32, 32}));
    const Outcome refused = run(folder, {"init", "blank.png"});
    CHECK(refused.status == 2);
    CHECK(refused.err == Containing{"has no solid pixel"});
    paint(folder, "flat.png", black, {});
    CHECK(run(folder, {"init", "flat.png", "--from", "5,5"}).err == Containing{"all of one colour"});
}

TEST_CASE("init reads real art as its makers meant it", "[data]") {
    const Folder folder;
    const auto layer_of = [&](const std::string& name, std::vector<std::string> arguments = {}) {
        arguments.insert(arguments.begin(),
                         {"init", data_path("art/" + name), "-o", "a.level.json", "--force"});
        return first_layer(run(folder, arguments));
    };
    CHECK(layer_of("f1_berlin.png", {"--from", "300,50"}).at("solid").string() == "dark");
    CHECK(layer_of("terrainver_mask.png", {"--from", "5,5"}).at("solid").string() == "#FF0000,*");
    CHECK(layer_of("terrainver_render.png").at("tolerance").integer(0, 255) == 0);
    CHECK(layer_of("tiled_knight2_shaded.png").at("tolerance").integer(0, 255) >= 96);
    CHECK(layer_of("ldtk_collisions_int.png").at("solid").string() == "alpha");
    CHECK(run(folder, {"check", "a.level.json"}).status == 0);
}

}  // namespace walkbake::test
