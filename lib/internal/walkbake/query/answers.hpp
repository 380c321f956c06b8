#pragma once

#include <walkbake/move/ray.hpp>
#include <walkbake/query/queries.hpp>
#include <walkbake/query/world_router.hpp>

namespace walkbake {

/// Adds the keys of the report to an open object. It has `cells` if the options list them. Those and the
/// `waypoints` stand in `legs`, unless the world is a lone map that no link leads through.
void write_route(JsonWriter& json, const World& world, const WorldRoute& route, std::size_t goal_count,
                 const RouteOptions& options, bool lists_waypoints);

/// Likewise for a ray in `map`.
void write_ray(JsonWriter& json, const WorldMap& map, const std::optional<RayHit>& hit);

/// Casts rays in the maps of a world, which must outlive it. Not thread-safe.
class RayCaster {
public:
    /// With `by_body` it sweeps each map's default body.
    RayCaster(const World& world, bool by_body) : world_(world), by_body_(by_body) {}

    /// `to` is a pixel of the same map.
    [[nodiscard]] std::optional<RayHit> cast(const WorldPoint& from, Point to);

private:
    const World& world_;
    bool by_body_;
    // Those of the last ray.
    std::size_t map_ = 0;
    std::shared_ptr<const Level> level_;
    const FreeSpace* space_ = nullptr;  ///< Null for a sight line.
};

}  // namespace walkbake
