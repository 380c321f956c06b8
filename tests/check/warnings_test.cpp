#include "pipeline/check/shapes.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "twin.hpp"

#include <walkbake/check/diff.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/path/route.hpp>
#include <walkbake/scene/notation.hpp>

namespace walkbake::test {

namespace {

const std::vector<PointSpec> both_rooms{{"a", {48, 64}}, {"b", {208, 64}}};

/// Two rooms, with a wall from x = 120 to 136.
Mask two_rooms(std::initializer_list<Rect> doors, int height = 128) {
    return mask_of({256, height}, {{120, 0, 16, height}}, doors);
}

bool grid_connects(Scene scene, int cell) {
    Session session;
    scene.cell_size = cell;
    const Level level(session, scene, {});
    const Router router(level.grid(level.default_body()), level.free_space(level.default_body()));
    SearchScratch scratch;
    return router.find(scene.points[0].at, scene.points[1].at, scratch).found;
}

}  // namespace

TEST_CASE("spreading bits equals stamping a rectangle on each") {
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Bitmap bits = noise(random, random.size_up_to(300, 6), 1);
        const Size size = random.size_up_to(seed % 2 == 0 ? 8 : 260, 16);
        const Rect offsets = Rect::at(Point{} - random.point_in(Rect::at({}, size)), size);
        Bitmap stamped(bits.size());
        for_each_pixel(bits.rect(), [&](Point p) {
            if (bits.test(p)) fill(stamped, offsets.moved(p));
        });
        CHECK((check::spread(bits, offsets) == stamped));
    }
}

TEST_CASE("a door that the grid closes is found, with the largest cell that opens it") {
    const Rect door{120, 50, 16, 26};
    const Scene scene = scene_of(two_rooms({door}), "24x24", both_rooms);
    const auto findings = findings_of(scene, "grid_mismatch");
    REQUIRE(findings.size() == 1);
    CHECK(door.contains(findings[0].at));
    const int suggested = findings[0].detail<int>("suggested_cell").value_or(0);
    CHECK(grid_connects(scene, suggested));
    for (int cell = suggested + 1; cell <= 16; ++cell)
        CHECK_FALSE(grid_connects(scene, cell));
    CHECK(
        findings_of(scene_of(two_rooms({{120, 40, 16, 48}}), "24x24", both_rooms), "grid_mismatch").empty());
}

TEST_CASE("a closed door counts only if the way round is long") {
    const Rect narrow{120, 50, 16, 26};
    const auto with_wide_door_at = [&](int y) {
        return findings_of(scene_of(two_rooms({narrow, {120, y, 16, 48}}, 640), "24x24", both_rooms),
                           "grid_mismatch");
    };
    CHECK(with_wide_door_at(100).empty());
    const auto findings = with_wide_door_at(560);
    REQUIRE(findings.size() == 1);
    CHECK(narrow.contains(findings[0].at));
}

TEST_CASE("a looser cell rule is caught leading through a gap or a wall") {
    Scene scene = scene_of(two_rooms({{120, 48, 16, 16}}), "24x24", both_rooms);
    scene.cell_rule = CellRule{CellRule::Kind::any};
    auto findings = findings_of(scene, "grid_mismatch");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].detail<std::string>("kind") == "open");
    CHECK(Rect{112, 48, 32, 16}.contains(findings[0].at));

    scene = scene_of(mask_of({256, 48}, {{127, 0, 2, 48}}), "4x4", {{"a", {48, 24}}});
    scene.cell_rule = CellRule{CellRule::Kind::center};
    findings = findings_of(scene, "grid_mismatch");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].at.x == 128);
}

