#pragma once

#include "goals.hpp"

namespace walkbake::query {

/// What is left to do of a play costs at least a tour of the keys that every play needs. Knowing that, a
/// search need not try them in every order. The tour is bounded by a spanning tree, after Held and Karp, "The
/// Traveling-Salesman Problem and Minimum Spanning Trees" (1970).
class Errands {
public:
    /// The keys that a state still needs.
    struct Left {
        std::vector<std::uint8_t> keys;  ///< Among the needed ones.
        double tour = 0;                 ///< From the first of them to the goal, it costs no less.
    };

    /// Visits every place that the query's start leads to with all locks open, unless those are too many.
    Errands(const World& world, const PlayRules& rules, Atlas& atlas, const PlayQuery& query, Goals& goals,
            std::span<Goals> vias);

    /// If not, the last two calls below must not be made.
    [[nodiscard]] bool is_known() const { return !to_goal_.empty(); }

    /// Adds the keys of those of `locks` that no play can do without, up to a few dozen. Those of an earlier
    /// call must come first.
    void add_keys_of(std::span<const LockId> locks);

    [[nodiscard]] Left left_in(Locks::View state) const;
    /// No play from there to a goal costs less.
    [[nodiscard]] double least_cost(const Left& left, Atlas::PlaceId place) const;

private:
    /// The goal is node 0, and each place has the node after its own number.
    using Node = std::uint32_t;
    struct Arc {
        Node from = 0;
        double cost = 0;
        std::span<const Contact> contacts = {};
        std::optional<LockId> lock = {};  ///< That of the link that ends it.
    };
    struct Needed {
        KeyId key = 0;
        std::vector<double> costs;  ///< To it, by node.
        std::vector<double> apart;  ///< From each that was needed before it, the cheaper way round.
        double to_goal = 0;
    };

    [[nodiscard]] std::vector<double> costs_to(std::span<const Node> ends, std::optional<LockId> shut) const;

    const PlayRules& rules_;
    Node start_ = 0;
    std::vector<std::vector<Arc>> arcs_into_;   ///< By node.
    std::vector<std::vector<Node>> key_nodes_;  ///< By key: where one is on reaching it.
    std::vector<double> to_goal_;
    std::vector<Needed> needed_;
    std::size_t locks_seen_ = 0;
    std::size_t most_ = 0;  ///< Locks that are looked at, and keys that are needed.
};

}  // namespace walkbake::query
