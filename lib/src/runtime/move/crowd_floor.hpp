#pragma once

#include "crowd_data.hpp"
#include "probe.hpp"

#include <walkbake/core/prefetch.hpp>

namespace walkbake::crowd_state {

/// Starts loading what the turn of actor `id` will read. Actors lie anywhere on the map, so in a large crowd
/// a turn would otherwise spend most of its time waiting for memory.
inline void prefetch_turn(const CrowdData& crowd, std::size_t id) {
    constexpr std::size_t fits_in_cache = 2000;  // Actors.
    constexpr int most_rows = 8;
    if (crowd.actors.size() <= fits_in_cache || id >= crowd.actors.size()) return;
    const Actor& actor = crowd.actors[id];
    if (actor.body == nullptr) return;
    const Point at = actor.mover.position;
    const Bitmap& open = actor.space->open;
    // It will most likely move as it last did.
    const int onward = at.y + std::clamp(at.y - actor.began.y, -most_rows, most_rows);
    const int last = std::min(std::max(at.y, onward) + 1, open.height() - 1);
    for (int y = std::max(std::min(at.y, onward) - 1, 0); y <= last; ++y)
        prefetch_memory(&open.row(y)[at.x / word_bits]);
    crowd.footprints.prefetch(crowd.footprint(actor, at).grown(actor.mover.options.speed.whole_pixels()));
}

/// One actor's frame: the `Ground` that the resolver drives it over, while everybody else stands still.
class CrowdFloor {
public:
    /// One that `is_steered` never steps on another, so it has nothing to roll back.
    CrowdFloor(CrowdData& crowd, ActorId id, bool is_steered = false)
        : crowd_(crowd), id_(id), actor_(crowd.actors[id]), start_(actor_.mover.position),
          response_(response_for(crowd.options.on_contact, is_steered)) {
        prefetch_turn(crowd, std::size_t{id} + turns_ahead);
        ++crowd.turn;
        crowd.collisions.clear();
        actor_.began = start_;
        actor_.moved_in = crowd.frame;
    }

    [[nodiscard]] bool allows(Point p) {
        if (!actor_.space->allows(p)) return false;
        return response_ != Response::slide || !meets_anything(p);
    }

    void refused(Point at, Point wanted) {
        if (response_ != Response::slide) return;
        // A diagonal step can be refused for what stands beside it.
        for (const Point step : {wanted, Point{wanted.x, 0}, Point{0, wanted.y}})
            if (actor_.space->allows(at + step) && note_meetings(at + step)) return;
    }

    [[nodiscard]] bool admits(Point from, Point to) const {
        return !crowd_.watch || crowd_.watch(id_, from, to);
    }

    [[nodiscard]] bool enter(Point p) {
        if (response_ == Response::slide) return true;
        return !note_meetings(p) || response_ == Response::report;
    }

    [[nodiscard]] Turn finish(Motion motion) {
        Turn turn{motion, actor_.mover.position, false, crowd_.collisions};
        if (response_ == Response::rollback && !crowd_.collisions.empty()) {
            actor_.mover.position = start_;
            come_to_rest(actor_.mover);
            turn.motion = {.driven = true, .blocked = true};
            turn.rolled_back = true;
        }
        if (actor_.mover.position != start_) crowd_.refile(id_);
        const bool passes = response_ == Response::report;
        for (Collision& collision : crowd_.collisions)
            describe(collision, passes ? ContactKind::graze : kind_of(turn.motion));
        return turn;
    }

private:
    /// A fast or far-sliding body looks round again as it goes, rather than test all it could reach.
    static constexpr int farthest_look = 32;
    static constexpr std::size_t turns_ahead = 6;  ///< Enough for memory to answer in time.

    [[nodiscard]] static Response response_for(Response chosen, bool is_steered) {
        const bool slides = chosen == Response::avoid || (is_steered && chosen == Response::rollback);
        return slides ? Response::slide : chosen;
    }

    /// Makes the crowd's neighbours those that the body could touch at `p`.
    void look_round(Point p) {
        if (covered_.contains(p)) return;
        const int radius = std::min(actor_.mover.options.speed.whole_pixels(), farthest_look);
        covered_ = Rect::at(p, {1, 1}).grown(radius);
        crowd_.footprints.query(crowd_.footprint(actor_, p).grown(radius), crowd_.found);
        crowd_.neighbours.clear();
        for (const ActorId id : crowd_.found) {
            if (id == id_) continue;
            prefetch_memory(&crowd_.actors[id]);
            crowd_.neighbours.push_back({id, crowd_.footprints.box(id)});
        }
    }

