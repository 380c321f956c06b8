#include "world_graph.hpp"

#include "shapes.hpp"

#include <walkbake/scene/notation.hpp>

#include <algorithm>

namespace walkbake::check {
namespace {

void add_keys(Lock& lock, const World& world, const Mention& mention) {
    for (WorldPoint& key : world.find_namesakes(mention, lock.map))
        lock.keys.push_back(std::move(key));
}

std::vector<Lock> locks_of_gates(const World& world, const MapView& view) {
    std::map<std::string_view, const GateSpec*> specs;
    for (const GateSpec& spec : view.level->scene().gates)
        specs.emplace(spec.name, &spec);
    std::vector<Lock> locks;
    for (const Gate& gate : view.level->gates()) {
        const auto spec = specs.find(gate.name);
        const Place place = spec == specs.end() ? Place{view.info.file} : spec->second->place;
        Lock lock{gate.name, view.index, locks.size(), {}, {place.file, place.line}};
        for (const std::string& key : gate.opened_by) {
            // The level has already turned a position in its own map into pixels.
            const auto pixel = parse_point(key);
            const PointUnits units = pixel || spec == specs.end() ? PointUnits::pixels : spec->second->units;
            const bool is_moved = pixel && view.info.coordinates.origin != Point{};
            add_keys(lock, world, {is_moved ? view.info.coordinates.text(*pixel) : key, place, units});
        }
        locks.push_back(std::move(lock));
    }
    return locks;
}

}  // namespace

WorldGraph::WorldGraph(MapViews& views, const NamedBody& body, int margin)
    : world_(views.world()), parts_(world_.maps().size()), firsts_{0}, departures_(world_.links().size()),
      arrivals_(world_.links().size()) {
    views.for_each([&](MapView& view) { read_map(view, body, margin); });
    for (Part& part : parts_) {
        firsts_.push_back(firsts_.back() + part.graph->regions.count + 1);
        part.first_lock = static_cast<LockId>(locks_.size());
        locks_.insert(locks_.end(), part.gates.begin(), part.gates.end());
    }
    for (std::size_t i = 0; i < world_.links().size(); ++i) {
        const WorldLink& link = world_.links()[i];
        if (!link.anywhere) departures_[i] = nodes_at(link.map, link.zone);
        if (link.needs.empty()) continue;
        Lock& lock = locks_.emplace_back(Lock{link.name, link.map, {}, i, link.place});
        for (const Mention& need : link.needs)
            add_keys(lock, world_, need);
    }
}

void WorldGraph::read_map(MapView& view, const NamedBody& body, int margin) {
    Part& part = parts_[view.index];
    if (!view.info.lattice.has_tiles()) part.body = resized(view.own(body).body, margin);
    part.graph = view.spaces.graph(part.body);
    part.gates = locks_of_gates(world_, view);
    for (const std::size_t link : view.info.links_in)
        arrivals_[link] = arrive(view, *world_.links()[link].landing);
}

Arrival WorldGraph::arrive(MapView& view, Point pixel) const {
    const Regions& regions = regions_of(view.index);
    const Point bit = view.info.bit_at(pixel);
    if (regions.at(bit) != no_region) return {view.index, bit, false, {bit}};
    Arrival arrival{view.index, bit, true};
    const Tiling* tiling = view.level->tiling();
    if (tiling == nullptr) {
        const auto nearest = nearest_set(view.spaces.space(body_in(view.index))->free.open, bit);
        return nearest ? Arrival{view.index, *nearest, true, {*nearest}} : arrival;
    }
    for (const Sides one : side::each) {
        const Cell next = tiling->beyond({bit.x, bit.y}, one);
        if ((tiling->sides_of({bit.x, bit.y}) & one) != 0 && regions.at(next.x, next.y) != no_region)
            arrival.entries.push_back({next.x, next.y});
    }
    for (const std::size_t link : view.info.links_out) {
        const Patch positions = view.info.positions_at(world_.links()[link].zone, Body());
        if (positions.mask.solid.test(bit - positions.at)) arrival.links.push_back(link);
    }
    return arrival;
}

std::optional<std::size_t> WorldGraph::link_of(WayNode node) const {
    return node < firsts_.back() ? std::nullopt : std::optional<std::size_t>(node - firsts_.back());
}

std::size_t WorldGraph::map_of(WayNode node) const {
    if (const auto link = link_of(node)) return world_.links()[*link].map;
    return std::upper_bound(firsts_.begin(), firsts_.end(), node) - firsts_.begin() - 1;
}

RegionId WorldGraph::region_of(WayNode node) const {
    return link_of(node) ? no_region : node - firsts_[map_of(node)];
}

std::vector<WayNode> WorldGraph::nodes_at(std::size_t map, const Zone& aim) const {
    std::vector<WayNode> nodes =
        regions_under(regions_of(map), world_.map(map).positions_at(aim, body_in(map)));
    for (WayNode& node : nodes)
        node += firsts_[map];
    return nodes;
}

std::vector<WayNode> WorldGraph::nodes_after(const Arrival& arrival) const {
    std::vector<WayNode> nodes{node_of(arrival.map, no_region)};
    for (const Point entry : arrival.entries)
        nodes.push_back(node_of(arrival.map, regions_of(arrival.map).at(entry)));
    for (const std::size_t link : arrival.links)
        nodes.push_back(node_of_link(link));
    return nodes;
}

const Ways& WorldGraph::ways(Range key_range) {
    if (const auto known = ways_.find(key_range); known != ways_.end()) return known->second;
    WayParts parts;
    for (const Part& part : parts_) {
        const WayNode first = parts.add_map(*part.graph, part.first_lock);
        for (WayNode node = first + 1; node < parts.nodes; ++node)
            parts.steps.emplace_back(node, first);
    }
    for (std::size_t i = 0; i < world_.links().size(); ++i) {
        const WayNode link = parts.nodes++;
        if (world_.links()[i].anywhere) parts.steps.emplace_back(firsts_[world_.links()[i].map], link);
        for (const WayNode region : departures_[i])
            parts.steps.emplace_back(region, link);
        if (!arrivals_[i]) continue;
        for (const WayNode next : nodes_after(*arrivals_[i]))
            parts.steps.emplace_back(link, next);
    }
    for (const Lock& lock : locks_) {
        if (lock.link)
            parts.bars.emplace_back(node_of_link(*lock.link), static_cast<LockId>(parts.locks.size()));
        auto& keys = parts.locks.emplace_back();
        for (const WorldPoint& key : lock.keys)
            keys.push_back(nodes_at(key.map, world_.map(key.map).zone_of(key, key_range)));
    }
    return ways_.emplace(key_range, Ways(std::move(parts))).first->second;
}

}  // namespace walkbake::check
