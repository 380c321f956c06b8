// `unreachable` and `contained`: the rules that a way breaks by being there.
#include "../checker.hpp"
#include "../crossing.hpp"
#include "../shapes.hpp"

#include <walkbake/path/search.hpp>

#include <fmt/format.h>

namespace walkbake::check {
namespace {

/// One leak in an outer wall may lead to many stretches of the edge, and each takes a search to tell.
constexpr std::size_t most_openings = 64;
constexpr std::size_t most_leaks = 10;

/// Describes the ways that one body finds from one start.
class Leaks {
public:
    Leaks(Checker& checker, const Rule& rule, const NamedBody& body)
        : start(checker.start_of(rule)), reach(checker.play(rule, body.body, start.at)), checker_(checker),
          rule_(rule), body_(body) {}

    [[nodiscard]] std::optional<Narrows> narrows_to(Point goal) const {
        return find_narrows(checker_.terrain(), body_.body, reach.shut, start.at, goal);
    }

    /// A finding with the route to `goal`, by way of its narrowest place.
    Finding& add(Point at, std::string message, Point goal, const std::optional<Narrows>& narrows) {
        Finding& finding = checker_.add(rule_, body_, at, std::move(message));
        finding.details = {{"from", start.name},
                           {"narrowest", narrows ? Detail::Value(narrows->at) : Detail::Value()},
                           {"spare", narrows ? Detail::Value(narrows->spare) : Detail::Value()}};
        finding.route = {start.at};
        if (narrows && narrows->is_gap) extend(finding.route, narrows->position);
        extend(finding.route, goal);
        show_body(finding, body_.body, narrows && narrows->at == at ? narrows->position : goal);
        return finding;
    }

    const NamedPoint start;
    const Reach reach;

private:
    void extend(std::vector<Point>& route, Point goal) {
        if (!search_) search_.emplace(reach.space->free);
        if (const auto path = search_->find(route.back(), goal, scratch_))
            route.insert(route.end(), path->waypoints.begin() + 1, path->waypoints.end());
    }

