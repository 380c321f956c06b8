#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace walkbake {

using KeyId = std::uint32_t;
using LockId = std::uint32_t;

/// What opens and shuts a gate, or what a link needs. See `Gate`.
struct Lock {
    std::vector<KeyId> opened_by = {};
    std::vector<KeyId> shut_by = {};
    bool any = false;
    bool spends = false;
};

/// How keys work on locks, apart from where they lie. A state has a bit for each key that is reached, then
/// one for each lock that is open, then a count of spent keys for each pool.
class Locks {
public:
    using State = std::span<std::uint32_t>;
    using View = std::span<const std::uint32_t>;

    /// Small keys that fit the same locks, so that only their number matters.
    struct Pool {
        std::vector<KeyId> keys;
        std::vector<LockId> locks;
    };

    Locks() = default;
    Locks(std::size_t keys, std::vector<Lock> locks);

    [[nodiscard]] std::size_t size() const { return locks_.size(); }
    [[nodiscard]] std::size_t key_count() const { return opens_.size(); }
    [[nodiscard]] const Lock& operator[](LockId lock) const { return locks_[lock]; }
    /// The locks that have `key` in `opened_by`, and those that have it in `shut_by`.
    [[nodiscard]] const std::vector<LockId>& opened_with(KeyId key) const { return opens_[key]; }
    [[nodiscard]] const std::vector<LockId>& shut_with(KeyId key) const { return shuts_[key]; }
    [[nodiscard]] const std::vector<Pool>& pools() const { return pools_; }
    /// Those that a lock spends from, in the order in which it does.
    [[nodiscard]] const std::vector<std::uint32_t>& pools_of(LockId lock) const { return pools_of_[lock]; }

    /// The words of a state that hold bits, and those of a whole state.
    [[nodiscard]] std::size_t bit_words() const { return (key_count() + size() + 31) / 32; }
    [[nodiscard]] std::size_t words() const { return bit_words() + pools_.size(); }
    [[nodiscard]] std::size_t bit_of_lock(LockId lock) const { return key_count() + lock; }
    /// Before anything is reached.
    [[nodiscard]] const std::vector<std::uint32_t>& start() const { return start_; }

    [[nodiscard]] static bool test(View state, std::size_t bit) {
        return (state[bit / 32] >> bit % 32 & 1) != 0;
    }
    static void set(State state, std::size_t bit, bool value = true) {
        state[bit / 32] = (state[bit / 32] & ~(1U << bit % 32)) | (value ? 1U : 0U) << bit % 32;
    }

    [[nodiscard]] static bool has_reached(View state, KeyId key) { return test(state, key); }
    [[nodiscard]] bool is_open(View state, LockId lock) const { return test(state, bit_of_lock(lock)); }
    /// Whether enough of its keys are reached, spent or not.
    [[nodiscard]] bool has_keys_for(View state, LockId lock) const;
    /// Those of the pool that are reached and not spent.
    [[nodiscard]] std::int64_t keys_in_hand(View state, std::uint32_t pool) const;
    /// Whether it is open, or a small key in hand would open it.
    [[nodiscard]] bool gives_way(View state, LockId lock) const;

    /// One step, which walks into `gates` and comes onto `keys`. False, with no change, if the gates bar it.
    [[nodiscard]] bool step(State state, std::span<const LockId> gates, std::span<const KeyId> keys) const;
    /// The same where no gate is walked into, as on a landing.
    void come_onto(State state, std::span<const KeyId> keys) const;

private:
    void find_pools();
    [[nodiscard]] bool spend_on(State state, std::span<const LockId> gates) const;

    std::vector<Lock> locks_;
    std::vector<std::vector<LockId>> opens_;
    std::vector<std::vector<LockId>> shuts_;
    std::vector<Pool> pools_;
    std::vector<std::vector<std::uint32_t>> pools_of_;
    std::vector<std::uint32_t> start_;
};

}  // namespace walkbake
