#include "found.hpp"

#include "shapes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {

Found found_at(const WorldMap& map, std::size_t index, const NamedBody& body, Point at, std::string message) {
    Found found{{}, index};
    Finding& finding = found.finding;
    finding.message = std::move(message);
    finding.file = map.file;
    finding.body = body.name;
    finding.at = at;
    finding.area = hull({at.x, at.y, 1, 1}, map.lattice.pixels_in(Rect::at(map.bit_at(at), {1, 1})));
    finding.origin = map.coordinates.origin;
    return found;
}

void show_body(Finding& finding, const WorldMap& map, const Body& body, Point position) {
    finding.area = hull(finding.area, map.lattice.pixels_in(body.box_at(position)));
    if (map.lattice.has_tiles()) return;
    finding.figure = std::make_shared<Body>(body);
    finding.figure_at = position;
}

bool is_excepted(const Rule& rule, const WorldMap& map, Rect area) {
    return std::any_of(rule.except.begin(), rule.except.end(),
                       [&](Rect rect) { return map.rect_at(rect, rule.units).contains(centre_of(area)); });
}

bool has_finding_in(const Findings& findings, Rect area) {
    return std::any_of(findings.begin(), findings.end(),
                       [area](const Found& found) { return area.contains(found.finding.at); });
}

std::string text_of(const WorldMap& map, const NamedBody& body, int margin) {
    if (map.lattice.has_tiles()) return "the walker";
    std::string name = body.name == body.spec ? "the body " + body.name : body.name;
    if (body.spec.empty()) name = "a single pixel";
    return margin > 0 ? fmt::format("{} with a margin of {} px", name, margin) : name;
}

std::string text_of(const WorldLink& link) {
    return link.name.empty() ? "the link" : "the link " + quote(link.name);
}

std::string counted(std::size_t count, std::string_view thing) {
    return fmt::format("{} {}{}", count, thing, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> names) {
    constexpr std::size_t most_named = 4;
    const std::size_t named = names.size() <= most_named + 1 ? names.size() : most_named;
    std::string text;
    for (std::size_t i = 0; i < named; ++i)
        text += (i == 0 ? "" : i + 1 == names.size() ? " and " : ", ") + names[i];
    return named == names.size() ? text : fmt::format("{} and {} more", text, names.size() - named);
}

}  // namespace walkbake::check
