#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

std::string obstacle_at(MapView& view, const Body& body, Bit position, const Shut& shut) {
    const Map& map = view.spaces.map();
    const Rect box = extent_of(body).moved(position.index());
    if (!view.info.lattice.contains(position)) return "that lies outside the map";
    if (intersection(box, map.mask().solid.rect()) != box) return "it would reach past the map's edge";
    if (view.spaces.space(body)->free.holds(position))
        for (const std::size_t gate : shut)
            if (overlap(box, map.gates()[gate].area.rect()))
                return "it would be inside the gate " + quote(map.gates()[gate].name);
    return view.info.lattice.has_tiles() ? "that cell is blocked" : "it would overlap solid pixels";
}

Body shape_in(const MapView& view, const Task& task) {
    return view.info.lattice.has_tiles() ? Body() : with_margin(task, view.own(task.body).body);
}

Flaws check_fits(Checker& checker, const Task& task) {
    const std::vector<WorldPoint> points = checker.points_of(task.rule.at, task.home);
    const bool has_optional = task.home && !checker.world().map(*task.home).optional_points.empty();
    if (points.empty() && !has_optional)
        throw Error(task.rule.name.place, "the rule \"fits\" has no point to test",
                    "give it \"at\", or give the level points");
    Flaws flaws;
    for (const WorldPoint& point : points) {
        const auto view = checker.views().of(point.map);
        const Body shape = shape_in(*view, task);
        const Lattice& lattice = view->info.lattice;
        const Patch positions = positions_in(
            goal_zone(lattice, point.at, point.is_all_of_area ? point.area : BitArea()), shape, lattice);
        if (regions_under(view->spaces.space(shape)->regions, positions).empty())
            flaws.push_back(misfit(checker.views(), task, point));
    }
    return flaws;
}

}  // namespace

Flaw misfit(MapViews& views, const Task& task, const WorldPoint& point, const Shut& shut) {
    const auto view = views.of(point.map);
    const WorldMap& map = view->info;
    const Body shape = shape_in(*view, task);
    const Bit bit = map.lattice.bit_at(point.at);
    std::optional<Point> nearest = nearest_set(view->spaces.space(shape, shut)->free.open, bit.index());
    if (nearest) nearest = map.lattice.pixel_of(Bit::at(*nearest));

    const std::string where = map.text_of(point.at);
    Flaw flaw = flaw_at(map, point.map, task.body, point.at,
                        fmt::format("{} cannot stand at {}: {}; {}", text_of(map, task.body, task.margin()),
                                    point.name == where ? where : point.name + " " + where,
                                    obstacle_at(*view, shape, bit, shut),
                                    nearest ? "the nearest free position is " + map.text_of(*nearest)
                                            : "it fits nowhere in the map"));
    Finding& finding = flaw.finding;
    finding.rule = "fits";
    finding.subject = point.name;
    finding.place = point.place;
    finding.details = {{"point", point.name},
                       {"nearest", nearest ? Detail::Value(*nearest) : Detail::Value()}};
    show_body(finding, map, shape, bit);
    // Several rules may name one point, which is still one mistake.
    flaw.identity = {CauseId::Kind::misfit, point.map, task.body.name, point.at.x, point.at.y};
    if (task.rule.name.text != "fits") flaw.on_behalf_of = task.rule.name.text;
    return flaw;
}

Flaws misfit_starts(const Reach& reach, const Task& task) {
    Flaws flaws;
    for (const WorldPoint& start : reach.starts.points) {
        const WorldMap& map = reach.world().map(start.map);
        const Landing& landing = reach.graph.landing_at(start.map, start.at);
        const Shut shut = landing.is_blocked ? reach.shut_in(start.map) : gates_shut_on(reach.graph, start);
        if (!landing.is_blocked && shut.empty()) continue;
        // A game may begin on a stage that is not for walking on, and lead away from it by itself.
        const bool is_put_down = reach.starts.are_landings || start.is_all_of_area;
        const auto leads_away = [&](std::size_t link) { return reach.world().links()[link].anywhere; };
        if (is_put_down && (map.story ? map.story->is_perch(landing.at)
                                      : std::any_of(map.links_out.begin(), map.links_out.end(), leads_away)))
            continue;
        if (start.is_all_of_area && landing.is_blocked && !landing.entries.empty()) continue;
        doubt_by_map(flaws.emplace_back(misfit(reach.graph.views(), task, start, shut)), map);
    }
    return flaws;
}

extern const RuleKind fits_rule{"fits", WhenStated{check_fits}, Severity::error, "body at margin",
                                "A body cannot stand at a point."};

}  // namespace walkbake::check
