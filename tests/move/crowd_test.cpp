#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/grid/bake.hpp>
#include <walkbake/move/crowd.hpp>
#include <walkbake/path/route.hpp>

#include <set>

namespace walkbake::test {

namespace {

/// A crowd with no grid: it tests every actor against every other, pixel by pixel.
struct TwinCrowd {
    struct Actor {
        const Body* body;
        const FreeSpace* space;
        TwinMover mover;
        Point began;
    };
    static constexpr int solid_cell = -1;

    const Mask& mask;
    CrowdOptions options;
    std::vector<Actor> actors = {};

    Rect cell_of(Point p) const {
        const int side = options.cell_size;
        return {p.x / side * side, p.y / side * side, side, side};
    }

    bool touch(const Body& a, Point a_at, const Body& b, Point b_at) const {
        if (options.contact == ContactMode::cell) return cell_of(a_at) == cell_of(b_at);
        const Rect shared = intersection(a.box_at(a_at), b.box_at(b_at));
        if (options.contact == ContactMode::box) return !shared.empty();
        for (int y = shared.y; y < shared.bottom(); ++y)
            for (int x = shared.x; x < shared.right(); ++x)
                if (a.mask().solid.test(Point{x, y} - a.box_at(a_at).corner()) &&
                    b.mask().solid.test(Point{x, y} - b.box_at(b_at).corner()))
                    return true;
        return false;
    }

    std::set<int> met_at(const Actor& actor, Point p) const {
        std::set<int> met;
        if (options.contact == ContactMode::cell && cell_of(p) != cell_of(actor.began) &&
            any_set(mask.solid, cell_of(p)))
            met.insert(solid_cell);
        for (const Actor& other : actors) {
            const auto touches = [&](Point at, Point other_at) {
                return touch(*actor.body, at, *other.body, other_at);
            };
            if (&other != &actor && touches(p, other.mover.position) && !touches(actor.began, other.began) &&
                !touches(actor.began, other.mover.position))
                met.insert(static_cast<int>(&other - actors.data()));
        }
        return met;
    }

    /// Returns what it met, unless it slides.
    std::set<int> hold(Actor& actor, Point keys) {
        const bool slides = options.on_contact == Response::slide;
        const auto is_free = [&](Point p) {
            return actor.space->allows(p) && (!slides || met_at(actor, p).empty());
        };
        std::set<int> met;
        for (const Point p : actor.mover.hold(is_free, keys)) {
            met.merge(met_at(actor, p));
            if (met.empty() || options.on_contact != Response::rollback) continue;
            actor.mover = {actor.began, actor.mover.body, actor.mover.options, 0, true};
            break;
        }
        return met;
    }
};

/// Whether the crowd and its twin did the same with one actor's frame.
bool agree(const Turn& turn, const Mover& mover, const TwinMover& twin, const std::set<int>& met,
           const CrowdOptions& options) {
    if (mover.position != twin.position || turn.motion.blocked != twin.blocked) return false;
    std::set<int> reported;
    for (const Collision& collision : turn.collisions) {
        reported.insert(collision.other ? static_cast<int>(*collision.other) : TwinCrowd::solid_cell);
        if (collision.contact.rect.empty()) return false;
        if (options.contact == ContactMode::cell && collision.count < 2) return false;
    }
    if (options.on_contact == Response::slide) return true;
    return options.contact == ContactMode::cell ? reported.empty() == met.empty() : reported == met;
}

/// Plays a random crowd beside its twin, and returns how many collisions it had.
std::size_t play_beside_twin(Random& random, const CrowdOptions& options) {
    const Mask mask = random_map(random, {200, 140}, 8);
    const Body bodies[] = {random_body(random, 4), random_body(random, 12), random_body(random, 12),
                           *Body::ellipse({random.between(33, 45), 11})};
    std::vector<FreeSpace> spaces;
    for (const Body& body : bodies)
        spaces.push_back(free_space(mask, body));

    Crowd crowd = *Crowd::make(mask, options);
    TwinCrowd twin{mask, options};
    const Rect home = random.percent(50) ? Rect{70, 40, 50, 50} : mask.solid.rect();
    for (int i = 0; i < 30; ++i) {
        const int kind = i % 10 == 0 ? 3 : i % 3;
        const auto start = nearest_set(spaces[kind].open, random.point_in(home));
        const SlideOptions slide = random_options(random, 90);
        if (start && crowd.add(bodies[kind], spaces[kind], *start, slide))
            twin.actors.push_back({&bodies[kind], &spaces[kind], {*start, bodies[kind].size(), slide}, {}});
    }

    std::size_t collisions = 0;
    std::vector<Point> keys(crowd.size());
    for (int frame = 0; frame < 40; ++frame) {
        crowd.begin_frame();
        for (TwinCrowd::Actor& actor : twin.actors)
            actor.began = actor.mover.position;
        for (ActorId id = 0; id < crowd.size(); ++id) {
            if (frame == 0 || random.percent(20)) keys[id] = random_keys(random);
            const Turn turn = crowd.hold(id, keys[id]);
            const std::set<int> met = twin.hold(twin.actors[id], keys[id]);
            if (!agree(turn, crowd.mover(id), twin.actors[id].mover, met, options))
                FAIL("actor " << id << " differs in frame " << frame);
            collisions += turn.collisions.size();
        }
    }
    return collisions;
}

struct Pair {
    Mask mask{Bitmap({600, 100})};
    Body body = *Body::box({10, 10});
    FreeSpace space = free_space(mask, body);
    Crowd crowd;

