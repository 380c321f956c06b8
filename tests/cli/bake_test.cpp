#include "support/catch.hpp"
#include "support/grid_twin.hpp"
#include "support/program.hpp"

#include <walkbake/image/write.hpp>

#include <stb_image.h>

#include <cmath>

namespace walkbake::test {

namespace {

void write_image(const Folder& folder, std::string_view name, std::vector<Rgba> row) {
    StringOutput out;
    write_png(out, Image{{static_cast<int>(row.size()), 1}, std::move(row)});
    folder.write(name, out.take());
}

/// The grid that `walkbake bake` writes, as CSV.
std::string baked(const Folder& folder, const std::string& arguments) {
    const Outcome outcome = shell(folder, "walkbake bake -o grid.csv " + arguments);
    return outcome.status == 0 ? folder.read("grid.csv") : outcome.err;
}

std::string csv_of(const Bitmap& walkable) {
    std::string text;
    for (int y = 0; y < walkable.height(); ++y)
        for (int x = 0; x < walkable.width(); ++x)
            text.append(walkable.test(x, y) ? "0" : "1").append(x + 1 < walkable.width() ? "," : "\n");
    return text;
}

/// Through stb_image, and the manual's own words for what is solid.
Mask mask_twin(const std::string& path, std::string_view solid) {
    Size size;
    int channels = 0;
    stbi_uc* pixels = stbi_load(path.c_str(), &size.w, &size.h, &channels, 4);
    Bitmap bits(size);
    for (int i = 0; i < size.area(); ++i) {
        const stbi_uc* p = &pixels[std::int64_t{i} * 4];
        const bool dark = (299 * p[0] + 587 * p[1] + 114 * p[2] + 500) / 1000 < 128;
        const bool red = p[0] == 255 && p[1] == 0 && p[2] == 0;
        if (p[3] > 0 && (solid == "alpha" || (solid == "dark" ? dark : red)))
            bits.set(i % size.w, i / size.w);
    }
    stbi_image_free(pixels);
    return {bits};
}

}  // namespace

TEST_CASE("each way of saying what is solid") {
    const Folder folder;
    write_image(folder, "a.png", {{0, 0, 0, 0}, {0, 0, 0, 20}, {255, 0, 0, 255}, {200, 200, 200, 21}});
    CHECK(baked(folder, "a.png --cell 1") == "0,1,1,1\n");
    CHECK(baked(folder, "a.png --cell 1 --tolerance 020") == "0,0,1,1\n");
    CHECK(baked(folder, "a.png --cell 1 --solid dark") == "0,1,1,0\n");
    CHECK(baked(folder, "a.png --cell 1 --solid dark --threshold 76") == "0,1,0,0\n");
    CHECK(baked(folder, "a.png --cell 1 --solid light") == "0,0,0,1\n");
    CHECK(baked(folder, "a.png --cell 1 --solid '#FF0000'") == "0,0,1,0\n");
    CHECK(run(folder, {"mask", "a.png"}).err == Containing{"a.png: warning: 67% of the solid pixels"});
    CHECK(run(folder, {"mask", "a.png", "--tolerance", "0"}).err.empty());
}

TEST_CASE("layers are united, then inverted, then carved") {
    const Folder folder;
    folder.write_png("a.png", drawn({"#..", "..."}));
    folder.write_png("b.png", drawn({".#..#"}));
    folder.write_png("bridge.png", drawn({"#.#"}));
    CHECK(baked(folder, "a.png b.png --cell 1") == "1,1,0,0,1\n0,0,0,0,0\n");
    CHECK(baked(folder, "a.png b.png --cell 1 --carve bridge.png") == "0,1,0,0,1\n0,0,0,0,0\n");
    CHECK(baked(folder, "a.png b.png --cell 1 --invert --carve bridge.png") == "0,0,0,1,0\n1,1,1,1,1\n");

    const Outcome outcome = run(folder, {"mask", "a.png", "b.png", "-o", "m.png", "-o", "m.pbm"});
    CHECK(outcome.out ==
          R"({"schema":1,"width":5,"height":2,"solid_pixels":3,"bounds":{"x":0,"y":0,"w":5,"h":1}})"
          "\n");
    CHECK(outcome.err == Containing{"the layers differ in size"});
    CHECK(folder.read("m.pbm") == std::string("P4\n5 2\n\xC8\0", 9));
    CHECK(run(folder, {"mask", "m.png"}).out == outcome.out);
    CHECK(run(folder, {"mask", "a.png", "--tolerance", "255"}).out == Containing{"\"bounds\":null"});
}

TEST_CASE("opaque art needs --solid") {
    const Folder folder;
    write_image(folder, "a.png", {{0, 0, 0, 255}, {255, 255, 255, 255}});
    CHECK(baked(folder, "a.png") == Containing{"--solid dark"});
    CHECK(baked(folder, "a.png --invert") == Containing{"--solid dark"});
    CHECK(baked(folder, "a.png --solid alpha") == "1\n");
}

TEST_CASE("a config inverts a map once, unless the level says otherwise") {
    const Folder folder;
    folder.write_png("a.png", drawn({"#.."}));
    folder.write("config.json", R"({"invert": true, "cell": 1})");
    folder.write("a.level.json", R"({"layers": ["a.png"], "invert": false})");
    CHECK(baked(folder, "a.png --config config.json -o a.wbk") == "0,1,1\n");
    CHECK(baked(folder, "a.wbk --config config.json") == "0,1,1\n");
    CHECK(baked(folder, "a.level.json --config config.json") == "1,0,0\n");
}

TEST_CASE("what has no effect gets a warning") {
    const Folder folder;
    folder.write_png("a.png", drawn({"#.."}));
    folder.write_png("empty.png", drawn({"..."}));
    CHECK(shell(folder, "walkbake mask a.png --carve empty.png").err == Containing{"carves nothing"});
    CHECK(baked(folder, "empty.png --invert") == Containing{"paints no ground"});
}

TEST_CASE("a level file places layers and names bodies, and flags override it") {
    const Folder folder;
    folder.write_png("art/dot.png", drawn({"#"}));
    folder.write_png("art/ground.png", Bitmap({8, 2}));
    folder.write("maps/a.level.json", R"({
        "layers": [{"image": "..\\art\\dot.png", "op": "carve", "offset": [2, 0]},  // Carving comes last.
                   "../art/ground.png",
                   {"image": "../art/dot.png", "solid": "alpha", "offset": [2, -1], "scale": 2},],
        "cell": 1, "bodies": {"small": "1x1", "Big": "2×2"}, "points": {"a": [1, 1]},
        "gates": [{"name": "door", "rect": [7, 0, 5, 1], "opened_by": "a"}]})");
    CHECK(baked(folder, "maps/a.level.json") == "0,0,0,1,0,0,0,0\n0,0,0,0,0,0,0,0\n");
    CHECK(baked(folder, "maps/a.level.json --gates shut --cell 2") == "0,1,0,1\n");
    CHECK(baked(folder, "maps/a.level.json --body Big") == "1,1,1,1,1,1,1,1\n1,0,0,1,1,0,0,0\n");
    CHECK(baked(folder, "maps/a.level.json --body Big --align corner") ==
          "0,0,1,1,0,0,0,1\n1,1,1,1,1,1,1,1\n");
    CHECK(baked(folder, "maps/a.level.json --body smal") == Containing{"did you mean \"small\"?"});

