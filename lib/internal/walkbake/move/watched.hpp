#pragma once

#include <walkbake/move/tile_mover.hpp>

#include <functional>

namespace walkbake {

/// A free space, or the grid of a tile map, on which each single step is first asked for, as with
/// `Crowd::watch_steps`.
template <class Floor>
struct Watched {
    const Floor& floor;
    std::function<bool(Point from, Point to)> admits;
};

Motion hold(Mover& mover, const Watched<FreeSpace>& space, Point direction);
Motion hold(Mover& mover, const Watched<Grid>& tiles, Point direction);
Travel move(Mover& mover, const Watched<FreeSpace>& space, Displacement by, OnContact response);
Travel move(Mover& mover, const Watched<Grid>& tiles, Displacement by, OnContact response);
Motion follow(Mover& mover, const Watched<FreeSpace>& space, Course& course);
Motion follow(Mover& mover, const Watched<Grid>& tiles, Course& course);

}  // namespace walkbake
