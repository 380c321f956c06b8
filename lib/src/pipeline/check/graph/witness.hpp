#pragma once

#include "play_search.hpp"

namespace walkbake::check {

/// A play, move by move.
struct Witness {
    std::vector<MoveId> moves;
    LockState progress;  ///< At its end.
};

/// A path of a search takes its fetching for granted. This finds a play that really makes the path's lasting
/// moves and ends as it does, with few fetches.
class WitnessFinder {
public:
    /// The play keeps off the nodes that `is_avoided`. With none, there always is one.
    WitnessFinder(PlaySearch& search, std::span<const EdgeId> path, const std::vector<bool>& is_avoided);

    /// It fetches the keys that `known` has in any case, and would rather fetch one that `is_at_hand` than
    /// another. Both may be empty.
    [[nodiscard]] std::optional<Witness> find(Locks::View known = {},
                                              const std::vector<bool>& is_at_hand = {});
    /// After a failure: the keys that the path should not have taken for granted.
    [[nodiscard]] std::vector<KeyId> doubtful_keys() const;

private:
    /// Fetches, and then a move that must be made.
    struct Stage {
        std::vector<Fetcher::Fetch> fetches;
        std::optional<MoveId> move = {};
    };

    [[nodiscard]] std::optional<Witness> play_with(const std::vector<bool>& is_wanted);
    void leave_out(std::span<const KeyId> keys, std::vector<bool>& is_wanted, Witness& best, int& tries_left);

    Fetcher& fetcher_;
    NodeId start_;
    const std::vector<bool>& is_avoided_;
    std::vector<Stage> stages_;
    std::vector<KeyId> fetchable_;
    std::vector<KeyId> missed_;  ///< Those that the last play wanted, and could not get to.
};

/// A short play from the search's start to one of `nodes`, if there is any.
[[nodiscard]] std::optional<Witness> witness_to(PlaySearch& search, std::span<const NodeId> nodes);

}  // namespace walkbake::check
