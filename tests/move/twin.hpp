#pragma once

#include "support/random.hpp"

#include <walkbake/move/mover.hpp>

#include <functional>

namespace walkbake::test {

/// The resolver's rules for held keys, written out plainly and apart from it.
struct TwinMover {
    using IsFree = std::function<bool(Point)>;

    Point position;
    Size body;
    SlideOptions options;
    std::int64_t budget = 0;
    bool blocked = false;

    /// How far along `side` the nearest way on is, through free positions. Beyond any reach if there is none.
    int way_round(const IsFree& is_free, Point keys, Point side) const {
        const int reach = options.reach.value_or((keys.x != 0 ? body.h : body.w) - 1);
        for (int k = 1; k <= reach && is_free(position + Point{side.x * k, side.y * k}); ++k)
            if (is_free(position + Point{side.x * k, side.y * k} + keys)) return k;
        return 1 << 20;
    }

    Point next_step(const IsFree& is_free, Point keys) const {
        if (keys == Point{}) return {};
        if (keys.x != 0 && keys.y != 0) {
            const bool x_free = is_free(position + Point{keys.x, 0});
            const bool y_free = is_free(position + Point{0, keys.y});
            if (is_free(position + keys) && (x_free || y_free)) return keys;
            return x_free ? Point{keys.x, 0} : Point{0, y_free ? keys.y : 0};
        }
        if (is_free(position + keys)) return keys;
        const Point one{keys.y, keys.x};
        const int this_way = way_round(is_free, keys, one);
        const int that_way = way_round(is_free, keys, Point{} - one);
        if (this_way == that_way) return {};
        const Point side = this_way < that_way ? one : Point{} - one;
        return std::min(this_way, that_way) == 1 ? side + keys : side;
    }

    /// One frame. Returns each pixel that it entered.
    std::vector<Point> hold(const IsFree& is_free, Point keys) {
        std::vector<Point> entered;
        budget += options.speed.units;
        for (Point step = next_step(is_free, keys); step != Point{}; step = next_step(is_free, keys)) {
            const bool dear = step.x != 0 && step.y != 0 && options.diagonal == Diagonal::normalized;
            blocked = false;
            if (budget < (dear ? 92682 : 65536)) return entered;
            budget -= dear ? 92682 : 65536;
            position = position + step;
            entered.push_back(position);
        }
        budget = 0;
        blocked = keys != Point{};
        return entered;
    }
};

inline Point random_keys(Random& random) {
    return random.point_in({-1, -1, 3, 3});
}

inline SlideOptions random_options(Random& random, int fastest) {
    SlideOptions options{Speed::pixels(random.between(1, 4 * (random.percent(20) ? fastest : 5)) / 4.0)};
    if (random.percent(30)) options.reach = random.between(0, 30);
    if (random.percent(30)) options.diagonal = Diagonal::full;
    return options;
}

}  // namespace walkbake::test
