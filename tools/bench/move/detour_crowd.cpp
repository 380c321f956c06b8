#include "detour_crowd.hpp"

#include "harness/harness.hpp"

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <cmath>

namespace walkbake::bench {
namespace {

// The demo's agent, in its own units. Pixels and frames are scaled to match.
constexpr float agent_radius = 0.6F;
constexpr float agent_height = 2;
constexpr float agent_speed = 3.5F;
constexpr int voxel_pixels = 2;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<rcPolyMesh> polygons_of(const Mask& mask, float voxel, int radius) {
    rcContext context(false);
    const int columns = mask.size().w / voxel_pixels;
    const int rows = mask.size().h / voxel_pixels;
    const std::array<float, 3> low{};
    const std::array high{static_cast<float>(columns) * voxel, 10.0F, static_cast<float>(rows) * voxel};
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    bool built = rcCreateHeightfield(&context, *field, columns, rows, low.data(), high.data(), voxel, 0.2F);
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x)
            if (!any_set(mask.solid, {x * voxel_pixels, y * voxel_pixels, voxel_pixels, voxel_pixels}))
                built = built && rcAddSpan(&context, *field, x, y, 0, 1, RC_WALKABLE_AREA, 1);

    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    built = built && rcBuildCompactHeightfield(&context, 10, 4, *field, *compact) &&
            rcErodeWalkableArea(&context, radius, *compact) && rcBuildDistanceField(&context, *compact) &&
            rcBuildRegions(&context, *compact, 0, 64, 400) &&
            rcBuildContours(&context, *compact, 1.3F, 70, *contours) &&
            rcBuildPolyMesh(&context, *contours, 6, *polygons);
    require_agreement(built, "Recast's mesh");
    std::fill_n(polygons->flags, polygons->npolys, 1);
    return polygons;
}

}  // namespace

struct DetourPeer::State {
    float pixel = 0;  ///< In Detour's units.
    float frame = 0;  ///< In its seconds.
    dtNavMesh mesh;
    dtCrowd crowd;

    [[nodiscard]] std::array<float, 3> place_of(Point p) const {
        return {static_cast<float>(p.x) * pixel, 0.2F, static_cast<float>(p.y) * pixel};
    }
};

DetourPeer::DetourPeer(const Mask& mask, double radius, double speed) : state_(std::make_unique<State>()) {
    state_->pixel = agent_radius / static_cast<float>(radius);
    state_->frame = static_cast<float>(speed) * state_->pixel / agent_speed;
    const auto polygons =
        polygons_of(mask, state_->pixel * voxel_pixels, static_cast<int>(std::ceil(radius / voxel_pixels)));
    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyAreas = polygons->areas;
    params.polyFlags = polygons->flags;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.walkableHeight = agent_height;
    params.walkableRadius = agent_radius;
    params.walkableClimb = 0.9F;
    rcVcopy(params.bmin, polygons->bmin);
    rcVcopy(params.bmax, polygons->bmax);
    params.cs = polygons->cs;
    params.ch = polygons->ch;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require_agreement(dtCreateNavMeshData(&params, &data, &size) &&
                          dtStatusSucceed(state_->mesh.init(data, size, DT_TILE_FREE_DATA)),
                      "Detour's mesh");
}

DetourPeer::~DetourPeer() = default;

void DetourPeer::start(std::span<const Trip> trips) {
    dtCrowd& crowd = state_->crowd;
    crowd.init(static_cast<int>(trips.size()), agent_radius, &state_->mesh);
    // The demo's cheapest avoidance.
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);

    dtCrowdAgentParams agent{};
    agent.radius = agent_radius;
    agent.height = agent_height;
    agent.maxAcceleration = 8;
    agent.maxSpeed = agent_speed;
    agent.collisionQueryRange = 12 * agent_radius;
    agent.pathOptimizationRange = 30 * agent_radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS |
                        DT_CROWD_OPTIMIZE_TOPO;
    for (const Trip& trip : trips) {
        const int id = crowd.addAgent(state_->place_of(trip.from).data(), &agent);
        dtPolyRef polygon = 0;
        std::array<float, 3> goal{};
        crowd.getNavMeshQuery()->findNearestPoly(state_->place_of(trip.to).data(), crowd.getQueryExtents(),
                                                 crowd.getFilter(0), &polygon, goal.data());
        crowd.requestMoveTarget(id, polygon, goal.data());
    }
}

void DetourPeer::step() {
    state_->crowd.update(state_->frame, nullptr);
}

Point DetourPeer::position(std::size_t agent) const {
    const float* at = state_->crowd.getAgent(static_cast<int>(agent))->npos;
    return {static_cast<int>(std::lround(at[0] / state_->pixel)),
            static_cast<int>(std::lround(at[2] / state_->pixel))};
}

}  // namespace walkbake::bench
