#include "reach.hpp"

#include <walkbake/core/disjoint_sets.hpp>

namespace walkbake::check {
namespace {

void add_bits(std::vector<bool>& into, const std::vector<bool>& more) {
    for (std::size_t i = 0; i < more.size(); ++i)
        if (more[i]) into[i] = true;
}

}  // namespace

Reach::Reach(const WorldGraph& its_graph, Starts its_starts)
    : graph(its_graph), starts(std::move(its_starts)), got(flood(graph.nodes(), graph.rules().locks, {})),
      is_stood_on(got.nodes) {}

void Reach::add(const Landing& start, const PlaySearch::Outcome& outcome) {
    origins.push_back(&start);
    add_bits(got.nodes, outcome.attained.nodes);
    add_bits(got.keys, outcome.attained.keys);
    add_bits(got.open, outcome.attained.open);
    add_bits(is_stood_on, outcome.is_stood_on);
}

Reach Reach::from_every_landing() const {
    std::vector<NodeId> nodes;
    for (const Landing* origin : origins)
        nodes.push_back(origin->node);
    for (std::size_t link = 0; link < world().links().size(); ++link)
        if (const Landing* landing = graph.landing_of(link)) nodes.push_back(landing->node);
    Reach hopeful = *this;
    hopeful.keys_.reset();
    hopeful.has_every_landing = true;
    hopeful.got = flood(graph.nodes(), graph.rules().locks, nodes);
    hopeful.is_stood_on = hopeful.got.nodes;
    return hopeful;
}

bool Reach::holds(std::size_t map, Bit bit) const {
    const RegionId region = graph.regions_of(map).holding(bit);
    return region != no_region && got.nodes[graph.node_of(map, region)];
}

bool Reach::comes_to(std::size_t link) const {
    return got.holds_any(graph.nodes().before[graph.node_of_link(link)]);
}

std::vector<const Landing*> Reach::landings_in(std::size_t map) const {
    std::vector<const Landing*> landings;
    for (const Landing* origin : origins)
        if (origin->map == map) landings.push_back(origin);
    for (const std::size_t link : world().map(map).links_in)
        if (has_every_landing || got.nodes[graph.node_of_link(link)])
            landings.push_back(graph.landing_of(link));
    return landings;
}

std::vector<Bit> Reach::entries_in(std::size_t map) const {
    std::vector<Bit> entries;
    for (const Landing* landing : landings_in(map))
        for (const Bit entry : landing->entries)
            if (holds(map, entry)) entries.push_back(entry);
    return entries;
}

Shut Reach::shut_in(std::size_t map) const {
    Shut shut;
    for (std::size_t gate = 0; gate < world().map(map).gates.size(); ++gate)
        if (!got.open[graph.rules().parts[map].first_gate + gate]) shut.push_back(gate);
    return shut;
}

std::optional<Bit> Reach::closest_to(std::size_t map, Bit target) const {
    const Regions& regions = graph.regions_of(map);
    const auto is_reached = [&](RegionId region, Point) { return got.nodes[graph.node_of(map, region)]; };
    const Size bits = world().map(map).lattice.bits();
    for (int radius = 16; visits(map); radius *= 4) {
        if (const auto nearest = nearest_within(regions, target.index(), radius, is_reached))
            return Bit::at(*nearest);
        if (radius > bits.w + bits.h) break;
    }
    return std::nullopt;
}

std::shared_ptr<const std::vector<KeyId>> Reach::keys() const {
    if (keys_) return keys_;
    std::vector<KeyId> reached;
    for (KeyId key = 0; key < got.keys.size(); ++key)
        if (got.keys[key]) reached.push_back(key);
    return keys_ = std::make_shared<const std::vector<KeyId>>(std::move(reached));
}

Shut gates_shut_on(const WorldGraph& graph, const WorldPoint& point) {
    const Landing& landing = graph.landing_at(point.map, point.at);
    const Locks& locks = graph.rules().locks;
    Shut shut;
    if (graph.nodes().locks_on[landing.node].empty()) return shut;
    LockState state = locks.start();
    locks.come_onto(state, graph.nodes().keys_on[landing.node]);
    for (const LockId gate : graph.nodes().locks_on[landing.node])
        if (!locks.is_open(state, gate)) shut.push_back(*graph.owner_of(gate).gate);
    return shut;
}

const Landing* origin_at(const WorldGraph& graph, const WorldPoint& point, bool is_landing) {
    const Landing& landing = graph.landing_at(point.map, point.at);
    const bool can_start = !landing.is_blocked || is_landing || point.is_all_of_area;
    return can_start && (is_landing || gates_shut_on(graph, point).empty()) ? &landing : nullptr;
}

std::vector<std::vector<std::size_t>> groups_cut_off(const Reach& game) {
    const World& world = game.world();
    DisjointSets sets(world.maps().size());
    for (const WorldLink& link : world.links())
        if (link.landing && !game.sees(link.map) && !game.sees(*link.to_map))
            sets.join(static_cast<std::uint32_t>(link.map), static_cast<std::uint32_t>(*link.to_map));
    std::vector<std::vector<std::size_t>> groups(world.maps().size());
    for (std::uint32_t map = 0; map < world.maps().size(); ++map)
        if (!game.sees(map)) groups[sets.root_of(map)].push_back(map);
    std::erase_if(groups, [](const auto& group) { return group.empty(); });
    return groups;
}

std::vector<std::string> visited_maps(const Reach& game) {
    std::vector<std::string> names;
    for (std::size_t map = 0; map < game.world().maps().size(); ++map)
        if (game.sees(map)) names.push_back(game.world().map(map).name);
    std::sort(names.begin(), names.end());
    return names;
}

}  // namespace walkbake::check
