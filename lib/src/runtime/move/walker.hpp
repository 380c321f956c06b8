#pragma once

#include "crowd_data.hpp"

#include <walkbake/path/line.hpp>

namespace walkbake::crowd_state {

/// An actor with a goal, and the spots that it moves among: pixels or cells alike.
class Walker {
public:
    Walker(CrowdData& crowd, ActorId id)
        : crowd_(crowd), id_(id), actor_(crowd.actors[id]), errand_(*actor_.errand) {
        if (crowd.tiles != nullptr) floor_.emplace(*crowd.tiles);
        constexpr int least_span = 4;  // Pixels.
        const Rect own = box_at({});
        span_ = floor_ ? 1 : std::max({own.w, own.h, least_span});
    }

    [[nodiscard]] CrowdData& crowd() const { return crowd_; }
    [[nodiscard]] ActorId id() const { return id_; }
    [[nodiscard]] const Actor& actor() const { return actor_; }
    [[nodiscard]] Errand& errand() const { return errand_; }
    [[nodiscard]] bool on_tiles() const { return floor_.has_value(); }
    [[nodiscard]] std::int64_t now() const { return static_cast<std::int64_t>(crowd_.frame); }

    /// Its length in spots, which distances are measured by.
    [[nodiscard]] int span() const { return span_; }
    /// The frames that it takes to go that far, which times are measured by.
    [[nodiscard]] std::int64_t beat() const {
        constexpr std::int64_t least = 6;
        const std::int64_t pixels = floor_ ? floor_->tiling().cell_size.w : span_;
        return std::max(pixels * Speed::one_pixel / actor_.mover.options.speed.units, least);
    }

    [[nodiscard]] Rect box_at(Point spot) const { return crowd_.footprint(actor_, spot); }
    [[nodiscard]] Point after(Point spot, Point step) const {
        return floor_ ? floor_->after(spot, step) : spot + step;
    }
    [[nodiscard]] Point step_to(Point spot, Point next) const {
        return floor_ ? floor_->step_to(spot, next) : next - spot;
    }

    /// Whether the map lets it take that step.
    [[nodiscard]] bool can_step(Point spot, Point step) const {
        if (floor_) return floor_->can_step(spot, step);
        const FreeSpace& space = *actor_.space;
        if (!space.allows(spot + step)) return false;
        return !is_slanted(step) || space.allows(spot + Point{step.x, 0}) ||
               space.allows(spot + Point{0, step.y});
    }

    /// Whether there are walls on two opposite sides of `spot`, too close for several to pass abreast.
    [[nodiscard]] bool is_hemmed_in(Point spot) const {
        const Bitmap& open = floor_ ? crowd_.tiles->walkable : actor_.space->open;
        const auto has_wall = [&](Point step) {
            return !open.test(spot + step) || !open.test(spot + step + step);
        };
        return (has_wall({span_, 0}) && has_wall({-span_, 0})) ||
               (has_wall({0, span_}) && has_wall({0, -span_}));
    }

    [[nodiscard]] bool touches(Rect own, const Hindrance& body) const {
        return crowd_.touch(actor_, own, crowd_.actors[body.id], body.box);
    }

    /// The pixel that stands for a spot, and the reverse.
    [[nodiscard]] Point pixel_of(Point spot) const {
        return floor_ ? floor_->tiling().centre_of(as_cell(spot)) : spot;
    }
    [[nodiscard]] Point spot_at(Point pixel) const {
        return floor_ ? as_point(floor_->tiling().cell_at(pixel)) : pixel;
    }

    [[nodiscard]] bool is_at_goal(Point spot) const {
        const Point gap = pixel_of(spot) - errand_.goal;
        const double within = errand_.options.within;
        return spot == spot_at(errand_.goal) || static_cast<double>(dot(gap, gap)) <= within * within;
    }

private:
    CrowdData& crowd_;
    ActorId id_;
    Actor& actor_;
    Errand& errand_;
    std::optional<TileFloor> floor_;
    int span_ = 1;
};

/// Brings the walker's signals up to date, after it has moved or its way has changed.
void show_signals(const Walker& walker);

/// Plans the walker's way out of the crowd's `lanes`, into its `escape`. It may lead through those of the
/// crowd's `bodies` that have a toll. `pushed` is the heading of whom it yields to, and `budget` is in nodes
/// of a `SideSearch`.
[[nodiscard]] bool plan_escape(const Walker& walker, Point spot, Point pushed, int budget);

/// Replaces the start of the walker's `way` with one round the crowd's `bodies` and `lanes`.
[[nodiscard]] bool plan_way_round(const Walker& walker, Point spot, int budget);

}  // namespace walkbake::crowd_state
