#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/move/contact.hpp>
#include <walkbake/move/course.hpp>
#include <walkbake/space/regions.hpp>

namespace walkbake::test {

namespace {

constexpr Point left{-1, 0};
constexpr Point right{1, 0};
constexpr Point up{0, -1};
constexpr Point down{0, 1};

Mask map_of(const std::vector<Rect>& walls) {
    Mask mask{Bitmap({400, 300})};
    for (const Rect& wall : walls)
        fill(mask.solid, wall);
    return mask;
}

/// A 24x32 body at speed 4. At (x,y) it covers x-12 to x+11, and y-16 to y+15.
struct Walk {
    Mask mask;
    Body body = *Body::box({24, 32});
    FreeSpace space = free_space(mask, body);
    Mover mover;
    Motion last;
    ContactWatch watch;
    std::vector<Contact> contacts;

    Walk(const std::vector<Rect>& walls, Point start, SlideOptions options = {})
        : mask(map_of(walls)), mover(*make_mover(space, start, options)) {}

    Point hold(Point direction, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            last = walkbake::hold(mover, space, direction);
            if (const auto contact = watch.update(mask, body, mover, last)) contacts.push_back(*contact);
        }
        return mover.position;
    }

    bool rests_holding(Point direction) {
        const Point start = mover.position;
        for (int frame = 0; frame < 10; ++frame)
            if (hold(direction, 1) != start || !last.blocked) return false;
        return true;
    }

    std::string kinds() const {
        std::string names;
        for (const Contact& contact : contacts)
            names += std::string(names.empty() ? "" : " ") + name_of(contact.kind);
        return names;
    }
};

/// Ground that rises by `rise` pixels for each one along, from (200,200) until it is 100 high.
std::vector<Rect> slope(int rise) {
    std::vector<Rect> columns;
    for (int x = 0; x * rise < 100; ++x)
        columns.push_back({200 + x, 200 - (x + 1) * rise, 200, 300});
    return columns;
}

}  // namespace

TEST_CASE("A: clear ahead or along a wall, full speed and no drift") {
    CHECK(Walk({}, {50, 100}).hold(right, 30) == Point{170, 100});
    Walk along({{0, 116, 400, 10}}, {50, 100});
    CHECK(along.hold(right, 30) == Point{170, 100});
    CHECK(along.hold(right + down, 30) == Point{290, 100});
    CHECK(along.kinds() == "graze slide");
}

TEST_CASE("B: head-on into a flat wall, it stops flush") {
    Walk walk({{200, 0, 1, 300}}, {101, 100});
    CHECK(walk.hold(right, 30) == Point{188, 100});
    CHECK(walk.rests_holding(right));
    REQUIRE(walk.kinds() == "graze stop");
    const Contact stop = walk.contacts.back();
    CHECK(stop.rect == Rect{200, 80, 1, 40});
    CHECK((stop.offset() == Centre{12.5, 0}));
    CHECK(Walk({{200, 0, 1, 300}}, {101, 100}, {Speed::pixels(4096)}).hold(right, 1) == Point{188, 100});
}

TEST_CASE("C: it slides round a corner clipped by up to the reach, and along slopes") {
    for (int clip = 1; clip <= 32; ++clip) {
        const Point end = Walk({{200, 116 - clip, 20, 200}}, {100, 100}).hold(right, 60);
        CHECK(end.y == (clip <= 31 ? 100 - clip : 100));
        CHECK((end.x > 232) == (clip <= 31));
    }
    CHECK(Walk({{200, 111, 20, 200}}, {100, 100}, {.reach = 4}).hold(right, 60) == Point{188, 100});
    CHECK(Walk({{200, 115, 20, 200}}, {100, 100}, {.reach = 0}).hold(right, 60) == Point{188, 100});
    CHECK(Walk(slope(5), {188, 184}, {.reach = 5}).hold(right, 90) == Point{388, 84});
    CHECK(Walk(slope(5), {188, 184}, {.reach = 4}).hold(right, 90) == Point{188, 184});

    Walk gentle(slope(1), {188, 184});
    CHECK(gentle.hold(right, 30) == Point{188 + 84, 184 - 84});  // 120 pixels along the diagonal.
    CHECK(gentle.kinds() == "slide");
}