    const auto bodies =
        run(folder, {"bake", "maps/a.level.json", "-o", "{name}-{body}.json"}).json().at("bodies").items();
    REQUIRE(bodies.size() == 2);
    CHECK(bodies[1].at("name").string() == "Big");
    CHECK(bodies[1].at("regions").number() == 2);
    CHECK(exists(folder / "a-Big.json"));
}

TEST_CASE("a baked map answers as its source does, under any flags") {
    const Folder folder;
    const std::string level = source_path("samples/dungeon/dungeon.level.json");
    REQUIRE(run(folder, {"bake", level, "-o", "a.wbk"}).status == 0);
    const std::string flags =
        GENERATE("", "--cell 8", "--body ellipse:9x20", "--body 24X32 --cell-rule coverage:30",
                 "--gates shut", "--invert --align corner");
    CHECK(baked(folder, "a.wbk " + flags) == baked(folder, "'" + level + "' " + flags));
    CHECK(baked(folder, "a.wbk " + flags) == Containing{"1,1"});
    CHECK(shell(folder, "cp a.wbk dungeon.wbk && walkbake bake dungeon.wbk -o b.wbk && cmp a.wbk b.wbk")
              .status == 0);
}

TEST_CASE("every real layer bakes to the grid of the per-pixel twin", "[data]") {
    const Folder folder;
    const std::vector<std::string> files = files_in(data_path("art"), ".png");
    REQUIRE_FALSE(files.empty());
    for (const std::string& file : files) {
        const std::string solid = file == Containing{"/f1_"}    ? "dark"
                                  : file.ends_with("_mask.png") ? "#FF0000"
                                                                : "alpha";
        const Mask mask = mask_twin(file, solid);
        const std::string arguments = "'" + file + "' --solid '" + solid + "'";
        CAPTURE(file);
        CHECK(count_set(mask.solid) > 0);
        CHECK((baked(folder, arguments + " --cell 7") ==
               csv_of(walkable_twin(mask, Body(), {7, {CellRule::Kind::any}}))));
        CHECK((baked(folder, arguments + " --body 18x20") ==
               csv_of(walkable_twin(mask, *Body::box({18, 20}), {}))));
    }
}

TEST_CASE("stored files of version 1 open whole") {
    const Folder folder;
    const auto after_kind = [&](const std::string& file) {
        const std::string report = run(folder, {"info", source_path("tests/cli/stored/" + file)}).out;
        return report.substr(report.find("\"width\""));
    };
    const auto cost = [&](const std::string& file, const std::string& from, const std::string& to) {
        const std::string map = source_path("tests/cli/stored/" + file);
        return run(folder, {"path", map, "--from", from, "--to", to}).json().at("cost").number();
    };
    std::string stored = after_kind("version-1.wbk");
    for (int body = 0; body < 2; ++body)
        stored.replace(stored.find("\"index\":true"), 12, "\"index\":false");
    CHECK(stored == after_kind("schema-1.level.json"));
    CHECK(cost("version-1.wbk", "spawn", "exit") == cost("schema-1.level.json", "spawn", "exit"));
    CHECK(cost("version-1-plain.wbk", "0,0", "23,11") == Approx(8 + 18 * std::sqrt(2.0)));
    CHECK(run(folder, {"check", source_path("tests/cli/stored/schema-1.level.json")}).status == 0);
}

}  // namespace walkbake::test
