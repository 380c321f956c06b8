#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/query/world_router.hpp>

namespace walkbake::test {
TEST_CASE("a way through maps and links costs what a plain search finds") {
    int through_links = 0;
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        Random random(seed + 2000);
        const RandomWorld twin(random, seed % 3 != 0);
        const Folder folder;
        Session session;
        const std::string path = twin.write(folder);
        LoadOptions options;
        options.gates = GateMode::open;
        const World world = load_world(session, {&path, 1}, options);
        WorldRouter router(world, {.moves = Moves::four});
        for (int query = 0; query < 8; ++query) {
            const Spot from = twin.spot(random, true);
            const Spot to = twin.spot(random, true);
            CAPTURE(from.text(), to.text());
            const auto costs = twin.costs_from(from);
            const WorldPoint goal = world.find_point({to.text(), {}, PointUnits::cells});
            const WorldRoute route =
                router.find(world.find_point({from.text(), {}, PointUnits::cells}), {&goal, 1});
            REQUIRE(route.reason.has_value() != costs.contains(to));
            if (route.reason) continue;
            CHECK(route.cost == Approx(costs.at(to)));
            CHECK(route.legs.front().route.cells.front() == Cell{from.x, from.y});
            CHECK(route.legs.back().route.cells.back() == Cell{to.x, to.y});
            through_links += route.legs.size() > 1 ? 1 : 0;
        }
    }
    CHECK(through_links >= 100);
}

}  // namespace walkbake::test
