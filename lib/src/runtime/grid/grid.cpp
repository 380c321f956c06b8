#include <walkbake/grid/grid.hpp>

namespace walkbake {

Grid grid_of(Bitmap walkable) {
    Grid grid;
    grid.regions = label_regions(walkable);
    grid.walkable = std::move(walkable);
    return grid;
}

}  // namespace walkbake
