#include "certainties.hpp"

#include <deque>

namespace walkbake::check {
namespace {

/// Each round sees one key deeper into what a lock implies. What is missed costs time, and changes no
/// verdict.
constexpr int most_rounds = 4;

void unite(Locks::State into, Locks::View more) {
    for (std::size_t i = 0; i < into.size(); ++i)
        into[i] |= more[i];
}

/// Whether that changed anything.
bool keep_common(Locks::State into, Locks::View other) {
    std::uint32_t lost = 0;
    for (std::size_t i = 0; i < into.size(); ++i) {
        lost |= into[i] & ~other[i];
        into[i] &= other[i];
    }
    return lost != 0;
}

}  // namespace

Certainties::Certainties(PlaySearch& search, const Lists& goals_on, std::size_t goal_count)
    : search_(search), locks_(search.moves().locks()), goals_on_(goals_on),
      width_(locks_.bit_words() + (goal_count + 31) / 32), facts_(width_) {
    search.require_room(width_ * (search.played_size() + 2 * locks_.key_count() + locks_.size()));
    by_key_.resize(width_ * locks_.key_count());
    for (KeyId key = 0; key < locks_.key_count(); ++key)
        Locks::set(row(by_key_, key), key);
    derive_locks();
    spread();
    for (int round = 1; round < most_rounds && find_implications(); ++round)
        spread();
}

void Certainties::add_goals_on(NodeId node) {
    for (const std::uint32_t goal : goals_on_[node])
        Locks::set(std::span(facts_).subspan(locks_.bit_words()), goal);
}

void Certainties::add_keys(std::span<const KeyId> keys) {
    for (const KeyId key : keys) {
        Locks::set(facts_, key);
        for (const LockId lock : locks_.opened_with(key))
            if (search_.fetcher().is_switched_by_fetching(lock)) Locks::set(facts_, locks_.bit_of_lock(lock));
        for (const LockId lock : locks_.shut_with(key))
            Locks::set(facts_, locks_.bit_of_lock(lock), false);
    }
}

void Certainties::add_lock(LockId lock, Locks::View state) {
    unite(facts_, row(by_lock_, lock));
    // If the keenest player spends his last key here, every player has fetched all that he has.
    const std::vector<std::uint32_t>& pools = locks_.pools_of(lock);
    if (pools.size() != 1 || locks_.is_open(state, lock) || locks_.keys_in_hand(state, pools[0]) != 1) return;
    for (const KeyId key : locks_.pools()[pools[0]].keys)
        if (Locks::has_reached(state, key)) unite(facts_, row(by_key_, key));
}

Locks::View Certainties::after(StateId from, EdgeId edge) {
    const Locks::View before = row(by_state_, from);
    std::copy(before.begin(), before.end(), facts_.begin());
    const MoveGraph& moves = search_.moves();
    const MoveId move = search_.edge(edge).move;
    add_goals_on(moves[move].to);
    if (moves[move].via != no_id) add_goals_on(moves[move].via);
    if (moves[move].is_plain) return facts_;
    for (const LockId gate : moves.gates(move))
        add_lock(gate, search_.progress_of(from));
    if (const auto need = moves.need(move)) add_lock(*need, search_.progress_of(from));
    for (const std::span<const KeyId> keys : moves.keys(move))
        add_keys(keys);
    return facts_;
}

void Certainties::spread() {
    by_state_.assign(width_ * search_.played_size(), ~0U);
    const NodeId start = search_[0].node;
    std::fill(facts_.begin(), facts_.end(), 0);
    add_goals_on(start);
    add_keys(search_.moves().graph().nodes().keys_on[start]);
    keep_common(row(by_state_, 0), facts_);

    std::deque<StateId> queue(search_.played_size());
    std::iota(queue.begin(), queue.end(), 0);
    std::vector<bool> is_queued(queue.size(), true);
    for (; !queue.empty(); queue.pop_front()) {
        const StateId state = queue.front();
        is_queued[state] = false;
        for (EdgeId edge = search_.first_edge(state); edge < search_.first_edge(state + 1); ++edge) {
            const StateId to = search_.edge(edge).to;
            if (!keep_common(row(by_state_, to), after(state, edge)) || is_queued[to]) continue;
            is_queued[to] = true;
            queue.push_back(to);
        }
        search_.charge(1 + width_ / 16);
    }
}

bool Certainties::find_implications() {
    // That a gate with a switch was open then says nothing of now.
    Table lasting(width_, ~0U);
    for (LockId lock = 0; lock < locks_.size(); ++lock)
        Locks::set(lasting, locks_.bit_of_lock(lock), locks_[lock].shut_by.empty());
    Table implied;
    for (KeyId key = 0; key < locks_.key_count(); ++key)
        implied.insert(implied.end(), lasting.begin(), lasting.end());
    std::vector<bool> is_met(locks_.key_count());
    const auto meet = [&](std::span<const KeyId> keys, Locks::View facts) {
        for (const KeyId key : keys) {
            keep_common(row(implied, key), facts);
            is_met[key] = true;
        }
    };
    const MoveGraph& moves = search_.moves();
    meet(moves.graph().nodes().keys_on[search_[0].node], row(by_state_, 0));
    for (StateId state = 0; state < search_.played_size(); ++state)
        for (EdgeId edge = search_.first_edge(state); edge < search_.first_edge(state + 1); ++edge)
            for (const std::span<const KeyId> keys : moves.keys(search_.edge(edge).move))
                if (!keys.empty()) meet(keys, after(state, edge));
    bool is_new = false;
    for (KeyId key = 0; key < locks_.key_count(); ++key) {
        const Locks::View more = row(implied, key);
        if (!is_met[key] || std::equal(more.begin(), more.end(), row(by_key_, key).begin())) continue;
        std::copy(more.begin(), more.end(), row(by_key_, key).begin());
        is_new = true;
    }
    if (is_new) derive_locks();
    return is_new;
}

void Certainties::derive_locks() {
    by_lock_.assign(width_ * locks_.size(), 0);
    for (LockId lock = 0; lock < locks_.size(); ++lock) {
        const Lock& own = locks_[lock];
        const Locks::State facts = row(by_lock_, lock);
        for (const KeyId key : own.opened_by) {
            if (key != own.opened_by.front() && (own.any || own.spends)) {
                keep_common(facts, row(by_key_, key));
            } else {
                unite(facts, row(by_key_, key));
            }
        }
        Locks::set(facts, locks_.bit_of_lock(lock));
    }
}

}  // namespace walkbake::check
