#include "support/catch.hpp"
#include "support/pixels.hpp"
#include "support/random.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/draw/picture.hpp>

#include <cmath>

namespace walkbake::test {

namespace {

/// Black, with one picture pixel for each map pixel.
Picture plain(Size size) {
    return Picture(Rect::at({}, size), black, 1);
}

Bitmap changed(const Picture& picture) {
    return pixels_where(picture.image(), [](Rgba p) { return p != black; });
}

/// How many pixels' worth of white there is.
double whiteness(const Picture& picture) {
    double sum = 0;
    for (const Rgba pixel : picture.image().pixels)
        sum += pixel.r / 255.0;
    return sum;
}

/// The most that any pixel's red differs from the mean of `red_at` over the map pixels that it shows.
double error_against(const Picture& picture, const std::function<double(Point)>& red_at) {
    const Rect view = picture.view();
    const int reduce = std::max(1, static_cast<int>(std::lround(1 / picture.zoom())));
    const int enlarge = std::max(1, static_cast<int>(picture.zoom()));
    double worst = 0;
    for (int y = 0; y < picture.image().size.h; ++y) {
        for (int x = 0; x < picture.image().size.w; ++x) {
            const Rect block = intersection(
                view, {view.x + x / enlarge * reduce, view.y + y / enlarge * reduce, reduce, reduce});
            double sum = 0;
            for (int i = 0; i < block.w * block.h; ++i)
                sum += red_at({block.x + i % block.w, block.y + i / block.w});
            worst = std::max(worst, std::abs(sum / (block.w * block.h) - picture.image().row(y)[x].r));
        }
    }
    return worst;
}

}  // namespace

TEST_CASE("one colour over another") {
    CHECK(over({255, 0, 0, 255}, white) == Rgba{255, 0, 0, 255});
    CHECK(over({255, 0, 0, 0}, white) == white);
    CHECK(over({255, 0, 0, 51}, black) == Rgba{51, 0, 0, 255});
    CHECK(over({10, 20, 30, 40}, {}) == Rgba{10, 20, 30, 40});
    CHECK(over({255, 0, 0, 128}, {0, 0, 255, 128}) == Rgba{170, 0, 85, 192});
}

TEST_CASE("a picture is enlarged or reduced by a whole factor") {
    CHECK(Picture({0, 0, 100, 50}).image().size == Size{1000, 500});
    CHECK(Picture({0, 0, 1500, 10}).image().size == Size{1500, 10});
    CHECK(Picture({0, 0, 2049, 11}).image().size == Size{1025, 6});
    CHECK(Picture({0, 0, 65535, 1}).image().size == Size{2048, 1});
    CHECK(Picture({0, 0, 100, 100}, black, 1024, 350).zoom() == 3);
}

TEST_CASE("art and tints are the mean of the map pixels that a picture pixel shows") {
    Random random(1);
    for (int round = 0; round < 300; ++round) {
        const Rect view = Rect::at(random.point_in({-20, -20, 60, 60}), random.size_up_to(150, 60));
        const int side = random.between(10, 200);
        const Point at = random.point_in({-90, -30, 130, 60});
        const int scale = random.between(1, 5);
        Image art = Image::filled(random.size_up_to(140, 40));
        for (Rgba& pixel : art.pixels)
            pixel = std::bit_cast<Rgba>(static_cast<std::uint32_t>(random.next()));
        const Bitmap bits = noise(random, art.size, 50);
        const auto index_of = [&](Point p) {
            return Point{floor_div(p.x - at.x, scale), floor_div(p.y - at.y, scale)};
        };
        CAPTURE(view, side, at, scale, art.size);

        Picture drawing(view, black, side, side);
        Picture tinted = drawing;
        drawing.draw_image(art, at, scale);
        CHECK(error_against(drawing, [&](Point p) {
                  const Point i = index_of(p);
                  return bits.rect().contains(i) ? art.row(i.y)[i.x].r * art.row(i.y)[i.x].a / 255.0 : 0;
              }) <= 1.5);
        tinted.tint(bits, at, white.with_alpha(200), {scale, scale});
        CHECK(error_against(tinted, [&](Point p) { return bits.test(index_of(p)) ? 200 : 0; }) < 1);
    }
}

TEST_CASE("edges are the pixels of a shape that touch its outside") {
    Random random(2);
    for (int round = 0; round < 100; ++round) {
        const Bitmap bits = noise(random, random.size_up_to(100, 12), 85);
        const Point at = random.point_in({-70, -8, 90, 16});
        const int scale = random.between(1, 3);
        const int zoom = random.between(1, 3);
        Picture picture({0, 0, 80, 20}, black, 80 * zoom);
        picture.trace_edges(bits, at, white.with_alpha(100), {scale, scale});
        const auto inside = [&](int x, int y) {
            return bits.test(floor_div(x - at.x * zoom, scale * zoom),
                             floor_div(y - at.y * zoom, scale * zoom));
        };
        Bitmap expected(picture.image().size);
        for (int y = 0; y < expected.height(); ++y) {
            for (int x = 0; x < expected.width(); ++x) {
                expected.set(x, y,
                             inside(x, y) && !(inside(x - 1, y) && inside(x + 1, y) && inside(x, y - 1) &&
                                               inside(x, y + 1)));
            }
        }
        CHECK(pixels_where(picture.image(), [](Rgba p) { return p.r == 100; }) == expected);
    }
}

TEST_CASE("an outline lies just outside what a fill covers") {
    Picture picture = plain({6, 4});
    picture.outline({2, 1, 2, 2}, white);
    CHECK(changed(picture) == drawn({".####.", ".#..#.", ".#..#.", ".####."}));
    picture.fill({3, 2, 50, 1}, white);
    CHECK(changed(picture) == drawn({".####.", ".#..#.", ".#.###", ".####."}));
}

TEST_CASE("a line covers each pixel by its distance from the nearest leg, and only once") {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        std::vector<Point> points = {random.point_in({0, 0, 60, 40})};
        for (int leg = random.between(0, 6); leg > 0; --leg) {
            const Point step = random.point_in({-9, -9, 19, 19});
            for (int i = random.between(1, 4); i > 0; --i)
                points.push_back(points.back() + step);
        }
        const int width = random.between(1, 6);
        Picture picture = plain({60, 40});
        picture.line(points, white.with_alpha(128), width);
        CHECK(error_against(picture, [&](Point p) {
                  double nearest = 1e9;
                  for (std::size_t i = 0; i < points.size(); ++i) {
                      const Point leg = points[std::min(i + 1, points.size() - 1)] - points[i];
                      const Point off = p - points[i];
                      const double t = std::clamp((off.x * leg.x + off.y * leg.y) /
                                                      std::max(1.0, 1.0 * leg.x * leg.x + leg.y * leg.y),
                                                  0.0, 1.0);
                      nearest = std::min(nearest, std::hypot(off.x - t * leg.x, off.y - t * leg.y));
                  }
                  return 128 * std::clamp(width / 2.0 + 0.5 - nearest, 0.0, 1.0);
              }) <= 1);
    }
}

