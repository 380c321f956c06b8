#include "../checker.hpp"
#include "../shapes.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake::check {
namespace {

std::string obstacle_at(Terrain& terrain, const Body& body, Point position, const Shut& shut) {
    const Rect box = extent_of(body).moved(position);
    if (intersection(box, terrain.mask().solid.rect()) != box) return "it would reach past the map's edge";
    if (terrain.space(body)->free.allows(position))
        for (const std::size_t lock : shut)
            if (overlap(box, terrain.locks()[lock].area.rect()))
                return "it would be inside the gate " + quote(terrain.locks()[lock].name);
    return "it would overlap solid pixels";
}

}  // namespace

Body with_margin(const Rule& rule, const NamedBody& body) {
    const int margin = rule.margin.value_or(0);
    if (longer_side(body.body.size()) + margin > limits::body_side)
        throw Error(
            rule.name.place,
            fmt::format("the margin makes {} larger than {} pixels a side", text_of(body), limits::body_side),
            "use a smaller margin");
    return resized(body.body, margin);
}

std::string text_of(const Rule& rule, const NamedBody& body) {
    const int margin = rule.margin.value_or(0);
    return margin > 0 ? fmt::format("{} with a margin of {} px", text_of(body), margin) : text_of(body);
}

bool require_fit(Checker& checker, const Rule& rule, const NamedBody& body, const NamedPoint& point,
                 const Shut& shut) {
    const Body shape = with_margin(rule, body);
    const auto space = checker.terrain().space(shape, shut);
    if (space->free.allows(point.at)) return true;

    // Several rules may start at one point, which is still one mistake.
    for (Finding& earlier : checker.findings) {
        if (earlier.at != point.at || earlier.rule != "fits" || earlier.body != body.name) continue;
        earlier.severity = std::max(earlier.severity, rule.severity.value_or(Severity::error));
        return false;
    }
    const std::optional<Point> nearest = nearest_set(space->free.open, point.at);
    const std::string where =
        point.name == text_of(point.at) ? point.name : point.name + " " + text_of(point.at);
    Finding& finding = checker.add(rule, body, point.at,
                                   fmt::format("{} cannot stand at {}: {}; {}", text_of(rule, body), where,
                                               obstacle_at(checker.terrain(), shape, point.at, shut),
                                               nearest ? "the nearest free position is " + text_of(*nearest)
                                                       : "it fits nowhere in the map"));
    finding.rule = "fits";
    finding.subject = point.name;
    finding.details = {{"point", point.name},
                       {"nearest", nearest ? Detail::Value(*nearest) : Detail::Value()}};
    show_body(finding, shape, point.at);
    return false;
}

void check_fits(Checker& checker, const Rule& rule, const NamedBody& body) {
    for (const NamedPoint& point : checker.points_of(rule.at))
        require_fit(checker, rule, body, point);
}

}  // namespace walkbake::check
