#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/query/shortest_play.hpp>
#include <walkbake/query/world_router.hpp>
#include <walkbake/replay/replay.hpp>
#include <walkbake/replay/walkthrough.hpp>

namespace walkbake::test {
namespace {

using Costs = std::map<std::array<int, 3>, double>;

const GameKind square_tiles{{10, 6}, {8, 8}};
const GameKind tall_tiles{{10, 6}, {8, 12}};
const GameKind dot_in_pixels{{18, 10}};
const GameKind box_in_pixels{{22, 12}, {}, {3, 2}};
const GameKind coarse_cells{{36, 20}, {}, {2, 2}, 4};
const GameKind filled_cells{{36, 21}, {}, {3, 3}, 3};

/// A random game as the library has read it.
struct LoadedGame {
    LoadedGame(const RandomGame& its_twin, GateMode gates)
        : twin(its_twin), file(twin.write(folder)),
          world(load_world(session, {&file, 1}, options_with(gates))) {}

    static LoadOptions options_with(GateMode gates) {
        LoadOptions options;
        options.gates = gates;
        return options;
    }

    [[nodiscard]] WorldPoint point(RandomGame::Where place) const {
        return world.find_point({place.text(), {}, twin.has_tiles ? PointUnits::cells : PointUnits::pixels});
    }

    /// The trace expects to end where the route does.
    void check_replays(const WorldRoute& route) const {
        Walkthrough play{world.level(0)->default_body(), {}};
        for (const WorldRoute::Leg& leg : route.legs)
            play.legs.push_back({leg.map, leg.route.waypoints, leg.route.wraps, leg.link});
        if (route.taken_away) {
            play.legs.back().link = route.taken_away->first;
            play.legs.push_back({*world.links()[route.taken_away->first].to_map, {route.taken_away->second}});
        }
        StringOutput text;
        JsonWriter json(text);
        write_trace(json, world, play);
        const std::string trace = text.take();
        CAPTURE(trace);
        for (const ReplayFailure& failure :
             replay(world, read_trace(world, folder.write("play.json", trace))).failures)
            FAIL_CHECK(failure.message);
    }

    const RandomGame& twin;
    Folder folder;
    Session session;
    std::string file;
    World world;
};

std::optional<double> least_in(const Costs& costs, int map, Rect box) {
    std::optional<double> least;
    for (const auto& [place, cost] : costs)
        if (place[0] == map && box.contains({place[2], place[1]}))
            least = std::min(cost, least.value_or(cost));
    return least;
}

std::optional<double> cost_at(const Costs& costs, RandomGame::Where place) {
    return least_in(costs, place.map, Rect::at(place.at, {1, 1}));
}

RouteOptions shape_number(int number) {
    return {.smooth = number % 2 == 1, .tidy = number % 4 >= 2};
}

}  // namespace

TEST_CASE("the shortest play is as long as a plain search over every position and all that is held finds") {
    int found = 0;
    int missed = 0;
    int lengthened_by_locks = 0;
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const RandomGame twin(random,
                              std::array{square_tiles, tall_tiles, dot_in_pixels, box_in_pixels}[seed % 4]);
        const LoadedGame game(twin, GateMode::keys);
        const Costs costs = twin.costs({!twin.has_tiles, true});
        const Costs unlocked = twin.costs({!twin.has_tiles, true, false});

        std::vector<PlayGoal> goals;
        for (int i = 0; i < 12; ++i) {
            const RandomGame::Where place = twin.where(random);
            const Rect box = Rect::at(place.at, i % 2 == 0 ? Size{1, 1} : random.size_up_to(4, 4));
            goals.push_back({static_cast<std::size_t>(place.map), {{box}, false}});
        }
        const Body body = game.world.level(0)->default_body().body;
        const auto plays = shortest_plays(
            game.world, game.world.play(), [&body](std::size_t) -> const Body& { return body; },
            game.point(twin.start), goals);
        for (std::size_t i = 0; i < goals.size(); ++i) {
            CAPTURE(i);
            const auto& [map, zone] = goals[i];
            const auto least = least_in(costs, static_cast<int>(map), zone.area.box);
            REQUIRE(plays[i].has_value() == least.has_value());
            ++(least ? found : missed);
            if (!least) continue;
            CHECK(plays[i]->length == Approx(*least));
            CHECK(zone.area.holds(game.world.map(map).lattice.bit_at(plays[i]->waypoints.back())));
            lengthened_by_locks += least > least_in(unlocked, static_cast<int>(map), zone.area.box) ? 1 : 0;
        }
    }
    CHECK(std::min({found, missed, lengthened_by_locks}) >= 80);
}

