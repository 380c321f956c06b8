#pragma once

#include <walkbake/path/route.hpp>
#include <walkbake/world/world.hpp>

#include <map>

namespace walkbake {

/// A way through maps and links.
struct WorldRoute {
    struct Leg {
        std::size_t map = 0;
        Route route;
        std::optional<std::size_t> link;  ///< The one that ends it. The last leg has none.
    };

    std::optional<NoRoute> reason;  ///< Set unless it was found.
    std::size_t goal = 0;           ///< Which of several goals it leads to.
    std::vector<Leg> legs;
    double cost = 0;    ///< In cells, with that of the links.
    double length = 0;  ///< In pixels.
};

struct WorldRouteOptions {
    RouteOptions route = {};          ///< For each leg.
    std::optional<Moves> moves = {};  ///< If unset, each map's default.
    bool gates_shut = false;          ///< Then no link that needs something is taken either.
};

/// Finds the cheapest ways of each map's default body, by Dijkstra's search over the places where links land.
/// It keeps what it costs from each of those to the links of its map, so later ways are found much sooner.
/// Not thread-safe.
class WorldRouter {
public:
    /// `world` must outlive the router.
    WorldRouter(const World& world, const WorldRouteOptions& options) : world_(world), options_(options) {}

    /// To whichever of `goals` is the cheapest to reach.
    [[nodiscard]] WorldRoute find(const WorldPoint& from, std::span<const WorldPoint> goals);

private:
    /// Where on a map's grid a link can be taken.
    struct Door {
        Cell cell;
        Point pixel;
    };
    /// The cheapest way from a place to a link of its map.
    struct Hop {
        std::size_t link = 0;
        double cost = 0;
        Point door;
    };
    /// A map that is being searched.
    struct Open {
        std::size_t map = 0;
        std::shared_ptr<const Level> level;
        Router router;
        RouteOptions options;
    };

    [[nodiscard]] const Open& open(std::size_t map);
    [[nodiscard]] bool can_stand(std::size_t map, Point pixel);
    [[nodiscard]] const std::vector<Door>& doors_of(std::size_t link);
    [[nodiscard]] const std::vector<Hop>& hops_from(std::size_t map, Point pixel);
    /// Where a walker that a link puts down sets out from.
    [[nodiscard]] Point outset_after(std::size_t link);
    [[nodiscard]] Route walk(std::size_t map, Point from, Point to);
    [[nodiscard]] Route stay(std::size_t map, Point at);

    const World& world_;
    WorldRouteOptions options_;
    std::vector<Open> open_;  ///< The one used last is last.
    std::map<std::size_t, std::vector<Door>> doors_;
    std::map<std::size_t, Point> outsets_;
    std::map<std::tuple<std::size_t, int, int>, std::vector<Hop>> hops_;
    SearchScratch scratch_;
};

}  // namespace walkbake
