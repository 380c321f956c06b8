#pragma once

#include "errand.hpp"
#include "side_search.hpp"
#include "tile_walk.hpp"

#include <walkbake/collide/broad_phase.hpp>

namespace walkbake::crowd_state {

struct Actor {
    Mover mover;
    const Body* body = nullptr;        ///< Null once it has been removed.
    const FreeSpace* space = nullptr;  ///< Null on tiles.
    Point began;                       ///< Where it stood before its last move.
    std::uint64_t moved_in = 0;        ///< The frame of that move.
    std::uint64_t met_in = 0;          ///< The last turn in which another met it.
    std::unique_ptr<Errand> errand = {};
};

/// An actor close enough to the mover to be tested.
struct Neighbour {
    ActorId id = 0;
    Rect footprint;
    std::optional<bool> touched_before = {};  ///< When the frame began. Worked out when first needed.
};

/// A body or a part of a lane, as one who steers sees it.
struct Hindrance {
    ActorId id = 0;
    Rect box;
    int toll = 0;  ///< For each step of an escape through it. 0 if it cannot be asked to make room.
};

struct CrowdData {
    Size size;  ///< Of the map.
    CrowdOptions options;
    const Grid* tiles = nullptr;  ///< Set under tile movement. Footprints then count in cells.
    Body tile_walker;
    Bitmap clear_cells;  ///< For contact by cells: those that hold no solid pixel.
    std::vector<Actor> actors;
    std::vector<ActorId> vacant;
    BroadPhase footprints;
    StepWatch watch;
    std::uint64_t frame = 1;
    std::uint64_t turn = 0;
    std::int64_t tickets = 0;  ///< How many have been drawn.
    int longest_span = 0;      ///< Of any actor that has had a goal.

    // Kept between turns for their memory.
    std::vector<ActorId> found;
    std::vector<Neighbour> neighbours;
    std::vector<Collision> collisions;
    std::vector<Hindrance> bodies;
    std::vector<Hindrance> lanes;
    std::unique_ptr<SideSearch> side_search;
    SearchScratch scratch;

    [[nodiscard]] bool by_cells() const { return options.contact == ContactMode::cell; }
    [[nodiscard]] Cell cell_at(Point p) const { return {p.x / options.cell_size, p.y / options.cell_size}; }

    /// Its position, or on tiles the cell that it stands in or steps into.
    [[nodiscard]] Point spot_of(const Mover& mover) const {
        return tiles != nullptr ? as_point(cell_of(mover, *tiles)) : mover.position;
    }

    /// What must overlap for two actors to touch: their cells, or their bodies' boxes.
    [[nodiscard]] Rect footprint(const Actor& actor, Point spot) const {
        if (!by_cells()) return actor.body->box_at(spot);
        const int side = options.cell_size;
        return {spot.x - spot.x % side, spot.y - spot.y % side, side, side};
    }
    void refile(ActorId id) {
        footprints.move(id, footprint(actors[id], spot_of(actors[id].mover)).corner());
    }

    [[nodiscard]] bool by_pixels(const Actor& actor) const {
        return options.contact == ContactMode::pixel && actor.body->shape() != Body::Shape::box;
    }

    [[nodiscard]] bool touch(const Actor& a, Rect a_footprint, const Actor& b, Rect b_footprint) const {
        if (intersection(a_footprint, b_footprint).empty()) return false;
        if (!by_pixels(a) && !by_pixels(b)) return true;
        return collides({a.body->mask(), a_footprint.corner()}, {b.body->mask(), b_footprint.corner()});
    }
};

/// Moves a buried actor to the nearest position that is free of walls and of others, if there is one.
void unbury(CrowdData& crowd, ActorId id);

/// The actor's errand gets a new route from where it is.
void plan_route(CrowdData& crowd, ActorId id);

}  // namespace walkbake::crowd_state

struct walkbake::Crowd::Data : crowd_state::CrowdData {};