TEST_CASE("a route costs what that search finds, in every shape, and its trace replays") {
    int fetching = 0;
    int through_links = 0;
    for (int seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Random random(seed + 100'000);
        const RandomGame twin(random, std::array{square_tiles, tall_tiles, dot_in_pixels}[seed % 3]);
        const bool has_locks = seed % 5 != 0;
        const bool diagonals = random.percent(50);
        const LoadedGame game(twin, has_locks ? GateMode::keys : GateMode::open);
        const Costs costs = twin.costs({diagonals, false, has_locks});
        WorldRouter router(game.world, {shape_number(seed), diagonals ? Moves::eight : Moves::four});
        for (int i = 0; i < 6; ++i) {
            const RandomGame::Where place = twin.where(random);
            CAPTURE(diagonals, twin.start.text(), place.text());
            const WorldPoint goal = game.point(place);
            const WorldRoute route = router.find(game.point(twin.start), {&goal, 1});
            REQUIRE(route.found() == cost_at(costs, place).has_value());
            if (!route.found()) continue;
            CHECK(route.cost == Approx(*cost_at(costs, place)));
            CHECK(route.legs.back().route.waypoints.back() == goal.at);
            game.check_replays(route);
            fetching += route.legs.front().fetched.empty() ? 0 : 1;
            through_links += route.legs.size() > 1 ? 1 : 0;
        }
    }
    CHECK(std::min(fetching, through_links) >= 80);
}

TEST_CASE("a route by way of other places is the cheapest play that stops at each in turn") {
    int found = 0;
    int missed = 0;
    for (int seed = 0; seed < 50; ++seed) {
        CAPTURE(seed);
        Random random(seed + 400'000);
        const RandomGame twin(random, seed % 8 == 0 ? dot_in_pixels : square_tiles);
        const bool has_locks = seed % 5 != 0;
        const LoadedGame game(twin, has_locks ? GateMode::keys : GateMode::open);
        const std::vector places{twin.where(random), twin.where(random)};
        const std::vector vias{game.point(places[0]), game.point(places[1])};
        const Costs costs = twin.costs({!twin.has_tiles, false, has_locks}, places);
        WorldRouter router(game.world, {shape_number(seed)});
        for (const RandomGame::Where place : {twin.start, twin.where(random), twin.where(random)}) {
            CAPTURE(twin.start.text(), places[0].text(), places[1].text(), place.text());
            const WorldPoint goal = game.point(place);
            const WorldRoute route = router.find(game.point(twin.start), {&goal, 1}, vias);
            REQUIRE(route.found() == cost_at(costs, place).has_value());
            REQUIRE(route.via.has_value() == costs.empty());
            ++(route.found() ? found : missed);
            if (!route.found()) continue;
            CHECK(route.cost == Approx(*cost_at(costs, place)));
            std::size_t passed = 0;
            for (const WorldRoute::Leg& leg : route.legs)
                for (const Point waypoint : leg.route.waypoints)
                    while (passed < vias.size() && vias[passed].map == leg.map && vias[passed].at == waypoint)
                        ++passed;
            CHECK(passed == vias.size());
            game.check_replays(route);
        }
    }
    CHECK(std::min(found, missed) >= 20);
}

TEST_CASE(
    "a route on a coarse grid is a play by pixels too, and the grid is blamed just for those that it loses") {
    int found = 0;
    int lost = 0;
    for (int seed = 0; seed < 32; ++seed) {
        CAPTURE(seed);
        Random random(seed + 200'000);
        const RandomGame twin(random, random.percent(50) ? coarse_cells : filled_cells);
        const LoadedGame game(twin, GateMode::keys);
        const Costs costs = twin.costs({false, true});
        RouteOptions shape = shape_number(seed);
        shape.margin = seed % 8 >= 6 ? 2 : 0;
        WorldRouter router(game.world, {shape});
        for (int i = 0; i < 10; ++i) {
            const RandomGame::Where place = twin.where(random);
            CAPTURE(twin.start.text(), place.text());
            const WorldPoint goal = game.point(place);
            const WorldRoute route = router.find(game.point(twin.start), {&goal, 1});
            if (!route.found()) {
                CHECK(cost_at(costs, place).has_value() == (route.reason == NoRoute::grid_too_coarse));
                CHECK(cost_at(costs, place).has_value() == route.suggested_cell.has_value());
                lost += route.suggested_cell ? 1 : 0;
                continue;
            }
            ++found;
            CHECK(cost_at(costs, place));
            CHECK(route.legs.back().route.waypoints.back() == goal.at);
            game.check_replays(route);
        }
    }
    CHECK(found >= 120);
    CHECK(lost > 0);
}

TEST_CASE("the nearest route ends as close to its goal as any play can stand, and of those the cheapest") {
    int partial = 0;
    for (int seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Random random(seed + 300'000);
        const RandomGame twin(random, square_tiles, false);
        const LoadedGame game(twin, GateMode::keys);
        const RandomGame::Where place{twin.start.map, random.point_in(Rect::at({}, square_tiles.bits))};
        std::pair best(INT32_MAX, 0.0);
        for (const auto& [at, cost] : twin.costs({}))
            if (const Point gap = place.at - Point{at[2], at[1]}; at[0] == place.map)
                best = std::min(best, {gap.x * gap.x + gap.y * gap.y, cost});

        const WorldPoint goal = game.point(place);
        const WorldRoute route =
            WorldRouter(game.world, {{.nearest = true}}).find(game.point(twin.start), {&goal, 1});
        REQUIRE(route.found());
        const Cell end = route.legs.back().route.cells.back();
        const Point gap = place.at - Point{end.x, end.y};
        CHECK(gap.x * gap.x + gap.y * gap.y == best.first);
        CHECK(route.cost == Approx(best.second));
        CHECK(route.reason.has_value() == (best.first > 0));
        partial += route.reason ? 1 : 0;
    }
    CHECK(partial >= 15);
}

}  // namespace walkbake::test