TEST_CASE("D: a slide that meets a second obstacle first never starts") {
    Walk walk({{200, 106, 20, 200}, {150, 70, 50, 9}}, {100, 100});
    CHECK(walk.hold(right, 40) == Point{188, 100});
    CHECK(walk.rests_holding(right));
}

TEST_CASE("E and F: it rests in a corner, and can leave") {
    Walk walk({{0, 116, 400, 10}, {200, 0, 10, 300}}, {100, 100});
    CHECK(walk.hold(right, 40) == Point{188, 100});
    CHECK(walk.rests_holding(right));
    CHECK(walk.hold(left, 2) == Point{180, 100});

    CHECK(walk.hold(right + down, 5) == Point{188, 100});
    CHECK(walk.rests_holding(right + down));
    CHECK(walk.contacts.back().kind == ContactKind::wedge);
    CHECK(walk.contacts.back().free_corners == std::array{true, false, false, false});
    CHECK(walk.hold(left + up, 5) == Point{174, 86});
}

TEST_CASE("G: it stays at a post with equal ways round, and can move along it") {
    for (const Point way : {up, down}) {
        Walk walk({{200, 96, 8, 8}}, {100, 100});
        CHECK(walk.hold(right, 40) == Point{188, 100});
        CHECK(walk.rests_holding(right));
        CHECK(walk.hold(way, 1) == Point{188, 100 + 4 * way.y});
        CHECK(walk.hold(right, 20).x > 220);
    }
}

TEST_CASE("diagonally onto the tip of a corner, it passes along x") {
    Walk walk({{200, 116, 40, 40}}, {188, 100});
    CHECK(walk.hold(right + down, 5) == Point{208, 100});
}

TEST_CASE("one key takes it through a door as wide as it is") {
    for (int off = -23; off <= 23; ++off)
        CHECK(Walk({{0, 150, 188, 10}, {212, 150, 188, 10}}, {200 + off, 100}).hold(down, 70) ==
              Point{200, 284});
}

TEST_CASE("the budget carries while the body moves, and is dropped when it stops") {
    CHECK(Walk({}, {50, 50}).hold(right + down, 10) == Point{78, 78});
    CHECK(Walk({}, {50, 50}, {.diagonal = Diagonal::full}).hold(right + down, 10) == Point{90, 90});
    Walk slow({}, {50, 50}, {Speed::pixels(0.75)});
    CHECK(slow.hold(right, 1) == Point{50, 50});
    CHECK(slow.hold(down, 1) == Point{50, 51});
    slow.hold({}, 1);
    CHECK_FALSE(slow.last.blocked);
    CHECK(slow.hold(down, 1) == Point{50, 51});
}

TEST_CASE("a slanted vector keeps its direction, and only loses its blocked axis") {
    CHECK(Walk({}, {50, 50}, {.diagonal = Diagonal::full}).hold({30, 10}, 30) == Point{170, 90});
    CHECK(Walk({}, {50, 250}, {.diagonal = Diagonal::full}).hold({1, -8}, 30) == Point{65, 130});
    // The way round is one pixel up, but this vector leans down.
    CHECK(Walk({{200, 115, 20, 200}}, {188, 100}).hold({100, 1}, 80) == Point{188, 284});
    CHECK(Walk({}, {50, 50}).hold({INT32_MIN, INT32_MAX}, 99) == Point{12, 284});
}

TEST_CASE("the map's edge is a wall that the probe sees") {
    Walk walk({}, {20, 100});
    walk.hold(left, 5);
    REQUIRE(walk.contacts.back().kind == ContactKind::stop);
    CHECK(walk.contacts.back().rect == Rect{-4, 80, 4, 40});
    CHECK(walk.contacts.back().free_corners == std::array{false, true, false, true});
}

