#include "checker.hpp"
#include "crossing.hpp"
#include "shapes.hpp"

#include <walkbake/check/diff.hpp>
#include <walkbake/path/search.hpp>

#include <fmt/format.h>

#include <array>
#include <map>

namespace walkbake {
namespace {

using namespace check;

constexpr std::size_t most_areas = 100;
constexpr std::size_t most_findings = 50;
/// With more points than this, only the routes from the first and those that rules name are measured.
constexpr std::size_t most_paired_points = 12;

/// The pixels that are free in `first` and solid in `second`.
Change change_between(const Mask& first, const Mask& second, Size size) {
    const auto ground_of = [size](Mask mask) {
        invert(mask.solid);
        return cropped(mask.solid, Rect::at({}, size));
    };
    Change change;
    change.bits = ground_of(first);
    blend(change.bits, ground_of(second), {}, Blend::subtract);

    // A moved outline breaks into many slivers, which are one edit.
    const Regions groups = label_regions(spread(change.bits, 2));
    std::vector<Change::Area> areas(groups.count);
    for (int y = 0; y < size.h; ++y) {
        for_each_run(change.bits.row(y), [&](int begin, int end) {
            Change::Area& area = areas[groups.at(begin, y) - 1];
            area = {hull(area.rect, {begin, y, end - begin, 1}), area.pixels + end - begin};
            change.pixels += end - begin;
        });
    }
    std::stable_sort(areas.begin(), areas.end(),
                     [](const auto& a, const auto& b) { return a.pixels > b.pixels; });
    change.area_count = areas.size();
    areas.resize(std::min(areas.size(), most_areas));
    change.areas = std::move(areas);
    return change;
}

/// Indexes what there is one of in each revision.
enum Revision : std::size_t { earlier, later };

struct SharedPoint {
    std::string name;
    std::array<Point, 2> at;
};

/// Points that share a name are matched in order.
std::vector<SharedPoint> shared_points(const Level& before, const Level& after,
                                       std::span<const Mention> more) {
    std::vector<SharedPoint> points;
    std::multimap<std::string, Point> unmatched;
    for (const NamedPoint& point : before.scene().points)
        unmatched.emplace(point.name, point.at);
    for (const NamedPoint& point : after.scene().points) {
        const auto old = unmatched.lower_bound(point.name);
        if (old == unmatched.end() || old->first != point.name) continue;
        points.push_back({point.name, {old->second, point.at}});
        unmatched.erase(old);
    }
    for (const Mention& mention : more) {
        const NamedPoint point = find_point(after, mention);
        if (std::none_of(points.begin(), points.end(),
                         [&](const SharedPoint& p) { return p.name == point.name; }))
            points.push_back({point.name, {find_point(before, mention).at, point.at}});
    }
    return points;
}

/// Ground that lies in one region in each revision, or a point that lies in none in one of them.
struct Side {
    std::array<RegionId, 2> region;
    std::array<Point, 2> at;
    std::vector<std::string> points = {};
    std::int64_t positions = 0;
};

std::string describe(const Side& side) {
    if (side.points.empty()) return "the area round " + text_of(side.at[later]);
    if (side.points.size() == 1) return side.points[0];
    if (side.points.size() == 2) return fmt::format("{} and {}", side.points[0], side.points[1]);
    return fmt::format("{} and {} other points", side.points[0], side.points.size() - 1);
}

/// The place that parts two sides in one of the revisions.
struct Cut {
    Point at;
    std::optional<Blockage> blockage = {};
};

std::string describe(const Cut& cut, bool is_closed) {
    if (is_closed) return cut.blockage ? text_of(*cut.blockage) : "the way is blocked at " + text_of(cut.at);
    if (!cut.blockage || !cut.blockage->short_by) return "the way was blocked at " + text_of(cut.at);
    return fmt::format("the gap at {} was {} px too narrow", text_of(cut.at), *cut.blockage->short_by);
}

/// One body in both revisions.
class BodyDiff {
public:
    BodyDiff(const Level& before, const Level& after, const NamedBody& body,
             std::span<const SharedPoint> points)
        : level_(after), body_(body),
          points_(points), terrains_{Terrain(before.mask()), Terrain(after.mask())}, shapes_{&body.body,
                                                                                             &body.body} {
        for (const NamedBody* old : before.bodies())
            if (old->name == body.name) shapes_[earlier] = &old->body;
        for (const Revision revision : {earlier, later})
            spaces_[revision] = terrains_[revision].space(*shapes_[revision]);
    }

