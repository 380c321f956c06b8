// Levels at the edges of the rules: areas, reach, voids, tight gaps, and revisions that moved.
#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/check/diff.hpp>

#include <cstdio>

namespace walkbake::test {
namespace {

Rule from_a(const std::string& name, const std::string& to = {}) {
    Rule rule{{name}};
    rule.from = {{"a"}};
    if (!to.empty()) rule.to = {{to}};
    return rule;
}

/// Two rooms, and a door at (120, 48).
Scene two_rooms(int door, const std::string& body = "14x14") {
    return scene_of(mask_of({256, 128}, {{120, 0, 16, 128}}, {{120, 48, 16, door}}), body,
                    {{"a", {40, 56}}, {"b", {200, 56}}});
}

}  // namespace

TEST_CASE("a goal is reached from as near as the rule says, or from anywhere on its area") {
    Scene scene = two_rooms(0);
    scene.points[1].at = {128, 56};
    scene.rules = {from_a("reachable", "b")};
    scene.rules[0].near = 14.5;
    CHECK(findings_of(scene).size() == 1);
    scene.rules[0].near = 15;
    CHECK(findings_of(scene).empty());

    scene.rules[0].near.reset();
    scene.points[1].area = Rect{119, 50, 18, 12};
    CHECK(findings_of(scene).empty());
    scene.points[1].area = Rect{120, 50, 17, 12};
    CHECK(findings_of(scene).at(0).detail<int>("thickness") == 16);
}

TEST_CASE("a rule must hold from each of its starts") {
    Scene scene = two_rooms(0);
    scene.points.push_back({"also", {220, 100}});
    scene.rules = {from_a("reachable", "b")};
    CHECK(findings_of(scene).size() == 1);
    // The other start gets there, but a player who starts at the first still does not.
    scene.rules[0].from.push_back({"also"});
    CHECK(findings_of(scene).at(0).detail<std::string>("from") == "a");
    scene.rules[0].from = {{"a*"}};
    CHECK(findings_of(scene).size() == 1);
    scene.rules[0].from = {{"al*"}};
    CHECK(findings_of(scene).empty());
}

TEST_CASE("a rule left without a goal is bad input, unless its points are optional") {
    Scene scene = two_rooms(32);
    scene.points.pop_back();
    for (const std::string name : {"reachable", "unreachable"}) {
        scene.rules = {from_a(name)};
        CHECK(error_of([&] { findings_of(scene); }) == Containing{"has no goal to test"});
    }
    scene.rules = {from_a("reachable", "warp*")};
    CHECK(error_of([&] { findings_of(scene); }) == Containing{"no point called"});
    scene.optional_points = {"warp *"};
    CHECK(findings_of(scene).empty());
}

TEST_CASE("the void between joined levels is an edge") {
    Scene scene = scene_of(mask_of({128, 64}, {{0, 0, 128, 64}}, {{8, 8, 56, 48}}), "8x8", {{"a", {20, 20}}});
    scene.rules = {from_a("contained")};
    scene.parts = {{"west", {0, 0, 64, 64}}, {"east", {64, 0, 64, 64}}};
    CHECK(findings_of(scene).empty());
    scene.parts[1].rect = {96, 0, 32, 64};
    CHECK(findings_of(scene).at(0).detail<Point>("edge")->x == 63);
    scene.rules[0].except = {{Rect{60, 0, 8, 64}}};
    CHECK(findings_of(scene).empty());
}

TEST_CASE("a wall is told by what must be cleared, not by where two tiles meet") {
    Scene scene = scene_of(mask_of({160, 64}, {{48, 0, 32, 32}, {80, 32, 32, 32}}), "16x16",
                           {{"a", {20, 40}}, {"b", {140, 20}}});
    scene.rules = {from_a("reachable", "b")};
    const Finding finding = findings_of(scene).at(0);
    CHECK(finding.detail<int>("thickness") == 1);
    Rect wall;
    const std::string advice = finding.message.substr(finding.message.find("clear "));
    REQUIRE(std::sscanf(advice.c_str(), "clear %dx%d px of wall at (%d, %d)", &wall.w, &wall.h, &wall.x,
                        &wall.y) == 4);
    CHECK(wall.size().area() <= 32 * 16);
    Mask mask = *std::get<std::shared_ptr<const Mask>>(scene.layers[0].source);
    fill(mask.solid, wall, false);
    CHECK(flood(mask, *Body::box({16, 16}), {20, 40}).test(140, 20));
}

TEST_CASE("spare is how much an ellipse could grow, as a flood fill finds it") {
    for (int seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        // A slanted gap, through which a round body passes more easily than its box.
        const int apart = random.between(5, 12);
        const Mask mask =
            mask_of({100, 70}, {{40, 0, 10, 30}, {50 + apart, 30 + random.between(5, 10), 10, 70}});
        const Size size{random.between(5, 8), random.between(4, 7)};
        Scene scene = scene_of(mask, "ellipse:" + std::to_string(size.w) + "x" + std::to_string(size.h),
                               {{"a", {18, 35}}, {"b", {84, 20}}});
        scene.rules = {from_a("unreachable", "b")};
        int spare = 0;
        while (flood(mask, *Body::ellipse({size.w + spare + 1, size.h + spare + 1}), {18, 35}).test(84, 20))
            ++spare;
        CHECK(findings_of(scene).at(0).detail<int>("spare") == spare);
    }
}

TEST_CASE("tight is off until asked for, and finds a door with next to nothing to spare") {
    Scene scene = two_rooms(15);
    CHECK(findings_of(scene, "tight").empty());
    scene.rules = {Rule{{"tight"}}};
    const auto findings = findings_of(scene, "tight");
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].detail<int>("spare") == 1);
    CHECK(Rect{120, 48, 16, 15}.contains(findings[0].at));
    Scene roomy = two_rooms(17);
    roomy.rules = scene.rules;
    CHECK(findings_of(roomy, "tight").empty());
}

