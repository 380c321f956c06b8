#include "../causes.hpp"
#include "../rule.hpp"

#include <walkbake/import/pattern.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::check {
namespace {

/// By map, whether a rule's `except` leaves it out.
std::vector<bool> excepted_maps(const World& world, std::span<const Entry> settings) {
    std::vector<bool> excepted(world.maps().size());
    for (const Entry& entry : settings) {
        const auto except = entry.rule.written ? entry.rule.written->find("except") : std::nullopt;
        for (const Json& item : except ? except->one_or_many() : std::vector<Json>{}) {
            const std::string pattern = item.string();
            const std::optional<std::size_t> named = world.find_map(pattern);
            for (std::size_t map = 0; map < excepted.size(); ++map)
                if (map == named || matches_pattern(pattern, world.map(map).name)) excepted[map] = true;
        }
    }
    return excepted;
}

/// A finding for each map, so that a baseline accepts them one by one. Those of a group are told as one.
Findings check_unvisited(const Checker& /*checker*/, const Journey& game, std::span<const Entry> settings) {
    const World& world = game.world();
    const std::vector<bool> excepted = excepted_maps(world, settings);
    const bool has_severity = std::any_of(settings.begin(), settings.end(),
                                          [](const Entry& entry) { return entry.rule.severity.has_value(); });
    Causes causes(game);
    Findings findings;
    for (std::vector<std::size_t>& group : groups_cut_off(game)) {
        const std::string key = fmt::format("unvisited {}", group.front());
        std::erase_if(group, [&](std::size_t map) { return excepted[map]; });
        if (group.empty()) continue;
        const Found cause = causes.of_maps(group);
        // The map that a link from outside would lead to speaks for the others.
        std::stable_partition(group.begin(), group.end(), [&](std::size_t map) {
            if (map == cause.map) return true;
            const std::vector<std::size_t>& links = world.map(cause.map).links_out;
            return game.visits(cause.map) && std::any_of(links.begin(), links.end(), [&](std::size_t link) {
                       return world.links()[link].to_map == map;
                   });
        });
        for (const std::size_t index : group) {
            const WorldMap& map = world.map(index);
            const Point at = map.links_in.empty() ? Point{map.lattice.size().w / 2, map.lattice.size().h / 2}
                                                  : *world.links()[map.links_in.front()].landing;
            const std::string name = map.title.empty() ? map.name : map.name + " " + quote(map.title);
            Found& found = findings.emplace_back(
                found_at(map, index, game.body, at,
                         fmt::format("the map {} cannot be reached: {}", name, cause.finding.message)));
            found.finding.subject = map.name;
            found.finding.place = cause.finding.place;
            found.finding.area = Rect::at({}, map.lattice.size());
            found.fails_if_was_reached = !has_severity;
            found.causes = {key};
            found.maps = {map.name};
        }
    }
    return findings;
}

bool is_whole_world(const World& world) {
    return !world.source().is_lone && world.has_every_map();
}

}  // namespace

extern const RuleKind unvisited_rule{
    "unvisited", OnTheGame{check_unvisited, is_whole_world}, Severity::warning,
    "except",    "Maps cannot be reached from the start.",   true};

}  // namespace walkbake::check
