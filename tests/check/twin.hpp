#pragma once

#include "support/random.hpp"

#include <walkbake/check/check.hpp>
#include <walkbake/check/diff.hpp>
#include <walkbake/scene/scene.hpp>

#include <array>
#include <deque>

/// The plain definitions that the checks are held against: a pixel at a time, and no shortcuts.
namespace walkbake::test {

inline constexpr std::array<Point, 4> four_ways{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

template <class Visit>
void for_each_pixel(Rect rect, Visit visit) {
    for (int y = rect.y; y < rect.bottom(); ++y)
        for (int x = rect.x; x < rect.right(); ++x)
            visit(Point{x, y});
}

template <class Allows>
Bitmap flood(Size size, Point from, Allows allows) {
    Bitmap reached(size);
    Bitmap seen(size);
    for (std::vector<Point> stack{from}; !stack.empty();) {
        const Point p = stack.back();
        stack.pop_back();
        if (!seen.rect().contains(p) || seen.test(p)) continue;
        seen.set(p.x, p.y);
        if (!allows(p)) continue;
        reached.set(p.x, p.y);
        for (const Point way : four_ways)
            stack.push_back(p + way);
    }
    return reached;
}

inline Bitmap flood(const Mask& mask, const Body& body, Point from) {
    return flood(mask.size(), from, [&](Point p) { return can_stand(mask, body, p); });
}

/// For each pixel, the fewest solid ones on a route from `from` to it, itself included.
inline std::vector<int> solid_distances(const Mask& mask, Point from) {
    const int width = mask.size().w;
    std::vector<int> distances(mask.size().area(), 1 << 30);
    distances[from.y * width + from.x] = int{mask.solid.test(from)};
    for (std::deque<Point> queue{from}; !queue.empty();) {
        const Point p = queue.front();
        queue.pop_front();
        for (const Point way : four_ways) {
            const Point q = p + way;
            const int distance = distances[p.y * width + p.x] + int{mask.solid.test(q)};
            if (!mask.solid.rect().contains(q) || distance >= distances[q.y * width + q.x]) continue;
            distances[q.y * width + q.x] = distance;
            mask.solid.test(q) ? queue.push_back(q) : queue.push_front(q);
        }
    }
    return distances;
}

/// A scene of one mask, with the body `hero`.
inline Scene scene_of(const Mask& mask, const std::string& body, std::vector<PointSpec> points) {
    Scene scene;
    scene.name = "test";
    scene.file = "test.png";
    scene.layers.push_back({std::make_shared<const Mask>(mask)});
    scene.bodies.push_back({"hero", body});
    scene.points = std::move(points);
    return scene;
}

inline Mask mask_of(Size size, std::initializer_list<Rect> walls, std::initializer_list<Rect> holes = {}) {
    Mask mask{Bitmap(size)};
    for (const Rect wall : walls)
        fill(mask.solid, wall);
    for (const Rect hole : holes)
        fill(mask.solid, hole, false);
    return mask;
}

inline World world_of(Session& session, const Scene& scene) {
    LoadOptions options;
    options.keep_faint = true;
    return {session, WorldSource::of(scene), options};
}

inline Diff diff_of(const Scene& before, const Scene& after) {
    Session session;
    const World old = world_of(session, before);
    return diff_worlds(&old, world_of(session, after)).maps.front();
}

/// The findings of one rule, or of all that are errors.
inline std::vector<Finding> findings_of(const Scene& scene, std::string_view rule = {}) {
    Session session;
    CheckResult result = check_world(world_of(session, scene)).maps.front();
    if (!result.errors.empty()) throw Error(result.errors.front());
    std::erase_if(result.findings, [&](const Finding& finding) {
        return rule.empty() ? finding.severity != Severity::error : finding.rule != rule;
    });
    return result.findings;
}

}  // namespace walkbake::test
