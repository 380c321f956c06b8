#pragma once

#include "probe.hpp"
#include "world.hpp"

namespace walkbake::crowd_state {

/// One actor's frame under tile movement: the `Ground` that `drive_on_tiles` takes it over.
class TilePassage {
public:
    TilePassage(World& world, ActorId id) : world_(world), id_(id), floor_(*world.tiles) {
        world.collisions.clear();
    }

    [[nodiscard]] const TileFloor& floor() const { return floor_; }

    [[nodiscard]] bool allows(Point at, Point step) {
        return floor_.can_step(at, step) && (passes() || !holder_of(floor_.after(at, step)));
    }

    void refused(Point at, Point wanted) {
        if (!passes() && floor_.can_step(at, wanted)) note_meeting(floor_.after(at, wanted));
    }

    void enter(Point cell) {
        if (passes()) note_meeting(cell);
    }

    [[nodiscard]] Turn finish(Motion motion) {
        world_.refile(id_);
        const Point position = world_.actors[id_].mover.position;
        for (Collision& collision : world_.collisions)
            collision.contact = {passes() ? ContactKind::graze : kind_of(motion), position,
                                 world_.tiles->rect_of(collision.cell)};
        return {motion, position, false, world_.collisions};
    }

private:
    [[nodiscard]] bool passes() const { return world_.options.on_contact == Response::report; }

    /// Another who stands in `cell`, is stepping into it, or has yet to leave it.
    [[nodiscard]] std::optional<ActorId> holder_of(Point cell) {
        world_.footprints.query(Rect::at(cell, {1, 1}).grown(1), world_.found);
        for (const ActorId other : world_.found) {
            const Mover& mover = world_.actors[other].mover;
            const bool is_there =
                world_.spot_of(mover) == cell || as_point(world_.tiles->cell_at(mover.position)) == cell;
            if (other != id_ && is_there) return other;
        }
        return std::nullopt;
    }

    void note_meeting(Point cell) {
        if (const auto other = holder_of(cell)) world_.collisions.push_back({other, {}, as_cell(cell), 2});
    }

    World& world_;
    ActorId id_;
    TileFloor floor_;
};

}  // namespace walkbake::crowd_state
