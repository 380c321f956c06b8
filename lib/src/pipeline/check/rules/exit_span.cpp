// A game that keeps the player's place along the edge as he changes rooms needs exits that line up.
#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/world/edge_exit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

std::optional<EdgeExit> edge_exit_of(const World& world, const WorldLink& link) {
    const WorldMap& map = world.map(link.map);
    if (!link.landing || link.anywhere || link.is_way_back || !map.has_image_layers) return std::nullopt;
    return EdgeExit::at(map.lattice.pixels_in(link.zone.area.box), map.lattice.size());
}

/// Of the exits that face `exit` and lead back to its map, the link nearest to its landing.
std::optional<std::size_t> facing_link_of(const World& world, const WorldLink& link, const EdgeExit& exit) {
    const auto distance_to = [&](std::size_t other) {
        return squared_distance(*link.landing, world.links()[other].at);
    };
    std::optional<std::size_t> nearest;
    for (const std::size_t other : world.map(*link.to_map).links_out) {
        if (world.links()[other].to_map != link.map) continue;
        const std::optional<EdgeExit> back = edge_exit_of(world, world.links()[other]);
        if (back && back->faces(exit) && (!nearest || distance_to(other) < distance_to(*nearest)))
            nearest = other;
    }
    return nearest;
}

std::string span_text(const EdgeExit& exit) {
    return fmt::format("{} from {} to {}", exit.is_upright() ? "y" : "x", exit.span().first,
                       exit.span().second - 1);
}

Flaws check_exit_spans(Checker& checker, std::span<const Rule> /*by_map*/) {
    const World& world = checker.world();
    Flaws flaws;
    std::set<std::size_t> told;  // As the way back of another.
    for (std::size_t index = 0; index < world.links().size(); ++index) {
        const WorldLink& link = world.links()[index];
        const std::optional<EdgeExit> exit = edge_exit_of(world, link);
        const std::optional<std::size_t> back = exit ? facing_link_of(world, link, *exit) : std::nullopt;
        if (!back || told.contains(index)) continue;
        const EdgeExit facing = *edge_exit_of(world, world.links()[*back]);
        if (exit->slip_against(facing)) continue;
        told.insert(*back);
        const WorldMap& map = world.map(link.map);
        const std::string& there = world.map(*link.to_map).name;
        const std::string message =
            fmt::format("the exit at {} spans {}, but the way back from {} spans {}; line them up",
                        map.text_of(link.at), span_text(*exit), there, span_text(facing));
        Finding& finding =
            flaws.emplace_back(flaw_at(map, link.map, checker.game().graph.body(), link.at, message)).finding;
        finding.place = link.place;
        finding.subject = link.to;
        finding.area = hull(finding.area, exit->box);
        finding.details = {{"to_map", there}, {"way_back", world.links()[*back].at}};
    }
    return flaws;
}

bool has_edge_exits(const World& world) {
    return std::any_of(world.links().begin(), world.links().end(),
                       [&](const WorldLink& link) { return edge_exit_of(world, link).has_value(); });
}

}  // namespace

extern const RuleKind exit_span_rule{"exit_span", OnHabits{check_exit_spans, has_edge_exits}, Severity::off,
                                     "except limit",
                                     "Two exits on facing edges of painted rooms do not line up."};

}  // namespace walkbake::check
