#pragma once

#include "play_search.hpp"

namespace walkbake::check {

/// What even the laziest player has done by the time he gets somewhere: the keys and goals that he cannot
/// avoid, and the locks that he must have opened. These are the landmarks of Keyder, Richter and Helmert,
/// "Sound and Complete Landmarks for And/Or Graphs" (2010). It may miss some, but never claims one wrongly.
class Certainties {
public:
    /// `goals_on` is by node.
    Certainties(PlaySearch& search, const Lists& goals_on, std::size_t goal_count);

    /// Once he has gone along `edge` from `from`: the bits of a state of the locks, then one for each goal.
    /// It lasts until the next call.
    [[nodiscard]] Locks::View after(StateId from, EdgeId edge);
    [[nodiscard]] Locks::View goals_in(Locks::View facts) const { return facts.subspan(locks_.bit_words()); }

private:
    using Table = std::vector<std::uint32_t>;

    [[nodiscard]] Locks::State row(Table& table, std::size_t index) const {
        return std::span(table).subspan(index * width_, width_);
    }
    void add_goals_on(NodeId node);
    void add_keys(std::span<const KeyId> keys);
    void add_lock(LockId lock, Locks::View state);
    void spread();
    /// Works out what each key and lock implies, from the states as they stand. False if nothing is new.
    bool find_implications();
    void derive_locks();

    PlaySearch& search_;
    const Locks& locks_;
    const Lists& goals_on_;
    std::size_t width_;
    Table by_state_;
    Table by_key_;   ///< What holds once it has been reached.
    Table by_lock_;  ///< What holds once it is open.
    Table facts_;
};

}  // namespace walkbake::check
