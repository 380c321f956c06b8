// The rules of play by themselves.
#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/path/line.hpp>
#include <walkbake/play/rules.hpp>

namespace walkbake::test {
namespace {

Patch area_of(Rect box) {
    return BitArea{box}.patch();
}

/// Two maps of 100x20. The gate at x = 50 of the first needs the key of the second.
Play two_rooms() {
    PlayMap hall{"hall", Lattice({100, 20})};
    hall.points = {{"rope", {80, 10}}};
    hall.gates = {{"door", area_of({50, 0, 4, 20}), {"cellar:key"}}};
    hall.links = {{.name = "stairs",
                   .area = area_of({82, 0, 4, 20}),
                   .to = Point{5, 5},
                   .needs = {"rope"},
                   .trigger = Trigger::touch},
                  {.name = "spell", .anywhere = true, .to = Point{5, 5}}};
    PlayMap cellar{"cellar", Lattice({100, 20})};
    cellar.points = {{"key", {10, 10}}};
    return Play({hall, cellar});
}

}  // namespace

TEST_CASE("a lock opens with all its keys or with any, and a switch shuts it") {
    const Locks locks(3, {{{0, 1}}, {{0, 1}, {}, true}, {{0}, {2}}, {{}, {2}}, {{2}, {2}}});
    std::vector<std::uint32_t> state = locks.start();
    const auto after = [&](std::vector<KeyId> keys) {
        locks.come_onto(state, keys);
        std::string open;
        for (LockId lock = 0; lock < locks.size(); ++lock)
            open += locks.is_open(state, lock) ? 'o' : '-';
        return open;
    };
    CHECK(after({}) == "---o-");
    CHECK(after({0}) == "-ooo-");
    CHECK(after({2}) == "-o--o");
    CHECK(after({1}) == "oo--o");
    CHECK(after({2}) == "oo---");
    CHECK(after({0}) == "ooo--");
}

TEST_CASE("a small key opens one gate for good, and a master key is spent last") {
    const Locks locks(2, {{.opened_by = {0, 1}, .spends = true}, {.opened_by = {0}, .spends = true}});
    std::vector<std::uint32_t> state = locks.start();
    const auto walks_into = [&](std::vector<LockId> gates) { return locks.step(state, gates, {}); };
    CHECK(!walks_into({0}));
    locks.come_onto(state, std::vector<KeyId>{0});
    const std::vector<std::uint32_t> with_one_key = state;
    CHECK(!walks_into({0, 1}));
    CHECK(state == with_one_key);
    CHECK(walks_into({0}));
    CHECK(walks_into({0}));
    CHECK(!locks.gives_way(state, 1));

    state = with_one_key;
    locks.come_onto(state, std::vector<KeyId>{1});
    CHECK(walks_into({0}));
    CHECK(walks_into({1}));
}

TEST_CASE("a walk stops before a shut gate and on a touch link") {
    const Play play = two_rooms();
    const Body body = *Body::box({4, 4});
    PlayProgress progress = play.start();
    const PlayEvents barred = play.walk(progress, {0, body, {10, 10}}, {95, 10});
    CHECK(barred.is_barred);
    CHECK(barred.at == Point{48, 10});
    CHECK(play.bars(progress, {0, body, barred.at}, 0));
    CHECK(!play.bars(progress, {0, body, {49, 10}}, 0));
    CHECK(play.links_at(progress, {0, body, {83, 3}}) == std::vector<std::size_t>{1});

    CHECK(play.arrive(progress, {1, body, {11, 11}}).points == std::vector<std::size_t>{0});
    const PlayEvents taken = play.walk(progress, {0, body, {10, 10}}, {95, 10});
    CHECK(taken.at == Point{81, 10});
    CHECK(taken.links == std::vector<std::size_t>{0});
    CHECK(play.has_reached(progress, 0, 0));
    CHECK(play.links_at(progress, {0, body, taken.at}) == std::vector<std::size_t>{0, 1});
    CHECK(play.walk(progress, {0, body, taken.at}, {95, 10}).at == Point{95, 10});

    CHECK(play.accepts(progress));
    CHECK(!Play({play.map(0)}).accepts(progress));
}

TEST_CASE("a walk comes onto just the points whose zones its positions enter") {
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const Rect all{0, 0, 90, 70};
        PlayMap map{"m", Lattice(all.size())};
        map.key_reach = {random.between(0, 1) * 3.0, 3};
        map.gates = {{"gate", {}, {"key"}}};
        for (int i = 0; i < 20; ++i) {
            const Point at = random.point_in(all);
            map.points.push_back({i % 4 == 0 ? "key" : "goal",
                                  at,
                                  {i % 2 == 0 ? Rect::at(at, random.size_up_to(9, 9)) : Rect{}}});
        }
        const Play play({map});
        const Body body = *random_body(random, 9).anchored_at(random.point_in({-9, -9, 27, 27}));
        const Point from = random.point_in(all);
        const Point to = random.point_in(all);

        std::vector<std::size_t> entered;
        for (int step = 1; step <= line_steps(from, to); ++step) {
            for (std::size_t point = 0; point < map.points.size(); ++point) {
                const auto is_on = [&](int steps) {
                    return is_in(play.rules().parts[0].point_zones[point], body, map.lattice,
                                 Bit::at(line_point(from, to, steps)));
                };
                if (is_on(step) && !is_on(step - 1)) entered.push_back(point);
            }
        }
        PlayProgress progress = play.start();
        INFO("seed " << seed);
        REQUIRE(play.walk(progress, {0, body, from}, to).points == entered);
    }
}

}  // namespace walkbake::test
