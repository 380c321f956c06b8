#include "world_graph.hpp"

namespace walkbake::check {

bool has_one_way_moves(const World& world) {
    const auto is_one_way = [](const WorldGate& own) { return own.gate.spends || !own.gate.shut_by.empty(); };
    return !world.links().empty() ||
           std::any_of(world.maps().begin(), world.maps().end(), [&](const WorldMap& map) {
               return map.lattice.has_tiles() || std::any_of(map.gates.begin(), map.gates.end(), is_one_way);
           });
}

WorldGraph::WorldGraph(MapViews& views, Play play, const NamedBody& body, int margin,
                       const Landmarks& landmarks)
    : views_(views), play_(std::move(play)), body_(body), margin_(margin),
      is_order_free_(!has_one_way_moves(world())), parts_(world().maps().size()), firsts_{0} {
    views.for_each([&](MapView& view) {
        cut_regions(view, landmarks.maps[view.index]);
        for (const Point start : landmarks.maps[view.index].starts)
            add_landing(view, start);
        for (const std::size_t link : view.info.links_in)
            add_landing(view, *world().links()[link].landing);
    });
    join_maps();
}

void WorldGraph::cut_regions(MapView& view, const Landmarks::OfMap& landmarks) {
    Part& part = parts_[view.index];
    const PlayRules::Part& own = rules().parts[view.index];
    const Lattice& lattice = view.info.lattice;
    if (!lattice.has_tiles()) part.body = resized(view.own(body_).body, margin_);

    struct Cut {
        std::vector<Lists::Pair>* marks;  ///< Where its regions are noted. Null if they are not.
        std::uint32_t id = 0;
    };
    std::vector<Cut> cuts;
    std::vector<Patch> positions;
    const auto cut_at = [&](const Zone& zone, Cut cut) {
        cuts.push_back(cut);
        positions.push_back(positions_in(zone, part.body, lattice));
    };
    for (LockId gate = 0; gate < own.gate_zones.size(); ++gate)
        cut_at(own.gate_zones[gate], {&part.nodes.locks, own.first_gate + gate});
    for (const KeyId key : own.keys)
        cut_at(rules().keys[key].zone, {&part.nodes.keys, key});
    for (const std::size_t link : view.info.links_out)
        if (rules().doors[link].fires_on_touch)
            cut_at(rules().doors[link].zone, {&part.touch_links, static_cast<std::uint32_t>(link)});
    for (const Zone& zone : landmarks.shunned)
        cut_at(zone, {nullptr});
    for (const Zone& zone : is_order_free_ ? std::span<const Zone>() : landmarks.goals)
        cut_at(zone, {nullptr});

    part.graph = view.spaces.graph(part.body, positions);
    part.nodes.nodes += part.graph->regions.count;
    part.nodes.steps = part.graph->steps;
    for (const auto& [region, cut] : part.graph->covers)
        if (cuts[cut].marks != nullptr) cuts[cut].marks->emplace_back(region, cuts[cut].id);
    for (const std::size_t link : view.info.links_out) {
        if (world().links()[link].anywhere) continue;
        const Patch over = positions_in(rules().doors[link].zone, part.body, lattice);
        for (const RegionId region : regions_under(part.graph->regions, over))
            part.departures.emplace_back(region, static_cast<std::uint32_t>(link));
    }
}

void WorldGraph::add_landing(MapView& view, Point pixel) {
    Part& part = parts_[view.index];
    const Regions& regions = part.graph->regions;
    const auto [known, is_new] = part.landings.try_emplace({pixel.x, pixel.y});
    if (!is_new) return;
    Landing& landing = known->second;
    landing = {view.index, view.info.lattice.bit_at(pixel)};
    landing.is_blocked = regions.holding(landing.at) == no_region;
    if (landing.is_blocked && !view.info.lattice.has_tiles())
        if (const auto nearest = nearest_set(view.spaces.space(part.body)->free.open, landing.at.index()))
            landing.at = Bit::at(*nearest);
    landing.node = regions.holding(landing.at);
    if (landing.node == no_region) return add_perch(view, landing);
    // Godot pushes a body out of a wall that it only grazes.
    const Point push = landing.at.index() - pixel;
    if (view.info.arrival &&
        2 * std::max(std::abs(push.x), std::abs(push.y)) <= std::min(part.body.size().w, part.body.size().h))
        landing.is_blocked = landing.is_blocked && view.info.lattice.has_tiles();
    landing.entries = {landing.at};
}

void WorldGraph::add_perch(MapView& view, Landing& landing) {
    Part& part = parts_[view.index];
    landing.node = part.nodes.nodes++;
    const Tiling* tiling = view.level->tiling();
    const Cell cell{landing.at.x, landing.at.y};
    if (tiling == nullptr || !tiling->contains(cell)) return;
    for (const Sides one : side::each) {
        const Cell next = tiling->beyond(cell, one);
        const RegionId region = part.graph->regions.at(next.x, next.y);
        if ((tiling->sides_of(cell) & one) == 0 || region == no_region) continue;
        landing.entries.push_back({next.x, next.y});
        part.nodes.steps.emplace_back(landing.node, region);
    }
    const auto is_on = [&](const Zone& zone) {
        return is_in(zone, part.body, view.info.lattice, landing.at);
    };
    const PlayRules::Part& own = rules().parts[view.index];
    for (LockId gate = 0; gate < own.gate_zones.size(); ++gate)
        if (is_on(own.gate_zones[gate])) part.nodes.locks.emplace_back(landing.node, own.first_gate + gate);
    for (const KeyId key : own.keys)
        if (is_on(rules().keys[key].zone)) part.nodes.keys.emplace_back(landing.node, key);
    for (const std::size_t link : view.info.links_out) {
        if (world().links()[link].anywhere || !is_on(rules().doors[link].zone)) continue;
        part.departures.emplace_back(landing.node, static_cast<std::uint32_t>(link));
        if (rules().doors[link].fires_on_touch) part.touch_links.push_back(part.departures.back());
    }
}

void WorldGraph::join_maps() {
    for (const Part& part : parts_)
        firsts_.push_back(firsts_.back() + part.nodes.nodes);
    LockedGraph::Parts all{node_of_link(world().links().size())};
    std::vector<Lists::Pair> touch_links;
    for (std::size_t map = 0; map < parts_.size(); ++map) {
        Part& part = parts_[map];
        const NodeId first = firsts_[map];
        const auto move = [first](std::vector<Lists::Pair>& from, std::vector<Lists::Pair>& into,
                                  NodeId shift) {
            for (const auto& [node, other] : std::exchange(from, {}))
                into.emplace_back(first + node, other + shift);
        };
        move(part.nodes.steps, all.steps, first);
        move(part.departures, all.steps, node_of_link(0));
        move(part.nodes.locks, all.locks, 0);
        move(part.nodes.keys, all.keys, 0);
        move(part.touch_links, touch_links, 0);
        for (NodeId node = first + 1; node < firsts_[map + 1]; ++node)
            all.steps.emplace_back(node, first);
        for (auto& [pixel, landing] : part.landings)
            landing.node += first;
        for (std::size_t gate = 0; gate < world().map(map).gates.size(); ++gate)
            owners_.push_back({map, gate});
    }
    for (std::size_t link = 0; link < world().links().size(); ++link) {
        const WorldLink& own = world().links()[link];
        if (own.anywhere) all.steps.emplace_back(firsts_[own.map], node_of_link(link));
        if (own.landing) all.steps.emplace_back(node_of_link(link), landing_of(link)->node);
        if (const auto lock = rules().doors[link].lock) {
            all.locks.emplace_back(node_of_link(link), *lock);
            owners_.push_back({own.map, std::nullopt, link});
        }
    }
    nodes_ = LockedGraph(all, rules().locks.size());
    touch_links_on_ = Lists(all.nodes, touch_links);
}

std::optional<std::size_t> WorldGraph::link_of(NodeId node) const {
    return node < firsts_.back() ? std::nullopt : std::optional<std::size_t>(node - firsts_.back());
}

std::size_t WorldGraph::map_of(NodeId node) const {
    if (const auto link = link_of(node)) return world().links()[*link].map;
    return std::upper_bound(firsts_.begin(), firsts_.end(), node) - firsts_.begin() - 1;
}

RegionId WorldGraph::region_of(NodeId node) const {
    const std::size_t map = map_of(node);
    return link_of(node) || node - firsts_[map] > regions_of(map).count ? no_region : node - firsts_[map];
}

const Extent& WorldGraph::extent_of_node(NodeId ground) const {
    const std::size_t map = map_of(ground);
    const Part& part = parts_[map];
    if (part.extents.empty()) {
        part.extents = extents_of(part.graph->regions);
        part.extents.resize(part.nodes.nodes);
        for (const auto& [pixel, landing] : part.landings)
            if (region_of(landing.node) == no_region)
                part.extents[landing.node - firsts_[map]] = {0, BitArea::of(landing.at).box,
                                                             landing.at.index()};
    }
    return part.extents[ground - firsts_[map]];
}

std::vector<NodeId> WorldGraph::nodes_in(std::size_t map, const Zone& zone) const {
    std::vector<NodeId> nodes =
        regions_under(regions_of(map), positions_in(zone, body_in(map), world().map(map).lattice));
    for (NodeId& node : nodes)
        node += firsts_[map];
    return nodes;
}

std::vector<NodeId> WorldGraph::ground_in(std::size_t map, const Zone& zone) const {
    std::vector<NodeId> nodes = nodes_in(map, zone);
    for (const auto& [pixel, landing] : parts_[map].landings)
        if (region_of(landing.node) == no_region &&
            is_in(zone, body_in(map), world().map(map).lattice, landing.at))
            nodes.push_back(landing.node);
    return nodes;
}

std::vector<NodeId> WorldGraph::departures(std::size_t link) const {
    if (world().links()[link].anywhere) return {};
    const std::span<const NodeId> before = nodes_.before[node_of_link(link)];
    return {before.begin(), before.end()};
}

const Landing* WorldGraph::landing_of(std::size_t link) const {
    const WorldLink& own = world().links()[link];
    return own.landing ? &landing_at(*own.to_map, *own.landing) : nullptr;
}

}  // namespace walkbake::check