    void add_connections(Diff& diff) {
        const std::vector<Side> sides = find_sides();
        std::size_t count = 0;
        for (const Revision joined : {earlier, later}) {
            const Revision apart = joined == earlier ? later : earlier;
            std::map<RegionId, const Side*> mains;
            for (const Side& side : sides)
                if (side.region[apart] != no_region) mains.emplace(side.region[joined], &side);
            for (const Side& side : sides) {
                const Side* main = mains.emplace(side.region[joined], &side).first->second;
                if (main == &side || side.region[joined] == no_region) continue;
                if (++count <= most_findings) {
                    diff.connections.push_back(connection(*main, side, apart));
                } else {
                    ++diff.omitted;
                }
            }
        }
    }

    void add_routes(Diff& diff) const {
        const bool has_moved = std::any_of(points_.begin(), points_.end(),
                                           [](const auto& p) { return p.at[earlier] != p.at[later]; });
        if (points_.size() < 2 || (!has_moved && spaces_[earlier]->free == spaces_[later]->free)) return;
        const std::array searches{PixelSearch(spaces_[earlier]->free), PixelSearch(spaces_[later]->free)};
        SearchScratch scratch;
        std::multimap<double, Finding, std::greater<>> by_growth;
        for (const auto& [from, to] : routes_to_measure()) {
            if (!spaces_[later]->joins(from->at[later], to->at[later])) continue;
            const auto old = searches[earlier].find(from->at[earlier], to->at[earlier], scratch);
            const auto now =
                old ? searches[later].find(from->at[later], to->at[later], scratch) : std::nullopt;
            if (now && now->length >= old->length + 0.5)
                by_growth.emplace(now->length - old->length, longer_route(*from, *to, *old, *now));
        }
        std::size_t count = 0;
        for (auto& [growth, finding] : by_growth) {
            if (++count <= most_findings) {
                diff.routes.push_back(std::move(finding));
            } else {
                ++diff.omitted;
            }
        }
    }

private:
    /// Those with points first, in the points' order; then the largest.
    [[nodiscard]] std::vector<Side> find_sides() const {
        using Pair = std::array<RegionId, 2>;
        const Regions& old = spaces_[earlier]->regions;
        const Regions& now = spaces_[later]->regions;
        std::vector<Side> sides;
        std::map<Pair, std::size_t> named;
        for (const SharedPoint& point : points_) {
            const Pair pair{old.at(point.at[earlier]), now.at(point.at[later])};
            const bool stands = pair[earlier] != no_region && pair[later] != no_region;
            const std::size_t index = stands ? named.emplace(pair, sides.size()).first->second : sides.size();
            if (index == sides.size()) sides.push_back({pair, point.at});
            sides[index].points.push_back(point.name);
        }
        std::map<Pair, Extent> shared;
        for (int y = 0; y < std::min(old.height(), now.height()); ++y)
            for_each_overlap(old.row(y), now.row(y), [&](const auto& a, const auto& b, int begin, int end) {
                shared[{a.region, b.region}].add(begin, end, y);
            });
        const auto first_unnamed = static_cast<std::ptrdiff_t>(sides.size());
        const std::int64_t min_area = std::max<std::int64_t>(16, extent_of(body_.body).size().area());
        for (const auto& [pair, extent] : shared) {
            const Point centre = centre_of(extent.bounds);
            const Point at = Pair{old.at(centre), now.at(centre)} == pair ? centre : extent.inside;
            if (extent.pixels >= min_area && !named.contains(pair))
                sides.push_back({pair, {at, at}, {}, extent.pixels});
        }
        std::stable_sort(sides.begin() + first_unnamed, sides.end(),
                         [](const Side& a, const Side& b) { return a.positions > b.positions; });
        return sides;
    }

    /// Where the edit parted or joined two sides, and the gap there if a smaller body passes in both
    /// revisions.
    Cut find_cut(const Side& main, const Side& side, Revision apart) {
        const Space& parted = *spaces_[apart];
        const Bitmap& whole = spaces_[apart == later ? earlier : later]->free.open;
        const auto stretches = cheapest_crossing(cropped(whole, parted.free.open.rect()), parted,
                                                 main.at[apart], side.at[apart]);
        const Blockage blockage =
            measure_blockage(terrains_[apart], Gates::open, *shapes_[apart], main.at[apart], side.at[apart]);
        // No pixel is to blame where it is a point that has moved.
        if (stretches.empty()) return {blockage.at, blockage};
        const auto is_near = [&](Point p) {
            return steps_between(p, blockage.position) <= longer_side(body_.body.size());
        };
        for (const Stretch& stretch : stretches)
            if (blockage.short_by && std::any_of(stretch.begin(), stretch.end(), is_near))
                return {blockage.at, blockage};
        return {stretches.front()[stretches.front().size() / 2]};
    }

