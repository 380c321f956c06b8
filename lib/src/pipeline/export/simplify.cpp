// Douglas and Peucker's line reduction (1973), kept free of crossings as in Saalfeld, "Topologically
// consistent line simplification with the Douglas-Peucker algorithm" (1999): a shortcut is taken only if it
// sweeps over no other corner.

#include "outlines.hpp"

#include <array>

namespace walkbake::exports {
namespace {

/// Splitting at the farthest corner can be quadratic, as on a spiral. From this depth on, chains are halved.
constexpr int max_uneven_depth = 24;

std::int64_t dot(Point a, Point b) {
    return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y;
}

std::int64_t floor_quotient(std::int64_t a, std::int64_t positive) {
    return a / positive - (a % positive < 0 ? 1 : 0);
}

/// The points whose dot product with `axis` is from `low` to `high`.
struct Band {
    Point axis;
    std::int64_t low = 0;
    std::int64_t high = 0;

    Band(Point direction, Point first) : axis(direction), low(dot(direction, first)), high(low) {}

    void include(Point p) {
        low = std::min(low, dot(axis, p));
        high = std::max(high, dot(axis, p));
    }
    /// Narrows [left, right] to the band in row `y`, which the band must reach.
    void clip(int y, std::int64_t& left, std::int64_t& right) const {
        if (axis.x == 0) return;
        const std::int64_t rest = std::int64_t{axis.y} * y;
        const std::int64_t scale = std::abs(axis.x);
        left = std::max(left, -floor_quotient(axis.x > 0 ? rest - low : high - rest, scale));
        right = std::min(right, floor_quotient(axis.x > 0 ? high - rest : rest - low, scale));
    }
};

/// Whether a convex area round `chain` holds no corner but the chain's own.
bool stands_alone(std::span<const Point> chain, const Bitmap& corners) {
    const Point line = chain.back() - chain.front();
    Band along(line, chain.front());
    Band across({-line.y, line.x}, chain.front());
    Rect box;
    for (const Point p : chain) {
        along.include(p);
        across.include(p);
        box = hull(box, Rect::at(p, {1, 1}));
    }
    std::size_t count = 0;
    for (int y = box.y; y < box.bottom(); ++y) {
        std::int64_t left = box.x;
        std::int64_t right = box.right() - 1;
        along.clip(y, left, right);
        across.clip(y, left, right);
        if (left <= right)
            count += count_run(corners.row(y), static_cast<int>(left), static_cast<int>(right) + 1);
    }
    return count == chain.size();
}

double squared_distance(Point p, Point a, Point b) {
    const Point line = b - a;
    const std::int64_t along = dot(p - a, line);
    if (along <= 0) return static_cast<double>(dot(p - a, p - a));
    if (along >= dot(line, line)) return static_cast<double>(dot(p - b, p - b));
    const auto across = static_cast<double>(dot(p - a, {-line.y, line.x}));
    return across * across / static_cast<double>(dot(line, line));
}

/// Appends the corners of `chain` that stay, but for its last.
void reduce(std::span<const Point> chain, const Corners& corners, double tolerance, int depth, Ring& kept) {
    std::size_t farthest = chain.size() / 2;
    double worst = 0;
    for (std::size_t i = 1; i + 1 < chain.size(); ++i) {
        const double distance = squared_distance(chain[i], chain.front(), chain.back());
        if (distance > worst) {
            worst = distance;
            farthest = i;
        }
    }
    // Between two shared corners, the other ring could take the very same shortcut.
    const bool is_shared = corners.shared.test(chain.front()) && corners.shared.test(chain.back());
    if (chain.size() == 2 ||
        (worst <= tolerance * tolerance && !is_shared && stands_alone(chain, corners.all))) {
        kept.push_back(chain.front());
        return;
    }
    const std::size_t split = depth < max_uneven_depth ? farthest : chain.size() / 2;
    reduce(chain.first(split + 1), corners, tolerance, depth + 1, kept);
    reduce(chain.subspan(split), corners, tolerance, depth + 1, kept);
}

/// One corner on each side of the bounding box; four different ones.
std::array<Point, 4> extremes_of(const Ring& ring) {
    std::array<Point, 4> extremes;
    Point outward{0, -1};
    for (Point& extreme : extremes) {
        const Point next{-outward.y, outward.x};
        extreme = *std::max_element(ring.begin(), ring.end(), [&](Point a, Point b) {
            return std::pair(dot(a, outward), -dot(a, next)) < std::pair(dot(b, outward), -dot(b, next));
        });
        outward = next;
    }
    return extremes;
}

}  // namespace

Ring simplified(const Ring& ring, const Corners& corners, double tolerance) {
    const std::array<Point, 4> extremes = extremes_of(ring);
    Ring loop = ring;
    std::rotate(loop.begin(), std::find(loop.begin(), loop.end(), extremes[0]), loop.end());
    loop.push_back(extremes[0]);

    Ring kept;
    std::size_t first = 0;
    for (std::size_t i = 1; i < loop.size(); ++i) {
        if (corners.shared.test(loop[i]) || std::count(extremes.begin(), extremes.end(), loop[i]) > 0) {
            reduce(std::span(loop).subspan(first, i - first + 1), corners, tolerance, 0, kept);
            first = i;
        }
    }
    return kept;
}

}  // namespace walkbake::exports
