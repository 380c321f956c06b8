#pragma once

#include "crowd_data.hpp"
#include "probe.hpp"

namespace walkbake::crowd_state {

/// One actor's frame under tile movement: the `Ground` that `drive_on_tiles` takes it over.
class TileCrowdFloor {
public:
    TileCrowdFloor(CrowdData& crowd, ActorId id) : crowd_(crowd), id_(id), floor_(*crowd.tiles) {
        crowd.collisions.clear();
    }

    [[nodiscard]] const TileFloor& floor() const { return floor_; }

    [[nodiscard]] bool allows(Point at, Point step) {
        return floor_.can_step(at, step) && (passes() || !holder_of(floor_.after(at, step)));
    }

    void refused(Point at, Point wanted) {
        if (!passes() && floor_.can_step(at, wanted)) note_meeting(floor_.after(at, wanted));
    }

    [[nodiscard]] bool admits(Point from, Point to) const {
        const Tiling& tiling = floor_.tiling();
        return !crowd_.watch ||
               crowd_.watch(id_, tiling.centre_of(as_cell(from)), tiling.centre_of(as_cell(to)));
    }

    void enter(Point cell) {
        if (passes()) note_meeting(cell);
    }

    [[nodiscard]] Turn finish(Motion motion) {
        crowd_.refile(id_);
        const Point position = crowd_.actors[id_].mover.position;
        for (Collision& collision : crowd_.collisions)
            collision.contact = {passes() ? ContactKind::graze : kind_of(motion), position,
                                 crowd_.tiles->rect_of(collision.cell)};
        return {motion, position, false, crowd_.collisions};
    }

private:
    [[nodiscard]] bool passes() const { return crowd_.options.on_contact == Response::report; }

    /// Another who stands in `cell`, is stepping into it, or has yet to leave it.
    [[nodiscard]] std::optional<ActorId> holder_of(Point cell) {
        crowd_.footprints.query(Rect::at(cell, {1, 1}).grown(1), crowd_.found);
        for (const ActorId other : crowd_.found) {
            const Mover& mover = crowd_.actors[other].mover;
            const bool is_there =
                crowd_.spot_of(mover) == cell || as_point(crowd_.tiles->cell_at(mover.position)) == cell;
            if (other != id_ && is_there) return other;
        }
        return std::nullopt;
    }

    void note_meeting(Point cell) {
        if (const auto other = holder_of(cell)) crowd_.collisions.push_back({other, {}, as_cell(cell), 2});
    }

    CrowdData& crowd_;
    ActorId id_;
    TileFloor floor_;
};

}  // namespace walkbake::crowd_state
