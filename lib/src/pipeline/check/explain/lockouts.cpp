// Why locks stay shut: each needs a key, which is behind the next.
#include "cause_finder.hpp"

namespace walkbake::check {

void CauseFinder::find_approaches() {
    const LockedGraph& nodes = graph_.nodes();
    const Attained& got = reach_.got;
    const auto is_barrier = [&](NodeId node) {
        const auto locks = nodes.locks_on[node];
        return !graph_.touch_links_on()[node].empty() ||
               std::any_of(locks.begin(), locks.end(), [&](LockId lock) { return !got.open[lock]; });
    };
    approaches_.resize(nodes.size);
    std::deque<NodeId> queue;
    std::vector<Lists::Pair> keys;
    for (NodeId node = 0; node < nodes.size; ++node) {
        for (const KeyId key : nodes.keys_on[node])
            keys.emplace_back(key, node);
        if (!got.nodes[node]) continue;
        approaches_[node].barriers = 0;
        // Of ways that are as good, one that a lock bars tells more than one over a link.
        reach_.is_stood_on[node] ? queue.push_front(node) : queue.push_back(node);
    }
    key_nodes_ = Lists(graph_.rules().keys.size(), keys);
    while (!queue.empty()) {
        const NodeId node = queue.front();
        queue.pop_front();
        const Approach here = approaches_[node];
        for (const NodeId next : nodes.after[node]) {
            Approach offer = got.nodes[node] ? Approach{1, node, next} : here;
            if (!got.nodes[node] && is_barrier(next)) ++offer.barriers;
            if (offer.barriers >= approaches_[next].barriers) continue;
            approaches_[next] = offer;
            offer.barriers > here.barriers ? queue.push_back(next) : queue.push_front(next);
        }
    }
}

std::optional<CauseFinder::Approach> CauseFinder::approach_to(std::span<const NodeId> nodes) {
    if (approaches_.empty()) find_approaches();
    Approach best;
    for (const NodeId node : nodes)
        if (approaches_[node].barriers < best.barriers) best = approaches_[node];
    return best.barriers == Approach().barriers || best.barriers == 0 ? std::nullopt : std::optional(best);
}

std::optional<LockId> CauseFinder::lock_in(const Approach& approach) const {
    const bool is_on_link = !graph_.touch_links_on()[approach.from].empty();
    const auto rank = [this](LockId lock) {
        const Lock& own = graph_.rules().locks[lock];
        return std::pair(!reach_.got.open[lock], own.spends || !own.shut_by.empty());
    };
    std::optional<LockId> worst;
    for (const LockId lock : graph_.nodes().locks_on[approach.first])
        if (!graph_.nodes().locks_on.has(approach.from, lock) && (!worst || rank(lock) > rank(*worst)))
            worst = lock;
    const bool is_swept_away =
        is_on_link && !reach_.is_stood_on[approach.from] && graph_.is_ground(approach.first);
    return is_swept_away ? std::nullopt : worst;
}

std::vector<NodeId> CauseFinder::nodes_of_key(KeyId key) const {
    return {key_nodes_[key].begin(), key_nodes_[key].end()};
}

/// A pixel of the gate, where the body would pass it in `node`.
Point CauseFinder::pixel_in(LockId lock, NodeId node) const {
    const WorldGraph::Owner& owner = graph_.owner_of(lock);
    if (owner.link) return reach_.world().links()[*owner.link].at;
    const WorldMap& map = reach_.world().map(owner.map);
    const Patch& gate = map.gates[*owner.gate].gate.area;
    const Point middle = centre_of(graph_.extent_of_node(node).bounds);
    return map.lattice.pixel_of(
        Bit::at(gate.at + nearest_set(gate.mask.solid, middle - gate.at).value_or(Point{})));
}

std::optional<Lockout> CauseFinder::locks_before(std::span<const NodeId> nodes) {
    std::optional<Approach> approach = approach_to(nodes);
    std::optional<LockId> lock = approach ? lock_in(*approach) : std::nullopt;
    if (!lock) return std::nullopt;
    Lockout lockout;
    std::vector<bool> is_in_chain(graph_.rules().locks.size());
    NodeId node = 0;
    while (lock && !is_in_chain[*lock]) {
        const Lock& own = graph_.rules().locks[*lock];
        const auto is_reached = [this](KeyId key) { return reach_.got.keys[key]; };
        const auto missing = std::find_if_not(own.opened_by.begin(), own.opened_by.end(), is_reached);
        const auto had = std::find_if(own.opened_by.begin(), own.opened_by.end(), is_reached);
        is_in_chain[*lock] = true;
        node = approach->first;
        if (missing == own.opened_by.end() || ((own.any || own.spends) && had != own.opened_by.end())) {
            lockout.chain.push_back({*lock, own.shut_by.empty() ? *had : own.shut_by.front()});
            lockout.reason = own.spends            ? Lockout::Reason::spent
                             : own.shut_by.empty() ? Lockout::Reason::no_way_back
                                                   : Lockout::Reason::switched;
            lock.reset();
            break;
        }
        lockout.chain.push_back({*lock, *missing});
        if (nodes_of_key(*missing).empty()) lockout.reason = Lockout::Reason::cannot_stand;
        if (is_story_key(graph_.rules().keys[*missing].name)) lockout.reason = Lockout::Reason::never;
        approach = approach_to(nodes_of_key(*missing));
        lock = approach ? lock_in(*approach) : std::nullopt;
    }
    if (lock) {
        lockout.reason =
            lock == lockout.chain.back().lock ? Lockout::Reason::own_door : Lockout::Reason::circle;
        lockout.circle_closed_by = *lock;
    }
    lockout.at = pixel_in(lockout.chain.back().lock, node);
    return lockout;
}

void CauseFinder::add_details(Lockout& lockout, const Target& target) {
    const auto [lock, key] = lockout.chain.back();
    if (lockout.reason == Lockout::Reason::never) lockout.unmet = unmet_of(graph_.rules().keys[key].name);
    const WorldGraph::Owner& owner = graph_.owner_of(lock);
    const bool is_in_sight = target.zone && owner.gate && owner.map == target.map && is_entered(owner.map);
    if (is_in_sight && !reach_.world().map(owner.map).lattice.has_tiles()) {
        BlockageFinder& blockages = blockages_in(owner.map, Gates::played);
        if (blockages.is_stopped(*target.zone)) lockout.blockage = blockages.to(*target.zone);
    }
    if (lockout.reason != Lockout::Reason::cut_off || (lockout.blockage && lockout.blockage->short_by))
        return;
    const PlayRules::Key& own = graph_.rules().keys[key];
    lockout.key_cause =
        std::make_shared<Cause>(explain(target_of(reach_.world().point_of(own), own.zone), Gates::open));
}

}  // namespace walkbake::check
