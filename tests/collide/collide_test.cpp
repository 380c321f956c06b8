#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/collide/broad_phase.hpp>
#include <walkbake/collide/transform.hpp>
#include <walkbake/core/limits.hpp>

#include <cmath>
#include <tuple>

namespace walkbake::test {

namespace {

/// The box round the pixels of `area` that `is_solid` is true of, and how many they are.
template <class IsSolid>
std::pair<Rect, std::int64_t> survey(Rect area, IsSolid is_solid) {
    std::pair<Rect, std::int64_t> found;
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            if (is_solid(Point{x, y})) found = {hull(found.first, {x, y, 1, 1}), found.second + 1};
    return found;
}

bool on(Placed shape, Point p) {
    return shape.mask.solid.test(p - shape.at);
}

Mask random_sprite(Random& random) {
    const int width =
        random.percent(50) ? 64 * random.between(1, 3) + random.between(-1, 1) : random.between(1, 200);
    return {noise(random, {width, random.between(1, 9)}, random.percent(50) ? 1 : random.between(0, 100))};
}

Patch changed(const Mask& mask, const Transform& transform) {
    return *transformed({mask, {10, -20}}, transform);
}

std::vector<BroadPhase::Pair> in_order(std::vector<BroadPhase::Pair> pairs) {
    std::sort(pairs.begin(), pairs.end(),
              [](auto a, auto b) { return std::tie(a.first, a.second) < std::tie(b.first, b.second); });
    return pairs;
}

void require_brute_force(const BroadPhase& broad, const std::vector<Rect>& boxes, Rect area) {
    std::vector<BroadPhase::Pair> pairs;
    std::vector<BroadPhase::Id> in_area;
    for (BroadPhase::Id i = 0; i < boxes.size(); ++i) {
        if (!intersection(boxes[i], area).empty()) in_area.push_back(i);
        for (BroadPhase::Id j = i + 1; j < boxes.size(); ++j)
            if (!intersection(boxes[i], boxes[j]).empty()) pairs.push_back({i, j});
    }
    std::vector<BroadPhase::Pair> found_pairs{{7, 7}};
    broad.pairs(found_pairs);
    REQUIRE((in_order(found_pairs) == pairs));
    std::vector<BroadPhase::Id> found{7};
    broad.query(area, found);
    REQUIRE(found == in_area);
}

}  // namespace

TEST_CASE("hit tests equal a test of each pixel, across word boundaries") {
    Random random(1);
    int collisions = 0;
    for (int round = 0; round < 3000; ++round) {
        CAPTURE(round);
        const Mask first = random_sprite(random);
        const Mask second = random_sprite(random);
        const Placed a{first, random.point_in({-70, -3, 140, 6})};
        const int shift = random.percent(40) ? 64 * random.between(-2, 2) + random.between(-1, 1)
                                             : random.between(-150, 150);
        const Placed b{second, a.at + Point{shift, random.between(-5, 5)}};
        const Rect a_box = survey(a.rect(), [&](Point p) { return on(a, p); }).first;
        const Rect b_box = survey(b.rect(), [&](Point p) { return on(b, p); }).first;

        for (const Precision precision : {Precision::pixel, Precision::bounds}) {
            const bool exact = precision == Precision::pixel;
            const auto [rect, area] = survey(a.rect(), [&](Point p) {
                return exact ? on(a, p) && on(b, p) : a_box.contains(p) && b_box.contains(p);
            });
            REQUIRE(collides(a, b, precision) == (area > 0));
            REQUIRE(overlap_area(b, a, precision) == area);
            REQUIRE(overlap_rect(a, b, precision).value_or(Rect{}) == rect);
            const auto centre = overlap_centre(a, b, precision);
            REQUIRE(centre.has_value() == (area > 0));
            if (centre) REQUIRE((*centre == Centre{rect.x + rect.w * 0.5, rect.y + rect.h * 0.5}));
            const Point p = random.point_in(a.rect().grown(1));
            REQUIRE(hits(a, p, precision) == (exact ? on(a, p) : a_box.contains(p)));
            collisions += exact && area > 0 ? 1 : 0;
        }
        REQUIRE(overlap_rect(a, b.rect()).value_or(Rect{}) ==
                survey(b.rect(), [&](Point p) { return on(a, p); }).first);
    }
    CHECK(collisions > 500);
    CHECK(collisions < 2500);
}

TEST_CASE("shapes that only touch do not collide, however far out they lie") {
    const Mask square{drawn({"##", "##"})};
    const Point far{limits::coordinate, -limits::coordinate};
    CHECK_FALSE(collides({square, far}, {square, far - Point{2, 0}}));
    CHECK_FALSE(collides({square, far}, {square, Point{} - far}, Precision::bounds));
    CHECK(overlap_area({square, far}, {square, far - Point{1, -1}}) == 1);
}

TEST_CASE("flips, quarter turns and whole scales are exact") {
    const Mask hook{drawn({"####", "#..."})};
    CHECK((changed(hook, {.flip_x = true}) == Patch{{drawn({"####", "...#"})}, {10, -20}}));
    CHECK((changed(hook, {.flip_y = true}) == Patch{{drawn({"#...", "####"})}, {10, -20}}));
    CHECK((changed(hook, {.degrees = 90}) == Patch{{drawn({"##", ".#", ".#", ".#"})}, {11, -21}}));
    CHECK((changed(hook, {.degrees = 90, .flip_x = true}).mask == Mask{drawn({".#", ".#", ".#", "##"})}));
    CHECK(
        (changed(hook, {.degrees = 90, .scale_y = 2}).mask == Mask{drawn({"####", "..##", "..##", "..##"})}));

    Random random(2);
    for (int round = 0; round < 200; ++round) {
        const Mask mask{noise(random, random.size_up_to(70, 12), 50)};
        const Size size = mask.size();
        CAPTURE(size);
        const Patch turned = changed(mask, {.degrees = -90, .flip_x = true});
        REQUIRE((turned.mask.solid == transposed(mask.solid)));
        REQUIRE(turned.at == Point{10 + floor_div(size.w - size.h, 2), -20 + floor_div(size.h - size.w, 2)});
        REQUIRE((changed(mask, {.degrees = 540}) == changed(mask, {.flip_x = true, .flip_y = true})));
        REQUIRE((changed(mask, {.degrees = 270}) == changed(mask, {.degrees = -90})));
        const int factor = random.between(2, 5);
        REQUIRE((changed(mask, {0, 1.0 * factor, 1.0 * factor}).mask.solid == scaled(mask.solid, factor)));
    }
}

TEST_CASE("any turn and scale takes a pixel's centre to where the geometry says") {
    Random random(3);
    for (int round = 0; round < 100; ++round) {
        const Mask mask{noise(random, random.size_up_to(12, 12), 50)};
        const Transform transform{random.between(-4000, 4000) / 10.0, random.between(20, 50) / 10.0,
                                  random.between(20, 50) / 10.0};
        const Patch result = *transformed({mask}, transform);
        const double angle = transform.degrees * std::atan(1.0) / 45;
        const Centre middle = Centre::of(mask.solid.rect());
        const auto wrong = survey(mask.solid.rect(), [&](Point p) {
            const double x = (p.x + 0.5 - middle.x) * transform.scale_x;
            const double y = (p.y + 0.5 - middle.y) * transform.scale_y;
            const Point lands{
                static_cast<int>(std::floor(middle.x + x * std::cos(angle) - y * std::sin(angle))),
                static_cast<int>(std::floor(middle.y + x * std::sin(angle) + y * std::cos(angle)))};
            return on({result.mask, result.at}, lands) != mask.solid.test(p);
        });
        REQUIRE(wrong.second == 0);
    }
}

TEST_CASE("a transform out of range is refused") {
    const Mask dot{drawn({"#"})};
    CHECK(transformed({dot}, {.scale_x = 0}).status() == Status::invalid_argument);
    CHECK(transformed({dot}, {.degrees = std::nan("")}).status() == Status::invalid_argument);
    CHECK(transformed({dot}, {0, 40'000, 40'000}).status() == Status::too_large);
    CHECK(transformed({dot}, {.scale_y = 1e300}).status() == Status::too_large);
}

TEST_CASE("the broad phase equals brute force on even, clustered and mixed crowds") {
    Random random(4);
    for (int round = 0; round < 120; ++round) {
        CAPTURE(round);
        const int side = random.percent(30) ? 200'000 : random.between(20, 1500);
        const Rect world{-side / 2, -side / 3, side, random.percent(20) ? 10 : side};
        const bool clustered = round % 2 == 0;
        const bool mixed = round % 3 == 0;
        const Point homes[] = {random.point_in(world), random.point_in(world), random.point_in(world)};

        BroadPhase broad;
        std::vector<Rect> boxes;
        for (int frame = 0; frame < 4; ++frame) {
            for (int count = random.between(0, round); count > 0; --count) {
                const int most = mixed ? 1 << random.between(0, 12) : 1 + round % 40;
                const Point at =
                    clustered ? homes[count % 3] + random.point_in({0, 0, 90, 90}) : random.point_in(world);
                boxes.push_back(Rect::at(at, random.percent(2) ? Size{0, 5} : random.size_up_to(most, most)));
                REQUIRE(broad.add(boxes.back()) == boxes.size() - 1);
            }
            for (BroadPhase::Id id = 0; id < boxes.size(); ++id) {
                boxes[id] = boxes[id].moved(random.point_in({-20, -20, 41, 41}));
                broad.move(id, boxes[id].corner());
            }
            const int reach = 1 << random.between(0, 11);
            const Point near = boxes.empty() ? Point{} : boxes.back().corner();
            require_brute_force(broad, boxes, Rect::at(near, random.size_up_to(reach, reach)));
        }
    }
}

}  // namespace walkbake::test
