#include <walkbake/play/locks.hpp>

#include <algorithm>
#include <map>

namespace walkbake {

Locks::Locks(std::size_t keys, std::vector<Lock> locks)
    : locks_(std::move(locks)), opens_(keys), shuts_(keys), pools_of_(locks_.size()) {
    for (LockId lock = 0; lock < locks_.size(); ++lock) {
        for (const KeyId key : locks_[lock].opened_by)
            opens_[key].push_back(lock);
        for (const KeyId key : locks_[lock].shut_by)
            shuts_[key].push_back(lock);
    }
    find_pools();
    start_.resize(words());
    for (LockId lock = 0; lock < locks_.size(); ++lock)
        set(start_, bit_of_lock(lock), locks_[lock].opened_by.empty());
}

void Locks::find_pools() {
    // A lock first spends the keys that fit the fewest locks, as a player keeps his master key.
    std::map<std::pair<std::size_t, std::vector<LockId>>, std::vector<KeyId>> by_locks;
    for (KeyId key = 0; key < key_count(); ++key) {
        std::vector<LockId> fits = opens_[key];
        std::erase_if(fits, [this](LockId lock) { return !locks_[lock].spends; });
        if (!fits.empty()) by_locks[{fits.size(), fits}].push_back(key);
    }
    for (const auto& [fits, keys] : by_locks) {
        for (const LockId lock : fits.second)
            pools_of_[lock].push_back(static_cast<std::uint32_t>(pools_.size()));
        pools_.push_back({keys, fits.second});
    }
}

bool Locks::has_keys_for(View state, LockId lock) const {
    const std::vector<KeyId>& keys = locks_[lock].opened_by;
    const auto is_reached = [state](KeyId key) { return has_reached(state, key); };
    // Keys tend to be reached in the order written, so the last tells soonest.
    return locks_[lock].any ? std::any_of(keys.begin(), keys.end(), is_reached)
                            : std::all_of(keys.rbegin(), keys.rend(), is_reached);
}

std::int64_t Locks::keys_in_hand(View state, std::uint32_t pool) const {
    std::int64_t reached = 0;
    for (const KeyId key : pools_[pool].keys)
        reached += has_reached(state, key) ? 1 : 0;
    return reached - state[bit_words() + pool];
}

bool Locks::gives_way(View state, LockId lock) const {
    const auto has_key = [&](std::uint32_t pool) { return keys_in_hand(state, pool) > 0; };
    return is_open(state, lock) || std::any_of(pools_of_[lock].begin(), pools_of_[lock].end(), has_key);
}

bool Locks::spend_on(State state, std::span<const LockId> gates) const {
    std::vector<std::uint32_t> spent;
    for (const LockId gate : gates) {
        if (is_open(state, gate)) continue;
        const auto has_key = [&](std::uint32_t pool) {
            return keys_in_hand(state, pool) > std::count(spent.begin(), spent.end(), pool);
        };
        const auto pool = std::find_if(pools_of_[gate].begin(), pools_of_[gate].end(), has_key);
        if (pool == pools_of_[gate].end()) return false;
        spent.push_back(*pool);
    }
    for (const std::uint32_t pool : spent)
        ++state[bit_words() + pool];
    for (const LockId gate : gates)
        set(state, bit_of_lock(gate));
    return true;
}

bool Locks::step(State state, std::span<const LockId> gates, std::span<const KeyId> keys) const {
    if (!spend_on(state, gates)) return false;
    come_onto(state, keys);
    return true;
}

void Locks::come_onto(State state, std::span<const KeyId> keys) const {
    // Only a lock that was open shuts, so a switch that both opens and shuts it turns it over.
    std::vector<LockId> shutting;
    for (const KeyId key : keys) {
        set(state, key);
        for (const LockId lock : shuts_[key])
            if (is_open(state, lock)) shutting.push_back(lock);
    }
    for (const KeyId key : keys)
        for (const LockId lock : opens_[key])
            if (!locks_[lock].spends && !is_open(state, lock) &&
                (locks_[lock].any || has_keys_for(state, lock)))
                set(state, bit_of_lock(lock));
    for (const LockId lock : shutting)
        set(state, bit_of_lock(lock), false);
}

}  // namespace walkbake