TEST_CASE("a mover out of range is refused") {
    const FreeSpace space = free_space(map_of({{0, 0, 5, 5}}), Body());
    CHECK_FALSE(make_mover(space, {2, 2}));
    CHECK_FALSE(make_mover(space, {9, 9}, {Speed::pixels(0)}));
    CHECK_FALSE(make_mover(space, {9, 9}, {Speed::pixels(4096.5)}));
    CHECK_FALSE(make_mover(space, {9, 9}, {.reach = -1}));
}

TEST_CASE("on random maps it equals a twin that tests every pixel of the body at every step") {
    Random random(1);
    int blocked = 0;
    for (int round = 0; round < 150; ++round) {
        const Mask mask = random_map(random, {150, 120}, random.between(5, 40));
        const Body body = random_body(random, 12);
        const FreeSpace space = free_space(mask, body);
        const auto start = nearest_set(space.open, random.point_in(mask.solid.rect()));
        if (!start) continue;
        Mover mover = *make_mover(space, *start, random_options(random, 200));
        TwinMover twin{*start, body.size(), mover.options};
        Point keys;
        for (int frame = 0; frame < 200; ++frame) {
            if (random.percent(15)) keys = random_keys(random);
            const Motion motion = hold(mover, space, keys);
            const auto entered = twin.hold([&](Point p) { return can_stand(mask, body, p); }, keys);
            const bool same =
                mover.position == twin.position && motion.blocked == twin.blocked &&
                motion.straight_steps + motion.diagonal_steps == static_cast<int>(entered.size());
            if (!same)
                FAIL("round " << round << ", frame " << frame << ": " << mover.position << twin.position);
            blocked += motion.blocked ? 1 : 0;
        }
    }
    CHECK(blocked > 1000);
}

TEST_CASE("any held vector never overlaps, tunnels, shakes or sticks") {
    Random random(2);
    for (int round = 0; round < 100; ++round) {
        CAPTURE(round);
        const Mask mask = random_map(random, {150, 120}, random.between(5, 60));
        const Body body = random_body(random, 14);
        const FreeSpace space = free_space(mask, body);
        const Regions regions = label_regions(space.open);
        const auto start = nearest_set(space.open, random.point_in(mask.solid.rect()));
        if (!start) continue;
        Mover mover = *make_mover(space, *start, random_options(random, 500));
        for (int change = 0; change < 20; ++change) {
            const Point direction =
                random.percent(50) ? random_keys(random) : random.point_in({-9, -9, 19, 19});
            Bitmap left_behind(mask.size());
            for (int frame = random.between(1, 80); frame > 0; --frame) {
                const Point before = mover.position;
                if (hold(mover, space, direction).moved()) left_behind.set(before.x, before.y);
                if (left_behind.test(mover.position)) FAIL("shakes at " << mover.position);
                if (!can_stand(mask, body, mover.position)) FAIL("overlaps at " << mover.position);
            }
            REQUIRE(regions.at(mover.position) == regions.at(*start));
            for (const Point way : {left, right, up, down}) {
                Mover leaving{mover.position, {Speed::pixels(1)}};
                hold(leaving, space, way);
                if (can_stand(mask, body, mover.position + way))
                    REQUIRE(leaving.position == mover.position + way);
            }
        }
    }
}