    Finding connection(const Side& main, const Side& side, Revision apart) {
        const bool is_closed = apart == later;
        const bool stands = side.region[apart] != no_region;
        const Cut cut = stands ? find_cut(main, side, apart) : Cut{side.at[apart]};
        const char* const reason_without_place =
            is_closed ? "it cannot stand there" : "it could not stand there";
        Finding finding =
            finding_at(level_, body_, cut.at,
                       fmt::format("{} can {} reach {} from {}: {}", text_of(body_),
                                   is_closed ? "no longer" : "now", describe(side), describe(main),
                                   stands ? describe(cut, is_closed) : reason_without_place));
        finding.rule = is_closed ? "closed" : "opened";
        finding.subject = fmt::format("{} to {}", describe(main), describe(side));
        finding.details = {{"from", main.points},
                           {"to", side.points},
                           {"from_at", main.at[later]},
                           {"to_at", side.at[later]}};
        if (cut.blockage) {
            show_blockage(finding, *cut.blockage, body_.body);
        } else {
            show_body(finding, body_.body, cut.at);
        }
        return finding;
    }

    [[nodiscard]] std::vector<std::pair<const SharedPoint*, const SharedPoint*>> routes_to_measure() const {
        const auto is_stated = [this](const SharedPoint& from, const SharedPoint& to) {
            const Rules& rules = level_.scene().rules;
            return std::any_of(rules.begin(), rules.end(), [&](const Rule& rule) {
                const auto is_goal = [&](const Mention& goal) { return stands_for(goal.text, to.name); };
                return rule.name.text == "reachable" && rule.from && rule.from->text == from.name &&
                       (rule.to.empty() || std::any_of(rule.to.begin(), rule.to.end(), is_goal));
            });
        };
        std::vector<std::pair<const SharedPoint*, const SharedPoint*>> routes;
        for (std::size_t i = 0; i < points_.size(); ++i) {
            for (std::size_t j = i + 1; j < points_.size(); ++j) {
                if (i == 0 || points_.size() <= most_paired_points || is_stated(points_[i], points_[j]) ||
                    is_stated(points_[j], points_[i]))
                    routes.emplace_back(&points_[i], &points_[j]);
            }
        }
        return routes;
    }

    /// Its place is the first spot of the old route that the body cannot stand on any more.
    [[nodiscard]] Finding longer_route(const SharedPoint& from, const SharedPoint& to, const PixelPath& old,
                                       const PixelPath& now) const {
        Point at = old.waypoints.front();
        for (const Point turn : old.waypoints)
            while (at != turn && spaces_[later]->free.allows(at))
                at = at + Point{std::clamp(turn.x - at.x, -1, 1), std::clamp(turn.y - at.y, -1, 1)};
        if (spaces_[later]->free.allows(at)) at = to.at[later];
        Finding finding =
            finding_at(level_, body_, at,
                       fmt::format("the route of {} from {} to {} grew from {:.1f} to {:.1f} px",
                                   text_of(body_), from.name, to.name, old.length, now.length));
        finding.rule = "longer";
        finding.severity = Severity::warning;
        finding.subject = fmt::format("{} to {}", from.name, to.name);
        finding.details = {
            {"from", from.name}, {"to", to.name}, {"before", old.length}, {"after", now.length}};
        finding.route = now.waypoints;
        return finding;
    }

    const Level& level_;
    const NamedBody& body_;
    std::span<const SharedPoint> points_;
    std::array<Terrain, 2> terrains_;
    std::array<const Body*, 2> shapes_;
    std::array<std::shared_ptr<const Space>, 2> spaces_;
};

}  // namespace

Diff diff_levels(const Level& before, const Level& after, std::span<const Mention> more_points) {
    const Size size = hull(Rect::at({}, before.size()), Rect::at({}, after.size())).size();
    require_map_size(size.w, size.h, {after.scene().file});
    if (before.scene().origin != after.scene().origin)
        after.session().warn(
            {after.scene().file},
            "the map's origin has moved, but both revisions are compared from their top-left pixels");
    const std::vector<SharedPoint> points = shared_points(before, after, more_points);

    Diff diff;
    diff.became_solid = change_between(before.mask(), after.mask(), size);
    diff.became_free = change_between(after.mask(), before.mask(), size);
    for (const NamedBody* body : after.bodies()) {
        BodyDiff comparison(before, after, *body, points);
        comparison.add_connections(diff);
        comparison.add_routes(diff);
    }
    return diff;
}

}  // namespace walkbake
