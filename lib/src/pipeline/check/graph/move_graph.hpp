#pragma once

#include "world_graph.hpp"

namespace walkbake::check {

using MoveId = std::uint32_t;

/// Something that a player can do on a piece of ground: a step, a step that fires a link, or taking a link.
struct Move {
    NodeId from = 0;
    NodeId to = 0;
    NodeId via = no_id;          ///< What he steps onto as the link fires.
    std::uint32_t link = no_id;  ///< Among the world's.
    bool is_plain = true;        ///< It meets no lock and no key.
};

/// Every move in a world's graph, and what each does to the locks.
class MoveGraph {
public:
    /// `graph` must outlive it.
    explicit MoveGraph(const WorldGraph& graph);

    [[nodiscard]] const WorldGraph& graph() const { return graph_; }
    [[nodiscard]] const Locks& locks() const { return graph_.rules().locks; }
    [[nodiscard]] std::size_t size() const { return moves_.size(); }
    [[nodiscard]] const Move& operator[](MoveId move) const { return moves_[move]; }
    /// Those from `node` run up to the first of the next node.
    [[nodiscard]] MoveId first_from(NodeId node) const { return firsts_[node]; }

    /// The gates that it walks into.
    [[nodiscard]] std::span<const LockId> gates(MoveId move) const { return gates_[move]; }
    /// The keys that it comes onto in its step, and those that it lands on.
    [[nodiscard]] std::array<std::span<const KeyId>, 2> keys(MoveId move) const;
    /// The lock of its link, if it has one.
    [[nodiscard]] std::optional<LockId> need(MoveId move) const;
    /// Whether it steps onto a link and stays there, though that link would fire.
    [[nodiscard]] bool is_overruled(MoveId move, Locks::View state) const;
    /// Makes the move. If it cannot be made, `state` is left in no defined way.
    [[nodiscard]] bool make(MoveId move, Locks::State state) const;

    /// By key, whether coming onto it, or when, can ever do harm. All others only ever help.
    [[nodiscard]] std::vector<bool> risky_keys() const;

private:
    [[nodiscard]] bool bars_nothing(NodeId door) const;

    const WorldGraph& graph_;
    std::vector<Move> moves_;
    std::vector<MoveId> firsts_;
    Lists gates_;
    Lists keys_;
    Lists passed_links_;
};

}  // namespace walkbake::check