TEST_CASE("tight finds a gap that one can also walk round, straight or between corners") {
    for (int spare = 0; spare < 5; ++spare) {
        for (const Point second : {Point{40, 74 + spare}, Point{74 + spare, 74 + spare}}) {
            CAPTURE(spare, second);
            Scene scene = scene_of(mask_of({160, 160}, {{40, 40, 20, 20}, Rect::at(second, {20, 20})}),
                                   "14x14", {{"a", {15, 15}}});
            scene.rules = {Rule{{"tight"}}};
            const auto findings = findings_of(scene, "tight");
            REQUIRE(findings.size() == (spare < 3 ? 1 : 0));
            if (spare < 3) CHECK(findings[0].detail<int>("spare") == spare);
        }
    }
}

TEST_CASE("a point deep in a tunnel that the grid closes is a grid_mismatch") {
    Scene scene = scene_of(mask_of({640, 64}, {{0, 0, 640, 64}}, {{0, 0, 96, 64}, {96, 25, 540, 13}}),
                           "12x12", {{"a", {40, 32}}, {"b", {600, 31}}});
    CHECK(findings_of(scene, "grid_mismatch").at(0).at == Point{600, 31});
    scene.points[1].at = {120, 31};
    CHECK(findings_of(scene, "grid_mismatch").empty());
}

TEST_CASE("diff aligns revisions by their origins, and fails for a point that went") {
    const Scene before = two_rooms(32);
    const auto grown = [](int door) {
        Scene scene =
            scene_of(mask_of({288, 128}, {{0, 0, 32, 128}, {152, 0, 16, 128}}, {{152, 48, 16, door}}),
                     "14x14", {{"a", {72, 56}}, {"b", {232, 56}}});
        scene.origin = {-32, 0};
        return scene;
    };
    const Diff same = diff_of(before, grown(32));
    CHECK(same.connections.empty());
    CHECK(same.became_solid.pixels + same.became_free.pixels + std::ssize(same.points) == 0);
    CHECK(Rect{152, 48, 16, 12}.contains(diff_of(before, grown(12)).connections.at(0).at));
    CHECK(Rect{120, 48, 16, 12}.contains(diff_of(grown(12), before).connections.at(0).at));

    Scene bare = two_rooms(32);
    bare.points.pop_back();
    CHECK(diff_of(before, bare).points.at(0).severity == Severity::error);
}

}  // namespace walkbake::test
