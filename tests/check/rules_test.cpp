#include "support/catch.hpp"
#include "support/files.hpp"
#include "twin.hpp"

#include <walkbake/scene/notation.hpp>

namespace walkbake::test {

namespace {

Rule rule_of(const std::string& name, const std::string& to = "b") {
    Rule rule{{name}};
    rule.from = {{"a"}};
    if (!to.empty()) rule.to = {{to}};
    return rule;
}

Body shrunk(const Body& body, int by) {
    const Size size{std::max(1, body.size().w - by), std::max(1, body.size().h - by)};
    if (body.shape() == Body::Shape::box) return *Body::box(size);
    if (body.shape() == Body::Shape::ellipse) return *Body::ellipse(size);
    Bitmap kept(size);
    for_each_pixel(kept.rect(), [&](Point p) {
        bool is_inside = true;
        for_each_pixel(Rect::at(p, {body.size().w - size.w + 1, body.size().h - size.h + 1}),
                       [&](Point q) { is_inside = is_inside && body.mask().solid.test(q); });
        kept.set(p.x, p.y, is_inside);
    });
    return count_set(kept) > 0 ? *Body::sprite({kept}) : Body();
}

/// A random level: obstacles, and ragged walls across it between the points `a` and `b`.
struct Puzzle {
    Mask mask;
    Body body;
    Point a;
    Point b;
    Scene scene;
    std::vector<std::pair<Rect, Point>> gates;

    Puzzle(Random& random, const Folder& folder) {
        const Size size{random.between(40, 80), random.between(20, 36)};
        mask = random_map(random, size, random.between(0, 8));
        for (int wall = random.between(1, 2); wall > 0; --wall) {
            const Rect rect{random.between(14, size.w - 18), 0, random.between(1, 4), size.h};
            fill(mask.solid, rect);
            for (int hole = random.between(-1, 3); hole > 0; --hole)
                fill(mask.solid, {rect.x, random.between(0, size.h - 1), rect.w, random.between(1, 10)},
                     false);
        }
        body = random_body(random, 9);
        a = place(random, {0, 0, 14, size.h});
        b = place(random, {size.w - 14, 0, 14, size.h});
        const bool is_sprite = body.shape() == Body::Shape::sprite;
        scene = scene_of(mask, is_sprite ? folder.write_png("hero.png", body.mask().solid) : to_string(body),
                         {{"a", a}, {"b", b}});
    }

    /// Where the body stands, most of the time.
    Point place(Random& random, Rect area) const {
        Point point = random.point_in(area);
        for (int tries = 0; tries < 4 && !can_stand(mask, body, point); ++tries)
            point = random.point_in(area);
        return point;
    }

    void add_gate(Random& random) {
        const std::string key = "key" + std::to_string(gates.size());
        gates.emplace_back(
            Rect{random.between(18, mask.size().w - 18), 0, 2, mask.size().h - random.between(0, 4)},
            place(random, mask.solid.rect()));
        scene.points.push_back({key, gates.back().second});
        scene.gates.push_back({"gate of " + key, gates.back().first, {key}});
    }

    /// What `mover` reaches, and the mask with the gates that it cannot open.
    std::pair<Bitmap, Mask> play(const Body& mover) const {
        auto shut = gates;
        while (true) {
            Mask now = mask;
            for (const auto& gate : shut)
                fill(now.solid, gate.first);
            const Bitmap reached = flood(now, mover, a);
            const auto touches_key = [&](const auto& gate) {
                bool touches = false;
                for_each_pixel(mover.mask().solid.rect(), [&](Point p) {
                    touches = touches ||
                              (mover.mask().solid.test(p) && reached.test(gate.second + mover.anchor() - p));
                });
                return touches;
            };
            if (std::erase_if(shut, touches_key) == 0) return {reached, now};
        }
    }

