#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/map/map.hpp>
#include <walkbake/move/crowd.hpp>

#include <cmath>

namespace walkbake::test {
namespace {

/// A crowd of one body on a map that it owns.
struct Plaza {
    Plaza(const Mask& mask, const Body& shape)
        : map(*Map::make({mask})), body(**map.add_body({"", "", shape}, {8})), router(*body.router()),
          crowd(*Crowd::make(map.mask(), {.on_contact = Response::avoid})) {}

    ActorId send(Point from, Point to, double speed, const GoalOptions& options = {}) {
        const ActorId id = *crowd.add(body.body(), **body.free_space(), from, {Speed::pixels(speed)});
        crowd.go_to(id, router, to, options);
        return id;
    }
    Point at(ActorId id) const { return crowd.mover(id).position; }

    /// Plays until nobody walks, and returns the frames. Counts overlaps, and frames that undo the last.
    int play(int most_frames) {
        std::vector<Point> last_steps(crowd.size());
        for (int frame = 0; frame < most_frames; ++frame) {
            std::vector<Point> before;
            for (ActorId id = 0; id < crowd.size(); ++id)
                before.push_back(at(id));
            crowd.step();
            bool walks = false;
            for (ActorId id = 0; id < crowd.size(); ++id) {
                if (!crowd.contains(id)) continue;
                const Point step = at(id) - before[id];
                shakes += step != Point{} && step + last_steps[id] == Point{} ? 1 : 0;
                last_steps[id] = step;
                walks = walks || crowd.progress(id) == Progress::walking;
                if (step != Point{}) overlaps += overlaps_anything(id) ? 1 : 0;
            }
            if (!walks) return frame;
        }
        return most_frames;
    }

    bool overlaps_anything(ActorId id) const {
        const Body& shape = body.body();
        const Placed own{shape.mask(), shape.box_at(at(id)).corner()};
        for (ActorId other = 0; other < crowd.size(); ++other) {
            if (other == id || !crowd.contains(other) || std::abs(at(other).x - at(id).x) >= shape.size().w)
                continue;
            if (collides(own, {own.mask, shape.box_at(at(other)).corner()})) return true;
        }
        return collides(own, {map.mask()});
    }

    Map map;
    const MapBody& body;
    Router router;
    Crowd crowd;
    int overlaps = 0;
    int shakes = 0;
};

/// Two rooms, each 18 by 22 bodies of `side` pixels, and a door between them.
Mask two_rooms(int side, int thickness, int door_at, int door) {
    Mask mask{Bitmap({36 * side + thickness, 22 * side})};
    fill(mask.solid, {18 * side, 0, thickness, 22 * side});
    fill(mask.solid, {18 * side, door_at, thickness, door}, false);
    return mask;
}

void check_two_way_door(int seed) {
    Random random(seed);
    const int side = random.between(8, 18);
    const int door = side * (1 + seed % 2) + random.between(0, side / 2);
    const int thickness = random.between(4, random.percent(20) ? 60 : 24);
    const Mask mask = two_rooms(side, thickness, random.between(2 * side, 17 * side), door);
    Plaza plaza(mask, random.percent(50) ? *Body::box({side, side}) : *Body::ellipse({side, side}));
    const int gap = side * random.between(15, 24) / 10;
    const int right = mask.size().w;
    std::vector<Point> goals;
    for (int i = random.between(6, 15) - 1; i >= 0; --i) {
        const Point from{2 * side + i % 5 * gap, 7 * side + i / 5 * gap};
        const Point to{right - 4 * (side + gap) + from.x, from.y + 5};
        for (const bool mirrored : {false, true}) {
            goals.push_back({mirrored ? right - to.x : to.x, to.y});
            plaza.send({mirrored ? right - from.x : from.x, from.y}, goals.back(),
                       random.between(6, 12) / 4.0, {0, seed % 3 != 0});
        }
    }
    INFO("seed " << seed);
    CHECK(plaza.play(5000) < 5000);
    for (ActorId id = 0; id < goals.size(); ++id)
        CHECK(plaza.at(id) == goals[id]);
    CHECK(plaza.overlaps == 0);
    CHECK(plaza.shakes == 0);
}

}  // namespace

TEST_CASE("two-way crowds all arrive through doors for one and for two") {
    for (int seed = 0; seed < 6; ++seed)
        check_two_way_door(seed);
}

TEST_CASE("two-way crowds all arrive on many more layouts", "[long]") {
    for (int seed = 6; seed < 150; ++seed)
        check_two_way_door(seed);
}

TEST_CASE("an actor backs out of a dead end for one who is inside") {
    Mask mask{Bitmap({300, 100})};
    fill(mask.solid, {150, 0, 150, 100});
    fill(mask.solid, {150, 44, 140, 12}, false);
    Plaza plaza(mask, *Body::box({10, 10}));
    const ActorId entering = plaza.send({170, 50}, {280, 50}, 2);
    const ActorId leaving = plaza.send({270, 50}, {30, 50}, 2);
    plaza.play(2000);
    CHECK(plaza.at(entering) == Point{280, 50});
    CHECK(plaza.at(leaving) == Point{30, 50});
}

TEST_CASE("many share a goal that they need only come near") {
    Plaza plaza(Mask{Bitmap({400, 300})}, *Body::ellipse({12, 12})->anchored_at({6, 14}));
    for (int i = 0; i < 20; ++i)
        plaza.send({20 + i % 4 * 20, 60 + i / 4 * 30}, {300, 150}, 2, {50});
    CHECK(plaza.play(2000) < 2000);
    for (ActorId id = 0; id < 20; ++id)
        CHECK(std::hypot(plaza.at(id).x - 300, plaza.at(id).y - 150) <= 50);
    CHECK(plaza.overlaps == 0);
}

TEST_CASE("actors are removed, added, moved and sent elsewhere, and follow the map's edits") {
    Plaza plaza(two_rooms(10, 8, 100, 12), *Body::box({10, 10}));
    Crowd& crowd = plaza.crowd;
    const ActorId guard = *crowd.add(plaza.body.body(), **plaza.body.free_space(), {184, 106});
    const ActorId hero = plaza.send({40, 106}, {300, 106}, 2);
    plaza.play(300);
    CHECK(plaza.at(hero).x < 184);
    CHECK(crowd.held_up(hero) > 100);
    crowd.remove(guard);
    plaza.play(300);
    CHECK(crowd.progress(hero) == Progress::arrived);
    CHECK(plaza.send({20, 20}, {20, 20}, 1) == guard);

    CHECK_FALSE(crowd.place(hero, {184, 20}));
    CHECK(crowd.place(hero, {40, 40}));
    CHECK(crowd.progress(hero) == Progress::walking);
    plaza.map.fill(*Body::box({8, 20}), {184, 106});
    plaza.map.fill(*Body::box({14, 14}), {36, 36});
    crowd.map_changed(plaza.map.mask());
    CHECK(crowd.progress(hero) == Progress::no_route);
    CHECK_FALSE(plaza.overlaps_anything(hero));

    plaza.map.carve(*Body::ellipse({40, 40}), {184, 40});
    crowd.map_changed(plaza.map.mask());
    CHECK(crowd.configure(hero, {Speed::pixels(20)}));
    CHECK(plaza.play(300) < 20);
    CHECK(plaza.at(hero) == Point{300, 106});
}

}  // namespace walkbake::test