    [[nodiscard]] bool touched_before(Neighbour& neighbour) const {
        if (neighbour.touched_before) return *neighbour.touched_before;
        const Actor& other = crowd_.actors[neighbour.id];
        const Rect first = crowd_.footprint(actor_, start_);
        return neighbour.touched_before.emplace(
            crowd_.touch(actor_, first, other, neighbour.footprint) ||
            (other.moved_in == crowd_.frame &&
             crowd_.touch(actor_, first, other, crowd_.footprint(other, other.began))));
    }

    [[nodiscard]] bool meets(Neighbour& neighbour, Rect footprint) const {
        return !intersection(footprint, neighbour.footprint).empty() && !touched_before(neighbour) &&
               crowd_.touch(actor_, footprint, crowd_.actors[neighbour.id], neighbour.footprint);
    }

    [[nodiscard]] bool meets_solid_cell(Point p) const {
        if (!crowd_.by_cells()) return false;
        const Cell cell = crowd_.cell_at(p);
        return !crowd_.clear_cells.test(cell.x, cell.y) && cell != crowd_.cell_at(start_);
    }

    [[nodiscard]] bool meets_anything(Point p) {
        if (meets_solid_cell(p)) return true;
        look_round(p);
        for (Neighbour& neighbour : crowd_.neighbours)
            if (meets(neighbour, crowd_.footprint(actor_, p))) return true;
        return false;
    }

    /// Whether the body meets anything at `p`. Each actor or cell is noted once.
    bool note_meetings(Point p) {
        if (!meets_anything(p)) return false;
        look_round(p);
        const Rect footprint = crowd_.footprint(actor_, p);
        if (crowd_.by_cells()) {
            note_cell(p, footprint);
            return true;
        }
        for (Neighbour& neighbour : crowd_.neighbours) {
            Actor& other = crowd_.actors[neighbour.id];
            if (!meets(neighbour, footprint) || other.met_in == crowd_.turn) continue;
            other.met_in = crowd_.turn;
            crowd_.collisions.push_back({neighbour.id, {{}, p, neighbour.footprint}, {}});
        }
        return true;
    }

    void note_cell(Point p, Rect footprint) {
        const Cell cell = crowd_.cell_at(p);
        for (const Collision& earlier : crowd_.collisions)
            if (earlier.cell == cell) return;
        Collision collision{{}, {{}, p, footprint}, cell, crowd_.clear_cells.test(cell.x, cell.y) ? 1 : 2};
        for (Neighbour& neighbour : crowd_.neighbours) {
            if (neighbour.footprint != footprint) continue;
            ++collision.count;
            if (!collision.other && !touched_before(neighbour)) collision.other = neighbour.id;
        }
        crowd_.collisions.push_back(collision);
    }

    /// Turns a noted meeting, which holds the place and the other's footprint, into what the probe sees from
    /// where the frame ended; or from that place, if the body has left it behind.
    void describe(Collision& collision, ContactKind kind) const {
        const Rect footprint = collision.contact.rect;
        const Actor* other = collision.other ? &crowd_.actors[*collision.other] : nullptr;
        const Mask* shape = other != nullptr && crowd_.by_pixels(*other) ? &other->body->mask() : nullptr;
        for (const Point at : {actor_.mover.position, collision.contact.position}) {
            const Rect probe = probe_of({at, actor_.mover.options}, *actor_.body);
            const Rect seen = shape != nullptr
                                  ? overlap_rect({*shape, footprint.corner()}, probe).value_or(Rect{})
                                  : intersection(probe, footprint);
            if (seen.empty()) continue;
            collision.contact = {kind, at, seen};
            test_corners(collision.contact, probe, [&](Point p) {
                return footprint.contains(p) &&
                       (shape == nullptr || shape->solid.test(p - footprint.corner()));
            });
            return;
        }
    }

    CrowdData& crowd_;
    ActorId id_;
    Actor& actor_;
    Point start_;
    Response response_;  ///< Never `avoid`.
    Rect covered_;       ///< The positions for which the crowd's neighbours are complete.
};

}  // namespace walkbake::crowd_state
