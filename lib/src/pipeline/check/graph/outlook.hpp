#pragma once

#include "components.hpp"
#include "traps.hpp"

namespace walkbake::check {

/// By node, the goals of `finish` that are reached there.
[[nodiscard]] Lists goals_by_node(const WorldGraph& graph, const Finish& finish);

/// Which goals can still be reached from each state of a search. It follows the search as that grows.
///
/// A game that states no finish has one goal here, which is never ticked off: to get to a part where play may
/// go on for ever. That is the largest in which one can go to and fro, if it cannot be left.
class Outlook {
public:
    Outlook(PlaySearch& search, const Finish& finish, const Lists& goals_on);

    [[nodiscard]] bool is_lost(StateId state, std::size_t goal);
    /// With no finish: the largest part can be left for good, and all that lies beyond it is a trap.
    [[nodiscard]] bool is_lost_from_start() { return finish_.goals.empty() && is_lost(0, 0); }
    /// A goal that is lost by going from one state to the other, and is not among the bits `reached`.
    [[nodiscard]] std::optional<std::size_t> first_loss(StateId from, StateId to, Locks::View reached);
    /// All that could be reached from the start, are not among the bits `reached`, and are lost in `state`.
    [[nodiscard]] std::vector<std::size_t> losses(StateId state, Locks::View reached);
    /// The nodes of a part that he can get to from `state` and never leave, rising.
    [[nodiscard]] std::vector<NodeId> ground_beyond(StateId state);

private:
    [[nodiscard]] Locks::View prospects_of(StateId state);
    [[nodiscard]] std::vector<NodeId> nodes_of(std::uint32_t component) const;
    /// Another that it leads to, if there is one.
    [[nodiscard]] std::optional<std::uint32_t> next_after(std::uint32_t component) const;
    [[nodiscard]] std::int64_t positions_in(std::span<const NodeId> nodes) const;
    void find_largest_part();
    [[nodiscard]] bool may_end_in(std::uint32_t component) const;
    void add_prospects(std::uint32_t component);

    PlaySearch& search_;
    const Finish& finish_;
    const Lists& goals_on_;
    Components components_;
    std::size_t width_;
    std::vector<std::uint32_t> prospects_;  ///< By component, a bit for each goal.
    std::vector<NodeId> largest_part_;
};

}  // namespace walkbake::check
