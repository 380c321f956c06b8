#include "pilots.hpp"
#include "tile_walk.hpp"
#include "traveller.hpp"

#include <walkbake/move/watched.hpp>

namespace walkbake {
namespace {

/// Unlike `OpenFloor` it keeps nothing of the space, since a step may open a gate.
struct WatchedPixels {
    const Watched<FreeSpace>& space;

    [[nodiscard]] bool allows(Point p) const { return space.floor.allows(p); }
    void refused(Point, Point) const {}
    [[nodiscard]] bool admits(Point from, Point to) const { return space.admits(from, to); }
    [[nodiscard]] bool enter(Point) const { return true; }
};

struct WatchedTiles {
    const Watched<Grid>& tiles;
    TileFloor floor{tiles.floor};

    [[nodiscard]] bool allows(Point at, Point step) const { return floor.can_step(at, step); }
    void refused(Point, Point) const {}
    [[nodiscard]] bool admits(Point from, Point to) const {
        return tiles.admits(floor.tiling().centre_of(as_cell(from)), floor.tiling().centre_of(as_cell(to)));
    }
    void enter(Point) const {}
};

}  // namespace

Motion hold(Mover& mover, const Watched<FreeSpace>& space, Point direction) {
    const WatchedPixels ground{space};
    return drive_held(mover, ground, space.floor.body, direction);
}

Motion hold(Mover& mover, const Watched<Grid>& tiles, Point direction) {
    const WatchedTiles ground{tiles};
    TileKeyPilot pilot(direction, true);
    return drive_on_tiles(mover, ground.floor, ground, pilot, mover.options.speed);
}

Travel move(Mover& mover, const Watched<FreeSpace>& space, Displacement by, OnContact response) {
    const WatchedPixels ground{space};
    return Traveller(mover, ground, space.floor.body, by, response).run();
}

Travel move(Mover& mover, const Watched<Grid>& tiles, Displacement by, OnContact response) {
    const WatchedTiles ground{tiles};
    return travel_on_tiles(mover, ground.floor, ground, by, response);
}

Motion follow(Mover& mover, const Watched<FreeSpace>& space, Course& course) {
    const WatchedPixels ground{space};
    CoursePilot pilot(course, mover, space.floor);
    const Motion motion = drive(mover, ground, pilot);
    pilot.leave_line_with(mover);
    return motion;
}

Motion follow(Mover& mover, const Watched<Grid>& tiles, Course& course) {
    const WatchedTiles ground{tiles};
    TileCoursePilot pilot(course, tiles.floor);
    return drive_on_tiles(mover, ground.floor, ground, pilot, mover.options.speed);
}

}  // namespace walkbake
