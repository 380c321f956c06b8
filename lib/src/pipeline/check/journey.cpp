#include "journey.hpp"

#include <walkbake/core/disjoint_sets.hpp>

#include <algorithm>

namespace walkbake::check {

Journey::Journey(MapViews& all_views, WorldGraph& its_graph, const NamedBody& its_body, int its_margin,
                 Range its_key_range, Outset its_outset)
    : views(all_views), graph(its_graph), body(its_body), margin(its_margin), key_range(its_key_range),
      outset(std::move(its_outset)), ways(graph.ways(key_range)) {
    std::vector<WayNode> nodes;
    const auto begin_with = [&](const Arrival& arrival) {
        const std::vector<WayNode> more = graph.nodes_after(arrival);
        nodes.insert(nodes.end(), more.begin(), more.end());
    };
    for (const WorldPoint& site : outset.sites) {
        const Point bit = world().map(site.map).bit_at(site.at);
        if (graph.regions_of(site.map).at(bit) != no_region) {
            begin_with(starts.emplace_back(Arrival{site.map, bit, false, {bit}}));
        } else if (outset.is_landing || site.is_all_of_area) {
            begin_with(starts.emplace_back(graph.arrive(*views.of(site.map), site.at)));
        }
    }
    for (std::size_t link = 0; link < world().links().size() && outset.with_every_landing; ++link)
        if (graph.arrival(link)) begin_with(*graph.arrival(link));
    play = ways.play(nodes);
}

Journey Journey::from_every_landing() const {
    return {views, graph, body, margin, key_range, {outset.sites, outset.is_landing, true}};
}

bool Journey::holds(std::size_t map, Point bit) const {
    const RegionId region = graph.regions_of(map).at(bit);
    return region != no_region && play.reached[graph.node_of(map, region)];
}

bool Journey::comes_to(std::size_t link) const {
    const WorldLink& own = world().links()[link];
    if (own.anywhere) return visits(own.map);
    return play.reached[graph.node_of_link(link)] || play.holds_any(graph.departures(link));
}

std::vector<const Arrival*> Journey::arrivals_in(std::size_t map) const {
    std::vector<const Arrival*> arrivals;
    for (const Arrival& start : starts)
        if (start.map == map) arrivals.push_back(&start);
    for (const std::size_t link : world().map(map).links_in)
        if (outset.with_every_landing || play.reached[graph.node_of_link(link)])
            arrivals.push_back(&*graph.arrival(link));
    return arrivals;
}

std::vector<Point> Journey::entries_in(std::size_t map) const {
    std::vector<Point> entries;
    for (const Arrival* arrival : arrivals_in(map))
        for (const Point entry : arrival->entries)
            if (holds(map, entry)) entries.push_back(entry);
    return entries;
}

Shut Journey::shut_in(std::size_t map) const {
    Shut shut;
    for (std::size_t gate = 0; gate < graph.gate_count(map); ++gate)
        if (!play.open[graph.first_lock(map) + gate]) shut.push_back(gate);
    return shut;
}

std::vector<std::vector<std::size_t>> groups_cut_off(const Journey& game) {
    const World& world = game.world();
    DisjointSets sets(world.maps().size());
    for (const WorldLink& link : world.links())
        if (link.landing && !game.visits(link.map) && !game.visits(*link.to_map))
            sets.join(static_cast<std::uint32_t>(link.map), static_cast<std::uint32_t>(*link.to_map));
    std::vector<std::vector<std::size_t>> groups(world.maps().size());
    for (std::uint32_t map = 0; map < world.maps().size(); ++map)
        if (!game.visits(map)) groups[sets.root_of(map)].push_back(map);
    std::erase_if(groups, [](const auto& group) { return group.empty(); });
    return groups;
}

WorldSummary summary_of(const Journey& game) {
    const World& world = game.world();
    WorldSummary summary{world.maps().size(), world.links().size()};
    for (std::size_t map = 0; map < world.maps().size(); ++map)
        if (game.visits(map)) summary.visited.push_back(world.map(map).name);
    std::sort(summary.visited.begin(), summary.visited.end());
    return summary;
}

}  // namespace walkbake::check