TEST_CASE("the watch tells every first touch, and nothing while the probe is clear") {
    Random random(5);
    int touches = 0;
    for (int round = 0; round < 60; ++round) {
        const Mask mask = random_map(random, {300, 200}, 15);
        const Body body = random_body(random, 14);
        const FreeSpace space = free_space(mask, body);
        Mover mover{*nearest_set(space.open, {150, 100}), random_options(random, 40)};
        ContactWatch watch;
        bool was_touching = false;
        Point direction = right;
        for (int frame = 0; frame < 500; ++frame) {
            if (const Point keys = random_keys(random); random.percent(10) && keys != Point{})
                direction = keys;
            const Motion motion = hold(mover, space, direction);
            const Body probe = *Body::box(probe_of(mover, body).size());
            const bool touching = !can_stand(mask, probe, mover.position);
            const bool told = watch.update(mask, body, mover, motion).has_value();
            if (touching ? !was_touching && !told : told) FAIL("round " << round << ", frame " << frame);
            touches += touching && !was_touching ? 1 : 0;
            was_touching = touching;
        }
    }
    CHECK(touches > 200);
}

TEST_CASE("toward arrives, slides round a clipped corner, or rests") {
    const auto head_for = [](Walk walk, Point target) {
        Course course(target);
        while (!course.finished())
            follow(walk.mover, walk.space, course);
        CHECK(course.arrived() == (walk.mover.position == target));
        CHECK(walk.mover.budget == 0);
        return walk.mover.position;
    };
    CHECK(head_for({{}, {50, 50}}, {333, 71}) == Point{333, 71});
    CHECK(head_for({{{200, 106, 20, 200}}, {100, 100}}, {300, 100}) == Point{300, 100});
    CHECK(head_for({{{200, 0, 20, 300}}, {100, 100}}, {300, 180}) == Point{188, 180});
    CHECK(head_for({{{200, 95, 10, 12}}, {100, 100}}, {205, 100}) == Point{188, 100});
    CHECK(head_for({{}, {100, 100}}, {-5000, 120}) == Point{12, 120});
}

TEST_CASE("toward never revisits a pixel, so it always ends") {
    Random random(3);
    int arrivals = 0;
    for (int round = 0; round < 1000; ++round) {
        const Mask mask = random_map(random, {90, 70}, random.between(1, 20));
        const FreeSpace space = free_space(mask, random_body(random, 12));
        const auto start = nearest_set(space.open, random.point_in(mask.solid.rect()));
        if (!start) continue;
        Mover mover{*start, {Speed::pixels(1), {}, Diagonal::full}};  // A pixel a frame.
        Course course(random.point_in(mask.solid.rect()));
        Bitmap unvisited = space.open;
        unvisited.set(start->x, start->y, false);
        while (follow(mover, space, course).moved()) {
            if (!unvisited.test(mover.position)) FAIL("round " << round << " comes to " << mover.position);
            unvisited.set(mover.position.x, mover.position.y, false);
        }
        REQUIRE(course.finished());
        arrivals += course.arrived() ? 1 : 0;
    }
    CHECK(arrivals > 200);
}

TEST_CASE("a long run has one hash on every machine") {
    // The map is drawn here, so that nothing but the resolver can change the hash.
    Random random(4);
    std::vector<Rect> walls;
    for (int i = 0; i < 120; ++i) {
        const Point corner = random.point_in({0, 0, 400, 300});
        walls.push_back(Rect::at(corner, random.size_up_to(12, 12)));
    }
    const FreeSpace space = free_space(map_of(walls), *Body::ellipse({9, 7}));
    Mover mover = *make_mover(space, *nearest_set(space.open, {200, 150}), {Speed::pixels(2.7)});
    std::uint64_t hash = 0xCBF29CE484222325;  // FNV-1a.
    for (int change = 0; change < 20'000; ++change) {
        const Point direction = change % 3 == 0 ? random_keys(random) : random.point_in({-9, -9, 19, 19});
        Course course(random.point_in({0, 0, 400, 300}));
        for (int frame = 0; frame < 50; ++frame) {
            change % 3 == 2 ? follow(mover, space, course) : hold(mover, space, direction);
            hash = (hash ^ (mover.position.y << 16 | mover.position.x)) * 0x100000001B3;
        }
    }
    CHECK(hash == 0xE290207AA67D6F87);
}

}  // namespace walkbake::test
