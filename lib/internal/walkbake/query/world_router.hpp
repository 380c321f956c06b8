#pragma once

#include <walkbake/path/route.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// A way through maps and links.
struct WorldRoute {
    struct Leg {
        std::size_t map = 0;
        Route route;
        std::optional<std::size_t> link = {};  ///< The one that ends it. The last leg has none.
        std::vector<WorldPoint> fetched = {};  ///< The keys that it picks up and the switches that it works.
    };

    std::optional<NoRoute> reason;  ///< Set unless it reaches its goal.
    std::size_t goal = 0;           ///< Which of several goals it leads to.
    std::vector<Leg> legs = {};
    double cost = 0;    ///< In cells, with that of the links.
    double length = 0;  ///< In pixels.
    /// Set if the goal lies on a touch link: that link, and the pixel that it then puts the body down at.
    std::optional<std::pair<std::size_t, Point>> taken_away = {};
    std::optional<std::size_t> via = {};  ///< The stop on the way that `reason` is about, if not the goal.
    /// With `grid_too_coarse`: the largest smaller cell that has a way, if one does.
    std::optional<int> suggested_cell = {};

    /// With a reason too, it ends as near as it can.
    [[nodiscard]] bool found() const { return !legs.empty(); }
};

struct WorldRouteOptions {
    RouteOptions route = {};
    std::optional<Moves> moves = {};  ///< If unset, each map's default.
    bool needs_waypoints = true;      ///< Else they may keep turns that make no difference to the length.

    /// `route`, with the moves for that grid.
    [[nodiscard]] RouteOptions on(const Grid& grid) const;
};

/// Whether a link of `world` has a place to land.
[[nodiscard]] bool has_usable_link(const World& world);

/// Finds the cheapest ways of each map's default body on its grid, with gates as the world's options say.
/// With those shut, no link that needs something is taken either. It keeps what it learns of the maps, so
/// later ways are found much sooner. Not thread-safe, so make a copy for each thread.
class WorldRouter {
public:
    /// `world` must outlive the router.
    WorldRouter(const World& world, const WorldRouteOptions& options);
    /// The copy has learnt nothing yet.
    WorldRouter(const WorldRouter& other);
    WorldRouter& operator=(const WorldRouter&) = delete;
    ~WorldRouter();

    /// To whichever of `goals` is the cheapest to reach. A goal is its pixel, or where that cannot be
    /// reached, any position at which the body overlaps its area. So is each of `vias`, at which the
    /// way first stops in turn. Throws past `limits::route_states`.
    [[nodiscard]] WorldRoute find(const WorldPoint& from, std::span<const WorldPoint> goals,
                                  std::span<const WorldPoint> vias = {});

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace walkbake