TEST_CASE("whenever the grid parts two points that the body can walk between, there is a warning") {
    int parted = 0;
    for (int seed = 0; seed < 400; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Mask mask = random_map(random, {96, 64}, random.between(2, 20));
        const Body body = *(random.percent(50) ? Body::box(random.size_up_to(8, 8))
                                               : Body::ellipse(random.size_up_to(8, 8)));
        fill(mask.solid, {46, 0, 3, 64});
        fill(mask.solid, {46, random.between(0, 50), 3, random.between(4, 16)}, false);
        const Point a = random.point_in({0, 0, 20, 64});
        const Point b = random.point_in({76, 0, 20, 64});
        const Bitmap reached = flood(mask, body, a);
        if (!reached.test(b)) continue;
        Scene scene = scene_of(mask, to_string(body), {{"a", a}, {"b", b}});
        scene.cell_size = random.between(2, 12);
        scene.align = random.percent(50) ? Align::center : Align::corner;
        const auto findings = findings_of(scene, "grid_mismatch");
        for (const Finding& finding : findings)
            CHECK(reached.test(finding.figure_at));
        if (grid_connects(scene, *scene.cell_size)) continue;
        ++parted;
        REQUIRE_FALSE(findings.empty());
        CHECK(grid_connects(scene, findings[0].detail<int>("suggested_cell").value_or(*scene.cell_size)));
    }
    CHECK(parted >= 30);
}

TEST_CASE("specks are stray pixels that the body can run into") {
    Mask mask = two_rooms({});
    fill(mask.solid, {30, 100, 8, 8});  // A post.
    for (int i = 0; i < 20; ++i)
        mask.solid.set(80 + i, 90 + i);  // A thin line.
    mask.solid.set(118, 30);             // The wall's rough edge.
    mask.solid.set(200, 30);             // In a room that nothing leads to.
    Scene scene = scene_of(mask, "24x24", {both_rooms[0]});
    CHECK(findings_of(scene, "speck").empty());

    mask.solid.set(60, 20);
    mask.solid.set(66, 22);
    scene = scene_of(mask, "24x24", {both_rooms[0]});
    scene.bodies.push_back({"ogre", "30x30"});
    const auto findings = findings_of(scene, "speck");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].message == "2 stray pixels at (60, 20) block open ground");
    CHECK(findings[0].area == Rect{60, 20, 7, 3});

    scene.rules = {Rule{{"speck"}}};
    scene.rules[0].except = {{Rect{50, 10, 30, 30}}};
    CHECK(findings_of(scene, "speck").empty());
}

TEST_CASE("a faint smudge is a speck, but a soft edge and a translucent wall are not") {
    const auto specks_with_wall = [](std::uint8_t wall_alpha, Rect smudge) {
        Image art = Image::filled({256, 128});
        const auto paint = [&](Rect rect, std::uint8_t alpha) {
            for_each_pixel(rect, [&](Point p) { art.edit_row(p.y)[p.x] = {0, 0, 0, alpha}; });
        };
        paint({118, 0, 20, 128}, 30);
        paint({120, 0, 16, 128}, wall_alpha);
        paint(smudge, 3);
        StringOutput png;
        write_png(png, art);
        const Folder folder;
        Scene scene = scene_of({}, "24x24", both_rooms);
        scene.layers[0].source = ImageFile{folder.write("art.png", png.take())};
        return findings_of(scene, "speck");
    };
    CHECK(specks_with_wall(255, {}).empty());
    CHECK(specks_with_wall(70, {}).empty());
    CHECK(specks_with_wall(255, {40, 10, 10, 10}).at(0).message == Containing{"100 nearly invisible pixels"});
    CHECK(specks_with_wall(255, {136, 10, 10, 10}).at(0).detail<std::string>("kind") == "shadow");
}

