// Causes other than locks: walls, gaps, and links that are sealed or broken.
#include "causes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::check {

std::string Causes::key_of(const World& world, std::size_t link, const NamedBody& body) {
    return fmt::format("link {} {}", link, world.links()[link].fault == LinkFault::none ? body.name : "");
}

Causes::Target Causes::target_of(const WorldPoint& site, Range range) const {
    Zone aim = journey_.world().map(site.map).zone_of(site, range);
    std::vector<WayNode> nodes = journey_.graph.nodes_at(site.map, aim);
    return {site.map, site.at, site.place, std::move(aim), std::move(nodes)};
}

Causes::Target Causes::target_of(std::size_t link) const {
    const WorldLink& own = journey_.world().links()[link];
    return {own.map, own.at, own.place, own.zone, journey_.graph.departures(link), true};
}

Found Causes::answer(std::size_t map, Point at, const Place& place, std::string text,
                     std::string cause) const {
    Found found = found_at(journey_.world().map(map), map, journey_.body, at, std::move(text));
    found.finding.place = place;
    found.causes = {std::move(cause)};
    return found;
}

Found Causes::explain(const Target& target) {
    const auto barrier = first_barrier(target.nodes);
    return barrier ? lockout(target, *barrier) : cut_off(target, Gates::played);
}

Found Causes::of_goal(const WorldPoint& goal, Range near) {
    const Target target = target_of(goal, near);
    const auto known = known_.find(target.nodes);
    return (known != known_.end() ? known : known_.emplace(target.nodes, explain(target)).first)->second;
}

Found Causes::of_link(std::size_t link) {
    return explain(target_of(link));
}

Found Causes::of_maps(std::span<const std::size_t> maps) {
    const Size size = journey_.world().map(maps.front()).lattice.size();
    Target target{maps.front(), {size.w / 2, size.h / 2}, {}, std::nullopt, {}};
    for (const std::size_t map : maps)
        target.nodes.push_back(journey_.graph.node_of(map, no_region));
    return explain(target);
}

bool Causes::is_entered(std::size_t map) const {
    return !journey_.arrivals_in(map).empty();
}

/// The nodes that are not reached and from which the target could be, the nearest first.
std::vector<WayNode> Causes::ways_into(const Target& target) const {
    std::vector<WayNode> nodes = target.nodes;
    std::set<WayNode> seen(nodes.begin(), nodes.end());
    for (std::size_t i = 0; i < nodes.size(); ++i)
        for (const WayNode before : journey_.ways.before(nodes[i]))
            if (!journey_.play.reached[before] && seen.insert(before).second) nodes.push_back(before);
    return nodes;
}

Found Causes::cut_off(const Target& target, Gates gates) {
    const World& world = journey_.world();
    const bool is_in_sight = target.aim && is_entered(target.map);
    if (is_in_sight && (target.is_link || world.links().empty())) return walled_off(target, gates);

    std::vector<std::size_t> doors;  // The links that would lead there, from maps that are entered.
    std::vector<bool> is_beyond(world.maps().size());
    for (const WayNode node : ways_into(target)) {
        const std::size_t map = journey_.graph.map_of(node);
        const auto link = journey_.graph.link_of(node);
        if (link && journey_.visits(map) && !journey_.comes_to(*link)) doors.push_back(*link);
        is_beyond[map] = !journey_.visits(map);
    }
    if (!from_every_landing_) from_every_landing_.emplace(journey_.from_every_landing());
    for (const std::size_t door : doors)
        if (!from_every_landing_->comes_to(door)) return behind_link(door, gates);
    for (std::size_t i = 0; i < world.links().size(); ++i) {
        const WorldLink& link = world.links()[i];
        if (link.fault == LinkFault::none || !link.to_map || !is_beyond[*link.to_map] ||
            !journey_.comes_to(i))
            continue;
        return answer(link.map, link.at, link.place,
                      fmt::format("{} in {} leads to {}, but {}", text_of(link), world.map(link.map).name,
                                  quote(link.to), link.problem),
                      key_of(world, i, journey_.body));
    }
    if (is_in_sight) return walled_off(target, gates);
    if (!doors.empty()) return behind_link(doors.front(), gates);

    return unlinked(target, is_beyond);
}

