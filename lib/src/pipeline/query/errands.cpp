#include "errands.hpp"

#include <algorithm>
#include <queue>

namespace walkbake::query {
namespace {

double least_at(const std::vector<double>& costs, std::span<const std::uint32_t> nodes) {
    double least = endless;
    for (const std::uint32_t node : nodes)
        least = std::min(least, costs[node]);
    return least;
}

}  // namespace

Errands::Errands(const World& world, const PlayRules& rules, Atlas& atlas, const PlayQuery& query,
                 Goals& goals, std::span<Goals> vias)
    : rules_(rules), start_(atlas.landing(query.map, query.from).place + 1), arcs_into_(start_ + 1),
      key_nodes_(rules.locks.key_count()) {
    constexpr std::size_t most_arcs = 4'000'000;
    std::size_t arcs = 1;
    std::vector<Node> found{start_};
    const auto add = [&](Node to, const Arc& arc) {
        if (to >= arcs_into_.size()) arcs_into_.resize(to + 1);
        if (arcs_into_[to].empty() && to != 0 && to != start_) found.push_back(to);
        arcs_into_[to].push_back(arc);
        ++arcs;
        for (const Contact& contact : arc.contacts)
            for (const KeyId key : contact.keys)
                if (!contact.is_brushed) key_nodes_[key].push_back(to);
    };
    const auto add_link = [&](std::size_t link, Arc arc) {
        const WorldLink& own = world.links()[link];
        const Atlas::Landing& landing = atlas.landing(*own.to_map, *own.landing);
        arc.cost += query.counts_link_costs ? own.cost : 0;
        arc.lock = rules.doors[link].lock;
        add(landing.place + 1, arc);
        for (const KeyId key : landing.contact.keys)
            key_nodes_[key].push_back(landing.place + 1);
    };
    // Here every link is a choice, which leaves a play no fewer ways.
    const auto add_hop = [&](Node from, const Hop& hop, Node to) {
        const std::span<const Contact> contacts = hop.contacts();
        add(to, {from, hop.cost, contacts});
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            if (contacts[i].is_brushed || contacts[i].links.empty()) continue;
            const Arc cut{from, hop.cost, contacts.first(i + 1)};
            if (goals.at(atlas[from - 1].map, contacts[i].at)) add(0, cut);
            for (const std::size_t link : contacts[i].links)
                add_link(link, cut);
        }
    };
    while (!found.empty() && arcs < most_arcs) {
        const Node from = found.back();
        found.pop_back();
        for (const std::size_t link : atlas[from - 1].links)
            add_link(link, {from});
        for (const std::size_t link : world.map(atlas[from - 1].map).links_out)
            if (world.links()[link].anywhere && world.links()[link].landing) add_link(link, {from});
        for (const std::vector<Atlas::Edge>* edges :
             {&atlas.crossings_from(from - 1), &atlas.walks_from(from - 1)})
            for (const auto& [hop, to] : *edges)
                add_hop(from, hop, to + 1);
        for (const Goals::End& end : goals.ends_from(from - 1))
            add_hop(from, end.hop, 0);
        for (Goals& via : vias)
            for (const Goals::End& end : via.ends_from(from - 1))
                add_hop(from, end.hop, atlas.landing(atlas[from - 1].map, end.hop.to).place + 1);
    }
    if (!found.empty()) {
        arcs_into_.clear();
        return;
    }
    to_goal_ = costs_to(std::array<Node, 1>{}, std::nullopt);
    // Each lock and each key takes a search of all the arcs.
    most_ = std::min<std::size_t>(64, 16 * most_arcs / arcs);
}

std::vector<double> Errands::costs_to(std::span<const Node> ends, std::optional<LockId> shut) const {
    const auto bars = [shut](const Contact& contact) {
        return !contact.is_brushed && std::count(contact.gates.begin(), contact.gates.end(), shut) > 0;
    };
    std::vector<double> costs(arcs_into_.size(), endless);
    std::priority_queue<std::pair<double, Node>, std::vector<std::pair<double, Node>>, std::greater<>> queue;
    const auto offer = [&](Node node, double cost) {
        if (cost < costs[node]) queue.emplace(costs[node] = cost, node);
    };
    for (const Node end : ends)
        offer(end, 0);
    while (!queue.empty()) {
        const auto [cost, node] = queue.top();
        queue.pop();
        if (cost > costs[node]) continue;
        for (const Arc& arc : arcs_into_[node])
            if (!shut || (arc.lock != shut && std::none_of(arc.contacts.begin(), arc.contacts.end(), bars)))
                offer(arc.from, cost + arc.cost);
    }
    return costs;
}

void Errands::add_keys_of(std::span<const LockId> locks) {
    for (; locks_seen_ < std::min(locks.size(), most_); ++locks_seen_) {
        const LockId number = locks[locks_seen_];
        const Lock& lock = rules_.locks[number];
        const bool needs_all = lock.opened_by.size() == 1 || (!lock.any && !lock.spends);
        if (!needs_all || costs_to(std::array<Node, 1>{}, number)[start_] < endless) continue;
        for (const KeyId key : lock.opened_by) {
            const auto is_it = [key](const Needed& known) { return known.key == key; };
            if (needed_.size() == most_ || std::any_of(needed_.begin(), needed_.end(), is_it)) continue;
            const std::vector<Node>& nodes = key_nodes_[key];
            Needed next{key, costs_to(nodes, std::nullopt), {}, least_at(to_goal_, nodes)};
            for (const Needed& other : needed_)
                next.apart.push_back(
                    std::min(least_at(other.costs, nodes), least_at(next.costs, key_nodes_[other.key])));
            needed_.push_back(std::move(next));
        }
    }
}

Errands::Left Errands::left_in(Locks::View state) const {
    Left left;
    for (std::size_t i = 0; i < needed_.size(); ++i)
        if (!Locks::has_reached(state, needed_[i].key)) left.keys.push_back(static_cast<std::uint8_t>(i));
    if (left.keys.empty()) return left;

    left.tour = endless;
    std::vector<std::pair<double, std::size_t>> outside;  // Each key, and how far it lies from the tree.
    for (const std::size_t key : left.keys) {
        left.tour = std::min(left.tour, needed_[key].to_goal);
        outside.emplace_back(outside.empty() ? 0 : endless, key);
    }
    while (!outside.empty()) {
        std::iter_swap(std::min_element(outside.begin(), outside.end()), outside.end() - 1);
        const auto [cost, joined] = outside.back();
        outside.pop_back();
        left.tour += cost;
        for (auto& [gap, key] : outside)
            gap = std::min(gap, needed_[std::max(key, joined)].apart[std::min(key, joined)]);
    }
    return left;
}

double Errands::least_cost(const Left& left, Atlas::PlaceId place) const {
    double first = left.keys.empty() ? 0 : endless;
    double least = to_goal_[place + 1];
    for (const std::size_t key : left.keys) {
        first = std::min(first, needed_[key].costs[place + 1]);
        least = std::max(least, needed_[key].costs[place + 1] + needed_[key].to_goal);
    }
    return std::max(least, first + left.tour);
}

}  // namespace walkbake::query
