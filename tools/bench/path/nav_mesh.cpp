#include "nav_mesh.hpp"

#include "harness/harness.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <cmath>

namespace walkbake::bench {
namespace {

constexpr int most_polygons = 8192;  ///< In one path.
constexpr int most_nodes = 65535;
constexpr int corners_of_polygon = 6;
constexpr int headroom = 3;  ///< The least that Recast takes.

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require_built(bool built) {
    require_agreement(built, "Recast could not make a mesh");
}

Owned<rcPolyMesh> polygons_of(const Grid& grid) {
    constexpr float contour_error = 1.3F;
    constexpr int merged_area = 400;  // As in Recast's demo.
    rcContext context(false);
    const std::array<float, 3> low{};
    const std::array<float, 3> high{static_cast<float>(grid.columns()), 8, static_cast<float>(grid.rows())};
    const Owned<rcHeightfield> heights(rcAllocHeightfield(), rcFreeHeightField);
    require_built(
        rcCreateHeightfield(&context, *heights, grid.columns(), grid.rows(), low.data(), high.data(), 1, 1));
    for (int y = 0; y < grid.rows(); ++y)
        for (int x = 0; x < grid.columns(); ++x)
            if (grid.allows({x, y}))
                require_built(rcAddSpan(&context, *heights, x, y, 0, 1, RC_WALKABLE_AREA, 1));

    const Owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    require_built(rcBuildCompactHeightfield(&context, headroom, 1, *heights, *compact));
    require_built(rcBuildDistanceField(&context, *compact));
    require_built(rcBuildRegions(&context, *compact, 0, 0, merged_area));
    require_built(rcBuildContours(&context, *compact, contour_error, 0, *contours));
    require_built(rcBuildPolyMesh(&context, *contours, corners_of_polygon, *mesh));
    std::fill_n(mesh->flags, mesh->npolys, 1);
    return mesh;
}

}  // namespace

struct NavMesh::State {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor = std::vector<dtPolyRef>(most_polygons);
    std::vector<float> corners = std::vector<float>(3 * most_polygons);
};

NavMesh::NavMesh(const Grid& grid) : state_(std::make_unique<State>()) {
    const Owned<rcPolyMesh> mesh = polygons_of(grid);
    dtNavMeshCreateParams params{};
    params.verts = mesh->verts;
    params.vertCount = mesh->nverts;
    params.polys = mesh->polys;
    params.polyAreas = mesh->areas;
    params.polyFlags = mesh->flags;
    params.polyCount = mesh->npolys;
    params.nvp = mesh->nvp;
    std::copy_n(mesh->bmin, 3, params.bmin);
    std::copy_n(mesh->bmax, 3, params.bmax);
    params.walkableHeight = headroom;
    params.walkableClimb = params.cs = params.ch = 1;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require_built(dtCreateNavMeshData(&params, &data, &size));
    require_built(dtStatusSucceed(state_->mesh.init(data, size, DT_TILE_FREE_DATA)));
    require_built(dtStatusSucceed(state_->query.init(&state_->mesh, most_nodes)));
}

NavMesh::~NavMesh() = default;

NavMesh::Place NavMesh::place_of(Cell cell) const {
    const std::array<float, 3> centre{static_cast<float>(cell.x) + 0.5F, 1,
                                      static_cast<float>(cell.y) + 0.5F};
    const std::array<float, 3> reach{4, 4, 4};
    Place place;
    dtPolyRef polygon = 0;
    state_->query.findNearestPoly(centre.data(), reach.data(), &state_->filter, &polygon, place.at.data());
    place.polygon = polygon;
    return place;
}

std::optional<double> NavMesh::find(const Place& from, const Place& to) {
    auto& [mesh, query, filter, corridor, corners] = *state_;
    int polygons = 0;
    const dtStatus status =
        query.findPath(static_cast<dtPolyRef>(from.polygon), static_cast<dtPolyRef>(to.polygon),
                       from.at.data(), to.at.data(), &filter, corridor.data(), &polygons, most_polygons);
    if (status != DT_SUCCESS) return std::nullopt;
    int count = 0;
    query.findStraightPath(from.at.data(), to.at.data(), corridor.data(), polygons, corners.data(), nullptr,
                           nullptr, &count, most_polygons);
    double length = 0;
    for (int i = 1; i < count; ++i)
        length += rcVdist(&corners[3 * i - 3], &corners[3 * i]);
    return length;
}

}  // namespace walkbake::bench