Found Causes::unlinked(const Target& target, const std::vector<bool>& is_beyond) const {
    const World& world = journey_.world();
    const std::string cause =
        fmt::format("map {}", std::find(is_beyond.begin(), is_beyond.end(), true) - is_beyond.begin());
    std::string text = fmt::format("no link leads {} from a map that can be reached",
                                   target.aim ? "to " + world.map(target.map).name : "there");
    // Where a door was deleted, the one that leads the other way is usually still there.
    for (const WorldLink& link : world.links()) {
        if (!is_beyond[link.map] || link.anywhere || !link.landing || !journey_.visits(*link.to_map))
            continue;
        text += fmt::format(", though one leads from {} to {}", world.map(link.map).name,
                            world.map(*link.to_map).name);
        return answer(link.map, link.at, link.place, std::move(text), cause);
    }
    return answer(target.map, target.at, target.place, std::move(text), cause);
}

Found Causes::behind_link(std::size_t link, Gates gates) {
    const World& world = journey_.world();
    const WorldLink& own = world.links()[link];
    Found found = walled_off(target_of(link), gates);
    const WorldMap& map = world.map(own.map);
    found.finding.message = fmt::format("the way is by {} at {} in {}, but {}", text_of(own),
                                        map.text_of(own.at), map.name, found.finding.message);
    found.causes = {key_of(world, link, journey_.body)};
    return found;
}

Found Causes::walled_off(const Target& target, Gates gates) {
    const WorldMap& map = journey_.world().map(target.map);
    if (target.aim->area.box.empty())
        return answer(target.map, target.at, target.place, "it lies outside the map", "");
    const Blockage blockage = measure(target.map, *target.aim, gates);
    const Point at = map.pixel_of(blockage.at);
    Found found = answer(target.map, at, target.place, text_of(map, blockage),
                         fmt::format("wall {} {} {} {}", target.map, at.x, at.y, journey_.body.name));
    if (map.lattice.has_tiles() && target.nodes.empty() && blockage.thickness == 1)
        found.finding.message = "it lies on a blocked cell";
    show_blockage(found.finding, map, blockage, journey_.graph.body_in(target.map));
    return found;
}

Blockage Causes::measure(std::size_t map, const Zone& aim, Gates gates) {
    if (!view_ || view_->index != map) {
        blockages_.clear();
        view_ = journey_.views.of(map);
    }
    if (const auto known = blockages_.find(gates); known != blockages_.end()) return known->second.to(aim);

    Attempt attempt{view_->own(journey_.body).body, journey_.margin};
    for (const Arrival* arrival : journey_.arrivals_in(map)) {
        attempt.starts.insert(attempt.starts.end(), arrival->entries.begin(), arrival->entries.end());
        if (arrival->entries.empty()) attempt.starts.push_back(arrival->origin);
    }
    for (std::size_t gate = 0; gate < journey_.graph.gate_count(map) && gates == Gates::played; ++gate) {
        const auto lock = static_cast<LockId>(journey_.graph.first_lock(map) + gate);
        const std::vector<WorldPoint>& keys = journey_.graph.locks()[lock].keys;
        auto& local = attempt.keys.emplace_back();
        for (std::size_t key = 0; key < keys.size(); ++key) {
            if (keys[key].map == map) {
                local.push_back({view_->info.zone_of(keys[key], journey_.key_range)});
            } else {
                local.push_back({std::nullopt, journey_.play.holds_any(journey_.ways.keys_of(lock)[key])});
            }
        }
    }
    return blockages_.try_emplace(gates, *view_, std::move(attempt)).first->second.to(aim);
}

}  // namespace walkbake::check
