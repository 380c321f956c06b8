// Causes other than locks: walls, gaps, and links that are sealed, broken or missing.
#include "cause_finder.hpp"

#include <set>

namespace walkbake::check {

CauseFinder::Target CauseFinder::target_of(const WorldPoint& point, const Zone& zone) const {
    return {point.map, point.at, point.place, zone, graph_.nodes_in(point.map, zone)};
}

CauseFinder::Target CauseFinder::target_of(std::size_t link) const {
    const WorldLink& own = reach_.world().links()[link];
    std::vector<NodeId> nodes = graph_.departures(link);
    std::erase_if(nodes, [this](NodeId node) { return graph_.region_of(node) == no_region; });
    return {own.map, own.at, own.place, own.zone, std::move(nodes), true};
}

Cause CauseFinder::explain(const Target& target, Gates gates) {
    const std::optional<Approach> approach = approach_to(target.nodes);
    if (!approach) return cut_off(target, gates);
    if (!lock_in(*approach)) {
        LinkInTheWay bar{graph_.touch_links_on()[approach->from].front()};
        const StoryLink* story = reach_.world().links()[bar.link].story.get();
        if (story != nullptr && !story->fires_until.empty()) bar.until = unmet_of(story->fires_until);
        return {std::move(bar)};
    }
    Lockout lockout = locks_before(target.nodes).value();
    add_details(lockout, target);
    return {std::move(lockout)};
}

Cause CauseFinder::of_goal(const WorldPoint& goal, const Zone& zone) {
    const Target target = target_of(goal, zone);
    // A goal's own region is cut out of the ground round it, so that ground tells which goals share a cause.
    std::vector<NodeId> ground{graph_.node_of(goal.map, no_region)};
    const Regions& regions = blockages_in(goal.map, Gates::played).regions();
    for (const RegionId region :
         regions_under(regions, positions_in(zone, graph_.body_in(goal.map), view_->info.lattice)))
        ground.push_back(region);
    const std::optional<Approach> approach = approach_to(target.nodes);
    ground.push_back(approach ? approach->first : no_id);
    const auto known = known_.find(ground);
    return (known != known_.end() ? known : known_.emplace(ground, explain(target, Gates::played)).first)
        ->second;
}

Cause CauseFinder::of_link(std::size_t link) {
    return explain(target_of(link), Gates::played);
}

Cause CauseFinder::of_maps(std::span<const std::size_t> maps) {
    Target target{maps.front(),
                  centre_of(Rect::at({}, reach_.world().map(maps.front()).lattice.size())),
                  {},
                  std::nullopt,
                  {}};
    for (const std::size_t map : maps)
        target.nodes.push_back(graph_.node_of(map, no_region));
    return explain(target, Gates::played);
}

/// The nodes that are not reached and from which the target could be, the nearest first.
std::vector<NodeId> CauseFinder::ways_into(const Target& target) const {
    std::vector<NodeId> nodes = target.nodes;
    std::set<NodeId> seen(nodes.begin(), nodes.end());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (const NodeId before : graph_.nodes().before[nodes[i]])
            if (!reach_.got.nodes[before] && seen.insert(before).second) nodes.push_back(before);
    return nodes;
}

Cause CauseFinder::cut_off(const Target& target, Gates gates) {
    const World& world = reach_.world();
    const bool is_in_sight = target.zone && is_entered(target.map);
    if (is_in_sight && (target.is_link || world.links().empty())) return {walled_off(target, gates)};

    std::vector<std::size_t> doors;  // The links that would lead there, from maps that are entered.
    std::set<std::size_t> beyond;    // The maps on the way there that are not.
    for (const NodeId node : ways_into(target)) {
        const std::size_t map = graph_.map_of(node);
        const auto link = graph_.link_of(node);
        if (link && reach_.visits(map) && !reach_.comes_to(*link)) doors.push_back(*link);
        if (!reach_.visits(map)) beyond.insert(map);
    }
    const auto sealed = [&](std::size_t door) {
        return Cause{SealedLink{door, walled_off(target_of(door), gates)}};
    };
    if (!from_every_landing_) from_every_landing_.emplace(reach_.from_every_landing());
    for (const std::size_t door : doors)
        if (!from_every_landing_->comes_to(door)) return sealed(door);
    if (const auto link = broken_link_into(beyond)) return {BrokenLink{*link}};
    if (is_in_sight) return {walled_off(target, gates)};
    return doors.empty() ? Cause{unlinked(target, beyond)} : sealed(doors.front());
}

std::optional<std::size_t> CauseFinder::broken_link_into(const std::set<std::size_t>& maps) {
    const std::vector<WorldLink>& links = reach_.world().links();
    if (!broken_links_) {
        broken_links_.emplace();
        for (std::size_t i = 0; i < links.size(); ++i)
            if (links[i].fault != LinkFault::none && links[i].to_map && reach_.comes_to(i))
                broken_links_->emplace(*links[i].to_map, i);
    }
    std::optional<std::size_t> first;
    for (const std::size_t map : maps)
        if (const auto known = broken_links_->find(map); known != broken_links_->end())
            first = std::min(known->second, first.value_or(known->second));
    return first;
}

Unlinked CauseFinder::unlinked(const Target& target, const std::set<std::size_t>& beyond) const {
    Unlinked cause{beyond.empty() ? target.map : *beyond.begin(), target.map, target.at, target.place,
                   !target.zone};
    // Where a door was deleted, the one that leads the other way is usually still there.
    for (const std::size_t map : beyond) {
        for (const std::size_t index : reach_.world().map(map).links_out) {
            const WorldLink& link = reach_.world().links()[index];
            if (!link.anywhere && link.landing && reach_.visits(*link.to_map))
                cause.link_out = std::min(index, cause.link_out.value_or(index));
        }
    }
    return cause;
}

WalledOff CauseFinder::walled_off(const Target& target, Gates gates) {
    WalledOff cause{target.map, target.at, target.place};
    if (target.zone->area.empty()) return cause;
    cause.blockage = blockages_in(target.map, gates).to(*target.zone);
    cause.is_buried = target.nodes.empty();
    // An event that he faces is not among the cells that it fires from.
    const Lattice& lattice = view_->info.lattice;
    cause.is_on_blocked_cell =
        lattice.has_tiles() && target.nodes.empty() && cause.blockage->thickness == 1 &&
        (!reach_.world().map(target.map).story || cause.blockage->at == lattice.bit_at(target.at));
    return cause;
}

BlockageFinder& CauseFinder::blockages_in(std::size_t map, Gates gates) {
    if (!view_ || view_->index != map) {
        blockages_.clear();
        view_ = graph_.views().of(map);
    }
    if (const auto known = blockages_.find(gates); known != blockages_.end()) return known->second;

    Attempt attempt{
        view_->own(graph_.body()).body, graph_.margin(), {}, gates == Gates::played ? &reach_ : nullptr};
    for (const Landing* landing : reach_.landings_in(map)) {
        attempt.starts.insert(attempt.starts.end(), landing->entries.begin(), landing->entries.end());
        if (landing->entries.empty()) attempt.starts.push_back(landing->at);
    }
    return blockages_.try_emplace(gates, *view_, std::move(attempt)).first->second;
}

}  // namespace walkbake::check
