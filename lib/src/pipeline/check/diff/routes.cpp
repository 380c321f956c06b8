// The routes between points that an edit made longer.
#include "../explain/breach_search.hpp"
#include "revisions.hpp"

#include <walkbake/import/pattern.hpp>
#include <walkbake/path/search.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace walkbake::check {
namespace {

/// With more points than this, only the routes from the first and those that rules name are measured.
constexpr std::size_t most_paired_points = 12;

/// The shortest ways of one body in one revision, from bit to bit. Their lengths are pixels.
class ShortestWays {
public:
    ShortestWays(MapView& view, const Body& body) : view_(view), space_(view.spaces.space(body)) {}

    [[nodiscard]] const Space& space() const { return *space_; }

    std::optional<PixelPath> find(Bit from, Bit to) {
        if (!space_->free.holds(from) || !space_->free.holds(to)) return std::nullopt;
        if (!view_.info.lattice.has_tiles()) {
            if (!space_->joins(from.index(), to.index())) return std::nullopt;
            if (!pixels_) pixels_.emplace(space_->free);
            return pixels_->find(from.index(), to.index(), scratch_);
        }
        if (std::exchange(start_, from) != from)
            tiles_.emplace(space_->free.open, *view_.level->tiling(), std::span(&from, 1), Breach::nothing);
        const auto way = tiles_->to(BitArea::of(to).patch());
        if (!way) return std::nullopt;
        PixelPath path{{}, static_cast<double>(way->length)};
        for (const Bit turn : way->blockage.route)
            path.waypoints.push_back(turn.index());
        return path;
    }

private:
    MapView& view_;
    std::shared_ptr<const Space> space_;
    std::optional<PixelSearch> pixels_;
    SearchScratch scratch_;
    std::optional<BreachSearch> tiles_;
    std::optional<Bit> start_;
};

std::vector<std::pair<const SharedPoint*, const SharedPoint*>> routes_to_measure(const Revisions& revisions) {
    const auto is_stated = [&rules = revisions.map().rules](const SharedPoint& from, const SharedPoint& to) {
        return std::any_of(rules.begin(), rules.end(), [&](const Rule& rule) {
            const auto is_goal = [&](const Mention& goal) { return matches_pattern(goal.text, to.name); };
            return rule.name.text == "reachable" && !rule.from.empty() &&
                   rule.from.front().text == from.name &&
                   (rule.to.empty() || std::any_of(rule.to.begin(), rule.to.end(), is_goal));
        });
    };
    const std::vector<SharedPoint>& points = revisions.points;
    std::vector<std::pair<const SharedPoint*, const SharedPoint*>> routes;
    for (std::size_t i = 0; i < points.size(); ++i)
        for (std::size_t j = i + 1; j < points.size(); ++j)
            if (i == 0 || points.size() <= most_paired_points || is_stated(points[i], points[j]) ||
                is_stated(points[j], points[i]))
                routes.emplace_back(&points[i], &points[j]);
    return routes;
}

/// The first bit of the old route at which the body cannot stand any more, in the later revision.
std::optional<Bit> first_spot_lost(const Revisions& revisions, const PixelPath& old, const FreeSpace& now) {
    Point at = old.waypoints.front() + revisions.shift;
    for (const Point old_turn : old.waypoints) {
        const Point turn = old_turn + revisions.shift;
        while (at != turn && now.allows(at))
            at = at + Point{std::clamp(turn.x - at.x, -1, 1), std::clamp(turn.y - at.y, -1, 1)};
    }
    return now.allows(at) ? std::nullopt : std::optional(Bit::at(at));
}

}  // namespace

void add_routes(Diff& diff, const Revisions& revisions, const NamedBody& body) {
    if (revisions.points.size() < 2) return;
    ShortestWays before(*revisions.views[earlier], revisions.shape(earlier, body));
    ShortestWays after(*revisions.views[later], body.body);
    std::multimap<double, Finding, std::greater<>> by_growth;
    for (const auto& [from, to] : routes_to_measure(revisions)) {
        const auto now = after.find(from->at[later], to->at[later]);
        const auto old = now ? before.find(from->at[earlier], to->at[earlier]) : std::nullopt;
        if (!old || now->length < old->length + 0.5) continue;
        Finding finding = revisions.finding_at(
            body, first_spot_lost(revisions, *old, after.space().free).value_or(to->at[later]), "longer",
            fmt::format("the route of {} from {} to {} grew from {:.1f} to {:.1f} px",
                        text_of(revisions.map(), body), from->name, to->name, old->length, now->length));
        finding.severity = Severity::warning;
        finding.is_note = true;
        finding.subject = fmt::format("{} to {}", from->name, to->name);
        finding.details = {
            {"from", from->name}, {"to", to->name}, {"before", old->length}, {"after", now->length}};
        for (const Point turn : now->waypoints)
            finding.route.push_back(revisions.map().lattice.pixel_of(Bit::at(turn)));
        by_growth.emplace(now->length - old->length, std::move(finding));
    }
    std::size_t count = 0;
    for (auto& [growth, finding] : by_growth) {
        if (++count <= most_diff_findings) {
            diff.routes.push_back(std::move(finding));
        } else {
            ++diff.omitted;
        }
    }
}

}  // namespace walkbake::check
