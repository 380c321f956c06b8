#include "bottleneck.hpp"

#include "../shapes.hpp"
#include "least_that.hpp"
#include "thinnest_wall.hpp"

#include <walkbake/core/limits.hpp>

namespace walkbake::check {
namespace {

constexpr int widest_bottleneck = 512;

/// The part of the map in `view`, with what lies outside the map solid.
Mask mask_in(const Map& map, const Shut& shut, Rect view) {
    Mask part{Bitmap(view.size())};
    invert(part.solid);
    fill(part.solid, map.mask().solid.rect().moved(Point{} - view.corner()), false);
    blend(part.solid, map.mask().solid, Point{} - view.corner(), Blend::unite);
    for (const std::size_t gate : shut)
        blend(part.solid, map.gates()[gate].area.mask.solid, map.gates()[gate].area.at - view.corner(),
              Blend::unite);
    return part;
}

/// The position nearest to `end` at which `body` could be `spare` pixels larger, if one is close. An end is
/// often against a wall, which says nothing of the way. Looks only at the end's surroundings.
std::optional<Point> step_clear(Spaces& spaces, const Body& body, const Shut& shut, Point end, int spare) {
    if (spare == 0) return end;
    const auto plain = spaces.space(body, shut);
    const Body larger = resized(body, spare);
    const Rect view = hull(larger.box_at(end), Rect::at(end, {1, 1})).grown(spare + 1);
    const Regions roomy = label_regions(free_space(mask_in(spaces.map(), shut, view), larger).open);
    const auto nearest = nearest_within(roomy, end - view.corner(), spare + 1, [&](RegionId, Point p) {
        return plain->joins(end, p + view.corner());
    });
    return nearest ? std::optional(*nearest + view.corner()) : std::nullopt;
}

}  // namespace

std::optional<Bottleneck> find_bottleneck(Spaces& spaces, const Body& body, const Shut& shut, Point from,
                                          Point to) {
    struct Trial {
        std::shared_ptr<const Space> space;
        std::optional<Point> from;
        std::optional<Point> to;
    };
    const auto clear_of = [&](Point end, int spare) { return step_clear(spaces, body, shut, end, spare); };
    const auto way_with = [&](int spare) {
        return Trial{spaces.space(resized(body, spare), shut), clear_of(from, spare), clear_of(to, spare)};
    };
    const auto is_stopped = [&](int spare) {
        const Trial way = way_with(spare);
        return !way.from || !way.to || !way.space->joins(*way.from, *way.to);
    };
    // The room at the ends is cheap to find, and bounds the search over the whole map.
    const int widest = std::min(widest_bottleneck, limits::body_side - longer_side(body.size()));
    const int room_at_ends =
        least_that(widest, [&](int spare) { return !clear_of(to, spare) || !clear_of(from, spare); }) - 1;
    const int too_much = least_that(room_at_ends, is_stopped, std::max(1, room_at_ends));
    if (too_much > widest) return std::nullopt;

    const Trial open = way_with(too_much - 1);
    const Trial closed = way_with(too_much);
    const auto end = [&](const std::optional<Point>& roomier, Point end_of_open) {
        return roomier && open.space->joins(*roomier, end_of_open) ? *roomier : end_of_open;
    };
    const auto stretches =
        thinnest_wall(open.space->free.open, *closed.space, end(closed.from, open.from.value_or(from)),
                      end(closed.to, open.to.value_or(to)));
    // Of equally narrow places the last is the likeliest leak: the others are the level's own doors.
    Point position = stretches.empty() ? to : middle_of(stretches.back());
    // An ellipse may stick out of a larger one by a pixel.
    const auto plain = spaces.space(body, shut);
    const auto is_on_the_way = [&](RegionId, Point p) { return plain->joins(from, p); };
    position = nearest_within(plain->regions, position, 2, is_on_the_way).value_or(to);
    return Bottleneck{position, position + centre_of(extent_of(body)), too_much - 1,
                      closed.from && closed.to};
}

}  // namespace walkbake::check