    Pair(const CrowdOptions& options, Point first, Point second, double speed)
        : crowd(*Crowd::make(mask, options)) {
        REQUIRE(crowd.add(body, space, first, {Speed::pixels(speed)}));
        REQUIRE(crowd.add(body, space, second, {Speed::pixels(speed)}));
    }
};

}  // namespace

TEST_CASE("a crowd equals brute force in every mode and response") {
    Random random(1);
    for (const ContactMode mode : {ContactMode::pixel, ContactMode::box, ContactMode::cell}) {
        for (const Response response : {Response::rollback, Response::slide, Response::report}) {
            std::size_t collisions = 0;
            for (int round = 0; round < 12; ++round) {
                CAPTURE(mode, response, round);
                collisions += play_beside_twin(random, {mode, response, random.between(1, 24)});
            }
            CHECK(collisions > 200);
        }
    }
}

TEST_CASE("two fast actors cannot swap through each other") {
    for (const ContactMode mode : {ContactMode::pixel, ContactMode::box, ContactMode::cell}) {
        for (const Response response : {Response::rollback, Response::report}) {
            Pair pair({mode, response}, {100, 50}, {300, 50}, 400);
            pair.crowd.begin_frame();
            const Turn turn = pair.crowd.hold(0, {1, 0});
            REQUIRE(turn.collisions.size() == 1);
            CHECK(turn.collisions[0].other == 1U);
            CHECK(turn.collisions[0].contact.kind ==
                  (response == Response::report ? ContactKind::graze : ContactKind::stop));
            CHECK(pair.crowd.mover(0).position.x == (response == Response::report ? 500 : 100));
        }
    }
    Pair sliding({ContactMode::pixel, Response::slide}, {100, 50}, {300, 50}, 400);
    sliding.crowd.begin_frame();
    const Turn turn = sliding.crowd.hold(0, {1, 0});
    CHECK(turn.reached == Point{290, 50});
    REQUIRE(turn.collisions.size() == 1);
    CHECK(turn.collisions[0].contact.rect == Rect{295, 45, 10, 10});
}

TEST_CASE("actors that start on each other can part") {
    Pair pair({}, {100, 50}, {100, 50}, 4);
    for (int frame = 0; frame < 5; ++frame) {
        pair.crowd.begin_frame();
        CHECK(pair.crowd.hold(0, {1, 0}).collisions.empty());
    }
    CHECK(pair.crowd.mover(0).position == Point{120, 50});
}

TEST_CASE("a rollback takes a course back too") {
    Pair pair({}, {100, 50}, {120, 70}, 40);
    Course course(std::vector<Point>{{120, 50}, {120, 90}});
    pair.crowd.begin_frame();
    CHECK(pair.crowd.follow(0, course).rolled_back);
    pair.crowd.hold(1, {1, 0});
    pair.crowd.begin_frame();
    CHECK(pair.crowd.follow(0, course).reached == Point{120, 70});
    pair.crowd.begin_frame();
    CHECK(pair.crowd.follow(0, course).reached == Point{120, 90});
    CHECK(course.arrived());
}

TEST_CASE("every route is walked to its goal, for random bodies, cells and maps") {
    Random random(2);
    SearchScratch scratch;
    int walked = 0;
    for (int round = 0; round < 250; ++round) {
        const Mask mask = random_map(random, {random.between(40, 200), 130}, random.between(0, 30));
        const Body body = random_body(random, 16);
        const FreeSpace space = free_space(mask, body);
        const Regions regions = label_regions(space.open);
        const bool fallback = random.percent(50);
        const CellRule rule{fallback && random.percent(30) ? CellRule::Kind::center : CellRule::Kind::fit};
        const Align align = random.percent(50) ? Align::center : Align::corner;
        const Grid grid = *bake_grid(mask, body, {random.between(1, 20), rule, align});
        const Router router(grid, space);
        for (int query = 0; query < 8 && regions.count > 0; ++query) {
            CAPTURE(round, query);
            const Point from = *nearest_set(space.open, random.point_in(mask.solid.rect()));
            const Point to = *nearest_set(space.open, random.point_in(mask.solid.rect()));
            const Route route =
                router.find(from, to, scratch, {.smooth = query % 2 == 0, .pixel_fallback = fallback});
            if (fallback) REQUIRE(route.found == (regions.at(from) == regions.at(to)));
            if (!route.found) continue;

            Mover mover = *make_mover(space, from, random_options(random, 50));
            for (Course course(route.waypoints); !course.arrived();) {
                const Motion motion = follow(mover, space, course);
                if (motion.deflected || motion.blocked) FAIL("leaves its route at " << mover.position);
            }
            REQUIRE(mover.position == to);
            ++walked;
        }
    }
    CHECK(walked > 1000);
}

}  // namespace walkbake::test
