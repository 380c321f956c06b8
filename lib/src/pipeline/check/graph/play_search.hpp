#pragma once

#include "fetcher.hpp"

#include <unordered_map>

namespace walkbake::limits {
/// Of one search over the orders of play. A state is a region with a set of keys and open gates.
inline constexpr std::size_t play_states = 5'000'000;
/// The moves that it may try.
inline constexpr std::uint64_t play_moves = 100'000'000;
}  // namespace walkbake::limits

namespace walkbake::check {

using StateId = std::uint32_t;
using EdgeId = std::uint32_t;

/// Thrown by a search that passes a limit.
struct TooManyPlays {
    std::vector<LockId> locks;  ///< Those that multiply the states.
};

/// Every state that a player can get into, who fetches each untracked key as soon as he can. He gets
/// wherever any player does, and has at least the keys of one who made the same moves.
class PlaySearch {
public:
    struct State {
        NodeId node = 0;
        std::uint32_t progress = 0;
    };
    struct Edge {
        StateId to = 0;
        MoveId move = 0;
    };

    /// Searches all that lies beyond `start`, breadth first. State 0 is there. `work` has been done already.
    PlaySearch(Fetcher fetcher, NodeId start, std::uint64_t work = 0);

    [[nodiscard]] Fetcher& fetcher() { return fetcher_; }
    [[nodiscard]] const MoveGraph& moves() const { return fetcher_.moves(); }
    [[nodiscard]] StateId size() const { return static_cast<StateId>(states_.size()); }
    /// Those that lie beyond the start come first.
    [[nodiscard]] StateId played_size() const { return played_size_; }
    [[nodiscard]] const State& operator[](StateId state) const { return states_[state]; }
    /// It lasts until the next `suppose`.
    [[nodiscard]] Locks::View progress_of(StateId state) const { return progress(states_[state].progress); }
    /// Those from `state` run up to the first of the next state.
    [[nodiscard]] EdgeId first_edge(StateId state) const { return first_edges_[state]; }
    [[nodiscard]] const Edge& edge(EdgeId id) const { return edges_[id]; }

    /// The state of a player who stands in `node` with `state`, and all that lies beyond it.
    [[nodiscard]] StateId suppose(NodeId node, Locks::View state);
    [[nodiscard]] std::uint64_t work() const { return work_ + fetcher_.work(); }
    /// Counts toward the limit of moves, and throws past it.
    void charge(std::uint64_t work);
    /// Counts memory that is kept beside the search toward the limit of states, and throws past it.
    void require_room(std::size_t words) const;

    struct Outcome {
        Attained attained;
        std::vector<bool> is_stood_on;  ///< By node. Not so where a link always fires.
    };
    /// Of every play from `state` on.
    [[nodiscard]] Outcome outcome_from(StateId state) const;

    /// By state, the last edge of a shortest way to it that keeps off the nodes that `is_avoided`.
    [[nodiscard]] std::vector<EdgeId> tree_avoiding(const std::vector<bool>& is_avoided);
    /// The edges from the start to `state` in such a tree. Nothing if it does not lead there.
    [[nodiscard]] std::optional<std::vector<EdgeId>> path_to(StateId state,
                                                             const std::vector<EdgeId>& tree) const;
    [[nodiscard]] StateId source_of(EdgeId id) const;

private:
    [[nodiscard]] Locks::View progress(std::uint32_t id) const {
        return std::span(words_).subspan(id * width_, width_);
    }
    [[nodiscard]] std::uint32_t progress_id(Locks::View state);
    [[nodiscard]] StateId& slot(std::uint32_t progress_id, NodeId node);
    [[nodiscard]] StateId state_at(NodeId node, std::uint32_t progress_id);
    void search();
    [[noreturn]] void give_up() const;

    Fetcher fetcher_;
    std::size_t width_;                 ///< The words of a progress.
    std::vector<std::uint32_t> words_;  ///< Each progress once.
    std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
    /// The states by progress and node, in pages, since most progresses occur in few places.
    std::size_t pages_wide_;
    std::vector<std::uint32_t> pages_;
    std::vector<StateId> slots_;
    std::vector<State> states_;
    std::vector<EdgeId> first_edges_{0};
    std::vector<Edge> edges_;
    StateId played_size_ = 0;
    std::uint64_t work_ = 0;
    LockState scratch_;
};

}  // namespace walkbake::check
