#pragma once

#include "lists.hpp"

#include <walkbake/play/locks.hpp>

#include <optional>

namespace walkbake::check {

using NodeId = std::uint32_t;
inline constexpr std::uint32_t no_id = ~std::uint32_t{0};

/// A directed graph with locks and keys on its nodes.
struct LockedGraph {
    struct Parts {
        NodeId nodes = 0;
        std::vector<Lists::Pair> steps = {};  ///< From a node to a node.
        std::vector<Lists::Pair> locks = {};  ///< A node, and a lock that must be open to enter it.
        std::vector<Lists::Pair> keys = {};   ///< A node, and a key that is reached there.
    };

    LockedGraph() = default;
    LockedGraph(const Parts& parts, std::size_t lock_count);

    NodeId size = 0;
    Lists after;
    Lists before;
    Lists locks_on;
    Lists keys_on;
    Lists behind;  ///< By lock, its nodes.
};

/// All that some play or other comes to.
struct Attained {
    std::vector<bool> nodes;
    std::vector<bool> keys;
    std::vector<bool> open;  ///< By lock.

    [[nodiscard]] bool holds_any(std::span<const NodeId> some) const {
        return std::any_of(some.begin(), some.end(), [this](NodeId node) { return nodes[node]; });
    }
};

/// The most hopeful view, in which only walls and missing keys stop anyone: no key is spent or left behind,
/// nothing shuts, and no link fires. `held` are keys from the outset, and `jammed` never opens. It tells
/// which wall or lock is to blame, and never gives a verdict on a play. Linear in the graph.
[[nodiscard]] Attained flood(const LockedGraph& graph, const Locks& locks, std::span<const NodeId> starts,
                             std::span<const KeyId> held = {}, std::optional<LockId> jammed = {});

}  // namespace walkbake::check
