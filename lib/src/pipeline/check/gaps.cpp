#include "gaps.hpp"

#include "crossing.hpp"
#include "shapes.hpp"

namespace walkbake::check {
namespace {

constexpr int near_miss = 4;
constexpr int widest_narrows = 512;

/// The least of 1 to `most` that `holds`, if all greater ones do too; `most` + 1 if none does.
template <class Holds>
int least_that(int most, Holds holds, int first_try = 1) {
    int low = 0;
    int high = first_try;
    while (high <= most && !holds(high)) {
        low = high;
        high = high == most ? most + 1 : std::min(2 * high, most);
    }
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        (holds(middle) ? high : low) = middle;
    }
    return high;
}

Point middle_of(const Stretch& stretch) {
    return stretch[stretch.size() / 2];
}

/// One journey, tried by smaller and smaller bodies.
class Shrinking {
public:
    Shrinking(Terrain& terrain, Gates gates, const Body& body, Point from, Point to, int margin)
        : terrain_(terrain), gates_(gates), body_(body), from_(from), to_(to), margin_(margin) {}

    Blockage measure() {
        const std::optional<int> least = least_shrink();
        return least ? gap(*least) : wall();
    }

private:
    [[nodiscard]] Body shrunk(int by) const { return resized(body_, margin_ - by); }

    Reach reach(const Body& body) {
        if (gates_ == Gates::played) return terrain_.play(body, from_);
        const auto space = terrain_.space(body);
        return {space, space->regions.at(from_), {}};
    }

    std::optional<int> least_shrink() {
        const int most = longer_side(body_.size()) + margin_ - 1;
        std::vector<Body> stopped;
        const auto passes = [&](int by) {
            Body body = shrunk(by);
            // Where a body is stopped, so is any that covers it.
            if (std::any_of(stopped.rbegin(), stopped.rend(),
                            [&](const Body& each) { return covers(body, each); }))
                return false;
            if (reach(body).holds(to_)) return true;
            stopped.push_back(std::move(body));
            return false;
        };
        // Most goals are missed by little or sealed off, and one pixel shows the latter at once.
        int least = least_that(std::min(most, near_miss), passes);
        if (least > near_miss) least = passes(most) ? least_that(most, passes) : most + 1;
        // Boxes nest. But an ellipse may stick out of the next larger one, whose centre is half a pixel away,
        // and a sprite need not hold its own middle; so a larger body may pass where a smaller one does not.
        if (body_.shape() != Body::Shape::box)
            for (int by = least - 1; by >= 1; --by)
                if (passes(by)) least = by;
        return least <= most ? std::optional(least) : std::nullopt;
    }

    /// What `small` gets to and the larger body does not, with the same gates shut: the goal, or a key to it.
    Point first_missed(const Body& small, const Reach& large) {
        const auto space = terrain_.space(small, large.shut);
        if (space->joins(from_, to_)) return to_;
        std::optional<Point> spare_key;
        for (const std::size_t lock : large.shut) {
            for (const NamedPoint& key : terrain_.locks()[lock].keys) {
                const auto spot = terrain_.key_spot(*space, space->regions.at(from_), key.at);
                if (!spot || terrain_.has_key(large, key.at)) continue;
                if (!terrain_.play(small, from_, lock).holds(to_)) return *spot;
                if (!spare_key) spare_key = spot;
            }
        }
        return spare_key.value_or(to_);
    }

    Blockage gap(int short_by) {
        const Body small = shrunk(short_by);
        // A larger body that does not even stand at the ends shows no gap, so the next that does is taken.
        Reach large;
        for (int by = short_by - 1; by >= 0; --by) {
            large = reach(shrunk(by));
            if (large.region != no_region && terrain_.space(shrunk(by))->free.allows(to_)) break;
        }
        const Point goal = first_missed(small, large);
        const auto stretches =
            cheapest_crossing(terrain_.space(small, large.shut)->free.open, *large.space, from_, goal);
        const Point position = stretches.empty() ? goal : middle_of(stretches.front());
        return {short_by, std::nullopt, position + centre_of(extent_of(small)), position};
    }

    Blockage wall() {
        Bitmap everywhere(terrain_.mask().size());
        invert(everywhere);
        const auto stretches = cheapest_crossing(everywhere, *reach(Body()).space, from_, to_);
        int thickness = 0;
        for (const Stretch& stretch : stretches)
            thickness += static_cast<int>(stretch.size());
        const Point at = stretches.empty() ? to_ : stretches.front().front();
        return {std::nullopt, thickness, at, at};
    }

    Terrain& terrain_;
    Gates gates_;
    const Body& body_;
    Point from_;
    Point to_;
    int margin_;
};

/// The position nearest to `end` that has room to `spare`, if one is close. An end is often against a wall,
/// which says nothing of the way. Looks only at the end's surroundings.
std::optional<Point> step_clear(const Space& plain, Point end, int spare) {
    const Rect view = Rect::at(end, {1, 1}).grown(2 * spare + 2);
    const Regions roomy = label_regions(with_room(cropped(plain.free.open, view), spare).open);
    const auto near = nearest_within(roomy, end - view.corner(), spare + 1,
                                     [&](RegionId, Point p) { return plain.joins(end, p + view.corner()); });
    return near ? std::optional(*near + view.corner()) : std::nullopt;
}

}  // namespace

Blockage measure_blockage(Terrain& terrain, Gates gates, const Body& body, Point from, Point to, int margin) {
    return Shrinking(terrain, gates, body, from, to, margin).measure();
}

std::optional<Narrows> find_narrows(Terrain& terrain, const Body& body, const Shut& shut, Point from,
                                    Point to) {
    struct Way {
        std::shared_ptr<const Space> space;
        std::optional<Point> from;
        std::optional<Point> to;
    };
    const auto plain = terrain.space(body, shut);
    const auto way_with = [&](int spare) {
        return Way{terrain.space(body, shut, spare), step_clear(*plain, from, spare),
                   step_clear(*plain, to, spare)};
    };
    // The room at the ends is cheap to find, and bounds the search over the whole map.
    const int too_much_for_ends = least_that(widest_narrows, [&](int spare) {
        return !step_clear(*plain, to, spare) || !step_clear(*plain, from, spare);
    });
    const auto is_stopped = [&](int spare) {
        const Way way = way_with(spare);
        return !way.from || !way.to || !way.space->joins(*way.from, *way.to);
    };
    const int too_much = least_that(too_much_for_ends - 1, is_stopped, std::max(1, too_much_for_ends - 1));
    if (too_much > widest_narrows) return std::nullopt;

    const Way open = way_with(too_much - 1);
    const Way closed = way_with(too_much);
    const auto end = [&](const std::optional<Point>& roomier, Point end_of_open) {
        return roomier && open.space->joins(*roomier, end_of_open) ? *roomier : end_of_open;
    };
    const auto stretches = cheapest_crossing(open.space->free.open, *closed.space,
                                             end(closed.from, *open.from), end(closed.to, *open.to));
    // Of equally narrow places the last is the likeliest leak: the others are the level's own doors.
    const Point position = stretches.empty() ? to : middle_of(stretches.back());
    return Narrows{position, position + centre_of(extent_of(body)), too_much - 1, closed.from && closed.to};
}

}  // namespace walkbake::check
