#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/move/contact.hpp>
#include <walkbake/move/course.hpp>
#include <walkbake/move/travel.hpp>
#include <walkbake/path/line.hpp>
#include <walkbake/space/regions.hpp>

#include <cmath>
#include <numbers>

namespace walkbake::test {
namespace {

Displacement stick_at(double degrees, double speed) {
    const double angle = degrees * std::numbers::pi / 180;
    return *Displacement::pixels(speed * std::cos(angle), speed * std::sin(angle));
}

Travel move_for(Mover& mover, const FreeSpace& space, Displacement by, int frames) {
    Travel last;
    while (frames-- > 0)
        last = move(mover, space, by);
    return last;
}

/// 300 by 200, with a wall from x = 150 on.
Mask walled() {
    Mask mask{Bitmap({300, 200})};
    fill(mask.solid, {150, 0, 10, 200});
    return mask;
}

}  // namespace

TEST_CASE("move stays in its own region of free space, and never returns to a pixel") {
    int turned_aside = 0;
    for (int seed = 0; seed < 150; ++seed) {
        Random random(seed);
        const FreeSpace space{noise(random, {40, 40}, random.between(55, 92)), random.size_up_to(6, 6)};
        const Regions regions = label_regions(space.open);
        for (int run = 0; run < 40; ++run) {
            const Point start = random.point_in(space.open.rect());
            if (!space.allows(start)) continue;
            const double degrees =
                random.percent(30) ? random.between(0, 7) * 45 : random.between(0, 35999) / 100.0;
            const Displacement by =
                stick_at(degrees, random.between(20, random.percent(10) ? 9000 : 150) / 100.0);
            Mover mover{start};
            std::vector<Point> seen{start};
            for (int frame = 0; frame < 60; ++frame) {
                turned_aside += move(mover, space, by).motion.deflected ? 1 : 0;
                if (mover.position == seen.back()) continue;
                const bool is_new = std::find(seen.begin(), seen.end(), mover.position) == seen.end();
                if (!is_new || regions.at(mover.position) != regions.at(start))
                    FAIL("seed " << seed << ", run " << run);
                seen.push_back(mover.position);
            }
        }
    }
    CHECK(turned_aside > 10'000);
}

TEST_CASE("in the open, move stays within a pixel of the exact sum") {
    const FreeSpace space = free_space(Mask{Bitmap({2000, 2000})}, *Body::box({8, 8}));
    Random random(1);
    Mover mover{{1000, 1000}};
    Vector sum{1000, 1000};
    double worst = 0;
    for (int turn = 0; turn < 2000; ++turn) {
        const Displacement by =
            random.percent(10) ? Displacement{}
                               : stick_at(random.between(0, 3599) / 10.0, random.between(1, 500) / 100.0);
        for (int frame = random.between(1, 4); frame > 0; --frame) {
            const Travel travel = move(mover, space, by);
            sum = {sum.x + by.x / 65536.0, sum.y + by.y / 65536.0};
            if (travel.exact != sum || travel.normal || travel.left != Vector{}) FAIL("turn " << turn);
            worst = std::max(worst, std::hypot(mover.position.x - sum.x, mover.position.y - sum.y));
        }
    }
    CHECK(worst < 1);
}

TEST_CASE("against a flat wall, move keeps only its motion along it") {
    const FreeSpace space = free_space(walled(), *Body::box({16, 16}));
    for (const double degrees : {0.6, -7.0, 19.0, 33.0, -45.0, 70.0}) {
        Mover mover{{142, 100}};
        const Displacement by = stick_at(degrees, 3);
        const Travel last = move_for(mover, space, by, 20);
        CHECK(last.exact == Vector{142, 100 + 20 * by.y / 65536.0});
        CHECK(last.left == Vector{by.x / 65536.0, 0});
        CHECK(last.distance == std::abs(by.y) / 65536.0);
        CHECK(last.normal == Vector{-1, 0});
    }
    Mover mover{{142, 100}};
    for (int frame = 0; frame < 50; ++frame)
        CHECK_FALSE(move(mover, space, stick_at(frame % 2 == 0 ? 6 : -6, 4)).motion.moved());
    CHECK(move(mover, space, stick_at(0, 0.1)).motion.blocked);
}

TEST_CASE("near an axis, move gets round the corners, slopes and door frames that the key does") {
    int passed = 0;
    for (int seed = 0; seed < 240; ++seed) {
        Random random(seed);
        const Size size{random.between(4, 20), random.between(4, 20)};
        const Body body = random.percent(50) ? *Body::box(size) : *Body::ellipse(size);
        Mask mask{Bitmap({240, 400})};
        const int edge = 200 + random.between(-size.h, size.h);
        if (seed % 4 == 0) fill(mask.solid, {100, edge, 30, 200});
        if (seed % 4 == 1) {
            fill(mask.solid, {100, 0, 12, 400});
            fill(mask.solid, {100, edge - size.h / 2, 12, size.h + random.between(0, 3)}, false);
        }
        if (seed % 4 == 2)
            blend(mask.solid, Body::ellipse({40, 40})->mask().solid, {100, edge - 20}, Blend::unite);
        for (int x = 0, slope = random.between(2, 30); seed % 4 == 3 && x < 30; ++x)
            fill(mask.solid, {100 + x, 215 - x * slope / 10, 1, 400});
        const FreeSpace space = free_space(mask, body);
        Point start{60, 200};
        while (start.x < 130 && space.allows(start + Point{1, 0}))
            ++start.x;
        Mover key{start};
        for (int frame = 0; frame < 80; ++frame)
            hold(key, space, {1, 0});
        if (key.position.x < 160) continue;
        ++passed;
        for (const double degrees : {-20.0, -0.6, 0.0, random.between(-200, 200) / 10.0, 20.0}) {
            Mover stick{start};
            move_for(stick, space, stick_at(degrees, 4), 90);
            if (stick.position.x < 160)
                FAIL("seed " << seed << " at " << degrees << " ends at " << stick.position);
        }
    }
    CHECK(passed > 150);
}

TEST_CASE("pressed along a wall at up to 45 degrees, move rides over bumps of 2 pixels") {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Mask mask{Bitmap({300, 100})};
        fill(mask.solid, {0, 60, 300, 40});
        for (int x = 40; x < 200; x += random.between(1, 40))
            fill(mask.solid, {x, 60 - random.between(1, 2), random.between(1, 6), 2});
        const Size size{random.between(1, 20), random.between(1, 20)};
        const Body body = random.percent(50) ? *Body::box(size) : *Body::ellipse(size);
        const Displacement by =
            seed % 3 == 0 ? Displacement::of_keys({1, 1}, {}) : stick_at(random.between(0, 45), 4);
        const FreeSpace floor = free_space(mask, body);
        Mover mover{{20, 60 - size.h + size.h / 2}};
        Mover upright{{mover.position.y, mover.position.x}};
        move_for(mover, floor, by, 120);
        move_for(upright, {transposed(floor.open), {size.h, size.w}}, {by.y, by.x}, 120);
        INFO("seed " << seed);
        CHECK(mover.position.x > 220);
        CHECK(upright.position.y > 220);
    }
}

TEST_CASE("two keys do not climb a wall that they meet head on, nor a step of 3 pixels") {
    Mask mask{Bitmap({200, 200})};
    for (int y = 0; y < 200; ++y)
        fill(mask.solid, {200 - y, y, y, 1});
    Mover mover{{80, 80}};
    CHECK(move_for(mover, free_space(mask, *Body::box({8, 8})), stick_at(45, 4), 60).motion.blocked);
    CHECK(line_steps(mover.position, {97, 97}) <= 2);

    mask = {Bitmap({200, 100})};
    fill(mask.solid, {100, 97, 100, 3});
    mover = {{20, 96}};
    move_for(mover, free_space(mask, *Body::box({8, 8})), stick_at(45, 4), 60);
    CHECK(mover.position == Point{96, 96});
}

TEST_CASE("a move that stops ends at its first contact, and gives back the rest") {
    const FreeSpace space = free_space(walled(), *Body::box({16, 16}));
    Mover mover{{42, 50}};
    const Travel travel = move(mover, space, *Displacement::pixels(400, 100), OnContact::stop);
    CHECK(mover.position == Point{142, 75});
    CHECK(travel.motion.blocked);
    CHECK(travel.left.x == Approx(300));
    CHECK(travel.left.y == Approx(75));
    CHECK(travel.distance == Approx(std::hypot(100, 25)));
    CHECK(travel.normal == Vector{-1, 0});
    CHECK_FALSE(Displacement::pixels(4097, 0));
    CHECK_FALSE(Displacement::pixels(0, std::nan("")));
}

TEST_CASE("a course that is set anew every frame keeps to its line") {
    const FreeSpace space = free_space(Mask{Bitmap({600, 400})}, Body());
    const Point start{20, 20};
    for (const bool view_follows : {false, true}) {
        for (const double speed : {0.5, 1.0, 3.0}) {
            Mover mover{start, {Speed::pixels(speed)}};
            while (mover.position.x < 300) {
                Course course((view_follows ? mover.position : start) + Point{400, 120});
                follow(mover, space, course);
                REQUIRE(std::abs(mover.position.y - 20 - 0.3 * (mover.position.x - 20)) <= 1.5);
            }
        }
    }
}

TEST_CASE("a fast body's contacts are those that a plain scan finds") {
    int found = 0;
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Mask mask{Bitmap({1100, 900})};
        for (int specks = seed; specks > 0; --specks)
            fill(mask.solid, Rect::at(random.point_in(mask.solid.rect()), random.size_up_to(70, 3)));
        const Body body = *Body::box({6, 6});
        const Motion stop{.straight_steps = 1, .driven = true, .blocked = true};
        ContactWatch watch;
        for (int i = 0; i < 25; ++i) {
            const Mover mover{random.point_in({3, 3, 1090, 890}), {Speed::pixels(random.between(130, 400))}};
            const auto watched = watch.update(mask, body, mover, stop);
            const auto scanned = find_contact(mask, body, mover, stop);
            REQUIRE(watched.has_value() == scanned.has_value());
            if (scanned) REQUIRE(watched->rect == scanned->rect);
            found += scanned ? 1 : 0;
        }
    }
    CHECK((found > 100 && found < 300));
}

}  // namespace walkbake::test
