#include "support/catch.hpp"
#include "twin.hpp"

#include <walkbake/check/world_check.hpp>
#include <walkbake/query/world_router.hpp>

namespace walkbake::test {
namespace {

World world_at(Session& session, const std::string& path) {
    return {session, *find_world(session, {&path, 1}, {}), {}};
}

std::vector<Finding> findings_in(const WorldCheck& check, std::string_view rule, std::string_view kind = {}) {
    std::vector<Finding> found;
    for (const CheckResult& map : check.maps) {
        if (!map.errors.empty()) throw Error(map.errors.front());
        for (const Finding& finding : map.findings)
            if (finding.rule == rule && (kind.empty() || finding.detail<std::string>("kind") == kind))
                found.push_back(finding);
    }
    return found;
}

void compare_visits(const RandomWorld& twin, const WorldCheck& check) {
    std::set<std::string> visited;
    for (const Spot at : twin.play())
        visited.insert("m" + std::to_string(at.map));
    CHECK(check.summary->visited == std::vector(visited.begin(), visited.end()));
    std::size_t unvisited = 0;
    for (const Finding& finding : findings_in(check, "unvisited")) {
        const auto maps = finding.detail<std::vector<std::string>>("maps");
        for (const std::string& name : *maps)
            unvisited += visited.contains(name) ? 100 : 1;
    }
    CHECK(unvisited == twin.maps.size() - visited.size());
}

/// Returns how many there are.
std::size_t compare_traps(const RandomWorld& twin, const WorldCheck& check, bool has_tiles) {
    std::multiset<int> sizes;
    for (const std::set<Spot>& end : twin.dead_ends())
        sizes.insert(static_cast<int>(end.size()));
    sizes.erase(std::prev(sizes.end()));
    std::multiset<int> found;
    for (const Finding& finding : findings_in(check, "trap"))
        found.insert(*finding.detail<int>("positions"));
    CHECK(found.size() == sizes.size());
    if (has_tiles) CHECK(found == sizes);
    return sizes.size();
}

}  // namespace

TEST_CASE("visits, traps and landings equal a plain search over every cell of every map") {
    std::array<std::size_t, 3> seen{};
    for (int seed = 0; seed < 240; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const bool has_tiles = seed % 3 != 0;
        const RandomWorld twin(random, has_tiles);
        const Folder folder;
        Session session;
        const WorldCheck check = check_world(world_at(session, twin.write(folder)));
        compare_visits(twin, check);
        seen[0] += compare_traps(twin, check, has_tiles);
        const auto lands_in_wall = [&](const RandomWorld::Warp& warp) { return twin.cell(warp.to) == '#'; };
        CHECK(std::ssize(findings_in(check, "link", "blocked")) ==
              std::count_if(twin.warps.begin(), twin.warps.end(), lands_in_wall));
        seen[1] += findings_in(check, "link", "sealed").size();
        seen[2] += findings_in(check, "unvisited").size();
    }
    CHECK(*std::min_element(seen.begin(), seen.end()) >= 20);
}

TEST_CASE("each goal that a world's play misses is named by just one error") {
    std::array<int, 2> outcomes{};
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed + 1000);
        const RandomWorld twin(random, seed % 3 != 0);
        const std::set<Spot> reached = twin.play();
        std::set<Spot> goals;
        std::string list;
        std::multiset<std::string> missed;
        while (goals.size() < 4)
            goals.insert(twin.spot(random, true));
        for (const Spot goal : goals) {
            list += '"' + goal.text() + "\",";
            if (!reached.contains(goal)) missed.insert(goal.text());
            ++outcomes[reached.contains(goal) ? 1 : 0];
        }
        const Folder folder;
        Session session;
        const WorldCheck check = check_world(
            world_at(session, twin.write(folder, R"({"rule": "reachable", "to": [)" + list + "]}")));
        std::multiset<std::string> named;
        for (const std::string rule : {"reachable", "link"}) {
            for (const Finding& finding : findings_in(check, rule)) {
                CHECK(finding.severity == Severity::error);
                const auto lost =
                    finding.detail<std::vector<std::string>>("goals").value_or(std::vector<std::string>());
                named.insert(lost.begin(), lost.end());
            }
        }
        CHECK(named == missed);
    }
    CHECK(std::min(outcomes[0], outcomes[1]) >= 100);
}

TEST_CASE("a way through maps and links costs what a plain search finds") {
    int through_links = 0;
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        Random random(seed + 2000);
        const RandomWorld twin(random, seed % 3 != 0);
        const Folder folder;
        Session session;
        const World world = world_at(session, twin.write(folder));
        WorldRouter router(world, {.moves = Moves::four});
        for (int query = 0; query < 8; ++query) {
            const Spot from = twin.spot(random, true);
            const Spot to = twin.spot(random, true);
            CAPTURE(from.text(), to.text());
            const auto costs = twin.costs_from(from, nullptr);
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
