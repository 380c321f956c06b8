#include "../checker.hpp"
#include "../shapes.hpp"

#include <fmt/format.h>

namespace walkbake::check {
namespace {

/// Each takes a search of its own, so only the largest are measured.
constexpr std::size_t most_islands = 32;

/// By region, whether a rule says already if `body` should get there.
std::vector<bool> regions_with_rules(const Checker& checker, const NamedBody& body, const Regions& regions) {
    std::vector<bool> ruled(regions.count + 1);
    for (const Rule& rule : checker.rules()) {
        if (!rule.from) continue;
        const auto bodies = checker.bodies_of(rule);
        if (std::find(bodies.begin(), bodies.end(), &body) == bodies.end()) continue;
        ruled[regions.at(checker.start_of(rule).at)] = true;
        if (rule.name.text == "contained") continue;
        for (const NamedPoint& goal : checker.goals_of(rule))
            ruled[regions.at(goal.at)] = true;
    }
    return ruled;
}

struct Island {
    Extent extent;
    Point shore;  ///< The landmark that a smaller body gets there from.
};

/// The largest first.
std::vector<Island> find_islands(Checker& checker, const NamedBody& body, int within, std::int64_t min_area) {
    const auto space = checker.terrain().space(body.body);
    std::vector<Extent> extents = extents_of(space->regions);
    const auto is_sizeable = [&](const Extent& extent) { return extent.pixels >= min_area; };
    if (space->regions.count < 2 || std::none_of(extents.begin(), extents.end(), is_sizeable)) return {};

    const auto wider = checker.terrain().space(resized(body.body, -within));
    std::vector<std::optional<Point>> shores(wider->regions.count + 1);
    for (const NamedPoint& point : checker.landmarks()) {
        const RegionId region = wider->regions.at(point.at);
        if (region != no_region && !shores[region] && space->free.allows(point.at)) shores[region] = point.at;
    }
    const std::vector<bool> ruled = regions_with_rules(checker, body, space->regions);
    std::vector<Island> islands;
    for (RegionId region = 1; region <= space->regions.count; ++region) {
        const Extent& extent = extents[region];
        const std::optional<Point> shore = shores[wider->regions.at(extent.inside)];
        if (is_sizeable(extent) && !ruled[region] && shore && space->regions.at(*shore) != region)
            islands.push_back({extent, *shore});
    }
    std::stable_sort(islands.begin(), islands.end(),
                     [](const Island& a, const Island& b) { return a.extent.pixels > b.extent.pixels; });
    islands.resize(std::min(islands.size(), most_islands));
    return islands;
}

/// Whether a rule's finding has put `body` in this gap already.
bool is_blamed(const Checker& checker, const NamedBody& body, Rect gap) {
    return std::any_of(checker.findings.begin(), checker.findings.end(), [&](const Finding& finding) {
        return gap.contains(finding.at) && finding.body == body.name && finding.detail<int>("short_by");
    });
}

}  // namespace

void check_islands(Checker& checker, const Rule& rule, const NamedBody& body) {
    const Size size = extent_of(body.body).size();
    const int side = longer_side(size);
    const int within = rule.within.value_or(std::min(side / 2, std::max(4, side / 8)));
    if (within == 0) return;
    const std::int64_t min_area = rule.min_area ? *rule.min_area : std::max<std::int64_t>(256, size.area());
    for (const Island& island : find_islands(checker, body, within, min_area)) {
        const Blockage gap =
            measure_blockage(checker.terrain(), Gates::open, body.body, island.shore, island.extent.inside);
        const Rect near = Rect::at(gap.at, {1, 1}).grown(side);
        if (!gap.short_by || checker.is_covered(rule, near, &body) || is_blamed(checker, body, near))
            continue;
        const Rect bounds = island.extent.bounds;
        Finding& finding = checker.add(
            rule, body, gap.at,
            fmt::format("{} just misses the {}x{} px area round {}: {}", text_of(body), bounds.w + size.w - 1,
                        bounds.h + size.h - 1, text_of(centre_of(bounds)), text_of(gap)));
        show_blockage(finding, gap, body.body);
        finding.details.push_back({"inside", island.extent.inside});
        finding.details.push_back({"pixels", static_cast<int>(island.extent.pixels)});
    }
}

}  // namespace walkbake::check
