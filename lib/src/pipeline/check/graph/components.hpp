#pragma once

#include "play_search.hpp"

namespace walkbake::check {

/// The groups of a search's states within which one can go to and fro. Each is numbered after all that it
/// leads to. Tarjan, "Depth-First Search and Linear Graph Algorithms" (1972).
class Components {
public:
    explicit Components(const PlaySearch& search) : search_(search) { catch_up(); }

    /// Takes in the states that were added since. No earlier state leads to those, so nothing else changes.
    void catch_up() {
        const auto known = static_cast<StateId>(of_.size());
        of_.resize(search_.size(), no_id);
        low_.resize(search_.size(), no_id);
        for (StateId root = known; root < search_.size(); ++root)
            if (low_[root] == no_id) search_from(root);
    }

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(firsts_.size() - 1); }
    [[nodiscard]] std::uint32_t of(StateId state) const { return of_[state]; }
    [[nodiscard]] std::span<const StateId> operator[](std::uint32_t component) const {
        return std::span(members_).subspan(firsts_[component], firsts_[component + 1] - firsts_[component]);
    }

private:
    struct Visit {
        StateId state = 0;
        EdgeId next = 0;
        std::uint32_t depth = 0;  ///< Its place among the open states.
    };

    void open(StateId state) {
        low_[state] = static_cast<std::uint32_t>(open_.size());
        trail_.push_back({state, search_.first_edge(state), low_[state]});
        open_.push_back(state);
    }

    void search_from(StateId root) {
        for (open(root); !trail_.empty();) {
            Visit& visit = trail_.back();
            if (visit.next < search_.first_edge(visit.state + 1)) {
                const StateId to = search_.edge(visit.next).to;
                if (low_[to] == no_id) {
                    open(to);  // This edge is looked at again afterwards.
                    continue;
                }
                if (of_[to] == no_id) low_[visit.state] = std::min(low_[visit.state], low_[to]);
                ++visit.next;
                continue;
            }
            if (low_[visit.state] == visit.depth) {
                for (; open_.size() > visit.depth; open_.pop_back()) {
                    of_[open_.back()] = size();
                    members_.push_back(open_.back());
                }
                firsts_.push_back(static_cast<std::uint32_t>(members_.size()));
            }
            trail_.pop_back();
        }
    }

    const PlaySearch& search_;
    std::vector<std::uint32_t> of_;
    std::vector<std::uint32_t> low_;
    std::vector<StateId> members_;
    std::vector<std::uint32_t> firsts_{0};
    std::vector<StateId> open_;
    std::vector<Visit> trail_;
};

}  // namespace walkbake::check