TEST_CASE("discs and rings have their areas at any zoom") {
    for (const int map_side : {25, 100, 700}) {
        Picture disc({0, 0, map_side, map_side}, black, 100, 100);
        Picture ring = disc;
        disc.disc({map_side / 2, map_side / 2}, 20, white);
        ring.ring({map_side / 2, map_side / 2}, 20, white, 3);
        CHECK(whiteness(disc) == Approx(3.1416 * 400).epsilon(0.01));
        CHECK(whiteness(ring) == Approx(3.1416 * 120).epsilon(0.01));
    }
}

TEST_CASE("marks far outside a much enlarged picture are clipped") {
    constexpr int far = limits::coordinate;
    Picture picture({0, 0, 2, 2}, black, 200);
    picture.marker({far, -far}, white);
    picture.fill({-far, -far, 10, 10}, white);
    picture.outline({-far, -far, 2 * far, 2 * far}, white);
    picture.tint(drawn({"#"}), {far, far}, white, {65535, 65535});
    CHECK(whiteness(picture) == 0);
    picture.line(std::vector<Point>{{-far, 0}, {far, 0}}, white, 2);
    CHECK(whiteness(picture) == Approx(400));
}

TEST_CASE("labels are told apart, stay inside the picture and avoid each other") {
    const auto letters_of = [](std::string_view text, Point at = {100, 40}) {
        Picture picture = plain({200, 60});
        picture.label(at, text);
        return pixels_where(picture.image(), [](Rgba p) { return p == white; });
    };
    // Letters that look alike in two alphabets are left out.
    std::vector<std::string> characters{"é", "è", "É", "ñ", "ő", "ß", "ж",
                                        "Ж", "я", "й", "ї", "λ", "Ω", "門"};
    for (char c = ' '; c <= '~'; ++c)
        characters.emplace_back(1, c);
    std::vector<std::vector<Rgba>> seen;
    for (const std::string& character : characters) {
        Picture picture = plain({40, 40});
        picture.label({20, 38}, character);
        CAPTURE(character);
        CHECK(std::find(seen.begin(), seen.end(), picture.image().pixels) == seen.end());
        seen.push_back(picture.image().pixels);
    }
    CHECK(letters_of("森") == letters_of("門"));  // The box.
    CHECK(count_set(letters_of("H")) >= 2 * 8);   // Its stems are solid.
    CHECK(bounds(letters_of("gap")).value().bottom() < 40);
    const std::int64_t dots = count_set(letters_of("gap"));
    for (const Point at : {Point{0, 0}, Point{199, 59}, Point{-5000, 5000}})
        CHECK(count_set(letters_of("gap", at)) == dots);
    CHECK(letters_of(std::string(100, 'x')) == letters_of(std::string(100'000, 'x')));

    Picture picture = plain({200, 100});
    for (int i = 0; i < 3; ++i)
        picture.label({100, 50}, "gap");
    CHECK(count_set(pixels_where(picture.image(), [](Rgba p) { return p == white; })) == 3 * dots);
}

}  // namespace walkbake::test
