#pragma once

#include <walkbake/grid/grid.hpp>

#include <memory>

namespace walkbake::bench {

/// Detour on the mesh that Recast makes of a grid's walkable cells, with a contour error of 1.3 cells.
class NavMesh {
public:
    explicit NavMesh(const Grid& grid);
    ~NavMesh();

    /// A place on the mesh, which is found beforehand so that only the search is timed.
    struct Place {
        std::uint64_t polygon = 0;
        std::array<float, 3> at = {};
    };
    [[nodiscard]] Place place_of(Cell cell) const;

    /// The length in cells of the path of `findPath` and `findStraightPath`. Nothing if that ends short.
    std::optional<double> find(const Place& from, const Place& to);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace walkbake::bench
