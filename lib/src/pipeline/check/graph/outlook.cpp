#include "outlook.hpp"

#include <bit>
#include <set>

namespace walkbake::check {

Lists goals_by_node(const WorldGraph& graph, const Finish& finish) {
    std::vector<Lists::Pair> pairs;
    for (std::uint32_t goal = 0; goal < finish.goals.size(); ++goal)
        for (const NodeId node : finish.goals[goal])
            pairs.emplace_back(node, goal);
    return {graph.nodes().size, pairs};
}

Outlook::Outlook(PlaySearch& search, const Finish& finish, const Lists& goals_on)
    : search_(search), finish_(finish), goals_on_(goals_on), components_(search),
      width_(std::max<std::size_t>(1, (finish.goals.size() + 31) / 32)) {
    if (finish.goals.empty()) find_largest_part();
}

std::vector<NodeId> Outlook::nodes_of(std::uint32_t component) const {
    std::vector<NodeId> nodes;
    for (const StateId state : components_[component])
        nodes.push_back(search_[state].node);
    std::sort(nodes.begin(), nodes.end());
    nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    return nodes;
}

std::optional<std::uint32_t> Outlook::next_after(std::uint32_t component) const {
    for (const StateId state : components_[component])
        for (EdgeId edge = search_.first_edge(state); edge < search_.first_edge(state + 1); ++edge)
            if (const std::uint32_t next = components_.of(search_.edge(edge).to); next != component)
                return next;
    return std::nullopt;
}

std::int64_t Outlook::positions_in(std::span<const NodeId> nodes) const {
    std::int64_t positions = 0;
    for (const NodeId node : nodes)
        positions += search_.moves().graph().extent_of_node(node).pixels;
    return positions;
}

void Outlook::find_largest_part() {
    std::pair<std::int64_t, bool> most{-1, false};  // Of equals, one that cannot be left.
    for (std::uint32_t component = 0; component < components_.size(); ++component) {
        if (components_[component].front() >= search_.played_size()) continue;
        std::vector<NodeId> nodes = nodes_of(component);
        const std::pair rank(positions_in(nodes), !next_after(component));
        if (rank <= most) continue;
        most = rank;
        largest_part_ = std::move(nodes);
    }
    constexpr std::size_t maps_of_a_world = 3;
    std::set<std::size_t> maps;
    for (const NodeId node : finish_.is_in_story ? largest_part_ : std::span<const NodeId>())
        maps.insert(search_.moves().graph().map_of(node));
    if (finish_.is_in_story && maps.size() < maps_of_a_world) largest_part_.clear();
}

/// A room or two may stay locked, and it is still the same part.
bool Outlook::may_end_in(std::uint32_t component) const {
    const std::vector<NodeId> nodes = nodes_of(component);
    std::vector<NodeId> shared;
    std::set_intersection(nodes.begin(), nodes.end(), largest_part_.begin(), largest_part_.end(),
                          std::back_inserter(shared));
    const auto is_here = [&](NodeId node) { return std::binary_search(nodes.begin(), nodes.end(), node); };
    return nodes == largest_part_ || 2 * positions_in(shared) > positions_in(largest_part_) ||
           std::any_of(finish_.endings.begin(), finish_.endings.end(), is_here);
}

void Outlook::add_prospects(std::uint32_t component) {
    prospects_.resize(prospects_.size() + width_);
    const Locks::State own = std::span(prospects_).last(width_);
    const auto visit = [&](NodeId node) {
        for (const std::uint32_t goal : goals_on_[node])
            Locks::set(own, goal);
    };
    for (const StateId state : components_[component]) {
        visit(search_[state].node);
        for (EdgeId edge = search_.first_edge(state); edge < search_.first_edge(state + 1); ++edge) {
            const auto [to, move] = search_.edge(edge);
            if (search_.moves()[move].via != no_id) visit(search_.moves()[move].via);
            for (std::size_t i = 0; i < width_ && components_.of(to) != component; ++i)
                own[i] |= prospects_[components_.of(to) * width_ + i];
        }
    }
    if (finish_.goals.empty() && !next_after(component)) Locks::set(own, 0, may_end_in(component));
}

Locks::View Outlook::prospects_of(StateId state) {
    components_.catch_up();
    search_.require_room(components_.size() * width_);
    while (prospects_.size() < components_.size() * width_)
        add_prospects(static_cast<std::uint32_t>(prospects_.size() / width_));
    return std::span(prospects_).subspan(components_.of(state) * width_, width_);
}

bool Outlook::is_lost(StateId state, std::size_t goal) {
    return !Locks::test(prospects_of(state), goal);
}

std::optional<std::size_t> Outlook::first_loss(StateId from, StateId to, Locks::View reached) {
    if (finish_.goals.empty()) {
        if (!is_lost(to, 0)) return std::nullopt;
        // Each part that cannot be left is a trap of its own, even where he was lost before he came into it.
        const bool enters_end = !next_after(components_.of(to)) && components_.of(to) != components_.of(from);
        return enters_end || !is_lost(from, 0) ? std::optional<std::size_t>(0) : std::nullopt;
    }
    const Locks::View after = prospects_of(to);
    const Locks::View before = prospects_of(from);
    for (std::size_t i = 0; i < width_; ++i)
        if (const std::uint32_t lost = before[i] & ~after[i] & ~reached[i]; lost != 0)
            return i * 32 + std::countr_zero(lost);
    return std::nullopt;
}

std::vector<std::size_t> Outlook::losses(StateId state, Locks::View reached) {
    const Locks::View now = prospects_of(state);
    const Locks::View at_first = prospects_of(0);
    std::vector<std::size_t> lost;
    for (std::size_t goal = 0; goal < finish_.goals.size(); ++goal)
        if (Locks::test(at_first, goal) && !Locks::test(now, goal) && !Locks::test(reached, goal))
            lost.push_back(goal);
    return lost;
}

std::vector<NodeId> Outlook::ground_beyond(StateId state) {
    components_.catch_up();
    std::uint32_t component = components_.of(state);
    while (const auto next = next_after(component))
        component = *next;
    return nodes_of(component);
}

}  // namespace walkbake::check
