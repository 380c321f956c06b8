#include "move_graph.hpp"

namespace walkbake::check {
namespace {

/// What `to` has of `marks`, and `from` has not.
std::vector<std::uint32_t> come_onto(const Lists& marks, NodeId from, NodeId to) {
    std::vector<std::uint32_t> fresh;
    for (const std::uint32_t mark : marks[to])
        if (!marks.has(from, mark)) fresh.push_back(mark);
    return fresh;
}

bool is_plain_lock(const Lock& lock) {
    return !lock.spends && lock.shut_by.empty();
}

}  // namespace

MoveGraph::MoveGraph(const WorldGraph& graph) : graph_(graph) {
    const LockedGraph& nodes = graph.nodes();
    std::vector<Lists::Pair> gates;
    std::vector<Lists::Pair> keys;
    std::vector<Lists::Pair> passed;
    const auto note = [this](std::vector<Lists::Pair>& pairs, const std::vector<std::uint32_t>& marks) {
        for (const std::uint32_t mark : marks)
            pairs.emplace_back(static_cast<MoveId>(moves_.size() - 1), mark);
        moves_.back().is_plain = moves_.back().is_plain && marks.empty();
    };
    const auto add_link = [&](NodeId from, std::size_t link, NodeId via) {
        const Landing* landing = graph.landing_of(link);
        if (landing == nullptr) return;
        const bool is_plain = !graph.rules().doors[link].lock && nodes.keys_on[landing->node].empty();
        moves_.push_back({from, landing->node, via, static_cast<std::uint32_t>(link), is_plain});
    };
    const auto add_step = [&](NodeId from, NodeId to) {
        const auto note_step = [&] {
            note(gates, come_onto(nodes.locks_on, from, to));
            note(keys, come_onto(nodes.keys_on, from, to));
        };
        const std::vector<std::uint32_t> links = come_onto(graph.touch_links_on(), from, to);
        for (const std::uint32_t link : links) {
            add_link(from, link, to);
            note_step();
        }
        const auto always_fires = [&](std::uint32_t link) { return !graph.rules().doors[link].lock; };
        if (std::any_of(links.begin(), links.end(), always_fires)) return;
        moves_.push_back({from, to});
        note_step();
        note(passed, links);
    };

    for (NodeId from = 0; from < nodes.size; ++from) {
        firsts_.push_back(static_cast<MoveId>(moves_.size()));
        if (!graph.is_ground(from)) continue;
        const NodeId whole_map = graph.node_of(graph.map_of(from), no_region);
        for (const NodeId next : nodes.after[from]) {
            if (next == whole_map) {
                for (const NodeId anywhere : nodes.after[whole_map])
                    add_link(from, *graph.link_of(anywhere), no_id);
            } else if (const auto link = graph.link_of(next)) {
                add_link(from, *link, no_id);
            } else {
                add_step(from, next);
            }
        }
    }
    firsts_.push_back(static_cast<MoveId>(moves_.size()));
    gates_ = Lists(size(), gates);
    keys_ = Lists(size(), keys);
    passed_links_ = Lists(size(), passed);
}

std::array<std::span<const KeyId>, 2> MoveGraph::keys(MoveId move) const {
    const Move& own = moves_[move];
    return {keys_[move], own.link == no_id ? std::span<const KeyId>() : graph_.nodes().keys_on[own.to]};
}

std::optional<LockId> MoveGraph::need(MoveId move) const {
    return moves_[move].link == no_id ? std::nullopt : graph_.rules().doors[moves_[move].link].lock;
}

bool MoveGraph::is_overruled(MoveId move, Locks::View state) const {
    const std::span<const std::uint32_t> links = passed_links_[move];
    return std::any_of(links.begin(), links.end(),
                       [&](std::uint32_t link) { return graph_.rules().fires(state, link); });
}

bool MoveGraph::make(MoveId move, Locks::State state) const {
    const auto [stepped_on, landed_on] = keys(move);
    if (!locks().step(state, gates(move), stepped_on) || is_overruled(move, state)) return false;
    if (const auto lock = need(move); lock && !locks().is_open(state, *lock)) return false;
    locks().come_onto(state, landed_on);
    return true;
}

/// Most locked doors stand in a wall, where to walk over them gains nothing. That is so if the touch links
/// that adjoin `door` all open off one region, and nothing else happens on them or on it.
bool MoveGraph::bars_nothing(NodeId door) const {
    constexpr std::size_t most_doors = 64;  // Past that they count as a bar, which is always safe.
    const LockedGraph& nodes = graph_.nodes();
    const auto is_idle = [&](NodeId node) {
        const std::span<const LockId> on = nodes.locks_on[node];
        return nodes.keys_on[node].empty() && std::all_of(on.begin(), on.end(), [this](LockId lock) {
                   return is_plain_lock(locks()[lock]);
               });
    };
    std::vector<NodeId> doors{door};
    std::vector<NodeId> outside;
    for (std::size_t i = 0; i < doors.size(); ++i) {
        const NodeId node = doors[i];
        for (const std::span<const NodeId> beside : {nodes.after[node], nodes.before[node]}) {
            for (const NodeId next : beside) {
                if (!graph_.is_ground(next)) continue;
                if (graph_.touch_links_on()[next].empty()) {
                    outside.push_back(next);
                } else if (std::find(doors.begin(), doors.end(), next) == doors.end()) {
                    if (doors.size() == most_doors) return false;
                    doors.push_back(next);
                }
            }
        }
        for (const NodeId next : nodes.after[node])
            if (const auto link = graph_.link_of(next); link && !graph_.rules().doors[*link].fires_on_touch)
                return false;
    }
    if (outside.empty()) return false;
    const NodeId room = outside.front();
    const auto opens_off_room = [&](NodeId node) {
        return is_idle(node) && nodes.after.has(node, room) && nodes.before.has(node, room);
    };
    return is_idle(room) && std::count(outside.begin(), outside.end(), room) == std::ssize(outside) &&
           std::all_of(doors.begin(), doors.end(), opens_off_room);
}

std::vector<bool> MoveGraph::risky_keys() const {
    std::vector<bool> is_risky(locks().key_count());
    const auto mark = [&](LockId lock) {
        for (const auto* keys : {&locks()[lock].opened_by, &locks()[lock].shut_by})
            for (const KeyId key : *keys)
                is_risky[key] = true;
    };
    // Where a lock takes keys of several kinds, an early key changes which one is spent.
    for (LockId lock = 0; lock < locks().size(); ++lock)
        if (locks().pools_of(lock).size() > 1) mark(lock);

    // A switch that only opens is as harmless as a key, unless the gate also counts or toggles.
    const auto has_switch = [this](LockId lock) { return !locks()[lock].shut_by.empty(); };
    for (LockId lock = 0; lock < locks().size(); ++lock) {
        const Lock& own = locks()[lock];
        for (const KeyId key : own.shut_by)
            is_risky[key] = true;
        const auto opens_more = [&](KeyId key) {
            const std::vector<LockId>& opened = locks().opened_with(key);
            return !std::all_of(opened.begin(), opened.end(), has_switch);
        };
        if (has_switch(lock) && ((!own.any && own.opened_by.size() > 1) ||
                                 std::any_of(own.opened_by.begin(), own.opened_by.end(), opens_more)))
            mark(lock);
    }
    for (NodeId node = 0; node < graph_.nodes().size; ++node) {
        const std::span<const KeyId> keys = graph_.nodes().keys_on[node];
        const auto shuts = [this](KeyId key) { return !locks().shut_with(key).empty(); };
        if (std::none_of(keys.begin(), keys.end(), shuts)) continue;
        for (const KeyId key : keys)
            for (const LockId lock : locks().opened_with(key))
                if (has_switch(lock)) mark(lock);
    }

    // The key of a link that fires on touch also bars the way beyond it. A key that lies on such a link
    // cannot be fetched without going through.
    for (NodeId node = 0; node < graph_.nodes().size; ++node) {
        for (const std::uint32_t link : graph_.touch_links_on()[node]) {
            for (const KeyId key : graph_.nodes().keys_on[node])
                is_risky[key] = true;
            const auto lock = graph_.rules().doors[link].lock;
            if (lock && !bars_nothing(node)) mark(*lock);
        }
    }
    return is_risky;
}

}  // namespace walkbake::check