    std::optional<int> short_by() const {
        for (int by = 1; by <= std::max(body.size().w, body.size().h); ++by)
            if (play(shrunk(body, by)).first.test(b)) return by;
        return std::nullopt;
    }
};

void check_blockage(const Puzzle& puzzle, const Finding& finding) {
    const std::optional<int> short_by = puzzle.short_by();
    REQUIRE(finding.detail<int>("short_by").value_or(0) == short_by.value_or(0));
    if (short_by) {
        const auto [reached, mask] = puzzle.play(shrunk(puzzle.body, *short_by - 1));
        CHECK(puzzle.play(shrunk(puzzle.body, *short_by)).first.test(finding.figure_at));
        CHECK_FALSE(reached.test(finding.figure_at));
        if (puzzle.body.shape() == Body::Shape::box)
            CHECK_FALSE(can_stand(mask, shrunk(puzzle.body, *short_by - 1), finding.at));
        return;
    }
    const Mask mask = puzzle.play(Body()).second;
    const auto from_a = solid_distances(mask, puzzle.a);
    const auto index = [&](Point p) { return p.y * mask.size().w + p.x; };
    const int thickness = from_a[index(puzzle.b)];
    CHECK(finding.detail<int>("thickness").value_or(0) == thickness);
    CHECK(mask.solid.test(finding.at));
    if (finding.detail<std::string>("gate")) return;
    CHECK(from_a[index(finding.at)] == 1);
    CHECK(solid_distances(mask, puzzle.b)[index(finding.at)] == thickness);
}

void check_route(const Bitmap& reached, const Finding& finding, Point from) {
    REQUIRE(finding.route.front() == from);
    bool is_walkable = true;
    for (const Point turn : finding.route) {
        while (from != turn) {
            from = from + Point{std::clamp(turn.x - from.x, -1, 1), std::clamp(turn.y - from.y, -1, 1)};
            is_walkable = is_walkable && reached.test(from);
        }
    }
    CHECK(is_walkable);
}

/// Three rooms in a row, with doors of the given heights at y = 40.
Scene rooms(int first_door, int second_door) {
    const Mask mask = mask_of({300, 120}, {{100, 0, 8, 120}, {200, 0, 8, 120}},
                              {{100, 40, 8, first_door}, {200, 40, 8, second_door}});
    Scene scene = scene_of(mask, "24x32", {{"a", {50, 60}}, {"m", {150, 60}}, {"b", {250, 60}}});
    scene.rules = {rule_of("reachable")};
    return scene;
}

}  // namespace

TEST_CASE("reachable equals a flood fill, in its verdict, short_by, thickness and place") {
    const Folder folder;
    std::array<int, 4> outcomes{};
    for (int seed = 0; seed < 900; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Puzzle puzzle(random, folder);
        for (int gates = seed % 3 == 0 ? random.between(1, 3) : 0; gates > 0; --gates)
            puzzle.add_gate(random);
        puzzle.scene.rules = {rule_of("reachable")};
        const auto findings = findings_of(puzzle.scene);
        const Bitmap reached = puzzle.play(puzzle.body).first;
        REQUIRE(findings.empty() == reached.test(puzzle.b));
        if (findings.empty()) {
            ++outcomes[0];
        } else if (!reached.test(puzzle.a) || !can_stand(puzzle.mask, puzzle.body, puzzle.b)) {
            ++outcomes[1];
            CHECK(findings.back().rule == "fits");
        } else {
            REQUIRE(findings.size() == 1);
            ++outcomes[findings[0].detail<int>("short_by") ? 2 : 3];
            check_blockage(puzzle, findings[0]);
        }
    }
    CHECK(*std::min_element(outcomes.begin(), outcomes.end()) >= 10);
}

TEST_CASE("unreachable and contained equal a flood fill, and their routes can be walked") {
    const Folder folder;
    int leaks = 0;
    int sealed = 0;
    for (int seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Puzzle puzzle(random, folder);
        if (seed % 4 == 0) puzzle.add_gate(random);
        const Size size = puzzle.mask.size();
        const Rect except{0, 0, random.between(10, size.w), size.h};
        puzzle.scene.rules = {rule_of("unreachable"), rule_of("contained", "")};
        puzzle.scene.rules[1].except = {{except}};
        const Bitmap reached = puzzle.play(puzzle.body).first;
        bool touches_edge = false;
        for_each_pixel(reached.rect(), [&](Point position) {
            if (!reached.test(position)) return;
            for_each_pixel(puzzle.body.mask().solid.rect(), [&](Point part) {
                const Point pixel = position - puzzle.body.anchor() + part;
                if (puzzle.body.mask().solid.test(part) && !reached.rect().grown(-1).contains(pixel) &&
                    !except.contains(pixel))
                    touches_edge = true;
            });
        });
        std::array<bool, 2> found{};
        for (const Finding& finding : findings_of(puzzle.scene)) {
            if (finding.rule == "fits") continue;
            found[finding.rule == "contained" ? 1 : 0] = true;
            check_route(reached, finding, puzzle.a);
            if (finding.rule == "unreachable") CHECK(finding.route.back() == puzzle.b);
        }
        CHECK(found[0] == reached.test(puzzle.b));
        CHECK(found[1] == touches_edge);
        ++(touches_edge ? leaks : sealed);
    }
    CHECK(std::min(leaks, sealed) >= 30);
}

TEST_CASE("of two narrow doors the narrower is named, in its middle") {
    const auto findings = findings_of(rooms(31, 29));
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message == "hero cannot reach b: the gap at (204, 54) is 3 px too narrow");
    CHECK(findings_of(rooms(32, 32)).empty());
}

TEST_CASE("a rule without goals means every point") {
    Scene scene = rooms(30, 0);
    scene.rules = {rule_of("reachable", "")};
    const auto findings = findings_of(scene);
    REQUIRE(findings.size() == 2);
    CHECK(findings[0].detail<int>("short_by") == 2);
    CHECK(findings[1].detail<int>("thickness") == 8);
    CHECK(findings[1].at == Point{200, 60});
}

TEST_CASE("a name that points share needs a star to mean them all") {
    Scene scene = rooms(30, 30);
    scene.points[1].name = "b";
    CHECK(error_of([&] { findings_of(scene); }) == Containing{"write \"b*\" for all of them"});
    scene.rules = {rule_of("reachable", "b*")};
    CHECK(findings_of(scene).at(0).detail<std::vector<std::string>>("goals") ==
          std::vector<std::string>{"b at (150, 60)", "b at (250, 60)"});
}

