#include "fetcher.hpp"

namespace walkbake::check {

Fetcher::Fetcher(const MoveGraph& moves, std::vector<bool> is_tracked, std::vector<bool> is_shunned)
    : moves_(moves), locks_(moves.locks()), is_tracked_(std::move(is_tracked)),
      is_shunned_(std::move(is_shunned)), is_switched_by_fetching_(locks_.size()),
      meets_tracked_key_(moves.size()), undoes_fetching_(moves.size()), kept_bits_(locks_.words(), ~0U),
      tracked_bits_(locks_.words(), ~0U), fetched_bits_(locks_.words()), nodes_(moves.graph().nodes().size),
      shut_(locks_.size()) {
    track_switches_together();
    const auto remembers = [this](LockId lock) {
        const Lock& own = locks_[lock];
        return own.shut_by.empty() || (!own.any && own.opened_by.size() > 1);
    };
    for (KeyId key = 0; key < locks_.key_count(); ++key) {
        const std::vector<LockId>& opened = locks_.opened_with(key);
        Locks::set(kept_bits_, key, std::any_of(opened.begin(), opened.end(), remembers));
        Locks::set(tracked_bits_, key, is_tracked_[key]);
    }
    for (LockId lock = 0; lock < locks_.size(); ++lock) {
        const Lock& own = locks_[lock];
        is_switched_by_fetching_[lock] =
            !own.shut_by.empty() && !own.opened_by.empty() && !is_tracked_[own.opened_by.front()];
        // What tracked keys alone open is known too. It must be, since an open touch link bars the way.
        const bool follows_tracked_keys = std::all_of(own.opened_by.begin(), own.opened_by.end(),
                                                      [this](KeyId key) { return is_tracked_[key]; });
        Locks::set(tracked_bits_, locks_.bit_of_lock(lock),
                   own.spends || follows_tracked_keys ||
                       (!own.shut_by.empty() && !is_switched_by_fetching_[lock]));
    }
    for (MoveId move = 0; move < moves.size(); ++move) {
        for (const std::span<const KeyId> keys : moves.keys(move)) {
            for (const KeyId key : keys) {
                if (is_tracked_[key]) meets_tracked_key_[move] = true;
                for (const LockId lock : locks_.shut_with(key))
                    if (is_switched_by_fetching_[lock]) undoes_fetching_[move] = true;
                Locks::set(fetched_bits_, key, !is_tracked_[key] && !is_fetched_switch(key));
                for (const LockId lock : locks_.opened_with(key))
                    if (is_switched_by_fetching_[lock]) Locks::set(fetched_bits_, locks_.bit_of_lock(lock));
            }
        }
    }
}

/// A gate's state is either known or fetched, so if one of its switches is tracked, all are.
void Fetcher::track_switches_together() {
    std::vector<KeyId> keys;
    for (KeyId key = 0; key < locks_.key_count(); ++key)
        if (is_tracked_[key]) keys.push_back(key);
    std::vector<bool> is_done(locks_.size());
    for (std::size_t i = 0; i < keys.size(); ++i) {
        for (const LockId lock : locks_.opened_with(keys[i])) {
            if (locks_[lock].shut_by.empty() || is_done[lock]) continue;
            is_done[lock] = true;
            for (const KeyId other : locks_[lock].opened_by) {
                if (!is_tracked_[other]) keys.push_back(other);
                is_tracked_[other] = true;
            }
        }
    }
}

bool Fetcher::is_fetched_switch(KeyId key) const {
    const std::vector<LockId>& opened = locks_.opened_with(key);
    return !opened.empty() && is_switched_by_fetching_[opened.front()];
}

bool Fetcher::has(Locks::View state, KeyId key) const {
    if (!is_fetched_switch(key)) return Locks::has_reached(state, key);
    const std::vector<LockId>& opened = locks_.opened_with(key);
    return std::all_of(opened.begin(), opened.end(),
                       [&](LockId lock) { return locks_.is_open(state, lock); });
}

LockState Fetcher::start_in(NodeId node) const {
    LockState state = locks_.start();
    locks_.come_onto(state, moves_.graph().nodes().keys_on[node]);
    for (std::size_t i = 0; i < state.size(); ++i)
        state[i] &= kept_bits_[i];
    return state;
}

bool Fetcher::make(MoveId move, Locks::State state) const {
    if (!moves_.make(move, state)) return false;
    for (std::size_t i = 0; i < state.size() && !moves_[move].is_plain; ++i)
        state[i] &= kept_bits_[i];
    return true;
}

bool Fetcher::is_same_but_for_fetching(Locks::View a, Locks::View b) const {
    for (std::size_t i = 0; i < a.size(); ++i)
        if (((a[i] ^ b[i]) & tracked_bits_[i]) != 0) return false;
    return true;
}

LockState Fetcher::without_fetched(Locks::View state) const {
    LockState least = locks_.start();
    for (std::size_t i = 0; i < least.size(); ++i)
        least[i] = (least[i] & ~tracked_bits_[i]) | (state[i] & tracked_bits_[i]);
    return least;
}

bool Fetcher::has_fetched_all(Locks::View state) const {
    for (std::size_t i = 0; i < state.size(); ++i)
        if ((fetched_bits_[i] & ~state[i]) != 0) return false;
    return true;
}

std::optional<LockId> Fetcher::shut_lock(MoveId move, Locks::View state) const {
    for (const LockId gate : moves_.gates(move))
        if (!locks_.is_open(state, gate)) return gate;
    const auto need = moves_.need(move);
    return need && !locks_.is_open(state, *need) ? need : std::nullopt;
}

bool Fetcher::is_quiet(MoveId move, Locks::View state) {
    ++work_;
    if (shuns(moves_[move])) return false;
    if (moves_[move].is_plain) return true;
    if (undoes_fetching_[move] || shut_lock(move, state)) return false;
    if (!meets_tracked_key_[move]) return !moves_.is_overruled(move, state);
    scratch_.assign(state.begin(), state.end());
    return make(move, scratch_) && is_same_but_for_fetching(scratch_, state);
}

void Fetcher::wait(Note& note, std::uint32_t id) {
    if (note.search != search_) note = {search_};
    waiters_.push_back({id, note.first});
    note.first = static_cast<std::uint32_t>(waiters_.size() - 1);
}

void Fetcher::try_move(MoveId move, Locks::View state) {
    const Move& own = moves_[move];
    if (!is_quiet(move, state)) {
        if (const auto lock = shut_lock(move, state)) wait(shut_[*lock], move);
        return;
    }
    Note& there = nodes_[own.to];
    if (there.search != search_) {
        there = {search_};
        for (MoveId next = moves_.first_from(own.to); next < moves_.first_from(own.to + 1); ++next)
            to_try_.push_back(next);
    }
    there.leads_back ? to_take_in_.push_back(own.from) : wait(there, own.from);
}

void Fetcher::take_in(NodeId node, Locks::State state) {
    if (std::exchange(nodes_[node].leads_back, true)) return;
    roam_.nodes.push_back(node);
    for (std::uint32_t item = nodes_[node].first; item != no_id; item = waiters_[item].next)
        to_take_in_.push_back(waiters_[item].id);
    for (const KeyId key : moves_.graph().nodes().keys_on[node]) {
        if (is_tracked_[key] || has(state, key)) continue;
        locks_.come_onto(state, {&key, 1});
        if (is_fetched_switch(key)) Locks::set(state, key, false);
        roam_.fetches.push_back({key, node});
        for (const LockId lock : locks_.opened_with(key)) {
            if (shut_[lock].search != search_ || !locks_.is_open(state, lock)) continue;
            for (std::uint32_t item = std::exchange(shut_[lock].first, no_id); item != no_id;
                 item = waiters_[item].next)
                to_try_.push_back(waiters_[item].id);
        }
    }
}

// A search forward, in which a move waits at a shut lock, and a node waits until one beyond it leads back.
const Fetcher::Roam& Fetcher::fetch_all(NodeId node, Locks::State state) {
    nodes_[node] = {++search_};
    waiters_.clear();
    roam_.fetches.clear();
    roam_.nodes.clear();
    to_take_in_.assign(1, node);
    to_try_.clear();
    for (MoveId move = moves_.first_from(node); move < moves_.first_from(node + 1); ++move)
        to_try_.push_back(move);
    for (std::size_t tried = 0; !to_take_in_.empty() || tried < to_try_.size();) {
        if (to_take_in_.empty()) {
            try_move(to_try_[tried++], state);
            continue;
        }
        const NodeId next = to_take_in_.back();
        to_take_in_.pop_back();
        take_in(next, state);
    }
    return roam_;
}

std::optional<std::vector<MoveId>> Fetcher::quiet_way(NodeId from, NodeId to, Locks::View state,
                                                      const std::vector<bool>& is_avoided) {
    const auto avoids = [&](NodeId node) { return node < is_avoided.size() && is_avoided[node]; };
    nodes_[from] = {++search_};
    std::vector<NodeId>& queue = to_take_in_;
    queue.assign(1, from);
    for (std::size_t i = 0; i < queue.size() && nodes_[to].search != search_; ++i) {
        for (MoveId move = moves_.first_from(queue[i]); move < moves_.first_from(queue[i] + 1); ++move) {
            const Move& own = moves_[move];
            if (nodes_[own.to].search == search_ || avoids(own.to) || avoids(own.via) ||
                !is_quiet(move, state))
                continue;
            nodes_[own.to] = {search_, move};
            queue.push_back(own.to);
        }
    }
    if (nodes_[to].search != search_) return std::nullopt;
    std::vector<MoveId> way;
    for (NodeId node = to; node != from; node = moves_[way.back()].from)
        way.push_back(nodes_[node].first);
    std::reverse(way.begin(), way.end());
    return way;
}

}  // namespace walkbake::check