    Checker& checker_;
    const Rule& rule_;
    const NamedBody& body_;
    std::optional<PixelSearch> search_;
    SearchScratch scratch_;
};

std::string describe(const Narrows& narrows) {
    return fmt::format("the way is narrowest at {}, with {} px to spare", text_of(narrows.at), narrows.spare);
}

/// A position from which the body touches `pixel` of the map's edge.
struct Touch {
    Point position;
    Point pixel;
};

/// The touches of one side of the map outside `except`, from left to right or from top to bottom.
std::vector<Touch> touches_of_side(const Reach& reach, const Body& body, std::span<const Rect> except,
                                   bool is_row, bool is_far) {
    const auto turned = [is_row](Point p) { return is_row ? p : Point{p.y, p.x}; };
    const Size map = reach.space->free.size();
    const Point size = turned({map.w, map.h});
    const Rect extent = extent_of(body);
    const Point first = turned(extent.corner());
    const Point last = turned({extent.right() - 1, extent.bottom() - 1});
    const int edge = is_far ? size.y - 1 : 0;
    const int depth = is_far ? last.y : first.y;

    std::vector<int> rim;  // The body's outermost pixels, the middle ones first.
    for (int along = first.x; along <= last.x; ++along)
        if (body.mask().solid.test(turned({along, depth}) + body.anchor())) rim.push_back(along);
    std::rotate(rim.begin(), rim.begin() + static_cast<std::ptrdiff_t>(rim.size() / 2), rim.end());

    std::vector<bool> is_excepted(size.x);
    for (int along = 0; along < size.x; ++along)
        is_excepted[along] = std::any_of(except.begin(), except.end(), [&](Rect rect) {
            return rect.contains(turned({along, edge}));
        });
    std::vector<Touch> touches;
    for (int along = 0; along < size.x; ++along) {
        const Point position = turned({along, edge - depth});
        if (!reach.holds(position)) continue;
        const auto hit =
            std::find_if(rim.begin(), rim.end(), [&](int offset) { return !is_excepted[along + offset]; });
        if (hit != rim.end()) touches.push_back({position, turned({along + *hit, edge})});
    }
    return touches;
}

/// Clockwise from the top-left corner.
std::vector<Touch> touches_of_edge(const Reach& reach, const Body& body, std::span<const Rect> except) {
    std::vector<Touch> touches;
    for (int side = 0; side < 4; ++side) {
        auto more = touches_of_side(reach, body, except, side % 2 == 0, side == 1 || side == 2);
        if (side >= 2) std::reverse(more.begin(), more.end());
        touches.insert(touches.end(), more.begin(), more.end());
    }
    return touches;
}

/// A stretch of the edge that the body can touch.
struct Opening {
    Touch touch;
    /// A hole in a wall that runs along the edge, which is the leak itself. The way to a longer stretch has
    /// its leak further in.
    bool is_hole = false;
    std::int64_t distance = 0;
};

/// The long ones first, each kind from the nearest on.
std::vector<Opening> openings_of(const std::vector<Touch>& touches, const Leaks& leaks, int body_side) {
    std::vector<Point> positions;
    for (const Touch& touch : touches)
        positions.push_back(touch.position);
    const auto distances = rough_distances(leaks.reach.space->regions, leaks.start.at, positions);

    std::vector<std::vector<std::size_t>> stretches;
    const auto adjoin = [&](std::size_t a, std::size_t b) {
        return steps_between(positions[a], positions[b]) <= body_side;
    };
    for (std::size_t i = 0; i < touches.size(); ++i) {
        if (i == 0 || !adjoin(i - 1, i)) stretches.emplace_back();
        stretches.back().push_back(i);
    }
    if (stretches.size() > 1 && adjoin(0, touches.size() - 1)) {
        stretches.back().insert(stretches.back().end(), stretches.front().begin(), stretches.front().end());
        stretches.erase(stretches.begin());
    }

    std::vector<Opening> openings;
    for (const auto& stretch : stretches) {
        const bool is_hole = std::cmp_less_equal(stretch.size(), 4 * std::max(body_side, 16));
        const std::size_t nearest =
            *std::min_element(stretch.begin(), stretch.end(),
                              [&](std::size_t a, std::size_t b) { return distances[a] < distances[b]; });
        openings.push_back(
            {touches[is_hole ? stretch[stretch.size() / 2] : nearest], is_hole, distances[nearest]});
    }
    std::stable_sort(openings.begin(), openings.end(), [](const Opening& a, const Opening& b) {
        return std::pair(a.is_hole, a.distance) < std::pair(b.is_hole, b.distance);
    });
    openings.resize(std::min(openings.size(), most_openings));
    return openings;
}

/// A goal close to a wall keeps the rule from ever failing, though the body may walk right up to it.
void warn_if_touched(Checker& checker, const Rule& rule, const NamedBody& body, const Reach& reach,
                     const NamedPoint& goal) {
    const Bitmap& pixels = body.body.mask().solid;
    for (int i = 0; i < pixels.size().area(); ++i) {
        const Point pixel{i % pixels.width(), i / pixels.width()};
        const Point position = goal.at + body.body.anchor() - pixel;
        if (!pixels.test(pixel) || !reach.holds(position)) continue;
        Rule mild = rule;
        mild.severity = Severity::warning;
        require_fit(checker, mild, body, goal, reach.shut);
        return;
    }
}

}  // namespace

void check_unreachable(Checker& checker, const Rule& rule, const NamedBody& body) {
    const std::vector<NamedPoint> goals = checker.goals_of(rule);
    checker.warn_unless_any(goals, rule);
    Leaks leaks(checker, rule, body);
    if (!require_fit(checker, rule, body, leaks.start, leaks.reach.shut)) return;
    for (const NamedPoint& goal : goals) {
        if (!leaks.reach.holds(goal.at)) {
            warn_if_touched(checker, rule, body, leaks.reach, goal);
            continue;
        }
        const auto narrows = leaks.narrows_to(goal.at);
        Finding& finding =
            leaks.add(narrows ? narrows->at : goal.at,
                      fmt::format("{} can reach {}, but must not: {}", text_of(body), goal.name,
                                  narrows ? describe(*narrows) : "the way is wide open"),
                      goal.at, narrows);
        finding.subject = fmt::format("{} to {}", leaks.start.name, goal.name);
        finding.details.insert(finding.details.begin() + 1, {"to", goal.name});
    }
}

void check_contained(Checker& checker, const Rule& rule, const NamedBody& body) {
    Leaks leaks(checker, rule, body);
    if (!require_fit(checker, rule, body, leaks.start, leaks.reach.shut)) return;
    const std::vector<Touch> touches = touches_of_edge(leaks.reach, body.body, rule.except);
    if (touches.empty()) return;

    const int side = longer_side(body.body.size());
    std::vector<Point> reported;
    const auto is_reported = [&](Point place) {
        return std::any_of(reported.begin(), reported.end(),
                           [&](Point at) { return steps_between(at, place) <= 2 * side; });
    };
    // Where much of the edge is in reach the body is simply outside, and gaps between things there are no
    // holes.
    const Size map = checker.level().size();
    const bool is_outside = std::cmp_greater(2 * touches.size(), map.w + map.h);
    for (const Opening& opening : openings_of(touches, leaks, side)) {
        const auto narrows = leaks.narrows_to(opening.touch.position);
        const bool has_gap = narrows && narrows->is_gap;
        if (has_gap && is_reported(narrows->at)) continue;
        const Point at = has_gap && !opening.is_hole ? narrows->at : opening.touch.pixel;
        std::string message =
            fmt::format("{} can get to the map's edge at {}", text_of(body), text_of(opening.touch.pixel));
        if (has_gap) message += ": " + describe(*narrows);
        leaks.add(at, std::move(message), opening.touch.position, narrows)
            .details.push_back({"edge", opening.touch.pixel});
        reported.push_back(at);
        if (is_outside || reported.size() == most_leaks) break;
    }
}

}  // namespace walkbake::check
