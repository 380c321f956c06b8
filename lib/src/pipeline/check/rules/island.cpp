#include "../explain/blockage_finder.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// Each takes a search of its own, so only the largest are measured.
constexpr std::size_t most_islands = 32;

/// By region, whether a link lands there, or a rule says already if `body` should get there.
std::vector<bool> regions_spoken_for(const Checker& checker, const MapView& view, const NamedBody& body,
                                     const Regions& regions) {
    std::vector<bool> spoken_for(regions.count + 1);
    const auto note = [&](const std::vector<WorldPoint>& points) {
        for (const WorldPoint& point : points)
            if (point.map == view.index) spoken_for[regions.at(point.at)] = true;
    };
    for (const std::size_t link : view.info.links_in)
        spoken_for[regions.at(*checker.world().links()[link].landing)] = true;
    for (const auto& [rule, home] : checker.entries()) {
        const bool has_goals = rule.name.text == "reachable" || rule.name.text == "unreachable";
        if ((!has_goals && rule.from.empty()) || home.value_or(view.index) != view.index) continue;
        const auto is_it = [&](const Mention& name) {
            return name.text == "*" || view.level->body(name.text, name.place) == body;
        };
        const bool is_for_body = rule.bodies.empty()
                                     ? body == view.level->default_body()
                                     : std::any_of(rule.bodies.begin(), rule.bodies.end(), is_it);
        if (!is_for_body) continue;
        note(checker.starts_of(rule, home).points);
        if (has_goals) note(checker.points_of(rule.to, home));
    }
    return spoken_for;
}

struct Island {
    Extent extent;
    Point shore;  ///< The foothold that a smaller body gets there from.
};

/// The largest first.
std::vector<Island> find_islands(const Checker& checker, MapView& view, const NamedBody& body, int within,
                                 std::int64_t min_area) {
    const auto space = view.spaces.space(body.body);
    std::vector<Extent> extents = extents_of(space->regions);
    const auto is_sizeable = [&](const Extent& extent) { return extent.pixels >= min_area; };
    if (space->regions.count < 2 || std::none_of(extents.begin(), extents.end(), is_sizeable)) return {};

    const auto wider = view.spaces.space(resized(body.body, -within));
    std::vector<std::optional<Point>> shores(wider->regions.count + 1);
    for (const Point foothold : checker.footholds(view.index)) {
        const RegionId region = wider->regions.at(foothold);
        if (region != no_region && !shores[region] && space->free.allows(foothold)) shores[region] = foothold;
    }
    const std::vector<bool> spoken_for = regions_spoken_for(checker, view, body, space->regions);
    std::vector<Island> islands;
    for (RegionId region = 1; region <= space->regions.count; ++region) {
        const Extent& extent = extents[region];
        const std::optional<Point> shore = shores[wider->regions.at(extent.inside)];
        if (is_sizeable(extent) && !spoken_for[region] && shore && space->regions.at(*shore) != region)
            islands.push_back({extent, *shore});
    }
    std::stable_sort(islands.begin(), islands.end(),
                     [](const Island& a, const Island& b) { return a.extent.pixels > b.extent.pixels; });
    islands.resize(std::min(islands.size(), most_islands));
    return islands;
}

Flaws check_islands(const Checker& checker, MapView& view, const Task& task) {
    const Rule& rule = task.rule;
    const NamedBody& body = task.body;
    const WorldMap& map = view.info;
    const Size size = extent_of(body.body).size();
    const int side = longer_side(size);
    const int within = rule.within.value_or(std::min(side / 2, std::max(4, side / 8)));
    if (within == 0) return {};
    const std::int64_t min_area = rule.min_area ? *rule.min_area : std::max<std::int64_t>(256, size.area());
    Flaws flaws;
    std::optional<Point> shore;
    std::optional<BlockageFinder> blockages;
    for (const Island& island : find_islands(checker, view, body, within, min_area)) {
        if (std::exchange(shore, island.shore) != island.shore)
            blockages.emplace(view, Attempt{body.body, 0, {Bit::at(island.shore)}});
        const Blockage gap = blockages->to({BitArea::of(Bit::at(island.extent.inside)), false});
        const Point at = map.lattice.pixel_of(gap.at);
        const Rect near = Rect::at(at, {1, 1}).grown(side);
        if (!gap.short_by || is_excepted(rule, map, near) || has_flaw_in(flaws, near)) continue;
        const Rect bounds = island.extent.bounds;
        Flaw& flaw = flaws.emplace_back(
            flaw_at(map, view.index, body, at,
                    fmt::format("{} just misses the {}x{} px area round {}: {}", text_of(map, body),
                                bounds.w + size.w - 1, bounds.h + size.h - 1, map.text_of(centre_of(bounds)),
                                text_of(map, gap))));
        flaw.gives_way_in = near;
        show_blockage(flaw.finding, map, gap, body.body);
        flaw.finding.details.push_back({"inside", island.extent.inside});
        flaw.finding.details.push_back({"pixels", static_cast<int>(island.extent.pixels)});
    }
    return flaws;
}

}  // namespace

extern const RuleKind island_rule{"island", OnEachBody{check_islands}, Severity::warning,
                                  "body except within min_area max_area limit",
                                  "A body just misses a sizeable area, or a few open cells are shut in."};

}  // namespace walkbake::check
