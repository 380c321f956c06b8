#pragma once

#include <walkbake/collide/broad_phase.hpp>
#include <walkbake/move/crowd.hpp>

namespace walkbake::crowd_state {

struct Actor {
    Mover mover;
    const Body* body = nullptr;
    const FreeSpace* space = nullptr;
    Point began;                 ///< Where it stood before its last move.
    std::uint64_t moved_in = 0;  ///< The frame of that move.
    std::uint64_t met_in = 0;    ///< The last turn in which another met it.
};

/// An actor close enough to the mover to be tested.
struct Neighbour {
    ActorId id = 0;
    Rect footprint;
    std::optional<bool> touched_before = {};  ///< When the frame began. Worked out when first needed.
};

struct World {
    Size size;  ///< Of the map.
    CrowdOptions options;
    Bitmap clear_cells;  ///< For contact by cells: those that hold no solid pixel.
    std::vector<Actor> actors;
    BroadPhase footprints;
    std::uint64_t frame = 1;
    std::uint64_t turn = 0;

    // Kept between turns for their memory.
    std::vector<ActorId> found;
    std::vector<Neighbour> neighbours;
    std::vector<Collision> collisions;

    [[nodiscard]] bool by_cells() const { return options.contact == ContactMode::cell; }
    [[nodiscard]] Cell cell_at(Point p) const { return {p.x / options.cell_size, p.y / options.cell_size}; }

    /// What must overlap for two actors to touch: their cells, or their bodies' boxes.
    [[nodiscard]] Rect footprint(const Actor& actor, Point at) const {
        if (!by_cells()) return actor.body->box_at(at);
        const int side = options.cell_size;
        return {at.x - at.x % side, at.y - at.y % side, side, side};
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

}  // namespace walkbake::crowd_state

struct walkbake::Crowd::Data : crowd_state::World {};