TEST_CASE("a margin and a greatest length hold to the pixel") {
    Scene scene = rooms(36, 40);
    scene.rules[0].margin = 4;
    scene.rules[0].max_length = 210;
    CHECK(findings_of(scene).empty());
    scene.rules[0].margin = 6;
    CHECK(findings_of(scene).at(0).detail<int>("short_by") == 2);

    scene.rules[0].margin = 0;
    scene.rules[0].max_length = 200;
    CHECK(findings_of(scene).empty());
    scene.rules[0].max_length = 199.5;
    CHECK(findings_of(scene).at(0).detail<double>("length") == 200);
}

TEST_CASE("keys that cannot be fetched are named with the reason") {
    Scene scene = rooms(40, 40);
    scene.points.push_back({"far", {250, 90}});
    scene.gates = {{"red", Rect{100, 40, 8, 40}, {"a"}}, {"blue", Rect{200, 40, 8, 40}, {"a", "m"}}};
    CHECK(findings_of(scene).empty());

    scene.gates[0].opened_by = {"m"};
    const Finding own = findings_of(scene).at(0);
    CHECK(own.message == "hero cannot reach b: the gate \"red\" needs m, which is behind its own door");
    CHECK(Rect{100, 40, 8, 40}.contains(own.at));

    // A ring of rooms: each key is behind the other's gate.
    Scene ring = rooms(40, 40);
    ring.points = {{"a", {150, 60}}, {"west", {50, 60}}, {"b", {250, 60}}};
    ring.gates = {{"red", Rect{100, 40, 8, 40}, {"b"}}, {"blue", Rect{200, 40, 8, 40}, {"west"}}};
    ring.rules = scene.rules;
    CHECK(findings_of(ring).at(0).message ==
          Containing{"which needs b, which is behind the gate \"blue\", so they lock"});

    Scene pinched = rooms(29, 40);
    pinched.points = ring.points;
    pinched.gates = {ring.gates[1]};
    const Finding cut = findings_of(pinched).at(0);
    CHECK(cut.message == Containing{"needs west, which is cut off; the gap at (104, 54) is 3 px too narrow"});
}

TEST_CASE("a key in a wall is reached from as far away as the rule allows") {
    Scene scene = rooms(40, 40);
    scene.points.push_back({"button", {104, 100}});
    scene.gates = {{"red", Rect{100, 40, 8, 40}, {"button"}}};
    // From the west the body covers x = 99 at most, and from the east x = 108.
    scene.rules[0].within = 3;
    CHECK(findings_of(scene).at(0).detail<std::string>("reason") == "cannot_stand");
    scene.rules[0].within = 4;
    CHECK(findings_of(scene).at(0).detail<std::string>("reason") == "own_door");
    scene.rules[0].within = 5;
    CHECK(findings_of(scene).empty());
}

TEST_CASE("a leak is placed at the hole in the wall") {
    SECTION("a wall with open ground outside") {
        const Mask mask = mask_of({400, 300}, {{80, 60, 240, 180}}, {{88, 68, 224, 164}, {312, 170, 8, 36}});
        Scene scene = scene_of(mask, "24x32", {{"a", {110, 100}}, {"b", {30, 30}}});
        scene.rules = {rule_of("contained", ""), rule_of("unreachable")};
        const auto findings = findings_of(scene);
        REQUIRE(findings.size() == 2);
        for (const Finding& finding : findings) {
            CHECK(Rect{312, 170, 8, 36}.contains(finding.at));
            CHECK(finding.detail<int>("spare") == 4);
        }
    }
    SECTION("a wall along the edge, behind a door that is narrower than the hole") {
        const Mask mask = mask_of(
            {300, 200}, {{0, 0, 300, 200}},
            {{8, 8, 130, 184}, {138, 80, 8, 34}, {146, 8, 146, 184}, {200, 0, 50, 8}, {292, 90, 8, 60}});
        Scene scene = scene_of(mask, "24x32", {{"a", {60, 100}}});
        scene.rules = {rule_of("contained", "")};
        CHECK(findings_of(scene).size() == 2);
        scene.rules[0].except = {{Rect{290, 90, 10, 60}}};
        const auto findings = findings_of(scene);
        REQUIRE(findings.size() == 1);
        CHECK(findings[0].at == Point{225, 0});
        CHECK(Rect{138, 80, 8, 34}.contains(*findings[0].detail<Point>("narrowest")));
    }
}

TEST_CASE("a point where the body cannot stand is one finding, whatever the rules") {
    Scene scene = rooms(40, 40);
    scene.points[0].at = {90, 20};
    scene.rules = {rule_of("reachable"), rule_of("contained", ""), Rule{{"fits"}}};
    const auto findings = findings_of(scene);
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "fits");
    CHECK(findings[0].at == Point{90, 20});
    CHECK(findings[0].detail<Point>("nearest") == Point{88, 20});
}

}  // namespace walkbake::test
