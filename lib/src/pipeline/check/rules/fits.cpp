#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

std::string obstacle_at(MapView& view, const Body& body, Point position, const Shut& shut) {
    const Map& map = view.spaces.map();
    const Rect box = extent_of(body).moved(position);
    if (intersection(box, map.mask().solid.rect()) != box) return "it would reach past the map's edge";
    if (view.spaces.space(body)->free.allows(position))
        for (const std::size_t gate : shut)
            if (overlap(box, map.gates()[gate].area.rect()))
                return "it would be inside the gate " + quote(map.gates()[gate].name);
    return view.info.lattice.has_tiles() ? "that cell is blocked" : "it would overlap solid pixels";
}

Body shape_in(const MapView& view, const Task& task) {
    return view.info.lattice.has_tiles() ? Body() : with_margin(task, view.own(task.body).body);
}

Findings check_fits(Checker& checker, const Task& task) {
    const std::vector<WorldPoint> sites = checker.sites_of(task.rule.at, task.home);
    const bool has_optional = task.home && !checker.world().map(*task.home).optional_points.empty();
    if (sites.empty() && !has_optional)
        throw Error(task.rule.name.place, "the rule \"fits\" has no point to test",
                    "give it \"at\", or give the level points");
    Findings findings;
    for (const WorldPoint& site : sites) {
        const auto view = checker.views().of(site.map);
        const Body shape = shape_in(*view, task);
        const Patch positions = view->info.positions_at(view->info.zone_of(site), shape);
        if (regions_under(view->spaces.space(shape)->regions, positions).empty())
            findings.push_back(misfit(checker.views(), task, site));
    }
    return findings;
}

}  // namespace

Found misfit(MapViews& views, const Task& task, const WorldPoint& site, const Shut& shut) {
    const auto view = views.of(site.map);
    const WorldMap& map = view->info;
    const Body shape = shape_in(*view, task);
    const Point bit = map.bit_at(site.at);
    std::optional<Point> nearest = nearest_set(view->spaces.space(shape, shut)->free.open, bit);
    if (nearest) nearest = map.pixel_of(*nearest);

    const std::string where = map.text_of(site.at);
    Found found =
        found_at(map, site.map, task.body, site.at,
                 fmt::format("{} cannot stand at {}: {}; {}", text_of(map, task.body, task.margin()),
                             site.name == where ? where : site.name + " " + where,
                             obstacle_at(*view, shape, bit, shut),
                             nearest ? "the nearest free position is " + map.text_of(*nearest)
                                     : "it fits nowhere in the map"));
    Finding& finding = found.finding;
    finding.rule = "fits";
    finding.subject = site.name;
    finding.place = site.place;
    finding.details = {{"point", site.name},
                       {"nearest", nearest ? Detail::Value(*nearest) : Detail::Value()}};
    show_body(finding, map, shape, bit);
    // Several rules may name one point, which is still one mistake.
    found.identity = fmt::format("fits {} {} {}", site.at.x, site.at.y, task.body.name);
    if (task.rule.name.text != "fits") found.on_behalf_of = task.rule.name.text;
    return found;
}

Findings misfit_starts(const Journey& journey, const Task& task) {
    Findings findings;
    for (const WorldPoint& start : journey.outset.sites) {
        const WorldMap& map = journey.world().map(start.map);
        const bool is_put_down = journey.outset.is_landing || start.is_all_of_area;
        if (journey.holds(start.map, map.bit_at(start.at))) continue;
        // A game may begin on a stage that is not for walking on, and lead away from it by itself.
        const auto leads_away = [&](std::size_t link) { return journey.world().links()[link].anywhere; };
        if (is_put_down && std::any_of(map.links_out.begin(), map.links_out.end(), leads_away)) continue;
        if (start.is_all_of_area && !journey.entries_in(start.map).empty()) continue;
        findings.push_back(misfit(journey.views, task, start, journey.shut_in(start.map)));
    }
    return findings;
}

extern const RuleKind fits_rule{"fits", WhenStated{check_fits}, Severity::error, "body at margin",
                                "A body cannot stand at a point."};

}  // namespace walkbake::check
