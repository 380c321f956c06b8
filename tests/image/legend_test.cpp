// Legends and scaling against a twin that looks at one pixel at a time.
#include "makers.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

#include <walkbake/import/targets.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::test {
namespace {

Image sampled_at_centres(const Image& source, Size size) {
    Image image{size, {}};
    for (int y = 0; y < size.h; ++y)
        for (int x = 0; x < size.w; ++x)
            image.pixels.push_back(source.row((2 * y + 1) * source.size.h /
                                              (2 * size.h))[(2 * x + 1) * source.size.w / (2 * size.w)]);
    return image;
}

/// The index of the nearest colour within `tolerance`, or the number of colours.
std::size_t entry_for(Rgba pixel, const std::vector<Rgba>& colours, int tolerance) {
    std::size_t best = colours.size();
    for (std::size_t i = 0; i < colours.size() && pixel.a > 0; ++i) {
        const int off = std::max({std::abs(pixel.r - colours[i].r), std::abs(pixel.g - colours[i].g),
                                  std::abs(pixel.b - colours[i].b)});
        if (off > tolerance) continue;
        best = i;
        tolerance = off - 1;
    }
    return best;
}

/// Takes out of `pixels` those that join `first` along their sides, sorted as in reading.
std::vector<std::pair<int, int>> take_flooded(Bitmap& pixels, Point first) {
    std::vector<std::pair<int, int>> found;
    for (std::vector<Point> open{first}; !open.empty();) {
        const Point at = open.back();
        open.pop_back();
        if (!pixels.test(at)) continue;
        pixels.set(at.x, at.y, false);
        found.emplace_back(at.y, at.x);
        open.insert(open.end(), {{at.x - 1, at.y}, {at.x + 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}});
    }
    std::sort(found.begin(), found.end());
    return found;
}

void check_blob(const MapObject& blob, const std::vector<std::pair<int, int>>& expected, Size map) {
    std::vector<std::pair<int, int>> pixels;
    for (const Rect run : *blob.runs)
        for (int x = run.x; x < run.right(); ++x)
            pixels.emplace_back(run.y, x);
    REQUIRE(pixels == expected);
    const Point at = anchor_of(blob.figure);
    CHECK(std::count(pixels.begin(), pixels.end(), std::pair(at.y, at.x)) == 1);

    std::set<std::string> touched;
    for (const auto& [y, x] : expected)
        touched.insert({x == 0 ? "left" : "", x == map.w - 1 ? "right" : "", y == 0 ? "up" : "",
                        y == map.h - 1 ? "down" : "", ""});
    std::set<std::string> sides{""};
    for (const Property& field : blob.traits.properties)
        if (field.name == "side") sides.insert(field.value);
    CHECK(sides == touched);
}

/// `kinds` are the pixels of the types "0" and "1".
void check_blobs(const Scene& scene, std::array<Bitmap, 2> kinds) {
    std::size_t count = 0;
    for (int y = 0; y < kinds[0].height(); ++y) {
        for (int x = 0; x < kinds[0].width(); ++x) {
            const int kind = kinds[1].test(x, y) ? 1 : 0;
            if (!kinds[kind].test(x, y)) continue;
            const MapObject& blob = scene.link_targets->objects.at(count++);
            CHECK(blob.id + " " + blob.traits.type == fmt::format("{} {}", count, kind));
            check_blob(blob, take_flooded(kinds[kind], {x, y}), kinds[0].size());
        }
    }
    CHECK(count == (scene.link_targets ? scene.link_targets->objects.size() : 0));
}

void check_legend(Random& random, const Folder& folder, const Image& art, const std::string& sizing) {
    std::vector<std::string> meanings{R"("solid")", R"("open")", R"({"cost": 3})", R"({"type": "0"})",
                                      R"({"type": "1"})"};
    for (int i = 4; i > 0; --i)
        std::swap(meanings[i], meanings[random.between(0, i)]);
    std::vector<Rgba> colours;
    std::string legend;
    for (int i = 0; i < 4; ++i) {
        const Rgba colour = art.pixels[random.next() % art.pixels.size()].with_alpha(255);
        if (std::count(colours.begin(), colours.end(), colour) != 0) continue;
        legend += fmt::format(R"("{}": {}, )", to_string(colour), meanings[colours.size()]);
        colours.push_back(colour);
    }
    const int tolerance = random.percent(50) ? 0 : random.between(1, 70);
    const bool invert = random.percent(25);
    const std::string text = fmt::format(
        R"({{"layers": [{{"image": "art.png", {}, "invert": {}, "colour_tolerance": {}, "colours": {{{}"*": {}}}}}]}})",
        sizing, invert, tolerance, legend, meanings[colours.size()]);
    CAPTURE(text);
    const auto meaning = [&](std::string_view wanted) {
        return pixels_where(art,
                            [&](Rgba p) { return meanings[entry_for(p, colours, tolerance)] == wanted; });
    };

    Session session;
    const std::string path = folder.write("a.level.json", text);
    const Level level = load_level(session, {&path, 1}, {});
    REQUIRE(level.mask().solid == meaning(invert ? R"("open")" : R"("solid")"));
    Bitmap dear(art.size);
    for (const CostLayer& layer : level.cost_layers())
        blend(dear, layer.area.mask.solid, layer.area.at, Blend::unite);
    CHECK(dear == meaning(R"({"cost": 3})"));
    check_blobs(level.scene(), {meaning(R"({"type": "0"})"), meaning(R"({"type": "1"})")});
}

}  // namespace

TEST_CASE("legends and scaling equal a plain twin on every kind of PNG") {
    Random random(25);
    const Folder folder;
    for (const auto& [type, depth] : types_and_depths) {
        for (int round = 0; round < 8; ++round) {
            const Size source = random.size_up_to(round < 4 ? 140 : 30, 14);
            const Samples samples = random_samples(random, source, type, depth, round % 4 == 3);
            folder.write("art.png", png_of(samples, random));
            const int quarters = round < 3 ? 4 : random.between(1, 11);
            Size size{std::max(1, (source.w * quarters + 2) / 4), std::max(1, (source.h * quarters + 2) / 4)};
            if (round > 5) size = random.size_up_to(70, 20);
            const std::string sizing = round > 5 ? fmt::format(R"("size": [{}, {}])", size.w, size.h)
                                                 : fmt::format(R"("scale": {})", quarters / 4.0);
            CAPTURE(type, depth, round, source, sizing);
            const Image art = sampled_at_centres(colours_of(samples), size);
            check_legend(random, folder, art, sizing);

            const bool invert = random.percent(50);
            Session session;
            const std::string path = folder.write(
                "b.level.json",
                fmt::format(R"({{"layers": [{{"image": "art.png", "solid": "dark", {}, "invert": {}}}]}})",
                            sizing, invert));
            CHECK(load_level(session, {&path, 1}, {}).mask().solid ==
                  pixels_where(art, [&](Rgba p) { return (p.a > 0 && SolidRule::luma(p) < 128) != invert; }));
        }
    }
}

}  // namespace walkbake::test
