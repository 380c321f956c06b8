#pragma once

#include <walkbake/core/distance.hpp>
#include <walkbake/space/body.hpp>
#include <walkbake/space/regions.hpp>

namespace walkbake::check {

/// `body` with `by` pixels added to its width and height, which stay at least 1. A sprite is dilated or
/// eroded by a square, and is one pixel once nothing is left of it. The result must be within the limits.
[[nodiscard]] Body resized(const Body& body, int by);

/// Whether `outer` covers every pixel of `inner` when both have one position.
[[nodiscard]] bool covers(const Body& outer, const Body& inner);

/// The box round the body's pixels, relative to its position.
[[nodiscard]] Rect extent_of(const Body& body);

[[nodiscard]] inline int longer_side(Size size) {
    return std::max(size.w, size.h);
}

[[nodiscard]] inline Point centre_of(Rect rect) {
    return {rect.x + rect.w / 2, rect.y + rect.h / 2};
}

[[nodiscard]] inline bool overlap(Rect a, Rect b) {
    return !intersection(a, b).empty();
}

/// The larger of the distances along x and along y.
[[nodiscard]] inline int steps_between(Point a, Point b) {
    return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y});
}

/// Dilation: each set bit also sets those at every one of `offsets`, which must hold (0,0).
[[nodiscard]] Bitmap spread(Bitmap bits, Rect offsets);
[[nodiscard]] inline Bitmap spread(Bitmap bits, int radius) {
    return spread(std::move(bits), Rect{0, 0, 1, 1}.grown(radius));
}

/// Calls `visit(run, y)` for each run in reading order.
template <class Visit>
void for_each_labelled_run(const Regions& regions, Visit visit) {
    for (int y = 0; y < regions.height(); ++y)
        for (const Regions::Run& run : regions.row(y))
            visit(run, y);
}

/// Calls `visit(a, b, begin, end)` for each stretch of a row that lies in both a run `a`, moved right by
/// `shift`, and a run `b`.
template <class Visit>
void for_each_overlap(std::span<const Regions::Run> first, int shift, std::span<const Regions::Run> second,
                      Visit visit) {
    for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
        const int begin = std::max<int>(a->begin + shift, b->begin);
        const int end = std::min<int>(a->end + shift, b->end);
        if (begin < end) visit(*a, *b, begin, end);
        if (a->end + shift == end) {
            ++a;
        } else {
            ++b;
        }
    }
}

/// The labelled pixel nearest to `centre`, at most `radius` from it, for which `counts(region, pixel)`.
template <class Counts>
[[nodiscard]] std::optional<Point> nearest_within(const Regions& regions, Point centre, int radius,
                                                  Counts counts) {
    std::optional<Point> best;
    std::int64_t limit = std::int64_t{radius} * radius + 1;
    for (int y = std::max(0, centre.y - radius); y <= std::min(regions.height() - 1, centre.y + radius);
         ++y) {
        for (const Regions::Run& run : regions.row(y)) {
            const Point nearest{std::clamp<int>(centre.x, run.begin, run.end - 1), y};
            if (squared_distance(nearest, centre) >= limit || !counts(run.region, nearest)) continue;
            limit = squared_distance(nearest, centre);
            best = nearest;
        }
    }
    return best;
}

/// The size and place of a set of pixels.
struct Extent {
    std::int64_t pixels = 0;
    Rect bounds;
    Point inside;  ///< One of the pixels: the middle of the longest run.
    int longest = 0;

    void add(int begin, int end, int y) {
        pixels += end - begin;
        bounds = hull(bounds, {begin, y, end - begin, 1});
        if (end - begin <= longest) return;
        longest = end - begin;
        inside = {(begin + end) / 2, y};
    }
};

/// Indexed by region.
[[nodiscard]] std::vector<Extent> extents_of(const Regions& regions);

/// The bits of the regions that are `chosen`, which is indexed by region.
[[nodiscard]] Bitmap bits_of(const Regions& regions, Size size, const std::vector<bool>& chosen);

}  // namespace walkbake::check
