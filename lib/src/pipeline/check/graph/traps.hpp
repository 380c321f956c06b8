#pragma once

#include "witness.hpp"

namespace walkbake::check {

/// What a game is played for. With no goals, it states no finish.
struct Finish {
    /// Each must be reached, in any of its nodes.
    std::vector<std::vector<NodeId>> goals = {};
    /// With no goals: a part that holds one of these may be where play stops.
    std::vector<NodeId> endings = {};
    /// The game's own events end it at some of those. Play may then stop elsewhere only in a largest part
    /// that spans several maps, since many games go on for ever.
    bool is_in_story = false;
};

/// A play that can no longer be finished.
struct Trap {
    std::vector<MoveId> moves;          ///< The last is the point of no return.
    std::vector<std::size_t> goals;     ///< Those that it has lost.
    std::vector<NodeId> ground;         ///< A part that he ends in and never leaves, rising.
    std::vector<LockId> spent_on = {};  ///< The gates that the last move spent a key on.
    std::vector<LockId> shut = {};      ///< Those that it shut.
    PlaySearch::Outcome outcome = {};   ///< All that he can still do.
};

struct Traps {
    std::vector<Trap> found;
    bool is_all = true;
};

/// The traps of every order of play from the search's start, each cause once. Exact: there is none only if no
/// play is lost. If it `may_stop`, a long search ends once it has found some. Throws `TooManyPlays`.
[[nodiscard]] Traps find_traps(PlaySearch& search, const Finish& finish, bool may_stop);

}  // namespace walkbake::check