TEST_CASE("an island is a sizeable area behind a gap that is only just too narrow") {
    const auto islands = [](int door, const std::vector<PointSpec>& points, const Rules& rules = {}) {
        Scene scene = scene_of(two_rooms({{120, 50, 16, door}}), "24x24", points);
        scene.rules = rules;
        return findings_of(scene, "island");
    };
    const auto findings = islands(22, {both_rooms[0]});
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].detail<int>("short_by") == 2);
    CHECK(findings[0].at == Point{128, 61});
    CHECK(islands(24, {both_rooms[0]}).empty());
    CHECK(islands(12, {both_rooms[0]}).empty());
    CHECK(islands(22, {}).empty());
    CHECK(islands(22, both_rooms).size() == 1);

    Rule on_purpose{{"unreachable"}};
    on_purpose.from = {{"a"}};
    CHECK(islands(22, both_rooms, {on_purpose}).empty());

    const Mask nook = mask_of({256, 128}, {{120, 0, 136, 128}}, {{120, 50, 16, 22}, {136, 46, 28, 28}});
    CHECK(findings_of(scene_of(nook, "24x24", {both_rooms[0]}), "island").empty());
}

TEST_CASE("diff tells what closed, opened and grew longer") {
    const Scene open = scene_of(two_rooms({{120, 48, 16, 32}}), "24x24", both_rooms);
    const Scene pinched = scene_of(two_rooms({{120, 48, 16, 21}}), "24x24", both_rooms);
    const Diff closed = diff_of(open, pinched);
    REQUIRE(closed.connections.size() == 1);
    CHECK(closed.connections[0].message ==
          "hero can no longer reach b from a: the gap at (128, 58) is 3 px too narrow");
    CHECK(closed.became_solid.areas.at(0).rect == Rect{120, 69, 16, 11});
    CHECK(closed.became_free.pixels == 0);
    CHECK(diff_of(pinched, open).connections.at(0).rule == "opened");

    const Diff moved = diff_of(open, scene_of(two_rooms({{120, 90, 16, 32}}), "24x24", both_rooms));
    CHECK(moved.connections.empty());
    CHECK(moved.routes.at(0).detail<double>("before") == 160);
    CHECK(*moved.routes.at(0).detail<double>("after") == Approx(160 + 2 * 38 * 0.41421356));

    Scene unnamed_before = open;
    Scene unnamed_after = pinched;
    unnamed_before.points = unnamed_after.points = {};
    CHECK(diff_of(unnamed_before, unnamed_after).connections.at(0).detail<int>("short_by") == 3);
}

TEST_CASE("diff equals a flood fill of both revisions") {
    int changed = 0;
    for (int seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Mask before = random_map(random, {70, 30}, random.between(2, 14));
        Mask after{cropped(before.solid, {0, 0, random.percent(80) ? 70 : 75, 30})};
        for (int edit = 0; edit < 2; ++edit)
            fill(after.solid, {random.between(20, 50), 0, 3, random.between(20, 30)}, random.percent(50));
        const Body body = *Body::box(random.size_up_to(5, 5));
        const std::vector<PointSpec> points{{"a", random.point_in({2, 2, 15, 26})},
                                            {"b", random.point_in({53, 2, 15, 26})}};
        const Diff diff =
            diff_of(scene_of(before, to_string(body), points), scene_of(after, to_string(body), points));

        std::int64_t freed = 0;
        for_each_pixel(after.solid.rect(), [&](Point p) {
            freed += int{!after.solid.test(p) && (p.x >= 70 || before.solid.test(p))};
        });
        CHECK(diff.became_free.pixels == freed);
        if (flood(before, body, points[0].at).test(points[1].at) !=
            flood(after, body, points[0].at).test(points[1].at)) {
            ++changed;
            CHECK_FALSE(diff.connections.empty());
        }
        for (const Finding& finding : diff.connections) {
            const Point from = *finding.detail<Point>("from_at");
            const Point to = *finding.detail<Point>("to_at");
            CHECK(flood(before, body, from).test(to) == (finding.rule == "closed"));
            CHECK(flood(after, body, from).test(to) == (finding.rule == "opened"));
        }
    }
    CHECK(changed >= 20);
}

}  // namespace walkbake::test
