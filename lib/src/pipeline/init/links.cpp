#include "links.hpp"

#include <walkbake/io/strings.hpp>

#include <algorithm>

namespace walkbake::starter {
namespace {

std::vector<Kind> kinds_in(const Atlas& atlas) {
    std::map<std::string, Kind> kinds;
    for (std::size_t map = 0; map < atlas.maps().size(); ++map) {
        for (const SurveyObject& object : atlas.maps()[map].objects) {
            const std::string& label = object.type.empty() ? object.layer : object.type;
            const std::string pick =
                object.type.empty() ? "\"layer\": " + quote(label) : "\"type\": " + quote(label);
            kinds.try_emplace(lower(pick), Kind{pick, label, {}})
                .first->second.members.push_back({map, &object});
        }
    }
    // An object belongs to the first entry that matches it, so types come before layers.
    std::vector<Kind> list;
    for (auto kind = kinds.rbegin(); kind != kinds.rend(); ++kind)
        list.push_back(std::move(kind->second));
    return list;
}

/// Positions in pixels would mostly lie past the number of tiles that their maps have.
std::optional<PointUnits> units_of(const Atlas& atlas, const std::vector<Way>& ways) {
    std::size_t positions = 0;
    std::size_t within_cells = 0;
    for (const Way& way : ways) {
        if (!way.position) continue;
        const MapSurvey& map = atlas.maps()[way.to];
        ++positions;
        within_cells +=
            Rect{0, 0, map.size.w / map.tile.w, map.size.h / map.tile.h}.contains(*way.position) ? 1 : 0;
    }
    if (positions == 0) return std::nullopt;
    return within_cells * 3 >= positions * 2 ? PointUnits::cells : PointUnits::pixels;
}

}  // namespace

std::vector<LinkRule> find_links(const Atlas& atlas) {
    std::vector<LinkRule> rules;
    for (const Kind& kind : kinds_in(atlas)) {
        std::optional<LinkRule> rule = link_by_fields(atlas, kind);
        if (!rule) rule = link_by_text(atlas, kind);
        if (!rule) continue;
        rule->units = units_of(atlas, rule->ways);
        rules.push_back(*std::move(rule));
    }
    return rules;
}

}  // namespace walkbake::starter
