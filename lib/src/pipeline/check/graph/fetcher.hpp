#pragma once

#include "move_graph.hpp"

namespace walkbake::check {

using LockState = std::vector<std::uint32_t>;  ///< A state of the locks.

/// Finds what a player can do without lasting effect. Keys are of two kinds here. A tracked one is reached
/// only by a move onto it. Any other only ever helps, so he may as well fetch it whenever he can come back. A
/// move is quiet if it changes nothing but what such keys do. A switch that opens a gate is such a key, which
/// he loses again at a switch that shuts it.
class Fetcher {
public:
    /// `is_tracked` is by key, and must hold the risky ones. No move comes onto a node that `is_shunned`,
    /// which may be empty.
    Fetcher(const MoveGraph& moves, std::vector<bool> is_tracked, std::vector<bool> is_shunned);

    [[nodiscard]] const MoveGraph& moves() const { return moves_; }
    [[nodiscard]] const std::vector<bool>& is_tracked() const { return is_tracked_; }
    [[nodiscard]] bool shuns(NodeId node) const { return node < is_shunned_.size() && is_shunned_[node]; }
    [[nodiscard]] bool shuns(const Move& move) const { return shuns(move.to) || shuns(move.via); }
    /// The moves that have been tried, as a measure of the time taken.
    [[nodiscard]] std::uint64_t work() const { return work_; }

    /// Whether the gate has switches, and those that open it are fetched.
    [[nodiscard]] bool is_switched_by_fetching(LockId lock) const { return is_switched_by_fetching_[lock]; }
    /// Whether the move may shut such a gate. It is then never quiet.
    [[nodiscard]] bool undoes_fetching(MoveId move) const { return undoes_fetching_[move]; }
    /// Whether there is nothing to gain by fetching `key`.
    [[nodiscard]] bool has(Locks::View state, KeyId key) const;

    /// Before anything is reached, for a player who starts in `node`.
    [[nodiscard]] LockState start_in(NodeId node) const;
    /// As `MoveGraph::make`, but it forgets which switches were pressed, since their gates tell all that
    /// matters.
    [[nodiscard]] bool make(MoveId move, Locks::State state) const;
    [[nodiscard]] bool is_quiet(MoveId move, Locks::View state);
    /// Whether they differ at most in what untracked keys do.
    [[nodiscard]] bool is_same_but_for_fetching(Locks::View a, Locks::View b) const;
    /// `state` as if no untracked key had been reached.
    [[nodiscard]] LockState without_fetched(Locks::View state) const;
    [[nodiscard]] bool has_fetched_all(Locks::View state) const;

    struct Fetch {
        KeyId key = 0;
        NodeId node = 0;
    };
    struct Roam {
        std::vector<Fetch> fetches;  ///< In an order in which each can be made.
        std::vector<NodeId> nodes;   ///< Where he can go and come back from, with all those.
    };
    /// Fetches into `state` every untracked key that he can from `node`, by quiet moves there and back.
    /// Linear in the moves that he can make. The result lasts until the next call.
    const Roam& fetch_all(NodeId node, Locks::State state);

    /// The fewest quiet moves from one node to another, off those that `is_avoided`, which may be empty.
    [[nodiscard]] std::optional<std::vector<MoveId>> quiet_way(NodeId from, NodeId to, Locks::View state,
                                                               const std::vector<bool>& is_avoided = {});

private:
    /// An item of the lists that `fetch_all` keeps.
    struct Waiter {
        std::uint32_t id = 0;
        std::uint32_t next = no_id;
    };
    /// What one search has noted of a node or a lock. It holds only while `search` is the current one.
    struct Note {
        std::uint32_t search = 0;
        std::uint32_t first = no_id;  ///< Of those that wait for it; in `quiet_way`, the move that led to it.
        bool leads_back = false;
    };

    void track_switches_together();
    [[nodiscard]] bool is_fetched_switch(KeyId key) const;
    /// The first gate or need of the move that is shut. A key on its way may still open the latter.
    [[nodiscard]] std::optional<LockId> shut_lock(MoveId move, Locks::View state) const;
    void wait(Note& note, std::uint32_t id);
    void try_move(MoveId move, Locks::View state);
    void take_in(NodeId node, Locks::State state);

    const MoveGraph& moves_;
    const Locks& locks_;
    std::vector<bool> is_tracked_;
    std::vector<bool> is_shunned_;
    std::vector<bool> is_switched_by_fetching_;  ///< By lock.
    std::vector<bool> meets_tracked_key_;        ///< By move.
    std::vector<bool> undoes_fetching_;          ///< Likewise.
    LockState kept_bits_;
    LockState tracked_bits_;
    LockState fetched_bits_;  ///< Those of the untracked keys that lie somewhere.
    LockState scratch_;
    std::uint64_t work_ = 0;

    std::uint32_t search_ = 0;
    std::vector<Note> nodes_;
    std::vector<Note> shut_;  ///< By lock.
    std::vector<Waiter> waiters_;
    std::vector<MoveId> to_try_;
    std::vector<NodeId> to_take_in_;
    Roam roam_;
};

}  // namespace walkbake::check
