#include "flaw.hpp"

#include "shapes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {

Flaw flaw_at(const WorldMap& map, std::size_t index, const NamedBody& body, Point at, std::string message) {
    Flaw flaw{{}, index};
    Finding& finding = flaw.finding;
    finding.message = std::move(message);
    finding.file = map.file;
    finding.body = body.name;
    finding.at = at;
    finding.area = hull({at.x, at.y, 1, 1}, map.lattice.pixels_of(map.lattice.bit_at(at)));
    finding.origin = map.coordinates.origin;
    for (const MapPart& level : map.parts)
        if (level.rect.contains(at)) finding.level = level.name;
    return flaw;
}

void show_body(Finding& finding, const WorldMap& map, const Body& body, Bit position) {
    finding.area = hull(finding.area, map.lattice.pixels_in(body.box_at(position.index())));
    if (map.lattice.has_tiles()) return;
    finding.figure = std::make_shared<Body>(body);
    finding.figure_at = map.lattice.pixel_of(position);
}

void add_habit(Finding& finding, std::int64_t kept, std::int64_t cases) {
    finding.details.push_back({"habit", RawJson{fmt::format(R"({{"kept":{},"of":{}}})", kept, cases)}});
}

bool is_excepted(const Rule& rule, const WorldMap& map, Rect area) {
    return std::any_of(rule.except.begin(), rule.except.end(), [&](const WrittenRect& each) {
        return map.rect_at(each.rect, each.units).contains(centre_of(area));
    });
}

bool has_flaw_in(const Flaws& flaws, Rect area) {
    return std::any_of(flaws.begin(), flaws.end(),
                       [area](const Flaw& flaw) { return area.contains(flaw.finding.at); });
}

}  // namespace walkbake::check
