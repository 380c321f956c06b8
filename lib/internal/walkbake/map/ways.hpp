#pragma once

#include <walkbake/map/region_graph.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

/// A directed graph with locks: the regions of one map or of a whole world, and the links between them.
namespace walkbake {

using WayNode = std::uint32_t;
using LockId = std::uint32_t;

/// For each of the numbers from 0, a list of numbers.
class Lists {
public:
    using Pair = std::pair<std::uint32_t, std::uint32_t>;

    /// Each pair adds its second to the list of its first, which is below `count`.
    Lists(std::size_t count, std::span<const Pair> pairs);
    /// The same with each pair turned round.
    [[nodiscard]] static Lists reversed(std::size_t count, std::span<const Pair> pairs);

    [[nodiscard]] std::span<const std::uint32_t> operator[](std::uint32_t owner) const {
        return std::span(items_).subspan(starts_[owner], starts_[owner + 1] - starts_[owner]);
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> items_;
};

struct WayParts {
    /// It is held once any of these nodes is reached.
    using Key = std::vector<WayNode>;

    WayNode nodes = 0;
    std::vector<Lists::Pair> steps = {};       ///< From a node to a node.
    std::vector<Lists::Pair> bars = {};        ///< A node, and a lock that must be open to enter it.
    std::vector<std::vector<Key>> locks = {};  ///< A lock opens once all its keys are held.

    /// Adds a node for no region and one for each region, and returns the first. Gate g is the lock
    /// `first_lock` + g.
    WayNode add_map(const RegionGraph& graph, LockId first_lock);
};

/// Where a walker gets to, having opened every lock that it can.
struct Flood {
    std::vector<bool> reached;  ///< By node.
    std::vector<bool> open;     ///< By lock.

    [[nodiscard]] bool holds_any(std::span<const WayNode> nodes) const;
};

class Ways {
public:
    explicit Ways(WayParts parts);

    [[nodiscard]] WayNode size() const { return size_; }
    [[nodiscard]] std::span<const WayNode> after(WayNode node) const { return after_[node]; }
    [[nodiscard]] std::span<const WayNode> before(WayNode node) const { return before_[node]; }
    [[nodiscard]] std::span<const LockId> locks_on(WayNode node) const { return locks_on_[node]; }
    [[nodiscard]] const std::vector<WayParts::Key>& keys_of(LockId lock) const { return locks_[lock]; }

    /// A key counts from the moment that it is reached, even where no way leads back. The lock `jammed`
    /// never opens. Linear in the graph.
    [[nodiscard]] Flood play(std::span<const WayNode> starts, std::optional<LockId> jammed = {}) const;

    /// The groups of reached nodes within which one can go anywhere, each before all that lead to it.
    [[nodiscard]] std::vector<std::vector<WayNode>> strong_parts(const Flood& play) const;

private:
    class Player;

    WayNode size_;
    std::vector<std::vector<WayParts::Key>> locks_;
    Lists after_;
    Lists before_;
    Lists locks_on_;
    Lists nodes_behind_;           ///< By lock.
    std::vector<LockId> lock_of_;  ///< By key, counted through all locks.
    Lists keys_at_;                ///< By node.
};

}  // namespace walkbake
